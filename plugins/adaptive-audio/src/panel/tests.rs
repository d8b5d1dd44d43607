use beatwright_plugin::editor::wire::{Effect, Question, Widget, WidgetKind};
use beatwright_plugin::editor::{Rehearsal, SoundFacts};
use beatwright_plugin::{Value, vec2};

use super::MusicPanel;
use crate::music::Score;
use crate::sound::{Event, STARTER};

const MUSIC: &str = r#"format = 1  # mine
start = "Mood"

[switches.Mood.states]
Calm = "Day"   # the first
Danger = { play = "Fight", delay = "beat" }

[playlists.Day]
play = ["Walk"]

# The quiet one.
[pieces.Walk]
markers = { Drop = [4, 12] }

[pieces.Walk.layers]
Pad = "Walk.tune"
Bass = { sound = "Walk.tune", stem = "bass" }

[pieces.Fight.layers]
Pad = "Walk.tune"

[presets.Thin.layers]
Pad   = 1  # always
"#;

const SOUND: &str = r#"format = 1

[parameters]
Speed = { max = 10 }  # of the wind

[layers.Gust]
sound = "Gust.wav"
volume_by.Speed = [[0, 0], [10, 1]]   # linear
pitch = -2
"#;

fn opened(path: &str, text: &str) -> Rehearsal {
    let facts = SoundFacts {
        seconds: 8.0,
        tempo: Some(120.0),
        beats_per_bar: Some(4.0),
        stems: vec!["pad".into(), "bass".into()],
    };
    Rehearsal::of_panel::<MusicPanel>()
        .with_opened_file(path, text)
        .answering(Question::SoundFacts { path: "Walk.tune".into() }, facts)
}

/// Does something in the panel, after which the file must differ only by some replacements.
#[track_caller]
fn assert_edit(text: &str, act: impl FnOnce(&mut Rehearsal), replacements: &[(&str, &str)]) {
    let path = if text == SOUND { "A.sound" } else { "A.music" };
    let mut panel = opened(path, text);
    act(&mut panel);
    assert_eq!(panel.files[path], replacements.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new)));
}

#[test]
fn a_dragged_curve_changes_only_its_own_numbers() {
    assert_edit(SOUND, |panel| panel.set("Curve/Point 2", vec2(6.52, 0.801)), &[("[10, 1]", "[6.5, 0.8]")]);
    assert_edit(SOUND, |panel| panel.stroke("Curve", &[vec2(2.0, 0.5)]), &[("0], [10", "0], [2, 0.5], [10")]);
}

#[test]
fn a_renamed_parameter_keeps_its_curves_and_its_comment() {
    let rename = |panel: &mut Rehearsal| {
        panel.press("Parameters/Speed");
        panel.set("Name", "Wind Speed");
    };
    assert_edit(SOUND, rename, &[("Speed", "\"Wind Speed\"")]);
}

#[test]
fn a_dragged_envelope_keeps_to_the_grid_and_to_its_line() {
    let dragging = |handle: &'static str, x: f32| {
        move |panel: &mut Rehearsal| {
            panel.press("Presets/Thin");
            let Value::Vec2(at) = panel.widget(handle).value else { panic!("a handle has a point") };
            panel.set(handle, vec2(x, at.y));
        }
    };
    for (handle, x, written) in [
        ("Envelopes/Pad/Delay", 4.4, "delay = \"bar\""),
        ("Envelopes/Pad/Attack", 3.6, "attack = \"2.5 beats\""),
        ("Envelopes/Pad/Sustain", 10.1, "sustain = \"2 bars\""),
        ("Envelopes/Pad/Release", 19.0, "release = \"3 beats\""),
    ] {
        assert_edit(MUSIC, dragging(handle, x), &[("Pad   = 1", &format!("Pad   = {{ volume = 1, {written} }}"))]);
    }
}

