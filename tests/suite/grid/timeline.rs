//! Beats on the Chart panel's timeline, and from a musician's files.

use beatwright_project::Files;
use beatwright_session::panels::PanelKind;
use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};

use super::*;

const BEATS: &str = "Tables/Cellar Beats.table";

/// The start and the end, in seconds, of the first marks of a lane.
fn marks(studio: &Studio, lane: &str, count: usize) -> Vec<(f64, f64)> {
    let lane = studio.workspace().chart().added.marks.iter().find(|marks| marks.described.name == lane).unwrap();
    let marks = lane.described.marks.iter().take(count);
    marks.map(|mark| (mark.from.seconds(), mark.until.unwrap_or(mark.from).seconds())).collect()
}

fn set(studio: &mut Studio, setting: &str, value: &str) {
    let names = [("entity", "grid"), ("component", "beat_grid.beat_grid"), ("setting", setting), ("value", value)];
    studio.run("Inspector.Set", &names);
}

/// At 90 BPM, with a bass track and then one called Beat, whose notes are chords at so many half beats.
fn midi(half_beats: &[u32]) -> Vec<u8> {
    let event = |delta: u32, kind| TrackEvent { delta: delta.into(), kind };
    let note = |delta, key: u8| {
        event(
            delta,
            TrackEventKind::Midi {
                channel: 9.into(),
                message: MidiMessage::NoteOn { key: key.into(), vel: 90.into() },
            },
        )
    };
    let bass = vec![event(0, TrackEventKind::Meta(MetaMessage::Tempo(666_667.into()))), note(24, 40)];
    let mut beat = vec![event(0, TrackEventKind::Meta(MetaMessage::TrackName(b"Beat")))];
    let gaps = [0].iter().chain(half_beats).zip(half_beats).map(|(earlier, later)| (later - earlier) * 48);
    beat.extend(gaps.flat_map(|gap| [note(gap, 36), note(1, 42)]));
    let mut bytes = Vec::new();
    Smf { header: Header::new(Format::Parallel, Timing::Metrical(96.into())), tracks: vec![bass, beat] }
        .write_std(&mut bytes)
        .unwrap();
    bytes
}

#[test]
fn a_take_replaces_the_beat_clocks_beats_and_the_lanes_show_each_window_and_its_damage() {
    let mut studio = studio(&[]);
    assert_eq!(studio.workspace().chart().path, BEATS);
    assert_eq!((marks(&studio, "Window", 2)[1], marks(&studio, "Damage", 2)[1].0), ((0.365, 0.635), 0.75));
    studio.run("Chart.RecordTake", &[("taps", "1@2.01, 1@2.24, 1@4.0")]);
    assert_eq!(studio.lines(PanelKind::Chart, "NoteLines").len(), 3);
    assert_eq!(marks(&studio, "Window", 9), [(1.865, 2.125), (2.125_001, 2.385), (3.865, 4.135)]);
    assert_eq!(marks(&studio, "Damage", 9), [(2.125, 2.125), (2.75, 2.75), (4.5, 4.5)]);
    studio.run("Chart.MoveNote", &[("beat", "8"), ("lane", "1"), ("to_beat", "6"), ("to_lane", "1")]);
    assert_eq!(marks(&studio, "Played", 9)[2].0, 3.0);
}

#[test]
fn a_files_beats_are_shown_and_then_copied_to_be_edited_as_one_undo_step() {
    let mut studio = studio(&[("Music/Cellar.json", "[0, 0.67, 1.25, 2.166667]")]);
    set(&mut studio, "beat_file", "Music/Cellar.json");
    let (before, shown) = (studio.files(), marks(&studio, "Played", 9));
    assert_eq!(Vec::from_iter(shown.iter().map(|mark| mark.0)), [0.0, 0.67, 1.25, 2.166_667]);
    studio.run("BeatGrid.EditBeats", &[]);
    assert!(
        ["Beat = 1.34 }", "Beat = 2.5 }", "Beat = \"4 1/3\" }"].iter().all(|cell| studio.file(BEATS).contains(cell))
    );
    assert!(marks(&studio, "Played", 9) == shown && !studio.file(PLAY).contains("beat_file"));
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.files(), before);
}

#[test]
fn copying_never_writes_over_beats_that_a_table_has() {
    let mut studio = studio(&[("Music/Cellar.json", "[0, 0.67]")]);
    studio.run("Chart.RecordTake", &[("taps", "1@2.0")]);
    let recorded = studio.file(BEATS);
    set(&mut studio, "beat_file", "Music/Cellar.json");
    studio.run("BeatGrid.EditBeats", &[]);
    assert_eq!(
        (studio.file(BEATS), studio.workspace().chart().path.as_str()),
        (recorded, "Tables/Cellar 2 Beats.table")
    );
    assert_eq!(marks(&studio, "Played", 9).len(), 2);
}

#[test]
fn a_midi_track_gives_beats_follows_its_file_and_is_named_when_it_cannot_be_read() {
    let mut game = cellar("", &[("Beat.mid", "")], &["Grid.Beat Grid.Beat File=Beat.mid", "Grid.Beat Grid.Track=beat"]);
    let save = |game: &mut Simulation, bytes: &[u8]| {
        game.files.write("Beat.mid", bytes).unwrap();
        game.project.refresh(vec!["Beat.mid".into()]);
    };
    save(&mut game, &midi(&[0, 2, 3]));
    game.run_until(1.5);
    // Each chord is rolled by a tick, which is 7 ms.
    let rounded =
        |game: &Simulation| Vec::from_iter(game.times_of("Grid Beat").iter().map(|time| (time * 10.0).round() / 10.0));
    assert_eq!((rounded(&game), game.problems()), (vec![0.0, 0.7, 1.0], vec![]));
    save(&mut game, &midi(&[6]));
    game.run_until(2.4);
    assert_eq!(rounded(&game)[3..], [2.0]);
    save(&mut game, &midi(&[6])[..30]);
    game.run_until(2.5);
    assert!(matches!(&game.problems()[..], [only] if only.contains("Beat.mid") && only.contains("not all there")));
}

#[test]
fn the_game_can_be_tried_from_the_playhead_of_a_looping_song() {
    let mut studio = studio(&[]);
    studio.run("Chart.Set", &[("property", "Playhead"), ("value", "32")]);
    studio.run("Chart.PlayGame", &[]);
    studio.wait(2.5);
    assert!((16.0..16.6).contains(&studio.output("Grid", "Song Time").number().unwrap()));
}

#[test]
fn a_song_whose_title_ends_in_beats_keeps_its_lanes_which_are_still_the_usual_genre() {
    let chart = beatwright_tests::simulation::chart(&["Beat = 1, Lane = 3"]);
    let tune = template_file("Music/Cellar.tune");
    let mut studio = Studio::open("empty", &[("Tables/Lo-fi Beats.table", &chart), ("Music/Other.tune", &tune)]);
    assert_eq!(studio.lines(PanelKind::Chart, "NoteLines"), ["beat 1, lane 3"]);
    studio.remove_file("Tables/Lo-fi Beats.table");
    assert_eq!(studio.workspace().genres()[0].0.key, "rhythm.note_lanes");
}
