//! Sounds that a component steers.

use super::director::{directed, director, played_every_way};
use super::stage::frame_heard;

#[test]
fn stop_sound_ends_a_steered_voice_and_no_other() {
    let is_heard_late = |cues: &[&str]| {
        let game = played_every_way(|| directed(&[("Play", &director(cues))]), 60);
        let recording = game.recording.as_ref().unwrap();
        assert!(frame_heard(recording, 0.3).is_some(), "{cues:?}");
        frame_heard(recording, 0.7).is_some()
    };
    assert!(is_heard_late(&["5 voice"]));
    assert!(!is_heard_late(&["5 voice", "30 hush"]));
    assert!(is_heard_late(&["5 voice", "10 voice", "30 hush"]));
}
