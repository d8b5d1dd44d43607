//! A drag that is under way. It changes only the picture, and the file once it ends, so it costs the same in any scene and
//! leaves nothing behind when it is called off.

use beatwright_plugin::Pose;
use glam::{Affine2, Vec2};

use super::handles::REACH;
use super::snapping::{Guides, SCALE_STEP, TURN_STEP, finest_step, nearest};
use super::{Bounds, Handle, SelectionBox, Snapping, Stage};
use crate::poses::{Placed, is_invertible};

/// The keys that are held.
#[derive(Clone, Copy, Default)]
pub(super) struct Manner {
    /// A move keeps to one axis, and a turn to steps.
    pub constrained: bool,
    /// A stretch is about the pivot instead of the far side.
    pub centered: bool,
    /// Nothing snaps.
    pub free: bool,
}

/// Entities that are being moved, turned or stretched.
pub struct Transforming {
    /// What was taken hold of.
    pub handle: Handle,
    /// The x and the y of the lines that it has caught on.
    pub guides: [Option<f32>; 2],
    /// How far it has gone, in words.
    pub reading: String,
    start: Vec2,
    selection: SelectionBox,
    lines: Guides,
    /// Each with its pose so far, in the scene's order.
    pub(super) entities: Vec<(Placed, Pose)>,
    /// What has been done to the world around them.
    change: Affine2,
}

impl Transforming {
    pub(super) fn begin(
        handle: Handle,
        start: Vec2,
        selection: SelectionBox,
        entities: Vec<Placed>,
        stage: &Stage,
        shown: Bounds,
    ) -> Self {
        let mut is_moving = vec![false; stage.placements.len()];
        entities.iter().for_each(|placed| is_moving[stage.scene.family(placed.position)].fill(true));
        let others =
            stage.drawn().filter(|(position, bounds)| !is_moving[*position] && shown.contains(bounds.center()));
        let lines = Guides::along(others.map(|(_, bounds)| bounds));
        let entities = entities.into_iter().filter(|placed| is_invertible(placed.world_from_parent));
        let entities = entities.map(|placed| (placed, placed.pose)).collect();
        Self {
            handle,
            guides: [None; 2],
            reading: String::new(),
            start,
            selection,
            lines,
            entities,
            change: Affine2::IDENTITY,
        }
    }

    pub(super) fn drag(&mut self, to: Vec2, manner: Manner, snapping: Snapping, points_per_unit: f32) {
        let snapping = Snapping {
            to_grid: snapping.to_grid && !manner.free,
            to_guides: snapping.to_guides && !manner.free,
            ..snapping
        };
        match self.handle {
            Handle::Move => self.shift(to - self.start, manner, snapping, points_per_unit),
            Handle::Turn => self.turn(to, snapping.to_grid || manner.constrained),
            Handle::Stretch(side) => self.stretch(to, side, manner, snapping.to_grid, points_per_unit),
        }
    }

    fn shift(&mut self, wanted: Vec2, manner: Manner, snapping: Snapping, points_per_unit: f32) {
        // Of several, it is the first that goes by the grid, so that those which were on it stay on it.
        let place =
            self.entities.first().map_or(Vec2::ZERO, |(placed, _)| placed.world_from_entity(placed.pose).translation);
        let bounds = self.selection.bounds.through(self.selection.world_from_box);
        let (mut by, held_still) = (Vec2::ZERO, usize::from(wanted.x.abs() > wanted.y.abs()));
        self.guides = [None; 2];
        for axis in (0..2).filter(|&axis| !manner.constrained || axis != held_still) {
            let caught = self.lines.catch(bounds, wanted, axis, REACH * 0.7 / points_per_unit);
            let caught = caught.filter(|_| snapping.to_guides && !snapping.to_grid);
            let step = if snapping.to_grid { snapping.step } else { finest_step(points_per_unit) };
            by[axis] = caught.map_or(nearest(place[axis] + wanted[axis], step) - place[axis], |(_, exact)| exact);
            self.guides[axis] = caught.map(|(line, _)| line);
        }
        let change = Affine2::from_translation(by);
        self.settle(change, |placed| placed.carried(change));
        self.reading = self
            .read(|pose| format!("{}, {}", pose.position.x, pose.position.y), format!("{:+.2}, {:+.2}", by.x, by.y));
    }

