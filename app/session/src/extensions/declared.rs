//! The commands, panels and kinds of asset that plugins declare, each under a name that nothing else has.

use std::collections::HashSet;

use beatwright_plugin::editor::wire::AssetKindInfo;
use beatwright_plugin::editor::{Icon, Place};
use beatwright_project::{FileKind, Problem};
use beatwright_runtime::Registry;
use beatwright_runtime::extensions::{Extension, extensions};

use super::PanelName;
use super::events::ACTIONS;
use super::name::in_ids;
use crate::panels::PanelKind;

/// What the ids of the editor's own commands and its own View menu have, besides its panels' names.
const RESERVED: [&str; 6] = ["File", "Edit", "View", "Palette", "Reset", "Maximize"];

/// A plugin's panel or Scene view tool.
#[derive(Clone)]
pub struct PluginPanel {
    /// What it is known by.
    pub name: PanelName,
    /// What stands beside its title.
    pub icon: Icon,
    /// Where it first appears.
    pub place: Place,
    pub(super) extension: Extension,
    /// Among its plugin's panels.
    pub(super) position: usize,
}

#[derive(Clone)]
pub(super) struct PluginCommand {
    pub id: String,
    pub extension: Extension,
    /// Among its plugin's commands.
    pub position: usize,
}

#[derive(Default)]
pub(crate) struct Declared {
    pub panels: Vec<PluginPanel>,
    pub(super) commands: Vec<PluginCommand>,
    pub(super) asset_kinds: Vec<AssetKindInfo>,
    /// What is left out, and why.
    pub(super) clashes: Vec<Problem>,
}

fn is_reserved(name: &str) -> bool {
    name.is_empty() || RESERVED.contains(&name) || PanelKind::ALL.iter().any(|panel| panel.name() == name)
}

pub(super) fn new_asset_command(kind: &AssetKindInfo) -> String {
    format!("Assets.New{}", in_ids(&kind.name))
}

impl Declared {
    pub fn by(registry: &Registry) -> Self {
        let (mut all, mut taken) = (Self::default(), HashSet::from(["Assets.NewFolder".to_owned()]));
        for extension in extensions(registry) {
            let mut admits = |what: &str, name: &str, is_allowed: bool, ids: &[String]| {
                let is_free = is_allowed && ids.iter().all(|id| !taken.contains(id));
                if is_free {
                    taken.extend(ids.iter().cloned());
                } else {
                    let text =
                        format!("{}: its {what} \"{name}\" is left out, since that name is taken", extension.name);
                    all.clashes.push(Problem::warning("", 0, text));
                }
                is_free
            };
            let info = &extension.editor.info;
            for (position, panel) in info.panels.iter().enumerate() {
                let name = PanelName::of(&panel.title);
                if admits("panel", name.title(), !is_reserved(&name.in_ids()), &ACTIONS.map(|id| name.command(id))) {
                    let (icon, place, extension) = (panel.icon, panel.place, extension.clone());
                    all.panels.push(PluginPanel { name, icon, place, extension, position });
                }
            }
            let prefix = in_ids(&extension.id) + if is_reserved(&in_ids(&extension.id)) { "Plugin" } else { "" };
            for (position, command) in info.commands.iter().enumerate() {
                let id = format!("{prefix}.{}", in_ids(&command.name));
                if admits("command", &command.name, true, std::slice::from_ref(&id)) {
                    all.commands.push(PluginCommand { id, extension: extension.clone(), position });
                }
            }
            for kind in &info.asset_kinds {
                let ending = format!(".{}", kind.extension.to_lowercase());
                let is_unknown = !kind.extension.is_empty() && FileKind::of(&ending) == FileKind::Other;
                if admits("kind of asset", &ending, is_unknown, &[ending.clone(), new_asset_command(kind)]) {
                    all.asset_kinds.push(kind.clone());
                }
            }
        }
        all
    }
}
