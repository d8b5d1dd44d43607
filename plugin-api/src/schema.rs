//! What a plugin says about itself. It crosses the ABI as JSON, so a reader skips whatever it does not know.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Choice, TimelineInfo, Value};

/// The key that holds a component's [`ComponentInfo::version`] in scenes and in saved state. Without it, that is 0.
pub const VERSION_KEY: &str = "_version";

/// A plugin and everything that it adds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PluginInfo {
    /// Lower case, without dots. Scenes store its components under it.
    pub id: String,
    /// The ids that it has had before.
    pub formerly: Vec<String>,
    /// For people.
    pub name: String,
    /// The plugin's own version.
    pub version: String,
    /// In the order of the plugin's component tables.
    pub components: Vec<ComponentInfo>,
    /// Input actions that every game has while the plugin is loaded.
    pub input_actions: Vec<InputActionInfo>,
    /// Ready-made entities for the Entity menu.
    pub templates: Vec<TemplateInfo>,
    /// What follows a chart's name in those of the tables that go with it, and so are renamed with it.
    pub chart_companions: Vec<String>,
}

/// An input action with the controls that press it until a project rebinds it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InputActionInfo {
    /// Such as `Lane1`.
    pub name: String,
    /// Such as `D`, `ArrowLeft`, `Mouse Left` or `Pad X`.
    pub controls: Vec<String>,
}

/// Entities that the Entity menu adds to a scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TemplateInfo {
    /// Its place under the Entity menu, such as `Audio/Create Calibration Screen`.
    pub menu: String,
    /// The entities, as the text of a scene file. They get new ids when added.
    pub scene: String,
    /// The files that the entities use. Those that the project has already are kept.
    pub files: Vec<TemplateFile>,
}

/// A text file that a template brings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TemplateFile {
    /// Where in the project it goes, such as `Music/Groove.tune`.
    pub path: String,
    /// What it holds.
    pub text: String,
}

/// A kind of component.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ComponentInfo {
    /// Its name in scene files, after the plugin's id: `note_lanes`.
    pub key: String,
    /// The keys that it has had before. One that it had in another plugin starts with that plugin's id and a dot.
    pub formerly: Vec<String>,
    /// How many migrations its stored settings have been through.
    pub version: u32,
    /// Its name in the Inspector: `Note Lanes`.
    pub name: String,
    /// What it is for.
    pub doc: String,
    /// When in a step it runs.
    pub stage: Stage,
    /// Whether it also steps while its entity is hidden or paused.
    pub always: bool,
    /// Whether each one adds settings, outputs and actions of its own, with [`crate::Context::declare`].
    pub declares: bool,
    /// What a designer sets.
    pub settings: Vec<FieldInfo>,
    /// What it tells the rest of the game.
    pub outputs: Vec<FieldInfo>,
    /// What it can be told to do.
    pub actions: Vec<ActionInfo>,
    /// Set if it plays charts.
    pub timeline: Option<TimelineInfo>,
}

/// What one component has beyond what all of its kind have. See [`crate::Context::declare`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Declaration {
    /// What a designer sets.
    pub settings: Vec<FieldInfo>,
    /// What it tells the rest of the game.
    pub outputs: Vec<FieldInfo>,
    /// What it can be told to do.
    pub actions: Vec<ActionInfo>,
}

/// The parts of a step, in order. A message reaches later stages in the same step, and earlier ones in the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Menus, which may pause what follows. Only they get the presses that were made during a stall.
    Menu,
    /// Clocks.
    Clock,
    /// The game itself.
    #[default]
    Play,
    /// Whatever follows the game: counters, triggers, displays.
    #[serde(other)]
    React,
}

/// A setting or an output.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FieldInfo {
    /// Its name in scene files: `perfect_window`.
    pub key: String,
    /// The keys that it has had before.
    pub formerly: Vec<String>,
    /// Its name in the Inspector: `Perfect Window`.
    pub name: String,
    /// What it means.
    pub doc: String,
    /// What it holds.
    pub kind: FieldKind,
    /// Whether it holds any number of those.
    pub list: bool,
    /// Whether it is an output with a value for each of some names, read as `Grade:First Light`. It holds a list of each
    /// name followed by its value.
    pub by_name: bool,
    /// Its value until something sets it.
    pub default: Value,
    /// Such as `ms`.
    pub unit: String,
    /// The least that a number may be.
    pub min: Option<f64>,
    /// The most that a number may be.
    pub max: Option<f64>,
    /// The names that a choice picks from.
    pub options: Vec<String>,
    /// Names that options have had before, each with the present one.
    pub former_options: BTreeMap<String, String>,
    /// What the name of a [`FieldKind::File`] ends in, without the dot: `rhai`.
    pub extension: String,
    /// The Inspector's heading for it and the settings after it.
    pub group: String,
}

impl FieldInfo {
    /// The names that an output is read by, each with its value. There is one, unless it is [`Self::by_name`].
    pub fn entries(&self, value: &Value) -> Vec<(String, Value)> {
        match value {
            Value::List(pairs) if self.by_name => pairs
                .as_chunks()
                .0
                .iter()
                .map(|[name, value]| (format!("{}:{name}", self.name), value.clone()))
                .collect(),
            _ => vec![(self.name.clone(), value.clone())],
        }
    }
}

/// What a field holds. The kinds from [`Self::Sound`] on are text, and say what the Inspector offers for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FieldKind {
    /// On or off.
    Bool,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// A colour.
    Color,
    /// A point or a size.
    Vec2,
    /// One of the field's options.
    Choice,
    /// Another entity of the scene.
    Entity,
    /// The path of a song or a sound.
    Sound,
    /// The path of an image.
    Image,
    /// The path of a font.
    Font,
    /// The path of a file with the field's extension.
    File,
    /// The name or path of a scene.
    Scene,
    /// Any text, with suggestions that the component offers while it is prepared.
    Offered,
    /// The name or path of a table.
    Table,
    /// The name of a message that the component sends.
    SentMessage,
    /// The name of a message that the component listens for.
    HeardMessage,
    /// The name of an input action.
    InputAction,
    /// The name of an output of the entity in the component's nearest entity setting above.
    Output,
    /// The name of an action of the entity in the component's nearest entity setting above.
    Action,
    /// The name of a player setting.
    PlayerSetting,
    /// Any text, and any kind that is newer than this reader.
    #[default]
    #[serde(other)]
    Text,
}

/// Something that a component can be told to do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ActionInfo {
    /// Such as `Start`.
    pub name: String,
    /// What it does.
    pub doc: String,
}

impl ActionInfo {
    /// That of one of a component's actions.
    pub fn of(action: impl Choice) -> Self {
        Self { name: action.name().into(), doc: action.doc().into() }
    }
}
