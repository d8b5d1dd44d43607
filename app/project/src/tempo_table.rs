//! A `.tempo` table as a tempo map.

use beatwright_plugin::Value;
use beatwright_table::Sheet;
use beatwright_time::{Fraction, Micros, SongTime, TempoChange, TempoMap};

use crate::{Document, Problem};

const COLUMNS: [&str; 5] = ["Beat", "Tempo", "Stop", "Metre", "Offset"];

impl Document {
    /// The map in a `.tempo` table that is no document of an open project.
    pub fn tempo_map_in(path: &str, sheet: &Sheet) -> Result<TempoMap, Problem> {
        tempo_map(path, sheet)
    }
}

pub(crate) fn tempo_map(path: &str, sheet: &Sheet) -> Result<TempoMap, Problem> {
    let table = sheet.table();
    let columns = COLUMNS.map(|name| table.column(name).or_else(|| table.column(&name.replace("Metre", "Meter"))));
    if columns[1].is_none() {
        return Err(Problem::error(
            path,
            1,
            format!("a tempo map has no Tempo column; its columns are {}", COLUMNS.join(", ")),
        ));
    }
    let fault = |row: usize, cause: &str| {
        Problem::error(path, if row < table.row_count() { table.row_line(row) } else { 1 }, cause)
    };
    let mut first_beat = None;
    let mut changes = Vec::new();
    let rows: Vec<_> = (0..table.row_count()).filter(|&row| !sheet.is_blank(row)).collect();
    for &row in &rows {
        let [beat, tempo, stop, metre, offset] = std::array::from_fn(|index| {
            number(columns[index].map_or(Ok(&Value::Empty), |column| sheet.value(row, column)))
                .map_err(|cause| fault(row, &format!("column \"{}\": {cause}", COLUMNS[index])))
        });
        let beat = match beat? {
            None if !changes.is_empty() => return Err(fault(row, "this row has no Beat")),
            beat => beat.unwrap_or_default(),
        };
        if let Some(offset) = offset? {
            if beat != Fraction::ZERO || first_beat.is_some_and(|first| first != offset) {
                return Err(fault(row, "Offset is where beat 0 falls, so it is given once, on beat 0"));
            }
            first_beat = Some(offset);
        }
        if let Some(written) = columns[3].map(|column| table.source(row, column)).filter(|text| is_signature(text)) {
            let cause = format!("Metre is {written}, but it counts a bar's beats: write 3 for 3/4, and 3.5 for 7/8");
            return Err(fault(row, &cause));
        }
        let stop = Micros::from_seconds(stop?.unwrap_or_default().to_f64());
        changes.push(TempoChange { beat, tempo: tempo?.map(Fraction::to_f64), stop, metre: metre? });
    }
    let first_beat = SongTime::from_seconds(first_beat.unwrap_or_default().to_f64());
    TempoMap::new(first_beat, &changes)
        .map_err(|error| fault(rows.get(error.change).copied().unwrap_or(usize::MAX), &error.cause))
}

/// Whether it looks like a time signature, which read as a fraction would make 4/4 a bar of one beat.
fn is_signature(text: &str) -> bool {
    let parts = text.split_once('/').map(|(count, unit)| (count.trim().parse::<u32>(), unit.trim()));
    matches!(parts, Some((Ok(_), "2" | "4" | "8" | "16")))
}

fn number(cell: Result<&Value, &str>) -> Result<Option<Fraction>, String> {
    match cell? {
        Value::Empty => Ok(None),
        value => value.to_fraction().map(Some).map_err(|error| error.to_string()),
    }
}
