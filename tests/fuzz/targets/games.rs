//! Files as a running game reads them, which takes in the plugins' own readers, and replays.
//!
//! An input's first line is the path of a template's file, and the rest takes that file's place.

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use beatwright_audio::Sound;
use beatwright_project::{FileKind, Files, InlineJobs, MANIFEST, MemoryFiles, Problem, Project, SaveData};
use beatwright_runtime::extensions::Checks;
use beatwright_runtime::{Deed, Game, Outside, Replay, Setup, StepInput, time_of_step};
use beatwright_time::SongTime;

use super::bench::thinned;
use super::{Bench, Target};

pub const PLAYED_SCENE: Target = Target {
    name: "played_scene",
    check: check_file,
    seeds: |bench| seeds(bench, &["scene", "prefab"]),
    sources: &["plugins/basics/src", "plugins/rhythm/src"],
};
pub const PLAYED_TABLE: Target = Target {
    name: "played_table",
    check: check_file,
    seeds: |bench| seeds(bench, &["table"]),
    sources: &["plugins/beat-grid/src", "plugins/level-events/src"],
};
pub const ASSET: Target = Target {
    name: "asset",
    check: check_file,
    seeds: |bench| seeds(bench, &["actions", "music", "sound"]),
    sources: &["plugins/actions/src/data", "plugins/adaptive-audio/src"],
};
pub const SCRIPT: Target = Target {
    name: "script",
    check: check_file,
    seeds: |bench| seeds(bench, &["rhai"]),
    sources: &["plugins/scripting/src"],
};
pub const REPLAY: Target =
    Target { name: "replay", check: check_replay, seeds: replays, sources: &["app/runtime/src"] };

const STEPS: usize = 12;
const LONGEST_SEED: usize = 15_000;
const BLANK_DRAWING: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='64' height='64'/>";

/// A template whose sounds and drawings are blank, so that they take no time to make.
pub struct Template {
    files: Arc<MemoryFiles>,
    project: Project,
}

impl Template {
    fn open(bench: &Bench, name: &str) -> Option<Self> {
        static SILENCE: LazyLock<Arc<Sound>> = LazyLock::new(|| Sound::new(8000, vec![[0.0; 2]; 240_000]).into());
        let files = Arc::new(MemoryFiles::default());
        for (path, bytes) in bench.files(&format!("projects/{name}"), &[]) {
            let bytes = match FileKind::of(&path) {
                FileKind::Image => BLANK_DRAWING.into(),
                FileKind::Table if bytes.len() > 8000 => thinned(str::from_utf8(&bytes).ok()?).into(),
                _ => bytes,
            };
            files.write(&path, &bytes).unwrap();
        }
        let mut project = Project::open(files.clone(), Arc::new(InlineJobs)).ok()?;
        project.decode_sounds_with(|_, _, deliver| deliver(Ok(Arc::clone(&SILENCE))));
        project.use_upgrades(bench.registry.upgrades());
        Some(Self { files, project })
    }

    fn replace(&mut self, path: &str, bytes: &[u8]) {
        self.files.write(path, bytes).unwrap();
        self.project.refresh(vec![path.into()]);
    }

    fn play(&mut self, bench: &Bench, scene: &str) -> Game {
        let setup = Setup { scene: scene.into(), music_start: Some(SongTime::from_seconds(8.0)), ..Setup::default() };
        let mut game = Game::new(Rc::clone(&bench.registry), setup);
        game.autoplay = true;
        for step in 0..STEPS {
            self.project.refresh(Vec::new());
            let now = time_of_step(step);
            let control = ["ArrowRight", "Enter", "J"][step / 2 % 3].parse().unwrap();
            let deeds = vec![(now, Deed::Button { control, device: 0, down: step % 2 == 0 })];
            let input = StepInput { input_until: now, schedulable: now, resumed: false, deeds };
            game.step(&mut Outside { project: &mut self.project, saves: &mut SaveData::default() }, input);
        }
        game
    }
}

fn seeds(bench: &Bench, endings: &[&str]) -> Vec<Vec<u8>> {
    let files = bench.files("projects", endings).into_iter().map(|(path, bytes)| {
        let text = String::from_utf8_lossy(&bytes);
        format!("{path}\n{}", if FileKind::of(&path).is_table() { thinned(&text) } else { text.into() }).into_bytes()
    });
    files.filter(|seed| seed.len() < LONGEST_SEED).collect()
}

fn replays(bench: &Bench) -> Vec<Vec<u8>> {
    let replay = |name| {
        let mut template = Template::open(bench, name).unwrap();
        for (path, bytes) in bench.files(&format!("projects/{name}"), &["table"]) {
            template.replace(&path, thinned(&String::from_utf8_lossy(&bytes)).as_bytes());
        }
        template.play(bench, "").replay().to_text().into_bytes()
    };
    ["empty", "lanes", "level-events", "dance-off"].map(replay).into()
}

/// The host catches a plugin's panic, and tells of it as a problem.
fn assert_no_panic<'p>(mut problems: impl Iterator<Item = &'p Problem>) {
    assert_eq!(problems.find(|problem| problem.text.contains("panicked at ")), None);
}

fn check_file(bench: &Bench, input: &[u8]) {
    let Some((first, text)) = str::from_utf8(input).ok().and_then(|input| input.split_once('\n')) else { return };
    let is_plain = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let Some((name, path)) = first.split_once('/').filter(|(name, _)| is_plain(name)) else { return };
    let known = bench.templates.borrow_mut().remove(name);
    let Some(mut template) = known.or_else(|| Template::open(bench, name)) else { return };
    if let Ok(original) = template.files.read(path) {
        template.replace(path, text.as_bytes());
        template.project.follow_text(path);
        if template.project.document(path).is_some_and(|document| document.fault().is_none()) {
            let has_play = template.project.scene("Play").is_ok();
            let scene = if FileKind::of(path).is_scene() { path } else { ["", "Play"][usize::from(has_play)] };
            let mut game = template.play(bench, scene);
            let outside = &mut Outside { project: &mut template.project, saves: &mut SaveData::default() };
            game.draw(time_of_step(STEPS), outside);
            let mut checks = Checks::of(&bench.registry);
            if FileKind::of(path) == FileKind::Other {
                checks.follow(&mut template.project, &bench.registry);
            }
            assert_no_panic(game.problems().chain(checks.problems()));
        }
        template.replace(path, &original);
    }
    bench.templates.borrow_mut().insert(name.into(), template);
}

fn check_replay(bench: &Bench, input: &[u8]) {
    let Some(replay) = str::from_utf8(input).ok().and_then(|text| Replay::parse("", text).ok()) else { return };
    let files = Arc::new(MemoryFiles::with(&[(MANIFEST, "format = 1")]));
    let mut project = Project::open(files, Arc::new(InlineJobs)).unwrap();
    let outside = &mut Outside { project: &mut project, saves: &mut SaveData::default() };
    let mut game = Game::from_replay(Rc::clone(&bench.registry), replay);
    while game.step_as_recorded(outside) {}
    game.draw(time_of_step(game.steps()), outside);
    assert_eq!(game.steps(), game.recorded_steps());
    assert_no_panic(game.problems());
}
