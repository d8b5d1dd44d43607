//! A `.tempo` table as a tempo map.

use beatwright_plugin::Value;
use beatwright_table::Sheet;
use beatwright_time::{Fraction, Micros, SongTime, TempoChange, TempoMap};

use crate::Problem;

const COLUMNS: [&str; 5] = ["Beat", "Tempo", "Stop", "Metre", "Offset"];

pub(crate) fn tempo_map(path: &str, sheet: &Sheet) -> Result<TempoMap, Problem> {
    let table = sheet.table();
    let columns = COLUMNS.map(|name| table.column(name));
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
    for row in 0..table.row_count() {
        let [beat, tempo, stop, metre, offset] = std::array::from_fn(|index| {
            number(columns[index].map_or(Ok(&Value::Empty), |column| sheet.value(row, column)))
                .map_err(|cause| fault(row, &format!("column \"{}\": {cause}", COLUMNS[index])))
        });
        let beat = match beat? {
            None if row > 0 => return Err(fault(row, "this row has no Beat")),
            beat => beat.unwrap_or_default(),
        };
        if let Some(offset) = offset? {
            if beat != Fraction::ZERO || first_beat.is_some_and(|first| first != offset) {
                return Err(fault(row, "Offset is where beat 0 falls, so it is given once, on beat 0"));
            }
            first_beat = Some(offset);
        }
        let stop = Micros::from_seconds(stop?.unwrap_or_default().to_f64());
        changes.push(TempoChange { beat, tempo: tempo?.map(Fraction::to_f64), stop, metre: metre? });
    }
    let first_beat = SongTime::from_seconds(first_beat.unwrap_or_default().to_f64());
    TempoMap::new(first_beat, &changes).map_err(|error| fault(error.change, &error.cause))
}

fn number(cell: Result<&Value, &str>) -> Result<Option<Fraction>, String> {
    match cell? {
        Value::Empty => Ok(None),
        value => value.to_fraction().map(Some).map_err(|error| error.to_string()),
    }
}
