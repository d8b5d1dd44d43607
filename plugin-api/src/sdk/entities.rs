//! Reading, moving, copying and removing entities, and changing the scene.

use super::scope::by_entity;
use crate::{Anchor, Camera, Context, EntityId, Field, Pose, Scope, Standing, Transform, Vec2};

impl<'a> Scope<'a> {
    /// The first entity of a name under `root`, or in the whole scene if that is none.
    pub fn find(&self, root: EntityId, name: &str) -> Option<EntityId> {
        Some(self.host.find(root, name)).filter(|&entity| entity != EntityId::NONE)
    }

    /// An entity, then each one above it.
    pub fn lineage(&self, entity: EntityId) -> impl Iterator<Item = EntityId> + use<'a> {
        let scope = *self;
        let all = std::iter::successors(Some(entity), move |&below| Some(scope.parent(below)));
        all.take_while(|&entity| entity != EntityId::NONE)
    }

    /// Each spawned entity that has a component, by a key such as `basics.text`, with the scene's entity that it is a copy
    /// of. They are in the scene's order.
    pub fn copies(&self, component: &str) -> Vec<(EntityId, EntityId)> {
        by_entity(self.host.copies(component))
    }

    /// The entities directly under another, in order. Those under none are the top level.
    pub fn children(&self, entity: EntityId) -> Vec<EntityId> {
        Vec::from_value(&self.host.children(entity)).unwrap_or_default()
    }

    /// An entity's name, or empty if there is no such entity.
    pub fn name_of(&self, entity: EntityId) -> String {
        String::from_value(&self.host.name_of(entity)).unwrap_or_default()
    }

    /// Where any entity stands, with every move so far. `None` if there is no such entity.
    pub fn standing_of(&self, entity: EntityId) -> Option<Standing> {
        Some(self.host.standing_of(entity)).filter(|standing| standing.entity != EntityId::NONE)
    }

    /// Where an entity is in the world.
    pub fn world_position(&self, entity: EntityId) -> Option<Vec2> {
        Some(self.standing_of(entity)?.transform.origin)
    }

    /// An entity's position, rotation and scale within the entity above.
    pub fn pose(&self, entity: EntityId) -> Option<Pose> {
        Some(self.host.pose(entity)).filter(|pose| pose.is_finite())
    }

    /// How much the window shows, in the camera's units. Read it while stepping or drawing: a change prepares nothing.
    pub fn view_size(&self) -> Vec2 {
        self.host.view_size()
    }

    /// Places in the world the rectangle of [`Self::view_size`] around the origin. Without a camera it changes nothing.
    pub fn world_from_view(&self) -> Transform {
        self.host.world_from_view()
    }
}

impl Context<'_> {
    /// Moves, turns and scales an entity within the entity above, at once. The scene's file is not changed.
    pub fn set_pose(&self, entity: EntityId, pose: Pose) {
        self.host.set_pose(entity, pose);
    }

    /// As [`Self::set_pose`], for the position alone.
    pub fn set_position(&self, entity: EntityId, position: Vec2) {
        if let Some(pose) = self.pose(entity) {
            self.set_pose(entity, Pose { position, ..pose });
        }
    }

    /// Moves an entity to a point of the world.
    pub fn set_world_position(&self, entity: EntityId, position: Vec2) {
        self.host.set_world_position(entity, position);
    }

    /// Copies an entity and those under it, as the scene has them, to a position within `parent`, or within the world
    /// if that is none. The copy is shown even if the original is hidden. It exists once this call is over, but can be
    /// posed, called and flagged at once. `None` if it cannot be made, which the host reports.
    pub fn spawn(&self, original: EntityId, parent: EntityId, position: Vec2) -> Option<EntityId> {
        Some(self.host.spawn(self.entity(), original, parent, position)).filter(|&copy| copy != EntityId::NONE)
    }

    /// Removes an entity and those under it, once this call is over.
    pub fn despawn(&self, entity: EntityId) {
        self.host.despawn(entity);
    }

    /// Starts a scene afresh, by its name or path, as this step ends. Save data and the player's settings stay.
    pub fn load_scene(&self, scene: &str) {
        self.host.load_scene(self.entity(), scene);
    }

    /// Starts this scene afresh, as this step ends.
    pub fn restart_scene(&self) {
        self.load_scene("");
    }

    /// Ends the game as this step ends.
    pub fn quit(&self) {
        self.host.quit();
    }

    /// Makes this entity a camera until it is next prepared, so say it while preparing and whenever it changes.
    pub fn set_camera(&self, camera: Camera) {
        self.host.set_camera(self.entity(), camera);
    }

    /// While preparing: ties this entity to a point of the view.
    pub fn set_anchor(&self, anchor: Anchor) {
        self.host.set_anchor(self.entity(), anchor);
    }
}
