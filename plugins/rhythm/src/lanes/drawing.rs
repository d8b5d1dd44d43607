//! How the lanes look: the field and the pads.

use beatwright_notes::Scroll;
use beatwright_plugin::{Canvas, Color, TRIM, Transform, Vec2, vec2};

use super::NoteLanes;
use super::layout::Layout;

pub const INK: Color = Color::hex(0x10121c);

impl NoteLanes {
    pub(super) fn draw_lanes(&self, canvas: &mut Canvas<'_>) {
        // A colour that is given to the lanes is for their notes.
        (canvas.order, canvas.part) = (self.order, TRIM);
        canvas.set_font(&self.font);
        if canvas.standing().focus_elsewhere {
            canvas.fade(self.unfocused_opacity);
        }
        let layout = self.layout();
        let scroll = self.play.scroll(canvas, self.speed);
        self.draw_field(canvas, layout);
        if let Some(scroll) = scroll.filter(|_| self.beat_lines) {
            self.draw_beat_lines(canvas, layout, scroll);
        }
        let in_view = scroll.into_iter().flat_map(|scroll| self.play.notes_in_view(scroll, layout.near..layout.far));
        let mut in_view = in_view.peekable();
        for lane in 0..self.lane_count() {
            self.draw_pad(canvas, layout, lane);
            self.draw_key(canvas, layout, lane);
            while let Some(sighting) = in_view.next_if(|sighting| sighting.note.lane == lane) {
                self.draw_note(canvas, layout, sighting);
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

    fn draw_beat_lines(&self, canvas: &mut Canvas<'_>, layout: Layout, scroll: Scroll<'_>) {
        for (along, starts_bar) in self.play.beats_in_view(scroll, layout.far) {
            let strength = if starts_bar { 0.2 } else { 0.06 };
            let size = layout.size(layout.width(), layout.lane_width * 0.016);
            canvas.rectangle(
                layout.point_across(0.0, along),
                size,
                0.0,
                Color::WHITE.faded(strength * layout.opacity(along)),
            );
        }
    }

    fn draw_pad(&self, canvas: &mut Canvas<'_>, layout: Layout, lane: usize) {
        let (color, unit, lit) = (self.color_of_lane(lane), layout.lane_width, self.play.is_held(lane));
        let (center, size) = (layout.point(lane, 0.0), layout.size(unit * 0.88, unit * 0.36));
        if lit {
            let reach = (unit * 3.0).min(layout.far);
            let beam = canvas.rectangle(center, vec2(unit * 0.96, reach), 0.0, color.faded(0.3));
            beam.end_color = color.faded(0.0);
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
        let (unit, lit) = (layout.lane_width, self.play.is_held(lane));
        let pad = self.skin.pads.of(lane).map(|pad| layout.size(1.0, pad.aspect).y * self.image_width());
        let behind = pad.map_or(0.0, |length| length / 2.0 + unit * 0.22).max(unit * 0.56);
        let prompt = self.action_of(lane).and_then(|action| canvas.prompt(action));
        if let Some(prompt) = prompt.filter(|_| self.show_keys && -layout.near > behind + unit * 0.14) {
            let size = unit * (1.3 / prompt.chars().count() as f32).min(0.3);
            canvas.bold_text(
                layout.point(lane, -behind),
                size,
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
