//! How the track and the drum look. The entity's position is the middle of the track.

use beatwright_notes::Scroll;
use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Canvas, Color, Gradient, Shape, TRIM, Transform, Vec2, vec2};

use super::{Drum, go_go};
use crate::genre::{ACTIONS, DON, KA, LANE_COLORS, ROLL_COLOR};

pub const TRACK_HEIGHT: f32 = 1.9;
pub const INK: Color = Color::hex(0x1a1216);
pub const CREAM: Color = Color::hex(0xfdf3df);
/// The strip under the track, where each note's syllable travels.
pub const STRIP_HEIGHT: f32 = 0.42;
/// The drum's own part of the track.
const PANEL_WIDTH: f32 = 2.9;
/// From there to where notes are hit.
const RUN_OUT: f32 = 1.15;
const STRIKE_SECONDS: f32 = 0.16;

/// Words with a dark line round them, to be read over anything.
pub fn outlined(canvas: &mut Canvas<'_>, center: Vec2, size: f32, color: Color, text: &str) {
    canvas.bold_text(center, size, INK.faded(f32::from(color.0[3]) / 255.0), text).outline = size * 0.09;
    canvas.bold_text(center, size, color, text);
}

impl Drum {
    /// Where notes are hit.
    pub(super) fn target(&self) -> Vec2 {
        vec2(-self.width / 2.0 + PANEL_WIDTH + RUN_OUT, 0.0)
    }

    pub(super) fn draw_track(&self, canvas: &mut Canvas<'_>) {
        // Level events recolour only what is not trim: the insides of notes.
        (canvas.order, canvas.part) = (self.order, TRIM);
        let (scroll, far) = (self.play.scroll(canvas, self.speed), self.width / 2.0 - self.target().x);
        self.draw_field(canvas, scroll, far);
        self.draw_target(canvas);
        if let Some(scroll) = scroll {
            self.draw_notes(canvas, scroll, -RUN_OUT - 0.8..far);
        }
        // The drum comes after the notes, so that missed ones slide away under it.
        self.draw_drum(canvas);
        self.draw_flying(canvas);
        self.draw_words(canvas, scroll);
    }

    /// How brightly a part of the drum shows its last strike, from 1 down to 0.
    fn glow(&self, canvas: &Canvas<'_>, lane: usize, hand: usize) -> f32 {
        let age = |since: GameTime| (canvas.now() - since).seconds() as f32;
        self.struck[lane][hand].map_or(0.0, |since| (1.0 - age(since) / STRIKE_SECONDS).clamp(0.0, 1.0))
    }

    fn draw_field(&self, canvas: &mut Canvas<'_>, scroll: Option<Scroll<'_>>, far: f32) {
        let (width, target, strip) = (self.width, self.target(), -(TRACK_HEIGHT + STRIP_HEIGHT) / 2.0);
        canvas.rectangle(vec2(0.0, -STRIP_HEIGHT / 2.0), vec2(width, TRACK_HEIGHT + STRIP_HEIGHT + 0.16), 0.0, INK);
        canvas.rectangle(vec2(0.0, 0.0), vec2(width, TRACK_HEIGHT), 0.0, Color::hex(0x2b2630)).end_color =
            Color::hex(0x38323e);
        canvas.rectangle(vec2(0.0, strip - 0.02), vec2(width, STRIP_HEIGHT - 0.04), 0.0, Color::hex(0x5c5560));
        let beat = scroll.map_or(0.0, |scroll| self.play.map().beats_at(scroll.shown).rem_euclid(1.0) as f32);
        let go_go = (go_go::COLOR, if self.is_go_go { 0.6 - 0.25 * beat } else { 0.0 });
        let strikes =
            [DON, KA].map(|lane| (LANE_COLORS[lane], 0.3 * self.glow(canvas, lane, 0).max(self.glow(canvas, lane, 1))));
        for (color, strength) in [go_go].into_iter().chain(strikes).filter(|(_, strength)| *strength > 0.0) {
            let wash = canvas.rectangle(vec2(0.0, 0.0), vec2(width, TRACK_HEIGHT), 0.0, color.faded(strength));
            (wash.end_color, wash.gradient) = (color.faded(0.0), Gradient::RIGHTWARDS);
        }
        for (along, _) in
            scroll.into_iter().flat_map(|scroll| self.play.beats_in_view(scroll, far)).filter(|(_, bar)| *bar)
        {
            canvas.rectangle(vec2(target.x + along, 0.0), vec2(0.025, TRACK_HEIGHT), 0.0, CREAM.faded(0.4));
        }
    }

