//! Writing `.osu`.

use std::fmt::Write;

use beatwright_time::{Micros, SongTime, TempoMap};

use super::FIELD_WIDTH;
use crate::playable::keep_lanes;
use crate::song::check_time;
use crate::text::one_line;
use crate::{Remarks, Song};

const MOST_KEYS: u32 = 18;
/// The lengths of a beat that the game accepts.
const BEAT_MILLIS: std::ops::RangeInclusive<f64> = 6.0..=60_000.0;

pub(crate) fn write(mut song: Song, remarks: &mut Remarks) -> String {
    for (number, chart) in (2..).zip(&song.charts[1..]) {
        let name = &chart.difficulty;
        remarks
            .add(0, &format!("an .osu file holds one chart, so chart {number} ({name}) is left out; convert it alone"));
    }
    let chart = &mut song.charts[0];
    keep_lanes(chart, MOST_KEYS, "osu!mania", remarks);
    let [title, artist, audio, version] =
        [&song.title, &song.artist, &chart.audio, &chart.difficulty].map(|text| one_line(text));
    let mut text = format!(
        "osu file format v14\n\n[General]\nAudioFilename: {audio}\nMode: 3\n\n\
         [Metadata]\nTitle:{title}\nTitleUnicode:{title}\nArtist:{artist}\nArtistUnicode:{artist}\nCreator:\n\
         Version:{version}\n\n\
         [Difficulty]\nHPDrainRate:7\nCircleSize:{}\nOverallDifficulty:7\nApproachRate:5\nSliderMultiplier:1.4\n\
         SliderTickRate:1\n\n[TimingPoints]\n",
        chart.lanes
    );
    write_timing_points(&mut text, &chart.map, remarks);
    text += "\n[HitObjects]\n";
    let millis = |time: SongTime| time.0.millis().round() as i64;
    for note in &chart.notes {
        let x = ((f64::from(note.lane) - 0.5) * FIELD_WIDTH / f64::from(chart.lanes)) as u32;
        let time = millis(note.start.time);
        let _ = match note.end {
            Some(end) => writeln!(text, "{x},192,{time},128,0,{}:0:0:0:0:", millis(end.time).max(time + 1)),
            None => writeln!(text, "{x},192,{time},1,0,0:0:0:0:"),
        };
    }
    text.replace('\n', "\r\n")
}

/// A point for each change, and one after each stop, from which the beats go on.
fn write_timing_points(text: &mut String, map: &TempoMap, remarks: &mut Remarks) {
    let mut starts = vec![(map.first_beat(), 0.0)];
    for change in map.changes() {
        let (time, beat) = (map.time_of(change.beat), change.beat.to_f64());
        starts.push((time, beat));
        if change.stop > Micros::ZERO {
            remarks.add(0, "osu!mania has no stops, so the notes keep their times but scroll on through a stop");
            starts.push((time + change.stop, beat));
        }
    }
    let beyond = starts.extract_if(.., |(time, _)| check_time(0, time.seconds()).is_err()).count();
    remarks.count(0, "a change of tempo that is days after the song's start is left out", beyond);
    for (index, (time, beat)) in starts.iter().enumerate() {
        if starts.get(index + 1).is_some_and(|(next, _)| *next - *time < Micros::from_millis(1)) {
            continue;
        }
        let (length, metre) = (60_000.0 / map.tempo_at(*beat), map.bar_at(*beat).metre);
        if !BEAT_MILLIS.contains(&length) {
            remarks.add(0, "osu!mania's tempos go from 1 to 10,000 BPM, so one is changed; no note moves");
        }
        if metre.fract() != 0.0 {
            remarks.add(0, "osu!mania's bars have whole beats, so a metre is rounded up");
        }
        let length = length.clamp(*BEAT_MILLIS.start(), *BEAT_MILLIS.end());
        let _ = writeln!(text, "{},{length},{},1,0,100,1,0", time.0.millis(), metre.ceil());
    }
}
