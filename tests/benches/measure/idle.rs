//! What an editor and an MCP server cost while nobody uses them, by the system's own counts for all their threads.

use std::collections::BTreeMap;
use std::ffi::OsString;

use beatwright_tests::agent::Agent;
use beatwright_tests::desk::{Desk, Priority, sleep, wait_for};
use beatwright_tests::program::template_names;
use serde_json::json;

use crate::figures::{heading, row};

/// Longer than the editor keeps the sound output open.
const SETTLING: f64 = 14.0;

/// For each of a process's threads, the seconds that it has run and how often it has been woken.
fn counts(process: u32) -> BTreeMap<OsString, [f64; 2]> {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).expect("the program is running").flatten();
    let counts = threads.map(|thread| {
        let text = |name| std::fs::read_to_string(thread.path().join(name)).unwrap_or_default();
        let number = |text: Option<&str>| text.and_then(|text| text.trim().parse::<f64>().ok()).unwrap_or(0.0);
        let (times, status) = (text("schedstat"), text("status"));
        let woken = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        (thread.file_name(), [number(times.split(' ').next()) / 1e9, number(woken)])
    });
    counts.collect()
}

fn measure(name: &str, process: u32, seconds: usize) {
    // A thread that ends takes its counts with it.
    let [before, after] = wait_for("the program's threads to stay the same", || {
        let before = counts(process);
        sleep(seconds as f64);
        Some([before, counts(process)]).filter(|[before, after]| before.keys().eq(after.keys()))
    });
    let spent =
        |which: usize| after.values().zip(before.values()).map(move |(after, before)| after[which] - before[which]);
    let [share, wakes] = [0, 1].map(|which| spent(which).sum::<f64>() / seconds as f64);
    row(name, [format!("{:.2}", share * 100.0), format!("{wakes:.0}")]);
}

pub fn run(seconds: usize) {
    let desk = Desk::new(Priority::Ordinary);
    let _sink = desk.start_sink();
    let settled = |name: &str, process| {
        sleep(SETTLING);
        measure(name, process, seconds);
    };
    let open = |arguments: &[&str]| {
        let (editor, window) = desk.open(desk.beatwright(arguments));
        desk.display.point(window, [1400, 900]);
        editor
    };
    heading("Left alone:", &["What", "% of a core", "Wake-ups a second"]);
    let editor = open(&[]);
    sleep(3.0);
    measure("The start screen, while the sound output is still open", editor.id(), 5);
    settled("The start screen", editor.id());
    drop(editor);
    for template in &template_names() {
        desk.run(&["new", template, "--template", template]);
        let agent = Agent::start(desk.beatwright(&["mcp", template]));
        if template == "lanes" {
            agent.call("project_overview", json!({}));
            measure("`mcp` alone", agent.process_id(), seconds);
        }
        let editor = open(&[template]);
        // A call is answered only once the songs have loaded.
        wait_for("the agent to join", || {
            (agent.call("project_overview", json!({}))["editor_is_open"] == true).then_some(())
        });
        settled(&format!("`{template}`, with an agent"), editor.id());
        if template == "lanes" {
            measure("`mcp` beside an editor", agent.process_id(), seconds);
            agent.call("game_step", json!({ "seconds": 1 }));
            settled("A paused play", editor.id());
            agent.call("game_stop", json!({}));
            settled("After a play", editor.id());
            let views = agent.call("commands", json!({ "panel": "View" }));
            let views = views["commands"].as_array().into_iter().flatten().filter_map(|view| view["action"].as_str());
            for view in views.filter(|view| !["Maximize", "Reset"].contains(view)) {
                agent.invoke("View", view, json!({}));
                settled(&format!("The {view} panel"), editor.id());
            }
        }
    }
}
