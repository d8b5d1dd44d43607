//! The open chart as another game's file.

use std::sync::Arc;

use beatwright_formats::{Format, Remarks, Song, charts_in_sheet, exported_audio};
use beatwright_project::{FileKind, find_named, stem};

use crate::command::Outcome;
use crate::panels::chart::has_chart;
use crate::{Call, Command, Commands, FileOffered, Request, Workspace};

fn export(workspace: &mut Workspace, call: &Call, format: Format) -> Outcome {
    let (open, path) = (workspace.open_chart()?, &workspace.chart.path);
    let (title, song) = (stem(path), &open.timeline.song);
    let charts = charts_in_sheet(open.view.sheet(), &Arc::new(open.map().clone()), open.lane_count() as u32);
    let mut charts =
        charts.map_err(|fault| format!("a chart with an error is not exported: {}", fault.in_file(path)))?;
    let mut wanted = call.text("difficulty");
    if wanted.is_empty() && format == Format::Osu && charts.len() > 1 {
        wanted.clone_from(&workspace.chart.difficulty);
    }
    let mut name = title.to_owned();
    if !wanted.is_empty() {
        charts = vec![find_named(charts.iter(), |chart| &chart.difficulty, "difficulty", &wanted)?.clone()];
        name = crate::panels::assets::safe_name(&format!("{title} [{}]", charts[0].difficulty));
    }
    let audio = exported_audio(song);
    charts.iter_mut().for_each(|chart| chart.audio.clone_from(&audio));
    let written = Song::of(title, charts, Remarks::default()).and_then(|song| format.write(song));
    let (written, name) = (written.map_err(|fault| fault.in_file(path))?, format!("{name}.{}", format.endings()[0]));
    let made = format!("Made a chart for {}", format.name());
    let done = match FileKind::of(song) {
        _ if song.is_empty() || format == Format::Midi => made,
        FileKind::Tune => format!("{made}; put {audio} beside it, from Audio > Export > WAV"),
        _ => format!("{made}; put a copy of {song} beside it"),
    };
    workspace.report_exchange(&name, done, &written.remarks);
    let files = vec![(name, written.bytes)];
    workspace.requests.push(Request::WriteFile(FileOffered { call: call.clone(), title: "Export the chart", files }));
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    for (format, id) in Format::WRITTEN.into_iter().zip(["Osu", "Sm", "Ssc", "CloneHero", "Midi"]) {
        let (game, ending) = (format.name(), format.endings()[0]);
        let unless_given = if format == Format::Osu { "the one being edited" } else { "all of them" };
        let doc = format!("Writes the open chart as .{ending}, for {game}: one difficulty, or else {unless_given}.");
        let command =
            Command::new(&format!("Chart.Export{id}"), &doc, move |workspace, call| export(workspace, call, format));
        let command = command.taking(&["path", "difficulty", "replace"]).when(has_chart);
        commands.add(command.in_menu(&format!("Chart/Export/{game} (.{ending})…")));
    }
}
