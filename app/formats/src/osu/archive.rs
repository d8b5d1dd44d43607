//! `.osz`: a zip of a song's charts and their files. Nothing in it is ever unpacked to a path that it names.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::remarks::quoted;
use crate::{Format, Neighbors, Remark, Song};

const MOST_ENTRIES: usize = 20_000;

/// An open `.osz`.
pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    names: Vec<String>,
    /// How much more may be unpacked.
    allowance: u64,
}

impl<'a> Archive<'a> {
    /// Refuses one that is not whole, or that has an entry that points outside its folder.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Remark> {
        let damaged = |error| Remark::whole(format!("it is no zip archive, or it is cut short: {error}"));
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if zip.len() > MOST_ENTRIES {
            return Err(Remark::whole(format!("it is over the limit of {MOST_ENTRIES} files")));
        }
        let names = zip.file_names().map(|name| name.map(|name| name.replace('\\', "/")));
        let names: Vec<_> = names.collect::<Result<_, _>>().map_err(damaged)?;
        let leaves = |name: &&String| {
            name.starts_with('/') || name.get(1..2) == Some(":") || name.split('/').any(|part| part == "..")
        };
        match names.iter().find(leaves) {
            Some(name) => Err(Remark::whole(format!("its entry {} points outside its folder", quoted(name)))),
            None => Ok(Self { zip, names, allowance: Format::Osz.most_bytes() as u64 }),
        }
    }

    /// Every osu!mania chart in it.
    pub(crate) fn song(&mut self) -> Result<Song, Remark> {
        let is_chart = |name: &&String| Format::of(name) == Some(Format::Osu) && !name.starts_with("__MACOSX/");
        let names: Vec<_> = self.names.iter().filter(is_chart).cloned().collect();
        Format::Osu.read_set(&names, |name| self.unpack(name, Format::Osu.most_bytes() as u64))
    }

    fn unpack(&mut self, name: &str, most_bytes: u64) -> Result<Vec<u8>, String> {
        let index = self.names.iter().position(|other| other == name).ok_or("there is no such entry")?;
        let entry = self.zip.by_index(index).map_err(|error| format!("{name} cannot be unpacked: {error}"))?;
        let (size, most_bytes) = (entry.size(), most_bytes.min(self.allowance));
        if size > most_bytes {
            return Err(format!("{name} unpacks to more than the limit of {} MiB", most_bytes >> 20));
        }
        self.allowance -= size;
        let mut bytes = Vec::new();
        // The byte past the stated size has the checksum looked at, and shows a size that is untrue.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| format!("{name} is damaged: {error}"))?;
        if bytes.len() as u64 == size { Ok(bytes) } else { Err(format!("{name} is not of the size that it states")) }
    }
}

impl Neighbors for Archive<'_> {
    fn list(&self, folder: &str) -> Vec<String> {
        let is_in = |name: &&String| name.rsplit_once('/').map_or("", |(own, _)| own).eq_ignore_ascii_case(folder);
        self.names.iter().filter(is_in).cloned().collect()
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        self.unpack(path, u64::MAX)
    }
}
