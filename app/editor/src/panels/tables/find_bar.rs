//! The bar for finding and replacing.

use beatwright_session::Call;
use beatwright_ui::{Button, icons, sizes, toolbar, toolbar_divider};
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Key, Response, TextEdit, Ui};

use super::{Keys, Shown};

#[derive(Default)]
pub struct FindBar {
    replacement: String,
    /// The opening for which it has taken the focus.
    focused: Option<usize>,
}

fn field(ui: &mut Ui, label: &str, text: &mut String, width: f32) -> Response {
    let field = TextEdit::singleline(text).id_salt(label).hint_text(label).desired_width(width).margin(sizes::GAP);
    ui.add(field).accessible_name(label)
}

impl FindBar {
    /// It takes the keys from the grid as it opens, and gives them back as it closes.
    pub fn show(&mut self, ui: &mut Ui, Shown { sink, workspace, .. }: Shown<'_>, grid_keys: &mut Keys) {
        let Some(search) = workspace.table_search() else { return grid_keys.wanted |= self.focused.take().is_some() };
        let (enter, escape, shift) =
            ui.input(|input| (input.key_pressed(Key::Enter), input.key_pressed(Key::Escape), input.modifiers.shift));
        let going = |way: &str| Call::to("Tables.Find").with("go", way);
        toolbar(ui, "find", |ui| {
            let (mut text, width) = (search.text.clone(), ((ui.available_width() - 390.0) / 2.0).clamp(60.0, 220.0));
            let wanted = field(ui, "Find", &mut text, width);
            if self.focused.replace(search.openings) != Some(search.openings) {
                grid_keys.wanted = false;
                let mut state = TextEdit::load_state(ui, wanted.id).unwrap_or_default();
                state
                    .cursor
                    .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
                state.store(ui, wanted.id);
                wanted.request_focus();
            }
            if text != search.text {
                sink.send(going("nowhere").with("text", text));
            }
            for (way, icon, label, is_back) in
                [("previous", icons::UP, "Find the previous", true), ("next", icons::DOWN, "Find the next", false)]
            {
                if ui.add(Button::icon_only(icon, label)).clicked() || wanted.lost_focus() && enter && shift == is_back
                {
                    sink.send(going(way));
                }
            }
            for (label, name, is_on) in
                [("Case", "match_case", search.match_case), ("Whole cell", "whole_cell", search.whole_cell)]
            {
                if ui.add(Button::new(label).toggled(is_on)).clicked() {
                    sink.send(going("nowhere").with(name, !is_on));
                }
            }
            toolbar_divider(ui);
            let new = field(ui, "Replace with", &mut self.replacement, width);
            for (label, command, by_key) in
                [("Replace", "Tables.Replace", enter), ("Replace all", "Tables.ReplaceAll", false)]
            {
                if ui.add_enabled(!search.text.is_empty(), Button::new(label)).clicked() || by_key && new.lost_focus() {
                    sink.send(Call::to(command).with("with", self.replacement.as_str()));
                }
            }
            let left = [wanted, new].into_iter().find(Response::lost_focus);
            if ui.add(Button::icon_only(icons::CLOSE, "Close the find bar")).clicked() || escape && left.is_some() {
                sink.send(Call::to("Tables.Dismiss"));
            }
            left.filter(|_| enter).inspect(Response::request_focus);
        });
    }
}
