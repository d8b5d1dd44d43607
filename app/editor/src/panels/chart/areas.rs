//! The parts of the timeline, and where each lane is.

use beatwright_session::panels::chart::{ChartPanel, Layer};
use eframe::egui::{Rangef, Rect};

const HEADS: f32 = 52.0;
/// For lanes whose names are words.
const WIDE_HEADS: f32 = 108.0;
/// The height of a strip under the notes, while there is room.
const ADDED_STRIP: f32 = 22.0;
/// The lowest that still holds a label. Where there is no room for that, the added lanes scroll.
const LOWEST_ADDED_STRIP: f32 = 17.0;
/// The most of the lanes' height that those take.
const ADDED_SHARE: f32 = 0.72;
const RULER: f32 = 22.0;
const TEMPO: f32 = 20.0;
const OVERVIEW: f32 = 26.0;
/// The overview gives up its room before the lanes get lower than this.
const LEAST_LANE: f32 = 14.0;
/// Added lanes scroll, so only the first so many lanes come before the overview.
const MOST_LANES_FIRST: f32 = 18.0;

/// The parts of the timeline, from the top. The heads stand to the left of all of them.
#[derive(Clone)]
pub struct Areas {
    pub heads: Rect,
    pub ruler: Rect,
    pub tempo: Rect,
    /// The notes and all that is under them or, from [`Self::of_layer`], what is in view of one layer.
    pub lanes: Rect,
    pub overview: Rect,
    /// The window on what is under the notes.
    pub added: Rect,
    /// How many points of that do not fit.
    pub overflow: f32,
    /// Each layer's place, and then each lane of marks'. They may reach out of that window.
    pub parts: Vec<Rect>,
    /// The top and bottom of all of a layer's strips.
    whole: Rangef,
    /// The lane of each of a layer's strips, from the top.
    strips: Vec<i64>,
}

impl Areas {
    /// `scrolled` is how many points of the added lanes are above their window.
    pub fn within(rect: Rect, chart: &ChartPanel, scrolled: f32) -> Self {
        let mut counts = chart.layers().map(|layer| layer.strips.own.len() as f32);
        let lane_count = counts.next().unwrap_or(1.0);
        let added: Vec<_> = counts.chain(chart.added.marks.iter().map(|_| 1.0)).collect();
        let added_count: f32 = added.iter().sum();
        let has_words = chart.layers().flat_map(|layer| layer.lanes).any(|lane| lane.name.chars().count() > 2);
        let width = if has_words || !added.is_empty() { WIDE_HEADS } else { HEADS };
        let (heads, rest) = rect.split_left_right_at_x((rect.left() + width).min(rect.right()));
        let (ruler, rest) = rest.split_top_bottom_at_y(rest.top() + RULER);
        let (tempo, rest) = rest.split_top_bottom_at_y(rest.top() + TEMPO);
        let has_room =
            rest.height() - OVERVIEW >= LEAST_LANE * (lane_count + added_count).min(MOST_LANES_FIRST.max(lane_count));
        let overview = if has_room { OVERVIEW } else { 0.0 };
        let (lanes, overview) = rest.split_top_bottom_at_y((rest.bottom() - overview).max(rest.top()));
        let room = (lanes.height() * ADDED_SHARE.min(added_count / (lane_count + added_count))).floor();
        let strip = (room / added_count.max(1.0)).clamp(LOWEST_ADDED_STRIP, ADDED_STRIP).floor();
        let height =
            (strip * added_count).min(room.max(strip * added_count.min(2.0))).min(lanes.height() * ADDED_SHARE);
        let ((notes, window), overflow) =
            (lanes.split_top_bottom_at_y(lanes.bottom() - height), strip * added_count - height);
        let mut top = window.top() - scrolled.clamp(0.0, overflow).round();
        let take = |count: &f32| {
            let below = top + strip * count;
            Rect::from_x_y_ranges(lanes.x_range(), std::mem::replace(&mut top, below)..=below)
        };
        let (parts, whole) = ([notes].into_iter().chain(added.iter().map(take)).collect(), lanes.y_range());
        Self { heads, ruler, tempo, lanes, overview, added: window, overflow, parts, whole, strips: Vec::new() }
    }

    /// What is in view of one of the parts.
    pub fn in_view(&self, index: usize) -> Rect {
        let part = self.parts[index];
        let [top, bottom] = [part.top(), part.bottom()].map(|y| y.min(self.added.bottom()).max(self.added.top()));
        if index == 0 { part } else { Rect::from_x_y_ranges(part.x_range(), top..=bottom) }
    }

    /// The same, with the lanes of one layer alone.
    pub fn of_layer(&self, index: usize, layer: Layer<'_>) -> Self {
        Self {
            lanes: self.in_view(index),
            whole: self.parts[index].y_range(),
            strips: layer.strips.own.iter().map(|strip| strip.lane).collect(),
            ..self.clone()
        }
    }

    /// The top and bottom of one of a layer's strips, counting from 0.
    pub fn strip(&self, strip: usize) -> Rangef {
        let height = self.whole.span() / self.strips.len().max(1) as f32;
        Rangef::new(self.whole.min + strip as f32 * height, self.whole.min + (strip + 1) as f32 * height)
    }

    /// The first strip of a lane, counting from 1.
    pub fn strip_of(&self, lane: i64) -> usize {
        self.strips.partition_point(|own| *own < lane)
    }

    /// The top and bottom of a lane, counting from 1.
    pub fn lane(&self, lane: i64) -> Rangef {
        Rangef::new(self.strip(self.strip_of(lane)).min, self.strip(self.strip_of(lane + 1)).min)
    }

    /// The strip that is nearest a height.
    pub fn strip_at(&self, y: f32) -> usize {
        let share = (y - self.whole.min) / self.whole.span().max(1.0);
        ((share * self.strips.len() as f32) as usize).min(self.strips.len().saturating_sub(1))
    }

    /// The lane that is nearest a height.
    pub fn lane_at(&self, y: f32) -> i64 {
        self.strips.get(self.strip_at(y)).copied().unwrap_or(1)
    }
}
