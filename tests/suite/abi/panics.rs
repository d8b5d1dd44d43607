//! A panic in any call switches off that one component, and says where it was.

use std::process::Command;
use std::rc::Rc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{
    Behavior, Canvas, Component, Context, Field, FieldKind, Planner, PluginBuilder, SavedState, Value,
};
use beatwright_runtime::Registry;
use beatwright_session::panels::PanelKind;
use beatwright_tests::program::beatwright;
use beatwright_tests::simulation::{Simulation, files_of};
use beatwright_tests::studio::Studio;

use super::{assert_has, registry_with};

const LINE_OF_THE_PANIC: u32 = line!() + 2;
fn melt(call: &str) -> ! {
    panic!("it melted in {call}")
}

/// The call to panic in.
#[derive(Default)]
struct Weakness(String);

impl Weakness {
    fn meet(&self, call: &str) {
        if self.0 == call {
            melt(call);
        }
    }
}

impl Field for Weakness {
    const KIND: FieldKind = FieldKind::Text;

    fn to_value(&self) -> Value {
        self.0.as_str().into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(Self(value.to_string())).inspect(|weakness| weakness.meet("set"))
    }
}

#[derive(Component)]
struct Candle {
    #[setting]
    weakness: Weakness,
    #[output]
    steps: i64,
}

impl Behavior for Candle {
    fn prepare(&mut self, _: &Context<'_>) {
        self.weakness.meet("prepare");
    }

    fn step(&mut self, _: &Context<'_>) {
        self.weakness.meet("step");
        self.steps += 1;
    }

    fn draw(&self, _: &mut Canvas<'_>) {
        self.weakness.meet("draw");
    }

    fn plan(&self, _: &Planner<'_>) {
        self.weakness.meet("plan");
    }
}

#[derive(Component)]
struct Unlit {
    #[cache(default = Some("create").filter(|call| melt(call)).is_some())]
    _never: bool,
}

impl Behavior for Unlit {}

/// A candle whose saving and loading are written by hand, since derived ones do not panic.
struct Wax(Candle);

impl Component for Wax {
    type Action = beatwright_plugin::NoActions;
    const VERSION: u32 = 0;
    const SETTING_COUNT: usize = Candle::SETTING_COUNT;

    fn heading() -> beatwright_plugin::ComponentInfo {
        beatwright_plugin::ComponentInfo { key: "wax".into(), name: "Wax".into(), ..Candle::info() }
    }

    fn declared(&self) -> beatwright_plugin::ComponentInfo {
        Self::heading()
    }

    fn create() -> Self {
        Self(Candle::create())
    }

    fn set(&mut self, setting: usize, value: &Value) -> bool {
        self.0.set(setting, value)
    }

    fn each_output(&self, take: &mut impl FnMut(Value)) {
        self.0.each_output(take);
    }

    fn save(&self) -> serde_json::Result<serde_json::Value> {
        self.0.weakness.meet("save");
        self.0.save()
    }

    fn load(&mut self, state: SavedState) -> serde_json::Result<()> {
        self.0.weakness.meet("load");
        self.0.load(state)
    }
}

impl Behavior for Wax {}

fn registry() -> Rc<Registry> {
    let plugin = PluginBuilder::new("wick", "Wick", "1").component::<Candle>().component::<Unlit>().component::<Wax>();
    registry_with(LoadedPlugin::linked(plugin.export()))
}

/// The weak one stands between two that are sound.
fn scene(component: &str, call: &str) -> String {
    let weakness = if call == "create" { String::new() } else { format!("weakness = \"{call}\"\n") };
    let sound = |name| format!("[entities.{name}.components.\"wick.candle\"]\n");
    format!(
        "format = 1\n{}[entities.Weak.components.\"wick.{component}\"]\n{weakness}{}",
        sound("Before"),
        sound("After")
    )
}

fn place(call: &str) -> String {
    format!("panicked at {}:{LINE_OF_THE_PANIC}: it melted in {call}", file!())
}

#[test]
fn a_panic_in_any_call_names_its_line_and_spares_the_other_components() {
    let of_candle = ["set", "prepare", "step", "draw", "plan"].map(|call| ("Candle", call));
    for (component, call) in of_candle.into_iter().chain([("Unlit", "create"), ("Wax", "save"), ("Wax", "load")]) {
        let files = files_of("empty", &[("Scenes/Main.scene", &scene(&component.to_lowercase(), call))]);
        let mut game = Simulation::with_plugins(registry(), files, &[]);
        game.playback.game.autoplay = true;
        game.playback.game.keep_snapshots();
        game.run_until(1.5);
        game.draw();
        game.with(|playback, outside| playback.game.seek(70, outside));
        let [problem] = &game.problems()[..] else { panic!("{call}: {:?}", game.problems()) };
        assert_has(problem, &[&format!("Scenes/Main.scene:3: Weak > {component}: it broke down"), &place(call)]);
        assert_eq!(["Before", "After"].map(|name| game.number(name, "Steps")), [70.0; 2], "{call}");
    }
}

#[test]
fn output_shows_a_panic_while_the_game_plays_on() {
    let mut studio =
        Studio::with_plugins(registry(), files_of("empty", &[("Scenes/Main.scene", &scene("candle", "step"))]));
    studio.run("Game.Play", &[]);
    studio.wait(0.5);
    assert_has(&studio.shows(PanelKind::Output, "Problems"), &["Weak > Candle", &place("step")]);
    assert!(studio.output("After", "Steps").integer() > Some(20));
}

#[test]
fn a_librarys_panic_is_in_the_run_report_and_is_printed_only_as_that_problem() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("beatwright.toml"), "format = 1\n").unwrap();
    std::fs::write(folder.path().join("Main.scene"), "format = 1\n[entities.Bomb.components.\"faulty.doomed\"]\n")
        .unwrap();
    let mut play = beatwright(folder.path());
    play.current_dir(&folder).env_remove("FIXTURE");
    play.args(["play", ".", "--headless", "--seconds", "1", "--report", "report.json", "--plugin"])
        .arg(&*super::check::FAULTY);
    let complaints = String::from_utf8(play.output().unwrap().stderr).unwrap();
    let report: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("report.json")).unwrap()).unwrap();
    let warning = report["warnings"][0].as_str().unwrap();
    assert_has(warning, &["Main.scene:2: Bomb > Doomed: ", "panicked at fixtures/faulty.rs:", "twenty is too many"]);
    assert_eq!(complaints.replace(warning, "").trim(), "");
}

/// A hook is the whole process's, so this test runs itself in another.
#[test]
fn a_linked_plugin_leaves_the_programs_own_panics_to_the_programs_hook() {
    const ALONE: &str = "BEATWRIGHT_TEST_OF_THE_HOOK";
    const NAME: &str = "abi::panics::a_linked_plugin_leaves_the_programs_own_panics_to_the_programs_hook";
    if std::env::var_os(ALONE).is_some() {
        std::panic::set_hook(Box::new(|panic| eprintln!("the program saw: {}", panic.payload_as_str().unwrap())));
        let files = files_of("empty", &[("Scenes/Main.scene", &scene("candle", "step"))]);
        Simulation::with_plugins(registry(), files, &[]).run_until(0.1);
        return assert!(std::panic::catch_unwind(|| melt("the program")).is_err());
    }
    let mut itself = Command::new(std::env::current_exe().unwrap());
    itself.args(["--exact", "--nocapture", NAME]).env(ALONE, "1");
    let output = itself.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "the program saw: it melted in the program\n");
}
