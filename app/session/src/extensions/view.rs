//! What a plugin's panel shows. The plugin is asked again only when something that it has read has changed.

use std::borrow::Cow;
use std::rc::Rc;

use beatwright_plugin::Value;
use beatwright_plugin::editor::wire::{Figure, Request, Widget, WidgetKind};
use serde_json::Value as Json;

use super::PanelName;
use super::answers::Asked;
use crate::Workspace;
use crate::panels::lines;

/// What a plugin's panel or tool shows.
#[derive(Default)]
pub struct PanelView {
    /// From the top.
    pub widgets: Vec<Widget>,
    /// Why the plugin got no further than those.
    pub error: Option<String>,
    /// Whether it will differ in the next frame.
    pub is_animated: bool,
}

/// A view, and what it depends on.
struct Described {
    view: Rc<PanelView>,
    asked: Asked,
    revision: u64,
    scene: String,
}

#[derive(Default)]
pub(super) struct Model {
    /// The plugin's own, which means nothing here.
    state: Json,
    described: Option<Described>,
}

impl Model {
    pub fn forget_view(&mut self) {
        self.described = None;
    }
}

impl Workspace {
    pub(super) fn panel_state(&self, name: PanelName) -> Json {
        self.extensions.models.borrow().get(&name).map(|model| model.state.clone()).unwrap_or_default()
    }

    pub(super) fn set_panel_state(&mut self, name: PanelName, state: Json) {
        self.extensions.models.get_mut().insert(name, Model { state, described: None });
    }

    fn current_view(&self, name: PanelName) -> Option<Rc<PanelView>> {
        let mut models = self.extensions.models.borrow_mut();
        let Described { view, asked, revision, scene } = models.get_mut(&name)?.described.as_mut()?;
        if *revision != self.project.revision() && !asked.is_project_the_same(&self.project) {
            return None;
        }
        *revision = self.project.revision();
        (scene == self.scene_path() && asked.is_editor_the_same(self)).then(|| Rc::clone(view))
    }

    /// What a plugin's panel or tool shows now.
    pub fn plugin_view(&self, name: PanelName) -> Rc<PanelView> {
        let Some(panel) = self.plugin_panel(name) else {
            return Rc::new(PanelView { error: Some("its plugin is not loaded".into()), ..PanelView::default() });
        };
        if let Some(view) = self.current_view(name) {
            return view;
        }
        let (asked, state) = (Asked::by(name), self.panel_state(name));
        let request = Request::Show { panel: panel.position, state: state.clone(), event: None };
        let reply = asked.request(self, &panel.extension, &request);
        let state = if reply.error.is_none() { reply.state } else { state };
        let is_animated = asked.wants_time() && reply.error.is_none();
        let view = Rc::new(PanelView { widgets: reply.widgets, error: reply.error, is_animated });
        let (revision, scene) = (self.project.revision(), self.scene_path().into());
        let described = Some(Described { view: Rc::clone(&view), asked, revision, scene });
        self.extensions.models.borrow_mut().insert(name, Model { state, described });
        view
    }

    /// Starts loading what the plugins' panels have asked for.
    pub fn fetch_for_plugin_panels(&mut self) {
        for described in self.extensions.models.get_mut().values().filter_map(|model| model.described.as_ref()) {
            described.asked.fetch(&mut self.project);
        }
    }
}

/// One for each widget that has a value, by its id, and then what else there is to see.
pub(crate) fn properties(workspace: &Workspace, name: PanelName) -> Vec<(Cow<'static, str>, Value)> {
    let view = workspace.plugin_view(name);
    let all = Widget::all_of(&view.widgets);
    let ids = |is_wanted: fn(&Widget, bool) -> bool| {
        lines(all.iter().filter(|(widget, is_enabled)| is_wanted(widget, *is_enabled)).map(|(widget, _)| &widget.id))
    };
    let widgets = || all.iter().map(|(widget, _)| widget);
    let values = widgets().filter(|widget| widget.is_settable() || widget.kind == WidgetKind::Meter);
    let marks = widgets().filter_map(|widget| widget.drawing.as_ref()).flat_map(|drawing| &drawing.marks);
    let drawn = marks.filter(|mark| mark.figure == Figure::Text).map(|mark| &mark.text);
    let others = [
        ("Texts", lines(widgets().filter(|widget| widget.is_text()).map(|widget| &widget.label).chain(drawn))),
        ("Buttons", ids(|widget, is_enabled| widget.is_pressable() && is_enabled)),
        ("Lit", ids(|widget, _| widget.selected == Some(true))),
        ("Canvases", ids(|widget, _| widget.kind == WidgetKind::Canvas)),
        ("OpenedFile", workspace.file_in_panel(name).map_or(Value::Empty, Value::from)),
        ("Error", view.error.clone().map_or(Value::Empty, Value::from)),
    ];
    let values = values.map(|widget| (widget.id.clone().into(), widget.value.clone()));
    values.chain(others.map(|(name, value)| (name.into(), value))).collect()
}
