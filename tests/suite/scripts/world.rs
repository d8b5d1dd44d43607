//! What a script does to other entities, and the overrides beneath that.

use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{Behavior, Color, Component, Context, PluginBuilder, vec2};
use beatwright_project::Files;
use beatwright_tests::program::plugins;
use beatwright_tests::simulation::files_of;

use super::*;

#[test]
fn an_override_shows_at_once_outlasts_edits_and_is_never_saved() {
    let script = r##"
        fn start() { let label = find("Label"); label.set("Text", "Mine"); label.set("Text.Size", 5000); print(label.get("Size")); }
        fn pressed() { find("Label").reset("Text"); }
    "##;
    let label = |settings| entity("Label", "", "basics.text", settings);
    let mut game = played(script, &label("text = \"First\""), 0.0);
    assert_eq!(game.texts(), ["Mine"]);
    let edited = scene(&label("text = \"Second\"\ncolor = \"#f00\""));
    game.save_file(SCENE, &edited);
    game.run_until(0.1);
    assert_eq!((game.texts(), game.draw().items[0].color), (vec!["Mine".into()], Color::hex(0xff_00_00)));
    game.press("Z", 0.2, 0.25);
    game.run_until(0.3);
    assert_eq!((game.texts(), game.files.read(SCENE).unwrap()), (vec!["Second".into()], edited.into_bytes()));
    assert_prints(&game, &["1000.0"]);
}

static PREPARED: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];

/// Counts how often it is prepared.
#[derive(Component)]
struct Witness {
    #[setting]
    which: u32,
    #[setting]
    level: f64,
    /// The level, as it was when prepared.
    #[output]
    seen: f64,
}

