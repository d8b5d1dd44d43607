//! The table of a MIDI file's notes.

use std::hash::BuildHasher;
use std::sync::Arc;

use beatwright_formats::{Keystroke, keystrokes};
use beatwright_plugin::{NOTES_OF_TUNE, Value};
use beatwright_project::{FileKind, Project};
use beatwright_table::ColumnKind;

use super::Recording;
use crate::facts::Fact;

/// The answer for a table's name, if that names a MIDI file's notes.
pub(crate) fn midi_table(project: &Project, name: &str, before: Option<&Fact>) -> Option<Fact> {
    let path = name.strip_suffix(NOTES_OF_TUNE).filter(|path| FileKind::is_midi(path))?;
    Some(notes(project, name, path, before).unwrap_or_else(Fact::Fault))
}

fn notes(project: &Project, name: &str, path: &str, before: Option<&Fact>) -> Result<Fact, String> {
    if project.paths(|_| true).all(|known| known != path) {
        return Err(format!("{path} is not in the project"));
    }
    let bytes = project.read(path).map_err(|problem| problem.to_string())?;
    let revision = foldhash::quality::FixedState::default().hash_one(&bytes);
    if let Some(Fact::Table(data)) = before
        && data.revision == revision
    {
        return Ok(Fact::Table(Arc::clone(data)));
    }
    let (names, strokes) = keystrokes(&bytes).map_err(|fault| fault.in_file(path))?;
    let column = |name: &str, kind: ColumnKind, cell: &dyn Fn(&Keystroke) -> Value| {
        ((name.to_owned(), strokes.iter().map(|stroke| Some(cell(stroke))).collect()), kind.to_string())
    };
    let columns = [
        column("Seconds", ColumnKind::Number, &|stroke| stroke.time.seconds().into()),
        column("Pitch", ColumnKind::Integer, &|stroke| i64::from(stroke.pitch).into()),
        column("Channel", ColumnKind::Integer, &|stroke| i64::from(stroke.channel).into()),
        column("Track", ColumnKind::Integer, &|stroke| (stroke.track as i64).into()),
        column("Track Name", ColumnKind::Text, &|stroke| names[stroke.track - 1].as_str().into()),
    ];
    let (columns, types) = columns.into_iter().unzip();
    let rows = vec![(String::new(), 0); strokes.len()];
    Ok(Fact::Table(Arc::new(Recording { path: name.into(), revision, rows, columns, types }.into())))
}
