//! The Scene view: the open scene in the world's coordinates, to pick entities in and to move them about.

mod bounds;
mod gesture;
mod handles;
mod playhead;
mod pointing;
mod snapping;
mod stage;
mod viewport;

use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::{DrawList, VIEW_SIZE, Value};
use beatwright_runtime::Outside;
use beatwright_time::SongTime;
use glam::{Affine2, Vec2};

pub use bounds::Bounds;
pub use gesture::Transforming;
pub use handles::{Handle, SelectionBox};
pub use snapping::Snapping;
pub use stage::{Ruler, Stage};
pub use viewport::Viewport;

use super::Properties;
use super::hierarchy::{starts_hidden, topmost};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

type PreviewVersion = ([u64; 3], bool, Option<SongTime>);

/// A drag that is under way.
pub enum Gesture {
    /// Of a box to select with.
    Selecting {
        /// Where in the world it began.
        from: Vec2,
        /// Where it is.
        to: Vec2,
        /// Whether what was selected stays so.
        adds: bool,
    },
    /// Of entities.
    Transforming(Box<Transforming>),
}

/// The Scene view's model.
#[derive(Default)]
pub struct SceneView {
    /// Where it looks.
    pub viewport: Viewport,
    /// What drags settle on.
    pub snapping: Snapping,
    /// The scene as of [`Workspace::lay_out_scene`].
    pub stage: Stage,
    /// The drag that is under way.
    pub gesture: Option<Gesture>,
    ruler: Option<Box<Ruler>>,
    /// What [`Workspace::preview_version`] was when the stage was made.
    staged: Option<PreviewVersion>,
    /// Whether it shows the scene as it is at the playhead, if the user has chosen.
    follows_playhead: Option<bool>,
    /// Whether the preview has yet to be put at the playhead. While a game plays, that waits until the stage is needed.
    is_pose_due: bool,
    /// The id of the entity that components explained as the stage was made.
    inspected: Option<String>,
    /// The selection that `revealed` is for.
    followed: Rc<[usize]>,
    /// The entities that are shown for being selected, or above one that is, although they start hidden.
    revealed: Vec<usize>,
    selection: Option<SelectionBox>,
    /// Where the last click was, and the entities there.
    last_click: Option<(Vec2, Vec<usize>)>,
}

impl SceneView {
    pub(crate) fn start_afresh(&mut self) {
        self.viewport = Viewport { size: self.viewport.size, ..Viewport::default() };
        (self.gesture, self.staged) = (None, None);
    }

    /// Where something that is dropped at a point goes.
    pub(crate) fn on_grid(&self, point: Vec2) -> Vec2 {
        let free = snapping::finest_step(self.viewport.points_per_unit());
        point.map(|part| snapping::nearest(part, if self.snapping.to_grid { self.snapping.step } else { free }))
    }

    /// The box around the selection, where a drag has taken it.
    pub fn selection(&self) -> Option<SelectionBox> {
        if let Some(Gesture::Transforming(moving)) = &self.gesture { Some(moving.selection()) } else { self.selection }
    }

    /// For each entity, what the drag that is under way has done to its place in the world.
    pub fn changes(&self) -> Option<Vec<Affine2>> {
        if let Some(Gesture::Transforming(moving)) = &self.gesture { Some(moving.changes(&self.stage)) } else { None }
    }

    /// What the view shows, as a list for a screen of its size.
    pub fn picture(&self) -> DrawList {
        let Viewport { center, zoom, .. } = self.viewport;
        let view_from_world = Affine2::from_scale(Vec2::splat(zoom)) * Affine2::from_translation(-center);
        let (mut list, changes) = (self.stage.list.clone(), self.changes());
        for (item, owner) in list.items.iter_mut().zip(self.stage.owners()) {
            let view_from_world = changes.as_ref().map_or(view_from_world, |changes| view_from_world * changes[owner]);
            item.transform = (view_from_world * Affine2::from(item.transform)).into();
        }
        list
    }
}

impl Workspace {
    /// The Scene view's model.
    pub fn scene_view(&self) -> &SceneView {
        &self.scene_view
    }

    /// Gives the Scene view the means to measure text, unless it has them.
    pub fn measure_text_with(&mut self, ruler: impl FnOnce() -> Box<Ruler>) {
        if self.scene_view.ruler.is_none() {
            (self.scene_view.ruler, self.scene_view.staged) = (Some(ruler()), None);
        }
    }

    /// Shows what is selected although it starts hidden, so that a menu is not edited blind.
    pub(crate) fn follow_selection(&mut self) {
        let (selection, scene) = (self.selection(), Arc::clone(self.preview.scene()));
        let view = &mut self.scene_view;
        // A drag is of entities as they were.
        view.gesture.take_if(|_| !Arc::ptr_eq(&scene, &view.stage.scene));
        if Rc::ptr_eq(&selection, &view.followed) {
            return;
        }
        let lineages = selection
            .iter()
            .filter(|&&position| position < scene.entities.len())
            .flat_map(|&position| scene.lineage(position));
        let mut revealed: Vec<_> = lineages.filter(|&position| starts_hidden(&scene.entities[position])).collect();
        revealed.sort_unstable();
        revealed.dedup();
        self.preview.reveal(&revealed);
        view.staged.take_if(|_| revealed != view.revealed);
        (view.followed, view.revealed, view.selection) = (selection, revealed, None);
    }

    /// Differs whenever what the preview draws may.
    fn preview_version(&self) -> PreviewVersion {
        let revisions = [self.project.revision(), self.saves.revision(), self.preview.remarks_revision()];
        (revisions, self.is_preview_behind(), self.preview.scrubbed())
    }

