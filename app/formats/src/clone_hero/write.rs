//! Writing `.chart`.

use std::fmt::Write;

use beatwright_time::SongTime;

use super::{FRETS, INSTRUMENTS, LEVELS, OPEN, USUAL_RESOLUTION, is_five_fret};
use crate::playable::keep_lanes;
use crate::text::one_line;
use crate::timing::{Grid, on_one_map, signature};
use crate::{Chart, Remarks, Song};

/// For notes that the usual resolution has no tick for.
const FINE_RESOLUTION: i64 = 960;

pub(crate) fn write(mut song: Song, remarks: &mut Remarks) -> String {
    on_one_map(&mut song.charts, remarks);
    for chart in &mut song.charts {
        keep_lanes(chart, FRETS + 1, "Clone Hero", remarks);
        if chart.lanes > FRETS && !is_five_fret(&chart.difficulty) {
            remarks.add(0, "Clone Hero has five frets, so the notes of lane 6 become open notes");
        }
    }
    let (names, charts): (Vec<_>, Vec<_>) = name_sections(&song.charts, remarks).into_iter().unzip();
    let notes = || charts.iter().flat_map(|chart: &&Chart| &chart.notes);
    let is_usual =
        notes().flat_map(|note| [note.start, note.last()]).all(|at| USUAL_RESOLUTION % at.beat.denominator() == 0);
    let grid = Grid {
        ticks_per_beat: if is_usual { USUAL_RESOLUTION } else { FINE_RESOLUTION },
        has_stops: false,
        // Not every program applies the offset, so a lead-in takes its place where one can.
        has_offset: notes().any(|note| charts[0].map.time_of(note.start.beat) < SongTime::ZERO),
        tempos: 8.0..=1e6,
        rounded: |tempo| (tempo * 1e3).round() / 1e3,
    };
    let placed = grid.place(&charts, remarks);
    let [title, artist, music] =
        [&song.title, &song.artist, &charts[0].audio].map(|text| one_line(text).replace('"', "'"));
    let mut text = format!(
        "[Song]\n{{\n  Name = \"{title}\"\n  Artist = \"{artist}\"\n  Offset = {}\n  Resolution = {}\n  \
         MusicStream = \"{music}\"\n}}\n[SyncTrack]\n{{\n",
        placed.offset.seconds(),
        grid.ticks_per_beat
    );
    let mut sync = Vec::new();
    for (tick, metre) in &placed.metres {
        match signature(*metre).or((*tick == 0).then_some((4, 2))) {
            Some((count, 2)) => sync.push((tick, format!("TS {count}"))),
            Some((count, power)) => sync.push((tick, format!("TS {count} {power}"))),
            None => remarks.add(0, "a metre that is no time signature is left out"),
        }
    }
    sync.extend(placed.tempos.iter().map(|(tick, tempo)| (tick, format!("B {}", (tempo * 1e3).round()))));
    let too_late = sync.extract_if(.., |(tick, _)| u32::try_from(**tick).is_err()).count();
    remarks.count(0, "a change of tempo or metre beyond the format's last tick is left out", too_late);
    sync.sort_by_key(|(tick, _)| *tick);
    for (tick, event) in sync {
        let _ = writeln!(text, "  {tick} = {event}");
    }
    text += "}\n[Events]\n{\n}\n";
    for (name, notes) in names.iter().zip(&placed.charts) {
        let _ = write!(text, "[{name}]\n{{\n");
        for note in notes {
            let fret = if note.lane > FRETS { OPEN } else { note.lane - 1 };
            let _ = writeln!(text, "  {} = N {fret} {}", note.tick, note.end.map_or(0, |end| end - note.tick));
        }
        text += "}\n";
    }
    text.replace('\n', "\r\n")
}

/// Gives each chart the section that its name suggests or, if that is taken, a free one.
fn name_sections<'a>(charts: &'a [Chart], remarks: &mut Remarks) -> Vec<(String, &'a Chart)> {
    let mut free: Vec<_> = INSTRUMENTS.iter().flat_map(|part| LEVELS.map(|level| format!("{level}{part}"))).collect();
    let mut take = |start: &str| {
        let found = free.iter().position(|name| name.to_lowercase().starts_with(start))?;
        Some(free.remove(found))
    };
    let suggested = |chart: &Chart| match chart.difficulty.to_lowercase().as_str() {
        "normal" => take("medium"),
        "challenge" => take("expert"),
        name if is_five_fret(&chart.difficulty) || LEVELS.iter().any(|level| level.eq_ignore_ascii_case(name)) => {
            take(name)
        }
        _ => None,
    };
    let suggestions: Vec<_> = charts.iter().map(suggested).collect();
    let named = suggestions.into_iter().zip(charts).filter_map(|(suggestion, chart)| {
        let (name, old) = (suggestion.or_else(|| take("")), &chart.difficulty);
        match &name {
            Some(name) if name.starts_with(old.as_str()) => {}
            Some(name) => remarks.add(0, &format!("the chart \"{old}\" becomes [{name}]")),
            None => remarks.add(0, &format!("all 20 five-fret sections are taken, so the chart \"{old}\" is left out")),
        }
        Some((name?, chart))
    });
    named.collect()
}
