//! The editor's icons and colours.

use serde::{Deserialize, Serialize};

/// A character of the Phosphor 2 icon font. The editor has all of its regular set, so any code point of that will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Icon(pub char);

#[expect(missing_docs, reason = "the names say it all")]
impl Icon {
    pub const ADD: Self = Self('\u{e3d4}');
    pub const BRUSH: Self = Self('\u{e6f0}');
    pub const CODE: Self = Self('\u{e1bc}');
    pub const CURVE: Self = Self('\u{e154}');
    pub const DELETE: Self = Self('\u{e4a6}');
    pub const DOWN: Self = Self('\u{e03e}');
    pub const ERASER: Self = Self('\u{e21e}');
    pub const FILE: Self = Self('\u{e230}');
    pub const FLAG: Self = Self('\u{e244}');
    pub const FOLDER: Self = Self('\u{e24a}');
    pub const FRAMES: Self = Self('\u{e792}');
    pub const GRID: Self = Self('\u{e296}');
    pub const IMAGE: Self = Self('\u{e2ca}');
    pub const LAYERS: Self = Self('\u{e466}');
    pub const LOOP: Self = Self('\u{e3f6}');
    pub const MUSIC: Self = Self('\u{e340}');
    pub const PAUSE: Self = Self('\u{e39e}');
    pub const PLAY: Self = Self('\u{e3d0}');
    pub const PLUGIN: Self = Self('\u{e596}');
    pub const SLIDERS: Self = Self('\u{e434}');
    pub const SOUND: Self = Self('\u{e44a}');
    pub const STOP: Self = Self('\u{e46c}');
    pub const SWORD: Self = Self('\u{e5ba}');
    pub const TREE: Self = Self('\u{e67c}');
    pub const UP: Self = Self('\u{e08e}');
    pub const WAVEFORM: Self = Self('\u{e802}');
}

impl Default for Icon {
    fn default() -> Self {
        Self::PLUGIN
    }
}

/// Colours that make a canvas look like the rest of the editor.
pub mod ink {
    use crate::Color;

    /// What is selected, or most worth looking at.
    pub const ACCENT: Color = Color::hex(0xa6_9e_ff);
    /// Labels and ordinary lines.
    pub const TEXT: Color = Color::hex(0xd2_d5_dc);
    /// Hints and axes.
    pub const FAINT: Color = Color::hex(0x83_88_95);
    /// Grid lines, and the edges of boxes.
    pub const GRID: Color = Color([255, 255, 255, 30]);
    /// A box that stands above the canvas.
    pub const RAISED: Color = Color::hex(0x1f_21_27);
    /// Something is playing or running.
    pub const LIVE: Color = Color::hex(0x6f_d9_a3);
    /// Something may be wrong.
    pub const WARNING: Color = Color::hex(0xe8_b4_58);
    /// Something is wrong.
    pub const ERROR: Color = Color::hex(0xf4_7a_7a);
}
