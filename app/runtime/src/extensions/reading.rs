//! Answering a plugin's questions about the project, and knowing when the answers have changed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use beatwright_plugin::editor::wire::Question;
use beatwright_plugin::editor::{ColumnData, ComponentData, EntityData, SceneData};
use beatwright_plugin::{ComponentInfo, FieldInfo, Value};
use beatwright_project::scene::{Entity, Setting};
use beatwright_project::{Project, Scene, parts_look_the_same};
use beatwright_table::Sheet;
use serde::{Serialize, Serializer};

use crate::{ENTITY_INFO, Registry, accept, default_of, setting_of};

/// An answer, as the extension carries it.
pub fn json_of(answer: impl Serialize) -> Result<String, String> {
    serde_json::to_string(&answer).map_err(|error| error.to_string())
}

pub(super) fn files_with<'a>(project: &'a Project, extension: &'a str) -> impl Iterator<Item = &'a str> {
    let has_it = move |path: &&str| path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension));
    project.paths(|_| true).filter(move |path| extension.is_empty() || has_it(path))
}

/// Serialises as a list of what a function gives, without collecting that.
struct Listed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Listed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A `TableData`, written straight from the sheet. A tool may ask for a long table after each gesture.
fn table_json(path: &str, sheet: &Sheet) -> Result<String, String> {
    #[derive(Serialize)]
    struct Table<'a, Rows> {
        path: &'a str,
        columns: Vec<ColumnData>,
        rows: Rows,
    }
    #[derive(Serialize)]
    struct Row<'a, Cells> {
        name: &'a str,
        line: usize,
        cells: Cells,
    }

    let table = sheet.table();
    let columns = table.columns().iter().map(|column| ColumnData {
        name: column.name.clone(),
        kind: column.kind.name().into(),
        options: column.options.clone(),
    });
    let cells = |row| (0..table.columns().len()).map(move |column| sheet.value(row, column).unwrap_or(&Value::Empty));
    let row = |row| Row { name: table.row_name(row), line: table.row_line(row), cells: Listed(move || cells(row)) };
    json_of(Table { path, columns: columns.collect(), rows: Listed(|| (0..table.row_count()).map(row)) })
}

/// A missing plugin's settings are as the file has them.
fn component_data(key: &str, line: usize, info: Option<&ComponentInfo>, given: &[Setting]) -> ComponentData {
    let value = |field: &FieldInfo| {
        let fitting = setting_of(given, field).and_then(|setting| accept(field, &setting.value).ok());
        (field.key.clone(), fitting.unwrap_or_else(|| default_of(field)))
    };
    let settings = match info {
        Some(info) => info.settings.iter().map(value).collect(),
        None => given.iter().map(|setting| (setting.key.clone(), setting.value.clone())).collect(),
    };
    ComponentData { key: key.into(), line, settings }
}

fn scene_data(scene: &Scene, registry: &Registry) -> SceneData {
    let entity_data = |entity: &Entity| {
        let own = component_data("", entity.line, Some(&ENTITY_INFO), &entity.settings);
        let components = entity.components.iter().map(|component| {
            let info = registry.kind(&component.key).map(|kind| &kind.info);
            component_data(&component.key, component.line, info, &component.settings)
        });
        EntityData {
            id: entity.id.clone(),
            name: entity.name.clone(),
            parent: entity.parent.map(|parent| scene.entities[parent].id.clone()).unwrap_or_default(),
            components: [own].into_iter().chain(components).collect(),
        }
    };
    SceneData { path: scene.path.clone(), entities: scene.entities.iter().map(entity_data).collect() }
}

/// The files that an answer comes from, each with its document's revision and whether that can be read. It differs
/// whenever the answer may, and is far cheaper to find.
type Sources = Vec<(String, Option<(u64, bool)>)>;

/// A new version is made while the old one is still held, so their addresses differ.
fn decoded<T>(path: &str, image: Option<Arc<T>>) -> Sources {
    vec![(path.into(), image.map(|image| (Arc::as_ptr(&image).addr() as u64, true)))]
}

fn sources(project: &Project, question: &Question) -> Sources {
    let path = match question {
        Question::Files { extension } => {
            return files_with(project, extension).map(|path| (path.into(), None)).collect();
        }
        Question::ImageSize { path } => return decoded(path, project.loaded_look(path)),
        Question::LooksTheSame { path, .. } => return decoded(path, project.loaded_full_image(path)),
        Question::Text { path } => project.paths(|_| true).find(|other| other == path),
        Question::Table { name } => project.find_table(name).ok(),
        Question::Scene { name } => project.scene(name).ok().map(|scene| scene.path.as_str()),
        _ => None,
    };
    let state = |path| project.document(path).map(|document| (document.revision(), document.fault().is_none()));
    Vec::from_iter(path.map(|path| (path.to_owned(), state(path))))
}

/// What one call of a plugin has read of the project.
#[derive(Default)]
pub struct Reading(RefCell<BTreeMap<Question, Sources>>);

impl Reading {
    /// Answers a question about the project as JSON.
    pub fn answer(&self, project: &Project, registry: &Registry, question: &Question) -> Result<String, String> {
        self.0.borrow_mut().insert(question.clone(), sources(project, question));
        match question {
            Question::Files { extension } => json_of(Vec::from_iter(files_with(project, extension))),
            Question::Text { path } => json_of(project.plain_text(path).map_err(|problem| problem.to_string())?),
            Question::Table { name } => {
                let path = project.find_table(name)?;
                let sheet = project.document(path).and_then(|document| document.sheet());
                table_json(path, sheet.ok_or_else(|| format!("{path} cannot be read"))?)
            }
            Question::Scene { name } => {
                json_of(scene_data(project.scene(name).map_err(|problem| problem.to_string())?, registry))
            }
            Question::ImageSize { path } => {
                let size = project.loaded_look(path).and_then(|look| look.size());
                json_of(size.map(|size| [size.x, size.y].map(|side| side.round() as u32)))
            }
            Question::LooksTheSame { path, corners, size } => json_of(
                project.loaded_full_image(path).is_some_and(|image| parts_look_the_same(&image, *corners, *size)),
            ),
            _ => Err("that is known only to commands, panels and tools".into()),
        }
    }

    /// Whether every answer would still be the same.
    pub fn is_current(&self, project: &Project) -> bool {
        self.0.borrow().iter().all(|(question, known)| *known == sources(project, question))
    }

    /// Has the project notice changes to the text files that were read, and decode the images that were asked about.
    pub fn fetch(&self, project: &mut Project) {
        for question in self.0.borrow().keys() {
            match question {
                Question::Text { path } => project.follow_text(path),
                Question::ImageSize { path } => drop(project.look(path)),
                Question::LooksTheSame { path, .. } => project.want_full_image(path),
                _ => {}
            }
        }
    }
}
