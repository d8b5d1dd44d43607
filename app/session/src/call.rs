//! A request to run a command.

use beatwright_plugin::{FieldInfo, FieldKind, Value};
use beatwright_time::Fraction;

/// A command's id, with arguments by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Such as `Tables.SetCell`.
    pub command: String,
    /// Whether an agent made it. A file that it asks for is then the agent's to fetch, from within the project.
    pub is_from_agent: bool,
    arguments: Vec<(String, Value)>,
}

impl Call {
    /// With no arguments yet.
    pub fn to(command: &str) -> Self {
        Self { command: command.into(), is_from_agent: false, arguments: Vec::new() }
    }

    /// With one more argument.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.arguments.push((name.into(), value.into()));
        self
    }

    /// With a row's or a column's position, which a call counts from 1.
    #[must_use]
    pub fn at(self, name: &str, position: usize) -> Self {
        self.with(name, position as i64 + 1)
    }

    /// An argument, or empty.
    pub fn get(&self, name: &str) -> &Value {
        self.arguments.iter().find(|(other, _)| other == name).map_or(&Value::Empty, |(_, value)| value)
    }

    /// An argument as text, which is empty if it was not given.
    pub fn text(&self, name: &str) -> String {
        self.get(name).to_string()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.arguments.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn required(&self, name: &str) -> Result<&Value, String> {
        Some(self.get(name))
            .filter(|value| **value != Value::Empty)
            .ok_or_else(|| format!("{} needs {name}", self.command))
    }

    /// The `value` for each of so many things, or each one's own of `values`.
    pub(crate) fn value_for_each(&self, count: usize) -> Result<Vec<&Value>, String> {
        match self.get("values") {
            Value::Empty => Ok(vec![self.get("value"); count]),
            Value::List(values) if values.len() == count => Ok(values.iter().collect()),
            _ => Err(format!("values is a list of {count}, one for each")),
        }
    }

    pub(crate) fn fraction(&self, name: &str) -> Result<Fraction, String> {
        self.required(name)?.to_fraction().map_err(|error| error.to_string())
    }

    pub(crate) fn number(&self, name: &str) -> Result<f64, String> {
        self.fraction(name).map(Fraction::to_f64)
    }

    pub(crate) fn integer(&self, name: &str) -> Result<i64, String> {
        let number = self.fraction(name)?;
        number.to_integer().ok_or_else(|| format!("{number} is not a whole number"))
    }

    /// A point, also from text such as `1.5, 0`.
    pub(crate) fn point(&self, name: &str) -> Result<glam::Vec2, String> {
        let field = FieldInfo { kind: FieldKind::Vec2, ..FieldInfo::default() };
        let point = match self.required(name)? {
            Value::Vec2(point) => Some(*point),
            other => {
                if let Value::Vec2(point) = beatwright_runtime::accept(&field, other)? {
                    Some(point)
                } else {
                    None
                }
            }
        };
        point.map(glam::Vec2::from).filter(|point| point.is_finite()).ok_or_else(|| format!("{name} takes two numbers"))
    }

    /// A truth, if it was given.
    pub(crate) fn truth(&self, name: &str) -> Result<Option<bool>, String> {
        (*self.get(name) != Value::Empty).then(|| beatwright_table::read_bool(&self.text(name))).transpose()
    }
}
