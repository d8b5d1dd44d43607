//! A menu command that drafts a taiko chart from the song's Note Lanes chart.

use std::collections::BTreeMap;
use std::fmt::Write;

use beatwright_notes::{Chart, ChartColumns, Note, title_of};
use beatwright_plugin::editor::{Arguments, Command, Editor, Outcome};
use beatwright_plugin::time::Fraction;
use beatwright_plugin::{chart_name, serde_json};

use crate::genre::{CHART_SUFFIX, DON, KA, Kind, genre};

/// Shorter holds become plain notes.
const SHORTEST_ROLL: i64 = 2;

pub fn command() -> Command {
    let is_other_genre = |editor: &Editor<'_>| {
        editor.playhead().is_some_and(|playhead| !title_of(&playhead.chart).ends_with(CHART_SUFFIX))
    };
    let doc =
        "Drafts a taiko chart from the open one: outer lanes are kas, chords are big, and long holds are drumrolls.";
    Command::new("FromLanes", doc, run).in_menu("Chart/Make a taiko chart from this one").when(is_other_genre)
}

fn run(editor: &Editor<'_>, _: &Arguments) -> Outcome {
    let source = editor.playhead().ok_or("open a chart first")?.chart;
    let name = chart_name(title_of(&source), CHART_SUFFIX);
    let path = format!("Tables/{name}.table");
    if editor.table(&name).is_ok() || editor.text(&path).is_ok() {
        return Err(format!("there is a table \"{name}\" already; rename or delete it first").into());
    }
    let table = editor.table(&source)?;
    let cells =
        |name: &str| table.column(name).map(|column| table.rows.iter().map(|row| row.cells[column].clone()).collect());
    let columns = ChartColumns::fetch(cells).map_err(|column| format!("{source} has no {column} column"))?;
    editor.write_file(&path, &text_of(&Chart::read(&columns))?);
    editor.call("Chart.Open", &[("chart", path.as_str().into())]);
    editor.name_step("Make a taiko chart");
    Ok(())
}

/// A difficulty's notes for the drum: each one's beat, lane, kind and length.
fn drummed(chart: &Chart, difficulty: &str) -> Vec<(Fraction, usize, Kind, Option<Fraction>)> {
    let last_lane = chart.notes.iter().map(|note| note.lane).max().unwrap_or(1);
    let (notes, mut drummed, mut rolls_until) = (chart.notes_in(difficulty).collect::<Vec<_>>(), Vec::new(), None);
    for chord in notes.chunk_by(|one, next| one.beat == next.beat) {
        let beat = chord[0].beat;
        if Some(beat) <= rolls_until {
            continue;
        }
        let end = chord.iter().map(|note| note.last_beat()).max().unwrap_or(beat);
        let roll = end.checked_sub(beat).filter(|length| *length >= SHORTEST_ROLL.into());
        let is_outer = |note: &&Note| note.lane == 1 || note.lane == last_lane;
        let lane = if roll.is_none() && chord.iter().all(is_outer) { KA } else { DON };
        let kind = match (roll.is_some(), chord.len() > 1) {
            (false, false) => Kind::Small,
            (false, true) => Kind::Big,
            (true, false) => Kind::Roll,
            (true, true) => Kind::BigRoll,
        };
        rolls_until = roll.map(|_| end);
        drummed.push((beat, lane, kind, roll));
    }
    drummed
}

fn text_of(chart: &Chart) -> Result<String, Box<dyn std::error::Error>> {
    // TOML spells strings and lists of them as JSON does.
    let quoted = |text: &str| serde_json::to_string(text);
    let number =
        |number: Fraction| if number.to_string().contains('/') { format!("\"{number}\"") } else { number.to_string() };
    let (named, usual) = (chart.difficulties(), genre().difficulties);
    let options = if named.is_empty() { serde_json::to_string(&usual)? } else { serde_json::to_string(&named)? };
    let kinds = serde_json::to_string(&Kind::ALL.map(Kind::name))?;
    let mut text = format!(
        r#"format = 1

columns = [
  {{ name = "Beat", type = "number" }},
  {{ name = "Lane", type = "integer" }},
  {{ name = "Kind", type = "choice", options = {kinds} }},
  {{ name = "Hold", type = "number" }},
  {{ name = "Difficulty", type = "choices", options = {options} }},
]

rows = [
"#
    );
    let mut counts = BTreeMap::<_, usize>::new();
    for difficulty in if named.is_empty() { vec![""] } else { named } {
        for (beat, lane, kind, roll) in drummed(chart, difficulty) {
            let stem = if difficulty.is_empty() { "Note" } else { difficulty };
            let count = counts.entry(stem).and_modify(|count| *count += 1).or_insert(1);
            let name = quoted(&format!("{stem} {count}"))?;
            write!(
                text,
                "  {{ _name = {name}, Beat = {}, Lane = {}, Kind = \"{}\"",
                number(beat),
                lane + 1,
                kind.name()
            )?;
            if let Some(length) = roll {
                write!(text, ", Hold = {}", number(length))?;
            }
            if !difficulty.is_empty() {
                write!(text, ", Difficulty = {}", quoted(difficulty)?)?;
            }
            text += " },\n";
        }
    }
    Ok(text + "]\n")
}