impl Behavior for Witness {
    fn prepare(&mut self, _: &Context<'_>) {
        self.seen = self.level;
        PREPARED[self.which as usize].fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn only_the_component_whose_number_changed_is_prepared_again_and_once_a_step() {
    let mut registry = plugins();
    registry.add(None, LoadedPlugin::linked(PluginBuilder::new("test", "Test", "1").component::<Witness>().export()));
    let more = entity("Changed", "", "test.witness", "") + &entity("Same", "", "test.witness", "which = 1");
    let script = r#"fn step() { for level in [-1, time()] { find("Changed").set("Level", level); } find("Same").set("Level", 0); }"#;
    let mut game = Simulation::with_plugins(Rc::new(registry), files(script, &more), &[]);
    game.run_until(0.5);
    PREPARED.iter().for_each(|count| count.store(0, Ordering::Relaxed));
    game.run_until(1.0);
    assert_eq!(
        (PREPARED.each_ref().map(|count| count.load(Ordering::Relaxed)), game.number("Changed", "Seen")),
        ([30, 0], 1.0)
    );
}

#[test]
fn a_copy_and_its_children_can_be_set_up_as_it_is_spawned_and_a_despawned_one_is_harmless() {
    let script = r#"
        fn start() {
            this.copy = find("Card").spawn_copy(point(1, 2));
            this.copy.find("Title").set("Text", "Ace");
            this.copy.find("Title").move_to(0, 1);
            print(this.copy.find("Title").get("Text"));
        }
        fn pressed(press) { this.copy.despawn(); }
        fn released(press) {
            this.copy.set("Rotation", 4);
            this.copy.act("Flip");
            print([this.copy.exists, this.copy.position, this.copy.output("Score"), try_find("Joker")]);
        }
    "#;
    let card = "[entities.Card]\nname = \"Card\"\nhidden = true\n".to_owned();
    let mut game = played(script, &(card + &entity("Title", "parent = \"Card\"", "basics.text", "")), 0.0);
    assert_eq!((game.texts(), game.draw().items[0].transform.origin), (vec!["Ace".into()], vec2(1.0, 3.0)));
    game.press("Z", 0.1, 0.2);
    game.run_until(0.3);
    assert_eq!(game.texts(), [""; 0]);
    assert_prints(&game, &["Ace", "[false, (), (), ()]"]);
}

#[test]
fn layers_and_hiding_are_settings_too() {
    let script = r#"
        fn start() { find("A").set("Layer", 5); find("C").set("Hidden", false); }
        fn pressed() { print(find("C").get("Hidden")); find("A").reset("Layer"); find("C").reset("Hidden"); find("B").hide(); }
    "#;
    let label = |name, own| entity(name, own, "basics.text", &format!("text = \"{name}\""));
    let mut game = played(script, &[label("A", ""), label("B", ""), label("C", "hidden = true")].concat(), 0.0);
    assert_eq!(game.texts(), ["B", "C", "A"]);
    game.press("Z", 0.1, 0.2);
    game.run_until(0.3);
    assert_eq!(game.texts(), ["A"]);
    assert_prints(&game, &["false"]);
}

#[test]
fn a_tables_rows_have_their_names_and_the_types_of_their_columns() {
    let table = r#"
        columns = [{ name = "Beat", type = "number" }, { name = "Lane", type = "integer" }, { name = "For", type = "choices", options = ["A", "B"] }]
        rows = [{ _name = "One", Beat = 3, Lane = "=1 + 2", For = "A, B" }, { _name = "Two", Beat = "1 1/2" }]
    "#;
    let files = files(
        r#"fn start() { for row in table("Moves") { print([row._name, row.Beat / 2, row.Lane, row.For]); } }"#,
        "",
    );
    files.write("Moves.table", format!("format = 1\n{table}").as_bytes()).unwrap();
    let mut game = Simulation::new(files, &[]);
    game.run_until(0.0);
    assert_prints(&game, &[r#"["One", 1.5, 3, ["A", "B"]]"#, r#"["Two", 0.75, (), []]"#]);
}

#[test]
fn note_lanes_play_the_chart_that_a_script_has_written_and_it_follows_them_to_the_end() {
    let script = r#"
        state("lanes", #{});
        fn start() {
            let chart = write_chart("Music/Groove.tune");
            this.notes = table(chart).filter(|row| "Normal" in row.Difficulty).len();
            find("Note Lanes").set("Chart", chart);
        }
        fn on_judged(message) { this.lanes[`${message.data[0]} ${message.data[1]}`] = true; }
        fn on_song_complete(message) {
            print(this.lanes.keys());
            print([this.notes > 9, message.from.output("Notes") == this.notes, message.from.output("Score") == message.data]);
        }
    "#;
    let scene = String::from_utf8(files_of("lanes", &[]).read(SCENE).unwrap()).unwrap() + &scripted("Actor", "");
    let tune = "format = 1\nstyle = \"chiptune\"\ntempo = 200\nbars = 8\n";
    let files = files_of("lanes", &[(SCENE, &scene), (SCRIPT, script), ("Music/Groove.tune", tune)]);
    let mut game = Simulation::new(files, &[]);
    game.playback.game.autoplay = true;
    game.run_until(13.0);
    assert_prints(&game, &[r#"["Perfect 1", "Perfect 2", "Perfect 3", "Perfect 4"]"#, "[true, true, true]"]);
}

#[test]
fn constants_reach_closures_and_yield_to_parameters_and_each_entity_has_its_own_luck() {
    let script = r#"
        const SCALE = 10;
        output("Luck", 0.0);
        fn scaled(SCALE) { SCALE }
        fn start() { this.luck = random(); print([[1, 2].map(|item| item * SCALE), scaled(3)]); }
    "#;
    let luck = |more: &str| {
        let game = played(script, &(more.to_owned() + &scripted("Other", "")), 0.0);
        assert_prints(&game, &["[[10, 20], 3]"; 2]);
        ["Actor", "Other"].map(|entity| game.number(entity, "Luck"))
    };
    let (first, reseeded) = (luck(""), luck("seed = 1\n"));
    assert!(first == luck("") && first[0] != first[1] && first[0] != reseeded[0] && first[1] == reseeded[1]);
}
