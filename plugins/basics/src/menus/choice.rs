//! Choice.

use beatwright_plugin::{
    Behavior, Canvas, Color, Component, Context, Severity, Transform, Value, Vec2, same_name, vec2,
};

use super::control::{Control, Reach, is_shown, play_or_panels};
use super::look::Look;
use crate::effect::typed_value;
use crate::format::fill;

/// The share of its width that the label takes.
const LABEL_SHARE: f32 = 0.42;
/// With more options than this, the dots under the option would run together.
const MOST_DOTS: usize = 12;

/// What a choice can be told to do.
#[derive(beatwright_plugin::Choice, Clone, Copy)]
pub enum ChoiceAction {
    /// Goes to the next option.
    Increase,
    /// Goes to the option before.
    Decrease,
    /// Goes to the next option, and from the last to the first.
    Press,
    /// Goes to the option that it is given by name.
    Set,
}

/// Lets the player pick one of several options, such as a difficulty, and keeps the one that they pick.
#[derive(Component)]
// It runs while hidden so that its panel learns to skip it.
#[component(stage = Menu, actions = ChoiceAction, always)]
pub struct Choice {
    /// What it says on the left. Empty gives the options that room.
    #[setting]
    label: String,
    /// What there is to pick from.
    #[setting(default = ["Off", "On"].map(String::from).into())]
    options: Vec<String>,
    /// The option that is picked until the player picks another. Empty is the first.
    #[setting(kind = Offered)]
    start: String,
    /// Past the last option comes the first again.
    #[setting(default = true)]
    wraps: bool,
    /// Where in the save data it keeps the option. The lanes' Saved Difficulty can name the same place.
    #[setting(group = "Keeping")]
    save_as: String,
    /// The player's setting that it shows, changes and keeps, such as Fullscreen.
    #[setting(kind = PlayerSetting)]
    setting: String,
    /// The number that each option gives the Setting. Empty counts 0, 1, 2 and so on.
    #[setting]
    values: Vec<f64>,
    /// Sent with the option whenever another is picked.
    #[setting(kind = SentMessage)]
    changed_message: String,

    #[part(default = Look::wide())]
    look: Look,

    /// Played as it is selected, and as its option changes. Empty is its panel's.
    #[setting(kind = Sound, group = "Sounds")]
    move_sound: String,

    /// The option that is picked.
    #[output]
    value: String,
    /// Its place among the options, from 0.
    #[output]
    index: u32,
    /// Whether it is shown.
    #[output]
    selectable: bool,
    /// Where it is in the world, which is how its panel tells what lies above and below it.
    #[output]
    place: Vec2,
    /// Tells its panel that Left and Right are for Decrease and Increase.
    #[output(default = true)]
    slides: bool,
    /// Tells its panel that it takes Press as well.
    #[output(default = true)]
    can_press: bool,

    /// What it was last set to.
    #[state]
    picked: Option<String>,
    #[state]
    has_begun: bool,
    #[state]
    control: Control,
}

impl Choice {
    fn position_of(&self, option: &str) -> Option<usize> {
        self.options.iter().position(|known| same_name(known, option))
    }

    fn number_of(&self, index: usize) -> f64 {
        self.values.get(index).copied().unwrap_or(index as f64)
    }

    fn show(&mut self, index: usize) {
        (self.index, self.value) = (index as u32, self.options.get(index).cloned().unwrap_or_default());
    }

    /// The option that the player's setting or the save data stands for.
    fn kept(&self, game: &Context<'_>) -> Option<usize> {
        match game.player_setting(&self.setting) {
            Some(number) => (0..self.options.len())
                .min_by(|&a, &b| (self.number_of(a) - number).abs().total_cmp(&(self.number_of(b) - number).abs())),
            None if self.save_as.is_empty() => None,
            None => self.position_of(&game.saved(&self.save_as).to_string()),
        }
    }

    fn keep(&self, game: &Context<'_>) {
        if !self.save_as.is_empty() && !self.options.is_empty() {
            game.save(&self.save_as, self.value.as_str());
        }
    }

    fn pick(&mut self, index: usize, game: &Context<'_>) {
        if index == self.index as usize {
            return;
        }
        self.show(index);
        self.picked = Some(self.value.clone());
        self.keep(game);
        game.set_player_setting(&self.setting, self.number_of(index));
        game.send(&self.changed_message, typed_value(&self.value), game.now());
        if game.standing().listening {
            play_or_panels(&self.move_sound, "Sound For Moves", game);
        }
    }

    fn neighbor(&self, by: i64, wraps: bool) -> usize {
        let (next, count) = (i64::from(self.index) + by, self.options.len().max(1) as i64);
        (if wraps { next.rem_euclid(count) } else { next.clamp(0, count - 1) }) as usize
    }

    /// Where its two arrows are.
    fn arrows(&self) -> (f32, f32) {
        let right = self.look.size.x / 2.0 - self.look.size.y * 0.55;
        (
            if self.label.is_empty() {
                -right
            } else {
                self.look.size.x * (LABEL_SHARE - 0.5) + self.look.size.y * 0.55
            },
            right,
        )
    }

