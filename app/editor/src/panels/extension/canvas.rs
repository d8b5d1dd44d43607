//! A plugin's canvas, its handles, and what the pointer does on it.

use beatwright_plugin::Value;
use beatwright_plugin::editor::wire::{Drawing, Mark, Widget};
use beatwright_ui::{colors, sizes};
use eframe::egui::PointerButton::{Primary, Secondary};
use eframe::egui::{
    self, CursorIcon, Key, Modifiers, Pos2, Rect, Response, Role, Sense, Stroke, TextureId, Ui, WidgetInfo, vec2,
};
use glam::{Affine2, Vec2};

use super::Presenter;
use super::close_ups::Wanted;
use super::layout::height_to_fill;
use super::marks::{self, Projection};
use crate::panels::fields::Change;

/// How far, in points, a click may miss.
const REACH: f32 = 7.0;
const KNOB_RADIUS: f32 = 4.5;

/// The area stays clear of the edges, so that a knob at its corner is whole.
fn projection(drawing: &Drawing, rect: Rect) -> Projection {
    let rect = Rect { min: rect.min + vec2(drawing.margins.x, 0.0), max: rect.max - vec2(0.0, drawing.margins.y) };
    let room = (Vec2::new(rect.width(), rect.height()) - 2.0 * sizes::INSET).max(Vec2::ONE);
    let scale = room / Vec2::from(drawing.area.size()).max(Vec2::splat(1e-6));
    let scale = if drawing.keeps_shape { Vec2::splat(scale.min_element()) } else { scale } * Vec2::new(1.0, -1.0);
    let origin = Vec2::new(rect.center().x, rect.center().y) - Vec2::from(drawing.area.center()) * scale;
    Projection(Affine2::from_scale_angle_translation(scale, 0.0, origin))
}

fn pointer_of(ui: &Ui) -> Option<Pos2> {
    ui.input(|input| input.pointer.interact_pos().or(input.pointer.latest_pos()))
}

fn point(point: Vec2) -> Value {
    Value::Vec2(point.into())
}

