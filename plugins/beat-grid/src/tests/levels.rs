//! Reading levels and kinds of tile, and editing them while they are played.

use super::*;

#[test]
fn a_table_adds_kinds_and_changes_the_usual_ones() {
    let mut rig = grid(&["@"]);
    let kinds = [
        "_name | Is | Health | Points | Message",
        "coin | | | 7 |",
        "Ogre | enemy | 2 | 50 | Boss Down",
        "Plate | Floor | | | Click",
    ];
    rig.table("Kinds", &kinds).set("Tiles", "Kinds");
    rig.table("Level", &["x | y | tile", "0 | 0 | start", "1 | 0 | Coin", "2 | 0 |  ogre ", "| |", "3 | 0 | Plate"]);
    walk(&mut rig, "rrrrr");
    assert_eq!((rig.number("Score"), rig.count("Struck"), problems(&mut rig)), (57.0, 2, vec![]));
    assert_eq!((times_of(&rig, "Boss Down"), times_of(&rig, "Click")), (vec![1.5], vec![2.5]));
}

#[test]
fn each_mistake_in_a_level_is_named() {
    for (row, cause) in [
        ("1 | 0 | Lava |", "there is no kind of tile \"Lava\"; choose from Floor, Wall, Start"),
        ("1.5 | 0 | Wall |", "X is 1.5; it is a whole number from -500 to 500"),
        ("1 | 501 | Wall |", "Y is 501"),
        ("1 | | Wall |", "it has no Y"),
        ("0 | 0 | Wall |", "an earlier row puts Start on 0, 0"),
        ("1 | 0 | Start |", "there is a start already, at 0, 0"),
        ("1 | 0 | Pacer | north", "Moves: \"north\" is no step"),
        ("1 | 0 | Pacer | up 99999999999999999999", "Moves: it has over 1000 steps"),
        ("2 | 0 | Goal |", "the goal cannot be reached from the start"),
    ] {
        let found = problems(corridor().table("Level", &["X | Y | Tile | Moves", "0 | 0 | Start |", row]));
        assert!(matches!(&found[..], [only] if only.starts_with(cause)), "{found:?}");
    }
    assert_eq!(problems(&mut grid(&[".G"])), ["the level \"Level\" has no Start tile"]);
    let locked = "the goal cannot be reached from the start, nor can a Gold key for the door at 1, 0";
    assert_eq!(problems(&mut grid(&["@DkG"])), [locked]);
    assert_eq!((problems(&mut grid(&["k@DG"])), problems(&mut grid(&["@DG"]))), (vec![], vec![]));
}

#[test]
fn each_mistake_in_a_kind_is_named() {
    for (row, cause) in [
        ("Ogre | | 2", "its Is has to be one of Floor, Wall"),
        ("Ogre | Monster |", "its Is has to be one of Floor, Wall"),
        ("Wall | Enemy |", "Floor, Wall and Start cannot be made something else"),
        ("Pacer | | -1", "Health: it goes from 0"),
    ] {
        let found = problems(corridor().table("Kinds", &["_name | Is | Health", row]).set("Tiles", "Kinds"));
        assert!(matches!(&found[..], [only] if only.starts_with(cause)), "{found:?}");
    }
}

#[test]
fn an_edit_keeps_what_has_happened_and_takes_the_player_out_of_a_new_wall() {
    let mut rig = grid_with(&["@$0.."], &["wait"]);
    walk(&mut rig, "rrr");
    paint(&mut rig, &["@$0.0"], &["wait"]);
    rig.tap("Left", 2.0).run_for(0.5);
    assert_eq!(
        (rig.output("Player Tile"), rig.number("Enemies Left"), rig.number("Pickups")),
        (tile(1.0, 0.0), 1.0, 1.0)
    );
    paint(&mut rig, &[".#.@"], &[]);
    assert_eq!((rig.step().output("Player Tile"), rig.number("Enemies Left")), (tile(3.0, 0.0), 0.0));
}

#[test]
fn of_a_large_level_only_what_is_in_view_is_drawn() {
    let (floor, start) = (".".repeat(100), format!("@{}", ".".repeat(99)));
    let mut rig = grid(&Vec::from_iter((0..100).map(|row| if row == 99 { start.as_str() } else { &floor })));
    assert!((45..200).contains(&rig.step().draw().items.len()));
}
