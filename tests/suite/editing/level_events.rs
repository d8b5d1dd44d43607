//! Making a show in the editor, from an ordinary scene on, and the template that has one.

use beatwright_level_events::EventKind;
use beatwright_plugin::{Choice, Color, DrawItem};
use beatwright_session::Request;
use beatwright_session::panels::PanelKind::{Chart, Inspector, Output, Scene};
use beatwright_tests::simulation::{Simulation, files_of};
use beatwright_tests::studio::call;

use super::*;

const EVENTS: &str = "Tables/Groove Events.table";

/// Three notes, three white squares of which the second has an ID, and Level Events without a table.
fn bare_stage() -> Studio {
    let square = |number| {
        format!("[entities.s{number}]\nname = 'Lamp {number}'\n[entities.s{number}.components.'basics.shape']\n")
    };
    let id = "[entities.s2.components.'level_events.id']\nids = 'Middle'\n";
    let mut studio = short_song();
    studio.save_file(SCENE, &[studio.file(SCENE), square(1), square(2), id.into(), square(3)].concat());
    let create = studio.session.commands.iter().find(|command| command.menu.ends_with("Create Level Events"));
    studio.run(&create.unwrap().id.clone(), &[]);
    studio.run("Hierarchy.Select", &[("entity", "Lamp 1")]);
    studio
}

fn number_lamps(studio: &mut Studio) {
    let lamps = ["Lamp 3", "Lamp 1", "Lamp 2"].map(beatwright_plugin::Value::from);
    studio.send(call("Hierarchy.Select", &[]).with("entity", beatwright_plugin::Value::List(lamps.into())));
    studio.run("LevelEvents.NumberEntities", &[("name", "Lamp")]);
}

fn add_event(studio: &mut Studio, kind: &str, beat: &str, length: &str, cells: &[(&str, &str)]) {
    studio.run("Chart.AddNote", &[("layer", "Events"), ("lane", kind), ("beat", beat), ("hold", length)]);
    cells.iter().for_each(|(column, value)| studio.run("Chart.SetCell", &[("column", column), ("value", value)]));
}

/// What the Scene view has of a square with the playhead on a beat.
fn seen_at(studio: &mut Studio, beat: &str, name: &str) -> DrawItem {
    studio.run("Chart.Set", &[("property", "Playhead"), ("value", beat)]);
    let workspace = studio.session.workspace_mut().unwrap();
    workspace.lay_out_scene();
    let (entity, _) = workspace.shown().entities().find(|(_, other)| *other == name).unwrap();
    workspace.scene_view().picture().items.into_iter().rfind(|item| item.entity == entity).unwrap()
}

