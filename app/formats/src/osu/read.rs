//! Reading `.osu`. rosu-map is fed a line at a time, since by itself it skips a line that it cannot read in silence.

use std::collections::HashMap;

use beatwright_time::Fraction;
use rosu_map::section::Section;
use rosu_map::section::general::GameMode;
use rosu_map::section::hit_objects::hit_samples::HitSampleInfoName;
use rosu_map::section::hit_objects::{HitObjectKind, HitObjects, HitObjectsState};
use rosu_map::{DecodeBeatmap, DecodeState, LATEST_FORMAT_VERSION};

use super::FIELD_WIDTH;
use crate::remarks::quoted;
use crate::song::{check_counts, check_lanes, check_time};
use crate::text::{cut_short, numbered_lines, utf8};
use crate::timing::{TimedNote, TimingPoint, chart_in_time};
use crate::{Chart, Remark, Remarks, Song};

/// The start of the refusal of another game mode, which a set of files only lists.
pub(crate) const OTHER_MODE: &str = "only osu!mania charts have lanes";

pub(crate) fn read(bytes: &[u8]) -> Result<Song, Remark> {
    let mut remarks = Remarks::default();
    let text = utf8(bytes, &mut remarks);
    let (names, mut objects) = parse(&text, &mut remarks)?;
    if objects.mode != GameMode::Mania {
        let mode = ["osu!standard", "osu!taiko", "osu!catch"][objects.mode as usize];
        return Err(Remark::whole(format!("{OTHER_MODE}, and this one is for {mode}")));
    }
    let lanes = check_lanes(0, objects.circle_size.round() as i64)?;
    let notes = timed_notes(&mut objects, lanes, &mut remarks)?;
    let scrolls = objects.control_points.effect_points.iter().filter(|point| point.scroll_speed != 1.0).count();
    remarks.count(0, "a change of scroll speed is left out", scrolls);
    let points = objects.control_points.timing_points.iter().map(|point| {
        let metre = Fraction::from(i64::from(point.time_signature.numerator.get()));
        Ok(TimingPoint { time: check_time(0, point.time / 1000.0)?, tempo: 60_000.0 / point.beat_len, metre })
    });
    let chart = chart_in_time(points.collect::<Result<_, Remark>>()?, &notes, &mut remarks)?;
    let named = |keys: &[&str]| keys.iter().find_map(|key| names.get(key).copied());
    let (difficulty, audio) = (named(&["Version"]).unwrap_or("Normal"), named(&["AudioFilename"]).unwrap_or(""));
    let chart = Chart { difficulty: difficulty.into(), lanes, audio: audio.into(), ..chart };
    let song = Song::of(named(&["TitleUnicode", "Title"]).unwrap_or(""), vec![chart], remarks)?;
    Ok(song.by(named(&["ArtistUnicode", "Artist"]).unwrap_or("")))
}

/// The names are read here, since rosu-map cuts a title short at a colon.
fn parse<'a>(text: &'a str, remarks: &mut Remarks) -> Result<(HashMap<&'a str, &'a str>, HitObjects), Remark> {
    let mut lines = numbered_lines(text).filter(|(_, line)| !line.starts_with("//"));
    if !lines.next().is_some_and(|(_, first)| first.starts_with("osu file format")) {
        return Err(Remark::at(1, "it is no osu! chart, which starts with \"osu file format\""));
    }
    let (mut names, mut state) = (HashMap::new(), HitObjectsState::create(LATEST_FORMAT_VERSION));
    let (mut section, mut has_notes, mut last_objects) = (None, false, [(0, ""); 2]);
    for (number, line) in lines {
        if line.starts_with('[') && line.ends_with(']') {
            section = Section::try_from_line(line);
            has_notes |= section == Some(Section::HitObjects);
            continue;
        }
        let parsed = match section {
            Some(Section::General) if line.starts_with("Mode") => HitObjects::parse_general(&mut state, line),
            Some(Section::Difficulty) => HitObjects::parse_difficulty(&mut state, line),
            Some(Section::TimingPoints) => {
                // The notes have times of their own, and the game skips such a line too.
                if HitObjects::parse_timing_points(&mut state, line).is_err() {
                    remarks.add(number, "a timing point whose numbers cannot be read is left out");
                }
                continue;
            }
            Some(Section::HitObjects) => {
                check_counts(1, state.hit_objects.len())?;
                last_objects = [last_objects[1], (number, line)];
                HitObjects::parse_hit_objects(&mut state, line)
            }
            Some(Section::General | Section::Metadata) => {
                let pair = line.split_once(':').map(|(key, value)| (key.trim(), value.trim()));
                names.extend(pair.filter(|(_, value)| !value.is_empty()));
                continue;
            }
            Some(Section::Events) => {
                remarks.add(number, "a picture, a video, a break or a line of the storyboard is left out");
                continue;
            }
            _ => continue,
        };
        parsed.map_err(|error| match text.ends_with(line) {
            true => cut_short(number, "its last line is not whole"),
            false => Remark::at(number, format!("{} cannot be read: {error}", quoted(line))),
        })?;
    }
    if !has_notes {
        return Err(cut_short(text.lines().count(), "it has no [HitObjects]"));
    }
    // The fields that name a note's sound are optional, but one file has them for all its notes or for none.
    let has_sound = |line: &str| line.matches(':').count() >= 4;
    let [(_, before), (number, last)] = last_objects;
    if has_sound(before) && !has_sound(last) && text.ends_with(last) {
        return Err(cut_short(number, "its last line is not whole"));
    }
    Ok((names, state.into()))
}

fn timed_notes(objects: &mut HitObjects, lanes: u32, remarks: &mut Remarks) -> Result<Vec<TimedNote>, Remark> {
    let mut notes = Vec::with_capacity(objects.hit_objects.len());
    for object in &mut objects.hit_objects {
        let x = match &object.kind {
            HitObjectKind::Circle(circle) => circle.pos.x,
            HitObjectKind::Hold(hold) => hold.pos_x,
            HitObjectKind::Slider(slider) => slider.pos.x,
            HitObjectKind::Spinner(spinner) => spinner.pos.x,
        };
        let lane = ((f64::from(x) * f64::from(lanes) / FIELD_WIDTH) as u32).min(lanes - 1) + 1;
        let has_file = object.samples.iter().any(|sample| matches!(sample.name, HitSampleInfoName::File(_)));
        if has_file || object.samples.len() > 1 {
            remarks.add(0, "a note's own hit sound is left out");
        }
        let (time, end) = (check_time(0, object.start_time / 1000.0)?, check_time(0, object.end_time() / 1000.0)?);
        notes.push(TimedNote { lane, time, end: Some(end) });
    }
    Ok(notes)
}
