//! Plugins' jobs finish when they finish, and rewinds and replays come out the same all the same.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_platform::disk::Threads;
use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{Behavior, Component, Context, Job, JobInput, PluginBuilder, end_slice};
use beatwright_project::{Jobs, Project, SlicedJobs};
use beatwright_runtime::{Game, Playback, Progress, Replay, time_of_step};
use beatwright_tests::events::EVENTS;
use beatwright_tests::program::plugins;
use beatwright_tests::simulation::Simulation;

use super::{events, item_at, silent, silent_files, square};
use crate::engine::stage::{self, entity};

fn with_jobs(mut game: Simulation, jobs: Arc<dyn Jobs>) -> Simulation {
    game.project = Project::open(game.files.clone(), jobs).unwrap();
    game
}

#[test]
fn in_slices_an_edit_arrives_some_steps_later_and_in_that_step_of_each_rewind_and_replay() {
    let table = |to: usize| [format!("0 | Box | Set | Shape.Points = {to}"), format!("0 | Box | Move | {to}, 0 | 9")];
    let jobs = Arc::new(SlicedJobs::default());
    let mut game = with_jobs(silent(&square("box", "Box"), &table(6).each_ref().map(String::as_str)), jobs.clone());
    game.playback.game.keep_snapshots_every(20);
    let mut pictures = std::collections::BTreeMap::new();
    for frame in 0..200 {
        if [30, 32, 60, 90, 120, 150].contains(&frame) {
            game.save_file(EVENTS, &events(&table(frame / 3).each_ref().map(String::as_str)));
        }
        jobs.work();
        game.project.refresh(Vec::new());
        game.frame_at(time_of_step(frame).0);
        assert!(frame != 62 || game.draw().items[0].points == 10, "the edit is still being worked on");
        if game.playback.progress() == Progress::Playing {
            let picture = game.with(|playback, outside| playback.game.draw(playback.game.times().now, outside).clone());
            pictures.insert(game.playback.game.steps(), picture);
        }
    }
    let mut points: Vec<_> = pictures.values().map(|picture| picture.items[0].points).collect();
    points.dedup();
    assert_eq!(points, [6, 10, 20, 30, 40, 50]);

    let replay = Replay::parse("a.replay", &game.playback.game.replay().to_text()).unwrap();
    let mut again = silent("", &[]);
    again.playback = Playback::new(Game::from_replay(stage::registry(), replay));
    again.run_until(0.0);
    for (&steps, picture) in pictures.iter().rev().step_by(3) {
        for game in [&mut game, &mut again] {
            game.with(|playback, outside| playback.seek(steps, outside));
            assert_eq!(&game.draw(), picture, "after {steps} steps");
        }
    }
}

#[test]
fn on_threads_the_game_waits_for_its_show_and_then_takes_edits() {
    let mut game = with_jobs(silent(&square("box", "Box"), &["0 | Box | Move | 1, 0"]), Arc::new(Threads));
    let mut frame = 0;
    let mut wait_for = |game: &mut Simulation, is_done: &dyn Fn(&mut Simulation) -> bool| {
        while !is_done(game) {
            assert!(frame < 20_000, "the job never finished");
            std::thread::sleep(std::time::Duration::from_millis(1));
            game.project.refresh(Vec::new());
            frame += 1;
            game.frame_at(time_of_step(frame).0);
        }
    };
    wait_for(&mut game, &|game| game.playback.progress() == Progress::Playing);
    assert_eq!((game.playback.game.steps(), game.draw().items[0].transform.origin.x), (1, 1.0));
    game.save_file(EVENTS, &events(&["0 | Box | Move | 2, 0"]));
    wait_for(&mut game, &|game| game.draw().items[0].transform.origin.x == 2.0 && !game.project.is_loading());
}

/// How many rows a job had to read. It breaks down at a table of five.
struct RowsRead(usize);

impl Job for RowsRead {
    type Argument = ();

    async fn work((): (), _: Option<&Self>, mut input: JobInput<'_>) -> Self {
        end_slice().await;
        assert!(input.row_count(0) != 5, "five is too many");
        Self(input.row_count(0) - input.kept(0).iter().map(|run| run.count as usize).sum::<usize>())
    }
}

#[derive(Component)]
struct Reader {
    #[output]
    read: i64,
}

impl Behavior for Reader {
    fn prepare(&mut self, game: &Context<'_>) {
        self.read = game.job::<RowsRead>(&(), &["Show"]).map_or(-1, |rows| rows.0 as i64);
    }
}

#[test]
fn a_job_is_told_which_rows_an_edit_has_kept_and_its_panic_switches_off_only_its_component() {
    let mut registry = plugins();
    registry.add(None, LoadedPlugin::linked(PluginBuilder::new("test", "Test", "1").component::<Reader>().export()));
    let files =
        silent_files(&(entity("reader", "test.reader", "") + &square("box", "")), &events(&["1", "2", "3", "4"]));
    let mut game = Simulation::with_plugins(Rc::new(registry), files, &[]);
    game.run_until(0.1);
    assert_eq!(game.number("reader", "Read"), 4.0);
    game.save_file(EVENTS, &events(&["1", "7", "3", "4"]));
    game.run_until(0.2);
    assert_eq!(game.number("reader", "Read"), 1.0);
    game.save_file(EVENTS, &events(&["1", "2", "3", "4", "5"]));
    assert!(item_at(&mut game, 0.3, "box").is_some());
    let problems = game.problems().join("\n");
    assert!(problems.contains("reader: it broke down and is switched off: its job panicked at"), "{problems}");
    assert!(problems.ends_with("five is too many"), "{problems}");
}
