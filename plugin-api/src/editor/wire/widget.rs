//! A panel, as a tree for the host to draw.

use serde::{Deserialize, Serialize};

use super::{Drawing, is_default};
use crate::editor::Icon;
use crate::{FieldInfo, Value};

/// The id of a tool's canvas, which lies over the Scene view and has the world's coordinates.
pub const WORLD: &str = "World";

/// What a widget is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WidgetKind {
    /// Text that wraps.
    Label,
    /// A title.
    Heading,
    /// Faint text.
    Note,
    /// A strip that says what is wrong.
    Warning,
    /// Fills a panel that has nothing to show: a label, and advice as its `detail`.
    Placeholder,
    /// A line between two groups.
    Divider,
    /// It can be clicked, and is lit while `selected`.
    Button,
    /// The control that the Inspector has for its `field`, with its `value`.
    Field,
    /// A `value` within its `field`'s range, moved by `step`.
    Slider,
    /// A `value` of several lines of text.
    TextArea,
    /// A bar that a `value` from 0 to 1 fills.
    Meter,
    /// A row of a list that can be clicked. With `children`, it is a branch of a tree.
    Item,
    /// A heading that folds its `children` away.
    Section,
    /// Its `children` in one line.
    Row,
    /// A row that stays at the top of its panel or column.
    Toolbar,
    /// Its `children`, which are columns, side by side down to the panel's bottom.
    Columns,
    /// Its `children` under each other, `size` points wide. Those of size 0 share what is left.
    Column,
    /// A `drawing` that is `size` points high, or for 0 reaches the panel's bottom. Its `children` are handles.
    Canvas,
    /// A point of a canvas, its `value`, that can be dragged.
    Handle,
    /// Only its `children`. So is any kind that is newer than this reader.
    #[default]
    #[serde(other)]
    Group,
}

/// One part of a panel. Its kind says which of the other parts count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Widget {
    /// What it is.
    pub kind: WidgetKind,
    /// What events and agents call it. No other widget of the panel has it.
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    /// What it says, which is also its accessible name.
    #[serde(skip_serializing_if = "is_default")]
    pub label: String,
    /// Faint text after the label.
    #[serde(skip_serializing_if = "is_default")]
    pub detail: String,
    /// A word at the right end of an item, and its colour.
    #[serde(skip_serializing_if = "is_default")]
    pub badge: Option<(String, crate::Color)>,
    /// Its tooltip.
    #[serde(skip_serializing_if = "is_default")]
    pub help: String,
    /// What stands before the label. In a toolbar, a button shows only this.
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Option<Icon>,
    /// Whether a button shows only its icon, wherever it is.
    #[serde(skip_serializing_if = "is_default")]
    pub compact: bool,
    /// What clicks a button while its panel has the keys, such as `Delete`.
    #[serde(skip_serializing_if = "is_default")]
    pub keys: String,
    /// Whether it, with all under it, takes no input.
    #[serde(skip_serializing_if = "is_default")]
    pub disabled: bool,
    /// Whether it is lit.
    #[serde(skip_serializing_if = "is_default")]
    pub selected: Option<bool>,
    /// What it holds.
    #[serde(skip_serializing_if = "is_default")]
    pub value: Value,
    /// The kind, range, unit and options of its value.
    #[serde(skip_serializing_if = "is_default")]
    pub field: Option<Box<FieldInfo>>,
    /// A slider's ends, if they are not those of its field's range.
    #[serde(skip_serializing_if = "is_default")]
    pub ends: Option<[f64; 2]>,
    /// What a slider moves by.
    #[serde(skip_serializing_if = "is_default")]
    pub step: f64,
    /// A width or a height, in points of the screen.
    #[serde(skip_serializing_if = "is_default")]
    pub size: f32,
    /// For a handle, the size of what takes the pointer, in the canvas's units. With none, the host draws a knob.
    #[serde(skip_serializing_if = "is_default")]
    pub covers: Option<crate::Vec2>,
    /// What a canvas shows.
    #[serde(skip_serializing_if = "is_default")]
    pub drawing: Option<Drawing>,
    /// What is in it.
    #[serde(skip_serializing_if = "is_default")]
    pub children: Vec<Widget>,
}

impl Widget {
    /// Some widgets and all that is in them, from the top, each with whether it takes input.
    pub fn all_of(widgets: &[Self]) -> Vec<(&Self, bool)> {
        let (mut all, mut waiting) = (Vec::new(), Vec::from_iter(widgets.iter().rev().map(|widget| (widget, true))));
        while let Some((widget, is_enabled)) = waiting.pop() {
            let is_enabled = is_enabled && !widget.disabled;
            all.push((widget, is_enabled));
            waiting.extend(widget.children.iter().rev().map(|child| (child, is_enabled)));
        }
        all
    }

    /// Whether it is only there to be read.
    pub fn is_text(&self) -> bool {
        use WidgetKind::{Heading, Label, Note, Placeholder, Warning};
        matches!(self.kind, Label | Heading | Note | Warning | Placeholder)
    }

    /// Whether it is clicked.
    pub fn is_pressable(&self) -> bool {
        matches!(self.kind, WidgetKind::Button | WidgetKind::Item)
    }

    /// Whether the user gives it a value.
    pub fn is_settable(&self) -> bool {
        matches!(self.kind, WidgetKind::Field | WidgetKind::Slider | WidgetKind::TextArea | WidgetKind::Handle)
    }
}
