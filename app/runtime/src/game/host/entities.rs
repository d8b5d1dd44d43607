//! Entities and scenes.

use beatwright_plugin::abi::{ComponentHost, EntityHost};
use beatwright_plugin::{EntityId, Flag, Pose, Severity, Standing, Value, Vec2};
use beatwright_time::GameTime;

use super::Call;
use crate::game::shared::Request;

impl EntityHost for Call<'_, '_> {
    fn parent(&mut self, entity: EntityId) -> EntityId {
        let world = &self.shared.world;
        world
            .node(entity)
            .and_then(|node| node.parent)
            .map_or(EntityId::NONE, |parent| world.nodes[parent].standing.entity)
    }

    fn children(&mut self, entity: EntityId) -> Value {
        Value::List(self.shared.world.children(entity).map(Value::from).collect())
    }

    fn find(&mut self, root: EntityId, name: &str) -> EntityId {
        self.shared.state.population.find(&self.shared.world, root, name).unwrap_or_default()
    }

    fn name_of(&mut self, entity: EntityId) -> Value {
        let world = &self.shared.world;
        world.position(entity).map_or(Value::Empty, |node| world.authored(node).name.as_str().into())
    }

    fn standing_of(&mut self, entity: EntityId) -> Standing {
        self.shared.world.node(entity).map_or(Standing::NOWHERE, |node| node.standing)
    }

    fn pose(&mut self, entity: EntityId) -> Pose {
        self.shared.state.population.pose(&self.shared.world, entity).unwrap_or(Pose::NOWHERE)
    }

    fn set_pose(&mut self, entity: EntityId, pose: Pose) {
        if self.may_change() {
            self.shared.state.population.set_pose(&mut self.shared.world, entity, pose);
        }
    }

    fn set_world_position(&mut self, entity: EntityId, position: Vec2) {
        if self.may_change() {
            self.shared.state.population.set_world_position(&mut self.shared.world, entity, position);
        }
    }

    fn set_flag(&mut self, entity: EntityId, flag: Flag, on: bool, time: GameTime) {
        if self.may_pose() {
            let keeper = self.part(entity).map(|_| self.kind);
            self.shared.requests.push(Request::Flag { entity, flag, on, time, keeper });
        }
    }

    fn spawn(&mut self, from: EntityId, original: EntityId, parent: EntityId, position: Vec2) -> EntityId {
        if !self.may_change() {
            return EntityId::NONE;
        }
        let spawned = self.shared.state.population.spawn(&self.shared.world, original, parent, position);
        self.shared.needs_populating |= spawned.is_ok();
        self.shared.has_spawned |= spawned.is_ok();
        spawned.inspect_err(|cause| self.report(from, Severity::ERROR, "", cause)).unwrap_or_default()
    }

    fn despawn(&mut self, entity: EntityId) {
        if self.may_change() {
            self.shared.requests.push(Request::Despawn(entity));
        }
    }

    fn load_scene(&mut self, from: EntityId, scene: &str) {
        if self.may_change()
            && let Err(cause) = self.shared.choose_next_scene(scene, self.outside)
        {
            self.report(from, Severity::ERROR, "", &cause);
        }
    }

    fn quit(&mut self) {
        self.shared.state.has_quit |= self.may_change();
    }
}
