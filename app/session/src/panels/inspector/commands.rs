//! The Inspector's changes to the selected entities.

use beatwright_plugin::{Field, FieldInfo, FieldKind, Value};
use beatwright_project::scene::Entity;
use beatwright_project::{FileKind, Scene, find_named};
use beatwright_runtime::{ENTITY_INFO, accept};

use crate::command::Outcome;
use crate::panels::hierarchy::{named, position_of};
use crate::scene_settings::{kind_of, value_of};
use crate::{Call, Command, Commands, Workspace};

/// The key of the component that a call names, by its key or by its name, and that all the entities have.
fn component_in(workspace: &Workspace, call: &Call, scene: &Scene, positions: &[usize]) -> Result<String, String> {
    let keys = scene.entities[positions[0]].components.iter().map(|component| &component.key);
    let (wanted, names) = (
        call.text("component"),
        keys.clone().map(|key| (key, workspace.registry.kind(key).map_or(key, |kind| &kind.info.name))),
    );
    let by_name = || find_named(names, |(_, name)| name, "component", &wanted).map(|(key, _)| key);
    let key = keys.clone().find(|key| **key == wanted).map_or_else(by_name, Ok)?;
    match positions.iter().map(|&position| &scene.entities[position]).find(|entity| entity.settings_of(key).is_none()) {
        Some(lacking) => Err(format!("{} has no {wanted}", lacking.name)),
        None => Ok(key.clone()),
    }
}

/// With entities by their ids, however they were named.
fn by_ids(scene: &Scene, entity: &Entity, value: Value) -> Result<Value, String> {
    match value {
        Value::List(items) => {
            items.into_iter().map(|item| by_ids(scene, entity, item)).collect::<Result<_, _>>().map(Value::List)
        }
        Value::Text(name) if !name.is_empty() && !name.starts_with('=') => {
            Ok(scene.entities[position_of(scene, entity.reference(&name))?].id.as_str().into())
        }
        other => Ok(other),
    }
}

/// A point with one of its parts replaced.
fn with_part(point: Value, part: &str, given: &Value) -> Result<Value, String> {
    let mut parts = match point {
        Value::Vec2(point) => vec![point.x.to_value(), point.y.to_value()],
        Value::List(parts) if parts.len() == 2 => parts,
        _ => vec![0.into(); 2],
    };
    let number = FieldInfo { kind: FieldKind::Number, ..FieldInfo::default() };
    parts[find_named([0, 1].into_iter(), |&index| ["X", "Y"][index], "part", part)?] = accept(&number, given)?;
    Ok(Value::List(parts))
}

fn set(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, positions) = workspace.entities_in(call)?;
    let is_own = ["", &ENTITY_INFO.name].contains(&call.text("component").as_str());
    let component = if is_own { String::new() } else { component_in(workspace, call, &scene, &positions)? };
    if !is_own {
        workspace.registry.position(&component)?;
    }
    let wanted = call.text("setting");
    let field_of = |entity: &Entity| {
        let settings = workspace.schema_of(entity, &component).into_iter().flat_map(|info| &info.settings);
        let by_key = settings.clone().find(|field| field.key == wanted);
        by_key.map_or_else(|| find_named(settings, |field| &field.name, "setting", &wanted), Ok)
    };
    let (values, part) = (call.value_for_each(positions.len())?, call.text("part"));
    let value_for = |entity: &Entity, field: &FieldInfo, given: &Value| match field.kind {
        FieldKind::Vec2 if !part.is_empty() && !field.list => {
            accept(field, &with_part(value_of(entity, &component, field), &part, given)?)
        }
        FieldKind::Entity => by_ids(&scene, entity, accept(field, given)?),
        // Nothing but a prepared game knows what a declared setting holds, so only a whole path follows a rename.
        FieldKind::Table | FieldKind::Scene if kind_of(&workspace.registry, &component, &field.key).is_none() => {
            let kind = if field.kind == FieldKind::Table { FileKind::Table } else { FileKind::Scene };
            let path = given.text().and_then(|name| workspace.project.find(kind, name).ok());
            accept(field, &path.map_or_else(|| given.clone(), Value::from))
        }
        _ => accept(field, given),
    };
    let write = |(&position, given): (&usize, &&Value)| {
        let entity = &scene.entities[position];
        let field = field_of(entity)?;
        let value = (**given != Value::Empty).then(|| value_for(entity, field, given)).transpose()?;
        Ok(workspace.write(entity, &component, field, value))
    };
    let writes = positions.iter().zip(&values).map(write).collect::<Result<Vec<_>, String>>()?;
    let label = format!(
        "{} {} of {}",
        if *values[0] == Value::Empty { "Reset" } else { "Set" },
        field_of(&scene.entities[positions[0]])?.name,
        named(&scene, &positions)
    );
    workspace.write_all(&label, call.truth("dragging")?.unwrap_or(false), &writes)
}

fn add_component(workspace: &mut Workspace, call: &Call) -> Outcome {
    let ((scene, positions), wanted) = (workspace.entities_in(call)?, call.text("component"));
    let by_name = || find_named(workspace.registry.kinds().iter(), |kind| &kind.info.name, "component", &wanted);
    let kind = workspace.registry.kind(&wanted).map_or_else(by_name, Ok)?;
    let entities = positions.iter().map(|&position| &scene.entities[position]);
    let (key, lacking) =
        (kind.key.clone(), Vec::from_iter(entities.filter(|entity| entity.settings_of(&kind.key).is_none())));
    if lacking.is_empty() {
        return Err(format!("{} has a {} already", scene.entities[positions[0]].name, kind.info.name));
    }
    workspace.edit_scene(&format!("Add {}", kind.info.name), false, |edit| {
        lacking.iter().try_for_each(|entity| edit.add_component(&entity.id, &key))
    })
}

fn remove_component(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (scene, positions) = workspace.entities_in(call)?;
    let key = component_in(workspace, call, &scene, &positions)?;
    let name = workspace.registry.kind(&key).map_or(&key, |kind| &kind.info.name).clone();
    let mut entities = positions.iter().map(|&position| &scene.entities[position]);
    let inherits = |entity: &&Entity| workspace.inherited(entity).is_some_and(|from| from.settings_of(&key).is_some());
    if let Some(entity) = entities.clone().find(inherits) {
        return Err(format!(
            "{} has its {name} from its prefab; open the prefab, or unpack this instance of it",
            entity.name
        ));
    }
    workspace.edit_scene(&format!("Remove {name}"), false, |edit| {
        entities.try_for_each(|entity| {
            edit.remove_component(&entity.id, &key)?;
            if entity.is_within_instance() && edit.is_bare(&entity.id, None)? {
                edit.remove_entity(&entity.id)?;
            }
            Ok(())
        })
    })
}

pub(in crate::panels) fn add_commands(commands: &mut Commands) {
    let doc = "Changes a setting, or the `part` X or Y of one, of an entity or of all that are selected. With no value it \
               resets it, and `values` gives each entity its own. The calls of one drag are one undo step.";
    let parameters = &["entity", "component", "setting", "value", "values", "part", "dragging"];
    commands.add(Command::new("Inspector.Set", doc, set).taking(parameters));
    let parameters = &["entity", "component"];
    commands.add(Command::new("Inspector.AddComponent", "Adds a component.", add_component).taking(parameters));
    commands
        .add(Command::new("Inspector.RemoveComponent", "Removes a component.", remove_component).taking(parameters));
}
