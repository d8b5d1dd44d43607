//! Health, Hearts and Hazard.

use beatwright_plugin::Color;

use super::{Twins, entity, key, order};

fn hero(settings: &str, others: &[String]) -> Twins {
    let health = format!("damage_message = ['Ouch']; heal_message = ['Cure']; hurt_message = 'Hurt'; {settings}");
    let own = [
        entity("Hero", "", &[("basics.health", &health), ("basics.sprite", "")]),
        entity("Row", "position = [0, 4]", &[("basics.hearts", "track = 'Hero'; color = '#ff0000'")]),
        key("Up", "Cure", "2"),
        key("Down", "Ouch", "2"),
        order("Left", "Hero", "Revive", ""),
    ];
    let mut game = Twins::new(&[&own, others].concat(), &[]);
    game.wait(0.1);
    game
}

fn red_hearts(game: &mut Twins) -> usize {
    game.draw().items.iter().filter(|item| item.color == Color::hex(0xff0000) && item.softness == 0.0).count() / 3
}

#[test]
fn messages_hurt_and_heal_within_its_max_and_it_dies_once() {
    let mut game = hero("when_dead = 'Hide'; points = 50", &[]);
    game.tap(&["W", "S", "S", "W"]);
    assert_eq!((game.says("Hero", "Health"), red_hearts(&mut game)), ("2".into(), 2));
    game.tap(&["S", "S", "S", "W"]);
    assert_eq!((game.data_of("Died"), game.data_of("Hurt").len()), (vec!["50".to_owned()], 4));
    assert_eq!(
        (game.says("Hero", "Is Alive"), game.place_of("Hero"), red_hearts(&mut game)),
        ("false".into(), None, 0)
    );
    game.tap(&["ArrowLeft"]);
    assert_eq!((game.says("Hero", "Health Share"), game.place_of("Hero")), ("1".into(), Some([0.0, 0.0])));
}

#[test]
fn nothing_hurts_it_while_it_is_invulnerable() {
    let mut game = hero("max = 10; invulnerable_time = 0.4; use_message_number = true", &[]);
    game.tap(&["S", "S"]);
    assert_eq!((game.says("Hero", "Health"), game.says("Hero", "Is Invulnerable")), ("8".into(), "true".into()));
    game.tap(&["S", "S"]);
    assert_eq!(game.says("Hero", "Health"), "6");
}

#[test]
fn it_drains_to_death_and_leaves_a_copy_of_something_behind() {
    let grave = entity("Grave", "hidden = true", &[("basics.text", "text = 'RIP'")]);
    let mut game = hero("start = 1; regeneration = -2; when_dead = 'Remove'; leaves = ['Grave']", &[grave]);
    game.wait(0.3);
    assert_eq!(game.texts(), [""; 0]);
    game.wait(0.3);
    assert_eq!((game.texts(), game.place_of("Hero")), (vec!["RIP".to_owned()], None));
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn a_hazard_hurts_again_after_its_cooldown_and_a_pickup_is_used_up() {
    let spikes = entity("Spikes", "position = [0.9, 0]", &[("basics.hazard", "cooldown = 0.5")]);
    let clear = entity("Clear", "position = [-1.1, 0]", &[("basics.hazard", "")]);
    let pickup = "damage = 0; healing = 4; used_up = true; touch_message = 'Got'";
    let pickup =
        entity("Pickup", "position = [0, 5.5]", &[("basics.hazard", pickup), ("basics.mover", "travel = [0, -4]")]);
    let mut game = hero("max = 10", &[spikes, clear, pickup]);
    game.wait(0.8);
    assert_eq!(game.says("Hero", "Health"), "8");
    game.wait(0.9);
    assert_eq!((game.says("Hero", "Health"), game.times_of("Got").len()), ("9".into(), 1));
}
