//! The plugins that are loaded, and the kinds of component that they add.

use beatwright_plugin::abi::{ComponentType, Extensions, LoadedPlugin};
use beatwright_plugin::{ComponentInfo, PluginBuilder, PluginInfo};
use beatwright_project::{Control, Manifest, Problem, alike};

use crate::beat_clock::BeatClock;
use crate::catalog::Found;

/// A plugin that is in use.
pub struct Plugin {
    /// What it says about itself.
    pub info: PluginInfo,
    /// Its library's path, or `None` if it is part of the program.
    pub library: Option<String>,
    /// Its further tables.
    pub extensions: Extensions,
}

/// A kind of component.
pub struct Kind {
    /// Its key in scene files: `rhythm.note_lanes`.
    pub key: String,
    /// Its declaration.
    pub info: ComponentInfo,
    pub(crate) code: ComponentType,
}

/// Input actions, each with the controls that press it.
pub type Bindings = Vec<(String, Vec<Control>)>;

/// Everything that plugins add.
pub struct Registry {
    plugins: Vec<Plugin>,
    kinds: Vec<Kind>,
    bindings: Bindings,
    problems: Vec<Problem>,
    found: Vec<Found>,
}

/// With only what the engine itself has: the Beat Clock.
impl Default for Registry {
    fn default() -> Self {
        thread_local! {
            /// Loaded once, since a component runs only under the loading that made it.
            static CORE: Result<LoadedPlugin, String> = LoadedPlugin::linked(
                PluginBuilder::new(Registry::CORE, "Beatwright", env!("CARGO_PKG_VERSION")).component::<BeatClock>().export(),
            );
        }
        let (plugins, kinds, bindings, problems, found) = Default::default();
        let mut registry = Self { plugins, kinds, bindings, problems, found };
        registry.add(None, CORE.with(Clone::clone));
        registry
    }
}

impl Registry {
    /// The id under which the engine has its own components.
    pub const CORE: &str = "core";

    /// Adds a plugin, or notes why it could not be loaded. Of two with one id, the first stays.
    pub fn add(&mut self, library: Option<String>, loaded: Result<LoadedPlugin, String>) {
        let place = library.as_deref().unwrap_or("a built-in plugin");
        let unique = |plugin: LoadedPlugin| match self.plugin(&plugin.info.id) {
            Some(_) => Err(format!("another plugin already has the id \"{}\"", plugin.info.id)),
            None => Ok(plugin),
        };
        let LoadedPlugin { info, types, extensions } = match loaded.and_then(unique) {
            Ok(plugin) => plugin,
            Err(cause) => return self.problems.push(Problem::error("", 0, format!("{place} is not loaded: {cause}"))),
        };
        for action in &info.input_actions {
            match action.controls.iter().map(|control| control.parse()).collect() {
                Ok(_) if self.bindings.iter().any(|(name, _)| *name == action.name) => {}
                Ok(controls) => self.bindings.push((action.name.clone(), controls)),
                Err(cause) => self.problems.push(Problem::warning("", 0, format!("{place}: {}: {cause}", action.name))),
            }
        }
        let kind = |(component, code): (&ComponentInfo, _)| Kind {
            key: format!("{}.{}", info.id, component.key),
            info: component.clone(),
            code,
        };
        self.kinds.extend(info.components.iter().zip(types).map(kind));
        // By key within a stage, so that a game does not depend on the order in which its plugins were found.
        self.kinds.sort_by(|first, second| (first.info.stage, &first.key).cmp(&(second.info.stage, &second.key)));
        self.plugins.push(Plugin { info, library, extensions });
    }

    /// Notes every plugin that was found, and anything that went wrong in looking for them.
    pub fn note_found(&mut self, found: Vec<Found>, fault: Option<Problem>) {
        self.problems.extend(found.iter().filter_map(Found::problem).chain(fault));
        self.found = found;
    }

    /// Every plugin that was found, whether it runs or not.
    pub fn found(&self) -> &[Found] {
        &self.found
    }

    /// The plugin with this id, or the one that has it as a former id.
    pub fn serving(&self, id: &str) -> Option<&Plugin> {
        self.plugin(id).or_else(|| self.plugins.iter().find(|plugin| plugin.info.formerly.iter().any(|old| old == id)))
    }

    /// The plugins, in the order loaded.
    pub fn plugins(&self) -> &[Plugin] {
        &self.plugins
    }

    /// The kinds of component, in the order in which they step.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// The position among [`Self::kinds`] of the one with this key, or why there is none.
    pub fn position(&self, key: &str) -> Result<usize, String> {
        self.kinds.iter().position(|kind| kind.key == key).ok_or_else(|| match key.split_once('.') {
            Some((id, _)) if self.plugin(id).is_none() => {
                format!("component \"{key}\" needs the plugin \"{id}\", which is not loaded; its settings are kept")
            }
            Some((id, name)) => format!("the plugin \"{id}\" has no component \"{name}\"; its settings are kept"),
            None => format!("component \"{key}\" names no plugin; write it in quotes, like \"rhythm.note_lanes\""),
        })
    }

    /// The kind with this key.
    pub fn kind(&self, key: &str) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.key == key)
    }

    /// The input actions that the plugins give every game.
    pub fn default_bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// The plugins' input actions as a project has rebound them, then the project's own.
    pub fn bindings(&self, manifest: &Manifest) -> Bindings {
        let mut bindings = self.bindings.clone();
        for (action, controls) in &manifest.actions {
            match bindings.iter_mut().find(|(name, _)| alike(name, action)) {
                Some((_, bound)) => bound.clone_from(controls),
                None => bindings.push((action.clone(), controls.clone())),
            }
        }
        bindings
    }

    /// Why some plugins are not loaded.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn plugin(&self, id: &str) -> Option<&Plugin> {
        self.plugins.iter().find(|plugin| plugin.info.id == id)
    }
}
