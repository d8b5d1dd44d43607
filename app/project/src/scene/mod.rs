//! Scenes as their files have them. What a component's settings mean is for its plugin to say, so here they are plain
//! values, and those of a missing plugin survive like any others.

mod edit;
mod entity_text;
mod outline;
mod prefab;
mod source;
#[cfg(test)]
mod tests;
mod tree;
mod upgrade;
mod upgrade_text;

use beatwright_plugin::Value;
use serde::{Deserialize, Serialize};

pub use edit::SceneEdit;
pub use entity_text::{EntityText, Replacement, scene_text};
pub use prefab::{Origin, PREFAB, id_in_instance, instances_around};
pub use source::Source;
pub use upgrade::Upgrades;

use crate::Problem;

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
    /// The prefab that it comes from, if it is an instance or comes with one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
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
    /// The version of the component that they are for. Empty is 0.
    #[serde(default, skip_serializing_if = "is_empty")]
    pub version: Value,
    /// Why the loaded plugin cannot read them, if it cannot. The component then neither runs nor can be edited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<String>,
}

fn is_empty(value: &Value) -> bool {
    *value == Value::Empty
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
    /// Reads a scene file's text alone. An instance of a prefab is then only the lines that the file has for it.
    pub fn parse(path: &str, text: &str) -> Result<Self, Problem> {
        Source::parse(path, text).map(|source| source.arranged(path, source.listed()))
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

    /// What [`Self::find`] gives for each id and name, to look many up.
    pub fn index(&self) -> foldhash::HashMap<&str, usize> {
        tree::index(self.entities.iter().enumerate())
    }

    /// The positions of an entity, of its parent, and so on to the top level.
    pub fn lineage(&self, position: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(position), |&position| self.entities[position].parent)
    }
}

impl Entity {
    /// The settings of one of its components or, for an empty key, its own.
    pub fn settings_of(&self, component: &str) -> Option<&[Setting]> {
        let found = || Some(&*self.components.iter().find(|other| other.key == component)?.settings);
        if component.is_empty() { Some(&self.settings) } else { found() }
    }

    /// Every setting, after its component's key. That is empty for the entity's own.
    pub fn all_settings(&self) -> impl Iterator<Item = (&str, &Setting)> {
        let of_components = self.components.iter().map(|component| (component.key.as_str(), &component.settings));
        let groups = [("", &self.settings)].into_iter().chain(of_components);
        groups.flat_map(|(key, settings)| settings.iter().map(move |setting| (key, setting)))
    }

    /// A copy that stands elsewhere in a file.
    fn with_lines(&self, moved: impl Fn(usize) -> usize) -> Self {
        let mut entity = self.clone();
        entity.line = moved(entity.line);
        for component in &mut entity.components {
            component.line = moved(component.line);
        }
        let of_components = entity.components.iter_mut().flat_map(|component| &mut component.settings);
        for setting in entity.settings.iter_mut().chain(of_components) {
            setting.line = moved(setting.line);
        }
        entity
    }
}

impl Setting {
    /// Its value if that is text, or the texts in its list.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let values = if let Value::List(values) = &self.value { values } else { std::slice::from_ref(&self.value) };
        values.iter().filter_map(Value::text)
    }
}
