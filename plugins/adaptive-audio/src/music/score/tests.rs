use super::*;

const CAVE: &str = r#"format = 1
tempo = 100

[pieces.Drip]
markers = { Drop = [4, "12 1/2"] }
layers = { Pad = 'Music\Pad.ogg', Bass = { sound = "Cave.tune", stem = ["bass", "drums"], volume = 0.5 } }

[switches.Mood]
attack = "2 beats"
states = { Calm = "Drip", Quiet = { delay = "beat" } }

[presets.Low]
delay = "bar"
layers = { Pad = 0.5, Bass = { sustain = "4 bars" } }
"#;

#[test]
fn defaults_are_handed_down_and_the_root_is_found() {
    let score = Score::read(CAVE).unwrap();
    let ((_, piece), (_, switch)) = (score.pieces().next().unwrap(), score.switches().next().unwrap());
    assert_eq!((score.start.as_str(), piece.tempo, piece.markers[1].beat), ("Mood", Some(100.0), 12.5));
    assert_eq!(Vec::from_iter(piece.layers.iter().map(Layer::path)), ["Music/Pad.ogg", "Cave.tune#bass+drums"]);
    let Transition { delay, attack, .. } = &switch.states[1].transition;
    assert_eq!([delay, attack].map(Location::to_string), ["beat", "2 beats"]);
    let bass = &score.presets[0].layers[1].envelope;
    assert_eq!((&bass.delay, bass.sustain.as_ref().unwrap().to_string()), (&Location::BAR, "4 bars".into()));
    assert_eq!(score.events(), ["Calm", "Quiet", "Low"]);
    assert_eq!(Score::read(&CAVE.replace('\n', "\r\n")), Ok(score));
}

#[test]
fn each_mistake_is_named_with_its_line() {
    for (right, wrong, line, cause) in [
        ("format = 1", "format = 2", 1, "from a newer version"),
        ("tempo = 100", "tempo = \"100\"", 2, "from 10 to 1000, without quotes"),
        ("tempo = 100", "<<<<<<< ours", 2, "merge conflict"),
        ("markers =", "marks =", 5, "a piece has no \"marks\""),
        ("\"2 beats\"", "2", 9, "attack needs a unit"),
        ("Calm = \"Drip\"", "Calm = \"drip\"", 10, "did you mean \"Drip\"?"),
        ("Calm = \"Drip\"", "Calm = \"Mood\"", 10, "Mood is inside itself: Mood > Mood"),
        ("Calm = \"Drip\"", "Calm = \"\"", 8, "could start with Drip or with Mood"),
        ("[switches.Mood]", "[switches.Drip]", 8, "also the name at line 4"),
        ("\"4 bars\"", "\"a while\"", 14, "\"a while\" is no place in the music"),
    ] {
        let fault = Score::read(&CAVE.replace(right, wrong)).unwrap_err();
        assert!(fault.line == line && fault.cause.contains(cause), "{wrong}: {fault:?}");
    }
}
