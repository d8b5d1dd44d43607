//! Long files are read as they play, and ahead of whatever may play.

use std::sync::Weak;

use beatwright_audio::{Command, Losses, OfflineOutput, Output, Reading, Sound, SoundId, Stream};
use beatwright_project::Project;
use beatwright_runtime::PlayerInput;
use beatwright_tests::jobs::HeldJobs;
use beatwright_time::{DeviceTime, Micros, Monotonic};

use super::*;
use crate::engine::stage::{counting_song, frame_heard};

/// Plays on, with a disk so slow that it answers once a second.
fn run_on(disk: &HeldJobs, game: &mut Simulation, seconds: std::ops::Range<u32>) {
    for second in seconds {
        disk.run();
        game.project.refresh(Vec::new());
        game.run_until(f64::from(second + 1));
    }
}

/// An output that knows how much of what it was given is still in anyone's memory.
struct Watched {
    output: OfflineOutput,
    given: Vec<Weak<Sound>>,
}

impl Watched {
    fn frames_in_memory(&self) -> usize {
        self.given.iter().filter_map(Weak::upgrade).map(|sound| sound.frames().len()).sum()
    }
}

impl Output for Watched {
    fn reading(&mut self) -> Reading {
        self.output.reading()
    }

    fn device_time(&self, moment: Monotonic) -> DeviceTime {
        self.output.device_time(moment)
    }

    fn load(&mut self, id: SoundId, sound: Arc<Sound>) {
        self.given.push(Arc::downgrade(&sound));
        self.output.load(id, sound);
    }

    fn unload(&mut self, id: SoundId) {
        self.output.unload(id);
    }

    fn send(&mut self, command: Command) {
        self.output.send(command);
    }

    fn trouble(&self) -> Option<&str> {
        self.output.trouble()
    }

    fn losses(&self) -> Losses {
        self.output.losses()
    }
}

#[test]
fn a_stream_keeps_a_few_seconds_in_memory_lap_after_lap_and_a_forgetful_game_no_messages() {
    let mut game = start("pieces.Long.layers.All = 'long.wav'", &[("long.wav", counting_song(40.0))], "");
    game.playback.forgetful = true;
    let (mut watched, mut heard) = (Watched { output: OfflineOutput::new(RATE), given: Vec::new() }, Vec::new());
    for tenth in 0..900 {
        let time = Micros::from_millis(100 * tenth);
        watched.output.advance_to(DeviceTime(time), Some(&mut heard));
        let input = PlayerInput { deeds: Vec::new(), complete_until: Monotonic(time) };
        game.with(|playback, outside| playback.advance(outside, &mut watched, &input));
        let (held, logged) = (watched.frames_in_memory(), game.playback.game.log().messages.len());
        assert!(held <= 10 * Stream::PAGE_FRAMES && logged < 5, "{held} frames and {logged} messages at {time:?}");
    }
    for frame in (0..heard.len() as i64).step_by(997) {
        assert_eq!(frame_heard(&heard, frame as f64 / f64::from(RATE)), Some(frame % frames(40.0)));
    }
}

#[test]
fn no_transition_into_the_middle_of_a_stream_waits_for_a_slow_disk() {
    let score = "pieces = { Quiet.layers.All = 'quiet.wav', Long.layers.All = 'long.wav' }
        switches.Top = { delay = 'now', states = { Quiet = 'Quiet', Long = 'Long' } }";
    let mut game = start(score, &[("quiet.wav", level(2.0, 0.0)), ("long.wav", counting_song(32.0))], "");
    let disk = HeldJobs::holding();
    game.project = Project::open(game.files.clone(), disk.clone()).unwrap();
    play(&mut game, 20.4, "Long");
    run_on(&disk, &mut game, 0..40);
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
    let disk = HeldJobs::holding();
    game.project = Project::open(game.files.clone(), disk.clone()).unwrap();
    game.playback.game.keep_snapshots();
    run_on(&disk, &mut game, 0..25);
    game.with(|playback, outside| playback.seek(600, outside));
    game.playback.resume();
    run_on(&disk, &mut game, 25..29);
    let heard =
        (frames(25.1)..frames(29.0)).step_by(480).map(|at| frame_heard(mixed(&game), at as f64 / f64::from(RATE)));
    let heard = Vec::from_iter(heard.skip_while(Option::is_none).skip(1).map(Option::unwrap));
    assert!((heard[0] - frames(10.0)).abs() < 1000 && heard.windows(2).all(|pair| pair[1] - pair[0] == 480));
}
