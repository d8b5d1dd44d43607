//! A level: what is on each tile before anything has moved.

mod checks;
pub mod kinds;
mod reading;
mod route;
mod spot;
mod terrain;

use std::collections::BTreeMap;

pub use kinds::{Kind, Role};
pub use reading::{Columns, ID_COLUMN, MOVES_COLUMN, TILE_COLUMN, X_COLUMN, Y_COLUMN};
pub use route::{Route, Step};
pub use spot::{DIRECTIONS, REACH, Spot, action_of, opposite};
pub use terrain::Terrain;

/// In [`Level::cells`], where nothing is painted.
const VOID: u16 = u16::MAX;

/// An enemy, where it starts.
#[derive(Clone, Debug)]
pub struct Spawn {
    pub home: Spot,
    kind: u16,
    /// In place of its kind's.
    route: Option<Route>,
}

/// A rectangle of tiles. Its outermost ones are void, so that every painted tile has four neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub corner: Spot,
    pub width: i32,
    pub height: i32,
}

impl Bounds {
    pub fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    pub fn index(self, spot: Spot) -> Option<usize> {
        let (x, y) = (spot.x - self.corner.x, spot.y - self.corner.y);
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    fn spot(self, index: usize) -> Spot {
        Spot::new(self.corner.x + index as i32 % self.width, self.corner.y + index as i32 / self.width)
    }
}

#[derive(Debug, Default)]
pub struct Level {
    pub kinds: Vec<Kind>,
    pub bounds: Bounds,
    /// Each tile's place among the kinds, row by row.
    cells: Vec<u16>,
    pub start: Option<Spot>,
    /// In the order of their homes.
    pub spawns: Vec<Spawn>,
    /// The tiles that have IDs, each with the part that it is drawn as, by which level events find it.
    pub parts: BTreeMap<Spot, u32>,
}

impl Level {
    pub fn kind_index(&self, spot: Spot) -> Option<usize> {
        Some(self.cells[self.bounds.index(spot)?]).filter(|kind| *kind != VOID).map(usize::from)
    }

    pub fn kind_at(&self, spot: Spot) -> Option<&Kind> {
        Some(&self.kinds[self.kind_index(spot)?])
    }

    /// Every painted tile of a role.
    pub fn all(&self, role: Role) -> impl Iterator<Item = (Spot, &Kind)> {
        let painted = self.cells.iter().enumerate().filter(|(_, kind)| **kind != VOID);
        let kinds = painted.map(|(index, kind)| (index, &self.kinds[usize::from(*kind)]));
        kinds.filter(move |(_, kind)| kind.role == role).map(|(index, kind)| (self.bounds.spot(index), kind))
    }

    pub fn kind_of(&self, spawn: &Spawn) -> &Kind {
        &self.kinds[usize::from(spawn.kind)]
    }

    /// Whether an enemy neither moves nor can be struck, as spikes do. Other enemies take it for floor.
    pub fn is_fixture(&self, spawn: &Spawn) -> bool {
        self.kind_of(spawn).health == 0 && self.route_of(spawn).stands_still()
    }

    pub fn route_of<'a>(&'a self, spawn: &'a Spawn) -> &'a Route {
        spawn.route.as_ref().unwrap_or(&self.kind_of(spawn).route)
    }
}
