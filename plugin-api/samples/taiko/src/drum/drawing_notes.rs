//! How notes and drumrolls look, on the track and as they fly off it.

use std::ops::Range;

use beatwright_notes::{NoteState, Scroll, Sighting};
use beatwright_plugin::{Canvas, Color, TRIM, Vec2, vec2};

use super::drawing::{CREAM, INK, STRIP_HEIGHT, TRACK_HEIGHT};
use super::{Drum, FLIGHT};
use crate::genre::{DON, Kind, LANE_COLORS, ROLL_COLOR};

fn diameter(kind: Kind) -> f32 {
    if kind.is_big() { 1.46 } else { 0.96 }
}

/// A note, or with a `length` a roll: a dark edge, a pale rim and the colour inside. `part` tells it from other notes.
fn draw_note(canvas: &mut Canvas<'_>, head: Vec2, length: f32, diameter: f32, color: Color, part: u32) {
    let (middle, opacity) = (vec2(head.x + length / 2.0, head.y), f32::from(color.0[3]) / 255.0);
    let layers =
        [(0.0, INK.faded(opacity), TRIM), (0.08, CREAM.faded(opacity), TRIM), (0.08 + diameter * 0.15, color, 0)];
    for (inset, layer, trim) in layers {
        let across = diameter - inset;
        let item = canvas.rectangle(middle, vec2(length + across, across), across / 2.0, layer);
        (item.end_color, item.part) = (layer.mixed(Color::WHITE.faded(opacity), inset * 0.7), part | trim);
    }
    let ring = canvas.circle(head, diameter * 0.42, CREAM.faded(0.55 * opacity));
    (ring.outline, ring.part) = (diameter * 0.05, part | TRIM);
}

fn syllable(lane: usize, kind: Kind) -> &'static str {
    match (kind, lane) {
        (Kind::Roll, _) => "roll",
        (Kind::BigRoll, _) => "ROLL",
        (Kind::Small, DON) => "don",
        (Kind::Small, _) => "ka",
        (Kind::Big, DON) => "DON",
        (Kind::Big, _) => "KA",
    }
}

impl Drum {
    pub(super) fn draw_notes(&self, canvas: &mut Canvas<'_>, scroll: Scroll<'_>, along: Range<f32>) {
        let mut in_view: Vec<_> = self.play.notes_in_view(scroll, along.clone()).collect();
        // Where notes overlap, the one to be hit first lies on top.
        in_view.sort_by(|one, other| other.head.total_cmp(&one.head));
        for Sighting { note, state, head, end } in in_view {
            let (kind, head) = (Kind::ALL[note.kind], head.max(along.start));
            let color = if kind.is_roll() { ROLL_COLOR } else { LANE_COLORS[note.lane] };
            // They fade in, so that none pops up on a track that is shorter than the window.
            let opacity = ((along.end - head) / 0.6).min(if state == NoteState::Missed { 0.4 } else { 1.0 });
            let (at, length) =
                (vec2(self.target().x + head, 0.0), end.map_or(0.0, |end| (end.min(along.end) - head).max(0.0)));
            let below = vec2(at.x, -(TRACK_HEIGHT + STRIP_HEIGHT) / 2.0 - 0.01);
            canvas.bold_text(below, 0.24, Color::WHITE.faded(opacity), syllable(note.lane, kind)).part |= note.part();
            // It comes last, since a part turns and grows about its last item.
            draw_note(canvas, at, length, diameter(kind), color.faded(opacity), note.part());
        }
    }

    pub(super) fn draw_flying(&self, canvas: &mut Canvas<'_>) {
        let (from, reach) = (self.target(), self.width * 0.55);
        for &(lane, kind, since) in &self.flying {
            let spent = ((canvas.now() - since).seconds() / FLIGHT.seconds()).clamp(0.0, 1.0) as f32;
            let at = vec2(from.x + reach * spent, 7.5 * spent - 5.6 * spent * spent);
            let color = LANE_COLORS[lane].faded((1.0 - spent) * 3.0);
            draw_note(canvas, at, 0.0, diameter(Kind::ALL[kind]) * (1.0 - 0.45 * spent), color, 0);
        }
    }
}
