//! Another maker's plugin describes fields for its rows and for the notes, and gets the form, repeats and the search.

use std::fmt::Write;
use std::rc::Rc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{
    Behavior, Color, Component, Context, FieldKind, ItemField, PluginBuilder, TableLanes, Timeline, TimelineLane,
};
use beatwright_runtime::Registry;
use beatwright_tests::studio::call;

use super::*;

const CUES: &str = "Tables/Cues.table";

/// Works a lighting desk.
#[derive(Component)]
struct Desk {}

impl Behavior for Desk {
    fn prepare(&mut self, game: &Context<'_>) {
        let field = |column, kind, lanes: &[u32], default: &str| ItemField {
            lanes: lanes.into(),
            default: default.into(),
            ..ItemField::new(column, kind, "")
        };
        let cues = TableLanes {
            name: "Cues".into(),
            noun: "effect".into(),
            table: "Cues".into(),
            beat_column: "Beat".into(),
            length_column: "Length".into(),
            lane_column: "Does".into(),
            names_lanes: true,
            lane_spellings: vec![("Tinge".into(), "Tint".into())],
            keeps_lanes: true,
            lanes: ["Tint", "Pan", "Black Out"].map(|name| TimelineLane::new(name, Color::WHITE, &[])).into(),
            label_columns: vec!["Lamp".into(), "Value".into()],
            fields: vec![
                ItemField { counts: true, ..field("Lamp", FieldKind::Text, &[1, 2], "Spot 1") },
                ItemField { options: vec!["off".into()], ..field("Value", FieldKind::Color, &[1], "#ffffff") },
                field("Value", FieldKind::Vec2, &[2], "1, 0"),
            ],
            ..TableLanes::default()
        };
        let note_fields = vec![field("Tag", FieldKind::Text, &[], "")];
        game.describe_timeline(&Timeline { table_lanes: vec![cues], note_fields, ..Timeline::default() });
    }
}

fn at_desk(cues: &[&str]) -> Studio {
    let mut registry = Registry::default();
    registry.add(None, LoadedPlugin::linked(beatwright_rhythm::plugin()));
    registry.add(None, LoadedPlugin::linked(PluginBuilder::new("desk", "Desk", "1").component::<Desk>().export()));
    let notes = ["Beat = 4, Lane = 1, Difficulty = 'Normal, Hard'"];
    let files = files(&notes, &stage::entity("desk", "desk.desk", ""));
    let columns = [("Beat", "number"), ("Does", "text"), ("Length", "number"), ("Lamp", "text"), ("Value", "text")];
    let columns = columns.map(|(name, kind)| format!("{{ name = '{name}', type = '{kind}' }}")).join(", ");
    let mut text = format!("format = 1\ncolumns = [{columns}]\nrows = [\n");
    cues.iter().for_each(|row| writeln!(text, "  {{ {row} }},").unwrap());
    files.write(CUES, (text + "]\n").as_bytes()).unwrap();
    let mut studio = Studio::with_plugins(Rc::new(registry), files);
    studio.run("Chart.Select", &[("layer", "Cues")]);
    studio
}

const TINT: &str = "Beat = 1, Does = 'tinge', Length = 0.5, Lamp = 'Spot 1-2', Value = '#ff0000'";
const PAN: &str = "Beat = 2, Does = 'Pan', Lamp = 'Wash 4', Value = '-1, 2'";

/// Such as `1:1+0.5 Spot 1 #ff0000`.
fn cues(studio: &Studio) -> Vec<String> {
    let short = |line: &String| {
        line.replace("beat ", "")
            .replace(", lane ", ":")
            .replace(", hold ", "+")
            .replacen(", ", " ", 1)
            .replace(" ·", "")
    };
    studio.lines(Chart, "RowLines").iter().map(short).collect()
}

fn set_cell(studio: &mut Studio, column: &str, value: &str) {
    studio.run("Chart.SetCell", &[("column", column), ("value", value)]);
}

