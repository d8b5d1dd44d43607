//! Workbooks.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet, XlsxError};
use zip::write::SimpleFileOptions;

use super::*;

fn workbook(fill: impl Fn(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet()).unwrap();
    workbook.save_to_buffer().unwrap()
}

fn date(sheet: &mut Worksheet, row: u32, column: u16) -> Result<&mut Worksheet, XlsxError> {
    sheet.write_with_format(row, column, &ExcelDateTime::from_ymd(2024, 1, 3)?, &Format::new().set_num_format("d-mmm"))
}

#[test]
fn a_workbook_gives_what_the_clean_text_does() {
    let bytes = workbook(|sheet| {
        sheet.merge_range(0, 1, 0, 5, "Groove, draft 2", &Format::new())?;
        sheet.write_row(2, 1, ["beat ", "Lane", "Difficulty", "Added", "Done"])?;
        sheet.write_column(3, 1, [0.1 + 0.2, 4.0 / 3.0])?.write(6, 1, Formula::new("=2*4").set_result("8"))?;
        sheet.write(3, 2, 1)?.write(4, 2, " 2")?.write(6, 2, 3.0)?;
        sheet.merge_range(3, 3, 4, 3, "hard", &Format::new())?;
        date(sheet, 3, 4)?.write(4, 5, true)
    });
    let clean = "Beat,Lane,Difficulty,Added,Done\n0.3,1,Hard,2024-01-03,\n4/3,2,Hard,,true\n8,3,,,\n";
    assert_eq!(text(bytes), text(clean));
}

#[test]
fn a_fraction_that_became_a_date_and_an_error_are_refused() {
    let dated = workbook(|sheet| date(sheet.write_row(0, 0, ["Beat", "Lane"])?.write(1, 1, 1)?, 1, 0));
    assert!(refusal(dated).starts_with("line 2: column \"Beat\": \"2024-01-03\" is a date among numbers"));
    let broken = workbook(|sheet| sheet.write(0, 0, "A")?.write(4, 0, Formula::new("=1/0").set_result("#DIV/0!")));
    assert!(refusal(broken).starts_with("line 5: column \"A\": \"#DIV/0!\""));
}

#[test]
fn of_several_filled_sheets_one_is_to_be_chosen() {
    let mut book = Workbook::new();
    book.add_worksheet().set_name("Empty").unwrap();
    book.add_worksheet().set_name("First").unwrap().write_column(0, 0, ["A", "x"]).unwrap();
    book.add_worksheet().set_name("Lists").unwrap().set_hidden(true).write_column(0, 0, ["A", "z"]).unwrap();
    book.add_worksheet().set_name("Read me").unwrap().write(0, 0, "Ask before changing anything").unwrap();
    assert_eq!(column(&text(book.save_to_buffer().unwrap()), "A"), "text: x");
    book.add_worksheet().set_name("Second").unwrap().write_column(0, 0, ["A", "y"]).unwrap();
    let bytes = book.save_to_buffer().unwrap();
    assert!(refusal(&bytes).ends_with("\"Read me\", \"Second\" with --sheet"));
    let choose = |name: &str| import(&bytes, &Options { sheet: Some(name.into()), ..Options::default() }, None);
    assert_eq!(column(&choose("second").unwrap().text, "A"), "text: y");
    assert_eq!(column(&choose("3").unwrap().text, "A"), "text: z");
    assert!(choose("Third").unwrap_err().text.starts_with("there is no sheet \"Third\""));
}

#[test]
fn a_cell_in_the_far_corner_is_named_and_takes_no_room() {
    let bytes =
        workbook(|sheet| sheet.write_row(0, 0, ["A", "B"])?.write_row(1, 0, [1, 2])?.write(1_048_575, 16_383, 5));
    assert!(refusal(bytes).starts_with("line 1048576: \"5\" is in column 16384"));
}

#[test]
fn an_open_document_is_read_unless_it_repeats_its_cells_past_the_limit() {
    let document = |rows: usize, columns: usize| {
        let content = format!(
            r#"<office:document-content><table:table table:name="One">
            <table:table-row><table:table-cell office:value-type="string"><text:p>A</text:p></table:table-cell></table:table-row>
            <table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="{columns}"
              office:value-type="float" office:value="7"/><table:table-cell table:number-columns-repeated="1000"/></table:table-row>
            <table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>
            </table:table></office:document-content>"#
        );
        let parts = [
            ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
            ("META-INF/manifest.xml", "<manifest:manifest/>".to_owned()),
            ("content.xml", content.lines().map(str::trim).collect::<Vec<_>>().join(" ").replace("> <", "><")),
        ];
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in parts {
            archive.start_file(name, SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    };
    assert_eq!(column(&text(document(2, 1)), "A"), "integer: 7 | 7");
    assert_eq!(refusal(document(1_000_000, 90)), "the file is over the limit of 10000000 cells");
}

#[test]
fn an_archive_that_is_cut_short_or_unpacks_too_far_is_refused() {
    let whole = workbook(|sheet| sheet.write(0, 0, "A"));
    assert!(refusal(&whole[..whole.len() / 2]).starts_with("it cannot be read as a workbook"));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("xl/worksheets/sheet1.xml", SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    let spaces = vec![b' '; 1 << 20];
    (0..257).for_each(|_| archive.write_all(&spaces).unwrap());
    assert_eq!(refusal(archive.finish().unwrap().into_inner()), "unpacked, it is over the limit of 256 MiB");
}
