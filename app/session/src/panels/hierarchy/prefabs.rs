//! Making prefabs, opening them, and unpacking their instances.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use beatwright_plugin::Value;
use beatwright_project::scene::{Entity, EntityText, PREFAB, Source, id_in_instance, new_id, scene_text};
use beatwright_project::{Document, SceneEdit};

use super::copies::{refer_by_id, replace_references};
use super::{Bookmark, check_own, has_selection, starts_hidden, topmost};
use crate::command::Outcome;
use crate::history::FileEdit;
use crate::panels::PanelKind;
use crate::panels::assets::{checked_name, safe_name};
use crate::{Call, Command, Commands, Request, Workspace};

impl Workspace {
    /// Whether a prefab is the one that is open, or has an instance of it at any depth.
    pub(super) fn leads_to_open_prefab(&self, prefab: &str) -> bool {
        let (mut waiting, mut seen) = (vec![prefab.to_owned()], HashSet::new());
        while let Some(path) = waiting.pop().filter(|_| self.is_in_prefab()) {
            if let Some(source) = self.project.document(&path).and_then(Document::source).filter(|_| seen.insert(path))
            {
                waiting.extend(source.entities().filter_map(Entity::prefab));
            }
        }
        seen.contains(self.scene_path())
    }

    /// A scene's text with one instance replaced by the entities that it stands for. They keep their ids, so whatever
    /// refers to them still does.
    pub(super) fn unpacked(&self, source: &Source, instance: &str) -> Result<String, String> {
        let path = source.entities().find(|entity| entity.id == instance).and_then(Entity::prefab).unwrap_or_default();
        let document = self.project.document(&path);
        let prefab = document.and_then(|document| document.scene().zip(document.source()));
        let (prefab, prefab_source) =
            prefab.filter(|(prefab, _)| !prefab.entities.is_empty()).ok_or_else(|| format!("{path} cannot be used"))?;
        let (index, root) = (prefab.index(), &prefab.entities[0].id);
        let here: HashMap<_, _> = prefab
            .entities
            .iter()
            .map(|entity| (entity.id.as_str(), id_in_instance(instance, root, &entity.id)))
            .collect();
        let is_its_own =
            |id: &str| id.strip_prefix(instance).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        let mut overrides = source.texts(is_its_own);
        let mut edit = SceneEdit::of(source);
        for own in overrides.iter_mut().filter(|own| own.id != instance) {
            own.set("parent", &Value::Empty);
            edit.remove_entity(&own.id)?;
        }
        let mut entities = prefab_source.texts(|id| here.contains_key(id));
        refer_by_id(&self.registry, prefab, &mut entities);
        for entity in &mut entities {
            let original = &prefab.entities[index[entity.id.as_str()]];
            if entity.id == *root {
                ["parent", "position"].iter().for_each(|key| entity.set(key, &Value::Empty));
            } else if !original.is_within_instance() {
                entity.set("parent", &prefab.entities[original.parent.unwrap_or(0)].id.as_str().into());
            }
            entity.replace_texts(&replace_references(&self.registry, &|id| here.get(id).cloned(), &|_| None));
            entity.id.clone_from(&here[original.id.as_str()]);
            if let Some(index) = overrides.iter().position(|own| own.id == entity.id) {
                let mut own = overrides.remove(index);
                own.set(PREFAB, &Value::Empty);
                entity.overlay(&own);
            }
        }
        // What is left overrides the entities of instances within the prefab, or ones that it no longer has.
        entities.extend(overrides.into_iter().filter(|own| here.values().any(|id| *id == own.id)));
        edit.replace_entity(instance, entities)?;
        Ok(edit.finish())
    }

    /// The root of the instance that the selected entity is, or is part of.
    fn selected_instance(&self) -> Option<&Entity> {
        let scene = self.scene()?;
        let mut lineage = scene.lineage(self.selected_position()?).map(|position| &scene.entities[position]);
        lineage.find(|entity| !entity.is_within_instance()).filter(|entity| entity.origin.is_some())
    }
}

