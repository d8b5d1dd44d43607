//! Memory through a long recording that is played from the disk, with every sample that is mixed checked.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use beatwright_platform::disk::Folder;
use beatwright_project::{InlineJobs, MemoryFiles, Project};
use beatwright_tests::simulation::{RATE, Simulation};

use crate::figures::{heading, row};
use crate::tables::ALLOCATOR;

const SCENE: &str = "format = 1
[entities.music.components.'core.beat_clock']
[entities.music.components.'adaptive_audio.adaptive_music']
music = 'Long.music'
";
const FILES: [(&str, &str); 3] = [
    ("beatwright.toml", "format = 1\n"),
    ("Play.scene", SCENE),
    ("Long.music", "format = 1\npieces.Long.layers.All = 'Long.wav'\n"),
];

/// No two frames of 6 hours are alike.
fn frame_number(number: usize) -> [i16; 2] {
    [number % 32_000, number / 32_000].map(|count| count as i16)
}

fn write_recording(path: &Path, frames: usize) -> hound::Result<()> {
    let spec =
        hound::WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut writer = hound::WavWriter::create(path, spec)?;
    (0..frames).flat_map(frame_number).try_for_each(|sample| writer.write_sample(sample))?;
    writer.finalize()
}

pub fn run(minutes: usize) {
    let (folder, frames) = (tempfile::tempdir().expect("a folder can be made"), minutes * 60 * RATE as usize);
    write_recording(&folder.path().join("Long.wav"), frames).expect("the disk has room");
    FILES.iter().for_each(|(path, text)| std::fs::write(folder.path().join(path), text).expect("the disk has room"));

    let (before, started) = (ALLOCATOR.current_usage(), Instant::now());
    let mut game = Simulation::new(Arc::new(MemoryFiles::with(&FILES)), &[]);
    game.project =
        Project::open(Arc::new(Folder::new(folder.path().into())), Arc::new(InlineJobs)).expect("the project opens");
    game.playback.game.keep_no_steps();
    (game.playback.forgetful, game.recording) = (true, Some(Vec::new()));
    heading(
        &format!("A {minutes}-minute WAV as adaptive music:"),
        &["Minute", "Peak heap in it, MB", "Wrong frames so far"],
    );
    let (mut heard, mut wrong) = (0, 0);
    for minute in 1..=minutes {
        ALLOCATOR.reset_peak_usage();
        for second in (minute - 1) * 60..minute * 60 {
            game.run_until(second as f64 + 1.0);
            for frame in game.recording.iter_mut().flat_map(|recording| recording.drain(..)) {
                wrong += usize::from(frame.map(|sample| (sample * 32_768.0).round() as i16) != frame_number(heard));
                heard += 1;
            }
        }
        if [1, 2, minutes].contains(&minute) || minute % 10 == 0 {
            let peak = (ALLOCATOR.peak_usage() - before) as f64 / 1e6;
            row(&minute.to_string(), [format!("{peak:.2}"), wrong.to_string()]);
        }
    }
    assert_eq!((heard, game.problems()), (frames, vec![]));
    let (whole, seconds) = (frames * size_of::<[f32; 2]>() / 1_000_000, started.elapsed().as_secs_f64());
    println!("\nIts samples come to {whole} MB. Reading, stepping, mixing and checking took {seconds:.1} s.");
}
