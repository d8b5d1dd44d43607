//! Describing a panel.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{Deref, RangeInclusive};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::command::field_of;
use super::wire::{Event, Question, Widget, WidgetKind};
use super::{Area, Control, Editor, Outcome, Sketch};
use crate::{Field, FieldInfo, FieldKind};

/// A panel of the editor. Its fields are its state, which the host keeps between calls and over a reload of the plugin.
pub trait Panel: Default + Serialize + DeserializeOwned {
    /// Lists the widgets, from the top. It runs when the user has done something to one, which that widget then says,
    /// and again whenever the state or anything that it has read has changed.
    fn show(&mut self, ui: &mut Ui<'_>) -> Outcome;
}

/// A tool of the Scene view. Its fields are kept as a [`Panel`]'s are.
pub trait Tool: Default + Serialize + DeserializeOwned {
    /// Lists the widgets that stand beside the view while the tool is in use.
    fn options(&mut self, _ui: &mut Ui<'_>) -> Outcome {
        Ok(())
    }

    /// Follows the pointer and draws over the view, both in the world's coordinates. A stroke is one undo step.
    fn work(&mut self, world: &mut Sketch<'_>) -> Outcome;
}

/// What all the parts of one showing of a panel share.
pub(super) struct Showing<'a> {
    pub editor: &'a Editor<'a>,
    pub event: Option<&'a Event>,
    /// How often each id has been asked for.
    pub ids: RefCell<HashMap<String, usize>>,
}

impl<'a> Showing<'a> {
    /// A widget whose id is its label within its `scope`, with what the user has done to it.
    pub fn widget(&self, kind: WidgetKind, scope: &str, label: &str) -> (Widget, Option<&'a Event>) {
        let mut id = if scope.is_empty() { label.to_owned() } else { format!("{scope}/{label}") };
        let count = *self.ids.borrow_mut().entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count > 1 {
            id = format!("{id} #{count}");
        }
        let event = self.event.filter(|event| event.widget == id);
        (Widget { kind, id, label: label.into(), ..Widget::default() }, event)
    }
}

/// Takes a panel's widgets. Agents and tests know each by its label, after those of the sections, branches, canvases and
/// scopes around it: `Hitbox 1/Damage`.
pub struct Ui<'a> {
    showing: &'a Showing<'a>,
    scope: String,
    pub(super) widgets: Vec<Widget>,
}

impl<'a> Deref for Ui<'a> {
    type Target = Editor<'a>;
    fn deref(&self) -> &Editor<'a> {
        self.showing.editor
    }
}

impl<'a> Ui<'a> {
    pub(super) fn new(showing: &'a Showing<'a>) -> Self {
        Self { showing, scope: String::new(), widgets: Vec::new() }
    }

    /// The path of the asset that was last opened in this panel, while that is in the project.
    pub fn opened_file(&self) -> Option<String> {
        self.ask(Question::OpenedFile).ok().flatten()
    }

    /// A steady count of seconds, to animate by. For as long as a panel asks for it, it is shown again every frame.
    pub fn seconds(&self) -> f64 {
        self.ask(Question::Seconds).unwrap_or_default()
    }

