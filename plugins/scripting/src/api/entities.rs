//! Finding entities, and reading, changing, moving, copying and removing them.

use beatwright_plugin::{EntityId, Flag, Pose, Scope, SettingHandle, Value};
use glam::DVec2;
use rhai::{Dynamic, Module};

use super::{add, add_property};
use crate::sandbox::hand_over;
use crate::turn::{playing, reading};
use crate::values::{Fallible, finite, from_entity, from_point, from_value, to_point, to_value, unknown};

/// Also one that has only just been spawned, which does not stand anywhere yet.
fn exists(scope: &Scope<'_>, entity: EntityId) -> bool {
    scope.pose(entity).is_some()
}

fn find(root: EntityId, name: &str) -> Fallible<EntityId> {
    reading(|turn| {
        turn.scope.find(root, name).ok_or_else(|| match root {
            EntityId::NONE => format!("the scene has no entity \"{name}\"").into(),
            _ => format!("{} has no entity \"{name}\" under it", turn.scope.name_of(root)).into(),
        })
    })
}

fn try_find(root: EntityId, name: &str) -> Fallible<Dynamic> {
    reading(|turn| Ok(from_entity(turn.scope.find(root, name).unwrap_or_default())))
}

fn output(entity: EntityId, name: &str) -> Fallible<Dynamic> {
    reading(|turn| {
        let value = turn.scope.output(entity, name);
        if value == Value::Empty && exists(&turn.scope, entity) {
            let components = turn.scope.components(entity);
            let known = || components.iter().flat_map(|info| &info.outputs).map(|output| &output.name);
            if known().all(|known| known != name.split(':').next().unwrap_or(name)) {
                return Err(format!("{}: {}", turn.scope.name_of(entity), unknown("output", name, known())).into());
            }
        }
        Ok(from_value(&value))
    })
}

/// By its name, or as `Component.Name`. An entity that is gone has none, which is no mistake.
fn setting_of(scope: &Scope<'_>, entity: EntityId, name: &str) -> Fallible<Option<SettingHandle>> {
    let (component, name) = name.split_once('.').unwrap_or(("", name));
    match scope.find_setting(entity, component, name) {
        Err(cause) if exists(scope, entity) => Err(format!("{}: {cause}", scope.name_of(entity)).into()),
        found => Ok(found.ok()),
    }
}

fn set(entity: EntityId, name: &str, value: &Value) -> Fallible {
    playing(|_, game| {
        Ok(setting_of(game, entity, name)?.map_or(Ok(()), |setting| game.override_setting(setting, value))?)
    })
}

fn act(entity: EntityId, action: &str, argument: Dynamic) -> Fallible {
    hand_over(action, &argument)?;
    playing(|_, game| {
        if !game.has_action(entity, action) && exists(game, entity) {
            let known = game.components(entity).into_iter().flat_map(|info| info.actions).map(|action| action.name);
            return Err(format!("{}: {}", game.name_of(entity), unknown("action", action, known)).into());
        }
        Ok(game.call(entity, action, &to_value(&argument)?))
    })
}

fn finite_point(point: DVec2) -> Fallible<beatwright_plugin::Vec2> {
    match point.as_vec2().is_finite() {
        true => Ok(to_point(point)),
        false => Err(format!("a finite point is needed here, not {}, {}", point.x, point.y).into()),
    }
}

fn change_pose(entity: EntityId, change: impl FnOnce(&mut Pose)) -> Fallible {
    playing(|_, game| {
        if let Some(mut pose) = game.pose(entity) {
            change(&mut pose);
            game.set_pose(entity, pose);
        }
        Ok(())
    })
}

fn move_to(entity: EntityId, point: DVec2) -> Fallible {
    finite_point(point).and_then(|point| change_pose(entity, |pose| pose.position = point))
}

fn scale_to(entity: EntityId, scale: DVec2) -> Fallible {
    finite_point(scale).and_then(|scale| change_pose(entity, |pose| pose.scale = scale))
}

fn from_pose(entity: EntityId, part: fn(Pose) -> Dynamic) -> Fallible<Dynamic> {
    reading(|turn| Ok(turn.scope.pose(entity).map_or(Dynamic::UNIT, part)))
}

fn set_flag(entity: EntityId, flag: Flag, on: bool) -> Fallible {
    playing(|turn, game| Ok(game.set_flag(entity, flag, on, turn.moment.get())))
}

fn spawn(original: EntityId, position: DVec2, parent: EntityId) -> Fallible<EntityId> {
    playing(|_, game| Ok(game.spawn(original, parent, finite_point(position)?).ok_or("no copy could be made")?))
}

