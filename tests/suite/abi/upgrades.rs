//! Scenes that an older or a newer version of a plugin stored.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{Behavior, Choice, Component, Context, PluginBuilder, SavedState, StoredSettings};
use beatwright_project::{InlineJobs, Project, SaveData};
use beatwright_runtime::Registry;
use beatwright_session::panels::PanelKind;
use beatwright_tests::simulation::{Simulation, files_of};
use beatwright_tests::studio::Studio;

use super::{assert_has, registry_with};

const SCENE: &str = "Scenes/Main.scene";
const PREFAB: &str = "Prefabs/Gong.prefab";

#[derive(Choice, Clone, Copy, Default)]
enum Metal {
    #[default]
    Tin,
    #[choice(formerly = "Copper Alloy")]
    Bronze,
}

/// It was a bell, with a delay in seconds. Version 1 made that milliseconds, and version 2 changed the default size from 1.
#[derive(Component)]
#[component(formerly = "bell", version = 2)]
struct Gong {
    #[setting(unit = "ms", formerly = ["wait", "delay"])]
    pause: f64,
    #[setting(default = 5.0)]
    size: f64,
    #[setting]
    metal: Metal,
    #[setting]
    trim: Vec<Metal>,
    /// Its key is alike that of the component's own version.
    #[setting]
    version: String,
    #[output]
    summary: String,
    #[output(formerly = "rings")]
    strikes: i64,
    #[state]
    silent_ms: f64,
}

impl Behavior for Gong {
    fn step(&mut self, _: &Context<'_>) {
        self.summary = format!("{} ms, size {}, {}", self.pause, self.size, self.metal.name());
    }

    fn migrate(version: u32, settings: &mut StoredSettings<'_>) -> Result<(), String> {
        if version == 1 {
            settings.take("clapper");
            return settings.scale("pause", 1000.0);
        }
        settings.keep_default("size", 1.0);
        Ok(())
    }

    fn migrate_state(version: u32, state: &mut SavedState) -> Result<(), String> {
        if let Some(seconds) = state.get("silent").and_then(serde_json::Value::as_f64).filter(|_| version == 1) {
            state.insert("silent_ms".into(), (seconds * 1000.0).into());
        }
        Ok(())
    }
}

fn plugin() -> Result<LoadedPlugin, String> {
    LoadedPlugin::linked(
        PluginBuilder::new("percussion", "Percussion", "3").formerly("bells").component::<Gong>().export(),
    )
}

fn registry() -> Rc<Registry> {
    registry_with(plugin())
}

const OLD: &str = r#"format = 1

[entities.tower]
name = "Tower"

# The big one.
[entities.tower.components."bells.bell"] # Cast in spring.
# Long enough to hear.
Delay = 0.07 # Seconds.
clapper = "iron"
metal = "copper alloy"
trim = ["Tin", "Copper Alloy"]

[entities.tower.components."core.beat_clock"]

[entities.door]
name = "Door"
components = { "percussion.bell" = { wait = "=1 + 1", size = 2 } }
"#;

const UPDATED: &str = r#"format = 1

[entities.tower]
name = "Tower"

# The big one.
[entities.tower.components."percussion.gong"] # Cast in spring.
# Long enough to hear.
pause = 70 # Seconds.
metal = "Bronze"
trim = ["Tin", "Bronze"]
size = 1
_version = 2

[entities.tower.components."core.beat_clock"]

[entities.door]
name = "Door"
components = { "percussion.gong" = { pause = "=(1 + 1) * 1000", size = 2, _version = 2 } }
"#;

fn open(files: &[(&str, &str)]) -> Studio {
    Studio::with_plugins(registry(), files_of("empty", files))
}

fn summaries<const N: usize>(studio: &mut Studio, entities: [&str; N]) -> [String; N] {
    studio.run("Game.Play", &[]);
    studio.wait(0.1);
    let summaries = entities.map(|entity| studio.output(entity, "Summary").to_string());
    studio.run("Game.Stop", &[]);
    summaries
}

fn set(studio: &mut Studio, entity: &str, setting: &str, value: &str) {
    studio.run("Inspector.Set", &[("entity", entity), ("component", "Gong"), ("setting", setting), ("value", value)]);
}

#[test]
fn an_old_scene_opens_whole_and_plays_however_it_was_saved_and_no_file_changes() {
    for text in [OLD.to_owned(), format!("\u{feff}{}", OLD.replace('\n', "\r\n")), UPDATED.to_owned()] {
        let mut studio = open(&[(SCENE, &text)]);
        studio.run("Hierarchy.Select", &[("entity", "Tower")]);
        assert_has(&studio.shows(PanelKind::Inspector, "Settings"), &["Gong.Pause = 70", "Gong.Trim = Tin, Bronze"]);
        assert_eq!(summaries(&mut studio, ["Tower", "Door"]), ["70 ms, size 1, Bronze", "2000 ms, size 2, Tin"]);
        studio.run("File.Save", &[]);
        assert_eq!((studio.workspace().problems(), studio.writes()), (&[][..], 0));
        assert_eq!(studio.shows(PanelKind::Output, "Log").contains("older version of a plugin"), text != UPDATED);
    }
}

