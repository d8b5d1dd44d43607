//! Editing charts: notes, grids, takes and tempo maps.
//!
//! A [`ChartView`] reads a table's rows as notes. An [`Edit`] says what should become of them, and the view turns it
//! into one splice of the table's text. Nothing here touches a file, a clock or a window.

mod clipboard;
mod columns;
mod counting;
mod difficulties;
mod edit;
mod filing;
mod headings;
mod import;
mod note;
mod placement;
mod repeat;
mod snap;
mod take;
mod tempo;
#[cfg(test)]
mod tests;
pub mod transform;
mod view;
mod writer;

pub use clipboard::paste;
pub use columns::{Columns, is_spelt_like};
pub use counting::Counting;
pub use difficulties::Difficulty;
pub use edit::{Edit, NewNote};
pub use filing::Filed;
pub use headings::{bar_number, heading, new_chart};
pub use import::{Song, import_table};
pub use note::{ChartNote, Placed, Slot};
pub use repeat::{Extent, Repeat};
pub use snap::Snap;
pub use take::{Take, Tap, counted, parse_taps};
pub use tempo::{tapped_tempo, tempo_text};
pub use view::ChartView;