    fn turn(&mut self, to: Vec2, by_steps: bool) {
        let (pivot, step) = (self.selection.pivot(), if by_steps { TURN_STEP } else { 1.0 });
        let Some(direction) = (to - pivot).try_normalize() else { return };
        let before = self.selection.world_from_box.x_axis.to_angle().to_degrees();
        let degrees = nearest(before + (self.start - pivot).angle_to(direction).to_degrees(), step) - before;
        let turn = Affine2::from_translation(pivot)
            * Affine2::from_angle(degrees.to_radians())
            * Affine2::from_translation(-pivot);
        self.settle(turn, |placed| placed.turned(pivot, degrees.to_radians()));
        self.reading = self.read(|pose| format!("{}°", pose.rotation), format!("{degrees:+.0}°"));
    }

    /// A corner keeps the proportions, and a side stretches one way.
    fn stretch(&mut self, to: Vec2, side: Vec2, manner: Manner, by_steps: bool, points_per_unit: f32) {
        let SelectionBox { world_from_box, bounds } = self.selection;
        let held = self.selection.shown(points_per_unit).towards(side);
        let far_side = bounds.towards(-side) * side.abs();
        let fixed = if manner.centered && (held * side).max_element() > 1e-4 { Vec2::ZERO } else { far_side };
        let arm = (held - fixed) * side.abs();
        let wanted = match side.x * side.y == 0.0 {
            true => 1.0 + world_from_box.inverse().transform_vector2(to - self.start).dot(arm) / arm.length_squared(),
            false => {
                let arm = world_from_box.transform_vector2(arm);
                1.0 + (to - self.start).dot(arm) / arm.length_squared()
            }
        };
        let scale = match &self.entities[..] {
            [(only, _)] => Vec2::from(only.pose.scale)[usize::from(side.x == 0.0)],
            _ => 1.0,
        };
        let step = if by_steps {
            SCALE_STEP
        } else {
            finest_step(points_per_unit * world_from_box.transform_vector2(arm).length() / scale.abs())
        };
        // Never 0, from which no drag could bring it back.
        let factor = nearest((wanted * scale).abs(), step).max(step).copysign(wanted) / scale.abs();
        if !factor.is_finite() {
            return;
        }
        let factors = Vec2::select(side.cmpeq(Vec2::ZERO), Vec2::ONE, Vec2::splat(factor));
        let about = world_from_box * Affine2::from_translation(fixed);
        let change = about * Affine2::from_scale(factors) * about.inverse();
        self.settle(change, |placed| placed.stretched(change));
        self.reading = self.read(|pose| format!("{} × {}", pose.scale.x, pose.scale.y), format!("× {factor:.2}"));
    }

    fn settle(&mut self, change: Affine2, pose_of: impl Fn(&Placed) -> Pose) {
        self.change = change;
        self.entities.iter_mut().for_each(|(placed, pose)| *pose = pose_of(placed));
    }

    fn read(&self, of_one: impl Fn(&Pose) -> String, of_several: String) -> String {
        if let [(_, pose)] = &self.entities[..] { of_one(pose) } else { of_several }
    }

    /// What has happened to the world of one of its entities, and so of those under that.
    fn change_of(&self, (placed, pose): &(Placed, Pose)) -> Affine2 {
        let change = placed.world_from_entity(*pose) * placed.world_from_entity(placed.pose).inverse();
        if change.is_finite() { change } else { self.change }
    }

    /// For each entity of the scene, what has happened to it.
    pub(super) fn changes(&self, stage: &Stage) -> Vec<Affine2> {
        let mut changes = vec![Affine2::IDENTITY; stage.placements.len()];
        self.entities
            .iter()
            .for_each(|entity| changes[stage.scene.family(entity.0.position)].fill(self.change_of(entity)));
        changes
    }

    /// The selection's box as it is by now.
    pub(super) fn selection(&self) -> SelectionBox {
        let change = if let [only] = &self.entities[..] { self.change_of(only) } else { self.change };
        SelectionBox { world_from_box: change * self.selection.world_from_box, ..self.selection }
    }
}
