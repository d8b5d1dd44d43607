use std::collections::BTreeSet;
use std::sync::Arc;

use beatwright_chart::{ChartView, Columns, Placed};
use beatwright_table::{Sheet, Table};
use beatwright_time::Fraction;
use proptest::prelude::*;

use crate::testing::{any_music, composed, seeded};
use crate::{Note, Tune, is_written_chart};

/// Easy, Normal and Hard, as read back from the text.
fn charts(tune: &Tune) -> [Vec<Placed>; 3] {
    let table = Table::parse(&tune.chart().unwrap()).unwrap();
    let view = ChartView::read(&Arc::new(Sheet::evaluate(Arc::new(table), &mut |_| None)), &Columns::default());
    ["Easy", "Normal", "Hard"].map(|name| view.notes_in(view.difficulty(name)).map(|note| note.placed).collect())
}

fn assert_fair(tune: &Tune, charts: &[Vec<Placed>; 3]) {
    let seconds = |beat| tune.tempo_map.time_of(beat).seconds();
    let onsets: BTreeSet<Fraction> = tune.heard_notes().map(|note| note.beat).collect();
    for (notes, most_lanes) in charts.iter().zip([1, 2, 2]) {
        let mut ends = [f64::MIN; 4];
        for note in notes {
            let (start, end) = (seconds(note.beat), &mut ends[note.lane as usize - 1]);
            assert!(start - *end >= 0.359_999, "{note:?} comes too soon in its lane");
            *end = seconds(note.end());
            assert!(ends.iter().filter(|&&end| end >= start).count() <= most_lanes, "{note:?} is one too many");
            assert!(start >= 2.0 && note.end() <= tune.beats, "{note:?} is outside the song");
            assert!(onsets.contains(&note.beat), "nothing is played at {note:?}");
        }
    }
    assert!(charts[0].iter().all(|note| note.beat.denominator() == 1));
    assert!(charts[1].iter().all(|note| note.beat.denominator() <= 2));
}

fn written(chart: &[Placed]) -> String {
    let word = |note: &Placed| match note.length {
        Fraction::ZERO => format!("{}@{}", note.lane, note.beat),
        length => format!("{}@{}+{length}", note.lane, note.beat),
    };
    chart.iter().map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_scale_climbs_the_lanes_and_its_last_note_is_held_through_the_rest() {
    let tune = composed(
        "tempo = 100\n[sections.wait]\nhat = 'x x x x'\n[sections.a]\n\
         lead = 'C4 [D4 E4] F4 [G4 . A4 B4] | C5 - D5 . | . . . . | . . . .'\n\
         snare = '. x . x | . . . . | . . . . | . . . x'",
    );
    let [easy, normal, hard] = charts(&tune).map(|chart| written(&chart));
    assert_eq!(easy, "1@4 1@5 2@6 3@7 4@8 4@10+4 3@19");
    // A chord starts the phrase, and the eighths come in. Beat 7.5 has to leave a lane that is still resting.
    assert_eq!(normal, "1@4 4@4 1@5 2@5.5 3@6 3@7 2@7.5 3@8+1.5 4@10+4 3@19");
    // The snare makes chords on beats 5 and 7, and the sixteenth comes in.
    assert_eq!(hard, "1@4 4@4 1@5 4@5 2@5.5 3@6 2@7 3@7 4@7.5 2@7.75 3@8+1.5 4@10+4 3@19");
}

#[test]
fn a_written_tune_is_charted_too_and_drums_alone_will_do() {
    let groove = Tune::parse(include_str!("../../../../projects/lanes/Music/Groove.tune")).unwrap();
    let drums = composed(
        "tempo = 90\narrangement = ['a', 'a', 'a', 'a']\nsections.a = { kick = 'x .x x .', snare = '. x . xx' }",
    );
    for tune in [groove, drums] {
        let charts = charts(&tune);
        assert_fair(&tune, &charts);
        assert!(charts.is_sorted_by(|easier, harder| easier.len() < harder.len()));
    }
}

#[test]
fn a_muted_melody_is_not_charted() {
    let tune = composed("style = 'funk'\nparts.melody.mute = true");
    assert_fair(&tune, &charts(&tune));
    assert_ne!(charts(&tune), charts(&composed("style = 'funk'")));
}

#[test]
fn what_has_nothing_to_play_says_so() {
    assert!(composed("effect = 'hit'").chart().unwrap_err().contains("sound effect"));
    assert!(composed("sections.a.kick = 'x x x x'").chart().unwrap_err().contains("nothing for Easy from beat 4"));
}

#[test]
fn a_chart_has_a_line_for_each_difficulty_and_bar_and_shows_whether_it_was_edited() {
    let text = composed("style = 'house'\nbars = 8").chart().unwrap();
    let comments: Vec<&str> = text.lines().map(str::trim).filter(|line| line.starts_with('#')).skip(1).collect();
    let all = ["Easy", "Normal", "Hard"].map(|name| (1..=8).map(move |bar| format!("# {name}, bar {bar}")));
    assert_eq!(comments, all.into_iter().flatten().collect::<Vec<_>>());
    assert!(is_written_chart(&text) && is_written_chart(&format!("\u{feff}{}", text.replace('\n', "\r\n"))));
    assert!(
        !is_written_chart(&text.replacen("Lane = 1", "Lane = 2", 1)) && !is_written_chart(&format!("{text}# Mine"))
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_recipe_has_fair_charts_that_get_busier(recipe in any_music()) {
        let tune = Tune::parse(&recipe).unwrap();
        let charts = charts(&tune);
        assert_fair(&tune, &charts);
        let counts = charts.each_ref().map(Vec::len);
        prop_assert!(counts.is_sorted_by(|easier, harder| easier < harder), "{counts:?}");
        let is_in_reach = |note: &&Note| note.part == 0 && note.beat.floor() >= 8 && tune.tempo_map.tempo_at(0.0) <= 140.0;
        for note in tune.notes().iter().filter(is_in_reach) {
            prop_assert!(charts[2].iter().any(|charted| charted.beat == note.beat), "Hard lacks {note:?}");
        }
        let phrases = tune.sections().iter().filter(|section| tune.tempo_map.time_of(section.beat).seconds() > 4.0);
        for section in phrases {
            prop_assert_eq!(charts[1].iter().filter(|note| note.beat == section.beat).count(), 2, "{:?}", section);
        }
    }
}
