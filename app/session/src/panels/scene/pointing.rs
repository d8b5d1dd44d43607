//! What clicks, drags and the arrow keys do in the Scene view.

use beatwright_plugin::Pose;
use glam::{Affine2, Vec2};

use super::gesture::Manner;
use super::handles::REACH;
use super::{Bounds, Gesture, Handle, Transforming};
use crate::command::Outcome;
use crate::panels::hierarchy::{named, topmost};
use crate::poses::Placed;
use crate::{Call, Command, Commands, Workspace};

/// How far an arrow key moves while the grid is off.
const NUDGE: f32 = 0.02;

impl Workspace {
    /// The entities at a point of the world, in the order in which clicks go through them.
    pub fn entities_at(&self, point: Vec2) -> Vec<usize> {
        self.scene_view.stage.pick(point, REACH / self.scene_view.viewport.points_per_unit(), self.selected_position())
    }

    /// The handle of the selection that is at a point of the world.
    pub fn handle_at(&self, point: Vec2) -> Option<Handle> {
        self.scene_view.selection?.handle_at(point, self.scene_view.viewport.points_per_unit())
    }

    fn selected_tops(&self) -> Vec<Placed> {
        topmost(self.preview.scene(), &self.selection()).into_iter().map(|top| self.placed_as_drawn(top)).collect()
    }

    /// Whether a drag from a point would take the selection along, given the entities there.
    fn is_on_selection(&self, point: Vec2, hits: &[usize]) -> bool {
        let (view, selection) = (&self.scene_view, self.selection());
        let is_selected =
            |hit: usize| view.stage.scene.lineage(hit).any(|above| selection.binary_search(&above).is_ok());
        let front: Vec<_> = hits.iter().copied().filter(|&hit| !view.stage.is_backdrop(hit)).collect();
        let is_in_box = |selection: &super::SelectionBox| {
            selection
                .shown(view.viewport.points_per_unit())
                .contains(selection.world_from_box.inverse().transform_point2(point))
        };
        front.iter().any(|&hit| is_selected(hit)) || front.is_empty() && view.selection.as_ref().is_some_and(is_in_box)
    }

    fn give_poses(&mut self, verb: &str, entities: &[(Placed, Pose)]) -> Outcome {
        let mut writes = Vec::new();
        for (placed, pose) in entities {
            writes.extend(self.write_pose(placed, *pose)?);
        }
        let positions: Vec<_> = entities.iter().map(|(placed, _)| placed.position).collect();
        self.write_all(&format!("{verb} {}", named(self.preview.scene(), &positions)), false, &writes)
    }

    fn id_on_stage(&self, position: usize) -> String {
        self.scene_view.stage.scene.entities[position].id.clone()
    }
}

fn click(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (point, adds) = (call.point("at")?, call.truth("add")?.unwrap_or(false));
    workspace.lay_out_scene();
    let (hits, selection) = (workspace.entities_at(point), workspace.selection());
    // Another click on the same spot goes on to what lies under the entity that the last one got.
    let reach = REACH / workspace.scene_view.viewport.points_per_unit();
    let last = workspace.scene_view.last_click.take().filter(|(last, earlier)| {
        last.distance(point) < reach && earlier.len() == hits.len() && earlier.iter().all(|hit| hits.contains(hit))
    });
    let is_again = last.is_some() && !adds;
    // Going into an instance changes the order of the hits, so the first click's order is kept.
    let hits = last.map_or(hits, |(_, earlier)| earlier);
    let next = hits.iter().position(|hit| selection[..] == [*hit]).filter(|_| is_again).map_or(0, |index| index + 1);
    let picked = hits.get(next).or(hits.first()).map(|&hit| workspace.id_on_stage(hit));
    workspace.scene_view.last_click = Some((point, hits));
    match picked {
        Some(id) if adds => workspace.toggle_selected(&id),
        None if adds => {}
        id => workspace.select_all(id),
    }
    Ok(())
}

