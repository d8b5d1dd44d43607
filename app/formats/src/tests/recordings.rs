use std::io::{Cursor, Write};

use super::{assert_lists, bms::BMS, milliseconds::OSU, read, refusal, stepmania::SM};
use crate::{Archive, Format, Recording, Song};

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A steady level for so many milliseconds.
fn wav(sample_rate: u32, millis: u32, level: f32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let shape =
        hound::WavSpec { channels: 1, sample_rate, bits_per_sample: 32, sample_format: hound::SampleFormat::Float };
    let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), shape).unwrap();
    (0..sample_rate * millis / 1000).for_each(|_| writer.write_sample(level).unwrap());
    writer.finalize().unwrap();
    bytes
}

fn find(format: Format, text: &str, files: &[(&str, &[u8])]) -> (Song, Result<Vec<Recording>, String>) {
    let (mut song, zip) = (read(format, text), zipped(files));
    let found = song.recordings(Some(format), "chart.x", &mut Archive::open(&zip).unwrap());
    (song, found.map_err(|fault| fault.text))
}

fn levels<const N: usize>(recording: &Recording, millis: [usize; N]) -> [f32; N] {
    let sound = beatwright_audio::decode(recording.bytes.clone()).unwrap();
    millis.map(|millis| (sound.frames()[millis * 441 / 10][0] * 100.0).round() / 100.0)
}

#[test]
fn a_song_is_found_in_another_case_and_under_another_ending() {
    let sound = wav(8000, 10, 0.1);
    let (song, found) = find(Format::Osu, OSU, &[("SONG.wav", &sound), ("song.png", b""), ("hit.wav", &sound)]);
    assert_eq!((&*found.unwrap()[0].audio, &*song.charts[0].audio), ("SONG.wav", "SONG.wav"));
    assert_eq!(find(Format::Osu, OSU, &[("hit.wav", &sound)]).1.unwrap_err(), "its song \"Song.MP3\" is missing");
    assert!(find(Format::Osu, OSU, &[("song.mp3", b"junk")]).1.unwrap_err().contains("cannot be played"));
    let (song, found) = find(Format::Sm, SM, &[("other.wav", &sound)]);
    assert_eq!(found.unwrap()[0].bytes, sound);
    assert_lists(&song.remarks, &["other.wav is taken for its song"]);
}

#[test]
fn key_sounds_are_mixed_at_their_times_and_cut_themselves_off() {
    let (kick, hat) = (wav(44_100, 600, 0.25), wav(22_050, 100, 0.5));
    let (_, found) = find(Format::Bms, BMS, &[("KICK.wav", &kick), ("drums/hat.wav", &hat)]);
    let heard = levels(&found.unwrap()[0], [50, 200, 550, 1090, 1110, 1499, 1501]);
    assert_eq!(heard, [0.75, 0.25, 0.25, 0.25, 0.0, 0.0, 0.25]);
    let (song, _) = find(Format::Bms, BMS, &[("kick.wav", &kick)]);
    assert_lists(&song.remarks, &["1 of its 2 sounds are left out: \"Drums\\Hat.wav\" (it is missing)"]);
    assert!(find(Format::Bms, BMS, &[]).1.unwrap_err().starts_with("its song is missing"));
}

#[test]
fn clone_heros_stems_are_mixed_and_its_ini_counts() {
    let (stem, ini) = (wav(44_100, 50, 0.25), b"[song]\nname = Better Riff\ndelay = 200\n");
    let files = [("song.wav", &stem[..]), ("guitar.wav", &stem), ("song.ini", ini)];
    let (song, found) = find(Format::CloneHero, super::clone_hero::CHART, &files);
    assert_eq!((levels(&found.unwrap()[0], [20]), &*song.title), ([0.5], "Better Riff"));
    assert_eq!(super::notes(&song.charts[0]), "1@200 5@700-2200 6@3200");
}

#[test]
fn an_archive_gives_its_mania_charts_unless_it_is_cut_or_points_outside() {
    let standard = OSU.replace("Mode: 3", "Mode: 0");
    let archive = zipped(&[("a.osu", OSU.as_bytes()), ("b.osu", standard.as_bytes()), ("c.OSU", OSU.as_bytes())]);
    let song = read(Format::Osz, &archive);
    assert_eq!(song.charts.len(), 2);
    assert_lists(&song.remarks, &["b.osu is left out"]);
    assert!(refusal(Format::Osz, &archive[..archive.len() - 30]).contains("cut short"));
    for name in ["../song.mp3", "a\\..\\..\\song.mp3", "/tmp/song.mp3", "C:\\song.mp3"] {
        let cause = refusal(Format::Osz, zipped(&[("a.osu", OSU.as_bytes()), (name, b"")]));
        assert!(cause.ends_with("points outside its folder"), "{cause}");
    }
}
