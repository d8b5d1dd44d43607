//! What a plugin gives its host.

use std::ffi::c_void;

use super::{HostTable, RawFrame, RawInstance, RawValue, Slice, StoredTable, Str};

/// The version of the plugin API. Version 1 is frozen: it only grows, so a plugin that is built for it loads in every later
/// host of this version. A host refuses any other.
pub const ABI_VERSION: u32 = 1;

/// How the one symbol that a plugin exports begins. The rest is the library's name: `libtaiko.so` and `taiko.dll` export
/// `beatwright_plugin_taiko`, an [`Entry`]. Names differ so that several plugins can also be linked into one program.
pub const ENTRY_PREFIX: &str = "beatwright_plugin_";

/// Returns the plugin's table, which stays valid and unchanged for as long as the process lives: no library is ever
/// unloaded. It may be called more than once.
pub type Entry = unsafe extern "C" fn() -> *const PluginTable;

/// A plugin.
#[repr(C)]
pub struct PluginTable {
    /// The size of this struct as the plugin knows it.
    pub size: usize,
    /// [`ABI_VERSION`] as the plugin knows it.
    pub version: u32,
    /// The size of [`HostTable`] as the plugin knows it. A host whose own is smaller lacks functions that the plugin may
    /// call, and refuses it.
    pub host_size: usize,
    /// A [`crate::PluginInfo`] as JSON. Whatever it leaves out is empty.
    pub info: Str,
    /// One table for each component in `info`, in the same order.
    pub components: Slice<*const ComponentTable>,
    /// Further tables. A host passes over those whose name or revision it does not know.
    pub extensions: Slice<Extension>,
}

/// A further table of a plugin's, which lives as long as the process.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Extension {
    /// Says what kind of table it is.
    pub name: Str,
    /// Rises only when growing the table is not enough.
    pub revision: u32,
    /// The table.
    pub table: *const c_void,
}

/// Why components are being run. A plugin does nothing in a phase that it does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Phase(pub u32);

impl Phase {
    /// Settings, files, save data or the music may have changed: rebuild caches and report what is wrong. It comes before
    /// any other phase and after `load`. With nothing changed, it must change no state.
    pub const PREPARE: Self = Self(0);
    /// One fixed step of the game.
    pub const STEP: Self = Self(1);
    /// Say what to show, and change no state.
    pub const DRAW: Self = Self(2);
    /// For autoplay, just before a step: plan the presses that a perfect player makes in it, and change no state.
    pub const PLAN: Self = Self(3);
    /// The editor has put a preview's music at another position, or has prepared it there: override the settings and set
    /// the flags that follow from that position. Nothing else can be changed.
    pub const SCRUB: Self = Self(4);
}

/// Takes text from a plugin.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TextSink {
    /// The first argument of `write`.
    pub context: *mut c_void,
    /// Appends text.
    pub write: unsafe extern "C" fn(context: *mut c_void, text: Str),
}

/// A kind of component. `data` is always something that this table's `create` returned.
#[repr(C)]
pub struct ComponentTable {
    /// The size of this struct as the plugin knows it.
    pub size: usize,
    /// A new component with its default settings, or null on failure. The plugin owns the memory.
    pub create: unsafe extern "C" fn() -> *mut c_void,
    /// Frees a component. It is never used again.
    pub destroy: unsafe extern "C" fn(data: *mut c_void),
    /// Changes a setting, by its position in the schema. The host has held the value to the field's kind and range.
    pub set: unsafe extern "C" fn(data: *mut c_void, setting: u32, value: RawValue) -> bool,
    /// Writes the state and outputs, but no settings or caches, as a JSON object.
    pub save: unsafe extern "C" fn(data: *mut c_void, sink: TextSink) -> bool,
    /// Takes back what `save` wrote, perhaps in another build of the plugin. Keys that it does not know are skipped.
    pub load: unsafe extern "C" fn(data: *mut c_void, state: Str) -> bool,
    /// Runs one phase for several components, each at most once. After preparing or stepping one, publish its outputs.
    pub run: unsafe extern "C" fn(
        phase: Phase,
        instances: Slice<RawInstance>,
        frame: *const RawFrame,
        host: *const HostTable,
    ),
    /// Does an action, by its position in the schema, then publishes the outputs.
    pub act: unsafe extern "C" fn(
        instance: RawInstance,
        action: u32,
        argument: RawValue,
        frame: *const RawFrame,
        host: *const HostTable,
    ),
    /// Writes why `create`, `set`, `save`, `load` or `migrate` has just failed. It may be null.
    pub failure: Option<unsafe extern "C" fn(sink: TextSink)>,
    /// Takes the settings that a file has from the version before `version` to that one. It is called for each version
    /// that the file lacks, in order, and after former names have been replaced. It may be null.
    pub migrate: Option<unsafe extern "C" fn(version: u32, settings: *const StoredTable) -> bool>,
}
