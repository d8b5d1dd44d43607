//! Whole commands, from starting the process to its end.

use std::path::Path;
use std::process::Stdio;

use beatwright_synth::Tune;
use beatwright_tests::program::{beatwright, template};
use serde_json::Value;

use crate::figures::{heading, median_seconds, millis, row};
use crate::inputs::{CHART, chart, write};

/// Each project's folder, and how many notes its generated chart has.
const GENERATED: [(&str, usize); 2] = [("5k", 5_000), ("100k", 100_000)];

fn execute(home: &Path, command: &str) {
    let mut program = beatwright(home);
    let output = program.args(command.split(' ')).current_dir(home).stdout(Stdio::null()).output();
    let output = output.expect("the program starts");
    assert!(output.status.success(), "beatwright {command} failed: {}", String::from_utf8_lossy(&output.stderr));
}

pub fn run(runs: usize) {
    let home = tempfile::tempdir().expect("a temporary folder can be made");
    let home = home.path();
    let time = |command: &str| millis(median_seconds(runs, |_| execute(home, command)));

    heading("Single steps, in ms (median):", &["Step", "Time"]);
    row("`--version`", [time("--version")]);
    row("`plugin list`", [time("plugin list")]);
    row("`new`", [millis(median_seconds(runs, |run| execute(home, &format!("new new-{run}"))))]);
    let recipe = std::fs::read_to_string(template("lanes").join("Music/Groove.tune")).expect("the template has Groove");
    let groove = Tune::parse(&recipe).expect("Groove is a valid tune");
    row("Rendering Groove", [millis(median_seconds(runs, |_| groove.render()))]);

    for (project, notes) in GENERATED {
        execute(home, &format!("new {project}"));
        write(&home.join(project).join(CHART), &chart(notes));
    }
    let columns =
        ["Chart", "`check`", "`table export`", "`play`, to its first frame", "`play`, 30 s", "Frame p50", "Frame p99"];
    heading("Commands on a `lanes` project, in ms (median); `play` is headless, with autoplay:", &columns);
    let generated = GENERATED.map(|(project, notes)| (project, format!("{notes} notes")));
    for (project, name) in [("new-0", "The template's".into())].into_iter().chain(generated) {
        let play = |seconds| format!("play {project} --headless --autoplay --seconds {seconds} --report report.json");
        let commands =
            [format!("check {project}"), format!("table export {project}/{CHART} --format json"), play(0), play(30)];
        let times = commands.map(|command| time(&command));
        let report = std::fs::read(home.join("report.json")).expect("play wrote its report");
        let report: Value = serde_json::from_slice(&report).expect("a report is JSON");
        let frames =
            ["p50_ms", "p99_ms"].map(|name| report["frames"][name].as_f64().expect("a report has frame times"));
        row(&name, times.into_iter().chain(frames.map(|millis| format!("{millis:.3}"))));
    }
}
