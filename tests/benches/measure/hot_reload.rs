//! From a finished build to the new code running, in a game of 5,000 notes.
//!
//! The build is the rhythm plugin's library, linked into a crate's `target` folder as cargo does it. For the larger sizes
//! it is padded: a debug build's bulk is debug information, which is copied but never mapped.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Instant;

use beatwright_platform::plugins::{Plugins, Search};
use beatwright_tests::program::{beatwright, library};
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::Studio;

use crate::figures::{heading, median_seconds, millis, quantile, row};
use crate::inputs::{CHART, chart, write};

const NOTES: usize = 5_000;
const MEGABYTES: [usize; 3] = [0, 20, 100];
const MANIFEST: &str = "[package]\nname = \"rebuilt\"\n[lib]\ncrate-type = [\"cdylib\"]\n";

/// A crate whose builds are made up.
struct Crate {
    folder: PathBuf,
    bytes: Vec<u8>,
}

impl Crate {
    fn new(folder: &Path, megabytes: usize) -> Self {
        let mut bytes = std::fs::read(library("rhythm")).unwrap();
        bytes.resize(bytes.len().max(megabytes << 20), 1);
        std::fs::create_dir_all(folder.join("target/debug/deps")).unwrap();
        write(&folder.join("Cargo.toml"), MANIFEST);
        let made = Self { folder: folder.into(), bytes };
        made.build();
        made
    }

    /// Gives the moment at which the library was put in its place.
    fn build(&self) -> Instant {
        let name = format!("{}rebuilt{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
        let [linked, finished] = ["target/debug/deps", "target/debug"].map(|inner| self.folder.join(inner).join(&name));
        _ = std::fs::remove_file(&linked);
        std::fs::write(&linked, &self.bytes).unwrap();
        _ = std::fs::remove_file(&finished);
        let moment = Instant::now();
        std::fs::hard_link(linked, finished).unwrap();
        moment
    }

    fn print(&self, what: &str, delays: &[f64]) {
        let name = format!("{:.1} MB | {what}", self.bytes.len() as f64 / f64::from(1 << 20));
        row(&name, [0.5, 0.95, 1.0].map(|share| millis(quantile(delays, share))));
    }
}

fn load(home: &Path, given: Vec<PathBuf>) -> Plugins {
    let (program, cache_folder) = (beatwright(home).get_program().into(), Some(home.join("cache")));
    Plugins::load(Search { program, user_folder: None, cache_folder, given, ..Search::usual(Vec::new()) })
}

/// What the copies and the trials add to a program's start.
fn starting(runs: usize) {
    heading("Loading the bundled libraries, in ms:", &["Libraries", "p50"]);
    let (home, libraries) = (tempfile::tempdir().unwrap(), ["basics", "rhythm", "scripting"].map(library));
    let time = |home_of: &dyn Fn(usize) -> PathBuf| median_seconds(runs, |run| load(&home_of(run), libraries.to_vec()));
    row("New: copied and tried", [millis(time(&|run| home.path().join(run.to_string())))]);
    row("Known: copied", [millis(time(&|_| home.path().join("0")))]);
}

fn in_the_session(megabytes: usize, builds: usize) {
    let home = tempfile::tempdir().unwrap();
    let rebuilt = Crate::new(&home.path().join("crate"), megabytes);
    let mut plugins = load(home.path(), vec![rebuilt.folder.clone(), library("basics")]);
    let (wake, woken) = mpsc::channel();
    plugins.watch(move || _ = wake.send(())).unwrap();
    let mut studio = Studio::with_plugins(plugins.registry(), files_of("lanes", &[(CHART, &chart(NOTES))]));
    studio.run("Game.Play", &[]);
    let reload = |_| {
        studio.wait(0.2);
        let (before, finished) = (plugins.registry(), rebuilt.build());
        loop {
            woken.recv().unwrap();
            let taken = Instant::now();
            let Some(news) = plugins.take_news().filter(|news| !news.registry.has_same_code(&before)) else { continue };
            studio.session.use_plugins(news.registry, news.assets);
            studio.wait(1.0 / 60.0);
            return (finished.elapsed().as_secs_f64(), taken.elapsed().as_secs_f64());
        }
    };
    let (delays, held): (Vec<_>, Vec<_>) = (0..builds).map(reload).unzip();
    rebuilt.print("the editor's session has stepped", &delays);
    rebuilt.print("of that, on the game's thread", &held);
}

#[cfg(target_os = "linux")]
fn in_a_window(megabytes: usize, builds: usize) {
    use beatwright_tests::desk::{Desk, Priority, sleep};

    use crate::pressing::{PROJECT, REPORT};

    let desk = Desk::new(Priority::Ordinary);
    let (_sink, rebuilt) = (desk.start_sink(), Crate::new(&desk.path("crate"), megabytes));
    desk.run(&["new", PROJECT]);
    write(&desk.path(&format!("{PROJECT}/{CHART}")), &chart(NOTES));
    let (game, window) = desk.open(desk.beatwright(&["play", PROJECT, "--plugin", "crate", "--report", REPORT]));
    sleep(3.0);
    let reload = |count| {
        sleep(0.2 + 0.1 * fastrand::f64());
        let finished = rebuilt.build();
        while game.errors().matches("Reloaded the plugin").count() < count {
            assert!(finished.elapsed().as_secs() < 60, "no reload came: {}", game.errors());
            sleep(0.001);
        }
        finished.elapsed().as_secs_f64()
    };
    let delays: Vec<_> = (1..=builds).map(reload).collect();
    desk.display.close(window);
    game.finish();
    rebuilt.print(&format!("`play` in a window has prepared it; stalls: {}", desk.json(REPORT)["stalls"]), &delays);
}

pub fn run(builds: usize) {
    heading("From the library's appearing in `target/debug`, in ms:", &["Library", "Until", "p50", "p95", "Greatest"]);
    for megabytes in MEGABYTES {
        in_the_session(megabytes, builds);
        #[cfg(target_os = "linux")]
        in_a_window(megabytes, builds);
    }
    starting(builds);
}
