//! Tempo detection, the timing check and drafts, from the command line and in the Chart panel.

mod command;
mod drafts;
mod offers;

use std::io::Cursor;
use std::sync::LazyLock;

use beatwright_project::Files;
use beatwright_session::panels::PanelKind;
use beatwright_synth::{RATE, Tune};
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::Studio;

const CHART: PanelKind = PanelKind::Chart;
const RECIPE: &str = "format = 1\nstyle = \"house\"\ntempo = 126\nbars = 12\nseed = 5\n";
const BPM: f64 = 126.0;
const FIRST_BEAT: f64 = 0.4;

fn wav(samples: impl Iterator<Item = f32>) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    samples.for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// The recipe's music after some silence, in a file that says nothing of its tempo.
static SONG: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let music = Tune::parse(RECIPE).unwrap().render().into_iter().map(|[left, right]| (left + right) / 2.0);
    wav(std::iter::repeat_n(0.0, (FIRST_BEAT * f64::from(RATE)) as usize).chain(music))
});

/// The editor, just after a recording has been given a chart.
fn studio_with(song: &[u8]) -> Studio {
    let files = files_of("lanes", &[]);
    files.write("Music/Mine.wav", song).unwrap();
    let mut studio = Studio::with_plugins(shared_plugins(), files);
    studio.run("Chart.New", &[("song", "Mine")]);
    studio.wait(0.1);
    studio
}

fn studio_in_tempo() -> Studio {
    let mut studio = studio_with(&SONG);
    studio.run("Chart.UseDetectedTempo", &[]);
    studio
}

fn grid(studio: &Studio) -> (f64, f64) {
    let map = studio.workspace().chart().open.as_ref().unwrap().map();
    (map.tempo_at(0.0), map.first_beat().seconds())
}
