//! Copying, removing and moving entities while the game runs.

use beatwright_plugin::vec2;
use beatwright_project::Files;
use beatwright_tests::simulation::Simulation;

use super::director::*;

/// A hidden counter of Go, with a child that shows its count.
const ORIGINAL: &str = r#"target = "foe"
[entities.foe]
hidden = true
components."basics.counter" = { message = "Go", text = "" }
[entities.label]
parent = "foe"
position = [0, 1]
components."basics.text" = { text = "{0}", track = "foe", output = "Value" }
"#;

fn labels(game: &mut Simulation) -> Vec<String> {
    let list = game.draw();
    let shown = list.items.iter().filter(|item| !list.text_of(item).is_empty());
    shown
        .map(|item| format!("{} at {:.0},{:.0}", list.text_of(item), item.transform.origin.x, item.transform.origin.y))
        .collect()
}

#[test]
fn copies_have_their_own_state_children_and_references() {
    let scene = director(&["1 spawn 2", "3 send Go", "5 spawn 4", "7 send Go", "9 spawn 6", "12 despawn"]) + ORIGINAL;
    let make = || directed(&[("A", &scene)]);
    assert_eq!(labels(&mut played_every_way(make, 10)), ["2 at 2,1", "1 at 4,1", "0 at 6,1"]);
    let mut game = played_every_way(make, 20);
    assert_eq!(labels(&mut game), ["1 at 4,1", "0 at 6,1"]);

    game.save_file("Scenes/A.scene", &format!("format = 1\n{}", scene.replace("[0, 1]", "[0, 3]")));
    game.run_until(0.5);
    assert_eq!((labels(&mut game), game.problems()), (vec!["1 at 4,3".to_owned(), "0 at 6,3".into()], vec![]));
}

#[test]
fn an_entity_of_the_scene_can_be_despawned_and_still_be_copied_and_called() {
    let scene = director(&["1 despawn", "2 call Add", "3 spawn 5"]) + &ORIGINAL.replace("hidden = true", "");
    let mut game = played_every_way(|| directed(&[("A", &scene)]), 6);
    assert_eq!((labels(&mut game), game.problems()), (vec!["0 at 5,1".to_owned()], vec![]));
}

#[test]
fn a_move_overrides_only_what_it_changes() {
    let scene = |scale| {
        let entities =
            "target = \"arm\"\n[entities.body]\nposition = [1, 0]\nrotation = 90\n[entities.arm]\nparent = \"body\"";
        format!("{}{entities}\nscale = [{scale}, {scale}]\n", director(&["1 move 3", "2 turn -90"]))
    };
    let mut game = played_every_way(|| directed(&[("A", &scene(1))]), 4);
    game.save_file("Scenes/A.scene", &format!("format = 1\n{}", scene(2)));
    game.run_until(0.2);
    let tip = game.playback.game.world_transform("arm").unwrap().apply(vec2(1.0, 0.0));
    assert!((tip.x - 5.0).abs() + tip.y.abs() < 1e-5, "{tip:?}");
}

#[test]
fn spawning_without_end_is_refused_at_its_limit() {
    let mut game = directed(&[("A", &(director(&["0 flood 6000"]) + ORIGINAL))]);
    game.run_until(0.0);
    assert_eq!(game.playback.game.entities().count(), 3 + 10_000);
    assert!(game.problems()[0].contains("at most 10000 spawned entities"), "{:?}", game.problems());
}

/// Spawns, despawns and sends at random, under the scene's entities, under copies and at the top level.
const CHURN: &str = r#"
fn start() { this.all = []; }
fn step() {
    this.all.retain(|entity| entity.exists);
    let scene = ["a", "b", "c", "foe", "label"].map(|name| try_find(name)).filter(|entity| entity != ());
    for turn in 0..random(0, 4) {
        let original = pick(scene);
        let place = point(random(-5, 5), random(-3, 3));
        let parent = pick(scene + this.all);
        this.all.push(if random() < 0.3 { original.spawn_copy(place) } else { original.spawn_copy(place, parent) });
    }
    for turn in 0..random(0, 2) {
        let victim = pick(this.all);
        if victim != () { (pick(victim.children) ?? victim).despawn(); }
    }
    if random() < 0.03 { try_find("c")?.despawn(); }
    send("Go");
}
"#;

#[test]
fn random_spawns_and_despawns_leave_the_world_as_making_it_afresh_does() {
    for seed in 0..6 {
        let nest = "[entities.a.components.'basics.shape']\n[entities.b]\nparent = 'a'\nrotation = 30\n\
                    [entities.c]\nparent = 'b'\ncomponents.'basics.shape' = {}";
        let script = format!("[entities.churn.components.'scripting.script']\nfile = 'Churn.rhai'\nseed = {seed}");
        let scene = format!("{}{ORIGINAL}{nest}\n{script}", director(&[]));
        let make = || {
            let files = project(&[("A", &scene)]);
            files.write("Churn.rhai", CHURN.as_bytes()).unwrap();
            Simulation::with_plugins(registry(), files, &[])
        };
        let mut game = played_every_way(make, 30);
        assert!(game.problems().is_empty() && game.draw().items.len() > 15, "{seed}: {:?}", game.problems());
    }
}
