//! Everything that names a file, and what it must say once the file has moved.

use std::sync::Arc;

use beatwright_plugin::{FieldKind, Value};
use beatwright_project::scene::{PREFAB, Replacement};
use beatwright_project::{Document, FileKind, MANIFEST, Manifest, SceneEdit, alike, stem};
use beatwright_runtime::Registry;
use beatwright_table::{ColumnKind, EditError, Table};

use super::names::{name_of, with_stem};
use crate::Workspace;
use crate::history::{FileEdit, FileEdits};
use crate::scene_settings::kind_of;

/// Finds the path of a scene or a table by any of the ways to name it.
pub(crate) type Finder<'a> = &'a dyn Fn(FileKind, &str) -> Option<String>;

/// Files' paths, each with its new one.
#[derive(Default)]
pub(crate) struct Moves(pub Vec<(String, String)>);

impl Moves {
    pub fn target(&self, path: &str) -> Option<&str> {
        self.0.iter().find(|(from, _)| from == path).map(|(_, to)| to.as_str())
    }

    fn of_path(&self, text: &str) -> Option<String> {
        let text = text.trim();
        let found = if text.contains('\\') {
            self.target(text.replace('\\', "/").trim_start_matches("./"))
        } else {
            self.target(text.trim_start_matches("./"))
        };
        found.map(Into::into)
    }

    /// A scene or a table goes on being named in the way that it was: by its path, its file's name, or that without its ending.
    pub fn of_name(&self, find: Finder<'_>, kind: FileKind, text: &str) -> Option<String> {
        self.of_path(text).or_else(|| {
            let from = find(kind, text.trim())?;
            let part = if text.trim() == name_of(&from) { name_of } else { stem };
            self.target(&from).map(part).filter(|new| *new != part(&from)).map(Into::into)
        })
    }

    /// As [`Self::in_setting`], for text from outside the project, whose names can mean only these files.
    pub fn in_loose_setting(&self, registry: &Registry, component: &str, key: &str, text: &str) -> Option<String> {
        let find = |kind, name: &str| {
            let mut paths = self.0.iter().map(|(from, _)| from).filter(|from| FileKind::of(from) == kind);
            paths.find(|from| name_of(from) == name || alike(stem(from), name)).cloned()
        };
        self.in_setting(registry, &find, component, key, text)
    }

    /// What a text of a scene file becomes. That of a missing plugin follows only if it is a whole path.
    fn in_setting(
        &self,
        registry: &Registry,
        find: Finder<'_>,
        component: &str,
        key: &str,
        text: &str,
    ) -> Option<String> {
        match kind_of(registry, component, key) {
            None if component.is_empty() && key != PREFAB => None,
            None | Some(FieldKind::Sound | FieldKind::Image | FieldKind::Font | FieldKind::File) => self.of_path(text),
            Some(FieldKind::Scene) => self.of_name(find, FileKind::Scene, text),
            Some(FieldKind::Table) => self.of_name(find, FileKind::Table, text),
            // An output can be of one song, as in Grade:First Light.
            Some(FieldKind::Output) => {
                let (output, name) = text.split_once(':')?;
                let (_, to) =
                    self.0.iter().find(|(from, _)| FileKind::of(from).is_sound() && alike(stem(from), name))?;
                Some(format!("{output}:{}", stem(to))).filter(|_| !alike(stem(to), name))
            }
            Some(_) => None,
        }
    }
}

impl Workspace {
    fn parsed_table(&self, name: &str) -> Option<Arc<Table>> {
        Some(Arc::clone(self.project.document(self.project.find(FileKind::Table, name).ok()?)?.sheet()?.table()))
    }

    /// The edits that replace texts in every scene and prefab.
    pub(crate) fn edits_of_scenes(&self, replacement: &Replacement<'_>) -> Result<FileEdits, String> {
        let mut edits = FileEdits::new();
        for path in self.project.paths(FileKind::is_scene) {
            let Some((document, source)) =
                self.project.document(path).and_then(|document| Some((document, document.source()?)))
            else {
                continue;
            };
            let mut edit = SceneEdit::of(source);
            edit.replace_all_texts(replacement)?;
            edits
                .extend(FileEdit::between(Some(document.text()), Some(&edit.finish())).map(|edit| (path.into(), edit)));
        }
        Ok(edits)
    }

