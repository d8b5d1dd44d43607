//! The control for each kind of setting.

use beatwright_plugin::{Color, FieldInfo, FieldKind, Value};
use beatwright_session::Workspace;
use beatwright_session::panels::assets::name_of;
use beatwright_session::panels::inspector::{Choice, field_takes};
use beatwright_ui::{Entry, NumberField, Picked, Picker, TextField, color_field, colors, dropdown, sizes, switch};
use eframe::egui::{Rect, RichText, Ui, vec2};

use crate::panels::dragging::{self, Dragged};
use crate::panels::fields::Change;

/// What stands for a value in which the selected entities differ.
pub const MIXED: &str = "Mixed";

/// One value of a setting.
pub struct Control<'a> {
    pub workspace: &'a Workspace,
    /// The key of the component that it is of.
    pub component: &'a str,
    pub info: &'a FieldInfo,
    pub label: &'a str,
    pub value: &'a Value,
    pub is_mixed: bool,
}

/// Gives the value that is picked or typed. `current` is that of the choice to tick.
pub fn pick(ui: &mut Ui, picker: Picker<'_>, current: &str, options: impl FnOnce() -> Vec<Choice>) -> Option<String> {
    let picked = picker.show(ui, options, |choice| Entry {
        label: &choice.label,
        detail: &choice.detail,
        is_current: choice.value == current,
        ..Entry::default()
    });
    picked.map(|(Picked::Listed(Choice { value, .. }) | Picked::Typed(value))| value)
}

/// The value for a kind of setting that is let go over a rectangle.
pub fn dropped(ui: &Ui, rect: Rect, workspace: &Workspace, kind: FieldKind) -> Option<String> {
    dropped_on(ui, rect, workspace, &FieldInfo { kind, ..FieldInfo::default() })
}

/// As [`dropped`], for one setting.
pub fn dropped_on(ui: &Ui, rect: Rect, workspace: &Workspace, field: &FieldInfo) -> Option<String> {
    dragging::target(ui, rect, |dragged| match dragged {
        Dragged::Asset(path) => field_takes(field, path).then(|| workspace.reference_to(field.kind, path)),
        Dragged::Entities(ids, _) => ids.first().filter(|_| field.kind == FieldKind::Entity).cloned(),
    })
}

/// A formula, with the project's cells to pick from.
pub fn formula(ui: &mut Ui, workspace: &Workspace, label: &str, text: &str) -> Option<Change> {
    pick(ui, Picker::new(label, text).hint("=Table!Row.Column").typeable(), text, || workspace.cell_options())
        .map(Change::to)
}

/// The one file that has some typed text in its name. The field looks like a search, so people type as into one.
fn file_meant_by(typed: &str, files: Vec<Choice>) -> Option<String> {
    let typed = Some(typed.trim().to_lowercase()).filter(|typed| !typed.is_empty())?;
    let mut fitting = files.into_iter().filter(|file| name_of(&file.value).to_lowercase().contains(&typed));
    fitting.next().filter(|_| fitting.next().is_none()).map(|file| file.value)
}

