//! Killing the real program during saves: every file is whole, and only the gesture under way may be lost.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use beatwright_platform::disk::Folder;
use beatwright_project::Files;
use beatwright_tests::agent::Agent;
use beatwright_tests::desk::{Desk, Priority, Process, now, wait_for};
use beatwright_tests::program::beatwright;
use beatwright_tests::simulation::chart;
use fastrand::Rng;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value as Json, json};

use super::setting;

const SCENE: &str = "format = 1\n[entities.a]\nname = \"Lanes\"\n[entities.a.components.\"core.beat_clock\"]\n\
    [entities.a.components.\"rhythm.note_lanes\"]\nsong = \"Music/Groove.wav\"\n";
const OTHER_GAMES_CHART: &str =
    "#TITLE:Guest;\n#BPMS:0=150,4=75;\n#NOTES:dance-single::Easy:1::\n1000\n0100\n0010\n0001\n;\n";

/// They end where they began. Half of them change several files.
fn gestures() -> Vec<Json> {
    let gestures = [
        ("Chart", "MoveNote", json!({ "beat": 2, "lane": 1, "to_beat": 3 })),
        ("Assets", "Rename", json!({ "path": "Music/Groove.wav", "name": "Night" })),
        ("Chart", "SetTempo", json!({ "beat": 0, "tempo": 140 })),
        ("Inspector", "Set", json!({ "entity": "Lanes", "setting": "Rotation", "value": 30 })),
        ("Chart", "Import", json!({ "path": "In/Guest.sm", "song": "Night" })),
        ("Assets", "Move", json!({ "path": "Tables/Night [4K].table", "folder": "Old" })),
        ("Assets", "Delete", json!({ "path": "Old" })),
        ("Assets", "Rename", json!({ "path": "Music/Night.wav", "name": "Groove" })),
        ("Inspector", "Set", json!({ "entity": "Lanes", "setting": "Rotation", "value": 0 })),
        ("Chart", "SetTempo", json!({ "beat": 0, "tempo": 120 })),
        ("Chart", "MoveNote", json!({ "beat": 3, "lane": 1, "to_beat": 2 })),
    ];
    gestures
        .map(|(panel, action, arguments)| json!({ "panel": panel, "action": action, "arguments": arguments }))
        .into()
}

/// Every file below a folder, hidden ones too.
fn all_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { all_files(&path) } else { vec![path] }).collect()
}

fn is_draft(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(".saving-"))
}

type State = BTreeMap<PathBuf, Vec<u8>>;

struct Site<'a> {
    home: &'a Path,
    /// With one, it is the editor's window that does the work and is killed.
    desk: Option<&'a Desk>,
}

