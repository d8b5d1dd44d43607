//! Selecting notes, and what is done to several at once.

use std::collections::BTreeSet;

use beatwright_chart::{ChartNote, Edit, Placed, Slot, counted, paste, transform};
use beatwright_plugin::Value;
use beatwright_time::Fraction;

use super::{NOTES, OpenChart, has_chart};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Request, Workspace};

impl Workspace {
    /// The selected notes, by beat and lane.
    pub fn selected_notes(&self) -> Vec<ChartNote> {
        let open = self.chart.open.as_ref();
        self.chart.selection.iter().filter_map(|&slot| open?.note_at(slot).copied()).collect()
    }

    /// Selects the notes that some rows are, and brings the first into view. If none is in the difficulty being edited,
    /// it goes to one that has the first.
    pub(crate) fn select_notes_of(&mut self, rows: &[usize]) {
        let chart = &mut self.chart;
        let Some(OpenChart { view, .. }) = chart.open.as_ref().filter(|_| !chart.is_recording()) else { return };
        let notes: Vec<_> = rows.iter().filter_map(|row| view.note(*row)).collect();
        let has_any = |name: &&String| {
            let difficulty = view.difficulty(name);
            notes.iter().any(|note| view.is_in(note, difficulty))
        };
        if let Some(name) = std::iter::once(&chart.difficulty).chain(view.difficulties()).find(has_any) {
            chart.difficulty = name.clone();
        }
        let difficulty = view.difficulty(&chart.difficulty);
        let own = notes.into_iter().filter(|note| view.is_in(note, difficulty));
        let slots = own.map(ChartNote::slot).collect();
        chart.select_in(NOTES, slots);
        if let Some(&(beat, ..)) = chart.selection.first().filter(|_| chart.listening.is_none()) {
            self.move_playhead(beat);
        }
    }

    fn transform(&mut self, label: &str, transform: impl FnOnce(&[Placed]) -> Option<Vec<Placed>>) -> Outcome {
        let (layer, notes) = (self.chart.edited_layer()?, self.chart.selected_items());
        let placed = transform(&notes.iter().map(|note| note.placed).collect::<Vec<_>>());
        let placed = placed.ok_or("that would put a note where none can be")?;
        let change = notes.iter().zip(placed).map(|(note, placed)| (note.row, layer.allowed(note, placed)));
        let edit = Edit { change: change.collect(), ..Edit::default() };
        let name = layer.name.to_owned();
        self.edit_and_select(&name, label, &edit)
    }

    fn delete_selected(&mut self, label: &str) -> Outcome {
        let remove = self.chart.selected_items().into_iter().map(|note| note.row).collect();
        let name = self.chart.edited_layer()?.name.to_owned();
        self.edit_and_select(&name, label, &Edit { remove, ..Edit::default() })
    }

    fn copy_selected(&mut self) -> Outcome {
        let rows: Vec<_> = self.chart.selected_items().into_iter().map(|note| note.row).collect();
        let layer = self.chart.edited_layer()?;
        (self.chart.clipboard, self.chart.message) =
            (layer.view.copy(&rows), format!("Copied {}", counted(rows.len(), layer.noun())));
        self.requests.push(Request::Copy(self.chart.clipboard.clone()));
        Ok(())
    }

    /// The layer that a call names, or else the one being edited.
    pub(super) fn layer_for(&self, call: &Call) -> Result<super::Layer<'_>, String> {
        match call.text("layer").as_str() {
            "" => self.chart.edited_layer(),
            name => self.chart.layer(name),
        }
    }
}

/// Both ends are included. What is left out is no limit.
fn select(workspace: &mut Workspace, call: &Call) -> Outcome {
    let limit = |name| (*call.get(name) != Value::Empty).then(|| call.fraction(name)).transpose();
    let within = |value: Fraction, least: Option<Fraction>, most: Option<Fraction>| {
        least.is_none_or(|least| value >= least) && most.is_none_or(|most| value <= most)
    };
    let (from, until, first, last) = (limit("from")?, limit("until")?, limit("first_lane")?, limit("last_lane")?);
    let (layer, nth) = (workspace.layer_for(call)?, limit("nth")?);
    let is_wanted =
        |&(_, lane, depth): &Slot| within(lane.into(), first, last) && within((depth as i64 + 1).into(), nth, nth);
    let found: BTreeSet<_> = layer.starting(from, until).map(ChartNote::slot).filter(is_wanted).collect();
    let is_same_layer = workspace.chart.edited_layer()?.name == layer.name;
    let selection = if is_same_layer { workspace.chart.selected() } else { &BTreeSet::new() };
    let slots = match call.text("mode").as_str() {
        "" => found,
        "add" => selection | &found,
        "toggle" => selection ^ &found,
        other => return Err(format!("there is no mode \"{other}\"; choose from add, toggle")),
    };
    let name = layer.name.to_owned();
    workspace.chart.select_in(&name, slots);
    // The form goes where the last take's summary stands.
    if workspace.chart.form().is_some() {
        workspace.chart.message.clear();
    }
    Ok(())
}

