//! Scratch.
#[path = "../suite/extensions/workshop/mod.rs"]
mod workshop;
beatwright_plugin::export_plugin!(workshop::workshop());
