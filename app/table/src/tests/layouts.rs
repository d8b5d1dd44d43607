//! Random tables in random layouts, held against the `toml` crate.

mod batches;
mod columns;

use std::sync::Arc;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::table;
use crate::{Column, ColumnKind, Sheet, Table};

const COLUMNS: [&str; 3] = ["A", "b c", "曲"];
const VALUES: [&str; 10] = [
    "7",
    "0x1F",
    "1_000",
    "-2.5",
    "true",
    "'a, ] # }'",
    r#""\u00e9 \" b""#,
    "'''\nx\ny'''",
    "\"\"\"a\\\n  b\"\"\"",
    "'=1'",
];
const TYPED: [&str; 6] = ["", "", "x", "'=1", "it's \"so\"\\\n#", "=A"];

/// Each row's name and sources.
type Rows = Vec<Vec<String>>;

struct Writer(Rng);

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.usize(..choices.len())]
    }

    fn gap(&mut self) -> &'static str {
        self.pick(&["", " ", " ", "\n", "\n\t", " # note, ]\n  "])
    }

    fn line_end(&mut self) -> &'static str {
        self.pick(&["\n", "\n", "\n\n", " # note, ]\n", "\n# note, ]\n  "])
    }

    fn pair(&mut self, key: &str, value: &str) -> String {
        let can_be_bare = key.bytes().all(|byte| byte.is_ascii_graphic());
        let quote = self.pick(&["\"", "'", "", ""][..if can_be_bare { 4 } else { 2 }]);
        format!("{quote}{key}{quote}{}{value}", self.pick(&[" = ", "=", "\t=  "]))
    }

    fn separated(&mut self, items: Vec<String>) -> String {
        let mut text = self.gap().to_owned();
        for (index, item) in items.iter().enumerate() {
            let comma = if index + 1 < items.len() || self.0.bool() { "," } else { "" };
            text.extend([item.as_str(), if self.0.u8(..4) == 0 { self.gap() } else { "" }, comma, self.gap()]);
        }
        text
    }

    /// Adds the records to the top level or, as sections, after it.
    fn records(&mut self, key: &str, mut records: Vec<Vec<String>>, top: &mut Vec<String>, sections: &mut String) {
        records.iter_mut().for_each(|pairs| self.0.shuffle(pairs));
        if self.0.bool() {
            let inline = records.into_iter().map(|pairs| format!("{{{}}}", self.separated(pairs))).collect();
            let list = format!("[{}]", self.separated(inline));
            return top.push(self.pair(key, &list));
        }
        for pairs in records {
            for line in [format!("[[{0}{key}{0}]]", self.pick(&["", " ", "'"]))].into_iter().chain(pairs) {
                sections.extend([&line, self.line_end()]);
            }
        }
    }

    fn row(&mut self) -> Vec<String> {
        let keys: Vec<_> = ["_name"].into_iter().chain(COLUMNS).filter(|_| self.0.u8(..3) > 0).collect();
        let values: Vec<_> = keys.iter().map(|_| self.pick(&VALUES)).collect();
        keys.into_iter().zip(values).map(|(key, value)| self.pair(key, value)).collect()
    }

    fn file(&mut self) -> String {
        let columns = COLUMNS.map(|name| vec![self.pair("name", &format!("'{name}'")), self.pair("type", "'text'")]);
        let mut lists = [("columns", columns.to_vec()), ("rows", (0..self.0.usize(..4)).map(|_| self.row()).collect())];
        self.0.shuffle(&mut lists);
        let (mut top, mut sections) = (vec![self.pair("format", "1")], String::new());
        for (key, records) in lists {
            self.records(key, records, &mut top, &mut sections);
        }
        self.0.shuffle(&mut top);
        let top: String = top.into_iter().map(|line| line + self.line_end()).collect();
        let text =
            format!("{}{top}{sections}{}", self.pick(&["", "\u{feff}"]), self.pick(&["", "", "[tool]\nrows = 1\n"]));
        (if self.0.bool() { text.trim_end() } else { &text }).replace('\n', self.pick(&["\n", "\r\n"]))
    }
}

fn rows_of(table: &Table) -> Rows {
    let sources = |row| (0..table.columns().len()).map(move |column| table.source(row, column));
    (0..table.row_count())
        .map(|row| [table.row_name(row).to_owned()].into_iter().chain(sources(row)).collect())
        .collect()
}

