//! Messages, Output, save data and scenes.

use beatwright_plugin::Value;
use rhai::{Dynamic, Module};

use super::add;
use crate::sandbox::hand_over;
use crate::turn::{playing, reading};
use crate::values::{Fallible, finite, from_point, from_value, kind_of, to_value};

/// Rhai gives printing no way to fail, so it does nothing where it could not be rewound.
pub fn print(text: &str) {
    let _ = playing(|_, game| Ok(game.log(text)));
}

fn send(name: &str, data: Dynamic) -> Fallible {
    hand_over(name, &data)?;
    playing(|turn, game| Ok(game.send(name, to_value(&data)?, turn.moment.get())))
}

fn save(key: &str, value: Dynamic) -> Fallible {
    hand_over(key, &value)?;
    playing(|_, game| match to_value(&value)? {
        Value::Number(_) => Ok(game.save(key, finite(&value)?)),
        plain @ (Value::Empty | Value::Bool(_) | Value::Exact(_) | Value::Text(_)) => Ok(game.save(key, plain)),
        _ => Err(format!("save data holds numbers, truths and text, not {}", kind_of(&value)).into()),
    })
}

fn saved(key: &str, otherwise: Dynamic) -> Fallible<Dynamic> {
    hand_over(key, &Dynamic::UNIT)?;
    playing(|_, game| {
        Ok(match game.saved(key) {
            Value::Empty => otherwise,
            // A file does not tell 2 from 2.0.
            Value::Exact(whole) if otherwise.is_float() => whole.to_f64().into(),
            value => from_value(&value),
        })
    })
}

fn player_setting(name: &str) -> Fallible<f64> {
    reading(|turn| {
        turn.scope.player_setting(name).ok_or_else(|| format!("there is no player setting \"{name}\"").into())
    })
}

pub fn register(api: &mut Module) {
    add!(api, "send", send);
    add!(api, "send", |name: &str| send(name, Dynamic::UNIT));
    add!(api, "save", save);
    add!(api, "saved", saved);
    add!(api, "saved", |key: &str| saved(key, Dynamic::UNIT));
    add!(api, "player_setting", player_setting);
    add!(api, "set_player_setting", |name: &str, value: Dynamic| {
        playing(|_, game| player_setting(name).and(finite(&value)).map(|value| game.set_player_setting(name, value)))
    });
    add!(api, "load_scene", |scene: &str| playing(|_, game| Ok(game.load_scene(scene))));
    add!(api, "restart_scene", || playing(|_, game| Ok(game.restart_scene())));
    add!(api, "quit", || playing(|_, game| Ok(game.quit())));
    add!(api, "view_size", || reading(|turn| Ok(from_point(turn.scope.view_size()))));
    // Rhai's own would hold the whole game still.
    let no_sleep = || Fallible::<()>::Err("a script cannot sleep; note the time() and look again in step".into());
    add!(api, "sleep", move |_: i64| no_sleep());
    add!(api, "sleep", move |_: f64| no_sleep());
}
