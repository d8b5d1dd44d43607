//! Choosing the files and the plugins that a game needs.

use std::collections::BTreeSet;

use beatwright_project::{FileKind, Files, MANIFEST, Manifest, Problem, read_limited};
use beatwright_runtime::Registry;
use beatwright_runtime::catalog::{FOLDER, Found, Origin, is_in_plugins_folder};
use beatwright_runtime::extensions::extensions;

use crate::mentions::Mentions;

#[derive(Default)]
pub(crate) struct Selection {
    pub files: BTreeSet<String>,
    /// Without those that come with Beatwright, which every player has.
    pub plugins: Vec<Found>,
    /// The crates of the bundled plugins that it uses.
    pub bundled: Vec<String>,
    pub left_out: Vec<String>,
}

/// Whether a file has a name that is usual for the notices that go with others' work. A `license-key.txt` has not.
pub(crate) fn is_credit(path: &str) -> bool {
    const NAMES: [&str; 8] =
        ["COPYING", "CREDITS", "LICENCE", "LICENSE", "LICENSE-APACHE", "LICENSE-MIT", "LICENSES", "OFL"];
    let name = path.rsplit('/').next().unwrap_or(path).to_uppercase();
    NAMES.contains(&name.trim_end_matches(".TXT").trim_end_matches(".MD"))
}

fn is_under(path: &str, place: &str) -> bool {
    path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Selection {
    pub fn of(files: &dyn Files, manifest: &Manifest, registry: &Registry) -> Result<Self, Vec<Problem>> {
        let all = files.list();
        check_rules(manifest, &all)?;
        let mut mentions = Mentions::among(&all);
        let is_in = |places: &[(String, usize)], path: &str| places.iter().any(|(place, _)| is_under(path, place));
        let (left_out, mut waiting): (Vec<_>, Vec<_>) = all.into_iter().partition(|path| {
            let is_excepted = manifest.export.add.iter().any(|(place, _)| place == path);
            is_in(&manifest.export.leave_out, path) && !is_excepted && path != MANIFEST
        });
        let endings = plugins_endings(registry);
        // Menus find these by looking, so nothing need name them.
        let is_document = |path: &str| {
            let has_ending = endings.iter().any(|ending| path.to_lowercase().ends_with(ending));
            FileKind::of(path).is_text() || has_ending
        };
        let added = |found: &&Found| found.is_running() && found.origin != Origin::Bundled;
        let mut unused: Vec<_> = registry.found().iter().filter(added).collect();
        let mut selection = Self { left_out, ..Self::default() };

        // What is taken in one round may name more.
        loop {
            let is_wanted = |path: &mut String| match is_in_plugins_folder(path) {
                true => selection.plugins.iter().any(|found| is_under(path, &format!("{FOLDER}/{}", found.id))),
                false => {
                    is_document(path) || is_credit(path) || is_in(&manifest.export.add, path) || mentions.may_name(path)
                }
            };
            let taken: Vec<_> = waiting.extract_if(.., is_wanted).collect();
            for path in &taken {
                let is_media = matches!(FileKind::of(path), FileKind::Recording | FileKind::Image | FileKind::Font);
                if !is_media && !is_credit(path) {
                    let bytes =
                        read_limited(files, path).map_err(|error| vec![Problem::error(path, 0, error.to_string())])?;
                    mentions.read_text(path, &String::from_utf8_lossy(&bytes));
                }
            }
            let is_used = |found: &mut &Found| is_used(&found.id, manifest, registry, &mentions);
            let used: Vec<_> = unused.extract_if(.., is_used).cloned().collect();
            if taken.is_empty() && used.is_empty() {
                break;
            }
            let libraries = used.iter().filter_map(|found| std::fs::read(found.library.as_ref()?).ok());
            libraries.for_each(|library| mentions.read_code(&library));
            selection.files.extend(taken);
            selection.plugins.extend(used);
        }
        let bundled = registry.found().iter().filter(|found| found.origin == Origin::Bundled);
        let bundled = bundled.filter(|found| found.is_running() && is_used(&found.id, manifest, registry, &mentions));
        selection.bundled = bundled.map(|found| found.place.clone()).collect();
        selection.left_out.extend(waiting.into_iter().filter(|path| !is_in_plugins_folder(path)));
        selection.left_out.sort();
        Ok(selection)
    }
}

/// The endings of the kinds of file that plugins own, with their dots.
fn plugins_endings(registry: &Registry) -> Vec<String> {
    let extensions = extensions(registry);
    let kinds = extensions.iter().flat_map(|extension| &extension.editor.info.asset_kinds);
    kinds.map(|kind| format!(".{}", kind.extension.to_lowercase())).collect()
}

fn is_used(id: &str, manifest: &Manifest, registry: &Registry, mentions: &Mentions) -> bool {
    let mut components = registry.kinds().iter().filter(|kind| kind.key.starts_with(&format!("{id}.")));
    manifest.plugins.iter().any(|need| need.id == id)
        || components.any(|kind| mentions.has(&kind.key))
        || mentions.has(&format!("{FOLDER}/{id}/"))
}

/// A misspelt path would hand out what was meant to stay private.
fn check_rules(manifest: &Manifest, paths: &[String]) -> Result<(), Vec<Problem>> {
    let places = manifest.export.add.iter().chain(&manifest.export.leave_out);
    let unknown = places.filter(|(place, _)| !paths.iter().any(|path| is_under(path, place)));
    let problem = |(place, line): &(String, usize)| {
        Problem::error(
            MANIFEST,
            *line,
            format!("[export] names \"{place}\", which is no file or folder of the project"),
        )
    };
    let problems: Vec<_> = unknown.map(problem).collect();
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}