    /// The edits that keep everything pointing at files that are about to move. They are of the files' old paths.
    pub(super) fn edits_following(&self, moves: &Moves) -> Result<FileEdits, String> {
        let find = |kind, name: &str| self.project.find(kind, name).ok().map(str::to_owned);
        let find_table = |name: &str| self.parsed_table(name);
        let tables = moves.0.iter().filter(|(from, _)| FileKind::of(from) == FileKind::Table);
        let tables = tables.filter_map(|(from, to)| Some((self.project.document(from)?.sheet()?.table(), from, to)));
        // A formula nearly always names a table without its folder, and then a move is nothing to it.
        let is_read_by_path = |from: &str| {
            let sheets = self.project.paths(FileKind::is_table).filter_map(|path| self.project.document(path)?.sheet());
            sheets.flat_map(|sheet| sheet.reads()).any(|name| name == from)
        };
        let renamed = tables.filter(|(_, from, to)| stem(from) != stem(to) || is_read_by_path(from));
        let renames: Vec<_> = renamed.filter_map(|(table, _, to)| table.batch().renames(Some(stem(to)))).collect();
        let mut edits = self.edits_of_scenes(&|component, key, text| match text.starts_with('=') {
            true => {
                Some(renames.iter().fold(text.to_owned(), |formula, renames| renames.applied_to(&formula, &find_table)))
            }
            false => moves.in_setting(&self.registry, &find, component, key, text),
        })?;
        let following = |table: &Table| {
            let mut batch = table.batch();
            for (column, _) in table.columns().iter().enumerate().filter(|(_, column)| column.kind == ColumnKind::Asset)
            {
                let mut cells =
                    (0..table.row_count()).filter_map(|row| Some((row, moves.of_path(&table.source(row, column))?)));
                cells.try_for_each(|(row, path)| batch.set(row, &[(column, path)]))?;
            }
            renames.iter().try_for_each(|renames| batch.follow(renames, &find_table))?;
            batch.finish()
        };
        for path in self.project.paths(FileKind::is_table) {
            let Some(sheet) = self.project.document(path).and_then(Document::sheet) else { continue };
            let splice = following(sheet.table()).map_err(|EditError(cause)| format!("{path}: {cause}"))?;
            edits.extend((!splice.is_empty()).then(|| (path.into(), FileEdit::Splice(splice.into()))));
        }
        edits.extend(self.edits_of_plugin_assets(moves));
        let manifest = self.project.manifest();
        let first_scene = moves.of_name(&find, FileKind::Scene, &manifest.first_scene).or_else(|| {
            let scenes = self.project.paths(|kind| kind == FileKind::Scene);
            let after: Vec<_> = scenes.map(|path| moves.target(path).unwrap_or(path)).collect();
            self.pinned_first_scene(after.first()?, after.iter().copied())
        });
        edits.extend(self.manifest_edit(&[
            ("first_scene", first_scene.map(Value::from)),
            ("icon", moves.of_path(&manifest.icon).map(Value::from)),
        ])?);
        Ok(edits)
    }

    /// A project that names no first scene starts in the first by path. If that would no longer be `first`, its name.
    pub(super) fn pinned_first_scene<'a>(
        &self,
        first: &str,
        mut scenes: impl Iterator<Item = &'a str>,
    ) -> Option<String> {
        (self.project.manifest().first_scene.is_empty() && scenes.any(|other| other < first))
            .then(|| stem(first).into())
    }

    /// The edit that gives keys of the project's file those values that there are.
    pub(crate) fn manifest_edit(&self, values: &[(&str, Option<Value>)]) -> Result<Option<(String, FileEdit)>, String> {
        let old = self.project.document(MANIFEST).map_or("", Document::text);
        let mut given = values.iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
        let new = given.try_fold(old.to_owned(), |text, (key, value)| Manifest::text_with(&text, key, value))?;
        Ok(FileEdit::between(Some(old), Some(&new)).map(|edit| (MANIFEST.into(), edit)))
    }

    /// The other files that name a file, or any in a folder.
    pub fn users_of(&self, path: &str) -> Vec<String> {
        let files = self.files_at(path);
        let moves =
            Moves(files.iter().map(|file| (file.clone(), with_stem(file, &format!("{}2", stem(file))))).collect());
        let edits = self.edits_following(&moves).unwrap_or_default();
        edits.into_iter().map(|(user, _)| user).filter(|user| !files.contains(user)).collect()
    }
}
