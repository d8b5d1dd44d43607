//! What the Plugins panel, `plugin list` and a reload ask about the plugins that were found.

use beatwright_plugin::editor::Place;
use beatwright_project::{alike, find_named};

use super::{Form, Found, Origin, Status};
use crate::extensions::extensions;
use crate::{Plugin, Registry};

impl Registry {
    /// One that was found, by its place or else its id or its name.
    pub fn find_found(&self, name: &str) -> Result<&Found, String> {
        let found = self.found().iter();
        let by_id = || find_named(found.clone(), |found| &found.id, "plugin", name);
        let by_name = |cause| found.clone().find(|found| alike(&found.name, name)).ok_or(cause);
        found.clone().find(|found| found.place == name).map_or_else(by_id, Ok).or_else(by_name)
    }

    /// The project's own plugins that wait for the user's trust.
    pub fn untrusted(&self) -> impl Iterator<Item = &Found> {
        self.found().iter().filter(|found| found.status == Status::Untrusted)
    }

    /// Where one that was found comes from and what it adds, as labelled lines.
    pub fn facts_about(&self, found: &Found) -> Vec<(&'static str, String)> {
        let running = self.found().iter().find(|other| other.is_running() && other.id == found.id);
        let rival = running.filter(|_| found.status == Status::Replaced);
        let path = found.library.as_ref().or((found.origin != Origin::Bundled).then_some(&found.place));
        let is_id_sure = found.is_running() || rival.is_some() || found.form == Form::Bundle;
        let mut facts = vec![
            ("From", found.origin.describe().into()),
            ("Path", path.cloned().unwrap_or_default()),
            ("Replaced by", rival.map(|rival| rival.place.clone()).unwrap_or_default()),
            ("Id", if is_id_sure { found.id.clone() } else { String::new() }),
            ("Licence", found.license.clone()),
        ];
        let additions = self
            .serving(&found.id)
            .filter(|_| found.is_running())
            .into_iter()
            .flat_map(|plugin| self.additions(plugin));
        facts.extend(additions.map(|(sort, names)| (sort, names.join(", "))));
        facts.retain(|(_, text)| !text.is_empty());
        facts
    }

    /// Whether both run the very same builds of the same plugins.
    pub fn has_same_code(&self, other: &Self) -> bool {
        let has_same_kinds =
            || self.kinds().iter().map(|kind| kind.code).eq(other.kinds().iter().map(|kind| kind.code));
        std::ptr::eq(self, other)
            || !self.found().is_empty() && self.changes_since(other).is_empty() && has_same_kinds()
    }

    /// A sentence for each plugin that has been loaded, reloaded or stopped since an earlier registry.
    pub fn changes_since(&self, before: &Self) -> Vec<String> {
        let running = |registry: &Self| Vec::from_iter(registry.found().iter().filter(|it| it.is_running()).cloned());
        let (old, new) = (running(before), running(self));
        let started = new.iter().filter_map(|found| match old.iter().find(|other| other.id == found.id) {
            Some(other) if other.status == found.status => None,
            Some(_) => Some(format!("Reloaded the plugin {} {}.", found.name, found.version)),
            None => Some(format!("Loaded the plugin {} {}.", found.name, found.version)),
        });
        let stopped = old.iter().filter(|found| new.iter().all(|other| other.id != found.id));
        started.chain(stopped.map(|found| format!("Stopped the plugin {}.", found.name))).collect()
    }

    /// Each sort of thing that a plugin can add, with the names of those that it does.
    fn additions(&self, Plugin { info, .. }: &Plugin) -> Vec<(&'static str, Vec<String>)> {
        fn names<'a, T: 'a>(items: impl IntoIterator<Item = &'a T>, name: fn(&T) -> &str) -> Vec<String> {
            items.into_iter().map(|item| name(item).to_owned()).collect()
        }
        let mut all = vec![
            ("Components", names(&info.components, |component| &component.name)),
            ("Entity menu", names(&info.templates, |template| template.menu.rsplit('/').next().unwrap_or_default())),
            ("Input actions", names(&info.input_actions, |action| &action.name)),
        ];
        if let Some(extension) = extensions(self).iter().find(|extension| extension.id == info.id) {
            let editor = &extension.editor.info;
            let (tools, panels): (Vec<_>, Vec<_>) =
                editor.panels.iter().partition(|panel| panel.place == Place::SceneTool);
            all.extend([
                ("Commands", names(&editor.commands, |command| &command.name)),
                ("Panels", names(panels, |panel| &panel.title)),
                ("Scene tools", names(tools, |tool| &tool.title)),
                ("Kinds of asset", names(&editor.asset_kinds, |kind| &kind.name)),
                ("Chart importers", names(&editor.importers, |importer| &importer.name)),
                ("Project templates", names(&editor.project_templates, |template| &template.title)),
                (
                    "Checks",
                    editor
                        .checks
                        .iter()
                        .map(|check| {
                            format!(
                                "of {}",
                                if check.extension.is_empty() {
                                    "the project".into()
                                } else {
                                    format!(".{} files", check.extension)
                                }
                            )
                        })
                        .collect(),
                ),
            ]);
        }
        all
    }
}
