//! Moving entities about the tree, and deleting them.

use std::collections::HashSet;

use beatwright_plugin::Value;
use beatwright_project::scene::{EntityText, instances_around, new_id};
use beatwright_project::{Scene, SceneEdit};
use glam::{Affine2, Vec2};

use super::{check_own, copies, has_selection, named, topmost};
use crate::command::Outcome;
use crate::poses::{pose_of, tidy};
use crate::scene_settings::Write;
use crate::{Call, Command, Commands, Workspace};

/// The positions of the entities directly under one, or at the top level.
fn children(scene: &Scene, parent: Option<usize>) -> impl DoubleEndedIterator<Item = usize> {
    (0..scene.entities.len()).filter(move |&position| scene.entities[position].parent == parent)
}

/// The id of the next sibling that has a place of its own in the file.
pub(super) fn next_sibling(scene: &Scene, position: usize) -> Option<&str> {
    let next = scene.entities.get(scene.family(position).end)?;
    (next.parent == scene.entities[position].parent && !next.is_within_instance()).then_some(&next.id)
}

impl Workspace {
    /// The ids that the file has for some entities and those under them, their instances' overrides included.
    pub(super) fn ids_in_file(&self, scene: &Scene, tops: &[usize]) -> Vec<String> {
        let families = || tops.iter().flat_map(|&top| &scene.entities[scene.family(top)]);
        let ids: HashSet<_> = families().map(|entity| entity.id.as_str()).collect();
        let instances: HashSet<_> =
            families().filter(|entity| entity.origin.is_some()).map(|entity| &*entity.id).collect();
        let is_theirs =
            |id: &&String| ids.contains(id.as_str()) || instances_around(id).any(|id| instances.contains(id));
        let source = self.scene_document().and_then(|document| document.source());
        source
            .into_iter()
            .flat_map(|source| source.entities())
            .map(|entity| &entity.id)
            .filter(is_theirs)
            .cloned()
            .collect()
    }

    /// The lines that keep entities where they are in the world when they go under a parent that stands at `within`
    /// in an entity.
    fn keeping_places(&self, moved: &[usize], entity: Option<usize>, within: Affine2) -> Result<Vec<Write>, String> {
        let scene = self.preview.scene();
        let by_poses = |position: Option<usize>| {
            let lineage = position.into_iter().flat_map(|position| scene.lineage(position));
            lineage.fold(Affine2::IDENTITY, |below, above| Affine2::from(self.pose(above).transform()) * below)
        };
        let mut writes = Vec::new();
        for &position in moved {
            let (placed, parent) = (self.placed(position), scene.entities[position].parent);
            // An anchor takes the place of any anchor above it, so then only the poses on the way count.
            let (old, new) = match placed.world_from_parent == self.placement(parent) {
                true => (placed.world_from_parent, self.placement(entity)),
                false => (by_poses(parent), by_poses(entity)),
            };
            if old != new * within {
                let pose =
                    pose_of((new * within).inverse() * old * Affine2::from(placed.pose.transform()), placed.pose);
                writes.extend(self.write_pose(&placed, pose)?);
            }
        }
        Ok(writes)
    }

    /// Puts entities under a parent, in front of one of its children or else after them all.
    fn arrange(&mut self, scene: &Scene, moved: &[usize], parent: Option<usize>, before: Option<usize>) -> Outcome {
        self.leave_moment();
        check_own(scene, moved)?;
        if parent.is_some_and(|parent| moved.iter().any(|&position| scene.family(position).contains(&parent))) {
            return Err("an entity cannot go under itself, or under one of its own".into());
        }
        let writes = self.keeping_places(moved, parent, Affine2::IDENTITY)?;
        let stays = |position: &usize| {
            moved.binary_search(position).is_err() && !scene.entities[*position].is_within_instance()
        };
        let (earlier, later): (Vec<_>, Vec<_>) =
            children(scene, parent).filter(stays).partition(|&position| before.is_none_or(|before| position < before));
        let order = earlier.last().into_iter().chain(moved).chain(later.first());
        let is_in_order =
            order.map(|&position| scene.entities[position].line).is_sorted_by(|above, below| above < below);
        let id_of = |position: usize| scene.entities[position].id.as_str();
        self.edit_scene(&format!("Move {}", named(scene, moved)), false, |edit| {
            for &position in moved {
                if scene.entities[position].parent != parent || parent.is_none() {
                    edit.set(
                        id_of(position),
                        None,
                        "parent",
                        &parent.map_or(Value::Empty, |parent| id_of(parent).into()),
                    )?;
                }
                if !is_in_order && let Some(text) = edit.remove_entity(id_of(position))? {
                    edit.add(text, later.first().map(|&next| id_of(next)))?;
                }
            }
            writes.iter().try_for_each(|write| write.apply(edit))
        })?;
        self.select_all(moved.iter().map(|&position| id_of(position).to_owned()));
        Ok(())
    }

