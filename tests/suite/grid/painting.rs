//! The Paint level tool.

use super::*;

#[test]
fn a_stroke_leaves_no_gap_changes_only_its_lines_and_is_one_undo_step() {
    let mut studio = studio(&[]);
    let before = studio.files();
    paint(&mut studio, "Wall", &[(-7, 0), (-4, 0)]);
    let level = studio.file(CELLAR);
    assert_eq!(
        [-8, -7, -6, -5, -4, -3].map(|x| tile_at(&level, x, 0)),
        ["Start", "Wall", "Wall", "Wall", "Wall", "Floor"]
    );
    assert_eq!(level.lines().zip(before[CELLAR].lines()).filter(|(now, then)| now != then).count(), 4);
    assert!(
        studio
            .lines(beatwright_session::panels::PanelKind::Output, "Problems")
            .concat()
            .contains("the goal cannot be reached")
    );
    assert_eq!(studio.workspace().undo_label(), Some("Paint Wall"));
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.files(), before);
    studio.run("Edit.Redo", &[]);
    assert_eq!(studio.file(CELLAR), level);
}

#[test]
fn the_start_moves_erasing_leaves_floor_and_then_nothing_and_a_room_joins_the_level() {
    let mut studio = studio(&[]);
    paint(&mut studio, "Start", &[(-6, 1)]);
    stroke(&mut studio, &[(-8, 3), (-7, 3)], true);
    studio.run("PaintLevel.Set", &[("property", "Brush"), ("value", "Room")]);
    stroke(&mut studio, &[(-8, 3), (-5, 7)], false);
    let level = studio.file(CELLAR);
    let tiles = [(-8, 0), (-6, 1), (-8, 3), (-7, 3), (-7, 4), (-8, 4), (-7, 6), (-7, 7)];
    let expected = ["Floor", "Start", "Floor", "Wall", "Floor", "Wall", "Floor", "Wall"];
    assert_eq!(tiles.map(|(x, y)| tile_at(&level, x, y)), expected);
    assert_eq!(studio.output("Grid", "Player Tile").to_string(), "-6, 1");
}

#[test]
fn an_enemy_gets_its_own_moves_which_a_pick_takes_and_bad_ones_are_refused() {
    let mut studio = studio(&[]);
    studio.run("PaintLevel.Point", &[("canvas", "World"), ("at", "0, -2.3"), ("alt", "true")]);
    stroke(&mut studio, &[(0, 0)], false);
    assert!(studio.file(CELLAR).contains("X = 0, Y = 0, Tile = \"Slime\", Moves = \"left 2, right 2\" }"));
    studio.run("PaintLevel.Set", &[("property", "Moves"), ("value", "sideways")]);
    assert!(
        studio
            .refused("PaintLevel.Point", &[("canvas", "World"), ("at", "0, 0")])
            .starts_with("Moves: \"sideways\" is no step")
    );
    studio.run("PaintLevel.Set", &[("property", "Tile"), ("value", "Wall")]);
    assert!(studio.refused("PaintLevel.Point", &[("canvas", "World"), ("at", "900, 0")]).contains("500 tiles"));
}

#[test]
fn tiles_are_painted_with_an_id_which_a_pick_takes_and_another_kind_leaves_behind() {
    let mut studio = studio(&[]);
    studio.run("PaintLevel.Set", &[("property", "Tile"), ("value", "Coin")]);
    studio.run("PaintLevel.Set", &[("property", "ID"), ("value", " Lamp 1 ")]);
    stroke(&mut studio, &[(-7, 0), (-6, 0)], false);
    paint(&mut studio, "Wall", &[(-6, 0)]);
    studio.run("PaintLevel.Point", &[("canvas", "World"), ("at", "-5.4, 0"), ("alt", "true")]);
    stroke(&mut studio, &[(-5, 0)], false);
    let level = studio.file(CELLAR);
    let has_id = |x: i32| level.contains(&format!("X = {x}, Y = 0, Tile = \"Coin\", ID = \"Lamp 1\" }}"));
    assert_eq!(([-7, -5].map(has_id), level.matches("Lamp").count()), ([true; 2], 2));
}

#[test]
fn a_stroke_reaches_the_game_that_is_playing() {
    let mut studio = studio(&[]);
    studio.run("Game.Play", &[]);
    studio.wait(0.2);
    paint(&mut studio, "Gem", &[(-7, 0)]);
    studio.wait(1.5 - studio.output("Grid", "Song Time").number().unwrap());
    studio.press("ArrowRight", 0.0, 0.05);
    studio.wait(0.3);
    assert_eq!(studio.output("Grid", "Score"), 500.into());
}

#[test]
fn an_empty_project_gets_a_grid_that_plays_and_then_a_new_level() {
    let mut studio = Studio::open("empty", &[]);
    studio.run("Hierarchy.CreateBeatGrid", &[]);
    assert_eq!(studio.output("Grid", "Enemies Left"), 3.into());
    studio.run("BeatGrid.NewLevel", &[("name", "Attic")]);
    assert_eq!(
        (tile_at(&studio.file("Levels/Attic.table"), 3, 0), studio.output("Grid", "Title")),
        ("Goal", "Attic".into())
    );
    assert!(studio.refused("BeatGrid.NewLevel", &[("name", "attic")]).contains("a table has that name"));
}
