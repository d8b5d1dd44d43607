//! The engine that runs a script, with the limits that keep it from ending the game, hanging it or reaching outside it.
//!
//! Rhai counts a value's items, entries and text. It does not see how deep the value is, how long its keys are or what
//! its closures hold, so whatever is put into another value passes an `inspection`. `rewriting` sees to that in the
//! language, and `library` in Rhai's functions. The `watch` stops a script that goes on for too long,
//! and the `handover` one that floods the game.

mod clock;
mod handover;
mod inspection;
mod library;
mod rewriting;
mod watch;

use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, LexError, Module, OptimizationLevel, Shared, Token};

pub use self::handover::{hand_over, hand_over_bytes};
pub use self::rewriting::with_inspections;
pub use self::watch::{LONGEST_TURN, MOST_OPERATIONS, Overrun};
use crate::api;

pub const DEEPEST_CALLS: usize = 40;
pub const LONGEST_ARRAY: usize = 20_000;
pub const LARGEST_MAP: usize = 200_000;
pub const LONGEST_TEXT: usize = 1_000_000;
/// Closures count.
const MOST_FUNCTIONS: usize = 2000;

thread_local! {
    static STANDARD: Shared<Module> = StandardPackage::new().as_shared_module();
    static GAME: Shared<Module> = api::module().into();
}

/// With Rhai's functions as they come. A raw engine has no way to read a module from a file, and no library here has
/// one to any file or socket.
fn standard_engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(STANDARD.with(Shared::clone))
        .set_max_array_size(LONGEST_ARRAY)
        .set_max_map_size(LARGEST_MAP)
        .set_max_string_size(LONGEST_TEXT);
    engine
}

/// What it compiles is safe to run only [`with_inspections`].
pub fn engine() -> Engine {
    let mut engine = standard_engine();
    engine
        // A later module's functions take the place of an earlier one's.
        .register_global_module(GAME.with(Shared::clone))
        .set_fail_on_invalid_map_property(true)
        // The optimiser joins constants without measuring them, so that forty lines can double one forty times.
        .set_optimization_level(OptimizationLevel::None)
        .set_max_call_levels(DEEPEST_CALLS)
        // Rhai's own defaults differ between debug and release builds.
        .set_max_expr_depths(96, 96)
        .set_max_variables(1000)
        .set_max_functions(MOST_FUNCTIONS)
        .on_progress(|operations| watch::overrun(operations).map(Dynamic::from))
        .on_print(api::print)
        .on_debug(|text, _, _| api::print(text));
    // The parser looks for each name among all those before it, so enough of them would keep it for hours.
    #[allow(deprecated, reason = "Rhai marks it so only because it may change")]
    engine.on_parse_token(|token, _, _| match watch::overrun(0) {
        Some(Overrun::Time) => {
            let cause = format!("the script takes over {LONGEST_TURN:?} to read; split it");
            Token::LexError(LexError::ImproperSymbol(String::new(), cause).into())
        }
        _ => token,
    });
    library::guard(&mut engine);
    rewriting::register(&mut engine);
    // Rhai's own power operator uses the system's maths, whose last digits differ between machines.
    for symbol in ["eval", "import", "export", "curry", "**", "**="] {
        engine.disable_symbol(symbol);
    }
    engine
}

/// Starts the limits afresh, for the calls that one entity gets in a row.
pub fn begin_turn() {
    watch::begin_turn();
    handover::begin_turn();
}