fn save(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, positions) = workspace.entities_in(call)?;
    let tops = topmost(&scene, &positions);
    check_own(&scene, &tops)?;
    if *call.get("name") == Value::Empty {
        let name = if tops.len() == 1 { safe_name(&scene.entities[tops[0]].name) } else { "Group".into() };
        let name = beatwright_project::stem(&workspace.unused_path(&format!("Prefabs/{name}.prefab"))).to_owned();
        workspace.ask_for_name("Save as prefab", "Save", call, &name);
        return Ok(());
    }
    let name = checked_name(&call.text("name"), "prefab")?;
    let path = format!("Prefabs/{name}.prefab");
    workspace.check_unused(&path, "")?;
    let [top] = tops[..] else {
        workspace.group(&scene, &tops, &name)?;
        workspace.follow();
        return save(workspace, &Call::to(&call.command).with("name", name));
    };
    let (root, family, index) = (&scene.entities[top], scene.family(top), scene.index());
    let (old_ids, mut entities) = (workspace.ids_in_file(&scene, &tops), workspace.families_as_text(&scene, &tops)?);
    // An entity that was unpacked from this one and moved elsewhere would be taken for an override.
    let outside = scene.entities[..family.start].iter().chain(&scene.entities[family.end..]);
    let is_shared = outside.into_iter().any(|other| other.id.starts_with(&format!("{}/", root.id)));
    let id = if is_shared { new_id() } else { root.id.clone() };
    let mut instance = EntityText::new(&id, &root.name);
    instance.set("parent", &root.parent.map_or(Value::Empty, |parent| scene.entities[parent].id.as_str().into()));
    instance.set(PREFAB, &path.as_str().into());
    let position = root.settings.iter().find(|setting| beatwright_project::alike(&setting.key, "position"));
    instance.set("position", position.map_or(&Value::Empty, |setting| &setting.value));
    instance.set("hidden", &if starts_hidden(root) { true.into() } else { Value::Empty });
    // By name, what it refers to outside itself can be found in other scenes too.
    let by_name = |id: &str| {
        let position = *index.get(id).filter(|position| !family.contains(position))?;
        let name = &scene.entities[position].name;
        (scene.entities.iter().filter(|other| other.name == *name).count() == 1).then(|| name.clone())
    };
    let registry = Rc::clone(&workspace.registry);
    for entity in &mut entities {
        entity.replace_texts(&replace_references(&registry, &|_| None, &by_name));
        if entity.id == root.id {
            ["parent", "position", "hidden"].iter().for_each(|key| entity.set(key, &Value::Empty));
        }
    }
    let in_instance = |old: &str| {
        let is_within =
            index.get(old).is_some_and(|position| family.contains(position) && scene.entities[*position].id == old);
        is_within.then(|| id_in_instance(&id, &root.id, old))
    };
    let edit = workspace.scene_edit(|edit| {
        old_ids.iter().filter(|old| **old != root.id).try_for_each(|old| edit.remove_entity(old).map(drop))?;
        edit.replace_entity(&root.id, vec![instance])?;
        edit.replace_all_texts(&replace_references(&registry, &in_instance, &|_| None))
    })?;
    workspace.change_files(
        &format!("Save {name} as a prefab"),
        &vec![(path, FileEdit::Create(scene_text(entities))), edit],
    )?;
    workspace.select(&id);
    Ok(())
}

fn unpack(workspace: &mut Workspace, _: &Call) -> Outcome {
    let Entity { id, name, .. } = workspace.selected_instance().ok_or("no instance of a prefab is selected")?;
    let source = workspace.scene_document().and_then(Document::source).ok_or("no scene is open")?;
    let (label, path, text) =
        (format!("Unpack {name}"), workspace.scene_path().to_owned(), workspace.unpacked(source, id)?);
    workspace.rewrite(&label, &path, false, |_| Ok(text))
}

fn open(workspace: &mut Workspace, _: &Call) -> Outcome {
    let origin =
        workspace.selected().and_then(|entity| entity.origin.clone()).ok_or("no instance of a prefab is selected")?;
    workspace.project.document(&origin.prefab).ok_or_else(|| format!("{} is not in the project", origin.prefab))?;
    workspace.open_scene(origin.prefab);
    workspace.select_all(
        workspace.scene().and_then(|scene| scene.entities.get(origin.position)).map(|entity| entity.id.clone()),
    );
    workspace.requests.push(Request::Show(PanelKind::Scene));
    Ok(())
}

fn leave(workspace: &mut Workspace, _: &Call) -> Outcome {
    match workspace.hierarchy.came_from.take().filter(|left| workspace.project.document(&left.path).is_some()) {
        Some(Bookmark { path, selected, expanded, viewport }) => {
            workspace.open_scene(path);
            (workspace.hierarchy.expanded, workspace.scene_view.viewport) = (expanded, viewport);
            workspace.select_all(selected);
        }
        None => workspace.open_first_scene(),
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Saves entities as a prefab, and leaves an instance of it in their place. Several are grouped first.";
    let save = Command::new("Hierarchy.SavePrefab", doc, save).taking(&["entity", "name"]).for_selection(has_selection);
    commands.add(save.in_menu("Entity/Prefab/Save as prefab…"));
    let is_instance = |workspace: &Workspace| workspace.selected_instance().is_some();
    let open = Command::new("Hierarchy.OpenPrefab", "Opens the prefab that the selected entity comes from.", open);
    commands.add(open.when(is_instance).in_menu("Entity/Prefab/Open prefab"));
    let unpack =
        Command::new("Hierarchy.Unpack", "Turns the selected instance into entities of the scene's own.", unpack);
    commands.add(unpack.when(is_instance).in_menu("Entity/Prefab/Unpack instance"));
    let leave = Command::new("Hierarchy.LeavePrefab", "Goes back to the scene that was open before the prefab.", leave);
    commands.add(leave.when(Workspace::is_in_prefab).in_menu("Entity/Prefab/Back to the scene"));
}
