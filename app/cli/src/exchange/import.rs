//! `table import`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use beatwright_chart::{Song, import_table};
use beatwright_player::{read_sheet, write_file};
use beatwright_project::{FileKind, Media, Problem, alike, stem};
use beatwright_table::import::{DateOrder, Mark, Options};
use beatwright_table::{MAX_IMPORTED_BYTES, Sheet};
use clap::Args;

use super::files::{keep_replaced, project_around, read_up_to};
use crate::commands::{complain, print};

#[derive(Args)]
pub struct Import {
    /// A CSV, TSV, xlsx, xls or ods file
    file: PathBuf,
    /// The table to write. One that exists keeps its column types, formulas and comments
    #[arg(short, long, value_name = "X.table")]
    output: PathBuf,
    /// A workbook's sheet, by name or number
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What stands between fields: comma, semicolon, tab or any one character
    #[arg(long, value_name = "CHARACTER", value_parser = separator)]
    separator: Option<char>,
    /// What stands before a number's decimals: point or comma
    #[arg(long, value_name = "MARK", value_parser = mark)]
    decimal: Option<Mark>,
    /// How to read 01/02/2024: day-first or month-first
    #[arg(long, value_name = "ORDER", value_parser = date_order)]
    dates: Option<DateOrder>,
    /// The encoding of text that is not UTF-8 and has no byte-order mark, such as windows-1252 or shift_jis
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The line that names the columns
    #[arg(long, value_name = "N")]
    header_line: Option<usize>,
    /// The last line that is a row
    #[arg(long, value_name = "N")]
    last_line: Option<usize>,
    /// Leave this line out. Repeatable
    #[arg(long = "skip-line", value_name = "N", value_delimiter = ',')]
    skipped_lines: Vec<usize>,
    /// A row with too few fields lacks its last ones
    #[arg(long)]
    short_rows: bool,
    /// Keep this column as text, whatever it looks like. Repeatable
    #[arg(long = "text", value_name = "COLUMN")]
    text_columns: Vec<String>,
}

pub fn import(arguments: Import) -> Result<ExitCode, Problem> {
    let Import {
        file,
        output,
        sheet,
        separator,
        decimal,
        dates,
        encoding,
        header_line,
        last_line,
        skipped_lines,
        short_rows,
        text_columns,
    } = arguments;
    let options = Options {
        separator,
        decimal,
        dates,
        encoding,
        sheet,
        header_line,
        last_line,
        skipped_lines,
        short_rows,
        text_columns,
    };
    let (source, target) = (file.display().to_string(), output.display().to_string());
    if !FileKind::of(&target).is_table() {
        return Err(Problem::error("", 0, format!("{target} is no name for a table; end it in .table")));
    }
    if FileKind::of(&source).is_table() {
        return Err(Problem::error(
            "",
            0,
            format!("{source} is a table already; import a CSV file, a TSV file or a workbook"),
        ));
    }
    let bytes = read_up_to(&file, MAX_IMPORTED_BYTES)?;
    let earlier = earlier_table(&output)?;
    let written = import_table(&bytes, &options, earlier.as_ref(), || song_of(&output).unwrap_or_default())
        .map_err(|fault| Problem::error(&source, fault.line.max(1), fault.text))?;

    let mut summary = format!(
        "Imported {} {} into {target}.",
        written.row_count,
        if written.row_count == 1 { "row" } else { "rows" }
    );
    let earlier_text = earlier.as_ref().map(|sheet| sheet.table().text());
    if earlier_text != Some(&written.text) {
        if let Some(text) = earlier_text {
            summary += &format!(" The table as it was is in {}.", keep_replaced(&output, text.as_bytes())?.display());
        }
        write_file(&output, written.text.as_bytes())?;
    }
    let remarks = written.remarks.into_iter().map(|remark| match remark.line {
        0 => Problem::warning(&target, 1, remark.text),
        line => Problem::warning(&source, line, remark.text),
    });
    let mut warnings: Vec<_> = remarks.collect();
    // A formula that was kept may read a row that is gone.
    if earlier.is_some() {
        warnings.extend(
            read_sheet(&output)?
                .problems()
                .into_iter()
                .map(|found| Problem::warning(&target, found.line, found.message)),
        );
    }
    print(&format!("{summary}\n"))?;
    Ok(complain(&warnings))
}

/// A file that does not load may be half merged or of a newer format, so it is never written over.
fn earlier_table(output: &Path) -> Result<Option<Sheet>, Problem> {
    if !output.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(None);
    }
    let refused = |fault: Problem| Problem {
        text: format!("nothing is imported over this table until it loads: {}", fault.text),
        ..fault
    };
    read_sheet(output).map(Some).map_err(refused)
}

/// The song that is named like a chart, in the project that the chart lies in.
fn song_of(chart: &Path) -> Option<Song> {
    let (mut project, chart) = project_around(chart)?;
    let song = project.paths(FileKind::is_sound).find(|song| alike(stem(song), stem(&chart))).unwrap_or("").to_owned();
    let length = if let Media::Ready(sound) = project.sound(&song) { Some(sound.length()) } else { None };
    Some(Song { map: project.tempo(&song, &chart).map(|tempo| tempo.map), length })
}

fn separator(text: &str) -> Result<char, String> {
    match (text, text.parse()) {
        ("comma", _) => Ok(','),
        ("semicolon", _) => Ok(';'),
        ("tab" | "\\t", _) => Ok('\t'),
        (_, Ok(letter)) if !matches!(letter, '"' | '\r' | '\n') => Ok(letter),
        _ => Err("give comma, semicolon, tab or one character".into()),
    }
}

fn mark(text: &str) -> Result<Mark, String> {
    match text {
        "point" | "." => Ok(Mark::Point),
        "comma" | "," => Ok(Mark::Comma),
        _ => Err("give point or comma".into()),
    }
}

fn date_order(text: &str) -> Result<DateOrder, String> {
    match text {
        "day-first" => Ok(DateOrder::DayFirst),
        "month-first" => Ok(DateOrder::MonthFirst),
        _ => Err("give day-first or month-first".into()),
    }
}