#[test]
fn markers_are_dragged_and_added_on_the_ruler() {
    assert_edit(MUSIC, |panel| panel.set("Piece/Marker 2", vec2(9.1, 0.0)), &[("[4, 12]", "[4, 9]")]);
    assert_edit(MUSIC, |panel| panel.stroke("Piece", &[vec2(6.0, 0.5)]), &[("12] }", "12], Marker = 6 }")]);
}

#[test]
fn a_renamed_node_is_renamed_wherever_it_is_played() {
    let renaming = |row: &'static str| {
        move |panel: &mut Rehearsal| {
            panel.press(row);
            panel.set("Name", "New");
        }
    };
    assert_edit(MUSIC, renaming("Mood/Day/Walk"), &[("pieces.Walk", "pieces.New"), ("\"Walk\"", "\"New\"")]);
    assert_edit(MUSIC, renaming("Mood/Fight"), &[("Fight", "New")]);
    assert_edit(MUSIC, renaming("Mood"), &[("Mood", "New")]);
}

#[test]
fn deleting_the_only_item_of_a_playlist_leaves_its_state_silent() {
    let mut panel = opened("A.music", MUSIC);
    panel.press("Mood/Day/Walk");
    panel.press("Delete");
    let score = Score::read(&panel.files["A.music"]).unwrap();
    assert_eq!(Vec::from_iter(score.nodes.iter().map(|node| &*node.name)), ["Fight", "Mood"]);
    assert!(panel.files["A.music"].contains("Calm = \"\"   # the first"));
}

#[test]
fn the_playing_path_is_lit_and_an_event_goes_to_the_audition() {
    let mut panel = opened("A.music", MUSIC);
    panel.press("Play/Danger");
    let [Effect::Audition { scene }, Effect::AuditionAct { entity, action, argument }] = &panel.effects.clone()[..]
    else {
        panic!("{:?}", panel.effects)
    };
    assert!(scene.contains("music = \"A.music\"") && action == "Play" && *argument == "Danger".into());
    let path = Value::List(vec!["Mood".into(), "Day".into(), "Walk".into()]);
    let outputs = std::collections::BTreeMap::from([("Path", path), ("Next Piece", "Fight".into())]);
    let mut panel = panel.answering(Question::AuditionOutputs { entity: entity.clone() }, outputs);
    let badges = ["Mood", "Mood/Day", "Mood/Day/Walk", "Mood/Fight"].map(|row| panel.widget(row).badge.unwrap().0);
    assert_eq!(badges, ["on", "on", "playing", "next"]);
}

/// The rehearsal fails on any refusal, so no button may lead to a file that cannot be read.
#[test]
fn any_run_of_clicks_and_drags_leaves_a_file_that_can_be_read() {
    let starts = [("A.music", "format = 1\n"), ("A.music", MUSIC), ("A.sound", STARTER), ("A.sound", SOUND)];
    for (seed, (path, text)) in (0..8).zip(starts.into_iter().cycle()) {
        let (mut random, mut panel) = (fastrand::Rng::with_seed(seed), opened(path, text));
        for _ in 0..60 {
            let widgets = panel.widgets();
            let mut usable = Widget::all_of(&widgets);
            usable.retain(|(widget, is_enabled)| {
                *is_enabled && (widget.is_pressable() || widget.kind == WidgetKind::Handle)
            });
            match usable[random.usize(..usable.len())].0 {
                Widget { kind: WidgetKind::Handle, id, .. } => {
                    panel.set(id, vec2(random.f32() * 30.0 - 5.0, random.f32() * 8.0 - 4.0))
                }
                Widget { id, .. } => panel.press(id),
            }
        }
        let text = &panel.files[path];
        assert!(if path.ends_with("sound") { Event::read(text).is_ok() } else { Score::read(text).is_ok() }, "{text}");
        assert!(panel.effects.iter().any(|effect| matches!(effect, Effect::WriteFile { .. })));
    }
}
