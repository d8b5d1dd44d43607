//! The game's files, which have been downloaded, and the player's, which are in the browser's storage.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::sync::OnceLock;

use beatwright_audio::Bytes;
use beatwright_project::Files;

use super::page::{self, Span, text};

static DOWNLOADED: OnceLock<BTreeMap<String, &'static [u8]>> = OnceLock::new();

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Passes the item, or says that there is none. Each of these passes an error's text instead if it gives -1.
    safe fn read_item(key: &Span) -> i32;
    safe fn write_item(key: &Span, value: &Span) -> i32;
}

/// The files of the export.
pub struct Downloaded;

impl Downloaded {
    /// Keeps files that lie one after another in `data`, given their paths and lengths.
    pub fn keep(data: Vec<u8>, listing: Vec<(String, usize)>) -> Result<(), String> {
        let mut rest: &[u8] = data.leak();
        let files = listing.into_iter().map(|(path, length)| Some((path, rest.split_off(..length)?)));
        let files = files.collect::<Option<_>>().filter(|_| rest.is_empty());
        let files = files.ok_or("game.data is not the one that game.json lists; upload the whole export again")?;
        DOWNLOADED.get_or_init(|| files);
        Ok(())
    }

    pub fn bytes(path: &str) -> io::Result<&'static [u8]> {
        DOWNLOADED.get().and_then(|files| files.get(path).copied()).ok_or_else(|| ErrorKind::NotFound.into())
    }
}

impl Files for Downloaded {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        Self::bytes(path).map(Vec::from)
    }

    fn read_start(&self, path: &str, count: usize) -> io::Result<Vec<u8>> {
        Self::bytes(path).map(|bytes| bytes[..count.min(bytes.len())].into())
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Bytes>> {
        Ok(Box::new(io::Cursor::new(Self::bytes(path)?)))
    }

    fn list(&self) -> Vec<String> {
        DOWNLOADED.get().into_iter().flat_map(BTreeMap::keys).cloned().collect()
    }

    fn write(&self, _: &str, _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::ReadOnlyFilesystem.into())
    }

    fn remove(&self, _: &str) -> io::Result<()> {
        Err(ErrorKind::ReadOnlyFilesystem.into())
    }
}

/// Text files in the site's local storage, which other games of the site share.
pub struct Stored {
    /// What the keys of this game's files start with.
    pub folder: String,
}

fn outcome(code: i32) -> io::Result<()> {
    match code {
        0 => Err(ErrorKind::NotFound.into()),
        1 => Ok(()),
        _ => Err(io::Error::other(page::take_text())),
    }
}

impl Files for Stored {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        outcome(read_item(&text(&format!("{}/{path}", self.folder)))).map(|()| page::take_bytes())
    }

    fn list(&self) -> Vec<String> {
        Vec::new()
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        outcome(write_item(&text(&format!("{}/{path}", self.folder)), &page::span(bytes)))
    }

    fn remove(&self, _: &str) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
