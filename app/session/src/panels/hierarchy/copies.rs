//! Copies of entities, which refer to each other as the originals do.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use beatwright_plugin::{FieldKind, Value};
use beatwright_project::Scene;
use beatwright_project::scene::{EntityText, PREFAB, Source, instances_around, new_id};
use beatwright_runtime::Registry;

use crate::Workspace;
use crate::scene_settings::kind_of;

/// The names that a scene's entities have.
pub(super) struct Names {
    taken: HashSet<String>,
    /// By stem, the number to try next.
    numbers: HashMap<String, usize>,
}

impl Names {
    pub fn of(scene: &Scene) -> Self {
        Self { taken: scene.entities.iter().map(|entity| entity.name.clone()).collect(), numbers: HashMap::new() }
    }

    /// Takes a name, with a number at its end if need be.
    pub fn unused(&mut self, wanted: &str) -> String {
        let numbered = wanted.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        let (stem, mut name) = (numbered.map_or(wanted, |(stem, _)| stem), wanted.to_owned());
        while !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(stem.into()).and_modify(|number| *number += 1).or_insert(2);
            name = format!("{stem} {number}");
        }
        name
    }
}

/// Replaces each reference to an entity, `parent` included. Of a missing plugin's settings, any text may be an id, but
/// none is taken for a name.
pub(super) fn replace_references(
    registry: &Registry,
    by_id: &dyn Fn(&str) -> Option<String>,
    by_name: &dyn Fn(&str) -> Option<String>,
) -> impl Fn(&str, &str, &str) -> Option<String> {
    move |component, key, text| match kind_of(registry, component, key) {
        Some(FieldKind::Entity) => by_id(text).or_else(|| by_name(text)),
        None if !component.is_empty() => by_id(text),
        _ => None,
    }
}

/// Has entities of a scene refer to others by id alone, so that they mean the same wherever they go.
pub(super) fn refer_by_id(registry: &Registry, scene: &Scene, entities: &mut [EntityText]) {
    let index = scene.index();
    for text in entities {
        let Some(&position) = index.get(text.id.as_str()) else { continue };
        let entity = &scene.entities[position];
        let id_of = |name: &str| Some(scene.entities[*index.get(entity.reference(name))?].id.clone());
        text.replace_texts(&replace_references(registry, &|_| None, &id_of));
        if !entity.is_within_instance() {
            text.set("name", &entity.name.as_str().into());
        }
    }
}

/// Gives entities new ids, and says which of them have no parent among them.
pub(super) fn give_new_ids(registry: &Registry, entities: &mut [EntityText], keeps_ids: bool) -> Vec<usize> {
    let instances: HashSet<_> =
        entities.iter().filter(|entity| entity.text(PREFAB).is_some()).map(|entity| entity.id.clone()).collect();
    let instance_around = |id: &str| instances_around(id).find(|id| instances.contains(*id)).map(str::len);
    let own = || entities.iter().filter(|entity| instance_around(&entity.id).is_none());
    let ids: HashMap<_, _> =
        own().map(|entity| (entity.id.clone(), if keeps_ids { entity.id.clone() } else { new_id() })).collect();
    let names: HashMap<_, _> =
        own().rev().filter_map(|entity| Some((entity.text("name")?.to_owned(), ids[&entity.id].clone()))).collect();
    let by_id = |id: &str| {
        let (instance, within) = id.split_at(instance_around(id).unwrap_or(id.len()));
        Some(format!("{}{within}", ids.get(instance)?))
    };
    let by_name = |name: &str| names.get(name).cloned();
    let is_top = |entity: &EntityText| {
        ids.contains_key(&entity.id)
            && entity.text("parent").is_none_or(|parent| by_id(parent).or(by_name(parent)).is_none())
    };
    let tops = (0..entities.len()).filter(|&index| is_top(&entities[index])).collect();
    for entity in entities {
        if entity.text("name").is_none() && ids.contains_key(&entity.id) && !instances.contains(&entity.id) {
            entity.set("name", &entity.id.as_str().into());
        }
        entity.replace_texts(&replace_references(registry, &by_id, &by_name));
        entity.id = by_id(&entity.id).unwrap_or_default();
    }
    tops
}

impl Workspace {
    /// Entities of the open scene with those under them, as text that stands on its own.
    pub(super) fn families_as_text(&self, scene: &Scene, tops: &[usize]) -> Result<Vec<EntityText>, String> {
        let mut source =
            Arc::clone(self.scene_document().and_then(|document| document.source()).ok_or("no scene is open")?);
        // Part of an instance has no text of its own until the instance is unpacked, which is done here on a copy.
        let around: HashSet<_> = tops.iter().flat_map(|&top| instances_around(&scene.entities[top].id)).collect();
        let packed = |source: &Source| {
            source
                .entities()
                .find(|entity| around.contains(&*entity.id) && entity.prefab().is_some())
                .map(|entity| entity.id.clone())
        };
        while let Some(instance) = packed(&source) {
            let text = self.unpacked(&source, &instance)?;
            source = Arc::new(Source::parse(&scene.path, &text).map_err(|problem| problem.to_string())?);
        }
        let ids: HashSet<_> =
            tops.iter().flat_map(|&top| &scene.entities[scene.family(top)]).map(|entity| &*entity.id).collect();
        let mut entities = source.texts(|id| ids.contains(id));
        refer_by_id(&self.registry, scene, &mut entities);
        Ok(entities)
    }

    /// Readies entities from anywhere for the open scene, under a parent, and gives the ids of the topmost.
    pub(crate) fn fit_in(
        &self,
        entities: &mut [EntityText],
        parent: Option<usize>,
        keeps_ids: bool,
    ) -> Result<Vec<String>, String> {
        let scene = self.scene().ok_or("no scene is open")?;
        for prefab in entities.iter().filter_map(|entity| entity.text(PREFAB)) {
            if self.leads_to_open_prefab(prefab) {
                return Err(format!("{prefab} cannot go in here, since it would be inside itself"));
            }
        }
        let parent =
            parent.or(self.top_level()).map_or(Value::Empty, |parent| scene.entities[parent].id.as_str().into());
        let (tops, mut names) = (give_new_ids(&self.registry, entities, keeps_ids), Names::of(scene));
        let fit = |top: usize| {
            let entity = &mut entities[top];
            entity.set("name", &entity.text("name").map_or(Value::Empty, |name| names.unused(name).into()));
            entity.set("parent", &parent);
            entity.id.clone()
        };
        Ok(tops.into_iter().map(fit).collect())
    }
}
