//! What each kind of call on the game costs a script and a plugin, in a usual scene and in larger ones.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{Behavior, Component, Context, EntityId, Flag, PluginBuilder, Value, vec2};
use beatwright_project::MemoryFiles;
use beatwright_runtime::StepInput;
use beatwright_tests::program::plugins;
use beatwright_tests::simulation::Simulation;

use crate::figures::{heading, median_seconds, row};

/// Each size has so many entities, and so many rows in its table.
const SIZES: [usize; 3] = [100, 1_000, 10_000];
const CALLS_A_STEP: usize = 20;

/// What it is called, the script's line, and the plugin's. Each is given the scene's last entity and the call's number.
struct Use(&'static str, &'static str, fn(&Context<'_>, EntityId, usize));

const USES: [Use; 9] = [
    Use("Nothing", "", |_, _, _| {}),
    Use("Finding by name", "find(\"Last\")", |game, _, _| _ = black_box(game.find(EntityId::NONE, "Last"))),
    Use("Reading an output", "last.output(\"Health\")", |game, last, _| _ = black_box(game.output(last, "Health"))),
    Use("Moving", "last.move_to(n, 0)", |game, last, call| game.set_position(last, vec2(call as f32, 0.0))),
    Use("Changing a setting", "last.set(\"Corner Radius\", time() + n)", |game, last, call| {
        let setting = game.find_setting(last, "", "Corner Radius").expect("it is a shape");
        game.override_setting(setting, &(game.now().seconds() + call as f64).into()).expect("the value fits");
    }),
    Use("Reading a cell", "cell(\"Prices\", \"Last\", \"Cost\")", |game, _, _| {
        black_box(game.cell("Prices", "Last", "Cost"));
    }),
    Use("Sending a message", "send(\"Ping\")", |game, _, _| game.send("Ping", Value::Empty, game.now())),
    Use("Hiding or showing, once a step", "if n == 0 { last.hide(); last.show(); }", |game, last, call| {
        if call == 0 {
            [true, false].into_iter().for_each(|on| game.set_flag(last, Flag::HIDDEN, on, game.now()));
        }
    }),
    Use(
        "Spawning and despawning, once a step",
        "if n == 0 { if this.copy != () { this.copy.despawn(); } this.copy = last.spawn_copy(point(0, 0)); }",
        |game, last, call| {
            thread_local!(static COPY: Cell<EntityId> = const { Cell::new(EntityId::NONE) });
            if call == 0 {
                game.despawn(COPY.replace(game.spawn(last, EntityId::NONE, vec2(0.0, 0.0)).expect("it can be copied")));
            }
        },
    ),
];

/// Makes one kind of call in each step.
#[derive(Component)]
struct Caller {
    /// Which.
    #[setting]
    which: i64,
}

impl Behavior for Caller {
    fn step(&mut self, game: &Context<'_>) {
        let last = game.find(EntityId::NONE, "Last").expect("the scene has it");
        (0..CALLS_A_STEP).for_each(|call| USES[self.which as usize].2(game, last, call));
    }
}

/// The median seconds of a whole step.
fn step(size: usize, caller: &str, line: &str, steps: usize) -> f64 {
    let shapes = String::from_iter((1..size).map(|number| format!("[entities.e{number}.components.'basics.shape']\n")));
    let last = "[entities.last]\nname = 'Last'\ncomponents = { 'basics.shape' = {}, 'basics.health' = {} }";
    let scene = format!("format = 1\n[entities.caller]\ncomponents = {{ {caller} }}\n{shapes}{last}\n");
    let rows = String::from_iter((1..size).map(|number| format!("{{ _name = 'Row {number}', Cost = {number} }},\n")));
    let columns = "columns = [{ name = 'Cost', type = 'number' }]";
    let table = format!("format = 1\n{columns}\nrows = [\n{rows}{{ _name = 'Last', Cost = 0 }},\n]\n");
    let script = format!(
        "fn start() {{ this.copy = (); }} fn step() {{ let last = find(\"Last\"); for n in 0..{CALLS_A_STEP} {{ {line} }} }}"
    );
    let files = MemoryFiles::with(&[
        ("beatwright.toml", "format = 1\n"),
        ("Scenes/Play.scene", &scene),
        ("Tables/Prices.table", &table),
        ("Scripts/Caller.rhai", &script),
    ]);
    let mut registry = plugins();
    registry.add(None, LoadedPlugin::linked(PluginBuilder::new("test", "Test", "1").component::<Caller>().export()));
    let mut game = Simulation::with_plugins(Rc::new(registry), Arc::new(files), &[]);
    game.playback.game.keep_no_steps();
    let seconds =
        median_seconds(steps, |_| game.with(|playback, outside| playback.game.step(outside, StepInput::default())));
    assert_eq!(game.problems(), [""; 0]);
    seconds
}

pub fn run(steps: usize) {
    let columns = ["Call", "Script, 100", "1,000", "10,000", "Plugin, 100", "1,000", "10,000"];
    let caption = format!("A whole step with {CALLS_A_STEP} calls, in µs, by the number of entities and of rows:");
    heading(&caption, &columns);
    for (which, Use(name, line, _)) in USES.iter().enumerate() {
        let callers = [
            "'scripting.script' = { file = 'Scripts/Caller.rhai' }".into(),
            format!("'test.caller' = {{ which = {which} }}"),
        ];
        let seconds = callers.iter().flat_map(|caller| SIZES.map(|size| step(size, caller, line, steps)));
        row(name, seconds.map(|seconds| format!("{:.0}", seconds * 1e6)));
    }
}
