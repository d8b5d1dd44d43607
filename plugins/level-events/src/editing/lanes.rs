//! A lane for each kind of event, with the fields that its events have.

use beatwright_plugin::{Choice, Color, FieldKind, ItemField, TableLanes, TimelineCurve, TimelineLane};

use super::numbering::FOR_NOTES;
use super::suggestions::Suggestions;
use crate::{BEAT, EASE, EVENT, Ease, EventKind, ID, LENGTH, TARGET, VALUE};

/// Enough for the wiggles of Elastic.
const CURVE_STEPS: u8 = 40;
const RESET: &str = "reset";

/// Kinds that do like things share a hue.
fn color_of(kind: EventKind) -> Color {
    use EventKind::*;
    beatwright_plugin::Color::hex(match kind {
        Color | Fade => 0xff8fc0,
        Move | Rotate | Scale => 0x62c4ff,
        Freeze | Unfreeze | ScrollSpeed => 0x7fe6dc,
        Spawn | Despawn => 0x93e07a,
        Background | CameraMove | CameraRotate | CameraZoom => 0xb9a0ff,
        Message | Set => 0xffc966,
    })
}

fn lanes_where(is_wanted: impl Fn(EventKind) -> bool) -> Vec<u32> {
    EventKind::ALL.iter().zip(1..).filter(|(kind, _)| is_wanted(**kind)).map(|(_, lane)| lane).collect()
}

fn value_of(kind: EventKind, settings: &[String]) -> Option<ItemField> {
    use EventKind::*;
    let field = |holds, doc: &str| ItemField {
        lanes: lanes_where(|other| other == kind),
        default: kind.example().into(),
        options: vec![RESET.into()],
        ..ItemField::new(VALUE, holds, doc)
    };
    let factor = |min, max, doc| ItemField { min: Some(min), max: Some(max), ..field(FieldKind::Number, doc) };
    Some(match kind {
        Freeze | Unfreeze | Spawn | Despawn => return None,
        Color | Background => field(FieldKind::Color, "The colour that it turns into."),
        Fade => factor(0.0, 1.0, "The opacity that it fades to, from 0 to 1."),
        Move | CameraMove => field(FieldKind::Vec2, "How far from its own place it ends up."),
        Rotate | CameraRotate => {
            ItemField { unit: "°".into(), ..field(FieldKind::Number, "How far anticlockwise it ends up turned.") }
        }
        Scale => ItemField {
            options: ["0", "0.5", "1.5", "2", "2, 1", "1, 2", RESET].map(String::from).into(),
            ..field(FieldKind::Text, "How many times as large it ends up: one number, or its width and its height.")
        },
        ScrollSpeed => factor(0.1, 10.0, "How many times as fast the notes travel."),
        CameraZoom => factor(0.01, 100.0, "How many times as large everything looks."),
        Message => ItemField { options: Vec::new(), ..field(FieldKind::Text, "A message's name, or Name = number.") },
        Set => ItemField {
            options: settings.into(),
            ..field(FieldKind::Text, "Component.Setting = a number, a colour, two numbers, or reset.")
        },
    })
}

fn curve(name: &str, ease: Ease) -> TimelineCurve {
    let heights = (0..=CURVE_STEPS).map(|step| ease.at(f32::from(step) / f32::from(CURVE_STEPS)));
    TimelineCurve { name: name.into(), heights: heights.collect() }
}

pub fn of_events(table: &str, Suggestions { targets, settings }: Suggestions) -> TableLanes {
    let target = ItemField {
        lanes: lanes_where(EventKind::takes_target),
        default: targets.first().cloned().unwrap_or_default(),
        hint: "None yet".into(),
        options: targets,
        counts: true,
        ..ItemField::new(TARGET, FieldKind::Text, "The IDs that it is aimed at: Star 3, Star 1-8 or Star *.")
    };
    let ease = ItemField {
        lanes: lanes_where(|kind| kind != EventKind::Message),
        hint: Ease::Linear.name().into(),
        options: Ease::ALL.iter().map(|ease| ease.name().into()).collect(),
        ..ItemField::new(EASE, FieldKind::Choice, "How it spreads its change over its length.")
    };
    let values = EventKind::ALL.iter().filter_map(|kind| value_of(*kind, &settings));
    TableLanes {
        name: "Events".into(),
        noun: "event".into(),
        table: table.into(),
        beat_column: BEAT.into(),
        length_column: LENGTH.into(),
        lane_column: EVENT.into(),
        names_lanes: true,
        lane_spellings: vec![("Colour".into(), EventKind::Color.name().into())],
        lanes: EventKind::ALL.iter().map(|kind| TimelineLane::new(kind.name(), color_of(*kind), &[])).collect(),
        keeps_lanes: true,
        label_columns: vec![TARGET.into(), VALUE.into()],
        color_column: VALUE.into(),
        curve_column: EASE.into(),
        curves: Ease::ALL.iter().map(|ease| curve(ease.name(), *ease)).chain([curve("", Ease::Linear)]).collect(),
        fields: [target].into_iter().chain(values).chain([ease]).collect(),
        ..TableLanes::default()
    }
}

pub fn id_of_notes() -> ItemField {
    let doc = "What level events find it by, such as Verse 3. Several have commas between them.";
    ItemField {
        hint: "None".into(),
        counts: true,
        command: FOR_NOTES.into(),
        ..ItemField::new(ID, FieldKind::Text, doc)
    }
}
