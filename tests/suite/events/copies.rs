//! Events on the copies that a spawner makes.

use beatwright_plugin::Color;

use super::*;

/// A copy of a hidden square is made every second, and lasts for two.
fn spawning(rows: &[&str]) -> Simulation {
    let original = format!("[entities.box]\nhidden = true\n{}", square("box", "Box 1"));
    silent(&(original + &entity("maker", "basics.spawner", "spawns = ['box']\nlifetime = 2")), rows)
}

fn squares_at(game: &mut Simulation, seconds: f64) -> Vec<(Color, f32)> {
    game.run_until(seconds);
    game.draw().items.iter().map(|item| (item.color, item.size.x)).collect()
}

#[test]
fn a_copy_has_its_originals_ids_whether_it_is_made_before_an_event_or_after() {
    let mut game =
        spawning(&["1 | Box 1 | Color | #ff8800", "3 | Box * | Set | Shape.Size = 3, 3", "7 | Box | Despawn"]);
    game.playback.game.keep_snapshots_every(7);
    let orange = Color::hex(0xff8800);
    let [(own_color, own_size)] = squares_at(&mut game, 0.3)[..] else { panic!("there is one copy") };
    assert_ne!(own_color, orange);
    assert_eq!(squares_at(&mut game, 1.3), [(orange, own_size); 2]);
    assert_eq!(squares_at(&mut game, 2.3), [(orange, 3.0); 2]);
    let steps = game.playback.game.steps();
    assert_eq!((squares_at(&mut game, 4.3), game.number("maker", "Alive")), (vec![], 2.0));

    game.with(|playback, outside| playback.seek(steps, outside));
    game.playback.resume();
    assert_eq!(squares_at(&mut game, 5.3), [(orange, 3.0); 2]);
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn a_frozen_copy_stands_still_until_an_edit_removes_the_event() {
    let original = format!("[entities.box]\nhidden = true\n{}", square("box", "Box 1"))
        + &entity("box", "basics.mover", "travel = [1, 0]");
    let mut game =
        silent(&(original + &entity("maker", "basics.spawner", "spawns = ['box']\ntotal = 1")), &["2 | Box | Freeze"]);
    let place_at = |game: &mut Simulation, seconds| {
        game.run_until(seconds);
        game.draw().items[0].transform.origin.x
    };
    let [early, frozen, later] = [0.5, 1.2, 2.0].map(|seconds| place_at(&mut game, seconds));
    assert!(early < frozen && frozen == later, "{early} {frozen} {later}");
    game.save_file(EVENTS, &events(&[]));
    assert!(place_at(&mut game, 3.0) > later + 0.5);
}

#[test]
fn a_copy_is_set_frozen_and_despawned_before_it_first_runs_or_is_drawn() {
    let greeter = entity("box", "basics.trigger", "when = 'Shown'\nmessage = 'Here'");
    let original = format!("[entities.box]\nhidden = true\n{}{greeter}", square("box", "Box 1"));
    let scene = original + &entity("maker", "basics.spawner", "spawns = ['box']\nstart_at = 0.2\nevery = 0.1");
    let mut game = silent(&scene, &["0 | Box | Set | Shape.Size = 3, 3"]);
    for frame in 0..40 {
        let sizes = squares_at(&mut game, f64::from(frame) / 60.0);
        assert!(sizes.iter().all(|(_, size)| *size == 3.0), "frame {frame}: {sizes:?}");
    }
    assert!(game.times_of("Here").len() > 3);

    for event in ["Freeze", "Despawn"] {
        let mut game = silent(&scene, &[&format!("0 | Box | {event}")]);
        game.run_until(0.7);
        assert!(game.number("maker", "Alive") > 3.0 && game.times_of("Here").is_empty(), "{event}");
    }
}
