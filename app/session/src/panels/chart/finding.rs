//! Finding one's way among many added rows: narrowing them by their words, unfolding a lane, and going to one.

use std::collections::BTreeSet;

use beatwright_chart::ChartNote;
use beatwright_plugin::Value;
use beatwright_project::FileKind;

use super::{Layer, has_chart};
use crate::command::Outcome;
use crate::panels::PanelKind;
use crate::{Call, Command, Commands, Request, Workspace};

/// Which of a layer's rows are on the timeline, and how much room they get.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Showing {
    /// Only rows with this in a label's cell are, in any letter case.
    pub search: String,
    /// The lanes that have room for many rows at once.
    pub unfolded: BTreeSet<i64>,
}

fn contains_in_any_case(text: &str, part: &str) -> bool {
    match part.is_ascii() {
        true => text.as_bytes().windows(part.len()).any(|some| some.eq_ignore_ascii_case(part.as_bytes())),
        false => text.to_lowercase().contains(&part.to_lowercase()),
    }
}

impl Layer<'_> {
    /// Says whether a row is on the timeline: in one of the lanes, and not left out by the search.
    pub(super) fn is_shown(self) -> impl Fn(&ChartNote) -> bool {
        let (sheet, search) = (self.view.sheet(), self.showing.map_or("", |showing| showing.search.trim()));
        let columns: Vec<_> = self.label_columns().filter_map(|name| sheet.table().column(name)).collect();
        move |note| {
            let has_it = |column: &usize| match sheet.value(note.row, *column) {
                Ok(Value::Text(text)) => contains_in_any_case(text, search),
                other => other.is_ok_and(|value| contains_in_any_case(&value.to_string(), search)),
            };
            let is_in_a_lane = self.added.is_none() || (1..=self.lanes.len() as i64).contains(&note.placed.lane);
            is_in_a_lane && (search.is_empty() || columns.iter().any(has_it))
        }
    }
}

impl Workspace {
    /// Selects one item of a layer, and has the timeline scroll to it.
    pub(super) fn reveal_item(&mut self, layer: &str, item: ChartNote) {
        if self.chart.layer(layer).is_ok_and(|layer| !layer.is_shown()(&item)) {
            self.chart.search.clear();
        }
        self.chart.select_in(layer, [item.slot()].into());
        self.chart.reveals += 1;
    }
}

fn unfold(workspace: &mut Workspace, call: &Call) -> Outcome {
    let layer = workspace.layer_for(call)?;
    let lane = layer.lane_in(call, "lane")?;
    layer.check_lane(lane)?;
    let name = layer.added.map(|_| layer.name.to_owned()).ok_or("the notes' lanes do not unfold")?;
    let unfolded = workspace.chart.unfolded.entry(name).or_default();
    match call.truth("on")?.unwrap_or(!unfolded.contains(&lane)) {
        true => unfolded.insert(lane),
        false => unfolded.remove(&lane),
    };
    Ok(())
}

/// The playhead stays, so that the scene goes on showing what led here.
fn go_to_row(workspace: &mut Workspace, call: &Call) -> Outcome {
    let path = workspace.project.find(FileKind::Table, &call.text("table"))?.to_owned();
    let sheet = workspace.project.document(&path).and_then(|document| document.sheet());
    let (table, number) = (sheet.ok_or_else(|| format!("{path} cannot be read"))?.table(), call.integer("row")?);
    let row = usize::try_from(number.saturating_sub(1)).ok().filter(|row| *row < table.row_count());
    let row = row.ok_or_else(|| format!("{path} has no row {number}"))?;
    let line = table.row_line(row);
    let mut layers = workspace.chart.layers().filter(|layer| layer.path == path && layer.added.is_some());
    let found = layers.find_map(|layer| {
        let item = layer.view.note(row).filter(|item| layer.check_lane(item.placed.lane).is_ok())?;
        Some((layer.name.to_owned(), *item))
    });
    drop(layers);
    let panel = if found.is_some() { PanelKind::Chart } else { PanelKind::Tables };
    match found {
        Some((layer, item)) => workspace.reveal_item(&layer, item),
        None => workspace.open_table_at(&path, line),
    }
    workspace.requests.push(Request::Show(panel));
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Gives an added lane room for many rows at once, or takes it back.";
    commands.add(Command::new("Chart.Unfold", doc, unfold).taking(&["lane", "layer", "on"]).when(has_chart));
    let doc = "Selects a table's row, from 1, on the timeline or, if it is not there, in the Tables panel.";
    commands.add(Command::new("Chart.GoToRow", doc, go_to_row).taking(&["table", "row"]));
}
