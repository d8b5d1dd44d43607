//! Plugins' tools in the Scene view.

use beatwright_plugin::editor::wire::{WORLD, Widget, WidgetKind};
use beatwright_session::{Call, PanelView, Workspace};
use beatwright_ui::{Button, Icon, colors, toolbar_divider};
use eframe::egui::{CursorIcon, Frame, Panel, Response, Ui};

use super::Lens;
use crate::panels::extension::{Presenter, Projection};
use crate::sink::Sink;

const SELECT: Icon = Icon('\u{e1dc}');
const OPTIONS_WIDTH: f32 = 220.0;

/// The buttons that choose among them, if there are any.
pub fn choose(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    if workspace.scene_tools().next().is_none() {
        return;
    }
    let in_use = workspace.scene_tool().map_or("", |tool| tool.name.title());
    let tools = workspace.scene_tools().map(|tool| (tool.name.title(), tool.name.title(), Icon(tool.icon.0)));
    for (tool, label, icon) in [("", "Select and move", SELECT)].into_iter().chain(tools) {
        if ui.add(Button::icon_only(icon, label).toggled(tool == in_use)).clicked() {
            sink.send(Call::to("Scene.Tool").with("tool", tool));
        }
    }
    toolbar_divider(ui);
}

/// A tool's options, and its canvas.
fn parts(view: &PanelView) -> (&[Widget], Option<&Widget>) {
    match view.widgets.split_last() {
        Some((last, options)) if last.kind == WidgetKind::Canvas && last.id == WORLD => (options, Some(last)),
        _ => (&view.widgets, None),
    }
}

pub fn is_stroking(workspace: &Workspace) -> bool {
    workspace.scene_tool().is_some_and(|tool| workspace.stroke_on(tool.name, WORLD).is_some())
}

/// It comes before the view reads its own keys, so that a tool's win.
pub fn show_options(ui: &mut Ui, tool: &mut Presenter<'_>, view: &PanelView) {
    if tool.has_keys && !is_stroking(tool.workspace) && crate::menus::take_keys(ui, "Escape") {
        tool.sink.send(Call::to("Scene.Tool"));
    }
    let (options, _) = parts(view);
    if !options.is_empty() || view.error.is_some() {
        let side = Panel::right("tool options").default_size(OPTIONS_WIDTH).frame(Frame::new().fill(colors::PANEL));
        side.show(ui, |ui| tool.show(ui, view, options));
    }
    Presenter::animate(ui, view);
}

/// Draws a tool over the view and, unless the view is being panned, gives it the pointer.
pub fn work(ui: &Ui, tool: &mut Presenter<'_>, view: &PanelView, lens: Lens, pointer: Option<&Response>) {
    let (Some(world), projection) = (parts(view).1, Projection(lens.screen_from_world)) else { return };
    if let Some(response) = pointer {
        if response.hovered() {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        tool.follow_pointer(ui, world, response, projection);
    }
    tool.draw(ui, world, lens.rect, projection);
}
