//! Plugins' kinds of asset: making one, opening it, and keeping the paths in it true.

use beatwright_plugin::Value;
use beatwright_plugin::editor::wire::AssetKindInfo;
use beatwright_project::{FileKind, stem};

use super::declared::new_asset_command;
use super::{Declared, PanelName};
use crate::command::Outcome;
use crate::history::{FileEdit, FileEdits};
use crate::panels::assets::{Moves, checked_name, joined};
use crate::{Call, Command, Commands, Workspace};

/// A text in which whatever stands between two quotes is replaced, if `target` has something for it. That is also given the
/// text before and after the quotes.
fn following(text: &str, target: impl Fn(&str, [&str; 2]) -> Option<String>) -> String {
    let (mut new, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.find(['"', '\'']) {
        let (quote, after) = (&rest[start..=start], &rest[start + 1..]);
        let before = &text[..text.len() - rest.len() + start];
        new.push_str(&rest[..start]);
        match after.split_once(quote).and_then(|(path, beyond)| Some((target(path, [before, beyond])?, beyond))) {
            Some((target, beyond)) => {
                // No file's name has a double quote in it.
                let quote = if target.contains('\'') { "\"" } else { quote };
                new.extend([quote, &target, quote]);
                rest = beyond;
            }
            None => {
                new.push_str(quote);
                rest = after;
            }
        }
    }
    new + rest
}

impl Workspace {
    /// The kind of asset that a plugin takes a file for.
    pub fn asset_kind_of(&self, path: &str) -> Option<&AssetKindInfo> {
        let (_, extension) = path.rsplit_once('.')?;
        self.extensions.declared.asset_kinds.iter().find(|kind| kind.extension.eq_ignore_ascii_case(extension))
    }

    /// The asset that was opened in a plugin's panel, while it is in the project.
    pub fn file_in_panel(&self, panel: PanelName) -> Option<&str> {
        self.extensions.files.get(&panel).map(String::as_str).filter(|path| self.project.document(path).is_some())
    }

    pub(super) fn open_in_panel(&mut self, panel: PanelName, path: String) {
        self.finish_gesture();
        self.project.follow_text(&path);
        self.extensions.files.insert(panel, path);
        self.show_plugin_panel(panel);
    }

    /// Opens a file in the panel that its plugin has for it, and says whether there is one.
    pub(crate) fn open_plugin_asset(&mut self, path: &str) -> bool {
        let panel = self.asset_kind_of(path).and_then(|kind| self.plugin_panel(PanelName::of(&kind.panel)));
        panel.map(|panel| panel.name).map(|panel| self.open_in_panel(panel, path.into())).is_some()
    }

    pub(crate) fn plugin_asset_moved(&mut self, from: &str, to: &str) {
        self.extensions.files.values_mut().filter(|path| *path == from).for_each(|path| *path = to.into());
    }

    /// The edits that keep the plugins' assets pointing at files that are about to move.
    pub(crate) fn edits_of_plugin_assets(&self, moves: &Moves) -> FileEdits {
        let assets = self.project.paths(|_| true).filter(|path| self.asset_kind_of(path).is_some());
        let find = |kind, name: &str| self.project.find(kind, name).ok().map(str::to_owned);
        let edit = |path: &str| {
            // A table's bare name may be that of anything else too. It is the table's where changing it changes what is read.
            let target = |old: &str, [before, after]: [&str; 2]| {
                let is_of_table = |new: &String| {
                    let tried = format!("{before}\"{new}\"{after}");
                    self.extensions.checks.would_read(&self.project, &self.registry, path, &tried, new)
                };
                let by_name = || moves.of_name(&find, FileKind::Table, old).filter(is_of_table);
                moves.target(old).map(str::to_owned).or_else(by_name)
            };
            let text = self.project.document(path)?.text();
            Some((path.to_owned(), FileEdit::between(Some(text), Some(&following(text, target)))?))
        };
        assets.filter_map(edit).collect()
    }
}

fn new_asset(workspace: &mut Workspace, call: &Call, kind: &AssetKindInfo) -> Outcome {
    let folder = Some(workspace.asset_folder()).filter(|folder| !folder.is_empty()).unwrap_or(&kind.folder).to_owned();
    let path_for = |name: &str| joined(&folder, &format!("{name}.{}", kind.extension));
    let title = format!("New {}", kind.name.to_lowercase());
    if *call.get("name") == Value::Empty {
        let offered = workspace.unused_path(&path_for(&kind.name));
        workspace.ask_for_name(&title, "Create", call, stem(&offered));
        return Ok(());
    }
    let path = path_for(&checked_name(&call.text("name"), &kind.extension)?);
    workspace.check_unused(&path, "")?;
    workspace.write_plain_text(&format!("{title} {}", stem(&path)), &path, &kind.text)?;
    workspace.reveal_asset(&path);
    workspace.open_plugin_asset(&path);
    Ok(())
}

pub(crate) fn add_asset_commands(commands: &mut Commands, declared: &Declared) {
    for kind in declared.asset_kinds.iter().cloned() {
        let (id, menu) = (new_asset_command(&kind), format!("Assets/New/{}…", kind.name));
        let doc = format!("Makes a .{} file in the folder on show. Without a name it asks for one.", kind.extension);
        let new = Command::new(&id, &doc, move |workspace, call| new_asset(workspace, call, &kind));
        commands.add(new.taking(&["name"]).in_menu(&menu));
    }
}
