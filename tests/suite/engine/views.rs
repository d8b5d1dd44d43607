//! Cameras and anchors.

use beatwright_plugin::{Vec2, vec2};
use beatwright_tests::simulation::Simulation;

use super::director::*;

/// Where an entity's last item is drawn, and how large, in the units of a window that shows at least 16 by 9.
fn drawn(game: &mut Simulation, name: &str) -> [f32; 4] {
    let list = game.draw();
    let item = list.items.iter().rfind(|item| game.playback.game.name_of(item.entity) == Some(name)).unwrap();
    let length = |axis: Vec2| axis.x.hypot(axis.y);
    let (Vec2 { x, y }, transform) = (item.transform.origin, item.transform);
    [x, y, item.size.x * length(transform.x_axis), item.size.y * length(transform.y_axis)]
        .map(|part| (part * 100.0).round() / 100.0)
}

const LAYOUT: &str = r#"
[entities.corner]
position = [7, 4]
components = { "basics.shape" = {}, "basics.anchor" = { to = "Top Right" } }
[entities.strip]
position = [0, -4]
components = { "basics.shape" = { size = [16, 1] }, "basics.anchor" = { to = "Bottom", stretch = "Width" } }
[entities.sky]
components = { "basics.shape" = { size = [16, 9] }, "basics.anchor" = { stretch = "Cover" } }
[entities.inner]
parent = "corner"
position = [-14, 0]
components = { "basics.shape" = {}, "basics.anchor" = { to = "Top Left" } }
[entities.stone]
position = [2, 0]
components = { "basics.shape" = {} }
"#;

#[test]
fn anchors_keep_their_distance_from_the_edges_of_any_window() {
    let mut game = directed(&[("A", LAYOUT)]);
    game.run_until(0.1);
    let mut layout = |width, height| {
        game.playback.set_view(vec2(width, height));
        ["corner", "inner", "strip", "sky", "stone"].map(|name| drawn(&mut game, name))
    };
    let stone = [2.0, 0.0, 1.0, 1.0];
    let usual = [[7.0, 4.0, 1.0, 1.0], [-7.0, 4.0, 1.0, 1.0], [0.0, -4.0, 16.0, 1.0], [0.0, 0.0, 16.0, 9.0], stone];
    let wide = [[15.0, 4.0, 1.0, 1.0], [-15.0, 4.0, 1.0, 1.0], [0.0, -4.0, 32.0, 1.0], [0.0, 0.0, 32.0, 18.0], stone];
    let tall = [[7.0, 13.0, 1.0, 1.0], [-7.0, 13.0, 1.0, 1.0], [0.0, -13.0, 16.0, 1.0], [0.0, 0.0, 48.0, 27.0], stone];
    assert_eq!([layout(1920.0, 1080.0), layout(3200.0, 900.0), layout(160.0, 270.0)], [usual, wide, tall]);
}

#[test]
fn a_camera_that_asks_for_less_width_comes_closer_in_a_tall_window() {
    let mut game =
        directed(&[("A", &format!("{LAYOUT}[entities.eye.components.\"basics.camera\"]\nalways_shows = [8, 9]"))]);
    game.playback.set_view(vec2(400.0, 800.0));
    game.run_until(0.1);
    assert_eq!([drawn(&mut game, "stone"), drawn(&mut game, "corner")], [[4.0, 0.0, 2.0, 2.0], [6.0, 15.0, 2.0, 2.0]]);
}

#[test]
fn clicks_land_on_what_is_drawn_under_a_moved_turned_and_zoomed_camera() {
    let scene = r#"
        entities.eye = { position = [10, 5], rotation = 90, components."basics.camera".zoom = 2 }
        entities.world = { position = [11, 6], components."basics.button" = { message = "World", size = [1, 1] } }
        [entities.hud]
        position = [7, 4]
        components = { "basics.button" = { message = "HUD", size = [1, 1] }, "basics.anchor".to = "Top Right" }"#;
    let make = || {
        let mut game = directed(&[("A", scene)]);
        game.playback.set_view(vec2(32.0, 9.0));
        for (place, at) in [(vec2(2.0, -2.0), 0.1), (vec2(15.0, 4.0), 0.2), (vec2(7.0, 4.0), 0.3)] {
            game.touch(1, place, at, at + 0.05);
        }
        game
    };
    let mut game = played_every_way(make, 30);
    assert_eq!([&drawn(&mut game, "world")[..2], &drawn(&mut game, "hud")[..2]], [[2.0, -2.0], [15.0, 4.0]]);
    assert_eq!((game.times_of("World").len(), game.times_of("HUD").len(), game.problems()), (1, 1, vec![]));
}

#[test]
fn a_camera_follows_and_shakes_while_the_hud_stays_still() {
    let camera =
        "[entities.eye.components.\"basics.camera\"]\nfollow = \"stone\"\nlag = 0.05\nshake_message = \"Ouch\"";
    let scene = format!("{LAYOUT}{camera}{}target = \"stone\"", director(&["10 move 20", "60 send Ouch"]));
    let places = [12, 55, 62, 90].map(|frames| {
        let mut game = played_every_way(|| directed(&[("A", &scene)]), frames);
        assert_eq!(drawn(&mut game, "corner"), [7.0, 4.0, 1.0, 1.0]);
        let [x, y, ..] = drawn(&mut game, "stone");
        x.hypot(y)
    });
    assert!(places[0] > 3.0 && places[1] == 0.0 && (0.02..0.22).contains(&places[2]) && places[3] == 0.0, "{places:?}");
}
