//! Where there is room to walk, and how far it is.

use std::collections::BTreeSet;

use super::{Bounds, Level, Role, Spot, VOID};

const CLOSED: u16 = u16::MAX;
const UNREACHED: u16 = u16::MAX - 1;

/// One flood from the player serves every chaser, however many there are.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    bounds: Bounds,
    /// What `distances` is before a flood.
    ground: Vec<u16>,
    distances: Vec<u16>,
    /// The last flood's tiles, nearest first.
    reached: Vec<u32>,
    /// Where enemies stand. It is clear between beats.
    crowd: Vec<u16>,
}

impl Terrain {
    /// With the doors on `cleared` open.
    pub fn new(level: &Level, cleared: &BTreeSet<Spot>) -> Self {
        let is_solid =
            |kind: u16| kind == VOID || matches!(level.kinds[usize::from(kind)].role, Role::Wall | Role::Door);
        let ground: Vec<_> = level.cells.iter().map(|kind| if is_solid(*kind) { CLOSED } else { UNREACHED }).collect();
        let (distances, crowd) = (ground.clone(), vec![0; ground.len()]);
        let mut terrain = Self { bounds: level.bounds, ground, distances, reached: Vec::new(), crowd };
        let is_door = |spot: &&Spot| level.kind_at(**spot).is_some_and(|kind| kind.role == Role::Door);
        cleared.iter().filter(is_door).for_each(|door| terrain.open(*door));
        terrain
    }

    pub fn is_open(&self, spot: Spot) -> bool {
        self.bounds.index(spot).is_some_and(|index| self.ground[index] != CLOSED)
    }

    /// It has to be a painted tile.
    pub fn open(&mut self, spot: Spot) {
        self.bounds.index(spot).into_iter().for_each(|index| self.ground[index] = UNREACHED);
    }

    pub fn close(&mut self, spot: Spot) {
        self.bounds.index(spot).into_iter().for_each(|index| self.ground[index] = CLOSED);
    }

    /// Works out how many steps each tile is from one, up to so many.
    pub fn flood(&mut self, from: Spot, farthest: Option<u32>) {
        let farthest = farthest.unwrap_or(u32::MAX).min(u32::from(UNREACHED) - 1);
        self.distances.copy_from_slice(&self.ground);
        self.reached.clear();
        let Some(start) = self.bounds.index(from).filter(|_| self.is_open(from)) else { return };
        let (distances, width) = (&mut self.distances[..], self.bounds.width as usize);
        // Walls are too irregular to predict, so each neighbour is written to the queue and only counted if it is new.
        self.reached.resize(distances.len() + 1, 0);
        let queue = &mut self.reached[..];
        (queue[0], distances[start]) = (start as u32, 0);
        let (mut done, mut end) = (0, 1);
        while done < end && u32::from(distances[queue[done] as usize]) < farthest {
            let here = queue[done] as usize;
            let onward = distances[here] + 1;
            for next in [here + 1, here + width, here - 1, here - width] {
                let is_new = distances[next] == UNREACHED;
                distances[next] = std::hint::select_unpredictable(is_new, onward, distances[next]);
                queue[end] = next as u32;
                end += usize::from(is_new);
            }
            done += 1;
        }
        self.reached.truncate(end);
    }

    /// How far the last flood found a tile to be, if it got there.
    pub fn distance(&self, spot: Spot) -> Option<u32> {
        Some(self.distances[self.bounds.index(spot)?]).filter(|steps| *steps < UNREACHED).map(u32::from)
    }

    /// The tiles that the last flood got to, nearest first.
    pub fn reached(&self) -> impl Iterator<Item = Spot> {
        self.reached.iter().map(|index| self.bounds.spot(*index as usize))
    }

    /// Counts an enemy in or, with -1, out.
    pub fn add_to_crowd(&mut self, spot: Spot, count: i16) {
        self.bounds.index(spot).into_iter().for_each(|at| self.crowd[at] = self.crowd[at].wrapping_add_signed(count));
    }

    pub fn is_crowded(&self, spot: Spot) -> bool {
        self.bounds.index(spot).is_some_and(|index| self.crowd[index] > 0)
    }
}
