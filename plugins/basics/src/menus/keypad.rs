//! The keys on the screen with which a controller types into a text field.

use beatwright_plugin::{Canvas, Color, Context, Direction, HeldDirection, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::control::play_or_panels;
use super::look::{Look, SURFACE};

/// The input action that types the lit key.
pub const ACTION: &str = "Keypad";
pub const BACKSPACE: char = '\u{8}';
pub const ESCAPE: char = '\u{1b}';

const COLUMNS: usize = 12;
const LETTERS: [&str; 4] = ["1234567890-_", "QWERTYUIOP:/", "ASDFGHJKL@'&", "ZXCVBNM.,?!#"];
/// The last row. Shift types nothing.
const WIDE_KEYS: [(&str, Option<char>); 4] =
    [("Shift", None), ("Space", Some(' ')), ("Delete", Some(BACKSPACE)), ("Done", Some('\n'))];
const WIDE: usize = COLUMNS / WIDE_KEYS.len();
const ROWS: usize = LETTERS.len() + 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Keypad {
    column: usize,
    row: usize,
    is_lowercase: bool,
    held: Option<HeldDirection>,
}

impl Keypad {
    fn letter_at(&self, row: usize, column: usize) -> Option<char> {
        let capital = LETTERS.get(row)?.chars().nth(column)?;
        Some(if self.is_lowercase { capital.to_ascii_lowercase() } else { capital })
    }

    fn go(&mut self, direction: Direction, game: &Context<'_>) {
        let width = if self.row < LETTERS.len() { 1 } else { WIDE };
        match direction {
            Direction::Up => self.row = (self.row + ROWS - 1) % ROWS,
            Direction::Down => self.row = (self.row + 1) % ROWS,
            Direction::Left => self.column = (self.column + COLUMNS - width) % COLUMNS,
            Direction::Right => self.column = (self.column + width) % COLUMNS,
        }
        play_or_panels("", "Sound For Moves", game);
    }

    /// Follows this step's buttons, and gives what they have typed.
    pub fn follow(&mut self, game: &Context<'_>) -> String {
        let mut typed = String::new();
        for event in game.inputs() {
            if event.is_release() {
                self.held = self.held.filter(|held| held.source != event.source);
            } else if let Some(direction) = Direction::pressed_by(event) {
                self.held = Some(HeldDirection::new(direction, event));
                self.go(direction, game);
            } else if event.presses(ACTION) {
                let letter = self.letter_at(self.row, self.column).or(WIDE_KEYS[self.column / WIDE].1);
                self.is_lowercase ^= letter.is_none();
                typed.extend(letter);
            } else if event.presses("Back") {
                typed.push(ESCAPE);
            }
        }
        let until = game.times().input_until;
        if let Some(direction) = self.held.as_mut().and_then(|held| held.repeat(until).and(Some(held.direction))) {
            self.go(direction, game);
        }
        typed
    }

    /// Draws it above or below its field, on the side that has more of the view.
    pub fn draw(&self, field: &Look, canvas: &mut Canvas<'_>) {
        let (field_height, lit, ink) = (field.size.y, field.selected_color, field.text_color);
        let key = field_height * 0.7;
        let size = vec2(key * (COLUMNS as f32 + 0.4), key * (ROWS as f32 + 0.4));
        let middle_of_view = canvas.local_from_world(canvas.world_from_view().origin);
        let middle = ((field_height + size.y) / 2.0 + 0.1).copysign(middle_of_view.y);
        canvas.order = i32::MAX;
        canvas.rectangle(vec2(0.0, middle), size, key * 0.3, SURFACE.mixed(Color::hex(0), 0.7));
        let mut draw_key = |row: usize, column: usize, width: usize, label: &str| {
            let x = (column as f32 + (width as f32 - COLUMNS as f32) / 2.0) * key;
            let center = Vec2 { x, y: middle + ((ROWS - 1) as f32 / 2.0 - row as f32) * key };
            let is_lit = row == self.row && (column..column + width).contains(&self.column);
            let size = vec2((width as f32 - 0.1) * key, 0.9 * key);
            canvas.rectangle(center, size, key * 0.18, if is_lit { lit.mixed(SURFACE, 0.35) } else { SURFACE });
            canvas.bold_text(center, key * 0.46, ink, label);
        };
        for (row, column) in (0..LETTERS.len()).flat_map(|row| (0..COLUMNS).map(move |column| (row, column))) {
            draw_key(row, column, 1, &String::from_iter(self.letter_at(row, column)));
        }
        for (position, (label, _)) in WIDE_KEYS.iter().enumerate() {
            draw_key(LETTERS.len(), position * WIDE, WIDE, label);
        }
    }
}
