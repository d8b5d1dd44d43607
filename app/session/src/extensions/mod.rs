//! What plugins add to the editor. A plugin only describes: the state of its panels, its edits and their undo are here.

mod answers;
mod assets;
mod audition;
mod commands;
mod declared;
mod effects;
mod events;
mod name;
mod table_edits;
mod view;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use beatwright_audio::Output;
use beatwright_plugin::Vec2;
use beatwright_plugin::editor::Place;
use beatwright_project::Problem;
use beatwright_runtime::extensions::Checks;
use beatwright_runtime::{PlayerInput, Registry};

pub(crate) use assets::add_asset_commands;
pub(crate) use commands::add_commands;
pub(crate) use declared::Declared;
pub use declared::PluginPanel;
pub use name::PanelName;
pub use view::PanelView;
pub(crate) use view::properties;

use crate::panels::PanelKind;
use crate::{Session, Workspace};

#[derive(Default)]
pub(crate) struct State {
    /// The plugins that `declared` and `checks` are of.
    registry: Weak<Registry>,
    declared: Declared,
    checks: Checks,
    /// They outlast their plugins. A panel is described only when somebody looks, who has no right to change anything.
    models: RefCell<HashMap<PanelName, view::Model>>,
    /// The asset that was opened in each panel.
    files: HashMap<PanelName, String>,
    tool: Option<PanelName>,
    /// The panel, the canvas and the point that the pointer is over.
    hover: Option<(PanelName, String, Vec2)>,
    seconds: f64,
    gesture: Option<events::Gesture>,
    gestures_begun: u64,
    audition: Option<audition::Audition>,
    /// How many plugins' calls have led to the one that is being carried out.
    depth: usize,
}

impl Session {
    /// Every panel: the editor's own, then the panels and tools of the open project's plugins.
    pub fn panels(&self) -> Vec<PanelKind> {
        let added = self.workspace().into_iter().flat_map(Workspace::plugin_panels);
        PanelKind::ALL.into_iter().chain(added.map(|panel| PanelKind::Plugin(panel.name))).collect()
    }
}

impl Workspace {
    /// The panels and the Scene view tools of the plugins that are loaded.
    pub fn plugin_panels(&self) -> &[PluginPanel] {
        &self.extensions.declared.panels
    }

    /// One of those.
    pub fn plugin_panel(&self, name: PanelName) -> Option<&PluginPanel> {
        self.plugin_panels().iter().find(|panel| panel.name == name)
    }

    /// Those of them that are tools.
    pub fn scene_tools(&self) -> impl Iterator<Item = &PluginPanel> + Clone {
        self.plugin_panels().iter().filter(|panel| panel.place == Place::SceneTool)
    }

    /// The tool that has the pointer in the Scene view, unless the view's own has it.
    pub fn scene_tool(&self) -> Option<&PluginPanel> {
        self.scene_tools().find(|tool| Some(tool.name) == self.extensions.tool)
    }

    /// Says which point of which canvas of which panel the pointer is over.
    pub fn hover_over(&mut self, hover: Option<(PanelName, String, Vec2)>) {
        self.extensions.hover = hover;
    }

    pub(crate) fn advance_extensions(&mut self, output: &mut dyn Output, input: &PlayerInput) {
        self.extensions.seconds = input.complete_until.0.seconds();
        self.advance_audition(output, input);
    }

    pub(crate) fn follow_extensions(&mut self) {
        let state = &mut self.extensions;
        if !std::ptr::eq(state.registry.as_ptr(), Rc::as_ptr(&self.registry)) {
            state.registry = Rc::downgrade(&self.registry);
            (state.declared, state.checks) = (Declared::by(&self.registry), Checks::of(&self.registry));
            state.models.get_mut().values_mut().for_each(view::Model::forget_view);
        }
        state.checks.follow(&mut self.project, &self.registry);
        self.fetch_for_plugin_panels();
    }

    /// What the plugins' checks find, and what they declare in vain.
    pub(crate) fn extension_problems(&self) -> impl Iterator<Item = &Problem> {
        self.extensions.checks.problems().chain(&self.extensions.declared.clashes)
    }
}