fn rows_by_toml_crate(text: &str) -> Rows {
    let file: toml::Table = text.parse().unwrap_or_else(|error| panic!("{error} in\n{text}"));
    let list = |key| file.get(key).and_then(toml::Value::as_array).into_iter().flatten();
    let keys = || ["_name"].into_iter().chain(list("columns").map(|column| column["name"].as_str().unwrap()));
    let source = |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    list("rows").map(|row| keys().map(|key| row.get(key).map(source).unwrap_or_default()).collect()).collect()
}

/// Makes one edit to the table and the same one to `rows`.
fn random_edit(writer: &mut Writer, table: &Table, rows: &mut Rows) -> crate::Splice {
    let (row, width) = (writer.0.usize(..=rows.len()), table.columns().len());
    let (column, typed, name) = (writer.0.usize(..width), writer.pick(&TYPED), table.unused_row_name("Row 1"));
    let edit = match writer.0.u8(..8) {
        0 => {
            rows.iter_mut().for_each(|row| row.push(String::new()));
            table.add_column(Column::new(format!("Column {width}"), ColumnKind::Text))
        }
        _ if row == rows.len() || writer.0.u8(..5) == 0 => {
            rows.insert(row, vec![String::new(); width + 1]);
            (rows[row][0], rows[row][column + 1]) = (name.clone(), typed.into());
            table.insert_row(row, &name, &[(column, typed.into())])
        }
        1 | 2 => {
            rows.remove(row);
            table.remove_row(row)
        }
        3 => {
            rows[row][0] = name.clone();
            table.rename_row(row, &name)
        }
        _ => {
            rows[row][column + 1] = typed.into();
            table.set_cell(row, column, typed)
        }
    };
    edit.unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..ProptestConfig::default() })]

    #[test]
    fn every_layout_reads_as_in_the_toml_crate(seed: u64) {
        let text = Writer(Rng::with_seed(seed)).file();
        prop_assert_eq!(rows_of(&table(&text)), rows_by_toml_crate(&text), "{}", text);
    }

    #[test]
    fn edits_do_what_they_say_and_undo_to_the_byte(seed: u64) {
        let mut writer = Writer(Rng::with_seed(seed));
        let original = writer.file();
        let style = |text: &str| {
            let has_bare_newline = text.replace("\r\n", "").contains('\n');
            (text.matches("# note, ]").count(), text.starts_with('\u{feff}'), has_bare_newline && text.contains('\r'))
        };
        let (mut text, mut rows, mut inverses) = (original.clone(), rows_by_toml_crate(&original), Vec::new());
        for _ in 0..8 {
            let before = table(&text);
            inverses.push(random_edit(&mut writer, &before, &mut rows).apply(&mut text));
            prop_assert_eq!(&rows_by_toml_crate(&text), &rows, "{}\nbecame\n{}", before.text(), text);
            prop_assert_eq!(style(&text), style(&original), "{}\nbecame\n{}", before.text(), text);
        }
        for inverse in inverses.iter().rev() {
            inverse.apply(&mut text);
        }
        prop_assert_eq!(text, original);
    }

    #[test]
    fn mangled_text_loads_only_if_it_is_toml(seed: u64) {
        let mut writer = Writer(Rng::with_seed(seed));
        let original = writer.file();
        for _ in 0..20 {
            let mut text = original.clone();
            let start = text.floor_char_boundary(writer.0.usize(..text.len()));
            let end = text.floor_char_boundary(start + [0, 1, 2, 9, 999][writer.0.usize(..5)]);
            text.replace_range(start..end, writer.pick(&["", " ", "[", "]", "{", "}", "\"", "'", "=", ",", "\n", "\r", "é", "\\"]));
            match Table::parse(&text) {
                Ok(loaded) => {
                    prop_assert!(text.parse::<toml::Table>().is_ok(), "{}", text);
                    let found = Sheet::evaluate(Arc::new(loaded), &mut |_| None).problems();
                    prop_assert!(found.iter().all(|problem| problem.line <= text.lines().count()));
                }
                Err(error) => {
                    prop_assert!(error.line <= text.lines().count() + 1);
                    let blames_syntax = error.cause.contains("; expected");
                    prop_assert!(!blames_syntax || text.parse::<toml::Table>().is_err(), "{}", text);
                }
            }
        }
    }
}
