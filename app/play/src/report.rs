//! The JSON report of a run.

use std::collections::HashMap;
use std::time::Duration;

use beatwright_plugin::Value;
use beatwright_plugin::network::SharedMessage;
use beatwright_runtime::Game;
use serde_json::{Map, Value as Json, json};

/// A value as a report has it.
pub fn to_json(value: &Value, game: &Game) -> Json {
    match value {
        Value::Empty => Json::Null,
        Value::Bool(on) => json!(on),
        Value::Exact(exact) => exact.to_integer().map_or_else(|| json!(exact.to_f64()), |whole| json!(whole)),
        Value::Number(number) => json!(number),
        Value::Text(_) | Value::Color(_) => json!(value.to_string()),
        Value::Vec2(point) => json!([point.x, point.y]),
        Value::Entity(entity) => json!(game.name_of(*entity)),
        Value::List(values) => values.iter().map(|value| to_json(value, game)).collect(),
    }
}

/// Every output of every entity. Entities that share a name are told apart as `Name`, `Name (2)` and so on.
pub fn outputs(game: &Game) -> Map<String, Json> {
    let (mut entities, mut namesakes) = (Map::new(), HashMap::new());
    for (entity, own_name) in game.entities() {
        let mut outputs = Map::new();
        for (name, value) in game.outputs_of(entity).flat_map(|(_, field, value)| field.entries(value)) {
            outputs.entry(name).or_insert_with(|| to_json(&value, game));
        }
        if !outputs.is_empty() {
            let (mut name, number) = (own_name.to_owned(), namesakes.entry(own_name).or_insert(1));
            while entities.contains_key(&name) {
                *number += 1;
                name = format!("{own_name} ({number})");
            }
            entities.insert(name, outputs.into());
        }
    }
    entities
}

fn frames(mut times: Vec<Duration>) -> Json {
    times.sort();
    let millis = |share: f64| {
        let position = (times.len() as f64 * share).ceil() as usize;
        times.get(position.saturating_sub(1)).map_or(0.0, |time| time.as_nanos() as f64 / 1e6)
    };
    json!({ "count": times.len(), "p50_ms": millis(0.5), "p99_ms": millis(0.99), "max_ms": millis(1.0) })
}

/// The messages after the first `skipped`, by time.
pub fn messages(game: &Game, skipped: usize) -> Vec<Json> {
    let log = game.log();
    let mut messages: Vec<_> = log.messages.iter().zip(&log.senders).skip(skipped).collect();
    messages.sort_by_key(|(message, _)| message.time);
    let messages = messages.into_iter().map(|(message, sender)| {
        let (from, data) = (if sender.is_empty() { "Game" } else { sender }, to_json(&message.data, game));
        json!({ "time": message.time.seconds(), "name": message.name, "from": from, "data": data })
    });
    messages.collect()
}

pub(crate) fn report(game: &Game, warnings: &[String], frame_times: Vec<Duration>, stalls: u32) -> Json {
    let log = game.log();
    let presses = log.presses.iter().map(
        |press| json!({ "action": press.action, "down": press.down.seconds(), "up": press.up.map(|up| up.seconds()) }),
    );
    let printed =
        log.printed.iter().map(|line| json!({ "time": line.time.seconds(), "from": line.from, "text": line.text }));
    let shared = log.shared.iter().map(|SharedMessage { sender, message, .. }| {
        let data = to_json(&message.data, game);
        json!({ "time": message.time.seconds(), "name": message.name, "sender": sender, "data": data })
    });
    json!({
        "scene": game.scene().name(),
        "outputs": outputs(game),
        "messages": messages(game, 0),
        "shared_messages": shared.collect::<Json>(),
        "presses": presses.collect::<Json>(),
        "printed": printed.collect::<Json>(),
        "warnings": warnings,
        "frames": frames(frame_times),
        "stalls": stalls,
    })
}
