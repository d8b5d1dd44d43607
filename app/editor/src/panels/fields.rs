//! A control's change as a command's argument.

use beatwright_plugin::Value;
use beatwright_ui::Edit;

/// A new value. Text is for the session to read.
pub struct Change {
    pub value: Value,
    pub dragging: bool,
    /// `X` or `Y` if it is one part of a point, or else empty.
    pub part: &'static str,
}

impl Change {
    pub fn to(value: impl Into<Value>) -> Self {
        Self { value: value.into(), dragging: false, part: "" }
    }

    pub fn of<T>(edit: Edit<T>, value: impl Fn(T) -> Value) -> Self {
        match edit {
            Edit::Dragging(dragged) => Self { dragging: true, ..Self::to(value(dragged)) },
            Edit::Finished(dragged) => Self::to(value(dragged)),
            Edit::Typed(text) => Self::to(text),
        }
    }
}
