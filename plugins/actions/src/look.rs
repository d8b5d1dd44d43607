//! How a frame of an action looks, in the game and in the panel alike.

use beatwright_plugin::{Color, ImageEffects};
use glam::vec2;

use crate::data::{Action, Sheet};
use crate::engine::Bounds;

pub const HITBOX: Color = Color::hex(0xff_6b_7d);
pub const HURTBOX: Color = Color::hex(0x4b_e3_a4);

/// Where a cell is shown, forwards and upwards from the feet.
pub fn picture_of(sheet: &Sheet) -> Bounds {
    let ahead = vec2(if sheet.faces_left { -1.0 } else { 1.0 }, 1.0);
    Bounds::around((0.5 - sheet.feet) * sheet.size * ahead, sheet.size)
}

/// What an action's effects come to. Of several that set the same thing, the last counts.
#[derive(Default)]
pub struct Look<'a> {
    pub tint: Color,
    pub effects: ImageEffects<'a>,
}

impl<'a> Look<'a> {
    pub fn of(action: &'a Action, frame: u32, progress: f32) -> Self {
        let mut look = Self::default();
        for effect in action.effect.iter().filter(|effect| effect.frames.contains(frame)) {
            let strength = effect.curve.at(progress);
            look.tint = effect.tint.map_or(look.tint, |tint| Color::WHITE.mixed(tint, strength));
            let effects = &mut look.effects;
            effects.flash = effect.flash.map_or(effects.flash, |flash| flash.faded(strength));
            if let Some(outline) = effect.outline {
                (effects.outline, effects.outline_width) = (outline.faded(strength), effect.width);
            }
            if !effect.shader.is_empty() {
                (effects.shader, effects.values) = (&effect.shader, effect.values.map(|value| value * strength));
            }
        }
        look
    }
}
