//! Keeping `beatwright.toml`'s list of plugins in step with the components that edits add and take away.

use std::collections::{BTreeMap, BTreeSet};

use beatwright_project::{Document, FileKind, MANIFEST, Manifest};
use beatwright_runtime::catalog::{FOLDER, is_in_plugins_folder, read_version};

use crate::Workspace;
use crate::command::Outcome;
use crate::history::FileEdit;

/// The scenes that an edit is about, and how many components of each plugin they held before it.
#[derive(Default)]
pub(crate) struct Uses {
    paths: BTreeSet<String>,
    counts: BTreeMap<String, usize>,
}

/// The id of the plugin that a component's key names.
pub(super) fn owner(key: &str) -> &str {
    key.split_once('.').map_or("", |(id, _)| id)
}

impl Workspace {
    /// Refuses an edit of a plugin's assets, and notes what [`Self::record_needs`] compares with.
    pub(crate) fn before_edit<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Result<Uses, String> {
        let mut paths: BTreeSet<_> = paths.into_iter().map(str::to_owned).collect();
        if let Some(path) = paths.iter().find(|path| is_in_plugins_folder(path)) {
            return Err(format!("{path} cannot be changed here: what is in {FOLDER} belongs to the plugins"));
        }
        // Most projects have only the bundled plugins, and their edits should not pay for a count.
        let is_recorded = |id: &str| self.registry.version_to_record(id).is_some();
        let matters =
            !self.project.manifest().plugins.is_empty() || self.registry.found().iter().any(|it| is_recorded(&it.id));
        paths.retain(|path| matters && FileKind::of(path).is_scene());
        Ok(Uses { counts: self.count_components(paths.iter().map(String::as_str)), paths })
    }

    fn count_components<'a>(&self, paths: impl Iterator<Item = &'a str>) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::<&str, usize>::new();
        for scene in paths.filter_map(|path| self.project.document(path)?.scene()) {
            for component in scene.entities.iter().flat_map(|entity| &entity.components) {
                *counts.entry(owner(&component.key)).or_default() += 1;
            }
        }
        counts.into_iter().map(|(id, count)| (id.into(), count)).collect()
    }

    /// As part of the step just done, records each plugin that it added a component of, and drops each whose last one it
    /// took away. A version is never lowered: the components that were there may need the higher one.
    pub(crate) fn record_needs(&mut self, before: &Uses) -> Outcome {
        let after = self.count_components(before.paths.iter().map(String::as_str));
        let readable = self.project.document(MANIFEST).filter(|file| file.fault().is_none() && after != before.counts);
        let Some(old) = readable.map(Document::text) else { return Ok(()) };
        let (manifest, mut new) = (self.project.manifest(), old.to_owned());
        for (id, _) in after.iter().filter(|&(id, count)| before.counts.get(id) < Some(count)) {
            let recorded = manifest.plugins.iter().find(|need| need.id == *id);
            let is_newer =
                |version: &String| recorded.is_none_or(|need| read_version(&need.version) < read_version(version));
            if let Some(version) = self.registry.version_to_record(id).filter(is_newer) {
                new = Manifest::text_with_plugin(&new, id, Some(&version))?;
            }
        }
        for need in
            manifest.plugins.iter().filter(|need| before.counts.contains_key(&need.id) && !after.contains_key(&need.id))
        {
            let scenes = self.project.paths(FileKind::is_scene).filter(|path| !is_in_plugins_folder(path));
            if !self.count_components(scenes).contains_key(&need.id) {
                new = Manifest::text_with_plugin(&new, &need.id, None)?;
            }
        }
        FileEdit::between(Some(old), Some(&new))
            .map_or(Ok(()), |edit| self.history.join_last(&mut self.project, MANIFEST, &edit))
    }
}
