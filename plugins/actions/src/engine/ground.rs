//! The terrain, as it stands in one step.

use beatwright_plugin::EntityId;
use foldhash::HashMap;
use glam::Vec2;

use super::{Bounds, Index};

/// One box of terrain.
#[derive(Clone, Copy)]
pub struct Slab {
    pub entity: EntityId,
    pub is_one_way: bool,
}

pub struct Ground {
    pub slabs: Index<Slab>,
    corners: HashMap<EntityId, Vec2>,
}

impl Ground {
    pub fn of(slabs: Vec<(Bounds, Slab)>) -> Self {
        let corners = slabs.iter().map(|(bounds, slab)| (slab.entity, Self::corner(*bounds))).collect();
        Self { slabs: slabs.into_iter().collect(), corners }
    }

    /// The point of a slab that those on it move with.
    pub fn corner(bounds: Bounds) -> Vec2 {
        Vec2::new(bounds.center().x, bounds.max.y)
    }

    pub fn corner_of(&self, entity: EntityId) -> Option<Vec2> {
        self.corners.get(&entity).copied()
    }

    pub fn is_solid_at(&self, bounds: Bounds) -> bool {
        self.slabs.touching(bounds).any(|(_, slab)| !slab.is_one_way)
    }
}
