//! Bringing a grid's beats onto the timeline.

use beatwright_notes::title_of;
use beatwright_plugin::editor::{Arguments, Editor, EntityData, Outcome};
use beatwright_plugin::time::{Fraction, Micros, SongTime, TempoMap};
use beatwright_plugin::{Timeline, Value, chart_name};

use super::{GRID, chosen_grid, setting_of, table_text};
use crate::beats::list::BEAT_COLUMN;
use crate::grid::{BEATS_LANE, timeline_info};

/// A beat moves by at most this much to land on a simple fraction.
const TOLERANCE: Micros = Micros(500);
const DIVISIONS: [i64; 11] = [1, 2, 3, 4, 6, 8, 12, 16, 100, 1000, 100_000];
/// An empty table has a comment for so many bars, so that two people's beats in different bars merge.
const LEAST_BARS: i64 = 64;

fn count_at(time: SongTime, map: &TempoMap) -> Fraction {
    let nearest = |division: i64| Fraction::new((map.beats_at(time) * division as f64).round() as i64, division);
    let near_enough =
        DIVISIONS.into_iter().filter_map(nearest).find(|count| (map.time_of(*count) - time).abs() <= TOLERANCE);
    near_enough.or_else(|| nearest(1000)).unwrap_or_default()
}

fn text_of(times: &[SongTime], map: &TempoMap) -> String {
    let bar_of = |count: &Fraction| map.bar_at(count.to_f64() + 1e-9).bar.max(0) + 1;
    let mut counts = times.iter().map(|time| count_at(*time, map)).zip(1..).peekable();
    let mut lines = Vec::new();
    for bar in 1.. {
        if bar > LEAST_BARS && counts.peek().is_none() {
            break;
        }
        lines.push(format!("# Bar {bar}"));
        while let Some((count, number)) = counts.next_if(|(count, _)| bar_of(count) <= bar) {
            let cell = count.to_decimal().unwrap_or_else(|| format!("\"{count}\""));
            lines.push(format!("{{ _name = \"Note {number}\", {BEAT_COLUMN} = {cell} }},"));
        }
    }
    table_text(&[(BEAT_COLUMN, "number")], lines.into_iter())
}

/// Opens the table that the timeline can edit, having made it if there is none or filled it if `copies`.
fn open(editor: &Editor<'_>, grid: &EntityData, copies: bool) -> Outcome {
    let Timeline { chart, song, tempo, mark_lanes, .. } =
        editor.timeline(&grid.id).ok_or("the Beat Grid is not working")?;
    let title = Some(title_of(&song)).filter(|title| !title.is_empty()).unwrap_or(&grid.name);
    let is_chart = |name: &String| editor.table(name).ok().is_none_or(|table| table.column(BEAT_COLUMN).is_some());
    if !copies && !chart.is_empty() && !is_chart(&chart) {
        return Err(format!(
            "{chart} counts seconds, and the timeline counts beats; choose Copy the beats to edit them"
        )
        .into());
    }
    let usual = chart_name(title, &timeline_info().chart_suffix);
    let others = (2..).map(|number| chart_name(&format!("{title} {number}"), &timeline_info().chart_suffix));
    let is_from_file = !setting_of(grid, "beat_file").is_empty();
    // Beats that somebody has put in a table are never written over.
    let can_serve = |name: &String| match editor.table(name) {
        Ok(table) => is_chart(name) && (table.rows.is_empty() || *name == chart && !(copies && is_from_file)),
        Err(_) => {
            editor.text(&format!("Tables/{name}.table")).is_err()
                && editor.files("table").iter().all(|path| title_of(path) != name)
        }
    };
    let mut names = [chart.clone(), usual]
        .into_iter()
        .chain(others)
        .filter(|name| name.ends_with(" Beats") || name.ends_with(" Beats.table"));
    let name = names.find(can_serve).unwrap_or_default();
    let table = editor.table(&name).ok();
    let path = table.as_ref().map_or_else(|| format!("Tables/{name}.table"), |table| table.path.clone());
    if table.as_ref().is_none_or(|table| table.rows.is_empty() && copies) {
        let played = mark_lanes.iter().filter(|lane| copies && lane.name == BEATS_LANE).flat_map(|lane| &lane.marks);
        editor.write_file(&path, &text_of(&Vec::from_iter(played.map(|mark| mark.from)), &tempo.map));
    }
    if name != chart {
        editor.set_setting(&grid.id, GRID, "beats", name.as_str());
    }
    if copies && is_from_file {
        editor.set_setting(&grid.id, GRID, "beat_file", Value::Empty);
    }
    editor.call("Chart.Open", &[("chart", path.as_str().into())]);
    Ok(())
}

pub fn show_beats(editor: &Editor<'_>, _: &Arguments) -> Outcome {
    open(editor, &chosen_grid(editor)?, false)
}

pub fn edit_beats(editor: &Editor<'_>, _: &Arguments) -> Outcome {
    open(editor, &chosen_grid(editor)?, true)
}
