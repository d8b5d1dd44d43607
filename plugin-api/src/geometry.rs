//! Points and transforms in world units. X grows to the right and y grows upwards.

use std::ops::{Add, Div, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

/// A point or a size. For more than these operators, it converts to and from a `glam::Vec2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Upwards.
    pub y: f32,
}

/// A [`Vec2`] from its parts.
pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = vec2(0.0, 0.0);

    /// How far it is from the origin.
    pub fn length(self) -> f32 {
        glam::Vec2::from(self).length()
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        vec2(-self.x, -self.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    fn div(self, divisor: f32) -> Self {
        vec2(self.x / divisor, self.y / divisor)
    }
}

/// Where an entity is within the entity above.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Pose {
    /// Where its origin is.
    pub position: Vec2,
    /// How far it is turned anticlockwise, in degrees.
    pub rotation: f32,
    /// How much it is stretched.
    pub scale: Vec2,
}

impl Pose {
    /// That of an entity that is not there.
    pub const NOWHERE: Self = Self { position: vec2(f32::NAN, f32::NAN), rotation: 0.0, scale: vec2(1.0, 1.0) };

    /// Whether every part is a proper number.
    pub fn is_finite(&self) -> bool {
        let Self { position, rotation, scale } = *self;
        [position.x, position.y, rotation, scale.x, scale.y].into_iter().all(f32::is_finite)
    }

    /// Places the entity within the entity above.
    pub fn transform(&self) -> Transform {
        Transform::new(self.position, self.rotation, self.scale)
    }
}

/// A move, turn and scale, as the images of the two axes and of the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Transform {
    /// Where the unit step to the right goes.
    pub x_axis: Vec2,
    /// Where the unit step upwards goes.
    pub y_axis: Vec2,
    /// Where the origin goes.
    pub origin: Vec2,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::moving(vec2(0.0, 0.0));

    /// Only moves.
    pub const fn moving(origin: Vec2) -> Self {
        Self { x_axis: vec2(1.0, 0.0), y_axis: vec2(0.0, 1.0), origin }
    }

    /// Scales, turns anticlockwise, then moves.
    pub fn new(position: Vec2, degrees: f32, scale: Vec2) -> Self {
        glam::Affine2::from_scale_angle_translation(scale.into(), degrees.to_radians(), position.into()).into()
    }

    /// Where a point goes.
    pub fn apply(self, point: Vec2) -> Vec2 {
        glam::Affine2::from(self).transform_point2(point.into()).into()
    }

    /// The transform that undoes it. Its parts are not finite if this one scales by 0.
    pub fn inverse(self) -> Self {
        glam::Affine2::from(self).inverse().into()
    }
}

/// `world_from_parent * parent_from_child` is `world_from_child`.
impl Mul for Transform {
    type Output = Self;
    fn mul(self, inner: Self) -> Self {
        (glam::Affine2::from(self) * glam::Affine2::from(inner)).into()
    }
}

impl From<Vec2> for glam::Vec2 {
    fn from(vector: Vec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<glam::Vec2> for Vec2 {
    fn from(vector: glam::Vec2) -> Self {
        vec2(vector.x, vector.y)
    }
}

impl From<Transform> for glam::Affine2 {
    fn from(transform: Transform) -> Self {
        Self::from_cols(transform.x_axis.into(), transform.y_axis.into(), transform.origin.into())
    }
}

impl From<glam::Affine2> for Transform {
    fn from(affine: glam::Affine2) -> Self {
        Self { x_axis: affine.x_axis.into(), y_axis: affine.y_axis.into(), origin: affine.translation.into() }
    }
}
