//! `chart notes` and `chart convert`, beside simfile and mido, from starting each process to its end.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use beatwright_tests::program::beatwright;

use crate::figures::{heading, median_seconds, millis, row};

const NOTE_COUNTS: [usize; 2] = [1000, 100_000];

/// Sixteenths, with a hold in each bar, and a tempo change and a stop in every fourth.
fn stepmania_file(notes: usize) -> String {
    let bars = notes / 15;
    let list = |value: fn(usize) -> f64| {
        (0..bars).step_by(4).map(|bar| format!("{}={}", bar * 4, value(bar))).collect::<Vec<_>>().join(",")
    };
    let (tempos, stops) = (list(|bar| 150.0 + (bar % 40) as f64), list(|_| 0.1));
    let mut text = format!("#TITLE:Generated;\n#BPMS:{tempos};\n#STOPS:{stops};\n#NOTES:dance-single::Hard:9::\n");
    for bar in 0..bars {
        let taps = "1000\n0100\n".repeat(7);
        let _ = writeln!(text, "0020\n{taps}0030\n{}", if bar + 1 < bars { ',' } else { ';' });
    }
    text
}

fn seconds(runs: usize, command: &mut Command) -> f64 {
    median_seconds(runs, |_| {
        let output = command.stdout(Stdio::null()).output().expect("the program starts");
        assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    })
}

pub fn run(runs: usize) {
    let home = tempfile::tempdir().expect("a temporary folder can be made");
    let home = home.path();
    let ours =
        |runs, arguments: &[&str]| seconds(runs, beatwright(home).current_dir(home).arg("chart").args(arguments));
    let python = std::env::var_os("BEATWRIGHT_PYTHON").expect("./dev bench names a Python that has simfile and mido");
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("suite/formats/peers.py");
    let columns = ["File", "`chart notes`", "simfile or mido", "Times faster", "To `.table`", "From `.table`"];
    heading("Reading and converting a chart, in ms (median):", &columns);
    for notes in NOTE_COUNTS {
        std::fs::write(home.join("generated.sm"), stepmania_file(notes)).expect("the folder can be written");
        ours(1, &["convert", "generated.sm", "source.table"]);
        for ending in ["sm", "mid", "osu", "chart"] {
            let file = format!("{notes}.{ending}");
            let export = ours(runs, &["convert", "source.table", &file]);
            let (read, import) = (ours(runs, &["notes", &file]), ours(runs, &["convert", &file, "out.table"]));
            let peer = ["sm", "mid"].contains(&ending);
            let peer =
                peer.then(|| seconds(runs.min(3), Command::new(&python).current_dir(home).arg(&script).arg(&file)));
            let [peer, ratio] =
                [peer.map(millis), peer.map(|peer| format!("{:.0}", peer / read))].map(Option::unwrap_or_default);
            row(&format!("{notes} notes, .{ending}"), [millis(read), peer, ratio, millis(import), millis(export)]);
        }
    }
}
