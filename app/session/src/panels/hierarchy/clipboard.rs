//! Cut, copy, paste and duplicate. The clipboard holds a scene file's text, so it also works between projects.

use std::collections::{HashMap, HashSet};

use beatwright_plugin::Value;
use beatwright_project::scene::{Source, scene_text};

use super::arranging::next_sibling;
use super::copies::{Names, give_new_ids, replace_references};
use super::{check_own, has_scene, has_selection, named, topmost};
use crate::command::Outcome;
use crate::panels::assets::Moves;
use crate::{Call, Command, Commands, Request, Workspace};

/// What was last copied here.
#[derive(Default)]
pub(super) struct Clipboard {
    text: String,
    was_cut: bool,
    /// The names of the entities of the scene that it came from, by id.
    names: HashMap<String, String>,
    /// The files that have moved since, in order.
    moves: Vec<Moves>,
}

impl Workspace {
    /// Has what is on the clipboard name a file that has moved by its new path.
    pub(crate) fn clipboard_moved(&mut self, from: &str, to: &str) {
        self.hierarchy.clipboard.moves.push(Moves(vec![(from.into(), to.into())]));
    }
}

fn copy(workspace: &mut Workspace, call: &Call, was_cut: bool) -> Outcome {
    let (scene, positions) = workspace.entities_in(call)?;
    let tops = topmost(&scene, &positions);
    let text = scene_text(workspace.families_as_text(&scene, &tops)?);
    if was_cut {
        check_own(&scene, &tops)?;
        workspace.delete(call, "Cut")?;
    }
    let names = scene.entities.iter().map(|entity| (entity.id.clone(), entity.name.clone())).collect();
    workspace.requests.push(Request::Copy(text.clone()));
    workspace.hierarchy.clipboard = Clipboard { text, was_cut, names, moves: Vec::new() };
    Ok(())
}

fn paste(workspace: &mut Workspace, call: &Call, parent: Option<usize>) -> Outcome {
    let (scene, clipboard) = (workspace.scene().ok_or("no scene is open")?, &workspace.hierarchy.clipboard);
    let text = if *call.get("text") == Value::Empty {
        clipboard.text.clone()
    } else {
        call.text("text").replace("\r\n", "\n")
    };
    let source = Source::parse("", &text).ok();
    let mut entities = source.map(|source| source.texts(|_| true)).unwrap_or_default();
    if entities.is_empty() {
        return Err("the clipboard holds no entities".into());
    }
    for moves in clipboard.moves.iter().filter(|_| text == clipboard.text) {
        for entity in &mut entities {
            entity.replace_texts(&|component, key, text| {
                moves.in_loose_setting(&workspace.registry, component, key, text)
            });
        }
    }
    // What was cut is still the same entity, and so whatever refers to it finds it again.
    let index = scene.index();
    let keeps_ids =
        clipboard.was_cut && text == clipboard.text && entities.iter().all(|entity| !index.contains_key(&*entity.id));
    let tops = workspace.fit_in(&mut entities, parent, keeps_ids)?;
    // An id from another scene means nothing here, where its name may.
    let own: HashSet<_> = entities.iter().map(|entity| entity.id.clone()).collect();
    let is_known = |id: &str| {
        index.contains_key(id) || own.contains(id) || id.split('/').next().is_some_and(|id| own.contains(id))
    };
    let left_behind = |id: &str| clipboard.names.get(id).filter(|_| !is_known(id)).cloned();
    for entity in &mut entities {
        entity.replace_texts(&replace_references(&workspace.registry, &|_| None, &left_behind));
    }
    workspace.edit_scene("Paste", false, |edit| entities.into_iter().try_for_each(|entity| edit.add(entity, None)))?;
    workspace.select_all(tops);
    Ok(())
}

fn duplicate(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, positions) = workspace.entities_in(call)?;
    let tops = topmost(&scene, &positions);
    if workspace.top_level().is_some_and(|root| tops.contains(&root)) {
        return Err("a prefab has one root; duplicate its file in the Assets panel instead".into());
    }
    let (mut entities, index) = (workspace.families_as_text(&scene, &tops)?, scene.index());
    // Each copy goes right after the family that it is a copy of.
    let next_after = |id: &str| next_sibling(&scene, tops[tops.partition_point(|top| *top <= index[id]) - 1]);
    let places: Vec<_> = entities.iter().map(|entity| next_after(&entity.id)).collect();
    let (mut names, mut selected) = (Names::of(&scene), Vec::new());
    for top in give_new_ids(&workspace.registry, &mut entities, false) {
        let name = names.unused(entities[top].text("name").unwrap_or_default());
        entities[top].set("name", &name.into());
        selected.push(entities[top].id.clone());
    }
    workspace.edit_scene(&format!("Duplicate {}", named(&scene, &tops)), false, |edit| {
        entities.into_iter().zip(places).try_for_each(|(entity, before)| edit.add(entity, before))
    })?;
    workspace.select_all(selected);
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let cut = Command::new("Hierarchy.Cut", "Moves entities to the clipboard.", |workspace, call| {
        copy(workspace, call, true)
    });
    commands.add(cut.when(has_selection).in_menu("Entity/Cut").panel_keys(&["Ctrl+X"]).starting_group());
    let copy = Command::new("Hierarchy.Copy", "Puts entities on the clipboard.", |workspace, call| {
        copy(workspace, call, false)
    });
    commands.add(copy.when(has_selection).in_menu("Entity/Copy").panel_keys(&["Ctrl+C"]));
    let doc = "Adds the entities in a scene file's text, or else those last copied, beside the selected one.";
    let beside = Command::new("Hierarchy.Paste", doc, |workspace, call| {
        paste(workspace, call, workspace.selected().and_then(|entity| entity.parent))
    });
    commands.add(beside.taking(&["text"]).when(has_scene).in_menu("Entity/Paste").panel_keys(&["Ctrl+V"]));
    let under = Command::new("Hierarchy.PasteAsChild", "Pastes under the selected entity.", |workspace, call| {
        paste(workspace, call, workspace.selected_position())
    });
    commands.add(under.taking(&["text"]).when(has_selection).in_menu("Entity/Paste as child"));
    let duplicate = Command::new("Hierarchy.Duplicate", "Adds a copy of each entity after it.", duplicate);
    commands.add(
        duplicate.taking(&["entity"]).for_selection(has_selection).in_menu("Entity/Duplicate").panel_keys(&["Ctrl+D"]),
    );
}
