//! Which command sets which property.

use beatwright_session::Session;
use beatwright_session::panels::PanelKind;
use serde_json::{Value as Json, json};

use crate::names::{choose, commands_of, parts_of, same, unknown};
use crate::turn::Turn;

/// A panel's property, the action that sets it, and that action's argument.
const SET_BY: [(&str, &str, &str, &str); 19] = [
    ("Chart", "Chart", "Open", "chart"),
    ("Tables", "Table", "Open", "table"),
    ("Tables", "Row", "Select", "row"),
    ("Tables", "Column", "Select", "column"),
    ("Tables", "Cell", "SetCell", "value"),
    ("Hierarchy", "Scene", "OpenScene", "scene"),
    ("Hierarchy", "Selected", "Select", "entity"),
    ("Hierarchy", "Selection", "Select", "entity"),
    ("Assets", "Selected", "Select", "path"),
    ("Scene", "Zoom", "", ""),
    ("Game", "Time", "Seek", "seconds"),
    ("Changes", "Revision", "Compare", "revision"),
    ("Changes", "File", "Select", "file"),
    ("SoundMaker", "Tune", "Open", "path"),
    ("SoundMaker", "Part", "Select", "part"),
    ("SoundMaker", "Playhead", "MovePlayhead", "beat"),
    ("Player", "Device", "ChooseDevice", "device"),
    ("Player", "Buffer", "ChooseBuffer", "frames"),
    ("Player", "Devices", "", ""),
];
/// The properties that only tell how a panel stands, so that its action `Set` does not take them.
fn told_by(panel: &str) -> &'static str {
    match panel {
        "Chart" => {
            "Song TempoSource State Selected NoteLines Bookmarks Summary Message Kinds Layers Detection TempoCandidates \
             Lateness Lanes Fields RowLines MarkLanes"
        }
        "Inspector" => "Settings Outputs Influences Remarks",
        "SoundMaker" => "Summary Settings Parts Sections State Busy Chart Message",
        _ => "Texts Buttons Lit Canvases OpenedFile Error",
    }
}

enum Setter {
    /// An action, with the argument that takes the value.
    Own(String, &'static str),
    /// The panel's `Set`, with the argument that takes the property's name.
    Common(&'static str),
}

fn setter(session: &Session, panel: &str, property: &str) -> Option<Setter> {
    if let Some((.., action, argument)) = SET_BY.iter().find(|(own, name, ..)| *own == panel && same(name, property)) {
        return (!action.is_empty()).then(|| Setter::Own((*action).into(), argument));
    }
    let parameters_of = |action| commands_of(session, panel).find(|command| same(parts_of(command).1, action));
    match (parameters_of("Set").map(|command| command.parameters), parameters_of(property)) {
        (Some([name, ..]), _) => {
            told_by(panel).split(' ').all(|told| !same(told, property)).then_some(Setter::Common(name))
        }
        (_, Some(command)) if command.parameters.len() == 1 => {
            Some(Setter::Own(parts_of(command).1.into(), command.parameters[0]))
        }
        _ => None,
    }
}

/// Those of a panel's properties that can be set.
pub fn among<'a>(session: &Session, panel: &str, properties: impl Iterator<Item = &'a str>) -> Vec<String> {
    let listed = properties.filter(|name| setter(session, panel, name).is_some()).map(str::to_owned);
    let lines = session.workspace().into_iter().flat_map(|_| match panel {
        "Inspector" => session.inspect(PanelKind::Inspector),
        "SoundMaker" => session.inspect(PanelKind::SoundMaker),
        _ => Vec::new(),
    });
    let settings = lines.filter(|(name, _)| *name == "Settings").flat_map(|(_, lines)| match lines {
        beatwright_plugin::Value::List(lines) => lines,
        _ => Vec::new(),
    });
    listed.chain(settings.filter_map(|line| Some(line.text()?.split_once(" = ")?.0.to_owned()))).collect()
}

fn set_in_inspector(turn: &mut Turn<'_>, property: &str, value: Json) -> Result<(), String> {
    let mut parts = property.rsplitn(3, '.').map(str::trim);
    let (setting, mut component, entity) =
        (parts.next().unwrap_or_default(), parts.next().map(str::to_owned), parts.next());
    if component.is_none() {
        let known = among(turn.session(), "Inspector", [].into_iter());
        let mut owners = known.iter().filter_map(|name| name.split_once('.')).filter(|(_, name)| same(name, setting));
        let only = owners.next().filter(|_| owners.next().is_none());
        component = Some(only.ok_or_else(|| unknown("property", property, known.iter()))?.0.into());
    }
    let component = component.filter(|name| !same(name, "Transform"));
    turn.invoke(
        "Inspector.Set",
        json!({ "entity": entity, "component": component, "setting": setting, "value": value }),
    )
}

pub fn set(turn: &mut Turn<'_>, panel: &str, property: &str, value: Json) -> Result<(), String> {
    if panel == "Inspector" {
        return set_in_inspector(turn, property, value);
    }
    let opens =
        SET_BY.iter().any(|(own, name, action, _)| *own == panel && same(name, property) && action.starts_with("Open"));
    let properties = if opens { vec![(property.to_owned(), Default::default())] } else { turn.properties(panel)? };
    let known = among(turn.session(), panel, properties.iter().map(|(name, _)| name.as_str()));
    let property = choose(&format!("settable property of {panel}"), property, known)?;
    let is_difficulty = panel == "Chart" && property == "Difficulty";
    match setter(turn.session(), panel, &property).ok_or("that property cannot be set")? {
        Setter::Own(action, argument) => turn.invoke(&format!("{panel}.{action}"), json!({ argument: value })),
        Setter::Common(name) => turn.invoke(&format!("{panel}.Set"), json!({ name: property, "value": value })),
    }?;
    let chart = turn.workspace()?.chart();
    let known = chart.open.as_ref().map_or(&[][..], |open| open.view.difficulties());
    if is_difficulty && !known.contains(&chart.difficulty) {
        let note = format!("\"{}\" is a new difficulty; the chart has {}.", chart.difficulty, known.join(", "));
        turn.note(note);
    }
    Ok(())
}
