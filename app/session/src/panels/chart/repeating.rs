//! Repeating the selection along the song, and across numbered targets.

use beatwright_chart::{Counting, Edit, Extent, Repeat, counted};
use beatwright_plugin::{ItemField, Value};
use beatwright_time::Fraction;

use super::{ChartPanel, Layer};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

impl<'a> Layer<'a> {
    /// The field whose numbers a repeat can count up.
    pub fn counting_field(self) -> Option<&'a ItemField> {
        self.fields.iter().find(|field| field.counts)
    }
}

impl ChartPanel {
    /// What a call to `Chart.Repeat` asks of the selection, with the usual in place of what it leaves out.
    pub fn repeat_in(&self, call: &Call) -> Result<Repeat, String> {
        let (layer, items) = (self.edited_layer()?, self.selected_items());
        let is_given = |name| *call.get(name) != Value::Empty;
        let every = if is_given("every") { call.fraction("every")? } else { Repeat::usual_step(&items) };
        let extent = match (is_given("times"), is_given("until"), &self.range) {
            (true, true, _) => return Err("give times or until, and not both".into()),
            (true, ..) => {
                let times = usize::try_from(call.integer("times")?).ok().filter(|times| *times > 0);
                Extent::Times(times.ok_or("it repeats once at least")?)
            }
            (_, true, _) => Extent::Within(Fraction::ZERO..call.fraction("until")?),
            (.., Some(range)) => Extent::Within(range.clone()),
            _ => Extent::Times(1),
        };
        if !is_given("by") && call.truth("across")? != Some(true) {
            return Ok(Repeat { every, extent, counting: None });
        }
        let field = layer.counting_field().ok_or_else(|| format!("the {}s have nothing to count up", layer.noun()))?;
        let span = layer.view.span_of_numbers(&items, &field.column);
        let span = span.ok_or_else(|| format!("no selected {} has a number to count up", field.column))?;
        let by = if is_given("by") { call.integer("by")? } else { span };
        Ok(Repeat { every, extent, counting: Some(Counting::new(&field.column, by, &field.options)) })
    }
}

/// The originals stay selected beside their copies, so that the whole can be repeated in turn.
fn repeat(workspace: &mut Workspace, call: &Call) -> Outcome {
    let chart = &workspace.chart;
    let (layer, items, repeat) = (chart.edited_layer()?, chart.selected_items(), chart.repeat_in(call)?);
    let add = layer.view.repeated(&items, &repeat)?;
    if add.is_empty() {
        return Err(format!("no copy would start in the range, at {} beats apart", repeat.every));
    }
    let message = format!("Added {}", counted(add.len(), layer.noun()));
    let change = items.iter().map(|item| (item.row, item.placed)).collect();
    let name = layer.name.to_owned();
    workspace.edit_and_select(&name, "Repeat notes", &Edit { add, change, ..Edit::default() })?;
    workspace.chart.message = message;
    Ok(())
}

fn duplicate(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (layer, items) = (workspace.chart.edited_layer()?, workspace.chart.selected_items());
    let beats = if *call.get("beats") == Value::Empty { Repeat::usual_step(&items) } else { call.fraction("beats")? };
    let add = layer.view.copies(&items, beats)?;
    let name = layer.name.to_owned();
    workspace.edit_and_select(&name, "Duplicate notes", &Edit { add, ..Edit::default() })
}

pub(super) fn add_commands(commands: &mut Commands) {
    let can_change = |workspace: &Workspace| {
        let chart = &workspace.chart;
        !chart.selected().is_empty() && chart.edited().is_some_and(|layer| layer.view.locked().is_none())
    };
    let doc = "Puts a copy of the selection after it, or so many beats away, and selects the copy.";
    let duplicate = Command::new("Chart.Duplicate", doc, duplicate).taking(&["beats"]).when(can_change);
    commands.add(duplicate.in_menu("Chart/Notes/Duplicate").panel_keys(&["Ctrl+D"]));
    let doc = "Repeats the selection every so many beats: so many more times, until a beat, or else over the marked \
               range. With `across` each time takes the next numbers in its target, or those that are `by` higher.";
    let repeat = Command::new("Chart.Repeat", doc, repeat).taking(&["every", "times", "until", "across", "by"]);
    commands.add(repeat.when(can_change).in_menu("Chart/Notes/Repeat over the range"));
}