#[test]
fn the_form_has_the_fields_that_the_selection_shares_and_refuses_what_does_not_fit() {
    let mut studio = at_desk(&[TINT, PAN, "Beat = 3, Does = 'black_out'"]);
    assert_eq!((cues(&studio).len(), studio.lines(Chart, "Fields").len()), (3, 0));
    let cause = studio.refused("Chart.SetCell", &[("column", "lamp"), ("value", "Spot 9")]);
    assert_eq!(cause, "the effect on beat 3 in Black Out has no Lamp");
    studio.run("Chart.Select", &[("until", "2")]);
    assert_eq!(studio.lines(Chart, "Fields"), ["Lamp = mixed"]);
    set_cell(&mut studio, "lamp", " Spot 9 ");
    set_cell(&mut studio, "Length", "1/3");
    assert_eq!(cues(&studio)[..2], ["1:1+1/3 Spot 9 #ff0000", "2:2+1/3 Spot 9 -1, 2"]);
    assert!(studio.refused("Chart.SetCell", &[("column", "Value"), ("value", "#00ff00")]).starts_with("Value: "));
    studio.run(
        "Chart.SetCell",
        &[("column", "Value"), ("value", "0,5; 3"), ("beat", "2"), ("lane", "Pan"), ("layer", "Cues")],
    );
    assert_eq!(studio.lines(Chart, "Fields"), ["Lamp = Spot 9", "Value = 0.5, 3"]);
    studio.run("Chart.Select", &[("until", "1")]);
    set_cell(&mut studio, "Value", "OFF");
    assert_eq!(cues(&studio)[0], "1:1+1/3 Spot 9 off");
}

#[test]
fn a_row_keeps_its_lane_unless_told_and_then_takes_the_cells_of_the_new_one() {
    let mut studio = at_desk(&[TINT]);
    studio.run("Chart.Shift", &[("beats", "1"), ("lanes", "1")]);
    studio.run("Chart.Mirror", &[]);
    assert_eq!(cues(&studio), ["2:1+0.5 Spot 1-2 #ff0000"]);
    set_cell(&mut studio, "Does", "pan");
    assert_eq!(cues(&studio), ["2:2+0.5 Spot 1-2 1, 0"]);
    set_cell(&mut studio, "Lamp", "Wash 2");
    studio.run("Chart.AddNote", &[("layer", "Cues"), ("beat", "4"), ("lane", "Tint")]);
    assert_eq!(studio.workspace().undo_label(), Some("Add an effect"));
    assert_eq!(cues(&studio)[1], "4:1 Wash 2 #ffffff");
    set_cell(&mut studio, "Does", "Black Out");
    assert_eq!(cues(&studio)[1], "4:3");
}

#[test]
fn a_drag_of_a_value_is_one_step() {
    let mut studio = at_desk(&[TINT]);
    let before = studio.files();
    for (color, dragging) in [("#110000", true), ("#220000", true), ("#330000", false)] {
        studio.send(call("Chart.SetCell", &[("column", "Value"), ("value", color)]).with("dragging", dragging));
    }
    assert_eq!(cues(&studio), ["1:1+0.5 Spot 1-2 #330000"]);
    studio.run("Chart.Undo", &[]);
    assert_eq!(studio.files(), before);
}

#[test]
fn a_repeat_goes_across_numbers_and_the_whole_then_fills_a_range() {
    let mut studio = at_desk(&[TINT]);
    let before = studio.files();
    studio.run("Chart.Repeat", &[("times", "2"), ("every", "1/3"), ("across", "true")]);
    let chase = ["1:1+0.5 Spot 1-2 #ff0000", "4/3:1+0.5 Spot 3-4 #ff0000", "5/3:1+0.5 Spot 5-6 #ff0000"];
    assert_eq!(cues(&studio), chase.map(|line| line.replace("4/3", "1 1/3").replace("5/3", "1 2/3")));
    studio.run("Chart.SelectRange", &[("from", "5.5"), ("until", "9.5")]);
    studio.run("Chart.Select", &[]);
    studio.run("Chart.Repeat", &[]);
    let beats: Vec<_> = cues(&studio)[3..].iter().map(|line| line.split(':').next().unwrap().to_owned()).collect();
    assert_eq!(beats, ["5 2/3", "7", "7 1/3", "7 2/3", "9", "9 1/3"]);
    assert_eq!([studio.shows(Chart, "Message"), studio.shows(Chart, "Selected")], ["Added 6 effects", "9"]);
    for (arguments, cause) in [
        (&[("every", "0")][..], "a repeat goes on by more than 0 beats, so not by 0"),
        (&[("times", "99999999999")], "that is over 100000 copies at once; repeat it in parts"),
        (&[("times", "1"), ("by", "-2")], "\"Spot 1-2\" cannot count on by -2"),
        (&[("until", "1")], "no copy would start in the range, at 9 beats apart"),
    ] {
        assert_eq!(studio.refused("Chart.Repeat", arguments), cause);
    }
    (0..2).for_each(|_| studio.run("Chart.Undo", &[]));
    assert_eq!(studio.files(), before);
}

