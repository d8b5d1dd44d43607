//! Commands, and the edits that they make.

use beatwright_plugin::editor::{AssetKind, Command, Icon, Place};
use beatwright_session::Session;

use super::*;

#[test]
fn a_command_is_in_the_menus_and_the_palette_with_its_keys_and_parameters() {
    let studio = studio();
    let shift = studio.session.commands.find("WorkShop.Shift").unwrap();
    assert_eq!(
        (&*shift.menu, shift.shortcuts, shift.parameters),
        ("Workshop/Shift the chart", &["Ctrl+Alt+S"][..], &["beats"][..])
    );
    assert_eq!(shift.doc, "Delays the chart. `beats`: By how much.");
    assert_eq!(studio.session.suggestions("shift the")[0].call.command, "WorkShop.Shift");
    let closed = Session::new(registry_with([workshop()]));
    assert!(!closed.commands.find("WorkShop.Shift").unwrap().is_enabled(&closed));
}

#[test]
fn edits_of_cells_rows_and_files_are_one_step() {
    let mut studio = studio();
    let before = studio.files();
    studio.run("Chart.Set", &[("property", "Playhead"), ("value", "8")]);
    studio.run("WorkShop.Shift", &[("beats", "4")]);
    let beats = |studio: &Studio| {
        let beat = |line: &str| Some(line.split_once("Beat = ")?.1.split(',').next()?.to_owned());
        studio.file(CHART).lines().filter_map(beat).collect::<Vec<_>>()
    };
    assert_eq!(beats(&studio), ["\"4 1/3\"", "6", "8"]);
    assert_eq!(studio.file("Notes/Shifts.txt"), "4\n");
    assert_eq!(studio.lines(PanelKind::Output, "Log").last().unwrap(), "Shifted 2 notes");
    let after = studio.files();
    undo(&mut studio, "Shift the chart");
    assert_eq!((studio.files(), studio.workspace().undo_label()), (before, None));
    studio.run("Edit.Redo", &[]);
    assert_eq!(studio.files(), after);

    studio.run("WorkShop.Shift", &[]);
    assert_eq!(beats(&studio), ["7", "9", "8"]);
    assert_eq!(studio.refused("WorkShop.Shift", &[("beats", "1.5")]), "beats: 1.5 is not a whole number");
    assert!(studio.refused("WorkShop.Shift", &[("bars", "1")]).contains("choose from beats"));
}

#[test]
fn an_entity_is_added_with_its_component_and_settings_while_the_plugin_says_it_can_be() {
    let mut studio = studio();
    let before = studio.files();
    studio.run("Hierarchy.Deselect", &[]);
    assert!(studio.refused("WorkShop.Recruit", &[]).contains("not available"));
    studio.run("Hierarchy.Select", &[("entity", "Hero")]);
    studio.run("WorkShop.Recruit", &[]);
    let scene = studio.workspace().scene().unwrap();
    assert_eq!((&*scene.entities[1].name, scene.entities[1].parent), ("Fighter", Some(0)));
    assert!(studio.file(SCENE).contains("position = [1, 2]"), "{}", studio.file(SCENE));
    assert_eq!(studio.output("Fighter", "Frames"), 4.into());
    undo(&mut studio, "Recruit for Hero");
    assert_eq!(studio.files(), before);
}

