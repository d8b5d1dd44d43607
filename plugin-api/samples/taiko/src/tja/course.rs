//! One course of a `.tja` file. A comma ends each bar, whose digits share it evenly.

use std::collections::BTreeSet;

use beatwright_plugin::editor::ImportedNote;
use beatwright_plugin::time::{Fraction, Micros, SongTime, TempoChange, TempoMap};

use super::number;
use crate::genre::{DON, KA, Kind};

const TOO_FINE: &str = "its beats are too finely divided to count exactly";
/// A stop comes after the note on its beat, and a delay before it. So the stop is put this part of a beat earlier.
const DELAY_LEAD: i64 = 960;

/// What a bar holds. Where each lies is known only once the bar's digits have been counted.
enum Step {
    Digit(char),
    Tempo(Fraction),
    Delay(Fraction),
}

pub struct Course {
    first_beat: SongTime,
    changes: Vec<TempoChange>,
    notes: Vec<ImportedNote>,
    /// Where the bar that is being read starts, and how many beats it has.
    beat: Fraction,
    metre: Fraction,
    bar: Vec<Step>,
    /// The place among the notes of a roll that has not ended.
    roll: Option<usize>,
    /// Of a branch's paths only the first is read. `Some` from its start: how many have begun.
    paths: Option<usize>,
    remarks: BTreeSet<&'static str>,
}

impl Course {
    pub fn new(tempo: Fraction, offset: Fraction) -> Self {
        Self {
            first_beat: SongTime(Micros::from_exact_seconds(-offset)),
            changes: vec![TempoChange { tempo: Some(tempo.to_f64()), ..TempoChange::default() }],
            notes: Vec::new(),
            beat: Fraction::ZERO,
            metre: 4.into(),
            bar: Vec::new(),
            roll: None,
            paths: None,
            remarks: BTreeSet::new(),
        }
    }

    /// `command` is in capitals.
    pub fn command(&mut self, command: &str, value: &str) -> Result<(), String> {
        match command {
            "#BRANCHSTART" => {
                self.paths = Some(0);
                self.remarks.insert("of each branch only the first path is kept");
            }
            "#N" | "#E" | "#M" => self.paths = self.paths.map(|begun| begun + 1),
            "#BRANCHEND" => self.paths = None,
            _ if self.paths > Some(1) => {}
            "#BPMCHANGE" => self.bar.push(Step::Tempo(above_zero(command, number(command, value)?)?)),
            "#DELAY" => match number(command, value)? {
                Fraction::ZERO => {}
                seconds => self.bar.push(Step::Delay(above_zero(command, seconds)?)),
            },
            "#MEASURE" => {
                self.metre = above_zero(command, number(command, value)?)?.checked_mul(4.into()).ok_or(TOO_FINE)?;
                self.change_at(self.beat).metre = Some(self.metre);
            }
            "#GOGOSTART" => _ = self.remarks.insert("go-go time is left out; draw it in the Chart panel's Go-Go lane"),
            "#SCROLL" => _ = self.remarks.insert("changes of scroll speed are left out"),
            _ => {}
        }
        Ok(())
    }

    pub fn notes(&mut self, line: &str) -> Result<(), String> {
        for letter in line.chars().filter(|letter| !letter.is_whitespace()) {
            match letter.to_ascii_uppercase() {
                _ if self.paths > Some(1) => {}
                ',' => self.end_bar()?,
                digit @ ('0'..='9' | 'A' | 'B') => self.bar.push(Step::Digit(digit)),
                _ => {
                    return Err(format!(
                        "\"{letter}\" is no note; a bar has the digits 0 to 9, A and B, and ends with a comma"
                    ));
                }
            }
        }
        Ok(())
    }

    fn change_at(&mut self, beat: Fraction) -> &mut TempoChange {
        let place = self.changes.iter().rposition(|change| change.beat == beat).unwrap_or_else(|| {
            self.changes.push(TempoChange { beat, ..TempoChange::default() });
            self.changes.len() - 1
        });
        &mut self.changes[place]
    }

    fn end_bar(&mut self) -> Result<(), String> {
        let digits = self.bar.iter().filter(|step| matches!(step, Step::Digit(_))).count().max(1);
        let (gap, mut beat) = (self.metre.checked_div((digits as i64).into()).ok_or(TOO_FINE)?, self.beat);
        for step in std::mem::take(&mut self.bar) {
            match step {
                Step::Tempo(tempo) => self.change_at(beat).tempo = Some(tempo.to_f64()),
                Step::Delay(seconds) if beat == Fraction::ZERO => {
                    self.first_beat = self.first_beat + Micros::from_exact_seconds(seconds);
                }
                Step::Delay(seconds) => {
                    let earlier =
                        Fraction::new(1, DELAY_LEAD).and_then(|lead| beat.checked_sub(lead)).ok_or(TOO_FINE)?;
                    let change = self.change_at(earlier.max(Fraction::ZERO));
                    change.stop = change.stop + Micros::from_exact_seconds(seconds);
                }
                Step::Digit(digit) => {
                    self.digit(digit, beat)?;
                    beat = beat.checked_add(gap).ok_or(TOO_FINE)?;
                }
            }
        }
        self.beat = self.beat.checked_add(self.metre).ok_or(TOO_FINE)?;
        Ok(())
    }

    fn digit(&mut self, digit: char, beat: Fraction) -> Result<(), String> {
        let (lane, kind) = match digit {
            '1' => (DON, Kind::Small),
            '2' => (KA, Kind::Small),
            '3' | 'A' => (DON, Kind::Big),
            '4' | 'B' => (KA, Kind::Big),
            // Some charts repeat a roll's digit for as long as it lasts.
            '5' | '6' | '7' | '9' if self.roll.is_some() => return Ok(()),
            '5' => (DON, Kind::Roll),
            '6' => (DON, Kind::BigRoll),
            '7' | '9' => {
                self.remarks.insert("balloons become drumrolls");
                (DON, Kind::Roll)
            }
            '8' => return self.end_roll(beat),
            _ => return Ok(()),
        };
        if self.roll.is_some() {
            return Err("a note comes before the 8 that ends the drumroll".into());
        }
        self.roll = kind.is_roll().then_some(self.notes.len());
        let cells = [("Kind".into(), kind.name().into())].into();
        self.notes.push(ImportedNote { beat, lane: lane as u32 + 1, length: Fraction::ZERO, cells });
        Ok(())
    }

    fn end_roll(&mut self, beat: Fraction) -> Result<(), String> {
        if let Some(roll) = self.roll.take().map(|place| &mut self.notes[place]) {
            roll.length = beat.checked_sub(roll.beat).ok_or(TOO_FINE)?;
        }
        Ok(())
    }

    /// Its tempo and its notes. What was left out or changed joins `warnings`.
    pub fn finish(mut self, warnings: &mut BTreeSet<String>) -> Result<(TempoMap, Vec<ImportedNote>), String> {
        // The last bar's comma is often left off.
        if self.bar.iter().any(|step| matches!(step, Step::Digit(_))) {
            self.end_bar()?;
        }
        self.end_roll(self.beat)?;
        warnings.extend(self.remarks.into_iter().map(String::from));
        Ok((TempoMap::new(self.first_beat, &self.changes).map_err(|error| error.cause)?, self.notes))
    }
}

fn above_zero(command: &str, number: Fraction) -> Result<Fraction, String> {
    if number > Fraction::ZERO {
        Ok(number)
    } else {
        Err(format!("{command} must be above 0, so it cannot be {number}"))
    }
}
