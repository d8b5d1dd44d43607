//! What is wrong with rows.

use beatwright_plugin::{Context, Severity};

const MOST_ROWS_LISTED: usize = 100;

/// The first rows that are at fault, and how many more are.
#[derive(Default)]
pub struct Faults {
    /// Each one's table, by its position among the job's, its row and its cause.
    listed: Vec<(usize, usize, String)>,
    unlisted: usize,
}

impl Faults {
    /// Only the faults that are listed are put into words.
    pub fn add(&mut self, table: usize, row: usize, cause: impl FnOnce() -> String) {
        match self.listed.len() {
            ..MOST_ROWS_LISTED => self.listed.push((table, row, cause())),
            _ => self.unlisted += 1,
        }
    }

    pub fn report(&self, game: &Context<'_>, tables: &[&str]) {
        for (table, row, cause) in &self.listed {
            game.report_row(Severity::ERROR, tables.get(*table).unwrap_or(&""), *row, cause);
        }
        if let Some((.., cause)) = self.listed.last().filter(|_| self.unlisted > 0) {
            let text = format!("{} more rows have a fault, after this one: {cause}", self.unlisted);
            game.report(Severity::ERROR, "table", &text);
        }
    }
}
