//! Recipes without notes, and changing any recipe's settings.

use std::io::Cursor;

use beatwright_plugin::Value;
use strum::VariantNames;

use super::tests::assert_refused;
use crate::compose::{Mood, Style};
use crate::effect::Preset;
use crate::testing::composed;
use crate::{Allowed, Tune, recipe_in_wav, tempo_in_wav, with_setting};

const GROOVE: &str = include_str!("../../../../projects/lanes/Music/Groove.tune");
const SONG: &str = "# Mine\nformat = 1\nstyle = \"house\" # for now\nbars = 4\n";

fn set(text: &str, part: Option<&str>, key: &str, value: impl Into<Value>) -> String {
    with_setting(text, part, key, &value.into()).unwrap()
}

#[test]
fn the_manual_names_every_choice_and_its_recipes_play() {
    let manual = include_str!("../../../../docs/tunes.md");
    for name in [Style::VARIANTS, Mood::VARIANTS, Preset::VARIANTS].concat() {
        assert!(manual.contains(&format!("`{name}`")), "the manual lacks {name}");
    }
    let recipes = manual.split("```toml").skip(1).map(|rest| Tune::parse(rest.split("```").next().unwrap()).unwrap());
    let kinds: Vec<_> = recipes.map(|tune| (tune.is_composed(), tune.is_effect())).collect();
    assert_eq!(kinds, [(true, false), (false, true), (false, false)]);
}

#[test]
fn names_are_read_as_people_type_them() {
    let typed = composed("style = 'Lo Fi'\nmood = ' CHILL'\nkey = 'd♭'\nbars = 8.0\nparts.Melody.instrument = 'Saw'");
    assert_eq!(
        typed,
        composed("style = 'lo-fi'\nmood = 'chill'\nkey = 'C#'\nbars = 8\nparts.melody.instrument = 'saw'")
    );
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (lines, cause) in [
        ("seed = 1\nstyle = 'polka'", "\"polka\" is no style; choose from synthwave, house"),
        ("style = 'rock'\nkey = 'Am'", "\"Am\" is no key; choose from C, C#"),
        ("style = 'rock'\nbars = 1000", "bars goes from 4 to 150, but is 1000"),
        ("style = 'rock'\ntempo = 400", "tempo goes from 60 to 200"),
        ("style = 'rock'\nseed = -1", "seed goes from 0 to 999999"),
        ("style = 'rock'\nmetre = 3", "a tune with a style has no metre"),
        ("style = 'rock'\n[sections.a]\nkick = 'x x x x'", "a tune with a style has no sections"),
        ("style = 'rock'\nparts.tuba.pan = 1", "there is no part \"tuba\"; choose from melody"),
        ("style = 'rock'\nparts.bass.instrument = 'kick'", "for bass, \"kick\" is no instrument; choose from lead"),
        ("effect = 'hit'\ntempo = 90", "a sound effect has no tempo"),
        ("effect = 'hit'\nlength = 0", "length goes from 0.25 to 4"),
        ("tempo = 90\nmood = 'sad'", "a tune without a style or an effect has no mood"),
    ] {
        assert_refused(&format!("format = 1\n{lines}\n"), 3, cause);
    }
}

#[test]
fn a_change_touches_its_own_line_and_a_default_is_left_out() {
    assert_eq!(set(SONG, None, "style", "Funk"), SONG.replace("house", "funk"));
    assert_eq!(set(SONG, None, "Tempo", "125,89"), format!("{SONG}tempo = 125.89\n"));
    assert_eq!(set(SONG, None, "bars", 32.0), SONG.replace("bars = 4\n", ""));
    let changed = set(&set(SONG, Some("bass"), "volume", -3.0), Some("bass"), "mute", true);
    assert_eq!(changed, format!("{SONG}\n[parts]\nbass = {{ volume = -3, mute = true }}\n"));
    assert_eq!(set(&changed, None, "key", "F#"), changed.replace("bars = 4\n", "bars = 4\nkey = \"F#\"\n"));
    assert_eq!(set(&set(&changed, Some("bass"), "mute", false), Some("bass"), "volume", Value::Empty), SONG);
    assert_eq!(set(GROOVE, Some("hat"), "pan", -0.5), GROOVE.replace("hat = { pan = 0.35 }", "hat = { pan = -0.5 }"));
}

