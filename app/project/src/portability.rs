//! What works on one teammate's machine and fails on another's.

use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind;

use beatwright_table::{Sheet, line_at};
use toml_edit::Formatted;
use toml_edit::visit::Visit;
use unicode_normalization::UnicodeNormalization;

use crate::{FileKind, Problem, Project};

const FORBIDDEN_LETTERS: &str = "<>:\"\\|?*";
const POINTER_START: &[u8] = b"version https://git-lfs.github.com/spec/";
/// Git LFS takes no larger file for a pointer.
const LARGEST_POINTER: usize = 1024;

/// Refuses the stand-in that git leaves for a large file when Git LFS is not set up.
pub fn check_fetched(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() < LARGEST_POINTER && bytes.starts_with(POINTER_START) {
        return Err("this is a Git LFS pointer, and the file itself has not been fetched; install Git LFS, then run \
                    `git lfs install` and `git lfs pull`"
            .into());
    }
    Ok(())
}

impl Project {
    /// Names that Windows or macOS cannot keep, and paths that are spelt otherwise than their files. It reads no file.
    pub fn portability_problems(&self) -> Vec<Problem> {
        let misspelt = self.misspelt_paths().into_iter().map(|(problem, _)| problem);
        self.name_problems().into_iter().chain(misspelt).collect()
    }

    /// Adds those, the files that Git LFS has not fetched and the links that lead outside, each in place of the problems that it causes.
    pub fn with_portability(&self, mut problems: Vec<Problem>) -> Vec<Problem> {
        for (found, written) in self.misspelt_paths() {
            problems.retain(|other| {
                !(other.file == found.file && other.line == found.line && other.text.contains(&written))
            });
            problems.push(found);
        }
        for path in self.paths(|_| true) {
            let checked = match self.writer.files.read_start(path, LARGEST_POINTER) {
                Ok(start) => check_fetched(&start),
                Err(error) if error.kind() == ErrorKind::PermissionDenied => Err(format!("it cannot be read: {error}")),
                Err(_) => Ok(()),
            };
            if let Err(cause) = checked {
                problems.retain(|other| other.file != path && !other.text.starts_with(path));
                problems.push(Problem::error(path, 1, cause));
            }
        }
        problems.extend(self.name_problems());
        problems
    }

    fn name_problems(&self) -> Vec<Problem> {
        let (mut problems, mut seen, mut by_folded) = (Vec::new(), BTreeSet::new(), HashMap::new());
        for file in self.paths(|_| true) {
            let folders = file.match_indices('/').map(|(end, _)| &file[..end]);
            for path in folders.chain([file]).filter(|path| seen.insert(*path)) {
                let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
                let what = if path == file { "file" } else { "folder" };
                if let Some(cause) = why_windows_forbids(name) {
                    let text = format!("Windows forbids the {what} name \"{name}\": {cause}; rename it");
                    problems.push(Problem::error(file, 1, text));
                }
                let first = *by_folded.entry((folder, folded(name))).or_insert(path);
                if first != path {
                    let how = difference(first, path);
                    let text = format!(
                        "{path} differs from {first} only in {how}, so Windows or macOS takes them for one {what}; rename one"
                    );
                    problems.push(Problem::error(file, 1, text));
                }
            }
        }
        problems
    }

    /// Each with the path as it is written.
    fn misspelt_paths(&self) -> Vec<(Problem, String)> {
        let spellings = Spellings::of(self);
        let mut problems = Vec::new();
        for file in self.paths(|_| true) {
            let Some(document) = self.document(file).filter(|document| document.fault().is_none()) else { continue };
            let mut check = |written: &str, line: &dyn Fn() -> usize| {
                if let Some((plain, real)) = spellings.correction(written) {
                    let how = difference(&plain, real);
                    let text = format!(
                        "\"{written}\" differs in {how} from the file, which is \"{real}\"; write that, so that it is found on every system"
                    );
                    problems.push((Problem::error(file, line(), text), plain));
                }
            };
            match document.sheet() {
                Some(sheet) => paths_in_table(sheet, &mut check),
                None => paths_in_toml(document.text(), &mut check),
            }
        }
        for owner in self.paths(|kind| kind == FileKind::Table || kind.is_sound()) {
            let wanted = format!("{}.tempo", owner.rsplit_once('.').map_or(owner, |(stem, _)| stem));
            if let Some((_, real)) = spellings.correction(&wanted) {
                let text = format!(
                    "{owner} does not use this tempo map, whose name differs in {}; rename it to {wanted}",
                    difference(&wanted, real)
                );
                problems.push((Problem::error(real, 1, text), wanted));
            }
        }
        problems
    }
}

