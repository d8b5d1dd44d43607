//! A scene as it runs: its entities, and the host's record of each component.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use beatwright_plugin::{Component, ComponentInfo, EntityId, FieldKind, Severity, Standing, Transform, Value};
use beatwright_project::scene::Setting;
use beatwright_project::{Problem, Scene, alike, find_named};

use crate::settings::{Placement, accept, default_of, setting_of};
use crate::{ENTITY_INFO, Registry};

/// The running game's handle for the entity with this id. It depends on nothing else, so it survives edits and rewinds.
pub(crate) fn handle(id: &str) -> EntityId {
    // FNV-1a, spelled out because replays store the result and so it may never change.
    EntityId(
        id.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)),
    )
}

/// An entity, at the same position as in the scene.
pub(crate) struct Node {
    pub parent: Option<usize>,
    pub parent_from_local: Transform,
    pub layer: i32,
    pub starts_hidden: bool,
    pub standing: Standing,
    pub parts: Vec<usize>,
}

/// What is wrong with, or worth knowing about, one component or entity.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// The entity's id.
    pub entity: String,
    /// The component's key, or empty for the entity's own settings.
    pub component: String,
    /// The setting's key, or empty.
    pub setting: String,
    /// The cause alone, for showing beside the setting.
    pub cause: String,
    /// The whole message, with its file and line.
    pub problem: Problem,
}

/// A component.
pub(crate) struct Part {
    pub node: usize,
    pub kind: usize,
    /// Its position among its entity's components in the scene.
    pub component: usize,
    pub settings: Vec<Value>,
    pub outputs: Vec<Value>,
    /// What it said when it was last prepared.
    pub remarks: Vec<Remark>,
    /// The chart that it plays.
    pub timeline: Option<beatwright_plugin::Timeline>,
    pub failed: bool,
}

#[derive(Default)]
pub(crate) struct World {
    pub scene: Arc<Scene>,
    pub nodes: Vec<Node>,
    /// By kind, so that each kind's are side by side, then in the scene's order.
    pub parts: Vec<Part>,
    /// What was wrong with the scene's own values.
    pub remarks: Vec<Remark>,
    positions: HashMap<EntityId, usize>,
    /// The first entity of each name.
    named: HashMap<String, EntityId>,
}

impl World {
    pub fn new(scene: Arc<Scene>, registry: &Registry) -> Self {
        let positions = scene.entities.iter().enumerate().map(|(index, entity)| (handle(&entity.id), index)).collect();
        let named = scene.entities.iter().rev().map(|entity| (entity.name.clone(), handle(&entity.id))).collect();
        let mut world = Self { scene: Arc::clone(&scene), positions, named, ..Self::default() };
        for (node, entity) in scene.entities.iter().enumerate() {
            world.add_node(node);
            for (component, authored) in entity.components.iter().enumerate() {
                match registry.position(&authored.key) {
                    Ok(kind) => {
                        let info = &registry.kinds()[kind].info;
                        let settings = world.read_settings(node, Some(component), info);
                        let outputs = info.outputs.iter().map(|output| output.default.clone()).collect();
                        world.parts.push(Part {
                            node,
                            kind,
                            component,
                            settings,
                            outputs,
                            remarks: Vec::new(),
                            timeline: None,
                            failed: false,
                        });
                    }
                    Err(cause) => {
                        let remark = world.remark(node, Some(component), None, Severity::ERROR, "", &cause);
                        world.remarks.push(remark);
                    }
                }
            }
        }
        world.parts.sort_by_key(|part| part.kind);
        for (index, part) in world.parts.iter().enumerate() {
            world.nodes[part.node].parts.push(index);
        }
        world
    }

    fn add_node(&mut self, node: usize) {
        let mut placement = Placement::create();
        for (position, value) in self.read_settings(node, None, &ENTITY_INFO).iter().enumerate() {
            placement.set(position, value);
        }
        let entity = &self.scene.entities[node];
        let parent_from_local = Transform::new(placement.position, placement.rotation, placement.scale);
        let above = entity.parent.map(|parent| &self.nodes[parent]);
        let standing = Standing {
            entity: handle(&entity.id),
            transform: above.map_or(parent_from_local, |above| above.standing.transform * parent_from_local),
            shown: true,
            paused: false,
            listening: true,
            focused: false,
            focus_elsewhere: false,
        };
        let layer = placement.layer.saturating_add(above.map_or(0, |above| above.layer));
        let starts_hidden = placement.hidden;
        self.nodes.push(Node {
            parent: entity.parent,
            parent_from_local,
            layer,
            starts_hidden,
            standing,
            parts: Vec::new(),
        });
    }