/// The end is left out, so that a range of whole bars holds just those bars' notes.
fn select_range(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (first, second) = (call.fraction("from")?.max(Fraction::ZERO), call.fraction("until")?.max(Fraction::ZERO));
    let range = first.min(second)..first.max(second);
    let layer = workspace.chart.edited_layer()?;
    let within = layer.starting(Some(range.start), Some(range.end)).map(ChartNote::slot);
    let slots = within.filter(|(beat, ..)| range.contains(beat)).collect();
    let name = layer.name.to_owned();
    workspace.chart.select_in(&name, slots);
    workspace.chart.range = Some(range.clone()).filter(|range| !range.is_empty());
    workspace.move_playhead(range.start);
    Ok(())
}

fn deselect(workspace: &mut Workspace, _: &Call) -> Outcome {
    workspace.chart.selection.clear();
    workspace.chart.row_selection.clear();
    if workspace.chart.range.take().is_some() {
        workspace.listen_on();
    }
    Ok(())
}

fn paste_notes(workspace: &mut Workspace, call: &Call) -> Outcome {
    let text =
        Some(call.text("text")).filter(|text| !text.is_empty()).unwrap_or_else(|| workspace.chart.clipboard.clone());
    let layer = workspace.layer_for(call)?;
    let add = paste(&text, layer.view.columns(), workspace.chart.playhead)?;
    let count = counted(add.len(), layer.noun());
    let name = layer.name.to_owned();
    workspace.edit_and_select(&name, "Paste notes", &Edit { add, ..Edit::default() })?;
    workspace.chart.message = format!("Pasted {count} at beat {}", workspace.chart.playhead);
    Ok(())
}

fn shift(workspace: &mut Workspace, call: &Call) -> Outcome {
    let given = |name| *call.get(name) != Value::Empty;
    let beats = if given("beats") { call.fraction("beats")? } else { Fraction::ZERO };
    let keeps_lanes = workspace.chart.edited_layer()?.keeps_lanes();
    let lanes = if given("lanes") && !keeps_lanes { call.integer("lanes")? } else { 0 };
    workspace.transform("Move notes", |notes| transform::shift(notes, beats, lanes))
}

fn lengthen(workspace: &mut Workspace, call: &Call) -> Outcome {
    let beats = call.fraction("beats")?;
    let longer = |note: &Placed| Some(Placed { length: note.length.checked_add(beats)?.max(Fraction::ZERO), ..*note });
    let label = if workspace.chart.edited_layer()?.added.is_some() { "Stretch notes" } else { "Change holds" };
    workspace.transform(label, |notes| notes.iter().map(longer).collect())
}

fn stretch(workspace: &mut Workspace, factor: Fraction) -> Outcome {
    workspace.transform("Stretch notes", |notes| transform::stretch(notes, factor).filter(|_| factor > Fraction::ZERO))
}

