//! Where a BMS file's measures start, and its tempo map.

use std::collections::BTreeMap;
use std::sync::Arc;

use beatwright_time::{Fraction, Micros, SongTime, TempoMap};

use super::lines::{Data, File, Id, MEASURE_LENGTH};
use crate::text::number;
use crate::timing::{Changes, fraction, nearest, plus};
use crate::{Remark, Remarks};

const USUAL_TEMPO: f64 = 130.0;
/// A stop is counted in these parts of a beat.
const STOP_UNITS_PER_BEAT: f64 = 48.0;
const MEASURES: usize = 1000;

/// Each measure's first beat, and its length in beats.
pub(super) struct Measures(Vec<(Fraction, Fraction)>);

impl Measures {
    pub fn of(file: &File<'_>) -> Result<Self, Remark> {
        let mut measures = vec![(Fraction::ZERO, Fraction::from(4)); MEASURES];
        for data in file.data.iter().filter(|data| data.channel == MEASURE_LENGTH) {
            let beats = 4.0 * number(data.line, "a measure's length", &data.text.replace(',', "."))?;
            if !(1e-6..=1e6).contains(&beats) {
                return Err(Remark::at(data.line, format!("a measure cannot be {} long", data.text)));
            }
            // Editors write a third as 0.333333.
            let on_grid =
                Some(nearest(beats, 192)).filter(|near| near.numerator() > 0 && (near.to_f64() - beats).abs() < 4e-6);
            measures[data.measure].1 = on_grid.unwrap_or_else(|| nearest(beats, 1_000_000));
        }
        for index in 1..MEASURES {
            measures[index].0 = plus(measures[index - 1].0, measures[index - 1].1);
        }
        Ok(Self(measures))
    }

    /// The beat of one of so many even places in a measure.
    pub fn beat(&self, measure: usize, index: i64, count: i64) -> Fraction {
        let ((start, length), part) = (self.0[measure], fraction(index, count));
        plus(start, length.checked_mul(part).unwrap_or_else(|| nearest(length.to_f64() * part.to_f64(), 1_000_000)))
    }

    /// The objects of a line, with their beats.
    pub fn objects<'a>(&'a self, file: &'a File<'a>, data: &'a Data<'a>) -> impl Iterator<Item = (Fraction, Id)> {
        let filled = file.slots(data).filter(|(.., id)| *id != Id::REST);
        filled.map(|(index, count, id)| (self.beat(data.measure, index, count), id))
    }
}

pub(super) fn tempo_map(file: &File<'_>, measures: &Measures, remarks: &mut Remarks) -> Result<Arc<TempoMap>, Remark> {
    let value = |what, found: Option<(usize, &str)>| found.map(|(line, text)| number(line, what, text)).transpose();
    let first = value("#BPM", file.header("BPM"))?.filter(|tempo| *tempo > 0.0);
    if first.is_none() {
        remarks.add(0, "it has no #BPM, so it starts at the format's 130");
    }
    let mut tempos = BTreeMap::from([(Fraction::ZERO, first.unwrap_or(USUAL_TEMPO))]);
    let mut stops = BTreeMap::new();
    // On one beat, a tempo that is defined by name wins over one that is written in place.
    for channel in [b"03", b"08", b"09"] {
        for data in file.data.iter().filter(|data| data.channel == *channel) {
            for (beat, id) in measures.objects(file, data) {
                let given = match channel {
                    b"03" => str::from_utf8(&id.0).ok().and_then(|hex| u8::from_str_radix(hex, 16).ok()).map(f64::from),
                    b"08" => value("a tempo", file.defined("BPM", id).or(file.defined("EXBPM", id)))?,
                    _ => value("a stop", file.defined("STOP", id))?,
                };
                match given {
                    Some(units @ 0.0..) if channel == b"09" => drop(stops.insert(beat, units)),
                    Some(tempo @ 0.001..) => drop(tempos.insert(beat, tempo.min(*TempoMap::TEMPOS.end()))),
                    Some(_) => remarks.add(data.line, "a tempo or a stop that is not above 0 is left out"),
                    None => remarks.add(data.line, "a tempo or a stop that is not defined is left out"),
                }
            }
        }
    }
    let mut changes = Changes::default();
    tempos.iter().for_each(|(beat, tempo)| changes.at(*beat).tempo = Some(*tempo));
    for (beat, units) in stops {
        let tempo = tempos.range(..=beat).next_back().map_or(USUAL_TEMPO, |(_, tempo)| *tempo);
        changes.at(beat).stop = Micros::from_seconds(units / STOP_UNITS_PER_BEAT * 60.0 / tempo);
    }
    for (line, text) in &file.timed_stops {
        match timed_stop(text) {
            Some((measure, place, length)) => changes.at(measures.beat(measure, place, 1000)).stop += length,
            None => remarks.add(*line, "a #STP that is not like 001.500 250 is left out"),
        }
    }
    let last = file.data.iter().map(|data| data.measure).max().unwrap_or(0);
    for (start, length) in measures.0.iter().take(last + 2).filter(|(_, length)| length.to_f64() >= 1.0 / 64.0) {
        changes.at(*start).metre = Some(*length);
    }
    changes.finish(SongTime::ZERO)
}

/// A measure, thousandths of it, and how long the stop lasts.
fn timed_stop(text: &str) -> Option<(usize, i64, Micros)> {
    let (place, millis) = text.split_once(char::is_whitespace)?;
    let (measure, part) = place.split_once('.').unwrap_or((place, "0"));
    let measure = measure.parse().ok().filter(|measure| *measure < MEASURES)?;
    Some((measure, part.parse::<u16>().ok()?.into(), Micros::from_millis(millis.trim().parse::<u32>().ok()?.into())))
}
