//! Turning instances of prefabs into plain entities.
//!
//! An instance is an entity with a `prefab` line. It stands for the prefab's root, and each other entity of the prefab
//! gets an id made of the instance's and its own. The scene overrides one by having an entity of that id, so overrides
//! are edited and merged like anything else in the file.

use std::sync::Arc;

use beatwright_plugin::Value;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::source::{Authored, Source};
use super::{Entity, Scene, Setting};
use crate::{Problem, alike};

/// The key of the line that makes an entity an instance.
pub const PREFAB: &str = "prefab";

/// Prefabs within prefabs multiply, so a few small files could otherwise fill the memory.
const MOST_ENTITIES: usize = 200_000;
const MOST_COPIED_BYTES: usize = 256 << 20;

/// Where in a prefab an entity comes from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The prefab's path.
    pub prefab: String,
    /// The entity's position in it. The root's is 0.
    pub position: usize,
    /// Each text of its settings that is the id or name of an entity of the prefab, with that entity's id in this instance.
    references: Vec<(String, String)>,
}

impl Entity {
    /// The id or name to look up for a setting that refers to an entity. Within an instance that is the instance's own.
    pub fn reference<'a>(&'a self, text: &'a str) -> &'a str {
        let mut references = self.origin.iter().flat_map(|origin| &origin.references);
        references.find(|(given, _)| given == text).map_or(text, |(_, id)| id)
    }

    /// Whether it comes with an instance of a prefab, other than as its root.
    pub fn is_within_instance(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.position > 0)
    }

    /// Of an entity as its file has it: the path of the prefab that it is an instance of.
    pub fn prefab(&self) -> Option<String> {
        let setting = self.settings.iter().find(|setting| setting.key == PREFAB)?;
        Some(setting.value.to_string().trim().replace('\\', "/"))
    }
}

/// The id that an entity of a prefab has in an instance.
pub fn id_in_instance(instance: &str, root: &str, id: &str) -> String {
    let under_root = id.strip_prefix(root).and_then(|rest| rest.strip_prefix('/'));
    if id == root { instance.into() } else { format!("{instance}/{}", under_root.unwrap_or(id)) }
}

/// The ids of the instances that an id could be within, outermost first.
pub fn instances_around(id: &str) -> impl Iterator<Item = &str> {
    id.match_indices('/').map(|(at, _)| &id[..at])
}

/// A prefab, with the references of each of its entities as positions.
struct Pattern {
    scene: Arc<Scene>,
    references: Vec<Vec<(String, usize)>>,
    /// About how much memory a copy of its entities takes.
    bytes: usize,
}

fn bytes_of(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::List(values) => values.iter().map(bytes_of).sum(),
            other => other.text().map_or(0, str::len),
        }
}

impl Pattern {
    fn of(scene: Arc<Scene>) -> Result<Self, String> {
        scene.entities.first().ok_or("it has no entities")?;
        let index = scene.index();
        let within = |entity: &Entity| {
            let settings = entity.all_settings().flat_map(|(_, setting)| setting.texts());
            settings.filter_map(|text| Some((text.to_owned(), *index.get(entity.reference(text))?))).collect()
        };
        let bytes = |entity: &Entity| {
            let settings = entity.all_settings().map(|(_, setting)| setting.key.len() + bytes_of(&setting.value));
            let components = entity.components.iter().map(|component| size_of_val(component) + component.key.len());
            entity.id.len() + entity.name.len() + settings.chain(components).sum::<usize>()
        };
        Ok(Self {
            references: scene.entities.iter().map(within).collect(),
            bytes: scene.entities.iter().map(bytes).sum(),
            scene,
        })
    }

    /// Refuses an instance that would take a scene of so many entities past a limit, and otherwise counts its bytes.
    fn admit(&self, instance: &str, entities: usize, copied_bytes: &mut usize) -> Result<&Self, String> {
        let count = self.scene.entities.len();
        let bytes = count.saturating_mul(instance.len()).saturating_add(self.bytes).saturating_add(*copied_bytes);
        if entities + count > MOST_ENTITIES {
            return Err(format!("the scene would have over {MOST_ENTITIES} entities"));
        } else if bytes > MOST_COPIED_BYTES {
            return Err(format!("the scene's instances would copy over {} MiB of settings", MOST_COPIED_BYTES >> 20));
        }
        *copied_bytes = bytes;
        Ok(self)
    }

