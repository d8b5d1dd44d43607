//! One call: the host's request, the plugin's questions meanwhile, and its reply.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Pointer, Widget, is_default};
use crate::Value;
use crate::editor::ImportedSong;

/// What the host wants of a plugin. One that a plugin does not know gets an empty reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "request", rename_all = "snake_case")]
pub enum Request {
    /// Reply with a panel's `widgets` and `state`. With an event, reply with the `state` and `effects` that it leads to.
    Show {
        /// Its position among the plugin's panels.
        panel: usize,
        /// What the last reply had, perhaps from another build of the plugin. At first it is null.
        state: Json,
        /// What the user has done.
        event: Option<Event>,
    },
    /// Reply with a command's `effects`.
    Run {
        /// Its position among the plugin's commands.
        command: usize,
        /// One for each parameter, held to its kind and range.
        arguments: BTreeMap<String, Value>,
    },
    /// Reply whether a conditional command is `available`.
    IsAvailable {
        /// Its position among the plugin's commands.
        command: usize,
    },
    /// Reply with a check's `findings`.
    Check {
        /// Its position among the plugin's checks.
        check: usize,
        /// The file, or empty for the whole project.
        path: String,
    },
    /// Reply with the `song` in the bytes that come with the request, or with one of `findings` to say why there is none.
    Import {
        /// Its position among the plugin's importers.
        importer: usize,
        /// The file's name.
        name: String,
    },
    /// Any request that is newer than this reader.
    #[serde(other)]
    Unknown,
}

/// What the user has done to a widget.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Event {
    /// The widget's id.
    pub widget: String,
    /// A field's or a handle's new value, held to its kind and range. It is empty for a click.
    pub value: Value,
    /// Whether more of the same drag is to come.
    pub dragging: bool,
    /// For a canvas.
    pub pointer: Option<Pointer>,
}

/// What a plugin gives back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// Why the request failed. The host then takes nothing else but the widgets and the findings.
    #[serde(skip_serializing_if = "is_default")]
    pub error: Option<String>,
    /// What the host is to keep for the panel.
    pub state: Json,
    /// What the panel shows, from the top.
    pub widgets: Vec<Widget>,
    /// What to do, in order, as one undo step. If one fails, the edits before it are taken back.
    pub effects: Vec<Effect>,
    /// What Undo calls that step. If it is empty, the host names it.
    pub step: String,
    /// Whether the command can be run.
    pub available: bool,
    /// What is wrong.
    pub findings: Vec<Finding>,
    /// What was imported.
    pub song: Option<ImportedSong>,
}

/// Something that is wrong in a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    /// The file's path.
    pub file: String,
    /// From 1, or 0 for the file as a whole.
    pub line: usize,
    /// Whether it is only probably a mistake.
    pub warning: bool,
    /// The cause.
    pub text: String,
}

/// Something for the host to do once the plugin has returned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "effect", rename_all = "snake_case")]
pub enum Effect {
    /// Makes or replaces a text file.
    WriteFile {
        /// Within the project.
        path: String,
        /// All of it.
        text: String,
    },
    /// Changes a table.
    EditTable {
        /// Its name or path.
        table: String,
        /// They count rows from 0, as the table was before any of them.
        changes: Vec<RowChange>,
    },
    /// Adds an entity to the open scene.
    AddEntity {
        /// The answer to [`Question::NewId`].
        id: String,
        /// It gets a number if another has it.
        name: String,
        /// The id of the entity to put it under, or empty.
        #[serde(default)]
        parent: String,
    },
    /// Runs any command of the editor.
    Call {
        /// Its id.
        command: String,
        /// By name.
        #[serde(default)]
        arguments: BTreeMap<String, Value>,
    },
    /// Asks the user for a name, and makes the same call again with that as its argument `name`.
    AskName {
        /// What it is for.
        title: String,
        /// What the user should know.
        #[serde(default)]
        text: String,
        /// The name to start from.
        #[serde(default)]
        offered: String,
    },
    /// Adds a line to Output.
    Tell {
        /// What it says.
        text: String,
    },
    /// Runs a scene unseen and with sound, in place of whatever is playing.
    Audition {
        /// The text of a scene file. Empty only ends the audition that is running.
        #[serde(default)]
        scene: String,
    },
    /// Has an entity of the audition do an action.
    AuditionAct {
        /// Its id.
        entity: String,
        /// The action's name.
        action: String,
        /// What the action is given.
        #[serde(default)]
        argument: Value,
    },
    /// Sends a message in the audition.
    AuditionSend {
        /// Its name.
        message: String,
        /// What it carries.
        #[serde(default)]
        data: Value,
    },
}

