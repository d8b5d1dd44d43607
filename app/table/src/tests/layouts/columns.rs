//! Random edits of columns, in every layout.

use super::*;

/// Makes one edit to the table, and the same one to `rows` and `columns`.
fn random_edit(writer: &mut Writer, table: &Table, rows: &mut Rows, columns: &mut Vec<Column>) -> crate::Splice {
    let (column, other) = (writer.0.usize(..columns.len()), writer.0.usize(..columns.len()));
    let name = format!("{}{}", writer.pick(&["N", "n \"", "é."]), writer.0.u32(..));
    let mut batch = table.batch();
    match writer.0.u8(..5) {
        0 => {
            rows.iter_mut().for_each(|row| row.insert(column + 1, String::new()));
            columns.insert(column, Column::new(name, ColumnKind::Text));
            return table.insert_column(column, columns[column].clone()).unwrap();
        }
        1 => {
            for row in rows {
                let cell = row.remove(column + 1);
                row.insert(other + 1, cell);
            }
            let moved = columns.remove(column);
            columns.insert(other, moved);
            return table.move_column(column, other).unwrap();
        }
        2 if columns.len() > 2 => {
            for gone in std::collections::BTreeSet::from([column, other]).into_iter().rev() {
                rows.iter_mut().for_each(|row| _ = row.remove(gone + 1));
                columns.remove(gone);
                batch.remove_column(gone).unwrap();
            }
        }
        _ => {
            let options = ["x", "y, ]"][..writer.0.usize(..3)].iter().map(|option| option.to_string()).collect();
            let [formula, table] = ["=1 & \"#\"", "T"].map(|text| writer.0.bool().then(|| text.to_owned()));
            columns[column] = Column { name, kind: ColumnKind::Text, options, formula, table };
            assert_eq!(batch.redefine(column, columns[column].clone()), Ok(Vec::new()));
        }
    }
    batch.finish().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, ..ProptestConfig::default() })]

    #[test]
    fn column_edits_do_what_they_say_and_keep_every_comment(seed: u64) {
        let mut writer = Writer(Rng::with_seed(seed));
        let mut text = writer.file();
        let style = |text: &str| (text.matches("# note, ]").count(), text.contains('\r') && text.replace("\r\n", "").contains('\n'));
        let (mut rows, mut columns) = (rows_by_toml_crate(&text), table(&text).columns().to_vec());
        for _ in 0..6 {
            let before = table(&text);
            random_edit(&mut writer, &before, &mut rows, &mut columns).apply(&mut text);
            prop_assert_eq!(&rows_by_toml_crate(&text), &rows, "{}\nbecame\n{}", before.text(), text);
            prop_assert_eq!(&table(&text).columns().to_vec(), &columns, "{}\nbecame\n{}", before.text(), text);
            prop_assert_eq!(style(&text), style(before.text()), "{}\nbecame\n{}", before.text(), text);
        }
    }
}
