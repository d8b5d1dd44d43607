//! Plugins' libraries.
#![allow(unsafe_code, reason = "loading a library is the ABI's edge")]

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use beatwright_plugin::abi::{ENTRY_PREFIX, Entry, LoadedPlugin};

/// Where the library of the crate with this name would be, beside the running program.
pub fn beside_program(name: &str) -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.with_file_name(libloading::library_filename(name)))
}

/// The libraries in the `plugins` folders beside the program and in the user's own folder, in that order.
pub fn installed() -> Vec<PathBuf> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name("plugins"));
    let folders = beside.into_iter().chain(crate::disk::user_folder().map(|folder| folder.join("plugins")));
    let libraries_in = |folder: PathBuf| {
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut libraries: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|end| end == DLL_EXTENSION)).collect();
        libraries.sort();
        libraries
    };
    folders.flat_map(libraries_in).collect()
}

/// Loads a plugin, or says why not. Its library stays loaded for good: unloading Rust code that has thread-locals or
/// has handed out pointers is not safe.
pub fn load(path: &Path) -> Result<LoadedPlugin, String> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let symbol = format!("{ENTRY_PREFIX}{}", stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem));
    if is_cut_short(path) {
        return Err("the file is cut short; it may still be being written or copied".into());
    }
    // SAFETY: loading runs the library's own start-up code. Whoever put it in a plugin folder has chosen to trust it.
    let library =
        unsafe { libloading::Library::new(path) }.map_err(|error| error.source().unwrap_or(&error).to_string())?;
    let library = Box::leak(Box::new(library));
    // SAFETY: the ABI gives a symbol of this name this type.
    let entry = unsafe { library.get::<Entry>(symbol.as_bytes()) }
        .map_err(|_| format!("it has no function {symbol}, so it is no Beatwright plugin, or it has been renamed"))?;
    // SAFETY: a library that exports the entry point keeps the ABI's rules.
    unsafe { LoadedPlugin::from_table(entry()) }
}

/// Linux maps a library without looking at its length, and reading a part that is missing kills the process. Linkers put
/// the section headers last, so a 64-bit ELF file that ends before they do is not whole.
fn is_cut_short(path: &Path) -> bool {
    let mut header = [0; 64];
    let length = File::open(path).and_then(|mut file| file.read_exact(&mut header).and_then(|()| file.metadata()));
    let field =
        |range: Range<usize>| header[range].iter().rev().fold(0_u64, |number, &byte| number << 8 | u64::from(byte));
    let end = field(40..48).saturating_add(field(58..60) * field(60..62));
    header.starts_with(b"\x7fELF\x02\x01") && length.is_ok_and(|file| file.len() < end)
}
