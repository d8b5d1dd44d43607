//! Reading Quaver's `.qua`, which is YAML that leaves out every value that is 0.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::remarks::quoted;
use crate::song::{check_counts, check_lanes, check_time};
use crate::text::{cut_short, utf8};
use crate::timing::{TimedNote, TimingPoint, chart_in_time};
use crate::{Chart, Remark, Remarks, Song};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct File {
    audio_file: Option<String>,
    title: Option<String>,
    artist: Option<String>,
    difficulty_name: Option<String>,
    mode: Option<String>,
    has_scratch_key: bool,
    timing_points: Option<Vec<Point>>,
    slider_velocities: Option<Vec<IgnoredAny>>,
    scroll_speed_factors: Option<Vec<IgnoredAny>>,
    sound_effects: Option<Vec<IgnoredAny>>,
    timing_groups: Option<std::collections::BTreeMap<String, IgnoredAny>>,
    hit_objects: Option<Vec<Object>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Point {
    start_time: f64,
    bpm: f64,
    signature: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Object {
    start_time: f64,
    end_time: Option<f64>,
    lane: i64,
    r#type: Option<String>,
    key_sounds: Option<Vec<IgnoredAny>>,
}

impl Object {
    fn stated_parts(&self) -> [bool; 3] {
        [self.lane != 0, self.end_time.is_some(), self.key_sounds.is_some()]
    }
}

pub(crate) fn read(bytes: &[u8]) -> Result<Song, Remark> {
    let mut remarks = Remarks::default();
    let text = utf8(bytes, &mut remarks);
    let file = parse(&text)?;
    let last_line = || text.lines().count();
    let objects = file.hit_objects.as_ref().ok_or_else(|| cut_short(last_line(), "it has no HitObjects"))?;
    check_counts(1, objects.len())?;
    if let Some((last, others)) = objects.split_last() {
        let lacks = |part: usize| !last.stated_parts()[part] && others.iter().all(|other| other.stated_parts()[part]);
        if lacks(0) || !text.ends_with('\n') && others.len() > 1 && (lacks(1) || lacks(2)) {
            return Err(cut_short(last_line(), "its last note is not whole"));
        }
    }
    let lanes = lanes_of(&file)?;
    let mut notes = Vec::with_capacity(objects.len());
    for (number, object) in (1..).zip(objects) {
        let fault = |cause: String| Remark::whole(format!("note {number}, at {} ms, {cause}", object.start_time));
        let lane = u32::try_from(object.lane).ok().filter(|lane| (1..=lanes).contains(lane));
        let lane = lane.ok_or_else(|| fault(format!("is in lane {} of {lanes}", object.lane)))?;
        let end = object.end_time.filter(|end| *end != 0.0);
        if end.is_some_and(|end| end < object.start_time) {
            if number == objects.len() && !text.ends_with('\n') {
                return Err(cut_short(last_line(), "its last note is not whole"));
            }
            remarks.add(0, "a hold that ends before it starts becomes a tap");
        }
        if object.r#type.as_deref().is_some_and(|kind| !matches!(kind, "Normal" | "0")) {
            remarks.add(0, "a mine is left out");
            continue;
        }
        remarks.count(0, "a note's key sound is left out", object.key_sounds.as_ref().map_or(0, Vec::len));
        let end = end.map(|end| check_time(0, end / 1000.0)).transpose()?;
        notes.push(TimedNote { lane, time: check_time(0, object.start_time / 1000.0)?, end });
    }
    let count = |list: &Option<Vec<IgnoredAny>>| list.as_ref().map_or(0, Vec::len);
    let groups = file.timing_groups.as_ref().map_or(0, |groups| groups.len());
    let scrolls = count(&file.slider_velocities) + count(&file.scroll_speed_factors) + groups;
    remarks.count(0, "a change of scroll speed is left out", scrolls);
    remarks.count(0, "a sound effect is left out", count(&file.sound_effects));
    let points = file.timing_points.iter().flatten().map(|point| {
        let beats = match point.signature.as_deref() {
            Some("Triple") => 3,
            given => given.and_then(|beats| beats.parse().ok()).filter(|beats| (1..=1024).contains(beats)).unwrap_or(4),
        };
        Ok(TimingPoint { time: check_time(0, point.start_time / 1000.0)?, tempo: point.bpm, metre: beats.into() })
    });
    let chart = chart_in_time(points.collect::<Result<_, Remark>>()?, &notes, &mut remarks)?;
    let [difficulty, audio, title, artist] =
        [file.difficulty_name, file.audio_file, file.title, file.artist].map(Option::unwrap_or_default);
    Ok(Song::of(&title, vec![Chart { difficulty, lanes, audio, ..chart }], remarks)?.by(&artist))
}

fn parse(text: &str) -> Result<File, Remark> {
    // The file's size is limited already, and a long chart has more nodes than the parser allows by itself.
    let budget = serde_saphyr::budget! { max_events: usize::MAX, max_nodes: usize::MAX };
    let options = serde_saphyr::options! { budget: budget, with_snippet: false };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let line = error.location().map_or(0, |location| location.line() as usize);
        match line >= text.lines().count() && line > 1 {
            true => cut_short(line, "its last line is not whole"),
            false => Remark::at(line, format!("it is no Quaver chart: {error}")),
        }
    })
}

/// The scratch key is one more lane, after the others.
fn lanes_of(file: &File) -> Result<u32, Remark> {
    let mode = file.mode.as_deref().ok_or_else(|| Remark::whole("it is no Quaver chart: it has no Mode"))?;
    /// A mode may also go by its number, from 1.
    const KEYS_BY_NUMBER: [u8; 10] = [4, 7, 1, 2, 3, 5, 6, 8, 9, 10];
    let keys = match mode.parse::<usize>() {
        Ok(number) => KEYS_BY_NUMBER.get(number.wrapping_sub(1)).copied(),
        Err(_) => mode.strip_prefix("Keys").and_then(|keys| keys.parse::<u8>().ok()),
    };
    let keys = keys.ok_or_else(|| Remark::whole(format!("its Mode is {}, not one such as Keys4", quoted(mode))))?;
    check_lanes(0, i64::from(keys) + i64::from(file.has_scratch_key))
}
