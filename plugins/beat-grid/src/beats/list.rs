//! Reading a list of beats from a table, a MIDI file or JSON, and putting it in order.

use beatwright_plugin::time::{Micros, SongTime, TempoMap};
use beatwright_plugin::{Availability, Cell, Context, FileStatus, NOTES_OF_TUNE, Value, same_name};

use super::json;
use crate::faults::{Faults, Place, number_in};

/// Times that are closer than this are one beat, as the notes of a chord are.
pub const ONE_BEAT: Micros = Micros::from_millis(30);
pub const BEAT_COLUMN: &str = "Beat";
const SECONDS_COLUMNS: [&str; 2] = ["Seconds", "Time"];
const LATEST_SECONDS: f64 = 24.0 * 3600.0;
/// If no two times are closer than this many seconds, they are milliseconds.
const IMPLAUSIBLE_GAP: f64 = 30.0;

/// Where a list is.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Table(String),
    Midi { path: String, track: String },
    Json { path: String, track: String },
}

/// Whether a Track setting means the track with this number, from 1, and this name. An empty one means all.
pub fn is_track(wanted: &str, number: i64, name: &str) -> bool {
    wanted.trim().is_empty() || wanted.trim().parse() == Ok(number) || same_name(wanted, name)
}

pub fn no_such_track<'a>(wanted: &str, tracks: impl Iterator<Item = (i64, &'a str)>) -> String {
    let listed: Vec<_> = tracks.take(40).map(|(number, name)| format!("{number} {name}").trim().to_owned()).collect();
    format!("it has no track \"{}\" with notes; choose from {}", wanted.trim(), listed.join(", "))
}

impl Source {
    pub fn of_file(path: &str, track: &str) -> Self {
        let (is_midi, path, track) =
            ([".mid", ".midi"].iter().any(|ending| path.to_lowercase().ends_with(ending)), path.into(), track.into());
        if is_midi { Self::Midi { path, track } } else { Self::Json { path, track } }
    }

    /// The table's name or the file's path.
    pub fn name(&self) -> &str {
        match self {
            Self::Table(name) | Self::Midi { path: name, .. } | Self::Json { path: name, .. } => name,
        }
    }

    pub fn status(&self, game: &Context<'_>) -> FileStatus {
        match self {
            Self::Table(name) => game.table(name),
            Self::Midi { path, .. } => game.table(&format!("{path}{NOTES_OF_TUNE}")),
            Self::Json { path, .. } => game.file(path),
        }
    }

    /// The times in order, each once. One that is not before `song_end` is left out.
    pub fn read(&self, map: &TempoMap, song_end: Option<SongTime>, game: &Context<'_>) -> (Vec<SongTime>, Faults) {
        let mut faults = Faults::default();
        let entries = match self {
            Self::Table(name) => of_table(name, map, &mut faults, game).map_err(|cause| (Place::Whole, cause)),
            Self::Midi { path, track } => of_midi(path, track, game).map_err(|cause| (Place::Whole, cause)),
            Self::Json { path, track } => match game.file_text(path) {
                Some(text) => json::read(&text, track).map(|all| all.into_iter().map(|time| (time, None)).collect()),
                None if game.file(path).availability == Availability::BROKEN => Ok(Vec::new()),
                None => Err((Place::Whole, format!("{path} is not in the project"))),
            },
        };
        let times = match entries {
            Ok(entries) => self.tidy(entries, song_end, &mut faults),
            Err((place, cause)) => {
                faults.error(place, cause);
                Vec::new()
            }
        };
        (times, faults)
    }

