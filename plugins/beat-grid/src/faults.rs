//! What is wrong in a table or a file. It is found as that is read, and reported each time that the grid is prepared.

use beatwright_notes::MOST_ROWS_LISTED;
use beatwright_plugin::{Cell, Context, Severity, Value};

/// Where a fault is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Whole,
    /// A table's row, from 0.
    Row(usize),
    /// A file's line, from 1.
    Line(usize),
}

#[derive(Debug, Default)]
pub struct Faults {
    listed: Vec<(Severity, Place, String)>,
    unlisted: usize,
}

impl Faults {
    pub fn error(&mut self, place: Place, text: impl Into<String>) {
        self.add(Severity::ERROR, place, text.into());
    }

    pub fn warning(&mut self, place: Place, text: impl Into<String>) {
        self.add(Severity::WARNING, place, text.into());
    }

    fn add(&mut self, severity: Severity, place: Place, text: String) {
        let alike = self.listed.iter().filter(|(other, ..)| *other == severity);
        match place == Place::Whole || alike.count() < MOST_ROWS_LISTED {
            true => self.listed.push((severity, place, text)),
            false => self.unlisted += 1,
        }
    }

    pub fn has_error(&self) -> bool {
        self.listed.iter().any(|(severity, ..)| *severity == Severity::ERROR)
    }

    /// `source` is the table or the file that the setting names.
    pub fn report(&self, setting: &str, source: &str, game: &Context<'_>) {
        for (severity, place, text) in &self.listed {
            match *place {
                Place::Whole => game.report(*severity, setting, text),
                Place::Row(row) => game.report_row(*severity, source, row, text),
                Place::Line(line) => game.report_line(*severity, source, line, text),
            }
        }
        if self.unlisted > 0 {
            game.report(Severity::WARNING, setting, &format!("{source} has {} more problems", self.unlisted));
        }
    }
}

/// The number in a cell. There is none in an empty one, nor in a bad one, which the host has reported.
pub fn number_in(cell: Cell<'_>, column: &str) -> Result<Option<f64>, String> {
    match cell {
        Cell::Empty => Ok(None),
        Cell::Exact(number) => Ok(Some(number.to_f64())),
        Cell::Number(number) => Ok(Some(number).filter(|number| !number.is_nan())),
        other => match Value::from(other).to_fraction() {
            Ok(number) => Ok(Some(number.to_f64())),
            Err(cause) => Err(format!("{column}: {cause}")),
        },
    }
}
