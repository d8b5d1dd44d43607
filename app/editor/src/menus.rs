//! The menu bar and the shortcuts, both made from the session's commands.

use beatwright_session::{Call, Command};
use beatwright_ui::{MenuItem, menu, menu_bar, menu_divider, submenu};
use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers, Ui};

use crate::sink::Sink;

/// `Ctrl` is Command on a Mac. Letters go by what the key types, not by where it is.
fn parse(keys: &str) -> Option<KeyboardShortcut> {
    let (modifiers, key) = keys.rsplit_once('+').unwrap_or(("", keys));
    let held = [("Ctrl", Modifiers::COMMAND), ("Shift", Modifiers::SHIFT), ("Alt", Modifiers::ALT)];
    let held =
        held.into_iter().filter(|(name, _)| modifiers.contains(name)).fold(Modifiers::NONE, |all, (_, one)| all | one);
    Some(KeyboardShortcut::new(held, Key::from_name(key)?))
}

/// Keys as this system writes them.
pub fn keys_text(context: &Context, keys: &str) -> String {
    let Some(shortcut) = parse(keys) else { return String::new() };
    let (text, key) = (context.format_shortcut(&shortcut), shortcut.logical_key);
    // egui spells marks out, as in CloseBracket. Ctrl++ would be harder to read than Ctrl+Plus.
    match key.symbol_or_name() {
        mark if mark.len() == 1 && mark != "+" => text.replace(key.name(), mark),
        _ => text,
    }
}

/// Whether some keys have been pressed. Nothing else then gets them.
pub fn take_keys(ui: &Ui, keys: &str) -> bool {
    parse(keys).is_some_and(|shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut)))
}

/// Whether some keys would write something in a text field.
fn types_text(keys: &&str) -> bool {
    parse(keys).is_some_and(|KeyboardShortcut { modifiers, logical_key }| {
        !modifiers.command && (logical_key == Key::Space || logical_key.symbol_or_name().chars().count() == 1)
    })
}

pub fn read_shortcuts(ui: &Ui, sink: &Sink<'_>) {
    // A text field has an undo of its own.
    let is_typing = ui.ctx().text_edit_focused();
    let is_the_fields = |command: &Command| command.id.starts_with("Edit.") || command.shortcuts.iter().any(types_text);
    read_keys_of(ui, sink, |command| !(command.keys_are_local || is_typing && is_the_fields(command)));
}

/// For the panel that has the keyboard, whose commands' ids begin so.
pub fn read_panel_shortcuts(ui: &Ui, sink: &Sink<'_>, prefix: &str) {
    read_keys_of(ui, sink, |command| command.keys_are_local && command.id.starts_with(prefix));
}

fn read_keys_of(ui: &Ui, sink: &Sink<'_>, is_wanted: impl Fn(&&Command) -> bool) {
    let commands = sink.session.commands.iter().filter(is_wanted);
    let mut bound: Vec<_> = commands
        .flat_map(|command| command.shortcuts.iter().filter_map(move |keys| Some((parse(keys)?, command))))
        .collect();
    // Ctrl+Z also matches Ctrl+Shift+Z, so that has to be tried first.
    bound.sort_by_key(|(shortcut, _)| !shortcut.modifiers.shift);
    for (shortcut, command) in bound {
        if ui.input_mut(|input| input.consume_shortcut(&shortcut)) && command.is_enabled(sink.session) {
            sink.send(Call::to(&command.id));
        }
    }
}

/// A command, with what is left of its menu path.
type Entry<'a> = (&'a str, &'a Command);

fn entries<'a>(sink: &Sink<'a>) -> Vec<Entry<'a>> {
    sink.session.commands.iter().map(|command| (&*command.menu, command)).filter(|(path, _)| !path.is_empty()).collect()
}

/// The entries under one heading, with that heading taken off.
fn under<'a>(entries: &[Entry<'a>], heading: &str) -> Vec<Entry<'a>> {
    entries
        .iter()
        .filter_map(|&(path, command)| Some((path.strip_prefix(heading)?.strip_prefix('/')?, command)))
        .collect()
}

/// The first part of each path, once, with the first command that has it.
fn headings<'a>(entries: &[Entry<'a>]) -> Vec<Entry<'a>> {
    let mut headings: Vec<Entry<'_>> = Vec::new();
    for &(path, command) in entries {
        let heading = path.split('/').next().unwrap_or(path);
        if headings.iter().all(|(other, _)| *other != heading) {
            headings.push((heading, command));
        }
    }
    headings
}

pub fn show(ui: &mut Ui, sink: &Sink<'_>) {
    let entries = entries(sink);
    menu_bar(ui, |ui| {
        for (heading, _) in headings(&entries) {
            menu(ui, heading, |ui| items(ui, sink, &under(&entries, heading)));
        }
    });
}

/// The items of the menu with this heading, for a context menu.
pub fn items_of(ui: &mut Ui, sink: &Sink<'_>, heading: &str) {
    items(ui, sink, &under(&entries(sink), heading));
}

fn items(ui: &mut Ui, sink: &Sink<'_>, entries: &[Entry<'_>]) {
    for (position, (heading, command)) in headings(entries).into_iter().enumerate() {
        if command.starts_group && position > 0 {
            menu_divider(ui);
        }
        let inner = under(entries, heading);
        if inner.is_empty() {
            item(ui, sink, heading, command);
        } else {
            submenu(ui, heading, |ui| items(ui, sink, &inner));
        }
    }
}

fn item(ui: &mut Ui, sink: &Sink<'_>, title: &str, command: &Command) {
    let undone =
        sink.session.workspace().and_then(|workspace| workspace.undo_label()).filter(|_| command.id == "Edit.Undo");
    let title = undone.map_or_else(|| title.to_owned(), |label| format!("{title}: {label}"));
    let keys = keys_text(ui.ctx(), command.shortcuts.first().unwrap_or(&""));
    let item = MenuItem::new(&title).shortcut(&keys);
    let item = match command.is_checked(sink.session) {
        Some(checked) => item.checked(checked),
        None => item,
    };
    if ui.add_enabled(command.is_enabled(sink.session), item).clicked() {
        sink.send(Call::to(&command.id));
    }
}
