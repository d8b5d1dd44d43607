//! Text of several lines.

use egui::{Align2, Frame, Margin, TextEdit, Ui, pos2, vec2};

use super::Edit;
use crate::{colors, sizes, theme};

/// Room for line numbers of four digits.
const GUTTER: f32 = 44.0;

/// Numbered lines, at least `height` high. Each key is part of a drag, which ends when the focus goes.
pub fn text_area(ui: &mut Ui, label: &str, value: &str, height: f32) -> Option<Edit<String>> {
    let (mut text, inset) = (value.to_owned(), sizes::INSET as i8);
    let margin = Margin { left: GUTTER as i8, ..Margin::same(inset) };
    let editor = TextEdit::multiline(&mut text).id_salt(label).lock_focus(true).desired_width(ui.available_width());
    let frame = Frame::new().fill(colors::WINDOW).corner_radius(sizes::RADIUS).inner_margin(margin);
    let output = editor.frame(frame).min_size(vec2(ui.available_width(), height)).show(ui);
    let mut starts_line = true;
    let firsts = output.galley.rows.iter().filter(|row| std::mem::replace(&mut starts_line, row.ends_with_newline));
    for (index, row) in firsts.enumerate() {
        let place = pos2(output.galley_pos.x - sizes::PADDING, output.galley_pos.y + row.rect().center().y);
        if ui.clip_rect().y_range().expand(sizes::ROW).contains(place.y) {
            ui.painter().text(place, Align2::RIGHT_CENTER, index + 1, theme::SMALL, colors::TEXT_FAINT);
        }
    }
    let response = output.response.response.accessible_name(label);
    if response.lost_focus() { Some(Edit::Finished(text)) } else { response.changed().then_some(Edit::Dragging(text)) }
}
