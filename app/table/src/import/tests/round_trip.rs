//! Seeded properties: what is exported comes back, and no file makes an import panic or write a broken table.

use beatwright_plugin::Value;
use beatwright_time::Fraction;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Anchor, Column, ColumnKind};

fn pieces(most: usize) -> impl Strategy<Value = String> {
    let all = "a|Total|é|e\u{301}|夜|0|1|007|234|.|,|;|\t|\n|\r\n|\"|'|=|+|-|@|/| |\u{a0}|%|e|TRUE|#N/A|n/a|# |Jan|2024-01-02|#ff8800|sep=|_x000D_";
    prop::collection::vec(prop::sample::select(all.split('|').collect::<Vec<_>>()), 0..most)
        .prop_map(|pieces| pieces.concat())
}

fn row() -> impl Strategy<Value = Vec<String>> {
    let number = (-2_000_000..2_000_000_i64, prop::sample::select(vec![1, 3, 7, 8, 48, 192, 1000]));
    let number = number.prop_map(|(above, below)| Fraction::new(above, below).unwrap().to_string());
    let whole = prop_oneof![-2000..2000_i64, -i64::MAX..i64::MAX].prop_map(|whole| whole.to_string());
    let maybe = |cell: BoxedStrategy<String>| prop::option::weighted(0.8, cell).prop_map(Option::unwrap_or_default);
    let text = || pieces(4).prop_map(|text| if text.starts_with('=') { format!("'{text}") } else { text }).boxed();
    vec![
        maybe(text()),
        maybe(number.boxed()),
        maybe(whole.boxed()),
        maybe(any::<bool>().prop_map(|on| on.to_string()).boxed()),
        maybe(text()),
    ]
}

fn table_of(rows: &[(String, Vec<String>)]) -> Sheet {
    let kinds = [
        ("=A", ColumnKind::Text),
        ("2", ColumnKind::Number),
        ("C;", ColumnKind::Integer),
        ("D", ColumnKind::Bool),
        ("E e", ColumnKind::Text),
    ];
    let mut text = Table::new_text(&kinds.map(|(name, kind)| Column::new(name, kind)));
    let table = Table::parse(&text).unwrap();
    let mut batch = table.batch();
    for (name, cells) in rows {
        let name = if name.trim().is_empty() { "x" } else { name };
        batch.insert(Anchor::Start, name, &cells.iter().cloned().enumerate().collect::<Vec<_>>()).unwrap();
    }
    batch.finish().unwrap().apply(&mut text);
    sheet(&text)
}

/// The names and values. A colour and the text that spells it count as one.
fn contents(sheet: &Sheet) -> Vec<Vec<Value>> {
    let table = sheet.table();
    let plain = |value: &Value| if let Value::Color(color) = value { color.to_string().into() } else { value.clone() };
    let header = table.columns().iter().map(|column| column.name.as_str().into()).collect();
    let values = |row| (0..table.columns().len()).map(move |column| plain(sheet.value(row, column).unwrap()));
    let rows = (0..table.row_count()).map(|row| values(row).chain([table.row_name(row).into()]).collect());
    [header].into_iter().chain(rows).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_export_comes_back_with_the_same_names_and_values(rows in prop::collection::vec((pieces(3), row()), 0..6)) {
        let original = table_of(&rows);
        for format in ["csv", "tsv", "xlsx"] {
            let back = sheet(&text(original.to_file(format).unwrap()));
            prop_assert_eq!(contents(&back), contents(&original), "{}", format);
        }
    }

    #[test]
    fn any_text_is_refused_or_gives_a_table_without_errors(header in prop::sample::select(vec!["", "A,B\n", "A\n", "beat;lane\n"]), rest in pieces(24)) {
        match import(format!("{header}{rest}"), &Options::default(), None) {
            Ok(written) => prop_assert!(sheet(&written.text).to_json().is_ok(), "{}", written.text),
            Err(fault) => prop_assert!(!fault.text.contains('\n'), "{}", fault),
        }
    }
}
