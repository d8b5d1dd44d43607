//! Keeping what a damaged file held, before the file is written afresh.

use std::io;

use crate::Files;

/// Copies a damaged file's bytes to a name beside it that holds nothing else, and gives that name.
pub fn set_aside(files: &dyn Files, path: &str, bytes: &[u8]) -> io::Result<String> {
    let (stem, ending) = path.rsplit_once('.').unwrap_or((path, "txt"));
    let (mut name, mut number) = (format!("{stem}.damaged.{ending}"), 1);
    while !files.replace(&name, Some(bytes), bytes)? {
        number += 1;
        name = format!("{stem}.damaged-{number}.{ending}");
    }
    Ok(name)
}
