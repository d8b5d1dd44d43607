//! Picking the active cell's value: an option, several, a file, a row or a colour.

use beatwright_plugin::{Color, Value};
use beatwright_session::panels::tables::{Grid, Place};
use beatwright_table::ColumnKind;
use beatwright_ui::{Edit, MenuItem, color_picker, sizes};
use eframe::egui::{Frame, Key, Modifiers, ScrollArea, TextEdit, Ui};

use super::cells::Seen;
use super::{Shown, TablesPanel, floating};

/// Typing narrows a longer list.
const MOST_LISTED: usize = 200;

#[derive(Default)]
pub struct Picker {
    /// The cell's column. Its row is the active one, wherever an edit takes that.
    column: usize,
    part: String,
    /// What is on offer for that, once it has been asked.
    listed: Option<Vec<String>>,
    /// The one that Enter takes.
    marked: usize,
}

pub fn has_one(kind: ColumnKind) -> bool {
    matches!(kind, ColumnKind::Choice | ColumnKind::Choices | ColumnKind::Color | ColumnKind::Asset | ColumnKind::Row)
}

pub fn color_of(value: &Value) -> Option<[u8; 4]> {
    if let Value::Color(color) = value { Some(color.0) } else { None }
}

impl TablesPanel {
    pub(super) fn open_picker(&mut self, grid: &Grid<'_>) {
        let column = grid.selection().active.1;
        if column > 0 && self.picker.take().is_none() {
            (self.picker, self.revealed) = (Some(Picker { column, ..Picker::default() }), None);
        }
    }

    pub(super) fn show_picker(&mut self, ui: &Ui, shown: Shown<'_>, seen: &Seen) {
        let (Some(picker), place) = (&mut self.picker, shown.grid.selection().active) else { return };
        let under = seen.rect_of(place).unwrap_or(seen.body.with_max_y(seen.body.top()));
        let is_elsewhere = picker.column != place.1;
        let contents = |ui: &mut Ui| match shown.grid.kind(place.1) {
            ColumnKind::Color => pick_color(ui, shown, place),
            _ => picker.list(ui, shown, place, under.width()),
        };
        if is_elsewhere || !floating(ui, "picker", under, contents) {
            (self.picker, self.keys.wanted) = (None, true);
        }
    }
}

fn pick_color(ui: &mut Ui, Shown { sink, grid, .. }: Shown<'_>, place: Place) {
    let now = grid.cell(place.0, place.1).and_then(|cell| color_of(cell.value?)).unwrap_or(Color::WHITE.0);
    let picked = Frame::new().inner_margin(6).show(ui, |ui| color_picker(ui, now)).inner;
    if let Some(edit @ (Edit::Dragging(rgba) | Edit::Finished(rgba))) = &picked {
        let set = super::at("Tables.SetCell", place).with("value", Color(*rgba));
        sink.send(set.with("dragging", matches!(edit, Edit::Dragging(_))));
    }
}

impl Picker {
    fn list(&mut self, ui: &mut Ui, Shown { sink, grid, workspace }: Shown<'_>, place: Place, width: f32) {
        let text =
            grid.cell(place.0, place.1).filter(|cell| cell.error.is_none()).map(|cell| cell.text).unwrap_or_default();
        let takes_several = grid.kind(place.1) == ColumnKind::Choices;
        let chosen: Vec<_> = if takes_several { text.split(", ").collect() } else { vec![&*text] };
        let pressed = |ui: &Ui, key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(|key| pressed(ui, key));
        ui.set_width(width.max(200.0));
        let field = ui.add(
            TextEdit::singleline(&mut self.part).hint_text("Search").desired_width(f32::INFINITY).margin(sizes::GAP),
        );
        if !field.has_focus() && ui.is_enabled() {
            field.request_focus();
        }
        if field.accessible_name("Search the choices").changed() {
            self.listed = None;
        }
        let is_fresh = self.listed.is_none();
        let listed = self.listed.get_or_insert_with(|| workspace.cell_choices(place.1, &self.part, MOST_LISTED));
        if is_fresh {
            self.marked = listed.iter().position(|option| chosen.contains(&&**option)).unwrap_or(0);
        }
        self.marked = (self.marked + usize::from(down)).saturating_sub(up.into()).min(listed.len().saturating_sub(1));
        let mut picked = listed.get(self.marked).filter(|_| enter);
        ui.add_space(sizes::GAP);
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            if listed.is_empty() {
                ui.add_enabled(false, MenuItem::new("Nothing to choose from"));
            }
            for (index, option) in listed.iter().enumerate() {
                let hint = if index == self.marked { "Enter" } else { "" };
                let item = ui.add(MenuItem::new(option).checked(chosen.contains(&&**option)).shortcut(hint));
                if index == self.marked && (up || down || is_fresh) {
                    item.scroll_to_me(None);
                }
                picked = item.clicked().then_some(option).or(picked);
            }
        });
        let Some(picked) = picked else { return };
        let mut value = vec![picked.as_str()];
        if takes_several {
            value.retain(|picked| !chosen.contains(picked));
            value.extend(chosen.iter().filter(|other| !other.is_empty() && **other != picked));
            let options = grid.declared(place.1).map_or(&[][..], |column| &column.options);
            value.sort_by_key(|name| options.iter().position(|option| option == name));
        } else {
            ui.close();
        }
        sink.send(super::at("Tables.SetCell", place).with("value", value.join(", ")));
    }
}
