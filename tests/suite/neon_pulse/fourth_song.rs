//! Adding a song in the editor, step by step as the manual says.

use beatwright_session::panels::PanelKind;
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::Studio;

use super::player::KEYS;
use super::{Player, SONGS};

fn set(studio: &mut Studio, component: &str, setting: &str, value: &str) {
    studio.run("Inspector.Set", &[("component", component), ("setting", setting), ("value", value)]);
}

/// Selects the entity with this name on a card.
fn select_on(studio: &mut Studio, card: &str, name: &str) {
    let scene = studio.workspace().scene().unwrap();
    let on_card =
        scene.entities.iter().filter(|entity| entity.parent.is_some_and(|at| scene.entities[at].name == card));
    let id = on_card.into_iter().find(|entity| entity.name == name).unwrap().id.clone();
    studio.run("Hierarchy.Select", &[("entity", &id)]);
}

#[test]
fn a_fourth_song_can_be_picked_and_played_and_its_card_shows_its_grade() {
    let mut studio = Studio::open("rhythm", &[]);
    studio.run("SoundMaker.NewMusic", &[("name", "Afterglow"), ("style", "funk")]);
    studio.run("SoundMaker.WriteChart", &[]);

    studio.run("Hierarchy.OpenScene", &[("scene", "Songs")]);
    studio.run("Hierarchy.Select", &[("entity", "Songs")]);
    let songs = SONGS.iter().chain(&["Afterglow"]).map(|song| format!("Music/{song}.tune"));
    set(&mut studio, "Song Select", "Songs", &Vec::from_iter(songs).join(", "));
    assert!(studio.lines(PanelKind::Output, "Problems")[0].contains("Afterglow.tune has no card"));

    studio.run("Hierarchy.Select", &[("entity", "Overdrive Card")]);
    studio.run("Hierarchy.Duplicate", &[]);
    studio.run("Hierarchy.Rename", &[("name", "Afterglow Card")]);
    studio.run("Inspector.Set", &[("setting", "Position"), ("part", "Y"), ("value", "-5.7")]);
    for (entity, component, setting, value) in [
        ("Cover", "Sprite", "Image", "Images/Covers/Record.svg"),
        ("Title", "Text", "Text", "Afterglow"),
        ("Mood", "Text", "Text", "Warm · funk"),
        ("Grade", "Text", "Output", "Grade:Afterglow"),
    ] {
        select_on(&mut studio, "Afterglow Card", entity);
        set(&mut studio, component, setting, value);
    }
    assert_eq!(studio.lines(PanelKind::Output, "Problems"), [""; 0]);

    let saved = studio.files();
    let edited = ["Music/Afterglow.tune", "Tables/Afterglow.table", "Scenes/Songs.scene"];
    let mut player = Player::of(files_of("rhythm", &edited.map(|path| (path, saved[path].as_str()))));
    player.press(&["Enter"]);
    let last_row = player.places(|text| text == "Overdrive")[0];
    assert!(!player.shows("Afterglow"), "three cards are in view");
    player.press(&["ArrowUp"]);
    assert!(player.places(|text| text == "Afterglow").iter().any(|place| (place.y - last_row.y).abs() < 0.01));
    player.touch("Images/Covers/Record.svg");
    assert_eq!(player.says("Note Lanes", "Title"), "Afterglow");
    player.play_song(KEYS, 0);
    player.press(&["Escape"]);
    assert_eq!(player.card("Afterglow Card"), ["Afterglow", "Warm · funk", "S"]);
    assert_eq!(player.card("Overdrive Card"), ["Overdrive", "Tense · breakbeat"]);
    assert_eq!(player.game.problems(), [""; 0]);
}
