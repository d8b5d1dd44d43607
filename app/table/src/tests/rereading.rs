//! A spliced table and its sheet, held against reading and working out the whole file.

use std::sync::Arc;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{grid, problems, table};
use crate::{Sheet, Splice, Table};

const COLUMNS: &str = "columns = [{ name = 'A', type = 'number' }, { name = 'B', type = 'text' }, \
                       { name = 'C', type = 'number', formula = 'A * 2' }]\n";
const CELLS: [&str; 14] = [
    "A = 1",
    "A = 2.5, B = '曲'",
    "A = '1 1/3', C = 4",
    "a = 3",
    "A = 1, a = 2",
    "A = 'soon'",
    "A = '=C'",
    "A = '=1 + 1', B = '=_name'",
    "A = [1, 2]",
    "B = '''\n{ A = 1 },\n'''",
    "B = '# ], {'",
    "\n    A = 7, # note\n    Stray = 1",
    "B = { deep = 1 }",
    "B = ''",
];
const REACHING_CELLS: [&str; 6] = [
    "A = '=ROW()'",
    "A = '=PREVIOUS(A)'",
    "A = '=NEXT(A, 9)'",
    "B = '=COUNT(*.A)'",
    "B = '=N3.A'",
    "A = '=Other!N1.A'",
];
const SCRAPS: [&str; 16] =
    ["", "", " ", "[", "]", "{", "}", "{},", "\"", "'''", "#", ",", "\n", "\r", "7", "]\nother = [\n"];

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn row(random: &mut Rng) -> String {
    let name = match random.u8(..12) {
        0 => String::new(),
        _ => format!("_name = '{}{}', ", pick(random, &["N", "N", "n"]), random.u8(..30)),
    };
    let cells = if random.u8(..60) == 0 { pick(random, &REACHING_CELLS) } else { pick(random, &CELLS) };
    format!("  {{ {name}{cells} }},{}", pick(random, &["\n", "\n", "\n", "\r\n", " # note\n", "\n  # bar\n", ""]))
}

fn file(random: &mut Rng) -> String {
    let rows: String = (0..random.usize(..16)).map(|_| row(random)).collect();
    let rows = format!("rows = [\n{rows}{}]\n", pick(random, &["", "", "  { A = 9 }\n"]));
    let parts = if random.u8(..10) == 0 { [&rows, COLUMNS] } else { [COLUMNS, &rows] };
    let extra = |random: &mut Rng| if random.u8(..8) == 0 { pick(random, &["colums = 1\n", "x = [1]\n"]) } else { "" };
    let before = extra(random);
    [before, parts[0], parts[1], Some(extra(random)).filter(|after| *after != before).unwrap_or("")].concat()
}

fn random_splice(random: &mut Rng, text: &str) -> Splice {
    if random.u8(..3) == 0 {
        let start = text.floor_char_boundary(random.usize(..text.len()));
        let end = text.floor_char_boundary(start + [0, 0, 1, 2, 9, 99][random.usize(..6)]);
        return Splice { range: start..end, text: pick(random, &SCRAPS).into() };
    }
    let mut lines: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
    for _ in 0..random.usize(1..4) {
        let indented: Vec<_> = (0..lines.len()).filter(|line| lines[*line].starts_with("  {")).collect();
        let Some((&from, &to)) = random.choice(&indented).zip(random.choice(&indented)) else { break };
        match random.u8(..7) {
            0 => drop(lines.remove(from)),
            1 => lines[from] = row(random),
            2 => lines[from].insert_str(0, pick(random, &SCRAPS)),
            3 => lines.insert(to, lines[from].clone()),
            4 => lines.insert(to, row(random)),
            _ => {
                let moved = lines.remove(from);
                lines.insert(to, moved);
            }
        }
    }
    Splice::between(text, &lines.concat())
}

