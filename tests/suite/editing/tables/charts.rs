//! Tables that are charts.

use beatwright_session::panels::PanelKind::Chart;

use super::*;

const NEW: &str = "Tables/Encore.table";

fn new_chart() -> Studio {
    let mut studio = short_song();
    studio.run("Tables.New", &[("name", "Encore"), ("kind", "chart")]);
    studio
}

/// Each row's beat, after the comment line that it is under.
fn filed(studio: &Studio) -> Vec<String> {
    let (text, mut heading) = (studio.file(NEW), String::new());
    let row = |line: &str| {
        line.trim().strip_prefix("# ").inspect(|comment| heading = comment.to_string());
        Some(format!("{heading}: {}", line.split_once("Beat = ")?.1.split([',', ' ']).next()?))
    };
    text.lines().filter_map(row).collect()
}

#[test]
fn a_new_chart_has_a_comment_line_for_each_difficulty_and_bar_and_shows_none() {
    let studio = new_chart();
    assert_eq!([studio.shows(Tables, "Table"), studio.shows(Tables, "Rows")], [NEW, "0"]);
    assert_eq!(studio.file(NEW).matches(", bar ").count(), 3 * 64);
}

#[test]
fn rows_that_are_pasted_typed_or_moved_in_time_go_under_their_own_bar() {
    let mut studio = new_chart();
    studio.run("Tables.Paste", &[("text", "9\t1\t\tHard\n1\t2\t\tEasy\n0\t2\t\tEasy\n300\t1\t\tHard\n255\t1\t\tHard")]);
    assert_eq!(
        filed(&studio),
        ["Easy, bar 1: 0", "Easy, bar 1: 1", "Hard, bar 3: 9", "Hard, bar 64: 255", "Hard, bar 76: 300"]
    );
    select(&mut studio, ("1", "Beat"), ("1", "Beat"));
    studio.run("Tables.SetCell", &[("value", "5"), ("then", "tab")]);
    assert_eq!([studio.shows(Tables, "Row"), studio.shows(Tables, "Column")], ["2", "Lane"]);
    set(&mut studio, "3", "Difficulty", "Normal, Easy");
    set(&mut studio, "6", "Beat", "4");
    set(&mut studio, "1", "Difficulty", "e");
    assert_eq!(filed(&studio)[..4], ["Easy, bar 1: 1", "Easy, bar 2: 5", "Normal, bar 3: 9", "Hard, bar 2: 4"]);
}

#[test]
fn rows_stay_where_they_are_if_formulas_go_by_their_order() {
    let mut studio = new_chart();
    studio.run("Tables.Paste", &[("text", "0\t1\t\tEasy\n1\t1\t\tEasy")]);
    set(&mut studio, "2", "Hold", "=PREVIOUS(Beat)");
    set(&mut studio, "1", "Beat", "20");
    assert_eq!(column(&studio, "Hold"), ["", "20"]);
}

#[test]
fn a_chart_that_the_scene_does_not_play_gets_its_song_once_the_chart_panel_is_used() {
    let mut studio = Studio::open("lanes", &[(crate::editing::SCENE, "format = 1\n")]);
    assert!(studio.workspace().chart().open.is_some() && studio.workspace().chart().song.sound().is_none());
    studio.run("Chart.Select", &[]);
    studio.wait(0.05);
    assert!(studio.workspace().chart().song.sound().is_some());
}

#[test]
fn the_selection_follows_the_chart_panel_and_the_other_way_round() {
    let mut studio = short_song();
    studio.run("Chart.Select", &[("last_lane", "1")]);
    studio.run("Chart.Select", &[("first_lane", "3"), ("mode", "add")]);
    assert_eq!(studio.lines(Tables, "SelectedRows"), ["Note 1", "Note 3"]);
    let selected =
        |studio: &Studio| studio.workspace().selected_notes().iter().map(|note| note.row).collect::<Vec<_>>();
    studio.run("Tables.Select", &[("row", "Note 2"), ("column", "Beat")]);
    assert_eq!((selected(&studio), studio.shows(Chart, "Playhead")), (vec![1], "4".into()));
    studio.run("Tables.SetCell", &[("value", "5")]);
    assert_eq!((selected(&studio), studio.lines(Tables, "SelectedColumns")), (vec![1], vec!["Beat".into()]));
}
