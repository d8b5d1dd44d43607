//! The Hierarchy: the open scene's entities as a tree.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use beatwright_plugin::{Severity, Value};
use beatwright_project::scene::Entity;
use beatwright_project::{FileKind, Scene, find_named};
use beatwright_runtime::{Game, Outside, Registry, Setup};

use super::{Properties, lines};
use crate::command::Outcome;
use crate::unhidden::starts_hidden;
use crate::{Call, Command, Commands, Workspace};

#[derive(Default)]
pub(crate) struct State {
    selected: Option<String>,
    expanded: HashSet<String>,
}

/// One line of the tree.
pub struct Row<'a> {
    /// The entity.
    pub entity: &'a Entity,
    /// How many entities are above it.
    pub depth: usize,
    /// Whether those under it are listed, if there are any.
    pub expanded: Option<bool>,
    /// Whether it starts hidden.
    pub is_hidden: bool,
    /// The worst that is wrong with it or with anything under it.
    pub trouble: Option<Severity>,
}

impl Workspace {
    /// The lines of the tree that are not folded away.
    pub fn hierarchy(&self) -> Vec<Row<'_>> {
        let Some(scene) = self.scene() else { return Vec::new() };
        let mut troubles = HashMap::new();
        for remark in self.shown().remarks().filter(|remark| remark.problem.severity > Severity::NOTE) {
            let lineage =
                std::iter::successors(scene.find(&remark.entity), |&position| scene.entities[position].parent);
            for position in lineage {
                let worst = troubles.entry(position).or_insert(remark.problem.severity);
                *worst = remark.problem.severity.max(*worst);
            }
        }
        let (mut rows, mut depths, mut position) = (Vec::new(), vec![0; scene.entities.len()], 0);
        while let Some(entity) = scene.entities.get(position) {
            depths[position] = entity.parent.map_or(0, |parent| depths[parent] + 1);
            let has_children = scene.entities.get(position + 1).is_some_and(|next| next.parent == Some(position));
            let expanded = has_children.then(|| self.hierarchy.expanded.contains(&entity.id));
            rows.push(Row {
                is_hidden: starts_hidden(entity),
                entity,
                depth: depths[position],
                expanded,
                trouble: troubles.get(&position).copied(),
            });
            position = if expanded == Some(false) { scene.family(position).end } else { position + 1 };
        }
        rows
    }

    /// The selected entity.
    pub fn selected(&self) -> Option<&Entity> {
        let (scene, id) = (self.scene()?, self.hierarchy.selected.as_ref()?);
        scene.entities.iter().find(|entity| entity.id == *id)
    }

    /// The position of the entity that an argument names by id or name or, without that argument, of the selected one.
    pub(crate) fn entity_in(&self, call: &Call, argument: &str) -> Result<(&Scene, usize), String> {
        let scene = self.scene().ok_or("no scene is open")?;
        let name = match call.get(argument) {
            Value::Empty => self.selected().ok_or("no entity is selected")?.id.clone(),
            given => given.to_string(),
        };
        let by_name = || find_named(scene.entities.iter().enumerate(), |(_, entity)| &entity.name, "entity", &name);
        Ok((scene, scene.find(&name).map_or_else(|| by_name().map(|(position, _)| position), Ok)?))
    }

    /// Selects an entity, and unfolds those above it.
    pub(crate) fn select(&mut self, id: &str) {
        if let Some(scene) = self.scene().cloned() {
            let above = |&position: &usize| scene.entities[position].parent;
            let lineage = std::iter::successors(scene.find(id), above).skip(1);
            self.hierarchy.expanded.extend(lineage.map(|position| scene.entities[position].id.clone()));
        }
        self.hierarchy.selected = Some(id.into());
    }

    pub(crate) fn open_scene(&mut self, path: String) {
        self.stop();
        let outside = &mut Outside { project: &mut self.project, saves: &mut self.saves };
        self.preview = Game::preview(Rc::clone(&self.registry), Setup { scene: path, ..Setup::default() }, outside);
        let first = self.scene().and_then(|scene| scene.entities.first()).map(|entity| entity.id.clone());
        self.hierarchy = State { selected: first, ..State::default() };
    }

    /// Opens the scene that the game starts in or, if that cannot be found, any.
    pub(crate) fn open_first_scene(&mut self) {
        let named = self.project.find(FileKind::Scene, &self.project.manifest().first_scene).ok();
        let path = named.or_else(|| self.project.paths(|kind| kind == FileKind::Scene).next()).unwrap_or_default();
        if path != self.preview.setup().scene {
            self.open_scene(path.into());
        }
    }

    fn add_entities(
        &mut self,
        label: &str,
        add: impl FnOnce(&mut beatwright_project::SceneEdit<'_>) -> Result<Option<String>, String>,
    ) -> Outcome {
        let mut first = None;
        self.edit_scene(label, false, |edit| add(edit).map(|id| first = id))?;
        if let Some(id) = first {
            self.select(&id);
        }
        Ok(())
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let outline = workspace.hierarchy().into_iter().map(|row| format!("{}{}", "  ".repeat(row.depth), row.entity.name));
    vec![
        ("Scene", workspace.scene().map_or(Value::Empty, |scene| scene.name().into())),
        ("Selected", workspace.selected().map_or(Value::Empty, |entity| entity.name.as_str().into())),
        ("Rows", lines(outline)),
    ]
}

fn create(workspace: &mut Workspace, name: &str, parent: Option<&str>) -> Outcome {
    let numbered = ["Entity".to_owned()].into_iter().chain((2..).map(|number| format!("Entity {number}")));
    let unused = numbered.filter(|name| workspace.scene().is_none_or(|scene| scene.find(name).is_none()));
    let name = [name.trim().to_owned()].into_iter().chain(unused).find(|name| !name.is_empty()).unwrap_or_default();
    workspace.add_entities(&format!("Create {name}"), |edit| edit.add_entity(&name, parent).map(Some))
}

fn rename(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, position) = workspace.entity_in(call, "entity")?;
    let (Entity { id, name: old, .. }, name) = (scene.entities[position].clone(), call.text("name"));
    if name.trim().is_empty() {
        return Err("an entity needs a name".into());
    }
    workspace.edit_scene(&format!("Rename {old}"), false, |edit| edit.set(&id, None, "name", &name.trim().into()))
}

