//! The Actions panel, on the files of the `action` template.

use beatwright_plugin::editor::Rehearsal;
use beatwright_plugin::editor::wire::{Question, Widget, WidgetKind};
use beatwright_plugin::{FieldKind, Value, vec2};

use crate::panel::Actions;

const HERO: &str = "Actions/Hero.actions";
const SLIDE: &str = "Actions/Slide.actions";
const FILES: [(&str, &str); 2] = [
    (HERO, include_str!("../../../../projects/action/Actions/Hero.actions")),
    (SLIDE, include_str!("../../../../projects/action/Actions/Slide.actions")),
];

fn panel(opened: &str) -> Rehearsal {
    let panel = FILES.iter().fold(Rehearsal::of_panel::<Actions>(), |panel, (path, text)| panel.with_file(path, text));
    let image = Question::ImageSize { path: "Images/Hero.svg".into() };
    panel.answering(Question::OpenedFile, opened).answering(image, [1280, 896])
}

fn showing(items: &[&str]) -> Rehearsal {
    let mut panel = panel(HERO);
    items.iter().for_each(|item| panel.press(item));
    panel
}

/// The lines that have gone, after `-`, and those that are new, after `+`.
fn changes(panel: &Rehearsal) -> Vec<String> {
    let only_in = |one: &str, other: &str, sign: char| {
        let mut others = Vec::from_iter(other.lines());
        let is_own = |line: &&str| others.iter().position(|each| each == line).map(|at| others.remove(at)).is_none();
        Vec::from_iter(one.lines().filter(is_own).map(|line| format!("{sign}{line}")))
    };
    let of_file =
        |&(path, old): &(&str, &str)| [only_in(old, &panel.files[path], '-'), only_in(&panel.files[path], old, '+')];
    FILES.iter().flat_map(of_file).flatten().collect()
}

fn added(panel: &Rehearsal) -> Vec<String> {
    changes(panel).into_iter().filter_map(|line| Some(line.strip_prefix('+')?.into())).collect()
}

#[test]
fn a_field_changes_its_own_line_in_the_file_that_has_it_and_defaults_are_left_out() {
    let mut panel = showing(&["Actions/Slide"]);
    panel.set("Duration in", "Beats");
    panel.set("Facing", "Free");
    panel.set("Animation/Curve", "Ease");
    let animation = "animation = { over = 30, mode = \"hold\", curve = \"ease\" }";
    assert_eq!(added(&panel), ["duration = \"1.25 beats\"", animation]);
    assert_eq!((changes(&panel).len(), &*panel.files[HERO]), (5, FILES[0].1));
}

#[test]
fn every_control_of_every_kind_of_part_writes_what_it_then_shows() {
    let kinds = showing(&[]).widget("Add a part").field.unwrap().options;
    let mut tried = 0;
    for kind in &kinds {
        let mut panel =
            Rehearsal::of_panel::<Actions>().with_opened_file(HERO, &format!("{}[actions.Move]", super::HEAD));
        panel.press("Action");
        panel.press("Actions/Move");
        panel.set("Add a part", kind.as_str());
        let mut done = Vec::from(["File", "Add a part", "Name"].map(String::from));
        loop {
            let widgets = panel.widgets();
            let is_new = |widget: &&Widget| widget.field.is_some() && !done.contains(&widget.id);
            let Some(widget) = Widget::all_of(&widgets).into_iter().map(|(widget, _)| widget).find(is_new) else {
                break;
            };
            let field = widget.field.as_ref().unwrap();
            let value: Value = match (&widget.value, widget.ends) {
                (_, Some([_, most])) if field.kind == FieldKind::Integer => (most as i64).into(),
                (_, Some([_, most])) => most.into(),
                (Value::Bool(on), _) => (!on).into(),
                (Value::Vec2(_), _) => vec2(0.3, 0.7).into(),
                (Value::Color(_), _) => beatwright_plugin::Color::hex(0x123456).into(),
                _ if field.kind == FieldKind::Choice => field.options[field.options.len() / 2].as_str().into(),
                _ => "A \"name\"".into(),
            };
            panel.set(&widget.id, value.clone());
            assert_eq!(panel.widget(&widget.id).value.to_string(), value.to_string(), "{kind}: {}", widget.id);
            done.push(widget.id.clone());
            tried += 1;
        }
    }
    assert!(kinds.len() == 13 && tried > 150, "{tried}");
}

#[test]
fn looking_at_everything_changes_nothing() {
    let mut panel = panel(HERO);
    let items = |panel: &mut Rehearsal| {
        let widgets = panel.widgets();
        let all = Widget::all_of(&widgets).into_iter().filter(|(widget, _)| widget.kind == WidgetKind::Item);
        Vec::from_iter(all.map(|(widget, _)| widget.id.clone()))
    };
    for action in items(&mut panel).iter().filter(|id| !id.contains('.')) {
        panel.press(action);
        items(&mut panel).iter().filter(|id| id.contains('.')).for_each(|part| panel.press(part));
    }
    for view in ["Transitions", "Sprites"] {
        panel.press(view);
        items(&mut panel).iter().for_each(|item| panel.press(item));
    }
    assert_eq!(panel.effects, []);
}

