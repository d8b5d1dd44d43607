//! A Beat Grid with a crowd on a large level: its steps and frames, loading it, and painting on it.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use beatwright_project::{InlineJobs, MemoryFiles, Project, SaveData};
use beatwright_runtime::{Deed, Game, Outside, Setup, StepInput, time_of_step};
use beatwright_tests::program::shared_plugins;
use beatwright_tests::studio::Studio;

use crate::figures::{heading, median_seconds, millis, quantile, row};

/// The metronome's 120 BPM.
const STEPS_A_BEAT: usize = 30;
/// Enemies decide their moves halfway between beats. Each snapshot is made to fall on such a step too.
const PLANNING_STEP: usize = STEPS_A_BEAT / 2;
const SCENE: &str = r#"format = 1
[entities.grid.components."beat_grid.beat_grid"]
level = "Level"
tiles = "Tiles"
[entities.player.components."beat_grid.grid_player"]
[entities.player.components."basics.health"]
max = 1000000
[entities.camera.components."basics.camera"]
follow = "player"
[entities.indicator.components."beat_grid.beat_indicator"]
"#;
/// Its chasers move on every beat and see the whole level, so each beat needs the distance to every tile.
const TILES: &str = r#"format = 1
columns = [{ name = "Moves", type = "text" }, { name = "Sight", type = "integer" }]
rows = [{ _name = "Chaser", Moves = "chase", Sight = 0 }]
"#;

#[derive(Clone, Copy)]
struct Size {
    side: usize,
    enemies: usize,
    chasers: usize,
}

impl Size {
    fn name(self) -> String {
        format!("{0}x{0}, {1} enemies, {2} chasing", self.side, self.enemies, self.chasers)
    }

    /// A fifth of the tiles are walls, at random.
    fn files(self) -> Arc<MemoryFiles> {
        let (random, side) = (&mut fastrand::Rng::with_seed(1), self.side);
        let mut tiles: Vec<_> = (0..side * side).map(|_| if random.f64() < 0.2 { "Wall" } else { "Floor" }).collect();
        let middle = side / 2 * side + side / 2;
        let mut places: Vec<_> = (0..tiles.len()).filter(|place| place.abs_diff(middle) > 4).collect();
        random.shuffle(&mut places);
        for (number, place) in places.into_iter().take(self.enemies).enumerate() {
            tiles[place] = if number < self.chasers { "Chaser" } else { ["Pacer", "Climber"][number % 2] };
        }
        tiles[middle - 4..=middle + 4].fill("Floor");
        tiles[middle] = "Start";
        let line = |(place, tile): (usize, &&str)| {
            let [x, y] = [place % side, place / side].map(|at| at as i64 - side as i64 / 2);
            format!("  {{ _name = \"Tile {x}, {y}\", X = {x}, Y = {y}, Tile = \"{tile}\" }},\n")
        };
        let columns =
            r#"{ name = "X", type = "integer" }, { name = "Y", type = "integer" }, { name = "Tile", type = "text" }"#;
        let rows = String::from_iter(tiles.iter().enumerate().map(line));
        let level = format!("format = 1\ncolumns = [{columns}]\nrows = [\n{rows}]\n");
        let files = [
            ("beatwright.toml", "format = 1\n"),
            ("Play.scene", SCENE),
            ("Tiles.table", TILES),
            ("Level.table", &level),
        ];
        Arc::new(MemoryFiles::with(&files))
    }
}

const SIZES: [Size; 4] = [
    Size { side: 16, enemies: 10, chasers: 5 },
    Size { side: 256, enemies: 1000, chasers: 500 },
    Size { side: 256, enemies: 1000, chasers: 1000 },
    Size { side: 600, enemies: 10_000, chasers: 5000 },
];

/// The seconds that the whole game takes to step and to draw, in each frame of so many beats.
fn frames(size: Size, beats: usize) -> Vec<f64> {
    let project = &mut Project::open(size.files(), Arc::new(InlineJobs)).expect("the project opens");
    let (saves, mut game) = (&mut SaveData::default(), Game::new(shared_plugins(), Setup::default()));
    let frame = |step: usize| {
        // The metronome starts in the second step.
        let (beat, into_beat) = (step.saturating_sub(1) / STEPS_A_BEAT, step.saturating_sub(1) % STEPS_A_BEAT);
        game.keep_snapshots_every(if into_beat == PLANNING_STEP { 1 } else { usize::MAX });
        let (outside, now) = (&mut Outside { project, saves }, time_of_step(step));
        let control = ["ArrowRight", "ArrowLeft"][beat % 2].parse().expect("the key exists");
        let deeds = [true, false].map(|down| (now, Deed::Button { control, device: 0, down }));
        let deeds = if into_beat == 1 { deeds.into() } else { Vec::new() };
        let start = Instant::now();
        game.step(outside, StepInput { input_until: now, schedulable: now, resumed: false, deeds });
        black_box(game.draw(now, outside));
        start.elapsed().as_secs_f64()
    };
    let seconds = (0..=(beats + 1) * STEPS_A_BEAT).map(frame).skip(1 + STEPS_A_BEAT).collect();
    let count = |output| game.output("grid", output).and_then(|value| value.integer());
    assert_eq!((count("Perfects"), game.problems().next()), (Some(beats as i64 + 1), None));
    assert_eq!(count("Enemies Left").zip(count("Defeated")).map(|(left, gone)| left + gone), Some(size.enemies as i64));
    seconds
}

fn editing() {
    heading("In the editor, without painting the window:", &["Level", "Opening, ms", "A stroke, ms", "Undo, ms"]);
    for size in [SIZES[0], SIZES[1]] {
        let files = size.files();
        let opening = median_seconds(3, |_| Studio::with_plugins(shared_plugins(), files.clone()));
        let mut studio = Studio::with_plugins(shared_plugins(), files);
        studio.run("PaintLevel.Set", &[("property", "Tile"), ("value", "Coin")]);
        let stroke = median_seconds(5, |run| {
            studio.run("PaintLevel.Point", &[("canvas", "World"), ("at", &format!("{run}, 3"))])
        });
        let undo = median_seconds(5, |_| studio.run("Edit.Undo", &[]));
        row(&size.name(), [opening, stroke, undo].map(millis));
    }
}

pub fn run(beats: usize) {
    let columns = ["Level", "Any frame, median", "The frame in which enemies decide, median", "p99", "Longest of all"];
    heading("The whole game's step and draw list, in ms. A tenth of a frame is 1.67.", &columns);
    for size in SIZES {
        let all = frames(size, beats);
        let deciding: Vec<_> = all.iter().copied().skip(PLANNING_STEP).step_by(STEPS_A_BEAT).collect();
        let figures = [quantile(&all, 0.5), quantile(&deciding, 0.5), quantile(&deciding, 0.99), quantile(&all, 1.0)];
        row(&size.name(), figures.map(|seconds| format!("{:.3}", seconds * 1e3)));
    }
    editing();
}
