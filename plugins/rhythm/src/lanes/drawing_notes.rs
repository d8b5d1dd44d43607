//! How notes and holds look.

use beatwright_notes::{NoteState, Sighting};
use beatwright_plugin::{Canvas, Color, TRIM, Transform, vec2};

use super::NoteLanes;
use super::layout::Layout;

const MISSED: Color = Color::hex(0x6b7085);

#[derive(Clone, Copy)]
struct Look {
    lane: usize,
    /// How far along its head is.
    head: f32,
    /// The colour of its built-in shapes.
    color: Color,
    /// What its images are multiplied by.
    tint: Color,
}

impl NoteLanes {
    pub(super) fn draw_note(&self, canvas: &mut Canvas<'_>, layout: Layout, sighting: Sighting<'_>) {
        let Sighting { note, state, head, end } = sighting;
        let [color, tint] = [self.color_of_lane(note.lane), self.tint_of_lane(note.lane)].map(|color| match state {
            NoteState::Open => color,
            NoteState::Held => color.mixed(Color::WHITE, 0.35),
            NoteState::Missed => MISSED.faded(0.7),
        });
        let look = Look { lane: note.lane, head, color, tint };
        // A missed note stays grey, whatever colour it has been given.
        let part = note.part() | if state == NoteState::Missed { TRIM } else { 0 };
        let outer = std::mem::replace(&mut canvas.part, part);
        if let Some(end) = end {
            self.draw_tail(canvas, layout, look, end);
        }
        self.draw_head(canvas, layout, look);
        canvas.part = outer;
    }

    fn draw_tail(&self, canvas: &mut Canvas<'_>, layout: Layout, look: Look, end: f32) {
        let Look { lane, head, color, tint } = look;
        let (unit, width) = (layout.lane_width, self.image_width());
        let turned = |center| Transform::new(center, layout.turn(), vec2(1.0, 1.0));
        let (from, until) = (head.max(layout.near), end.min(layout.far));
        if until > from {
            let (center, length) = (layout.point(lane, (from + until) / 2.0), until - from);
            match self.skin.holds.of(lane) {
                Some(picture) => {
                    let body = picture.draw(canvas, center, width, tint);
                    (body.size.y, body.transform) = (length, turned(center));
                }
                None => _ = canvas.rectangle(center, layout.size(unit * 0.44, length), unit * 0.1, color.faded(0.5)),
            }
        }
        let (center, opacity) = (layout.point(lane, end.max(head)), layout.opacity(end));
        match self.skin.hold_ends.of(lane) {
            Some(picture) => picture.draw(canvas, center, width, tint.faded(opacity)).transform = turned(center),
            None if self.skin.holds.of(lane).is_some() => {}
            None => {
                _ = canvas.rectangle(center, layout.size(unit * 0.56, unit * 0.12), unit * 0.06, color.faded(opacity))
            }
        }
    }

    fn draw_head(&self, canvas: &mut Canvas<'_>, layout: Layout, look: Look) {
        let Look { lane, head, color, tint } = look;
        let (unit, opacity) = (layout.lane_width, layout.opacity(head));
        let (center, size) = (layout.point(lane, head), layout.size(unit * 0.84, unit * 0.3));
        match self.skin.notes.of(lane) {
            _ if opacity == 0.0 => {}
            Some(picture) => _ = picture.draw(canvas, center, self.image_width(), tint.faded(opacity)),
            None => {
                let glow = canvas.rectangle(center, size, unit * 0.1, color.faded(0.35 * opacity));
                glow.softness = unit * 0.3;
                let body = canvas.rectangle(center, size, unit * 0.1, color.faded(opacity));
                body.end_color = color.mixed(Color::WHITE, 0.35).faded(opacity);
            }
        }
    }
}
