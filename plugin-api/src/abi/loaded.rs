//! A host's side of the tables: any plugin, in whatever language, behind safe calls.

use std::ffi::c_void;
use std::mem::{MaybeUninit, offset_of};
use std::ptr::NonNull;

use super::batch::{Batch, lend};
use super::wire::{Argument, Lent};
use super::{
    ABI_VERSION, ComponentTable, Exported, Extension, Frame, Host, HostTable, PluginTable, RawInstance, Slice,
    StoredLines, Str, TextSink, migration,
};
use crate::{ComponentInfo, PluginInfo, Standing, Value};

/// A plugin whose tables have been checked.
#[derive(Clone)]
pub struct LoadedPlugin {
    /// What it says about itself.
    pub info: PluginInfo,
    /// One for each component in `info`.
    pub types: Vec<ComponentType>,
    /// Its further tables.
    pub extensions: Extensions,
}

/// The further tables of a plugin that has been checked.
#[derive(Clone, Copy, Default)]
pub struct Extensions(&'static [Extension]);

impl Extensions {
    /// The table of this name and revision.
    pub fn find(self, name: &str, revision: u32) -> Option<NonNull<c_void>> {
        // SAFETY: the plugin keeps the ABI's rules, so its names live as long as the process.
        let is_it = |each: &&Extension| each.revision == revision && unsafe { each.name.items() } == name.as_bytes();
        NonNull::new(self.0.iter().find(is_it)?.table.cast_mut())
    }
}

impl LoadedPlugin {
    /// A plugin that is part of this program.
    pub fn linked(plugin: Exported) -> Result<Self, String> {
        // SAFETY: the SDK made the tables.
        unsafe { Self::from_table(plugin.table()) }
    }

    /// Reads what an entry point returned, or says why it is refused.
    ///
    /// # Safety
    /// `table` is null, or starts with a size and a version. If those are right, it keeps the ABI's rules.
    pub unsafe fn from_table(table: *const PluginTable) -> Result<Self, String> {
        if table.is_null() {
            return Err("it failed to start".into());
        }
        // SAFETY: every version of the table starts with a size and a version.
        let version = unsafe { (*table).version };
        if version != ABI_VERSION {
            return Err(format!("it was built for plugin API {version}, and this program has API {ABI_VERSION}"));
        }
        // SAFETY: the version is ours, so the caller vouches for the rest, and zeros are empty slices.
        let table = unsafe { grown(table, offset_of!(PluginTable, extensions))?.assume_init() };
        // SAFETY: what the table points to lives as long as the process.
        let (host_size, info, tables, extensions) =
            unsafe { (table.host_size, <&str>::hold(table.info), table.components.items(), table.extensions.items()) };
        if host_size > size_of::<HostTable>() {
            return Err("it was built for a newer Beatwright than this one".into());
        }
        let info: PluginInfo =
            serde_json::from_str(&info).map_err(|error| format!("its description cannot be read: {error}"))?;
        if info.id.is_empty() || info.id.contains('.') {
            return Err(format!("its id, \"{}\", is empty or has a dot in it", info.id));
        }
        if tables.len() != info.components.len() {
            return Err(format!("it describes {} components and supplies {}", info.components.len(), tables.len()));
        }
        let kind = |(&table, component): (_, &ComponentInfo)| {
            // SAFETY: the caller vouches for each table.
            unsafe { ComponentType::checked(table) }
                .map_err(|cause| format!("its component {}: {cause}", component.key))
        };
        let types = tables.iter().zip(&info.components).map(kind).collect::<Result<_, _>>()?;
        Ok(Self { info, types, extensions: Extensions(extensions) })
    }
}

/// A copy of a plugin's table at the size that this program knows, with zeros for whatever an older plugin's lacks.
///
/// # Safety
/// `table` is null, or points to as many bytes as the `usize` that it starts with says.
pub(super) unsafe fn grown<T>(table: *const T, least_size: usize) -> Result<MaybeUninit<T>, String> {
    // SAFETY: the caller vouches for a table that is not null.
    let size = *unsafe { table.cast::<usize>().as_ref() }.ok_or("its table is missing")?;
    if size < least_size {
        return Err(format!("its table's size is {size}, and the smallest of its API version is {least_size}"));
    }
    let mut copy = MaybeUninit::<T>::zeroed();
    // SAFETY: both have so many bytes.
    unsafe { copy.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(table.cast(), size.min(size_of::<T>())) };
    Ok(copy)
}

/// What a plugin writes to the sink that `write_to` hands it.
pub(super) fn collect<R>(write_to: impl FnOnce(TextSink) -> R) -> (String, R) {
    unsafe extern "C" fn write(context: *mut c_void, text: Str) {
        // SAFETY: the context is the bytes below, and the plugin lends the text.
        unsafe { (*context.cast::<Vec<u8>>()).extend_from_slice(text.items()) };
    }
    let mut bytes = Vec::new();
    let result = write_to(TextSink { context: (&raw mut bytes).cast(), write });
    (String::from_utf8_lossy(&bytes).into_owned(), result)
}

/// A kind of component. Two are equal if they are of one loading of their plugin.
#[derive(Clone, Copy)]
pub struct ComponentType(&'static ComponentTable);

impl PartialEq for ComponentType {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl ComponentType {
    /// # Safety
    /// `table` is null, or starts with its size. If that is enough, its functions are null or keep the ABI's rules.
    unsafe fn checked(table: *const ComponentTable) -> Result<Self, String> {
        const REQUIRED: [&str; 7] = ["create", "destroy", "set", "save", "load", "run", "act"];
        // SAFETY: the caller vouches for the size.
        let table = unsafe { grown(table, offset_of!(ComponentTable, failure)) }?;
        // SAFETY: those functions follow the size, and any bits are a pointer.
        let functions =
            unsafe { table.as_ptr().cast::<*const ()>().add(1).cast::<[*const (); REQUIRED.len()]>().read() };
        match REQUIRED.iter().zip(functions).find(|(_, function)| function.is_null()) {
            Some((name, _)) => Err(format!("its table has no {name} function")),
            // SAFETY: every function that may not be null is there.
            None => Ok(Self(Box::leak(Box::new(unsafe { table.assume_init() })))),
        }
    }

    /// A new component with default settings, unless the plugin fails to make one.
    pub fn create(self) -> Option<Instance> {
        // SAFETY: the table keeps the ABI's rules.
        NonNull::new(unsafe { (self.0.create)() }).map(|data| Instance { table: self.0, data })
    }

    /// Why a call has just failed, as far as the plugin says.
    pub fn failure(self) -> String {
        // SAFETY: the table keeps the ABI's rules, and the sink outlives the call.
        let cause = self.0.failure.map(|failure| collect(|sink| unsafe { failure(sink) }).0);
        cause.filter(|cause| !cause.is_empty()).unwrap_or_else(|| "its plugin gave no reason".into())
    }

    /// Takes stored settings from the version before `version` to that one.
    pub fn migrate(self, version: u32, lines: &mut dyn StoredLines, overrides_a_prefab: bool) -> Result<(), String> {
        let Some(migrate) = self.0.migrate else { return Ok(()) };
        // SAFETY: the table keeps the ABI's rules, and the settings outlive the call.
        let is_done = migration::serve(lines, overrides_a_prefab, |settings| unsafe { migrate(version, settings) });
        if is_done { Ok(()) } else { Err(self.failure()) }
    }

    /// An empty batch of this kind, with room for so many components.
    pub fn batch<'a>(self, capacity: usize) -> Batch<'a> {
        Batch::new(self.0, capacity)
    }
}

/// One component, in its plugin's memory.
pub struct Instance {
    table: &'static ComponentTable,
    data: NonNull<c_void>,
}

impl Instance {
    #[inline]
    pub(super) fn data_of_kind(&self, table: &ComponentTable) -> Option<*mut c_void> {
        std::ptr::eq(self.table, table).then_some(self.data.as_ptr())
    }

    /// Changes a setting by its position in the schema. Returns whether the plugin took the value.
    #[must_use]
    pub fn set(&mut self, setting: usize, value: &Value) -> bool {
        // SAFETY: the data is this table's, and the value outlives the call.
        unsafe { (self.table.set)(self.data.as_ptr(), setting as u32, value.lend(&mut Lent::default())) }
    }

    /// Its state and outputs as JSON, unless the plugin fails to give them.
    pub fn save(&self) -> Option<String> {
        // SAFETY: the data is this table's, and the sink outlives the call.
        let (state, saved) = collect(|sink| unsafe { (self.table.save)(self.data.as_ptr(), sink) });
        saved.then_some(state)
    }

    /// Takes back a saved state. Returns whether the plugin could read it.
    #[must_use]
    pub fn load(&mut self, state: &str) -> bool {
        // SAFETY: the data is this table's, and the text outlives the call.
        unsafe { (self.table.load)(self.data.as_ptr(), Slice::of(state.as_bytes())) }
    }

    /// Why [`Self::set`], [`Self::save`] or [`Self::load`] has just failed.
    pub fn failure(&self) -> String {
        ComponentType(self.table).failure()
    }

    /// Does an action by its position in the schema.
    pub fn act(&mut self, standing: Standing, action: usize, argument: &Value, frame: &Frame<'_>, host: &mut dyn Host) {
        let instance = RawInstance { data: self.data.as_ptr(), standing };
        let mut lent = Lent::default();
        let argument = argument.lend(&mut lent);
        // SAFETY: the data is this table's, and everything else outlives the call.
        lend(frame, host, |frame, host| unsafe { (self.table.act)(instance, action as u32, argument, frame, host) });
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the data is this table's, and is not used again.
        unsafe { (self.table.destroy)(self.data.as_ptr()) }
    }
}