#[test]
fn an_override_on_the_command_line_goes_by_the_present_names() {
    let mut game = Simulation::with_plugins(registry(), files_of("empty", &[(SCENE, OLD)]), &["Tower.Gong.Pause=5"]);
    game.run_until(0.1);
    assert_eq!(game.output("Tower", "Summary"), "5 ms, size 1, Bronze".into());
}

#[test]
fn the_first_edit_updates_the_file_and_undo_takes_both_back() {
    for line_break in ["\n", "\r\n"] {
        let [old, updated] = [OLD, UPDATED].map(|text| text.replace('\n', line_break));
        let mut studio = open(&[(SCENE, &old)]);
        set(&mut studio, "Tower", "Pause", "80");
        assert_eq!(studio.file(SCENE), updated.replace("pause = 70", "pause = 80"));
        studio.run("Edit.Undo", &[]);
        assert_eq!((studio.file(SCENE), studio.workspace().undo_label()), (old, None));
        assert_eq!(summaries(&mut studio, ["Tower"]), ["70 ms, size 1, Bronze"]);
    }
}

#[test]
fn what_is_added_copied_or_pasted_is_migrated_exactly_once() {
    let mut studio = open(&[(SCENE, OLD)]);
    studio.run("Hierarchy.Duplicate", &[("entity", "Tower")]);
    studio.run("Hierarchy.Paste", &[("text", "format = 1\n[entities.Pasted.components.\"bells.bell\"]\nwait = 3\n")]);
    studio.run("Hierarchy.Create", &[("name", "New")]);
    studio.run("Inspector.AddComponent", &[("component", "Gong")]);
    set(&mut studio, "New", "Pause", "4");
    set(&mut studio, "New", "Version", "deluxe");
    let expected = ["70 ms, size 1, Bronze", "70 ms, size 1, Bronze", "3000 ms, size 1, Tin", "4 ms, size 5, Tin"];
    assert_eq!(summaries(&mut open(&[(SCENE, &studio.file(SCENE))]), ["Tower", "Tower 2", "Pasted", "New"]), expected);
}

#[test]
fn a_prefab_and_its_overrides_are_each_migrated_and_each_file_is_updated_on_its_own() {
    let prefab = "format = 1\n[entities.root.components.\"bells.bell\"]\ndelay = 1\nsize = 3\n";
    let scene = format!(
        "format = 1\n[entities.Plain]\nprefab = \"{PREFAB}\"\nname = \"A\"\n[entities.Changed]\nprefab = \"{PREFAB}\"\nname = \"B\"\n\
         [entities.Changed.components.\"bells.bell\"]\ndelay = 2\n"
    );
    let mut studio = open(&[(SCENE, &scene), (PREFAB, prefab)]);
    assert_eq!(summaries(&mut studio, ["A", "B"]), ["1000 ms, size 3, Tin", "2000 ms, size 3, Tin"]);
    set(&mut studio, "A", "Pause", "7");
    assert_eq!(studio.file(PREFAB), prefab);
    let expected = ["7 ms, size 3, Tin", "2000 ms, size 3, Tin"];
    assert_eq!(summaries(&mut studio, ["A", "B"]), expected);
    studio.run("Hierarchy.Select", &[("entity", "B")]);
    studio.run("Hierarchy.Unpack", &[]);
    assert_eq!(summaries(&mut studio, ["A", "B"]), expected);
    studio.run("File.UpdateScenes", &[]);
    assert_has(&studio.file(PREFAB), &["percussion.gong", "pause = 1000"]);
    assert!(summaries(&mut studio, ["A", "B"]) == expected && !studio.is_enabled("File.UpdateScenes"));
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.file(PREFAB), prefab);
}

#[test]
fn an_instance_is_not_unpacked_while_that_would_mix_two_versions() {
    for (key, in_prefab) in [("absent.drum", ""), ("percussion.gong", "_version = 3")] {
        let prefab = format!("format = 1\n[entities.root.components.\"{key}\"]\npause = 1\n{in_prefab}\n");
        let scene = format!(
            "format = 1\n[entities.a]\nprefab = \"{PREFAB}\"\n[entities.a.components.\"{key}\"]\n_version = 2\n"
        );
        let mut studio = open(&[(SCENE, &scene), (PREFAB, &prefab)]);
        studio.run("Hierarchy.Select", &[("entity", "a")]);
        assert_has(&studio.refused("Hierarchy.Unpack", &[]), &["different versions", key]);
    }
}

