//! Scene view tools.

use beatwright_plugin::vec2;
use proptest::prelude::*;

use super::*;

fn point(studio: &mut Studio, phase: &str, at: &str) {
    studio.run("PaintTiles.Point", &[("phase", phase), ("at", at)]);
}

fn tiles(studio: &Studio) -> usize {
    studio.file("Tables/Tiles.table").matches("X = ").count()
}

#[test]
fn a_tool_is_chosen_has_options_and_follows_the_pointer() {
    let (mut studio, tool) = (studio(), panel("Paint tiles"));
    assert!(studio.refused("Scene.Tool", &[("tool", "Watch")]).ends_with("choose from Paint tiles"));
    studio.run("Scene.Tool", &[("tool", "paint tiles")]);
    assert_eq!(studio.shows(PanelKind::Scene, "Tool"), "Paint tiles");
    studio.run("PaintTiles.Set", &[("property", "Color"), ("value", "#00ff00")]);
    point(&mut studio, "click", "-0.5, 2.5");
    assert!(studio.file("Tables/Tiles.table").contains("{ _name = \"Tile 1\", X = -1, Y = 2, Color = \"#00ff00\" }"));
    let hover = (PanelName::of("Paint tiles"), "World".into(), vec2(4.2, 1.0));
    studio.session.workspace_mut().unwrap().hover_over(Some(hover));
    assert_eq!(studio.lines(tool, "Texts"), ["1 painted", "[4, 1]"]);
    studio.run("PaintTiles.Point", &[("at", "-0.1, 2.1"), ("secondary", "true")]);
    assert_eq!(tiles(&studio), 0);
    studio.run("Scene.Tool", &[]);
    assert_eq!(studio.property(PanelKind::Scene, "Tool"), Value::Empty);
}

#[test]
fn a_stroke_is_one_step_and_is_taken_back_whole_if_it_is_called_off_or_fails() {
    let (mut studio, tool) = (studio(), panel("Paint tiles"));
    for (phase, at) in [("press", "0, 0"), ("drag", "0.5, 0"), ("drag", "1, 0"), ("release", "2, 0")] {
        point(&mut studio, phase, at);
    }
    let painted = studio.files();
    assert_eq!(tiles(&studio), 3);
    for ending in [("cancel", "0, 0"), ("drag", "99, 0")] {
        point(&mut studio, "press", "0, 1");
        point(&mut studio, "drag", "1, 1");
        assert_eq!(tiles(&studio), 5);
        let outcome = studio
            .session
            .run(beatwright_tests::studio::call("PaintTiles.Point", &[("phase", ending.0), ("at", ending.1)]));
        assert_eq!(outcome.err().as_deref(), (ending.0 == "drag").then_some("that is off the map"));
        assert_eq!((&studio.files(), studio.lines(tool, "Texts")), (&painted, vec!["3 painted".into()]));
    }
    undo(&mut studio, "Paint tiles");
    assert_eq!((tiles(&studio), studio.workspace().undo_label()), (0, None));
}

#[test]
fn a_tool_that_cannot_work_says_why() {
    let mut studio = studio();
    studio.remove_file("Tables/Tiles.table");
    assert!(studio.shows(panel("Paint tiles"), "Error").starts_with("there is no table \"Tiles\""));
    assert!(studio.refused("PaintTiles.Point", &[("at", "0, 0")]).starts_with("there is no table \"Tiles\""));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn strokes_among_any_other_edits_are_undone_and_redone_byte_for_byte(deeds in prop::collection::vec((0..9_usize, 0..3, any::<bool>()), 1..30)) {
        let mut studio = studio();
        let before = studio.files();
        for (deed, x, flag) in deeds {
            let (at, flag) = (format!("{x}, 0"), flag.to_string());
            let phase = ["press", "drag", "drag", "release", "cancel"].get(deed).copied();
            let call = match (phase, deed) {
                (Some(phase), _) => ("PaintTiles.Point", vec![("phase", phase), ("at", &at), ("secondary", &flag)]),
                (_, 5) => ("WorkShop.Shift", vec![]),
                (_, 6) => ("Assets.Rename", vec![("path", SLASH), ("name", "Cut")]),
                (_, 7) => ("Edit.Undo", vec![]),
                _ => ("WorkShop.Spoil", vec![("how", "row")]),
            };
            // A drag with no press before it is refused, as is an undo with nothing done.
            let _ = studio.session.run(beatwright_tests::studio::call(call.0, &call.1));
        }
        let (after, mut steps) = (studio.files(), 0);
        while studio.is_enabled("Edit.Undo") {
            studio.run("Edit.Undo", &[]);
            steps += 1;
        }
        prop_assert_eq!(studio.files(), before);
        (0..steps).for_each(|_| studio.run("Edit.Redo", &[]));
        prop_assert_eq!(studio.files(), after);
    }
}
