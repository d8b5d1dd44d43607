//! Scrolling the added lanes up and down, where the panel is too low for them all.

use beatwright_session::panels::chart::{ChartPanel, OpenChart};
use beatwright_ui::colors;
use eframe::egui::{PointerButton, Rangef, Rect, Sense, Ui};

use super::areas::Areas;
use super::scale::Scale;

const BAR: f32 = 9.0;
const SHORTEST_THUMB: f32 = 18.0;

#[derive(Default)]
pub struct Scrolling {
    /// How many points of the added lanes are above their window.
    pub offset: f32,
    /// The panel's count of reveals, when the selection was last brought into view.
    revealed: u64,
}

impl Scrolling {
    /// Follows the wheel over the lanes' heads and drags with the middle button.
    pub fn follow(&mut self, ui: &Ui, areas: &Areas) {
        let heads = Rect::from_x_y_ranges(areas.heads.x_range(), areas.added.y_range());
        if ui.rect_contains_pointer(heads) {
            self.offset -= ui.input(|input| input.smooth_scroll_delta().y);
        }
        if ui.rect_contains_pointer(areas.added) {
            let pan = ui.input(|input| input.pointer.button_down(PointerButton::Middle).then(|| input.pointer.delta()));
            self.offset -= pan.unwrap_or_default().y;
        }
        self.offset = self.offset.clamp(0.0, areas.overflow);
    }

    /// Brings the selection's first item into view, if the panel has asked for that.
    pub fn reveal(&mut self, chart: &ChartPanel, open: &OpenChart, areas: &Areas, scale: &mut Scale) {
        if std::mem::replace(&mut self.revealed, chart.reveals) == chart.reveals {
            return;
        }
        let edited = chart.edited().map(|layer| layer.name);
        let Some((index, layer)) = chart.layers().enumerate().find(|(_, layer)| Some(layer.name) == edited) else {
            return;
        };
        let Some(&slot) = chart.selected().first() else { return };
        let time = open.map().time_of(slot.0).seconds();
        if !scale.times().contains(&time) {
            scale.centre_on(time);
        }
        let mut strips = layer.strips.own.iter();
        let found = strips.position(|strip| strip.between(time..time).iter().any(|mark| mark.note.slot() == slot));
        if let Some(strip) = found.filter(|_| index > 0).map(|strip| areas.of_layer(index, layer).strip(strip)) {
            let is_in_view = areas.added.top() <= strip.min && strip.max <= areas.added.bottom();
            self.offset += if is_in_view { 0.0 } else { strip.center() - areas.added.center().y };
        }
    }

    pub fn show_bar(&mut self, ui: &Ui, areas: &Areas) {
        if areas.overflow <= 0.0 {
            return;
        }
        let track = areas.added.with_min_x(areas.added.right() - BAR);
        let length = (track.height().powi(2) / (track.height() + areas.overflow)).max(SHORTEST_THUMB);
        let travel = (track.height() - length).max(1.0);
        let top = track.top() + self.offset / areas.overflow * travel;
        let response = super::part(ui, track, "Scroll the lanes", Sense::CLICK | Sense::DRAG);
        if let Some(pointer) = response.interact_pointer_pos() {
            let is_jump =
                ui.input(|input| input.pointer.primary_pressed()) && !(top..top + length).contains(&pointer.y);
            let by = if is_jump { pointer.y - top - length / 2.0 } else { response.drag_delta().y };
            self.offset = (self.offset + by / travel * areas.overflow).clamp(0.0, areas.overflow);
        }
        let color = if response.hovered() || response.dragged() { colors::TEXT_WEAK } else { colors::TEXT_FAINT };
        let thumb = Rect::from_x_y_ranges(track.x_range().shrink(2.0), Rangef::new(top, top + length));
        ui.painter().rect_filled(track, 0.0, colors::PANEL);
        ui.painter_at(track).rect_filled(thumb, 3.0, color.gamma_multiply(0.7));
    }
}
