//! The Inspector's changes to the selected entity.

use beatwright_plugin::{FieldKind, Value};
use beatwright_project::find_named;
use beatwright_runtime::{ENTITY_INFO, accept, default_of};

use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

/// The key of the entity's component that a call names, by its key or by its name.
fn component_in(workspace: &Workspace, call: &Call) -> Result<String, String> {
    let (scene, position) = workspace.entity_in(call, "entity")?;
    let (keys, wanted) =
        (scene.entities[position].components.iter().map(|component| &component.key), call.text("component"));
    let named = keys.clone().map(|key| (key, workspace.registry.kind(key).map_or(key, |kind| &kind.info.name)));
    let by_name = || find_named(named, |(_, name)| name, "component", &wanted).map(|(key, _)| key);
    keys.clone().find(|key| **key == wanted).map_or_else(by_name, Ok).cloned()
}

fn set(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, position) = workspace.entity_in(call, "entity")?;
    let is_own = ["", &ENTITY_INFO.name].contains(&call.text("component").as_str());
    let component = (!is_own).then(|| component_in(workspace, call)).transpose()?;
    let info = match &component {
        Some(key) => &workspace.registry.kinds()[workspace.registry.position(key)?].info,
        None => &ENTITY_INFO,
    };
    let field = find_named(info.settings.iter(), |field| &field.name, "setting", &call.text("setting"))?;
    let value = match call.get("value") {
        Value::Empty => default_of(field),
        Value::Text(name) if field.kind == FieldKind::Entity && !field.list && !name.is_empty() => {
            scene.entities[workspace.entity_in(call, "value")?.1].id.as_str().into()
        }
        given => accept(field, given)?,
    };
    // Scene files leave defaults out.
    let value = if value == default_of(field) { Value::Empty } else { value };
    let (id, key) = (scene.entities[position].id.clone(), field.key.clone());
    let label = format!("Set {} of {}", field.name, scene.entities[position].name);
    workspace.edit_scene(&label, call.truth("dragging")?.unwrap_or(false), |edit| {
        edit.set(&id, component.as_deref(), &key, &value)
    })
}

fn add_component(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, position) = workspace.entity_in(call, "entity")?;
    let (entity, wanted) = (&scene.entities[position], call.text("component"));
    let by_name = || find_named(workspace.registry.kinds().iter(), |kind| &kind.info.name, "component", &wanted);
    let kind = workspace.registry.kind(&wanted).map_or_else(by_name, Ok)?;
    if entity.components.iter().any(|component| component.key == kind.key) {
        return Err(format!("{} has a {} already", entity.name, kind.info.name));
    }
    let (id, key) = (entity.id.clone(), kind.key.clone());
    workspace.edit_scene(&format!("Add {}", kind.info.name), false, |edit| edit.add_component(&id, &key))
}

fn remove_component(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, position) = workspace.entity_in(call, "entity")?;
    let (id, key) = (scene.entities[position].id.clone(), component_in(workspace, call)?);
    let label = format!("Remove {}", workspace.registry.kind(&key).map_or(&key, |kind| &kind.info.name));
    workspace.edit_scene(&label, false, |edit| edit.remove_component(&id, &key))
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Changes a setting or, with no value, resets it. The calls of one drag are one undo step.";
    commands.add(Command::new("Inspector.Set", doc, set).taking(&[
        "entity",
        "component",
        "setting",
        "value",
        "dragging",
    ]));
    let parameters = &["entity", "component"];
    commands.add(Command::new("Inspector.AddComponent", "Adds a component.", add_component).taking(parameters));
    commands
        .add(Command::new("Inspector.RemoveComponent", "Removes a component.", remove_component).taking(parameters));
}