/// The ways in which files can be named: by their paths, and tables and scenes also without their folders.
struct Spellings<'p> {
    exact: BTreeSet<&'p str>,
    by_folded: HashMap<String, &'p str>,
}

impl<'p> Spellings<'p> {
    fn of(project: &'p Project) -> Self {
        let bare = project
            .paths(|kind| matches!(kind, FileKind::Table | FileKind::Scene | FileKind::Prefab))
            .filter_map(|path| path.rsplit('/').next());
        let exact: BTreeSet<_> = project.paths(|_| true).chain(bare).collect();
        Self { by_folded: exact.iter().map(|path| (folded(path), *path)).collect(), exact }
    }

    /// The path that some text gives, and the real spelling, if they differ. A word without a dot or a slash is not
    /// taken for a path.
    fn correction(&self, written: &str) -> Option<(String, &'p str)> {
        let plain = written.contains(['.', '/', '\\']).then(|| written.trim().replace('\\', "/"))?;
        let plain = plain.trim_start_matches("./");
        let real = self.by_folded.get(&folded(plain)).filter(|_| !self.exact.contains(plain))?;
        Some((plain.to_owned(), real))
    }
}

/// Is given some text that may be a path, and a way to find its line.
type Check<'c> = &'c mut dyn FnMut(&str, &dyn Fn() -> usize);

fn paths_in_table(sheet: &Sheet, check: Check<'_>) {
    let table = sheet.table();
    for name in sheet.reads() {
        check(name, &|| table.text().find(name.as_str()).map_or(1, |at| line_at(table.text(), at)));
    }
    for column in 0..table.columns().len() {
        for (row, value) in sheet.grid().column(column).enumerate() {
            if let Some(text) = value.ok().and_then(|value| value.text()) {
                check(text, &|| table.row_line(row));
            }
        }
    }
}

/// Every string is looked at, so that the settings of a plugin that is missing here are checked too.
fn paths_in_toml(text: &str, check: Check<'_>) {
    struct Strings<'s>(&'s str, Check<'s>);
    impl Visit<'_> for Strings<'_> {
        fn visit_string(&mut self, string: &Formatted<String>) {
            let text = self.0;
            self.1(string.value(), &|| line_at(text, string.span().map_or(0, |span| span.start)));
        }
    }
    if let Ok(document) = toml_edit::Document::parse(text) {
        Strings(text, check).visit_table(document.as_table());
    }
}

/// The form that all spellings of a name share on the file systems that ignore case and how accents are stored.
fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

fn difference(one: &str, other: &str) -> &'static str {
    if one.nfc().eq(other.nfc()) { "how accents are stored (composed or decomposed)" } else { "letter case" }
}

/// A title as a name that a file can have on every system, unless nothing of it is left.
pub fn portable_name(title: &str) -> Option<String> {
    /// At four bytes each, these and an ending fit in the 255 that disks allow.
    const MOST_LETTERS: usize = 58;
    let letters =
        title.nfc().filter(|letter| !letter.is_control() && !FORBIDDEN_LETTERS.contains(*letter) && *letter != '/');
    let name: String = letters.take(MOST_LETTERS).collect();
    let name = Some(name.trim_matches([' ', '.'])).filter(|name| !name.is_empty())?;
    Some(if why_windows_forbids(name).is_some() { format!("_{name}") } else { name.into() })
}

/// Why Windows cannot have a file or a folder of this name, if it cannot.
pub fn why_windows_forbids(name: &str) -> Option<String> {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_port = port.is_some_and(|number| number.chars().count() == 1 && "123456789¹²³".contains(number));
    if is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str()) {
        return Some(format!("{stem} is reserved for a device, with any extension"));
    }
    if let Some(letter) = name.chars().find(|letter| *letter < ' ' || FORBIDDEN_LETTERS.contains(*letter)) {
        return Some(if letter < ' ' {
            "it has a control character".into()
        } else {
            format!("it has the character {letter}")
        });
    }
    name.ends_with(['.', ' ']).then(|| "it ends with a dot or a space".into())
}
