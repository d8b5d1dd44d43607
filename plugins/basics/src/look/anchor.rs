//! Anchor.

use beatwright_plugin::{Behavior, Choice, Component, Context, Stretch, vec2};

/// A point of the window.
#[derive(Choice, Clone, Copy, Default)]
pub enum Edge {
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left edge.
    Left,
    /// The middle.
    #[default]
    Center,
    /// The middle of the right edge.
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom edge.
    Bottom,
    /// The bottom right corner.
    BottomRight,
}

/// How a size follows the window.
#[derive(Choice, Clone, Copy, Default)]
pub enum Sizing {
    /// It keeps its size.
    #[default]
    None,
    /// It keeps its share of the window's width.
    Width,
    /// It keeps its share of the window's height.
    Height,
    /// It keeps its share of both, and so loses its proportions.
    Both,
    /// It keeps its proportions, and what is 16 by 9 covers the window: for a background.
    Cover,
    /// It keeps its proportions, and what is 16 by 9 fits within the window.
    Fit,
}

/// Ties its entity, and those under it, to an edge of the window, so that a scene laid out for 16 by 9 suits any shape.
#[derive(Component)]
#[component(stage = React)]
pub struct Anchor {
    /// The point of the window that it keeps its distance from.
    #[setting]
    to: Edge,
    /// How its size follows the window.
    #[setting]
    stretch: Sizing,
    /// It stays where it is on the screen while the Camera moves, turns, zooms or shakes.
    #[setting(default = true)]
    stays_on_screen: bool,
}

impl Behavior for Anchor {
    fn prepare(&mut self, game: &Context<'_>) {
        let (row, column) = (self.to as u8 / 3, self.to as u8 % 3);
        let stretch = match self.stretch {
            Sizing::None => Stretch::NONE,
            Sizing::Width => Stretch::WIDTH,
            Sizing::Height => Stretch::HEIGHT,
            Sizing::Both => Stretch::BOTH,
            Sizing::Cover => Stretch::COVER,
            Sizing::Fit => Stretch::FIT,
        };
        let point = vec2(f32::from(column) - 1.0, 1.0 - f32::from(row));
        game.set_anchor(beatwright_plugin::Anchor { point, stretch, stays_on_screen: self.stays_on_screen });
    }
}
