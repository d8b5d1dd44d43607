//! Notes by lane and by time, so that drawing and picking cost what is on the screen, not what is in the chart.

use std::ops::Range;

use beatwright_chart::{ChartNote, ChartView};
use beatwright_time::TempoMap;

/// How many stretches the density overview has.
const DENSITY_BINS: usize = 160;
/// Where rows may overlap, a lane has up to this many strips. Those that find no room share the last.
const MOST_STRIPS_A_LANE: usize = 4;

/// A note, or anything else, on the timeline. Times are seconds of the song.
#[derive(Clone, Copy)]
pub struct Mark<T = ChartNote> {
    /// Where it starts.
    pub time: f64,
    /// Where it ends, which for a tap is where it starts.
    pub end: f64,
    /// The note.
    pub note: T,
    /// The latest end of it and of every note before it.
    reach: f64,
}

/// One row of the timeline: the notes of a lane, or some of them, in order.
#[derive(Clone)]
pub struct Strip<T = ChartNote> {
    /// Its lane, from 1.
    pub lane: i64,
    marks: Vec<Mark<T>>,
}

impl<T> Strip<T> {
    pub(super) fn new(lane: i64) -> Self {
        Self { lane, marks: Vec::new() }
    }

    /// Adds what starts no earlier than anything so far.
    pub(super) fn push(&mut self, time: f64, end: f64, note: T) {
        self.marks.push(Mark { time, end, note, reach: self.end().max(end) });
    }

    /// Where the last of it ends.
    pub fn end(&self) -> f64 {
        self.marks.last().map_or(f64::MIN, |last| last.reach)
    }

    /// Whether something that starts at a time would lie clear of all of it. It may touch the end of what lasts.
    fn is_free_at(&self, time: f64) -> bool {
        self.marks.last().is_none_or(|last| last.time < time && last.reach <= time)
    }

    /// The notes that may have some part between two times.
    pub fn between(&self, times: Range<f64>) -> &[Mark<T>] {
        let until = self.marks.partition_point(|mark| mark.time <= times.end);
        &self.marks[self.marks[..until].partition_point(|mark| mark.reach < times.start)..until]
    }

    /// Those notes in runs, each made of notes less than about `gap` apart. It takes as long as there are gaps on the
    /// screen, however many notes there are.
    pub fn runs(&self, times: Range<f64>, gap: f64) -> impl Iterator<Item = &[Mark<T>]> {
        let mut rest = self.between(times);
        std::iter::from_fn(move || {
            let mut length = 1;
            loop {
                let near = rest.get(length - 1)?.time + gap;
                // Galloping, since the next gap is usually close.
                let mut reach = 1;
                while rest.get(length + reach - 1).is_some_and(|mark| mark.time < near) {
                    reach *= 2;
                }
                match rest[length..rest.len().min(length + reach - 1)].partition_point(|mark| mark.time < near) {
                    0 => return rest.split_off(..length),
                    more => length += more,
                }
            }
        })
    }

    /// The note whose head is nearest a time and within `slack` of it, or else a hold that covers it.
    pub fn pick(&self, time: f64, slack: f64) -> Option<&Mark<T>> {
        let near = self.between(time - slack..time + slack).iter().filter(|mark| mark.end >= time - slack);
        near.min_by(|first, second| (first.time - time).abs().total_cmp(&(second.time - time).abs()))
    }
}

/// A chart's notes as the timeline shows them.
#[derive(Default)]
pub struct Strips {
    /// The notes of the difficulty being edited, by lane. Only where rows overlap has a lane several strips.
    pub own: Vec<Strip>,
    /// By lane, those of the other difficulties.
    pub others: Vec<Strip>,
    /// How many of its own there are, and how many of those are holds.
    pub counts: (usize, usize),
    /// Where the last note of any difficulty ends, in seconds.
    pub end: f64,
    /// Its own notes a second, in equal stretches from 0 to `end`.
    pub density: Vec<f64>,
}

impl Strips {
    pub(super) fn new(view: &ChartView, difficulty: &str, lane_count: usize, map: &TempoMap) -> Self {
        let (difficulty, end) = (view.difficulty(difficulty), map.time_of(view.end()).seconds().max(0.0));
        let bins = (end as usize).clamp(1, DENSITY_BINS);
        let lanes = || (1..=lane_count as i64).map(Strip::new);
        let mut own: Vec<_> = lanes().map(|strip| vec![strip]).collect();
        let mut strips = Self { others: lanes().collect(), end, density: vec![0.0; bins], ..Self::default() };
        let bins_a_second = bins as f64 / end.max(1.0);
        let most_strips = if view.columns().stacks { MOST_STRIPS_A_LANE } else { 1 };
        for &note in view.notes().iter().filter(|note| (1..=lane_count as i64).contains(&note.placed.lane)) {
            let (lane, is_hold) = (note.placed.lane as usize - 1, note.placed.length.numerator() > 0);
            let time = map.time_of(note.placed.beat).seconds();
            let end = if is_hold { map.time_of(note.placed.end()).seconds() } else { time };
            if !view.is_in(&note, difficulty) {
                strips.others[lane].push(time, end, note);
                continue;
            }
            let own = &mut own[lane];
            let level = own.iter().position(|strip| strip.is_free_at(time)).unwrap_or(own.len().min(most_strips - 1));
            own.extend((level == own.len()).then(|| Strip::new(note.placed.lane)));
            own[level].push(time, end, note);
            strips.counts = (strips.counts.0 + 1, strips.counts.1 + usize::from(is_hold));
            strips.density[((time * bins_a_second) as usize).min(bins - 1)] += bins_a_second;
        }
        Self { own: own.into_iter().flatten().collect(), ..strips }
    }
}
