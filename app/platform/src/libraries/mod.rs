//! Plugins' libraries.
#![allow(unsafe_code, reason = "loading a library is the ABI's edge")]

mod header;

use std::error::Error;
use std::path::Path;

use beatwright_plugin::abi::{Entry, LoadedPlugin};

pub use header::{Header, this_platform};

/// Whether a file is named as the libraries of any system are.
pub fn is_library(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["so", "dll", "dylib"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// A library's name as its crate or its author gave it: `taiko` for `libtaiko.so` and for `taiko.dll`.
pub fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let has_prefix = is_library(path) && path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("dll"));
    stem.strip_prefix("lib").filter(|_| has_prefix).unwrap_or(&stem).into()
}

/// Loads a plugin into this process, or says why not. Its library stays loaded for good: unloading Rust code that has
/// thread-locals or has handed out pointers is not safe.
pub fn load(path: &Path) -> Result<LoadedPlugin, String> {
    let symbol = Header::read(path)?.entry_here()?;
    // SAFETY: loading runs the library's own start-up code, which the caller has chosen to trust.
    let library =
        unsafe { libloading::Library::new(path) }.map_err(|error| error.source().unwrap_or(&error).to_string())?;
    let library = Box::leak(Box::new(library));
    // SAFETY: the ABI gives a symbol of this name this type.
    let entry = unsafe { library.get::<Entry>(symbol.as_bytes()) }.map_err(|error| error.to_string())?;
    // SAFETY: a library that exports the entry point keeps the ABI's rules.
    unsafe { LoadedPlugin::from_table(entry()) }
}
