//! Reading `.chart`, and the `song.ini` beside it.

use std::cmp::Reverse;
use std::sync::Arc;

use beatwright_time::{Micros, SongTime, TempoMap};

use super::{FRETS, OPEN, USUAL_RESOLUTION, is_five_fret};
use crate::remarks::quoted;
use crate::song::{check_counts, check_time};
use crate::text::{cut_short, number, numbered_lines, utf8};
use crate::timing::{Changes, fraction};
use crate::{Chart, Note, Remark, Remarks, Song};

/// A line such as `768 = N 0 0`.
#[derive(Clone, Copy)]
struct Entry<'a> {
    line: usize,
    key: &'a str,
    value: &'a str,
}

/// An event's next number, if it has one more.
type Number = Result<Option<u32>, Remark>;

struct Section<'a> {
    name: &'a str,
    line: usize,
    entries: Vec<Entry<'a>>,
}

impl<'a> Entry<'a> {
    /// Its tick, its kind, and the numbers that follow as they are asked for.
    fn event(self) -> Result<(i64, &'a str, impl FnMut() -> Number), Remark> {
        let whole = move |text: &str| text.parse::<u32>().map_err(|_| self.fault());
        let mut words = self.value.split_ascii_whitespace();
        let kind = words.next().ok_or_else(|| self.fault())?;
        Ok((whole(self.key)?.into(), kind, move || words.next().map(whole).transpose()))
    }

    fn fault(self) -> Remark {
        let shown = quoted(&format!("{} = {}", self.key, self.value));
        Remark::at(self.line, format!("{shown} is no event such as \"768 = N 0 0\""))
    }
}

fn sections(text: &str) -> Result<Vec<Section<'_>>, Remark> {
    let (mut sections, mut is_open) = (Vec::<Section<'_>>::new(), false);
    for (line, content) in numbered_lines(text).filter(|(_, line)| !line.starts_with("//")) {
        let name = content.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        match (name, content.split_once('='), sections.last_mut()) {
            (Some(name), ..) => {
                is_open = true;
                sections.push(Section { name, line, entries: Vec::new() });
            }
            (.., None) => return Err(Remark::at(line, "it is no Clone Hero chart, which starts with [Song]")),
            (_, Some((key, value)), Some(section)) => {
                section.entries.push(Entry { line, key: key.trim_end(), value: value.trim_start() })
            }
            _ if content == "{" || content == "}" => is_open = content == "{",
            _ if text.trim_end().ends_with(content) => return Err(cut_short(line, "its last line is not whole")),
            _ => return Err(Remark::at(line, format!("{} is not like key = value", quoted(content)))),
        }
    }
    match sections.last().filter(|_| is_open) {
        Some(last) => Err(cut_short(last.line, &format!("the section {} has no closing brace", quoted(last.name)))),
        None => Ok(sections),
    }
}

pub(crate) fn read(bytes: &[u8]) -> Result<Song, Remark> {
    let mut remarks = Remarks::default();
    let text = utf8(bytes, &mut remarks);
    let sections = sections(&text)?;
    check_counts(sections.len(), 0)?;
    let entries = |name| sections.iter().filter(move |section| section.name == name).flat_map(|found| &found.entries);
    let setting = |key: &str| entries("Song").find(|entry| entry.key.eq_ignore_ascii_case(key));
    let text_of = |key| setting(key).map_or("", |entry| entry.value.trim_matches('"'));
    // Editors write the offset with the decimal mark of the computer that they run on.
    let number_of =
        |key| setting(key).map(|entry| number(entry.line, key, &text_of(key).replace(',', "."))).transpose();
    let resolution = number_of("Resolution")?.map_or(USUAL_RESOLUTION, |ticks| ticks as i64);
    if !(1..=1_000_000).contains(&resolution) {
        return Err(Remark::whole(format!("its Resolution is {resolution}, but a beat has 1 to 1000000 ticks")));
    }
    let offset = check_time(0, number_of("Offset")?.unwrap_or(0.0))?;
    let map = tempo_map(entries("SyncTrack"), resolution, offset, &mut remarks)?;
    let mut charts = Vec::new();
    for section in sections.iter().filter(|section| !section.entries.is_empty()) {
        match section.name {
            "Song" | "SyncTrack" => {}
            "Events" => remarks.count(section.line, "a section name or a lyric is left out", section.entries.len()),
            name if is_five_fret(name) => {
                let notes = notes(section, resolution, &map, &mut remarks)?;
                let lanes = notes.iter().map(|note| note.lane).fold(FRETS, u32::max);
                let (difficulty, map, audio) = (name.into(), Arc::clone(&map), text_of("MusicStream").into());
                charts.extend((!notes.is_empty()).then(|| Chart {
                    difficulty,
                    lanes,
                    map,
                    notes,
                    audio,
                    ..Chart::default()
                }));
            }
            name => remarks.add(section.line, &format!("{} is left out: it is no five-fret part", quoted(name))),
        }
    }
    if charts.is_empty() {
        return Err(Remark::whole("it has no five-fret part with notes, such as [ExpertSingle]"));
    }
    Ok(Song::of(text_of("Name"), charts, remarks)?.by(text_of("Artist")))
}

