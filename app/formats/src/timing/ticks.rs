//! Putting charts on the whole ticks and rounded tempos of another format, without moving a note in time.
//!
//! The notes are visited in order, while the time is worked out as the other game will. Where a note would be heard
//! early or late, the tempo before it is bent. That one rule covers notes between ticks, rounded tempos, and stops in a
//! format that has none.

use std::ops::RangeInclusive;

use beatwright_time::{Fraction, Micros, SongTime, TempoChange, TempoMap};

use super::{DELAY_DIVISION, fraction, plus};
use crate::{Chart, MOST_LANES, Remarks};

/// How many seconds a note may move.
const TOLERANCE: f64 = 0.000_45;
/// In beats. A song that starts inside a warp would otherwise be led in by millions.
const LONGEST_LEAD: f64 = 256.0;

/// What a format can say about time.
pub(crate) struct Grid {
    pub ticks_per_beat: i64,
    pub has_stops: bool,
    /// Whether its first tick may be anywhere in the song.
    pub has_offset: bool,
    pub tempos: RangeInclusive<f64>,
    /// The nearest tempo that it can write.
    pub rounded: fn(f64) -> f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TickNote {
    pub tick: i64,
    pub end: Option<i64>,
    /// From 1.
    pub lane: u32,
}

/// A rest after the notes of a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub tick: i64,
    pub length: Micros,
    /// Whether it is meant to come just before the next tick's notes.
    pub is_delay: bool,
}

/// Charts in a format's own terms. Every list is in order.
#[derive(Default)]
pub(crate) struct Gridded {
    /// Where tick 0 falls.
    pub offset: SongTime,
    pub tempos: Vec<(i64, f64)>,
    pub stops: Vec<Stop>,
    pub metres: Vec<(i64, Fraction)>,
    /// The notes of each chart.
    pub charts: Vec<Vec<TickNote>>,
}

/// A place in the other format's time.
struct Walk<'a> {
    grid: &'a Grid,
    map: &'a TempoMap,
    made: Gridded,
    tick: i64,
    /// When that tick is heard.
    seconds: f64,
    /// The rest that follows it.
    resting: f64,
    /// The song's own tempo here.
    tempo: f64,
    /// Ticks that have been added so far, less those that have been cut.
    added: i64,
    bends: usize,
}

impl Grid {
    /// The charts must share a tempo map. Without an offset, they must have no note before the song starts.
    pub fn place(&self, charts: &[&Chart], remarks: &mut Remarks) -> Gridded {
        let map = &*charts[0].map;
        let notes = charts.iter().flat_map(|chart| &chart.notes);
        let mut beats: Vec<_> =
            notes.flat_map(|note| [Some(note.start), note.end]).flatten().map(|moment| moment.beat).collect();
        beats.sort();
        beats.dedup();
        let (mut walk, changes) = Walk::start(self, map);
        let mut changes = changes.into_iter().peekable();
        let mut ticks = Vec::with_capacity(beats.len());
        for beat in &beats {
            // A stop comes after the notes of its beat, so a change on this very beat waits for the next note.
            while let Some(change) = changes.next_if(|change| change.beat < *beat) {
                walk.change(&change);
            }
            ticks.push(walk.note(*beat));
        }
        changes.for_each(|change| walk.change(&change));
        walk.set_tempo(walk.tempo);
        let bent = "to keep the notes in time on the format's own grid, the tempo is bent for a moment";
        remarks.count(0, bent, walk.bends);
        if !self.has_stops {
            let stops = map.changes().iter().filter(|change| change.stop > Micros::ZERO).count();
            remarks.count(0, "the format has no stops, so a stop becomes a slow stretch", stops);
        }
        let tick_of = |beat: Fraction| ticks[beats.partition_point(|other| *other < beat)];
        let charts = charts.iter().map(|chart| tick_notes(chart, tick_of, remarks)).collect();
        Gridded { charts, ..walk.made }
    }
}

