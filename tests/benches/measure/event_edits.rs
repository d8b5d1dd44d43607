//! The editor's frames while a long table of events is edited, in a project on the disk and under git.

use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beatwright_editor::Offscreen;
use beatwright_platform::disk::{Folder, Threads, Watcher};
use beatwright_project::{Files, Project, SaveData};
use beatwright_session::Call;
use beatwright_tests::events::{EVENTS, scene, table_of};
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::files_of;

use crate::events::{OBJECTS, SCENE, show};
use crate::figures::{heading, median, median_seconds, millis, quantile, row};

const FRAME: f64 = 1.0 / 60.0;
/// Longer than a watcher takes to tell of a save.
const CALM_FRAMES: usize = 12;

enum Deed {
    Call(Call),
    /// Another program saves the table with one more row, which has this beat.
    Save(usize),
}

struct Desk {
    editor: Offscreen,
    folder: Folder,
    watcher: Watcher,
    count: usize,
    rounds: usize,
}

fn save(folder: &Folder, beat: usize) {
    let text = String::from_utf8(folder.read(EVENTS).expect("it is there")).expect("it is text");
    let more = format!("rows = [\n  {{ Beat = {beat}, Target = \"Star 1\", Event = \"Fade\", Value = \"0\" }},\n");
    folder.write(EVENTS, text.replacen("rows = [\n", &more, 1).as_bytes()).expect("the disk has room");
}

impl Desk {
    /// Runs 60 frames a second until all that follows from a deed is done. Gives those frames, and the time until the game
    /// has the new lists.
    fn after(&mut self, deed: Option<Deed>) -> (Vec<f64>, f64) {
        let folder = Folder::new(self.folder.root().into());
        let (mut call, saving) = match deed {
            Some(Deed::Call(call)) => (Some(call), None),
            Some(Deed::Save(beat)) => (None, Some(std::thread::spawn(move || save(&folder, beat)))),
            None => (None, None),
        };
        let (start, mut frames, mut waited, mut calm, mut was_loading) = (Instant::now(), Vec::new(), 0.0, 0, true);
        while calm < CALM_FRAMES {
            let seconds = median_seconds(1, |_| {
                call.take().into_iter().for_each(|call| self.editor.session().submit(call));
                self.editor.session().workspace_mut().expect("a project is open").take_in(self.watcher.changed());
                self.editor.frame(Vec::new())
            });
            let session = self.editor.session();
            assert!(session.refusal().is_none(), "{:?}", session.refusal().map(|refusal| &refusal.cause));
            let workspace = session.workspace().expect("a project is open");
            if std::mem::replace(&mut was_loading, workspace.project.is_loading()) {
                waited = start.elapsed().as_secs_f64();
            }
            let is_busy = session.is_waiting() || workspace.project.is_busy() || workspace.changes().is_busy();
            calm = if is_busy || saving.as_ref().is_some_and(|saving| !saving.is_finished()) { 0 } else { calm + 1 };
            frames.push(seconds);
            std::thread::sleep(Duration::from_secs_f64((FRAME - seconds).max(0.0)));
        }
        (frames, waited)
    }

    fn run(&mut self, call: Call) {
        self.after(Some(Deed::Call(call)));
    }

    /// Does each round's deeds in turn, and prints a row for each that has a name.
    fn measure<const DEEDS: usize>(&mut self, deeds: impl Fn(usize) -> [(&'static str, Deed); DEEDS]) {
        let mut figures = [const { Vec::new() }; DEEDS];
        for round in 0..self.rounds {
            for ((_, deed), all) in deeds(round).into_iter().zip(&mut figures) {
                all.push(self.after(Some(deed)));
            }
        }
        for ((name, _), figures) in deeds(0).into_iter().zip(figures).filter(|((name, _), _)| !name.is_empty()) {
            let longest = Vec::from_iter(figures.iter().map(|(frames, _)| quantile(frames, 1.0)));
            let all = Vec::from_iter(figures.iter().flat_map(|(frames, _)| frames.iter().copied()));
            let waits = Vec::from_iter(figures.iter().map(|(_, waited)| *waited));
            let times = [median(&all), median(&longest), quantile(&longest, 1.0), median(&waits)].map(millis);
            let late = format!("{} of {}", all.iter().filter(|seconds| **seconds > FRAME).count(), all.len());
            row(&format!("{} | {name}", self.count), times.into_iter().chain([late]));
        }
    }
}

fn commit_project(folder: &Folder, count: usize) {
    let files = files_of("lanes", &[(EVENTS, &table_of(&show(count)))]);
    for path in files.list() {
        let mut bytes = files.read(&path).expect("it is listed");
        bytes.extend(if path == SCENE { scene(OBJECTS).into_bytes() } else { Vec::new() });
        folder.write(&path, &bytes).expect("the disk has room");
    }
    for arguments in [&["init"][..], &["add", "--all"], &["commit", "--message=Start"]] {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments);
        assert!(git.current_dir(folder.root()).output().expect("git is installed").status.success());
    }
}

fn edits(count: usize, rounds: usize) {
    let place = tempfile::tempdir().expect("there is a temporary folder");
    let folder = Folder::new(place.path().into());
    commit_project(&folder, count);
    let mut editor = Offscreen::new(shared_plugins(), egui::vec2(1280.0, 800.0));
    let project =
        Project::open(Arc::new(Folder::new(place.path().into())), Arc::new(Threads)).expect("the project opens");
    editor.session().open(project, SaveData::default()).expect("no other project is open");
    let watcher = Watcher::new(place.path(), || ()).expect("the folder can be watched");
    let mut desk = Desk { editor, folder, watcher, count, rounds };
    desk.after(None);
    desk.run(Call::to("Chart.Set").with("property", "Layer").with("value", "Events"));
    desk.measure(|round| {
        let add =
            Call::to("Chart.AddNote").with("layer", "Events").with("beat", 10 * round as i64).with("lane", "Fade");
        [
            ("Timeline: adding an event", Deed::Call(add)),
            ("Timeline: moving it", Deed::Call(Call::to("Chart.Shift").with("beats", 1_i64))),
            ("Timeline: undoing", Deed::Call(Call::to("Chart.Undo"))),
            ("Another program saves the table", Deed::Save(round)),
        ]
    });
    desk.run(Call::to("Tables.Open").with("table", EVENTS));
    desk.run(Call::to("View.Tables"));
    let select =
        |round| Deed::Call(Call::to("Tables.Select").at("row", count * (round + 1) / (rounds + 1)).at("column", 1));
    let typing = |round, fraction: f64| Deed::Call(Call::to("Tables.SetCell").with("value", round as f64 + fraction));
    desk.measure(|round| {
        [
            ("Tables: selecting, which is no edit", select(round)),
            ("Tables: typing a beat", typing(round, 0.125)),
            ("Tables: adding a row", Deed::Call(Call::to("Tables.AddRow"))),
            ("Tables: undoing", Deed::Call(Call::to("Tables.Undo"))),
        ]
    });
    desk.run(Call::to("Game.Play"));
    desk.measure(|round| {
        [
            ("Playing: selecting, which is no edit", select(round)),
            ("Playing: typing a beat", typing(round, 0.375)),
            ("Playing: another program saves the table", Deed::Save(round)),
        ]
    });
}

pub fn run(rounds: usize) {
    let columns = ["Events", "Deed", "Frame, median ms", "Longest, median", "Longest of all", "Until it shows", "Late"];
    heading("Whole 1280x800 editor frames, from a deed until its save and its lists are done:", &columns);
    [50_000, 500_000].into_iter().for_each(|count| edits(count, rounds));
}