    /// One of its entities as an instance has it, before any override.
    fn entity(&self, position: usize, instance: &str, line: usize) -> Authored {
        let Scene { path, entities, .. } = &*self.scene;
        let id_of = |position: usize| id_in_instance(instance, &entities[0].id, &entities[position].id);
        let references = self.references[position].iter().map(|(text, to)| (text.clone(), id_of(*to))).collect();
        let origin = Some(Origin { prefab: path.clone(), position, references });
        let mut entity = Entity { id: id_of(position), origin, ..entities[position].with_lines(|_| line) };
        // Where an instance stands is its own affair.
        entity.settings.retain(|setting| position > 0 || !alike(&setting.key, "position"));
        Authored { parent: id_of(entity.parent.unwrap_or(0)), entity }
    }
}

fn override_settings(settings: &mut Vec<Setting>, own: Vec<Setting>) {
    settings.retain(|inherited| own.iter().all(|setting| !alike(&setting.key, &inherited.key)));
    settings.extend(own);
}

fn override_entity(entity: &mut Entity, own: Entity) {
    if own.name != own.id {
        entity.name = own.name;
    }
    entity.line = own.line;
    override_settings(&mut entity.settings, own.settings);
    for component in own.components {
        match entity.components.iter_mut().find(|inherited| inherited.key == component.key) {
            Some(inherited) => {
                override_settings(&mut inherited.settings, component.settings);
                inherited.withheld = component.withheld.or(inherited.withheld.take());
            }
            None => entity.components.push(component),
        }
    }
}

impl Source {
    /// Whether any of its entities is an instance of a prefab.
    pub(crate) fn has_instances(&self) -> bool {
        self.entities().any(|entity| entity.prefab().is_some())
    }

    /// The scene, with each instance as the entities of the prefab that `prefab_at` gives.
    pub fn expanded(&self, path: &str, prefab_at: &mut dyn FnMut(&str) -> Result<Arc<Scene>, String>) -> Scene {
        let instances: HashMap<_, _> =
            self.entities().filter_map(|entity| Some((entity.id.as_str(), entity.prefab()?))).collect();
        if instances.is_empty() {
            return self.arranged(path, self.listed());
        }
        let is_override = |id: &str| instances_around(id).any(|id| instances.contains_key(id));
        let (overrides, own): (Vec<_>, Vec<_>) =
            self.listed().into_iter().partition(|listed| is_override(&listed.entity.id));
        // Those of entities that the prefab no longer has stay in the file, for when it has them again.
        let mut overrides: HashMap<_, _> =
            overrides.into_iter().map(|own| (own.entity.id.clone(), own.entity)).collect();
        let (mut listed, mut patterns, mut problems) = (Vec::with_capacity(own.len()), HashMap::default(), Vec::new());
        let mut copied_bytes = 0;
        for Authored { entity: mut instance, parent } in own {
            let Some(prefab) = instances.get(instance.id.as_str()) else {
                listed.push(Authored { entity: instance, parent });
                continue;
            };
            instance.settings.retain(|setting| setting.key != PREFAB);
            let pattern = patterns.entry(prefab).or_insert_with(|| prefab_at(prefab).and_then(Pattern::of));
            let admitted = pattern.as_ref().map_err(String::clone);
            let pattern = match admitted.and_then(|it| it.admit(&instance.id, listed.len(), &mut copied_bytes)) {
                Ok(pattern) => pattern,
                Err(cause) => {
                    let text = format!("{}: its prefab {prefab} cannot be used: {cause}", instance.name);
                    problems.push(Problem::error(path, instance.line, text));
                    instance.origin = Some(Origin { prefab: prefab.clone(), ..Origin::default() });
                    listed.push(Authored { entity: instance, parent });
                    continue;
                }
            };
            let (id, line) = (instance.id.clone(), instance.line);
            let mut root = pattern.entity(0, &id, line).entity;
            override_entity(&mut root, instance);
            listed.push(Authored { entity: root, parent });
            for position in 1..pattern.scene.entities.len() {
                let mut inner = pattern.entity(position, &id, line);
                if let Some(own) = overrides.remove(&inner.entity.id) {
                    override_entity(&mut inner.entity, own);
                }
                listed.push(inner);
            }
        }
        let mut scene = self.arranged(path, listed);
        scene.problems.append(&mut problems);
        scene
    }
}
