use proptest::prelude::*;

use super::*;

fn stacking(text: &str) -> ChartView {
    ChartView::read(&sheet(text), &Columns { stacks: true, difficulty: String::new(), ..Columns::default() })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_row_is_lost_and_the_slots_after_an_edit_are_those_of_the_rows_that_it_moved(
        rows in prop::collection::vec((0..4_i64, 1..3_i64, prop::option::of(0..4_i64)), 1..12),
    ) {
        let line = |(index, (beat, lane, _)): (usize, &(i64, i64, Option<i64>))| {
            format!("{{ _name = \"Row {index}\", Beat = {beat}, Lane = {lane} }},")
        };
        let lines: Vec<_> = rows.iter().enumerate().map(line).collect();
        let text = chart(&lines.iter().map(String::as_str).collect::<Vec<_>>());
        let moved = |(row, &(_, lane, to)): (usize, &(i64, i64, Option<i64>))| Some((row, tap(&to?.to_string(), lane)));
        let edit = Edit { change: rows.iter().enumerate().filter_map(moved).collect(), ..Edit::default() };
        let before = stacking(&text);
        let after = stacking(&before.edit("", &TempoMap::default(), &edit).unwrap().applied_to(&text));
        prop_assert_eq!(after.notes().len(), rows.len());
        let name_in = |slot| after.sheet().table().row_name(after.in_slot(after.difficulty(""), slot).unwrap().row).to_owned();
        let mut found: Vec<_> = before.slots_after(&edit).into_iter().map(name_in).collect();
        let mut wanted: Vec<_> = edit.change.iter().map(|(row, _)| format!("Row {row}")).collect();
        found.sort();
        wanted.sort();
        prop_assert_eq!(found, wanted);
    }
}