fn tempo_map<'a>(
    entries: impl Iterator<Item = &'a Entry<'a>>,
    resolution: i64,
    offset: SongTime,
    remarks: &mut Remarks,
) -> Result<Arc<TempoMap>, Remark> {
    let mut changes = Changes::from_tempo(120.0);
    for entry in entries {
        let (tick, kind, mut next) = entry.event()?;
        let change = changes.at(fraction(tick, resolution));
        match kind {
            "B" => match next()?.ok_or_else(|| entry.fault())? {
                0 => return Err(Remark::at(entry.line, "a tempo cannot be 0")),
                thousandths => change.tempo = Some(f64::from(thousandths) / 1000.0),
            },
            "TS" => match (next()?.ok_or_else(|| entry.fault())?, next()?.unwrap_or(2)) {
                (count @ 1.., power @ ..=7) => change.metre = Some(fraction(4 * i64::from(count), 1 << power)),
                _ => remarks.add(entry.line, "a time signature that makes no bar is left out"),
            },
            "A" => remarks.add(entry.line, "an anchor is left out; it only holds a tempo in place for editing"),
            _ => remarks.add(entry.line, "an event of an unknown kind is left out"),
        }
    }
    changes.finish(offset)
}

fn notes(section: &Section<'_>, resolution: i64, map: &TempoMap, remarks: &mut Remarks) -> Result<Vec<Note>, Remark> {
    let mut found = Vec::new();
    for entry in &section.entries {
        let (tick, kind, mut next) = entry.event()?;
        match kind {
            "N" => match next()?.zip(next()?).ok_or_else(|| entry.fault())? {
                (fret @ (..FRETS | OPEN), length) => {
                    found.push((tick, fret.min(FRETS) + 1, Reverse(i64::from(length))))
                }
                _ => remarks.add(entry.line, "a note's forced or tap flag is left out"),
            },
            "S" => remarks.add(entry.line, "a star power phrase is left out"),
            _ => remarks.add(entry.line, "a solo or another event of a part is left out"),
        }
    }
    let count = found.len();
    check_counts(1, count)?;
    found.sort();
    found.dedup_by_key(|(tick, lane, _)| (*tick, *lane));
    remarks.count(section.line, "a note that is written twice counts once", count - found.len());
    let note = |(tick, lane, Reverse(length)): (i64, u32, Reverse<i64>)| {
        let end = (length > 0).then(|| fraction(tick + length, resolution));
        Note::on(lane, fraction(tick, resolution), end, map)
    };
    Ok(found.into_iter().map(note).collect())
}

/// The game goes by the names in `song.ini`, and by its delay in place of the chart's offset.
pub(crate) fn apply_ini(song: &mut Song, bytes: &[u8]) {
    for (_, line) in numbered_lines(&utf8(bytes, &mut Remarks::default())) {
        let Some((key, value)) = line.split_once('=').filter(|(_, value)| !value.trim().is_empty()) else { continue };
        match (key.trim().to_ascii_lowercase().as_str(), value.trim()) {
            ("name", name) => song.title = name.into(),
            ("artist", artist) => song.artist = artist.into(),
            ("delay", millis) => {
                let delay = millis.parse::<i32>().ok().filter(|millis| *millis != 0);
                for (chart, millis) in song.charts.iter_mut().zip(delay.iter().cycle()) {
                    chart.delay(Micros::from_millis((*millis).into()) - chart.map.first_beat().0);
                }
            }
            _ => {}
        }
    }
}
