//! Stalls, pauses and changes of device: the song goes on from where the lanes were.

use std::sync::Arc;

use beatwright_audio::{Command, OfflineOutput, Output, Reading, Sound, SoundId};
use beatwright_runtime::{INTERRUPTED, PlayerInput};
use beatwright_tests::simulation::{RATE, Simulation};
use beatwright_time::{DeviceTime, Micros, Monotonic};

use super::stage::*;

const NOTES: [&str; 3] = ["Beat = 1, Lane = 1, Hold = 2", "Beat = 4, Lane = 2", "Beat = 5, Lane = 3"];

fn pause(game: &mut Simulation, from: f64, until: f64) {
    game.run_until(from);
    game.playback.pause();
    game.run_until(until);
    game.playback.resume();
}

#[test]
fn after_a_stall_the_song_goes_back_and_nothing_is_missed() {
    let mut game = lanes(&NOTES, "");
    game.playback.game.autoplay = true;
    game.run_until(1.0);
    game.frame_at(Micros::from_millis(1250));
    assert_eq!(game.playback.stalls(), 0);
    game.frame_at(Micros::from_millis(3000));
    game.run_until(6.0);
    assert_eq!((game.playback.stalls(), points(&game)), (1, vec![300; 4]));
    assert_eq!([heard(&game, 4.49), heard(&game, 4.6)], [None, Some(frames(1.35))]);
}

#[test]
fn a_pause_ends_with_a_count_in_and_presses_are_judged_by_the_song_that_follows() {
    let mut game = lanes(&NOTES[1..], "");
    game.press("F", 2.0, 2.1);
    game.press("F", 5.5, 5.6);
    pause(&mut game, 1.0, 3.0);
    game.run_until(3.2);
    assert!(game.texts().contains(&"3".into()));
    game.run_until(5.7);
    assert_eq!((points(&game), game.number(LANES, "Timing")), (vec![300], 0.0));
    assert_eq!([heard(&game, 2.0), heard(&game, 4.6)], [None, Some(frames(1.1))]);
    let sounds = |time| game.recording.as_ref().unwrap()[frames(time) as usize][0] != 0.0;
    assert!([3.0, 3.5, 4.0].iter().all(|&click| sounds(click) && !sounds(click - 0.001)));
}

#[test]
fn without_a_count_in_the_song_goes_on_within_a_step_of_where_it_was() {
    let mut game = lanes(&NOTES, "count_in = 0");
    pause(&mut game, 1.0, 3.0);
    game.run_until(3.2);
    assert_eq!(heard(&game, 3.1), Some(frames(1.1 + 1.0 / 60.0)));
}

#[test]
fn a_key_let_go_during_a_pause_does_not_stick_and_can_take_hold_again() {
    for (takes_hold, expected) in [(false, [300, 0]), (true, [300, 300])] {
        let mut game = lanes(&NOTES[..1], "");
        game.press("D", 0.5, 2.0);
        if takes_hold {
            game.press("D", 4.0, 5.2);
        }
        pause(&mut game, 1.0, 3.0);
        game.run_until(5.5);
        assert_eq!(points(&game), expected);
    }
}

#[test]
fn stepping_and_seeking_are_silent_and_count_nobody_in() {
    let mut game = lanes(&NOTES, "");
    game.run_until(1.0);
    (0..30).for_each(|_| game.with(|playback, outside| playback.step_once(outside)));
    assert_eq!(game.number(LANES, "Song Time"), 1.5);
    game.with(|playback, outside| playback.seek(16, outside));
    game.with(|playback, outside| playback.step_once(outside));
    game.run_until(2.0);
    assert_eq!((game.number(LANES, "Song Time"), game.texts().len()), (0.266_667, 4));
    assert!(game.recording.as_ref().unwrap()[frames(1.1) as usize..].iter().all(|frame| *frame == [0.0; 2]));
}

/// The device that takes another's place: its clock starts again.
struct Replacement(OfflineOutput);

impl Output for Replacement {
    fn reading(&mut self) -> Reading {
        Reading { epoch: 1, ..self.0.reading() }
    }

    fn device_time(&self, moment: Monotonic) -> DeviceTime {
        self.0.device_time(moment)
    }

    fn load(&mut self, id: SoundId, sound: Arc<Sound>) {
        self.0.load(id, sound);
    }

    fn unload(&mut self, id: SoundId) {
        self.0.unload(id);
    }

    fn send(&mut self, command: Command) {
        self.0.send(command);
    }

    fn trouble(&self) -> Option<&str> {
        None
    }
}

#[test]
fn a_new_device_goes_on_from_the_same_beat() {
    let mut game = lanes(&NOTES, "");
    game.playback.game.autoplay = true;
    game.run_until(1.0);
    let (mut device, mut recording) = (Replacement(OfflineOutput::new(RATE)), Vec::new());
    // An output keeps its sounds through a change of device.
    device.load(SoundId(0), Arc::new(beatwright_audio::decode(counting_song(SONG_SECONDS)).unwrap()));
    for time in (0..200).map(|frame| Micros::from_frames(frame, 60)) {
        device.0.advance_to(DeviceTime(time), Some(&mut recording));
        let input = PlayerInput { deeds: Vec::new(), complete_until: Monotonic(time) };
        game.with(|playback, outside| playback.advance(outside, &mut device, &input));
    }
    assert_eq!((game.times_of(INTERRUPTED), points(&game)), (vec![1.0], vec![300; 4]));
    assert_eq!(frame_heard(&recording, 1.6), Some(frames(1.1)));
}

#[test]
fn a_key_that_went_down_during_a_stall_takes_no_note() {
    let mut game = lanes(&NOTES[1..], "count_in = 0");
    game.press("F", 2.5, 4.0);
    game.run_until(1.95);
    game.frame_at(Micros::from_millis(3000));
    game.run_until(3.6);
    assert_eq!((game.playback.stalls(), points(&game)), (1, vec![0]));
}
