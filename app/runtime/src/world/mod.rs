//! A scene as it runs: its entities, and the host's record of each component.

mod blueprint;
mod layout;
mod overrides;
mod population;

use std::ops::Range;
use std::rc::Rc;

use beatwright_plugin::{Anchor, Camera, ComponentInfo, EntityId, FieldInfo, Pose, Standing, Transform, Value};
use beatwright_project::alike;
use beatwright_project::scene::Entity;
use foldhash::HashMap;

pub(crate) use blueprint::Blueprint;
pub use blueprint::Remark;
pub(crate) use layout::Layout;
pub(crate) use population::{Family, Population, with_own_references};

use crate::Registry;

/// The running game's handle for the entity with this id. It depends on nothing else, so it survives edits and rewinds.
pub(crate) fn handle(id: &str) -> EntityId {
    // FNV-1a, spelled out because replays store the result and so it may never change.
    EntityId(
        id.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)),
    )
}

/// An entity. Each is followed by those under it.
pub(crate) struct Node {
    /// The position in the scene of the entity that it is, or is a copy of.
    pub source: usize,
    /// The copy that it is part of, if it was spawned.
    pub copy: Option<Family>,
    pub parent: Option<usize>,
    /// The position after the last of those under it.
    pub end: usize,
    pub pose: Pose,
    pub parent_from_local: Transform,
    pub layer: i32,
    pub starts_hidden: bool,
    pub camera: Option<Camera>,
    pub anchor: Option<Anchor>,
    pub standing: Standing,
    pub parts: Vec<usize>,
}

/// A component.
#[derive(Default)]
pub(crate) struct Part {
    pub node: usize,
    pub entity: EntityId,
    pub kind: usize,
    /// Its position among its entity's components in the scene.
    pub component: usize,
    /// As the scene has them.
    pub authored: Rc<[Value]>,
    /// With their overrides.
    pub settings: Rc<[Value]>,
    pub outputs: Vec<Value>,
    pub declared: Option<Box<Declared>>,
    pub is_prepared: bool,
    /// What it said when it was last prepared.
    pub remarks: Vec<Remark>,
    /// The texts that it suggests, by setting.
    pub offers: Vec<(String, Vec<String>)>,
    /// The chart that it plays.
    pub timeline: Option<Box<beatwright_plugin::Timeline>>,
    pub failed: bool,
}

/// What one component has added to its kind's schema, with the values of only the added fields.
pub(crate) struct Declared {
    /// The whole schema: its kind's fields, then its own.
    pub info: Rc<ComponentInfo>,
    pub authored: Vec<Value>,
    pub settings: Vec<Value>,
    pub outputs: Vec<Value>,
}

impl Part {
    pub fn info<'a>(&'a self, registry: &'a Registry) -> &'a ComponentInfo {
        self.declared.as_ref().map_or(&registry.kinds()[self.kind].info, |declared| &declared.info)
    }

    /// Each setting, with its value.
    pub fn all_settings<'a>(&'a self, registry: &'a Registry) -> impl Iterator<Item = (&'a FieldInfo, &'a Value)> {
        let declared = self.declared.iter().flat_map(|declared| &declared.settings);
        self.info(registry).settings.iter().zip(self.settings.iter().chain(declared))
    }

    /// Each output, with its value.
    pub fn all_outputs<'a>(&'a self, registry: &'a Registry) -> impl Iterator<Item = (&'a FieldInfo, &'a Value)> {
        let declared = self.declared.iter().flat_map(|declared| &declared.outputs);
        self.info(registry).outputs.iter().zip(self.outputs.iter().chain(declared))
    }

    /// A setting by its position in the schema.
    pub fn setting(&self, position: usize, authored: bool) -> Option<&Value> {
        let Some(position) = position.checked_sub(self.settings.len()) else {
            return if authored { &self.authored } else { &self.settings }.get(position);
        };
        let declared = self.declared.as_ref()?;
        if authored { &declared.authored } else { &declared.settings }.get(position)
    }
}

#[derive(Default)]
pub(crate) struct World {
    pub blueprint: Blueprint,
    pub nodes: Vec<Node>,
    /// By kind, so that each kind's are side by side, then in the nodes' order.
    pub parts: Vec<Part>,
    pub layout: Layout,
    /// The parts and positions of the settings whose overrides have changed in the running call.
    pub overridden: Vec<(usize, usize)>,
    /// The schemas that have been declared, by their kind and their text, since many components declare the same.
    pub declarations: HashMap<(usize, String), Rc<ComponentInfo>>,
    positions: HashMap<EntityId, usize>,
}

impl World {
    pub fn position(&self, entity: EntityId) -> Option<usize> {
        self.positions.get(&entity).copied()
    }

    pub fn node(&self, entity: EntityId) -> Option<&Node> {
        self.position(entity).map(|position| &self.nodes[position])
    }

    /// What the scene says of a node.
    pub fn authored(&self, node: usize) -> &Entity {
        &self.blueprint.scene.entities[self.nodes[node].source]
    }

    /// The positions of a node and of all those under it.
    pub fn family(&self, node: usize) -> Range<usize> {
        node..self.nodes[node].end
    }

    /// The entities directly under one, or at the top level if it is none.
    pub fn children(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        let Range { start, end } = match self.position(entity) {
            Some(node) => node + 1..self.nodes[node].end,
            None if entity == EntityId::NONE => 0..self.nodes.len(),
            None => 0..0,
        };
        let nodes = &self.nodes[..end];
        std::iter::successors(nodes.get(start), |node| nodes.get(node.end)).map(|node| node.standing.entity)
    }

    pub fn parts_of_kind(&self, kind: usize) -> Range<usize> {
        self.parts.partition_point(|part| part.kind < kind)..self.parts.partition_point(|part| part.kind <= kind)
    }

    /// The position among the parts of an entity's component of one kind.
    pub fn part(&self, entity: EntityId, kind: usize) -> Option<usize> {
        self.node(entity)?.parts.iter().copied().find(|&part| self.parts[part].kind == kind)
    }

    /// An output of any of an entity's components, by its name, such as `Score` or `Grade:First Light`.
    pub fn output(&self, node: &Node, name: &str, registry: &Registry) -> Option<&Value> {
        let Some((name, key)) = name.split_once(':') else { return self.published(node, name, false, registry) };
        let pairs = self.named_values(node, name.trim_end(), registry)?;
        let by = |fits: fn(&str, &str) -> bool| {
            pairs.iter().find(|[name, _]| name.text().is_some_and(|name| fits(name, key)))
        };
        by(|name, key| name == key).or_else(|| by(alike)).map(|[_, value]| value)
    }

    /// Each name and value of an output that is read by a name.
    pub fn named_values(&self, node: &Node, output: &str, registry: &Registry) -> Option<&[[Value; 2]]> {
        if let Value::List(pairs) = self.published(node, output, true, registry)? {
            Some(pairs.as_chunks().0)
        } else {
            None
        }
    }

    fn published(&self, node: &Node, name: &str, by_name: bool, registry: &Registry) -> Option<&Value> {
        node.parts.iter().map(|&part| &self.parts[part]).find_map(|part| {
            let mut outputs = part.info(registry).outputs.iter();
            let position = outputs.position(|output| output.name == name && output.by_name == by_name)?;
            part.outputs.get(position).or_else(|| part.declared.as_ref()?.outputs.get(position - part.outputs.len()))
        })
    }
}