#[test]
fn entities_and_notes_get_ids_in_one_step_and_keep_those_of_other_names() {
    let mut studio = bare_stage();
    let before = studio.files();
    studio.run("LevelEvents.NumberEntities", &[]);
    let is_asking = |request: &Request| matches!(request, Request::Ask(asked) if asked.name.as_deref() == Some("Lamp"));
    assert!(studio.session.take_requests().iter().any(is_asking) && studio.files() == before);
    number_lamps(&mut studio);
    let ids: Vec<_> = studio.file(SCENE).lines().filter(|line| line.starts_with("ids")).map(String::from).collect();
    assert_eq!(ids, [r#"ids = "Lamp 1""#, r#"ids = "Middle 1, Lamp 2""#, r#"ids = "Lamp 3""#]);
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.files(), before);

    for (from, until, name) in [("4", "6", "Verse 5"), ("2", "2", "verse"), ("4", "4", "High")] {
        studio.run("Chart.Select", &[("layer", "Notes"), ("from", from), ("until", until)]);
        studio.run("LevelEvents.NumberNotes", &[("name", name)]);
    }
    let notes = ["beat 2, lane 1, verse 7", "beat 4, lane 2, Verse 5, High 1", "beat 6, lane 3, Verse 6"];
    assert_eq!(studio.lines(Chart, "NoteLines"), notes);
    let cause = studio.refused("LevelEvents.NumberNotes", &[("name", "Verse 1-4")]);
    assert!(cause.ends_with("give just the first of them, such as Verse 1"), "{cause}");
    (0..3).for_each(|_| studio.run("Edit.Undo", &[]));
    assert_eq!(studio.files(), before);
    studio.run("Hierarchy.Delete", &[("entity", "Level Events")]);
    assert!(studio.refused("LevelEvents.NumberNotes", &[]).ends_with("Entity > Logic > Create Level Events"));
}

#[test]
fn the_scene_view_shows_an_event_at_the_playhead_and_the_inspector_leads_back_to_it() {
    let mut studio = bare_stage();
    number_lamps(&mut studio);
    add_event(&mut studio, "Color", "2", "4", &[("Target", "Lamp 1"), ("Value", "#f00")]);
    studio.run("Chart.Repeat", &[("times", "2"), ("every", "1"), ("across", "true")]);
    add_event(&mut studio, "Set", "0", "8", &[("Target", "Middle"), ("Value", "Shape.Corner Radius = 0.4")]);
    let scene = studio.file(SCENE);
    let colors = ["1", "7", "9", "3"].map(|beat| seen_at(&mut studio, beat, "Lamp 2").color);
    assert_eq!(colors, [Color::WHITE, Color::hex(0xff0000), Color::hex(0xff0000), Color::WHITE]);
    assert_eq!(studio.lines(Output, "Problems"), [""; 0]);

    studio.run("Hierarchy.Select", &[("entity", "Lamp 2")]);
    seen_at(&mut studio, "7", "Lamp 2");
    let influences = [
        format!("Color = #ff0000, by Events 2 (row 3 of {EVENTS})"),
        format!("Shape.Corner Radius = 0.35, by Events 4 (row 1 of {EVENTS})"),
    ];
    assert_eq!(studio.lines(Inspector, "Influences"), influences);
    studio.run("Chart.GoToRow", &[("table", EVENTS), ("row", "3")]);
    assert_eq!(studio.lines(Chart, "Fields"), ["Target = Lamp 2", "Value = #ff0000", "Ease = "]);
    studio.run("Chart.SetCell", &[("column", "Value"), ("value", "#00f")]);
    assert_eq!(seen_at(&mut studio, "7", "Lamp 2").color, Color::hex(0x0000ff));

    studio.run("Scene.FollowPlayhead", &[]);
    assert_eq!(
        (seen_at(&mut studio, "7", "Lamp 2").color, studio.shows(Scene, "FollowPlayhead")),
        (Color::WHITE, "false".into())
    );
    assert_eq!((studio.lines(Inspector, "Influences").len(), studio.file(SCENE)), (0, scene));
    studio.run("Game.Play", &[]);
    studio.wait(4.0);
    studio.texts();
    assert!(studio.lines(Inspector, "Influences")[0].starts_with("Color = #0000ff, by Events 2"));
}

#[test]
fn a_new_event_of_every_kind_plays_as_it_is_and_f8_finds_one_that_does_not() {
    let mut studio = bare_stage();
    studio.run("Hierarchy.Select", &[("entity", "Note Lanes")]);
    studio.run("LevelEvents.NumberEntities", &[("name", "Track")]);
    for kind in EventKind::ALL {
        let target = [("Target", "Track 1"), ("Target", "Middle 1")];
        let is_after_the_speed = *kind == EventKind::Set;
        let cells =
            if *kind == EventKind::ScrollSpeed { &target[..1] } else { &target[1..][..is_after_the_speed.into()] };
        add_event(&mut studio, kind.name(), "4", "1", cells);
    }
    assert_eq!(studio.lines(Output, "Problems"), [""; 0]);
    assert_eq!(studio.output("Level Events", "Events").integer(), Some(EventKind::ALL.len() as i64));
    add_event(&mut studio, "Fade", "9", "0", &[("Target", "Midle 1")]);
    studio.run("Chart.Select", &[("layer", "Notes")]);
    studio.run("Chart.NextProblem", &[]);
    assert_eq!([studio.shows(Chart, "Playhead"), studio.lines(Chart, "Fields").remove(0)], ["9", "Target = Midle 1"]);
    assert!(studio.shows(Chart, "Message").contains("matches nothing"));
}

#[test]
fn where_an_event_has_put_an_entity_never_reaches_the_scene_s_file() {
    let mut studio = bare_stage();
    add_event(&mut studio, "Set", "0", "0", &[("Value", "Transform.Position = 3, 2")]);
    assert_ne!(seen_at(&mut studio, "1", "Lamp 2").transform, seen_at(&mut studio, "1", "Lamp 1").transform);
    studio.run("Hierarchy.Reparent", &[("entity", "Lamp 1"), ("parent", "Lamp 2")]);
    assert_eq!(seen_at(&mut studio, "1", "Lamp 2").transform, seen_at(&mut studio, "1", "Lamp 1").transform);
    assert!(studio.lines(Inspector, "Settings").contains(&"Transform.Position = 0, 0".into()));
}

#[test]
fn a_drag_in_the_scene_view_ends_where_it_is_let_go_whatever_events_have_done() {
    let mut studio = bare_stage();
    studio.run("Hierarchy.Reparent", &[("entity", "Lamp 1"), ("parent", "Lamp 2")]);
    studio.run("LevelEvents.NumberEntities", &[("name", "Small")]);
    for (kind, target, value) in [("Rotate", "Middle", "90"), ("Scale", "Middle", "2"), ("Move", "Small", "1.5, 0")] {
        add_event(&mut studio, kind, "0", "0", &[("Target", target), ("Value", value)]);
    }
    studio.run("Scene.Grab", &[("at", "0, 3")]);
    studio.run("Scene.Drag", &[("to", "4, 3"), ("free", "true")]);
    studio.run("Scene.Release", &[]);
    let place = seen_at(&mut studio, "1", "Lamp 1").transform.origin;
    let zoom = studio.workspace().scene_view().viewport.zoom;
    assert!((place.x / zoom - 4.0).hypot(place.y / zoom - 3.0) < 0.02, "{place:?}");
    assert!(studio.lines(Inspector, "Settings").contains(&"Transform.Position = 0, -2".into()));
    assert_eq!(studio.workspace().scene_view().stage.camera, None);
    add_event(&mut studio, "Camera Zoom", "0", "0", &[("Value", "2")]);
    seen_at(&mut studio, "1", "Lamp 1");
    assert_eq!(studio.workspace().scene_view().stage.camera.unwrap()[0].abs().to_array(), [4.0, 2.25]);
}

#[test]
fn a_scene_without_notes_is_edited_on_a_chart_of_its_song() {
    let mut studio = bare_stage();
    studio.run("Hierarchy.Delete", &[("entity", "Note Lanes")]);
    let table = [("entity", "Level Events"), ("component", "Level Events"), ("setting", "Table"), ("value", "Cues")];
    studio.run("Inspector.Set", &table);
    add_event(&mut studio, "Color", "2", "0", &[("Value", "#0f0")]);
    let colors = ["1", "2"].map(|beat| seen_at(&mut studio, beat, "Lamp 2").color);
    assert_eq!(
        (colors, studio.file("Tables/Cues.table").contains("#00ff00")),
        ([Color::WHITE, Color::hex(0x00ff00)], true)
    );
}

#[test]
fn the_show_stays_with_a_song_that_is_renamed() {
    let mut studio = Studio::open("level-events", &[]);
    let events = studio.output("Show", "Events");
    studio.run("Assets.Rename", &[("path", "Music/Groove.tune"), ("name", "Dawn")]);
    assert!(studio.files().contains_key("Tables/Dawn Events.table") && events.integer() > Some(500));
    assert_eq!(studio.output("Show", "Events"), events);
}

#[test]
fn the_template_uses_every_kind_of_event_and_changes_no_judgment() {
    let studio = Studio::open("level-events", &[]);
    let layer = studio.workspace().chart().layers().nth(1).unwrap();
    let lanes: std::collections::BTreeSet<_> = layer.notes().map(|event| event.placed.lane).collect();
    assert_eq!((lanes.len(), studio.lines(Output, "Problems")), (EventKind::ALL.len(), Vec::new()));
    let [mut show, mut plain] = ["level-events", "lanes"].map(|name| Simulation::new(files_of(name, &[]), &[]));
    for game in [&mut show, &mut plain] {
        game.playback.game.autoplay = true;
        game.run_until(33.0);
    }
    assert_eq!((show.times_of("Perfect"), show.problems()), (plain.times_of("Perfect"), Vec::new()));
    assert_eq!((show.number("Note Lanes", "Accuracy"), show.times_of("Confetti").len()), (100.0, 2));
}
