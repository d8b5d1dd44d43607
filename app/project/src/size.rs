//! How large a file may be, and refusing a larger one without reading it.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use crate::{FileKind, Files};

const MIB: u64 = 1 << 20;

/// The most bytes that a file is read with, by its name.
pub fn most_bytes(path: &str) -> u64 {
    match FileKind::of(path) {
        FileKind::Manifest | FileKind::Tune => MIB,
        // Read as a whole tree, these take up to a hundred times their size.
        FileKind::Scene | FileKind::Prefab => 16 * MIB,
        FileKind::Image if path.to_ascii_lowercase().ends_with(".svg") => 16 * MIB,
        FileKind::Table | FileKind::Tempo => beatwright_table::MAX_BYTES as u64,
        FileKind::Image | FileKind::Font => 256 * MIB,
        FileKind::Other => 512 * MIB,
        // An hour in 32-bit stereo at 48 kHz is 1,318 MiB.
        FileKind::Recording => 1536 * MIB,
    }
}

/// The same for one that is read as text. A script or a plugin's asset may be as large as a scene.
pub(crate) fn most_text_bytes(path: &str) -> u64 {
    if FileKind::of(path) == FileKind::Other { most_bytes(".scene") } else { most_bytes(path) }
}

pub(crate) fn check_size(size: u64, most: u64) -> io::Result<()> {
    let refusal =
        || io::Error::new(ErrorKind::FileTooLarge, format!("the file is over the limit of {} MiB", most / MIB));
    if size <= most { Ok(()) } else { Err(refusal()) }
}

/// All of a file that may have `most` bytes. One that does not know its size, such as a pipe, is read only that far.
pub fn read_within(mut file: impl Read + Seek, most: u64) -> io::Result<Vec<u8>> {
    let size = file.seek(SeekFrom::End(0)).and_then(|size| file.rewind().map(|()| size)).unwrap_or(0);
    check_size(size, most)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    file.take(most + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, most).map(|()| bytes)
}

/// A project's file, within the limit of its kind.
pub fn read_limited(files: &dyn Files, path: &str) -> io::Result<Vec<u8>> {
    read_within(files.open(path)?, most_bytes(path))
}

pub(crate) fn read_limited_text(files: &dyn Files, path: &str) -> io::Result<Vec<u8>> {
    read_within(files.open(path)?, most_text_bytes(path))
}
