//! A chart's note data: measures of rows, with a letter a lane.

use beatwright_time::Fraction;

use super::BEATS_PER_MEASURE;
use super::tags::{Tag, without_comment};
use super::timing::Timing;
use crate::remarks::quoted;
use crate::song::{check_counts, check_lanes};
use crate::timing::fraction;
use crate::{MOST_LANES, Moment, Note, Remark, Remarks};

struct Steps<'a> {
    timing: &'a Timing,
    remarks: &'a mut Remarks,
    notes: Vec<Note>,
    lanes: usize,
    /// By lane, the hold that awaits its end: its line, and its place among the notes unless it was left out.
    open: [Option<(usize, Option<usize>)>; MOST_LANES as usize],
    measure: i64,
}

/// The notes, and how many lanes the rows have, which is 0 if there are no rows.
pub(super) fn steps(data: &Tag<'_>, timing: &Timing, remarks: &mut Remarks) -> Result<(Vec<Note>, u32), Remark> {
    let mut steps = Steps { timing, remarks, notes: Vec::new(), lanes: 0, open: Default::default(), measure: 0 };
    let mut rows = Vec::new();
    for (line, text) in (data.line..).zip(data.raw.lines()) {
        let mut rest = without_comment(text);
        while !rest.is_empty() {
            let mut is_in_attack = false;
            let end = rest.bytes().position(|byte| {
                is_in_attack = byte == b'{' || is_in_attack && byte != b'}';
                !is_in_attack && matches!(byte, b',' | b'&')
            });
            let row = rest[..end.unwrap_or(rest.len())].trim();
            rows.extend((!row.is_empty()).then_some((line, row)));
            let Some(end) = end else { break };
            steps.take_measure(&mut rows)?;
            // The second player's measures follow the first's, in the same lanes.
            if rest.as_bytes()[end] == b'&' {
                steps.end_part();
            }
            rest = &rest[end + 1..];
        }
    }
    steps.take_measure(&mut rows)?;
    steps.end_part();
    Ok((steps.notes, steps.lanes as u32))
}

impl Steps<'_> {
    fn take_measure(&mut self, rows: &mut Vec<(usize, &str)>) -> Result<(), Remark> {
        let count = rows.len() as i64;
        for (index, (line, row)) in (self.measure * count..).zip(rows.drain(..)) {
            if row.len() != self.lanes || row.bytes().any(|letter| letter != b'0') {
                self.take_row(line, row, fraction(index * BEATS_PER_MEASURE, count))?;
            }
        }
        self.measure += 1;
        Ok(())
    }

    fn take_row(&mut self, line: usize, row: &str, beat: Fraction) -> Result<(), Remark> {
        check_counts(1, self.notes.len())?;
        let (mut letters, mut lane) = (row.bytes(), 0);
        while let Some(letter) = letters.next() {
            let closing = match letter {
                b'[' => b']',
                b'{' => b'}',
                b'<' => b'>',
                b'0' | b' ' | b'\t' => {
                    lane += usize::from(letter == b'0');
                    continue;
                }
                _ if letter.is_ascii_alphanumeric() => {
                    lane += 1;
                    self.take_letter(line, letter, check_lanes(line, lane as i64)?, beat);
                    continue;
                }
                _ => return Err(Remark::at(line, format!("{} is no row of notes", quoted(row)))),
            };
            self.remarks.add(line, "a note's key sound or attack is left out");
            letters.find(|letter| *letter == closing);
        }
        if self.lanes != 0 && lane != self.lanes {
            self.remarks.add(line, "a row is not as wide as the others; its notes count from the left");
        }
        self.lanes = check_lanes(line, self.lanes.max(lane) as i64)? as usize;
        Ok(())
    }

    fn take_letter(&mut self, line: usize, letter: u8, lane: u32, beat: Fraction) {
        let (map, open) = (&self.timing.map, &mut self.open[lane as usize - 1]);
        let remark = match letter {
            b'1' | b'2' => None,
            b'4' => Some("a roll becomes a hold"),
            b'L' => Some("a lift becomes a tap"),
            b'3' => {
                return match open.take() {
                    Some((_, Some(head))) => self.notes[head].end = Some(Moment::on(beat, map)),
                    Some((_, None)) => {}
                    None => self.remarks.add(line, "the end of a hold that never started is left out"),
                };
            }
            b'M' => return self.remarks.add(line, "a mine is left out"),
            b'F' => return self.remarks.add(line, "a fake note is left out"),
            b'K' => return self.remarks.add(line, "an automatic key sound is left out"),
            _ => return self.remarks.add(line, &format!("a note of the kind {} is left out", letter as char)),
        };
        let unplayed = self.timing.why_unplayed(beat);
        unplayed.or(remark).inspect(|text| self.remarks.add(line, text));
        if matches!(letter, b'2' | b'4')
            && let Some((line, _)) = open.replace((line, unplayed.is_none().then_some(self.notes.len())))
        {
            self.remarks.add(line, "a hold without an end becomes a tap");
        }
        if unplayed.is_none() {
            self.notes.push(Note::on(lane, beat, None, map));
        }
    }

    fn end_part(&mut self) {
        for (line, _) in std::mem::take(&mut self.open).into_iter().flatten() {
            self.remarks.add(line, "a hold without an end becomes a tap");
        }
        self.measure = 0;
    }
}
