//! `audio analyze` beside librosa, on real songs whose tempo is known.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use beatwright_tests::program::beatwright;
use serde_json::Value;

use crate::figures::{heading, median, millis, row};

/// Each song's folder in Debian's Frets on Fire packages, its chart's tempo, and a beat if the chart is on the sound.
const SONGS: [(&str, f64, Option<f64>); 8] = [
    ("muldjord/armygeddon", 170.0, Some(0.0)),
    ("muldjord/chaos_god", 170.0, Some(0.0)),
    ("muldjord/internal_degeneration", 190.0, Some(0.0)),
    ("muldjord/mutilated_mime", 180.0, Some(0.0)),
    ("sectoid/Escape from chaosland", 135.0, Some(0.019)),
    ("sectoid/Feelings", 95.0, None),
    ("sectoid/Metal madness", 150.0, None),
    ("sectoid/War of freedom", 140.0, None),
];

/// The seconds taken, the tempo and the first beat.
type Answer = [f64; 3];

fn ours(song: &str) -> Answer {
    let (home, start) = (tempfile::tempdir().expect("a folder can be made"), Instant::now());
    let output = beatwright(home.path()).args(["audio", "analyze", song]).output().expect("the program runs");
    let seconds = start.elapsed().as_secs_f64();
    let report: Value = serde_json::from_slice(&output.stdout).expect("the song can be read");
    let [bpm, first_beat] = ["bpm", "first_beat"].map(|key| report["candidates"][0][key].as_f64().unwrap_or(f64::NAN));
    [seconds, bpm, first_beat]
}

pub fn run(runs: usize) {
    let [Some(folder), Some(python)] = ["BEATWRIGHT_SONGS", "BEATWRIGHT_LIBROSA"].map(std::env::var_os) else {
        return println!("Skipped: `./dev bench tempo` fetches the songs and librosa.");
    };
    let paths = SONGS.map(|(name, ..)| PathBuf::from(&folder).join(name).join("song.ogg").display().to_string());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/librosa/tempo.py");
    let mut peer = Command::new(python);
    let mut peer =
        peer.args([script, &paths[0]]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("Python runs");
    let mut lines = BufReader::new(peer.stdout.take().expect("it is piped")).lines();
    let mut librosa = |song: &str| -> Answer {
        writeln!(peer.stdin.as_ref().expect("it is piped"), "{song}").expect("librosa is listening");
        let line = lines.next().and_then(Result::ok).expect("librosa answers");
        let figures: Vec<f64> = line.split(' ').filter_map(|figure| figure.parse().ok()).collect();
        figures.try_into().expect("it gives three figures")
    };
    let columns = ["Song", "BPM", "Ours", "Beat off, ms", "Time, ms", "librosa", "Beat off, ms", "Time, ms", "Ratio"];
    heading("The first choice, and the median time with decoding:", &columns);
    let (mut totals, mut right) = ([0.0; 2], [0; 2]);
    for ((name, bpm, beat), path) in SONGS.into_iter().zip(&paths) {
        let answers: Vec<_> = (0..runs).map(|_| [librosa(path), ours(path)]).collect();
        let times = [0, 1].map(|side| median(&answers.iter().map(|both| both[side][0]).collect::<Vec<_>>()));
        let mut cells = vec![bpm.to_string()];
        for side in [1, 0] {
            let ([_, found, first_beat], period) = (answers[0][side], 60.0 / bpm);
            let off = beat.map(|beat| (first_beat - beat + period / 2.0).rem_euclid(period) - period / 2.0);
            cells.extend([format!("{found:.3}"), off.map_or("".into(), millis), millis(times[side])]);
            totals[side] += times[side];
            right[side] += usize::from((found - bpm).abs() <= 0.05);
        }
        row(name, cells.into_iter().chain([format!("{:.1}", times[0] / times[1])]));
    }
    println!("\nWithin 0.05 BPM: ours {}, librosa {}, of {}.", right[1], right[0], SONGS.len());
    println!("librosa takes {:.1} times as long in all.", totals[0] / totals[1]);
    peer.wait().expect("librosa ends with its input");
}