fn reparent(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, position) = workspace.entity_in(call, "entity")?;
    let parent = (!call.text("parent").is_empty()).then(|| workspace.entity_in(call, "parent")).transpose()?;
    if parent.is_some_and(|(_, parent)| scene.family(position).contains(&parent)) {
        return Err("an entity cannot go under itself, or under one of its own".into());
    }
    let parent = parent.map_or(Value::Empty, |(_, parent)| scene.entities[parent].id.as_str().into());
    let Entity { id, name, .. } = scene.entities[position].clone();
    workspace.edit_scene(&format!("Move {name}"), false, |edit| edit.set(&id, None, "parent", &parent))?;
    workspace.select(&id);
    Ok(())
}

fn delete(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, position) = workspace.entity_in(call, "entity")?;
    let ids: Vec<_> = scene.entities[scene.family(position)].iter().map(|entity| entity.id.clone()).collect();
    let label = format!("Delete {}", scene.entities[position].name);
    workspace.edit_scene(&label, false, |edit| ids.iter().try_for_each(|id| edit.remove_entity(id).map(drop)))
}

pub(super) fn add_commands(commands: &mut Commands, registry: &Registry) {
    let has_scene = |workspace: &Workspace| workspace.scene().is_some();
    let has_selection = |workspace: &Workspace| workspace.selected().is_some();
    let open = Command::new("Hierarchy.OpenScene", "Opens a scene by its name or path.", |workspace, call| {
        let path = workspace.project.find(FileKind::Scene, &call.text("scene"))?.to_owned();
        workspace.open_scene(path);
        Ok(())
    });
    commands.add(open.taking(&["scene"]));
    let select = Command::new("Hierarchy.Select", "Selects an entity by its id or name.", |workspace, call| {
        let (scene, position) = workspace.entity_in(call, "entity")?;
        let id = scene.entities[position].id.clone();
        workspace.select(&id);
        workspace.open_chart_of(&id);
        Ok(())
    });
    commands.add(select.taking(&["entity"]));
    let expand = Command::new("Hierarchy.Expand", "Lists or folds away the entities under one.", |workspace, call| {
        let (scene, position) = workspace.entity_in(call, "entity")?;
        let (id, expanded) = (scene.entities[position].id.clone(), &mut workspace.hierarchy.expanded);
        if call.truth("open")?.unwrap_or(true) {
            expanded.insert(id)
        } else {
            expanded.remove(&id)
        };
        Ok(())
    });
    commands.add(expand.taking(&["entity", "open"]));
    commands.add(Command::new("Hierarchy.Rename", "Renames an entity.", rename).taking(&["entity", "name"]));
    let doc = "Puts an entity under another or, with no parent, at the top level.";
    commands.add(Command::new("Hierarchy.Reparent", doc, reparent).taking(&["entity", "parent"]));

    let top = Command::new("Hierarchy.Create", "Adds an entity.", |workspace, call| {
        create(workspace, &call.text("name"), None)
    });
    commands.add(top.taking(&["name"]).when(has_scene).in_menu("Entity/Create empty"));
    let child = Command::new("Hierarchy.CreateChild", "Adds an entity under the selected one.", |workspace, call| {
        let parent = workspace.selected().map(|entity| entity.id.clone());
        create(workspace, &call.text("name"), parent.as_deref())
    });
    commands.add(child.taking(&["name"]).when(has_selection).in_menu("Entity/Create child"));
    let mut templates: Vec<_> = registry.plugins().iter().flat_map(|plugin| &plugin.info.templates).cloned().collect();
    templates.sort_by(|first, second| first.menu.cmp(&second.menu));
    for (index, template) in templates.into_iter().enumerate() {
        let title = template.menu.rsplit('/').next().unwrap_or_default().to_owned();
        let (id, menu) = (format!("Hierarchy.{}", title.replace(' ', "")), format!("Entity/{}", template.menu));
        let command = Command::new(&id, "Adds a plugin's ready-made entities.", move |workspace, _| {
            let source = Scene::parse(&title, &template.scene).map_err(|problem| problem.to_string())?;
            workspace.add_entities(&title, |edit| Ok(edit.add_copy_of(&source)?.into_iter().next()))
        });
        let command = command.when(has_scene).in_menu(&menu);
        commands.add(if index == 0 { command.starting_group() } else { command });
    }
    let delete = Command::new("Hierarchy.Delete", "Deletes an entity and those under it.", delete);
    commands.add(delete.taking(&["entity"]).when(has_selection).in_menu("Entity/Delete").starting_group());
}