impl Control<'_> {
    pub fn show(&self, ui: &mut Ui) -> Option<Change> {
        let rect = ui.available_rect_before_wrap();
        self.field(ui).or_else(|| dropped_on(ui, rect, self.workspace, self.info).map(Change::to))
    }

    fn field(&self, ui: &mut Ui) -> Option<Change> {
        let Self { workspace, component, info, label, value, is_mixed } = *self;
        let (text, hint) = if is_mixed { (String::new(), MIXED) } else { (value.to_string(), "") };
        let options = || workspace.options(component, info);
        match (info.kind, value, value.number()) {
            (_, Value::Text(_), _) if text.starts_with('=') => formula(ui, workspace, label, &text),
            (FieldKind::Bool, Value::Bool(on), _) => {
                let flipped = switch(ui, label, *on && !is_mixed).map(Change::to);
                ui.label(RichText::new(hint).color(colors::TEXT_FAINT));
                flipped
            }
            (FieldKind::Integer | FieldKind::Number, _, Some(number)) => {
                let is_coarse =
                    info.kind == FieldKind::Integer || info.default.number() >= Some(20.0) || info.unit == "°";
                let range = info.min.unwrap_or(f64::MIN)..=info.max.unwrap_or(f64::MAX);
                let control = NumberField::new(label, number).unit(&info.unit).range(range).step(if is_coarse {
                    1.0
                } else {
                    0.01
                });
                (if is_mixed { control.text(MIXED) } else { control })
                    .show(ui)
                    .map(|edit| Change::of(edit, Value::Number))
            }
            (FieldKind::Color, Value::Color(color), _) => {
                let edit = color_field(ui, label, color.0, if is_mixed { MIXED } else { &text });
                edit.map(|edit| Change::of(edit, |rgba| Color(rgba).into()))
            }
            (FieldKind::Vec2, Value::Vec2(point), _) => {
                self.point(ui, [point.x, point.y].map(|part| f64::from(part).into()))
            }
            (FieldKind::Vec2, Value::List(parts), _) if parts.len() == 2 => {
                self.point(ui, [parts[0].clone(), parts[1].clone()])
            }
            (FieldKind::Choice, ..) => {
                let chosen = dropdown(ui, label, if is_mixed { MIXED } else { &text }, &info.options);
                chosen.map(|index| Change::to(info.options[index].as_str()))
            }
            (FieldKind::Entity, ..) => {
                let (id, name) =
                    workspace.referred_to(&text).map_or((&text, &text), |entity| (&entity.id, &entity.name));
                pick(ui, Picker::new(label, name).hint(if is_mixed { MIXED } else { "None" }), id, options)
                    .map(Change::to)
            }
            (
                FieldKind::Text
                | FieldKind::Bool
                | FieldKind::Integer
                | FieldKind::Number
                | FieldKind::Color
                | FieldKind::Vec2,
                ..,
            ) => TextField::new(label, &text).hint(hint).show(ui).map(Change::to),
            (kind, ..) => {
                let given = pick(ui, Picker::new(label, &text).hint(hint).typeable(), &text, options)?;
                let is_file = matches!(kind, FieldKind::Sound | FieldKind::Image | FieldKind::Font | FieldKind::File);
                Some(Change::to(is_file.then(|| file_meant_by(&given, options())).flatten().unwrap_or(given)))
            }
        }
    }

    fn point(&self, ui: &mut Ui, parts: [Value; 2]) -> Option<Change> {
        let half = vec2((ui.available_width() - sizes::GAP) / 2.0, sizes::ROW);
        ui.spacing_mut().item_spacing.x = sizes::GAP;
        let show = |(part, value): (&'static str, &Value)| {
            let label = format!("{} {part}", self.label);
            let control = NumberField::new(&label, value.number().unwrap_or(0.0)).prefix(part).step(0.05);
            let control = self.is_mixed.then_some(MIXED).or(value.text()).into_iter().fold(control, NumberField::text);
            let edit = ui.allocate_ui(half, |ui| control.show(ui)).inner;
            edit.map(|edit| Change { part, ..Change::of(edit, Value::Number) })
        };
        ["X", "Y"].into_iter().zip(&parts).map(show).reduce(Option::or).flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_of_a_name_is_enough_if_only_one_file_has_it() {
        let file = |path: &str| Choice { value: path.into(), label: String::new(), detail: String::new() };
        let meant = |typed| file_meant_by(typed, ["Music/Night Drive.mp3", "Music/Night.tune"].map(file).into());
        assert_eq!(meant("drive ").as_deref(), Some("Music/Night Drive.mp3"));
        assert_eq!([meant("night"), meant("Music"), meant("")], [None, None, None]);
    }
}