#[test]
fn a_hitbox_is_dragged_and_resized_over_the_sprite_and_along_the_strip() {
    let mut panel = showing(&["Actions/Slash", "Actions/Slash/hitbox.blade"]);
    panel.set("Preview/hitbox.blade", vec2(1.01, 0.49));
    panel.set("Preview/hitbox.blade top right", vec2(2.36, 0.8));
    panel.set("Frames/hitbox.blade first", vec2(65.0, 0.0));
    panel.set("Frames/hitbox.blade", vec2(205.0, 0.0));
    let line =
        "hitbox.blade = { frames = \"3-5\", offset = [1.35, 0.3], size = [2, 1], knockback = [5, 5], freeze = 4 }";
    assert_eq!(added(&panel), [line]);
    assert!(panel.texts().contains(&"Frame 3 of 6".into()));
}

#[test]
fn the_preview_loops_and_a_click_on_the_strip_holds_a_frame() {
    let frame_at = |seconds: f64| {
        let mut panel = showing(&["Actions/Slide"]).answering(Question::Seconds, seconds);
        panel.texts().into_iter().find(|text| text.starts_with("Frame")).unwrap()
    };
    assert_eq!([0.0, 0.11, 0.9, 1.21].map(frame_at), [1, 3, 6, 3].map(|frame| format!("Frame {frame} of 6")));
    let mut panel = showing(&["Actions/Slide"]);
    panel.stroke("Frames", &[vec2(250.0, 20.0)]);
    assert!(panel.texts().contains(&"Frame 5 of 6".into()) && !panel.widget("Play").disabled);
}

#[test]
fn a_drag_in_the_graph_makes_a_transition() {
    let mut panel = showing(&["Transitions"]);
    let marks = panel.widget("Graph").drawing.unwrap().marks;
    let node = |name: &str| marks.iter().find(|mark| mark.text.starts_with(&format!("{name} ·"))).unwrap().points[0];
    assert!(node("Slide Hit").x > node("Slide").x);
    panel.stroke("Graph", &[node("Hurt"), node("Slide Recovery")]);
    assert_eq!(changes(&panel), ["+transition.slide-recovery = { on = \"end\", to = \"Slide Recovery\" }"]);
    panel.press("Delete");
    assert_eq!(changes(&panel), [""; 0]);
}

#[test]
fn a_sheet_is_sliced_by_dragging_over_its_cells() {
    let mut panel = showing(&["Sprites", "New sprite"]);
    panel.stroke("Cells", &[vec2(1100.0, -10.0), vec2(200.0, -140.0)]);
    panel.set("Sprite/Name", "Big Leap");
    panel.set("Sheet/Spacing", 2_i64);
    panel.set("Figure/Body", vec2(2.1, 2.18));
    assert_eq!(changes(&panel), ["+spacing = 2", "+body = [1, 2]", "+\"Big Leap\" = { cells = \"7-10\" }"]);
}

#[test]
fn a_renamed_action_keeps_its_place_its_comment_its_sprite_and_the_ways_to_it() {
    let mut panel = showing(&["Actions/Fall"]);
    panel.set("Name", "Free Fall");
    assert!(panel.files[HERO].contains("short.\n[actions.\"Free Fall\"]\npriority = 1"));
    let short = "transition.short = { on = \"release\", input = \"Jump\", to = \"Free Fall\", frames = 2 }";
    assert_eq!(added(&panel), [short, "[actions.\"Free Fall\"]", "animation = { mode = \"loop\", sprite = \"Fall\" }"]);
    assert_eq!(panel.files[HERO].find("[actions.Jump]"), FILES[0].1.find("[actions.Jump]"));
}

#[test]
fn a_copy_of_an_action_is_written_a_part_a_line() {
    let mut panel = showing(&["Actions/Hurt", "Duplicate"]);
    let copy = "\n[actions.\"Hurt 2\"]\npriority = 5\nduration = 18\nfacing = \"locked\"\nanimation = { sprite = \"Hurt\" }\n\
                start.hit = { on = \"hurt\" }\nfriction.stop = { value = 0.4, when = \"grounded\" }\n\
                sound.cry = { file = \"Sounds/Hurt.tune\" }\neffect.flash = { flash = \"#ff4d6d\", curve = [[0, 1], [0.6, 0]] }\n";
    assert_eq!(panel.files[HERO].strip_prefix(FILES[0].1), Some(copy));
    panel.press("Delete");
    assert_eq!(panel.files[HERO], FILES[0].1);
}

#[test]
fn a_shared_file_is_shown_on_a_figure_that_uses_it_and_a_broken_one_says_where() {
    assert!(panel(SLIDE).texts().contains(&"Frame 1 of 6".into()));
    let mut broken = panel(HERO).with_file(SLIDE, "format = 1\n[actions.Slide]\nduration = 'long'");
    assert!(broken.texts()[0].starts_with("Actions/Slide.actions:3: Slide: duration: \"long\" is no length"));
}