/// A change to a table. Cells go by their columns' names, and an empty value clears one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum RowChange {
    /// Changes cells of a row.
    Set {
        /// Its position.
        row: usize,
        /// Their new values.
        cells: BTreeMap<String, Value>,
    },
    /// Adds a row.
    Add {
        /// The position of the row that it goes above. With none it goes at the end.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        above: Option<usize>,
        /// It gets another number if a row has it.
        #[serde(default)]
        name: String,
        /// Its values.
        cells: BTreeMap<String, Value>,
    },
    /// Removes a row.
    Remove {
        /// Its position.
        row: usize,
    },
}

/// What a plugin can ask during a call. The first six are answered everywhere, and the others only in the editor.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub enum Question {
    /// The sorted paths of the project's files.
    Files {
        /// Only those that have this one, unless it is empty.
        #[serde(default)]
        extension: String,
    },
    /// A file's text, without a byte-order mark and with `\n` between its lines.
    Text {
        /// Within the project.
        path: String,
    },
    /// A [`super::TableData`].
    Table {
        /// Its name or path.
        name: String,
    },
    /// A [`super::SceneData`].
    Scene {
        /// Its name or path. With none it is the open scene or, outside the editor, the first.
        #[serde(default)]
        name: String,
    },
    /// An image's width and height in pixels, or null until it is decoded.
    ImageSize {
        /// Within the project.
        path: String,
    },
    /// Whether two parts of an image cannot be told apart. It is false until the image is decoded.
    LooksTheSame {
        /// Within the project.
        path: String,
        /// The top left corner of each, in pixels.
        corners: [[u32; 2]; 2],
        /// Their width and height.
        size: [u32; 2],
    },
    /// A sound's [`super::SoundFacts`], or null until it has been read.
    SoundFacts {
        /// Within the project.
        path: String,
    },
    /// The [`super::Selection`].
    Selection,
    /// Where an entity of the open scene is: the images in the world of its x axis, its y axis and its origin.
    Placement {
        /// Its id or name.
        entity: String,
    },
    /// The [`super::Playhead`], or null if no chart is open.
    Playhead,
    /// The [`crate::Timeline`] that an entity of the open scene plays, or null.
    Timeline {
        /// Its id.
        entity: String,
    },
    /// The positions of the rows that are selected on the timeline, by beat and lane.
    SelectedRows,
    /// An entity's outputs by name, in the running game or else in the preview.
    Outputs {
        /// Its id or name.
        entity: String,
    },
    /// The same for an entity of the audition, or null if none that has it is running.
    AuditionOutputs {
        /// Its id.
        entity: String,
    },
    /// The peak of each sound that steered voices are playing in the audition, or else in the game, by its path.
    Levels,
    /// The properties, by name, of one of the editor's own panels.
    Inspect {
        /// Such as `Chart`.
        panel: String,
    },
    /// The path of the asset that was opened in the panel, or null.
    OpenedFile,
    /// The point of a canvas that the pointer is over, or null.
    Hover {
        /// The canvas's id.
        canvas: String,
    },
    /// A steady count of seconds. A panel that asks is shown again in the next frame.
    Seconds,
    /// An id for a new entity.
    NewId,
}

/// The host's answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer<T> {
    /// What was asked for.
    Answer(T),
    /// Why there is none.
    Error(String),
}
