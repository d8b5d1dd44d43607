//! Writing `.sm` and `.ssc`.

use std::collections::HashSet;
use std::fmt::Write;

use super::{BEATS_PER_MEASURE, FASTEST_TEMPO, ROWS_PER_BEAT};
use crate::playable::keep_lanes;
use crate::text::one_line;
use crate::timing::{Grid, Gridded, TickNote, WARP_TEMPO, on_one_map, signature};
use crate::{Chart, Remarks, Song};

const GRID: Grid = Grid {
    ticks_per_beat: ROWS_PER_BEAT,
    has_stops: true,
    has_offset: true,
    tempos: 1.0..=WARP_TEMPO,
    rounded: |tempo| (tempo * 1e6).round() / 1e6,
};
/// The usual step type for each number of lanes that has one.
const STYLES: [(u32, &str); 10] = [
    (3, "dance-threepanel"),
    (4, "dance-single"),
    (5, "pump-single"),
    (6, "dance-solo"),
    (7, "kb7-single"),
    (8, "dance-double"),
    (9, "pnm-nine"),
    (10, "pump-double"),
    (12, "bm-double5"),
    (16, "bm-double7"),
];
/// The game's difficulties, with the names that mean the same.
const SLOTS: [(&str, &str); 5] =
    [("Beginner", "Novice"), ("Easy", "Basic"), ("Medium", "Normal"), ("Hard", "Heavy"), ("Challenge", "Expert")];
/// How many rows a measure may be written with.
const MEASURE_ROWS: [i64; 9] = [4, 8, 12, 16, 24, 32, 48, 64, 192];

fn escaped(text: &str) -> String {
    ["\\", ":", ";", "#"]
        .iter()
        .fold(one_line(text), |text, mark| text.replace(mark, &format!("\\{mark}")))
        .replace("//", "\\/\\/")
}

pub(crate) fn write(mut song: Song, is_ssc: bool, remarks: &mut Remarks) -> String {
    if !is_ssc {
        on_one_map(&mut song.charts, remarks);
    }
    song.charts.iter_mut().for_each(|chart| choose_style(chart, remarks));
    let first = &song.charts[0];
    let mut shared = GRID.place(&Vec::from_iter(song.charts.iter().filter(|chart| chart.map == first.map)), remarks);
    let [title, artist, music] = [&song.title, &song.artist, &first.audio].map(|text| escaped(text));
    let mut text = String::from(if is_ssc { "#VERSION:0.83;\n" } else { "" });
    let _ = write!(text, "#TITLE:{title};\n#ARTIST:{artist};\n#MUSIC:{music};\n");
    write_timing(&mut text, &shared, is_ssc, remarks);
    let (mut shared_notes, mut taken) = (std::mem::take(&mut shared.charts).into_iter(), HashSet::new());
    for chart in &song.charts {
        let is_named = |name: &str| name.eq_ignore_ascii_case(&chart.difficulty);
        let slot = SLOTS.iter().find(|(slot, other)| is_named(slot) || is_named(other)).map(|(slot, _)| *slot);
        let slot = slot.filter(|slot| taken.insert((&chart.style, *slot))).unwrap_or("Edit");
        let (style, name, rating) = (escaped(&chart.style), escaped(&chart.difficulty), rating(chart));
        let own = (chart.map != first.map).then(|| GRID.place(&[chart], remarks));
        if is_ssc {
            let _ = write!(text, "\n#NOTEDATA:;\n#STEPSTYPE:{style};\n#DESCRIPTION:{name};\n");
            let _ = write!(text, "#DIFFICULTY:{slot};\n#METER:{rating};\n");
            if chart.audio != first.audio {
                let _ = writeln!(text, "#MUSIC:{};", escaped(&chart.audio));
            }
            own.iter().for_each(|own| write_timing(&mut text, own, true, remarks));
            text += "#NOTES:\n";
        } else {
            let _ =
                write!(text, "\n#NOTES:\n     {style}:\n     {name}:\n     {slot}:\n     {rating}:\n     0,0,0,0,0:\n");
        }
        let notes = own.map_or_else(|| shared_notes.next(), |mut own| own.charts.pop()).unwrap_or_default();
        write_measures(&mut text, &notes, chart.lanes as usize);
    }
    text
}

fn choose_style(chart: &mut Chart, remarks: &mut Remarks) {
    if chart.style.is_empty() {
        let (lanes, style) =
            *STYLES.iter().find(|(lanes, _)| *lanes >= chart.lanes).unwrap_or(&STYLES[STYLES.len() - 1]);
        if lanes > chart.lanes {
            remarks.add(0, &format!("StepMania has no step type of {} lanes, so a chart gets {lanes}", chart.lanes));
        }
        keep_lanes(chart, lanes, "StepMania", remarks);
        (chart.lanes, chart.style) = (lanes, style.into());
    }
}

