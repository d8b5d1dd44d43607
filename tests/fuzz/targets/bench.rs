//! The plugins and the files that targets work with.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use beatwright_runtime::Registry;

use super::Target;
use super::games::Template;

pub struct Bench {
    pub registry: Rc<Registry>,
    checkout: PathBuf,
    /// Each is opened once, which takes longer than a hundred inputs.
    pub(super) templates: RefCell<BTreeMap<String, Template>>,
}

impl Bench {
    pub fn new(registry: Rc<Registry>, checkout: &Path) -> Self {
        Self { registry, checkout: checkout.into(), templates: RefCell::default() }
    }

    /// The files below a folder of the checkout that have one of the endings, or with none all, by their paths from there.
    pub fn files(&self, folder: &str, endings: &[&str]) -> Vec<(String, Vec<u8>)> {
        let (mut files, mut waiting) = (Vec::new(), vec![String::new()]);
        while let Some(inner) = waiting.pop() {
            for entry in self.checkout.join(folder).join(&inner).read_dir().into_iter().flatten().flatten() {
                let path = format!("{inner}{}", entry.file_name().display());
                if entry.path().is_dir() {
                    waiting.push(path + "/");
                } else if endings.is_empty() || endings.iter().any(|ending| path.ends_with(&format!(".{ending}"))) {
                    files.push((path, std::fs::read(entry.path()).expect("a listed file can be read")));
                }
            }
        }
        files.sort();
        files
    }

    /// The templates' files that have one of the endings.
    pub fn texts(&self, endings: &[&str]) -> impl Iterator<Item = String> {
        self.files("projects", endings).into_iter().filter_map(|(_, bytes)| String::from_utf8(bytes).ok())
    }

    /// The inputs that once showed a fault, with their names.
    pub fn finds(&self, target: &Target) -> Vec<(String, Vec<u8>)> {
        self.files(&format!("tests/fuzz/finds/{}", target.name), &[])
    }
}

/// A text with only a few of the lines that differ in nothing but their digits. Short inputs run quickly.
pub fn thinned(text: &str) -> String {
    const MOST_ALIKE: usize = 3;
    let mut counts = HashMap::new();
    let is_new = |line: &&str| {
        let count = counts.entry(line.replace(|letter: char| letter.is_ascii_digit(), "")).or_insert(0);
        *count += 1;
        *count <= MOST_ALIKE || line.contains(';') || line.trim().len() == 1
    };
    text.split_inclusive('\n').filter(is_new).collect()
}
