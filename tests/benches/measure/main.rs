//! Every benchmark, each by name. They print Markdown; `./dev bench` builds and runs them.

mod abi;
mod actors;
mod agents;
mod calls;
mod chart;
#[cfg(target_os = "linux")]
mod clock;
mod clusters;
mod commands;
mod edits;
mod event_edits;
mod events;
#[cfg(target_os = "linux")]
mod export;
mod figures;
mod formats;
mod grid;
mod hot_reload;
#[cfg(target_os = "linux")]
mod idle;
mod inputs;
mod merge;
mod mixer;
mod network;
#[cfg(target_os = "linux")]
mod opening;
#[cfg(target_os = "linux")]
mod pressing;
#[cfg(target_os = "linux")]
mod reload;
#[cfg(target_os = "linux")]
mod scatter;
mod scene;
mod scripts;
mod spreadsheet;
mod stream;
mod tables;
mod templates;
mod tempo;
mod timeline;
mod tunes;

use std::process::ExitCode;

struct Benchmark {
    name: &'static str,
    /// What `NAME=AMOUNT` sets, and its value otherwise.
    amount: (&'static str, usize),
    runs_by_default: bool,
    run: fn(usize),
}

const BENCHMARKS: &[Benchmark] = &[
    #[cfg(target_os = "linux")]
    Benchmark { name: "scatter", amount: ("PRESSES", 400), runs_by_default: true, run: scatter::run },
    #[cfg(target_os = "linux")]
    Benchmark { name: "clock", amount: ("SECONDS", 600), runs_by_default: false, run: clock::run },
    #[cfg(target_os = "linux")]
    Benchmark { name: "idle", amount: ("SECONDS", 4), runs_by_default: false, run: idle::run },
    #[cfg(target_os = "linux")]
    Benchmark { name: "reload", amount: ("SAVES", 40), runs_by_default: true, run: reload::run },
    #[cfg(target_os = "linux")]
    Benchmark { name: "opening", amount: ("RUNS", 7), runs_by_default: true, run: opening::run },
    #[cfg(target_os = "linux")]
    Benchmark { name: "export", amount: ("RUNS", 5), runs_by_default: true, run: export::run },
    #[cfg(target_os = "linux")]
    Benchmark { name: "web", amount: ("SECONDS", 4), runs_by_default: true, run: templates::web::run },
    Benchmark { name: "templates", amount: ("RUNS", 3), runs_by_default: true, run: templates::run },
    Benchmark { name: "calls", amount: ("STEPS", 101), runs_by_default: true, run: calls::run },
    Benchmark { name: "network", amount: ("NOTES", 100), runs_by_default: true, run: network::run },
    Benchmark { name: "mixer", amount: ("ROUNDS", 31), runs_by_default: true, run: mixer::run },
    Benchmark { name: "tables", amount: ("RUNS", 9), runs_by_default: true, run: tables::run },
    Benchmark { name: "merge", amount: ("RUNS", 3), runs_by_default: true, run: merge::run },
    Benchmark { name: "edits", amount: ("EDITS", 41), runs_by_default: true, run: edits::run },
    Benchmark { name: "chart", amount: ("FRAMES", 600), runs_by_default: true, run: chart::run },
    Benchmark { name: "timeline", amount: ("FRAMES", 300), runs_by_default: true, run: timeline::run },
    Benchmark { name: "spreadsheet", amount: ("FRAMES", 300), runs_by_default: true, run: spreadsheet::run },
    Benchmark { name: "tunes", amount: ("RUNS", 5), runs_by_default: true, run: tunes::run },
    Benchmark { name: "scene", amount: ("FRAMES", 200), runs_by_default: true, run: scene::run },
    Benchmark { name: "commands", amount: ("RUNS", 5), runs_by_default: true, run: commands::run },
    Benchmark { name: "abi", amount: ("FRAMES", 200), runs_by_default: true, run: abi::run },
    Benchmark { name: "hot_reload", amount: ("BUILDS", 15), runs_by_default: true, run: hot_reload::run },
    Benchmark { name: "scripts", amount: ("STEPS", 600), runs_by_default: true, run: scripts::run },
    Benchmark { name: "agents", amount: ("CALLS", 41), runs_by_default: true, run: agents::run },
    Benchmark { name: "events", amount: ("SCANS", 20), runs_by_default: true, run: events::run },
    Benchmark { name: "event_edits", amount: ("EDITS", 15), runs_by_default: true, run: event_edits::run },
    Benchmark { name: "actors", amount: ("STEPS", 600), runs_by_default: true, run: actors::run },
    Benchmark { name: "grid", amount: ("BEATS", 120), runs_by_default: true, run: grid::run },
    Benchmark { name: "clusters", amount: ("STEPS", 200), runs_by_default: true, run: clusters::run },
    Benchmark { name: "stream", amount: ("MINUTES", 60), runs_by_default: true, run: stream::run },
    Benchmark { name: "formats", amount: ("RUNS", 5), runs_by_default: true, run: formats::run },
    Benchmark { name: "tempo", amount: ("RUNS", 1), runs_by_default: true, run: tempo::run },
];

fn choose(argument: &str) -> Option<(&'static Benchmark, usize)> {
    let (name, amount) = argument.split_once('=').map_or((argument, None), |(name, amount)| (name, Some(amount)));
    let benchmark = BENCHMARKS.iter().find(|benchmark| benchmark.name == name)?;
    let amount = amount.map_or(Some(benchmark.amount.1), |amount| amount.parse().ok().filter(|&amount| amount > 0))?;
    Some((benchmark, amount))
}

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let mut arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if arguments.is_empty() {
        arguments.extend(BENCHMARKS.iter().filter(|each| each.runs_by_default).map(|each| each.name.into()));
    }
    let Some(chosen) = arguments.iter().map(|argument| choose(argument)).collect::<Option<Vec<_>>>() else {
        let usage: Vec<_> = BENCHMARKS.iter().map(|each| format!("{}[={}]", each.name, each.amount.0)).collect();
        eprintln!("cannot run \"{}\"; the benchmarks are {}", arguments.join(" "), usage.join(", "));
        return ExitCode::from(2);
    };
    for (benchmark, amount) in chosen {
        println!("## {}={amount}", benchmark.name);
        (benchmark.run)(amount);
        println!();
    }
    ExitCode::SUCCESS
}
