//! Reading `.sm` and `.ssc`, which are told apart by their tags.

use std::rc::Rc;
use std::sync::Arc;

use super::steps::steps;
use super::tags::{Tag, Tags, tags};
use super::timing::{TIMING_TAGS, Timing};
use crate::song::check_counts;
use crate::text::{cut_short, utf8};
use crate::{Chart, Remark, Remarks, Song};

/// The first version of `.ssc` in which a chart's timing tags count.
const SPLIT_TIMING_VERSION: f64 = 0.7;
const UNUSED: [(&str, &str); 6] = [
    ("BGCHANGES", "the background's changes are left out"),
    ("FGCHANGES", "the foreground's changes are left out"),
    ("ATTACKS", "the attacks are left out"),
    ("LYRICSPATH", "the lyrics are left out"),
    ("BANNER", "the banner is left out"),
    ("BACKGROUND", "the background is left out"),
];

fn is_notes(tag: &Tag<'_>) -> bool {
    matches!(tag.name.as_str(), "NOTES" | "NOTES2")
}

pub(crate) fn read(bytes: &[u8]) -> Result<Song, Remark> {
    let mut remarks = Remarks::default();
    let text = utf8(bytes, &mut remarks);
    let all = tags(&text)?;
    let mut parts = all.split(|tag| tag.name == "NOTEDATA").map(Tags);
    let song = parts.next().unwrap_or(Tags(&[]));
    if song.0.is_empty() {
        return Err(Remark::at(1, "it is no StepMania file, which has tags such as #TITLE:…;"));
    }
    for (name, text) in UNUSED {
        all.iter().filter(|tag| tag.name == name && !tag.text().is_empty()).for_each(|tag| remarks.add(tag.line, text));
    }
    let mut reader = Reader { song, song_timing: None, charts: Vec::new(), note_count: 0, remarks };
    for tag in song.0.iter().filter(|tag| is_notes(tag)) {
        let mut data = tag.clone();
        let fields = [(); 5].map(|()| data.take_field());
        let [Some(style), Some(_), Some(difficulty), Some(_), Some(_)] = fields else {
            return Err(Remark::at(tag.line, "#NOTES lacks some of the five fields that come before its notes"));
        };
        reader.add_chart(style, difficulty, &data, Tags(&[]))?;
    }
    for own in parts {
        let data = own.0.iter().rfind(|tag| is_notes(tag));
        let data = data.ok_or_else(|| cut_short(own.0.first().map_or(0, |tag| tag.line), "a chart has no #NOTES"))?;
        reader.add_chart(own.text("STEPSTYPE"), own.text("DIFFICULTY"), data, own)?;
    }
    if reader.charts.is_empty() {
        return Err(Remark::whole("it has no #NOTES, so it is cut short or has no chart yet"));
    }
    Ok(Song::of(&song.text("TITLE"), reader.charts, reader.remarks)?.by(&song.text("ARTIST")))
}

struct Reader<'a> {
    song: Tags<'a>,
    song_timing: Option<Rc<Timing>>,
    charts: Vec<Chart>,
    note_count: usize,
    remarks: Remarks,
}

impl Reader<'_> {
    fn add_chart(&mut self, style: String, difficulty: String, data: &Tag<'_>, own: Tags<'_>) -> Result<(), Remark> {
        let timing = self.timing_of(own)?;
        let (notes, lanes) = steps(data, &timing, &mut self.remarks)?;
        self.note_count += notes.len();
        check_counts(self.charts.len() + 1, self.note_count)?;
        let audio = own.get("MUSIC").or(self.song.get("MUSIC")).map(Tag::text).unwrap_or_default();
        let lanes = if lanes == 0 { 4 } else { lanes };
        self.charts.push(Chart { difficulty, lanes, map: Arc::clone(&timing.map), notes, audio, style });
        Ok(())
    }

    fn timing_of(&mut self, own: Tags<'_>) -> Result<Rc<Timing>, Remark> {
        let song = self.song;
        let is_split = !song.text("VERSION").parse().is_ok_and(|version: f64| version < SPLIT_TIMING_VERSION);
        if is_split && TIMING_TAGS.iter().any(|name| own.get(name).is_some()) {
            let offset = own.get("OFFSET").or(song.get("OFFSET"));
            return Timing::read(own, song, offset, &mut self.remarks).map(Rc::new);
        }
        let timing = match self.song_timing.take() {
            Some(timing) => timing,
            None => Rc::new(Timing::read(song, song, song.get("OFFSET"), &mut self.remarks)?),
        };
        Ok(Rc::clone(self.song_timing.insert(timing)))
    }
}
