//! Controls that show a value and return the user's change to it.

mod color;
mod dropdown;
mod number;
mod picker;
mod slider;
mod switch;
mod text;
mod text_area;

pub use color::{color_field, color_picker};
pub use dropdown::{dropdown, dropdown_at, editable_dropdown};
pub use number::NumberField;
pub use picker::{Entry, Picked, Picker, pick_list};
pub use slider::slider;
pub use switch::switch;
pub use text::{Finish, TextField, inline_editor, search_field};
pub use text_area::text_area;

/// A change to a value that can be dragged or typed.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit<T> {
    /// The value so far, in a drag that goes on. A run of these is one change with the `Finished` that ends it,
    /// which comes unless the field stops being shown first.
    Dragging(T),
    /// The value that a drag, click or key ended on. It may be the one it began with.
    Finished(T),
    /// Text for the caller to read as a value.
    Typed(String),
}

impl<T: PartialEq> Edit<T> {
    /// A drag that has not left the `shown` value is no edit yet.
    fn from_drag(value: T, shown: &T, finished: bool) -> Option<Self> {
        if finished { Some(Self::Finished(value)) } else { (value != *shown).then_some(Self::Dragging(value)) }
    }
}
