//! Other components' settings, and those that a component declares as it runs.

use crate::abi::RawOutputs;
use crate::sdk::scope::by_entity;
use crate::{ComponentInfo, Context, Declaration, EntityId, Field, FieldInfo, Scope, Value};

/// A setting of some entity's component, from [`Scope::find_setting`]. Keep it as a cache: it holds until the
/// component that found it is next prepared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingHandle {
    entity: EntityId,
    number: u32,
}

impl Scope<'_> {
    /// The schemas of an entity's components, each with what it has declared, then that of its Transform.
    pub fn components(&self, entity: EntityId) -> Vec<ComponentInfo> {
        self.host.components(entity).text().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
    }

    /// Whether one of an entity's components has an action of exactly this name.
    pub fn has_action(&self, entity: EntityId, action: &str) -> bool {
        self.host.has_action(entity, action)
    }

    /// An entity's setting, by the names that the Inspector shows, or why there is none. With an empty `component` it is
    /// the first setting of that name.
    pub fn find_setting(&self, entity: EntityId, component: &str, name: &str) -> Result<SettingHandle, String> {
        let found = self.host.find_setting(entity, component, name);
        found.integer().map(|number| SettingHandle { entity, number: number as u32 }).ok_or_else(|| found.to_string())
    }

    /// A setting's kind, range and names.
    pub fn setting_info(&self, setting: SettingHandle) -> Option<FieldInfo> {
        serde_json::from_str(self.host.setting_info(setting.entity, setting.number).text()?).ok()
    }

    /// Each entity that the scene's file gives a component, by a key such as `basics.text`, with what the file makes of
    /// one of its settings, by its key. Spawning, despawning and overrides do not change it.
    pub fn scene_settings<T: Field>(&self, component: &str, setting: &str) -> Vec<(EntityId, T)> {
        by_entity(self.host.scene_settings(component, setting))
    }

    /// A setting's override or, without one, the scene's value. Empty if its entity is gone.
    pub fn setting(&self, setting: SettingHandle) -> Value {
        self.host.setting(setting.entity, setting.number, false)
    }

    /// A setting as the scene has it, whatever overrides it.
    pub fn authored_setting(&self, setting: SettingHandle) -> Value {
        self.host.setting(setting.entity, setting.number, true)
    }
}

impl Context<'_> {
    /// Overrides a setting until the scene is next loaded, or says why the value does not fit. The scene's file is not
    /// changed, and [`Value::Empty`] goes back to it. Numbers are held to the setting's range.
    pub fn override_setting(&self, setting: SettingHandle, value: &Value) -> Result<(), String> {
        match self.host.override_setting(setting.entity, setting.number, value) {
            Value::Text(cause) => Err(cause),
            _ => Ok(()),
        }
    }

    /// While preparing a `#[component(declares)]`: gives this one component further settings, outputs and actions. It
    /// reads the settings with [`Scope::find_setting`], and does the actions in [`crate::Behavior::act_declared`].
    pub fn declare(&self, declaration: &Declaration) {
        if let Ok(json) = serde_json::to_string(declaration) {
            self.host.declare(self.entity(), &json);
        }
    }

    /// Gives the values of the declared outputs, in order. Do so after declaring, and whenever they change.
    pub fn publish_declared(&self, outputs: &[Value]) {
        let mut raw = RawOutputs::default();
        outputs.iter().for_each(|output| raw.push(output.clone()));
        self.host.publish_declared(self.entity(), raw.published());
    }
}
