//! Scenes.

use super::*;

const EMPTY: &str = "format = 1\n";
const SHIP: &str = "\n[entities.a1]\nname = \"Ship\"\nposition = [1, 2]\n\n[entities.a1.components.\"basics.sprite\"]\nsize = 2 # big\n";
const ROCK: &str = "\n# Scenery\n[entities.b2]\nname = \"Rock\"\n";
const STAR: &str = "\n[entities.c3]\nname = \"Star\"\nparent = \"a1\"\n";

fn scene(entities: &[&str]) -> String {
    [EMPTY, &entities.concat()].concat()
}

#[test]
fn entities_that_both_sides_add_are_all_kept_even_in_an_empty_scene() {
    assert_eq!(clean(EMPTY, &scene(&[ROCK]), &scene(&[SHIP, STAR])), scene(&[ROCK, SHIP, STAR]));
    both_ways(&scene(&[ROCK]), EMPTY, &scene(&[ROCK, SHIP]), &scene(&[SHIP]));
}

#[test]
fn settings_merge_one_by_one_also_against_a_new_order() {
    let (moved, resized) = (SHIP.replace("[1, 2]", "[5, 2]\nlayer = 3"), SHIP.replace("size = 2", "size = 4"));
    let expected = scene(&[ROCK, &moved.replace("size = 2", "size = 4")]);
    both_ways(&scene(&[SHIP, ROCK]), &scene(&[&moved, ROCK]), &scene(&[ROCK, &resized]), &expected);
}

#[test]
fn conflicts_name_their_entity_and_setting() {
    let sized = |size: &str| SHIP.replace("size = 2", size);
    let sides =
        [scene(&[&sized("size = 3"), STAR]), scene(&[&sized("size = 4"), STAR, &ROCK.replace("Rock", "Stone")])];
    let (causes, ways) = conflicted(&scene(&[SHIP, STAR, ROCK]), &sides[0], &sides[1]);
    let expected = [
        "\"Ship\" > basics.sprite > size is 3 in ours and 4 in theirs",
        "\"Rock\" is deleted in ours and changed in theirs",
    ];
    assert_eq!((causes, ways), (expected.map(String::from).to_vec(), sides));
}

#[test]
fn a_new_component_on_a_deleted_entity_is_a_conflict() {
    let theirs = scene(&[ROCK, "\n[entities.b2.components.\"basics.text\"]\n"]);
    assert_eq!(conflicted(&scene(&[ROCK]), EMPTY, &theirs).1, [EMPTY.into(), theirs]);
}

#[test]
fn line_endings_and_comments_are_kept() {
    let windows = |text: String| text.replace('\n', "\r\n");
    let ours = windows(scene(&[&ROCK.replace("# Scenery", "# Scenery\n# Ours")]));
    let merged = clean(&scene(&[ROCK]), &ours, &scene(&[&ROCK.replace("# Scenery", "# Scenery\n# Theirs")]));
    assert_eq!(merged, windows(scene(&[&ROCK.replace("# Scenery", "# Scenery\n# Ours\n# Theirs")])));
}

#[test]
fn a_change_to_a_part_of_a_deleted_instance_is_a_conflict() {
    let theirs = scene(&[ROCK, "\n[entities.\"b2/moss\"]\nlayer = 2\n"]);
    let (causes, ways) = conflicted(&scene(&[ROCK]), EMPTY, &theirs);
    assert_eq!(
        (causes, ways),
        (vec!["\"Rock\" is deleted in ours and changed in theirs".into()], [EMPTY.into(), theirs])
    );
}
