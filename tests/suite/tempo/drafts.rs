//! Notes drafted from a song.

use std::collections::BTreeSet;

use beatwright_chart::Placed;
use beatwright_synth::Tune;
use beatwright_tests::studio::Studio;

use super::{CHART, RECIPE, SONG, studio_in_tempo, studio_with};

fn notes(studio: &Studio) -> Vec<Placed> {
    studio.workspace().chart().open.as_ref().unwrap().notes().map(|note| note.placed).collect()
}

#[test]
fn a_draft_follows_the_score_and_gets_denser_with_its_difficulty() {
    let tune = Tune::parse(RECIPE).unwrap();
    let played: BTreeSet<_> = tune.notes().iter().map(|note| note.beat).collect();
    let (mut studio, mut fewer) = (studio_in_tempo(), 15);
    for (difficulty, most) in [("Easy", 1.5), ("Normal", 2.5), ("Hard", 4.5)] {
        studio.run("Chart.Set", &[("property", "Difficulty"), ("value", difficulty)]);
        studio.run("Chart.Draft", &[]);
        let notes = notes(&studio);
        assert!(
            notes.len() > fewer && notes.len() as f64 <= most * tune.length().seconds(),
            "{difficulty}: {}",
            notes.len()
        );
        assert!(notes.iter().all(|note| played.contains(&note.beat)), "{difficulty}: {notes:?}");
        assert_eq!(notes.iter().map(|note| note.lane).collect::<BTreeSet<_>>().len(), 4);
        fewer = notes.len();
    }
    assert_eq!(studio.workspace().problems().iter().filter(|problem| problem.file == "Tables/Mine.table").count(), 0);
}

#[test]
fn a_draft_goes_over_notes_only_when_told_how() {
    let mut studio = studio_in_tempo();
    studio.run("Chart.AddNote", &[("beat", "20"), ("lane", "2"), ("hold", "4")]);
    let (own, before) = (notes(&studio)[0], studio.file("Tables/Mine.table"));
    assert!(studio.refused("Chart.Draft", &[]).contains("would go over 1 note"));
    assert!(studio.refused("Chart.Draft", &[("density", "lots"), ("existing", "Keep")]).contains("notes a second"));

    studio.run("Chart.Draft", &[("existing", "Keep")]);
    let near: Vec<_> = notes(&studio).into_iter().filter(|note| (19.1..24.9).contains(&note.beat.to_f64())).collect();
    assert!(near == [own] && notes(&studio).len() > 20);
    studio.run("Chart.Undo", &[]);
    assert_eq!(studio.file("Tables/Mine.table"), before);

    studio.run("Chart.Draft", &[("existing", "Replace"), ("density", "1")]);
    assert!(!notes(&studio).contains(&own) && (10..25).contains(&notes(&studio).len()));
}

#[test]
fn a_draft_keeps_to_the_range_the_snap_and_the_lanes() {
    for lanes in [1, 2, 7] {
        let mut studio = Studio::open("lanes", &[]);
        studio.run("Hierarchy.Select", &[("entity", "Note Lanes")]);
        studio.run(
            "Inspector.Set",
            &[("component", "rhythm.note_lanes"), ("setting", "Lanes"), ("value", &lanes.to_string())],
        );
        studio.run("Chart.Set", &[("property", "Difficulty"), ("value", "Draft")]);
        studio.run("Chart.Set", &[("property", "Snap"), ("value", "1/8")]);
        studio.run("Chart.SelectRange", &[("from", "16"), ("until", "48")]);
        // It waits for the song to be listened to.
        studio.run("Chart.Draft", &[("density", "Expert"), ("existing", "Replace")]);
        let notes = notes(&studio);
        assert!(studio.shows(CHART, "Message").starts_with("Drafted"), "{}", studio.shows(CHART, "Message"));
        let is_placed = |beat: f64| (16.0..48.0).contains(&beat) && (beat * 2.0).fract() == 0.0;
        assert!(notes.iter().all(|note| is_placed(note.beat.to_f64())), "{notes:?}");
        assert_eq!(notes.iter().map(|note| note.lane).collect::<BTreeSet<_>>(), (1..=lanes).collect());
    }
}

#[test]
fn there_is_no_draft_on_a_grid_that_is_not_the_songs() {
    assert!(studio_with(&SONG).refused("Chart.Draft", &[]).contains("Detect the tempo first"));
}
