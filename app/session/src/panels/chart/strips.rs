//! Notes by lane and by time, so that drawing and picking cost what is on the screen, not what is in the chart.

use std::collections::BTreeSet;
use std::ops::Range;

use beatwright_chart::{ChartNote, ChartView};
use beatwright_time::TempoMap;

/// How many stretches the density overview has.
const DENSITY_BINS: usize = 160;
/// Where rows may overlap, a lane has up to this many strips. One that finds no room cuts another short.
const MOST_STRIPS_FOLDED: usize = 3;
const MOST_STRIPS_UNFOLDED: usize = 24;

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

impl<T> Mark<T> {
    /// Where it ends, or where another hides the rest of it.
    pub fn shown_end(&self) -> f64 {
        self.end.min(self.reach)
    }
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

    /// Adds what hides the rest of anything that is still under way.
    fn push_over(&mut self, time: f64, end: f64, note: T) {
        self.marks.last_mut().into_iter().for_each(|last| last.reach = last.reach.min(time));
        self.marks.push(Mark { time, end, note, reach: end });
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
                match count_before(&rest[length..], near) {
                    0 => return rest.split_off(..length),
                    more => length += more,
                }
            }
        })
    }

    /// Those notes by the stretch of `width` seconds that they start in, counted from 0 so that scrolling changes none.
    pub fn columns(&self, times: Range<f64>, width: f64) -> impl Iterator<Item = &[Mark<T>]> {
        let mut rest = self.between(times);
        std::iter::from_fn(move || {
            let end = ((rest.first()?.time / width).floor() + 1.0) * width;
            rest.split_off(..count_before(rest, end).max(1))
        })
    }

    /// The note whose head is nearest a time and within `slack` of it, or else a hold that covers it.
    pub fn pick(&self, time: f64, slack: f64) -> Option<&Mark<T>> {
        let near = self.between(time - slack..time + slack).iter().filter(|mark| mark.shown_end() >= time - slack);
        // Of several that start together, the last is the one on top.
        near.rev().min_by(|first, second| (first.time - time).abs().total_cmp(&(second.time - time).abs()))
    }
}

/// How many marks start before a time. It gallops, since that is usually few of many.
fn count_before<T>(marks: &[Mark<T>], time: f64) -> usize {
    let mut reach = 1;
    while marks.get(reach - 1).is_some_and(|mark| mark.time < time) {
        reach *= 2;
    }
    reach / 2 + marks[reach / 2..marks.len().min(reach - 1)].partition_point(|mark| mark.time < time)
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
    /// The lanes in which some row hides part of another.
    pub crowded: BTreeSet<i64>,
}

impl Strips {
    pub(super) fn new(view: &ChartView, difficulty: &str, lane_count: usize, map: &TempoMap) -> Self {
        Self::of(view, view.notes().iter(), difficulty, lane_count, &BTreeSet::new(), map)
    }

    /// For some of a view's notes, in order.
    pub(super) fn of<'n>(
        view: &ChartView,
        notes: impl Iterator<Item = &'n ChartNote>,
        difficulty: &str,
        lane_count: usize,
        unfolded: &BTreeSet<i64>,
        map: &TempoMap,
    ) -> Self {
        let (difficulty, end) = (view.difficulty(difficulty), map.time_of(view.end()).seconds().max(0.0));
        let bins = (end as usize).clamp(1, DENSITY_BINS);
        let lanes = || (1..=lane_count as i64).map(Strip::new);
        let mut own: Vec<_> = lanes().map(|strip| vec![strip]).collect();
        let mut strips = Self { others: lanes().collect(), end, density: vec![0.0; bins], ..Self::default() };
        let bins_a_second = bins as f64 / end.max(1.0);
        let room = |lane| if unfolded.contains(&lane) { MOST_STRIPS_UNFOLDED } else { MOST_STRIPS_FOLDED };
        let mut lanes_room: Vec<_> = (1..=lane_count as i64).map(|lane| (room(lane), false)).collect();
        for &note in notes.filter(|note| (1..=lane_count as i64).contains(&note.placed.lane)) {
            let (lane, is_hold) = (note.placed.lane as usize - 1, note.placed.length.numerator() > 0);
            let time = map.time_of(note.placed.beat).seconds();
            let end = if is_hold { map.time_of(note.placed.end()).seconds() } else { time };
            if !view.is_in(&note, difficulty) {
                strips.others[lane].push(time, end, note);
                continue;
            }
            let (own, (most_strips, is_crowded)) = (&mut own[lane], &mut lanes_room[lane]);
            if view.columns().stacks {
                let free = own.iter().position(|strip| strip.is_free_at(time));
                let free = free.or((own.len() < *most_strips).then_some(own.len()));
                own.extend((free == Some(own.len())).then(|| Strip::new(note.placed.lane)));
                *is_crowded |= free.is_none();
                let level = free.unwrap_or_else(|| longest_waiting(own));
                own[level].push_over(time, end, note);
            } else {
                own[0].push(time, end, note);
            }
            strips.counts = (strips.counts.0 + 1, strips.counts.1 + usize::from(is_hold));
            strips.density[((time * bins_a_second) as usize).min(bins - 1)] += bins_a_second;
        }
        let crowded = lanes_room.iter().zip(1..).filter(|((_, is_crowded), _)| *is_crowded).map(|(_, lane)| lane);
        Self { own: own.into_iter().flatten().collect(), crowded: crowded.collect(), ..strips }
    }
}

/// The strip whose last row began first. Taking those in turn keeps as many heads in sight as can be.
fn longest_waiting(strips: &[Strip]) -> usize {
    let began = |level: &usize| strips[*level].marks.last().map_or(f64::MIN, |last| last.time);
    (0..strips.len()).min_by(|one, other| began(one).total_cmp(&began(other))).unwrap_or(0)
}