fn tick_notes(chart: &Chart, tick_of: impl Fn(Fraction) -> i64, remarks: &mut Remarks) -> Vec<TickNote> {
    let mut latest = [None::<usize>; MOST_LANES as usize + 1];
    let mut notes: Vec<TickNote> = Vec::with_capacity(chart.notes.len());
    for note in &chart.notes {
        let tick = tick_of(note.start.beat);
        if let Some(before) = latest[note.lane as usize].map(|index| &mut notes[index]) {
            if before.tick == tick {
                remarks.add(0, "a note under a millisecond after another in its lane is left out");
                continue;
            }
            if before.end >= Some(tick) {
                remarks.add(0, "a hold that ends on the tick of the next note in its lane ends a tick earlier");
                before.end = Some(tick - 1).filter(|end| *end > before.tick);
            }
        }
        let mut end = note.end.map(|end| tick_of(end.beat));
        if end.take_if(|end| *end <= tick).is_some() {
            remarks.add(0, "a hold of about a millisecond becomes a tap");
        }
        latest[note.lane as usize] = Some(notes.len());
        notes.push(TickNote { tick, end, lane: note.lane });
    }
    notes
}

impl<'a> Walk<'a> {
    /// At tick 0, with the changes that lie ahead.
    fn start(grid: &'a Grid, map: &'a TempoMap) -> (Self, Vec<TempoChange>) {
        let offset = if grid.has_offset { map.first_beat() } else { SongTime::ZERO };
        let (made, seconds) = (Gridded { offset, ..Gridded::default() }, offset.seconds());
        let tempo = map.tempo_at(map.beats_at(offset));
        let mut walk = Self { grid, map, made, tick: 0, seconds, resting: 0.0, tempo, added: 0, bends: 0 };
        let mut changes = map.changes().to_vec();
        walk.made.metres.push((0, 4.into()));
        if map.first_beat() != offset {
            // A short bar of its own leads from the start of the song to the first bar line in it.
            let first = map.beats_at(offset).max(0.0).ceil();
            let lead = ((map.time_at(first) - offset).seconds() * tempo / 60.0).round().clamp(1.0, LONGEST_LEAD);
            let bar = map.bar_at(first);
            let to_bar_line = if bar.beats_in > 0.0 { bar.metre - bar.beats_in } else { 0.0 };
            walk.added = (lead - first) as i64 * grid.ticks_per_beat;
            let lead_metre = ((lead + to_bar_line) % bar.metre * 192.0).round() as i64;
            walk.made.metres[0].1 =
                super::nearest(if lead_metre == 0 { bar.metre } else { lead_metre as f64 / 192.0 }, 192);
            changes.retain(|change| map.time_of(change.beat) >= offset);
            let (beat, metre) = (super::nearest(first + to_bar_line, 192), Some(super::nearest(bar.metre, 192)));
            let bare = |beat| TempoChange { beat, ..TempoChange::default() };
            changes.insert(0, bare((first as i64).into()));
            if changes.iter().all(|change| change.beat > beat || change.metre.is_none()) {
                changes.push(TempoChange { metre, ..bare(beat) });
            }
            changes.sort_by_key(|change| change.beat);
        }
        (walk, changes)
    }

    /// The tick of the notes on a beat.
    fn note(&mut self, beat: Fraction) -> i64 {
        let (wanted, seconds) = ((beat.to_f64() * self.per_beat()).round() as i64 + self.added, self.time_of(beat));
        if wanted > self.tick || (seconds - self.seconds).abs() > TOLERANCE {
            self.reach(wanted.max(self.tick + 1), seconds);
        }
        self.tick
    }

