//! What the window shows of the world, and how a layout follows the window's shape.

use crate::{Color, Transform, VIEW_SIZE, Vec2, vec2};

/// What shows where nothing is drawn, in a scene without a camera.
pub const BACKGROUND: Color = Color::hex(0x090a12);

/// A view from an entity. The last one in the scene whose entity is shown is the game's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Camera {
    /// Places the view within the entity. Scaling it up shows more of the world.
    pub entity_from_view: Transform,
    /// The part of the view that every window shows. A window of another shape shows more along one axis.
    pub least_view: Vec2,
    /// What shows where nothing is drawn.
    pub background: Color,
}

/// How an anchored entity's size follows the window. It is an open set: a host takes one that it does not know for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Stretch(pub u32);

impl Stretch {
    /// It keeps its size.
    pub const NONE: Self = Self(0);
    /// It keeps its share of the view's width.
    pub const WIDTH: Self = Self(1);
    /// It keeps its share of the view's height.
    pub const HEIGHT: Self = Self(2);
    /// It keeps its share of both, and so loses its proportions.
    pub const BOTH: Self = Self(3);
    /// It keeps its proportions, and what filled [`VIEW_SIZE`] covers the view.
    pub const COVER: Self = Self(4);
    /// It keeps its proportions, and what filled [`VIEW_SIZE`] fits within the view.
    pub const FIT: Self = Self(5);
}

/// Ties an entity, and those under it that have no anchor of their own, to a point of the view. A scene is laid out for
/// a view of [`VIEW_SIZE`], in which an anchor changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Anchor {
    /// The point that it keeps its distance from: -1, -1 is the bottom left corner and 1, 1 the top right.
    pub point: Vec2,
    /// How its size follows the view, about that point.
    pub stretch: Stretch,
    /// Whether it stays where it is on the screen, whatever the camera does.
    pub stays_on_screen: bool,
}

impl Anchor {
    /// Moves a layout into a view of this size.
    pub fn view_from_layout(self, view: Vec2) -> Transform {
        let (point, view, layout) = (glam::Vec2::from(self.point), glam::Vec2::from(view), glam::Vec2::from(VIEW_SIZE));
        let ratio = view / layout;
        let scale = match self.stretch {
            Stretch::WIDTH => ratio.with_y(1.0),
            Stretch::HEIGHT => ratio.with_x(1.0),
            Stretch::BOTH => ratio,
            Stretch::COVER => glam::Vec2::splat(ratio.max_element()),
            Stretch::FIT => glam::Vec2::splat(ratio.min_element()),
            _ => glam::Vec2::ONE,
        };
        let origin = (point * (view - layout * scale) / 2.0).into();
        Transform { x_axis: vec2(scale.x, 0.0), y_axis: vec2(0.0, scale.y), origin }
    }
}

/// The smallest view that has a window's shape and shows all of `least`. A window without a shape shows just that.
pub fn view_in(window: Vec2, least: Vec2) -> Vec2 {
    let (window, needed) = (glam::Vec2::from(window), glam::Vec2::from(least));
    let ratio = needed / window;
    // The side that fits is taken as it is, so that rounding moves no anchor in a window of the layout's own shape.
    let view = match ratio.x - ratio.y {
        difference if difference.abs() <= ratio.x * 1e-6 => needed,
        0.0.. => needed.with_y(window.y * ratio.x),
        _ => needed.with_x(window.x * ratio.y),
    };
    if view.is_finite() && window.min_element() > 0.0 { view.into() } else { least }
}
