//! The view, and what is drawn in it.

use beatwright_plugin::abi::{Drawn, Phase, PictureHost};
use beatwright_plugin::{Anchor, Camera, EntityId, Explanation, Restyle, Style, Transform, Vec2, view_in};

use super::Call;
use crate::Influence;
use crate::game::shared::Shared;

impl PictureHost for Call<'_, '_> {
    fn draw(&mut self, list: Drawn<'_>) {
        if self.phase == Phase::DRAW {
            list.add_to(&mut self.shared.drawn);
        }
    }

    fn adjust(&mut self, entity: EntityId, transform: Transform) {
        if let Some(node) = self.shared.world.position(entity).filter(|_| self.phase == Phase::DRAW) {
            self.shared.adjustments.push((node, transform));
        }
    }

    fn fade(&mut self, entity: EntityId, opacity: f32) {
        if let Some(node) = self.shared.world.position(entity).filter(|_| self.phase == Phase::DRAW) {
            self.shared.fades.push((node, opacity.clamp(0.0, 1.0)));
        }
    }

    fn restyle(&mut self, owner: EntityId, styles: &[Restyle]) {
        if self.phase == Phase::DRAW && self.part(owner).is_some() {
            self.shared.styles.give(&self.shared.world, owner, self.kind, styles);
        }
    }

    fn style_of(&mut self, entity: EntityId, part: u32) -> Style {
        let Shared { styles, world, .. } = &*self.shared;
        match part {
            _ if self.phase != Phase::DRAW => Style::PLAIN,
            0 => styles.with_those_above(world, entity),
            _ => styles.of_part(entity, part).unwrap_or(Style::PLAIN),
        }
    }

    fn has_restyled_parts(&mut self, entity: EntityId) -> bool {
        self.phase == Phase::DRAW && self.shared.styles.has_parts_of(entity)
    }

    fn inspected(&mut self) -> EntityId {
        if self.phase == Phase::DRAW { self.shared.inspected } else { EntityId::NONE }
    }

    fn explain(&mut self, explanation: &str) {
        if self.inspected() != EntityId::NONE
            && let Ok(explanation) = serde_json::from_str::<Explanation>(explanation)
            && let Some(table) = self.table_data(&explanation.table)
        {
            self.shared.influences.extend(Influence::of(explanation, &table));
        }
    }

    fn shows_guides(&mut self) -> bool {
        self.phase == Phase::DRAW && self.shared.shows_guides
    }

    fn view_size(&mut self) -> Vec2 {
        let layout = &self.shared.world.layout;
        if self.phase == Phase::DRAW { view_in(self.shared.window, layout.least_view) } else { layout.view }
    }

    fn world_from_view(&mut self) -> Transform {
        self.shared.world.layout.world_from_view
    }

    fn set_camera(&mut self, entity: EntityId, camera: Camera) {
        let Some(node) = self.node_to_lay_out(entity) else { return };
        if self.shared.world.nodes[node].camera.replace(camera) != Some(camera) && self.may_change() {
            self.shared.world.lay_out();
        }
    }

    fn set_anchor(&mut self, entity: EntityId, anchor: Anchor) {
        let Some(node) = self.node_to_lay_out(entity) else { return };
        if self.shared.world.nodes[node].anchor.replace(anchor) != Some(anchor) && self.may_change() {
            self.shared.world.lay_out();
        }
    }
}

impl Call<'_, '_> {
    /// The node whose camera or anchor may be set.
    fn node_to_lay_out(&self, entity: EntityId) -> Option<usize> {
        self.shared.world.position(entity).filter(|_| matches!(self.phase, Phase::PREPARE | Phase::STEP))
    }
}
