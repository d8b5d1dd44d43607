//! A widget that has just been listed.

use std::ops::RangeInclusive;

use super::Icon;
use super::wire::{Event, Widget};
use crate::{Field, Value};

/// Says more about a widget, and tells what the user has done to it.
pub struct Control<'a> {
    pub(super) widget: &'a mut Widget,
    pub(super) event: Option<&'a Event>,
}

impl Control<'_> {
    /// Gives `value` what the user has entered, if anything, and shows it.
    pub(super) fn holding<T: Field>(self, value: &mut T) -> Self {
        let entered = self.event.and_then(|event| T::from_value(&event.value));
        let event = self.event.filter(|_| entered.is_some());
        entered.into_iter().for_each(|entered| *value = entered);
        self.widget.value = Some(value.to_value()).filter(is_finite).unwrap_or_default();
        Self { event, ..self }
    }

    /// Whether the user has clicked this button or item.
    pub fn clicked(&self) -> bool {
        self.event.is_some()
    }

    /// Whether the user has given this field a value, which its variable now has.
    pub fn changed(&self) -> bool {
        self.event.is_some()
    }

    /// Whether that is part of a drag that goes on. The edits of a whole drag are one undo step.
    pub fn is_dragging(&self) -> bool {
        self.event.is_some_and(|event| event.dragging)
    }

    /// With a tooltip.
    pub fn help(self, text: &str) -> Self {
        self.widget.help = text.into();
        self
    }

    /// With faint text after an item's label.
    pub fn detail(self, text: &str) -> Self {
        self.widget.detail = text.into();
        self
    }

    /// With a word in a colour at an item's right end, such as what it is doing. An empty one is left out.
    pub fn badge(self, text: &str, color: crate::Color) -> Self {
        self.widget.badge = (!text.is_empty()).then(|| (text.into(), color));
        self
    }

    /// With an icon before a button's or an item's label.
    pub fn icon(self, icon: Icon) -> Self {
        self.widget.icon = Some(icon);
        self
    }

    /// A button that shows only its icon, as in a toolbar.
    pub fn compact(self) -> Self {
        self.widget.compact = true;
        self
    }

    /// A button that these keys also click while its panel has the keyboard, such as `Delete` or `Ctrl+D`.
    pub fn keys(self, keys: &str) -> Self {
        self.widget.keys = keys.into();
        self
    }

    /// A button or an item that is lit while `is_selected`.
    pub fn selected(self, is_selected: bool) -> Self {
        self.widget.selected = Some(is_selected);
        self
    }

    /// Faint, and closed to input, unless `is_enabled`.
    pub fn enabled(self, is_enabled: bool) -> Self {
        self.widget.disabled = !is_enabled;
        self
    }

    /// A number that the host keeps within a range. Either end may be infinite.
    pub fn range(self, range: RangeInclusive<f64>) -> Self {
        if let Some(field) = &mut self.widget.field {
            [field.min, field.max] = [*range.start(), *range.end()].map(|end| end.is_finite().then_some(end));
        }
        self
    }

    /// A number with a unit, such as `ms`.
    pub fn unit(self, unit: &str) -> Self {
        self.widget.field.iter_mut().for_each(|field| field.unit = unit.into());
        self
    }
}

/// JSON has no other numbers.
fn is_finite(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.is_finite(),
        Value::Vec2(point) => glam::Vec2::from(*point).is_finite(),
        _ => true,
    }
}
