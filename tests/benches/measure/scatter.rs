//! How widely a program's times for presses scatter around what was heard as each was made.

use std::ops::Range;
use std::path::Path;
use std::process::Command;

use beatwright_tests::desk::{Key, Priority, Process};

use crate::figures::{heading, median, millis, quantile, row, slope};
use crate::pressing::{PROJECT, REPORT, Trial, Truth, numbers, reported, stamps, steps};

/// Seconds between presses. The spread is three whole frames, so every phase of a frame is as likely.
const REST: Range<f64> = 0.01..0.06;
/// A line through fewer presses than this would fit their scatter away too.
const FEWEST_TO_FIT: usize = 20;
const ATTEMPTS: usize = 3;
const SMALL: &str = "320x200";
const LARGE: &str = "1280x720";

/// The ways in which a program timed the presses, each with a name.
type Timings = Vec<(String, Vec<f64>)>;
type Subject = fn(&mut Trial, &str, usize) -> Timings;

fn player(trial: &mut Trial, size: &str, presses: usize) -> Timings {
    let report = trial.play(size, presses, REST);
    let (stamped, steps) = (reported(&report), steps(&trial.desk));
    let frame_rate = report["frames"]["count"].as_f64().expect("a report counts frames") / steps[steps.len() - 1].0;
    let waits = steps.iter().flat_map(|(moment, step)| stamps(step).map(move |stamp| moment - stamp));
    let by_step = stamped.iter().zip(waits).map(|(time, wait)| time + wait).collect();
    vec![
        (format!("Beatwright, at {frame_rate:.0} frames a second"), stamped),
        ("The same presses, by the step that took them".into(), by_step),
    ]
}

fn editor(trial: &mut Trial, _: &str, presses: usize) -> Timings {
    let (editor, _) = trial.desk.open(trial.desk.beatwright(&[PROJECT]));
    trial.desk.display.tap(Key::F5);
    trial.press(presses, REST);
    trial.desk.report_editors_play(editor, PROJECT, REPORT);
    vec![("Beatwright".into(), reported(&trial.desk.json(REPORT)))]
}

fn godot(trial: &mut Trial, size: &str, presses: usize) -> Timings {
    let mut command = Command::new("godot3-runner");
    command.args(["--resolution", size, "--path"]).arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/godot"));
    let (godot, window) = trial.desk.open(command);
    trial.press(presses, REST);
    trial.desk.display.close(window);
    godot.finish();
    let times = trial.desk.json("godot.json");
    let by = |clock: &str| numbers(&times[clock], |time| time);
    vec![("Godot 3, system clock".into(), by("system")), ("Godot 3, audio clock".into(), by("audio"))]
}

/// How far each error lies from the line through those of its stretch.
fn scatter(pairs: &[(Truth, f64)], truth: fn(&Truth) -> f64) -> Vec<f64> {
    let stretches = pairs.chunk_by(|a, b| a.0.stretch == b.0.stretch).filter(|pairs| pairs.len() >= FEWEST_TO_FIT);
    let around_line = |pairs: &[(Truth, f64)]| {
        let errors: Vec<_> = pairs.iter().map(|(press, time)| (press.sent, time - truth(press))).collect();
        let drift = slope(&errors);
        let level: Vec<_> = errors.iter().map(|(position, error)| error - drift * position).collect();
        let offset = median(&level);
        level.into_iter().map(move |error| (error - offset).abs())
    };
    stretches.flat_map(around_line).collect()
}

/// Prints a row for each way of timing, and gives the least p95.
fn measure(subject: Subject, template: &str, setting: &str, presses: usize, busy: bool) -> f64 {
    let name = format!("`{template}`, {setting}{}", if busy { ", one core busy" } else { "" });
    for _ in 0..ATTEMPTS {
        let mut trial = Trial::new(template, presses / 10);
        let mut spin = Command::new("sh");
        spin.args(["-c", "while :; do :; done"]);
        let _load = busy.then(|| Process::start(&mut spin, &trial.desk.path(""), Priority::Ordinary));
        let timings = subject(&mut trial, setting, presses);
        let compared = timings.into_iter().map(|(timer, times)| Some((timer, trial.compare(&times)?)));
        let Some(compared) = compared.collect::<Option<Vec<_>>>() else {
            eprintln!("{name}: the program did not time each press, so the run is repeated");
            continue;
        };
        let print = |(timer, pairs): (String, Vec<_>)| {
            let (sent, taken) = (scatter(&pairs, |press| press.sent), scatter(&pairs, |press| press.taken));
            let figures = [(&sent, 0.5), (&sent, 0.95), (&sent, 0.99), (&taken, 0.95), (&taken, 0.99)];
            let figures = figures.map(|(errors, share)| millis(quantile(errors, share)));
            row(
                &format!("{name} | {timer}"),
                figures.into_iter().chain([sent.len(), trial.gaps()].map(|n| n.to_string())),
            );
            quantile(&sent, 0.95)
        };
        return compared.into_iter().map(print).fold(f64::NAN, f64::min);
    }
    panic!("{name}: presses were lost in {ATTEMPTS} runs in a row");
}

pub fn run(presses: usize) {
    let caption = "Press scatter in ms, from when a key was sent to the X server, and from when the server took it:";
    heading(caption, &["Window", "Timed by", "p50", "p95", "p99", "p95, taken", "p99, taken", "Presses", "Sound gaps"]);
    let beside_godot = |(size, busy)| {
        let ours = measure(player, "lanes", size, presses, busy);
        measure(godot, "lanes", size, presses, busy) / ours
    };
    let [small, large, busy] = [(SMALL, false), (LARGE, false), (SMALL, true)].map(beside_godot);
    measure(player, "lanes", LARGE, presses, true);
    measure(player, "rhythm", LARGE, presses, false);
    measure(editor, "lanes", "the editor", presses, false);
    println!("\nAt p95, Beatwright is {small:.1} times tighter than the better of Godot's clocks at {SMALL},");
    println!("{large:.1} times at {LARGE}, and {busy:.1} times at {SMALL} with one core busy.");
}
