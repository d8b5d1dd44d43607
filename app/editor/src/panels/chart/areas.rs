//! The parts of the timeline, and where each lane is.

use beatwright_session::panels::chart::{ChartPanel, Layer};
use eframe::egui::{Rangef, Rect};

const HEADS: f32 = 52.0;
/// For lanes whose names are words.
const WIDE_HEADS: f32 = 92.0;
/// The height of a strip under the notes, while there is room.
const ADDED_STRIP: f32 = 22.0;
/// The most of the lanes' height that those take.
const ADDED_SHARE: f32 = 0.6;
const RULER: f32 = 22.0;
const TEMPO: f32 = 20.0;
const OVERVIEW: f32 = 26.0;
/// The overview gives up its room before the lanes get lower than this.
const LEAST_LANE: f32 = 14.0;

/// The parts of the timeline, from the top. The heads stand to the left of all of them.
#[derive(Clone)]
pub struct Areas {
    pub heads: Rect,
    pub ruler: Rect,
    pub tempo: Rect,
    /// The notes and all that is under them or, from [`Self::of_layer`], one layer.
    pub lanes: Rect,
    pub overview: Rect,
    /// Each layer's part of the lanes, and then each lane of marks'.
    pub parts: Vec<Rect>,
    /// The lane of each of a layer's strips, from the top.
    strips: Vec<i64>,
}

impl Areas {
    pub fn within(rect: Rect, chart: &ChartPanel) -> Self {
        let mut counts = chart.layers().map(|layer| layer.strips.own.len() as f32);
        let lane_count = counts.next().unwrap_or(1.0);
        let added: Vec<_> = counts.chain(chart.added.marks.iter().map(|_| 1.0)).collect();
        let added_count: f32 = added.iter().sum();
        let has_words = chart.layers().flat_map(|layer| layer.lanes).any(|lane| lane.name.chars().count() > 2);
        let width = if has_words || !added.is_empty() { WIDE_HEADS } else { HEADS };
        let (heads, rest) = rect.split_left_right_at_x((rect.left() + width).min(rect.right()));
        let (ruler, rest) = rest.split_top_bottom_at_y(rest.top() + RULER);
        let (tempo, rest) = rest.split_top_bottom_at_y(rest.top() + TEMPO);
        let has_room = rest.height() - OVERVIEW >= LEAST_LANE * (lane_count + added_count);
        let overview = if has_room { OVERVIEW } else { 0.0 };
        let (lanes, overview) = rest.split_top_bottom_at_y((rest.bottom() - overview).max(rest.top()));
        let share = ADDED_SHARE.min(added_count / (lane_count + added_count));
        let strip = ADDED_STRIP.min(lanes.height() * share / added_count.max(1.0));
        let mut rest = lanes;
        let heights = [lanes.height() - strip * added_count].into_iter().chain(added.iter().map(|count| strip * count));
        let take = |height: f32| {
            let (part, below) = rest.split_top_bottom_at_y(rest.top() + height);
            rest = below;
            part
        };
        Self { heads, ruler, tempo, lanes, overview, parts: heights.map(take).collect(), strips: Vec::new() }
    }

    /// The same, with the lanes of one layer alone.
    pub fn of_layer(&self, index: usize, layer: Layer<'_>) -> Self {
        Self {
            lanes: self.parts[index],
            strips: layer.strips.own.iter().map(|strip| strip.lane).collect(),
            ..self.clone()
        }
    }

    /// The top and bottom of one of a layer's strips, counting from 0.
    pub fn strip(&self, strip: usize) -> Rangef {
        let height = self.lanes.height() / self.strips.len().max(1) as f32;
        Rangef::new(self.lanes.top() + strip as f32 * height, self.lanes.top() + (strip + 1) as f32 * height)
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
        let share = (y - self.lanes.top()) / self.lanes.height().max(1.0);
        ((share * self.strips.len() as f32) as usize).min(self.strips.len().saturating_sub(1))
    }

    /// The lane that is nearest a height.
    pub fn lane_at(&self, y: f32) -> i64 {
        self.strips.get(self.strip_at(y)).copied().unwrap_or(1)
    }
}