    fn tidy(&self, mut entries: Vec<Entry>, song_end: Option<SongTime>, faults: &mut Faults) -> Vec<SongTime> {
        entries.sort_by(|one, other| one.0.total_cmp(&other.0));
        let gaps = || entries.windows(2).map(|pair| pair[1].0 - pair[0].0).filter(|gap| *gap > 0.0);
        if gaps().count() > 1 && gaps().all(|gap| gap > IMPLAUSIBLE_GAP) {
            let cause = format!("no two beats of {} are within {IMPLAUSIBLE_GAP} s of each other", self.name());
            faults.error(Place::Whole, format!("{cause}; if its times are milliseconds, divide them by 1000"));
            return Vec::new();
        }
        let (mut times, mut left_out) = (Vec::<SongTime>::new(), Vec::<(&str, String, usize)>::new());
        for (seconds, row) in entries {
            let time = SongTime::from_seconds(seconds.clamp(-1.0, LATEST_SECONDS));
            let cause = match times.last() {
                _ if time < SongTime::ZERO => "is before the song starts",
                _ if seconds >= LATEST_SECONDS => "is past the limit of 24 hours",
                // One on the very end is where a loop starts again.
                _ if song_end.is_some_and(|end| time > end + ONE_BEAT) => "is after the song's end",
                Some(last) if time - *last < ONE_BEAT && matches!(self, Self::Midi { .. }) => continue,
                Some(last) if time - *last < ONE_BEAT => "repeats the one before it, to within 30 ms",
                _ => {
                    times.push(time);
                    continue;
                }
            };
            let text = || format!("the beat at {} s {cause}, and is left out", (seconds * 1000.0).round() / 1000.0);
            match (row, left_out.iter_mut().find(|(known, ..)| *known == cause)) {
                (Some(row), _) => faults.warning(Place::Row(row), text()),
                (None, Some((.., more))) => *more += 1,
                (None, None) => left_out.push((cause, text(), 0)),
            }
        }
        for (_, text, more) in left_out {
            let others = if more > 0 { format!(", as are {more} more") } else { String::new() };
            faults.warning(Place::Whole, format!("in {}, {text}{others}", self.name()));
        }
        times
    }
}

/// A time in seconds, with its row if it is a table's.
type Entry = (f64, Option<usize>);

fn of_table(name: &str, map: &TempoMap, faults: &mut Faults, game: &Context<'_>) -> Result<Vec<Entry>, String> {
    game.table_headings(name)?;
    let columns = [BEAT_COLUMN].into_iter().chain(SECONDS_COLUMNS);
    let mut columns: Vec<_> = columns.filter_map(|column| Some((column, game.table_cells(name, column)?))).collect();
    if columns.is_empty() {
        return Err(format!("the table \"{name}\" has neither a Beat column nor a Seconds column"));
    }
    columns.retain(|(_, cells)| cells.iter().any(|cell| *cell != Cell::Empty));
    let (column, cells) = match &columns[..] {
        [] => return Ok(Vec::new()),
        [only] => only,
        [(one, _), (other, _), ..] => {
            return Err(format!("the table \"{name}\" has both {one} and {other}; remove the one that is not meant"));
        }
    };
    let mut entries = Vec::new();
    for (row, cell) in cells.iter().enumerate() {
        match number_in(*cell, column) {
            Ok(None) => {}
            Ok(Some(count)) if *column == BEAT_COLUMN => {
                entries.push((map.time_at(count.clamp(-1e7, 1e7)).seconds(), Some(row)));
            }
            Ok(Some(seconds)) => entries.push((seconds, Some(row))),
            Err(cause) => faults.error(Place::Row(row), cause),
        }
    }
    Ok(entries)
}

fn of_midi(path: &str, track: &str, game: &Context<'_>) -> Result<Vec<Entry>, String> {
    let table = format!("{path}{NOTES_OF_TUNE}");
    game.table_headings(&table)?;
    let [seconds, numbers, names] =
        ["Seconds", "Track", "Track Name"].map(|column| game.table_column(&table, column).unwrap_or_default());
    let tracks = numbers.iter().zip(&names);
    let mut tracks: Vec<_> =
        tracks.map(|(number, name)| (number.integer().unwrap_or(0), name.text().unwrap_or(""))).collect();
    let chosen = seconds.iter().zip(&tracks).filter(|(_, (number, name))| is_track(track, *number, name));
    let entries: Vec<_> = chosen.filter_map(|(time, _)| Some((Value::number(time)?, None))).collect();
    tracks.dedup();
    match entries.is_empty() && !tracks.is_empty() {
        true => Err(format!("{path}: {}", no_such_track(track, tracks.into_iter()))),
        false => Ok(entries),
    }
}
