//! Picking a chart, and starting and stopping its song.

use serde_json::json;

use super::panels::show;
use super::{Kind, Tool, optional};
use crate::arguments::Arguments;
use crate::turn::{Outcome, Turn};

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "Rhythm_EditChart",
        doc: "Opens a chart in the Chart panel, where ui_set, ui_invoke and ui_inspect then work on it. To make a chart for \
              a song, run the Chart panel's action New {song}.",
        only_reads: false,
        parameters: &[optional(
            "chart",
            Kind::Text,
            "Its name or path, such as Groove. Without one, the selected entity's.",
        )],
        run: edit,
    },
    Tool {
        name: "Rhythm_RecordChart",
        doc: "Starts a live take a bar before the Chart panel's playhead, or ends the one that is under way and puts it into \
              the chart. Its taps are the user's keys in the editor; to give taps yourself, use the action RecordTake.",
        only_reads: false,
        parameters: &[],
        run: |turn, _| turn.invoke("Chart.Record", json!({})).and_then(|()| show("Chart".into())),
    },
    Tool {
        name: "Rhythm_PlayChart",
        doc: "Plays the open chart's song from the playhead with a tick on each note, or stops it where it has got to.",
        only_reads: false,
        parameters: &[],
        run: |turn, _| turn.invoke("Chart.Play", json!({})).and_then(|()| show("Chart".into())),
    },
];

fn edit(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    if let Some(name) = arguments.text("chart") {
        let path = turn.file_named(&name, beatwright_project::FileKind::is_table)?.unwrap_or_default();
        if let Some(fault) = turn.workspace()?.project.document(&path).and_then(|document| document.fault()) {
            return Err(fault.to_string());
        }
    }
    turn.invoke("Chart.Open", json!({ "chart": arguments.text("chart") }))?;
    turn.check_file_of("Chart")?;
    match turn.workspace()?.chart().open {
        Some(_) => show("Chart".into()),
        None => Err("the project has no chart; the Chart panel's action New {song} makes one".into()),
    }
}
