//! Reading components that an older version of their plugin stored, under today's names and with today's meanings.

use beatwright_plugin::abi::{ComponentType, StoredLines};
use beatwright_plugin::{ComponentInfo, FieldInfo, PluginInfo, VERSION_KEY, Value};
use foldhash::HashMap;

use super::{Component, Entity, Scene, Setting};
use crate::{alike, toml_file};

/// What has changed in one kind of component since it was first stored.
#[derive(Clone, PartialEq)]
struct History {
    version: u32,
    /// The settings that have had other names, or whose options have.
    renamed: Vec<FieldInfo>,
    /// Only a kind with migrations needs its code, so that reloading any other plugin has no scene read again.
    code: Option<ComponentType>,
}

/// How the loaded plugins have changed since scenes were written for them.
#[derive(Clone, Default, PartialEq)]
pub struct Upgrades {
    /// By a kind's present key.
    kinds: HashMap<String, History>,
    /// The present key for each former one.
    present_keys: HashMap<String, String>,
}

impl Upgrades {
    /// Adds a kind of component of a plugin.
    pub fn add(&mut self, plugin: &PluginInfo, info: &ComponentInfo, code: ComponentType) {
        let key = format!("{}.{}", plugin.id, info.key);
        for id in std::iter::once(&plugin.id).chain(&plugin.formerly) {
            for name in std::iter::once(&info.key).chain(&info.formerly) {
                let former = if name.contains('.') { name.clone() } else { format!("{id}.{name}") };
                if former != key {
                    self.present_keys.entry(former).or_insert_with(|| key.clone());
                }
            }
        }
        let is_taken = |former: &String| info.settings.iter().any(|field| alike(&field.key, former));
        let renamed =
            info.settings.iter().filter(|field| !field.formerly.is_empty() || !field.former_options.is_empty());
        let mut renamed: Vec<_> = renamed.cloned().collect();
        // A name that is in use means what it means today.
        for FieldInfo { formerly, former_options, options, .. } in &mut renamed {
            formerly.retain(|former| !is_taken(former));
            former_options.retain(|former, _| !options.iter().any(|option| alike(option, former)));
        }
        self.kinds.insert(key, History { version: info.version, renamed, code: (info.version > 0).then_some(code) });
    }

    /// The key that a kind of component has today.
    pub fn present_key<'a>(&'a self, key: &'a str) -> &'a str {
        self.present_keys.get(key).filter(|_| !self.kinds.contains_key(key)).map_or(key, String::as_str)
    }

    /// The version that a kind of component is written with, if its plugin is loaded.
    pub(super) fn version_of(&self, key: &str) -> Option<u32> {
        Some(self.kinds.get(key)?.version)
    }

    /// Whether any of an entity's components may read differently today. It is quick, since nearly none does.
    pub(super) fn concern(&self, entity: &Entity) -> bool {
        entity.components.iter().filter(|component| component.withheld.is_none()).any(|component| {
            match self.kinds.get(&component.key) {
                Some(history) => !history.renamed.is_empty() || component.stored_version() != Some(history.version),
                None => self.present_keys.contains_key(&component.key),
            }
        })
    }

    /// Brings an entity's components up to date, or says in [`Component::withheld`] why one cannot be.
    pub(super) fn apply(&self, components: &mut [Component], overrides_a_prefab: bool) {
        for index in 0..components.len() {
            let key = self.present_key(&components[index].key).to_owned();
            let Some(history) = self.kinds.get(&key).filter(|_| components[index].withheld.is_none()) else { continue };
            let is_doubled = components[index].key != key && components.iter().any(|other| other.key == key);
            let stored = &mut components[index];
            let upgraded = match is_doubled {
                true => Err(format!("\"{}\" is now \"{key}\", which the entity has as well", stored.key)),
                false => history.upgraded(Component { key, ..stored.clone() }, overrides_a_prefab),
            };
            match upgraded {
                Ok(upgraded) => *stored = upgraded,
                Err(cause) => stored.withheld = Some(format!("{cause}; it does not run, and its settings are kept")),
            }
        }
    }

