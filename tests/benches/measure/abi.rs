//! Stepping and drawing 10,000 components of a loaded library, beside the same code called directly.

#[path = "../../fixtures/dots.rs"]
mod dots;

use std::hint::black_box;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use beatwright_plugin::abi::*;
use beatwright_plugin::network::NetworkStatus;
use beatwright_plugin::time::*;
use beatwright_plugin::*;
use beatwright_project::{InlineJobs, Project, SaveData};
use beatwright_runtime::{Game, Outside, Registry, Setup, StepInput, time_of_step};
use beatwright_tests::simulation::files_of;

use crate::figures::{heading, median, row};
use dots::{Bouncer, Pulser};

const COUNT: usize = 10_000;

/// The least that a host can do, so that it hides none of the calls' cost. It finds a component's outputs by its entity and
/// keeps them, keeps what is drawn, and knows the music.
#[derive(PartialEq)]
struct BareHost {
    outputs: Vec<Vec<Value>>,
    drawn: DrawList,
    music: Music,
}

macro_rules! host_function {
    (publish $($signature:tt)*) => {
        fn publish(&mut self, entity: EntityId, outputs: Published<'_>) {
            outputs.write_into(&mut self.outputs[entity.0 as usize]);
        }
    };
    (draw $($signature:tt)*) => {
        fn draw(&mut self, list: Drawn<'_>) {
            list.add_to(&mut self.drawn);
        }
    };
    (music $($signature:tt)*) => {
        fn music(&mut self) -> Music {
            self.music
        }
    };
    ($name:ident($($type:ty),*) $($result:ty)?) => {
        fn $name(&mut self, $(_: $type),*) $(-> $result)? {
            unreachable!("a dot calls no other")
        }
    };
}

macro_rules! bare_host {
    ($(#[$doc:meta] trait $subject:ident { $(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)* })*) => {$(
        impl $subject for BareHost {
            $(host_function!($name($($type),*) $($result)?);)*
        }
    )*};
}

host_functions!(bare_host);

fn speed_of(index: usize) -> Value {
    (1.0 + (index % 97) as f64 / 10.0).into()
}

/// The components, each on the heap and with its entity's standing, and their host.
struct Scene<C> {
    components: Vec<(C, Standing)>,
    host: BareHost,
}

impl<C> Scene<C> {
    fn new(make: impl Fn(&Value) -> C) -> Self {
        let standing = |index| Standing { entity: EntityId(index as u64), shown: true, ..Standing::NOWHERE };
        let components = (0..COUNT).map(|index| (make(&speed_of(index)), standing(index))).collect();
        Self {
            components,
            host: BareHost {
                outputs: vec![Vec::new(); COUNT],
                drawn: DrawList::default(),
                music: black_box(Music::SILENCE),
            },
        }
    }
}

/// A component's calls with no table, no virtual call and no panic guard: the compiler sees both sides.
trait Direct: Component {
    fn step(&mut self, entity: EntityId, times: &Times, host: &mut BareHost);
    fn draw(&self, entity: EntityId, times: &Times, host: &mut BareHost);
}

impl BareHost {
    fn keep(&mut self, entity: EntityId, outputs: &[Value]) {
        outputs.clone_into(&mut self.outputs[entity.0 as usize]);
    }

    fn circle(&mut self, entity: EntityId, center: Vec2, diameter: f32, color: Color) {
        self.drawn
            .items
            .push(DrawItem { entity, ..DrawItem::new(Shape::ELLIPSE, center, vec2(diameter, diameter), color) });
    }
}

impl Direct for Bouncer {
    fn step(&mut self, entity: EntityId, _: &Times, host: &mut BareHost) {
        self.fly();
        host.keep(entity, &[self.position.into(), self.bounces.into()]);
    }

    fn draw(&self, entity: EntityId, _: &Times, host: &mut BareHost) {
        host.circle(entity, self.position, Self::DIAMETER, self.color);
    }
}

impl Direct for Pulser {
    fn step(&mut self, entity: EntityId, times: &Times, host: &mut BareHost) {
        self.follow(host.music, times);
        host.keep(entity, &[self.beats.into(), self.swell.into()]);
    }

    fn draw(&self, entity: EntityId, times: &Times, host: &mut BareHost) {
        for (diameter, color) in self.circles(Clock::new(host.music, &self.map, times), times.now) {
            host.circle(entity, Vec2::default(), diameter, color);
        }
    }
}

