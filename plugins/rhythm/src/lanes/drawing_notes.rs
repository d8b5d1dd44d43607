//! How notes and holds look.

use beatwright_plugin::time::SongTime;
use beatwright_plugin::{Canvas, Color, Transform, vec2};

use super::NoteLanes;
use super::drawing::Scroll;
use super::track::TimedNote;

const MISSED: Color = Color::hex(0x6b7085);

/// A note as it is to be drawn.
#[derive(Clone, Copy)]
struct Sighting<'a> {
    note: &'a TimedNote,
    lane: usize,
    /// How far along its head is.
    head: f32,
    /// The colour of its built-in shapes.
    color: Color,
    /// What its images are multiplied by.
    tint: Color,
}

impl Sighting<'_> {
    fn part(&self) -> u32 {
        self.note.row as u32 + 1
    }
}

impl NoteLanes {
    pub(super) fn draw_notes(&self, canvas: &mut Canvas<'_>, scroll: Scroll, lane: usize) {
        let (judge, color, tint) =
            (self.run.as_ref().map(|run| &run.judge), self.color_of_lane(lane), self.tint_of_lane(lane));
        let mut draw = |note, head, color, tint| {
            let sighting = Sighting { note, lane, head, color, tint };
            self.draw_tail(canvas, scroll, sighting);
            self.draw_head(canvas, scroll, sighting);
        };
        for (_, note) in self.feedback.missed.iter().filter(|(missed_in, _)| *missed_in == lane) {
            draw(note, scroll.along(note.time), MISSED.faded(0.7), MISSED.faded(0.7));
        }
        let done = judge.map_or(SongTime::EARLIEST, |judge| judge.done_until(lane));
        let in_view = scroll.time(scroll.layout.near)..scroll.time(scroll.layout.far);
        for note in self.loaded.track.within(lane, done, in_view) {
            draw(note, scroll.along(note.time), color, tint);
        }
        for hold in judge.map_or(&[][..], |judge| judge.holding(lane)) {
            draw(hold, 0.0, color.mixed(Color::WHITE, 0.35), tint.mixed(Color::WHITE, 0.35));
        }
    }

    fn draw_tail(&self, canvas: &mut Canvas<'_>, scroll: Scroll, sighting: Sighting<'_>) {
        let Sighting { note, lane, head, color, tint } = sighting;
        let Some(end) = note.end.map(|end| scroll.along(end)) else { return };
        let (layout, unit, width) = (scroll.layout, scroll.layout.lane_width, self.image_width());
        let turned = |center| Transform::new(center, layout.turn(), vec2(1.0, 1.0));
        let (from, until) = (head.max(layout.near), end.min(layout.far));
        if until > from {
            let (center, length) = (layout.point(lane, (from + until) / 2.0), until - from);
            let body = match self.skin.holds.of(lane) {
                Some(picture) => {
                    let body = picture.draw(canvas, center, width, tint);
                    (body.size.y, body.transform) = (length, turned(center));
                    body
                }
                None => canvas.rectangle(center, layout.size(unit * 0.44, length), unit * 0.1, color.faded(0.5)),
            };
            body.part = sighting.part();
        }
        let (center, opacity) = (layout.point(lane, end.max(head)), scroll.opacity(end));
        let cap = match self.skin.hold_ends.of(lane) {
            Some(picture) => {
                let cap = picture.draw(canvas, center, width, tint.faded(opacity));
                cap.transform = turned(center);
                cap
            }
            None if self.skin.holds.of(lane).is_some() => return,
            None => canvas.rectangle(center, layout.size(unit * 0.56, unit * 0.12), unit * 0.06, color.faded(opacity)),
        };
        cap.part = sighting.part();
    }

    fn draw_head(&self, canvas: &mut Canvas<'_>, scroll: Scroll, sighting: Sighting<'_>) {
        let Sighting { lane, head, color, tint, .. } = sighting;
        let (layout, unit, opacity) = (scroll.layout, scroll.layout.lane_width, scroll.opacity(head));
        let (center, size) = (layout.point(lane, head), layout.size(unit * 0.84, unit * 0.3));
        match self.skin.notes.of(lane) {
            _ if opacity == 0.0 => {}
            Some(picture) => {
                picture.draw(canvas, center, self.image_width(), tint.faded(opacity)).part = sighting.part()
            }
            None => {
                let glow = canvas.rectangle(center, size, unit * 0.1, color.faded(0.35 * opacity));
                (glow.softness, glow.part) = (unit * 0.3, sighting.part());
                let body = canvas.rectangle(center, size, unit * 0.1, color.faded(opacity));
                (body.top_color, body.part) = (color.mixed(Color::WHITE, 0.35).faded(opacity), sighting.part());
            }
        }
    }
}