    /// One that is between ticks is made on the tick before.
    fn change(&mut self, change: &TempoChange) {
        let ticks = |beat: Fraction| beat.checked_mul(self.grid.ticks_per_beat.into()).unwrap_or_default();
        let is_delay = ticks(plus(change.beat, fraction(1, DELAY_DIVISION))).to_integer().is_some();
        let tick = ticks(change.beat).floor();
        let seconds = self.time_of(fraction(tick, self.grid.ticks_per_beat));
        if tick + self.added > self.tick && seconds >= self.seconds + self.resting - TOLERANCE {
            self.reach(tick + self.added, seconds);
        }
        self.tempo = change.tempo.unwrap_or(self.tempo);
        if let Some(metre) = change.metre {
            self.made.metres.pop_if(|(tick, _)| *tick == self.tick);
            self.made.metres.push((self.tick, metre));
        }
        if change.stop > Micros::ZERO && self.grid.has_stops {
            self.made.stops.push(Stop { tick: self.tick, length: change.stop, is_delay });
            self.resting += change.stop.seconds();
        }
    }

    /// Goes on to a later tick, so that it is heard at a time.
    fn reach(&mut self, mut tick: i64, seconds: f64) {
        let left = seconds - self.seconds - self.resting;
        let ticks_at = |tempo: &f64| (left * tempo / 60.0 * self.per_beat()).min(1e15);
        // A tempo at the format's very limit would leave no room to bend it.
        let slowest = 2.0 * self.grid.tempos.start();
        let (fewest, most) = (ticks_at(&slowest), ticks_at(self.grid.tempos.end()));
        let miss = |walk: &Self, tick, tempo| seconds - walk.arrival(tick, tempo);
        if miss(self, tick, self.tempo).abs() <= TOLERANCE {
            return self.go(tick, self.tempo);
        }
        let (span, bar) = (tick - self.tick, 4 * self.grid.ticks_per_beat);
        let added = match span as f64 {
            short if short < fewest => ((fewest - short) / bar as f64).ceil() as i64 * bar,
            long if long > most => (most as i64).max(1) - span,
            _ => 0,
        };
        (tick, self.added) = (tick + added, self.added + added);
        let last_beat = tick - self.grid.ticks_per_beat;
        let is_slight = self.tempo >= slowest && miss(self, tick, self.tempo).abs() < 15.0 / self.tempo;
        if last_beat > self.tick && self.tick > 0 && is_slight {
            self.go(last_beat, self.tempo);
        }
        self.bends += usize::from(self.tick > 0 || self.grid.has_offset);
        let needed = |walk: &Self| {
            (tick - walk.tick) as f64 / walk.per_beat() * 60.0 / (seconds - walk.arrival(walk.tick, 1.0)).max(0.0)
        };
        // A rounded tempo drifts over a long way, which a last short stretch makes up for.
        let last_stretch = tick - ((tick - self.tick) / 2).min(self.grid.ticks_per_beat / 4);
        if miss(self, tick, needed(self)).abs() > TOLERANCE / 2.0 && last_stretch < tick {
            self.go(last_stretch, needed(self));
        }
        self.go(tick, needed(self));
    }

    fn go(&mut self, tick: i64, tempo: f64) {
        self.set_tempo(tempo);
        (self.seconds, self.tick, self.resting) = (self.arrival(tick, tempo), tick, 0.0);
    }

    fn set_tempo(&mut self, tempo: f64) {
        let tempo = self.writable(tempo);
        if self.made.tempos.last().is_none_or(|(_, last)| *last != tempo) {
            self.made.tempos.push((self.tick, tempo));
        }
    }

    fn arrival(&self, tick: i64, tempo: f64) -> f64 {
        self.seconds + self.resting + (tick - self.tick) as f64 / self.per_beat() * 60.0 / self.writable(tempo)
    }

    fn writable(&self, tempo: f64) -> f64 {
        (self.grid.rounded)(tempo.clamp(*self.grid.tempos.start(), *self.grid.tempos.end()))
    }

    fn time_of(&self, beat: Fraction) -> f64 {
        self.map.time_of(beat).seconds()
    }

    fn per_beat(&self) -> f64 {
        self.grid.ticks_per_beat as f64
    }
}
