//! Putting a Rust plugin's tables together.

use super::editor::extension_of;
use super::export::component_table;
use super::{ABI_VERSION, ComponentTable, HostTable, PluginTable, Slice};
use crate::editor::{Additions, AssetKind, Check, Command, Icon, Importer, Panel, Place, ProjectTemplate, Tool};
use crate::{Behavior, InputActionInfo, PluginInfo, TemplateFile, TemplateInfo};

/// Lists what a plugin adds. [`crate::export_plugin`] takes one.
pub struct PluginBuilder {
    info: PluginInfo,
    components: Vec<*const ComponentTable>,
    editor: Additions,
}

impl PluginBuilder {
    /// `id` is lower case without dots. Scenes store components under it.
    pub fn new(id: &str, name: &str, version: &str) -> Self {
        let info = PluginInfo { id: id.into(), name: name.into(), version: version.into(), ..PluginInfo::default() };
        Self { info, components: Vec::new(), editor: Additions::default() }
    }

    /// Names an id that the plugin had before, so that scenes which store its components under that still find them.
    #[must_use]
    pub fn formerly(mut self, id: &str) -> Self {
        self.info.formerly.push(id.into());
        self
    }

    /// Adds a kind of component.
    #[must_use]
    pub fn component<T: Behavior>(mut self) -> Self {
        self.info.components.push(T::info());
        self.components.push(Box::leak(Box::new(component_table::<T>())));
        self
    }

    /// Adds a kind of component that plays charts, which gives it the Chart panel.
    #[must_use]
    pub fn chart_component<T: Behavior>(self, timeline: crate::TimelineInfo) -> Self {
        let mut builder = self.component::<T>();
        if let Some(component) = builder.info.components.last_mut() {
            component.timeline = Some(timeline);
        }
        builder
    }

    /// Adds an input action, with the controls that press it by default.
    #[must_use]
    pub fn input_action(mut self, name: &str, controls: &[&str]) -> Self {
        let controls = controls.iter().map(ToString::to_string).collect();
        self.info.input_actions.push(InputActionInfo { name: name.into(), controls });
        self
    }

    /// Adds an item under the Entity menu that creates the entities of a scene file's text.
    #[must_use]
    pub fn template(self, menu: &str, scene: &str) -> Self {
        self.template_with_files(menu, scene, &[])
    }

    /// As [`Self::template`], for entities that need files in the project: each is a path and its text.
    #[must_use]
    pub fn template_with_files(mut self, menu: &str, scene: &str, files: &[(&str, &str)]) -> Self {
        let files = files.iter().map(|&(path, text)| TemplateFile { path: path.into(), text: text.into() }).collect();
        self.info.templates.push(TemplateInfo { menu: menu.into(), scene: scene.into(), files });
        self
    }

    /// Says that the table `Groove Lights` goes with the chart `Groove`, given `Lights`. It is then renamed with it.
    #[must_use]
    pub fn chart_companion(mut self, suffix: &str) -> Self {
        self.info.chart_companions.push(suffix.into());
        self
    }

    /// Adds a command to the editor.
    #[must_use]
    pub fn command(mut self, command: Command) -> Self {
        self.editor.add_command(command);
        self
    }

    /// Adds a check to Output and `beatwright check`.
    #[must_use]
    pub fn check(mut self, check: Check) -> Self {
        self.editor.add_check(check);
        self
    }

    /// Adds a panel to the editor. Its place and its state are kept under its title.
    #[must_use]
    pub fn panel<T: Panel>(mut self, title: &str, icon: Icon, place: Place) -> Self {
        self.editor.add_panel::<T>(title, icon, place);
        self
    }

    /// Adds a tool to the Scene view.
    #[must_use]
    pub fn tool<T: Tool>(mut self, title: &str, icon: Icon) -> Self {
        self.editor.add_tool::<T>(title, icon);
        self
    }

    /// Adds a kind of text file.
    #[must_use]
    pub fn asset_kind(mut self, kind: AssetKind) -> Self {
        self.editor.add_asset_kind(kind);
        self
    }

    /// Adds a reader of a chart format.
    #[must_use]
    pub fn importer(mut self, importer: Importer) -> Self {
        self.editor.add_importer(importer);
        self
    }

    /// Adds a project to start from.
    #[must_use]
    pub fn project_template(mut self, template: ProjectTemplate) -> Self {
        self.editor.add_project_template(template);
        self
    }

    /// Makes the C tables, which live as long as the process.
    pub fn export(self) -> Exported {
        let info = serde_json::to_string(&self.info).expect("a schema is plain data").leak();
        let editor = (self.editor.info != Default::default()).then(|| extension_of(self.editor));
        Exported(Box::leak(Box::new(PluginTable {
            size: size_of::<PluginTable>(),
            version: ABI_VERSION,
            host_size: size_of::<HostTable>(),
            info: Slice::of(info.as_bytes()),
            components: Slice::of(self.components.leak()),
            extensions: Slice::of(Vec::from_iter(editor).leak()),
        })))
    }
}

/// The tables of a plugin that was built with the SDK.
#[derive(Clone, Copy)]
pub struct Exported(&'static PluginTable);

// SAFETY: the tables, and all that they point to, are never changed or freed.
unsafe impl Send for Exported {}
// SAFETY: as above.
unsafe impl Sync for Exported {}

impl Exported {
    /// What the entry point returns.
    pub fn table(self) -> *const PluginTable {
        self.0
    }
}

/// Defines a plugin's entry point from a [`PluginBuilder`], and `plugin()` for a host that links the plugin in.
#[macro_export]
macro_rules! export_plugin {
    ($builder:expr) => {
        /// This plugin's tables.
        pub fn plugin() -> $crate::abi::Exported {
            static TABLES: ::std::sync::LazyLock<$crate::abi::Exported> =
                ::std::sync::LazyLock::new(|| $builder.export());
            *TABLES
        }

        #[allow(unsafe_code)]
        #[unsafe(export_name = concat!("beatwright_plugin_", env!("CARGO_CRATE_NAME")))]
        extern "C" fn beatwright_plugin() -> *const $crate::abi::PluginTable {
            ::std::panic::catch_unwind(|| plugin().table()).unwrap_or(::std::ptr::null())
        }
    };
}
