//! Which stretch of the song is in view.

use std::ops::Range;

use beatwright_session::Workspace;
use beatwright_session::panels::chart::{OpenChart, Switch};
use beatwright_time::{Fraction, SongTime};
use eframe::egui::{PointerButton, Rangef, Ui};

use super::areas::Areas;

/// Points a second.
const ZOOMS: Range<f64> = 0.2..8000.0;
pub const FIRST_ZOOM: f64 = 110.0;
/// Points of room beside the song's start, and beside a playhead that is brought into view.
const MARGIN: f32 = 28.0;
/// How far across the view a moving playhead is kept.
const PLAYHEAD_PLACE: f64 = 0.3;
/// The same in a take, where what has just been played matters as much as what is coming.
const RECORDING_PLACE: f64 = 0.55;

#[derive(Clone)]
pub struct Scale {
    /// The song's time at the left edge, in seconds.
    start: f64,
    /// Points a second.
    zoom: f64,
    across: Rangef,
    /// The chart and the playhead that have been brought into view.
    revealed: Option<(String, Fraction)>,
    /// Whether the user has scrolled away from a moving playhead.
    has_strayed: bool,
}

impl Default for Scale {
    fn default() -> Self {
        let across = Rangef::new(0.0, 1.0);
        Self { start: -0.25, zoom: FIRST_ZOOM, across, revealed: Default::default(), has_strayed: false }
    }
}

impl Scale {
    /// Far-off places are drawn in, so that nothing overflows.
    pub fn x(&self, time: f64) -> f32 {
        self.across.min + ((time - self.start) * self.zoom).clamp(-1e4, 1e5) as f32
    }

    pub fn time(&self, x: f32) -> f64 {
        self.start + self.seconds(x - self.across.min)
    }

    pub fn seconds(&self, points: f32) -> f64 {
        f64::from(points) / self.zoom
    }

    pub fn times(&self) -> Range<f64> {
        self.start..self.time(self.across.max)
    }

    fn span(&self) -> f64 {
        self.seconds(self.across.span())
    }

    pub fn centre_on(&mut self, time: f64) {
        (self.start, self.has_strayed) = (time - self.span() / 2.0, true);
    }

    /// Zooms in by a factor, keeping one time where it is.
    pub fn zoom_about(&mut self, time: f64, factor: f64) {
        let zoom = (self.zoom * factor).clamp(ZOOMS.start, ZOOMS.end);
        (self.start, self.zoom) = (time - (time - self.start) * self.zoom / zoom, zoom);
    }

    /// Scrolls and zooms by the wheel, the middle button and drags past an edge, and keeps the playhead in view.
    pub fn follow(&mut self, ui: &Ui, areas: &Areas, workspace: &Workspace, open: &OpenChart, is_dragging: bool) {
        self.across = Rangef::new(areas.lanes.left(), areas.lanes.right().max(areas.lanes.left() + 1.0));
        let pointer = ui.input(|input| input.pointer.latest_pos()).unwrap_or_default();
        if ui.rect_contains_pointer(areas.ruler.union(areas.overview)) {
            let (wheel, zoom, pan) = ui.input(|input| {
                let pan = if input.pointer.button_down(PointerButton::Middle) { input.pointer.delta().x } else { 0.0 };
                (input.smooth_scroll_delta(), input.zoom_delta(), pan)
            });
            self.start -= self.seconds(wheel.x + wheel.y + pan);
            self.has_strayed |= wheel.x + wheel.y + pan != 0.0;
            self.zoom_about(self.time(pointer.x), zoom.into());
        }
        let beyond = pointer.x - self.across.clamp(pointer.x);
        if is_dragging && beyond != 0.0 {
            self.start += self.seconds(beyond.clamp(-60.0, 60.0) / 4.0);
            ui.ctx().request_repaint();
        }
        self.keep_playhead_in_view(workspace, open, is_dragging);
    }

    fn keep_playhead_in_view(&mut self, workspace: &Workspace, open: &OpenChart, is_dragging: bool) {
        let (chart, time_of) = (workspace.chart(), |beat| open.map().time_of(beat).seconds());
        let (playhead, moving) = (time_of(chart.playhead), workspace.chart_position().map(SongTime::seconds));
        // A loop that is all in view holds still, so that it can be edited as it plays.
        let looped = chart.range.as_ref().filter(|_| chart.is_on(Switch::Loop));
        let sees_loop = looped
            .is_some_and(|range| [range.start, range.end].iter().all(|&beat| self.times().contains(&time_of(beat))));
        let place = if chart.is_recording() { RECORDING_PLACE } else { PLAYHEAD_PLACE };
        match moving {
            Some(_) if self.has_strayed || is_dragging => {}
            Some(position) if sees_loop && self.times().contains(&position) => {}
            Some(position) => {
                self.start = self.start.clamp(position - self.span() * place, position - self.span() * 0.05)
            }
            None => self.has_strayed = false,
        }
        // A take's end counts as a move, since the playhead goes back to where the take began.
        let moment = moving.is_none().then(|| (chart.path.clone(), chart.playhead));
        if std::mem::replace(&mut self.revealed, moment) != self.revealed && moving.is_none() {
            let margin = self.seconds(MARGIN);
            self.start = match self.times().contains(&playhead) {
                true => self.start.max(playhead + margin - self.span()).min(playhead - margin),
                false => playhead - self.span() * PLAYHEAD_PLACE,
            };
        }
        let first = open.map().first_beat().seconds().min(0.0).min(moving.unwrap_or(0.0));
        let last = open
            .strips
            .end
            .max(chart.added.end())
            .max(chart.song.end().seconds())
            .max(playhead)
            .max(moving.unwrap_or(0.0));
        self.start = self.start.min(last - self.span() * 0.1).max(first - self.seconds(MARGIN));
    }
}