#[test]
fn a_call_that_fails_in_any_way_changes_nothing_and_keeps_what_can_be_redone() {
    let mut studio = studio();
    studio.run("WorkShop.Shift", &[]);
    studio.run("Edit.Undo", &[]);
    let ways = [
        ("error", "it thought better of it"),
        ("panic", "commands.rs"),
        ("cell", "Tables/Groove.table: "),
        ("column", "there is no column \"Lain\"; choose from Beat, Lane"),
        ("row", "it has only 3 rows"),
        ("call", "there is no argument \"title\""),
        ("loop", "a chain of more than 8"),
        (SCENE, "Scenes/Play.scene:1: "),
        ("../Outside.txt", "../Outside.txt: "),
        ("/tmp/Outside.txt", "/tmp/Outside.txt: "),
        ("Notes\\..\\..\\Outside.txt", "Outside.txt"),
        ("C:/Outside.txt", "C:/Outside.txt: "),
        (".git/config", "hidden"),
        ("tables/groove.table", "has that name already"),
    ];
    for (how, cause) in ways {
        let refusal = studio.refused("WorkShop.Spoil", &[("how", how)]);
        assert!(refusal.contains(cause), "{how}: {refusal}");
        assert!(studio.workspace().undo_label().is_none() && studio.is_enabled("Edit.Redo"), "{how}");
    }
}

#[test]
fn a_file_keeps_its_line_endings_and_text_in_a_cell_stays_text() {
    let mut studio = studio();
    studio.save_file("Notes.txt", "\u{feff}one\r\ntwo\r\n");
    studio.run("WorkShop.Append", &[("path", "Notes.txt"), ("text", "three\n")]);
    assert_eq!(studio.file("Notes.txt"), "\u{feff}one\r\ntwo\r\nthree\r\n");
    studio.save_file("Said.table", "format = 1\ncolumns = [{ name = \"Text\", type = \"text\" }]\nrows = [\n]\n");
    studio.run("WorkShop.Append", &[("path", "Said"), ("text", "=1+1")]);
    let sheet = studio.workspace().project.document("Said.table").unwrap().sheet().unwrap();
    assert_eq!(sheet.value(0, 0), Ok(&Value::from("=1+1")));
}

#[test]
fn a_name_that_is_taken_is_left_out_with_a_warning() {
    let rival = PluginBuilder::new("x_rival", "Rival", "1")
        .panel::<workshop::moves::Watch>("Watch", Icon::FILE, Place::Side)
        .panel::<workshop::moves::Watch>("Inspector", Icon::FILE, Place::Side)
        .asset_kind(AssetKind::new("Sheet", "table"));
    let chart = PluginBuilder::new("chart", "Charter", "1").command(Command::new("Open", "", |_, _| Ok(())));
    let studio = Studio::with_plugins(registry_with([rival, workshop(), chart]), files_of("empty", &[]));
    let left_out = ["kind of asset \".table\"", "panel \"Inspector\"", "panel \"Watch\""];
    let warnings = left_out.map(|what| format!("warning: Rival: its {what} is left out, since that name is taken"));
    assert_eq!(problems(&studio), warnings);
    assert!(studio.is_enabled("ChartPlugin.Open"));
    let ids = Vec::from_iter(studio.session.commands.iter().map(|command| &command.id));
    assert_eq!(ids.len(), std::collections::BTreeSet::from_iter(&ids).len());
}

#[test]
fn outputs_are_found_by_an_entitys_id_or_by_its_name() {
    let count = Command::new("Count", "Writes the notes down.", |editor, _| {
        let notes = ["lanes", "Main Lanes", "Nobody"].map(|entity| editor.outputs(entity).remove("Notes"));
        editor.write_file("Notes.txt", &notes.map(|notes| notes.unwrap_or_default().to_string()).join(","));
        Ok(())
    });
    let scene = "format = 1\n[entities.lanes]\nname = \"Main Lanes\"\n\
                 [entities.lanes.components.\"rhythm.note_lanes\"]\nchart = \"Groove\"\n";
    let chart = beatwright_tests::simulation::chart(&["Beat = 0, Lane = 1", "Beat = 1, Lane = 2"]);
    let registry = registry_with([PluginBuilder::new("counter", "Counter", "1.0.0").command(count)]);
    let mut studio = Studio::with_plugins(registry, files_of("lanes", &[(SCENE, scene), (CHART, &chart)]));
    studio.run("Counter.Count", &[]);
    assert_eq!(studio.file("Notes.txt"), "2,2,");
}