    /// A scene that was read for other plugins than these, as a recording has it, if it reads differently today.
    pub fn applied_to(&self, scene: &Scene) -> Option<Scene> {
        let mut upgraded = None;
        for (index, entity) in scene.entities.iter().enumerate().filter(|(_, entity)| self.concern(entity)) {
            let mut components = entity.components.clone();
            self.apply(&mut components, false);
            if components != entity.components {
                upgraded.get_or_insert_with(|| scene.clone()).entities[index].components = components;
            }
        }
        upgraded
    }
}

impl History {
    fn upgraded(&self, mut component: Component, overrides_a_prefab: bool) -> Result<Component, String> {
        let key = component.key.clone();
        let stored = component.stored_version().ok_or_else(|| {
            format!("the {VERSION_KEY} of \"{key}\" is \"{}\", and not a whole number from 0", component.version)
        })?;
        if stored > self.version {
            return Err(format!(
                "\"{key}\" was stored by a newer plugin: it is version {stored}, and the loaded one reads up to {}",
                self.version
            ));
        }
        self.renamed.iter().for_each(|field| rename(&mut component.settings, field));
        if let Some(code) = self.code.filter(|_| stored < self.version) {
            for version in stored + 1..=self.version {
                let failed = |cause| format!("\"{key}\" could not be brought to version {version}: {cause}");
                code.migrate(version, &mut component, overrides_a_prefab).map_err(failed)?;
            }
            component.version = i64::from(self.version).into();
        }
        Ok(component)
    }
}

fn rename(settings: &mut [Setting], field: &FieldInfo) {
    // Where a file has several of its names, the newest wins. The others stay, and are reported as unknown.
    let mut names = std::iter::once(&field.key).chain(field.formerly.iter().rev());
    let Some(found) = names.find_map(|name| settings.iter().rposition(|setting| alike(&setting.key, name))) else {
        return;
    };
    let Setting { key, value, .. } = &mut settings[found];
    if !alike(key, &field.key) {
        key.clone_from(&field.key);
    }
    let present =
        |option: &str| field.former_options.iter().find(|(former, _)| alike(former, option)).map(|(_, new)| new);
    for value in if let Value::List(items) = value { items } else { std::slice::from_mut(value) } {
        let Value::Text(text) = value else { continue };
        // A list may also be one text with commas.
        let options: Vec<_> = if field.list { text.split(',').map(str::trim).collect() } else { vec![text.as_str()] };
        if options.iter().any(|option| present(option).is_some()) {
            *text =
                Vec::from_iter(options.iter().map(|&option| present(option).map_or(option, String::as_str))).join(", ");
        }
    }
}

impl Component {
    pub(super) fn stored_version(&self) -> Option<u32> {
        match &self.version {
            Value::Empty => Some(0),
            given => given.to_fraction().ok()?.to_integer()?.try_into().ok(),
        }
    }
}

impl StoredLines for Component {
    fn get(&self, key: &str) -> Value {
        self.settings.iter().rfind(|setting| alike(&setting.key, key)).map_or(Value::Empty, |found| found.value.clone())
    }

    fn set(&mut self, key: &str, value: &Value) {
        let value = as_written(value);
        match self.settings.iter_mut().rfind(|setting| alike(&setting.key, key)) {
            _ if value == Value::Empty => self.settings.retain(|setting| !alike(&setting.key, key)),
            Some(setting) => setting.value = value,
            None => self.settings.push(Setting { key: key.into(), value, line: self.line }),
        }
    }
}

/// A value as it will be read once it is in a file, so that bringing the file up to date changes nothing that is shown.
fn as_written(value: &Value) -> Value {
    let mut table = toml_edit::Table::new();
    toml_file::set(&mut table, "value", value);
    table.get("value").and_then(toml_edit::Item::as_value).and_then(toml_file::read_value).unwrap_or_default()
}