    fn draw_target(&self, canvas: &mut Canvas<'_>) {
        let target = self.target();
        if self.is_go_go {
            canvas.circle(target, 1.6, go_go::COLOR.faded(0.8)).softness = 0.6;
        }
        canvas.circle(target, 1.5, CREAM.faded(0.3)).outline = 0.035;
        canvas.circle(target, 1.0, CREAM.faded(0.55)).outline = 0.045;
        canvas.circle(target, 0.72, CREAM.faded(0.18));
        for (judgment, age) in [DON, KA].map(|lane| self.play.last_hit(lane, canvas)).into_iter().flatten() {
            let spent = age / 0.22;
            if spent < 1.0 {
                let (size, color) = (1.5 + 0.9 * spent, judgment.color().faded(1.0 - spent));
                let burst = canvas.shape(Shape::POLYGON, target, vec2(size, size), color, "");
                (burst.points, burst.dent, burst.additive) = (16, 0.72, true);
            }
        }
    }

    fn draw_drum(&self, canvas: &mut Canvas<'_>) {
        let (x, height) = (-self.width / 2.0 + PANEL_WIDTH / 2.0, TRACK_HEIGHT + STRIP_HEIGHT);
        let (middle, center) = (vec2(x, -STRIP_HEIGHT / 2.0), vec2(x, -0.02));
        canvas.rectangle(vec2(x + 0.04, middle.y), vec2(PANEL_WIDTH + 0.08, height), 0.0, INK);
        canvas.rectangle(middle, vec2(PANEL_WIDTH, height), 0.0, Color::hex(0x8f1f24)).end_color = Color::hex(0xc2372e);
        canvas.circle(center, 1.84, INK);
        canvas.circle(center, 1.74, Color::hex(0xc99a62));
        for stud in 0..14 {
            let turn = Transform::new(center, stud as f32 * 360.0 / 14.0, vec2(1.0, 1.0));
            canvas.circle(turn.apply(vec2(0.0, 0.77)), 0.075, INK.faded(0.75));
        }
        for (hand, side) in [(0, -1.0), (1, 1.0)] {
            let color = LANE_COLORS[KA].faded(self.glow(canvas, KA, hand));
            canvas.shape(Shape::ELLIPSE, vec2(x + side * 0.48, center.y), vec2(0.86, 1.5), color, "").softness = 0.12;
        }
        canvas.circle(center, 1.38, INK);
        canvas.circle(center, 1.32, CREAM);
        for (hand, side) in [(0, -1.0), (1, 1.0)] {
            let color = LANE_COLORS[DON].faded(self.glow(canvas, DON, hand));
            canvas.shape(Shape::ELLIPSE, vec2(x + side * 0.3, center.y), vec2(0.66, 1.1), color, "").softness = 0.12;
        }
        if self.play.combo >= 2 {
            let text = self.play.combo.to_string();
            let color = if self.play.combo >= 50 { ROLL_COLOR } else { Color::WHITE };
            outlined(canvas, center, (1.75 / text.len() as f32).min(0.62), color, &text);
        }
        for (place, (lane, hand)) in [(KA, 0), (DON, 0), (DON, 1), (KA, 1)].into_iter().enumerate() {
            let key = canvas.prompt(ACTIONS[lane][hand]).unwrap_or_default();
            let at = vec2(x + (place as f32 - 1.5) * 0.62, -(TRACK_HEIGHT + STRIP_HEIGHT) / 2.0);
            let size = (0.8 / key.chars().count().max(1) as f32).min(0.26);
            outlined(canvas, at, size, LANE_COLORS[lane].mixed(Color::WHITE, 0.45), &key);
        }
    }

    /// The count-in, or else a roll's strikes so far, or else the last judgment.
    fn draw_words(&self, canvas: &mut Canvas<'_>, scroll: Option<Scroll<'_>>) {
        let above = vec2(self.target().x, TRACK_HEIGHT / 2.0 + 0.42);
        let is_rolling = |(start, _): &(_, _)| {
            scroll.is_some_and(|scroll| {
                self.play.unjudged_notes(scroll.time(-1.5)..scroll.shown).any(|roll| roll.time == *start)
            })
        };
        if let Some((number, freshness)) = self.play.counting_in(canvas) {
            outlined(canvas, vec2(0.0, 0.0), 1.4, Color::WHITE.faded(0.35 + freshness), &number.to_string());
        } else if let Some((_, hits)) = self.hands.roll.filter(is_rolling) {
            outlined(canvas, above, 0.62, ROLL_COLOR, &format!("×{hits}"));
        } else if let Some((judgment, age)) = self.play.last_judgment(canvas).filter(|(_, age)| *age < 0.5) {
            let risen = vec2(above.x, above.y - 0.15 * (1.0 - age / 0.08).max(0.0));
            outlined(canvas, risen, 0.46, judgment.color().faded((0.5 - age) / 0.15), judgment.name());
        }
    }
}
