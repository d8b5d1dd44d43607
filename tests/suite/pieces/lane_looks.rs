//! The designer's images on the lanes, and the names of their keys.

use beatwright_plugin::{Color, DrawItem};
use beatwright_tests::simulation::chart;

use super::{PICTURE, Twins, entity};

fn lanes(settings: &str) -> Twins {
    let notes = chart(&["Beat = 1, Lane = 1", "Beat = 2, Lane = 2, Hold = 1", "Beat = 2, Lane = 3"]);
    let names =
        ["a.svg", "b.svg", "hold.svg", "end.svg", "pad.svg", "lit.svg", "flash.svg", "perfect.svg", "field.svg"];
    let files: Vec<_> =
        names.into_iter().map(|name| (name, PICTURE)).chain([("Drums.table", notes.as_str())]).collect();
    let hint = entity("Hint", "", &[("basics.text", "text = 'Hit {key:Lane1} {key:Lane4}'")]);
    let mut game = Twins::new(
        &[entity("Lanes", "", &[("rhythm.note_lanes", &format!("song = 'Drums.tune'; {settings}"))]), hint],
        &files,
    );
    game.wait(0.4);
    assert_eq!(game.problems(), [""; 0]);
    game
}

fn pictures(game: &mut Twins, path: &str) -> Vec<DrawItem> {
    let list = game.draw();
    list.items.iter().filter(|item| list.text_of(item) == path).copied().collect()
}

#[test]
fn images_take_the_place_of_notes_holds_pads_and_judgments() {
    let mut game = lanes(
        "note_images = ['a.svg', 'b.svg']; hold_images = ['hold.svg']; hold_end_images = ['end.svg']; \
         pad_images = ['pad.svg', 'pad.svg', 'pad.svg', '']; pressed_pad_images = ['lit.svg']; flash_images = ['flash.svg']; \
         perfect_image = 'perfect.svg'; background_image = 'field.svg'; lane_width = 1; speed = 4; show_keys = false",
    );
    let counts =
        |game: &mut Twins, paths: &[&str]| paths.iter().map(|path| pictures(game, path).len()).collect::<Vec<_>>();
    assert_eq!(
        counts(&mut game, &["a.svg", "b.svg", "end.svg", "pad.svg", "field.svg", "lit.svg", "D"]),
        [2, 1, 1, 3, 1, 0, 0]
    );
    let (note, hold) = (pictures(&mut game, "b.svg")[0], pictures(&mut game, "hold.svg")[0]);
    assert_eq!((note.size.x, note.size.y, note.transform.origin.x, note.color), (0.9, 0.45, -0.5, Color::WHITE));
    assert!((hold.size.y - 2.0).abs() < 1e-4 && hold.part == note.part, "{hold:?}");
    let due = 0.4 - 1.0 / 60.0 + (0.5 - game.number("Lanes", "Song Time"));
    game.both(|game| game.press("D", due, due + 0.3));
    game.wait(0.25);
    assert_eq!(
        counts(&mut game, &["a.svg", "pad.svg", "lit.svg", "flash.svg", "perfect.svg", "Perfect"]),
        [1, 2, 1, 1, 1, 0]
    );
    game.wait(0.7);
    assert!(game.texts().contains(&"Miss".to_owned()));
}

#[test]
fn one_image_takes_each_lanes_colour() {
    let mut game = lanes("note_images = ['a.svg']; tint_images = true; colors = ['#ff0000', '#00ff00', '#0000ff']");
    let colors: Vec<_> = pictures(&mut game, "a.svg").iter().map(|item| item.color.to_string()).collect();
    assert_eq!(colors, ["#ff0000", "#00ff00", "#0000ff"]);
}

#[test]
fn a_text_names_the_keys_and_then_the_buttons_once_a_controller_is_used() {
    let mut game = lanes("");
    assert!(game.texts().contains(&"Hit D K".to_owned()));
    game.tap(&["Pad LB"]);
    assert!(game.texts().contains(&"Hit X B".to_owned()));
}
