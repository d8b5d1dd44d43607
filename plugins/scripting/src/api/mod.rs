//! The functions that scripts call. `docs/scripts.md` lists them, and a test holds it to that.
#![allow(clippy::unit_arg, reason = "`Ok(game.call(…))` keeps each of a script's many small functions to one line")]

mod drawing;
mod entities;
mod game;
mod maths;
mod network;
mod sound;
mod tables;
mod timing;

use rhai::Module;

pub use game::print;
pub use maths::first_random;
pub use sound::load_sound;
pub use timing::press_of;

/// Adds a function. Several may have one name, if they take different types.
macro_rules! add {
    ($api:expr, $name:expr, $function:expr) => {
        _ = rhai::FuncRegistration::new($name).set_into_module($api, $function)
    };
}

/// Adds a property that can be read.
macro_rules! add_property {
    ($api:expr, $name:expr, $function:expr) => {
        _ = rhai::FuncRegistration::new_getter($name).set_into_module($api, $function)
    };
}

pub(crate) use {add, add_property};

pub fn module() -> Module {
    let mut api = Module::new();
    let parts = [
        crate::declaring::register,
        drawing::register,
        entities::register,
        game::register,
        maths::register,
        network::register,
        sound::register,
        tables::register,
        timing::register,
    ];
    parts.iter().for_each(|register| register(&mut api));
    api.build_index();
    api
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_names_every_function() {
        let manual = include_str!("../../../../docs/scripts.md");
        let mut engine = rhai::Engine::new_raw();
        engine.register_global_module(super::module().into());
        let names = engine.collect_fn_metadata(None, |info| Some(info.metadata.name.to_string()), false);
        let is_named = |name: &str| match name.strip_prefix("get$").or(name.strip_prefix("set$")) {
            Some(property) => manual.contains(&format!(".{property}`")),
            None => ["`", "."]
                .iter()
                .any(|before| ["(", "`"].iter().any(|after| manual.contains(&format!("{before}{name}{after}")))),
        };
        let unnamed: Vec<_> =
            names.iter().filter(|name| name.starts_with(char::is_alphabetic) && !is_named(name)).collect();
        assert!(names.len() > 100 && unnamed.is_empty(), "{unnamed:?}");
    }
}