/// Goes to the first faulty note or row after the playhead, or else to the first of all, in whichever difficulty it is.
fn next_problem(workspace: &mut Workspace, _: &Call) -> Outcome {
    let (open, chart) = (workspace.open_chart()?, &workspace.chart);
    let own = workspace
        .problems()
        .iter()
        .filter_map(|problem| Some((chart.layers().find(|layer| layer.path == problem.file)?, problem)));
    let faulty = own.clone().filter_map(|(layer, problem)| {
        let note = layer.view.note(layer.view.sheet().table().rows_above(problem.line))?;
        let is_drawn = layer.added.is_none() || layer.check_lane(note.placed.lane).is_ok();
        (layer.line_of(note.row) == problem.line && is_drawn).then_some((layer, *note, problem))
    });
    let Some((layer, note, problem)) =
        faulty.min_by_key(|(_, note, _)| (note.placed.beat <= chart.playhead, note.placed))
    else {
        // Rows that are no notes at all are not on the timeline.
        let first = own.map(|(_, problem)| problem.to_string()).next();
        return Err(first.unwrap_or_else(|| "the chart has no problems".into()));
    };
    let mut difficulties = std::iter::once(&chart.difficulty).chain(open.view.difficulties());
    let has_it = |name: &&String| layer.added.is_some() || open.view.is_in(&note, open.view.difficulty(name));
    let (difficulty, layer) = (difficulties.find(has_it).unwrap_or(&chart.difficulty), layer.name.to_owned());
    (workspace.chart.difficulty, workspace.chart.message) = (difficulty.clone(), problem.text.clone());
    workspace.reveal_item(&layer, note);
    workspace.move_playhead(note.placed.beat);
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let is_editable =
        |workspace: &Workspace| workspace.chart.edited().is_some_and(|layer| layer.view.locked().is_none());
    let has_selection = |workspace: &Workspace| !workspace.chart.selected().is_empty();
    let can_change = move |workspace: &Workspace| is_editable(workspace) && !workspace.chart.selected().is_empty();
    let doc = "Selects the notes between two beats and two lanes, or all of them.";
    let all = Command::new("Chart.Select", doc, select).taking(&[
        "from",
        "until",
        "first_lane",
        "last_lane",
        "mode",
        "layer",
        "nth",
    ]);
    commands.add(all.when(has_chart).in_menu("Chart/Select all").panel_keys(&["Ctrl+A"]).starting_group());
    let doc = "Marks a range of beats, to loop, and selects its notes.";
    commands.add(Command::new("Chart.SelectRange", doc, select_range).taking(&["from", "until"]).when(has_chart));
    let none = Command::new("Chart.Deselect", "Selects nothing, and clears the range.", deselect);
    commands.add(none.when(has_chart).in_menu("Chart/Select none").panel_keys(&["Escape"]));
    let problem =
        Command::new("Chart.NextProblem", "Selects the next note that something is wrong with.", next_problem);
    commands.add(problem.when(has_chart).in_menu("Chart/Go to the next problem").panel_keys(&["F8"]));
    let cut = Command::new("Chart.Cut", "Copies the selected notes, and takes them out.", |workspace, _| {
        workspace.copy_selected()?;
        workspace.delete_selected("Cut notes")
    });
    commands.add(cut.when(can_change).in_menu("Chart/Notes/Cut").panel_keys(&["Ctrl+X"]));
    let copy =
        Command::new("Chart.Copy", "Copies the selected notes, as text.", |workspace, _| workspace.copy_selected());
    commands.add(copy.when(has_selection).in_menu("Chart/Notes/Copy").panel_keys(&["Ctrl+C"]));
    let paste = Command::new(
        "Chart.Paste",
        "Puts notes at the playhead: those given as text, or the last copied.",
        paste_notes,
    );
    commands
        .add(paste.taking(&["text", "layer"]).when(is_editable).in_menu("Chart/Notes/Paste").panel_keys(&["Ctrl+V"]));
    let delete = Command::new("Chart.Delete", "Takes the selected notes out.", |workspace, _| {
        workspace.delete_selected("Delete notes")
    });
    commands.add(delete.when(can_change).in_menu("Chart/Notes/Delete").panel_keys(&["Delete", "Backspace"]));

    commands.add(
        Command::new("Chart.Shift", "Moves the selected notes.", shift).taking(&["beats", "lanes"]).when(can_change),
    );
    commands.add(
        Command::new("Chart.Lengthen", "Holds the selected notes longer.", lengthen)
            .taking(&["beats"])
            .when(can_change),
    );
    let mirror = Command::new("Chart.Mirror", "Swaps the selected notes' lanes end for end.", |workspace, _| {
        let lane_count = workspace.chart.edited_layer()?.lanes.len() as i64;
        workspace.transform("Mirror notes", |notes| transform::mirror(notes, lane_count))
    });
    commands.add(mirror.when(can_change).in_menu("Chart/Notes/Mirror").panel_keys(&["M"]).starting_group());
    let resnap = Command::new("Chart.Resnap", "Moves the selected notes onto the grid.", |workspace, _| {
        let snap = workspace.chart.snap;
        workspace.transform("Re-snap notes", |notes| transform::resnap(notes, snap))
    });
    commands.add(resnap.when(can_change).in_menu("Chart/Notes/Re-snap").panel_keys(&["Q"]));
    let doc = "Spreads the selected notes out from the first, or draws them in.";
    let any = Command::new("Chart.Stretch", doc, |workspace, call| stretch(workspace, call.fraction("factor")?));
    commands.add(any.taking(&["factor"]).when(can_change));
    for (name, title, (above, below)) in [
        ("Double", "Twice as long", (2, 1)),
        ("HalfAgain", "Half as long again", (3, 2)),
        ("TwoThirds", "Two thirds as long", (2, 3)),
        ("Half", "Half as long", (1, 2)),
    ] {
        let factor = Fraction::new(above, below).unwrap_or_default();
        let command =
            Command::new(&format!("Chart.Stretch{name}"), doc, move |workspace, _| stretch(workspace, factor));
        commands.add(command.when(can_change).in_menu(&format!("Chart/Notes/Stretch/{title}")));
    }
}
