//! Long files are read as they play, and ahead of whatever may play.

use std::sync::Mutex;

use beatwright_project::{Jobs, Project};

use super::*;
use crate::engine::stage::{counting_song, frame_heard};

/// A disk so slow that jobs are done only when the test says.
#[derive(Default)]
struct SlowDisk(Mutex<Vec<Box<dyn FnOnce() + Send>>>);

impl Jobs for SlowDisk {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        self.0.lock().unwrap().push(job);
    }
}

impl SlowDisk {
    /// Plays on, with the disk answering once a second.
    fn run(&self, game: &mut Simulation, seconds: std::ops::Range<u32>) {
        for second in seconds {
            std::mem::take(&mut *self.0.lock().unwrap()).into_iter().for_each(|job| job());
            game.project.refresh(Vec::new());
            game.run_until(f64::from(second + 1));
        }
    }
}

#[test]
fn no_transition_into_the_middle_of_a_stream_waits_for_a_slow_disk() {
    let score = "pieces = { Quiet.layers.All = 'quiet.wav', Long.layers.All = 'long.wav' }
        switches.Top = { delay = 'now', states = { Quiet = 'Quiet', Long = 'Long' } }";
    let mut game = start(score, &[("quiet.wav", level(2.0, 0.0)), ("long.wav", counting_song(32.0))], "");
    let disk = Arc::new(SlowDisk::default());
    game.project = Project::open(game.files.clone(), disk.clone()).unwrap();
    play(&mut game, 20.4, "Long");
    disk.run(&mut game, 0..40);
    let began = 40.0 - game.playback.now().seconds();
    for frame in (frames(20.45)..frames(40.0)).step_by(97) {
        let heard = frame_heard(mixed(&game), frame as f64 / f64::from(RATE));
        assert_eq!(heard, Some((frame - frames(began)) % frames(32.0)), "at frame {frame}");
    }
    assert!(game.project.may_stream("long.wav") && !game.project.may_stream("quiet.wav"));
}

#[test]
fn after_a_rewind_play_waits_for_the_stream_and_misses_none_of_it() {
    let mut game = start("pieces.Long.layers.All = 'long.wav'", &[("long.wav", counting_song(32.0))], "");
    let disk = Arc::new(SlowDisk::default());
    game.project = Project::open(game.files.clone(), disk.clone()).unwrap();
    game.playback.game.keep_snapshots();
    disk.run(&mut game, 0..25);
    game.with(|playback, outside| playback.seek(600, outside));
    game.playback.resume();
    disk.run(&mut game, 25..29);
    let heard =
        (frames(25.1)..frames(29.0)).step_by(480).map(|at| frame_heard(mixed(&game), at as f64 / f64::from(RATE)));
    let heard = Vec::from_iter(heard.skip_while(Option::is_none).skip(1).map(Option::unwrap));
    assert!((heard[0] - frames(10.0)).abs() < 1000 && heard.windows(2).all(|pair| pair[1] - pair[0] == 480));
}
