//! How the lanes look: the field and the pads, and which part of the song is in view.

use beatwright_plugin::time::{Micros, SongTime};
use beatwright_plugin::{Canvas, Color, Transform, Vec2, vec2};

use super::NoteLanes;
use super::layout::Layout;

pub const INK: Color = Color::hex(0x10121c);
/// More beat lines than this would only be a grey smear.
const MOST_BEAT_LINES: usize = 64;

/// Which part of the song is in view.
#[derive(Clone, Copy)]
pub struct Scroll {
    pub layout: Layout,
    shown: SongTime,
    speed: f32,
}

impl Scroll {
    pub fn along(&self, time: SongTime) -> f32 {
        (time - self.shown).seconds() as f32 * self.speed
    }

    pub fn time(&self, along: f32) -> SongTime {
        self.shown + Micros::from_seconds((along / self.speed).into())
    }

    /// Things fade in and out at the ends, so nothing sticks out past them.
    pub fn opacity(&self, along: f32) -> f32 {
        let (Layout { near, far, lane_width, .. }, edge) = (self.layout, self.layout.lane_width * 0.15);
        ((far - edge - along).min(along - near - edge) / (lane_width * 0.4))
            .clamp(0.0, 1.0)
            .max(f32::from(along == 0.0))
    }
}

impl NoteLanes {
    pub(super) fn draw_lanes(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        canvas.set_font(&self.font);
        if canvas.standing().focus_elsewhere {
            canvas.fade(self.unfocused_opacity);
        }
        let layout = self.layout();
        let speed = self.speed * canvas.player_setting("NoteSpeed").unwrap_or(1.0) as f32;
        let shown = match self.run {
            Some(_) => Some(canvas.clock(&self.loaded.tempo.map).shown(canvas.now()).position()),
            // A preview shows the chart's opening, so that there are notes to judge the look by.
            None if canvas.times().previewing => {
                Some(self.loaded.track.start() - Micros::from_seconds((layout.lane_width / speed).into()))
            }
            None => None,
        };
        let scroll = shown.map(|shown| Scroll { layout, shown, speed });
        self.draw_field(canvas, layout);
        if let Some(scroll) = scroll.filter(|_| self.beat_lines) {
            self.draw_beat_lines(canvas, scroll);
        }
        for lane in 0..self.lane_count() {
            self.draw_pad(canvas, layout, lane);
            self.draw_key(canvas, layout, lane);
            if let Some(scroll) = scroll {
                self.draw_notes(canvas, scroll, lane);
            }
        }
        self.draw_flashes(canvas, layout);
        self.draw_words(canvas, layout);
    }

    pub(super) fn color_of_lane(&self, lane: usize) -> Color {
        self.colors.iter().copied().cycle().nth(lane).unwrap_or(Color::WHITE)
    }

    fn draw_field(&self, canvas: &mut Canvas<'_>, layout: Layout) {
        let (middle, unit) = ((layout.near + layout.far) / 2.0, layout.lane_width);
        let size = layout.size(layout.width() + unit * 0.16, self.length);
        if let Some(picture) = &self.skin.field {
            picture.draw(canvas, vec2(0.0, 0.0), size.x, Color::WHITE).size = size;
            return;
        }
        canvas.rectangle(vec2(0.0, 0.0), size, unit * 0.2, self.lane_color);
        canvas.rectangle(vec2(0.0, 0.0), size, unit * 0.2, Color::WHITE.faded(0.1)).outline = unit * 0.014;
        for boundary in 1..self.lane_count() {
            let center = layout.point_across(boundary as f32 * unit - layout.width() / 2.0, middle);
            canvas.rectangle(center, layout.size(unit * 0.012, self.length), 0.0, Color::WHITE.faded(0.06));
        }
        canvas.rectangle(
            layout.point_across(0.0, 0.0),
            layout.size(layout.width(), unit * 0.03),
            0.0,
            Color::WHITE.faded(0.55),
        );
    }

    fn draw_beat_lines(&self, canvas: &mut Canvas<'_>, scroll: Scroll) {
        let (map, layout) = (&self.loaded.tempo.map, scroll.layout);
        let beats =
            map.whole_beat_at(scroll.shown).saturating_add(1).max(0)..=map.whole_beat_at(scroll.time(layout.far));
        for beat in beats.take(MOST_BEAT_LINES).map(|beat| beat as f64) {
            let along = scroll.along(map.time_at(beat));
            let strength = if map.bar_at(beat).beats_in == 0.0 { 0.2 } else { 0.06 };
            let size = layout.size(layout.width(), layout.lane_width * 0.016);
            canvas.rectangle(
                layout.point_across(0.0, along),
                size,
                0.0,
                Color::WHITE.faded(strength * scroll.opacity(along)),
            );
        }
    }

    fn draw_pad(&self, canvas: &mut Canvas<'_>, layout: Layout, lane: usize) {
        let (color, unit, lit) = (self.color_of_lane(lane), layout.lane_width, self.is_held(lane));
        let (center, size) = (layout.point(lane, 0.0), layout.size(unit * 0.88, unit * 0.36));
        if lit {
            let reach = (unit * 3.0).min(layout.far);
            let beam = canvas.rectangle(center, vec2(unit * 0.96, reach), 0.0, color.faded(0.3));
            beam.top_color = color.faded(0.0);
            beam.transform = Transform::new(layout.point(lane, reach / 2.0), layout.turn(), vec2(1.0, 1.0));
        }
        let (tint, width) = (self.tint_of_lane(lane), self.image_width());
        match (self.skin.pressed_pads.of(lane).filter(|_| lit), self.skin.pads.of(lane)) {
            (Some(pressed), _) => _ = pressed.draw(canvas, center, width, tint),
            (None, Some(pad)) if lit => {
                pad.draw(canvas, center, width * 0.92, tint);
                pad.draw(canvas, center, width * 0.92, tint.faded(0.7)).additive = true;
            }
            (None, Some(pad)) => _ = pad.draw(canvas, center, width, tint),
            (None, None) => draw_plain_pad(canvas, center, size, unit, color, lit),
        }
    }

    fn draw_key(&self, canvas: &mut Canvas<'_>, layout: Layout, lane: usize) {
        let (unit, lit) = (layout.lane_width, self.is_held(lane));
        let pad = self.skin.pads.of(lane).map(|pad| layout.size(1.0, pad.aspect).y * self.image_width());
        let behind = pad.map_or(0.0, |length| length / 2.0 + unit * 0.22).max(unit * 0.56);
        let prompt = self.action_of(lane).and_then(|action| canvas.prompt(action));
        if let Some(prompt) = prompt.filter(|_| self.show_keys && -layout.near > behind + unit * 0.14) {
            let size = unit * (1.3 / prompt.chars().count() as f32).min(0.3);
            canvas.text(
                layout.point(lane, -behind),
                size,
                true,
                Color::WHITE.faded(if lit { 1.0 } else { 0.55 }),
                &prompt,
            );
        }
    }
}

fn draw_plain_pad(canvas: &mut Canvas<'_>, center: Vec2, size: Vec2, unit: f32, color: Color, lit: bool) {
    if lit {
        canvas.rectangle(center, size, unit * 0.12, color.faded(0.6)).softness = unit * 0.4;
    }
    canvas.rectangle(
        center,
        size,
        unit * 0.12,
        if lit { color.mixed(Color::WHITE, 0.35) } else { INK.mixed(color, 0.14) },
    );
    canvas.rectangle(center, size, unit * 0.12, color.faded(0.9)).outline = unit * 0.03;
}
