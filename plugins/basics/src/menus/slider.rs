//! Slider.

use beatwright_plugin::{Behavior, Canvas, Choice, Component, Context, Severity, Value, Vec2, vec2};

use super::control::{Control, Reach, is_shown, play_or_panels};
use super::look::Look;
use crate::format::fill;
use crate::reading::number_in;

/// The shares of its width that the label and the number take, on either side of the track.
const LABEL_SHARE: f32 = 0.33;
const NUMBER_SHARE: f32 = 0.22;
/// Without a Step, keys cross it in this many presses.
const SMOOTH_PRESSES: f64 = 100.0;

/// What a slider can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum SliderAction {
    /// Goes up by the number of steps that it is given, or else by one.
    Increase,
    /// Goes down likewise.
    Decrease,
    /// Goes to the number that it is given.
    Set,
}

/// Lets the player pick a number, such as one of their own settings.
#[derive(Component)]
// It runs while hidden so that its panel learns to skip it.
#[component(stage = Menu, actions = SliderAction, always)]
pub struct Slider {
    /// What it says on the left. Empty gives the track that room.
    #[setting]
    label: String,
    /// The player's setting that it shows, changes and keeps. Empty leaves it a number of its own.
    #[setting(kind = PlayerSetting)]
    setting: String,
    /// The number at its left end.
    #[setting]
    min: f64,
    /// The number at its right end.
    #[setting(default = 1.0)]
    max: f64,
    /// It stops on multiples of this, counted from Min. 0 slides smoothly.
    #[setting(default = 0.05, min = 0)]
    step: f64,
    /// What it starts at, if it has no Setting.
    #[setting]
    start: f64,
    /// What it says on the right, as for a Text: {0:0} ms, or {0:0%}. Empty gives the track that room.
    #[setting(default = "{0}")]
    text: String,

    #[part(default = Look::wide())]
    look: Look,

    /// Played as it is selected, and at each stop that it moves to. Empty is its panel's.
    #[setting(kind = Sound, group = "Sounds")]
    move_sound: String,

    /// The number.
    #[output]
    value: f64,
    /// Whether it is shown.
    #[output]
    selectable: bool,
    /// Where it is in the world, which is how its panel tells what lies above and below it.
    #[output]
    place: Vec2,
    /// Tells its panel that Left and Right are for Decrease and Increase.
    #[output(default = true)]
    slides: bool,

    /// What it was last moved to.
    #[state]
    moved_to: Option<f64>,
    #[state]
    control: Control,
    /// Whether the pointer that holds it went down on the track, rather than on the words.
    #[state]
    dragging: bool,
}

/// The nearest stop. The right end is one even where the steps do not come out there.
fn snapped(number: f64, min: f64, max: f64, step: f64) -> f64 {
    let on_grid = min + ((number - min) / step).round() * step;
    // Rounded again so that 3 steps of 0.1 are saved as 0.3.
    let tidy = Some((on_grid * 1e9).round() / 1e9).filter(|tidy| tidy.is_finite() && number < max);
    tidy.unwrap_or(number).min(max).max(min)
}

impl Slider {
    /// The left and right ends of its track.
    fn track(&self) -> (f32, f32) {
        let room =
            |words: &str, share: f32| if words.is_empty() { self.look.size.y / 2.0 } else { self.look.size.x * share };
        (
            room(&self.label, LABEL_SHARE) - self.look.size.x / 2.0,
            self.look.size.x / 2.0 - room(&self.text, NUMBER_SHARE),
        )
    }

    fn move_to(&mut self, number: f64, game: &Context<'_>) {
        if number.is_finite() {
            let before = std::mem::replace(&mut self.value, snapped(number, self.min, self.max, self.step));
            if before != self.value && self.step > 0.0 && game.standing().listening {
                play_or_panels(&self.move_sound, "Sound For Moves", game);
            }
            self.moved_to = Some(self.value);
            game.set_player_setting(&self.setting, self.value);
        }
    }
}

impl Behavior for Slider {
    fn prepare(&mut self, game: &Context<'_>) {
        if self.max <= self.min {
            game.report(Severity::ERROR, "max", &format!("it has to be above Min, which is {}", self.min));
        }
        game.load_font("font", &self.look.font);
        game.load_sound("move_sound", &self.move_sound);
        let own = self.moved_to.unwrap_or(self.start).min(self.max).max(self.min);
        self.value = game.player_setting(&self.setting).unwrap_or(own);
    }

    fn step(&mut self, game: &Context<'_>) {
        self.selectable = is_shown(game);
        self.place = game.standing().transform.origin;
        let ((left, right), mut was_held) = (self.track(), self.control.is_held());
        let reach = self.look.size.y * 0.4;
        for stroke in self.control.follow(self.look.size, Reach::of(self.selectable, true), &self.move_sound, game) {
            if !std::mem::replace(&mut was_held, true) {
                self.dragging = (left - reach..=right + reach).contains(&stroke.point.x);
            }
            if self.dragging {
                let share = f64::from((stroke.point.x - left) / (right - left));
                self.move_to(self.min + share * (self.max - self.min), game);
            }
        }
    }

    fn act(&mut self, action: SliderAction, argument: &Value, game: &Context<'_>) {
        let given = number_in(argument);
        let step = if self.step > 0.0 { self.step } else { (self.max - self.min) / SMOOTH_PRESSES };
        let number = match action {
            SliderAction::Increase => self.value + step * given.unwrap_or(1.0),
            SliderAction::Decrease => self.value - step * given.unwrap_or(1.0),
            SliderAction::Set => given.unwrap_or(self.value),
        };
        self.move_to(number, game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if !is_shown(canvas) {
            return;
        }
        self.look.take_up(canvas);
        let glow = self.control.glow;
        let fill_color = self.look.color.mixed(self.look.selected_color, 0.14 * glow);
        self.look.draw_frame(fill_color, self.control.glow, canvas);
        let inset = self.look.size.x / 2.0 - self.look.size.y * 0.4;
        for (template, x, align) in [(&self.label, -inset, 0.0), (&self.text, inset, 1.0)] {
            let words = fill(template, &self.value.into(), |action| canvas.prompt(action));
            let item = canvas.text(vec2(x, 0.0), self.look.text_size, self.look.text_color, &words);
            (item.align, item.bold) = (align, align > 0.0);
        }
        let ((left, right), thickness) = (self.track(), self.look.size.y * 0.12);
        let x_of = |number: f64| {
            let share = if self.max > self.min { (number - self.min) / (self.max - self.min) } else { 0.0 };
            left + (right - left) * share.clamp(0.0, 1.0) as f32
        };
        // It fills from zero, so an offset shows which way it goes.
        let (zero, knob) = (x_of(0.0), x_of(self.value));
        for (from, to, color) in
            [(left, right, self.look.text_color.faded(0.16)), (zero, knob, self.look.selected_color)]
        {
            canvas.rectangle(vec2((from + to) / 2.0, 0.0), vec2((to - from).abs(), thickness), thickness / 2.0, color);
        }
        canvas.circle(vec2(knob, 0.0), self.look.size.y * (0.34 + 0.08 * glow), self.look.text_color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_stop_on_tidy_steps_and_at_both_ends() {
        assert_eq!([0.26, 0.34, -4.0, 7.0].map(|number| snapped(number, 0.0, 1.0, 0.1)), [0.3, 0.3, 0.0, 1.0]);
        assert_eq!([9.4, 10.0].map(|number| snapped(number, 0.0, 10.0, 3.0)), [9.0, 10.0]);
        assert_eq!(snapped(0.123, 0.0, 1.0, 0.0), 0.123);
    }
}
