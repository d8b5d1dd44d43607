//! Text Field.

use beatwright_plugin::{
    Behavior, Canvas, Choice, Component, Context, Direction, EntityId, Flag, InputEvent, InputKind, Value, Vec2, vec2,
};
use serde::{Deserialize, Serialize};

use super::control::{Control, Reach, is_shown, play_or_panels};
use super::keypad::{self, BACKSPACE, ESCAPE, Keypad};
use super::look::Look;
use crate::reading::panel_of;

const BLINKS_A_SECOND: f64 = 1.0;

/// What a text field can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum FieldAction {
    /// Takes the keyboard, once the key that pressed it has been let go.
    Press,
    /// Takes the text that it is given.
    Set,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Mode {
    #[default]
    Resting,
    /// The key that pressed it may type a letter too, so it waits for that key to come up.
    Pressed,
    /// All of its text is selected, and the next letter replaces it.
    Replacing,
    Adding,
}

/// Lets the player type or paste a line of text, after a click or a press on it. A controller gets keys on the screen.
#[derive(Component)]
// It runs while hidden so that it gives the keyboard back, and its panel learns to skip it.
#[component(stage = Menu, actions = FieldAction, always)]
pub struct TextField {
    /// Shown faintly while it is empty.
    #[setting(default = "Type here")]
    hint: String,
    /// What it starts with, if nothing is saved.
    #[setting]
    start: String,
    /// Where in the save data it keeps its text. Empty keeps none.
    #[setting]
    save_as: String,
    /// The most characters that it takes.
    #[setting(default = 100, min = 1, max = 1000)]
    longest: u32,
    /// The Button that Enter presses, such as Join.
    #[setting]
    enter_presses: EntityId,

    #[part(default = Look::sunken())]
    look: Look,

    /// What it holds.
    #[output]
    text: String,
    /// Whether it has the keyboard.
    #[output]
    is_typing: bool,
    /// Whether it is shown.
    #[output]
    selectable: bool,
    /// Where it is in the world, which is how its panel tells what lies above, below and beside it.
    #[output]
    place: Vec2,

    /// What the player has made of it.
    #[state]
    edited: Option<String>,
    /// How many letters did not fit.
    #[state]
    overflow: usize,
    #[state]
    mode: Mode,
    #[state]
    control: Control,
    #[state]
    keypad: Option<Keypad>,
}

impl TextField {
    fn set_text(&mut self, text: &str, game: &Context<'_>) {
        self.text = text.chars().filter(|letter| !letter.is_control()).take(self.longest as usize).collect();
        self.edited = Some(self.text.clone());
        self.overflow = text.chars().count().saturating_sub(self.longest as usize);
        if !self.save_as.is_empty() {
            game.save(&self.save_as, self.text.as_str());
        }
    }

    fn take_typing(&mut self, game: &Context<'_>) {
        let typed = game.typed() + &self.keypad.as_mut().map(|keypad| keypad.follow(game)).unwrap_or_default();
        if typed.is_empty() {
            return;
        }
        // An input method deletes what it is composing and types it anew, and means the letters that did not fit too.
        let mut text = self.text.clone() + &"\0".repeat(if typed.ends_with(BACKSPACE) { 0 } else { self.overflow });
        for letter in typed.chars() {
            if letter == '\n' && self.enter_presses != EntityId::NONE {
                game.call(self.enter_presses, "Press", &Value::Empty);
            }
            if matches!(letter, '\n' | ESCAPE) {
                self.mode = Mode::Resting;
                break;
            }
            if std::mem::replace(&mut self.mode, Mode::Adding) == Mode::Replacing {
                text.clear();
            }
            if letter == BACKSPACE { _ = text.pop() } else { text.push(letter) }
        }
        if text != self.text {
            self.set_text(&text, game);
        } else {
            self.overflow = 0;
        }
    }

    /// Whether the player has turned to something else. Keys press no actions meanwhile, so these are a controller's.
    fn is_left(&self, event: &InputEvent) -> bool {
        let is_elsewhere = event.kind == InputKind::POINTER_DOWN && !self.control.is_held();
        is_elsewhere || self.keypad.is_none() && (event.presses("Back") || Direction::pressed_by(event).is_some())
    }

