//! Writing an upgrade into an entity's text, with its comments and the order of its lines as they were.

use beatwright_plugin::{VERSION_KEY, Value};
use toml_edit::{Item, Key, TableLike};

use super::{Component, Upgrades, entity_text, source};
use crate::toml_file;

/// Brings the components in an entity's table up to date. Those that cannot be stay as they are.
pub(super) fn upgrade(entity: &mut dyn TableLike, upgrades: &Upgrades, overrides_a_prefab: bool) {
    let Some(tables) = entity.get_mut("components").and_then(Item::as_table_like_mut) else { return };
    let stored: Vec<_> = tables.iter().filter_map(|(key, item)| Some(read(key, item.as_table_like()?))).collect();
    let mut upgraded = stored.clone();
    upgrades.apply(&mut upgraded, overrides_a_prefab);
    for (old, new) in stored.iter().zip(&upgraded).filter(|(old, new)| new.withheld.is_none() && old != new) {
        let Some(item) = tables.get_mut(&old.key) else { continue };
        item.as_table_like_mut().into_iter().for_each(|table| write(table, old, new));
        // On one line it has no comment to lose, and its spaces were set for the entries that it had.
        if let Some(inline) = item.as_inline_table_mut().filter(|inline| !inline.to_string().contains('\n')) {
            inline.fmt();
        }
        rename(tables, &old.key, &new.key);
    }
}

/// Why a component's table may not be edited, if it may not.
pub(super) fn withheld(key: &str, table: &dyn TableLike, upgrades: &Upgrades) -> Option<String> {
    let mut component = [read(key, table)];
    upgrades.apply(&mut component, false);
    component[0].withheld.take()
}

/// Marks a component's table as written for the version that is loaded.
pub(super) fn stamp(key: &str, table: &mut dyn TableLike, upgrades: &Upgrades) {
    if let Some(version) = upgrades.version_of(key).filter(|&version| version > 0) {
        toml_file::set(table, VERSION_KEY, &i64::from(version).into());
    }
}

/// Each setting's line is its position from 1, which tells it apart once it has another key. A new one's is 0.
fn read(key: &str, table: &dyn TableLike) -> Component {
    let position = |key: &str| 1 + table.iter().take_while(|(other, _)| *other != key).count();
    source::component(key, 0, table, position)
}

fn write(table: &mut dyn TableLike, old: &Component, new: &Component) {
    for before in &old.settings {
        match new.settings.iter().find(|after| after.line == before.line) {
            None => toml_file::set(table, &before.key, &Value::Empty),
            Some(after) => {
                if after.value != before.value {
                    toml_file::set(table, &before.key, &after.value);
                }
                rename(table, &before.key, &after.key);
            }
        }
    }
    for added in new.settings.iter().filter(|setting| setting.line == 0) {
        entity_text::set(table, &added.key, &added.value);
    }
    if new.version != old.version {
        toml_file::set(table, VERSION_KEY, &new.version);
    }
}

/// A table can only add at its end, so every entry is taken out and put back.
fn rename(table: &mut dyn TableLike, from: &str, to: &str) {
    if from == to {
        return;
    }
    let keys: Vec<_> = table.iter().filter_map(|(key, _)| table.key(key).cloned()).collect();
    for key in keys {
        let Some(item) = table.remove(&key) else { continue };
        let key = if key == from { Key::new(to).with_leaf_decor(key.leaf_decor().clone()) } else { key };
        table.entry_format(&key).or_insert(item);
    }
}
