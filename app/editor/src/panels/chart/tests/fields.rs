//! Added rows with fields, in more lanes than the panel has room for.

use beatwright_plugin::{
    Behavior, Color, Component, Context, FieldKind, ItemField, PluginBuilder, TableLanes, Timeline, TimelineInfo,
    TimelineLane,
};

use super::*;

const LANES: &str = "Lights lanes";

/// Two lanes of notes, and twenty of lights.
#[derive(Component)]
struct Rig {
    #[setting]
    chart: String,
}

impl Behavior for Rig {
    fn prepare(&mut self, game: &Context<'_>) {
        let lanes = |count| (1..=count).map(|lane| TimelineLane::new(&format!("{lane}"), Color::WHITE, &[])).collect();
        let lamp = ItemField { default: "Lamp 1".into(), counts: true, ..ItemField::new("Lamp", FieldKind::Text, "") };
        let level =
            ItemField { default: "0.5".into(), max: Some(1.0), ..ItemField::new("Level", FieldKind::Number, "") };
        let lights = TableLanes {
            name: "Lights".into(),
            noun: "light".into(),
            table: "Lights".into(),
            beat_column: "Beat".into(),
            length_column: "Length".into(),
            lane_column: "Channel".into(),
            lanes: lanes(20),
            keeps_lanes: true,
            label_columns: vec!["Lamp".into(), "Level".into()],
            fields: vec![lamp, level],
            ..TableLanes::default()
        };
        let chart = self.chart.clone();
        game.describe_timeline(&Timeline { chart, lanes: lanes(2), table_lanes: vec![lights], ..Timeline::default() });
    }
}

impl Charter {
    fn with_rig() -> Self {
        let (beat_column, lane_column, chart_setting) = ("Beat".into(), "Lane".into(), "chart".into());
        let info = TimelineInfo { beat_column, lane_column, chart_setting, ..TimelineInfo::default() };
        let plugin = PluginBuilder::new("rig", "Rig", "1").chart_component::<Rig>(info).export();
        Self::with(plugin, &SCENE.replace("rhythm.note_lanes", "rig.rig"))
    }

    /// In the top strip of those that are in view.
    fn on_top(&self, beat: f32) -> Pos2 {
        pos2(self.on(LANES, beat).x, self.rect(LANES).top() + 8.0)
    }

    /// Each light's beat, length, lane and label.
    fn lights(&self) -> Vec<String> {
        let layer = self.chart().layers().nth(1).unwrap();
        let line = |row: &beatwright_chart::ChartNote| {
            format!("{}+{} in {}: {}", row.placed.beat, row.placed.length, row.placed.lane, layer.label_of(row.row))
        };
        layer.notes().map(line).collect()
    }

    fn type_in(&mut self, label: &str, text: &str) {
        self.click(self.rect(label).center());
        self.press(Modifiers::COMMAND, Key::A);
        self.send([Event::Text(text.into())]);
    }
}

#[test]
fn what_is_typed_under_the_timeline_goes_to_the_row_that_it_was_typed_for() {
    let mut charter = Charter::with_rig();
    charter.drag(charter.on_top(1.0), charter.on_top(3.0));
    charter.drag(charter.on_top(6.0), charter.on_top(8.0));
    charter.type_in("Lamp of the selection", "Lamp 7");
    charter.click(charter.on_top(2.0));
    charter.type_in("Level of the selection", "0,25");
    charter.press(Modifiers::NONE, Key::Enter);
    assert_eq!(charter.lights(), ["1+2 in 1: Lamp 1 · 0.25", "6+2 in 1: Lamp 7 · 0.5"]);
    charter.type_in("Level of the selection", "3");
    charter.press(Modifiers::NONE, Key::Enter);
    assert!(charter.rect("Level: it is at most 1, so it cannot be 3").is_positive());
    // The keys are the timeline's again.
    charter.press(Modifiers::NONE, Key::Delete);
    charter.click(charter.on_top(10.0));
    assert_eq!(charter.lights(), ["6+2 in 1: Lamp 7 · 0.5", "10+0 in 1: Lamp 7 · 0.25"]);
}

#[test]
fn the_first_click_in_a_field_selects_its_text_and_the_next_places_the_cursor() {
    let mut charter = Charter::with_rig();
    charter.drag(charter.on_top(1.0), charter.on_top(3.0));
    let field = charter.rect("Lamp of the selection");
    for (place, text) in
        [(field.left_center() + vec2(12.0, 0.0), "Spot 2"), (field.right_center() - vec2(12.0, 0.0), "5")]
    {
        charter.click(place);
        charter.send([Event::Text(text.into())]);
        charter.0.run_steps(40);
    }
    charter.press(Modifiers::NONE, Key::Enter);
    assert_eq!(charter.lights(), ["1+2 in 1: Spot 25 · 0.5"]);
}

#[test]
fn a_drag_keeps_its_lane_alt_copies_and_the_pop_up_repeats_across_lamps() {
    let mut charter = Charter::with_rig();
    charter.drag(charter.on_top(1.0), charter.on_top(2.0));
    charter.drag(charter.on_top(1.5), charter.on_top(2.5) + vec2(0.0, 40.0));
    charter.stroke(PointerButton::Primary, Modifiers::ALT, charter.on_top(2.5), charter.on_top(6.5));
    for label in ["Repeat…", "Next Lamp each", "Add 3 lights"] {
        charter.click(charter.rect(label).center());
        charter.0.run_steps(4);
    }
    let lamps =
        [(2, 1), (6, 1), (7, 2), (8, 3), (9, 4)].map(|(beat, lamp)| format!("{beat}+1 in 1: Lamp {lamp} · 0.5"));
    assert_eq!(charter.lights(), lamps);
}

#[test]
fn lanes_that_do_not_fit_scroll_and_a_row_that_is_gone_to_comes_into_view() {
    let mut charter = Charter::with_rig();
    let bar = charter.rect("Scroll the lanes");
    charter.drag(bar.center_top() + vec2(0.0, 4.0), bar.center_bottom() + vec2(0.0, 60.0));
    charter.click(pos2(charter.on(LANES, 4.0).x, charter.rect(LANES).bottom() - 8.0));
    assert_eq!(charter.lights(), ["4+0 in 20: Lamp 1 · 0.5"]);
    let add = beatwright_session::Call::to("Chart.AddNote").with("layer", "Lights").with("beat", 2_i64);
    let go = beatwright_session::Call::to("Chart.GoToRow").with("table", "Lights").with("row", 1_i64);
    for call in [add.with("lane", 1_i64), go] {
        charter.0.state_mut().session.run(call).unwrap();
    }
    charter.0.run_steps(4);
    charter.right_click(charter.on_top(2.0));
    assert_eq!(charter.lights(), ["4+0 in 20: Lamp 1 · 0.5"]);
}

#[test]
fn the_playhead_follows_a_drag_of_its_tip_and_settles_on_the_grid() {
    let mut charter = Charter::with_rig();
    let (tip, to) = (charter.rect("Playhead").center(), charter.on("Ruler", 5.1));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    charter.send([Event::PointerMoved(tip), button(tip, true), Event::PointerMoved(to)]);
    assert!((charter.chart().playhead.to_f64() - 5.1).abs() < 0.03, "{}", charter.chart().playhead);
    charter.send([button(to, false)]);
    assert_eq!((charter.chart().playhead, charter.chart().range.clone()), (5.into(), None));
}
