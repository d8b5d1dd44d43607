//! Keeping paths inside a folder. A stranger's project may hold links to anywhere.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows before it calls a chain of links a loop.
const MOST_LINKS: usize = 40;

/// A path from a folder, without any `.` or `..`.
pub(super) fn plain(path: &str) -> io::Result<PathBuf> {
    let mut inside = PathBuf::new();
    for part in Path::new(path).components() {
        match part {
            // On Windows, pushing a name such as `C:x` would replace all before it.
            Component::Normal(name) if !(cfg!(windows) && name.as_encoded_bytes().contains(&b':')) => inside.push(name),
            Component::CurDir => {}
            Component::ParentDir if inside.pop() => {}
            _ => return Err(io::Error::new(ErrorKind::InvalidInput, "the path leads outside the project's folder")),
        }
    }
    match inside.as_os_str().is_empty() {
        true => Err(io::Error::new(ErrorKind::InvalidInput, "the path names no file")),
        false => Ok(inside),
    }
}

/// Refuses a path below `root` that links lead out of it, or into what is hidden there, such as git's settings and hooks.
pub(crate) fn check_links(root: &Path, path: &Path) -> io::Result<()> {
    if !path.ancestors().take_while(|above| *above != root).any(Path::is_symlink) {
        return Ok(());
    }
    let (root, real) = (root.canonicalize()?, behind_links(path.into())?);
    let is_seen = |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
    let whither = match real.strip_prefix(root) {
        Ok(inside) if inside.components().all(is_seen) => return Ok(()),
        Ok(_) => "to a hidden file or folder",
        Err(_) => "outside the project",
    };
    let cause = format!("it is a link that leads {whither}; put a copy of what it stands for in its place");
    Err(io::Error::new(ErrorKind::PermissionDenied, cause))
}

/// Where a path really leads. Unlike `canonicalize`, it does not need the file there to exist.
pub(super) fn behind_links(mut path: PathBuf) -> io::Result<PathBuf> {
    for _ in 0..MOST_LINKS {
        let Some(existing) = path.ancestors().find(|above| above.symlink_metadata().is_ok()) else { return Ok(path) };
        let rest = path.components().skip(existing.components().count());
        let joined = |start: PathBuf| rest.fold(start, |whole, part| whole.join(part));
        path = match (existing.canonicalize(), fs::read_link(existing)) {
            (Ok(real), _) => return Ok(joined(real)),
            (Err(_), Ok(target)) => joined(existing.parent().unwrap_or(existing).join(target)),
            (Err(error), _) => return Err(error),
        };
    }
    Err(io::Error::other("the file is a link that leads back to itself"))
}