#[test]
fn output_tells_of_an_old_scene_in_a_project_that_was_opened_with_its_plugins() {
    let (mut studio, files) = (open(&[]), files_of("empty", &[(SCENE, OLD)]));
    let mut project = Project::open(files, Arc::new(InlineJobs)).unwrap();
    project.use_upgrades(studio.session.registry().upgrades());
    studio.session.open(project, SaveData::default()).unwrap();
    assert_has(&studio.shows(PanelKind::Output, "Log"), &["Scenes/Main.scene is from an older version"]);
}

#[test]
fn a_game_plays_on_through_a_rebuild_that_renames_and_migrates_and_rewinds_across_it() {
    #[derive(Component)]
    struct Bell {
        #[setting]
        delay: f64,
        #[output]
        rings: i64,
    }
    impl Behavior for Bell {
        fn step(&mut self, _: &Context<'_>) {
            self.rings += 1;
        }
    }
    let first = LoadedPlugin::linked(PluginBuilder::new("bells", "Bells", "1").component::<Bell>().export());
    let scene = "format = 1\n[entities.It.components.\"bells.bell\"]\ndelay = 2\n";
    let mut game = Simulation::with_plugins(registry_with(first), files_of("empty", &[(SCENE, scene)]), &[]);
    game.playback.game.keep_snapshots_every(1);
    game.run_until(0.5);
    let (rings, rebuilt) = (game.number("It", "Rings"), registry());
    game.project.use_upgrades(rebuilt.upgrades());
    game.with(|playback, outside| playback.game.use_plugins(rebuilt, outside));
    game.run_until(1.0);
    assert_eq!((game.number("It", "Strikes"), game.output("It", "Summary")), (rings, "2000 ms, size 1, Tin".into()));
    game.with(|playback, outside| playback.game.seek(10, outside));
    assert_eq!((game.number("It", "Strikes"), game.problems()), (10.0, vec![]));
}

#[test]
fn renaming_a_file_updates_no_scene_that_does_not_use_it() {
    let mut studio = open(&[(SCENE, OLD), ("Scenes/Other.scene", "format = 1\n")]);
    studio.run("Assets.Rename", &[("path", "Scenes/Other.scene"), ("name", "Third")]);
    assert_eq!(studio.file(SCENE), OLD);
}

#[test]
fn what_cannot_be_read_is_named_and_kept_and_does_not_run() {
    for (key, lines, cause) in [
        ("percussion.gong", "_version = 3\npause = { beats = 2 }", "it is version 3, and the loaded one reads up to 2"),
        ("percussion.gong", "_version = \"two\"", "not a whole number"),
        ("bells.bell", "delay = \"soon\"", "could not be brought to version 1: pause: "),
        ("absent.drum", "_version = 9\nskin = { side = 1 } # Ours.", "needs the plugin \"absent\""),
    ] {
        let odd = format!("\n[entities.Odd.components.\"{key}\"]\n{lines}\n");
        let mut studio = open(&[(SCENE, &format!("{OLD}{odd}"))]);
        let [problem] = studio.workspace().problems() else { panic!("{:?}", studio.workspace().problems()) };
        assert_has(&problem.to_string(), &["Scenes/Main.scene:20: Odd: ", cause, "its settings are kept"]);
        assert!(studio.workspace().shown().output("Odd", "Summary").is_none());
        let edit = [("entity", "Odd"), ("component", key), ("setting", "Size"), ("value", "2")];
        assert_has(&studio.refused("Inspector.Set", &edit), &["its settings are kept"]);
        set(&mut studio, "Tower", "Pause", "80");
        assert_eq!(studio.file(SCENE), UPDATED.replace("pause = 70", "pause = 80") + &odd);
    }
}

#[test]
fn an_entity_with_both_the_former_and_the_present_component_loses_neither() {
    let both = "format = 1\n[entities.It.components.\"bells.bell\"]\ndelay = 1\n[entities.It.components.\"percussion.gong\"]\n_version = 2\n";
    let mut studio = open(&[(SCENE, both)]);
    assert_has(&studio.shows(PanelKind::Output, "Problems"), &["which the entity has as well"]);
    set(&mut studio, "It", "Pause", "80");
    assert_eq!(studio.file(SCENE), format!("{both}pause = 80\n"));
}

#[test]
fn state_of_an_older_build_is_migrated_and_that_of_a_newer_one_is_refused() {
    let mut gong = plugin().unwrap().types[0].create().unwrap();
    assert!(gong.load(r#"{"rings": 7, "silent": 1.5}"#));
    let saved = gong.save().unwrap();
    assert_eq!(saved, r#"{"summary":"","strikes":7,"silent_ms":1500.0,"_version":2}"#);
    assert!(gong.load(&saved) && gong.save() == Some(saved));
    assert!(!gong.load(r#"{"_version": 3}"#));
    assert_eq!(gong.failure(), "version 3 saved it, and this is version 2");
    assert_eq!(registry().current_key("bells.bell"), "percussion.gong");
}
