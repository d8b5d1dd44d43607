//! Random batches of edits, in every layout.

use super::*;
use crate::Anchor;

/// Fills a batch, and gives the rows that it should leave.
fn random_batch(writer: &mut Writer, table: &Table, old: &Rows) -> (crate::Splice, Rows) {
    let (mut batch, comments) = (table.batch(), table.comment_lines());
    for _ in 0..writer.0.usize(..3) {
        let name = format!("New {}", batch.columns().len());
        batch.column_or_add(Column::new(name, ColumnKind::Text)).unwrap();
    }
    let width = batch.columns().len();
    let random_cells = |writer: &mut Writer, row: &mut Vec<String>| {
        row.resize(width + 1, String::new());
        let mut cells = Vec::new();
        for _ in 0..writer.0.usize(..5) {
            let (column, typed) = (writer.0.usize(..width), writer.pick(&TYPED));
            row[column + 1] = typed.into();
            cells.push((column, typed.to_owned()));
        }
        cells
    };
    // One anchor for each gap between rows, so that the order within a gap is the order of the calls.
    let anchors: Vec<_> = (0..=old.len())
        .map(|gap| match (comments.iter().find(|line| line.next_row == gap), writer.0.u8(..3)) {
            (Some(line), 0) => Anchor::Under(*line),
            (Some(line), 1) => Anchor::Above(*line),
            _ => Anchor::before(gap),
        })
        .collect();
    let (mut gaps, mut staying) = (vec![Rows::new(); anchors.len()], vec![None; anchors.len()]);
    for (index, stays) in staying.iter_mut().enumerate() {
        let (gap, mut row) = (writer.0.usize(..anchors.len()), old.get(index).cloned().unwrap_or_default());
        if writer.0.bool() {
            let mut added = row.clone();
            let cells = random_cells(writer, &mut added);
            added[0] = "Added".into();
            match index < old.len() {
                true => batch.copy_to(anchors[gap], index, "Added", &cells).unwrap(),
                false => batch.insert(anchors[gap], "Added", &cells).unwrap(),
            }
            gaps[gap].push(added);
        }
        if writer.0.u8(..4) == 0 {
            batch.comment(anchors[gap], "two\nlines").unwrap();
        }
        if index < old.len() {
            batch.set(index, &random_cells(writer, &mut row)).unwrap();
            match writer.0.u8(..4) {
                0 => batch.remove(index).unwrap(),
                1 => {
                    batch.move_to(anchors[gap], index).unwrap();
                    gaps[gap].push(row);
                }
                _ => *stays = Some(row),
            }
        }
    }
    (batch.finish().unwrap(), gaps.into_iter().zip(staying).flat_map(|(gap, row)| gap.into_iter().chain(row)).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..ProptestConfig::default() })]

    #[test]
    fn a_batch_does_what_it_says_and_loses_no_comment(seed: u64) {
        let mut writer = Writer(Rng::with_seed(seed));
        let original = writer.file();
        let (splice, rows) = random_batch(&mut writer, &table(&original), &rows_by_toml_crate(&original));
        let mut text = original.clone();
        let inverse = splice.apply(&mut text);
        prop_assert!(text.parse::<toml::Table>().is_ok(), "{}\nbecame\n{}", original, text);
        prop_assert_eq!(rows_by_toml_crate(&text), rows, "{}\nbecame\n{}", original, text);
        let notes = |text: &str| text.matches("# note, ]").count();
        prop_assert!(notes(&text) >= notes(&original), "{}\nbecame\n{}", original, text);
        prop_assert!(!text.contains('\r') || !text.replace("\r\n", "").contains('\n'), "{:?}", text);
        inverse.apply(&mut text);
        prop_assert_eq!(text, original);
    }
}

#[test]
fn a_choice_column_gains_options_and_keeps_its_comments() {
    let mut text =
        "format = 1\n[[columns]]\nname = 'type'\n'type' = 'choice' # one\noptions = [\n  'a', # first\n]\n".to_owned();
    let before = table(&text);
    let mut batch = before.batch();
    batch.allow_choices(0, &["A", "b", "c"]);
    batch.finish().unwrap().apply(&mut text);
    assert!(text.ends_with("'type' = \"choices\" # one\noptions = [\n  'a', \"b\", \"c\", # first\n]\n"), "{text}");
}
