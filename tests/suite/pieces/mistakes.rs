//! What `check` says of each piece's usual mistakes.

use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::chart;

use super::{Twins, entity};

#[test]
fn each_mistake_is_named_once_with_its_setting() {
    let mistakes = [
        ("basics.button", "action = 'Load Scene'", "Scene: pick the scene to load"),
        ("basics.button", "action = 'Load Scene'; scene = 'Nowhere'", "Nowhere"),
        ("basics.button", "scene = 'Main'", "Action: its Scene is not used; pick Load Scene here"),
        ("basics.button", "press_sound = 'Gone.wav'", "Press Sound: Gone.wav is not in the project"),
        ("basics.choice", "options = []", "Options: there is nothing to pick from"),
        ("basics.choice", "options = ['On', 'on']", "Options: \"on\" is there twice"),
        ("basics.choice", "start = 'Maybe'", "Start: \"Maybe\" is none of its Options"),
        ("basics.choice", "values = [1]", "Values: it needs a number for each of the 2 Options, and has 1"),
        ("basics.background_music", "song = 'Drums.tune'; start_at = 9", "Start At: the song is only 4.0 s long"),
        ("basics.sound", "variations = ['Gone.wav']", "Variations: Gone.wav is not in the project"),
        ("basics.trigger", "on_message = ['Hit']; message = 'Hit'", "Message: it sends a message that sets it off"),
        ("basics.trigger", "input_action = 'Jump'", "When: its Input Action is not used"),
        ("basics.trigger", "when = 'Condition Is Met'", "Output: pick the output to test"),
        (
            "basics.trigger",
            "output = 'Times Run'; compared_with = 'many'",
            "At Least needs a number, and \"many\" is none",
        ),
        ("basics.trigger", "action = 'Do Action'; target_action = 'Fire'", "Target Action: "),
        ("basics.switch", "shows_when_on = ['Thing']", "hiding \"Thing\" would hide the switch too"),
        ("basics.spawner", "", "Spawns: pick the entities that it is to copy"),
        ("basics.spawner", "spawns = ['Thing']", "Spawns: \"Thing\" has this spawner in it"),
        ("basics.mover", "route = 'Path'", "Points: add the points"),
        ("basics.mover", "route = 'Chase'", "Target: pick what it is to chase"),
        ("basics.health", "start = 5", "Start: it is above Max, which is 3"),
        ("basics.hearts", "", "Track: pick an entity that has a Health"),
        ("basics.shooter", "", "there is no Weapon on this entity or under it"),
        ("basics.weapon", "image = 'Gone.png'", "Image: "),
        ("rhythm.note_lanes", "song = 'Drums.tune'; difficulty = 'Easy'; note_images = ['Gone.png']", "Note Images: "),
        ("rhythm.song_select", "", "Songs: there are no songs to pick from"),
        ("rhythm.song_select", "songs = ['Gone.ogg']", "Songs: Gone.ogg is not in the project"),
        ("rhythm.song_select", "songs = ['Blip.tune']", "Blip.tune has no chart; make a table named \"Blip\""),
        ("rhythm.song_select", "songs = ['Drums.tune']", "the chart \"Drums\" has no notes at \"Normal\""),
        (
            "rhythm.song_select",
            "songs = ['Drums.tune']; difficulties = []",
            "Difficulties: it has none; the charts have Easy",
        ),
        (
            "rhythm.song_select",
            "songs = ['Drums.tune', 'Drums.tune']; difficulties = ['Easy']",
            "two songs are named \"Drums\"",
        ),
    ];
    let notes = chart(&["Beat = 1, Lane = 1, Difficulty = 'Easy'"]);
    for (component, settings, expected) in mistakes {
        let mut game = Twins::new(&[entity("Thing", "", &[(component, settings)])], &[("Drums.table", &notes)]);
        let said: Vec<_> =
            beatwright_runtime::check(&mut game.project, &shared_plugins()).iter().map(ToString::to_string).collect();
        let is_named = |text: &String| text.starts_with("Scenes/Main.scene:") && text.contains(expected);
        assert!(said.len() == 1 && is_named(&said[0]), "{component} with {settings}: {said:?}");
        game.tap(&["S", "Enter"]);
        assert!(game.problems().iter().all(|problem| !problem.contains("broke down")), "{:?}", game.problems());
    }
}
