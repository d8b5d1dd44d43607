//! Notes by lane and by time, so that drawing and picking cost what is on the screen, not what is in the chart.

use std::ops::Range;

use beatwright_chart::{ChartNote, ChartView};
use beatwright_time::TempoMap;

/// How many stretches the density overview has.
const DENSITY_BINS: usize = 160;

/// A note on the timeline. Times are seconds of the song.
#[derive(Clone, Copy)]
pub struct Mark {
    /// Where it starts.
    pub time: f64,
    /// Where it ends, which for a tap is where it starts.
    pub end: f64,
    /// The note.
    pub note: ChartNote,
    /// The latest end of it and of every note before it.
    reach: f64,
}

/// The notes of one lane, in order.
#[derive(Clone, Default)]
pub struct Strip(Vec<Mark>);

impl Strip {
    /// The notes that may have some part between two times.
    pub fn between(&self, times: Range<f64>) -> &[Mark] {
        let until = self.0.partition_point(|mark| mark.time <= times.end);
        &self.0[self.0[..until].partition_point(|mark| mark.reach < times.start)..until]
    }

    /// Those notes in runs, each made of notes less than about `gap` apart. It takes as long as there are gaps on the
    /// screen, however many notes there are.
    pub fn runs(&self, times: Range<f64>, gap: f64) -> impl Iterator<Item = &[Mark]> {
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
    pub fn pick(&self, time: f64, slack: f64) -> Option<&Mark> {
        let near = self.between(time - slack..time + slack).iter().filter(|mark| mark.end >= time - slack);
        near.min_by(|first, second| (first.time - time).abs().total_cmp(&(second.time - time).abs()))
    }
}

/// A chart's notes as the timeline shows them.
#[derive(Default)]
pub struct Strips {
    /// By lane, the notes of the difficulty being edited.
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
        let (own, others) = (vec![Strip::default(); lane_count], vec![Strip::default(); lane_count]);
        let mut strips = Self { own, others, counts: (0, 0), end, density: vec![0.0; bins] };
        let bins_a_second = bins as f64 / end.max(1.0);
        for &note in view.notes() {
            let is_own = view.is_in(&note, difficulty);
            let lanes = if is_own { &mut strips.own } else { &mut strips.others };
            let Some(Strip(marks)) =
                usize::try_from(note.placed.lane.saturating_sub(1)).ok().and_then(|lane| lanes.get_mut(lane))
            else {
                continue;
            };
            let is_hold = note.placed.length.numerator() > 0;
            let time = map.time_of(note.placed.beat).seconds();
            let end = if is_hold { map.time_of(note.placed.end()).seconds() } else { time };
            marks.push(Mark { time, end, note, reach: marks.last().map_or(end, |last| last.reach.max(end)) });
            if is_own {
                strips.counts = (strips.counts.0 + 1, strips.counts.1 + usize::from(is_hold));
                strips.density[((time * bins_a_second) as usize).min(bins - 1)] += bins_a_second;
            }
        }
        strips
    }
}
