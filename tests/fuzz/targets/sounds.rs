//! Tunes and recordings.

use std::io::Cursor;

use beatwright_audio::{Stream, decode};
use beatwright_synth::{Tune, tempo_in_wav};
use beatwright_table::Table;
use beatwright_time::Micros;

use super::{Bench, Target};

pub const TUNE: Target = Target { name: "tune", check: check_tune, seeds: tunes, sources: &["app/synth/src"] };
pub const RECORDING: Target =
    Target { name: "recording", check: check_recording, seeds: recordings, sources: &["app/audio/src/decode"] };

const BLIP: &str = "format = 1\neffect = \"pickup\"\n";

fn tunes(bench: &Bench) -> Vec<Vec<u8>> {
    bench.texts(&["tune"]).map(String::into_bytes).collect()
}

fn recordings(bench: &Bench) -> Vec<Vec<u8>> {
    let fixtures = bench.files("app/audio/src/decode/fixtures", &[]).into_iter().map(|(_, bytes)| bytes);
    fixtures.chain([Tune::parse(BLIP).unwrap().wav(&[[0.25, -0.5]; 40], BLIP)]).collect()
}

fn check_tune(_: &Bench, input: &[u8]) {
    let Some(tune) = str::from_utf8(input).ok().and_then(|text| Tune::parse(text).ok()) else { return };
    let (map, notes) = (tune.tempo_map(), tune.notes());
    assert!(notes.is_sorted_by_key(|note| note.beat));
    assert!(notes.iter().all(|note| note.part < tune.parts().len()));
    assert!(notes.last().is_none_or(|note| map.time_of(note.beat).0 <= tune.length()));
    // Sound and charts take a hundred times as long as reading, so few inputs get them.
    match input.len() % 32 {
        0 => {
            let excerpt = || tune.render_excerpt(Micros::ZERO..Micros::from_millis(20), |_| true);
            let sound = if tune.is_effect() { tune.render() } else { excerpt() };
            assert!(sound.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
        }
        1 => assert_eq!(tune.chart().ok().and_then(|chart| Table::parse(&chart).err()), None),
        _ => {}
    }
}

fn check_recording(_: &Bench, input: &[u8]) {
    tempo_in_wav(Cursor::new(input));
    if let Ok(sound) = decode(input.into()) {
        assert!(sound.frames().as_flattened().iter().all(|sample| sample.is_finite()));
    }
    let bytes = input.to_vec();
    if let Ok(stream) = Stream::open(Box::new(move || Ok(Box::new(Cursor::new(bytes.clone())))), None) {
        assert!(stream.page(0).frames().as_flattened().iter().all(|sample| sample.is_finite()));
    }
}
