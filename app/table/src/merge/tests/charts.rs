//! Tables with a Beat column.

use super::*;

const FIRST: &str = "Hard 1: Beat = 0, Lane = 1";
const SECOND: &str = "Hard 2: Beat = 1, Lane = 2";

fn chart(rows: &[&str]) -> String {
    table(CHART, rows)
}

#[test]
fn new_notes_under_one_name_are_both_kept_in_order_and_renumbered() {
    let ours = chart(&[FIRST, "Hard 2: Beat = 1, Lane = 2", "Hard 3: Beat = 3, Lane = 2"]);
    let theirs =
        chart(&[FIRST, "Hard 2: Beat = 2, Lane = 4", "Hard 3: Beat = 3.0, Lane = 2", "Hard 4: Beat = 4, Lane = 1"]);
    let expected =
        [FIRST, SECOND, "Hard 5: Beat = 2, Lane = 4", "Hard 3: Beat = 3, Lane = 2", "Hard 4: Beat = 4, Lane = 1"];
    assert_eq!(clean(&chart(&[FIRST]), &ours, &theirs), chart(&expected));
}

#[test]
fn the_same_note_under_two_names_is_kept_once() {
    let theirs = chart(&[FIRST, "Drop 7: Beat = \"2/2\", Lane = 2"]);
    let merged = merged(&chart(&[FIRST]), &chart(&[FIRST, SECOND]), &theirs);
    assert_eq!(merged.marked.text(), chart(&[FIRST, SECOND]));
    assert_eq!(merged.notes, ["their new row \"Drop 7\" is the same as our \"Hard 2\", and is kept once"]);
}

#[test]
fn a_tap_and_a_hold_that_are_new_in_one_place_are_a_conflict() {
    let sides = [chart(&[FIRST, SECOND]), chart(&[FIRST, "Hard 2: Beat = 1, Lane = 2, Hold = 2"])];
    assert_eq!(conflicted(&chart(&[FIRST]), &sides[0], &sides[1]).1, sides);
}

#[test]
fn an_edit_finds_its_note_whether_the_others_were_renumbered_or_shifted() {
    let notes = |first_name: i32, first_beat: i32, held: i32| {
        let note = |n: i32| {
            format!(
                "Hard {}: Beat = {}, Lane = 1{}",
                first_name + n,
                first_beat + n,
                if n == held { ", Hold = 0.5" } else { "" }
            )
        };
        chart(&(0..4).map(note).collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>())
    };
    both_ways(&notes(1, 0, -1), &notes(1, 0, 2), &notes(2, 0, -1), &notes(2, 0, 2));
    both_ways(&notes(1, 0, -1), &notes(1, 0, 2), &notes(1, 1, -1), &notes(1, 1, 2));
}

#[test]
fn renumbering_is_no_edit_of_a_note_that_is_deleted() {
    let renumbered = chart(&["Hard 11: Beat = 0, Lane = 1", "Hard 12: Beat = 1, Lane = 2"]);
    both_ways(&chart(&[FIRST, SECOND]), &renumbered, &chart(&[FIRST]), &chart(&["Hard 11: Beat = 0, Lane = 1"]));
}

#[test]
fn notes_stay_under_their_own_bars() {
    let (one, two, three) = ("# Hard, bar 1", "# Hard, bar 2", "# Hard, bar 3");
    let (moved, added) = ("Hard 2: Beat = 5, Lane = 2", "Hard 3: Beat = 2, Lane = 3");
    let [start, one_side, other] =
        [&[one, FIRST, SECOND, two][..], &[one, FIRST, two, moved], &[one, FIRST, SECOND, added, two]].map(chart);
    both_ways(&start, &one_side, &other, &chart(&[one, FIRST, added, two, moved]));
    let (late, later) = ("Hard 8: Beat = 8, Lane = 1", "Hard 9: Beat = 9, Lane = 1");
    let [one_side, other] = [&[one, FIRST, three, later][..], &[one, FIRST, two, moved, three, late]].map(chart);
    both_ways(&chart(&[one, FIRST]), &one_side, &other, &chart(&[one, FIRST, two, moved, three, late, later]));
}

#[test]
fn formulas_follow_their_renumbered_rows_and_are_one_note_only_if_they_give_one_beat() {
    let echo = "Hard 9: Beat = \"=[Hard 2].Beat + 1\", Lane = 1";
    let theirs = chart(&[FIRST, "Hard 2: Beat = 6, Lane = 4", echo]);
    let expected =
        [FIRST, SECOND, echo, "Hard 10: Beat = 6, Lane = 4", "Hard 11: Beat = \"=[Hard 10].Beat + 1\", Lane = 1"];
    assert_eq!(clean(&chart(&[FIRST]), &chart(&[FIRST, SECOND, echo]), &theirs), chart(&expected));
}

#[test]
fn two_tempos_on_one_beat_are_a_conflict_but_two_events_are_not() {
    let tempo = |rows: &[&str]| table(&["Beat number", "Tempo number"], rows);
    let sides = [tempo(&["Change 1: Beat = 8, Tempo = 140"]), tempo(&["Change 1: Beat = 8, Tempo = 150"])];
    assert_eq!(conflicted(&tempo(&[]), &sides[0], &sides[1]).1, sides);
    let events = |rows: &[&str]| table(&["Beat number", "Event text"], rows);
    let (fade, flash) = ("Cue 1: Beat = 8, Event = \"Fade\"", "Cue 1: Beat = 8, Event = \"Flash\"");
    let expected = events(&[fade, "Cue 2: Beat = 8, Event = \"Flash\""]);
    assert_eq!(clean(&events(&[]), &events(&[fade]), &events(&[flash])), expected);
}

#[test]
fn a_note_that_is_edited_while_all_are_renumbered_is_still_itself() {
    let (third, fourth) = ("Hard 3: Beat = 2, Lane = 3", "Hard 4: Beat = 3, Lane = 4");
    let tidied =
        |hold: &str| chart(&[FIRST, &format!("Hard 2: Beat = 2, Lane = 1{hold}"), "Hard 3: Beat = 3, Lane = 4"]);
    let (start, held) = (chart(&[FIRST, SECOND, third, fourth]), |row: &str| format!("{row}, Hold = 1"));
    both_ways(&start, &tidied(""), &chart(&[FIRST, SECOND, &held(third), fourth]), &tidied(", Hold = 1"));
    let (causes, _) = conflicted(&start, &tidied(""), &chart(&[FIRST, &held(SECOND), third, fourth]));
    assert_eq!(causes, ["row \"Hard 2\" is deleted in ours and changed in theirs"]);
}

#[test]
fn an_edit_is_not_mixed_into_a_new_note_that_has_taken_the_name_of_a_deleted_one() {
    let sides =
        ["Hard 2: Beat = 7.5, Lane = 4", "Hard 2: Beat = 1, Lane = 2, Hold = 1"].map(|row| chart(&[FIRST, row]));
    assert_eq!(conflicted(&chart(&[FIRST, SECOND]), &sides[0], &sides[1]).1, sides);
    let first = |cells: &str| chart(&[&format!("Hard 1: {cells}"), SECOND]);
    let [dragged, held] = ["Beat = 3, Lane = 4", "Beat = 0, Lane = 1, Hold = 1"].map(first);
    both_ways(&chart(&[FIRST, SECOND]), &dragged, &held, &first("Beat = 3, Lane = 4, Hold = 1"));
}
