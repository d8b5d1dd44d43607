use beatwright_time::Micros;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::testing::seeded;
use crate::{Instrument, RATE, Tune, TuneError};

/// Short and fast, since the property test renders it.
const SAMPLE: &str = r#"format = 1
tempo = 400
metre = 2
arrangement = ["a", "a"]
[parts]
top = { instrument = "lead", pan = 0.5, transpose = 2, echo = 0.3 }
[chords]
Am = "A3 C4 E4"
[sections.a]
top = """
C4 [D4 - Am]
- C4+G4!
"""
kick = "x. xxo"
"#;

fn lines_of_notes(recipe: &str) -> Vec<String> {
    let tune = Tune::parse(recipe).unwrap();
    let pitch = |pitch: Option<u8>| pitch.map_or("hit".into(), |pitch| pitch.to_string());
    tune.notes().iter().map(|note| format!("{} at {} for {}", pitch(note.pitch), note.beat, note.length)).collect()
}

fn played(section: &str) -> Vec<String> {
    lines_of_notes(&format!("format = 1\n[sections.a]\n{section}"))
}

#[track_caller]
pub(super) fn assert_refused(recipe: &str, line: usize, cause: &str) {
    for text in [recipe.to_owned(), format!("\u{feff}{}", recipe.replace('\n', "\r\n"))] {
        let error = Tune::parse(&text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn the_example_in_the_manual_is_a_tune() {
    let manual = include_str!("../../../../docs/tunes.md");
    let tune = Tune::parse(manual.rsplit("```").nth(1).unwrap().trim_start_matches("toml")).unwrap();
    assert_eq!(tune.length(), Micros::from_millis(12_000));
    let sections: Vec<_> = tune.sections().iter().map(|section| (&*section.name, section.beat.floor())).collect();
    assert_eq!(sections, [("verse", 0), ("verse", 8), ("ending", 16)]);
    assert_eq!(tune.parts()[0].instrument, Instrument::Lead);
    for instrument in <Instrument as strum::VariantNames>::VARIANTS {
        assert!(manual.contains(&format!("`{instrument}`")), "the manual lacks {instrument}");
    }
}

#[test]
fn steps_share_their_beat_exactly_and_holds_cross_bar_lines() {
    assert_eq!(
        played("lead = '[C4 . F#4] [- Bb2] . a4 | - [- .] - .'"),
        ["60 at 0 for 1/3", "66 at 2/3 for 5/6", "46 at 1.5 for 0.5", "69 at 3 for 2.5"]
    );
    assert_eq!(played("hat = '. ..x [. x] .'"), ["hit at 1 2/3 for 1/3", "hit at 2.5 for 0.5"]);
}

#[test]
fn chords_are_a_note_a_pitch_and_are_transposed() {
    let tune = Tune::parse(SAMPLE).unwrap();
    let pitches: Vec<u8> = tune.notes().iter().filter_map(|note| note.pitch).take(7).collect();
    assert_eq!(pitches, [62, 64, 59, 62, 66, 62, 69]);
}

#[test]
fn marks_make_notes_louder_and_softer() {
    let tune = Tune::parse("format = 1\n[sections.a]\nkeys = 'C4? C4 C4! .'\ntom = 'o x X .'").unwrap();
    let strengths: Vec<f32> = tune.notes().iter().map(|note| note.strength).collect();
    let [soft, soft_hit, plain, plain_hit, loud, loud_hit] = strengths[..] else { panic!("{strengths:?}") };
    assert!(soft < plain && plain == 1.0 && plain < loud);
    assert_eq!([soft, plain, loud], [soft_hit, plain_hit, loud_hit]);
}

#[test]
fn short_patterns_repeat_and_sections_play_as_written() {
    let recipe = "format = 1\nmetre = 1\n[sections.z]\nkick = 'x'\nbass = '. | C2'\n[sections.a]\nbass = 'D2'";
    assert_eq!(lines_of_notes(recipe), ["hit at 0 for 1", "hit at 1 for 1", "36 at 1 for 1", "38 at 2 for 1"]);
}

#[test]
fn a_file_as_people_save_and_type_it_is_the_same_tune() {
    let variants = [
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace("C4 [D4 - Am]\n", "\n\t| c4[ D4  - Am ] |\n"),
        SAMPLE.replace("A3 C4 E4", "A3, B♯3, F♭4"),
        SAMPLE.replace("\"lead\"", "\"Lead\"").replace("top = \"\"\"", "Top = \"\"\""),
    ];
    for variant in variants {
        assert_eq!(Tune::parse(&variant), Ok(Tune::parse(SAMPLE).unwrap()), "{variant}");
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (right, wrong, line, cause) in [
        ("format = 1\n", "", 1, "format = 1"),
        ("format = 1\n", "swing = 1\nformat = 2\n", 2, "format 2 needs a newer Beatwright"),
        ("tempo", "speed", 2, "unknown key `speed`"),
        ("400", "0", 2, "tempo goes from 20 to 400, but is 0"),
        ("400", "\"fast\"", 2, "expected a number"),
        ("metre = 2", "metre = 2.5", 3, "expected a whole number"),
        ("\"a\"]", "\n\"b\"]", 5, "there is no [sections.b]"),
        ("[\"a\", \"a\"]", "[]", 4, "needs a section"),
        ("pan", "balance", 6, "unknown key `balance`"),
        ("0.5", "nan", 6, "pan goes from -1 to 1"),
        ("\"lead\"", "\"tuba\"", 6, "\"tuba\" is no instrument"),
        ("Am =", "A7 =", 8, "could be taken for the note A7"),
        ("A3 C4", "A3 C", 8, "\"C\" is not a note"),
        ("C4 [", "- [", 11, "there is none"),
        ("Am]", "Am", 11, "[ is not closed"),
        ("[D4", "D4", 11, "] has no ["),
        ("[D4 - Am]", "[]", 11, "1 to 16 steps"),
        ("G4!", "H4", 12, "top, bar 2: \"H4\" is not a note"),
        ("G4!", "B8", 12, "outside C0 to B8"),
        ("G4!", "G4 .", 12, "the metre is 2, but this bar has 3"),
        ("Am]\n- C4", "Am] | \\\n\n- H4", 13, "top, bar 2"),
        ("xxo", "xxy", 14, "\"y\" is no drum step"),
        ("x. xxo", "", 14, "kick has no bars"),
        ("x. xxo", "x x | x x | x x", 10, "top has 2 bars, which cannot repeat to fill the 3"),
        ("kick", "kik", 14, "\"kik\" is no instrument"),
        ("xxo\"", "xxo", 14, "string"),
    ] {
        assert_refused(&SAMPLE.replace(right, wrong), line, cause);
    }
}

#[test]
fn a_tune_past_a_limit_is_refused_where_it_passes_it() {
    let repeated = |times, section: &str| {
        format!("format = 1\narrangement = [\n{}]\n[sections.a]\n{section}", "\"a\",\n".repeat(times))
    };
    assert_eq!(Tune::parse(&repeated(300, "kick = 'x x x x'")).unwrap().length(), Micros::from_millis(600_000));
    assert_refused(&repeated(400, "kick = 'x x x x'"), 303, "limit of 10 minutes");
    let chord = "C4+D4+E4+F4+G4+A4+B4+C5 ";
    let dense = format!("keys = '{}'", format!("[{}]", chord.repeat(16)).repeat(4));
    assert_refused(&repeated(100, &dense), 100, "limit of 50000 notes");
    let held = ["keys", "pad", "lead"].map(|part| format!("{part} = '{chord} - - -'\n")).concat();
    assert_refused(&repeated(300, &held), 228, "limit of 3 hours");
    let parts: String = (0..40).map(|number| format!("tom{number} = {{ instrument = 'tom' }}\n")).collect();
    assert_refused(&format!("format = 1\n[parts]\n{parts}"), 35, "limit of 32 parts");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_mangled_recipe_plays_or_names_a_line(
        edits in prop::collection::vec(
            (any::<Index>(), 0..3_usize, select(&["", " ", "\n", "|", "[", "]", "-", ".", "+", "9", "é", "\"", "\\", "x"][..])),
            1..4,
        ),
    ) {
        let mut letters: Vec<char> = SAMPLE.chars().collect();
        for (place, removed, added) in edits {
            let start = place.index(letters.len() - removed);
            letters.splice(start..start + removed, added.chars());
        }
        let text = String::from_iter(letters);
        match Tune::parse(&text) {
            Ok(tune) => prop_assert_eq!(tune.render().len() as i64, tune.length().frames(RATE)),
            Err(TuneError { line, cause }) => {
                prop_assert!((1..=text.split('\n').count()).contains(&line) && !cause.is_empty());
            }
        }
    }
}
