//! An export's list of its own files, by which the next one tells them from the user's. It is in `sha256sum`'s format.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};

use sha2::{Digest, Sha256};

/// Paths, each with the hash of what was written there.
#[derive(Clone, Default)]
pub(super) struct Record(pub BTreeSet<(String, String)>);

impl Record {
    pub fn parse(text: &str) -> Self {
        let entries = text.lines().filter_map(|line| line.split_once("  "));
        let stays_inside =
            |path: &str| !path.contains([':', '\\']) && path.split('/').all(|name| !["", ".."].contains(&name));
        Self(entries.filter(|(_, path)| stays_inside(path)).map(|(hash, path)| (path.into(), hash.into())).collect())
    }

    pub fn to_text(&self) -> String {
        self.0.iter().map(|(path, hash)| format!("{hash}  {path}\n")).collect()
    }

    pub fn paths(&self) -> BTreeSet<&str> {
        self.0.iter().map(|(path, _)| path.as_str()).collect()
    }

    /// Copies a file and notes it. Gives its size.
    pub fn copy(&mut self, path: &str, mut from: impl Read, mut to: impl Write) -> io::Result<u64> {
        let (mut hash, mut buffer, mut size) = (Sha256::new(), vec![0; 1 << 16], 0);
        while let count @ 1.. = from.read(&mut buffer)? {
            hash.update(&buffer[..count]);
            to.write_all(&buffer[..count])?;
            size += count as u64;
        }
        self.0.insert((path.into(), hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()));
        Ok(size)
    }

    /// Refuses to lose a file unless it is just as it was exported.
    pub fn check_replaceable(&self, path: &str, content: impl Read) -> io::Result<()> {
        let mut found = Self::default();
        found.copy(path, content, io::sink()).map_err(super::about(path))?;
        match found.0.is_subset(&self.0) {
            true => Ok(()),
            false if self.paths().contains(path) => Err(in_the_way(path, "has been changed since it was exported")),
            false => Err(stranger(path)),
        }
    }
}

pub(super) fn stranger(path: &str) -> io::Error {
    in_the_way(path, "is there already, and is not from an earlier export")
}

fn in_the_way(path: &str, cause: &str) -> io::Error {
    io::Error::other(format!("{path} {cause}; move it away, or export somewhere else"))
}
