//! The open scene as it is drawn, measured so that it can be pointed at.

use std::ops::Range;
use std::sync::Arc;

use beatwright_plugin::{DrawItem, DrawList, Shape, VIEW_SIZE};
use beatwright_project::{Project, Scene};
use beatwright_runtime::Game;
use glam::{Affine2, Vec2};

use super::Bounds;
use crate::panels::hierarchy::starts_hidden;

/// Gives the width and height that a text item takes, in its own units. Only a window has the fonts to know.
pub type Ruler = dyn Fn(&DrawList, &DrawItem, &Project) -> beatwright_plugin::Vec2;

/// What covers this much of the game's frame each way is a backdrop, over which a drag selects instead of moving.
const BACKDROP_SHARE: f32 = 0.75;

/// One drawn item.
struct Patch {
    /// The position of its entity in the scene.
    owner: usize,
    /// In its own units. Empty if it cannot be seen.
    bounds: Bounds,
}

/// The scene in the world's coordinates. Entities go by their positions in the scene.
#[derive(Default)]
pub struct Stage {
    /// The version of the scene that it is of.
    pub scene: Arc<Scene>,
    /// What the scene's camera shows, where that is not the usual frame.
    pub camera: Option<[Vec2; 4]>,
    pub(super) list: DrawList,
    patches: Vec<Patch>,
    pub(super) placements: Vec<Affine2>,
    /// What each entity itself draws.
    bounds: Vec<Bounds>,
    is_shown: Vec<bool>,
}

/// A guess for where there are no fonts.
fn rough_size(list: &DrawList, item: &DrawItem, _: &Project) -> beatwright_plugin::Vec2 {
    let lines = list.text_of(item).lines();
    let longest = lines.clone().map(|line| line.chars().count()).max().unwrap_or(0);
    (Vec2::new(longest as f32 * 0.55, lines.count() as f32 * 1.2) * item.size.y).into()
}

fn fills_the_frame(bounds: Bounds) -> bool {
    bounds.size().cmpge(Vec2::from(VIEW_SIZE) * BACKDROP_SHARE).all()
}

impl Stage {
    /// `game` has just drawn the world, with the `revealed` entities shown although they start hidden.
    pub(super) fn of(game: &Game, revealed: &[usize], ruler: Option<&Ruler>, project: &Project) -> Self {
        let (scene, list) = (Arc::clone(game.scene()), game.drawn().clone());
        let mut bounds = vec![Bounds::EMPTY; scene.entities.len()];
        let patch = |item: &DrawItem| {
            let own = match item.shape {
                Shape::TEXT => {
                    let size = Vec2::from(ruler.unwrap_or(&rough_size)(&list, item, project));
                    Bounds::centered(size).through(Affine2::from_translation(Vec2::X * (0.5 - item.align) * size.x))
                }
                _ => Bounds::centered(item.size.into()),
            };
            let (owner, in_world) = (game.position_of(item.entity).unwrap_or(0), own.through(item.transform.into()));
            let is_seen =
                item.color.0[3].max(item.end_color.0[3]) > 0 && own.size().x > 0.0 && in_world.size().is_finite();
            if is_seen {
                bounds[owner] = bounds[owner].union(in_world);
            }
            Patch { owner, bounds: if is_seen { own } else { Bounds::EMPTY } }
        };
        let patches = list.items.iter().map(patch).collect();
        let mut is_shown: Vec<bool> = Vec::with_capacity(scene.entities.len());
        for (position, entity) in scene.entities.iter().enumerate() {
            let is_on = !starts_hidden(entity) || revealed.binary_search(&position).is_ok();
            is_shown.push(is_on && entity.parent.is_none_or(|parent| is_shown[parent]));
        }
        let (window, placements) = game.places_as_drawn();
        let (window, frame) = (Affine2::from(window), Bounds::centered(VIEW_SIZE.into()));
        let camera = (!window.abs_diff_eq(Affine2::IDENTITY, 1e-4)).then(|| frame.corners(window));
        let placements = placements.into_iter().map(Into::into).collect();
        Self { scene, camera, list, patches, placements, bounds, is_shown }
    }

    /// The entity that each of the list's items belongs to.
    pub(super) fn owners(&self) -> impl Iterator<Item = usize> {
        self.patches.iter().map(|patch| patch.owner)
    }

    /// The entities that draw nothing, each with its place.
    pub fn markers(&self) -> impl DoubleEndedIterator<Item = (usize, Vec2)> {
        let unseen =
            (0..self.bounds.len()).filter(|&position| self.is_shown[position] && self.bounds[position].is_empty());
        unseen.map(|position| (position, self.placements[position].translation))
    }