impl Presenter<'_> {
    pub(super) fn canvas(&mut self, ui: &mut Ui, widget: &Widget) {
        let height = if widget.size > 0.0 { widget.size } else { height_to_fill(ui) };
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
        let response = ui.interact(rect, ui.make_persistent_id(&widget.id), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, ui.is_enabled(), &widget.label));
        ui.painter().rect_filled(rect, sizes::RADIUS, colors::WINDOW);
        if let Some(drawing) = &widget.drawing {
            let projection = projection(drawing, rect);
            self.draw(ui, widget, rect, projection);
            self.follow_pointer(ui, widget, &response, projection);
        }
    }

    /// Paints a canvas's marks and adds its handles.
    pub fn draw(&mut self, ui: &Ui, canvas: &Widget, rect: Rect, projection: Projection) {
        let painter = ui.painter_at(rect);
        if ui.is_rect_visible(rect) {
            for mark in canvas.drawing.iter().flat_map(|drawing| &drawing.marks) {
                marks::paint(&painter, mark, projection, |region, pixels| self.picture(ui, mark, region, pixels));
            }
        }
        for handle in &canvas.children {
            let Value::Vec2(at) = handle.value else { continue };
            let (center, covered) = (projection.on_screen(at), handle.covers.map(|size| projection.size_of(size)));
            let area = Rect::from_center_size(center, covered.unwrap_or_default().max(vec2(2.0, 2.0) * REACH));
            let response =
                ui.interact(area.intersect(rect), ui.make_persistent_id(&handle.id), Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), &handle.label));
            let is_lit = response.hovered() || response.dragged();
            if covered.is_none() {
                let fill = if handle.selected == Some(true) { colors::ACCENT } else { colors::WINDOW };
                let edge = Stroke::new(1.5, if is_lit { colors::TEXT_STRONG } else { colors::ACCENT_TEXT });
                painter.circle(center, KNOB_RADIUS + if is_lit { 1.0 } else { 0.0 }, fill, edge);
            }
            if is_lit {
                ui.set_cursor_icon(if response.dragged() { CursorIcon::Grabbing } else { CursorIcon::Grab });
            }
            // A handle has no use for the right button, and its canvas may.
            if response.secondary_clicked() {
                let call = self.call("Point").with("canvas", canvas.id.as_str()).with("at", handle.value.clone());
                let reach = point(REACH / projection.points_per_unit());
                self.shared.pointings.push(call.with("secondary", true).with("reach", reach));
            }
            self.follow_handle(ui, handle, at.into(), &response, projection);
        }
    }

    /// The sharpest texture that there is by now for a region of a mark's image, and where the region is in it.
    fn picture(&mut self, ui: &Ui, mark: &Mark, region: Rect, pixels: egui::Vec2) -> Option<(TextureId, Rect)> {
        let whole = match mark.silhouette {
            true => self.shared.pictures.silhouette_of(ui.ctx(), self.workspace, &mark.text),
            false => self.shared.pictures.of(ui.ctx(), self.workspace, &mark.text),
        }?;
        let look = self.workspace.project.loaded_look(&mark.text)?;
        let wanted = Wanted { region, pixels, is_silhouette: mark.silhouette };
        Some(self.shared.close_ups.of(ui.ctx(), &look, whole.size, wanted).unwrap_or((whole.id, region)))
    }

    fn follow_handle(&mut self, ui: &Ui, handle: &Widget, at: Vec2, response: &Response, projection: Projection) {
        if response.clicked() {
            self.shared.pointings.push(self.setting(handle, Change::to(point(at))));
        }
        let Some(pointer) = pointer_of(ui) else { return };
        if response.drag_started_by(Primary) {
            let taken_at = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            ui.data_mut(|data| data.insert_temp(response.id, at - projection.in_canvas(taken_at)));
        }
        let is_moving = response.drag_started() || response.drag_delta() != Default::default();
        let dragging = response.dragged_by(Primary) && is_moving;
        if dragging || response.drag_stopped_by(Primary) {
            let offset: Vec2 = ui.data(|data| data.get_temp(response.id)).unwrap_or_default();
            let change = Change { dragging, ..Change::to(point(projection.in_canvas(pointer) + offset)) };
            self.shared.pointings.push(self.setting(handle, change));
        }
    }

    /// Turns what the pointer does on a canvas into strokes.
    pub fn follow_pointer(&mut self, ui: &Ui, canvas: &Widget, response: &Response, projection: Projection) {
        let (stroke, held) = (self.workspace.stroke_on(self.name, &canvas.id), ui.input(|input| input.modifiers));
        let Some(at) = pointer_of(ui).map(|at| projection.in_canvas(at)).or(stroke.map(|last| last.at.into())) else {
            return;
        };
        if response.hovered() || stroke.is_some() {
            self.shared.hover = Some((self.name, canvas.id.clone(), at.into()));
        }
        let call = self.call("Point").with("canvas", canvas.id.as_str());
        let pointing = |phase: &str, at: Vec2| {
            let call = call.clone().with("phase", phase).with("at", point(at));
            let call = call.with("reach", point(REACH / projection.points_per_unit()));
            call.with("shift", held.shift).with("ctrl", held.command).with("alt", held.alt)
        };
        let pressed =
            [Primary, Secondary].into_iter().find(|&button| ui.input(|input| input.pointer.button_pressed(button)));
        if let Some(last) = stroke {
            let button = if last.secondary { Secondary } else { Primary };
            if ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
                return self.shared.pointings.push(pointing("cancel", at));
            } else if pressed == Some(button) || !ui.input(|input| input.pointer.button_down(button)) {
                self.shared.pointings.push(pointing("release", at));
            } else if at != last.at.into() {
                self.shared.pointings.push(pointing("drag", at));
            }
        }
        let is_here = |&button: &_| response.is_pointer_button_down_on() || response.clicked_by(button);
        if let Some(button) = pressed.filter(is_here) {
            let (is_down, origin) = ui.input(|input| (input.pointer.button_down(button), input.pointer.press_origin()));
            let start = origin.map_or(at, |origin| projection.in_canvas(origin));
            self.shared
                .pointings
                .push(pointing(if is_down { "press" } else { "click" }, start).with("secondary", button == Secondary));
        }
    }
}
