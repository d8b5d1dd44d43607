//! A recording of someone playing along, and the notes that it makes.

use std::collections::{BTreeMap, BTreeSet};

use beatwright_time::{Fraction, Micros, SongTime, TempoMap};

use crate::headings::bar_number;
use crate::{ChartNote, ChartView, Columns, Edit, NewNote, Placed, Snap};

/// Half a beat, less what rounding two moments to the microsecond can take from it.
const SHORTEST_HOLD_BEATS: f64 = 0.5 - 1e-4;

/// Presses of one lane that are this close were meant as one, made with several hands.
const TOGETHER: Micros = Micros::from_millis(50);

/// One press of a lane, at the position in the song that was being heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tap {
    /// From 1.
    pub lane: i64,
    /// When it was pressed.
    pub down: SongTime,
    /// When it was let go, if that is known.
    pub up: Option<SongTime>,
}

/// Reads taps such as `1@4.0, 2@4.5, 4@5.0-5.8`: a lane at so many seconds, held to a later moment for a hold.
pub fn parse_taps(text: &str) -> Result<Vec<Tap>, String> {
    let parts = text.split([',', ';', '\n']).map(str::trim).filter(|part| !part.is_empty());
    let tap = |(number, part)| parse_tap(part).map_err(|cause| format!("tap {number}, \"{part}\": {cause}"));
    (1..).zip(parts).map(tap).collect()
}

fn parse_tap(text: &str) -> Result<Tap, String> {
    let (lane, times) = text.split_once('@').ok_or("write a lane and seconds, like 1@4.5, or 1@4.5-5.2 for a hold")?;
    let lane = lane.trim().parse().ok().filter(|lane| *lane >= 1).ok_or("a lane is a whole number from 1")?;
    let time = |text: &str| match text.parse::<Fraction>() {
        Ok(seconds) => Ok(SongTime(Micros::from_exact_seconds(seconds))),
        Err(error) => Err(error.to_string()),
    };
    // A dash at the very start is a minus sign.
    let times = times.trim();
    let (down, up) = match times.match_indices(['-', '\u{2013}']).find(|(at, _)| *at > 0) {
        Some((at, dash)) => (time(&times[..at])?, Some(time(&times[at + dash.len()..])?)),
        None => (time(times)?, None),
    };
    if up.is_some_and(|up| up < down) {
        return Err("it is let go before it is pressed".into());
    }
    Ok(Tap { lane, down, up })
}

/// A take with its raw times, so that it can be snapped and corrected again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Take {
    /// What was played, in any order.
    pub taps: Vec<Tap>,
    /// The beat on which it starts. Earlier taps were only getting ready.
    pub from: Fraction,
    /// Where the song was when it stopped.
    pub until: SongTime,
    /// Whether it takes the place of the notes that are there.
    pub replace: bool,
    /// The kind that its notes are, where that fits them and takes as many presses as were made.
    pub kind: Option<usize>,
}

impl Take {
    /// Its notes in order, once `correction` is taken off every time.
    pub fn notes(&self, map: &TempoMap, snap: Snap, correction: Micros) -> Vec<Placed> {
        let mut lengths = BTreeMap::new();
        for (tap, beat) in self.snapped(map, snap, correction) {
            let [down, up] = [tap.down, tap.up.unwrap_or(tap.down)].map(|time| map.beats_at(time - correction));
            let held = snap.nearest(up).checked_sub(beat).filter(|_| up - down >= SHORTEST_HOLD_BEATS);
            let longest = lengths.entry((tap.lane, beat)).or_insert(Fraction::ZERO);
            *longest = held.map_or(*longest, |held| held.max(snap.step()).max(*longest));
        }
        let starts = lengths.keys().copied().collect();
        let note = |((lane, beat), length)| cut_short(Placed { beat, lane, length }, &starts, snap);
        let mut notes: Vec<_> = lengths.into_iter().map(note).collect();
        notes.sort();
        notes
    }

    /// The edit that puts it into a difficulty. A hold, old or new, is cut short where a note would be inside it.
    pub fn edit(&self, view: &ChartView, difficulty: &str, map: &TempoMap, snap: Snap, correction: Micros) -> Edit {
        self.edit_among(view.notes_in(view.difficulty(difficulty)), view.columns(), map, snap, correction)
    }

