//! How long an agent waits for the MCP server, alone and joined to the editor's window.

use std::path::Path;
use std::process::Command;

use beatwright_tests::agent::Agent;
use beatwright_tests::program::beatwright;
use serde_json::json;

use crate::figures::{heading, median_seconds, millis, row};
use crate::inputs::{CHART, chart, write};

const STARTS: usize = 5;
/// Each project's folder, and how many notes its chart has.
const PROJECTS: [(&str, usize); 2] = [("small", 200), ("large", 100_000)];

fn program(home: &Path, arguments: &[&str]) -> Command {
    let mut command = beatwright(home);
    command.args(arguments).current_dir(home);
    command
}

fn make_projects(home: &Path) {
    for (project, notes) in PROJECTS {
        assert!(program(home, &["new", project]).output().expect("the program starts").status.success());
        write(&home.join(project).join(CHART), &chart(notes));
    }
}

fn measure(name: &str, server: impl Fn() -> Command, calls: usize) {
    let inspect = |agent: &Agent| agent.call("ui_inspect", json!({ "panel": "Chart" }));
    let opening = median_seconds(STARTS, |_| Agent::start(server()));
    let first_result = median_seconds(STARTS, |_| {
        let agent = Agent::start(server());
        (inspect(&agent), agent)
    });
    let agent = Agent::start(server());
    inspect(&agent);
    let listing = median_seconds(calls, |_| agent.call("manual", json!({})));
    let inspecting = median_seconds(calls, |_| inspect(&agent));
    let reading = median_seconds(calls, |_| agent.call("table_read", json!({ "table": "Groove" })));
    let editing = median_seconds(calls, |call| {
        agent.invoke("Chart", if call % 2 == 0 { "AddNote" } else { "RemoveNote" }, json!({ "beat": 3, "lane": 3 }))
    });
    row(name, [opening, first_result, listing, inspecting, reading, editing].map(millis));
}

pub fn run(calls: usize) {
    let columns = [
        "Chart",
        "Start, to `initialize`",
        "Start, to a first result",
        "An empty call",
        "`ui_inspect`",
        "`table_read`",
        "`AddNote`, saved",
    ];
    heading("The MCP server through rmcp's client, in ms (median):", &columns);
    let home = tempfile::tempdir().expect("a temporary folder can be made");
    make_projects(home.path());
    for (project, notes) in PROJECTS {
        measure(&format!("{notes} notes, alone"), || program(home.path(), &["mcp", project]), calls);
    }
    #[cfg(target_os = "linux")]
    {
        use beatwright_tests::desk::{Desk, Priority, wait_for};
        let desk = Desk::new(Priority::Ordinary);
        make_projects(&desk.path(""));
        for (project, notes) in PROJECTS {
            let (_editor, server) = (desk.open(desk.beatwright(&[project])), || desk.beatwright(&["mcp", project]));
            let is_joined = || Agent::start(server()).call("project_overview", json!({}))["editor_is_open"] == true;
            wait_for("the editor to let agents in", || is_joined().then_some(()));
            measure(&format!("{notes} notes, joined"), server, calls);
        }
    }
}
