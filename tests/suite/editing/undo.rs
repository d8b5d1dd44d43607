//! Undo and redo, across every kind of edit.

use beatwright_plugin::{FieldKind, Value};
use beatwright_session::Call;
use beatwright_session::panels::PanelKind::{Output, Tables};
use beatwright_tests::studio::{Studio, call};
use fastrand::Rng;

use super::{CHART, SCENE, short_song};

fn any<T>(rng: &mut Rng, items: impl IntoIterator<Item = T>) -> Option<T> {
    rng.choice(Vec::from_iter(items))
}

fn any_setting(studio: &Studio, rng: &mut Rng, text: &str) -> Option<Call> {
    let section = any(rng, studio.workspace().inspector())?;
    let field = any(rng, &section.fields)?;
    let value = match (any(rng, studio.workspace().options(section.key, field.info)), field.info.kind) {
        _ if rng.u8(..5) == 0 => Value::Empty,
        (Some(option), _) => option.value.into(),
        (_, FieldKind::Bool) => rng.bool().into(),
        (_, FieldKind::Color) => "#123456".into(),
        (_, FieldKind::Vec2) => "1,5; -2".into(),
        _ => text.into(),
    };
    let set = call("Inspector.Set", &[("component", section.key), ("setting", &field.info.name)]);
    Some(set.with("value", value).with("dragging", rng.bool()))
}

/// An edit that may well be refused.
fn any_edit(studio: &Studio, rng: &mut Rng) -> Option<Call> {
    let workspace = studio.workspace();
    let text = any(rng, ["2", "3", "0,5", "5 1/3", "=Beat+1", "=(", "", "Easy", "曲 \"e\u{301}\" \\ #"])?;
    let entity = any(rng, &workspace.scene()?.entities).map_or("", |entity| &entity.id);
    let (rows, columns) = workspace.grid()?.size();
    let (row, column) = (rng.usize(..=rows), rng.usize(..columns));
    let action = any(rng, workspace.input_actions())?.name;
    let binding = [("action", &*action), ("control", any(rng, ["D", "Space", "Pad A"])?)];
    let creators = studio.session.commands.iter().filter(|command| command.id.starts_with("Hierarchy.Create"));
    Some(match rng.u8(..18) {
        0 | 1 => call("Hierarchy.Select", &[("entity", entity)]),
        2 => Call::to(&any(rng, creators)?.id),
        3 => call("Hierarchy.Rename", &[("name", text)]),
        4 => call("Hierarchy.Reparent", &[("parent", entity)]),
        5 => Call::to("Hierarchy.Delete"),
        6 => call("Inspector.AddComponent", &[("component", any(rng, workspace.addable_components())?.0)]),
        7 => call("Inspector.RemoveComponent", &[("component", any(rng, workspace.inspector())?.key)]),
        8..=10 => any_setting(studio, rng, text)?,
        11 | 12 => Call::to("Tables.SetCell").at("row", row).at("column", column).with("value", text),
        13 => Call::to("Tables.AddRow"),
        14 => Call::to("Tables.RemoveRow").at("row", row),
        15 => call(any(rng, ["Controls.Bind", "Controls.Unbind"])?, &binding),
        16 => call(any(rng, ["Controls.Add", "Controls.Reset"])?, &[("action", any(rng, [text, &action])?)]),
        _ => Call::to(any(rng, ["Edit.Undo", "Tables.Undo"])?),
    })
}

fn exhaust(studio: &mut Studio, command: &str) -> usize {
    std::iter::from_fn(|| studio.is_enabled(command).then(|| studio.run(command, &[]))).count()
}

#[test]
fn random_edits_of_every_kind_are_undone_and_redone_byte_for_byte() {
    for seed in 0..6 {
        let (mut studio, mut rng) = (short_song(), Rng::with_seed(seed));
        if seed % 2 == 1 {
            let windows_text = |path| format!("# Kept\n{}", studio.file(path)).replace('\n', "\r\n");
            studio = Studio::open("lanes", &[(SCENE, &windows_text(SCENE)), (CHART, &windows_text(CHART))]);
        }
        let first = studio.files();
        for _ in 0..200 {
            let Some(edit) = any_edit(&studio, &mut rng) else { continue };
            let before = studio.files();
            let is_done = studio.session.run(edit.clone()).is_ok();
            assert!(is_done || studio.files() == before, "seed {seed}: {edit:?} was refused, yet changed a file");
        }
        exhaust(&mut studio, "Edit.Redo");
        let last = studio.files();
        let steps = exhaust(&mut studio, "Edit.Undo");
        assert!(steps > 40, "seed {seed} made only {steps} steps");
        assert_eq!(studio.files(), first, "seed {seed}");
        assert_eq!(exhaust(&mut studio, "Edit.Redo"), steps);
        assert_eq!(studio.files(), last, "seed {seed}");
    }
}

#[test]
fn a_drag_is_one_step_and_one_that_comes_back_is_none() {
    let mut studio = short_song();
    let drag = |studio: &mut Studio, values: &[f64]| {
        for (count, &value) in (1..).zip(values) {
            let set = call("Inspector.Set", &[("setting", "Rotation")]);
            studio.send(set.with("value", value).with("dragging", count < values.len()));
        }
    };
    drag(&mut studio, &[1.0, 2.0, 0.0]);
    assert!(!studio.is_enabled("Edit.Undo"));
    drag(&mut studio, &[1.0, 2.0, 3.0, 3.0]);
    drag(&mut studio, &[4.0, 5.0]);
    studio.run("Edit.Undo", &[]);
    assert!(studio.file(SCENE).contains("rotation = 3\n"));
    assert_eq!(exhaust(&mut studio, "Edit.Undo"), 1);
}

#[test]
fn a_table_has_its_own_undo_within_the_one_history() {
    let mut studio = short_song();
    let chart = studio.file(CHART);
    studio.run("Tables.SetCell", &[("value", "1")]);
    studio.run("Hierarchy.Rename", &[("name", "Highway")]);
    assert_eq!(exhaust(&mut studio, "Tables.Undo"), 1);
    assert_eq!((studio.file(CHART), studio.workspace().undo_label()), (chart, Some("Rename Note Lanes")));
    studio.run("Tables.Redo", &[]);
    assert_eq!(studio.shows(Tables, "Cell"), "1");
}

#[test]
fn a_change_by_another_program_is_a_step_too() {
    let mut studio = short_song();
    let before = studio.file(CHART);
    studio.save_file(CHART, &before.replace("Beat = 2,", "Beat = 2.5,"));
    assert_eq!(studio.shows(Tables, "Cell"), "2.5");
    assert_eq!(studio.lines(Output, "Log"), [format!("{CHART} was changed by another program, and is reloaded.")]);
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.file(CHART), before);
}
