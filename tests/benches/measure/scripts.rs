//! What a script costs to step and to reload, beside GDScript doing the same work in `godot/orbit.gd`.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{Behavior, Color, Component, Context, EntityId, PluginBuilder, SettingHandle};
use beatwright_project::MemoryFiles;
use beatwright_runtime::StepInput;
use beatwright_tests::program::plugins;
use beatwright_tests::simulation::Simulation;

use crate::figures::{heading, median_seconds, row};

const SCRIPT: &str = "Scripts/Orbit.rhai";
const SCENE: &str = "Scenes/Play.scene";
const RELOADS: usize = 20;

const ORBIT: &str = r#"
setting("Speed", 1.0);
state("angle", 0.0);
state("laps", 0);

fn step(seconds) {
    this.angle += this.speed * seconds;
    let beat = beats();
    let radius = 2.0 + (beat - floor(beat)) * 0.5;
    me().move_to(cos(this.angle) * radius, sin(this.angle) * radius);
    if this.angle > 6.25 {
        this.angle -= 6.25;
        this.laps += 1;
    }
}
"#;

/// The script, with code that prints a number once.
fn printing(version: usize) -> String {
    let print = format!("if this.version != {version} {{ this.version = {version}; print(\"version {version};\"); }}");
    format!("state(\"version\", 0);{}", ORBIT.replace("let beat", &format!("{print} let beat")))
}

fn scene(entities: usize) -> String {
    let entity = |number| format!("[entities.e{number}.components.\"scripting.script\"]\nfile = \"{SCRIPT}\"\n");
    "format = 1\n".to_owned() + &(0..entities).map(entity).collect::<String>()
}

fn step(game: &mut Simulation) {
    game.with(|playback, outside| playback.game.step(outside, StepInput::default()));
}

/// The median seconds of a whole step, and of taking a saved script in and stepping with it.
fn ours(entities: usize, steps: usize) -> [f64; 2] {
    let files = MemoryFiles::with(&[("beatwright.toml", "format = 1\n"), (SCENE, &scene(entities)), (SCRIPT, ORBIT)]);
    let mut game = Simulation::new(Arc::new(files), &[]);
    game.playback.game.keep_no_steps();
    let stepping = median_seconds(steps, |_| step(&mut game));
    assert!(game.playback.game.world_transform("e0").is_some_and(|place| place.origin.y != 0.0), "the script ran");
    let reloading = median_seconds(RELOADS, |run| {
        game.save_file(SCRIPT, &printing(run + 1));
        step(&mut game);
    });
    assert!(game.playback.game.log().printed.iter().any(|line| line.text == format!("version {RELOADS};")));
    assert_eq!(game.problems(), [""; 0]);
    [stepping, reloading]
}

/// Changes the corners and the colour of every shape in each step, as level events do.
#[derive(Component)]
struct Animator {
    #[cache]
    settings: Vec<[SettingHandle; 2]>,
}

impl Behavior for Animator {
    fn prepare(&mut self, game: &Context<'_>) {
        let find = |entity, name| game.find_setting(entity, "Shape", name).ok();
        let entities = game.children(EntityId::NONE).into_iter();
        self.settings =
            entities.filter_map(|entity| Some([find(entity, "Corner Radius")?, find(entity, "Color")?])).collect();
    }

    fn step(&mut self, game: &Context<'_>) {
        let seconds = game.now().seconds();
        let values = [seconds.into(), Color::hex((seconds * 1000.0) as u32).into()];
        for (setting, value) in self.settings.iter().flat_map(|settings| settings.iter().zip(&values)) {
            game.override_setting(*setting, value).expect("the value fits");
        }
    }
}

