//! The box around the selection, and the handles on it.

use glam::{Affine2, Vec2};

use super::{Bounds, Stage};
use crate::poses::is_invertible;

/// How near the pointer must be to a handle or a marker, in points.
pub(super) const REACH: f32 = 7.0;
/// The least that the box measures each way, so that its handles keep apart.
const LEAST_SIDE: f32 = 32.0;
/// A side that is shorter than this has no handle in its middle.
const LEAST_SIDE_WITH_HANDLE: f32 = 48.0;
const TURN_STALK: f32 = 24.0;

/// What a drag can take hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// The point that the selection turns about.
    Move,
    /// The knob above the box.
    Turn,
    /// A corner or the middle of a side, each way -1, 0 or 1 from the box's middle.
    Stretch(Vec2),
}

/// The box around the selection. It lies along a single entity's own axes, and upright around several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SelectionBox {
    /// Places it.
    pub world_from_box: Affine2,
    /// What is selected, in its own coordinates. Its origin is what the selection turns about.
    pub bounds: Bounds,
}

impl SelectionBox {
    /// `tops` are the selected entities that are not under another.
    pub(super) fn around(stage: &Stage, tops: &[usize]) -> Option<Self> {
        if let [only] = *tops
            && is_invertible(stage.placements[only])
        {
            let world_from_box = stage.placements[only];
            let bounds = stage.bounds_within(stage.scene.family(only), world_from_box.inverse());
            return Some(Self {
                world_from_box,
                bounds: if bounds.is_empty() { Bounds::of([Vec2::ZERO]) } else { bounds },
            });
        }
        let bounds = tops.iter().map(|&top| stage.family_extent(top)).reduce(Bounds::union)?;
        Some(Self {
            world_from_box: Affine2::from_translation(bounds.center()),
            bounds: Bounds::centered(bounds.size()),
        })
    }

    /// What the selection turns about.
    pub fn pivot(&self) -> Vec2 {
        self.world_from_box.translation
    }

    fn points_per_own_unit(&self, points_per_unit: f32) -> Vec2 {
        Vec2::new(self.world_from_box.x_axis.length(), self.world_from_box.y_axis.length()) * points_per_unit
    }

    /// The box as it is shown, which is never too small to take hold of.
    pub fn shown(&self, points_per_unit: f32) -> Bounds {
        let lacking = LEAST_SIDE / self.points_per_own_unit(points_per_unit) - self.bounds.size();
        self.bounds.padded(lacking.max(Vec2::ZERO) / 2.0)
    }

    /// Each handle with its place in the world.
    pub fn handles(&self, points_per_unit: f32) -> Vec<(Handle, Vec2)> {
        let shown = self.shown(points_per_unit);
        let at = |side| self.world_from_box.transform_point2(shown.towards(side));
        let has_room =
            (shown.size() * self.points_per_own_unit(points_per_unit)).cmpge(Vec2::splat(LEAST_SIDE_WITH_HANDLE));
        let sides = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| Vec2::new(x, y)));
        let sides =
            sides.filter(|side| *side != Vec2::ZERO && (side.x != 0.0 || has_room.x) && (side.y != 0.0 || has_room.y));
        let knob = at(Vec2::Y) + self.world_from_box.y_axis.normalize_or_zero() * TURN_STALK / points_per_unit;
        sides
            .map(|side| (Handle::Stretch(side), at(side)))
            .chain([(Handle::Turn, knob), (Handle::Move, self.pivot())])
            .collect()
    }

    /// The handle that is nearest to a point, if one is near.
    pub fn handle_at(&self, point: Vec2, points_per_unit: f32) -> Option<Handle> {
        // The dot is drawn over a handle that lies in the same place, and so wins.
        let lead = |handle| if handle == Handle::Move { 1.0 } else { 0.0 };
        let handles = self.handles(points_per_unit).into_iter();
        let distances = handles.map(|(handle, place)| (handle, place.distance(point) * points_per_unit - lead(handle)));
        let near = distances.filter(|(_, distance)| *distance <= REACH);
        near.min_by(|first, second| first.1.total_cmp(&second.1)).map(|(handle, _)| handle)
    }
}
