//! What a migration works on.

use crate::Value;
use crate::abi::StoredLines;

/// The settings that a scene or a prefab has for one component, by their keys. Those with former names have their present
/// ones already. A setting that is at its default has no line, and so is not here.
pub struct StoredSettings<'a> {
    lines: &'a mut dyn StoredLines,
    overrides_a_prefab: bool,
}

impl<'a> StoredSettings<'a> {
    pub(crate) fn new(lines: &'a mut dyn StoredLines, overrides_a_prefab: bool) -> Self {
        Self { lines, overrides_a_prefab }
    }

    /// A setting as the file spells it: a number may be text, a point is a list, and text that starts with `=` is a formula.
    pub fn get(&self, key: &str) -> Option<Value> {
        Some(self.lines.get(key)).filter(|value| *value != Value::Empty)
    }

    /// Writes a setting.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.lines.set(key, &value.into());
    }

    /// Removes a setting, and gives what it was.
    pub fn take(&mut self, key: &str) -> Option<Value> {
        self.get(key).inspect(|_| self.lines.set(key, &Value::Empty))
    }

    /// For a default that has changed: writes the old one where it applied, so that the scene plays as it did.
    pub fn keep_default(&mut self, key: &str, old_default: impl Into<Value>) {
        if self.get(key).is_none() && !self.overrides_a_prefab {
            self.set(key, old_default);
        }
    }

    /// For a unit that has changed: multiplies a number, or the formula that stands for one.
    pub fn scale(&mut self, key: &str, factor: f64) -> Result<(), String> {
        let Some(value) = self.get(key) else { return Ok(()) };
        if let Some(formula) = value.text().and_then(|text| text.trim_start().strip_prefix('=')) {
            self.set(key, format!("=({formula}) * {factor}"));
            return Ok(());
        }
        // As fractions, so that 0.07 seconds become 70 milliseconds and not 70.00000000000001.
        let number = value.to_fraction().map_err(|error| format!("{key}: {error}"))?;
        let exact = Value::Number(factor).fraction().filter(|exact| exact.to_f64() == factor);
        let product = exact.and_then(|factor| number.checked_mul(factor));
        self.set(key, product.map_or(Value::Number(number.to_f64() * factor), Value::Exact));
        Ok(())
    }
}
