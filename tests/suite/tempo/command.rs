//! `audio analyze`.

use std::path::Path;
use std::process::Output;

use beatwright_tests::program::beatwright;
use serde_json::Value;

use super::{BPM, FIRST_BEAT, RECIPE, SONG, wav};

fn analyze(name: &str, bytes: Option<&[u8]>) -> Output {
    let home = tempfile::tempdir().unwrap();
    bytes.inspect(|bytes| std::fs::write(home.path().join(name), bytes).unwrap());
    beatwright(home.path()).current_dir(home.path()).args(["audio", "analyze", name]).output().unwrap()
}

fn candidates(output: &Output) -> Vec<[f64; 3]> {
    assert!(output.status.success(), "{output:?}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let figures = |entry: &Value| ["bpm", "first_beat", "confidence"].map(|key| entry[key].as_f64().unwrap());
    report["candidates"].as_array().unwrap().iter().map(figures).collect()
}

#[test]
fn a_recording_and_a_tune_give_their_tempo_first() {
    for (name, bytes, start) in [("a.wav", &SONG[..], FIRST_BEAT), ("a.tune", RECIPE.as_bytes(), 0.0)] {
        let output = analyze(name, Some(bytes));
        let [[bpm, first_beat, best], [.., second], _] = candidates(&output)[..] else { panic!("{output:?}") };
        assert!(bpm == BPM && (first_beat - start).abs() < 0.005 && best > second, "{output:?}");
        assert_eq!(output.stderr, b"");
    }
}

#[test]
fn silence_has_no_candidates_and_says_why() {
    let output = analyze("quiet.wav", Some(&wav(std::iter::repeat_n(0.0, 300_000))));
    assert!(candidates(&output).is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("no beat was found"));
}

#[test]
fn a_file_that_cannot_be_played_is_named_with_the_cause() {
    let faults: [(_, Option<&[u8]>, _); 5] = [
        ("half.wav", Some(&SONG[..SONG.len() / 2]), "cut short"),
        ("words.mp3", Some(b"These are only words."), "not a kind of sound file"),
        ("empty.ogg", Some(b""), "holds no sound"),
        ("odd.tune", Some(b"format = 1\nstyle = \"no such\"\n"), "odd.tune:2"),
        ("absent.flac", None, "cannot be read"),
    ];
    for (name, bytes, cause) in faults {
        let output = analyze(name, bytes);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.starts_with(name) && said.contains(cause), "{said}");
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &[][..]));
    }
}

#[test]
fn a_real_song_keeps_its_odd_tempo() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/songs/the_second_comeback.ogg");
    let Ok(bytes) = std::fs::read(&path) else { return eprintln!("skipped: there is no {}", path.display()) };
    let [bpm, first_beat, _] = candidates(&analyze("song.ogg", Some(&bytes)))[0];
    assert!((bpm - 116.052).abs() < 0.01, "{bpm}");
    let beats = (8.283 - first_beat) * bpm / 60.0;
    assert!((beats - beats.round()).abs() * 60.0 / bpm < 0.02, "{first_beat}");
}
