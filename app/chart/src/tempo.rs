//! Writing tempo maps, and finding a tempo from taps.

use std::collections::BTreeMap;
use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_table::{Anchor, Batch, Column, ColumnKind, EditError, Sheet, Table};
use beatwright_time::{Fraction, Micros, TempoMap};

const BEAT: &str = "Beat";
const SETTINGS: [&str; 4] = ["Tempo", "Stop", "Metre", "Offset"];

/// What holds on one beat, in the order of [`SETTINGS`].
type Settings = [Option<Fraction>; 4];

/// The text of a `.tempo` table that gives this map. Of an old one, only the cells and rows that differ change.
pub fn tempo_text(old: Option<&Sheet>, map: &TempoMap) -> Result<String, String> {
    let Some(sheet) = old else {
        let columns: Vec<_> = [BEAT].into_iter().chain(SETTINGS).map(number_column).collect();
        let table = Table::parse(&Table::new_text(&columns)).map_err(|error| error.to_string())?;
        return tempo_text(Some(&Sheet::evaluate(Arc::new(table), &mut |_| None)), map);
    };
    let mut text = sheet.table().text().to_owned();
    let mut rewriter = Rewriter { sheet, batch: sheet.table().batch() };
    rewriter
        .rewrite(&settings_by_beat(map)?)
        .and_then(|()| rewriter.batch.finish())
        .map_err(|error| error.0)?
        .apply(&mut text);
    Ok(text)
}

fn number_column(name: &str) -> Column {
    Column::new(name, ColumnKind::Number)
}

fn seconds(length: Micros) -> Option<Fraction> {
    Fraction::new(length.0, 1_000_000).filter(|_| length != Micros::ZERO)
}

fn settings_by_beat(map: &TempoMap) -> Result<BTreeMap<Fraction, Settings>, String> {
    let mut wanted = BTreeMap::new();
    for change in map.changes() {
        let exact = |tempo| Fraction::from_f64(tempo).ok_or_else(|| format!("{tempo} is no usable tempo"));
        wanted.insert(change.beat, [change.tempo.map(exact).transpose()?, seconds(change.stop), change.metre, None]);
    }
    if let Some(offset) = seconds(map.first_beat().0) {
        wanted.entry(Fraction::ZERO).or_default()[3] = Some(offset);
    }
    Ok(wanted)
}

struct Rewriter<'s> {
    sheet: &'s Sheet,
    batch: Batch<'s>,
}

impl Rewriter<'_> {
    fn rewrite(&mut self, wanted: &BTreeMap<Fraction, Settings>) -> Result<(), EditError> {
        let table = self.sheet.table();
        let mut kept: BTreeMap<Fraction, Vec<usize>> = BTreeMap::new();
        let mut spare = Vec::new();
        for row in (0..table.row_count()).filter(|row| !self.sheet.is_blank(*row)) {
            let fault = |cause| EditError(format!("line {}: column \"{BEAT}\": {cause}", table.row_line(row)));
            let beat = self.number(row, BEAT).map_err(fault)?.unwrap_or_default();
            if wanted.contains_key(&beat) { kept.entry(beat).or_default().push(row) } else { spare.push(row) }
        }
        let (mut anchor, mut name) = (Anchor::Start, 0);
        for (beat, settings) in wanted {
            if let Some(rows) = kept.get(beat) {
                self.update(rows, settings)?;
                anchor = Anchor::After(rows[rows.len() - 1]);
                continue;
            }
            let mut cells = vec![(self.column(BEAT)?, beat.to_string())];
            // A change that was dragged to another beat keeps its row.
            let is_same = |row: &usize| (0..SETTINGS.len()).all(|setting| self.gives(*row, setting, settings[setting]));
            if let Some(row) = spare.iter().position(is_same).map(|index| spare.remove(index)) {
                self.batch.set(row, &cells)?;
                if anchor == Anchor::before(row) {
                    anchor = Anchor::After(row)
                } else {
                    self.batch.move_to(anchor, row)?
                }
                continue;
            }
            for (setting, value) in SETTINGS.iter().zip(settings) {
                if let Some(value) = value {
                    cells.push((self.column(setting)?, value.to_string()));
                }
            }
            name = (name + 1..).find(|name| table.row(&format!("Change {name}")).is_none()).unwrap_or(name);
            self.batch.insert(anchor, &format!("Change {name}"), &cells)?;
        }
        spare.into_iter().try_for_each(|row| self.batch.remove(row))
    }

    /// Changes each setting in the rows of one beat that give it, or else in the first.
    fn update(&mut self, rows: &[usize], settings: &Settings) -> Result<(), EditError> {
        for (setting, value) in settings.iter().enumerate() {
            let mut giving: Vec<_> = rows.iter().copied().filter(|row| !self.gives(*row, setting, None)).collect();
            if giving.is_empty() {
                giving.push(rows[0]);
            }
            giving.retain(|row| !self.gives(*row, setting, *value));
            for row in giving {
                let cell = (self.column(SETTINGS[setting])?, value.map(String::from).unwrap_or_default());
                self.batch.set(row, &[cell])?;
            }
        }
        Ok(())
    }

    /// Whether a row's cell reads as this value, to the precision that a map keeps.
    fn gives(&self, row: usize, setting: usize, wanted: Option<Fraction>) -> bool {
        self.number(row, SETTINGS[setting]).is_ok_and(|found| match SETTINGS[setting] {
            "Tempo" => found.and_then(|tempo| Fraction::from_f64(tempo.to_f64())) == wanted || found == wanted,
            "Metre" => found == wanted,
            _ => found.and_then(|found| seconds(Micros::from_seconds(found.to_f64()))) == wanted,
        })
    }

    fn existing(&self, name: &str) -> Option<usize> {
        let table = self.sheet.table();
        table.column(name).or_else(|| table.column("Meter").filter(|_| name == "Metre"))
    }

    fn column(&mut self, name: &str) -> Result<usize, EditError> {
        self.existing(name).map_or_else(|| self.batch.column_or_add(number_column(name)), Ok)
    }

    fn number(&self, row: usize, name: &str) -> Result<Option<Fraction>, String> {
        let cell = self.existing(name).map(|column| self.sheet.value(row, column)).transpose()?;
        cell.filter(|cell| **cell != Value::Empty)
            .map(Value::to_fraction)
            .transpose()
            .map_err(|error| error.to_string())
    }
}

/// Beats a minute from at least four taps, by least squares. A beat that was skipped is counted all the same.
pub fn tapped_tempo(taps: &[Micros]) -> Option<f64> {
    let mut times = taps.to_vec();
    times.sort_unstable();
    times.dedup();
    let gaps: Vec<_> = times.windows(2).map(|pair| (pair[1] - pair[0]).seconds()).collect();
    if gaps.len() < 3 {
        return None;
    }
    let usual = *gaps.clone().select_nth_unstable_by((gaps.len() - 1) / 2, f64::total_cmp).1;
    let mut points = vec![(0.0, 0.0)];
    for gap in gaps {
        let (beat, time) = points[points.len() - 1];
        points.push((beat + (gap / usual).round(), time + gap));
    }
    let mean_beat = points.iter().map(|(beat, _)| beat).sum::<f64>() / points.len() as f64;
    let spread: f64 = points.iter().map(|(beat, _)| (beat - mean_beat).powi(2)).sum();
    let together: f64 = points.iter().map(|(beat, time)| (beat - mean_beat) * time).sum();
    Some(60.0 * spread / together).filter(|tempo| TempoMap::TEMPOS.contains(tempo))
}