#[test]
fn comments_line_endings_and_a_byte_order_mark_are_kept() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let text = format!("{SONG}# Lower for the singer\nkey = \"F#\"\n\n[parts.Bass] # deep\npan = 1\n");
    assert_eq!(set(&saved(&text), None, "key", Value::Empty), saved(&text.replace("F#", "C")));
    assert_eq!(set(&saved(&text), Some("bass"), "pan", 0.0), saved(&text.replace("pan = 1", "pan = 0")));
}

#[test]
fn every_setting_of_every_kind_of_tune_can_be_changed_and_changed_back() {
    for (text, part) in [
        (SONG, "melody"),
        (SONG, "snare"),
        (GROOVE, "high-tom"),
        (GROOVE, "kick"),
        ("format = 1\neffect = \"hit\"\n", ""),
    ] {
        let settings = |text: &str| {
            let tune = Tune::parse(text).unwrap();
            let of_part = tune.parts().iter().filter(|own| own.name == part).flat_map(|part| part.settings());
            let of_tune = tune.settings().into_iter().map(|setting| (None, setting));
            of_tune.chain(of_part.map(|setting| (Some(part), setting))).collect::<Vec<_>>()
        };
        for (index, (part, (setting, before))) in settings(text).into_iter().enumerate() {
            let other: Value = match setting.allowed {
                Allowed::Choice(names) => names[names.len() - 1].into(),
                Allowed::Number { max, .. } => max.into(),
                Allowed::Switch => true.into(),
            };
            let changed = set(text, part, setting.key, other.clone());
            assert_eq!(settings(&changed)[index].1.1, other, "{part:?} {setting:?}");
            assert_eq!(settings(&set(&changed, part, setting.key, before)), settings(text), "{part:?} {setting:?}");
        }
    }
}

#[test]
fn a_change_that_makes_no_tune_is_refused_with_its_cause() {
    let refusal = |text, part, key, value: Value| with_setting(text, part, key, &value).unwrap_err();
    assert!(refusal(SONG, None, "grit", 1.0.into()).contains("choose from style, mood"));
    assert!(refusal(SONG, None, "style", Value::Empty).contains("style has no default"));
    assert!(refusal(SONG, None, "tempo", f64::NAN.into()).contains("goes from 60 to 200"));
    assert!(refusal(SONG, Some("tuba"), "pan", 1.0.into()).contains("no part \"tuba\""));
    assert!(
        refusal("format = 1\nsections.a.bell = 'C8 . . .'", Some("bell"), "transpose", 24.0.into())
            .contains("outside C0")
    );
}

#[test]
fn a_wav_gives_back_its_sound_its_recipe_and_its_tempo() {
    let recipe = format!("{SONG}tempo = 125.89\n# é");
    let tune = Tune::parse(&recipe).unwrap();
    let (sound, wav) = (tune.render(), tune.wav(&tune.render(), &recipe));
    assert_eq!(
        (recipe_in_wav(Cursor::new(&wav)).as_deref(), tempo_in_wav(Cursor::new(&wav))),
        (Some(&*recipe), Some(tune.tempo_map()))
    );
    let samples: Vec<i16> = hound::WavReader::new(&wav[..]).unwrap().samples().map(Result::unwrap).collect();
    assert_eq!(samples.len(), 2 * sound.len());
    assert!(
        samples.iter().zip(sound.as_flattened()).all(|(&read, made)| (f32::from(read) - made * 32_768.0).abs() <= 0.5)
    );
    for end in (0..60).chain(wav.len() - 100..wav.len() - 1) {
        assert_eq!(recipe_in_wav(Cursor::new(&wav[..end])), None);
    }
    let effect = "format = 1\neffect = 'hit'";
    assert_eq!(tempo_in_wav(Cursor::new(Tune::parse(effect).unwrap().wav(&[], effect))), None);
}
