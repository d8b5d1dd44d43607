//! Showing the scene as it is at the Chart panel's playhead.

use beatwright_runtime::Outside;
use beatwright_time::SongTime;
use glam::{Affine2, Mat2, Vec2};

use crate::poses::Placed;
use crate::{Command, Commands, Workspace};

impl Workspace {
    /// Unless the user has chosen, it does so in a scene that something animates along the song.
    pub fn scene_follows_playhead(&self) -> bool {
        let is_animated = || self.preview.added_lanes().any(|timeline| timeline.animates_scene);
        self.can_scene_follow_playhead() && self.scene_view.follows_playhead.unwrap_or_else(is_animated)
    }

    /// A scene that plays another chart has nothing to do with this one's playhead.
    fn can_scene_follow_playhead(&self) -> bool {
        let plays_none = self.preview.timelines().next().is_none();
        self.chart.open.is_some() && !self.is_in_prefab() && (plays_none || self.plays_chart(&self.preview))
    }

    /// The moment of the song that the Scene view shows, unless it shows the scene as its file has it.
    pub fn scene_moment(&self) -> Option<SongTime> {
        let open = self.chart.open.as_ref().filter(|_| self.scene_follows_playhead())?;
        Some(self.chart_position().unwrap_or_else(|| open.map().time_of(self.chart.playhead)))
    }

    /// Poses the preview, and has the selected entity explained.
    pub(crate) fn follow_playhead(&mut self) {
        let (moment, inspected) = (self.scene_moment(), self.selected().map(|entity| entity.id.clone()));
        self.scene_view.is_pose_due = true;
        if !self.is_running() {
            self.pose_if_due();
        }
        self.game.playback.iter_mut().for_each(|playback| playback.game.inspect(inspected.as_deref()));
        self.preview.inspect(inspected.as_deref());
        let inspected = inspected.filter(|_| moment.is_some());
        if self.scene_view.inspected != inspected {
            (self.scene_view.inspected, self.scene_view.staged) = (inspected, None);
        }
        // Components explain as they draw, and the Inspector may be on show without the Scene view.
        if self.scene_view.inspected.is_some() && self.playback().is_none() {
            self.lay_out_scene();
        }
    }

    pub(super) fn pose_if_due(&mut self) {
        if std::mem::take(&mut self.scene_view.is_pose_due) {
            let moment = self.scene_moment();
            self.preview.scrub(moment, &mut Outside { project: &mut self.project, saves: &mut self.saves });
        }
    }

    /// An entity that is to be dragged. At a moment, its pose is measured in what makes the picture follow the pointer.
    pub(super) fn placed_as_drawn(&self, position: usize) -> Placed {
        let (placed, stage) = (self.placed(position), &self.scene_view.stage);
        let Some(&drawn) = stage.placements.get(position).filter(|_| self.preview.scrubbed().is_some()) else {
            return placed;
        };
        let parent = stage.scene.entities[position].parent;
        let axes = match placed.world_from_parent == self.placement(parent) {
            true => parent.map_or(Mat2::IDENTITY, |parent| stage.placements[parent].matrix2),
            // It is anchored, or the moment has changed its own pose.
            false => drawn.matrix2 * Affine2::from(placed.pose.transform()).matrix2.inverse(),
        };
        let origin = drawn.translation - axes * Vec2::from(placed.pose.position);
        Placed { world_from_parent: Affine2::from_mat2_translation(axes, origin), ..placed }
    }

    /// For an edit that keeps entities where they are in the world, which must not go by where a moment has them.
    pub(crate) fn leave_moment(&mut self) {
        self.preview.scrub(None, &mut Outside { project: &mut self.project, saves: &mut self.saves });
        (self.scene_view.staged, self.scene_view.is_pose_due) = (None, false);
    }
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Shows the scene as it is at the Chart panel's playhead, or else as its file has it.";
    let follow = Command::new("Scene.FollowPlayhead", doc, |workspace, call| {
        workspace.scene_view.follows_playhead = Some(call.truth("on")?.unwrap_or(!workspace.scene_follows_playhead()));
        Ok(())
    });
    let follow = follow.taking(&["on"]).when(Workspace::can_scene_follow_playhead);
    commands.add(follow.ticked(Workspace::scene_follows_playhead).in_menu("Scene/Follow the playhead"));
}
