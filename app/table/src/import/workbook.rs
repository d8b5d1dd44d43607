//! Excel's and LibreOffice's workbooks.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Dimensions, ExcelDateTime, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsx};
use zip::ZipArchive;

use super::cell::{Raw, Record, check_cell_count, check_record_count};
use super::{EXPORT_MARKER, Remark};
use crate::{MAX_IMPORTED_BYTES, names};

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

type Workbook<'b> = Sheets<Cursor<&'b [u8]>>;

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

type Records = (Vec<Record<'static>>, Option<Remark>);

/// As [`records`]. The reader panics on some damaged files.
pub(super) fn guarded_records(bytes: &[u8], wanted: Option<&str>) -> Result<Records, Remark> {
    std::panic::catch_unwind(|| records(bytes, wanted)).unwrap_or_else(|_| Err(unreadable("it is damaged")))
}

/// The rows of the wanted sheet or, without one, of the only visible sheet that has a table.
fn records(bytes: &[u8], wanted: Option<&str>) -> Result<Records, Remark> {
    let mut workbook = open(bytes)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let names = sheets.iter().map(|sheet| sheet.name.as_str());
    let choices = names.clone().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ");
    if let Some(wanted) = wanted {
        let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1);
        let sheet = names::position(names, wanted).or_else(by_number).and_then(|index| sheets.get(index));
        let missing = || Remark::new(0, format!("there is no sheet \"{wanted}\"; choose from {choices}"));
        return Ok((sheet_records(&mut workbook, &sheet.ok_or_else(missing)?.name)?, None));
    }
    let several =
        || Remark::new(0, format!("several sheets have something in them; choose from {choices} with --sheet"));
    let (mut table, mut notes) = (None, Vec::new());
    for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        match sheet_records(&mut workbook, &sheet.name)? {
            records if records.is_empty() => {}
            records if is_prose(&records) => notes.push(records),
            _ if table.is_some() => return Err(several()),
            records => table = Some((&sheet.name, records)),
        }
    }
    match table {
        Some((name, records)) => {
            let remark = format!("the sheet \"{name}\" is imported; the others are taken for notes");
            Ok((records, (!notes.is_empty()).then(|| Remark::new(0, remark))))
        }
        None if notes.len() > 1 => Err(several()),
        None => Ok((notes.pop().unwrap_or_default(), None)),
    }
}

/// Whether a sheet is a page of notes: a few lone cells, most of them sentences.
fn is_prose(records: &[Record<'_>]) -> bool {
    const MOST_LINES: usize = 50;
    let is_sentence = |record: &&Record<'_>| record.filled().any(|cell| cell.text().split(' ').count() > 2);
    records.len() <= MOST_LINES
        && records.iter().all(|record| record.width() == 1)
        && 2 * records.iter().filter(is_sentence).count() >= records.len()
}

fn unreadable(cause: impl Display) -> Remark {
    Remark::new(0, format!("it cannot be read as a workbook: {cause}"))
}

fn open(bytes: &[u8]) -> Result<Workbook<'_>, Remark> {
    let file = Cursor::new(bytes);
    if bytes.starts_with(COMPOUND_FILE) {
        // An xlsx file that has a password is wrapped in the old format, and only its own reader says so.
        return Xls::new(file.clone()).map(Sheets::Xls).map_err(|error| match Xlsx::new(file) {
            Err(locked @ calamine::XlsxError::Password) => unreadable(locked),
            _ => unreadable(error),
        });
    }
    let mut archive = ZipArchive::new(file.clone()).map_err(unreadable)?;
    check_unpacked_size(&mut archive)?;
    if let Ok(content) = archive.by_name("content.xml") {
        check_cell_count(open_document_cells(&io::read_to_string(content).map_err(unreadable)?))?;
        Ods::new(file).map(Sheets::Ods).map_err(unreadable)
    } else {
        Xlsx::new(file).map(Sheets::Xlsx).map_err(unreadable)
    }
}

/// What an archive says of its size may be untrue, so its parts are unpacked once with nothing kept.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), Remark> {
    let too_large = || Remark::new(0, format!("unpacked, it is over the limit of {} MiB", MAX_UNPACKED_BYTES >> 20));
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        if part.size() > left {
            return Err(too_large());
        }
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// How many cells the filled parts of an ods file's sheets span. A few bytes can repeat a row a million times, and the
/// reader takes room for all of them before any can be counted.
fn open_document_cells(xml: &str) -> usize {
    let repeats = |element: &str, attribute: &str| {
        let value = element.split('>').next().and_then(|tag| tag.split_once(attribute)?.1.split(['"', '\'']).nth(1));
        value.and_then(|count| count.parse::<usize>().ok()).unwrap_or(1)
    };
    let reach = |elements: std::str::Split<'_, &str>, attribute: &str| {
        let ends = elements.skip(1).scan(0_usize, |end, element| {
            *end = end.saturating_add(repeats(element, attribute));
            Some((*end, element))
        });
        ends.filter(|(_, element)| element.contains("office:value-type")).last().map_or(0, |(end, _)| end)
    };
    let area = |sheet: &str| {
        let rows = sheet.split("<table:table-row");
        let width = rows.clone().map(|row| reach(row.split("<table:table-cell"), "columns-repeated")).max();
        width.unwrap_or(0).saturating_mul(reach(rows, "rows-repeated"))
    };
    xml.split("<table:table ").map(area).fold(0, usize::saturating_add)
}

