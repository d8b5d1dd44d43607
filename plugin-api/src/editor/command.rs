//! Commands.

use std::collections::BTreeMap;

use super::wire::CommandInfo;
use super::{Editor, Outcome};
use crate::{Field, FieldInfo, Value};

/// Something that a user can do from a menu, a key or the palette, and an agent by its id.
pub struct Command {
    pub(super) info: CommandInfo,
    pub(super) run: fn(&Editor<'_>, &Arguments) -> Outcome,
    pub(super) is_available: fn(&Editor<'_>) -> bool,
}

impl Command {
    /// One whose id is the plugin's, a dot and `name`: `Mirror` of the plugin `beat_grid` is `BeatGrid.Mirror`.
    pub fn new(name: &str, doc: &str, run: fn(&Editor<'_>, &Arguments) -> Outcome) -> Self {
        let info = CommandInfo { name: name.into(), doc: doc.into(), ..CommandInfo::default() };
        Self { info, run, is_available: |_| true }
    }

    /// With a place in the menus and the palette, such as `Chart/Mirror`. A new first part makes a new menu.
    #[must_use]
    pub fn in_menu(mut self, menu: &str) -> Self {
        self.info.menu = menu.into();
        self
    }

    /// With keys, such as `Ctrl+Alt+M`.
    #[must_use]
    pub fn keys(mut self, keys: &str) -> Self {
        self.info.keys = keys.into();
        self
    }

    /// With one more parameter. Menus and keys give no arguments, so there it has its default.
    #[must_use]
    pub fn taking<T: Field>(mut self, key: &str, doc: &str, default: T) -> Self {
        let field = FieldInfo { key: key.into(), doc: doc.into(), default: default.to_value(), ..field_of::<T>(key) };
        self.info.parameters.push(field);
        self
    }

    /// Available only while `is_available` says so.
    #[must_use]
    pub fn when(mut self, is_available: fn(&Editor<'_>) -> bool) -> Self {
        self.info.conditional = true;
        Self { is_available, ..self }
    }
}

pub(super) fn field_of<T: Field>(name: &str) -> FieldInfo {
    FieldInfo { name: name.into(), kind: T::KIND, list: T::LIST, options: T::options(), ..FieldInfo::default() }
}

/// What a command is called with.
pub struct Arguments(pub(super) BTreeMap<String, Value>);

impl Arguments {
    /// An argument, as the type that its parameter was declared with.
    pub fn get<T: Field>(&self, key: &str) -> Result<T, String> {
        let value = self.0.get(key).ok_or_else(|| format!("the command has no parameter \"{key}\""))?;
        T::from_value(value).ok_or_else(|| format!("{key} cannot be {value}"))
    }
}
