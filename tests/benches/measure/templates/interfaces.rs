//! One project through the command line, the editor and MCP.

use std::sync::Arc;
use std::time::{Duration, Instant};

use beatwright_editor::Offscreen;
use beatwright_platform::disk::{Folder, Threads};
use beatwright_project::{Project, SaveData};
use beatwright_session::Call;
use beatwright_session::panels::PanelKind;
use beatwright_tests::agent::Agent;
use beatwright_tests::outside::succeed;
use beatwright_tests::program::shared_plugins;
use serde_json::{Value as Json, json};

use super::{Subject, Timed};
use crate::chart::timed;
use crate::figures::{median, median_seconds};

const FRAMES: usize = 30;

/// The seconds of `check`, of ten seconds of headless play, of the p99 frame in that, and of a native export.
pub fn commands(subject: &Subject, runs: usize) -> [f64; 4] {
    let time = |arguments| median_seconds(runs, |_| succeed(&mut subject.beatwright(arguments)));
    let playing = time("play game --scene Play --headless --autoplay --seconds 10 --report report.json");
    let report = std::fs::read(subject.home().join("report.json")).expect("play wrote its report");
    let report: Json = serde_json::from_slice(&report).expect("a report is JSON");
    let frame = report["frames"]["p99_ms"].as_f64().expect("a report has frame times") / 1000.0;
    [time("check game"), playing, frame, time("export game --target native -o native")]
}

/// In seconds.
pub struct EditorTimes {
    /// Up to the end of its first frame.
    pub opening: f64,
    /// The median frame with each panel in front.
    pub panels: Vec<Timed>,
    /// The median frame while the game plays itself.
    pub playing: f64,
}

fn paced_frames(editor: &mut Offscreen, frames: usize, pause: Duration) -> f64 {
    let frame = |_| {
        std::thread::sleep(pause);
        timed(|| _ = editor.frame(Vec::new()))
    };
    median(&Vec::from_iter((0..frames).map(frame)))
}

pub fn editor(subject: &Subject) -> EditorTimes {
    let editor = &mut Offscreen::new(shared_plugins(), egui::vec2(1280.0, 800.0));
    let opening = timed(|| {
        let project = Project::open(Arc::new(Folder::new(subject.project())), Arc::new(Threads));
        editor.session().open(project.expect("the project opens"), SaveData::default()).expect("no other is open");
        editor.frame(Vec::new());
    });
    let run = |editor: &mut Offscreen, call: Call| editor.session().run(call).expect("the call is made");
    run(editor, Call::to("Assets.Open").with("path", "Scenes/Play.scene"));
    let ids = editor.session().commands.iter().map(|command| command.id.clone());
    let views = Vec::from_iter(ids.filter(|id| id.starts_with("View.") && !["Maximize", "Reset"].contains(&&id[5..])));
    let mut panels = Vec::new();
    for view in views {
        if editor.session().run(Call::to(&view)).is_ok() {
            panels.push((view[5..].into(), paced_frames(editor, FRAMES, Duration::from_millis(2))));
        }
    }
    [Call::to("View.Reset"), Call::to("Game.Autoplay").with("on", true), Call::to("Game.Play")]
        .into_iter()
        .for_each(|call| run(editor, call));
    EditorTimes { opening, panels, playing: paced_frames(editor, 4 * FRAMES, Duration::from_millis(14)) }
}

/// Each tool, each panel's properties, and each command that runs without arguments. Edits are undone.
pub fn agent(subject: &Subject) -> Vec<Timed> {
    let agent = Agent::start(subject.beatwright("mcp game"));
    let mut calls = Vec::new();
    let mut time = |what: String, tool: &str, arguments: Json| {
        let start = Instant::now();
        let result = agent.attempt(tool, arguments);
        let seconds = start.elapsed().as_secs_f64();
        if result.is_error != Some(true) {
            calls.push((format!("`{what}`"), seconds));
        }
        let said = result.content[0].as_text().and_then(|said| serde_json::from_str::<Json>(&said.text).ok());
        if said.is_some_and(|said| said.get("undo").is_some()) && tool != "undo" {
            agent.attempt("undo", json!({}));
        }
    };
    // The first call waits for the project's songs, which the `agents` benchmark times.
    agent.invoke("Assets", "Open", json!({ "path": "Scenes/Play.scene" }));
    let tools = [
        ("project_overview", json!({})),
        ("components", json!({})),
        ("scene_read", json!({})),
        ("entity_add", json!({ "name": "Sign", "components": { "Text": { "Text": "Hello" } } })),
        ("file_read", json!({ "path": "Scenes/Play.scene" })),
        ("file_write", json!({ "path": "Scripts/New.rhai", "text": "fn step() {}" })),
        (
            "table_edit",
            json!({ "table": "New", "create": true, "add_columns": [{ "name": "Cost", "type": "number" }] }),
        ),
        ("check", json!({})),
        ("screenshot", json!({ "of": "scene" })),
        ("game_step", json!({ "seconds": 1, "autoplay": true })),
        ("game_stop", json!({})),
    ];
    tools.into_iter().for_each(|(tool, arguments)| time(tool.into(), tool, arguments));
    for panel in PanelKind::ALL.map(PanelKind::name) {
        time(format!("ui_inspect {panel}"), "ui_inspect", json!({ "panel": panel }));
    }
    let commands = agent.call("commands", json!({}));
    for (panel, actions) in commands["actions"].as_object().expect("they are listed by panel") {
        for action in actions.as_str().expect("a panel's are one text").split(", ") {
            time(format!("{panel}.{action}"), "ui_invoke", json!({ "panel": panel, "action": action }));
            agent.attempt("game_stop", json!({}));
        }
    }
    calls
}
