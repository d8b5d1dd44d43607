//! The files of an export, before they are written.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use beatwright_project::{Files, Problem};

/// What a file is to hold. Songs and programs are large, so they are read only as they are written.
#[derive(Clone)]
pub(crate) enum Content {
    Bytes(Vec<u8>),
    File(PathBuf),
    /// The file that a project has at this path.
    Project(Arc<dyn Files>, String),
}

impl Content {
    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Bytes(bytes) => Box::new(&bytes[..]),
            Self::File(path) => Box::new(std::fs::File::open(path)?),
            Self::Project(files, path) => Box::new(files.open(path)?),
        })
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

#[derive(Default)]
pub(crate) struct Parcel {
    /// By their paths in the output, with `/`.
    pub files: BTreeMap<String, Content>,
    /// The path of the one that can be run.
    pub program: Option<String>,
    pub warnings: Vec<Problem>,
}

impl Parcel {
    pub fn add(&mut self, path: impl Into<String>, content: Content) {
        self.files.insert(path.into(), content);
    }

    /// The Unix permissions of one of its files.
    pub fn mode(&self, path: &str) -> u32 {
        if self.program.as_deref() == Some(path) { 0o755 } else { 0o644 }
    }
}
