//! The Scene view.

use beatwright_plugin::{Vec2, vec2};
use beatwright_session::Call;
use beatwright_session::panels::PanelKind::Scene;
use beatwright_session::panels::scene::Handle;

use super::*;

const SPRITE: &str = "basics.sprite";
const ORIGIN: Vec2 = vec2(0.0, 0.0);

fn boxes() -> Studio {
    let mut studio = with_scene(&[
        ("sky", "", SPRITE, "size = [16, 9]"),
        ("left", "position = [-4, 0]", SPRITE, "size = [2, 2]"),
        ("right", "position = [4, 1]", SPRITE, "size = [2, 2]"),
        ("over", "position = [4.5, 1.5]", SPRITE, "size = [1, 1]"),
        ("unseen", "position = [0, -3]", "", ""),
    ]);
    studio.run("Hierarchy.Deselect", &[]);
    studio
}

fn hold(studio: &mut Studio, from: Vec2, to: Vec2, held: &[&str]) {
    studio.send(Call::to("Scene.Grab").with("at", from));
    studio.send(Call::to("Scene.Drag").with("to", vec2(9.0, 9.0)));
    studio.send(held.iter().fold(Call::to("Scene.Drag").with("to", to), |call, key| call.with(key, true)));
}

fn drag(studio: &mut Studio, from: Vec2, to: Vec2, held: &[&str]) {
    hold(studio, from, to, held);
    studio.run("Scene.Release", &[]);
}

fn handle(studio: &mut Studio, is_wanted: impl Fn(Handle) -> bool) -> Vec2 {
    studio.session.workspace_mut().unwrap().lay_out_scene();
    let view = studio.workspace().scene_view();
    let handles = view.selection().unwrap().handles(view.viewport.points_per_unit());
    handles.into_iter().find(|(handle, _)| is_wanted(*handle)).unwrap().1.into()
}

fn side(x: f32, y: f32) -> impl Fn(Handle) -> bool {
    move |handle| handle == Handle::Stretch(vec2(x, y).into())
}

#[test]
fn clicks_go_down_through_what_is_there_and_find_what_draws_nothing() {
    let mut studio = boxes();
    let mut click = |at: &str, add: &str| {
        studio.run("Scene.Click", &[("at", at), ("add", add)]);
        selection(&studio).join(" ")
    };
    assert_eq!([0; 4].map(|_| click("4.6, 1.6", "no")), ["over", "right", "sky", "over"]);
    assert_eq!(
        [click("0.05, -3", "yes"), click("4.6, 1.6", "yes"), click("20, 0", "no")],
        ["over unseen", "unseen", ""]
    );
}

#[test]
fn a_drag_over_a_backdrop_selects_what_is_wholly_in_its_box() {
    let mut studio = boxes();
    drag(&mut studio, vec2(-6.0, -4.0), vec2(4.4, 3.0), &[]);
    assert_eq!((selection(&studio), studio.writes()), (vec!["left".into(), "unseen".into()], 0));
}

#[test]
fn a_drag_shows_at_once_is_one_step_and_can_be_called_off() {
    let mut studio = boxes();
    hold(&mut studio, vec2(-4.5, 0.5), vec2(-3.2, -1.2), &["free"]);
    let view = studio.workspace().scene_view();
    assert_near(view.picture().items[1].transform.origin, vec2(-2.7 * view.viewport.zoom, -1.7 * view.viewport.zoom));
    studio.run("Scene.Cancel", &[]);
    studio.run("Scene.Release", &[]);
    assert_eq!(studio.writes(), 0);
    drag(&mut studio, vec2(-4.5, 0.5), vec2(-3.2, -1.2), &["free"]);
    assert!(studio.file(MAIN).contains("position = [-2.7, -1.7]\n"), "{}", studio.file(MAIN));
    assert_eq!((studio.writes(), undo_all(&mut studio)), (1, 1));
}

#[test]
fn moves_settle_on_guides_on_the_grid_or_on_one_axis() {
    for (grid, held, expected) in [
        ("off", &[][..], vec2(-2.67, 1.0)),
        ("off", &["free"], vec2(-2.67, 1.06)),
        ("on", &[], vec2(-2.5, 1.0)),
        ("on", &["constrained"], vec2(-2.5, 0.0)),
    ] {
        let mut studio = boxes();
        studio.run("Scene.Grid", &[("on", grid)]);
        drag(&mut studio, vec2(-4.5, 0.5), vec2(-3.17, 1.56), held);
        assert_eq!(place(&studio, "left", ORIGIN), expected, "{grid} {held:?}");
    }
}

