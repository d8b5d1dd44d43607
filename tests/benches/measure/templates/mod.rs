//! Every template through every interface, as it comes and at ten times its size. The slowest steps are named, since
//! this is where to look for what to make faster.

mod enlarging;
mod interfaces;
#[cfg(target_os = "linux")]
pub mod web;

use std::path::{Path, PathBuf};
use std::process::Command;

use beatwright_tests::outside::succeed;
use beatwright_tests::program::{beatwright, template_names};
use tempfile::TempDir;

use crate::figures::{heading, millis, row};

const SLOWEST_LISTED: usize = 25;

/// A project in a folder of its own.
struct Subject {
    name: String,
    home: TempDir,
}

/// What was done, and the seconds that it took.
type Timed = (String, f64);

impl Subject {
    /// Each template, followed by its enlargement.
    fn all() -> impl Iterator<Item = Self> {
        let names = template_names().into_iter().filter(|name| name != "empty");
        names.flat_map(|name| [(name.clone(), false), (name, true)]).map(|(template, is_enlarged)| {
            let name = format!("`{template}`{}", if is_enlarged { ", ten times" } else { "" });
            let subject = Self { name, home: tempfile::tempdir().expect("a temporary folder can be made") };
            succeed(&mut subject.beatwright(&format!("new game --template {template}")));
            if is_enlarged {
                enlarging::tenfold(&subject.project());
            }
            subject
        })
    }

    fn home(&self) -> &Path {
        self.home.path()
    }

    fn project(&self) -> PathBuf {
        self.home().join("game")
    }

    fn beatwright(&self, arguments: &str) -> Command {
        let mut command = beatwright(self.home());
        command.current_dir(self.home()).args(arguments.split(' '));
        command
    }
}

fn slowest(steps: &[Timed]) -> String {
    let (what, seconds) = steps.iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("something was timed");
    format!("{} ({what})", millis(*seconds))
}

pub fn run(runs: usize) {
    let columns = [
        "Template",
        "`check`",
        "`play`, 10 s",
        "Its frame, p99",
        "`export`",
        "Editor: opening",
        "Slowest panel",
        "A frame while playing",
        "MCP: calls",
        "Median",
        "Slowest",
    ];
    heading("In ms. Commands are whole processes, and the editor's frames are laid out but not painted:", &columns);
    let mut all = Vec::new();
    for subject in Subject::all() {
        let (commands, editor) = (interfaces::commands(&subject, runs), interfaces::editor(&subject));
        let calls = interfaces::agent(&subject);
        let median = crate::figures::median(&Vec::from_iter(calls.iter().map(|(_, seconds)| *seconds)));
        let in_editor = [millis(editor.opening), slowest(&editor.panels), millis(editor.playing)];
        let by_agent = [calls.len().to_string(), millis(median), slowest(&calls)];
        row(&subject.name, commands.map(millis).into_iter().chain(in_editor).chain(by_agent));
        all.extend(calls.into_iter().map(|(what, seconds)| (what, subject.name.clone(), seconds)));
    }
    heading("The slowest of the agent's calls, each where it was slowest:", &["Call", "Template", "ms"]);
    all.sort_by(|a, b| b.2.total_cmp(&a.2));
    let mut listed = std::collections::HashSet::new();
    for (what, name, seconds) in all.iter().filter(|(what, ..)| listed.insert(what)).take(SLOWEST_LISTED) {
        row(what, [name.clone(), millis(*seconds)]);
    }
}