    /// Every setting's value. One that does not fit is reported and takes its default.
    fn read_settings(&mut self, node: usize, component: Option<usize>, info: &ComponentInfo) -> Vec<Value> {
        let scene = Arc::clone(&self.scene);
        let (authored, _) = authored(&scene, node, component);
        for Setting { key, line, .. } in authored {
            if let Err(cause) = find_named(info.settings.iter(), |field| &field.key, "setting", key) {
                let mut remark = self.remark(node, component, Some(info), Severity::WARNING, "", &cause);
                remark.problem.line = *line;
                self.remarks.push(remark);
            }
        }
        let mut values = Vec::new();
        for field in &info.settings {
            let resolved = |value| if field.kind == FieldKind::Entity { self.reference(value) } else { Ok(value) };
            let given = setting_of(authored, field).map(|setting| accept(field, &setting.value).and_then(resolved));
            let default = resolved(default_of(field)).unwrap_or_default();
            values.push(given.unwrap_or_else(|| Ok(default.clone())).unwrap_or_else(|cause| {
                self.remarks.push(self.remark(node, component, Some(info), Severity::ERROR, &field.key, &cause));
                default
            }));
        }
        values
    }

    fn reference(&self, value: Value) -> Result<Value, String> {
        match value {
            Value::List(items) => {
                items.into_iter().map(|item| self.reference(item)).collect::<Result<_, _>>().map(Value::List)
            }
            Value::Text(id) if self.position(handle(&id)).is_some() => Ok(handle(&id).into()),
            Value::Text(name) if !name.is_empty() => match self.named.get(&name) {
                Some(&entity) => Ok(entity.into()),
                None => Err(format!("the scene has no entity \"{name}\"")),
            },
            _ => Ok(EntityId::NONE.into()),
        }
    }

    /// Words a remark about a setting, by its key, and finds its line.
    pub fn remark(
        &self,
        node: usize,
        component: Option<usize>,
        info: Option<&ComponentInfo>,
        severity: Severity,
        setting: &str,
        cause: &str,
    ) -> Remark {
        let entity = &self.scene.entities[node];
        let (authored, heading_line) = authored(&self.scene, node, component);
        let field = info.and_then(|info| info.settings.iter().find(|field| field.key == setting));
        let line = field.and_then(|field| setting_of(authored, field)).map_or(heading_line, |setting| setting.line);
        let component_name = info.map(|info| &info.name).filter(|name| !alike(name, &entity.name));
        let names = [Some(&entity.name), component_name, field.map(|field| &field.name)];
        let place = names.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" > ");
        Remark {
            entity: entity.id.clone(),
            component: component.map_or_else(String::new, |component| entity.components[component].key.clone()),
            setting: setting.into(),
            cause: cause.into(),
            problem: Problem { file: self.scene.path.clone(), line, severity, text: format!("{place}: {cause}") },
        }
    }

    pub fn position(&self, entity: EntityId) -> Option<usize> {
        self.positions.get(&entity).copied()
    }

    pub fn node(&self, entity: EntityId) -> Option<&Node> {
        self.position(entity).map(|position| &self.nodes[position])
    }

    pub fn parts_of_kind(&self, kind: usize) -> Range<usize> {
        self.parts.partition_point(|part| part.kind < kind)..self.parts.partition_point(|part| part.kind <= kind)
    }

    /// The position among the parts of an entity's component of one kind.
    pub fn part(&self, entity: EntityId, kind: usize) -> Option<usize> {
        self.node(entity)?.parts.iter().copied().find(|&part| self.parts[part].kind == kind)
    }

    /// An output of any of an entity's components, by its name.
    pub fn output(&self, node: &Node, name: &str, registry: &Registry) -> Option<&Value> {
        node.parts.iter().map(|&part| &self.parts[part]).find_map(|part| {
            let position = registry.kinds()[part.kind].info.outputs.iter().position(|output| output.name == name)?;
            part.outputs.get(position)
        })
    }
}

/// The lines of a component, or of the entity itself, and the line of their heading.
fn authored(scene: &Scene, node: usize, component: Option<usize>) -> (&[Setting], usize) {
    let entity = &scene.entities[node];
    match component.map(|component| &entity.components[component]) {
        Some(component) => (&component.settings, component.line),
        None => (&entity.settings, entity.line),
    }
}
