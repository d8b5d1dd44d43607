//! What the project's TOML files share: a format number, errors with lines, and edits that leave the rest alone.

use beatwright_plugin::{Value, Vec2};
use toml_edit::{Document, DocumentMut, Item, TableLike};

use crate::Problem;

/// The format of project, scene and save files that this version writes.
const FORMAT: i64 = 1;

/// A new file of any of these kinds.
pub(crate) const EMPTY: &str = "format = 1\n";

/// Whether a text says that a later version wrote it.
pub(crate) fn is_newer(text: &str) -> bool {
    Document::parse(text).is_ok_and(|document| document.get("format").and_then(Item::as_integer) > Some(FORMAT))
}

/// A parsed file that knows the line of each key.
pub(crate) struct TomlFile<'a> {
    pub path: &'a str,
    document: Document<&'a str>,
    line_starts: Vec<usize>,
}

impl<'a> TomlFile<'a> {
    /// Reads some of a file's headings, which have no format number of their own.
    pub fn parse_part(path: &'a str, text: &'a str) -> Result<Self, Problem> {
        let line_starts: Vec<_> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let document = Document::parse(text).map_err(|error| {
            match line_starts.iter().position(|&start| text[start..].starts_with("<<<<<<<")) {
                Some(index) => Problem::error(path, index + 1, "git left a merge conflict here; resolve it first"),
                None => Problem::error(path, line_at(&line_starts, error.span()), error.message()),
            }
        })?;
        Ok(Self { path, document, line_starts })
    }

    pub fn parse(path: &'a str, text: &'a str) -> Result<Self, Problem> {
        let file = Self::parse_part(path, text)?;
        let cause = match file.root().get("format").map(Item::as_integer) {
            Some(Some(FORMAT)) => return Ok(file),
            Some(Some(newer)) if newer > FORMAT => {
                format!("this is format {newer}, from a newer Beatwright; this one reads format {FORMAT}")
            }
            Some(None) => format!("format must be a number without quotes, as in format = {FORMAT}"),
            _ => format!("the file must begin with format = {FORMAT}"),
        };
        Err(file.error(file.root(), "format", cause))
    }

    pub fn root(&self) -> &dyn TableLike {
        self.document.as_table()
    }

    pub fn line(&self, table: &dyn TableLike, key: &str) -> usize {
        line_at(&self.line_starts, table.key(key).and_then(|key| key.span()))
    }

    pub fn error(&self, table: &dyn TableLike, key: &str, cause: impl Into<String>) -> Problem {
        Problem::error(self.path, self.line(table, key), cause)
    }

    /// The text under a key, which is empty if the key is not there.
    pub fn text(&self, table: &dyn TableLike, key: &str) -> Result<String, Problem> {
        let text = table.get(key).map_or(Some(""), Item::as_str);
        text.map(str::to_owned).ok_or_else(|| self.error(table, key, format!("{key} must be text in quotes")))
    }

    /// The table under a key, if the key is there.
    pub fn table<'t>(&self, table: &'t dyn TableLike, key: &str) -> Result<Option<&'t dyn TableLike>, Problem> {
        let wrong = || self.error(table, key, format!("{key} must be a table, under a heading in single brackets"));
        table.get(key).map(|item| item.as_table_like().ok_or_else(wrong)).transpose()
    }

    /// Each of the tables in the table under a key, with its own key and line.
    pub fn tables<'t>(&self, table: &'t dyn TableLike, key: &str) -> Result<Vec<NamedTable<'t>>, Problem> {
        let Some(outer) = self.table(table, key)? else { return Ok(Vec::new()) };
        let named = |(key, _)| Ok(self.table(outer, key)?.map(|inner| (key, self.line(outer, key), inner)));
        outer.iter().filter_map(|entry| named(entry).transpose()).collect()
    }
}

type NamedTable<'t> = (&'t str, usize, &'t dyn TableLike);

fn line_at(line_starts: &[usize], span: Option<std::ops::Range<usize>>) -> usize {
    line_starts.partition_point(|&start| start <= span.as_ref().map_or(0, |span| span.start))
}

/// A TOML value as it stands, before any field gives it a meaning. Tables, dates and NaN have none.
pub(crate) fn read_value(value: &toml_edit::Value) -> Option<Value> {
    Some(match value {
        // Git gives a text of several lines each system's own line endings.
        toml_edit::Value::String(text) => text.value().replace("\r\n", "\n").into(),
        toml_edit::Value::Integer(whole) => (*whole.value()).into(),
        toml_edit::Value::Float(number) => Some(*number.value()).filter(|number| number.is_finite())?.into(),
        toml_edit::Value::Boolean(on) => (*on.value()).into(),
        toml_edit::Value::Array(values) => Value::List(values.iter().map(read_value).collect::<Option<_>>()?),
        toml_edit::Value::Datetime(_) | toml_edit::Value::InlineTable(_) => return None,
    })
}

fn write_value(value: &Value) -> toml_edit::Value {
    let number = |number: f64| match Value::Number(number).integer() {
        Some(whole) => toml_edit::Value::from(whole),
        None => number.into(),
    };
    match value {
        Value::Bool(on) => (*on).into(),
        Value::Exact(exact) => exact.to_integer().map_or_else(|| exact.to_f64().into(), Into::into),
        Value::Number(inexact) => number(*inexact),
        Value::Vec2(Vec2 { x, y }) => {
            [x, y].iter().map(|part| write_value(&beatwright_plugin::Field::to_value(*part))).collect()
        }
        Value::List(values) => values.iter().map(write_value).collect(),
        other => other.to_string().into(),
    }
}

/// The text after `change`, with its line endings and byte-order mark as they were.
pub(crate) fn edit(text: &str, change: impl FnOnce(&mut DocumentMut) -> Result<(), String>) -> Result<String, String> {
    let body = text.trim_start_matches('\u{feff}');
    let mut document: DocumentMut = body.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    change(&mut document)?;
    let mut edited = document.to_string();
    if body.contains("\r\n") {
        edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok(format!("{}{edited}", &text[..text.len() - body.len()]))
}

/// The table at the end of `keys`, made if it is not there. Those on the way get no heading of their own.
pub(crate) fn table_at<'a>(root: &'a mut toml_edit::Table, keys: &[&str]) -> Result<&'a mut dyn TableLike, String> {
    let mut table: &mut dyn TableLike = root;
    for (depth, key) in keys.iter().enumerate() {
        if !table.contains_key(key) {
            let mut inner = toml_edit::Table::new();
            inner.set_implicit(depth + 1 < keys.len());
            table.insert(key, Item::Table(inner));
        }
        table = table.get_mut(key).and_then(Item::as_table_like_mut).ok_or_else(|| format!("{key} is not a table"))?;
    }
    Ok(table)
}

/// Sets a key, keeping the comments around it, or with an empty value removes it.
pub(crate) fn set(table: &mut dyn TableLike, key: &str, value: &Value) {
    if *value == Value::Empty {
        table.remove(key);
    } else if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        let decor = old.decor().clone();
        *old = write_value(value);
        *old.decor_mut() = decor;
    } else {
        table.insert(key, Item::Value(write_value(value)));
    }
}