#[test]
fn a_search_narrows_what_is_shown_selected_and_deleted() {
    let mut studio = at_desk(&[TINT, PAN]);
    set(&mut studio, "Search", "wASH");
    assert_eq!((cues(&studio), studio.shows(Chart, "Selected")), (vec!["2:2 Wash 4 -1, 2".into()], "1".into()));
    studio.run("Chart.Select", &[]);
    studio.run("Chart.Delete", &[]);
    studio.run("Chart.GoToRow", &[("table", "Cues"), ("row", "1")]);
    assert_eq!(cues(&studio), ["1:1+0.5 Spot 1-2 #ff0000"]);
    assert_eq!(studio.lines(Chart, "Fields"), ["Lamp = Spot 1-2", "Value = #ff0000"]);
    set(&mut studio, "Search", "spot");
    set_cell(&mut studio, "Lamp", "Wash 1");
    assert_eq!([studio.shows(Chart, "Search"), studio.shows(Chart, "Selected")], ["", "1"]);
}

#[test]
fn a_crowded_lane_unfolds_until_every_row_has_a_strip() {
    let mut studio = at_desk(&[TINT; 7]);
    let strips = |studio: &Studio| {
        let strips = studio.workspace().chart().edited().unwrap().strips;
        (strips.own.iter().filter(|strip| strip.lane == 1).count(), strips.crowded.len())
    };
    assert_eq!(strips(&studio), (3, 1));
    studio.run("Chart.Unfold", &[("lane", "Tint")]);
    assert_eq!(strips(&studio), (7, 0));
}

#[test]
fn a_field_of_a_note_that_two_difficulties_share_changes_in_one() {
    let mut studio = at_desk(&[]);
    studio.run("Chart.Select", &[("layer", "Notes")]);
    set_cell(&mut studio, "Tag", "Solo");
    assert_eq!(studio.lines(Chart, "Fields"), ["Tag = Solo"]);
    assert_eq!([notes(&studio), notes_in(&mut studio, "Hard")], ["4:1, Solo", "4:1"]);
}

#[test]
fn a_window_s_edits_of_a_long_table_come_to_the_same_as_an_agent_s() {
    let rows: Vec<_> = (0..20_000).map(|row| format!("Beat = {}, Does = 'Pan', Lamp = 'Spot 1'", row / 4)).collect();
    let [mut window, mut agent] = [(); 2].map(|()| at_desk(&Vec::from_iter(rows.iter().map(String::as_str))));
    let calls = [
        call("Chart.AddNote", &[("layer", "Cues"), ("beat", "100.5"), ("lane", "Tint")]),
        call("Chart.SetCell", &[("column", "Value"), ("value", "no colour")]),
        call("Chart.SetCell", &[("column", "Lamp"), ("value", "Wash 1")]),
        call("Chart.Repeat", &[("times", "2"), ("across", "true")]),
        call("Chart.Delete", &[]),
        call("Edit.Undo", &[]),
        call("Chart.Set", &[("property", "Search"), ("value", "Wash")]),
    ];
    let jobs = |studio: &Studio| studio.workspace().project.jobs_done().unwrap();
    for call in calls {
        window.session.submit(call.clone());
        _ = agent.session.run(call);
    }
    assert!(!window.session.is_waiting() && window.files() == agent.files());
    assert_eq!(jobs(&window) - jobs(&agent), 5, "each edit was worked out by a job");
    assert_eq!(cues(&window), ["100.5:1 Wash 1 #ffffff", "101.5:1 Wash 2 #ffffff", "102.5:1 Wash 3 #ffffff"]);
    assert_eq!(window.workspace().chart().edited().unwrap().strips.counts.0, 3);
}

