//! Editing a chart with the mouse and keys, in the whole window.

mod fields;
mod other_genre;

use std::rc::Rc;
use std::sync::Arc;

use beatwright_platform::input::Inputs;
use beatwright_plugin::abi::{Exported, LoadedPlugin};
use beatwright_project::{InlineJobs, MemoryFiles, Project, SaveData};
use beatwright_runtime::Registry;
use beatwright_session::Call;
use beatwright_session::panels::chart::ChartPanel;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::editor::Editor;

const SCENE: &str = r#"format = 1
[entities.a]
name = "Lanes"
[entities.a.components."core.beat_clock"]
[entities.a.components."rhythm.note_lanes"]
chart = "Song"
"#;
const CHART: &str = r#"format = 1
columns = [{ name = "Beat", type = "number" }, { name = "Lane", type = "integer" }, { name = "Hold", type = "number" }]
rows = [
  { _name = "First", Beat = 4, Lane = 1 },
  { _name = "Second", Beat = 5, Lane = 2, Hold = 1 },
]
"#;
/// At 120 BPM.
const POINTS_A_BEAT: f32 = super::scale::FIRST_ZOOM as f32 / 2.0;

struct Charter(Harness<'static, Editor>);

impl Charter {
    fn new() -> Self {
        Self::with(beatwright_rhythm::plugin(), SCENE)
    }

    fn with(plugin: Exported, scene: &str) -> Self {
        let mut registry = Registry::default();
        registry.add(None, LoadedPlugin::linked(plugin));
        let mut harness = Harness::builder()
            .with_size([1280.0, 800.0])
            .with_step_dt(1.0 / 60.0)
            .build_eframe(|creation| Editor::new(&creation.egui_ctx, None, Inputs::none(), Rc::new(registry)));
        let files = [("beatwright.toml", "format = 1\n"), ("Scenes/Main.scene", scene), ("Tables/Song.table", CHART)];
        let project = Project::open(Arc::new(MemoryFiles::with(&files)), Arc::new(InlineJobs)).unwrap();
        harness.state_mut().session.open(project, SaveData::default()).unwrap();
        harness.run_steps(10);
        Self(harness)
    }

    fn chart(&self) -> &ChartPanel {
        self.0.state().session.workspace().unwrap().chart()
    }

    /// Each as beat, lane and hold.
    fn notes(&self) -> Vec<(f64, i64, f64)> {
        let notes = self.chart().open.as_ref().unwrap().notes().map(|note| note.placed);
        notes.map(|placed| (placed.beat.to_f64(), placed.lane, placed.length.to_f64())).collect()
    }

    fn rect(&self, label: &str) -> Rect {
        self.0.get_all_by_label(label).last().unwrap().rect()
    }

    fn on(&self, strip: &str, beat: f32) -> Pos2 {
        pos2(self.rect("Tempo at beat 0").left() + beat * POINTS_A_BEAT, self.rect(strip).center().y)
    }

    fn at(&self, beat: f32, lane: u8) -> Pos2 {
        let lanes = self.rect("Note lanes of the chart");
        pos2(self.on("Ruler", beat).x, lanes.top() + lanes.height() / 4.0 * (f32::from(lane) - 0.5))
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.0.input_mut().events.push(event);
            self.0.run_steps(2);
        }
    }

    fn stroke(&mut self, button: PointerButton, modifiers: Modifiers, from: Pos2, to: Pos2) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let moves = [from.lerp(to, 0.5), to].map(Event::PointerMoved);
        self.send([Event::ModifiersChanged(modifiers), Event::PointerMoved(from), press(from, true)]);
        self.send(moves.into_iter().filter(|_| from != to));
        self.send([press(to, false), Event::ModifiersChanged(Modifiers::NONE)]);
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.stroke(PointerButton::Primary, Modifiers::NONE, from, to);
    }

    fn click(&mut self, at: Pos2) {
        self.drag(at, at);
    }

    fn right_click(&mut self, at: Pos2) {
        self.stroke(PointerButton::Secondary, Modifiers::NONE, at, at);
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(4);
    }
}

#[test]
fn a_click_adds_a_tap_a_drag_adds_a_hold_and_a_right_click_removes() {
    let mut charter = Charter::new();
    charter.click(charter.at(1.05, 3));
    charter.drag(charter.at(2.0, 4), charter.at(3.45, 4));
    charter.right_click(charter.at(4.0, 1));
    assert_eq!(charter.notes(), [(1.0, 3, 0.0), (2.0, 4, 1.5), (5.0, 2, 1.0)]);
}

