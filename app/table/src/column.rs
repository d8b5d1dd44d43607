//! Columns, and what each type of column makes of a cell.

use std::fmt;
use std::str::FromStr;

use beatwright_plugin::Value;

use crate::names;
use crate::number::Number;

/// The key that holds a row's name, which no column may take.
pub(crate) const NAME_KEY: &str = "_name";

/// What a column's cells hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ColumnKind {
    /// Any text.
    #[default]
    Text,
    /// Any number, kept exact where it can be.
    Number,
    /// A whole number.
    Integer,
    /// True or false.
    Bool,
    /// One of the column's options.
    Choice,
    /// Several of the column's options.
    Choices,
    /// A colour.
    Color,
    /// The path of a file in the project.
    Asset,
    /// The name of a row of another table.
    Row,
}

impl ColumnKind {
    /// Every kind, in the order of a menu.
    pub const ALL: [Self; 9] = [
        Self::Text,
        Self::Number,
        Self::Integer,
        Self::Bool,
        Self::Choice,
        Self::Choices,
        Self::Color,
        Self::Asset,
        Self::Row,
    ];

    /// Its `type` in a file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Number => "number",
            Self::Integer => "integer",
            Self::Bool => "bool",
            Self::Choice => "choice",
            Self::Choices => "choices",
            Self::Color => "color",
            Self::Asset => "asset",
            Self::Row => "row",
        }
    }
}

impl fmt::Display for ColumnKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for ColumnKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let kind = Self::ALL.into_iter().find(|kind| names::alike(kind.name(), name));
        kind.ok_or_else(|| {
            format!("\"{name}\" is not a column type; use one of {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}

/// One column of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Column {
    /// The key of its cells.
    pub name: String,
    /// What its cells hold.
    pub kind: ColumnKind,
    /// What a `choice` or `choices` cell may hold. With none, it may hold anything.
    pub options: Vec<String>,
    /// What fills its empty cells, with or without the leading `=`.
    pub formula: Option<String>,
    /// The table whose rows a `row` column names.
    pub table: Option<String>,
}

impl Column {
    /// A column with no options and no formula.
    pub fn new(name: impl Into<String>, kind: ColumnKind) -> Self {
        Self { name: name.into(), kind, ..Self::default() }
    }

    /// Why it cannot have its name, if it cannot.
    pub(crate) fn check_name(&self) -> Result<(), String> {
        if self.name.trim().is_empty() {
            Err("a column needs a name".into())
        } else if names::alike(&self.name, NAME_KEY) {
            Err(format!("a column cannot be called {NAME_KEY}, which holds the rows' names"))
        } else {
            Ok(())
        }
    }

    /// The part of `source` that counts. Spaces around it matter only in text.
    pub(crate) fn significant<'a>(&self, source: &'a str) -> &'a str {
        if self.kind == ColumnKind::Text { source } else { source.trim() }
    }

    /// The value of a cell that is not a formula.
    pub(crate) fn read(&self, source: &str) -> Result<Value, String> {
        self.convert(if source.starts_with("'=") { &source[1..] } else { source })
    }

    /// A formula's result as a value of this column.
    pub(crate) fn fit(&self, value: Value) -> Result<Value, String> {
        match (self.kind, &value) {
            (ColumnKind::Number, Value::Exact(_) | Value::Number(_)) => Ok(value),
            (ColumnKind::Integer, Value::Exact(_) | Value::Number(_)) => Ok(Number::of(&value)?.to_integer()?.into()),
            _ => self.convert(self.significant(&value.to_string())),
        }
    }

    fn convert(&self, text: &str) -> Result<Value, String> {
        if text.is_empty() {
            return Ok(Value::Empty);
        }
        Ok(match self.kind {
            ColumnKind::Text | ColumnKind::Row => text.into(),
            ColumnKind::Number => Number::read(text)?.into(),
            ColumnKind::Integer => Number::read(text)?.to_integer()?.into(),
            ColumnKind::Bool => read_bool(text)?.into(),
            ColumnKind::Choice => self.option(text)?.into(),
            ColumnKind::Choices => self.several_options(text)?,
            ColumnKind::Color => Value::Color(text.parse()?),
            ColumnKind::Asset => relative_path(text)?.into(),
        })
    }

    fn option<'a>(&'a self, text: &'a str) -> Result<&'a str, String> {
        match names::position(self.options.iter().map(String::as_str), text) {
            Some(index) => Ok(&self.options[index]),
            None if self.options.is_empty() => Ok(text),
            None => Err(format!("\"{text}\" is not one of {}", self.options.join(", "))),
        }
    }

    fn several_options(&self, text: &str) -> Result<Value, String> {
        if self.options.iter().any(|option| option == text) {
            return Ok(text.into());
        }
        let mut chosen = Vec::new();
        for part in text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()) {
            let option = self.option(part)?;
            if !chosen.contains(&option) {
                chosen.push(option);
            }
        }
        Ok(if chosen.is_empty() { Value::Empty } else { chosen.join(", ").into() })
    }
}

/// A truth as people type it: true, yes, on or 1, and their opposites.
pub fn read_bool(text: &str) -> Result<bool, String> {
    match names::folded(text).as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(format!("\"{text}\" is neither true nor false")),
    }
}

fn relative_path(text: &str) -> Result<String, String> {
    let path = text.replace('\\', "/");
    if path.starts_with('/') || path.get(1..3) == Some(":/") {
        return Err(format!("\"{text}\" exists on one machine only; write a relative path such as Music/Groove.tune"));
    }
    Ok(path)
}
