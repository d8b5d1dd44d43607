//! What can be done in the Changes panel.

use beatwright_project::{FileKind, find_named};
use beatwright_table::merge::{Choice, Side};

use super::conflicts::{Resolution, place_of};
use crate::command::Outcome;
use crate::panels::PanelKind;
use crate::{Call, Command, Commands, Request, Session, Workspace};

const CHOICES: [(&str, Choice); 3] =
    [("ours", Choice::Only(Side::Ours)), ("theirs", Choice::Only(Side::Theirs)), ("both", Choice::Both)];

fn resolution(workspace: &Workspace) -> Option<&Resolution> {
    workspace.changes.resolution(&workspace.changes.file)
}

fn choice_in(call: &Call) -> Result<Choice, String> {
    Ok(find_named(CHOICES.into_iter(), |(name, _)| name, "side", &call.required("side")?.to_string())?.1)
}

/// The conflict that a call names, counting from 1.
fn dispute_in(call: &Call, resolution: &Resolution) -> Result<usize, String> {
    let number = call.integer("conflict")?;
    let position = usize::try_from(number - 1).ok().filter(|position| *position < resolution.disputes.len());
    position.ok_or_else(|| format!("there is no conflict {number}"))
}

fn compare(workspace: &mut Workspace, call: &Call) -> Outcome {
    let revision = call.text("revision");
    workspace.changes.revision = if revision.trim().is_empty() { "HEAD".into() } else { revision.trim().into() };
    workspace.ask_git();
    workspace.requests.push(Request::Show(PanelKind::Changes));
    Ok(())
}

fn select(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (state, wanted) = (&workspace.changes, call.text("file"));
    let paths: Vec<_> =
        state.resolutions.keys().map(String::as_str).chain(state.files().map(|(path, _)| path)).collect();
    workspace.changes.file = find_named(paths.into_iter(), |path| path, "changed file", &wanted)?.to_owned();
    Ok(())
}

fn open(workspace: &mut Workspace, call: &Call) -> Outcome {
    workspace.requests.push(Request::Show(PanelKind::Changes));
    select(workspace, call)
}

fn choose(workspace: &mut Workspace, call: &Call) -> Outcome {
    let choice = choice_in(call)?;
    workspace.choose(|resolution| {
        let only = call.names().any(|name| name == "conflict").then(|| dispute_in(call, resolution)).transpose()?;
        let disputes = resolution.disputes.iter_mut().enumerate();
        disputes.filter(|(at, _)| only.is_none_or(|only| only == *at)).for_each(|(_, it)| it.choice = Some(choice));
        Ok(())
    })
}

fn workspace(session: &mut Session) -> Result<&mut Workspace, String> {
    session.workspace_mut().ok_or_else(|| "no project is open".into())
}

/// Has the Chart panel show a beat of the file, if that is a chart.
fn show_beat(session: &mut Session, difficulty: Option<String>, beat: beatwright_time::Fraction) -> Outcome {
    let workspace = workspace(session)?;
    let path = workspace.changes.file.clone();
    if workspace.charts().any(|chart| chart == path) {
        session.run(Call::to("Chart.Open").with("chart", path))?;
    }
    let set = |property: &str| Call::to("Chart.Set").with("property", property);
    difficulty.into_iter().try_for_each(|difficulty| session.run(set("Difficulty").with("value", difficulty)))?;
    session.run(set("Playhead").with("value", beat))
}

/// Shows one side of a conflict everywhere in the editor and, if it is in a song, plays that part with its ticks.
fn try_side(session: &mut Session, call: &Call) -> Outcome {
    let Choice::Only(side) = choice_in(call)? else { return Err("try ours or theirs".into()) };
    let (open, mut place) = (workspace(session)?, (None, None));
    open.stop_listening();
    open.choose(|resolution| {
        let number = dispute_in(call, resolution)?;
        place = (resolution.disputes[number].beats.clone(), resolution.disputes[number].difficulty.clone());
        resolution.tried = Some((number, side));
        Ok(())
    })?;
    let (Some(beats), difficulty) = place else { return Ok(()) };
    let is_tempo = FileKind::of(&open.changes.file) == FileKind::Tempo;
    open.follow();
    show_beat(session, difficulty, beats.start)?;
    let sound = if is_tempo { "Metronome" } else { "Ticks" };
    session.run(Call::to("Chart.Set").with("property", sound).with("value", true))?;
    session.run(Call::to("Chart.PlayFrom").with("beat", beats.start))?;
    let open = workspace(session)?;
    open.changes.heard_until = open.chart.open.as_ref().map(|chart| chart.map().time_of(beats.end));
    Ok(())
}

