//! One entity's part of a scene file, taken out to be copied or moved with its comments and whatever nobody here knows.

use beatwright_plugin::{VERSION_KEY, Value};
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::source::overrides_a_prefab;
use super::{Source, Upgrades, upgrade_text};
use crate::alike;
use crate::toml_file::{self, table_at};

/// An entity as text.
#[derive(Clone)]
pub struct EntityText {
    /// The id that it is written under.
    pub id: String,
    table: Table,
    /// The components that were added here, and so are of whatever version is loaded.
    new_components: Vec<String>,
    /// A component whose lines [`Self::overlay`] has taken from two versions of it, so that no version is true of them.
    pub(super) mixed_component: Option<String>,
}

impl EntityText {
    /// An entity with only a name.
    pub fn new(id: &str, name: &str) -> Self {
        let mut entity = Self { id: id.into(), table: Table::new(), new_components: Vec::new(), mixed_component: None };
        entity.set("name", &name.into());
        entity
    }

    pub(super) fn of(id: &str, item: Item) -> Option<Self> {
        let mut table = item.into_table().ok()?;
        table.set_dotted(false);
        forget_positions(&mut table);
        Some(Self { id: id.into(), table, new_components: Vec::new(), mixed_component: None })
    }

    /// One of the entity's own lines, if that is text.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.table.get(key)?.as_str()
    }

    /// Sets one of the entity's own lines, such as `parent`. An empty value removes it.
    pub fn set(&mut self, key: &str, value: &Value) {
        set(&mut self.table, key, value);
    }

    /// Sets a setting of a component, which is added if it is not there.
    pub fn set_in(&mut self, component: &str, key: &str, value: &Value) {
        if self.table.get("components").and_then(|components| components.get(component)).is_none() {
            self.new_components.push(component.into());
        }
        table_at(&mut self.table, &["components", component]).into_iter().for_each(|table| set(table, key, value));
    }

    /// Replaces texts by what `replacement` gives for a component's key, a setting's key and the text. The component is
    /// empty for the entity's own lines.
    pub fn replace_texts(&mut self, replacement: &Replacement<'_>) {
        replace_texts(&mut self.table, replacement);
    }

    /// Takes over every line that `own` has, in place of its own of that key.
    pub fn overlay(&mut self, own: &Self) {
        let mut components =
            own.table.get("components").and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter);
        let mixed =
            components.find(|(key, _)| self.version_of(key).is_some_and(|ours| Some(ours) != own.version_of(key)));
        self.mixed_component = mixed.map(|(key, _)| key.into());
        overlay(&mut self.table, &own.table);
    }

    /// The version that its lines for a component are of, if it has any. That is `None` in turn if it cannot be read.
    fn version_of(&self, component: &str) -> Option<Option<u32>> {
        let table = self.table.get("components")?.get(component)?.as_table_like()?;
        Some(super::source::component(component, 0, table, |_| 0).stored_version())
    }

    pub(super) fn upgrade(&mut self, upgrades: &Upgrades, overrides_a_prefab: bool) {
        for key in std::mem::take(&mut self.new_components) {
            if let Ok(table) = table_at(&mut self.table, &["components", &key]) {
                upgrade_text::stamp(&key, table, upgrades);
            }
        }
        upgrade_text::upgrade(&mut self.table, upgrades, overrides_a_prefab);
    }

    pub(super) fn into_document(self) -> DocumentMut {
        let (mut document, mut table) = (DocumentMut::new(), self.table);
        let above = table.decor().prefix().and_then(|above| above.as_str()).unwrap_or_default();
        let above = format!("\n{}", above.trim_start());
        table.decor_mut().set_prefix(above);
        table.set_implicit(false);
        if let Ok(entities) = table_at(&mut document, &["entities"]) {
            entities.insert(&self.id, Item::Table(table));
        }
        document["entities"].as_table_mut().into_iter().for_each(|entities| entities.set_implicit(true));
        document
    }
}

/// What takes the place of a text, given its component's key and its setting's.
pub type Replacement<'a> = dyn Fn(&str, &str, &str) -> Option<String> + 'a;

/// As [`toml_file::set`], under the spelling that the table has for the key.
pub(super) fn set(table: &mut dyn TableLike, key: &str, value: &Value) {
    let spelling = spelling(table, key);
    toml_file::set(table, &spelling, value);
}

/// A setting called `version` is alike the line of the component's own version, and must never be taken for it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let is_it = |other: &&str| alike(other, key) && (*other == VERSION_KEY) == (key == VERSION_KEY);
    table.iter().map(|(other, _)| other).find(is_it).unwrap_or(key).to_owned()
}

pub(super) fn replace_texts(entity: &mut dyn TableLike, replacement: &Replacement<'_>) {
    let replace_in = |component: &str, table: &mut dyn TableLike| {
        for (key, item) in table.iter_mut() {
            let values: Vec<_> = match item.as_value_mut() {
                Some(toml_edit::Value::Array(list)) => list.iter_mut().collect(),
                single => single.into_iter().collect(),
            };
            for value in values {
                let changed = value.as_str().and_then(|old| replacement(component, &key, old).filter(|new| new != old));
                if let Some(text) = changed {
                    let decor = value.decor().clone();
                    *value = text.into();
                    *value.decor_mut() = decor;
                }
            }
        }
    };
    replace_in("", entity);
    let components = entity.get_mut("components").and_then(Item::as_table_like_mut);
    for (key, component) in components.into_iter().flat_map(|components| components.iter_mut()) {
        component.as_table_like_mut().into_iter().for_each(|table| replace_in(&key, table));
    }
}

fn overlay(table: &mut dyn TableLike, own: &dyn TableLike) {
    for (key, item) in own.iter() {
        let spelling = spelling(table, key);
        match (table.get_mut(&spelling).and_then(Item::as_table_like_mut), item.as_table_like()) {
            (Some(inner), Some(own)) => overlay(inner, own),
            _ => drop(table.insert(&spelling, item.clone())),
        }
    }
}

/// Its headings are then written in their own order, whatever file they came from.
fn forget_positions(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => forget_positions(inner),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(forget_positions),
            Item::None | Item::Value(_) => {}
        }
    }
}

/// The entities of a document, in its order.
pub(super) fn entities_of(document: &DocumentMut) -> impl Iterator<Item = EntityText> {
    let entities = document.get("entities").and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter);
    entities.filter_map(|(id, item)| EntityText::of(id, item.clone()))
}

impl Source {
    /// The entities whose ids are wanted, in the file's order.
    pub fn texts(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<EntityText> {
        let blocks =
            self.blocks().filter(|(_, block)| block.entities.iter().any(|listed| is_wanted(&listed.entity.id)));
        let documents = blocks.filter_map(|(text, _)| text.trim_start_matches('\u{feff}').parse::<DocumentMut>().ok());
        let entities = documents.flat_map(|document| entities_of(&document).collect::<Vec<_>>());
        let (mut entities, instances) =
            (Vec::from_iter(entities.filter(|entity| is_wanted(&entity.id))), self.instances());
        for entity in &mut entities {
            entity.upgrade(&self.upgrades, overrides_a_prefab(&entity.id, &instances));
        }
        entities
    }
}

/// The text of a scene file that has these entities.
pub fn scene_text(entities: impl IntoIterator<Item = EntityText>) -> String {
    let entities = entities.into_iter().map(|entity| entity.into_document().to_string().replace("\r\n", "\n"));
    std::iter::once(toml_file::EMPTY.to_owned()).chain(entities).collect()
}
