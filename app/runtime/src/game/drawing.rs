//! Gathering a frame's draw list.

use beatwright_plugin::abi::Phase;
use beatwright_plugin::{DrawList, Frame, Times, Transform};
use beatwright_time::GameTime;

use super::Game;
use super::shared::Shared;
use crate::Outside;

impl Game {
    /// What the game looks like at `now`, which is usually a little after its last step.
    pub fn draw(&mut self, now: GameTime, outside: &mut Outside<'_>) -> &DrawList {
        self.shared.drawn.clear();
        self.shared.adjustments.clear();
        let frame = Frame { times: Times { now, ..self.shared.state.times }, ..Frame::default() };
        for kind in 0..self.shared.registry.kinds().len() {
            self.run(kind, Phase::DRAW, &frame, outside);
        }
        let Shared { world, drawn, adjustments, .. } = &mut self.shared;
        let mut transforms: Vec<Transform> = world.nodes.iter().map(|node| node.parent_from_local).collect();
        for &(node, adjustment) in adjustments.iter() {
            transforms[node] = transforms[node] * adjustment;
        }
        for (index, node) in world.nodes.iter().enumerate() {
            if let Some(parent) = node.parent {
                transforms[index] = transforms[parent] * transforms[index];
            }
        }
        // Items come entity by entity, so one look-up serves a whole run of them.
        let mut placed = Vec::with_capacity(drawn.items.len());
        for run in drawn.items.chunk_by(|first, second| first.entity == second.entity) {
            let Some(node) = world.position(run[0].entity) else { continue };
            placed.extend(run.iter().map(|item| {
                let in_world = beatwright_plugin::DrawItem { transform: transforms[node] * item.transform, ..*item };
                ((world.nodes[node].layer, item.order, node), in_world)
            }));
        }
        placed.sort_by_key(|(depth, _)| *depth);
        drawn.items.clear();
        drawn.items.extend(placed.into_iter().map(|(_, item)| item));
        drawn
    }

    /// What [`Self::draw`] last gave.
    pub fn drawn(&self) -> &DrawList {
        &self.shared.drawn
    }
}
