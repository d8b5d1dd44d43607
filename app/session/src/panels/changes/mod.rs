//! The Changes panel: what differs from a git revision, and the conflicts that a merge has left.

mod commands;
mod comparison;
mod conflicts;
mod survey;
mod timeline;

use std::collections::BTreeMap;
use std::sync::Arc;

use beatwright_audio::Output;
use beatwright_plugin::Value;
use beatwright_project::Promise;
use beatwright_time::SongTime;

pub(super) use self::commands::add_commands;
pub use self::comparison::{FileChange, Standing};
pub use self::conflicts::{Dispute, Resolution, SideView};
pub use self::timeline::{NoteChange, NoteMark};
use super::{Properties, lines};
use crate::Workspace;

/// The panel's state.
#[derive(Default)]
pub struct State {
    /// What the project is compared with. While it is empty, nothing is marked.
    pub revision: String,
    /// The file whose changes or conflicts are on show.
    pub file: String,
    survey: survey::Survey,
    next_survey: Option<Promise<survey::Survey>>,
    has_asked_git: bool,
    comparisons: BTreeMap<String, comparison::Comparison>,
    marks: timeline::Marks,
    resolutions: BTreeMap<String, Resolution>,
    /// The texts of the files that could not be read when last looked at.
    looked_through: Vec<Arc<String>>,
    /// Where the song is stopped, while a side of a conflict is being heard.
    heard_until: Option<SongTime>,
}

impl Workspace {
    /// The Changes panel.
    pub fn changes(&self) -> &State {
        &self.changes
    }

    pub(crate) fn follow_changes(&mut self) {
        self.follow_git();
        self.follow_conflicts();
        self.follow_comparisons();
        self.follow_marks();
    }

    pub(crate) fn advance_changes(&mut self, _: &mut dyn Output) {
        let heard = self.chart().listening.as_ref().map(|listening| listening.shown);
        if self.changes.heard_until.take_if(|until| heard.is_none_or(|heard| heard >= *until)).is_some() {
            self.stop_listening();
        }
    }
}

impl State {
    /// Whether git is being asked or a table compared, so that there will soon be more to show.
    pub fn is_busy(&self) -> bool {
        self.next_survey.is_some() || self.comparisons.values().any(comparison::Comparison::is_busy)
    }

    /// Whether a side of a conflict is being played.
    pub fn is_heard(&self) -> bool {
        self.heard_until.is_some()
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let state = workspace.changes();
    let files = state.files().map(|(path, change)| format!("{path}: {}", change.summary()));
    let details = state.file(&state.file).map_or(Vec::new(), |change| change.lines());
    let disputes = state.resolution(&state.file).into_iter().flat_map(|resolution| &resolution.disputes);
    vec![
        ("Revision", state.revision.as_str().into()),
        ("Trouble", state.trouble().map_or(Value::Empty, Value::from)),
        ("NeedsSetUp", state.needs_set_up().into()),
        ("Files", lines(files)),
        ("File", state.file.as_str().into()),
        ("Changes", lines(details.into_iter())),
        ("Conflicted", lines(state.conflicted())),
        ("Conflicts", lines(disputes.map(Dispute::summary))),
    ]
}
