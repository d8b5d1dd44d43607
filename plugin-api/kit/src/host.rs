//! The host's functions, answered from the stand-in, with a module for each subject.

mod component;
mod entities;
mod files;
mod music;
mod neighbors;
mod network;
mod picture;
mod player;
mod sounds;

use beatwright_plugin::Value;

fn list(items: impl Iterator<Item = impl Into<Value>>) -> Value {
    Value::List(items.map(Into::into).collect())
}
