//! Notes as text that a person can type and a spreadsheet can hold.

use beatwright_time::Fraction;

use crate::note::{folded, sum};
use crate::{ChartView, Columns, NewNote, Placed};

/// What a spreadsheet would run as a formula, or drop, at the start of a cell.
const SPECIAL_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

impl ChartView {
    /// The notes in these rows, in order, as tab-separated text with a header. Beats count from the first note. Other
    /// columns come along, apart from the difficulty, which is that of the chart they are pasted into.
    pub fn copy(&self, rows: &[usize]) -> String {
        const IN_MEMORY: &str = "records of one length, written as text to memory";
        let table = self.sheet().table();
        let mut notes: Vec<_> = rows.iter().filter_map(|row| self.note(*row)).collect();
        notes.sort_by_key(|note| (note.placed.spot(), note.row));
        notes.dedup();
        let names = self.columns.names();
        let own = names.map(|name| table.column(name));
        let is_used = |column: usize| notes.iter().any(|note| !table.source(note.row, column).is_empty());
        let extra: Vec<_> =
            (0..table.columns().len()).filter(|column| !own.contains(&Some(*column)) && is_used(*column)).collect();
        let mut writer = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
        let header = names[..3].iter().copied().filter(|name| !name.is_empty());
        let header = header.chain(extra.iter().map(|column| table.columns()[*column].name.as_str()));
        writer.write_record(header.map(guarded)).expect(IN_MEMORY);
        for note in &notes {
            let Placed { beat, lane, length } = note.placed;
            let beat = sum(beat, -notes[0].placed.beat);
            let length = if length == Fraction::ZERO { String::new() } else { spelt(length) };
            let cells = extra.iter().map(|column| guarded(&table.source(note.row, *column)));
            let place = [spelt(beat), guarded(&self.columns.lane_text(lane)), length].into_iter().zip(names);
            let place = place.filter(|(_, column)| !column.is_empty()).map(|(cell, _)| cell);
            writer.write_record(place.chain(cells)).expect(IN_MEMORY);
        }
        String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
    }
}

/// A spreadsheet takes `1/3` for a date, but `0 1/3` for a third.
fn spelt(number: Fraction) -> String {
    let text = number.to_string();
    if text.contains('/') && number.floor() == 0 { format!("0 {text}") } else { text }
}

fn is_special(text: &str) -> bool {
    text.trim_start().starts_with(SPECIAL_STARTS) && text.parse::<f64>().is_err()
}

fn guarded(text: &str) -> String {
    if is_special(text) { format!("'{text}") } else { text.to_owned() }
}

fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_special(rest)).unwrap_or(text)
}

/// The notes in some text, with the earliest on the beat `at`. Without a header, a line is a beat, a lane and perhaps a
/// length. Difficulties and row names are left out.
pub fn paste(text: &str, columns: &Columns, at: Fraction) -> Result<Vec<NewNote>, String> {
    let mut lines = lines(text.trim_start_matches('\u{feff}'))?.into_iter().peekable();
    let own = columns.names().map(folded);
    let role_of = |name: &str| own.iter().position(|own| !own.is_empty() && *own == folded(name));
    let is_header = |line: &Line| line.fields.iter().any(|field| matches!(role_of(field), Some(BEAT | LANE)));
    let header = lines.next_if(is_header);
    let names: Vec<_> = match &header {
        Some(header) => header.fields.iter().map(|name| unguarded(name).trim()).collect(),
        None => columns.names().into_iter().take(LENGTH + 1).filter(|name| !name.is_empty()).collect(),
    };
    let roles: Vec<_> = names.iter().map(|name| role_of(name)).collect();
    let mut notes = Vec::new();
    for mut line in lines {
        if line.is_spaced {
            join_mixed_numbers(&mut line.fields, &roles);
        }
        let note = read_note(&line.fields, &names, &roles, columns);
        notes.push((line.number, note.map_err(|cause| format!("line {}: {cause}", line.number))?));
    }
    let first = notes.iter().map(|(_, note)| note.placed.beat).min().ok_or("there are no notes in the text")?;
    let moved = |(line, mut note): (usize, NewNote)| {
        let beat = note.placed.beat.checked_sub(first).and_then(|beat| beat.checked_add(at));
        note.placed.beat = beat.ok_or_else(|| format!("line {line}: its beat has too many digits to keep exactly"))?;
        note.placed.check().map_err(|cause| format!("line {line}: {cause}"))?;
        Ok(note)
    };
    notes.into_iter().map(moved).collect()
}

