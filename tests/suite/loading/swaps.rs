//! A game in the editor that goes on with other code.

use std::rc::Rc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{Behavior, Component, Context, EntityId, PluginBuilder, Value};
use beatwright_runtime::Registry;
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::Studio;

const SCENE: &str = "format = 1\n[entities.Meter.components.\"gauge.meter\"]\n[entities.Bell.components.\"gauge.bell\"]\n\
                     [entities.Clock.components.\"core.beat_clock\"]\n";

mod first {
    use super::*;

    #[derive(Component)]
    pub struct Meter {
        #[setting(default = 1_000_000)]
        breaks_at: i64,
        #[output]
        total: i64,
        #[output]
        heard: i64,
        #[state(default = "old")]
        mood: String,
    }

    impl Behavior for Meter {
        fn step(&mut self, game: &Context<'_>) {
            assert!(self.total < self.breaks_at && !self.mood.is_empty(), "the needle broke");
            self.total += 1;
            self.heard += game.messages("Ring", EntityId::NONE).count() as i64;
        }
    }
}

mod second {
    use super::*;

    #[derive(Component)]
    pub struct Meter {
        #[setting(default = 1000)]
        gain: i64,
        #[setting]
        breaks_at: i64,
        #[state]
        mood: i64,
        #[output]
        heard: i64,
        #[output]
        total: i64,
    }

    impl Behavior for Meter {
        fn step(&mut self, game: &Context<'_>) {
            self.total += self.gain + self.mood * self.breaks_at;
            self.heard += game.messages("Ring", EntityId::NONE).count() as i64;
        }
    }

    /// Comes before every other kind, and so moves them all.
    #[derive(Component)]
    #[component(stage = Menu)]
    pub struct Alarm {}

    impl Behavior for Alarm {}
}

/// Rings after the meter has stepped, so a message is on its way between any two steps.
#[derive(Component)]
#[component(stage = React)]
struct Bell {}

impl Behavior for Bell {
    fn step(&mut self, game: &Context<'_>) {
        game.send("Ring", Value::Empty, game.now());
    }
}

fn build(add: impl FnOnce(PluginBuilder) -> PluginBuilder) -> Rc<Registry> {
    let mut registry = Registry::default();
    registry.add(
        None,
        LoadedPlugin::linked(add(PluginBuilder::new("gauge", "Gauge", "1.0.0").component::<Bell>()).export()),
    );
    Rc::new(registry)
}

fn first_build() -> Rc<Registry> {
    build(PluginBuilder::component::<first::Meter>)
}

fn second_build() -> Rc<Registry> {
    build(|plugin| {
        let plugin = plugin.component::<second::Meter>().component::<second::Alarm>();
        plugin.input_action("Tap", &["T"]).template("Create Gauge", SCENE)
    })
}

/// Has played for 2.5 s with the first build, and so has snapshots of it.
fn playing(scene: &str) -> Studio {
    let files =
        files_of("empty", &[("beatwright.toml", "format = 1\nfirst_scene = \"Gauge\"\n"), ("Gauge.scene", scene)]);
    let mut studio = Studio::with_plugins(first_build(), files);
    studio.run("Game.Play", &[]);
    studio.wait(2.5);
    studio
}

fn number(studio: &Studio, output: &str) -> i64 {
    studio.output("Meter", output).integer().unwrap()
}

fn steps(studio: &Studio) -> i64 {
    studio.workspace().shown().steps() as i64
}

fn problems(studio: &Studio) -> String {
    studio.workspace().problems().iter().map(ToString::to_string).collect()
}

#[test]
fn new_code_goes_on_from_the_old_state_and_loses_no_message() {
    let mut studio = playing(SCENE);
    let before = steps(&studio);
    studio.session.use_plugins(second_build(), Vec::new());
    assert_eq!((number(&studio, "Total"), steps(&studio)), (before, before));
    assert!(problems(&studio).contains("saved for mood, so that starts over"), "{}", problems(&studio));
    studio.wait(1.0);
    assert_eq!(number(&studio, "Total"), before + 1000 * (steps(&studio) - before));
    assert_eq!(number(&studio, "Heard"), steps(&studio) - 1);
}

#[test]
fn what_a_build_adds_appears_and_goes_with_it() {
    let mut studio = playing(SCENE);
    let has_additions = |studio: &mut Studio| {
        let is_bound = studio.session.registry().default_bindings().iter().any(|(name, _)| name == "Tap");
        let has_setting = studio.workspace().shown().setting("Meter", "gauge.meter", "gain").is_some();
        let has_kind = studio.workspace().shown().registry().kind("gauge.alarm").is_some();
        [is_bound, has_setting, has_kind, studio.session.commands.find("Hierarchy.CreateGauge").is_ok()]
    };
    assert_eq!(has_additions(&mut studio), [false; 4]);
    studio.session.use_plugins(second_build(), Vec::new());
    assert_eq!(has_additions(&mut studio), [true; 4]);
    studio.run("Game.Stop", &[]);
    assert_eq!(has_additions(&mut studio), [true; 4]);
    studio.session.use_plugins(first_build(), Vec::new());
    assert_eq!(has_additions(&mut studio), [false; 4]);
}

#[test]
fn a_game_outlasts_its_plugin_and_the_scene_keeps_its_data() {
    let mut studio = playing(SCENE);
    let (files, before) = (studio.files(), steps(&studio));
    studio.session.use_plugins(Rc::default(), Vec::new());
    studio.wait(0.5);
    assert!(steps(&studio) > before && problems(&studio).contains("needs the plugin \"gauge\""));
    studio.run("Game.Seek", &[("seconds", "1.5")]);
    studio.session.use_plugins(first_build(), Vec::new());
    assert_eq!((problems(&studio), studio.files()), (String::new(), files));
}

#[test]
fn a_component_that_panicked_comes_back_with_its_state() {
    let mut studio = playing(&SCENE.replace("meter\"]\n", "meter\"]\nbreaks_at = 30\n"));
    assert!(problems(&studio).contains("the needle broke"));
    let before = steps(&studio);
    studio.session.use_plugins(second_build(), Vec::new());
    studio.wait(0.5);
    assert_eq!(number(&studio, "Total"), 30 + 1000 * (steps(&studio) - before));
    assert!(!problems(&studio).contains("needle"));
}

#[test]
fn a_rewind_to_after_a_reload_is_exact_and_one_to_before_it_repeats_the_steps_with_the_new_code() {
    let mut studio = playing(SCENE);
    let reloaded_at = steps(&studio);
    studio.session.use_plugins(second_build(), Vec::new());
    studio.wait(2.0);
    studio.run("Game.Seek", &[("seconds", "2.75")]);
    assert_eq!(number(&studio, "Total"), reloaded_at + 1000 * (steps(&studio) - reloaded_at));
    // The old code took a snapshot after its first step and then every second, so after 61.
    for seconds in ["1.5", "4", "3.25"] {
        studio.run("Game.Seek", &[("seconds", seconds)]);
        assert_eq!(number(&studio, "Total"), 61 + 1000 * (steps(&studio) - 61), "{seconds}");
        assert_eq!(number(&studio, "Heard"), steps(&studio) - 1);
    }
}
