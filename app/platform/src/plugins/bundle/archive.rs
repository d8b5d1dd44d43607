//! Reading a stranger's zip. Everything that its directory can tell is checked before anything is unpacked.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use beatwright_project::why_windows_forbids;
use zip::ZipArchive;

use super::{LABEL, LIBRARIES, Label, no_library_here};
use crate::libraries::{is_library, this_platform};

const MEGABYTE: u64 = 1 << 20;
const MOST_FILES: usize = 10_000;
const MOST_BYTES: u64 = 1024 * MEGABYTE;
/// Code, sound and text shrink by far less than this. Under `ANY_RATIO_BELOW` bytes it does no harm.
const GREATEST_RATIO: u64 = 100;
const ANY_RATIO_BELOW: u64 = 32 * MEGABYTE;
const LONGEST_LABEL: u64 = 64 * 1024;

struct Entry {
    index: usize,
    /// Inside the bundle's folder, with `/`.
    path: String,
    size: u64,
}

/// A bundle that may be unpacked.
pub struct Bundle {
    /// What it says of its plugin.
    pub label: Label,
    archive: ZipArchive<BufReader<File>>,
    entries: Vec<Entry>,
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("it is no bundle, or it is cut short or damaged ({error})")
}

impl Bundle {
    /// Reads a bundle that has a library for this computer, or says what is wrong with it. None of its code is run.
    pub fn open(path: &Path) -> Result<Self, String> {
        let unreadable = |error| format!("it cannot be read: {error}");
        let length = path.metadata().map_err(unreadable)?;
        let length = length.is_file().then_some(length.len()).ok_or("it is not a file")?;
        let archive = ZipArchive::new(BufReader::new(File::open(path).map_err(unreadable)?)).map_err(damaged)?;
        let entries = entries_of(&archive)?;
        let size = entries.iter().fold(0, |size: u64, entry| size.saturating_add(entry.size));
        let most = length.saturating_mul(GREATEST_RATIO).clamp(ANY_RATIO_BELOW, MOST_BYTES);
        if size > most {
            let [size, most] = [size, most].map(|bytes| bytes.div_ceil(MEGABYTE));
            return Err(format!("it would unpack to {size} MB, and one of its size may unpack to at most {most} MB"));
        }
        let mut bundle = Self { label: Label::default(), archive, entries };
        let label = bundle.entries.iter().position(|entry| entry.path == LABEL && entry.size <= LONGEST_LABEL);
        let mut text = Vec::new();
        bundle.copy(label.ok_or_else(|| format!("it is no bundle: it has no {LABEL}"))?, &mut text)?;
        bundle.label = Label::parse(text)?;
        match bundle.platforms() {
            platforms if platforms.contains(&this_platform()) => Ok(bundle),
            others => Err(no_library_here(others.into_iter())),
        }
    }

    /// Those that it has a library for.
    pub fn platforms(&self) -> BTreeSet<String> {
        let platform = |entry: &Entry| match entry.path.split('/').collect::<Vec<_>>()[..] {
            [LIBRARIES, platform, file] if is_library(file.as_ref()) => Some(platform.to_owned()),
            _ => None,
        };
        self.entries.iter().filter_map(platform).collect()
    }

    pub(super) fn unpack(&mut self, folder: &Path) -> Result<(), String> {
        for position in 0..self.entries.len() {
            let name = self.entries[position].path.clone();
            let (path, failed) = (folder.join(&name), |error| format!("{name} cannot be written: {error}"));
            fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(failed)?;
            self.copy(position, &mut File::create_new(&path).map_err(failed)?)?;
        }
        Ok(())
    }

    /// An entry may hold more than it declares, so no more than that is taken.
    fn copy(&mut self, position: usize, target: &mut impl Write) -> Result<(), String> {
        let Entry { index, path, size } = &self.entries[position];
        let entry = self.archive.by_index(*index).map_err(damaged)?;
        match io::copy(&mut entry.take(size + 1), target) {
            Ok(copied) if copied == *size => Ok(()),
            Ok(_) => Err(damaged(format!("{path} is not the size that it declares"))),
            Err(error) => Err(format!("{path} cannot be unpacked: {error}")),
        }
    }
}

fn entries_of(archive: &ZipArchive<BufReader<File>>) -> Result<Vec<Entry>, String> {
    if archive.len() > MOST_FILES {
        return Err(format!("it holds {} files, and a bundle may hold {MOST_FILES}", archive.len()));
    }
    let (mut entries, mut seen) = (Vec::new(), HashSet::new());
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?;
        let refusal = |cause: &str| format!("its entry {name:?} {cause}");
        let path = inside(&name).map_err(|cause| refusal(&cause))?;
        if entry.is_symlink() {
            return Err(refusal("is a link, which a bundle may not hold"));
        }
        if entry.is_dir() || path.is_empty() || path.starts_with("__MACOSX/") {
            continue;
        }
        if !seen.insert(path.to_lowercase()) || archive.has_duplicate_names() {
            return Err("two of its entries have one name".into());
        }
        entries.push(Entry { index, path, size: entry.size() });
    }
    // File managers zip a folder together with its name.
    let top = entries.iter().filter_map(|entry| entry.path.strip_suffix(LABEL)).min_by_key(|top| top.len());
    let top = top.filter(|top| top.ends_with('/') && entries.iter().all(|entry| entry.path.starts_with(top)));
    let wrapping = top.map_or(0, str::len);
    entries.iter_mut().for_each(|entry| entry.path.replace_range(..wrapping, ""));
    Ok(entries)
}

/// An entry's name as a path that stays inside its folder on every system.
fn inside(name: &str) -> Result<String, String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if name.starts_with(['/', '\\']) || parts.contains(&"..") || name.get(1..2) == Some(":") {
        return Err("points outside the bundle's folder".into());
    }
    // Git would read its settings, which can name programs to run.
    if parts.iter().any(|part| part.eq_ignore_ascii_case(".git")) {
        return Err("is part of a git repository, which a bundle may not hold".into());
    }
    match parts.iter().find_map(|part| why_windows_forbids(part)) {
        Some(cause) => Err(format!("has a name that Windows forbids: {cause}")),
        None => Ok(parts.join("/")),
    }
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

        #[test]
        fn a_name_that_is_taken_stays_inside(name in r"(\.\.|\.|/|\\|C:|a|é| |\x00){0,8}") {
            if let Ok(path) = inside(&name) {
                prop_assert!(Path::new(&path).components().all(|part| matches!(part, Component::Normal(_))));
                prop_assert!(!path.contains(['\\', ':', '\0']));
            }
        }
    }
}
