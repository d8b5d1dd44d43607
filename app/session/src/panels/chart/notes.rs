//! Adding, moving, lengthening and removing single notes.

use beatwright_chart::{ChartNote, Edit, Placed};
use beatwright_plugin::Value;
use beatwright_time::Fraction;

use super::{Layer, NOTES, Switch, has_chart, is_editable};
use crate::Request;
use crate::command::Outcome;
use crate::panels::PanelKind;
use crate::{Call, Command, Commands, Workspace};

impl Workspace {
    /// The note that a call gives by its layer, beat and lane, and by which it is of those that share them.
    pub(super) fn note_in(&self, call: &Call) -> Result<(Layer<'_>, ChartNote), String> {
        let layer = self.chart.layer(&call.text("layer"))?;
        let (beat, lane, nth) =
            (call.fraction("beat")?, layer.lane_in(call, "lane")?, or(call, "nth", Call::integer, 1)?);
        let found = usize::try_from(nth.saturating_sub(1)).ok().and_then(|depth| layer.note_at((beat, lane, depth)));
        let number = if nth == 1 { String::new() } else { format!(" {nth}") };
        let missing = || format!("there is no {}{number} on beat {beat} in lane {lane}", layer.noun());
        Ok((layer, *found.ok_or_else(missing)?))
    }

    /// That note if the call gives a beat, and otherwise the selection.
    pub(super) fn items_in(&self, call: &Call) -> Result<(Layer<'_>, Vec<ChartNote>), String> {
        if !call.text("beat").is_empty() {
            return self.note_in(call).map(|(layer, note)| (layer, vec![note]));
        }
        let (layer, items) = (self.chart.edited_layer()?, self.chart.selected_items());
        if items.is_empty() { Err(format!("select some {}s first", layer.noun())) } else { Ok((layer, items)) }
    }
}

fn or<T>(call: &Call, name: &str, read: fn(&Call, &str) -> Result<T, String>, otherwise: T) -> Result<T, String> {
    if *call.get(name) == Value::Empty { Ok(otherwise) } else { read(call, name) }
}

fn add(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (name, chart) = (call.text("layer"), &workspace.chart);
    let (layer, length) = (chart.layer(&name)?, or(call, "hold", Call::fraction, Fraction::ZERO)?);
    let placed = Placed { beat: call.fraction("beat")?, lane: layer.lane_in(call, "lane")?, length };
    let note = chart.new_note(layer, placed, &call.text("kind"))?;
    if length != Fraction::ZERO && note.placed.length != length {
        return Err(format!("no {} in lane {} can have a length", layer.noun(), placed.lane));
    }
    workspace.edit_and_select(&name, "Add a note", &Edit { add: vec![note], ..Edit::default() })
}

fn move_note(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (layer, note) = workspace.note_in(call)?;
    let beat = or(call, "to_beat", Call::fraction, note.placed.beat)?;
    let lane = if *call.get("to_lane") == Value::Empty { note.placed.lane } else { layer.lane_in(call, "to_lane")? };
    let mut edit = Edit::default();
    workspace.chart.change_lane(layer, &note, Placed { beat, lane, ..note.placed }, &mut edit);
    workspace.edit_and_select(&call.text("layer"), "Move a note", &edit)
}

fn set_hold(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (layer, note) = workspace.note_in(call)?;
    let change = vec![(note.row, Placed { length: call.fraction("hold")?, ..note.placed })];
    let label = if layer.added.is_some() { "Stretch a note" } else { "Change a hold" };
    workspace.edit_and_select(&call.text("layer"), label, &Edit { change, ..Edit::default() })
}

fn remove(workspace: &mut Workspace, call: &Call) -> Outcome {
    let remove = vec![workspace.note_in(call)?.1.row];
    workspace.edit_layer(&call.text("layer"), "Remove a note", &Edit { remove, ..Edit::default() })?;
    // Those under it have moved up into its slot.
    workspace.chart.row_selection.clear();
    Ok(())
}

fn show_row(workspace: &mut Workspace, _: &Call) -> Outcome {
    let layer = workspace.chart.edited_layer()?;
    let line = layer.line_of(workspace.chart.selected_items().first().ok_or("nothing is selected")?.row);
    let path = layer.path.to_owned();
    workspace.open_table_at(&path, line);
    workspace.requests.push(Request::Show(PanelKind::Tables));
    Ok(())
}

/// While the song plays, the note goes where it has got to.
fn enter(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (open, chart, layer) = (workspace.open_chart()?, &workspace.chart, workspace.chart.layer(NOTES)?);
    let lane = layer.lane_in(call, "lane")?;
    let heard = chart.listening.as_ref().map(|listening| chart.snap.nearest(open.map().beats_at(listening.heard)));
    let beat = heard.unwrap_or(chart.playhead);
    let edit = match open.note_at((beat, lane, 0)) {
        Some(note) => Edit { remove: vec![note.row], ..Edit::default() },
        None => Edit {
            add: vec![chart.new_note(layer, Placed { beat, lane, length: Fraction::ZERO }, "")?],
            ..Edit::default()
        },
    };
    workspace.edit_notes("Enter a note", &edit)?;
    workspace.chart.select_in(NOTES, Default::default());
    if heard.is_none() && workspace.chart.is_on(Switch::StepEntry) && call.truth("stay")? != Some(true) {
        workspace.move_playhead(workspace.chart.snap.after(beat));
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let can_edit_any = |workspace: &Workspace| workspace.chart.layers().any(|layer| layer.view.locked().is_none());
    let mut editing = |id, doc, run: fn(&mut Workspace, &Call) -> Outcome, parameters| {
        commands.add(Command::new(id, doc, run).taking(parameters).when(can_edit_any));
    };
    let doc =
        "Adds a tap or a hold, of a kind or of the one that is picked. With a layer, it adds a row to that table.";
    editing("Chart.AddNote", doc, add, &["beat", "lane", "hold", "kind", "layer"]);
    let doc =
        "Moves a note to another beat or lane. In a layer, nth says which of the rows that share a beat and a lane.";
    editing("Chart.MoveNote", doc, move_note, &["beat", "lane", "to_beat", "to_lane", "layer", "nth"]);
    let doc = "Sets how many beats a note is held. 0 makes it a tap.";
    editing("Chart.SetHold", doc, set_hold, &["beat", "lane", "hold", "layer", "nth"]);
    editing("Chart.RemoveNote", "Takes a note out.", remove, &["beat", "lane", "layer", "nth"]);
    let doc = "Puts a note at the playhead, or takes out the one that is there.";
    commands.add(Command::new("Chart.EnterNote", doc, enter).taking(&["lane", "stay"]).when(is_editable));
    let show = Command::new("Chart.ShowRow", "Shows the selected note's row in the Tables panel.", show_row);
    let show = show.when(|workspace| has_chart(workspace) && !workspace.chart.selected().is_empty());
    commands.add(show.in_menu("Chart/Notes/Show in the table").panel_keys(&["Enter"]));
}
