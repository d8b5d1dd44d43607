//! Which files of a folder belong to its project, and what they are called there.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::path::Path;

use walkdir::WalkDir;

use super::check_links;

/// The file that marks a folder as an exported game.
pub const EXPORT_RECORD: &str = ".beatwright-export";

/// Links between folders can multiply their files without end.
const MOST_LINKED_FOLDERS: usize = 64;

/// The project's files at or below `start`, sorted. Loops and unreadable folders are passed over. A link that is not to be
/// followed counts as a file, so that reading it tells why not.
pub(super) fn files_below(root: &Path, start: &str) -> Vec<String> {
    let (mut files, mut waiting, mut folders_followed) = (Vec::new(), VecDeque::from([root.join(start)]), 0);
    while let Some(top) = waiting.pop_front().filter(|top| check_links(root, top).is_ok()) {
        let entries =
            WalkDir::new(top).into_iter().filter_entry(|entry| entry.depth() == 0 || !is_left_out(entry.path()));
        let mut links = Vec::new();
        for entry in entries.flatten() {
            match entry.file_type() {
                kind if kind.is_symlink() && (entry.depth() > 0 || entry.path().is_file()) => {
                    links.push(entry.into_path())
                }
                kind if kind.is_file() => files.push(entry.into_path()),
                _ => {}
            }
        }
        links.sort();
        for link in links {
            match check_links(root, &link).map_err(|error| error.kind()) {
                Ok(()) if link.is_dir() && leads_above_itself(&link) => {}
                Ok(()) if link.is_dir() && folders_followed < MOST_LINKED_FOLDERS => {
                    folders_followed += 1;
                    waiting.push_back(link);
                }
                Ok(()) if link.exists() => files.push(link),
                Err(ErrorKind::PermissionDenied) => files.push(link),
                _ => {}
            }
        }
    }
    let mut names = Vec::from_iter(files.iter().filter_map(|file| relative_name(root, file)));
    names.sort();
    names
}

fn leads_above_itself(link: &Path) -> bool {
    let real = link.canonicalize().ok();
    link.ancestors().skip(1).any(|above| above.canonicalize().ok() == real)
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
