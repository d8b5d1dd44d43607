//! Which files of a folder belong to its project, and what they are called there.

use std::path::Path;

use walkdir::WalkDir;

/// The file that marks a folder as an exported game.
pub const EXPORT_RECORD: &str = ".beatwright-export";

/// The project's files at or below `start`, sorted. Links are followed; loops and unreadable folders are passed over.
pub(super) fn files_below(root: &Path, start: &str) -> Vec<String> {
    let mut files: Vec<_> = WalkDir::new(root.join(start))
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_left_out(entry.path()))
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| relative_name(root, entry.path()))
        .collect();
    files.sort();
    files
}

/// What the project calls `path`, unless that is outside it or left out of it. The root itself is `""`.
pub(super) fn project_name(root: &Path, path: &Path) -> Option<String> {
    relative_name(root, path).filter(|_| !path.ancestors().take_while(|above| *above != root).any(is_left_out))
}

fn relative_name(root: &Path, path: &Path) -> Option<String> {
    let parts: Option<Vec<_>> = path.strip_prefix(root).ok()?.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/"))
}

pub(super) fn is_left_out(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    // The name alone is not enough: a game may well keep pictures of a target in `sprites/target`.
    let is_cargo_output =
        name == "target" && (path.with_file_name("Cargo.toml").exists() || path.join("CACHEDIR.TAG").exists());
    name.as_encoded_bytes().starts_with(b".") || is_cargo_output || path.join(EXPORT_RECORD).exists()
}
