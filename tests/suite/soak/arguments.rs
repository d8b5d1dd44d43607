//! Arguments for any command: mostly ones that a user might give, and some that nobody should.

use beatwright_plugin::{Value, vec2};
use beatwright_session::panels::PanelKind;
use beatwright_session::{Call, Command, Session};
use fastrand::Rng;

const ODD_TEXTS: &[&str] = &[
    "",
    " ",
    "-1",
    "0",
    "1e300",
    "-1e18",
    "NaN",
    "inf",
    "1/0",
    "1/1000000007",
    "9223372036854775807",
    "125,89",
    "曲",
    "e\u{301}",
    "🎵",
    "a/b",
    "../up",
    "a\nb",
    "a\tb",
    "\"",
    "\\",
    "=",
    "=1/0",
    "=Beat + Lane",
    "'=",
    "#12",
    "*",
    "[[[",
    "0, 0",
    "1e30, -1e30",
];
const NAMES: &[&str] = &["Verse", "Chorus 2", "b", "夜", "Hard", "Normal", "Beat", "Player", "Groove"];
const VALUES: &[&str] = &[
    "0", "1", "2", "3", "0.5", "1 1/3", "90", "140", "true", "false", "#ff8800", "1.5, 0", "=2 * 2", "1/8", "Replace",
];

fn one_of(rng: &mut Rng, texts: &[&str]) -> Value {
    rng.choice(texts).map_or(Value::Empty, |&text| text.into())
}

fn odd(rng: &mut Rng) -> Value {
    match rng.u8(..12) {
        0 => Value::Number([f64::NAN, f64::INFINITY, f64::MIN_POSITIVE, -1e15, 70_000.0][rng.usize(..5)]),
        1 => Value::List((0..rng.u8(..4)).map(|_| one_of(rng, ODD_TEXTS)).collect()),
        2 => vec2(1e20, f32::NAN).into(),
        _ => one_of(rng, ODD_TEXTS),
    }
}

/// What the panel of a command shows by name: the lines of its lists, and the names in lines such as `Name = 3`.
fn shown(session: &Session, command: &Command, wanted: &[&str]) -> Vec<String> {
    let panel = session.panels().into_iter().find(|panel| command.id.starts_with(&format!("{}.", panel.name())));
    let properties = session.inspect(panel.unwrap_or(PanelKind::Inspector)).into_iter();
    let lines = properties.filter(|(name, _)| wanted.contains(&&**name)).flat_map(|(_, value)| match value {
        Value::List(lines) => lines,
        single => vec![single],
    });
    lines.map(|line| line.to_string().split(" = ").next().unwrap_or_default().to_owned()).collect()
}

fn plausible(session: &Session, command: &Command, parameter: &str, rng: &mut Rng) -> Option<Value> {
    let workspace = session.workspace()?;
    let mut path = |endings: &[&str]| {
        let paths = workspace.project.paths(|_| true).filter(|path| endings.iter().any(|end| path.ends_with(end)));
        rng.choice(Vec::from_iter(paths)).map(Value::from)
    };
    Some(match parameter {
        "path" | "file" => path(&[""])?,
        "table" | "chart" => path(&[".table"])?,
        "scene" => path(&[".scene"])?,
        "song" => path(&[".tune"])?,
        "entity" | "parent" => rng.choice(&workspace.scene()?.entities)?.id.as_str().into(),
        "component" if command.id == "Inspector.AddComponent" => {
            rng.choice(session.registry().kinds())?.key.clone().into()
        }
        "component" => rng.choice(&workspace.selected()?.components)?.key.clone().into(),
        "button" => rng.choice(shown(session, command, &["Buttons"]))?.into(),
        "canvas" => rng.choice(shown(session, command, &["Canvases"]))?.into(),
        "name" | "folder" | "difficulty" | "action" => one_of(rng, NAMES),
        "control" => one_of(rng, &["D", "Space", "Pad A"]),
        "taps" => format!("1@{}.5, 2@6.0-7.25, {}@9", rng.u8(..20), rng.u8(1..5)).into(),
        "text" | "old" | "new" | "with" => one_of(rng, &["Beat", "1", "4\t2\n5\t3\n", "Note", "format = 1\n"]),
        "at" | "reach" | "steps" | "size" | "to" | "by" if command.id.starts_with("Scene.") || parameter == "at" => {
            vec2(rng.f32() * 16.0 - 8.0, rng.f32() * 9.0 - 4.5).into()
        }
        "beat" | "to_beat" | "from" | "until" | "seconds" => (f64::from(rng.u8(..64)) / 2.0).into(),
        "tempo" => rng.i64(40..300).into(),
        "lane" | "to_lane" | "first_lane" | "last_lane" | "lanes" | "column" | "to_column" | "times" | "every"
        | "hold" | "beats" | "by" | "to" | "factor" | "candidate" | "units" => rng.i64(1..5).into(),
        "row" | "to_row" | "rows" | "line" => rng.i64(1..24).into(),
        "on" | "dragging" | "all" | "add" | "extend" | "free" | "replace" | "shift" | "secondary" => rng.bool().into(),
        "value" => one_of(rng, VALUES),
        // The refusal lists what there is, and the next try takes one of those.
        "property" | "setting" => "?".into(),
        _ if parameter == "values" || rng.u8(..3) > 0 => Value::Empty,
        _ => "?".into(),
    })
}

/// The arguments of a call, by name.
pub struct Arguments(Vec<(&'static str, Value)>);

impl Arguments {
    pub fn any(session: &Session, command: &Command, rng: &mut Rng) -> Self {
        // A beat and a lane that are picked apart would hardly ever name a note.
        let notes = command.parameters.contains(&"nth").then(|| shown(session, command, &["NoteLines"]));
        let note = rng.choice(notes.unwrap_or_default()).unwrap_or_default();
        let of_note = |parameter: &str| note.split(", ").find_map(|part| part.strip_prefix(parameter));
        let mut value = |parameter| match rng.u8(..16) {
            0 => odd(rng),
            1 => Value::Empty,
            _ if let Some(text) = of_note(parameter) => text.trim().into(),
            _ if parameter == "nth" => Value::Empty,
            _ => plausible(session, command, parameter, rng).unwrap_or_default(),
        };
        Self(command.parameters.iter().map(|&parameter| (parameter, value(parameter))).collect())
    }

    pub fn call(&self, command: &str) -> Call {
        let given = self.0.iter().filter(|(_, value)| *value != Value::Empty);
        given.fold(Call::to(command), |call, (name, value)| call.with(name, value.clone()))
    }

    /// Changes the argument that a refusal quotes, as a user would after reading it. Says whether there was one.
    pub fn mend(&mut self, cause: &str, rng: &mut Rng) -> bool {
        let quoted = self.0.iter_mut().filter(|(_, value)| cause.contains(&format!("\"{value}\"")));
        let Some((_, value)) = rng.choice(Vec::from_iter(quoted)) else { return false };
        *value = match cause.split_once("choose from ") {
            Some((_, names)) => one_of(rng, &Vec::from_iter(names.split(", "))),
            None if *value == "?".into() => Value::Empty,
            None => one_of(rng, VALUES),
        };
        true
    }
}
