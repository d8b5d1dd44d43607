//! How hits, judgments and the count-in look.

use beatwright_plugin::{Canvas, Color, Transform, vec2};

use super::NoteLanes;
use super::drawing::INK;
use super::layout::Layout;

const FLASH_SECONDS: f32 = 0.22;
const POP_SECONDS: f32 = 0.7;

impl NoteLanes {
    pub(super) fn draw_flashes(&self, canvas: &mut Canvas<'_>, layout: Layout) {
        for lane in 0..self.lane_count() {
            let Some((judgment, age)) = self.play.last_hit(lane, canvas) else { continue };
            let spent = age / FLASH_SECONDS;
            if spent < 1.0 {
                let (center, unit, color) = (layout.point(lane, 0.0), layout.lane_width, judgment.color());
                let spread = 1.0 - (1.0 - spent) * (1.0 - spent);
                if let Some(picture) = self.skin.flashes.of(lane) {
                    let width = self.image_width() * (1.0 + 0.8 * spread);
                    picture.draw(canvas, center, width, self.tint_of_lane(lane).faded(1.0 - spent));
                    continue;
                }
                canvas.circle(center, unit * (0.6 + 0.3 * spread), color.faded(0.75 * (1.0 - spent))).softness =
                    unit * 0.6;
                let ring = layout.size(unit * (0.88 + 0.5 * spread), unit * (0.36 + 0.5 * spread));
                canvas.rectangle(center, ring, unit * (0.12 + 0.25 * spread), color.faded(1.0 - spent)).outline =
                    unit * 0.04;
            }
        }
    }

    /// The count-in, or else the last judgment with the combo under it.
    pub(super) fn draw_words(&self, canvas: &mut Canvas<'_>, layout: Layout) {
        let center = layout.point_across(0.0, layout.far * 0.42);
        let words = |canvas: &mut Canvas<'_>, below: f32, size: f32, swell: f32, color: Color, text: &str| {
            let place = |drop: f32| Transform::new(vec2(center.x, center.y - below - drop), 0.0, vec2(swell, swell));
            let shadow = INK.faded(f32::from(color.0[3]) / 255.0 * 0.8);
            canvas.bold_text(center, size, shadow, text).transform = place(size * 0.05);
            canvas.bold_text(center, size, color, text).transform = place(0.0);
        };
        if let Some((number, freshness)) = self.play.counting_in(canvas) {
            words(canvas, 0.0, 1.5, 1.0, Color::WHITE.faded(0.35 + freshness), &number.to_string());
        } else if let Some((judgment, age)) = self.play.last_judgment(canvas).filter(|_| self.pop_size > 0.0) {
            let (swell, opacity) = (1.0 + 0.25 * (1.0 - age / 0.1).max(0.0), (POP_SECONDS - age) / 0.2);
            if opacity > 0.0 {
                match self.skin.judgment(judgment) {
                    Some(picture) => {
                        let width = self.pop_size * 1.5 * swell / picture.aspect;
                        picture.draw(canvas, center, width, Color::WHITE.faded(opacity));
                    }
                    None => words(canvas, 0.0, self.pop_size, swell, judgment.color().faded(opacity), judgment.name()),
                }
                if self.play.combo > 1 && self.show_combo {
                    let size = self.pop_size * 0.7;
                    words(
                        canvas,
                        self.pop_size * 1.05,
                        size,
                        1.0,
                        Color::WHITE.faded(opacity),
                        &self.play.combo.to_string(),
                    );
                }
            }
        }
    }
}
