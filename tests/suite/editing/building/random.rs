//! Random work of every kind, with the plugins and without them.

use std::rc::Rc;

use beatwright_plugin::vec2;
use beatwright_session::Call;
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::call;
use fastrand::Rng;

use super::*;

/// What no plugin here reads, and no value of ours can hold.
const FOREIGN: &str = "nested = { when = 2027-01-01, deep = [{ a = 1 }] } # Kept";

fn any_call(studio: &Studio, rng: &mut Rng, deletes: bool) -> Option<Call> {
    let workspace = studio.workspace();
    let mut entity = || rng.choice(&workspace.scene()?.entities).map(|entity| entity.id.as_str());
    let (one, other) = (entity().unwrap_or(""), entity().unwrap_or(""));
    let path = rng.choice(Vec::from_iter(workspace.project.paths(|_| true)))?;
    let (name, at) =
        (rng.choice(["A", "b", "曲", "e\u{301}", "C 2", "x/y"])?, vec2(rng.f32() * 6.0 - 3.0, rng.f32() * 4.0 - 2.0));
    let plain = [
        "Duplicate",
        "Copy",
        "Paste",
        "PasteAsChild",
        "Group",
        "MoveUp",
        "MoveDown",
        "Unpack",
        "OpenPrefab",
        "LeavePrefab",
        "CreateChild",
    ];
    Some(match rng.u8(..if deletes { 20 } else { 18 }) {
        0..=2 => call("Hierarchy.Select", &[("entity", one), ("mode", rng.choice(["", "", "toggle", "range"])?)]),
        3..=7 => Call::to(&format!("Hierarchy.{}", rng.choice(plain)?)),
        8 => call("Hierarchy.Reparent", &[(rng.choice(["parent", "before"])?, other)]),
        9 => call("Hierarchy.SavePrefab", &[("name", &format!("{name}{}", rng.u8(..)))]),
        10 => call("Hierarchy.Place", &[("path", path), ("component", "Sprite")]).with("at", at),
        11 => call("Scene.Grab", &[]).with("at", at),
        12 => call("Scene.Nudge", &[]).with("steps", at),
        13 => call("Inspector.Set", &[("setting", rng.choice(["Position", "Scale"])?)]).with("value", at),
        14 => call("Assets.Rename", &[("path", path), ("name", name)]),
        15 => call("Assets.Move", &[("path", path), ("folder", name)]),
        16 => call(rng.choice(["Scene.Duplicate", "Scene.Rename", "Hierarchy.Rename"])?, &[("name", name)]),
        17 => call("Assets.Duplicate", &[("path", path)]),
        18 => Call::to(rng.choice(["Hierarchy.Delete", "Hierarchy.Cut", "Edit.Undo"])?),
        _ => call("Assets.Delete", &[("path", Some(path).filter(|path| *path != workspace.scene_path())?)]),
    })
}

#[test]
fn random_work_keeps_a_missing_plugins_data_and_is_undone_and_redone_byte_for_byte() {
    for seed in 0..8 {
        let text = scene(&[
            ("a", "rotation = 30", "absent.thing", FOREIGN),
            ("b", "parent = \"a\"; position = [1, 1]", "absent.thing", FOREIGN),
            ("c", "position = [-1, 0]", "basics.sprite", "size = [3, 3]"),
        ]);
        let text = if seed % 2 == 1 { format!("\u{feff}{text}").replace('\n', "\r\n") } else { text };
        let (registry, deletes) = (if seed % 4 < 2 { shared_plugins() } else { Rc::default() }, seed >= 4);
        let mut studio = Studio::with_plugins(registry, files_of("empty", &[(MAIN, &text), ("Dot.svg", SVG)]));
        let (mut rng, first) = (Rng::with_seed(seed), studio.files());
        for _ in 0..150 {
            let Some(edit) = any_call(&studio, &mut rng, deletes) else { continue };
            let before = studio.files();
            let is_done = studio.session.run(edit.clone()).is_ok();
            assert!(is_done || studio.files() == before, "seed {seed}: {edit:?} was refused, yet changed a file");
            for call in [Call::to("Scene.Drag").with("to", vec2(1.5, -1.0)), Call::to("Scene.Release")] {
                let _ = studio.session.run(call);
            }
            let all = studio.files().into_values().collect::<String>();
            assert_eq!(all.matches(FOREIGN).count(), all.matches("\"absent.thing\"").count(), "seed {seed}: {edit:?}");
            assert!(deletes || all.matches(FOREIGN).count() >= 2, "seed {seed}: {edit:?}");
            let problems = studio.workspace().project.problems();
            assert!(deletes || problems.is_empty(), "seed {seed}: {edit:?}: {problems:?}");
        }
        while studio.is_enabled("Edit.Redo") {
            studio.run("Edit.Redo", &[]);
        }
        let (last, steps) = (studio.files(), undo_all(&mut studio));
        assert!(steps > 20, "seed {seed} made only {steps} steps");
        assert_eq!(studio.files(), first, "seed {seed}");
        (0..steps).for_each(|_| studio.run("Edit.Redo", &[]));
        assert_eq!(studio.files(), last, "seed {seed}");
    }
}
