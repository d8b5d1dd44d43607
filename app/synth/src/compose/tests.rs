use std::collections::BTreeSet;

use proptest::prelude::*;
use strum::VariantNames;

use super::form::{self, Closing, Kind};
use super::melody::Singer;
use super::{BAR, Brief, Mood, Style};
use crate::score::Origin;
use crate::testing::{any_music, composed, seeded};
use crate::{Note, Tune};

fn brief(tune: &Tune) -> Brief {
    let Origin::Composed(brief) = tune.origin else { panic!("the tune is not composed") };
    brief
}

fn notes_of<'a>(tune: &'a Tune, part: &'a str) -> impl Iterator<Item = &'a Note> {
    tune.notes().iter().filter(move |note| tune.parts()[note.part].name == part)
}

fn line_of(tune: &Tune, part: &str) -> Vec<(String, Option<u8>)> {
    notes_of(tune, part).map(|note| (note.beat.to_string(), note.pitch)).collect()
}

fn outline(settings: &str) -> String {
    let tune = composed(&format!("style = 'house'\n{settings}"));
    let bars = |section: &crate::Section| format!("{} {}", section.name, section.length.floor() / 4);
    tune.sections().iter().map(bars).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_song_has_an_intro_and_an_ending_and_a_loop_has_neither() {
    assert_eq!(outline(""), "intro 2, verse 8, build 4, chorus 8, bridge 4, chorus 4, ending 2");
    assert_eq!(outline("bars = 15"), "intro 5, verse 4, chorus 4, ending 2");
    assert_eq!(outline("bars = 4"), "chorus 3, ending 1");
    assert_eq!(outline("loop = true"), "verse 4, build 4, chorus 8");
    assert_eq!(outline("loop = true\nbars = 6"), "chorus 4, bridge 2");
}

#[test]
fn every_progression_of_every_mood_is_of_major_and_minor_chords() {
    for temper in Mood::VARIANTS.iter().map(|name| name.parse::<Mood>().unwrap().temper()) {
        let texts = [temper.verses, temper.choruses, temper.bridges, temper.builds, temper.cadences.as_flattened()];
        for name in texts.concat().into_iter().flat_map(str::split_whitespace) {
            let chord = super::chord::Chord::named(name, temper.scale);
            assert!(matches!((chord.interval(2), chord.interval(4)), (3 | 4, 7)), "{name} of {:?}", temper.scale);
        }
    }
}

#[test]
fn every_pattern_fills_its_phrase_evenly() {
    let steps = |pattern: &str| pattern.replace(' ', "").len();
    for manner in Style::VARIANTS.iter().map(|name| name.parse::<Style>().unwrap().manner()) {
        let grooves = manner.grooves.concat();
        let patterns = [&manner.bass.concat(), &manner.chords.concat(), manner.arps, grooves.as_flattened()].concat();
        for pattern in patterns.into_iter().chain([manner.building_bass]) {
            assert!([0, 4, 8, 16, 32].contains(&steps(pattern)), "{pattern}");
        }
    }
    for cell in super::rhythm::PACES.iter().flat_map(|cells| [cells.calls, cells.responses, cells.cadences].concat()) {
        assert_eq!(steps(cell), 16, "{cell}");
    }
}

#[test]
fn another_key_is_the_same_melody_and_other_instruments_play_the_same_notes() {
    let (plain, higher) = (composed("style = 'funk'"), composed("style = 'funk'\nkey = 'D#'"));
    let raised = line_of(&plain, "melody").into_iter().map(|(beat, pitch)| (beat, pitch.map(|pitch| pitch + 3)));
    assert_eq!(line_of(&higher, "melody"), raised.collect::<Vec<_>>());
    assert_eq!(composed("style = 'funk'\nparts.melody.instrument = 'flute'").notes(), plain.notes());
}

#[test]
fn seeds_give_different_melodies_and_styles_different_bands_and_rhythms() {
    let melodies = (1..=20).map(|seed| line_of(&composed(&format!("style = 'rock'\nseed = {seed}")), "melody"));
    assert_eq!(melodies.collect::<BTreeSet<_>>().len(), 20);
    let tunes: Vec<Tune> = Style::VARIANTS.iter().map(|style| composed(&format!("style = '{style}'"))).collect();
    for part in ["kick", "bass", "chords"] {
        assert_eq!(tunes.iter().map(|tune| line_of(tune, part)).collect::<BTreeSet<_>>().len(), tunes.len(), "{part}");
    }
    let bands = tunes.iter().map(|tune| Vec::from_iter(tune.parts().iter().map(|part| part.instrument)));
    assert_eq!(bands.collect::<BTreeSet<_>>().len(), tunes.len());
}

#[test]
fn the_band_falls_silent_for_the_beat_before_a_drop() {
    let tune = composed("style = 'house'");
    let drop = tune.sections().iter().find(|section| section.name == "chorus").unwrap().beat.to_f64();
    let sounds_before =
        |note: &&Note| note.beat.to_f64() < drop && note.beat.to_f64() + note.length.to_f64() > drop - 1.0;
    let playing = tune.notes().iter().filter(sounds_before).map(|note| tune.parts()[note.part].name.as_str());
    assert!(playing.collect::<BTreeSet<_>>().is_subset(&["melody", "snare", "riser"].into()));
    assert!(notes_of(&tune, "crash").any(|note| note.beat.to_f64() == drop));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_recipe_fills_its_bars_with_notes_that_can_be_played(recipe in any_music()) {
        let tune = Tune::parse(&recipe).unwrap();
        let beats = f64::from(brief(&tune).bars) * 4.0;
        prop_assert_eq!(tune.sections().iter().map(|section| section.length.to_f64()).sum::<f64>(), beats);
        for note in tune.notes() {
            let (start, length) = (note.beat.to_f64(), note.length.to_f64());
            prop_assert!(start >= 0.0 && length > 0.0 && start + length <= beats + 1e-9, "{note:?}");
            prop_assert_eq!(note.pitch.is_none(), tune.parts()[note.part].instrument.is_drum());
            prop_assert!(note.pitch.is_none_or(|pitch| (28..=100).contains(&pitch)), "{note:?}");
        }
        for part in ["melody", "chords", "pad", "bass", "kick"] {
            prop_assert!(notes_of(&tune, part).next().is_some(), "{part} is silent");
        }
        // The top of each chord leads smoothly to the next.
        let mut tops: Vec<&Note> = notes_of(&tune, "pad").collect();
        tops.reverse();
        tops.dedup_by_key(|note| note.beat);
        prop_assert!(tops.windows(2).all(|pair| pair[0].pitch.unwrap().abs_diff(pair[1].pitch.unwrap()) <= 7));
    }

    #[test]
    fn any_melody_keeps_the_rules_of_part_writing(recipe in any_music()) {
        let brief = brief(&Tune::parse(&recipe).unwrap());
        let phrases = form::phrases(&brief);
        let mut singer = Singer::new(&brief, &phrases);
        let mut openings = Vec::new();
        for phrase in &phrases {
            let melody = singer.sing(phrase);
            for sung in melody.iter().filter(|sung| sung.step % (BAR / 2) == 0) {
                prop_assert!(phrase.chords.at(sung.step).has(sung.degree), "{sung:?} is on a strong beat");
            }
            for pair in melody.windows(2) {
                let leap = (pair[1].pitch() - pair[0].pitch()).abs();
                prop_assert!(leap <= 9 && leap != 6, "{pair:?}");
                prop_assert!(pair[0].chord.has(pair[0].degree) || (1..=2).contains(&leap), "{pair:?} does not resolve");
            }
            let last = melody[melody.len() - 1];
            prop_assert!(last.length >= 8 && last.chord.has(last.degree));
            prop_assert!(phrase.closing != Closing::Closed || last.degree % 7 == 0, "{phrase:?} ends on {last:?}");
            let opening: Vec<i32> = melody.iter().filter(|sung| sung.step < BAR).map(|sung| sung.degree).collect();
            openings.extend((phrase.kind == Kind::Chorus).then_some(opening));
        }
        prop_assert!(openings.iter().all(|opening| *opening == openings[0]), "the chorus changes its motif");
    }
}
