//! Gathering a frame's draw list, and the view that it is of.

use beatwright_plugin::abi::{Frame, Phase};
use beatwright_plugin::{DrawList, EntityId, Times, Transform, VIEW_SIZE, Vec2, view_in};
use beatwright_time::GameTime;

use super::Game;
use super::shared::Shared;
use crate::Outside;
use crate::world::{Layout, handle};

impl Game {
    /// Tells the game the shape of its window, in any unit. Its picture follows at once, and its steps from the next on.
    pub fn set_view(&mut self, size: Vec2) {
        self.shared.window = view_in(size, VIEW_SIZE);
        if self.times().previewing {
            self.shared.follow_window(self.shared.window);
        }
    }

    /// What the game looks like at `now`, which is usually a little after its last step.
    pub fn draw(&mut self, now: GameTime, outside: &mut Outside<'_>) -> &DrawList {
        self.gather(now, true, outside)
    }

    /// As [`Self::draw`], but in the world's own coordinates, wherever the camera is.
    pub fn draw_world(&mut self, now: GameTime, outside: &mut Outside<'_>) -> &DrawList {
        self.gather(now, false, outside)
    }

    /// For a preview: what the game will look like as it starts, without what components show only to a designer.
    pub(crate) fn draw_unstarted(&mut self, outside: &mut Outside<'_>) -> &DrawList {
        self.shared.state.times.previewing = false;
        self.draw(GameTime::ZERO, outside);
        self.shared.state.times.previewing = true;
        &self.shared.drawn
    }

    /// What [`Self::draw`] or [`Self::draw_world`] last gave.
    pub fn drawn(&self) -> &DrawList {
        &self.shared.drawn
    }

    /// Where the entity with this id is in the world.
    pub fn world_transform(&self, entity: &str) -> Option<Transform> {
        Some(self.shared.world.node(handle(entity))?.standing.transform)
    }

    /// Where each of the scene's entities is in the world, in the scene's order.
    pub fn placements(&self) -> Vec<Transform> {
        let world = &self.shared.world;
        let place = |entity| world.node(entity).map_or(Transform::IDENTITY, |node| node.standing.transform);
        world.blueprint.designs.iter().map(|design| place(design.entity)).collect()
    }

    /// As [`Self::world_from_window`] and [`Self::placements`], but with what the last frame did to the picture alone, if
    /// that was of a scrubbed position.
    pub fn places_as_drawn(&self) -> (Transform, Vec<Transform>) {
        self.shared.scrubbed_places.clone().unwrap_or_else(|| (self.world_from_window(), self.placements()))
    }

    /// Places in the world a rectangle of [`Self::view_size`] around the origin, which is what the window shows.
    pub fn world_from_window(&self) -> Transform {
        self.shared.world.layout.world_from_window()
    }

    /// The window's size, in the units of a finished list.
    pub fn view_size(&self) -> Vec2 {
        self.shared.window
    }

    /// The position in the scene of an entity, or of the one that it is a copy of.
    pub fn position_of(&self, entity: EntityId) -> Option<usize> {
        Some(self.shared.world.node(entity)?.source)
    }

    /// For a preview: shows the entities at these positions of the scene although they start hidden, until the next call.
    pub fn reveal(&mut self, positions: &[usize]) {
        let Shared { state, world, .. } = &mut self.shared;
        let designs = positions.iter().filter_map(|&position| world.blueprint.designs.get(position));
        let revealed = designs.map(|design| design.entity).collect();
        if std::mem::replace(&mut state.flags.revealed, revealed) != state.flags.revealed {
            state.flags.apply(world);
        }
    }

    fn gather(&mut self, now: GameTime, through_camera: bool, outside: &mut Outside<'_>) -> &DrawList {
        // Until its first step a scene has not closed its panels, so the one before stays on show.
        if self.shared.state.is_arriving {
            return &self.shared.drawn;
        }
        self.shared.drawn.clear();
        self.shared.adjustments.clear();
        self.shared.fades.clear();
        self.shared.influences.clear();
        self.shared.styles.begin_frame(&self.shared.world);
        let frame = Frame { times: Times { now, ..self.shared.state.times }, ..Frame::default() };
        for kind in 0..self.shared.registry.kinds().len() {
            self.run(kind, Phase::DRAW, &frame, outside);
        }
        let Shared { world, drawn, adjustments, fades, styles, window, scrubbed, scrubbed_places, .. } =
            &mut self.shared;
        let mut locals: Vec<Transform> = world.nodes.iter().map(|node| node.parent_from_local).collect();
        for &(node, adjustment) in adjustments.iter() {
            locals[node] = locals[node] * adjustment;
        }
        let mut opacities = vec![1.0; world.nodes.len()];
        for &(node, opacity) in fades.iter() {
            opacities[world.family(node)].iter_mut().for_each(|other| *other *= opacity);
        }
        let tints = styles.apply_to_entities(world, &mut locals, &mut opacities);
        let layout = Layout::seen(&world.nodes, *window, &styles.of_view(), |node| locals[node]);
        *scrubbed_places = scrubbed.map(|_| {
            let place =
                |entity| world.position(entity).map_or(Transform::IDENTITY, |node| layout.world_from_node(node));
            (layout.world_from_window(), world.blueprint.designs.iter().map(|design| place(design.entity)).collect())
        });
        let list_from_world = if through_camera { layout.world_from_window().inverse() } else { Transform::IDENTITY };
        // Items come entity by entity, so one look-up serves a whole run of them.
        let (mut depths, mut index) = (Vec::with_capacity(drawn.items.len()), 0..);
        for run in drawn.items.chunk_by_mut(|first, second| first.entity == second.entity) {
            let node = world.position(run[0].entity).filter(|&node| opacities[node] > 0.0);
            let place = node.map(|node| (node, list_from_world * layout.world_from_node(node)));
            if let Some(node) = node {
                styles.apply_to_items(run, tints.get(node), || layout.world_from_node(node));
            }
            for (item, index) in run.iter_mut().zip(&mut index) {
                let Some((node, list_from_entity)) = place.filter(|_| item.entity != EntityId::NONE) else { continue };
                item.transform = if item.in_world { list_from_world } else { list_from_entity } * item.transform;
                if opacities[node] < 1.0 {
                    [item.color, item.end_color] =
                        [item.color, item.end_color].map(|color| color.faded(opacities[node]));
                }
                depths.push((world.nodes[node].layer, item.order, node, index));
            }
        }
        // Items are large, so they move once at most, and not at all if they came in order.
        if depths.len() < drawn.items.len() || !depths.is_sorted() {
            depths.sort();
            drawn.items = depths.into_iter().map(|(.., index): (_, _, _, usize)| drawn.items[index]).collect();
        }
        drawn.background = layout.background;
        drawn
    }
}
