//! Adding, moving, lengthening and removing single notes.

use beatwright_chart::{ChartNote, Edit, Placed};
use beatwright_plugin::Value;
use beatwright_time::Fraction;

use super::{Switch, is_editable};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

impl Workspace {
    /// Edits the difficulty that is open, as one step.
    pub(super) fn edit_notes(&mut self, label: &str, edit: &Edit) -> Outcome {
        let open = self.open_chart()?;
        if let Some(cause) = open.view.locked() {
            return Err(cause.into());
        }
        let placed = || edit.change.iter().map(|(_, placed)| placed).chain(edit.add.iter().map(|note| &note.placed));
        placed().try_for_each(|placed| self.check_lane(placed.lane))?;
        let (splice, path) = (open.view.edit(&self.chart.difficulty, open.map(), edit)?, self.chart.path.clone());
        self.change(label, &path, &splice, false)?;
        self.chart.message.clear();
        Ok(())
    }

    /// As [`Self::edit_notes`], and selects the notes that it places.
    pub(super) fn edit_and_select(&mut self, label: &str, edit: &Edit) -> Outcome {
        self.edit_notes(label, edit)?;
        let placed = edit.change.iter().map(|(_, placed)| placed).chain(edit.add.iter().map(|note| &note.placed));
        self.chart.selection = placed.map(|placed| (placed.beat, placed.lane)).collect();
        Ok(())
    }

    pub(super) fn check_lane(&self, lane: i64) -> Outcome {
        let count = self.open_chart()?.lane_count();
        (1..=count)
            .contains(&lane)
            .then_some(())
            .ok_or_else(|| format!("there is no lane {lane}; the lanes go from 1 to {count}"))
    }

    fn note_in(&self, call: &Call) -> Result<ChartNote, String> {
        let (beat, lane) = (call.fraction("beat")?, call.integer("lane")?);
        let found = self.open_chart()?.note_at((beat, lane)).copied();
        found.ok_or_else(|| format!("there is no note on beat {beat} in lane {lane}"))
    }
}

fn or<T>(call: &Call, name: &str, read: fn(&Call, &str) -> Result<T, String>, otherwise: T) -> Result<T, String> {
    if *call.get(name) == Value::Empty { Ok(otherwise) } else { read(call, name) }
}

fn add(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (beat, lane, length) =
        (call.fraction("beat")?, call.integer("lane")?, or(call, "hold", Call::fraction, Fraction::ZERO)?);
    workspace
        .edit_and_select("Add a note", &Edit { add: vec![Placed { beat, lane, length }.into()], ..Edit::default() })
}

fn change(workspace: &mut Workspace, label: &str, note: ChartNote, placed: Placed) -> Outcome {
    workspace.edit_and_select(label, &Edit { change: vec![(note.row, placed)], ..Edit::default() })
}

fn move_note(workspace: &mut Workspace, call: &Call) -> Outcome {
    let note = workspace.note_in(call)?;
    let (beat, lane) =
        (or(call, "to_beat", Call::fraction, note.placed.beat)?, or(call, "to_lane", Call::integer, note.placed.lane)?);
    change(workspace, "Move a note", note, Placed { beat, lane, ..note.placed })
}

fn set_hold(workspace: &mut Workspace, call: &Call) -> Outcome {
    let note = workspace.note_in(call)?;
    change(workspace, "Change a hold", note, Placed { length: call.fraction("hold")?, ..note.placed })
}

fn remove(workspace: &mut Workspace, call: &Call) -> Outcome {
    let remove = vec![workspace.note_in(call)?.row];
    workspace.edit_notes("Remove a note", &Edit { remove, ..Edit::default() })
}

/// While the song plays, the note goes where it has got to.
fn enter(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (open, chart, lane) = (workspace.open_chart()?, &workspace.chart, call.integer("lane")?);
    let heard = chart.listening.as_ref().map(|listening| chart.snap.nearest(open.map().beats_at(listening.heard)));
    let beat = heard.unwrap_or(chart.playhead);
    let edit = match open.note_at((beat, lane)) {
        Some(note) => Edit { remove: vec![note.row], ..Edit::default() },
        None => Edit { add: vec![Placed { beat, lane, length: Fraction::ZERO }.into()], ..Edit::default() },
    };
    workspace.edit_notes("Enter a note", &edit)?;
    workspace.chart.selection.clear();
    if heard.is_none() && workspace.chart.is_on(Switch::StepEntry) && call.truth("stay")? != Some(true) {
        workspace.move_playhead(workspace.chart.snap.after(beat));
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let mut editing = |id, doc, run: fn(&mut Workspace, &Call) -> Outcome, parameters| {
        commands.add(Command::new(id, doc, run).taking(parameters).when(is_editable));
    };
    editing("Chart.AddNote", "Adds a tap or a hold.", add, &["beat", "lane", "hold"]);
    editing(
        "Chart.MoveNote",
        "Moves a note to another beat or lane.",
        move_note,
        &["beat", "lane", "to_beat", "to_lane"],
    );
    editing(
        "Chart.SetHold",
        "Sets how many beats a note is held. 0 makes it a tap.",
        set_hold,
        &["beat", "lane", "hold"],
    );
    editing("Chart.RemoveNote", "Takes a note out.", remove, &["beat", "lane"]);
    editing(
        "Chart.EnterNote",
        "Puts a note at the playhead, or takes out the one that is there.",
        enter,
        &["lane", "stay"],
    );
}
