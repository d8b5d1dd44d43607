//! Changes to a scene file's text, which leave comments and unknown data as they are.

use std::collections::HashMap;

use beatwright_plugin::Value;
use toml_edit::DocumentMut;

use super::{Scene, Setting, new_id};
use crate::alike;
use crate::toml_file::{self, set, table_at};

/// A scene file that is being changed. Entities are named by id, and components by their full key.
pub struct SceneEdit<'a>(&'a mut DocumentMut);

impl SceneEdit<'_> {
    /// The text of a scene without entities.
    pub const EMPTY: &'static str = toml_file::EMPTY;

    /// The text after `change`.
    pub fn apply(text: &str, change: impl FnOnce(&mut SceneEdit<'_>) -> Result<(), String>) -> Result<String, String> {
        toml_file::edit(text, |document| change(&mut SceneEdit(document)))
    }

    /// Sets a setting of a component, or with no component of the entity itself, such as its `name` or `parent`. An empty
    /// value removes the line.
    pub fn set(&mut self, entity: &str, component: Option<&str>, key: &str, value: &Value) -> Result<(), String> {
        let table = match component {
            Some(component) => table_at(self.0, &["entities", entity, "components", component])?,
            None => table_at(self.0, &["entities", entity])?,
        };
        let spelling = table.iter().map(|(other, _)| other).find(|other| alike(other, key)).unwrap_or(key).to_owned();
        set(table, &spelling, value);
        Ok(())
    }

    /// Adds an entity, and gives its id.
    pub fn add_entity(&mut self, name: &str, parent: Option<&str>) -> Result<String, String> {
        let id = new_id();
        self.set(&id, None, "name", &name.into())?;
        self.set(&id, None, "parent", &parent.map_or(Value::Empty, Value::from))?;
        Ok(id)
    }

    /// Removes one entity, but not those under it.
    pub fn remove_entity(&mut self, entity: &str) -> Result<(), String> {
        table_at(self.0, &["entities"])?.remove(entity);
        Ok(())
    }

    /// Adds a component with default settings.
    pub fn add_component(&mut self, entity: &str, component: &str) -> Result<(), String> {
        table_at(self.0, &["entities", entity, "components", component]).map(drop)
    }

    /// Removes a component with its settings.
    pub fn remove_component(&mut self, entity: &str, component: &str) -> Result<(), String> {
        table_at(self.0, &["entities", entity, "components"])?.remove(component);
        Ok(())
    }

    /// Adds copies of another scene's entities, and gives their new ids. A setting that holds one's old id gets the new.
    pub fn add_copy_of(&mut self, source: &Scene) -> Result<Vec<String>, String> {
        let ids: Vec<_> = source.entities.iter().map(|_| new_id()).collect();
        let renamed: HashMap<_, _> = source.entities.iter().map(|entity| entity.id.as_str()).zip(&ids).collect();
        let copy = |edit: &mut Self, id: &str, component: Option<&str>, settings: &[Setting]| {
            settings.iter().try_for_each(|Setting { key, value, .. }| {
                let reference = value.text().and_then(|text| renamed.get(text)).map(|id| Value::from(id.as_str()));
                edit.set(id, component, key, reference.as_ref().unwrap_or(value))
            })
        };
        for (entity, id) in source.entities.iter().zip(&ids) {
            self.set(id, None, "name", &entity.name.as_str().into())?;
            self.set(id, None, "parent", &entity.parent.map_or(Value::Empty, |parent| ids[parent].as_str().into()))?;
            copy(self, id, None, &entity.settings)?;
            for component in &entity.components {
                self.add_component(id, &component.key)?;
                copy(self, id, Some(&component.key), &component.settings)?;
            }
        }
        Ok(ids)
    }
}
