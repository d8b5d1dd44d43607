//! The panels, each as a model: what it shows, its properties, and its commands.

pub mod assets;
pub mod changes;
pub mod chart;
pub mod controls;
pub mod game;
pub mod hierarchy;
pub mod inspector;
pub mod output;
pub mod player;
pub mod plugins;
mod project;
pub mod scene;
pub mod sound_maker;
pub mod tables;
pub mod timing;

use std::borrow::Cow;

use beatwright_plugin::Value;
use beatwright_runtime::Registry;

use crate::extensions::{self, Declared};
use crate::{Command, Commands, PanelName, Request, Workspace};

/// A panel. Its commands' ids begin with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum PanelKind {
    /// The scene's entities.
    Hierarchy,
    /// The selected entity's settings and outputs.
    Inspector,
    /// The open scene, to pick and move entities in.
    Scene,
    /// The project's files.
    Assets,
    /// The project's own settings.
    Project,
    /// The game, and the controls that run it.
    Game,
    /// One chart on a timeline.
    Chart,
    /// One table as a grid.
    Tables,
    /// What differs from a git revision, and merge conflicts.
    Changes,
    /// One tune's recipe.
    SoundMaker,
    /// Problems and notices.
    Output,
    /// How early or late the presses were.
    Timing,
    /// Input actions and what presses them.
    Controls,
    /// The user's own settings as a player.
    Player,
    /// The plugins, and where they come from.
    Plugins,
    /// A panel or a Scene view tool that a plugin adds.
    Plugin(PanelName),
}

impl PanelKind {
    /// The editor's own panels, in the order of the View menu.
    pub const ALL: [Self; 15] = [
        Self::Hierarchy,
        Self::Inspector,
        Self::Scene,
        Self::Game,
        Self::Assets,
        Self::Chart,
        Self::Tables,
        Self::Changes,
        Self::SoundMaker,
        Self::Output,
        Self::Timing,
        Self::Controls,
        Self::Player,
        Self::Project,
        Self::Plugins,
    ];

    /// Its name in commands.
    pub fn name(self) -> String {
        if let Self::Plugin(name) = self { name.in_ids() } else { format!("{self:?}") }
    }

    /// Its name on its tab.
    pub fn title(self) -> String {
        match self {
            Self::SoundMaker => "Sound Maker".into(),
            Self::Plugin(name) => name.title().into(),
            _ => self.name(),
        }
    }

    /// Its properties by name.
    pub(crate) fn inspect(self, workspace: &Workspace) -> Vec<(Cow<'static, str>, Value)> {
        match self {
            Self::Plugin(name) => extensions::properties(workspace, name),
            _ => self.properties(workspace).into_iter().map(|(name, value)| (name.into(), value)).collect(),
        }
    }

    /// Those that the editor itself knows.
    pub(crate) fn properties(self, workspace: &Workspace) -> Properties {
        match self {
            Self::Hierarchy => hierarchy::properties(workspace),
            Self::Inspector => inspector::properties(workspace),
            Self::Scene => scene::properties(workspace),
            Self::Assets => assets::properties(workspace),
            Self::Project => project::properties(workspace),
            Self::Game => game::properties(workspace),
            Self::Chart => chart::properties(workspace),
            Self::Tables => tables::properties(workspace),
            Self::Changes => changes::properties(workspace),
            Self::SoundMaker => sound_maker::properties(workspace),
            Self::Output => output::properties(workspace),
            Self::Timing => timing::properties(workspace),
            Self::Controls => controls::properties(workspace),
            Self::Player => player::properties(workspace),
            Self::Plugins => plugins::properties(workspace),
            Self::Plugin(_) => Vec::new(),
        }
    }
}

type Properties = Vec<(&'static str, Value)>;

pub(crate) fn lines(texts: impl Iterator<Item = impl Into<String>>) -> Value {
    Value::List(texts.map(|text| Value::Text(text.into())).collect())
}

pub(crate) fn showing(id: &str, panel: PanelKind, menu: &str) -> Command {
    let show = move |workspace: &mut Workspace, _: &_| {
        workspace.requests.push(Request::Show(panel));
        Ok(())
    };
    Command::new(id, "Brings the panel to the front.", show).in_menu(menu)
}

pub(crate) fn add_commands(commands: &mut Commands, registry: &Registry) {
    let declared = Declared::by(registry);
    assets::add_scene_commands(commands);
    scene::add_commands(commands);
    hierarchy::add_commands(commands, registry);
    inspector::add_commands(commands);
    assets::add_commands(commands, &declared);
    project::add_commands(commands);
    tables::add_commands(commands);
    changes::add_commands(commands);
    chart::add_commands(commands);
    sound_maker::add_commands(commands);
    game::add_commands(commands);
    commands.add(showing("Game.Controls", PanelKind::Controls, "Game/Controls").starting_group());
    commands.add(showing("Game.PlayerSettings", PanelKind::Player, "Game/Player settings"));
    output::add_commands(commands);
    timing::add_commands(commands);
    controls::add_commands(commands);
    player::add_commands(commands);
    plugins::add_commands(commands);
    for panel in PanelKind::ALL {
        commands.add(showing(&format!("View.{}", panel.name()), panel, &format!("View/{}", panel.title())));
    }
    extensions::add_commands(commands, &declared);
    let reset = Command::new("View.Reset", "Puts the panels back where they start.", |workspace, _| {
        workspace.requests.push(Request::ResetLayout);
        Ok(())
    });
    let doc = "Has the panel that was last used fill the window, or shows all the panels again.";
    let maximize = Command::new("View.Maximize", doc, |workspace, _| {
        workspace.requests.push(Request::ToggleMaximized);
        Ok(())
    });
    commands.add(maximize.in_menu("View/Maximize or restore panel").keys(&["F11"]).starting_group());
    commands.add(reset.in_menu("View/Reset layout"));
}
