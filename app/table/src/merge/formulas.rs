//! Has each side's formulas follow the columns and rows that the merge renames.

use foldhash::HashMap;

use super::Side;
use super::records::Records;
use super::table::Tables;
use crate::Table;
use crate::compare::{EMPTY, NAME};
use crate::names::folded;

/// For the ancestor, ours and theirs: from each name that changes, folded, to what it becomes.
fn renames(records: &Records<'_, '_>) -> [HashMap<String, String>; 3] {
    let mut renames = <[HashMap<_, _>; 3]>::default();
    for entry in &records.entries.all {
        let items = [records.ancestor(entry), records.item(entry, Side::Ours), records.item(entry, Side::Theirs)];
        let [name, their_way] = Side::BOTH.map(|way| records.name(entry, way));
        for (renames, item) in renames.iter_mut().zip(items).filter(|_| name == their_way && name != EMPTY) {
            let old = item.map(|item| item.name()).filter(|old| *old != name);
            renames.extend(old.map(|old| (folded(records.words.text(old)), records.words.text(name).to_owned())));
        }
    }
    renames
}

/// The ancestor's are rewritten too, so that a formula which has only followed a rename does not count as changed.
pub(super) fn follow_renames(tables: &mut Tables<'_>) {
    let may_have_formulas =
        |table: &Table| table.sources.contains('=') || table.columns.iter().any(|column| column.formula.is_some());
    if !tables.versions.iter().any(|version| may_have_formulas(version.table)) {
        return;
    }
    let (columns, rows) = tables.with_records(|columns, rows| (renames(columns), renames(rows)));
    let words = &mut tables.words;
    let formula_key = words.add("formula");
    for ((version, columns), rows) in tables.versions.iter_mut().zip(columns).zip(rows) {
        if columns.is_empty() && rows.is_empty() {
            continue;
        }
        let (column, row) =
            (|old: &str| columns.get(&folded(old)).cloned(), |old: &str| rows.get(&folded(old)).cloned());
        let settings = version.columns.items.iter_mut().flat_map(|item| &mut item.cells);
        let cells = version.rows.items.iter_mut().flat_map(|item| &mut item.cells).map(|cell| (cell, false));
        for (cell, is_formula) in
            settings.filter(|cell| cell.field == formula_key).map(|cell| (cell, true)).chain(cells)
        {
            let old = words.text(cell.value);
            if is_formula || old.starts_with('=') && cell.field != NAME {
                let new = version.table.renamed_formula(old, &column, &row);
                cell.is_rewritten = new != old;
                cell.value = words.add(new);
            }
        }
    }
}