/// All that can be learnt from a sheet, and the places that later edits go by.
fn described(sheet: &Sheet) -> String {
    let table = sheet.table();
    let cell = |cell: &crate::table::Cell| {
        (&table.keys[cell.key as usize], cell.role, cell.shape, cell.start, cell.value, table.source_of(cell))
    };
    let row = |row| {
        let namesakes: Vec<_> = table.rows_named(&table.row_name(row).to_lowercase()).collect();
        (table.rows[row].span, table.row_line(row), namesakes, table.cells_of(row).iter().map(cell).collect::<Vec<_>>())
    };
    let rows: Vec<_> = (0..table.row_count()).map(row).collect();
    let columns: Vec<Vec<_>> = (0..table.columns.len()).map(|column| sheet.grid().column(column).collect()).collect();
    let places = (&table.row_container, &table.column_container, &table.column_spans);
    format!("{:?}", (table.text(), table.columns(), places, rows, grid(sheet), columns, problems(sheet)))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1500, ..ProptestConfig::default() })]

    #[test]
    fn any_splice_gives_what_starting_afresh_gives(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let other = table(&format!("{COLUMNS}rows = [{{ _name = 'N1', A = 5 }}]"));
        let others = &mut |_: &str| Some(Arc::clone(&other));
        let mut sheet = Sheet::evaluate(table(&file(random)), others);
        for _ in 0..12 {
            let mut text = sheet.table().text().to_owned();
            let splice = random_splice(random, &text);
            splice.apply(&mut text);
            let afresh = Table::parse(&text).map(|table| Sheet::evaluate(Arc::new(table), others));
            let spliced = sheet.table().spliced(&splice).map(|table| sheet.following(Arc::new(table), others));
            prop_assert_eq!(spliced.as_ref().map(described), afresh.as_ref().map(described), "{:?}", splice);
            if let (Ok(spliced), Ok(afresh)) = (&spliced, &afresh) {
                prop_assert!(afresh.reads().iter().all(|name| spliced.reads().contains(name)));
            }
            sheet = spliced.unwrap_or(sheet);
        }
    }
}

#[test]
fn only_the_rows_that_differ_are_read_and_worked_out_again() {
    let row = |number: &usize| format!("  {{ _name = 'N{number}', A = '={number} + 1' }},\n");
    let file = |numbers: &[usize]| format!("{COLUMNS}rows = [\n{}]\n", numbers.iter().map(row).collect::<String>());
    let numbers: Vec<_> = (0..100).collect();
    let before = super::sheet(&file(&numbers));
    let redone = |change: fn(&mut Vec<usize>)| {
        let mut numbers = numbers.clone();
        change(&mut numbers);
        let table = before.table().spliced(&Splice::between(before.table().text(), &file(&numbers))).unwrap();
        let after = before.following(Arc::new(table), &mut |_| None);
        let is_shared = |row: usize, number: usize| {
            number < 100 && std::ptr::eq(after.value(row, 2).unwrap(), before.value(number, 2).unwrap())
        };
        numbers.iter().zip(0..).filter(|(number, row)| !is_shared(*row, **number)).map(|(_, row)| row).collect()
    };
    let cases: [Vec<usize>; 5] = [
        redone(|numbers| numbers[50] = 500),
        redone(|numbers| numbers.insert(0, 500)),
        redone(|numbers| numbers[3..90].rotate_left(1)),
        redone(|numbers| numbers[3..90].rotate_right(1)),
        redone(|numbers| numbers.retain(|number| number % 30 != 1)),
    ];
    assert_eq!(cases, [vec![50], vec![0], vec![89], vec![3], vec![]]);
}

#[test]
fn a_table_that_was_spliced_from_another_is_worked_out_afresh() {
    let [one, two] = ["1", "2"].map(|first| super::sheet(&format!("{COLUMNS}rows = [{{ A = {first} }}, {{ A = 3 }}]")));
    let table = two.table().spliced(&two.table().set_cell(1, 0, "4").unwrap()).unwrap();
    assert_eq!(grid(&one.following(Arc::new(table), &mut |_| None)), [["", "2", "", "4"], ["", "4", "", "8"]]);
}
