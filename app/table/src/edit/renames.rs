//! Keeps formulas and `row` cells pointing at what they meant when that gets another name.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Batch, EditError, quoted};
use crate::formula::{Mention, Name};
use crate::table::Role;
use crate::{ColumnKind, Splice, Table, names};

type Find<'a> = &'a dyn Fn(&str) -> Option<Arc<Table>>;

/// The new names of one table, of its columns and of its rows.
pub struct Renames<'t> {
    table: &'t Table,
    name: Option<String>,
    columns: BTreeMap<usize, String>,
    rows: BTreeMap<usize, String>,
}

impl<'t> Batch<'t> {
    /// The columns and rows that it renames, if any, and the table's own new name.
    pub fn renames(&self, table_name: Option<&str>) -> Option<Renames<'t>> {
        let pairs = self.table.columns.iter().zip(&self.columns).enumerate();
        let columns: BTreeMap<_, _> =
            pairs.filter(|(_, (old, new))| old.name != new.name).map(|(at, (_, new))| (at, new.name.clone())).collect();
        let (name, rows) = (table_name.map(str::to_owned), self.renamed.clone());
        (name.is_some() || !columns.is_empty() || !rows.is_empty()).then_some(Renames {
            table: self.table,
            name,
            columns,
            rows,
        })
    }

    /// Rewrites this table's formulas and `row` cells for the renames of any table. Cells that the batch sets are left
    /// as given. `find` finds a table as it is before the renames.
    pub fn follow(&mut self, renames: &Renames<'_>, find: Find<'_>) -> Result<(), EditError> {
        let (table, has_formulas) = (self.table, self.table.sources.contains('='));
        let mut rewritten = HashMap::new();
        for (index, declared) in table.columns.iter().enumerate() {
            let (column, role) = (&mut self.columns[index], Role::Column(index as u16));
            if let Some(formula) = &mut column.formula {
                *formula = renames.rewrite(formula, table, find)?;
            }
            let is_link = declared.table.as_deref().and_then(find).is_some_and(|target| renames.is_of(&target));
            if is_link && renames.name.is_some() {
                column.table.clone_from(&renames.name);
            }
            let names_rows = is_link && declared.kind == ColumnKind::Row && !renames.rows.is_empty();
            for row in 0..if has_formulas || names_rows { table.row_count() } else { 0 } {
                let Some(cell) = table.cell(row, role) else { continue };
                let source = declared.significant(table.source_of(cell));
                let new = if source.starts_with('=') {
                    if !rewritten.contains_key(source) {
                        rewritten.insert(source, renames.rewrite(source, table, find)?);
                    }
                    rewritten.get(source).filter(|new| *new != source).cloned()
                } else if names_rows {
                    let name = source.strip_prefix('\'').filter(|name| name.starts_with('=')).unwrap_or(source);
                    let new = renames.table.row(name).and_then(|row| renames.rows.get(&row));
                    new.map(|name| if name.starts_with('=') { format!("'{name}") } else { name.clone() })
                } else {
                    None
                };
                if let Some(new) = new {
                    self.changed.entry(row).or_default().entry(role).or_insert_with(|| Some(quoted(&new)));
                }
            }
        }
        Ok(())
    }
}

impl Table {
    /// One of its formulas after some of its own columns and rows have got other names.
    pub fn renamed_formula(
        &self,
        formula: &str,
        column: &dyn Fn(&str) -> Option<String>,
        row: &dyn Fn(&str) -> Option<String>,
    ) -> String {
        let columns =
            self.column_names().enumerate().filter_map(|(index, name)| Some((index, column(name)?))).collect();
        let mentions = Mention::all_in(formula.trim_start().trim_start_matches('='));
        let named = mentions.iter().filter_map(|mention| self.row(mention.path.first()?.text.as_deref()?));
        let rows = named.filter_map(|index| Some((index, row(self.row_name(index))?))).collect();
        let renames = Renames { table: self, name: None, columns, rows };
        renames.rewrite(formula, self, &|_| None).unwrap_or_else(|_| formula.to_owned())
    }
}

impl Renames<'_> {
    /// A formula that is in no table, with the new names.
    pub fn applied_to(&self, formula: &str, find: Find<'_>) -> String {
        self.rewrite(formula, &Table::default(), find).unwrap_or_else(|_| formula.to_owned())
    }

    fn is_of(&self, table: &Table) -> bool {
        std::ptr::eq(self.table, table)
    }

    /// A formula of the table `home`, with the new names.
    fn rewrite(&self, formula: &str, home: &Table, find: Find<'_>) -> Result<String, EditError> {
        let start = formula.len() - formula.trim_start().trim_start_matches('=').len();
        let mut parts = Vec::new();
        for mention in Mention::all_in(&formula[start..]) {
            self.check_meaning(&mention, home)?;
            self.rename_in(&mention, home, find, &mut |name, new| {
                parts.push(Splice { range: start + name.range.start..start + name.range.end, text: name.respelt(new) });
            });
        }
        Ok(super::rewrite::joined(formula, 0..formula.len(), parts))
    }

    /// Walks a mention as working it out would, and stops where a name leads nowhere.
    fn rename_in(
        &self,
        mention: &Mention,
        home: &Table,
        find: Find<'_>,
        put: &mut dyn FnMut(&Name, &str),
    ) -> Option<()> {
        let mut other = None;
        if let Some(name) = &mention.table {
            let table = other.insert(find(name.text.as_deref()?)?);
            self.name.iter().filter(|_| self.is_of(table)).for_each(|new| put(name, new));
        }
        for (index, name) in mention.path.iter().enumerate() {
            let table = other.as_deref().unwrap_or(home);
            let Some(text) = name.text.as_deref() else { continue };
            let is_row =
                index == 0 && mention.path.len() > 1 && (mention.table.is_some() || !table.leads_by_column(text));
            let (found, new_names) =
                if is_row { (table.row(text), &self.rows) } else { (table.column(text), &self.columns) };
            found.filter(|_| self.is_of(table)).and_then(|found| new_names.get(&found)).inspect(|new| put(name, new));
            if !is_row && index + 1 < mention.path.len() {
                other = Some(find(table.columns[found?].table.as_deref()?)?);
            }
        }
        Some(())
    }

    /// In `Boss.Health` a `row` column called Boss wins over a row, so a rename could quietly change what is read.
    fn check_meaning(&self, mention: &Mention, home: &Table) -> Result<(), EditError> {
        let (None, [Name { text: Some(first), .. }, _, ..]) = (&mention.table, &mention.path[..]) else {
            return Ok(());
        };
        let Some(row) = home.row(first).filter(|_| self.is_of(home) && !home.leads_by_column(first)) else {
            return Ok(());
        };
        let name = self.rows.get(&row).unwrap_or(first);
        let mut links = home.columns.iter().enumerate().filter(|(_, column)| column.kind == ColumnKind::Row);
        if links.any(|(index, column)| names::alike(self.columns.get(&index).unwrap_or(&column.name), name)) {
            return Err(EditError(format!("formulas could not tell the row \"{name}\" from the column of that name")));
        }
        Ok(())
    }
}
