//! The Entity menu's genres, each added to an empty project.

use beatwright_tests::program::plugins;
use beatwright_tests::simulation::{Simulation, files_of};

fn made_of(menus: &[&str], overrides: &[&str]) -> Simulation {
    let registry = plugins();
    let all = registry.plugins().iter().flat_map(|plugin| &plugin.info.templates);
    let templates: Vec<_> = all.filter(|template| menus.contains(&template.menu.as_str())).collect();
    let entities: Vec<_> = templates.iter().map(|template| template.scene.replacen("format = 1", "", 1)).collect();
    let scene = super::scene(&entities);
    let brought = templates.iter().flat_map(|template| &template.files).map(|file| (&*file.path, &*file.text));
    Simulation::new(files_of("empty", &brought.chain([("Scenes/Main.scene", &*scene)]).collect::<Vec<_>>()), overrides)
}

#[test]
fn create_note_lanes_is_a_game_with_a_song_a_score_and_an_end() {
    let mut game = made_of(&["Genres/Rhythm/Create Note Lanes"], &[]);
    game.playback.game.autoplay = true;
    game.run_until(33.0);
    let texts = game.texts();
    assert!(["S", "100.00%", "Play again"].iter().all(|text| texts.contains(&(*text).to_owned())), "{texts:?}");
    assert!(game.number("Note Lanes", "Score") >= 300.0 * game.number("Note Lanes", "Notes").max(1.0));
    game.press("Enter", 33.1, 33.2);
    game.run_until(34.0);
    assert_eq!(game.number("Note Lanes", "Score"), 0.0);
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn create_shooter_and_create_enemy_wave_are_a_game() {
    let menus = ["Genres/Shooter/Create Shooter", "Genres/Shooter/Create Enemy Wave"];
    let mut game = made_of(&menus, &["Enemy Wave.Spawner.Area=0, 0"]);
    game.press("J", 0.5, 3.9);
    game.run_until(4.9);
    assert_eq!((game.times_of("Enemy Down").len(), game.number("Ship", "Health")), (5, 3.0));
    game.run_until(13.0);
    assert_eq!(game.times_of("Died").len(), 1);
    assert_eq!(game.problems(), [""; 0]);
}
