//! What can be told about a library without running any of it.

use std::env::consts::{ARCH, OS};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use beatwright_plugin::abi::ENTRY_PREFIX;
use object::read::macho::{FatArch, FatArch32, FatArch64, MachOFatFile};
use object::{Architecture, BinaryFormat, FileKind, Object, ObjectSegment, ReadCache, ReadRef};

const CUT_SHORT: &str = "the file is cut short or damaged; it may still be being written or copied";

/// This computer's system and processor, such as `linux-x86_64`.
pub fn this_platform() -> String {
    format!("{OS}-{ARCH}")
}

/// What a library is for, and what it exports.
#[derive(Default)]
pub struct Header {
    /// Named as by [`this_platform`]. A universal macOS library has several.
    pub platforms: Vec<String>,
    name: String,
    entries: Vec<String>,
}

impl Header {
    /// Reads a file, and refuses one that is no library or is not whole. Linux maps a library without looking at its
    /// length, and reading a part that is missing kills the process.
    pub fn read(path: &Path) -> Result<Self, String> {
        let unreadable = |error| format!("it cannot be read: {error}");
        let (file, mut start) = (File::open(path).map_err(unreadable)?, Vec::new());
        (&file).take(1024).read_to_end(&mut start).map_err(unreadable)?;
        beatwright_project::check_fetched(&start)?;
        let file = &ReadCache::new(file);
        let parts = match FileKind::parse(file) {
            Ok(FileKind::MachOFat32) => parts_of::<FatArch32>(file)?,
            Ok(FileKind::MachOFat64) => parts_of::<FatArch64>(file)?,
            Ok(_) => vec![(0, file.len().map_err(|()| CUT_SHORT)?)],
            // A linker makes room for the header first, and writes it last.
            Err(_) if start.iter().take(16).all(|&byte| byte == 0) => return Err(CUT_SHORT.into()),
            Err(_) => return Err("it is not a library".into()),
        };
        let mut header = Self { name: super::name_of(path), ..Self::default() };
        for (offset, size) in parts {
            let is_there = file.len().is_ok_and(|length| offset.saturating_add(size) <= length);
            is_there.then(|| header.add(file.range(offset, size))).flatten().ok_or(CUT_SHORT)?;
        }
        Ok(header)
    }

    fn add<'a>(&mut self, data: impl ReadRef<'a>) -> Option<()> {
        let (library, length) = (object::File::parse(data).ok()?, data.len().ok()?);
        if library.segments().map(|segment| segment.file_range()).any(|(at, size)| at.saturating_add(size) > length) {
            return None;
        }
        let system = match library.format() {
            BinaryFormat::MachO => "macos",
            BinaryFormat::Pe => "windows",
            _ if cfg!(any(windows, target_os = "macos")) => "linux",
            _ => OS,
        };
        let processor = match library.architecture() {
            Architecture::I386 => "x86".into(),
            other => format!("{other:?}").to_lowercase(),
        };
        self.platforms.push(format!("{system}-{processor}"));
        self.entries.clear();
        for export in library.exports().ok()? {
            let name = String::from_utf8_lossy(export.ok()?.name().into_name().unwrap_or_default()).into_owned();
            // Mach-O puts an underscore before every C name.
            self.entries.extend(name.trim_start_matches('_').strip_prefix(ENTRY_PREFIX).map(str::to_owned));
        }
        Some(())
    }

    /// The name of its entry point. Its file's name chooses only if it has several, so a plugin can be renamed.
    pub fn entry(&self) -> Result<String, String> {
        match (self.entries.iter().find(|entry| **entry == self.name), &self.entries[..]) {
            (Some(entry), _) | (_, [entry]) => Ok(format!("{ENTRY_PREFIX}{entry}")),
            (_, []) => Err(format!("it is no Beatwright plugin: it has no function {ENTRY_PREFIX}{}", self.name)),
            (_, several) => Err(format!("it holds several plugins; name its file after one of {}", several.join(", "))),
        }
    }

    /// As [`Self::entry`], for a library that this computer can run.
    pub fn entry_here(&self) -> Result<String, String> {
        match self.platforms.contains(&this_platform()) {
            true => self.entry(),
            false => Err(format!("it was built for {}, and this is {}", self.platforms.join(" and "), this_platform())),
        }
    }
}

/// Where each library lies in a universal one.
fn parts_of<Arch: FatArch>(file: &ReadCache<File>) -> Result<Vec<(u64, u64)>, String> {
    let universal = MachOFatFile::<Arch>::parse(file).map_err(|_| CUT_SHORT)?;
    Ok(universal.arches().iter().map(FatArch::file_range).collect())
}
