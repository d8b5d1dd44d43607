//! Colours.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Red, green, blue and opacity in sRGB, not premultiplied. As text it is `#rgb`, `#rrggbb`, `#rrggbbaa` or a name
/// that CSS has, such as `orange`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(C)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque white, which leaves an image as it is.
    pub const WHITE: Self = Self::hex(0xff_ff_ff);

    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// Spaces are passed over, since people write `light blue`.
    fn named(name: &str) -> Option<Self> {
        let name =
            Some(name.replace(' ', "")).filter(|name| name.bytes().all(|letter| letter.is_ascii_alphabetic()))?;
        Some(Self(color::parse_color(&name).ok()?.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array()))
    }

    /// With its opacity multiplied by `opacity`, from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity.clamp(0.0, 1.0)).round() as u8])
    }

    /// Part of the way to `other`: 0 is this colour and 1 is the other.
    pub fn mixed(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * amount.clamp(0.0, 1.0)).round() as u8
        }))
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().strip_prefix('#').unwrap_or(text.trim());
        let nibbles: Option<Vec<u8>> =
            digits.chars().map(|digit| digit.to_digit(16).map(|value| value as u8)).collect();
        match nibbles.as_deref() {
            Some(&[red, green, blue]) => Ok(Self([red * 17, green * 17, blue * 17, 255])),
            Some(pairs) if matches!(pairs.len(), 6 | 8) => Ok(Self(std::array::from_fn(|channel| {
                pairs.get(channel * 2..channel * 2 + 2).map_or(255, |pair| pair[0] * 16 + pair[1])
            }))),
            _ => Self::named(text.trim())
                .ok_or_else(|| format!("\"{text}\" is not a colour; write one like #ff8800 or orange")),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u32::from_be_bytes(self.0) {
            rgba if self.0[3] == 255 => write!(formatter, "#{:06x}", rgba >> 8),
            rgba => write!(formatter, "#{rgba:08x}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_read_in_each_length_and_case() {
        let shown = |text: &str| text.parse::<Color>().map(|color| color.to_string());
        assert_eq!(shown("#F80"), Ok("#ff8800".into()));
        assert_eq!(shown(" 0a0B0c "), Ok("#0a0b0c".into()));
        assert_eq!(shown("#00000080"), Ok("#00000080".into()));
        assert!(shown("#ff88").is_err() && shown("#red").is_err() && shown("#ééé").is_err());
    }

    #[test]
    fn colours_go_by_their_names_too() {
        let shown =
            ["red", " Orange", "light blue", "transparent"].map(|name| name.parse::<Color>().unwrap().to_string());
        assert_eq!(shown, ["#ff0000", "#ffa500", "#add8e6", "#00000000"]);
        assert!("reddish".parse::<Color>().is_err() && "".parse::<Color>().is_err());
    }
}