/// Selects a row of the file on show in the Tables panel, and puts the Chart panel's playhead on its note.
fn reveal(session: &mut Session, call: &Call) -> Outcome {
    let (workspace, row) = (workspace(session)?, usize::try_from(call.integer("row")? - 1).unwrap_or(0));
    let path = workspace.changes.file.clone();
    let sheet = workspace.project.document(&path).and_then(|document| document.sheet()).cloned();
    let sheet = sheet.filter(|sheet| sheet.table().row_count() > 0).ok_or_else(|| format!("{path} has no rows"))?;
    let (table, is_chart) = (sheet.table(), workspace.charts().any(|chart| chart == path));
    let row = row.min(table.row_count() - 1);
    let (beat, difficulty) = place_of(&sheet, row);
    match beat.filter(|_| is_chart) {
        Some(beat) => show_beat(session, difficulty, beat)?,
        None => workspace.requests.push(Request::Show(PanelKind::Tables)),
    }
    self::workspace(session)?.open_table_at(&path, table.row_line(row));
    Ok(())
}

fn set_up(workspace: &mut Workspace, _: &Call) -> Outcome {
    let done = workspace.project.repository().ok_or("there is no git here")?.set_up()?;
    workspace.output.tell(done);
    workspace.ask_git();
    Ok(())
}

pub(in crate::panels) fn add_commands(commands: &mut Commands) {
    let doc = "Marks what differs from a branch, a tag or a commit; without one, from the last commit.";
    let compare = Command::new("Changes.Compare", doc, compare).taking(&["revision"]);
    commands.add(compare.in_menu("Data/Git/Show changes since the last commit").starting_group());
    let stop = Command::new("Changes.StopComparing", "Takes the marks away.", |workspace, _| {
        workspace.changes.revision.clear();
        workspace.ask_git();
        Ok(())
    });
    commands.add(stop.when(|workspace| !workspace.changes.revision.is_empty()).in_menu("Data/Git/Hide changes"));
    commands.add(Command::new("Changes.Refresh", "Asks git again, as after a commit.", |workspace, _| {
        // Choices that are saved may have been committed by now.
        workspace.changes.resolutions.retain(|_, resolution| !resolution.is_saved());
        workspace.ask_git();
        Ok(())
    }));
    let doc = "Has git merge tables by row and cell, and scenes by entity and setting, in this clone.";
    let set_up = Command::new("Changes.SetUpGit", doc, set_up).when(|workspace| workspace.changes.needs_set_up());
    commands.add(set_up.in_menu("Data/Git/Set up merging"));
    commands.add(Command::new("Changes.Select", "Shows a file's changes or conflicts.", select).taking(&["file"]));
    commands.add(Command::new("Changes.Open", "The same, and brings the panel to the front.", open).taking(&["file"]));
    let doc = "Goes to a row of the file that is on show, counting from 1.";
    commands.add(Command::general("Changes.Reveal", doc, reveal).taking(&["row"]).when(|_| true));

    let doc = "Settles a conflict, counting from 1, or all of the file's: with ours, theirs or both.";
    let choose = Command::new("Changes.Choose", doc, choose).taking(&["conflict", "side"]);
    commands.add(choose.when(|workspace| resolution(workspace).is_some()));
    let doc = "Shows the file with one side of a conflict, and plays that part of the song.";
    let try_side = Command::general("Changes.Try", doc, try_side).taking(&["conflict", "side"]);
    commands.add(try_side.when(|workspace| resolution(workspace).is_some_and(|it| !it.is_saved())));
    let save = Command::new("Changes.Save", "Writes the file as chosen.", |workspace, _| workspace.save_choices());
    commands.add(save.when(|workspace| resolution(workspace).is_some_and(|it| !it.is_saved() && it.open_count() == 0)));
    let done = Command::new("Changes.Done", "Leaves a file whose choices are saved.", |workspace, _| {
        workspace.changes.resolutions.retain(|_, resolution| !resolution.is_saved());
        let next = workspace.changes.conflicted().next().map(str::to_owned);
        next.into_iter().for_each(|next| workspace.changes.file = next);
        Ok(())
    });
    commands.add(done.when(|workspace| resolution(workspace).is_some_and(Resolution::is_saved)));
}
