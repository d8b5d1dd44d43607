//! The theme and the widgets that every panel is made of. It knows nothing of games.
//!
//! Each control's label is also its accessible name, by which screen readers and tests find it. Fields never change
//! a value: they are shown one and return what the user asked for, so that the caller can make an undoable edit of it.
//! A field fills the width that is left, and keeps its state under its label, so two of one label need different
//! [`egui::Ui::push_id`] scopes. To disable any control, use [`egui::Ui::add_enabled_ui`].

pub mod colors;
pub mod icons;
pub mod sizes;
pub mod theme;

mod bars;
mod button;
mod card;
mod cell;
mod dialog;
mod empty_state;
mod fields;
mod menu;
mod message;
mod meter;
mod paint;
mod property;
mod row;
mod section;
mod tab;
#[cfg(test)]
mod tests;
mod tile;
mod transport;
mod typeahead;

pub use bars::{menu_bar, status_bar, status_item, toolbar, toolbar_divider};
pub use button::Button;
pub use card::{CARD, card};
pub use cell::{Cell, header_cell};
pub use dialog::{Answer, Dialog};
pub use empty_state::empty_state;
pub use fields::{
    Edit, Entry, Finish, NumberField, Picked, Picker, TextField, color_field, color_picker, dropdown, dropdown_at,
    editable_dropdown, inline_editor, pick_list, search_field, slider, switch, text_area,
};
pub use icons::Icon;
pub use menu::{MenuItem, menu, menu_divider, submenu, within_window};
pub use message::{Severity, banner, message_row};
pub use meter::meter;
pub use property::{Property, PropertyOutput};
pub use row::{Row, RowOutput};
pub use section::section;
pub use tab::{tab, widest_tab};
pub use tile::Tile;
pub use transport::{Playback, transport};
pub use typeahead::Typeahead;