    /// What an entity itself takes up: what it draws, or else its place.
    pub fn extent(&self, position: usize) -> Bounds {
        let place = || Bounds::of([self.placements[position].translation]);
        Some(self.bounds[position]).filter(|bounds| !bounds.is_empty()).unwrap_or_else(place)
    }

    /// What an entity and those under it draw, or else its place.
    pub fn family_extent(&self, position: usize) -> Bounds {
        self.bounds[self.scene.family(position)]
            .iter()
            .copied()
            .reduce(Bounds::union)
            .filter(|bounds| !bounds.is_empty())
            .unwrap_or_else(|| self.extent(position))
    }

    /// What some entities draw, in other coordinates than the world's.
    pub(super) fn bounds_within(&self, entities: Range<usize>, box_from_world: Affine2) -> Bounds {
        let theirs = self.patches.iter().zip(&self.list.items).filter(|(patch, _)| entities.contains(&patch.owner));
        let each = theirs.map(|(patch, item)| patch.bounds.through(box_from_world * Affine2::from(item.transform)));
        each.fold(Bounds::EMPTY, Bounds::union)
    }

    /// What each entity draws that draws anything.
    pub(super) fn drawn(&self) -> impl Iterator<Item = (usize, Bounds)> {
        self.bounds.iter().copied().enumerate().filter(|(_, bounds)| !bounds.is_empty())
    }

    /// Whether an entity is a backdrop, or part of an instance that is one as a whole.
    pub(super) fn is_backdrop(&self, position: usize) -> bool {
        let whole = self.whole_of(position);
        fills_the_frame(if self.scene.entities[whole].origin.is_some() {
            self.family_extent(whole)
        } else {
            self.extent(whole)
        })
    }

    /// The entities at a point, in the order in which clicks go through them. `reach` is how near counts as on a marker
    /// or a thin line. An instance of a prefab comes before its parts, unless one of them is `selected`.
    pub fn pick(&self, point: Vec2, reach: f32, selected: Option<usize>) -> Vec<usize> {
        let is_hit = |(patch, item): &(&Patch, &DrawItem)| {
            if !self.bounds[patch.owner].padded(Vec2::splat(reach)).contains(point) || patch.bounds.is_empty() {
                return false;
            }
            let world_from_item = Affine2::from(item.transform);
            let least = reach / Vec2::new(world_from_item.x_axis.length(), world_from_item.y_axis.length());
            let offset = world_from_item.inverse().transform_point2(point) - patch.bounds.center();
            let outwards = offset / (patch.bounds.size().max(least) / 2.0);
            if item.shape == Shape::ELLIPSE { outwards.length() <= 1.0 } else { outwards.abs().cmple(Vec2::ONE).all() }
        };
        let drawn = self.patches.iter().zip(&self.list.items).rev().filter(is_hit).map(|(patch, _)| patch.owner);
        let (backdrops, drawn): (Vec<_>, Vec<_>) = drawn.partition(|&position| fills_the_frame(self.bounds[position]));
        // A group's marker often lies on what is in the group, which must stay the first thing that a click gets.
        let markers =
            self.markers().rev().filter(|(_, place)| place.distance(point) <= reach).map(|(position, _)| position);
        let (alone, groups): (Vec<_>, Vec<_>) = markers.partition(|&position| self.scene.family(position).len() == 1);
        let mut seen = std::collections::HashSet::new();
        let hits = [alone, drawn, groups, backdrops].into_iter().flatten();
        let entered =
            selected.filter(|&part| self.scene.entities[part].is_within_instance()).map(|part| self.whole_of(part));
        let with_whole = |part: usize| match self.whole_of(part) {
            whole if Some(whole) == entered => [part, whole],
            whole => [whole, part],
        };
        hits.flat_map(with_whole).filter(|&position| seen.insert(position)).collect()
    }

    /// The instance that an entity is part of, or else itself.
    fn whole_of(&self, position: usize) -> usize {
        self.scene.lineage(position).find(|&above| !self.scene.entities[above].is_within_instance()).unwrap_or(position)
    }

    /// The entities that lie wholly in a rectangle. A group or an instance does when all that is in it does.
    pub fn within(&self, area: Bounds) -> Vec<usize> {
        let is_within = |&position: &usize| {
            let entity = &self.scene.entities[position];
            self.is_shown[position] && !entity.is_within_instance() && area.encloses(self.family_extent(position))
        };
        (0..self.bounds.len()).filter(is_within).collect()
    }
}
