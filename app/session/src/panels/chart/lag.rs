//! Lets the preview of the scene lag a frame behind an edit of a very long table.
//!
//! The component that plays a chart reads and checks all of it after each edit, and so does the panel. Each fits into a
//! frame, but the two together would not. It is the same with a running game and the preview, which both prepare anew.

use std::sync::Arc;

use beatwright_project::{LONG_TABLE_ROWS, Scene};
use beatwright_runtime::Outside;

use super::added_table::AddedTable;
use crate::Workspace;

/// One frame shows the edit, and the preview follows in the next.
const LAG_FRAMES: u8 = 2;

#[derive(Default)]
pub(super) struct Lag {
    pub frames: u8,
    /// The scene as the preview last saw it. A change to that never waits, since panels look entities up in both.
    scene: Option<Arc<Scene>>,
    /// The project's revision when it was last looked at.
    revision: u64,
    /// Whether the preview had to wait last time. It never waits for the game twice in a row.
    has_waited: bool,
}

impl Workspace {
    /// Whether another frame is needed to check the last edit.
    pub fn is_preview_behind(&self) -> bool {
        self.chart.lag.frames > 0
    }

    /// Brings the preview up to date with the project, unless that has to wait.
    pub(crate) fn follow_preview(&mut self) {
        let sheet = self.project.document(&self.chart.path).and_then(|document| document.sheet());
        let is_long_edit = self.chart.open.as_ref().zip(sheet).is_some_and(|(open, sheet)| {
            !Arc::ptr_eq(open.view.sheet(), sheet) && sheet.table().row_count() >= LONG_TABLE_ROWS
        });
        let is_game_s_turn = self.is_running()
            && self.project.revision() != self.chart.lag.revision
            && !self.chart.lag.has_waited
            && self.chart.added.tables.iter().any(AddedTable::is_long);
        let (scene, lag) = (self.scene().cloned(), &mut self.chart.lag);
        if lag.scene.as_ref().map(Arc::as_ptr) != scene.as_ref().map(Arc::as_ptr) {
            *lag = Lag { scene, ..Lag::default() };
        } else if (is_long_edit || is_game_s_turn) && lag.frames == 0 {
            lag.frames = LAG_FRAMES;
        }
        (lag.revision, lag.has_waited) = (self.project.revision(), lag.frames > 0);
        if lag.frames == 0 {
            self.preview.follow(&mut Outside { project: &mut self.project, saves: &mut self.saves });
        }
    }
}