    fn add(&mut self, kind: WidgetKind, label: &str) -> Control<'_> {
        let (widget, event) = self.showing.widget(kind, &self.scope, label);
        Control { widget: self.widgets.push_mut(widget), event }
    }

    fn add_text(&mut self, kind: WidgetKind, text: &str) -> Control<'_> {
        Control { widget: self.widgets.push_mut(Widget { kind, label: text.into(), ..Widget::default() }), event: None }
    }

    /// Text that wraps.
    pub fn label(&mut self, text: &str) {
        self.add_text(WidgetKind::Label, text);
    }

    /// A title.
    pub fn heading(&mut self, text: &str) {
        self.add_text(WidgetKind::Heading, text);
    }

    /// Faint text.
    pub fn note(&mut self, text: &str) {
        self.add_text(WidgetKind::Note, text);
    }

    /// A strip that says what is wrong.
    pub fn warning(&mut self, text: &str) {
        self.add_text(WidgetKind::Warning, text);
    }

    /// Fills a panel that has nothing to show with what to do next.
    pub fn placeholder(&mut self, title: &str, advice: &str) {
        self.add_text(WidgetKind::Placeholder, title).detail(advice);
    }

    /// A line between two groups.
    pub fn divider(&mut self) {
        self.add_text(WidgetKind::Divider, "");
    }

    /// A button.
    pub fn button(&mut self, label: &str) -> Control<'_> {
        self.add(WidgetKind::Button, label)
    }

    /// A row of a list.
    pub fn item(&mut self, label: &str) -> Control<'_> {
        self.add(WidgetKind::Item, label)
    }

    /// A bar that `level`, from 0 to 1, fills.
    pub fn meter(&mut self, label: &str, level: f64) -> Control<'_> {
        let control = self.add(WidgetKind::Meter, label);
        control.widget.value = if level.is_nan() { 0.0 } else { level.clamp(0.0, 1.0) }.into();
        control
    }

    fn add_value<T: Field>(&mut self, kind: WidgetKind, field: FieldInfo, value: &mut T) -> Control<'_> {
        let control = self.add(kind, &field.name).holding(value);
        control.widget.field = Some(Box::new(field));
        control
    }

    /// The control for a value's type: a switch, a number, a line of text, a colour, a point or a drop-down.
    pub fn field<T: Field>(&mut self, label: &str, value: &mut T) -> Control<'_> {
        self.add_value(WidgetKind::Field, field_of::<T>(label), value)
    }

    /// A number between two ends, which moves by `step`. With a wider [`Control::range`], more can be typed.
    pub fn slider<T: Field>(
        &mut self,
        label: &str,
        value: &mut T,
        range: RangeInclusive<f64>,
        step: f64,
    ) -> Control<'_> {
        let ends = Some([*range.start(), *range.end()]).filter(|ends| ends.iter().all(|end| end.is_finite()));
        let control = self.add_value(WidgetKind::Slider, field_of::<T>(label), value).range(range);
        (control.widget.step, control.widget.ends) = (step, ends);
        control
    }

    /// A drop-down of options that are not known until now.
    pub fn dropdown(&mut self, label: &str, value: &mut String, options: &[impl AsRef<str>]) -> Control<'_> {
        let options = options.iter().map(|option| option.as_ref().to_owned()).collect();
        let field = FieldInfo { kind: FieldKind::Choice, options, ..field_of::<String>(label) };
        self.add_value(WidgetKind::Field, field, value)
    }

    /// A line of text, with a list of some that it could be.
    pub fn suggesting(&mut self, label: &str, text: &mut String, suggestions: &[impl AsRef<str>]) -> Control<'_> {
        let options = suggestions.iter().map(|option| option.as_ref().to_owned()).collect();
        let field = FieldInfo { kind: FieldKind::Offered, options, ..field_of::<String>(label) };
        self.add_value(WidgetKind::Field, field, text)
    }

    /// Text with the picker that a setting of some kind has, such as [`FieldKind::Image`] or [`FieldKind::Entity`].
    pub fn picker(&mut self, label: &str, value: &mut String, kind: FieldKind) -> Control<'_> {
        self.add_value(WidgetKind::Field, FieldInfo { kind, ..field_of::<String>(label) }, value)
    }

    /// The path of a file that has an extension, with a picker.
    pub fn file_picker(&mut self, label: &str, path: &mut String, extension: &str) -> Control<'_> {
        let field = FieldInfo { kind: FieldKind::File, extension: extension.into(), ..field_of::<String>(label) };
        self.add_value(WidgetKind::Field, field, path)
    }

    /// Several lines of text. It changes at each key, and the edits of one spell of typing are one undo step.
    pub fn text_area(&mut self, label: &str, text: &mut String) -> Control<'_> {
        self.add_value(WidgetKind::TextArea, field_of::<String>(label), text)
    }

    /// Adds `widget` with what `contents` lists in it. One that has an id is their scope.
    fn nest<R>(&mut self, mut widget: Widget, contents: impl FnOnce(&mut Self) -> R) -> R {
        let scope = if widget.id.is_empty() { &self.scope } else { &widget.id }.clone();
        let mut inner = Self { scope, ..Self::new(self.showing) };
        let result = contents(&mut inner);
        widget.children = inner.widgets;
        self.widgets.push(widget);
        result
    }

    /// A heading that folds its contents away.
    pub fn section<R>(&mut self, title: &str, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.nest(self.showing.widget(WidgetKind::Section, &self.scope, title).0, contents)
    }

    /// Shows nothing itself, and gives the widgets in it ids that stay the same when others come and go.
    pub fn scope<R>(&mut self, name: &str, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.nest(self.showing.widget(WidgetKind::Group, &self.scope, name).0, contents)
    }

    /// A row of a tree, with the items and branches under it.
    pub fn branch(&mut self, label: &str, contents: impl FnOnce(&mut Self)) -> Control<'_> {
        let (widget, event) = self.showing.widget(WidgetKind::Item, &self.scope, label);
        let position = self.widgets.len();
        self.nest(widget, contents);
        Control { widget: &mut self.widgets[position], event }
    }

    /// Widgets in one line.
    pub fn row<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.nest(Widget { kind: WidgetKind::Row, ..Widget::default() }, contents)
    }

    /// A row that stays at the top of its panel or column, in which a button with an icon shows only that.
    pub fn toolbar<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.nest(Widget { kind: WidgetKind::Toolbar, ..Widget::default() }, contents)
    }

    /// [`Self::column`]s side by side, down to the panel's bottom.
    pub fn columns<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.nest(Widget { kind: WidgetKind::Columns, ..Widget::default() }, contents)
    }

    /// One of [`Self::columns`], which scrolls by itself. It is `width` points wide, and those of 0 share what is left.
    pub fn column<R>(&mut self, width: f32, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.nest(Widget { kind: WidgetKind::Column, size: width, ..Widget::default() }, contents)
    }

    /// Free drawing, which shows `area` and is `height` points high. With 0 it reaches the panel's bottom.
    pub fn canvas<R>(&mut self, label: &str, height: f32, area: Area, draw: impl FnOnce(&mut Sketch<'a>) -> R) -> R {
        let (widget, event) = self.showing.widget(WidgetKind::Canvas, &self.scope, label);
        let mut sketch = Sketch::new(self.showing, Widget { size: height, ..widget }, event, area);
        let result = draw(&mut sketch);
        self.widgets.push(sketch.finish());
        result
    }
}
