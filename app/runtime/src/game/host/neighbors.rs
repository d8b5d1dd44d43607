//! Other components' messages, actions, outputs and settings.

use beatwright_plugin::abi::NeighborHost;
use beatwright_plugin::{EntityId, Message, Value};
use beatwright_time::GameTime;

use super::Call;
use crate::ENTITY_INFO;
use crate::game::networking::json;
use crate::game::shared::{Request, Shared};

impl NeighborHost for Call<'_, '_> {
    fn send(&mut self, from: EntityId, name: &str, data: &Value, time: GameTime) {
        if self.may_change() && !name.is_empty() {
            self.shared.send(Message { time, name: name.into(), from, data: data.clone() });
        }
    }

    fn call(&mut self, from: EntityId, to: EntityId, action: &str, argument: &Value) {
        if self.may_change() {
            let (caller, argument) = ((from, self.kind), argument.clone());
            self.shared.requests.push(Request::Action { caller, entity: to, action: action.into(), argument });
        }
    }

    fn has_action(&mut self, entity: EntityId, action: &str) -> bool {
        let mut infos = self.shared.infos(entity).into_iter().flatten();
        infos.any(|(_, info)| info.actions.iter().any(|known| known.name == action))
    }

    fn output(&mut self, entity: EntityId, name: &str) -> Value {
        let Shared { world, registry, .. } = &*self.shared;
        world.node(entity).and_then(|node| world.output(node, name, registry)).cloned().unwrap_or_default()
    }

    fn entities_with(&mut self, root: EntityId, output: &str) -> Value {
        let Shared { world, registry, .. } = &*self.shared;
        let whole = if root == EntityId::NONE { 0..world.nodes.len() } else { 0..0 };
        let nodes = &world.nodes[world.position(root).map_or(whole, |root| world.family(root))];
        let having = nodes.iter().filter(|node| world.output(node, output, registry).is_some());
        Value::List(having.map(|node| node.standing.entity.into()).collect())
    }

    fn components(&mut self, entity: EntityId) -> Value {
        let Some(infos) = self.shared.infos(entity) else { return Value::Empty };
        let infos: Vec<_> = infos.map(|(_, info)| info).chain([&*ENTITY_INFO]).collect();
        json(&infos)
    }

    fn copies(&mut self, component: &str) -> Value {
        let Shared { world, registry, .. } = &*self.shared;
        let Ok(kind) = registry.position(component) else { return Value::Empty };
        let nodes = world.parts[world.parts_of_kind(kind)].iter().map(|part| &world.nodes[part.node]);
        let copies = nodes.filter(|node| node.copy.is_some());
        let pairs = copies.flat_map(|node| [node.standing.entity, world.blueprint.designs[node.source].entity]);
        Value::List(pairs.map(Value::from).collect())
    }

    fn charts(&mut self) -> Value {
        let Shared { world, registry, .. } = &*self.shared;
        let genres = registry.kinds().iter().enumerate().filter(|(_, kind)| kind.info.timeline.is_some());
        let parts = genres.flat_map(|(kind, _)| &world.parts[world.parts_of_kind(kind)]);
        let own = parts.filter(|part| world.nodes[part.node].copy.is_none());
        let charts = own.filter_map(|part| Some([part.entity.into(), part.timeline.as_ref()?.chart.as_str().into()]));
        Value::List(charts.flatten().collect())
    }

    fn find_setting(&mut self, entity: EntityId, component: &str, name: &str) -> Value {
        self.shared.find_setting(entity, component, name).map_or_else(Value::Text, |number| i64::from(number).into())
    }

    fn setting_info(&mut self, entity: EntityId, setting: u32) -> Value {
        self.shared.setting_info(entity, setting).map_or(Value::Empty, json)
    }

    fn setting(&mut self, entity: EntityId, setting: u32, authored: bool) -> Value {
        self.shared.setting(entity, setting, authored).unwrap_or_default()
    }

    fn override_setting(&mut self, entity: EntityId, setting: u32, value: &Value) -> Value {
        let refused = self.may_pose().then(|| self.shared.override_setting(entity, setting, value).err());
        refused.flatten().map_or(Value::Empty, Value::Text)
    }

    fn scene_settings(&mut self, component: &str, setting: &str) -> Value {
        self.shared.scene_settings(component, setting).map_or(Value::Empty, Value::List)
    }
}
