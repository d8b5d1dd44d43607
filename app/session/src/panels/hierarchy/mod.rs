//! The Hierarchy: the open scene's entities as a tree, and everything that adds, moves and removes them.

mod arranging;
mod clipboard;
mod copies;
mod creating;
mod prefabs;
mod selection;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use beatwright_plugin::{FieldKind, Severity, Value};
use beatwright_project::scene::Entity;
use beatwright_project::{FileKind, Scene, alike};
use beatwright_runtime::{Game, Outside, Registry, Setup};

pub(crate) use selection::{named, position_of, topmost};

use super::scene::Viewport;
use super::{Properties, lines};
use crate::command::Outcome;
use crate::scene_settings::kind_of;
use crate::{Call, Command, Commands, Request, Workspace};

#[derive(Default)]
pub(crate) struct State {
    selection: selection::Selection,
    expanded: HashSet<String>,
    search: String,
    clipboard: clipboard::Clipboard,
    came_from: Option<Bookmark>,
}

/// The scene that was open before a prefab was, as it was left.
struct Bookmark {
    path: String,
    selected: Vec<String>,
    expanded: HashSet<String>,
    viewport: Viewport,
}

/// One line of the tree.
pub struct Row<'a> {
    /// The entity.
    pub entity: &'a Entity,
    /// Where in the scene it is.
    pub position: usize,
    /// How many entities are above it.
    pub depth: usize,
    /// Whether those under it are listed, if there are any.
    pub expanded: Option<bool>,
    /// Whether it is listed only for being above what the search finds.
    pub is_on_the_way: bool,
}

/// Whether an entity's own line says that it starts hidden.
pub fn starts_hidden(entity: &Entity) -> bool {
    entity.settings.iter().any(|setting| setting.value == true.into() && alike(&setting.key, "hidden"))
}

fn has_scene(workspace: &Workspace) -> bool {
    workspace.scene().is_some()
}

fn has_selection(workspace: &Workspace) -> bool {
    workspace.selected().is_some()
}

/// An instance's entities are its prefab's to arrange.
fn check_own(scene: &Scene, positions: &[usize]) -> Outcome {
    let within = positions.iter().map(|&position| &scene.entities[position]).find(|entity| entity.is_within_instance());
    match within.and_then(|entity| Some((&entity.name, &entity.origin.as_ref()?.prefab))) {
        Some((name, prefab)) => {
            Err(format!("{name} is part of {prefab}; open the prefab, or unpack this instance of it"))
        }
        None => Ok(()),
    }
}

impl Workspace {
    /// The lines of the tree that are not folded away, or during a search those that it finds and those above them.
    pub fn hierarchy(&self) -> Vec<Row<'_>> {
        let Some(scene) = self.scene() else { return Vec::new() };
        let search = self.hierarchy.search.trim().to_lowercase();
        let found: Vec<_> = scene.entities.iter().map(|entity| self.fits_search(entity, &search)).collect();
        let mut listed = found.clone();
        for (position, entity) in scene.entities.iter().enumerate().rev() {
            if let Some(parent) = entity.parent {
                listed[parent] |= listed[position];
            }
        }
        let (mut rows, mut depths, mut position) = (Vec::new(), vec![0; scene.entities.len()], 0);
        while let Some(entity) = scene.entities.get(position) {
            depths[position] = entity.parent.map_or(0, |parent| depths[parent] + 1);
            let has_children = scene.entities.get(position + 1).is_some_and(|next| next.parent == Some(position));
            let expanded = (has_children && search.is_empty()).then(|| self.hierarchy.expanded.contains(&entity.id));
            if listed[position] {
                rows.push(Row { entity, position, depth: depths[position], expanded, is_on_the_way: !found[position] });
            }
            position = if expanded == Some(false) { scene.family(position).end } else { position + 1 };
        }
        rows
    }

    /// By position: the worst that is wrong with an entity or with anything under it.
    pub fn troubles(&self) -> HashMap<usize, Severity> {
        let (mut troubles, mut index) = (HashMap::new(), None);
        let Some(scene) = self.scene() else { return troubles };
        for remark in self.shown().remarks().filter(|remark| remark.problem.severity > Severity::NOTE) {
            let position = index.get_or_insert_with(|| scene.index()).get(remark.entity.as_str());
            for position in position.into_iter().flat_map(|&position| scene.lineage(position)) {
                let worst = troubles.entry(position).or_insert(remark.problem.severity);
                *worst = remark.problem.severity.max(*worst);
            }
        }
        troubles
    }

    /// What the Hierarchy is being searched for.
    pub fn hierarchy_search(&self) -> &str {
        &self.hierarchy.search
    }

    /// `search` is in lower case, and is looked for in the names of the entity and of its components.
    fn fits_search(&self, entity: &Entity, search: &str) -> bool {
        let kinds = entity.components.iter().filter_map(|component| self.registry.kind(&component.key));
        let mut names = [&entity.name].into_iter().chain(kinds.map(|kind| &kind.info.name));
        search.is_empty() || names.any(|name| name.to_lowercase().contains(search))
    }

    /// The path of the open scene or prefab.
    pub fn scene_path(&self) -> &str {
        &self.preview.setup().scene
    }

    /// Whether what is open is a prefab.
    pub fn is_in_prefab(&self) -> bool {
        FileKind::of(self.scene_path()) == FileKind::Prefab
    }

    pub(crate) fn open_scene(&mut self, path: String) {
        self.stop();
        let came_from = match self.is_in_prefab() {
            true => self.hierarchy.came_from.take(),
            false => Some(Bookmark {
                path: self.scene_path().into(),
                selected: self.selected_ids(),
                expanded: std::mem::take(&mut self.hierarchy.expanded),
                viewport: self.scene_view.viewport,
            }),
        };
        self.preview_scene(path);
        self.hierarchy =
            State { clipboard: std::mem::take(&mut self.hierarchy.clipboard), came_from, ..State::default() };
        self.scene_view.start_afresh();
        self.select_all(self.scene().and_then(|scene| scene.entities.first()).map(|entity| entity.id.clone()));
        if let Some(root) = self.selected().filter(|_| self.is_in_prefab()) {
            self.hierarchy.expanded.insert(root.id.clone());
        }
    }

    pub(crate) fn preview_scene(&mut self, path: String) {
        let outside = &mut Outside { project: &mut self.project, saves: &mut self.saves };
        self.preview = Game::preview(Rc::clone(&self.registry), Setup { scene: path, ..Setup::default() }, outside);
    }

    /// The path of the scene that the game starts in.
    pub fn first_scene(&self) -> Option<&str> {
        let named = self.project.find(FileKind::Scene, &self.project.manifest().first_scene).ok();
        named.or_else(|| self.project.paths(|kind| kind == FileKind::Scene).next())
    }

    /// Opens the scene that the game starts in or, if that cannot be found, any.
    pub(crate) fn open_first_scene(&mut self) {
        let path = self.first_scene().unwrap_or_default();
        if path != self.scene_path() {
            self.open_scene(path.into());
        }
    }

    /// The parent for an entity that is meant for the top level. In a prefab, everything is under its root.
    fn top_level(&self) -> Option<usize> {
        self.scene().filter(|scene| self.is_in_prefab() && !scene.entities.is_empty()).map(|_| 0)
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let outline = workspace.hierarchy().into_iter().map(|row| format!("{}{}", "  ".repeat(row.depth), row.entity.name));
    let (entities, selection) = (workspace.scene().map_or(&[][..], |scene| &scene.entities), workspace.selection());
    vec![
        ("Scene", workspace.scene().map_or(Value::Empty, |scene| scene.name().into())),
        ("Selected", workspace.selected().map_or(Value::Empty, |entity| entity.name.as_str().into())),
        ("Selection", lines(selection.iter().map(|&position| &entities[position].name))),
        ("Search", workspace.hierarchy_search().into()),
        ("Rows", lines(outline)),
    ]
}

