//! Saving a script while it runs, and rewinding and replaying one.

use beatwright_plugin::{DrawList, Value};
use beatwright_runtime::{Game, Log, Playback, Replay};
use beatwright_tests::program::shared_plugins;

use super::*;

fn counter(step: &str) -> String {
    format!("output(\"Count\", 0);\nfn start() {{ print(\"started\"); }}\nfn step() {{ this.count += {step}; }}\n")
}

fn after_a_step(game: &mut Simulation) -> f64 {
    let (before, steps) = (game.number("Actor", "Count"), game.playback.game.steps());
    game.run_until(steps as f64 / 60.0 + 0.001);
    assert_eq!(game.playback.game.steps(), steps + 1);
    game.number("Actor", "Count") - before
}

#[test]
fn new_code_runs_with_the_old_state_and_broken_code_leaves_the_old_running() {
    let mut game = played(&counter("1"), "", 0.5);
    game.save_file(SCRIPT, &format!("state(\"more\", 100);\n{}", counter("this.more")));
    assert_eq!((after_a_step(&mut game), game.number("Actor", "Count")), (100.0, 131.0));

    game.save_file(SCRIPT, &counter("("));
    assert_eq!(after_a_step(&mut game), 100.0);
    assert!(game.problems()[0].starts_with("Scripts/Test.rhai:3: "));

    game.save_file(SCRIPT, &format!("\u{feff}{}", counter("7").replace('\n', "\r\n")));
    assert_eq!(after_a_step(&mut game), 7.0);
    assert_prints(&game, &["started"]);
}

#[test]
fn a_script_that_was_stopped_goes_on_once_it_is_fixed_and_its_error_goes() {
    let mut game = played(&counter("if this.count < 5 { 1 } else { this.missing }"), "", 0.5);
    assert_eq!((game.number("Actor", "Count"), game.problems().len()), (5.0, 1));
    game.save_file(SCRIPT, &counter("2"));
    assert_eq!(after_a_step(&mut game), 2.0);
    assert_prints(&game, &["started"]);
}

#[test]
fn a_start_that_went_wrong_is_tried_again_from_nothing() {
    let script = "state(\"items\", []); fn start() { this.items.push(1); print(this.items[9]); print(this.items); }";
    let mut game = played(script, "", 0.1);
    game.save_file(SCRIPT, &script.replace("[9]", "[0]"));
    game.run_until(0.2);
    assert_prints(&game, &["1", "[1]"]);
}

#[test]
fn a_copy_spawned_while_the_file_is_broken_runs_the_last_good_code() {
    let script = "fn start() { print(`born at ${time()}`); } fn pressed(press) { if press.action == \"Fire\" { me().spawn_copy(point(0, 0)); } }";
    let mut game = played(script, "", 0.2);
    game.save_file(SCRIPT, "fn (");
    game.press("Z", 0.48, 0.49);
    game.run_until(0.6);
    assert_eq!(printed(&game), ["born at 0.0", "born at 0.5"]);
}

const BUSY: &str = r##"
    setting("Speed", 1.0);
    output("Sum", 0.0);
    output("Kinds", "");
    state("kept", #{ whole: 3, round: 2.0, big: 9007199254740993, list: [], place: point(0.1, 0.2), paint: color("#f80") });
    fn start() { play_metronome(150, 3); this.endless = 1.0 / 0.0; this.label = find("Label"); }
    fn on_beat(beat) {
        this.kept.list.push(random(1, 100));
        this.speed *= 1.5;
        let copy = find("Spark").spawn_copy(point(random(), beat.data));
        copy.set("Size", point(beat.data + 1, 1));
        if beat.data == 2 { me().set("Speed", 9); this.label.reset("Color"); find("Clock").set("Beat Message", "Beat"); }
    }
    fn pressed(press) { print(`${press.action} ${seconds_from_nearest()} ${is_down("Fire")}`); }
    fn step() {
        this.sum += sin(beats()) * this.speed + random();
        this.kinds = `${this.kept} ${this.kept.whole / 2} ${this.kept.round / 4} ${this.endless}`;
        this.label.set("Text", `${this.sum}`);
        if time() < 0.5 { this.label.set("Color", faded("#f00", time())); }
        this.label.turn_to(this.sum);
    }
    fn draw() { draw_circle(point(this.sum, 0), random(), this.kept.paint); }
"##;

/// A play with presses, an edit and a broken edit. `after_frame` is called between its frames.
fn eventful(snapshot_interval: usize, mut after_frame: impl FnMut(&mut Simulation)) -> Simulation {
    let label = entity("Label", "", "basics.text", "") + &entity("Clock", "", "core.beat_clock", "");
    let mut game = Simulation::new(files(BUSY, &(label + &entity("Spark", "hidden = true", "basics.shape", ""))), &[]);
    game.playback.game.keep_snapshots_every(snapshot_interval);
    game.press("Z", 0.41, 0.9);
    game.press("E", 0.83, 0.85);
    for frame in 0..110 {
        match frame {
            30 => game.save_file(SCRIPT, &BUSY.replace("sin(", "cos(")),
            60 => game.save_file(SCRIPT, "fn ("),
            _ => {}
        }
        game.run_until(f64::from(frame) / 60.0);
        after_frame(&mut game);
    }
    game
}

fn state(game: &mut Simulation) -> (Vec<Value>, Log, DrawList) {
    let outputs = ["Sum", "Kinds"].map(|name| game.output("Actor", name)).into();
    let drawn = game.with(|playback, outside| playback.game.draw(playback.game.times().now, outside).clone());
    (outputs, game.playback.game.log().clone(), drawn)
}

#[test]
fn rebuilding_after_every_step_rewinding_and_replaying_all_give_the_game_that_was_played() {
    let mut states = Vec::new();
    let mut unbroken = eventful(25, |game| states.push((game.playback.game.steps(), state(game))));
    let kinds = unbroken.output("Actor", "Kinds").to_string();
    assert!(kinds.contains("9007199254740993") && kinds.ends_with(" 1 0.5 inf"), "{kinds} {:?}", unbroken.problems());
    assert_eq!((unbroken.problems().len(), unbroken.playback.game.entities().count()), (1, 9));

    let mut expected = states.iter();
    eventful(1, |game| {
        game.with(|playback, outside| playback.game.seek(playback.game.steps(), outside));
        assert_eq!(state(game), expected.next().unwrap().1);
    });

    let replay = Replay::parse("a.replay", &unbroken.playback.game.replay().to_text()).unwrap();
    let mut again = Simulation::new(files("", ""), &[]);
    again.playback = Playback::new(Game::from_replay(shared_plugins(), replay));
    again.run_until(3.0);
    assert_eq!(state(&mut again), states.last().unwrap().1);

    for (steps, expected) in [80, 10, 105, 45, 31].map(|frame| &states[frame]) {
        unbroken.with(|playback, outside| playback.seek(*steps, outside));
        assert_eq!(&state(&mut unbroken), expected, "after {steps} steps");
    }
}
