//! Reading other chart formats.

use std::collections::BTreeMap;

use beatwright_time::{Fraction, TempoMap};
use serde::{Deserialize, Serialize};

use super::wire::ImporterInfo;
use crate::Value;

type Read = fn(&str, &[u8]) -> Result<ImportedSong, ImportError>;

/// Turns a file into charts, for the editor's import and for `beatwright chart`.
pub struct Importer {
    pub(super) info: ImporterInfo,
    pub(super) read: Read,
}

impl Importer {
    /// One for a format's extensions, which are given without dots. `read` gets a file's name and its bytes.
    pub fn new(name: &str, extensions: &[&str], read: Read) -> Self {
        let extensions = extensions.iter().map(|extension| extension.to_lowercase()).collect();
        Self { info: ImporterInfo { name: name.into(), extensions, component: String::new() }, read }
    }

    /// The charts get the columns of the plugin's chart component with this key, such as `drum`.
    #[must_use]
    pub fn for_component(mut self, key: &str) -> Self {
        self.info.component = key.into();
        self
    }
}

/// Why a file cannot be imported.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportError {
    /// From 1, or 0 for the file as a whole.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl ImportError {
    /// One at a line.
    pub fn at(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }
}

/// What a file holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImportedSong {
    /// The song's title, or empty.
    pub title: String,
    /// The name of the song's file beside the imported one, or empty.
    pub audio: String,
    /// One for each difficulty.
    pub charts: Vec<ImportedChart>,
    /// What had to be left out.
    pub warnings: Vec<String>,
}

/// One difficulty of a song.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportedChart {
    /// Its name.
    pub difficulty: String,
    /// How many lanes it has.
    pub lanes: u32,
    /// Where its beats are in the song.
    pub tempo: TempoMap,
    /// In any order.
    pub notes: Vec<ImportedNote>,
}

/// A note.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImportedNote {
    /// When it is.
    pub beat: Fraction,
    /// From 1.
    pub lane: u32,
    /// How many beats it is held, or 0.
    pub length: Fraction,
    /// Its further cells, by their columns' names.
    pub cells: BTreeMap<String, Value>,
}
