//! Reading other entities, and what they hand over.

use beatwright_plugin::{Context, EntityId, Message, Scope, Value};

/// A truth that an entity gives as an output, if it has that output.
pub fn says(scope: &Scope<'_>, entity: EntityId, output: &str) -> Option<bool> {
    if let Value::Bool(on) = scope.output(entity, output) { Some(on) } else { None }
}

/// The nearest panel that an entity is on, or none.
pub fn panel_of(scope: &Scope<'_>, entity: EntityId) -> EntityId {
    scope.lineage(entity).find(|&above| says(scope, above, "Is Open").is_some()).unwrap_or_default()
}

/// The number that an action or a message was given, also as text.
pub fn number_in(value: &Value) -> Option<f64> {
    value.number().or_else(|| Some(value.to_fraction().ok()?.to_f64())).filter(|number| number.is_finite())
}

/// This step's messages of any of these names, in time order.
pub fn heard<'a>(names: &[String], from: EntityId, game: &Context<'a>) -> Vec<&'a Message> {
    let mut heard: Vec<_> = names.iter().flat_map(|name| game.messages(name, from)).collect();
    heard.sort_by_key(|message| message.time);
    heard
}

/// This step's messages of either list in time order, each with whether it is of the first.
pub fn switches<'a>(on: &[String], off: &[String], from: EntityId, game: &Context<'a>) -> Vec<(&'a Message, bool)> {
    let tagged = |names, tag| heard(names, from, game).into_iter().map(move |message| (message, tag));
    let mut both: Vec<_> = tagged(off, false).chain(tagged(on, true)).collect();
    both.sort_by_key(|(message, _)| message.time);
    both
}
