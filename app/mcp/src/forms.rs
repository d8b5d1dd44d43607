//! The other ways in which agents name a command's arguments and write their values.

use beatwright_plugin::Value;
use beatwright_project::FileKind;
use beatwright_session::{Call, Command};
use beatwright_time::{Fraction, SongTime};

use crate::arguments::value_of;
use crate::message::Object;
use crate::names::{choose, same};
use crate::turn::Turn;

/// Each parameter, with what else it is called. They count only for a command that has it, and not the other.
const SYNONYMS: [(&str, &[&str]); 7] = [
    ("beat", &["from_beat", "at", "from", "start"]),
    ("lane", &["from_lane"]),
    ("to_beat", &["new_beat", "to"]),
    ("to_lane", &["new_lane"]),
    ("hold", &["length", "duration", "beats", "hold_beats"]),
    ("path", &["file"]),
    ("taps", &["take", "notes"]),
];
/// These give a `beat` by its moment in the song.
const MOMENTS: [&str; 2] = ["seconds", "time"];
/// Moments are placed this finely, which holds every snap.
const PARTS_OF_A_BEAT: i64 = 960;

/// A number without its unit, if it has one of these.
fn without_unit(value: &Value, units: &[&str]) -> Option<Value> {
    let text = value.text()?.trim().to_lowercase();
    units
        .iter()
        .find_map(|unit| text.strip_suffix(unit).or_else(|| text.strip_prefix(unit)))
        .map(|bare| bare.trim().into())
}

/// A snap that is written as 16, 0.0625, 16th or 1/8T.
fn snap_of(value: Value) -> Value {
    let text = value.to_string().trim().to_lowercase();
    if let Some(straight) = text.strip_suffix('t').filter(|straight| straight.trim_end().ends_with(char::is_numeric)) {
        return format!("{straight} triplets").into();
    }
    match without_unit(&value, &["th", "nd"]).unwrap_or_else(|| value.clone()).to_fraction() {
        Ok(number) if number.numerator() == 1 => format!("1/{}", number.denominator()).into(),
        Ok(number) if number.denominator() == 1 => format!("1/{number}").into(),
        _ => value,
    }
}

impl Turn<'_> {
    /// A call to a command, with its arguments as it names them and as it takes them.
    pub fn call_to(&mut self, command: &Command, given: &Object) -> Result<Call, String> {
        let (mut call, mut named) = (Call::to(&command.id), Vec::new());
        let property = given.get("property").and_then(|name| name.as_str()).unwrap_or_default();
        for (name, value) in given {
            let is_moment = command.parameters.contains(&"beat") && MOMENTS.iter().any(|moment| same(moment, name));
            let is_called_so = |(parameter, others): &&(&str, &[&str])| {
                command.parameters.contains(parameter) && others.iter().any(|other| same(other, name))
            };
            let (parameter, value) = match choose(&format!("argument of {}", command.id), name, command.parameters) {
                Ok(parameter) => (*parameter, value_of(value)),
                Err(_) if is_moment => ("beat", self.beat_at(&value_of(value))?),
                Err(cause) => (SYNONYMS.iter().find(is_called_so).ok_or(cause)?.0, value_of(value)),
            };
            if named.contains(&parameter) {
                return Err(format!("{parameter} is given twice"));
            }
            named.push(parameter);
            let role = if command.id == "Chart.Set" && parameter == "value" { property } else { parameter };
            call = call.with(parameter, self.usual_form(role, value)?);
        }
        Ok(call)
    }

    fn usual_form(&mut self, role: &str, value: Value) -> Result<Value, String> {
        let is = |name| same(role, name);
        let Some(text) = value.text().filter(|text| !text.trim().is_empty()) else {
            return Ok(if is("Snap") { snap_of(value) } else { value });
        };
        let mut file = |is_wanted| Ok::<_, String>(self.file_named(text, is_wanted)?.map(Value::from));
        let usual = match role {
            "chart" | "table" => file(FileKind::is_table)?.filter(|_| text.contains(['.', '/', '\\'])),
            "scene" => file(FileKind::is_scene)?,
            "song" => file(FileKind::is_sound)?,
            "path" | "file" | "source" | "folder" => {
                file(|_| true)?;
                Some(self.bounds.relative(text)?.into())
            }
            "entity" | "parent" => self.check_one_entity(text).map(|()| None)?,
            _ if is("Snap") => Some(snap_of(value.clone())),
            _ if is("AudioOffset") => without_unit(&value, &["ms"]),
            _ if is("Playhead") || is("beat") || is("to_beat") || is("hold") => {
                let in_beats = without_unit(&value, &["beats", "beat"]);
                let moment =
                    without_unit(&value, &["seconds", "sec", "s"]).filter(|_| in_beats.is_none() && !is("hold"));
                moment.map(|seconds| self.beat_at(&seconds)).transpose()?.or(in_beats)
            }
            _ => None,
        };
        Ok(usual.unwrap_or(value))
    }

    /// The beat of the open chart at so many seconds into its song.
    fn beat_at(&mut self, seconds: &Value) -> Result<Value, String> {
        let seconds = seconds.to_fraction().map_err(|cause| cause.to_string())?.to_f64();
        let open = self.workspace()?.chart().open.as_ref().ok_or("no chart is open")?;
        let parts = (open.map().beats_at(SongTime::from_seconds(seconds)) * PARTS_OF_A_BEAT as f64).round();
        Ok(Fraction::new(parts as i64, PARTS_OF_A_BEAT).ok_or("that is too far into the song")?.into())
    }

    /// A user sees which of several entities of one name is selected, but an agent would not.
    fn check_one_entity(&mut self, name: &str) -> Result<(), String> {
        let entities = self.workspace()?.scene().map_or(&[][..], |scene| &scene.entities);
        let ids: Vec<_> =
            entities.iter().filter(|entity| entity.name == name).map(|entity| entity.id.as_str()).collect();
        match ids.len() > 1 && entities.iter().all(|entity| entity.id != name) {
            true => Err(format!(
                "{} entities are named {name}; give one's id: {}",
                ids.len(),
                ids[..ids.len().min(20)].join(", ")
            )),
            false => Ok(()),
        }
    }
}
