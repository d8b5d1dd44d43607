//! A tool's arguments, and values between JSON and the editor. Models write numbers, truths and objects as text as often as
//! not, so both are taken.

use std::ops::Range;

use beatwright_plugin::Value;
use serde_json::{Value as Json, json};

use crate::message::Object;

/// A value as a command takes it. One with objects in it, which a command cannot hold, goes as JSON text.
pub fn value_of(json: &Json) -> Value {
    match json {
        Json::Null => Value::Empty,
        Json::Bool(on) => (*on).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Value::from),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) if !items.iter().any(|item| item.is_array() || item.is_object()) => {
            Value::List(items.iter().map(value_of).collect())
        }
        nested => nested.to_string().into(),
    }
}

/// A fraction that no decimal spells stays text, such as `1/3`, so that it can be given back exactly.
pub fn json_of(value: &Value) -> Json {
    let spelt =
        |text: String| serde_json::from_str::<serde_json::Number>(&text).map_or(Json::String(text), Json::Number);
    match value {
        Value::Empty => Json::Null,
        Value::Bool(on) => json!(on),
        Value::Exact(_) | Value::Number(_) => spelt(value.to_string()),
        Value::Vec2(point) => json!([point.x, point.y].map(|part| spelt(part.to_string()))),
        Value::List(items) => items.iter().map(json_of).collect(),
        other => other.to_string().into(),
    }
}

/// By the names that the tool declares.
pub struct Arguments(pub Object);

impl Arguments {
    /// Unless it was left out or is null.
    pub fn get(&self, name: &str) -> Option<&Json> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    /// Unless it is empty.
    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name).map(|value| value_of(value).to_string()).filter(|text| !text.trim().is_empty())
    }

    pub fn required(&self, name: &str) -> Result<String, String> {
        self.text(name).ok_or_else(|| format!("{name} is needed"))
    }

    pub fn truth(&self, name: &str) -> Result<Option<bool>, String> {
        self.text(name)
            .map(|text| beatwright_table::read_bool(&text).map_err(|cause| format!("{name}: {cause}")))
            .transpose()
    }

    /// A number from 0 to `most`.
    pub fn number(&self, name: &str, most: f64) -> Result<Option<f64>, String> {
        let Some(value) = self.get(name).map(value_of) else { return Ok(None) };
        let number = value.number().map_or_else(|| value.to_fraction().map(|exact| exact.to_f64()), Ok);
        match number.map_err(|cause| format!("{name}: {cause}"))? {
            number if (0.0..=most).contains(&number) => Ok(Some(number)),
            number => Err(format!("{name} goes from 0 to {most}, so it cannot be {number}")),
        }
    }

    /// A whole number from 0 to `most`.
    pub fn count(&self, name: &str, most: usize) -> Result<Option<usize>, String> {
        match self.number(name, most as f64)? {
            Some(number) if number.fract() != 0.0 => Err(format!("{name} is a whole number, so it cannot be {number}")),
            number => Ok(number.map(|number| number as usize)),
        }
    }

    /// An argument that may be JSON in a text.
    pub fn unwrapped(&self, name: &str) -> Option<Json> {
        let given = self.get(name)?;
        let inner = given.as_str().filter(|text| text.trim_start().starts_with(['{', '[']));
        Some(inner.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| given.clone()))
    }

    /// One item counts as a list of one.
    pub fn list(&self, name: &str) -> Vec<Json> {
        match self.unwrapped(name) {
            Some(Json::Array(items)) => items,
            single => Vec::from_iter(single),
        }
    }

    pub fn object(&self, name: &str) -> Result<Object, String> {
        match self.unwrapped(name) {
            None => Ok(Object::new()),
            Some(Json::Object(object)) => Ok(object),
            Some(other) => Err(format!("{name} is an object, not {other}")),
        }
    }

    /// The part of a list of `count` that `offset` and `limit` ask for.
    pub fn page(&self, count: usize, usual: usize) -> Result<Page, String> {
        let start = self.count("offset", u32::MAX as usize)?.unwrap_or(0).min(count);
        let length = self.count("limit", u32::MAX as usize)?.unwrap_or(usual).min(Page::LONGEST);
        Ok(Page { range: start..count.min(start + length), count })
    }
}

/// A part of a list.
pub struct Page {
    pub range: Range<usize>,
    pub count: usize,
}

impl Page {
    const LONGEST: usize = 10_000;

    /// How to get the rest, if there is any.
    pub fn more(&self, what: &str) -> Option<String> {
        let (end, count) = (self.range.end, self.count);
        (end < count).then(|| format!("{what} goes on to {count}; call again with offset {end}"))
    }
}
