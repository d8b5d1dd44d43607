//! Which entities are selected.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_project::scene::Entity;
use beatwright_project::{Scene, find_named};

use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

/// It keeps the ids of entities that are gone, so that they are selected again when an undo brings them back.
#[derive(Default)]
pub(crate) struct Selection {
    ids: HashSet<String>,
    /// The one that was picked last.
    lead: String,
    /// The one that a range runs from.
    anchor: String,
    found: RefCell<Option<Found>>,
}

/// Where the selected entities are in one version of the scene.
#[derive(Clone)]
struct Found {
    scene: Arc<Scene>,
    positions: Rc<[usize]>,
    lead: Option<usize>,
}

impl Selection {
    fn found_in(&self, scene: &Arc<Scene>) -> Found {
        let mut kept = self.found.borrow_mut();
        kept.take_if(|found| !Arc::ptr_eq(&found.scene, scene));
        let find = || {
            let all = 0..scene.entities.len();
            let positions: Rc<[_]> = all.filter(|&position| self.ids.contains(&scene.entities[position].id)).collect();
            let lead =
                positions.iter().find(|&&position| scene.entities[position].id == self.lead).or(positions.first());
            Found { scene: Arc::clone(scene), lead: lead.copied(), positions }
        };
        kept.get_or_insert_with(find).clone()
    }
}

/// Of positions in the scene's order, those that are not under another of them.
pub(crate) fn topmost(scene: &Scene, positions: &[usize]) -> Vec<usize> {
    let mut end = 0;
    let is_top = |&position: &usize| {
        let is_top = position >= end;
        if is_top {
            end = scene.family(position).end;
        }
        is_top
    };
    positions.iter().copied().filter(is_top).collect()
}

/// One entity's name, or how many there are.
pub(crate) fn named(scene: &Scene, positions: &[usize]) -> String {
    match positions {
        [only] => scene.entities[*only].name.clone(),
        several => format!("{} entities", several.len()),
    }
}

impl Workspace {
    /// The positions of the selected entities in the scene, in its order.
    pub fn selection(&self) -> Rc<[usize]> {
        self.scene().map(|scene| self.hierarchy.selection.found_in(scene).positions).unwrap_or_default()
    }

    /// The selected entity, or of several the one that was picked last.
    pub fn selected(&self) -> Option<&Entity> {
        Some(&self.scene()?.entities[self.selected_position()?])
    }

    /// Where in the scene [`Self::selected`] is.
    pub fn selected_position(&self) -> Option<usize> {
        self.hierarchy.selection.found_in(self.scene()?).lead
    }

    /// The position of the entity that an argument names by id or name or, without that argument, of the selected one.
    pub(crate) fn entity_in(&self, call: &Call, argument: &str) -> Result<(&Scene, usize), String> {
        let scene = self.scene().ok_or("no scene is open")?;
        Ok(match call.get(argument) {
            Value::Empty => (scene, self.selected_position().ok_or("no entity is selected")?),
            given => (scene, position_of(scene, &given.to_string())?),
        })
    }

    /// The positions of the entities that a call's `entity` names, or else of all that are selected, in the scene's order.
    pub(crate) fn entities_in(&self, call: &Call) -> Result<(Arc<Scene>, Vec<usize>), String> {
        let scene = Arc::clone(self.scene().ok_or("no scene is open")?);
        let mut positions = match call.get("entity") {
            Value::Empty => self.selection().to_vec(),
            Value::List(names) => {
                names.iter().map(|name| position_of(&scene, &name.to_string())).collect::<Result<_, _>>()?
            }
            name => vec![position_of(&scene, &name.to_string())?],
        };
        positions.sort_unstable();
        positions.dedup();
        if positions.is_empty() { Err("no entity is selected".into()) } else { Ok((scene, positions)) }
    }

    /// Selects one entity, and unfolds those above it.
    pub(crate) fn select(&mut self, id: &str) {
        self.select_all([id.to_owned()]);
    }

    /// Selects these and no others, with the last as the lead.
    pub(crate) fn select_all(&mut self, ids: impl IntoIterator<Item = String>) {
        let ids: Vec<_> = ids.into_iter().collect();
        let lead = ids.last().cloned().unwrap_or_default();
        self.hierarchy.selection =
            Selection { ids: ids.into_iter().collect(), anchor: lead.clone(), lead, ..Selection::default() };
        if let Some((scene, lead)) = self.scene().cloned().zip(self.selected_position()) {
            self.hierarchy.expanded.extend(scene.lineage(lead).skip(1).map(|above| scene.entities[above].id.clone()));
        }
    }

    pub(crate) fn selected_ids(&self) -> Vec<String> {
        let Some(scene) = self.scene() else { return Vec::new() };
        self.selection().iter().map(|&position| scene.entities[position].id.clone()).collect()
    }

    /// Adds an entity to the selection, or takes it out.
    pub(crate) fn toggle_selected(&mut self, id: &str) {
        let mut ids = self.selected_ids();
        if ids.extract_if(.., |other| other == id).count() == 0 {
            ids.push(id.into());
        }
        self.select_all(ids);
    }

    fn select_range_to(&mut self, id: &str) {
        let (rows, anchor) = (self.hierarchy(), self.hierarchy.selection.anchor.clone());
        let row_of = |id: &str| rows.iter().position(|row| row.entity.id == id);
        let Some((from, to)) = row_of(&anchor).zip(row_of(id)) else { return self.select(id) };
        let ids: Vec<_> = rows[from.min(to)..=from.max(to)].iter().map(|row| row.entity.id.clone()).collect();
        self.select_all(ids.into_iter().chain([id.to_owned()]));
        self.hierarchy.selection.anchor = anchor;
    }
}

/// The position of the entity with an id or a name, in any spelling.
pub(crate) fn position_of(scene: &Scene, name: &str) -> Result<usize, String> {
    let by_name = || find_named(scene.entities.iter().enumerate(), |(_, entity)| &entity.name, "entity", name);
    scene.find(name).map_or_else(|| by_name().map(|(position, _)| position), Ok)
}

fn select(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, positions) = workspace.entities_in(call)?;
    let ids: Vec<_> = positions.iter().map(|&position| scene.entities[position].id.clone()).collect();
    match call.text("mode").as_str() {
        "" => {
            workspace.open_chart_of(&ids[0]);
            workspace.select_all(ids);
        }
        "toggle" => ids.iter().for_each(|id| workspace.toggle_selected(id)),
        "range" => workspace.select_range_to(&ids[0]),
        other => return Err(format!("there is no mode \"{other}\"; choose from toggle, range")),
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc =
        "Selects entities by id or name. The mode `toggle` adds or takes out, and `range` selects the rows up to one.";
    commands.add(Command::new("Hierarchy.Select", doc, select).taking(&["entity", "mode"]));
    let all =
        Command::new("Hierarchy.SelectAll", "Selects every entity, or those that the search finds.", |workspace, _| {
            let (search, entities) =
                (workspace.hierarchy.search.to_lowercase(), workspace.scene().map(|scene| &scene.entities));
            let found = entities.into_iter().flatten().filter(|entity| workspace.fits_search(entity, search.trim()));
            workspace.select_all(found.rev().map(|entity| entity.id.clone()).collect::<Vec<_>>());
            Ok(())
        });
    commands.add(all.when(super::has_scene).in_menu("Entity/Select all").panel_keys(&["Ctrl+A"]).starting_group());
    let none = Command::new("Hierarchy.Deselect", "Selects nothing.", |workspace, _| {
        workspace.select_all([]);
        Ok(())
    });
    commands.add(none.when(super::has_selection).panel_keys(&["Escape"]));
}
