//! What is wrong, and where.

use std::fmt;

use beatwright_plugin::Severity;

/// Something that the user should know about a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Problem {
    /// Relative to the project, or empty when no file is at fault.
    pub file: String,
    /// From 1, or 0 when it is about the file as a whole.
    pub line: usize,
    /// How much it matters.
    pub severity: Severity,
    /// The cause, in plain words.
    pub text: String,
}

impl Problem {
    /// Something does not work.
    pub fn error(file: &str, line: usize, text: impl Into<String>) -> Self {
        Self { file: file.into(), line, severity: Severity::ERROR, text: text.into() }
    }

    /// Something is probably a mistake.
    pub fn warning(file: &str, line: usize, text: impl Into<String>) -> Self {
        Self { severity: Severity::WARNING, ..Self::error(file, line, text) }
    }

    /// Its file and line, as far as it has them.
    pub fn place(&self) -> String {
        if self.file.is_empty() || self.line == 0 { self.file.clone() } else { format!("{}:{}", self.file, self.line) }
    }

    /// Whether something does not work.
    pub fn is_error(&self) -> bool {
        self.severity >= Severity::ERROR
    }

    /// For a file whose `text` cannot be parsed: names a character on the line that only looks like TOML's own, since the
    /// parser's words do not.
    #[must_use]
    pub fn naming_look_alike(mut self, text: &str) -> Self {
        let line = text.lines().nth(self.line.saturating_sub(1)).unwrap_or("");
        let mut unquoted = line.split('"').step_by(2).flat_map(str::chars).take_while(|&letter| letter != '#');
        let hint = unquoted.find_map(|letter| match letter {
            '\u{a0}' | '\u{202f}' | '\u{3000}' => {
                Some("; the line has a no-break or wide space where a plain one belongs")
            }
            '“' | '”' | '„' | '‘' | '’' => Some("; the line has curly quotes where straight ones belong"),
            _ => None,
        });
        self.text += hint.unwrap_or("");
        self
    }

    /// What is wrong inside a table.
    pub fn in_table(file: &str, problem: beatwright_table::CellProblem) -> Self {
        let make = if problem.is_error { Self::error } else { Self::warning };
        make(file, problem.line, problem.message)
    }
}

/// `file:line: message`, as editors and terminals expect.
impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.file.is_empty() {
            write!(formatter, "{}: ", self.place())?;
        }
        if self.severity == Severity::WARNING {
            formatter.write_str("warning: ")?;
        }
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for Problem {}
