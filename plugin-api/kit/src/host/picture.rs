//! The view, and what is drawn in it.

use beatwright_plugin::abi::{Drawn, PictureHost};
use beatwright_plugin::{Anchor, Camera, EntityId, Restyle, Style, Transform, VIEW_SIZE, Vec2};

use crate::world::World;

impl PictureHost for World {
    fn draw(&mut self, list: Drawn<'_>) {
        list.add_to(&mut self.drawn);
    }

    // A rig has one component and no editor, so nothing gives a style or asks for guides.
    fn style_of(&mut self, _: EntityId, _: u32) -> Style {
        Style::PLAIN
    }

    fn has_restyled_parts(&mut self, _: EntityId) -> bool {
        false
    }

    fn inspected(&mut self) -> EntityId {
        EntityId::NONE
    }

    fn shows_guides(&mut self) -> bool {
        false
    }

    fn view_size(&mut self) -> Vec2 {
        VIEW_SIZE
    }

    fn world_from_view(&mut self) -> Transform {
        Transform::IDENTITY
    }

    // These reach only the window and the editor.
    fn adjust(&mut self, _: EntityId, _: Transform) {}
    fn fade(&mut self, _: EntityId, _: f32) {}
    fn restyle(&mut self, _: EntityId, _: &[Restyle]) {}
    fn explain(&mut self, _: &str) {}
    fn set_camera(&mut self, _: EntityId, _: Camera) {}
    fn set_anchor(&mut self, _: EntityId, _: Anchor) {}
}
