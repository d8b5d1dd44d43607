//! Crowds of the `action` template's enemies, fighting each other.

use std::time::Instant;

use beatwright_runtime::StepInput;
use beatwright_tests::simulation::{Simulation, files_of};

use crate::figures::{heading, median, millis, quantile, row};

const CROWDS: [usize; 5] = [250, 500, 1000, 2000, 4000];
/// Steps that are not timed, in which the fights begin.
const WARM_UP: usize = 120;

/// Pairs of foes on floors of ten actors each, which are `gap` apart. None can die, so the crowd keeps its size.
fn scene(actors: usize, gap: f32) -> String {
    let floor = |index: usize| ((index / 10 % 10) as f32 * 12.0 * gap, (index / 100) as f32 * 4.0);
    let actor = |index: usize| {
        let (x, y) = floor(index);
        let (file, tactic) = if index % 4 == 3 { ("Thrower", "Guard") } else { ("Slider", "Chase") };
        let team = ["Player", "Enemy"][index % 2];
        format!(
            "[entities.a{index}]\nposition = [{}, {}]\n[entities.a{index}.components.'actions.actor']\n\
             actions = 'Actions/{file}.actions'\nteam = '{team}'\ntactic = '{tactic}'\nsight = [6, 1.5]\n\
             [entities.a{index}.components.'basics.health']\nmax = 1000000\nteam = 'Enemy'\nflinches = false\n",
            x + ((index % 10) as f32 - 4.5) * gap,
            y + 1.25
        )
    };
    let slab = |index: usize| {
        let (x, y) = floor(index);
        let floor = format!("[entities.f{index}]\nposition = [{x}, {y}]\n");
        let wall = format!("[entities.w{index}]\nposition = [{}, {}]\n", x + 6.0 * gap, y + 2.0);
        let first = format!("[entities.v{index}]\nposition = [{}, {}]\n", x - 6.0 * gap, y + 2.0);
        let terrain = |id: &str, size: [f32; 2]| {
            format!("[entities.{id}{index}.components.'actions.terrain']\nsize = {size:?}\n")
        };
        floor
            + &terrain("f", [12.0 * gap, 1.0])
            + &wall
            + &terrain("w", [0.2, 4.0])
            + &first
            + &terrain("v", [0.2, 4.0])
    };
    let entities = (0..actors).map(actor).chain((0..actors).step_by(10).map(slab));
    format!("format = 1\n{}", String::from_iter(entities))
}

/// The seconds of each step and of each draw list, and the hits that were landed.
fn play(actors: usize, gap: f32, steps: usize) -> (Vec<f64>, Vec<f64>, f64) {
    let mut game = Simulation::new(files_of("action", &[("Scenes/Play.scene", &scene(actors, gap))]), &[]);
    game.playback.game.keep_no_steps();
    let timed = |_| {
        game.with(|playback, outside| {
            let start = Instant::now();
            playback.game.step(outside, StepInput::default());
            let (stepping, now) = (start.elapsed().as_secs_f64(), playback.game.times().now);
            std::hint::black_box(playback.game.draw(now, outside));
            (stepping, start.elapsed().as_secs_f64() - stepping)
        })
    };
    let (stepping, drawing) = Vec::from_iter((0..WARM_UP + steps).map(timed)).into_iter().skip(WARM_UP).unzip();
    assert_eq!(game.problems(), [""; 0]);
    let outputs = (0..actors).flat_map(|index| Vec::from_iter(game.playback.game.outputs(&format!("a{index}"))));
    let hits = outputs.filter(|(_, output, _)| output.name == "Hits").filter_map(|(.., hits)| hits.number()).sum();
    (stepping, drawing, hits)
}

pub fn run(steps: usize) {
    let columns = ["Actors", "Step, ms", "99th percentile, ms", "An actor, µs", "Draw list, ms", "Hits"];
    for (caption, gap) in [("Fights with room to move:", 2.0), ("Fights in a crush:", 0.5)] {
        heading(caption, &columns);
        for actors in CROWDS {
            let (stepping, drawing, hits) = play(actors, gap, steps);
            let each = format!("{:.2}", median(&stepping) * 1e6 / actors as f64);
            let [step, worst, draw] = [median(&stepping), quantile(&stepping, 0.99), median(&drawing)].map(millis);
            row(&actors.to_string(), [step, worst, each, draw, hits.to_string()]);
        }
    }
}
