//! How long tunes take to compose, render and chart: those of the templates, and each style at its defaults.

use beatwright_synth::{Allowed, Tune};
use beatwright_tests::program::template;
use beatwright_time::Micros;

use crate::figures::{heading, median_seconds, millis, row};

const SHIPPED: [(&str, &str); 5] = [
    ("rhythm", "First Light"),
    ("rhythm", "Neon Avenue"),
    ("rhythm", "Overdrive"),
    ("rhythm", "Theme"),
    ("lanes", "Groove"),
];

fn measure(name: &str, recipe: &str, runs: usize) {
    let read = || Tune::parse(recipe).expect("the recipe is valid");
    let (tune, stems) = (read(), read().stems());
    let middle = Micros(tune.length().0 / 2);
    let times = [
        median_seconds(runs, |_| read()),
        median_seconds(runs, |_| tune.render()),
        median_seconds(runs, |_| tune.render_excerpt(middle..middle + Micros::from_millis(3000), |_| true)),
        median_seconds(runs, |_| tune.render_stems(&stems).for_each(|stem| drop(std::hint::black_box(stem)))),
        median_seconds(runs, |_| tune.chart()),
    ];
    row(name, [format!("{:.0}", tune.length().seconds())].into_iter().chain(times.map(millis)));
}

pub fn run(runs: usize) {
    let columns =
        ["Tune", "Length, s", "Reading and composing", "The mix", "3 s from the middle", "All stems", "The chart"];
    heading("Tunes, in ms (median):", &columns);
    for (project, song) in SHIPPED {
        let path = template(project).join(format!("Music/{song}.tune"));
        measure(song, &std::fs::read_to_string(path).expect("the template has the song"), runs);
    }
    let recipe = |style: &str| format!("format = 1\nstyle = \"{style}\"\n");
    let (style, _) = Tune::parse(&recipe("house")).expect("house is a style").settings().remove(0);
    if let Allowed::Choice(styles) = style.allowed {
        styles.iter().for_each(|style| measure(&format!("`{style}`, untuned"), &recipe(style), runs));
    }
}
