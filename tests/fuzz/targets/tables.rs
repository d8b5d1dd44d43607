//! Tables: reading, editing, working out, merging and importing them.

use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_table::import::{Imported, Options};
use beatwright_table::merge::{Format, Side, merge};
use beatwright_table::{Diff, Sheet, Splice, Table};

use super::bench::thinned;
use super::versions::versions;
use super::{Bench, Target};

const SOURCES: &[&str] = &["app/table/src"];
pub const TABLE: Target = Target { name: "table", check: check_table, seeds: tables, sources: SOURCES };
pub const MERGE: Target = Target { name: "merge", check: check_merge, seeds: tables, sources: SOURCES };
pub const FORMULA: Target =
    Target { name: "formula", check: check_formula, seeds: formulas, sources: &["app/table/src/formula"] };
pub const IMPORT: Target =
    Target { name: "import", check: check_import, seeds: exports, sources: &["app/table/src/import"] };

const EVERY_TYPE: &str = r##"format = 1
columns = [
  { name = "A", type = "number" },
  { name = "B", type = "text" },
  { name = "C", type = "integer", formula = "ROUND(A * 2)" },
  { name = "On", type = "bool" },
  { name = "Kinds", type = "choices", options = ["Easy", "Hard"] },
  { name = "Tint", type = "color" },
  { name = "Link", type = "row", table = "Other" },
]
rows = [
  # First
  { _name = "One", A = 1, B = "é曲", On = true, Kinds = "Easy, Hard", Link = "Two" },
  { _name = "Two", A = "1 1/3", B = "=_name & A", Tint = "#ff8800" },
  { _name = "Three", A = -2.5, C = 9007199254740993, Kinds = ["Hard"] },
  { _name = "Four", A = "=SUM(Other!*.A)" },
]
"##;
const IN_SECTIONS: &str = "format = 1\r\n[[columns]]\r\nname = \"A\"\r\ntype = \"number\"\r\n\r\n[[rows]]\r\n\
                           _name = \"One\"\r\nA = 1 # why\r\n\r\n[[rows]]\r\n_name = \"Two\"\r\nA = \"=One.A\"\r\n";

fn tables(bench: &Bench) -> Vec<Vec<u8>> {
    let short = bench.texts(&["table"]).map(|text| thinned(&text)).filter(|text| text.len() < 2500);
    short.chain([EVERY_TYPE.into(), IN_SECTIONS.into()]).map(String::into_bytes).collect()
}

fn formulas(bench: &Bench) -> Vec<Vec<u8>> {
    let manual = bench.files("docs", &["md"]).into_iter().filter(|(path, _)| path == "tables.md");
    let manual = String::from_iter(manual.filter_map(|(_, text)| String::from_utf8(text).ok()));
    let examples = manual.lines().flat_map(|line| line.split('`').skip(1).step_by(2));
    let own = ["SUMIF(*.A, \">1\", *.C) / Link.A ^ 2", "IF(On, B & Two.B, PREVIOUS(A, 0.5) - -3)", "Other!One.A"];
    examples.chain(own).map(|formula| formula.trim_start_matches('=').into()).collect()
}

fn exports(_: &Bench) -> Vec<Vec<u8>> {
    let sheet = sheet_of(Table::parse(&EVERY_TYPE.replace("9007199254740993", "3")).unwrap());
    let typed = [
        "Prices\n\nName;Cost;Day;Share\n\"a;b\";1.234,50 €;31.01.2024;5 %\nc;-2,5;01.02.2024;(3)\nTotal;1.232;;\n",
        "sep=,\r\nBeat,Lane,Hold,Difficulty\r\n0,1,,Easy\r\n1 1/3,2,1e-2,\"Easy, Hard\"\r\n",
    ];
    let written = ["csv", "tsv", "xlsx"].map(|ending| sheet.to_file(ending).unwrap());
    written.into_iter().chain(typed.map(Vec::from)).collect()
}

fn others() -> impl FnMut(&str) -> Option<Arc<Table>> {
    thread_local!(static OTHER: Arc<Table> = Table::parse(&EVERY_TYPE.replace("SUM(Other!*.A)", "4")).unwrap().into());
    |name| (name == "Other").then(|| OTHER.with(Arc::clone))
}

pub fn sheet_of(table: Table) -> Sheet {
    Sheet::evaluate(Arc::new(table), &mut others())
}

