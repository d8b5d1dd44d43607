//! Changes one setting in a recipe's text, and leaves its comments and layout alone.

use beatwright_plugin::Value;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike};

use super::settings::{Allowed, Setting};
use crate::Tune;

/// The text of a recipe with a setting changed, of the tune or of one of its parts. An empty value is the default. A
/// default is left out, unless a comment would go with it.
pub fn with_setting(text: &str, part: Option<&str>, key: &str, value: &Value) -> Result<String, String> {
    let tune = Tune::read(text).map_err(|error| error.to_string())?;
    let (setting, _) = find(&tune, part, key)?;
    let without = edited(text, part, setting.key, None)?;
    // A tune is not the same kind of tune without its style, and a part may be nothing without its instrument.
    let default = Tune::read(&without).ok().and_then(|tune| find(&tune, part, key).ok()).map(|(_, value)| value);
    let value = match value {
        Value::Empty => default.clone().ok_or_else(|| format!("{} has no default", setting.key))?,
        value => setting.read(value)?,
    };
    let comments = |text: &str| text.matches('#').count();
    let with = edited(text, part, setting.key, Some(&value))?;
    let sharps_in_value = comments(&value.to_string());
    if default.as_ref() == Some(&value) && comments(&without) + sharps_in_value == comments(&with) {
        return Ok(without);
    }
    Tune::read(&with).map(|_| with).map_err(|error| error.cause)
}

/// The keys that a recipe writes out, of the tune or of one of its parts. The other settings are at their defaults.
pub fn written_keys(text: &str, part: Option<&str>) -> Vec<String> {
    let recipe: toml::Table = text.parse().unwrap_or_default();
    let of_part = |part: &str| {
        let mut parts = recipe.get("parts")?.as_table()?.iter();
        parts.find(|(name, _)| name.eq_ignore_ascii_case(part))?.1.as_table()
    };
    part.map_or(Some(&recipe), of_part).into_iter().flat_map(|table| table.keys().cloned()).collect()
}

fn find(tune: &Tune, part: Option<&str>, key: &str) -> Result<(Setting, Value), String> {
    let named = |name| tune.parts.iter().find(|part| part.name == name).ok_or(format!("there is no part \"{name}\""));
    let settings = part.map(named).transpose()?.map_or_else(|| tune.settings(), |part| part.settings());
    let keys = settings.iter().map(|(setting, _)| setting.key).collect::<Vec<_>>().join(", ");
    let found = settings.into_iter().find(|(setting, _)| setting.key.eq_ignore_ascii_case(key.trim()));
    found.ok_or_else(|| format!("there is no setting \"{key}\" here; choose from {keys}"))
}

impl Setting {
    /// From a value of its kind, or from what a person would type for one.
    fn read(&self, value: &Value) -> Result<Value, String> {
        Ok(match self.allowed {
            Allowed::Choice(_) => self.choose(&value.to_string())?.into(),
            Allowed::Switch => beatwright_table::read_bool(&value.to_string())?.into(),
            Allowed::Number { .. } => {
                let typed = || value.to_fraction().map(|exact| exact.to_f64()).map_err(|error| error.to_string());
                self.accept(value.number().map_or_else(typed, Ok)?)?.into()
            }
        })
    }
}

/// With a key set or taken out.
fn edited(text: &str, part: Option<&str>, key: &str, value: Option<&Value>) -> Result<String, String> {
    let body = text.trim_start_matches('\u{feff}');
    let mut document: DocumentMut = body.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    match part {
        None => set(document.as_table_mut(), key, value),
        Some(part) => set_in_part(&mut document, part, key, value).ok_or("[parts] is not a table of tables")?,
    }
    let edited = document.to_string();
    let edited = if body.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited };
    Ok(format!("{}{edited}", &text[..text.len() - body.len()]))
}

fn set_in_part(document: &mut DocumentMut, part: &str, key: &str, value: Option<&Value>) -> Option<()> {
    let parts = document.entry("parts").or_insert_with(|| Table::new().into()).as_table_like_mut()?;
    let spelt = |is_it: &dyn Fn(&str) -> bool| parts.iter().map(|(name, _)| name).find(|name| is_it(name));
    let name = spelt(&|name| name == part).or_else(|| spelt(&|name| name.eq_ignore_ascii_case(part)));
    let name = name.unwrap_or(part).to_owned();
    let entry = parts.entry(&name).or_insert_with(|| InlineTable::new().into());
    let settings = entry.as_table_like_mut()?;
    let count = settings.len();
    set(settings, key, value);
    let (is_empty, is_resized) = (settings.is_empty(), settings.len() != count);
    if let Some(inline) = entry.as_inline_table_mut().filter(|inline| is_resized && !inline.to_string().contains('\n'))
    {
        // The space before the closing brace belongs to the last value.
        inline.fmt();
    }
    if is_empty {
        parts.remove(&name);
    }
    if parts.is_empty() {
        document.remove("parts");
    }
    Some(())
}

fn set(table: &mut dyn TableLike, key: &str, value: Option<&Value>) {
    let mut written: toml_edit::Value = match value {
        None => return drop(table.remove(key)),
        Some(Value::Bool(on)) => (*on).into(),
        Some(Value::Number(whole)) if whole.fract() == 0.0 => (*whole as i64).into(),
        Some(Value::Number(number)) => (*number).into(),
        Some(name) => name.to_string().into(),
    };
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *written.decor_mut() = old.decor().clone();
            *old = written;
        }
        None => drop(table.insert(key, written.into())),
    }
}
