//! The Tables panel with 100,000 rows.

use std::sync::Arc;
use std::time::Duration;

use beatwright_editor::Offscreen;
use beatwright_platform::disk::Threads;
use beatwright_project::{Project, SaveData};
use beatwright_session::Call;
use beatwright_session::panels::PanelKind;
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::files_of;
use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, pos2, vec2};

use crate::figures::{heading, median, median_seconds, millis, quantile, row};

const ROWS: usize = 100_000;
/// Over the grid, once the panel fills the window.
const POINTER: Pos2 = pos2(600.0, 400.0);
const EDITS: usize = 21;

fn table(columns: &[&str], line: impl Fn(usize) -> String) -> String {
    let columns: String = columns.iter().map(|column| format!("  {{ {column} }},\n")).collect();
    format!("format = 1\ncolumns = [\n{columns}]\nrows = [\n{}]\n", (0..ROWS).map(line).collect::<String>())
}

fn data(formula: &str) -> String {
    let power = format!("name = \"Power\", type = \"number\", formula = \"{formula}\"");
    let columns = [
        "name = \"Health\", type = \"number\"",
        "name = \"Level\", type = \"integer\"",
        "name = \"Note\", type = \"text\"",
        &power,
    ];
    table(&columns, |row| {
        let (health, level) = (row * 7919 % 10_007, row % 9);
        format!("  {{ _name = \"Enemy {row}\", Health = {health}, Level = {level}, Note = \"Wave {}\" }},\n", row / 50)
    })
}

/// Sixteen notes a bar, under their comment lines.
fn chart() -> String {
    let columns = [("Beat", "number"), ("Lane", "integer"), ("Hold", "number"), ("Difficulty", "choices")];
    let columns = columns.map(|(name, kind)| format!("name = \"{name}\", type = \"{kind}\""));
    table(&columns.each_ref().map(String::as_str), |row| {
        let comment = if row % 16 == 0 { format!("  # Normal, bar {}\n", row / 16 + 1) } else { String::new() };
        let (beat, lane) = (row as f64 / 4.0, row % 4 + 1);
        format!("{comment}  {{ _name = \"Normal {row}\", Beat = {beat}, Lane = {lane}, Difficulty = \"Normal\" }},\n")
    })
}

fn open(path: &str, text: &str) -> Offscreen {
    let mut editor = Offscreen::new(shared_plugins(), vec2(1280.0, 800.0));
    let project = Project::open(files_of("lanes", &[(path, text)]), Arc::new(Threads)).expect("the project opens");
    editor.session().open(project, SaveData::default()).expect("no other project is open");
    for call in [Call::to("Tables.Open").with("table", path), Call::to("View.Tables"), Call::to("View.Maximize")] {
        editor.session().run(call).expect("the table is there");
        editor.frame(vec![Event::PointerMoved(POINTER)]);
    }
    while editor.session().workspace().expect("a project is open").project.is_busy() {
        editor.frame(Vec::new());
    }
    editor
}

/// The seconds of the longest frame from a call, made as the window makes it, up to the one that checks its result.
fn call_and_frame(editor: &mut Offscreen, call: Call) -> f64 {
    let mut longest = median_seconds(1, |_| {
        editor.session().submit(call.clone());
        editor.frame(Vec::new())
    });
    while editor.session().is_waiting() {
        std::thread::sleep(Duration::from_millis(8));
        longest = longest.max(median_seconds(1, |_| editor.frame(Vec::new())));
    }
    assert!(editor.session().refusal().is_none(), "{call:?} is sound");
    let next = median_seconds(1, |_| editor.frame(Vec::new()));
    editor.session().workspace().expect("a project is open").project.flush();
    longest.max(next)
}

fn scrolling(editor: &mut Offscreen, frames: usize) -> Vec<f64> {
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
    let wheel = Event::MouseWheel { unit, delta: vec2(0.0, -96.0), phase, modifiers, source: MouseWheelSource::Wheel };
    let mut pictures = std::collections::HashSet::new();
    let mut frame = |_| {
        let drawn = editor.frame(vec![wheel.clone()]);
        let size = |drawn: &egui::ClippedPrimitive| match &drawn.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.vertices.len(),
            egui::epaint::Primitive::Callback(_) => 0,
        };
        pictures.insert(drawn.iter().map(size).sum::<usize>())
    };
    let seconds = (0..frames).map(|_| median_seconds(1, &mut frame)).collect();
    assert!(frames < 50 || pictures.len() > 2, "the grid did not move");
    seconds
}

/// `value` gives what is typed into the table's first column in each round.
fn measure(name: &str, editor: &mut Offscreen, frames: usize, value: impl Fn(usize) -> f64) {
    let scrolled = scrolling(editor, frames);
    let shown = editor.session().inspect(PanelKind::Tables).into_iter().find(|(name, _)| *name == "Rows");
    let middle = shown.and_then(|(_, rows)| rows.integer()).expect("a table is open") as usize / 2;
    let mut seconds = [const { Vec::new() }; 4];
    for round in 0..EDITS {
        let calls = [
            Call::to("Tables.Select").at("row", middle + 40 * round).at("column", 1),
            Call::to("Tables.SetCell").with("value", value(round)).with("then", "enter"),
            Call::to("Tables.AddRow"),
            Call::to("Tables.Undo"),
        ];
        calls.into_iter().zip(&mut seconds).for_each(|(call, seconds)| seconds.push(call_and_frame(editor, call)));
    }
    let scrolled = [median(&scrolled), quantile(&scrolled, 0.99)];
    row(name, scrolled.into_iter().chain(seconds.iter().map(|seconds| median(seconds))).map(millis));
}

pub fn run(frames: usize) {
    const DATA: &str = "Tables/Enemies.table";
    let caption = "Median ms for a whole 1280x800 frame with the panel maximised, and for the longest frame of a call:";
    heading(
        caption,
        &["100,000 rows", "Scrolling", "99th percentile", "Selecting", "Typing a cell", "Adding a row", "Undoing"],
    );
    let health = |round| round as f64 + 0.5;
    let mut editor = open(DATA, &data("=Health * Level + 1/3"));
    measure("Data with a column formula", &mut editor, frames, health);
    let sort = call_and_frame(&mut editor, Call::to("Tables.SortDescending").with("column", "Health"));
    measure("That, sorted", &mut editor, frames, health);
    let filter = call_and_frame(&mut editor, Call::to("Tables.Filter").with("column", "Level").with("condition", ">2"));
    measure("That, sorted and filtered", &mut editor, frames, health);
    editor = open(DATA, &data("=Health * MAX(Groove!*.Lane)"));
    measure("A column formula that reads another table", &mut editor, frames, health);
    editor = open(DATA, &data("=Health / MAX(*.Health)"));
    measure("A column formula over a whole column", &mut editor, frames, health);
    let beat = |round| (ROWS / 8 + 10 * round + 5) as f64 + 0.125;
    for (name, path) in [("A chart", "Tables/Encore.table"), ("The chart that the scene plays", "Tables/Groove.table")]
    {
        editor = open(path, &chart());
        measure(name, &mut editor, frames, beat);
    }
    heading("Done once, when asked for:", &["Command", "ms"]);
    row("Sorting", [millis(sort)]);
    row("Filtering, with that sort", [millis(filter)]);
}