fn grab(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (point, adds) = (call.point("at")?, call.truth("add")?.unwrap_or(false));
    workspace.scene_view.gesture = None;
    workspace.lay_out_scene();
    let hits = workspace.entities_at(point);
    let mut handle = workspace.handle_at(point).or(workspace.is_on_selection(point, &hits).then_some(Handle::Move));
    let other = hits.first().filter(|&&hit| handle.is_none() && !adds && !workspace.scene_view.stage.is_backdrop(hit));
    if let Some(&other) = other {
        workspace.select(&workspace.id_on_stage(other));
        workspace.follow_selection();
        workspace.lay_out_scene();
        handle = Some(Handle::Move);
    }
    let view = &workspace.scene_view;
    workspace.scene_view.gesture = Some(match handle.zip(view.selection) {
        Some((handle, selection)) => {
            let begun = Transforming::begin(
                handle,
                point,
                selection,
                workspace.selected_tops(),
                &view.stage,
                view.viewport.shown(),
            );
            Gesture::Transforming(Box::new(begun))
        }
        None => Gesture::Selecting { from: point, to: point, adds },
    });
    Ok(())
}

fn drag(workspace: &mut Workspace, call: &Call) -> Outcome {
    let is_held = |name| call.truth(name).map(Option::unwrap_or_default);
    let manner =
        Manner { constrained: is_held("constrained")?, centered: is_held("centered")?, free: is_held("free")? };
    let (view, point) = (&mut workspace.scene_view, call.point("to")?);
    match &mut view.gesture {
        Some(Gesture::Selecting { to, .. }) => *to = point,
        Some(Gesture::Transforming(moving)) => {
            moving.drag(point, manner, view.snapping, view.viewport.points_per_unit())
        }
        None => {}
    }
    Ok(())
}

fn release(workspace: &mut Workspace, _: &Call) -> Outcome {
    match workspace.scene_view.gesture.take() {
        Some(Gesture::Selecting { from, to, adds }) => {
            let stage = &workspace.scene_view.stage;
            let found = topmost(&stage.scene, &stage.within(Bounds::of([from, to])));
            let mut ids = if adds { workspace.selected_ids() } else { Vec::new() };
            ids.extend(found.into_iter().rev().map(|position| workspace.id_on_stage(position)));
            workspace.select_all(ids);
            Ok(())
        }
        Some(Gesture::Transforming(moving)) => {
            let verb = match moving.handle {
                Handle::Move => "Move",
                Handle::Turn => "Rotate",
                Handle::Stretch(_) => "Scale",
            };
            workspace.give_poses(verb, &moving.entities)
        }
        None => Ok(()),
    }
}

fn nudge(workspace: &mut Workspace, call: &Call) -> Outcome {
    let snapping = workspace.scene_view.snapping;
    let change = Affine2::from_translation(call.point("steps")? * if snapping.to_grid { snapping.step } else { NUDGE });
    let entities: Vec<_> =
        workspace.selected_tops().into_iter().map(|placed| (placed, placed.carried(change))).collect();
    workspace.give_poses("Nudge", &entities)
}

pub(super) fn add_commands(commands: &mut Commands) {
    let has_scene = |workspace: &Workspace| workspace.scene().is_some();
    let doc =
        "Selects what is at a point of the world, or with `add` toggles it. Again at that point, what is under it.";
    commands.add(Command::new("Scene.Click", doc, click).taking(&["at", "add"]).when(has_scene));
    let doc = "Begins a drag at a point of the world: of a handle, of an entity, or else of a box to select with.";
    commands.add(Command::new("Scene.Grab", doc, grab).taking(&["at", "add"]).when(has_scene));
    let doc = "Takes the drag to a point of the world.";
    commands.add(Command::new("Scene.Drag", doc, drag).taking(&["to", "constrained", "centered", "free"]));
    commands.add(Command::new("Scene.Release", "Ends the drag, as one undo step.", release));
    commands.add(Command::new("Scene.Cancel", "Calls the drag off.", |workspace, _| {
        workspace.scene_view.gesture = None;
        Ok(())
    }));
    let nudge =
        Command::new("Scene.Nudge", "Moves the selection by so many small steps, or squares of the grid.", nudge);
    commands.add(nudge.taking(&["steps"]).when(|workspace| workspace.selected().is_some()));
}