    /// Puts entities under a new one in their middle, and selects that.
    pub(super) fn group(&mut self, scene: &Scene, tops: &[usize], name: &str) -> Outcome {
        check_own(scene, tops)?;
        self.leave_moment();
        let parent = scene.entities[tops[0]].parent;
        let middle = tops.iter().map(|&top| self.placement(Some(top)).translation).sum::<Vec2>() / tops.len() as f32;
        let middle =
            self.placement(parent).inverse().transform_point2(middle).map(|part| (part * 100.0).round() / 100.0);
        let writes = self.keeping_places(tops, parent, Affine2::from_translation(middle))?;
        let (id, name) = (new_id(), copies::Names::of(scene).unused(name));
        let mut group = EntityText::new(&id, &name);
        group.set("parent", &parent.map_or(Value::Empty, |parent| scene.entities[parent].id.as_str().into()));
        group.set("position", &position_line(middle));
        self.edit_scene(&format!("Group {}", named(scene, tops)), false, |edit| {
            edit.add(group, Some(&scene.entities[tops[0]].id))?;
            // Entities of different parents may be in any order in the file, which now becomes their order.
            if !tops.iter().map(|&top| scene.entities[top].line).is_sorted() {
                for &top in tops {
                    edit.remove_entity(&scene.entities[top].id)?.map_or(Ok(()), |text| edit.add(text, None))?;
                }
            }
            tops.iter().try_for_each(|&top| edit.set(&scene.entities[top].id, None, "parent", &id.as_str().into()))?;
            writes.iter().try_for_each(|write| write.apply(edit))
        })?;
        self.hierarchy.expanded.insert(id.clone());
        self.select(&id);
        Ok(())
    }

    pub(super) fn delete(&mut self, call: &Call, verb: &str) -> Outcome {
        let (scene, positions) = self.entities_in(call)?;
        let tops = topmost(&scene, &positions);
        check_own(&scene, &tops)?;
        let ids = self.ids_in_file(&scene, &tops);
        let remove = |edit: &mut SceneEdit<'_>| ids.iter().try_for_each(|id| edit.remove_entity(id).map(drop));
        self.edit_scene(&format!("{verb} {}", named(&scene, &tops)), false, remove)
    }
}

/// The value of a new entity's `position` line, which is left out at the origin.
pub(super) fn position_line(position: Vec2) -> Value {
    let position = position.map(tidy);
    if position == Vec2::ZERO || !position.is_finite() { Value::Empty } else { Value::Vec2(position.into()) }
}

fn reparent(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, positions) = workspace.entities_in(call)?;
    let given = |argument| (!call.text(argument).is_empty()).then(|| workspace.entity_in(call, argument)).transpose();
    let [parent, before] = [given("parent")?, given("before")?].map(|found| found.map(|(_, position)| position));
    let parent = before.map_or(parent, |before| scene.entities[before].parent).or(workspace.top_level());
    workspace.arrange(&scene, &topmost(&scene, &positions), parent, before)
}

/// Moves the entities past one sibling of the first of them.
fn shift(workspace: &mut Workspace, call: &Call, upwards: bool) -> Outcome {
    let (scene, positions) = workspace.entities_in(call)?;
    let parent = scene.entities[positions[0]].parent;
    let (moved, others): (Vec<_>, Vec<_>) =
        children(&scene, parent).partition(|position| positions.binary_search(position).is_ok());
    let before = match upwards {
        true => others.iter().rfind(|&&other| other < moved[0]).or(moved.first()),
        false => others.iter().filter(|&other| Some(other) > moved.last()).nth(1),
    };
    workspace.arrange(&scene, &moved, parent, before.copied())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let delete = Command::new("Hierarchy.Delete", "Deletes entities and those under them.", |workspace, call| {
        workspace.delete(call, "Delete")
    });
    let delete = delete.taking(&["entity"]).for_selection(has_selection);
    commands.add(delete.in_menu("Entity/Delete").panel_keys(&["Delete", "Backspace"]));
    let doc = "Puts entities under a parent, in front of an entity, or with neither at the top level. They keep their \
               places in the world.";
    commands.add(Command::new("Hierarchy.Reparent", doc, reparent).taking(&["entity", "parent", "before"]));
    let up = Command::new("Hierarchy.MoveUp", "Moves entities in front of the sibling above.", |workspace, call| {
        shift(workspace, call, true)
    });
    commands.add(up.when(has_selection).in_menu("Entity/Arrange/Move up").panel_keys(&["Ctrl+Up"]).starting_group());
    let down = Command::new("Hierarchy.MoveDown", "Moves entities behind the sibling below.", |workspace, call| {
        shift(workspace, call, false)
    });
    commands.add(down.when(has_selection).in_menu("Entity/Arrange/Move down").panel_keys(&["Ctrl+Down"]));
    let group = Command::new("Hierarchy.Group", "Puts entities under a new one.", |workspace, call| {
        let (scene, positions) = workspace.entities_in(call)?;
        workspace.group(&scene, &topmost(&scene, &positions), "Group")
    });
    commands.add(group.when(has_selection).in_menu("Entity/Arrange/Group").panel_keys(&["Ctrl+G"]));
}