    /// A lit field looks ready for typing, so it says what to press first. Gives the width that this takes.
    fn draw_invitation(&self, inner_width: f32, canvas: &mut Canvas<'_>) -> f32 {
        let is_waiting = self.control.glow > 0.0 && !self.is_typing;
        let is_on_panel = panel_of(canvas, canvas.entity()) != EntityId::NONE;
        let Some(key) = canvas.prompt("Jump").filter(|_| is_waiting && is_on_panel) else { return 0.0 };
        let (width, color) = (inner_width * 0.3, self.look.text_color.faded(0.6 * self.control.glow));
        let end = Vec2 { x: inner_width / 2.0, y: 0.0 };
        let item = canvas.text(end, self.look.text_size * 0.6, color, &format!("{key} to type"));
        (item.size.x, item.most_lines, item.align) = (width, 1, 1.0);
        (width + 0.2) * self.control.glow
    }

    /// The keypad comes up once a controller has pressed the field. It is a panel, so that the menu under it rests.
    fn show_or_hide_keypad(&mut self, game: &Context<'_>) {
        let is_asked_for = || game.inputs().any(|event| event.is_release() && event.action == keypad::ACTION);
        let is_wanted = self.is_typing && (self.keypad.is_some() || is_asked_for());
        if is_wanted != self.keypad.is_some() {
            self.keypad = is_wanted.then(Keypad::default);
            game.set_flag(game.entity(), Flag::PANEL, is_wanted, game.now());
        }
    }
}

impl Behavior for TextField {
    fn prepare(&mut self, game: &Context<'_>) {
        game.load_font("font", &self.look.font);
        let saved = || (!self.save_as.is_empty()).then(|| game.saved(&self.save_as))?.text().map(String::from);
        self.text = self.edited.clone().or_else(saved).unwrap_or_else(|| self.start.clone());
    }

    fn step(&mut self, game: &Context<'_>) {
        (self.selectable, self.place) = (is_shown(game), game.standing().transform.origin);
        let strokes = self.control.follow(self.look.size, Reach::of(self.selectable, true), "", game);
        if self.is_typing {
            self.take_typing(game);
        }
        let is_let_go = self.mode == Mode::Pressed && game.inputs().any(InputEvent::is_release);
        if is_let_go || strokes.iter().any(|stroke| stroke.is_click) {
            self.mode = if self.mode == Mode::Replacing { Mode::Adding } else { Mode::Replacing };
            play_or_panels("", "Sound For Moves", game);
        } else if !game.standing().listening || game.inputs().any(|event| self.is_left(event)) {
            self.mode = Mode::Resting;
        }
        let is_typing = matches!(self.mode, Mode::Replacing | Mode::Adding);
        if std::mem::replace(&mut self.is_typing, is_typing) != is_typing {
            game.set_flag(game.entity(), Flag::TYPING, is_typing, game.now());
        }
        self.show_or_hide_keypad(game);
    }

    fn act(&mut self, action: FieldAction, argument: &Value, game: &Context<'_>) {
        match action {
            FieldAction::Press if game.standing().listening && !self.is_typing => self.mode = Mode::Pressed,
            FieldAction::Press => {}
            FieldAction::Set => self.set_text(&argument.to_string(), game),
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if !is_shown(canvas) {
            return;
        }
        self.look.take_up(canvas);
        self.look.draw_frame(self.look.color, self.control.glow, canvas);
        let (center, inner) =
            (Vec2::default(), vec2(self.look.size.x - self.look.size.y * 0.4, self.look.size.y * 0.68));
        if self.is_typing {
            canvas.rectangle(center, self.look.size, self.look.corner_radius, self.look.selected_color).outline = 0.04;
        }
        if self.mode == Mode::Replacing && !self.text.is_empty() {
            canvas.rectangle(center, inner, self.look.corner_radius / 2.0, self.look.selected_color.faded(0.45));
        }
        let is_blink_on = (canvas.now().seconds() * BLINKS_A_SECOND).fract() < 0.6;
        let room = inner.x - self.draw_invitation(inner.x, canvas);
        let mut write = |text: &str, color| {
            let item = canvas.text(center, self.look.text_size, color, text);
            (item.size.x, item.most_lines, item.align) = (room, 1, 0.0);
            item.transform.origin.x = 0.1 - inner.x / 2.0;
        };
        let shows_caret = self.is_typing && (self.mode == Mode::Adding || self.text.is_empty());
        match self.text.is_empty() && !self.is_typing {
            true => write(&self.hint, self.look.text_color.faded(0.4)),
            false if shows_caret && is_blink_on => write(&format!("{}|", self.text), self.look.text_color),
            false => write(&self.text, self.look.text_color),
        }
        if let Some(keypad) = &self.keypad {
            keypad.draw(&self.look, canvas);
        }
    }
}
