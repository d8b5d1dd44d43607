//! Scenes as their files have them. What a component's settings mean is for its plugin to say, so here they are plain
//! values, and those of a missing plugin survive like any others.

mod edit;

use std::collections::HashMap;

use beatwright_plugin::Value;
use serde::{Deserialize, Serialize};
use toml_edit::TableLike;

pub use edit::SceneEdit;

use crate::Problem;
use crate::toml_file::{self, TomlFile};

/// The keys of an entity's table that are not settings of the entity.
const STRUCTURE: [&str; 3] = ["name", "parent", "components"];

/// A scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// Its file.
    pub path: String,
    /// Each entity is followed by those under it. Siblings are in the file's order.
    pub entities: Vec<Entity>,
    /// What is wrong but does not stop it from loading.
    #[serde(skip)]
    pub problems: Vec<Problem>,
}

/// A thing in a scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entity {
    /// Random, so that entities added on two branches never collide.
    pub id: String,
    /// For people.
    pub name: String,
    /// Where in the file it starts.
    pub line: usize,
    /// The position of the entity above it, which is always earlier.
    pub parent: Option<usize>,
    /// Its own settings, such as its position.
    pub settings: Vec<Setting>,
    /// What it does.
    pub components: Vec<Component>,
}

/// One component of an entity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Component {
    /// The plugin's id, a dot, and the component's key: `rhythm.note_lanes`.
    pub key: String,
    /// Where in the file it starts.
    pub line: usize,
    /// The settings that the file gives.
    pub settings: Vec<Setting>,
}

/// One line of an entity or a component.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// As the file spells it.
    pub key: String,
    /// Empty if the file has a table or a date there.
    pub value: Value,
    /// Where in the file it is.
    pub line: usize,
}

/// An id that no other entity or project has.
pub fn new_id() -> String {
    format!("{:012x}", fastrand::u64(..1 << 48))
}

impl Scene {
    /// Reads a scene file's text.
    pub fn parse(path: &str, text: &str) -> Result<Self, Problem> {
        let file = TomlFile::parse(path, text)?;
        let mut listed = Vec::new();
        for (id, line, table) in file.tables(file.root(), "entities")? {
            let component = |(key, line, table): (&str, _, _)| Component {
                key: key.into(),
                line,
                settings: settings(&file, table, &[]),
            };
            let entity = Entity {
                id: id.into(),
                name: Some(file.text(table, "name")?).filter(|name| !name.is_empty()).unwrap_or_else(|| id.into()),
                line,
                parent: None,
                settings: settings(&file, table, &STRUCTURE),
                components: file.tables(table, "components")?.into_iter().map(component).collect(),
            };
            listed.push((entity, file.text(table, "parent")?));
        }
        let mut scene = Self { path: path.into(), ..Self::default() };
        for (key, _) in file.root().iter().filter(|(key, _)| !["format", "entities"].contains(key)) {
            let text = format!("a scene has no \"{key}\"; each entity goes under a heading such as [entities.player]");
            scene.problems.push(Problem::warning(path, file.line(file.root(), key), text));
        }
        scene.arrange(listed);
        Ok(scene)
    }

    /// The scene's name: its file's, without the extension.
    pub fn name(&self) -> &str {
        crate::stem(&self.path)
    }

    /// The position of the entity with this id or, failing that, this name.
    pub fn find(&self, id_or_name: &str) -> Option<usize> {
        let by = |field: fn(&Entity) -> &str| self.entities.iter().position(|entity| field(entity) == id_or_name);
        by(|entity| &entity.id).or_else(|| by(|entity| &entity.name))
    }

    /// The positions of an entity and of all those under it.
    pub fn family(&self, position: usize) -> std::ops::Range<usize> {
        let under = self.entities[position + 1..].iter().take_while(|entity| entity.parent >= Some(position));
        position..position + 1 + under.count()
    }

    /// Puts each entity after its parent. One whose parent is missing, or is under it, goes to the top level.
    fn arrange(&mut self, listed: Vec<(Entity, String)>) {
        let names = listed.iter().enumerate().rev().map(|(index, (entity, _))| (entity.name.as_str(), index));
        let ids = listed.iter().enumerate().map(|(index, (entity, _))| (entity.id.as_str(), index));
        let index_of: HashMap<_, _> = names.chain(ids).collect();
        let parents: Vec<_> = listed.iter().map(|(_, parent)| index_of.get(parent.as_str()).copied()).collect();
        let mut children = vec![Vec::new(); listed.len()];
        for (index, parent) in parents.iter().enumerate() {
            if let Some(parent) = parent {
                children[*parent].push(index);
            }
        }
        let (tops, others): (Vec<_>, Vec<_>) = (0..listed.len()).partition(|&index| parents[index].is_none());
        let mut waiting: Vec<_> = listed.into_iter().map(Some).collect();
        for top in tops.into_iter().chain(others) {
            let mut stack = vec![(top, None)];
            while let Some((index, parent)) = stack.pop() {
                let Some((entity, parent_id)) = waiting[index].take() else { continue };
                if parent.is_none() && !parent_id.is_empty() {
                    let cause =
                        if parents[index].is_some() { "is part of a loop of parents" } else { "is not in the scene" };
                    let text = format!("{}: its parent \"{parent_id}\" {cause}", entity.name);
                    self.problems.push(Problem::error(&self.path, entity.line, text));
                }
                stack.extend(children[index].iter().rev().map(|&child| (child, Some(self.entities.len()))));
                self.entities.push(Entity { parent, ..entity });
            }
        }
    }
}

fn settings(file: &TomlFile<'_>, table: &dyn TableLike, except: &[&str]) -> Vec<Setting> {
    let setting = |(key, item): (&str, &toml_edit::Item)| Setting {
        key: key.into(),
        value: item.as_value().and_then(toml_file::read_value).unwrap_or_default(),
        line: file.line(table, key),
    };
    table.iter().filter(|(key, _)| !except.contains(key)).map(setting).collect()
}
