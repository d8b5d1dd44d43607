//! Which rows of which tables have changed the selected entity.

use beatwright_plugin::{Value, vec2};
use beatwright_runtime::Influence;

use crate::Workspace;

impl Workspace {
    /// What rows have made of the selected entity, in the game that is playing or else at the playhead.
    pub fn influences(&self) -> &[Influence] {
        let is_explained = self.selected().is_some() && (self.playback().is_some() || self.scene_moment().is_some());
        if is_explained { self.shown().influences() } else { &[] }
    }
}

/// Its value, without the digits that an easing leaves.
pub fn shown_value(influence: &Influence) -> String {
    let rounded = |number: f64| (number * 100.0).round() / 100.0 + 0.0;
    match &influence.value {
        Value::Number(number) => rounded(*number).to_string(),
        Value::Vec2(point) => {
            Value::from(vec2(rounded(point.x.into()) as f32, rounded(point.y.into()) as f32)).to_string()
        }
        other => other.to_string(),
    }
}

/// What its row is called.
pub fn source_of(influence: &Influence) -> String {
    if influence.row_name.is_empty() { format!("row {}", influence.row + 1) } else { influence.row_name.clone() }
}

/// As in `Shape.Glow = 0.5, by Flash 3 (row 7 of Tables/Groove Events.table)`.
pub(super) fn line_of(influence: &Influence) -> String {
    let Influence { component, setting, table, row, .. } = influence;
    let (dot, value, source) =
        (if component.is_empty() { "" } else { "." }, shown_value(influence), source_of(influence));
    format!("{component}{dot}{setting} = {value}, by {source} (row {} of {table})", row + 1)
}
