//! A component that plays no chart adds lanes under the notes: a table of events to edit, and marks to look at.

use std::rc::Rc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::time::SongTime;
use beatwright_plugin::{
    Behavior, Color, Component, Context, MarkLane, PluginBuilder, TableLanes, Timeline, TimelineCurve, TimelineLane,
    TimelineMark,
};
use beatwright_runtime::Registry;
use beatwright_session::panels::PanelKind::Tables;

use super::*;

const EVENTS: &str = "Tables/Events.table";

/// Runs events along to the music.
#[derive(Component)]
struct Show {
    #[setting]
    chart: String,
}

impl Behavior for Show {
    fn prepare(&mut self, game: &Context<'_>) {
        let events = TableLanes {
            name: "Events".into(),
            table: "Events".into(),
            beat_column: "Beat".into(),
            length_column: "Length".into(),
            lane_column: "Event".into(),
            names_lanes: true,
            lanes: ["Color", "Move"].map(|name| TimelineLane::new(name, Color::WHITE, &[])).into(),
            label_columns: vec!["Target".into()],
            color_column: "Value".into(),
            curve_column: "Ease".into(),
            curves: vec![TimelineCurve { name: "In".into(), heights: vec![0.0, 0.25, 1.0] }],
            new_cells: vec![("Target".into(), "*".into())],
            ..TableLanes::default()
        };
        let mark = |row| TimelineMark { from: SongTime::from_seconds(row as f64), ..TimelineMark::default() };
        let marks = (0..game.table_column("Events", "Beat").unwrap_or_default().len()).map(mark).collect();
        game.describe_timeline(&Timeline {
            chart: self.chart.clone(),
            table_lanes: vec![events],
            mark_lanes: vec![MarkLane { name: "Cues".into(), marks, ..MarkLane::default() }],
            ..Timeline::default()
        });
    }
}

fn with_show(settings: &str, events: &[&str]) -> Studio {
    let mut registry = Registry::default();
    registry.add(None, LoadedPlugin::linked(beatwright_rhythm::plugin()));
    registry.add(None, LoadedPlugin::linked(PluginBuilder::new("show", "Show", "1").component::<Show>().export()));
    let files = files(&["Beat = 4, Lane = 1"], &stage::entity("show", "show.show", settings));
    if !events.is_empty() {
        let column = |(name, kind)| format!("{{ name = \"{name}\", type = \"{kind}\" }}");
        let [numbers, texts] =
            [["Beat", "Length"].map(|name| (name, "number")), [("Event", "text"), ("Target", "text")]];
        let columns: Vec<_> =
            [numbers, texts, [("Value", "text"), ("Ease", "text")]].concat().into_iter().map(column).collect();
        let rows: String = events.iter().map(|row| format!("  {{ {row} }},\n")).collect();
        let text = format!("format = 1\ncolumns = [{}]\nrows = [\n{rows}]\n", columns.join(", "));
        files.write(EVENTS, text.as_bytes()).unwrap();
    }
    Studio::with_plugins(Rc::new(registry), files)
}

const THREE: [&str; 3] = [
    r##"_name = "Red", Beat = 2, Event = "color", Target = "Verse 1", Value = "#ff0000", Length = 4, Ease = "in""##,
    r#"_name = "Blue", Beat = 2, Event = "Color", Target = "Verse 2""#,
    r#"_name = "Step", Beat = 3, Event = "Color", Target = "Verse 3""#,
];

fn on_events(studio: &mut Studio, command: &str, arguments: &[(&str, &str)]) {
    studio.run(command, &[&[("layer", "events")], arguments].concat());
}

fn selected_names(studio: &Studio) -> Vec<String> {
    let chart = studio.workspace().chart();
    let table = chart.edited().unwrap().view.sheet().table();
    chart.selected_items().iter().map(|item| table.row_name(item.row).to_owned()).collect()
}

#[test]
fn rows_show_with_their_labels_colours_and_curves_and_overlapping_ones_get_room() {
    let mut studio = with_show("", &THREE);
    assert_eq!(studio.lines(Chart, "Layers"), ["Notes", "Events"]);
    assert_eq!(studio.lines(Chart, "MarkLanes"), ["Cues: 3 marks"]);
    set(&mut studio, "Layer", "Events");
    let expected = ["beat 2, lane 1, hold 4, Verse 1", "beat 2, lane 1, Verse 2", "beat 3, lane 1, Verse 3"];
    assert_eq!(studio.lines(Chart, "RowLines"), expected);
    let layer = studio.workspace().chart().edited().unwrap();
    assert_eq!(layer.strips.own.iter().map(|strip| strip.lane).collect::<Vec<_>>(), [1, 1, 2]);
    assert_eq!([0, 1].map(|row| layer.color_of(Some(row), None, 1)), [Color::hex(0xff0000), Color::WHITE]);
    assert_eq!([0, 1].map(|row| layer.curve_of(row)), [Some(&[0.0, 0.25, 1.0][..]), None]);
    assert_eq!(with_show("chart = 'Another'", &THREE).lines(Chart, "Layers"), ["Notes"]);
}

