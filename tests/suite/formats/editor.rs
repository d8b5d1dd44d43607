//! Importing and exporting in the editor.

use std::io::{Cursor, Write};

use beatwright_formats::{Format, MidiOptions};
use beatwright_project::Files;
use beatwright_session::Request;
use beatwright_session::panels::PanelKind;
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::Studio;

use super::SM;

const TITLE: &str = "夜_Drive_2";
const OSU: &str = "osu file format v14\n[General]\nAudioFilename: a.wav\nMode: 3\n[Metadata]\nTitle:Groove\nVersion:Insane\n\
    [Difficulty]\nCircleSize:10\n[TimingPoints]\n0,500\n[HitObjects]\n230,0,500,1,0\n511,0,1000,1,0\n";

fn song() -> Vec<u8> {
    let mut bytes = Vec::new();
    let shape =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), shape).unwrap();
    (0..24_000).for_each(|at| writer.write_sample(at as i16 % 100).unwrap());
    writer.finalize().unwrap();
    bytes
}

fn osz(song_name: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("a.osu", OSU.as_bytes()), (song_name, &song())] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn studio(template: &str, incoming: &[(&str, &[u8])]) -> Studio {
    let files = files_of(template, &[]);
    incoming.iter().for_each(|(name, bytes)| files.write(&format!("In/{name}"), bytes).unwrap());
    Studio::with_plugins(shared_plugins(), files)
}

#[test]
fn an_import_is_one_step_that_the_panel_shows_and_the_game_plays() {
    let mut studio = studio("lanes", &[("a.sm", SM.as_bytes()), ("NIGHT.wav", &song())]);
    let before = studio.files();
    studio.run("Chart.Import", &[("path", "In/a.sm")]);
    let new: Vec<_> = studio.files().into_keys().filter(|path| !before.contains_key(path)).collect();
    let expected = ["Music/@.wav", "Tables/@ [7K].table", "Tables/@ [7K].tempo", "Tables/@.table", "Tables/@.tempo"];
    assert_eq!(new, expected.map(|path| path.replace('@', TITLE)));
    assert_eq!(studio.shows(PanelKind::Chart, "Difficulty"), "Beginner");
    assert!(studio.workspace().notices().iter().any(|notice| notice.text == "a.sm:16: a mine is left out"));

    studio.run("Chart.Open", &[("chart", &format!("{TITLE} [7K]"))]);
    assert_eq!(studio.workspace().lane_keys(), ["S", "D", "F", "Space", "J", "K", "L"]);
    assert_eq!(studio.workspace().chart().open.as_ref().unwrap().timeline.song, format!("Music/{TITLE}.wav"));
    assert_eq!(studio.workspace().problems(), []);
    studio.run("Edit.Undo", &[]);
    assert!(studio.files() == before);
}

#[test]
fn song_select_lists_every_table_at_its_own_difficulties() {
    let mut studio = studio("rhythm", &[("a.sm", SM.as_bytes()), ("Night.wav", &song())]);
    studio.run("Chart.Import", &[("path", "In/a.sm"), ("name", "Night")]);
    studio.run("Hierarchy.OpenScene", &[("scene", "Songs")]);
    assert_eq!(studio.workspace().problems(), []);
    studio.run("Game.Play", &[]);
    let mut after = |key: &str| {
        studio.press(key, 0.1, 0.15);
        studio.wait(0.5);
        ["Title", "Difficulty", "Notes"].map(|output| studio.output("Songs", output).to_string())
    };
    assert_eq!(after("ArrowUp"), ["Night [7K]", "Hard", "4"]);
    assert_eq!(after("ArrowUp"), ["Night", "Beginner", "2"]);
    assert_eq!(after("ArrowRight"), ["Night", "Challenge", "3"]);
    after("ArrowDown");
    assert!(studio.texts().contains(&"Band · 7 lanes".into()), "{:?}", studio.texts());
    studio.press("Enter", 0.1, 0.15);
    studio.wait(1.5);
    assert_eq!(["Title", "Notes"].map(|output| studio.output("Note Lanes", output).to_string()), ["Night [7K]", "4"]);
}

#[test]
fn names_that_are_taken_are_left_alone_and_a_song_is_kept_once() {
    let mut studio = studio("lanes", &[("a.osz", &osz("A.wav"))]);
    let before = studio.files();
    (0..2).for_each(|_| studio.run("Chart.Import", &[("path", "In/a.osz")]));
    let mut after = studio.files();
    assert!(before.iter().all(|(path, text)| after.remove(path).as_ref() == Some(text)));
    let new: Vec<_> = after.keys().filter(|path| !path.ends_with(".tempo")).collect();
    assert_eq!(new, ["Music/Groove 2.wav", "Tables/Groove 2 [10K].table", "Tables/Groove 2.table"]);
    assert_eq!(studio.workspace().lane_keys().join(""), "ASDFVNJKL;");
}

#[test]
fn a_file_that_is_refused_leaves_the_project_as_it_was() {
    let (outside, cut) = (osz("../a.wav"), &SM.as_bytes()[..SM.len() - 9]);
    let files = [
        ("a.sm", SM.as_bytes()),
        ("cut.sm", cut),
        ("a.bme", SM.as_bytes()),
        ("a.osz", &outside),
        ("b.osz", &osz("b.wav")),
    ];
    let mut studio = studio("rhythm", &files);
    let causes =
        ["\"night.ogg\" is missing", "cut short", "rename it", "points outside its folder", "\"a.wav\" is missing"];
    for ((name, _), cause) in files.iter().zip(causes) {
        let said = studio.refused("Chart.Import", &[("path", &format!("In/{name}"))]);
        assert!(said.starts_with(name) && said.contains(cause), "{said}");
    }
    assert_eq!(studio.workspace().undo_label(), None);
}

#[test]
fn an_export_reads_back_and_its_tempo_can_be_imported_alone() {
    let mut studio = studio("lanes", &[("a.sm", SM.as_bytes())]);
    studio.run("Chart.Import", &[("path", "In/a.sm"), ("song", "Groove"), ("chart", "2")]);
    assert_eq!(studio.workspace().chart().path, "Tables/Groove [4K].table");
    studio.run("Chart.ExportMidi", &[]);
    let Some(Request::WriteFile(offered)) = studio.session.take_requests().pop() else { panic!("nothing is offered") };
    let midi = &offered.files[0].1;
    let chart = Format::Midi.read(midi, &MidiOptions::default()).unwrap().charts.remove(0);
    let times: Vec<_> = chart.notes.iter().map(|note| note.start.time.0.millis().round()).collect();
    assert_eq!((&*chart.difficulty, times), ("Challenge", vec![500.0, 1000.0, 2000.0]));

    let mut other = self::studio("lanes", &[("a.mid", midi)]);
    let map = |studio: &Studio| studio.workspace().chart().open.as_ref().unwrap().map().clone();
    other.run("Chart.ImportTempo", &[("path", "In/a.mid")]);
    assert_eq!(map(&other).tempo_at(8.0), 240.0);
    other.run("Chart.ImportBeats", &[("path", "In/a.mid")]);
    assert_eq!([0.0, 1.0, 2.0].map(|beat| map(&other).time_at(beat).0.millis().round()), [500.0, 1000.0, 2000.0]);
}
