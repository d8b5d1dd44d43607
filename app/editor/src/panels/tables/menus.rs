//! The context menus of cells, rows and columns.

use beatwright_session::Call;
use beatwright_ui::{MenuItem, menu_divider, submenu};
use eframe::egui::{Response, Ui, ViewportCommand};

use super::Shown;
use crate::menus::items_of;
use crate::sink::Sink;

/// Says whether the menu is closing, so that the grid can have the keys back.
pub fn show(response: &Response, items: impl FnOnce(&mut Ui)) -> bool {
    response.context_menu(items).is_some() && !response.context_menu_opened()
}

/// An item that sends a call, and follows whether its command is available.
pub fn item(ui: &mut Ui, sink: &Sink<'_>, title: &str, call: Call) -> bool {
    let Ok(command) = sink.session.commands.find(&call.command) else { return false };
    let keys = command.shortcuts.first().filter(|_| call == Call::to(&command.id)).copied().unwrap_or_default();
    let is_clicked = ui.add_enabled(command.is_enabled(sink.session), MenuItem::new(title).shortcut(keys)).clicked();
    if is_clicked {
        sink.send(call);
    }
    is_clicked
}

fn clipboard(ui: &mut Ui, sink: &Sink<'_>) {
    item(ui, sink, "Cut", Call::to("Tables.Cut"));
    item(ui, sink, "Copy", Call::to("Tables.Copy"));
    // Only the window can read the clipboard, which then arrives as if by the keys.
    if ui.add(MenuItem::new("Paste").shortcut("Ctrl+V")).clicked() {
        ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
    }
    item(ui, sink, "Paste copied values", Call::to("Tables.Paste").with("values", true));
    menu_divider(ui);
}

pub fn of_cells(ui: &mut Ui, Shown { sink, .. }: Shown<'_>) {
    clipboard(ui, sink);
    items_of(ui, sink, "Data/Cells");
    menu_divider(ui);
    for heading in ["Rows", "Columns", "Sort and filter"] {
        submenu(ui, heading, |ui| items_of(ui, sink, &format!("Data/{heading}")));
    }
}

pub fn of_rows(ui: &mut Ui, Shown { sink, .. }: Shown<'_>) {
    clipboard(ui, sink);
    items_of(ui, sink, "Data/Rows");
}

pub fn of_columns(ui: &mut Ui, Shown { sink, grid, .. }: Shown<'_>) {
    clipboard(ui, sink);
    let (columns, add) = (grid.selected_columns(), Call::to("Tables.AddColumn"));
    item(ui, sink, "Insert left…", add.clone().at("before", columns.start));
    item(ui, sink, "Insert right…", if columns.end < grid.size().1 { add.at("before", columns.end) } else { add });
    if columns.end > 1 {
        let rest = [
            ("Rename or change…", "ChangeColumn"),
            ("Move left", "MoveColumnLeft"),
            ("Move right", "MoveColumnRight"),
            ("Delete", "RemoveColumn"),
        ];
        for (title, name) in rest {
            item(ui, sink, title, Call::to(&format!("Tables.{name}")));
        }
    }
    menu_divider(ui);
    items_of(ui, sink, "Data/Sort and filter");
}
