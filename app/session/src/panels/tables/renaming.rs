//! Has everything in the project follow a table, a column or a row that gets another name.

use std::sync::Arc;

use beatwright_plugin::{FieldKind, Value};
use beatwright_project::{FileKind, SceneEdit, alike, stem};
use beatwright_table::{Batch, Splice};

use crate::Workspace;
use crate::history::{FileEdit, FileEdits};

impl Workspace {
    /// The edit of the open table, after those of the tables and scenes that name what it renames. `new_path` is for a
    /// table that is itself renamed.
    pub(super) fn edits_of(&self, mut batch: Batch<'_>, new_path: Option<&str>) -> Result<FileEdits, String> {
        let find =
            |name: &str| Some(Arc::clone(self.table_sheet(self.project.find(FileKind::Table, name).ok()?)?.table()));
        let mut splices = Vec::new();
        if let Some(renames) = batch.renames(new_path.map(stem)) {
            batch.follow(&renames, &find).map_err(|error| error.0)?;
            let renamed = |text: &str, names_a_table: bool| match new_path {
                _ if text.starts_with('=') => renames.applied_to(text, &find),
                Some(path) if names_a_table && self.project.find(FileKind::Table, text) == Ok(&self.tables.path) => {
                    if text.ends_with(".table") { path } else { stem(path) }.to_owned()
                }
                _ => text.to_owned(),
            };
            for path in self.project.paths(|_| true).filter(|path| *path != self.tables.path) {
                let splice = match self.table_sheet(path).map(|sheet| sheet.table().batch()) {
                    Some(mut other) => {
                        other.follow(&renames, &find).and_then(|()| other.finish()).map_err(|error| error.0)
                    }
                    None => self.scene_splice(path, &renamed),
                };
                splices.push((path, splice.map_err(|cause| format!("{path}: {cause}"))?));
            }
        }
        splices.push((&self.tables.path, batch.finish().map_err(|error| error.0)?));
        splices.retain(|(_, splice)| !splice.is_empty());
        Ok(splices.into_iter().map(|(path, splice)| (path.to_owned(), FileEdit::Splice(splice))).collect())
    }

    /// Puts each text of a scene's settings through `renamed`, which is told whether the setting names a table.
    fn scene_splice(&self, path: &str, renamed: &dyn Fn(&str, bool) -> String) -> Result<Splice, String> {
        let Some((text, scene)) = self.project.document(path).and_then(|file| Some((file.text(), file.scene()?)))
        else {
            return Ok(Splice::default());
        };
        let mut changes = Vec::new();
        for entity in &scene.entities {
            let of_components = entity.components.iter().map(|component| (Some(&*component.key), &component.settings));
            for (component, settings) in of_components.chain([(None, &entity.settings)]) {
                let fields =
                    component.and_then(|key| self.registry.kind(key)).map_or(&[][..], |kind| &kind.info.settings);
                for setting in settings {
                    let names_a_table =
                        fields.iter().any(|field| field.kind == FieldKind::Table && alike(&field.key, &setting.key));
                    let one =
                        |value: &Value| value.text().map_or(value.clone(), |text| renamed(text, names_a_table).into());
                    let value = match &setting.value {
                        Value::List(items) => Value::List(items.iter().map(one).collect()),
                        other => one(other),
                    };
                    changes.extend((value != setting.value).then_some((&entity.id, component, &setting.key, value)));
                }
            }
        }
        if changes.is_empty() {
            return Ok(Splice::default());
        }
        let edited = SceneEdit::apply(text, |edit| {
            changes.iter().try_for_each(|(entity, component, key, value)| edit.set(entity, *component, key, value))
        })?;
        Ok(Splice::between(text, &edited))
    }
}
