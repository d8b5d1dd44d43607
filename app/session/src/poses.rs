//! Where entities stand within their parents and in the world, and the lines that put them elsewhere.

use beatwright_plugin::{Pose, Value, vec2};
use beatwright_runtime::{ENTITY_INFO, formula_of, setting_of};
use glam::{Affine2, Vec2};

use crate::Workspace;
use crate::scene_settings::Write;

/// Rounds away the noise of going to the world and back, which would otherwise end up in the file.
pub(crate) fn tidy(number: f32) -> f32 {
    ((f64::from(number) * 1e4).round() / 1e4) as f32 + 0.0
}

fn tidy_point(point: Vec2) -> beatwright_plugin::Vec2 {
    vec2(tidy(point.x), tidy(point.y))
}

/// Whether a transform can be undone, which one that scales by 0 cannot.
pub(crate) fn is_invertible(transform: Affine2) -> bool {
    transform.inverse().is_finite()
}

/// The pose that comes nearest to a transform. A pose cannot shear, so that is exact unless the transform does. Of the
/// ways to write it, it takes the one nearest to `like`.
pub(crate) fn pose_of(transform: Affine2, like: Pose) -> Pose {
    let across = transform.x_axis * like.scale.x.signum();
    let Some(direction) = across.try_normalize() else {
        return Pose { position: tidy_point(transform.translation), ..like };
    };
    let turn = Vec2::from_angle(like.rotation.to_radians()).angle_to(direction).to_degrees();
    let scale = Vec2::new(direction.dot(transform.x_axis), direction.perp_dot(transform.y_axis));
    // An angle has fewer digits to spare than a length.
    let rotation = like.rotation + (turn * 1e3).round() / 1e3;
    Pose { position: tidy_point(transform.translation), rotation: tidy(rotation), scale: tidy_point(scale) }
}

/// An entity that is about to be moved.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    /// Its position in the scene.
    pub position: usize,
    pub pose: Pose,
    /// Places whatever its pose is measured in. That is its parent, unless it is anchored.
    pub world_from_parent: Affine2,
}

impl Placed {
    /// How it would stand after a change to the world around it, keeping its own proportions.
    pub fn carried(&self, world_change: Affine2) -> Pose {
        let change = self.world_from_parent.inverse() * world_change * self.world_from_parent;
        Pose { position: tidy_point(change.transform_point2(self.pose.position.into())), ..self.pose }
    }

    /// Turned about a point of the world. Under a stretched parent it is its x axis that turns by the angle.
    pub fn turned(&self, pivot: Vec2, radians: f32) -> Pose {
        let turn = Affine2::from_translation(pivot) * Affine2::from_angle(radians) * Affine2::from_translation(-pivot);
        let (parent, before) = (self.world_from_parent.matrix2, Vec2::from_angle(self.pose.rotation.to_radians()));
        let degrees = before.angle_to(parent.inverse() * turn.matrix2 * parent * before).to_degrees();
        Pose { rotation: tidy(self.pose.rotation + (degrees * 100.0).round() / 100.0), ..self.carried(turn) }
    }

    /// Stretched with the world, each of its axes by as much as the world is along it.
    pub fn stretched(&self, stretch: Affine2) -> Pose {
        let across = Vec2::from_angle(self.pose.rotation.to_radians());
        let factor = |axis: Vec2| {
            let axis = self.world_from_parent.matrix2 * axis;
            (stretch.matrix2 * axis).dot(axis) / axis.length_squared()
        };
        let scale = Vec2::from(self.pose.scale) * Vec2::new(factor(across), factor(across.perp()));
        Pose { scale: tidy_point(scale), ..self.carried(stretch) }
    }

    pub fn world_from_entity(&self, pose: Pose) -> Affine2 {
        self.world_from_parent * Affine2::from(pose.transform())
    }
}

impl Workspace {
    /// An entity's pose, with any formulas worked out.
    pub(crate) fn pose(&self, position: usize) -> Pose {
        let id = &self.preview.scene().entities[position].id;
        let point = |key, default| match self.preview.setting(id, "", key) {
            Some(Value::Vec2(point)) => *point,
            _ => default,
        };
        let rotation = self.preview.setting(id, "", "rotation").and_then(Value::number).unwrap_or(0.0) as f32;
        Pose { position: point("position", vec2(0.0, 0.0)), rotation, scale: point("scale", vec2(1.0, 1.0)) }
    }

    /// Where an entity is in the world, or with `None` the world itself.
    pub(crate) fn placement(&self, position: Option<usize>) -> Affine2 {
        let id = position.map(|position| &self.preview.scene().entities[position].id);
        id.and_then(|id| self.preview.world_transform(id)).map_or(Affine2::IDENTITY, Into::into)
    }

    pub(crate) fn placed(&self, position: usize) -> Placed {
        let (pose, parent) = (self.pose(position), self.placement(self.preview.scene().entities[position].parent));
        let (own, in_world) = (Affine2::from(pose.transform()), self.placement(Some(position)));
        let is_anchored = is_invertible(own) && !(parent * own).abs_diff_eq(in_world, 1e-3);
        Placed { position, pose, world_from_parent: if is_anchored { in_world * own.inverse() } else { parent } }
    }

    /// The lines that give an entity another pose.
    pub(crate) fn write_pose(&self, before: &Placed, pose: Pose) -> Result<Vec<Write>, String> {
        let entity = &self.preview.scene().entities[before.position];
        if !pose.is_finite() {
            return Err(format!("{} has no place under an entity whose scale is 0", entity.name));
        }
        let values = |Pose { position, rotation, scale }| {
            let rotation = (f64::from(rotation) * 1e4).round() / 1e4 + 0.0;
            [Value::from(tidy_point(position.into())), rotation.into(), tidy_point(scale.into()).into()]
        };
        let changes = ENTITY_INFO.settings.iter().zip(values(pose)).zip(values(before.pose));
        let write = |((field, value), _)| match setting_of(&entity.settings, field) {
            Some(line) if line.texts().any(|text| formula_of(&text.into()).is_some()) => {
                Err(format!("the {} of {} is a formula; change it in the Inspector", field.name, entity.name))
            }
            _ => Ok(self.write(entity, "", field, Some(value))),
        };
        changes.filter(|((_, new), old)| new != old).map(write).collect()
    }
}
