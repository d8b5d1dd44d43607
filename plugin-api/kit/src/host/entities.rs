//! Entities and scenes.

use beatwright_plugin::abi::EntityHost;
use beatwright_plugin::time::GameTime;
use beatwright_plugin::{EntityId, Flag, Pose, Standing, Value, Vec2};

use super::list;
use crate::world::{Entity, World};

impl EntityHost for World {
    fn parent(&mut self, entity: EntityId) -> EntityId {
        self.entity(entity).map_or(EntityId::NONE, |entity| entity.parent)
    }

    fn children(&mut self, entity: EntityId) -> Value {
        list(self.family(entity).filter(|(_, child)| child.parent == entity).map(|(id, _)| id))
    }

    fn find(&mut self, root: EntityId, name: &str) -> EntityId {
        self.family(root).find(|(_, entity)| entity.name == name).map_or(EntityId::NONE, |(id, _)| id)
    }

    fn name_of(&mut self, entity: EntityId) -> Value {
        self.entity(entity).map_or(Value::Empty, |entity| entity.name.as_str().into())
    }

    fn standing_of(&mut self, entity: EntityId) -> Standing {
        self.standing(entity)
    }

    fn pose(&mut self, entity: EntityId) -> Pose {
        self.entity(entity).map_or(Pose::NOWHERE, |entity| entity.pose)
    }

    fn set_pose(&mut self, entity: EntityId, pose: Pose) {
        if let Some(entity) = self.entity_mut(entity).filter(|_| pose.is_finite()) {
            entity.pose = pose;
        }
    }

    fn set_world_position(&mut self, entity: EntityId, position: Vec2) {
        let (parent, pose) = (self.parent(entity), self.pose(entity));
        self.set_pose(entity, Pose { position: self.standing(parent).transform.inverse().apply(position), ..pose });
    }

    fn set_flag(&mut self, entity: EntityId, flag: Flag, on: bool, time: GameTime) {
        if self.may_change {
            self.switch_flag(entity, flag, on, time);
        }
    }

    fn spawn(&mut self, _: EntityId, original: EntityId, parent: EntityId, position: Vec2) -> EntityId {
        let Some(original) = self.entity_mut(original).cloned() else { return EntityId::NONE };
        self.add_entity(Entity { parent, pose: Pose { position, ..original.pose }, ..original })
    }

    fn despawn(&mut self, entity: EntityId) {
        if self.entity_mut(entity).is_some() {
            let family: Vec<_> = self.family(entity).map(|(id, _)| id.0).collect();
            self.effects.entities.retain(|id, _| !family.contains(id));
        }
    }

    fn load_scene(&mut self, _: EntityId, scene: &str) {
        if self.may_change {
            self.effects.next_scene = Some(scene.into());
        }
    }

    fn quit(&mut self) {
        self.effects.has_quit |= self.may_change;
    }
}
