//! Controls that each change one key of a table in the file.

use std::ops::RangeInclusive;

use beatwright_plugin::FieldKind;
use beatwright_plugin::editor::{Outcome, Ui};
use beatwright_toml::{Draft, Fault, number, toml_edit::Value};

/// A field for a name. Gives a new one, or why it will not do.
pub fn renamed(ui: &mut Ui<'_>, name: &str, is_taken: impl Fn(&str) -> bool) -> Result<Option<String>, String> {
    let mut typed = name.to_owned();
    ui.field("Name", &mut typed);
    match typed.trim() {
        new if new == name => Ok(None),
        "" => Err("it needs a name".into()),
        new if is_taken(new) => Err(format!("there is another {new} already")),
        new => Ok(Some(new.into())),
    }
}

/// A control's label, its key in the file, and its tooltip.
#[derive(Clone, Copy)]
pub struct Key(pub &'static str, pub &'static str, pub &'static str);

pub struct Form<'f, 'a> {
    pub ui: &'f mut Ui<'a>,
    pub draft: &'f mut Draft,
    path: &'f [&'f str],
    shorthand: Option<&'static str>,
}

impl<'f, 'a> Form<'f, 'a> {
    pub fn of(path: &'f [&'f str], ui: &'f mut Ui<'a>, draft: &'f mut Draft) -> Self {
        Self { ui, draft, path, shorthand: None }
    }

    /// For a table that may be written as only the value of one of its keys.
    pub fn or_only(self, key: &'static str) -> Self {
        Self { shorthand: Some(key), ..self }
    }

    /// With no value, the key is taken out.
    pub fn put(&mut self, key: &str, value: Option<Value>) {
        let path = [self.path, &[key]].concat();
        self.shorthand.into_iter().for_each(|shorthand| self.draft.expand(self.path, shorthand));
        match value {
            Some(value) => self.draft.set(&path, value),
            None => self.draft.remove(&path),
        }
    }

    /// Renames the table itself. Gives its new name.
    pub fn name(&mut self, is_taken: impl Fn(&str) -> bool) -> Result<Option<String>, String> {
        let name = renamed(self.ui, self.path.last().copied().unwrap_or_default(), is_taken)?;
        name.iter().for_each(|name| self.draft.rename(self.path, name));
        Ok(name)
    }

    /// A number that is dragged or typed. It keeps four decimals.
    pub fn number(&mut self, Key(label, key, help): Key, mut value: f64, range: RangeInclusive<f64>, unit: &str) {
        value = (value * 1e4).round() / 1e4;
        if self.ui.field(label, &mut value).range(range).unit(unit).help(help).changed() {
            self.put(key, Some(number((value * 1e4).round() / 1e4)));
        }
    }

    /// The same for one that is worked out if the file does not give it. 0 takes it out of the file.
    pub fn number_or_none(&mut self, Key(label, key, help): Key, value: f32, most: f64) {
        let mut value = (f64::from(value) * 1e3).round() / 1e3;
        if self.ui.field(label, &mut value).range(0.0..=most).help(help).changed() {
            self.put(key, (value > 0.0).then(|| number(value)));
        }
    }

    pub fn switch(&mut self, Key(label, key, help): Key, mut is_on: bool) {
        if self.ui.field(label, &mut is_on).help(help).changed() {
            self.put(key, Some(is_on.into()));
        }
    }

    pub fn choice(&mut self, Key(label, key, help): Key, chosen: &str, options: &[&str]) {
        let mut chosen = chosen.to_owned();
        if self.ui.dropdown(label, &mut chosen, options).help(help).changed() {
            self.put(key, Some(chosen.into()));
        }
    }

    /// Text with suggestions. Emptied, its key is taken out.
    pub fn text(&mut self, Key(label, key, help): Key, text: &str, suggestions: &[impl AsRef<str>]) {
        let mut text = text.to_owned();
        if self.ui.suggesting(label, &mut text, suggestions).help(help).changed() {
            let text = Some(text.trim()).filter(|text| !text.is_empty());
            self.put(key, text.map(|text| text.parse::<i64>().map_or(text.into(), Value::from)));
        }
    }

    /// Says whether another has been picked.
    pub fn sound(&mut self, path: &str) -> bool {
        let mut path = path.to_owned();
        let is_new = self.ui.picker("Sound", &mut path, FieldKind::Sound).help("A recording or a tune.").changed();
        if is_new {
            self.put("sound", Some(path.into()));
        }
        is_new
    }
}

/// Writes a draft, unless the file could then not be read.
pub fn commit<T>(ui: &Ui<'_>, (path, text): (&str, &str), draft: Draft, read: fn(&str) -> Result<T, Fault>) -> Outcome {
    if let Some(changed) = draft.applied_to(text)?.filter(|changed| changed != text) {
        read(&changed).map_err(|fault| fault.cause)?;
        ui.write_file(path, &changed);
    }
    Ok(())
}
