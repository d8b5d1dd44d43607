//! What a plugin says that it adds to the editor.

use serde::{Deserialize, Serialize};

use crate::FieldInfo;
use crate::editor::Icon;

/// Everything that a plugin adds to the editor. Requests name each thing by its position here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EditorInfo {
    /// For the menus, the keys, the palette and agents.
    pub commands: Vec<CommandInfo>,
    /// For Output and `beatwright check`.
    pub checks: Vec<CheckInfo>,
    /// Its panels and its Scene view tools.
    pub panels: Vec<PanelInfo>,
    /// Its kinds of text file.
    pub asset_kinds: Vec<AssetKindInfo>,
    /// Its readers of other chart formats.
    pub importers: Vec<ImporterInfo>,
    /// Its projects to start from.
    pub project_templates: Vec<ProjectTemplateInfo>,
}

/// A command.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CommandInfo {
    /// Such as `Mirror`. In the plugin `beat_grid` its id is then `BeatGrid.Mirror`.
    pub name: String,
    /// What it does.
    pub doc: String,
    /// Its place in the menus, such as `Chart/Mirror`, or empty.
    pub menu: String,
    /// Such as `Ctrl+Alt+M`, or empty.
    pub keys: String,
    /// Its arguments, by their `key`. One that a call leaves out has its default.
    pub parameters: Vec<FieldInfo>,
    /// Whether the host is to ask if it is available.
    pub conditional: bool,
}

/// A check.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CheckInfo {
    /// It is run for each file that has this extension, or with none once for the whole project.
    pub extension: String,
}

/// A panel or a Scene view tool.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelInfo {
    /// What its tab or its button says. Its place and its state are kept under this.
    pub title: String,
    /// What stands beside the title.
    pub icon: Icon,
    /// Where it first appears.
    pub place: Place,
}

/// Where a panel first appears. The user can then drag it anywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// Beside the Chart panel.
    Bottom,
    /// Beside the Inspector.
    Side,
    /// In the Scene view, as a tool.
    SceneTool,
    /// Beside the Scene view.
    #[default]
    #[serde(other)]
    Center,
}

/// A kind of text file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AssetKindInfo {
    /// Such as `Action`.
    pub name: String,
    /// Without the dot.
    pub extension: String,
    /// What the Assets panel shows for one.
    pub icon: Icon,
    /// Where new ones go while the Assets panel shows the project's own folder.
    pub folder: String,
    /// What a new one holds.
    pub text: String,
    /// The title of the panel that opens one, or empty.
    pub panel: String,
}

/// A reader of a chart format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImporterInfo {
    /// The format's name.
    pub name: String,
    /// In lower case, without dots.
    pub extensions: Vec<String>,
    /// The key, without the plugin's id, of the component whose columns the charts get. It may be empty.
    pub component: String,
}

/// A project to start from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProjectTemplateInfo {
    /// What `beatwright new --template` takes.
    pub name: String,
    /// What its card on the start screen says.
    pub title: String,
    /// A sentence under that.
    pub summary: String,
    /// What its card shows.
    pub icon: Icon,
    /// Each file's path, with the position of its bytes among the table's attachments.
    pub files: Vec<(String, usize)>,
}
