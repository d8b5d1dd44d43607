//! What is dragged from one place to another: entities, and the project's files.

use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_project::FileKind;
use beatwright_session::panels::assets::name_of;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{MenuItem, colors, sizes};
use eframe::egui::{
    Area, Context, DragAndDrop, Frame, Id, Label, Order, Popup, PopupAnchor, Pos2, Rect, StrokeKind, Ui, vec2,
};

use crate::sink::Sink;

pub enum Dragged {
    /// Their ids, and what to call them.
    Entities(Vec<String>, String),
    /// A file or a folder.
    Asset(String),
}

pub fn as_list(ids: &[String]) -> Value {
    Value::List(ids.iter().map(|id| id.as_str().into()).collect())
}

/// What is being dragged over a rectangle, where the pointer is, and whether it has just been let go.
pub fn over(ui: &Ui, rect: Rect) -> Option<(Arc<Dragged>, Pos2, bool)> {
    let dragged = DragAndDrop::payload(ui.ctx()).filter(|_| ui.rect_contains_pointer(rect))?;
    ui.input(|input| Some((dragged, input.pointer.interact_pos()?, input.pointer.primary_released())))
}

/// Outlines a rectangle while something that `takes` has a use for is over it, and gives that use when it is let go.
pub fn target<T>(ui: &Ui, rect: Rect, takes: impl FnOnce(&Dragged) -> Option<T>) -> Option<T> {
    let (dragged, _, is_dropped) = over(ui, rect)?;
    let taken = takes(&dragged)?;
    ui.painter().rect_stroke(rect, sizes::RADIUS, (1.5, colors::ACCENT_TEXT), StrokeKind::Inside);
    is_dropped.then_some(taken)
}

/// Names what is being dragged, beside the pointer.
pub fn show_label(context: &Context) {
    let Some((dragged, pointer)) = DragAndDrop::payload::<Dragged>(context).zip(context.pointer_latest_pos()) else {
        return;
    };
    let name = match &*dragged {
        Dragged::Entities(_, name) => name,
        Dragged::Asset(path) => name_of(path),
    };
    let area = Area::new(Id::unique("dragged"))
        .order(Order::Tooltip)
        .interactable(false)
        .fixed_pos(pointer + vec2(14.0, 14.0));
    area.show(context, |ui| Frame::popup(ui.style()).show(ui, |ui| ui.add(Label::new(name).extend())));
}

/// A file that has been dropped to make an entity of, while the user chooses among the components that could use it.
#[derive(Default)]
pub struct Placing(Option<(Call, Pos2)>);

impl Placing {
    /// Whether dropping a file does anything.
    pub fn takes(workspace: &Workspace, path: &str) -> bool {
        FileKind::of(path) == FileKind::Prefab || !workspace.components_for(path).is_empty()
    }

    /// `place` is the call that adds the entity.
    pub fn begin(&mut self, sink: &Sink<'_>, workspace: &Workspace, place: Call, pointer: Pos2) {
        match workspace.components_for(&place.text("path")).len() {
            0 | 1 => sink.send(place),
            _ => self.0 = Some((place, pointer)),
        }
    }

    pub fn show(&mut self, ui: &Ui, sink: &Sink<'_>, workspace: &Workspace) {
        let Some((place, pointer)) = &self.0 else { return };
        let mut is_open = true;
        let popup = Popup::new(
            ui.make_persistent_id("placing"),
            ui.ctx().clone(),
            PopupAnchor::Position(*pointer),
            ui.layer_id(),
        );
        popup.open_bool(&mut is_open).layout(eframe::egui::Layout::top_down_justified(eframe::egui::Align::Min)).show(
            |ui| {
                for (kind, _) in workspace.components_for(&place.text("path")) {
                    if ui
                        .add(MenuItem::new(&format!("Add as {}", kind.info.name)))
                        .on_hover_text(&kind.info.doc)
                        .clicked()
                    {
                        sink.send(place.clone().with("component", kind.info.name.as_str()));
                    }
                }
            },
        );
        self.0.take_if(|_| !is_open);
    }
}
