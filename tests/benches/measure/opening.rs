//! How long the editor takes to show Neon Pulse, and how much memory it needs, beside Godot's with an empty project.
//!
//! Neither program is asked when it is ready. Its window is watched from outside until it has stopped changing, and the time
//! is that of the first picture that looked like the last.

use std::process::Command;

use beatwright_tests::desk::{Desk, Priority, now, sleep, wait_for};
use image::Rgb;

use crate::figures::{heading, median, millis, quantile, row};

/// How many times as long as a picture took the watcher rests, which leaves the program most of both cores.
const REST: f64 = 4.0;
/// Seconds without a change after which a window is taken to be whole.
const STILL: f64 = 2.0;
/// One pixel in so many is compared. It is prime, so that the samples do not fall into columns.
const SAMPLING: usize = 37;
/// The share of pixels that may differ between pictures that look alike: a blinking caret, but not a missing drawing.
const TOLERANCE: f64 = 0.003;
/// A picture of which more than this is one colour is a blank window or a splash screen.
const PLAINEST: f64 = 0.85;

struct Picture {
    seconds: f64,
    samples: Vec<Rgb<u8>>,
}

impl Picture {
    fn share(&self, count: usize) -> f64 {
        count as f64 / self.samples.len() as f64
    }

    fn looks_like(&self, other: &Self) -> bool {
        let differing = self.samples.iter().zip(&other.samples).filter(|(one, other)| one != other).count();
        self.samples.len() == other.samples.len() && self.share(differing) <= TOLERANCE
    }

    fn is_plain(&self) -> bool {
        self.share(self.samples.iter().filter(|&&pixel| pixel == self.samples[0]).count()) > PLAINEST
    }
}

/// The seconds from a program's start to its whole window, and the most megabytes that it has had by the end of [`STILL`].
fn open(desk: &Desk, command: Command) -> [f64; 2] {
    let start = now();
    let (program, window) = desk.open(command);
    // Beside the window, or a tooltip would come late and count as part of the opening.
    desk.display.point(window, [1400, 900]);
    let mut unchanged_since: Option<Picture> = None;
    let seconds = wait_for("a whole window", || {
        let seconds = now() - start;
        let samples = desk.display.screenshot(window).pixels().step_by(SAMPLING).copied().collect();
        let picture = Picture { seconds, samples };
        unchanged_since.take_if(|first| !first.looks_like(&picture));
        let first = unchanged_since.get_or_insert(picture);
        sleep((now() - start - seconds) * REST);
        (seconds - first.seconds > STILL && !first.is_plain()).then_some(first.seconds)
    });
    [seconds, program.peak_memory() as f64 / 1e6]
}

pub fn run(runs: usize) {
    let desk = Desk::new(Priority::Ordinary);
    let _sink = desk.start_sink();
    desk.run(&["new", "neon-pulse", "--template", "rhythm"]);
    std::fs::create_dir(desk.path("empty")).expect("the home folder can be written");
    desk.save_by_rename("empty/project.godot", "config_version=4\n");
    let both = |_| {
        let mut godot = Command::new("godot3");
        godot.args(["--editor", "--resolution", "1280x800", "--path"]).arg(desk.path("empty"));
        [open(&desk, desk.beatwright(&["neon-pulse"])), open(&desk, godot)]
    };
    // The first run of each fills the disk and shader caches, and has Godot write its settings.
    let measured: Vec<_> = (0..=runs).map(both).collect();

    let caption = "From starting an editor to its first whole window, at 1280x800:";
    heading(caption, &["Editor", "Median ms", "Least", "Most", "First run", "Peak MB"]);
    let [ours, godots] = [(0, "Beatwright, Neon Pulse"), (1, "Godot 3, an empty project")].map(|(editor, name)| {
        let [times, peaks] = [0, 1].map(|figure| Vec::from_iter(measured[1..].iter().map(|run| run[editor][figure])));
        let seconds = [median(&times), quantile(&times, 0.0), quantile(&times, 1.0), measured[0][editor][0]];
        row(name, seconds.map(millis).into_iter().chain([format!("{:.0}", median(&peaks))]));
        [median(&times), median(&peaks)]
    });
    println!(
        "\nBeatwright takes {:.2} of Godot's time and {:.2} of its memory.",
        ours[0] / godots[0],
        ours[1] / godots[1]
    );
}