#[test]
fn a_hold_moves_by_its_body_and_changes_length_by_its_end() {
    let mut charter = Charter::new();
    charter.drag(charter.at(5.5, 2), charter.at(7.5, 3));
    assert_eq!(charter.notes()[1], (7.0, 3, 1.0));
    charter.drag(charter.at(8.0, 3), charter.at(9.25, 3));
    assert_eq!(charter.notes()[1], (7.0, 3, 2.25));
    charter.drag(charter.at(9.25, 3), charter.at(6.5, 3));
    assert_eq!(charter.notes()[1], (7.0, 3, 0.0));
}

#[test]
fn boxed_notes_move_together_within_the_lanes_as_one_step() {
    let mut charter = Charter::new();
    let before = charter.notes();
    charter.stroke(PointerButton::Primary, Modifiers::SHIFT, charter.at(3.0, 1), charter.at(7.0, 3));
    charter.drag(charter.at(4.0, 1), charter.at(6.0, 4));
    assert_eq!(charter.notes(), [(6.0, 3, 0.0), (7.0, 4, 1.0)]);
    charter.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(charter.notes(), before);
}

#[test]
fn the_click_that_closes_the_tempo_editor_adds_no_note_and_gives_the_keys_back() {
    let mut charter = Charter::new();
    charter.click(charter.on("Tempo lane", 8.0));
    charter.0.run_steps(4);
    charter.send([Event::Text("90".into())]);
    charter.click(charter.at(1.0, 4));
    assert_eq!((charter.notes().len(), charter.chart().open.as_ref().unwrap().map().tempo_at(8.0)), (2, 90.0));
    charter.press(Modifiers::NONE, Key::ArrowRight);
    assert_eq!(charter.chart().playhead.to_f64(), 0.25);
}

#[test]
fn stretching_a_beat_onto_a_place_sets_the_tempo() {
    let mut charter = Charter::new();
    charter.right_click(charter.on("Tempo lane", 10.4));
    charter.0.get_by_label_contains("Stretch beat 10 to here").click();
    charter.0.run_steps(4);
    let seconds = charter.chart().open.as_ref().unwrap().map().time_at(10.0).seconds();
    assert!((seconds - 5.2).abs() < 0.01, "{seconds}");
}

#[test]
fn a_double_click_on_its_tab_maximizes_the_panel_and_a_key_restores_it() {
    let mut charter = Charter::new();
    let (before, tab) =
        (charter.rect("Note lanes of the chart"), charter.rect("Timing").left_center() - vec2(130.0, 0.0));
    charter.click(tab);
    charter.click(tab);
    let maximized = charter.rect("Note lanes of the chart");
    assert!(maximized.width() > 1200.0 && maximized.height() > 500.0, "{maximized}");
    charter.press(Modifiers::NONE, Key::F11);
    assert_eq!(charter.rect("Note lanes of the chart"), before);
}

#[test]
fn a_field_of_the_toolbar_has_the_keys_until_enter() {
    let mut charter = Charter::new();
    charter.click(charter.on("Ruler", 2.0));
    charter.click(charter.rect("Snap").center());
    charter.press(Modifiers::COMMAND, Key::A);
    charter.send([Event::Text("5 a beat".into())]);
    charter.press(Modifiers::NONE, Key::Enter);
    charter.press(Modifiers::NONE, Key::ArrowRight);
    assert_eq!(charter.chart().playhead.to_f64(), 2.2);
}

#[test]
fn the_keys_come_back_after_the_menu_bar() {
    let mut charter = Charter::new();
    charter.click(charter.on("Ruler", 2.0));
    charter.click(charter.rect("Data").right_center() + vec2(20.0, 0.0));
    charter.click(charter.rect("Select all").center());
    charter.press(Modifiers::NONE, Key::ArrowDown);
    assert_eq!(charter.notes(), [(4.0, 2, 0.0), (5.0, 3, 1.0)]);
}

#[test]
fn escape_calls_a_drag_off() {
    let mut charter = Charter::new();
    let (before, from, to) = (charter.notes(), charter.at(1.0, 3), charter.at(3.0, 3));
    charter.0.hover_at(from);
    charter.0.drag_at(from);
    charter.0.hover_at(to);
    charter.0.run_steps(6);
    charter.press(Modifiers::NONE, Key::Escape);
    charter.0.drop_at(to);
    charter.0.run_steps(6);
    assert_eq!(charter.notes(), before);
}

#[test]
fn a_new_chart_can_be_put_into_the_scene_straight_after_its_first_take() {
    let mut charter = Charter::new();
    let calls = [
        Call::to("Tables.New").with("name", "Night").with("kind", "chart"),
        Call::to("Chart.Open").with("chart", "Night"),
        Call::to("Chart.RecordTake").with("taps", "1@1.0, 2@1.5"),
    ];
    for call in calls {
        charter.0.state_mut().session.run(call).unwrap();
        charter.0.run_steps(4);
    }
    charter.0.get_by_label("Re-snap");
    charter.click(charter.rect("Use in the scene").center());
    assert_eq!(charter.chart().message, "Lanes plays this chart now");
}