/// The game wants a number to sort by. Twice the notes a second is near what charters give.
fn rating(chart: &Chart) -> u32 {
    let span = chart.notes.first().zip(chart.notes.last()).map(|(first, last)| last.start.time - first.start.time);
    (2.0 * chart.notes.len() as f64 / span.map_or(1.0, |span| span.seconds().max(1.0))).round().clamp(1.0, 99.0) as u32
}

fn write_timing(text: &mut String, timing: &Gridded, is_ssc: bool, remarks: &mut Remarks) {
    let beats = |rows: i64| format!("{:.6}", rows as f64 / ROWS_PER_BEAT as f64);
    let mut note_rows: Vec<_> = timing.charts.iter().flatten().map(|note| note.tick).collect();
    note_rows.sort_unstable();
    let [mut tempos, mut stops, mut delays, mut warps, mut signatures] = [(); 5].map(|()| Vec::new());
    for (index, &(row, tempo)) in timing.tempos.iter().enumerate() {
        let end = timing.tempos.get(index + 1).map(|(end, _)| *end);
        let has_note =
            |end: &i64| note_rows.get(note_rows.partition_point(|note| *note < row)).is_some_and(|note| note < end);
        match end.filter(|end| tempo > FASTEST_TEMPO && !has_note(end)) {
            Some(end) if is_ssc => {
                warps.push(format!("{}={}", beats(row), beats(end - row)));
                tempos.extend((row == 0).then(|| format!("0.000000={:.6}", timing.tempos[1].1.min(FASTEST_TEMPO))));
            }
            Some(_) => tempos.push(format!("{}={tempo:.6}", beats(row))),
            None => tempos.push(format!("{}={:.6}", beats(row), tempo.min(FASTEST_TEMPO))),
        }
    }
    for together in timing.stops.chunk_by(|one, other| one.tick == other.tick) {
        for (list, is_delay) in [(&mut stops, false), (&mut delays, true)] {
            let of_kind = together.iter().filter(|stop| (stop.is_delay && is_ssc) == is_delay);
            let seconds: f64 = of_kind.map(|stop| stop.length.seconds()).sum();
            list.extend(
                (seconds > 0.0).then(|| format!("{}={seconds:.6}", beats(together[0].tick + i64::from(is_delay)))),
            );
        }
    }
    for (row, metre) in &timing.metres {
        match signature(*metre) {
            Some((count, power)) if is_ssc => signatures.push(format!("{}={count}={}", beats(*row), 1 << power)),
            Some((4, 2)) if *row == 0 => {}
            _ if is_ssc => remarks.add(0, "a metre that is no time signature is left out"),
            _ => remarks.add(0, "an .sm file has no metres, so one is left out; .ssc has them"),
        }
    }
    let _ = writeln!(text, "#OFFSET:{:.6};", 0.0 - timing.offset.seconds());
    let lists =
        [("BPMS", tempos), ("STOPS", stops), ("DELAYS", delays), ("WARPS", warps), ("TIMESIGNATURES", signatures)];
    for (name, list) in &lists[..if is_ssc { lists.len() } else { 2 }] {
        let _ = writeln!(text, "#{name}:{};", list.join(",\n"));
    }
}

/// Each measure with as few rows as hold its notes.
fn write_measures(text: &mut String, notes: &[TickNote], lanes: usize) {
    const ROWS: i64 = BEATS_PER_MEASURE * ROWS_PER_BEAT;
    let marks = notes.iter().flat_map(|note| {
        let head = (note.tick, note.lane, if note.end.is_some() { b'2' } else { b'1' });
        [Some(head), note.end.map(|end| (end, note.lane, b'3'))]
    });
    let mut marks: Vec<_> = marks.flatten().collect();
    marks.sort_unstable();
    let (mut rest, mut rows) = (&marks[..], Vec::new());
    for measure in 0.. {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|(row, ..)| *row < (measure + 1) * ROWS));
        let holds_all = |count: &i64| own.iter().all(|(row, ..)| row % (ROWS / count) == 0);
        let count = MEASURE_ROWS.into_iter().find(holds_all).unwrap_or(ROWS);
        rows.clear();
        rows.resize(count as usize * (lanes + 1), b'0');
        rows.iter_mut().skip(lanes).step_by(lanes + 1).for_each(|end| *end = b'\n');
        for (row, lane, letter) in own {
            rows[(row % ROWS * count / ROWS) as usize * (lanes + 1) + *lane as usize - 1] = *letter;
        }
        text.push_str(&String::from_utf8_lossy(&rows));
        if rest.is_empty() {
            return text.push_str(";\n");
        }
        text.push_str(",\n");
    }
}
