//! Reading and writing entities' settings, with what their prefabs give them in mind.

use beatwright_plugin::{ComponentInfo, FieldInfo, FieldKind, Value};
use beatwright_project::scene::Entity;
use beatwright_project::{SceneEdit, alike};
use beatwright_runtime::{ENTITY_INFO, Registry, accept, default_of, setting_of};

use crate::Workspace;
use crate::command::Outcome;

/// The declaration of a component by its key, or for an empty key that of the entity's own settings.
pub(crate) fn info_of<'a>(registry: &'a Registry, component: &str) -> Option<&'a ComponentInfo> {
    if component.is_empty() { Some(&ENTITY_INFO) } else { registry.kind(component).map(|kind| &kind.info) }
}

/// What a line of a scene file holds, if anything declares it.
pub(crate) fn kind_of(registry: &Registry, component: &str, key: &str) -> Option<FieldKind> {
    match (component, key) {
        ("", "parent") => Some(FieldKind::Entity),
        ("", "name") => Some(FieldKind::Text),
        _ => info_of(registry, component)?.settings.iter().find(|field| alike(&field.key, key)).map(|field| field.kind),
    }
}

/// A setting's value, or what the file has if that does not fit.
pub(crate) fn value_of(entity: &Entity, component: &str, field: &FieldInfo) -> Value {
    match entity.settings_of(component).and_then(|settings| setting_of(settings, field)) {
        Some(setting) => accept(field, &setting.value).unwrap_or_else(|_| setting.value.clone()),
        None => default_of(field),
    }
}

/// One line to set, or with an empty value to take out.
pub(crate) struct Write {
    entity: String,
    component: String,
    key: String,
    value: Value,
    /// Whether the prefab gives it the component, so that a heading with nothing under it says nothing.
    inherits_component: bool,
    is_within_instance: bool,
}

impl Write {
    pub fn apply(&self, edit: &mut SceneEdit<'_>) -> Outcome {
        let Self { entity, key, value, .. } = self;
        let component = Some(self.component.as_str()).filter(|key| !key.is_empty());
        if *value == Value::Empty && !edit.has(entity) {
            return Ok(());
        }
        edit.set(entity, component, key, value)?;
        if component.is_some() && self.inherits_component && edit.is_bare(entity, component)? {
            edit.remove_component(entity, &self.component)?;
        }
        if self.is_within_instance && edit.is_bare(entity, None)? {
            edit.remove_entity(entity)?;
        }
        Ok(())
    }
}

impl Workspace {
    /// An entity as its prefab has it.
    pub(crate) fn inherited(&self, entity: &Entity) -> Option<&Entity> {
        let origin = entity.origin.as_ref()?;
        self.project.document(&origin.prefab)?.scene()?.entities.get(origin.position)
    }

    /// What a setting is while the scene has no line for it.
    fn value_without_line(&self, entity: &Entity, component: &str, field: &FieldInfo) -> Value {
        let is_own_affair = component.is_empty() && field.key == "position" && !entity.is_within_instance();
        match self.inherited(entity).filter(|_| !is_own_affair).map(|inherited| value_of(inherited, component, field)) {
            Some(Value::Text(text)) if field.kind == FieldKind::Entity => entity.reference(&text).into(),
            inherited => inherited.unwrap_or_else(|| default_of(field)),
        }
    }

    /// What gives a setting a value, or with `None` resets it. Scene files leave out what would be so anyway.
    pub(crate) fn write(&self, entity: &Entity, component: &str, field: &FieldInfo, value: Option<Value>) -> Write {
        Write {
            entity: entity.id.clone(),
            component: component.into(),
            key: field.key.clone(),
            value: value
                .filter(|value| *value != self.value_without_line(entity, component, field))
                .unwrap_or_default(),
            inherits_component: self.inherited(entity).is_some_and(|from| from.settings_of(component).is_some()),
            is_within_instance: entity.is_within_instance(),
        }
    }

    pub(crate) fn write_all(&mut self, label: &str, dragging: bool, writes: &[Write]) -> Outcome {
        self.edit_scene(label, dragging, |edit| writes.iter().try_for_each(|write| write.apply(edit)))
    }
}
