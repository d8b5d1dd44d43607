//! A plugin whose tables are smaller or larger than this program's.
#![allow(unsafe_code, reason = "only the ABI's edge can make another version's tables")]

use std::mem::offset_of;

use beatwright_plugin::abi::{ComponentTable, HostTable, LoadedPlugin, PluginTable, Slice};
use beatwright_plugin::{Behavior, Component, Context, PluginBuilder};
use beatwright_tests::simulation::{Simulation, files_of};

use super::registry_with;

/// Counts its steps.
#[derive(Component)]
#[component(version = 1)]
struct Counter {
    #[output]
    steps: i64,
}

impl Behavior for Counter {
    fn step(&mut self, _: &Context<'_>) {
        self.steps += 1;
    }

    fn migrate(_: u32, _: &mut beatwright_plugin::StoredSettings<'_>) -> Result<(), String> {
        Err("this lies beyond an older table's end".into())
    }
}

/// A table as a plugin that knows only so many bytes of it has it. What follows is no valid pointer, and not null either.
fn resized<T>(table: &T, size: usize) -> *const T {
    let words = vec![usize::MAX; 64].leak();
    // SAFETY: both have so many bytes.
    unsafe { words.as_mut_ptr().cast::<u8>().copy_from(std::ptr::from_ref(table).cast(), size.min(size_of::<T>())) };
    words[0] = size;
    words.as_ptr().cast()
}

fn with_sizes(plugin: usize, component: usize, change: fn(*mut usize)) -> Result<LoadedPlugin, String> {
    // SAFETY: the SDK made the tables, and the copies have what their sizes say.
    unsafe {
        let table = PluginBuilder::new("old", "Old", "1").component::<Counter>().export().table().read();
        let counter = resized(&**table.components.start, component);
        change(counter.cast_mut().cast());
        let components = Slice { start: Box::leak(Box::new(counter)), length: 1 };
        LoadedPlugin::from_table(resized(
            &PluginTable { components, host_size: offset_of!(HostTable, report), ..table },
            plugin,
        ))
    }
}

fn share_of_steps_counted(plugin: LoadedPlugin, version: u32) -> f64 {
    let scene = format!("format = 1\n[entities.It.components.\"old.counter\"]\n_version = {version}\n");
    let mut game =
        Simulation::with_plugins(registry_with(Ok(plugin)), files_of("empty", &[("Scenes/Main.scene", &scene)]), &[]);
    game.run_until(1.0);
    assert_eq!(game.problems(), [""; 0]);
    game.number("It", "Steps") / game.playback.game.steps() as f64
}

const LEAST: [usize; 2] = [offset_of!(PluginTable, extensions), offset_of!(ComponentTable, failure)];

#[test]
fn a_plugin_with_the_smallest_tables_plays_and_nothing_past_their_ends_is_used() {
    let plugin = with_sizes(LEAST[0], LEAST[1], |_| ()).unwrap();
    assert!(plugin.extensions.find("any", 1).is_none());
    assert_eq!(plugin.types[0].failure(), "its plugin gave no reason");
    assert_eq!(share_of_steps_counted(plugin, 0), 1.0);
}

#[test]
fn a_plugin_with_larger_tables_plays() {
    let plugin = with_sizes(size_of::<PluginTable>() + 64, size_of::<ComponentTable>() + 64, |_| ());
    assert_eq!(share_of_steps_counted(plugin.unwrap(), 1), 1.0);
}

#[test]
fn a_table_that_lacks_what_every_version_has_is_refused() {
    let refusal = |loaded: Result<LoadedPlugin, String>| loaded.err().unwrap();
    assert!(refusal(with_sizes(LEAST[0] - 8, LEAST[1], |_| ())).starts_with("its table's size is"));
    assert!(
        refusal(with_sizes(LEAST[0], LEAST[1] - 8, |_| ())).starts_with("its component counter: its table's size is")
    );
    // SAFETY: the function lies within the table.
    let without_save = |table: *mut usize| unsafe { table.byte_add(offset_of!(ComponentTable, save)).write(0) };
    assert_eq!(
        refusal(with_sizes(LEAST[0], LEAST[1], without_save)),
        "its component counter: its table has no save function"
    );
}