    /// Whether the stage is of the scene as it is now.
    pub fn is_scene_laid_out(&self) -> bool {
        let is_posed = !self.scene_view.is_pose_due || self.preview.scrubbed() == self.scene_moment();
        is_posed && self.scene_view.staged == Some(self.preview_version())
    }

    /// Brings the stage and the selection's box up to date. It is left until they are needed, since it draws the scene.
    pub fn lay_out_scene(&mut self) {
        self.pose_if_due();
        let (version, view) = (self.preview_version(), &mut self.scene_view);
        if view.staged.replace(version) != Some(version) {
            self.preview.set_view(VIEW_SIZE);
            self.preview
                .draw_world(Default::default(), &mut Outside { project: &mut self.project, saves: &mut self.saves });
            (view.stage, view.selection) =
                (Stage::of(&self.preview, &view.revealed, view.ruler.as_deref(), &self.project), None);
        }
        if view.selection.is_none() {
            view.selection = SelectionBox::around(&view.stage, &topmost(&view.stage.scene, &view.followed));
        }
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let SceneView { viewport, snapping, gesture, .. } = &workspace.scene_view;
    let number = |number: f32| beatwright_plugin::Field::to_value(&number);
    vec![
        ("Center", Value::Vec2(viewport.center.into())),
        ("Zoom", number(viewport.zoom)),
        ("Grid", snapping.to_grid.into()),
        ("GridStep", number(snapping.step)),
        ("Guides", snapping.to_guides.into()),
        ("FollowPlayhead", workspace.scene_follows_playhead().into()),
        ("Tool", workspace.scene_tool().map_or(Value::Empty, |tool| tool.name.title().into())),
        ("IsDragging", gesture.is_some().into()),
    ]
}

fn zoom(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (viewport, factor) = (&mut workspace.scene_view.viewport, call.number("by")? as f32);
    let about = if *call.get("at") == Value::Empty { viewport.center } else { call.point("at")? };
    (factor > 0.0).then(|| viewport.zoom_about(about, factor)).ok_or_else(|| "it zooms by a factor above 0".into())
}

fn frame_selection(workspace: &mut Workspace, _: &Call) -> Outcome {
    workspace.lay_out_scene();
    let SelectionBox { world_from_box, bounds } = workspace.scene_view.selection.ok_or("no entity is selected")?;
    workspace.scene_view.viewport.frame(bounds.through(world_from_box), 0.6);
    Ok(())
}

fn frame_game(workspace: &mut Workspace, _: &Call) -> Outcome {
    workspace.lay_out_scene();
    let view = &mut workspace.scene_view;
    view.viewport
        .frame(view.stage.camera.map_or(Bounds::centered(VIEW_SIZE.into()), Bounds::of), Viewport::default().zoom);
    Ok(())
}

fn set_step(workspace: &mut Workspace, call: &Call) -> Outcome {
    let step = Some(call.number("units")?).filter(|step| (0.001..=100.0).contains(step));
    workspace.scene_view.snapping.step = step.ok_or("the grid's step goes from 0.001 to 100")? as f32;
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    pointing::add_commands(commands);
    let pan = Command::new("Scene.Pan", "Moves the view by so many units of the world.", |workspace, call| {
        let viewport = &mut workspace.scene_view.viewport;
        call.point("by").map(|by| viewport.look_at(viewport.center + by))
    });
    commands.add(pan.taking(&["by"]));
    let doc = "Zooms by a factor, about a point of the world or the view's middle.";
    commands.add(Command::new("Scene.Zoom", doc, zoom).taking(&["by", "at"]));
    let resize = Command::new("Scene.Resize", "Tells the view its size in points of the screen.", |workspace, call| {
        call.point("size").map(|size| workspace.scene_view.viewport.size = size.max(Vec2::ONE))
    });
    commands.add(resize.taking(&["size"]));
    let frame = Command::new("Scene.FrameSelection", "Pans and zooms to what is selected.", frame_selection);
    let frame = frame.when(|workspace| workspace.selected().is_some());
    commands.add(frame.in_menu("Scene/Frame selection").panel_keys(&["F"]).starting_group());
    let frame = Command::new("Scene.FrameGame", "Pans and zooms to what the game shows.", frame_game);
    commands.add(frame.in_menu("Scene/Frame the game").panel_keys(&["Home"]));
    let grid =
        Command::new("Scene.Grid", "Has drags go by the grid, and by steps of turn and scale.", |workspace, call| {
            let on = &mut workspace.scene_view.snapping.to_grid;
            call.truth("on").map(|given| *on = given.unwrap_or(!*on))
        });
    let grid = grid.taking(&["on"]).ticked(|workspace| workspace.scene_view.snapping.to_grid);
    commands.add(grid.in_menu("Scene/Snap to the grid").panel_keys(&["G"]));
    let guides =
        Command::new("Scene.Guides", "Has moves line up with the frame and other entities.", |workspace, call| {
            let on = &mut workspace.scene_view.snapping.to_guides;
            call.truth("on").map(|given| *on = given.unwrap_or(!*on))
        });
    let guides = guides.taking(&["on"]).ticked(|workspace| workspace.scene_view.snapping.to_guides);
    commands.add(guides.in_menu("Scene/Snap to other entities"));
    playhead::add_commands(commands);
    commands.add(Command::new("Scene.GridStep", "Sets the side of the grid's squares.", set_step).taking(&["units"]));
}
