//! Plugins' libraries.
#![allow(unsafe_code, reason = "loading a library is the ABI's edge")]

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::error::Error;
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
