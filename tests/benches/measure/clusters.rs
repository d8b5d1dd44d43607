//! What it costs to cluster drops and collisions, alone and as a game's step, beside a search of every circle.

use std::rc::Rc;

use beatwright_adaptive_audio::clusters::{Flocks, Keeping, Likeness, Splashes};
use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{Behavior, Component, Context, PluginBuilder, Vec2, vec2};
use beatwright_runtime::StepInput;
use beatwright_tests::program::plugins;
use beatwright_tests::simulation::{Simulation, files_of};

use crate::figures::{heading, median_seconds, millis, row};

const LIKENESS: Likeness = Likeness { reach: 1.5, tolerance: 1.0 };
const KEEPING: Keeping = Keeping { steps: 9, start_radius: 0.5, growth: 0.03, most_radius: 3.0 };
/// The level is as much wider as there are more drops, so that each screen of it is alike.
const DROPS_A_SCREEN: f32 = 10_000.0;

/// Drops in eddies or, as the worst case, each going its own way.
fn drops(count: usize, is_chaos: bool) -> Vec<(Vec2, Vec2)> {
    let (mut random, width) = (fastrand::Rng::with_seed(1), 16.0 * (count as f32 / DROPS_A_SCREEN).max(1.0));
    let drop = |_| {
        let (place, own) = (vec2(random.f32() * width - 8.0, random.f32() * 9.0 - 4.5), [random.f32(), random.f32()]);
        let [x, y] = own.map(|own| (own - 0.5) * if is_chaos { 16.0 } else { 1.0 });
        (place, vec2(x + 5.0 * (place.y * 0.6).sin(), y + 5.0 * (place.x * 0.6).cos()))
    };
    (0..count).map(drop).collect()
}

/// The drops as they are in a step: each swings along its velocity.
fn at_step(drops: &[(Vec2, Vec2)], step: usize) -> impl Iterator<Item = (Vec2, Vec2)> {
    let along = 0.3 * (step as f32 / 18.0).sin();
    drops.iter().map(move |&(place, way)| (vec2(place.x + way.x * along, place.y + way.y * along), way))
}

/// The plain way: each drop joins the first like circle that holds it, or starts one.
fn by_search(drops: impl Iterator<Item = (Vec2, Vec2)>) -> usize {
    let distance = |one: Vec2, other: Vec2| (one.x - other.x).powi(2) + (one.y - other.y).powi(2);
    let mut circles: Vec<(Vec2, Vec2, f32, u32)> = Vec::new();
    for (place, way) in drops {
        let holds = |circle: &&mut (Vec2, Vec2, f32, u32)| {
            distance(circle.0, place) <= LIKENESS.reach.powi(2) && distance(circle.1, way) <= circle.2
        };
        match circles.iter_mut().find(holds) {
            Some(circle) => circle.3 += 1,
            None => circles.push((place, way, (LIKENESS.tolerance + 0.4 * way.x.hypot(way.y)).powi(2), 1)),
        }
    }
    circles.len()
}

/// A stranger's drops.
#[derive(Component)]
struct Rain {
    #[setting]
    count: u32,
    #[output(default = "Water")]
    cluster_kind: String,
    #[output]
    points: Vec<Vec2>,
    #[output]
    velocities: Vec<Vec2>,
    #[state]
    steps: usize,
    #[cache]
    drops: Vec<(Vec2, Vec2)>,
}

impl Behavior for Rain {
    fn prepare(&mut self, _: &Context<'_>) {
        self.drops = drops(self.count as usize, false);
    }

    fn step(&mut self, _: &Context<'_>) {
        self.steps += 1;
        (self.points, self.velocities) = at_step(&self.drops, self.steps).unzip();
    }
}

fn step_seconds(game: &mut Simulation, steps: usize) -> f64 {
    game.playback.game.keep_no_steps();
    let seconds =
        median_seconds(steps, |_| game.with(|playback, outside| playback.game.step(outside, StepInput::default())));
    assert_eq!(game.problems(), [""; 0]);
    seconds
}

/// A whole step of a game in which a plugin publishes the drops, and a Cluster Sound gathers and plays them.
fn in_game(count: usize, steps: usize) -> f64 {
    let scene = format!(
        "format = 1\n[entities.rain.components.\"bench.rain\"]\ncount = {count}\n\
         [entities.rain.components.\"adaptive_audio.cluster_sound\"]\nevent = \"Sounds/Rushing.sound\"\n"
    );
    let mut registry = plugins();
    let rain = PluginBuilder::new("bench", "Bench", "1.0.0").component::<Rain>().export();
    registry.add(None, LoadedPlugin::linked(rain));
    let mut game =
        Simulation::with_plugins(Rc::new(registry), files_of("adaptive-music", &[("Scenes/Play.scene", &scene)]), &[]);
    let seconds = step_seconds(&mut game, steps);
    assert_eq!((game.number("rain", "Things"), game.number("rain", "Sounding")), (count as f64, 5.0));
    seconds
}

pub fn run(steps: usize) {
    let columns = ["Drops", "Eddies", "Plain search", "Chaos", "Plain search", "Collisions", "A game's step"];
    heading(&format!("Clustering, in ms a step: median of {steps}"), &columns);
    for count in [100, 1000, 10_000, 30_000, 100_000] {
        let mut cells = Vec::new();
        for is_chaos in [false, true] {
            let (drops, mut flocks) = (drops(count, is_chaos), Flocks::default());
            cells.push(median_seconds(steps, |step| flocks.gather(at_step(&drops, step), LIKENESS)));
            cells.push(median_seconds(steps.min(9), |step| by_search(at_step(&drops, step))));
        }
        // A ninth of them in each step, so that as many are being kept as there are drops.
        let (hits, mut splashes) = (drops(count, false), Splashes::default());
        let ninth = |step: usize| hits.iter().skip(step % 9).step_by(9).map(|(place, way)| (*place, way.x > 4.0));
        cells.push(median_seconds(steps, |step| splashes.gather(ninth(step), KEEPING)));
        cells.push(in_game(count, steps));
        row(&count.to_string(), cells.into_iter().map(millis));
    }
    let mut game = Simulation::new(files_of("adaptive-music", &[]), &[]);
    game.playback.game.autoplay = true;
    game.run_until(40.0);
    let seconds = step_seconds(&mut game, steps);
    println!("\nA step of the template, with {} drops of water: {} ms", game.number("Water", "Drops"), millis(seconds));
}