fn open(workspace: &mut Workspace, call: &Call) -> Outcome {
    let wanted = call.text("scene");
    let prefab = workspace.project.paths(|kind| kind == FileKind::Prefab).find(|path| *path == wanted);
    let path = prefab.map_or_else(|| workspace.project.find(FileKind::Scene, &wanted), Ok)?;
    workspace.open_scene(path.into());
    Ok(())
}

fn expand(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, position) = workspace.entity_in(call, "entity")?;
    let affected = if call.truth("all")? == Some(true) { scene.family(position) } else { position..position + 1 };
    let ids: Vec<_> = scene.entities[affected].iter().map(|entity| entity.id.clone()).collect();
    if call.truth("open")?.unwrap_or(true) {
        workspace.hierarchy.expanded.extend(ids);
    } else {
        ids.iter().for_each(|id| _ = workspace.hierarchy.expanded.remove(id));
    }
    Ok(())
}

fn rename(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, position) = workspace.entity_in(call, "entity")?;
    let (Entity { id, name: old, .. }, name) = (scene.entities[position].clone(), call.text("name"));
    if *call.get("name") == Value::Empty {
        workspace.select(&id);
        workspace.requests.push(Request::RenameEntity);
        return Ok(());
    }
    if name.trim().is_empty() {
        return Err("an entity needs a name".into());
    }
    // A file that was written by hand may refer to it by the name that it is about to lose.
    let (goes_by_name, registry) = (scene.find(&old) == Some(position), Rc::clone(&workspace.registry));
    let by_id = |component: &str, key: &str, text: &str| {
        (goes_by_name && text == old && kind_of(&registry, component, key) == Some(FieldKind::Entity))
            .then(|| id.clone())
    };
    workspace.edit_scene(&format!("Rename {old}"), false, |edit| {
        edit.replace_all_texts(&by_id)?;
        edit.set(&id, None, "name", &name.trim().into())
    })
}

pub(super) fn add_commands(commands: &mut Commands, registry: &Registry) {
    let doc = "Opens a scene by its name or path, or a prefab by its path.";
    commands.add(Command::new("Hierarchy.OpenScene", doc, open).taking(&["scene"]));
    let doc = "Lists or folds away the entities under one, and with `all` those under them.";
    commands.add(Command::new("Hierarchy.Expand", doc, expand).taking(&["entity", "open", "all"]));
    let doc = "Lists only the entities with this text in their name or a component's.";
    let search = Command::new("Hierarchy.Search", doc, |workspace, call| {
        workspace.hierarchy.search = call.text("text");
        Ok(())
    });
    commands.add(search.taking(&["text"]));
    creating::add_commands(commands, registry);
    clipboard::add_commands(commands);
    let rename = Command::new("Hierarchy.Rename", "Renames an entity or, without a name, asks for one.", rename);
    commands.add(
        rename.taking(&["entity", "name"]).for_selection(has_selection).in_menu("Entity/Rename").panel_keys(&["F2"]),
    );
    arranging::add_commands(commands);
    prefabs::add_commands(commands);
    selection::add_commands(commands);
}
