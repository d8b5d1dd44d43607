//! A genre with kinds of note, and a table of cues under them.

use beatwright_plugin::{
    Behavior, Color, Component, Context, NoteKind, NoteLength, NoteShape, PluginBuilder, TableLanes, Timeline,
    TimelineInfo, TimelineLane,
};

use super::*;

/// Four lanes.
#[derive(Component)]
struct Pads {
    #[setting]
    chart: String,
}

impl Behavior for Pads {
    fn prepare(&mut self, game: &Context<'_>) {
        let lanes = |names: &[&str]| names.iter().map(|name| TimelineLane::new(name, Color::WHITE, &[])).collect();
        let cues = TableLanes {
            name: "Cues".into(),
            table: "Cues".into(),
            beat_column: "Beat".into(),
            length_column: "Length".into(),
            lanes: lanes(&["Cue"]),
            ..TableLanes::default()
        };
        let (chart, lanes) = (self.chart.clone(), lanes(&["1", "2", "3", "4"]));
        game.describe_timeline(&Timeline { chart, lanes, table_lanes: vec![cues], ..Timeline::default() });
    }
}

fn charter() -> Charter {
    let kind = |name, length| NoteKind { length, shape: NoteShape::Circle, size: 1.0, ..NoteKind::new(name) };
    let info = TimelineInfo {
        beat_column: "Beat".into(),
        lane_column: "Lane".into(),
        length_column: "Hold".into(),
        kind_column: "Kind".into(),
        kinds: vec![
            kind("Tap", NoteLength::Never),
            kind("Flick", NoteLength::Never),
            kind("Slide", NoteLength::Always),
        ],
        chart_setting: "chart".into(),
        ..TimelineInfo::default()
    };
    let plugin = PluginBuilder::new("pads", "Pads", "1").chart_component::<Pads>(info).export();
    Charter::with(plugin, &SCENE.replace("rhythm.note_lanes", "pads.pads"))
}

/// Each row of a layer: its beat, its length and its kind.
fn rows(charter: &Charter, layer: usize) -> Vec<String> {
    let layer = charter.chart().layers().nth(layer).unwrap();
    let kind = |note| layer.kind_of(note).map_or("", |kind| &kind.name);
    layer
        .notes()
        .map(|note| format!("{}+{} {}", note.placed.beat, note.placed.length, kind(note)).trim().into())
        .collect()
}

#[test]
fn keys_pick_the_kind_that_a_click_places_and_that_the_selection_becomes() {
    let mut charter = charter();
    charter.click(charter.at(1.0, 1));
    charter.press(Modifiers::NONE, Key::N);
    charter.click(charter.at(2.0, 2));
    charter.drag(charter.at(7.0, 3), charter.at(9.0, 3));
    assert_eq!(rows(&charter, 0), ["1+0 Tap", "2+0 Flick", "4+0 Tap", "5+1 Slide", "7+2 Slide"]);
    // The edge of a round note is still that note.
    charter.click(charter.at(4.0, 1) + vec2(9.0, 0.0));
    let (key, modifiers) = (Key::Num3, Modifiers::ALT);
    charter.send([Event::Key { key, physical_key: Some(key), pressed: true, repeat: false, modifiers }]);
    charter.press(Modifiers::NONE, Key::K);
    assert_eq!(rows(&charter, 0)[2..4], ["4+1 Slide", "5+1 Slide"]);
}

#[test]
fn the_mouse_and_keys_edit_an_added_table_as_they_do_notes() {
    let mut charter = charter();
    let on = |charter: &Charter, beat| charter.on("Cues lanes", beat);
    charter.drag(on(&charter, 1.0), on(&charter, 3.0));
    charter.click(on(&charter, 8.0));
    charter.drag(on(&charter, 2.0), on(&charter, 4.0));
    charter.drag(on(&charter, 5.0), on(&charter, 6.5));
    assert_eq!(rows(&charter, 1), ["3+3.5", "8+0"]);
    charter.right_click(on(&charter, 8.0));
    charter.press(Modifiers::COMMAND, Key::A);
    charter.press(Modifiers::NONE, Key::ArrowRight);
    assert_eq!(rows(&charter, 1), ["3.25+3.5"]);
    charter.press(Modifiers::NONE, Key::Delete);
    assert_eq!((rows(&charter, 1).len(), charter.notes().len()), (0, 2));
}