#[test]
fn handles_follow_the_pointer_under_a_turned_mirrored_and_stretched_parent() {
    for scale in ["[2, 2]", "[-2, 2]", "[3, 1.5]"] {
        let parent = format!("position = [1, -1]; rotation = 30; scale = {scale}");
        let child = "parent = \"parent\"; position = [0.5, 0.25]; rotation = 20";
        let mut studio = with_scene(&[("parent", &parent, "", ""), ("child", child, SPRITE, "size = [1, 1]")]);
        select(&mut studio, &["child"]);
        let from = handle(&mut studio, |handle| handle == Handle::Move);
        drag(&mut studio, from, vec2(-1.0, 0.5), &["free"]);
        assert_near(place(&studio, "child", ORIGIN), vec2(-1.0, 0.5));

        let [fixed, wanted, top] =
            [vec2(-0.5, 0.0), vec2(1.0, 0.0), vec2(-0.5, 0.5)].map(|point| place(&studio, "child", point));
        let from = handle(&mut studio, side(1.0, 0.0));
        drag(&mut studio, from, wanted, &[]);
        for (point, expected) in [(vec2(-0.5, 0.0), fixed), (vec2(0.5, 0.0), wanted), (vec2(-0.5, 0.5), top)] {
            assert_near(place(&studio, "child", point), expected);
        }

        let angle = |studio: &Studio| {
            let [pivot, tip] = [ORIGIN, vec2(1.0, 0.0)].map(|point| place(studio, "child", point));
            (tip.y - pivot.y).atan2(tip.x - pivot.x).to_degrees()
        };
        let (knob, pivot, before) =
            (handle(&mut studio, |handle| handle == Handle::Turn), place(&studio, "child", ORIGIN), angle(&studio));
        drag(&mut studio, knob, vec2(pivot.x - (knob.y - pivot.y), pivot.y + (knob.x - pivot.x)), &[]);
        assert!(
            ((angle(&studio) - before).rem_euclid(360.0) - 90.0).abs() < 0.6,
            "{scale}: {before} to {}",
            angle(&studio)
        );
        assert_near(place(&studio, "child", ORIGIN), pivot);
        assert_eq!(undo_all(&mut studio), 3);
    }
}

#[test]
fn several_turn_and_grow_about_their_box_and_a_selected_child_moves_once() {
    let mut studio = with_scene(&[
        ("a", "position = [-2, 0]", SPRITE, "size = [2, 2]"),
        ("inner", "parent = \"a\"; position = [0.25, 0]", SPRITE, "size = [1, 1]"),
        ("b", "position = [2, 0]; rotation = 90", SPRITE, "size = [2, 2]"),
    ]);
    select(&mut studio, &["a", "inner", "b"]);
    let corner = handle(&mut studio, side(1.0, 1.0));
    drag(&mut studio, corner, vec2(6.0, 2.0), &["centered"]);
    let knob = handle(&mut studio, |handle| handle == Handle::Turn);
    drag(&mut studio, knob, vec2(-5.0, 0.2), &["constrained"]);
    studio.run("Scene.Nudge", &[("steps", "50, 0")]);
    for (name, expected) in [("a", vec2(1.0, -4.0)), ("inner", vec2(1.0, -3.5)), ("b", vec2(1.0, 4.0))] {
        assert_near(place(&studio, name, ORIGIN), expected);
    }
    assert!(studio.file(MAIN).contains("position = [1, 4]\nrotation = 180\nscale = [2, 2]\n"), "{}", studio.file(MAIN));
}

#[test]
fn a_drag_never_overwrites_a_formula() {
    let mut studio = with_scene(&[("a", "position = [\"=1+1\", 0]", SPRITE, "")]);
    hold(&mut studio, vec2(2.0, 0.0), vec2(3.0, 1.0), &[]);
    assert_eq!(studio.refused("Scene.Release", &[]), "the Position of a is a formula; change it in the Inspector");
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_and_framing_finds_the_selection() {
    let mut studio = boxes();
    let on_screen = |studio: &Studio| {
        studio.workspace().scene_view().viewport.screen_from_world().transform_point2(vec2(3.0, 2.0).into())
    };
    let before = on_screen(&studio);
    studio.run("Scene.Zoom", &[("by", "2.5"), ("at", "3, 2")]);
    assert_near(on_screen(&studio).into(), before.into());
    select(&mut studio, &["right"]);
    studio.run("Scene.FrameSelection", &[]);
    assert_eq!(studio.shows(Scene, "Center"), "4, 1");
    assert!((2.0..4.0).contains(&studio.workspace().scene_view().viewport.shown().size().y));
}