fn run_directly(Scene { components, host }: &mut Scene<Box<impl Direct>>, phase: Phase, times: &Times) {
    let shown = components.iter_mut().filter(|(_, standing)| standing.shown);
    if phase == Phase::STEP {
        shown.for_each(|(component, standing)| component.step(standing.entity, times, host));
    } else {
        host.drawn.clear();
        shown.for_each(|(component, standing)| component.draw(standing.entity, times, host));
    }
}

fn run_through_abi(Scene { components, host }: &mut Scene<Instance>, code: ComponentType, phase: Phase, times: Times) {
    let mut batch = code.batch(components.len());
    for (instance, standing) in components.iter_mut().filter(|(_, standing)| standing.shown) {
        batch.add(instance, *standing);
    }
    if phase == Phase::DRAW {
        host.drawn.clear();
    }
    batch.run(phase, &Frame { times, ..Frame::default() }, host);
}

/// A real game of as many entities.
fn whole_runtime(plugin: LoadedPlugin, key: &str) -> impl FnMut(Phase) -> usize {
    let entity = |index| format!("[entities.e{index}.components.\"dots.{key}\"]\nspeed = {}\n", speed_of(index));
    let scene: String = ["format = 1\n".into()].into_iter().chain((0..COUNT).map(entity)).collect();
    let files = files_of("empty", &[("Scenes/Main.scene", &scene)]);
    let (mut project, mut saves) = (Project::open(files, Arc::new(InlineJobs)).expect("it opens"), SaveData::default());
    let mut registry = Registry::default();
    registry.add(None, Ok(plugin));
    let mut game = Game::new(Rc::new(registry), Setup::default());
    move |phase| {
        let (outside, now) = (&mut Outside { project: &mut project, saves: &mut saves }, time_of_step(game.steps()));
        match phase {
            Phase::STEP => game.step(outside, StepInput { input_until: now, ..StepInput::default() }),
            _ => _ = game.draw(now, outside),
        }
        game.drawn().items.len()
    }
}

/// Adds the microseconds of one step and of one drawing.
fn time_frame(micros: &mut [Vec<f64>; 2], mut run: impl FnMut(Phase)) {
    for (phase, micros) in [Phase::STEP, Phase::DRAW].into_iter().zip(micros) {
        let start = Instant::now();
        run(black_box(phase));
        micros.push(start.elapsed().as_secs_f64() * 1e6);
    }
}

fn compare<T: Direct>(plugin: &LoadedPlugin, frames: usize) {
    let ComponentInfo { key, name, .. } = T::info();
    let code =
        plugin.types[plugin.info.components.iter().position(|info| info.key == key).expect("the library has it")];
    let mut direct = Scene::new(|speed| {
        let mut component = Box::new(T::create());
        assert!(component.set(0, speed));
        component
    });
    let mut loaded = Scene::new(|speed| {
        let mut instance = code.create().expect("it can be made");
        assert!(instance.set(0, speed));
        instance
    });
    let (mut runtime, mut micros) = (whole_runtime(plugin.clone(), &key), [(); 3].map(|()| [Vec::new(), Vec::new()]));
    // They take turns, so that a busy moment slows both.
    for frame in 0..frames {
        let times = Times { now: time_of_step(frame), ..Times::default() };
        time_frame(&mut micros[0], |phase| run_directly(&mut direct, phase, &times));
        time_frame(&mut micros[1], |phase| run_through_abi(&mut loaded, code, phase, times));
    }
    (0..frames).for_each(|_| time_frame(&mut micros[2], |phase| _ = runtime(phase)));
    assert!(
        direct.host == loaded.host && runtime(Phase::DRAW) == direct.host.drawn.items.len(),
        "they did the same work"
    );
    let medians = micros.map(|phases| phases.map(|micros| median(&micros)));
    for (how, [step, draw]) in ["directly", "through the ABI", "in the whole runtime"].into_iter().zip(medians) {
        let ratio = format!("{:.2}", (step + draw) / medians[0].iter().sum::<f64>());
        row(
            &format!("{name}, {how}"),
            [step, draw, step + draw].map(|micros| format!("{micros:.0}")).into_iter().chain([ratio]),
        );
    }
}

pub fn run(frames: usize) {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let library = beatwright_tests::fixtures::build("dots", folder.path(), &["-C", "opt-level=3"]);
    let plugin = beatwright_platform::libraries::load(&library).expect("the library loads");
    heading("10,000 components, the median frame:", &["Called", "Step, µs", "Draw, µs", "Both, µs", "Times direct"]);
    compare::<Bouncer>(&plugin, frames);
    compare::<Pulser>(&plugin, frames);
}
