//! What the panel plays.

use beatwright_audio::OfflineOutput;
use beatwright_project::{Project, SaveData};
use beatwright_runtime::PlayerInput;
use beatwright_session::Session;
use beatwright_synth::Tune;
use beatwright_tests::jobs::HeldJobs;
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::{RATE, files_of};
use beatwright_tests::studio::{Studio, call};
use beatwright_time::DeviceTime;

use super::{PANEL, RECIPE, SONG, set, studio_with, tune_in};

type Frames = Vec<[f32; 2]>;

fn record(studio: &mut Studio, seconds: f64) -> Frames {
    studio.recording = Some(Vec::new());
    studio.wait(seconds);
    studio.recording.take().unwrap()
}

fn peak(sound: &[[f32; 2]]) -> f32 {
    sound.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// Where in `whole` the last tenth of a second that was heard ends, in seconds.
#[track_caller]
fn place_of(heard: &[[f32; 2]], whole: &[[f32; 2]], tolerance: f32) -> f64 {
    let last = &heard[heard.len() - RATE as usize / 10..];
    assert!(peak(last) > 0.01, "it is silent");
    let is_it =
        |stretch: &[[f32; 2]]| stretch.iter().zip(last).all(|(made, heard)| (made[0] - heard[0]).abs() < tolerance);
    let start = whole.windows(last.len()).position(is_it).expect("what was heard is part of the tune");
    (start + last.len()) as f64 / f64::from(RATE)
}

#[test]
fn a_change_is_heard_from_the_beat_that_was_reached() {
    let mut studio = studio_with(RECIPE);
    studio.run("SoundMaker.Play", &[]);
    let before = place_of(&record(&mut studio, 1.0), &tune_in(&studio, SONG).render(), 1e-5);
    set(&mut studio, "mood", "sad");
    let after = place_of(&record(&mut studio, 1.0), &tune_in(&studio, SONG).render(), 1e-5);
    assert!((after - before - 1.0).abs() < 1e-6, "{before}, then {after}");
    set(&mut studio, "tempo", "60");
    let slower = place_of(&record(&mut studio, 1.0), &tune_in(&studio, SONG).render(), 1e-5);
    assert!((slower - (2.0 * after + 1.0)).abs() < 0.03, "{after}, then {slower}");
    assert!((studio.property(PANEL, "Playhead").number().unwrap() - slower).abs() < 0.001);
}

#[test]
fn a_song_stops_at_its_end_and_a_loop_goes_round() {
    let mut studio = studio_with(RECIPE);
    studio.run("SoundMaker.MovePlayhead", &[("beat", "15")]);
    studio.run("SoundMaker.Play", &[]);
    studio.wait(1.0);
    assert_eq!([studio.shows(PANEL, "State"), studio.shows(PANEL, "Playhead")], ["Stopped", "0"]);
    set(&mut studio, "loop", "true");
    studio.run("SoundMaker.MovePlayhead", &[("beat", "15")]);
    studio.run("SoundMaker.Play", &[]);
    let place = place_of(&record(&mut studio, 1.5), &tune_in(&studio, SONG).render(), 1e-5);
    assert!((place - 1.0).abs() < 0.03 && (studio.property(PANEL, "Playhead").number().unwrap() - 2.0).abs() < 0.06);
}

#[test]
fn solo_plays_one_stem_and_changes_no_file_while_mute_is_in_the_recipe() {
    let mut studio = studio_with(RECIPE);
    studio.run("SoundMaker.Solo", &[("part", "melody")]);
    studio.run("SoundMaker.Play", &[]);
    let tune = tune_in(&studio, SONG);
    let place = place_of(&record(&mut studio, 0.5), &tune.render_stems(&tune.stems()).next().unwrap(), 1e-5);
    assert!((place - 0.5).abs() < 0.03 && studio.file(SONG) == RECIPE);
    studio.run("SoundMaker.Set", &[("part", "melody"), ("property", "mute"), ("value", "true")]);
    assert_eq!(studio.lines(PANEL, "Parts")[0], "melody: saw, muted, solo");
    assert!(peak(&record(&mut studio, 0.5)[4800..]) < 1e-6);
}

#[test]
fn an_effect_plays_again_whenever_it_is_changed() {
    let mut studio = studio_with("format = 1\neffect = \"hit\"\n");
    assert_eq!(peak(&record(&mut studio, 0.3)), 0.0);
    for pitch in ["3", "-7"] {
        set(&mut studio, "pitch", pitch);
        let heard = record(&mut studio, 0.5);
        assert_eq!(peak(&heard), peak(&tune_in(&studio, SONG).render()));
        assert_eq!(studio.shows(PANEL, "State"), "Stopped");
    }
}

#[test]
fn it_and_the_game_take_turns_and_a_closed_project_falls_silent() {
    let mut studio = studio_with(RECIPE);
    studio.run("SoundMaker.Play", &[]);
    studio.wait(0.2);
    studio.run("Game.Play", &[]);
    studio.run("SoundMaker.NewSeed", &[]);
    assert!(studio.workspace().playback().is_some(), "an edit leaves the game running");
    assert_eq!(peak(&record(&mut studio, 0.3)[4800..]), 0.0);
    studio.run("SoundMaker.Play", &[]);
    assert!(studio.workspace().playback().is_none() && peak(&record(&mut studio, 0.3)) > 0.1);
    studio.session.close().unwrap();
    assert_eq!(peak(&record(&mut studio, 0.3)[4800..]), 0.0);
}

#[test]
fn it_is_heard_before_the_whole_is_rendered_and_changes_build_no_queue() {
    let (jobs, mut session, mut output) =
        (HeldJobs::holding(), Session::new(shared_plugins()), OfflineOutput::new(RATE));
    session
        .open(Project::open(files_of("empty", &[(SONG, RECIPE)]), jobs.clone()).unwrap(), SaveData::default())
        .unwrap();
    session.run(call("SoundMaker.Open", &[("path", SONG)])).unwrap();
    let mut earlier = jobs.hold();
    let _whole = earlier.pop().unwrap();
    earlier.into_iter().for_each(|job| job());
    session.run(call("SoundMaker.Play", &[])).unwrap();
    let mut heard = Vec::new();
    for frame in 0..=300 {
        jobs.run();
        output.advance_to(DeviceTime::from_seconds(f64::from(frame) / 60.0), Some(&mut heard));
        session.advance(Vec::new(), &mut output, &PlayerInput::default());
    }
    let place = place_of(&heard, &Tune::parse(RECIPE).unwrap().render(), 0.01);
    assert!((place - 5.0).abs() < 0.05, "{place}");
    for part in ["melody", "bass", "pad", "kick", "chords"] {
        session.run(call("SoundMaker.Solo", &[("part", part)])).unwrap();
    }
    assert_eq!(jobs.hold().len(), 1);
}
