//! The things that a player can press.

use std::fmt;
use std::str::FromStr;

pub use keyboard_types::Code as Key;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum MouseButton {
    Left,
    Right,
    Middle,
    Back,
    Forward,
}

/// A controller's button, named as on an Xbox pad. A stick pushed one way counts as a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    Up,
    Down,
    Left,
    Right,
    LB,
    RB,
    LT,
    RT,
    LS,
    RS,
    Start,
    Select,
    StickUp,
    StickDown,
    StickLeft,
    StickRight,
}

/// Something to press. As text it is `D`, `Space`, `ArrowLeft`, `Mouse Left` or `Pad A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Control {
    /// A key by its position, named after what a US keyboard has there.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button of any controller.
    Pad(PadButton),
}

impl Control {
    /// What is printed on it, for telling a player what to press: `;`, `Left` or `A`.
    pub fn legend(self) -> String {
        let sign = match self {
            Self::Pad(button) => return button.to_string(),
            Self::Key(Key::Backquote) => "`",
            Self::Key(Key::Backslash) => "\\",
            Self::Key(Key::BracketLeft) => "[",
            Self::Key(Key::BracketRight) => "]",
            Self::Key(Key::Comma) => ",",
            Self::Key(Key::Equal) => "=",
            Self::Key(Key::Minus) => "-",
            Self::Key(Key::Period) => ".",
            Self::Key(Key::Quote) => "'",
            Self::Key(Key::Semicolon) => ";",
            Self::Key(Key::Slash) => "/",
            _ => return self.to_string().trim_start_matches("Arrow").into(),
        };
        sign.into()
    }
}

impl fmt::Display for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => {
                formatter.write_str(key.to_string().trim_start_matches("Key").trim_start_matches("Digit"))
            }
            Self::Mouse(button) => write!(formatter, "Mouse {button}"),
            Self::Pad(button) => write!(formatter, "Pad {button}"),
        }
    }
}

impl FromStr for Control {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let control = match text.trim().split_once(' ') {
            Some((device, button)) if device.eq_ignore_ascii_case("Mouse") => {
                button.trim().parse().ok().map(Self::Mouse)
            }
            Some((device, button)) if device.eq_ignore_ascii_case("Pad") => button.trim().parse().ok().map(Self::Pad),
            _ => {
                let name = text.trim();
                let names = [name.to_owned(), format!("Key{}", name.to_uppercase()), format!("Digit{name}")];
                names.iter().find_map(|name| name.parse().ok()).map(Self::Key)
            }
        };
        control.ok_or_else(|| {
            format!("\"{text}\" is no key or button; write one like D, Space, ArrowLeft, Mouse Left or Pad A")
        })
    }
}

impl From<Control> for String {
    fn from(control: Control) -> Self {
        control.to_string()
    }
}

impl TryFrom<String> for Control {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
