//! The engine that runs a script, with the limits that keep it from hanging the game or reaching outside it.

use std::cell::Cell;
use std::time::Duration;

use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, Module, Shared};

use crate::{api, clock};

pub const MOST_OPERATIONS: u64 = 1_000_000;
pub const DEEPEST_CALLS: usize = 40;
pub const LONGEST_ARRAY: usize = 20_000;
pub const LARGEST_MAP: usize = 200_000;
pub const LONGEST_TEXT: usize = 1_000_000;
/// One operation can copy a whole array, so a count of them does not bound the time. The count comes first for any
/// ordinary loop, and unlike this it comes at the same point on every machine.
pub const LONGEST_CALL: Duration = Duration::from_secs(1);
const OPERATIONS_BETWEEN_LOOKS: u64 = 256;

thread_local! {
    /// Later ones take the place of earlier ones' functions.
    static LIBRARIES: [Shared<Module>; 2] = [StandardPackage::new().as_shared_module(), api::module().into()];
    /// When the running call was first seen to be a long one. Most never read the clock.
    static RUNNING_SINCE: Cell<Option<Duration>> = const { Cell::new(None) };
}

/// Which limit a call was stopped at.
#[derive(Clone, Copy)]
pub enum Overrun {
    Operations,
    Time,
}

fn watch(operations: u64) -> Option<Overrun> {
    if operations > MOST_OPERATIONS {
        return Some(Overrun::Operations);
    }
    if !operations.is_multiple_of(OPERATIONS_BETWEEN_LOOKS) {
        return None;
    }
    let since = RUNNING_SINCE.get().unwrap_or_else(clock::now);
    RUNNING_SINCE.set(Some(since));
    (clock::now().saturating_sub(since) > LONGEST_CALL).then_some(Overrun::Time)
}

/// Starts the limits afresh.
pub fn begin_call() {
    RUNNING_SINCE.set(None);
}

/// A raw engine has no way to read a module from a file, and no library here has one to any file or socket.
pub fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    LIBRARIES.with(|libraries| libraries.iter().for_each(|library| _ = engine.register_global_module(library.clone())));
    engine
        .set_fail_on_invalid_map_property(true)
        .set_max_call_levels(DEEPEST_CALLS)
        // Rhai's own defaults differ between debug and release builds.
        .set_max_expr_depths(96, 96)
        .set_max_variables(1000)
        .set_max_array_size(LONGEST_ARRAY)
        .set_max_map_size(LARGEST_MAP)
        .set_max_string_size(LONGEST_TEXT)
        .on_progress(|operations| watch(operations).map(Dynamic::from))
        .on_print(api::print)
        .on_debug(|text, _, _| api::print(text));
    // Rhai's own power operator uses the system's maths, whose last digits differ between machines.
    for symbol in ["eval", "import", "export", "**", "**="] {
        engine.disable_symbol(symbol);
    }
    engine
}
