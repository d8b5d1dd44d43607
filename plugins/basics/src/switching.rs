//! Switching something on and off by messages.

use beatwright_plugin::{Context, EntityId, Message};

/// This step's messages of either list in time order, each with whether it is of the first.
pub fn switches<'a>(on: &[String], off: &[String], game: &Context<'a>) -> Vec<(&'a Message, bool)> {
    let names = off.iter().map(|name| (name, false)).chain(on.iter().map(|name| (name, true)));
    let mut heard: Vec<_> =
        names.flat_map(|(name, on)| game.messages(name, EntityId::NONE).map(move |message| (message, on))).collect();
    heard.sort_by_key(|(message, _)| message.time);
    heard
}