    /// As [`Self::edit`], as if the difficulty had only these notes.
    pub fn edit_among<'n>(
        &self,
        notes: impl Iterator<Item = &'n ChartNote>,
        columns: &Columns,
        map: &TempoMap,
        snap: Snap,
        correction: Micros,
    ) -> Edit {
        let played = self.notes(map, snap, correction);
        let played_starts: BTreeSet<_> = played.iter().map(|note| (note.lane, note.beat)).collect();
        let (mut edit, mut kept_starts, mut covered) = (Edit::default(), BTreeSet::new(), BTreeMap::new());
        for note in notes {
            let Placed { beat, lane, .. } = note.placed;
            covered
                .extend(note.kind.filter(|_| played_starts.contains(&(lane, beat))).map(|kind| ((lane, beat), kind)));
            if self.replace && beat >= self.from && map.time_of(beat) <= self.until {
                edit.remove.push(note.row);
            } else if !played_starts.contains(&(lane, beat)) {
                kept_starts.insert((lane, beat));
                let cut = cut_short(note.placed, &played_starts, snap);
                match columns.check_kind(note.kind, cut) {
                    _ if cut == note.placed => {}
                    Ok(()) => edit.change.push((note.row, cut)),
                    // Nothing is left of a note that needs a length.
                    Err(_) => edit.remove.push(note.row),
                }
            }
        }
        let presses = self.presses(map, snap, correction);
        let new_note = |note: Placed| {
            let (spot, note) = ((note.lane, note.beat), cut_short(note, &kept_starts, snap));
            let (placed, kind) = self.with_kind(note, presses[&spot], covered.get(&spot).copied(), columns, snap)?;
            Some(NewNote { placed, extra: columns.kind_cell(kind).into_iter().collect() })
        };
        edit.add = played.into_iter().filter_map(new_note).collect();
        edit
    }

    /// Its notes with their kinds, as they would go into an empty chart.
    pub fn notes_with_kinds(&self, columns: &Columns, map: &TempoMap, snap: Snap) -> Vec<(Placed, Option<usize>)> {
        let presses = self.presses(map, snap, Micros::ZERO);
        let with_kind = |note: Placed| self.with_kind(note, presses[&(note.lane, note.beat)], None, columns, snap);
        self.notes(map, snap, Micros::ZERO).into_iter().filter_map(with_kind).collect()
    }

    /// Of the kinds that take the most of the presses that were made: the one that was there, the take's own, or the first.
    fn with_kind(
        &self,
        note: Placed,
        presses: usize,
        covered: Option<usize>,
        columns: &Columns,
        snap: Snap,
    ) -> Option<(Placed, Option<usize>)> {
        let takes = |kind: &usize| columns.kinds.get(*kind).map_or(usize::MAX, |kind| kind.presses as usize);
        let preferred = covered.into_iter().chain(self.kind).chain(0..columns.kinds.len());
        let mut wanted: Vec<_> = preferred.filter(|kind| takes(kind) <= presses).collect();
        wanted.sort_by_key(|kind| std::cmp::Reverse(takes(kind)));
        columns.fitted(note, &wanted, snap.step())
    }

    /// By lane and beat, how many presses were made together.
    fn presses(&self, map: &TempoMap, snap: Snap, correction: Micros) -> BTreeMap<(i64, Fraction), usize> {
        let mut downs = BTreeMap::<_, Vec<_>>::new();
        for (tap, beat) in self.snapped(map, snap, correction) {
            downs.entry((tap.lane, beat)).or_default().push(tap.down);
        }
        let most_together = |mut downs: Vec<SongTime>| {
            downs.sort_unstable();
            let from = |first: usize| downs[first..].partition_point(|down| *down - downs[first] <= TOGETHER);
            (0..downs.len()).map(from).max().unwrap_or(1)
        };
        downs.into_iter().map(|(spot, downs)| (spot, most_together(downs))).collect()
    }

    /// How long after their lines the taps came, in the median. `None` without taps.
    pub fn median_lateness(&self, map: &TempoMap, snap: Snap) -> Option<Micros> {
        let lateness = |(tap, beat): (&Tap, Fraction)| (tap.down - map.time_of(beat)).0;
        let mut all: Vec<_> = self.snapped(map, snap, Micros::ZERO).map(lateness).collect();
        all.sort_unstable();
        Some(Micros(all.get(all.len() / 2)?.midpoint(all[(all.len() - 1) / 2])))
    }

    /// What went in, such as "Take 3: 24 notes in Hard from bar 5 to bar 12, in place of 20".
    pub fn summary(&self, number: usize, difficulty: &str, map: &TempoMap, edit: &Edit) -> String {
        let count = counted(edit.add.len(), "note");
        let difficulty = if difficulty.is_empty() { String::new() } else { format!(" in {difficulty}") };
        let bars = edit.add.iter().map(|note| bar_number(map, note.placed.beat));
        let bars = match bars.clone().min().zip(bars.max()) {
            None => String::new(),
            Some((first, last)) if first == last => format!(" in bar {first}"),
            Some((first, last)) => format!(" from bar {first} to bar {last}"),
        };
        let replaced =
            if edit.remove.is_empty() { String::new() } else { format!(", in place of {}", edit.remove.len()) };
        format!("Take {number}: {count}{difficulty}{bars}{replaced}")
    }

    /// The taps that count, with their lines.
    fn snapped(&self, map: &TempoMap, snap: Snap, correction: Micros) -> impl Iterator<Item = (&Tap, Fraction)> {
        let snapped = self.taps.iter().map(move |tap| (tap, snap.nearest(map.beats_at(tap.down - correction))));
        snapped.filter(|(_, beat)| *beat >= self.from.max(Fraction::ZERO))
    }
}

/// Such as "no notes", "1 note" or "24 notes".
pub fn counted(count: usize, thing: &str) -> String {
    match count {
        0 => format!("no {thing}s"),
        1 => format!("1 {thing}"),
        count => format!("{count} {thing}s"),
    }
}

/// A note that ends on a line before the next of `starts`, which are lanes and beats, in its lane.
fn cut_short(note: Placed, starts: &BTreeSet<(i64, Fraction)>, snap: Snap) -> Placed {
    let mut inside = starts.range((note.lane, note.beat)..=(note.lane, note.end().max(note.beat)));
    match inside.find(|(_, beat)| *beat > note.beat) {
        Some((_, next)) => {
            Placed { length: snap.before(*next).checked_sub(note.beat).unwrap_or_default().max(Fraction::ZERO), ..note }
        }
        None => note,
    }
}