#[test]
fn a_row_that_is_moved_over_others_neither_replaces_them_nor_takes_them_along() {
    let mut studio = with_show("", &THREE);
    let before = studio.files();
    on_events(&mut studio, "Chart.Select", &[("from", "3")]);
    for beats in ["-1", "-1", "1", "0"] {
        studio.run("Chart.Shift", &[("beats", beats)]);
        assert_eq!(selected_names(&studio), ["Step"]);
    }
    on_events(&mut studio, "Chart.MoveNote", &[("beat", "2"), ("lane", "Color"), ("nth", "2"), ("to_lane", "move")]);
    assert_eq!(selected_names(&studio), ["Blue"]);
    on_events(&mut studio, "Chart.SetHold", &[("beat", "2"), ("lane", "1"), ("hold", "1/3")]);
    let expected = ["beat 2, lane 1, hold 1/3, Verse 1", "beat 2, lane 1, Verse 3", "beat 2, lane 2, Verse 2"];
    assert_eq!(studio.lines(Chart, "RowLines"), expected);
    assert!(studio.file(EVENTS).contains(r#"Event = "Move", Target = "Verse 2""#));
    assert_eq!(notes(&studio), "4:1");
    while studio.is_enabled("Chart.Undo") {
        studio.run("Chart.Undo", &[]);
    }
    assert_eq!(studio.files(), before);
}

#[test]
fn rows_are_copied_stretched_and_deleted_with_all_their_cells() {
    let mut studio = with_show("", &THREE);
    on_events(&mut studio, "Chart.Select", &[]);
    studio.run("Chart.Copy", &[]);
    set(&mut studio, "Playhead", "8");
    studio.run("Chart.Paste", &[]);
    assert_eq!(studio.shows(Chart, "Message"), "Pasted 3 rows at beat 8");
    studio.run("Chart.StretchDouble", &[]);
    assert_eq!(
        studio.lines(Chart, "RowLines")[3..],
        ["beat 8, lane 1, hold 8, Verse 1", "beat 8, lane 1, Verse 2", "beat 10, lane 1, Verse 3"]
    );
    assert_eq!(studio.file(EVENTS).matches(r##"Value = "#ff0000""##).count(), 2);
    assert_eq!(studio.lines(Chart, "MarkLanes"), ["Cues: 6 marks"]);
    studio.run("Chart.ShowRow", &[]);
    assert_eq!(studio.shows(Tables, "Table"), EVENTS);
    on_events(&mut studio, "Chart.Select", &[("from", "2"), ("until", "2"), ("nth", "1")]);
    studio.run("Chart.Delete", &[]);
    assert_eq!((studio.lines(Chart, "RowLines").len(), selected_names(&studio).len()), (5, 0));
    let cause = studio.refused("Chart.Paste", &[("text", "Beat\tEvent\n1\tSpin")]);
    assert_eq!(cause, "line 2: there is no lane \"Spin\"; choose from Color, Move");
}

#[test]
fn the_first_row_makes_the_table_and_commands_without_a_layer_mean_the_notes() {
    let mut studio = with_show("", &[]);
    let before = studio.files();
    on_events(&mut studio, "Chart.AddNote", &[("beat", "5"), ("lane", "Move"), ("hold", "2")]);
    let text = studio.file(EVENTS);
    assert!(
        text.contains("# Bar 2\n  { _name = \"Events 1\", Beat = 5, Event = \"Move\", Length = 2, Target = \"*\" }"),
        "{text}"
    );
    studio.run("Chart.Undo", &[]);
    assert_eq!(studio.files(), before);
    add(&mut studio, "5", "2");
    assert_eq!([studio.shows(Chart, "Layer"), notes(&studio)], ["Notes", "4:1 5:2"]);
    let cause = studio.refused("Chart.AddNote", &[("layer", "Lights"), ("beat", "1"), ("lane", "1")]);
    assert_eq!(cause, "there is no layer \"Lights\"; choose from Notes, Events");
}