struct Line {
    number: usize,
    fields: Vec<String>,
    /// Whether only spaces separate its fields.
    is_spaced: bool,
}

/// The lines that hold something.
fn lines(text: &str) -> Result<Vec<Line>, String> {
    let first = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let delimiter = [b'\t', b';'].into_iter().find(|delimiter| first.as_bytes().contains(delimiter)).unwrap_or(b',');
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut lines, mut counted, mut number) = (Vec::new(), 0, 1);
    for record in reader.records() {
        let record = record.map_err(|error| error.to_string())?;
        // The reader's position is before any empty lines that it skipped.
        let rest = &text[record.position().map_or(counted, |position| position.byte() as usize)..];
        let start = text.len() - rest.trim_start_matches(['\r', '\n']).len();
        number += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let typed = record.iter().collect::<Vec<_>>().join(",");
        let is_spaced = record.len() == 1 || delimiter == b',' && has_decimal_commas(&record);
        let fields: Vec<_> = match is_spaced {
            true => typed.split_whitespace().map(str::to_owned).collect(),
            false => record.iter().map(str::to_owned).collect(),
        };
        if fields.iter().any(|field| !field.trim().is_empty()) {
            lines.push(Line { number, fields, is_spaced });
        }
    }
    Ok(lines)
}

/// Whether a record is a line like `1,5 2`, which leaves two whole numbers in one field.
fn has_decimal_commas(record: &csv::StringRecord) -> bool {
    let is_two_numbers = |field: &str| {
        field.split_whitespace().count() > 1 && field.split_whitespace().all(|word| word.parse::<u64>().is_ok())
    };
    record.iter().take(2).any(is_two_numbers)
}

const BEAT: usize = 0;
const LANE: usize = 1;
const LENGTH: usize = 2;

/// Puts `5 1/3` back together where the next column could not hold the fraction.
fn join_mixed_numbers(fields: &mut Vec<String>, roles: &[Option<usize>]) {
    let takes_fraction = |index: usize| matches!(roles.get(index), Some(Some(BEAT | LENGTH)));
    for index in (0..roles.len()).filter(|index| takes_fraction(*index) && !takes_fraction(index + 1)) {
        if fields.get(index + 1).is_some_and(|next| next.contains('/') && next.parse::<Fraction>().is_ok()) {
            let part = fields.remove(index + 1);
            fields[index].extend([" ", &part]);
        }
    }
}

fn read_note(fields: &[String], names: &[&str], roles: &[Option<usize>], columns: &Columns) -> Result<NewNote, String> {
    let (mut numbers, mut extra) = ([None, columns.lane.is_empty().then_some(1.into()), None], Vec::new());
    for (index, field) in fields.iter().enumerate().filter(|(_, field)| !field.trim().is_empty()) {
        match (names.get(index).copied(), roles.get(index).copied().flatten()) {
            (None | Some(""), _) => {
                return Err(format!("\"{field}\" is in no column; name the columns on a first line"));
            }
            (_, Some(LANE)) if !columns.lane_names.is_empty() => {
                let unknown = || format!("there is no lane \"{field}\"; choose from {}", columns.lane_names.join(", "));
                numbers[LANE] = Some(columns.lane_named(unguarded(field)).ok_or_else(unknown)?.into());
            }
            (Some(name), Some(role @ BEAT..=LENGTH)) => {
                numbers[role] = Some(field.parse::<Fraction>().map_err(|error| format!("{name}: {error}"))?);
            }
            (Some("_name"), _) | (_, Some(_)) => {}
            (Some(name), None) => extra.push((name.to_owned(), unguarded(field).to_owned())),
        }
    }
    let needed = |role: usize| numbers[role].ok_or_else(|| format!("it has no {}", columns.names()[role]));
    let (beat, lane) = (needed(BEAT)?, needed(LANE)?);
    let lane = lane.to_integer().ok_or_else(|| format!("{} is {lane}, which is not a whole number", columns.lane))?;
    Ok(NewNote { placed: Placed { beat, lane, length: numbers[LENGTH].unwrap_or_default() }, extra })
}
