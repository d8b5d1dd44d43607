//! The songs, sounds and charts of the `rhythm` template.

use std::collections::BTreeSet;
use std::sync::Arc;

use beatwright_chart::{ChartView, Columns, Placed};
use beatwright_synth::Tune;
use beatwright_table::{Sheet, Table};
use beatwright_tests::program::template;

use super::charts::checked;

/// From the easiest.
const SONGS: [(&str, f64); 3] = [("First Light", 100.0), ("Neon Avenue", 120.0), ("Overdrive", 140.0)];

fn file(path: &str) -> String {
    std::fs::read_to_string(template("rhythm").join(path)).unwrap()
}

fn tune(path: &str) -> Tune {
    Tune::parse(&file(&format!("{path}.tune"))).unwrap()
}

fn charts(song: &str) -> [Vec<Placed>; 3] {
    let table = Table::parse(&file(&format!("Tables/{song}.table"))).unwrap();
    let view = ChartView::read(&Arc::new(Sheet::evaluate(Arc::new(table), &mut |_| None)), &Columns::default());
    ["Easy", "Normal", "Hard"].map(|name| view.notes_in(view.difficulty(name)).map(|note| note.placed).collect())
}

#[test]
fn all_nine_charts_are_fair_and_every_note_is_one_that_is_heard() {
    let paths = SONGS.iter().flat_map(|(song, _)| [format!("Music/{song}.tune"), format!("Tables/{song}.table")]);
    assert_eq!(checked(&Vec::from_iter(paths.map(|path| (path.clone(), file(&path))))), checked(&[]));
    for (song, _) in SONGS {
        let onsets: BTreeSet<_> = tune(&format!("Music/{song}")).notes().iter().map(|note| note.beat).collect();
        for notes in charts(song) {
            assert!(notes.iter().all(|note| onsets.contains(&note.beat) && note.beat.floor() >= 8), "{song}");
            assert!(notes.iter().any(|note| note.end() > note.beat), "{song} has a chart without a hold");
            for lane in 1..=4 {
                let share = notes.iter().filter(|note| note.lane == lane).count() as f64 / notes.len() as f64;
                assert!((0.12..0.4).contains(&share), "lane {lane} of {song} has {share} of the notes");
            }
        }
    }
}

#[test]
fn the_charts_get_busier_by_difficulty_and_from_song_to_song() {
    let notes_a_second = SONGS.map(|(song, _)| {
        let seconds = tune(&format!("Music/{song}")).length().seconds();
        charts(song).map(|notes| notes.len() as f64 / seconds)
    });
    let rises = |rates: [f64; 3]| rates.windows(2).all(|pair| pair[1] > 1.15 * pair[0]);
    assert!(notes_a_second.into_iter().all(rises), "{notes_a_second:?}");
    assert!((0..3).all(|difficulty| rises(notes_a_second.map(|song| song[difficulty]))), "{notes_a_second:?}");
}

#[test]
fn the_songs_last_about_a_minute_the_theme_loops_and_nothing_clips() {
    for (song, tempo) in SONGS {
        let tune = tune(&format!("Music/{song}"));
        assert!(tune.tempo_map().tempo_at(0.0) == tempo && (55.0..75.0).contains(&tune.length().seconds()), "{song}");
    }
    assert!(tune("Music/Theme").loops());
    let music = SONGS.map(|(song, _)| song).into_iter().chain(["Theme"]).map(|name| format!("Music/{name}"));
    for path in music.chain(["Move", "Pick", "Back", "Miss", "Results"].map(|name| format!("Sounds/{name}"))) {
        let peak = tune(&path).render().as_flattened().iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.1..0.892).contains(&peak), "{path} peaks at {peak}");
    }
}
