//! What the mouse does in the Scene view.

use beatwright_project::FileKind;
use beatwright_session::panels::scene::{Gesture, Handle};
use beatwright_session::{Call, Workspace};
use eframe::egui::PointerButton::{Middle, Primary, Secondary};
use eframe::egui::{CursorIcon, Key, Response, Ui};
use glam::Vec2;

use super::{Lens, ScenePanel, point};
use crate::panels::dragging::{self, Dragged, Placing};
use crate::sink::Sink;

/// How far the wheel scrolls, in points, to double the zoom.
const POINTS_TO_DOUBLE: f32 = 160.0;

/// `outwards` is from the middle of the selection's box to the handle.
fn cursor_for(handle: Handle, outwards: Vec2) -> CursorIcon {
    use CursorIcon::{ResizeHorizontal, ResizeNeSw, ResizeNwSe, ResizeVertical};
    match handle {
        Handle::Move => CursorIcon::Move,
        Handle::Turn => CursorIcon::Grab,
        Handle::Stretch(_) => {
            let eighths = (outwards.to_angle().to_degrees() / 45.0).round() as i32;
            [ResizeHorizontal, ResizeNeSw, ResizeVertical, ResizeNwSe][eighths.rem_euclid(4) as usize]
        }
    }
}

impl ScenePanel {
    /// Zooms and pans, and says whether the pointer is taken up with panning.
    pub(super) fn follow_view(
        &mut self,
        ui: &Ui,
        response: &Response,
        lens: Lens,
        sink: &Sink<'_>,
        workspace: &Workspace,
    ) -> bool {
        if response.is_pointer_button_down_on()
            || response.clicked()
            || response.secondary_clicked()
            || response.drag_stopped()
        {
            self.keys.wanted = true;
        }
        if let Some(at) = ui.input(|input| input.pointer.latest_pos()).filter(|_| response.contains_pointer()) {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / POINTS_TO_DOUBLE).exp2());
            if factor != 1.0 {
                sink.send(Call::to("Scene.Zoom").with("by", f64::from(factor)).with("at", point(lens.in_world(at))));
            }
        }
        // A tool has the right button, and takes a press before it is known to be a drag.
        let has_tool = workspace.scene_tool().is_some();
        let holds_space = workspace.scene_view().gesture.is_none() && ui.input(|input| input.key_down(Key::Space));
        let is_dragged = response.dragged_by(Middle)
            || response.dragged_by(Secondary) && !has_tool
            || holds_space && response.dragged();
        if is_dragged {
            let by = lens.in_world(lens.rect.min) - lens.in_world(lens.rect.min + response.drag_delta());
            if by != Vec2::ZERO {
                sink.send(Call::to("Scene.Pan").with("by", point(by)));
            }
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        is_dragged || has_tool && holds_space
    }

    /// Gives the entity that a click would select.
    pub(super) fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        lens: Lens,
        sink: &Sink<'_>,
        workspace: &Workspace,
    ) -> Option<usize> {
        let (view, held) = (workspace.scene_view(), ui.input(|input| input.modifiers));
        let at = lens.in_world(ui.input(|input| input.pointer.interact_pos().or(input.pointer.latest_pos()))?);
        if response.drag_started_by(Primary) {
            let start = ui.input(|input| input.pointer.press_origin()).map_or(at, |origin| lens.in_world(origin));
            sink.send(Call::to("Scene.Grab").with("at", point(start)).with("add", held.shift));
            self.last_drag = None;
        }
        if response.dragged_by(Primary) || response.drag_stopped_by(Primary) {
            let drag = Call::to("Scene.Drag").with("to", point(at));
            let drag = drag.with("constrained", held.shift).with("centered", held.alt).with("free", held.command);
            if self.last_drag.replace(drag.clone()).as_ref() != Some(&drag) {
                sink.send(drag);
            }
        }
        if !response.dragged() && (view.gesture.is_some() || response.drag_stopped_by(Primary)) {
            sink.send(Call::to("Scene.Release"));
        }
        if response.clicked() {
            sink.send(Call::to("Scene.Click").with("at", point(at)).with("add", held.shift || held.command));
        }
        self.take_drop(ui, lens, sink, workspace);
        let handle = match &view.gesture {
            Some(Gesture::Transforming(moving)) => Some(moving.handle),
            _ if !response.hovered() || view.gesture.is_some() => return None,
            _ => workspace.handle_at(at),
        };
        if let Some((handle, selection)) = handle.zip(view.selection()) {
            let side = if let Handle::Stretch(side) = handle { side } else { Vec2::ZERO };
            let axes = selection.world_from_box.matrix2;
            ui.set_cursor_icon(cursor_for(
                handle,
                axes.x_axis.normalize_or_zero() * side.x + axes.y_axis.normalize_or_zero() * side.y,
            ));
            return None;
        }
        let (hits, selection) = (workspace.entities_at(at), workspace.selection());
        if response.secondary_clicked() && hits.iter().all(|hit| selection.binary_search(hit).is_err()) {
            sink.send(Call::to("Scene.Click").with("at", point(at)));
        }
        hits.first().copied()
    }

    fn take_drop(&mut self, ui: &Ui, lens: Lens, sink: &Sink<'_>, workspace: &Workspace) {
        let Some((dragged, pointer, _)) = dragging::over(ui, lens.rect) else { return };
        let Dragged::Asset(path) = &*dragged else { return };
        let is_scene = FileKind::of(path) == FileKind::Scene;
        match dragging::target(ui, lens.rect, |_| (is_scene || Placing::takes(workspace, path)).then_some(is_scene)) {
            Some(true) => sink.send(Call::to("Hierarchy.OpenScene").with("scene", path.as_str())),
            Some(false) => {
                let place =
                    Call::to("Hierarchy.Place").with("path", path.as_str()).with("at", point(lens.in_world(pointer)));
                self.placing.begin(sink, workspace, place, pointer);
                self.keys.wanted = true;
            }
            None => {}
        }
    }
}
