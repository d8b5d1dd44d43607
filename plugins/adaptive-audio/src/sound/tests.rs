use beatwright_kit::Rig;
use beatwright_plugin::editor::{Check, Rehearsal};
use beatwright_plugin::{Field, Tone, Value, vec2};

use super::*;

const ENGINE: &str = r#"format = 1
fade_out = 0.5
pitch_by.Speed = [[0, 0], [10, 12]]

[parameters]
Speed = { max = 10, smoothing = 0.5 }

[layers.Idle]
sound = "Idle.wav"
volume = 0.5
volume_by.Speed = [[2, 1], [6, 0]]

[layers.Roar]
sound = "Roar.wav"
cutoff_by.Speed = [[0, 100], [10, 10000]]
"#;

fn engine() -> Rig {
    let mut rig = Rig::new(crate::plugin(), "Sound Event");
    rig.sound("Idle.wav", 1.0).sound("Roar.wav", 1.0).file("Engine.sound", ENGINE).set("Event", "Engine.sound");
    rig
}

fn tones(rig: &Rig) -> Vec<Tone> {
    rig.voices().iter().filter(|voice| voice.ends.is_none()).map(|voice| voice.tone).collect()
}

#[test]
fn curves_are_straight_between_points_level_beyond_them_and_combine() {
    let event = Event::read(ENGINE).unwrap();
    let at = |layer: usize, speed: f32| event.aspects(&event.layers[layer], &[speed]);
    assert_eq!([0.0, 4.0, 9.0].map(|speed| at(0, speed)[0]), [0.5, 0.25, 0.0]);
    assert_eq!(at(1, 5.0), [1.0, 6.0, 1000.0, 20.0, 0.0]);
}

#[test]
fn each_mistake_is_refused_at_its_line_with_its_cause() {
    for (old, new, line, cause) in [
        ("format = 1", "format = 2", 1, "newer version"),
        ("pitch_by.Speed", "pitch_by.speed", 3, "did you mean \"Speed\""),
        ("pitch_by.Speed", "pitch_by", 3, "needs a parameter's name"),
        ("[10, 12]", "[10, 120]", 3, "pitch goes from -24 to 24"),
        ("[10, 12]", "[10, nan]", 3, "pairs of Speed and pitch"),
        ("max = 10", "max = 0", 6, "must be more than its min"),
        ("volume = 0.5", "volume = '0,5'", 10, "without quotes"),
        ("volume = 0.5", "volumne = 0.5", 10, "has no \"volumne\""),
        ("[[2, 1], [6, 0]]", "[[6, 1], [2, 0]]", 11, "2 follows 6"),
        ("[[2, 1], [6, 0]]", "[]", 11, "from 1 to 256 pairs"),
        ("[parameters]", "[parameters]\nSPEED = {}", 7, "too like SPEED"),
    ] {
        let fault = Event::read(&ENGINE.replace(old, new)).unwrap_err();
        assert!(fault.line == line && fault.cause.contains(cause), "{new}: {fault:?}");
    }
}

#[test]
fn check_finds_missing_sounds_and_points_out_of_reach() {
    let mut project =
        Rehearsal::default().with_file("Idle.wav", "").with_file("A.sound", &ENGINE.replace("[6, 0]", "[60, 0]"));
    let expected = [
        "A.sound:14: Roar.wav is not in the project",
        "A.sound:11: Speed goes from 0 to 10, so it never reaches this curve's 60",
    ];
    assert_eq!(project.check(Check::of_files(EXTENSION, loading::check), "A.sound"), expected);
}

#[test]
fn a_parameter_glides_to_what_an_action_gives_it_and_is_held_to_its_range() {
    let mut rig = engine();
    rig.step().act("Set Speed", 99.0);
    let mut pitches = vec![tones(&rig)[0].pitch];
    pitches.extend((0..30).map(|_| tones(rig.step())[0].pitch));
    assert!(pitches[0] == 1.0 && pitches.windows(2).all(|pair| pair[0] < pair[1] && pair[1] < pair[0] * 1.08));
    assert!((pitches[30].log2() - 0.95).abs() < 0.001, "{pitches:?}");
    assert!((tones(rig.run_for(3.0))[0].pitch - 2.0).abs() < 1e-4);
}

#[test]
fn played_again_while_fading_it_comes_back_and_otherwise_it_ends() {
    let mut rig = engine();
    rig.set("Stop Message", vec!["Crash".to_owned()].to_value()).step().send("Crash", Value::Empty).run_for(0.25);
    assert!((tones(&rig)[1].volume - 0.5).abs() < 0.04);
    rig.act("Play", Value::Empty).step();
    assert_eq!((tones(&rig)[1].volume, rig.voices().len()), (1.0, 2));
    rig.act("Stop", Value::Empty).run_for(0.6);
    assert_eq!((tones(&rig), rig.output("Is Sounding")), (vec![], false.into()));
}

#[test]
fn an_edit_restarts_only_the_layer_whose_sound_changed_and_a_broken_file_plays_on() {
    let mut rig = engine();
    rig.step()
        .file("Engine.sound", &ENGINE.replace("0.5\nvolume_by", "0.8\nvolume_by").replace("Roar.wav", "Idle.wav"))
        .step();
    assert_eq!(Vec::from_iter(rig.voices().iter().map(|voice| voice.ends.is_some())), [false, true, false]);
    rig.file("Engine.sound", "format = 1\n[layers").step();
    assert_eq!((tones(&rig)[0].volume, tones(&rig).len(), rig.problems().len()), (0.8, 2, 1));
}

#[test]
fn an_event_without_a_loop_rings_over_itself_and_is_over_with_its_sound() {
    let mut rig = engine();
    rig.file("Engine.sound", "format = 1\nlayers.Bang = { sound = 'Roar.wav', loop = false, pitch = 12 }").run_for(0.2);
    rig.act("Play", Value::Empty).act("Play", Value::Empty).run_for(0.4);
    assert_eq!((rig.voices().len(), rig.output("Is Sounding")), (2, true.into()));
    assert_eq!(rig.run_for(0.2).output("Is Sounding"), false.into());
}

#[test]
fn a_velocity_feeds_a_parameter_as_its_speed() {
    let values = [vec2(3.0, 4.0).into(), true.into(), "2.5".into(), "loud".into(), f64::NAN.into()];
    assert_eq!(values.map(|value| feeds::number_in(&value)), [Some(5.0), Some(1.0), Some(2.5), None, None]);
}