    fn check(&self, game: &Context<'_>) {
        let count = self.options.len();
        if count == 0 {
            game.report(Severity::WARNING, "options", "there is nothing to pick from");
        } else if !self.start.is_empty() && self.position_of(&self.start).is_none() {
            game.report(Severity::WARNING, "start", &format!("\"{}\" is none of its Options", self.start));
        }
        if let Some((_, twin)) = self.options.iter().enumerate().find(|(at, name)| self.position_of(name) != Some(*at))
        {
            game.report(Severity::WARNING, "options", &format!("\"{twin}\" is there twice"));
        }
        if ![0, count].contains(&self.values.len()) {
            let text = format!("it needs a number for each of the {count} Options, and has {}", self.values.len());
            game.report(Severity::WARNING, "values", &text);
        }
    }
}

/// An arrowhead that points to the right, or with a negative `reach` to the left.
fn draw_arrow(canvas: &mut Canvas<'_>, x: f32, reach: f32, color: Color) {
    let size = vec2(reach.abs() * 1.75, reach.abs() * 0.36);
    for side in [1.0, -1.0] {
        canvas.rectangle(Vec2::default(), size, size.y / 2.0, color).transform =
            Transform::new(vec2(x, side * reach / 2.0), -45.0 * side, vec2(1.0, 1.0));
    }
}

impl Behavior for Choice {
    fn prepare(&mut self, game: &Context<'_>) {
        self.check(game);
        game.offer("start", &self.options);
        game.load_font("font", &self.look.font);
        game.load_sound("move_sound", &self.move_sound);
        let own = self.picked.iter().chain([&self.start]).find_map(|option| self.position_of(option));
        self.show(self.kept(game).or(own).unwrap_or(0));
    }

    fn step(&mut self, game: &Context<'_>) {
        // What it shows is what the rest of the game goes by, even if the player never touches it.
        if !std::mem::replace(&mut self.has_begun, true) && self.kept(game).is_none() {
            self.keep(game);
        }
        self.selectable = is_shown(game);
        self.place = game.standing().transform.origin;
        let (left, right) = self.arrows();
        for stroke in self.control.follow(self.look.size, Reach::of(self.selectable, true), &self.move_sound, game) {
            let is_near = |arrow: f32| (stroke.point.x - arrow).abs() <= self.look.size.y;
            let next = match (is_near(left), is_near(right)) {
                (true, false) => self.neighbor(-1, self.wraps),
                (_, on_arrow) => self.neighbor(1, self.wraps || !on_arrow),
            };
            if stroke.is_click {
                self.pick(next, game);
            }
        }
    }

    fn act(&mut self, action: ChoiceAction, argument: &Value, game: &Context<'_>) {
        let index = match action {
            ChoiceAction::Increase => Some(self.neighbor(1, self.wraps)),
            ChoiceAction::Decrease => Some(self.neighbor(-1, self.wraps)),
            ChoiceAction::Press => Some(self.neighbor(1, true)),
            ChoiceAction::Set => self.options.iter().position(|option| typed_value(option) == *argument),
        };
        match index.or_else(|| self.position_of(&argument.to_string())) {
            Some(index) => self.pick(index, game),
            None => {
                game.report(Severity::ERROR, "options", &format!("Set was given \"{argument}\", which is none of them"))
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if !is_shown(canvas) {
            return;
        }
        self.look.take_up(canvas);
        let background = self.look.color.mixed(self.look.selected_color, 0.14 * self.control.glow);
        self.look.draw_frame(background, self.control.glow, canvas);
        let label = fill(&self.label, &Value::Empty, |action| canvas.prompt(action));
        canvas
            .text(
                vec2(self.look.size.y * 0.4 - self.look.size.x / 2.0, 0.0),
                self.look.text_size,
                self.look.text_color,
                &label,
            )
            .align = 0.0;
        let ((left, right), unit) = (self.arrows(), self.look.size.y);
        let middle = (left + right) / 2.0;
        canvas.bold_text(vec2(middle, unit * 0.04), self.look.text_size, self.look.text_color, &self.value);
        for (x, by) in [(left, -1), (right, 1)] {
            let leads_on = self.neighbor(by, self.wraps) != self.index as usize;
            let strength = if leads_on { 0.6 + 0.4 * self.control.glow } else { 0.15 };
            draw_arrow(canvas, x, by as f32 * unit * 0.15, background.mixed(self.look.text_color, strength));
        }
        let dots = if self.options.len() <= MOST_DOTS { self.options.len() } else { 0 };
        for dot in 0..dots {
            let x = middle + (dot as f32 - (dots - 1) as f32 / 2.0) * unit * 0.26;
            let color =
                if dot == self.index as usize { self.look.selected_color } else { self.look.text_color.faded(0.2) };
            canvas.rectangle(vec2(x, -unit * 0.33), vec2(unit * 0.19, unit * 0.05), unit * 0.025, color);
        }
    }
}