fn register_finding(api: &mut Module) {
    api.set_custom_type::<EntityId>("entity");
    add!(api, "me", || reading(|turn| Ok(turn.scope.entity())));
    add!(api, "find", find);
    add!(api, "find", |name: &str| find(EntityId::NONE, name));
    add!(api, "try_find", try_find);
    add!(api, "try_find", |name: &str| try_find(EntityId::NONE, name));
    add!(api, "find_with", |output: &str| {
        reading(|turn| {
            Ok(turn.scope.entities_with(EntityId::NONE, output).into_iter().map(from_entity).collect::<Dynamic>())
        })
    });
    add!(api, "==", |first: EntityId, second: EntityId| first == second);
    add!(api, "!=", |first: EntityId, second: EntityId| first != second);
    let name = |entity: &mut EntityId| reading(|turn| Ok(turn.scope.name_of(*entity)));
    add_property!(api, "name", name);
    add!(api, "to_string", name);
    add!(api, "to_debug", name);
    add_property!(api, "parent", |entity: &mut EntityId| reading(|turn| Ok(from_entity(turn.scope.parent(*entity)))));
    add_property!(api, "children", |entity: &mut EntityId| {
        reading(|turn| Ok(turn.scope.children(*entity).into_iter().map(from_entity).collect::<Dynamic>()))
    });
    add_property!(api, "exists", |entity: &mut EntityId| reading(|turn| Ok(exists(&turn.scope, *entity))));
    add_property!(api, "shown", |entity: &mut EntityId| {
        reading(|turn| Ok(turn.scope.standing_of(*entity).is_some_and(|standing| standing.shown)))
    });
}

fn register_placing(api: &mut Module) {
    add_property!(api, "position", |entity: &mut EntityId| from_pose(*entity, |pose| from_value(
        &pose.position.into()
    )));
    add_property!(api, "rotation", |entity: &mut EntityId| from_pose(*entity, |pose| f64::from(pose.rotation).into()));
    add_property!(api, "scale", |entity: &mut EntityId| from_pose(*entity, |pose| from_value(&pose.scale.into())));
    add_property!(api, "world_position", |entity: &mut EntityId| {
        reading(|turn| {
            Ok(turn.scope.world_position(*entity).map_or(Dynamic::UNIT, |point| Dynamic::from(from_point(point))))
        })
    });
    add!(api, "move_to", move_to);
    add!(api, "move_to", |entity: EntityId, x: f64, y: f64| move_to(entity, DVec2::new(x, y)));
    add!(api, "move_to", |entity: EntityId, x: Dynamic, y: Dynamic| move_to(
        entity,
        DVec2::new(finite(&x)?, finite(&y)?)
    ));
    add!(api, "turn_to", |entity: EntityId, degrees: Dynamic| {
        finite(&degrees).and_then(|degrees| change_pose(entity, |pose| pose.rotation = degrees as f32))
    });
    add!(api, "scale_to", scale_to);
    add!(api, "scale_to", |entity: EntityId, scale: Dynamic| scale_to(entity, DVec2::splat(finite(&scale)?)));
    add!(api, "show", |entity: EntityId| set_flag(entity, Flag::HIDDEN, false));
    add!(api, "hide", |entity: EntityId| set_flag(entity, Flag::HIDDEN, true));
    add!(api, "pause", |entity: EntityId, on: bool| set_flag(entity, Flag::PAUSED, on));
    add!(api, "spawn_copy", spawn);
    add!(api, "spawn_copy", |original: EntityId, position: DVec2| spawn(original, position, EntityId::NONE));
    add!(api, "despawn", |entity: EntityId| playing(|_, game| Ok(game.despawn(entity))));
}

pub fn register(api: &mut Module) {
    register_finding(api);
    register_placing(api);
    add!(api, "output", output);
    add!(api, "get", |entity: EntityId, name: &str| {
        reading(|turn| {
            Ok(setting_of(&turn.scope, entity, name)?
                .map_or(Dynamic::UNIT, |setting| from_value(&turn.scope.setting(setting))))
        })
    });
    // To the game an empty value means the scene's own, so `()` has to be said as no entity.
    add!(api, "set", |entity: EntityId, name: &str, value: Dynamic| {
        hand_over(name, &value)?;
        set(entity, name, &if value.is_unit() { EntityId::NONE.into() } else { to_value(&value)? })
    });
    add!(api, "reset", |entity: EntityId, name: &str| set(entity, name, &Value::Empty));
    add!(api, "act", act);
    add!(api, "act", |entity: EntityId, action: &str| act(entity, action, Dynamic::UNIT));
}