impl Site<'_> {
    fn make_project(&self) {
        let (folder, notes) =
            (Folder::new(self.home.join("game")), chart(&["Beat = 2, Lane = 1", "Beat = 4, Lane = 2"]));
        for (path, bytes) in [
            ("beatwright.toml", &b"format = 1\n"[..]),
            ("Scenes/Play.scene", SCENE.as_bytes()),
            ("Tables/Groove.table", notes.as_bytes()),
            ("Music/Groove.wav", &crate::engine::stage::counting_song(0.1)),
            ("In/Guest.sm", OTHER_GAMES_CHART.as_bytes()),
        ] {
            folder.write(path, bytes).unwrap();
        }
    }

    fn state(&self) -> State {
        all_files(&self.home.join("game"))
            .into_iter()
            .map(|path| (path.clone(), std::fs::read(path).unwrap()))
            .collect()
    }

    fn is_saving(&self) -> bool {
        let notes = all_files(&self.home.join("data/beatwright/projects"));
        notes.iter().any(|path| path.ends_with("step-1.json"))
            || all_files(&self.home.join("game")).iter().any(|it| is_draft(it))
    }

    /// Gives them once the project is open.
    fn start(&self) -> (Agent, Option<Process>) {
        let editor = self.desk.map(|desk| desk.open(desk.beatwright(&["game"])).0);
        if editor.is_some() {
            // Or the agent, finding no editor yet, would be the one to clear up.
            wait_for("the editor to clear up", || (!self.is_saving()).then_some(()));
        }
        let mut server = beatwright(self.home);
        server.args(["mcp", "game"]).current_dir(self.home);
        let agent = Agent::start(server);
        let is_ready = || agent.call("project_overview", json!({}))["editor_is_open"] == editor.is_some();
        wait_for("the project to open", || is_ready().then_some(()));
        (agent, editor)
    }

    /// The files before each gesture. A first round gives them the form in which the editor writes them.
    fn learn_states(&self) -> Vec<State> {
        let (agent, _editor) = self.start();
        let round = || {
            let before = |gesture| (self.state(), agent.call("ui_invoke", gesture)).0;
            Vec::from_iter(gestures().into_iter().map(before))
        };
        let (_, states) = (round(), round());
        assert!(self.state() == states[0] && states.windows(2).all(|two| two[0] != two[1]));
        states
    }

    /// Works on from a gesture until the program is killed in some save, and gives the gesture that was under way.
    fn work_until_killed(&self, (agent, editor): (Agent, Option<Process>), from: usize, rng: &mut Rng) -> usize {
        let mut gestures = gestures().into_iter().enumerate().cycle().skip(from);
        gestures.by_ref().take(rng.usize(..3)).for_each(|(_, gesture)| _ = agent.call("ui_invoke", gesture));
        let (ids, home) = ([Some(agent.process_id()), editor.as_ref().map(Process::id)], self.home);
        let delay = Duration::from_micros(rng.u64(..4000).saturating_sub(1000));
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let deadline = now() + 60.0;
                while !(Site { home, desk: None }).is_saving() && now() < deadline {
                    std::thread::sleep(Duration::from_micros(200));
                }
                std::thread::sleep(delay);
                for id in ids.into_iter().flatten() {
                    kill_process(Pid::from_raw(id as i32).unwrap(), Signal::KILL).unwrap();
                }
            });
            gestures.find(|(_, gesture)| !agent.lives_through("ui_invoke", gesture.clone())).unwrap().0
        })
    }

    fn kill(&self, times: usize, seed: u64) -> Counts {
        self.make_project();
        let (states, mut rng, mut counts) = (self.learn_states(), Rng::with_seed(seed), Counts::default());
        let (mut programs, mut next) = (self.start(), 0);
        for kill in 0..times {
            let gesture = self.work_until_killed(programs, next, &mut rng);
            let both = [gesture, (gesture + 1) % states.len()];
            counts.in_a_save += usize::from(self.is_saving());
            let mut left = self.state();
            left.retain(|path, _| !is_draft(path));
            for (path, bytes) in &left {
                let is_whole = both.iter().any(|&state| states[state].values().any(|known| known == bytes));
                assert!(is_whole, "kill {kill}, in gesture {gesture}: {} is not whole", path.display());
            }
            counts.between_files += usize::from(both.iter().all(|&state| states[state] != left));
            programs = self.start();
            let state = self.state();
            next = both.into_iter().find(|&known| states[known] == state).unwrap_or_else(|| {
                panic!("kill {kill}: gesture {gesture} is half made, or has left litter: {:#?}", state.keys())
            });
            counts.gestures_lost += usize::from(next == gesture);
            assert!(!self.is_saving(), "kill {kill}: the note of gesture {gesture} is left");
        }
        counts
    }
}

/// How many of the kills there were of each kind.
#[derive(Debug, Default)]
struct Counts {
    /// It left a draft or a step's note.
    in_a_save: usize,
    /// Some of a step's files were saved and others not, until the project was opened again.
    between_files: usize,
    gestures_lost: usize,
}

#[test]
fn a_few_kills_during_saves_leave_whole_steps_and_no_litter() {
    let home = tempfile::tempdir().unwrap();
    Site { home: home.path(), desk: None }.kill(10, 1);
}

#[test]
#[ignore = "./dev soak kills"]
fn long() {
    let (times, seed) = (setting("AMOUNT").unwrap_or(1000.0) as usize, fastrand::u64(..));
    let (home, of_windows) = (tempfile::tempdir().unwrap(), times / 20);
    let counts = Site { home: home.path(), desk: None }.kill(times - of_windows, seed);
    println!("{} kills of the MCP server: {counts:?}", times - of_windows);
    let desk = Desk::new(Priority::Ordinary);
    Priority::Ordinary.take();
    println!(
        "{of_windows} kills of the window: {:?}",
        Site { home: &desk.path(""), desk: Some(&desk) }.kill(of_windows, seed)
    );
}