/// The median seconds of a step that overrides two settings of each of so many shapes.
fn overriding(shapes: usize, steps: usize) -> f64 {
    let mut registry = plugins();
    registry.add(None, LoadedPlugin::linked(PluginBuilder::new("test", "Test", "1").component::<Animator>().export()));
    let shape = |number| format!("[entities.e{number}.components.\"basics.shape\"]\n");
    let scene =
        format!("format = 1\n[entities.a.components.\"test.animator\"]\n{}", String::from_iter((0..shapes).map(shape)));
    let files = MemoryFiles::with(&[("beatwright.toml", "format = 1\n"), (SCENE, &scene)]);
    let mut game = Simulation::with_plugins(Rc::new(registry), Arc::new(files), &[]);
    let stepping = median_seconds(steps.max(2), |_| step(&mut game));
    assert!(game.draw().items.iter().filter(|item| item.radius > 0.0).count() == shapes, "the overrides show");
    stepping
}

#[cfg(target_os = "linux")]
mod on_a_desk {
    use std::path::Path;
    use std::process::Command;

    use beatwright_platform::disk::Folder;
    use beatwright_project::Files;
    use beatwright_tests::desk::{Desk, Priority, now, sleep};

    use super::{RELOADS, SCENE, SCRIPT, printing, scene};
    use crate::figures::median;

    /// As [`super::ours`], from its first node's step to its last's, and for `Script.reload` alone.
    pub fn godot(entities: usize, steps: usize) -> [f64; 2] {
        let (desk, mut command) = (Desk::new(Priority::Ordinary), Command::new("godot3-runner"));
        command.args(["--resolution", "320x200", "--script", "res://orbits.gd", "--path"]);
        command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/godot")).env("RESULT", desk.path("godot.json"));
        command.env("ENTITIES", entities.to_string()).env("STEPS", steps.to_string());
        desk.open(command).0.finish();
        let result = desk.json("godot.json");
        assert!(result["angle"].as_f64() > Some(0.0), "the script ran");
        ["steps", "reloads"].map(|name| {
            let times = result[name].as_array().into_iter().flatten();
            median(&times.map(|time| time.as_f64().expect("the new code ran")).collect::<Vec<_>>())
        })
    }

    /// The median seconds from the start of a save until a game in a window has printed from the new code.
    pub fn saving(entities: usize) -> f64 {
        let (desk, script) = (Desk::new(Priority::Ordinary), format!("game/{SCRIPT}"));
        std::fs::create_dir(desk.path("game")).expect("a scratch folder can be made");
        for (path, text) in
            [("beatwright.toml", "format = 1\n".into()), (SCENE, scene(entities)), (SCRIPT, printing(0))]
        {
            Folder::new(desk.path("game")).write(path, text.as_bytes()).expect("a scratch folder can be written");
        }
        let (game, window) = desk.open(desk.beatwright(&["play", "game", "--size", "320x200"]));
        sleep(2.0);
        let save = |version| {
            sleep(0.2 + 0.1 * fastrand::f64());
            let saved = desk.save_by_rename(&script, &printing(version));
            while !game.errors().contains(&format!("version {version};")) {
                assert!(now() - saved < 5.0, "the save was not noticed: {}", game.errors());
                sleep(0.0005);
            }
            now() - saved
        };
        let delays: Vec<_> = (1..=RELOADS).map(save).collect();
        desk.display.close(window);
        game.finish();
        median(&delays)
    }
}

pub fn run(steps: usize) {
    let micros = |seconds: f64| format!("{:.1}", seconds * 1e6);
    heading(
        "Medians, in µs:",
        &["Scripted entities", "Engine", "A step", "Reloading", "From a save to the new code's output"],
    );
    for entities in [1, 1000] {
        let ours = ours(entities, steps);
        #[cfg(not(target_os = "linux"))]
        row(&format!("{entities} | Beatwright"), ours.map(micros));
        #[cfg(target_os = "linux")]
        {
            let godot = on_a_desk::godot(entities, steps);
            row(&format!("{entities} | Beatwright"), [ours[0], ours[1], on_a_desk::saving(entities)].map(micros));
            row(&format!("{entities} | Godot 3"), godot.map(micros));
            row(
                &format!("{entities} | Godot's time over ours"),
                [0, 1].map(|at| format!("{:.2}", godot[at] / ours[at])),
            );
        }
    }
    println!("\nA step in which a plugin overrides 5,000 settings takes {} µs.", micros(overriding(2500, steps)));
}
