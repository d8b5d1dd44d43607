//! Changing how another component's items look, without that component's help.

use beatwright_time::{Micros, SongTime};
use serde::{Deserialize, Serialize};

use crate::{Color, EntityId, Transform, Value, Vec2};

/// How an entity, one of its parts or the view looks otherwise than it would. It changes only the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Style {
    /// Its axes turn and scale the thing about its own origin, and its origin then moves it. An entity moves within the
    /// entity above, and a part within its entity. A part's origin is that of the last of its items.
    pub transform: Transform,
    /// Multiplies its opacity.
    pub opacity: f32,
    /// Takes the place of its colours, or of the view's background, as far as this colour is opaque.
    pub color: Color,
    /// For what scrolls to the music: multiplies its speed, by 0.1 to 10.
    pub pace: f32,
    /// For what scrolls to the music: how far it stands at `still_at` instead of following the song, from 0 to 1.
    pub stillness: f32,
    /// The position in the song that it stands at.
    pub still_at: SongTime,
}

impl Style {
    /// Changes nothing.
    pub const PLAIN: Self = Self {
        transform: Transform::IDENTITY,
        opacity: 1.0,
        color: Color([0; 4]),
        pace: 1.0,
        stillness: 0.0,
        still_at: SongTime::ZERO,
    };

    /// Where something that is placed by `transform` is in this style.
    #[inline]
    pub fn placing(&self, transform: Transform) -> Transform {
        let (moved, own) = (self.transform.origin, transform.origin);
        let turned = transform * Transform { origin: Vec2::ZERO, ..self.transform };
        Transform { origin: own + moved, ..turned }
    }

    /// A colour in this style. It keeps its own opacity.
    #[inline]
    pub fn recoloring(&self, color: Color) -> Color {
        let [red, green, blue, cover] = self.color.0;
        color.mixed(Color([red, green, blue, color.0[3]]), f32::from(cover) / 255.0)
    }

    /// The position in the song that something in this style is drawn by.
    pub fn position_shown(&self, shown: SongTime) -> SongTime {
        shown + Micros(((self.still_at - shown).0 as f64 * f64::from(self.stillness)) as i64)
    }

    /// This style, with another on top of it.
    pub fn then(&self, top: &Self) -> Self {
        let [under, over] = [self.color, top.color].map(|color| f32::from(color.0[3]) / 255.0);
        let (cover, stillness) = (over + under * (1.0 - over), top.stillness + self.stillness * (1.0 - top.stillness));
        let share = |own: f32, both: f32| if both == 0.0 { 0.0 } else { own / both };
        let [red, green, blue, _] = self.color.mixed(top.color, share(over, cover)).0;
        Self {
            transform: top.placing(self.transform),
            opacity: self.opacity * top.opacity,
            color: Color([red, green, blue, (cover * 255.0).round() as u8]),
            pace: self.pace * top.pace,
            stillness,
            still_at: Self { stillness: share(top.stillness, stillness), ..*top }.position_shown(self.still_at),
        }
    }
}

/// A style, and what it is for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Restyle {
    /// The entity, with those under it. None is the view.
    pub entity: EntityId,
    /// The part that the entity's items name, or 0 for all of it. A chart's note is its row, counting from 1.
    pub part: u32,
    /// The style.
    pub style: Style,
}

/// Says that a table's row has changed something of the entity that the editor is showing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Explanation {
    /// The component whose setting it is, by the name that the Inspector shows. Empty for a part of a [`Style`].
    pub component: String,
    /// The setting's name, or a word for that part of the style.
    pub setting: String,
    /// What it is now.
    pub value: Value,
    /// The table's name or path.
    pub table: String,
    /// The row, from 0.
    pub row: usize,
}