#[test]
fn another_program_s_change_to_a_long_table_is_read_aside_and_no_edit_overtakes_it() {
    let rows: Vec<_> = (0..20_000).map(|row| format!("Beat = {row}, Does = 'Pan', Lamp = 'Spot 1'")).collect();
    for is_the_window_s in [true, false] {
        let mut studio = at_desk(&Vec::from_iter(rows.iter().map(String::as_str)));
        let count = |studio: &Studio| studio.workspace().chart().edited().unwrap().strips.counts.0;
        let (before, add) = (studio.file(CUES), [("layer", "Cues"), ("beat", "0.5"), ("lane", "Tint")]);
        let theirs = before.replace("rows = [\n", "rows = [\n  { Beat = 0, Does = 'Pan', Lamp = 'Theirs 1' },\n");
        studio.jobs.hold();
        studio.save_file(CUES, &theirs);
        assert_eq!(count(&studio), 20_000);
        if is_the_window_s {
            studio.session.submit(call("Chart.AddNote", &add));
            assert!(studio.session.is_waiting() && studio.file(CUES) == theirs);
        } else {
            studio.run("Chart.AddNote", &add);
        }
        studio.jobs.release();
        studio.wait(0.05);
        assert_eq!((count(&studio), studio.workspace().project.unsaved()), (20_002, vec![]));
        for text in [&theirs, &before] {
            studio.run("Edit.Undo", &[]);
            assert!(studio.file(CUES) == *text);
        }
        studio.save_file(CUES, &before.replace("Beat = 7,", "Beat = 7"));
        assert!(studio.workspace().problems().iter().any(|problem| (&*problem.file, problem.line) == (CUES, 11)));
        assert_eq!(count(&studio), 20_000);
    }
}

#[test]
fn random_edits_of_stacked_rows_touch_only_the_selection_and_are_all_undone() {
    for seed in 0..6 {
        let (mut studio, mut random) = (at_desk(&[TINT, TINT, PAN, PAN]), fastrand::Rng::with_seed(seed));
        let before = studio.files();
        for step in 0..40 {
            let (lamp, number) = (format!("Spot {}", 1000 * (step + 1)), random.u8(1..4).to_string());
            let selected = studio.shows(Chart, "Selected");
            let (command, arguments): (_, &[_]) = match random.u8(..8) {
                0 | 1 => ("Chart.Select", &[("from", &*number), ("until", "5"), ("nth", &number)]),
                2 => ("Chart.SetCell", &[("column", "Lamp"), ("value", &lamp)]),
                3 => ("Chart.SetCell", &[("column", "Does"), ("value", ["Tint", "Pan"][random.usize(..2)])]),
                4 => ("Chart.Shift", &[("beats", ["1", "-1"][random.usize(..2)])]),
                5 => ("Chart.Duplicate", &[("beats", "0")]),
                6 => ("Chart.Repeat", &[("times", "1"), ("every", &number), ("across", "true")]),
                _ => ("Chart.AddNote", &[("layer", "Cues"), ("beat", &number), ("lane", "Pan")]),
            };
            let others = |studio: &Studio| {
                let (chart, layer) = (studio.workspace().chart(), studio.workspace().chart().edited().unwrap());
                let rows = layer.notes().filter(|row| !chart.selected().contains(&row.slot()));
                Vec::from_iter(rows.map(|row| (row.placed, layer.label_of(row.row))))
            };
            let untouched = others(&studio);
            let is_made = studio.session.run(call(command, arguments)).is_ok();
            if !is_made || ["Chart.SetCell", "Chart.Shift", "Chart.Repeat"].contains(&command) {
                assert_eq!(others(&studio), untouched, "seed {seed}, step {step}: {command} {arguments:?}");
            }
            if is_made && arguments[0] == ("column", "Lamp") {
                assert_eq!(cues(&studio).iter().filter(|line| line.contains(&lamp)).count().to_string(), selected);
            }
        }
        while studio.is_enabled("Chart.Undo") {
            studio.run("Chart.Undo", &[]);
        }
        assert_eq!(studio.files(), before, "seed {seed}");
    }
}
