//! Finding what can be hit.

use beatwright_plugin::{Canvas, Choice, Color, EntityId, Field, Scope, Standing, Transform, Value};
use glam::Vec2;

/// Whose side something is on.
#[derive(Choice, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Team {
    /// The player's. Hazards hurt only this team.
    #[default]
    Player,
    /// Against the player.
    Enemy,
    /// Neither, so the shots of both hit it.
    Neutral,
}

/// An upright box in the world.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub center: Vec2,
    half: Vec2,
}

fn scale_of(transform: Transform) -> Vec2 {
    glam::vec2(Vec2::from(transform.x_axis).length(), Vec2::from(transform.y_axis).length())
}

impl Bounds {
    /// A size around an entity's position, scaled with it but not turned. `None` if that leaves no area.
    pub fn around(transform: Transform, size: beatwright_plugin::Vec2) -> Option<Self> {
        let half = Vec2::from(size) * scale_of(transform) / 2.0;
        (half.min_element() > 0.0).then_some(Self { center: transform.origin.into(), half })
    }

    /// The box of a shown entity whose size is one of its outputs.
    pub fn of(entity: EntityId, output: &str, scope: &Scope<'_>) -> Option<Self> {
        let standing = scope.standing_of(entity).filter(|standing| standing.shown)?;
        Self::around(standing.transform, Field::from_value(&scope.output(entity, output))?)
    }

    /// Where something whose Hit Box this is can be hurt: in its Hurt Boxes if it has that output, and else anywhere.
    pub fn tender_parts(self, entity: EntityId, scope: &Scope<'_>) -> Vec<Self> {
        let Value::List(points) = scope.output(entity, "Hurt Boxes") else { return vec![self] };
        let Some(Standing { transform, .. }) = scope.standing_of(entity) else { return Vec::new() };
        let part = |[middle, size]: &[Value; 2]| {
            let center = self.center + Vec2::from(beatwright_plugin::Vec2::from_value(middle)?) * scale_of(transform);
            Some(Self { center, ..Self::around(transform, Field::from_value(size)?)? })
        };
        points.as_chunks().0.iter().filter_map(part).collect()
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.center - other.center).abs().cmple(self.half + other.half).all()
    }

    /// The share of a move after which something `radius` wide first touches it, so that no speed skips over it.
    pub fn first_touch(self, from: Vec2, moved: Vec2, radius: f32) -> Option<f32> {
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for axis in 0..2 {
            let (gap, reach) = (self.center[axis] - from[axis], self.half[axis] + radius);
            if moved[axis] != 0.0 {
                let (first, second) = ((gap - reach) / moved[axis], (gap + reach) / moved[axis]);
                (enters, leaves) = (enters.max(first.min(second)), leaves.min(first.max(second)));
            } else if gap.abs() > reach {
                return None;
            }
        }
        (enters <= leaves).then_some(enters)
    }
}

/// Everything that the shots of a team can hit. A target is there once for each of its boxes.
pub fn targets_of(team: Team, scope: &Scope<'_>) -> Vec<(EntityId, Bounds)> {
    let entities = scope.entities_with(EntityId::NONE, "Hit Box").into_iter();
    entities
        .filter(|&entity| Team::from_value(&scope.output(entity, "Side")) != Some(team))
        .filter_map(|entity| Some((entity, Bounds::of(entity, "Hit Box", scope)?)))
        .flat_map(|(entity, whole)| whole.tender_parts(entity, scope).into_iter().map(move |part| (entity, part)))
        .collect()
}

/// Outlines a box in previews, so that a designer can fit it to the picture.
pub fn preview_box(canvas: &mut Canvas<'_>, size: beatwright_plugin::Vec2, color: Color) {
    if canvas.times().previewing && size.x > 0.0 && size.y > 0.0 {
        canvas.rectangle(Default::default(), size, 0.0, color.faded(0.5)).outline = 0.02;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_touches_a_box_however_long_it_is() {
        let bounds = Bounds { center: glam::vec2(0.0, 5.0), half: Vec2::splat(0.5) };
        let touch = |x: f32, y: f32| bounds.first_touch(glam::vec2(x, 0.0), glam::vec2(0.0, y), 0.5);
        assert_eq!([touch(0.0, 100.0), touch(1.0, 8.0)], [Some(0.04), Some(0.5)]);
        assert_eq!([touch(1.1, 100.0), touch(0.0, 3.9), touch(0.0, -100.0)], [None; 3]);
    }
}
