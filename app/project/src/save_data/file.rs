//! The file of a player's save data, which other games may be writing too, and which may be damaged.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use beatwright_plugin::Value;
use toml_edit::TableLike;

use super::Address;
use crate::toml_file::{self, TomlFile};
use crate::{Files, Problem, set_aside, text_of};

pub(super) const FILE: &str = "save.toml";
/// With more bad lines than this it is no save file at all.
const MOST_LINES_DROPPED: usize = 100;

pub(super) struct SaveFile {
    /// `None` if there is no file yet.
    bytes: Option<Vec<u8>>,
    /// What can be read of it.
    text: String,
    pub damage: Option<Problem>,
}

/// The lines of a damaged file that still make sense.
fn salvaged(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut lines =
        Vec::from_iter(text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with("format")));
    for _ in 0..MOST_LINES_DROPPED {
        let text = lines.iter().fold(toml_file::EMPTY.to_owned(), |text, line| text + line + "\n");
        match TomlFile::parse(FILE, &text) {
            Ok(_) => return text,
            Err(fault) => _ = lines.remove(fault.line.saturating_sub(2).min(lines.len() - 1)),
        }
    }
    toml_file::EMPTY.into()
}

fn collect(table: &dyn TableLike, above: &[String], values: &mut BTreeMap<Address, Value>) {
    for (key, item) in table.iter() {
        let address = [above, &[key.to_owned()]].concat();
        match item.as_table_like() {
            Some(inner) => collect(inner, &address, values),
            None => values.extend(item.as_value().and_then(toml_file::read_value).map(|value| (address, value))),
        }
    }
}

impl SaveFile {
    /// Refuses a file that is out of reach or from a newer version, since nothing is wrong with what those hold.
    pub fn read(files: &dyn Files) -> Result<Self, Problem> {
        let bytes = match files.read(FILE) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(Self { bytes: None, text: toml_file::EMPTY.into(), damage: None });
            }
            Err(error) => return Err(Problem::error(FILE, 1, format!("it cannot be read: {error}"))),
        };
        match text_of(FILE, bytes.clone()).and_then(|text| TomlFile::parse(FILE, &text).map(drop).map(|()| text)) {
            Ok(text) => Ok(Self { bytes: Some(bytes), text, damage: None }),
            Err(fault) if toml_file::is_newer(&String::from_utf8_lossy(&bytes)) => Err(fault),
            Err(fault) => Ok(Self { text: salvaged(&bytes), bytes: Some(bytes), damage: Some(fault) }),
        }
    }

    pub fn values(&self) -> BTreeMap<Address, Value> {
        let mut values = BTreeMap::new();
        TomlFile::parse(FILE, &self.text).iter().for_each(|file| collect(file.root(), &[], &mut values));
        values
    }

    /// Makes changes in the file as it is now. If that is damaged, gives a warning that says where it went.
    pub fn change(files: &dyn Files, changes: &BTreeMap<Address, Value>) -> Result<Option<Problem>, String> {
        loop {
            let Self { bytes, text, damage } = Self::read(files).map_err(|fault| fault.text)?;
            let warning = damage.zip(bytes.as_ref()).map(|(Problem { line, text: cause, .. }, bytes)| {
                let name = set_aside(files, FILE, bytes).map_err(|error| error.to_string())?;
                let text = format!("the save data was damaged on line {line} ({cause}), so it is set aside as {name}");
                Ok::<_, String>(Problem::warning(FILE, 0, text + ", and what could be read of it is kept"))
            });
            let warning = warning.transpose()?;
            let text = toml_file::edit(&text, |document| {
                changes.iter().try_for_each(|(address, value)| {
                    let keys: Vec<_> = address.iter().map(String::as_str).collect();
                    let (key, above) = keys.split_last().ok_or("a value needs a key")?;
                    toml_file::set(toml_file::table_at(document, above)?, key, value);
                    Ok(())
                })
            })?;
            // Otherwise another game has just saved, and the changes go into what that wrote.
            if files.replace(FILE, bytes.as_deref(), text.as_bytes()).map_err(|error| error.to_string())? {
                return Ok(warning);
            }
        }
    }
}