fn sheet_records(workbook: &mut Workbook<'_>, name: &str) -> Result<Vec<Record<'static>>, Remark> {
    let is_export = workbook.defined_names().iter().any(|(name, _)| name == EXPORT_MARKER);
    let mut cells = Cells::default();
    if let Sheets::Xlsx(workbook) = workbook {
        // Cell by cell, since a whole range takes room for every gap between far corners.
        let mut reader = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
            match cell.value.into() {
                Data::Empty if cell.formula.is_some() => cells.put(cell.pos, Raw::Uncalculated)?,
                data => cells.put(cell.pos, raw(data, is_export))?,
            }
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            cells.put((top + row as u32, left + column as u32), raw(data.clone(), is_export))?;
        }
    }
    let merged = match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(unreadable)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(unreadable)?,
        _ => Vec::new(),
    };
    merged.into_iter().try_for_each(|region| cells.fill_down(region))?;
    let mut next_row = 0;
    let record = |(row, cells): (u32, _)| {
        let follows_gap = row as usize > std::mem::replace(&mut next_row, row as usize + 1);
        Record { line: row as usize + 1, follows_gap, cells }
    };
    Ok(cells.rows.into_iter().map(record).collect())
}

#[derive(Default)]
struct Cells {
    rows: BTreeMap<u32, Vec<Raw<'static>>>,
    count: usize,
    /// A workbook stores a text once however many cells show it.
    text_bytes: usize,
}

impl Cells {
    fn put(&mut self, (row, column): (u32, u32), cell: Raw<'static>) -> Result<(), Remark> {
        if !cell.is_filled() {
            return Ok(());
        }
        if let Raw::Typed(text) | Raw::Verbatim(text) = &cell {
            self.text_bytes += text.len();
        }
        if self.text_bytes > MAX_IMPORTED_BYTES {
            return Err(Remark::new(0, format!("its text is over the limit of {} MiB", MAX_IMPORTED_BYTES >> 20)));
        }
        let (cells, width) = (self.rows.entry(row).or_default(), column as usize + 1);
        self.count += width.saturating_sub(cells.len()).max(1);
        check_cell_count(self.count)?;
        cells.resize(width.max(cells.len()), Raw::Empty);
        cells[width - 1] = cell;
        check_record_count(self.rows.len())
    }

    /// A cell that is merged over several rows belongs to each of them.
    fn fill_down(&mut self, Dimensions { start: (top, column), end: (bottom, _) }: Dimensions) -> Result<(), Remark> {
        let Some(cell) = self.rows.get(&top).and_then(|cells| cells.get(column as usize)).cloned() else {
            return Ok(());
        };
        let rows: Vec<_> = self.rows.range(top..=bottom.max(top)).map(|(row, _)| *row).skip(1).collect();
        rows.into_iter().try_for_each(|row| self.put((row, column), cell.clone()))
    }
}

fn raw(data: Data, is_export: bool) -> Raw<'static> {
    // A whole number with more digits than a spreadsheet keeps is exported as text.
    let is_long_number =
        |text: &str| text.len() > 15 && text.parse::<i64>().is_ok_and(|whole| whole.to_string() == text);
    match data {
        Data::Empty => Raw::Empty,
        Data::Int(whole) => Raw::Typed(whole.to_string().into()),
        Data::Float(float) => Raw::Number(float),
        Data::String(text) if is_export && !text.is_empty() && !is_long_number(&text) => Raw::Verbatim(text.into()),
        Data::String(text) => Raw::of(text.into(), false),
        Data::Bool(on) => Raw::Bool(on),
        Data::DateTime(moment) => Raw::Date(in_iso(&moment).into()),
        Data::DateTimeIso(text) => Raw::Date(text.trim_end_matches("T00:00:00").replace('T', " ").into()),
        Data::DurationIso(text) => {
            Raw::Date(text.trim_start_matches("PT").trim_end_matches('S').replace(['H', 'M'], ":").into())
        }
        Data::Error(error) => Raw::Typed(error.to_string().into()),
    }
}

fn in_iso(moment: &ExcelDateTime) -> String {
    let clock = |millis: u64| {
        let time = format!("{:02}:{:02}:{:02}", millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60);
        if millis.is_multiple_of(1000) { time } else { format!("{time}.{:03}", millis % 1000) }
    };
    let (days, millis) = (moment.as_f64(), |days: f64| (days.abs() * 86_400_000.0).round() as u64);
    if moment.is_duration() || days < 1.0 {
        return format!("{}{}", if days < 0.0 { "-" } else { "" }, clock(millis(days)));
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    match millis(days.fract()) % 86_400_000 {
        0 => format!("{year}-{month:02}-{day:02}"),
        time => format!("{year}-{month:02}-{day:02} {}", clock(time)),
    }
}
