//! Giving all the selected notes or entities IDs in one go.

use beatwright_plugin::Value;
use beatwright_plugin::editor::{Arguments, Command, Editor, EntityData, Outcome};

use crate::id::KEYS;
use crate::{ID, Id, Target, folded};

/// The id of the command that numbers notes.
pub const FOR_NOTES: &str = "LevelEvents.NumberNotes";
const LEVEL_EVENTS: &str = "level_events.level_events";
const NAME_DOC: &str =
    "Such as Verse. With a number, as in Verse 9, they count from that, and otherwise from the next free one.";

pub fn for_notes() -> Command {
    let has_notes = |editor: &Editor<'_>| editor.playhead().is_some_and(|at| at.edited == at.chart && at.has_selection);
    Command::new("NumberNotes", "Gives the selected notes IDs of one name, numbered along the song.", number_notes)
        .taking("name", NAME_DOC, String::new())
        .in_menu("Chart/Give IDs…")
        .when(has_notes)
}

pub fn for_entities() -> Command {
    let doc = "Gives the selected entities IDs of one name, numbered in the Hierarchy's order.";
    Command::new("NumberEntities", doc, number_entities)
        .taking("name", NAME_DOC, String::new())
        .in_menu("Entity/Give IDs…")
        .when(|editor| !editor.selection().entities.is_empty())
}

/// The IDs that each of the `selected` has afterwards. They keep those of other names. `others` are the IDs of what
/// is not selected, after whose numbers a bare name goes on.
fn numbered(typed: &str, selected: &[String], others: impl Iterator<Item = String>) -> Result<Vec<String>, String> {
    let [Target { name, numbers }] = &Target::list(typed)?[..] else {
        return Err("give one name, such as Verse".into());
    };
    let is_namesake = |id: &Id| folded(&id.name) == folded(name);
    let first = match *numbers.end() {
        u32::MAX => {
            let taken = others.flat_map(|ids| Id::list(&ids).unwrap_or_default()).filter(is_namesake);
            taken.map(|id| u64::from(id.number)).max().unwrap_or(0) + 1
        }
        last if last == *numbers.start() => last.into(),
        _ => return Err(format!("give just the first of them, such as {name} {}", numbers.start())),
    };
    let with_id = |(ids, number): (&String, u64)| {
        let number = u32::try_from(number).map_err(|_| format!("an ID's number is at most {}", u32::MAX))?;
        let mut ids = Id::list(ids).map_err(|cause| format!("put \"{ids}\" right first: {cause}"))?;
        ids.retain(|id| !is_namesake(id));
        ids.push(Id { name: name.clone(), number });
        Ok(ids.iter().map(Id::to_string).collect::<Vec<_>>().join(", "))
    };
    selected.iter().zip(first..).map(with_id).collect()
}

fn number_notes(editor: &Editor<'_>, arguments: &Arguments) -> Outcome {
    let (name, at) = (arguments.get::<String>("name")?, editor.playhead().ok_or("no chart is open")?);
    if editor.scene("")?.entities.iter().all(|entity| entity.component(LEVEL_EVENTS).is_none()) {
        return Err("the scene has no Level Events to use them; choose Entity > Logic > Create Level Events".into());
    }
    if name.trim().is_empty() {
        editor.ask_for_name(
            "Give the selected notes IDs",
            "They are numbered along the song: Verse 1, Verse 2 and so on.",
            "Verse",
        );
        return Ok(());
    }
    let (chart, rows) = (editor.table(&at.chart)?, editor.selected_rows());
    let ids_of = |row: &usize| chart.cell(*row, ID).to_string();
    // Each difficulty counts for itself, so that one event serves them all.
    let is_played = |row: &usize| {
        let named = chart.cell(*row, "Difficulty").to_string();
        named.is_empty() || named.split([',', ';']).any(|name| folded(name) == folded(&at.difficulty))
    };
    let selected = foldhash::HashSet::from_iter(&rows);
    let others = (0..chart.rows.len()).filter(|row| !selected.contains(row)).filter(is_played);
    let ids = numbered(&name, &Vec::from_iter(rows.iter().map(ids_of)), others.map(|row| ids_of(&row)))?;
    let values = Value::List(ids.into_iter().map(Value::from).collect());
    editor.call("Chart.SetCell", &[("column", ID.into()), ("values", values)]);
    Ok(())
}

fn number_entities(editor: &Editor<'_>, arguments: &Arguments) -> Outcome {
    let (name, scene) = (arguments.get::<String>("name")?, editor.scene("")?);
    let selection = foldhash::HashSet::from_iter(editor.selection().entities);
    let (selected, others): (Vec<_>, Vec<_>) = scene.entities.iter().partition(|entity| selection.contains(&entity.id));
    if name.trim().is_empty() {
        let first = selected.first().map_or("", |entity| &entity.name);
        let offered = first.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
        editor.ask_for_name(
            "Give the selected entities IDs",
            "They are numbered from the top of the Hierarchy.",
            offered,
        );
        return Ok(());
    }
    let ids_of = |entity: &&EntityData| entity.setting(KEYS[0], KEYS[1]).to_string();
    let ids = numbered(&name, &Vec::from_iter(selected.iter().map(ids_of)), others.iter().map(ids_of))?;
    let entities = Value::List(selected.iter().map(|entity| entity.id.as_str().into()).collect());
    let about = [("entity", entities), ("component", KEYS[0].into())];
    if selected.iter().any(|entity| entity.component(KEYS[0]).is_none()) {
        editor.call("Inspector.AddComponent", &about);
    }
    let values = Value::List(ids.into_iter().map(Value::from).collect());
    editor.call("Inspector.Set", &[&about[..], &[("setting", KEYS[1].into()), ("values", values)]].concat());
    Ok(())
}