/// All that can be seen of a sheet.
fn contents(sheet: &Sheet) -> impl PartialEq + std::fmt::Debug {
    let table = sheet.table();
    let row = |row| {
        let cells = (0..table.columns().len()).map(|column| (table.source(row, column), sheet.value(row, column)));
        (table.row_name(row), table.row_line(row), Vec::from_iter(cells))
    };
    (table.text(), table.columns(), Vec::from_iter((0..table.row_count()).map(row)), sheet.problems())
}

/// Gives the sheet after a splice, once that has proved the same as reading the new text afresh.
fn spliced(sheet: &Sheet, splice: &Splice) -> Option<Sheet> {
    let (quick, fresh) = (sheet.table().spliced(splice), Table::parse(&splice.applied_to(sheet.table().text())));
    assert_eq!(quick.as_ref().err(), fresh.as_ref().err());
    let (quick, fresh) = (sheet.following(quick.ok()?.into(), &mut others()), sheet_of(fresh.ok()?));
    assert_eq!(contents(&quick), contents(&fresh));
    Some(quick)
}

fn check_table(_: &Bench, input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    let [old, new, _] = versions(text);
    let Ok(sheet) = Table::parse(&old).map(sheet_of) else { return };
    spliced(&sheet, &Splice::between(&old, &new));
    let _ = (sheet.to_json(), sheet.to_csv());
    let (table, choice) = (sheet.table(), input.len());
    let [row, column] = [table.row_count(), table.columns().len()].map(|count| choice % count.max(1));
    let (edit, rows_then) = match choice / 7 % 5 {
        0 => (table.set_cell(row, column, "=1"), table.row_count()),
        1 => (table.set_cell(row, column, ""), table.row_count()),
        2 => (table.insert_row(row, "New", &[]), table.row_count() + 1),
        3 => (table.remove_row(row), table.row_count().saturating_sub(1)),
        _ => (table.move_column(column, 0), table.row_count()),
    };
    if let Ok(edit) = edit {
        assert_eq!(spliced(&sheet, &edit).expect("an edit leaves a table").table().row_count(), rows_then);
    }
}

fn check_formula(_: &Bench, input: &[u8]) {
    let Ok(formula) = str::from_utf8(input) else { return };
    thread_local!(static SHEET: Sheet = sheet_of(Table::parse(EVERY_TYPE).unwrap()));
    SHEET.with(|sheet| {
        let column = input.len() % 3;
        let edit = sheet.table().set_cell(1, column, &format!("={formula}")).expect("any formula can be typed");
        match spliced(sheet, &edit).expect("an edit leaves a table").value(1, column) {
            Ok(Value::Number(number)) => assert!(number.is_finite()),
            Ok(_) => {}
            Err(cause) => assert!(!cause.is_empty()),
        }
    });
}

fn check_merge(_: &Bench, input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    let [ancestor, ours, theirs] = versions(text);
    let Ok(merged) = merge(Format::Table, &ancestor, &ours, &theirs) else { return };
    let Ok([before, our_table, _]) = <[_; 3]>::try_from(Vec::from_iter(
        [&ancestor, &ours, &theirs].into_iter().filter_map(|text| Table::parse(text).ok()),
    )) else {
        return;
    };
    for side in Side::BOTH {
        let settled = merged.marked.side(side);
        assert_eq!(Table::parse(&settled).err(), None, "{side:?} is\n{settled}");
    }
    Diff::between(&before, &our_table).to_text();
    for (one, other) in [(&ours, &ancestor), (&ancestor, &ours), (&ours, &ours)] {
        let alone = merge(Format::Table, &ancestor, one, other).expect("tables merge").marked;
        assert!(alone.conflicts().is_empty(), "one side's changes conflict:\n{}", alone.text());
        let lost = Diff::between(&our_table, &Table::parse(&alone.text()).expect("a merge gives a table"));
        assert!(lost.is_empty(), "merged with nothing, it differs:\n{}", lost.to_text());
    }
}

fn check_import(_: &Bench, input: &[u8]) {
    let import = |bytes: &[u8], earlier: Option<&Sheet>| {
        let written = Imported::read(bytes, &Options::default(), earlier)?.write_in_order()?;
        let sheet = sheet_of(Table::parse(&written.text).expect("an import gives a table"));
        assert_eq!(sheet.table().row_count(), written.row_count);
        Ok::<_, beatwright_table::import::Remark>(sheet)
    };
    let Ok(sheet) = import(input, None) else { return };
    assert_eq!(sheet.problems().iter().find(|problem| problem.is_error), None, "{}", sheet.table().text());
    let again = import(input, Some(&sheet)).expect("a file can be imported over its own table");
    assert_eq!(again.to_json(), sheet.to_json());
}
