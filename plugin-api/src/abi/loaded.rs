//! A host's side of the tables: any plugin, in whatever language, behind safe calls.

use std::ffi::c_void;
use std::ptr::NonNull;

use super::bridge::serve;
use super::wire::{Argument, Lent};
use super::{
    ABI_VERSION, ComponentTable, Exported, Extension, HostTable, Phase, PluginTable, RawFrame, RawInstance, Slice, Str,
    TextSink,
};
use crate::{Frame, Host, PluginInfo, Standing, Value};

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
        // SAFETY: every version of the table starts with these two.
        let (size, version) = unsafe { ((*table).size, (*table).version) };
        if version != ABI_VERSION {
            return Err(format!("it was built for plugin API {version}, and this program has API {ABI_VERSION}"));
        }
        let too_small = || "its tables are too small for its API version".to_owned();
        if size < size_of::<PluginTable>() {
            return Err(too_small());
        }
        // SAFETY: the version is ours, so the caller vouches for the rest.
        let (host_size, info, tables) =
            unsafe { ((*table).host_size, <&str>::hold((*table).info), (*table).components.items()) };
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
        // SAFETY: each table starts with its size, and lives as long as the process.
        let checked = |&table: &*const ComponentTable| unsafe {
            (!table.is_null() && (*table).size >= size_of::<ComponentTable>()).then(|| ComponentType(&*table))
        };
        // SAFETY: as the rest of the table.
        let extensions = Extensions(unsafe { (*table).extensions.items() });
        Ok(Self { types: tables.iter().map(checked).collect::<Option<_>>().ok_or_else(too_small)?, info, extensions })
    }
}

/// A kind of component.
#[derive(Clone, Copy)]
pub struct ComponentType(&'static ComponentTable);

impl ComponentType {
    /// A new component with default settings, unless the plugin fails to make one.
    pub fn create(self) -> Option<Instance> {
        // SAFETY: the table keeps the ABI's rules.
        NonNull::new(unsafe { (self.0.create)() }).map(|data| Instance { table: self.0, data })
    }

    /// Runs one phase for components of this kind, in one call. Those of another kind are passed over.
    pub fn run<'a>(
        self,
        phase: Phase,
        instances: impl Iterator<Item = (&'a mut Instance, Standing)>,
        frame: &Frame<'_>,
        host: &mut dyn Host,
    ) {
        let instances: Vec<_> = instances
            .filter(|(instance, _)| std::ptr::eq(instance.table, self.0))
            .map(|(instance, standing)| RawInstance { data: instance.data.as_ptr(), standing })
            .collect();
        if !instances.is_empty() {
            // SAFETY: each component is of this kind and borrowed mutably, and the rest outlives the call.
            lend(frame, host, |frame, host| unsafe { (self.0.run)(phase, Slice::of(&instances), frame, host) });
        }
    }
}

fn lend(frame: &Frame<'_>, host: &mut dyn Host, call: impl FnOnce(&RawFrame, &HostTable)) {
    let mut lent = Lent::default();
    let inputs: Vec<_> = frame.inputs.iter().map(|input| input.lend(&mut lent)).collect();
    let messages: Vec<_> = frame.messages.iter().map(|message| message.lend(&mut lent)).collect();
    let (inputs, messages) = (Slice::of(&inputs), Slice::of(&messages));
    serve(host, |host| call(&RawFrame { size: size_of::<RawFrame>(), times: frame.times, inputs, messages }, host));
}

/// One component, in its plugin's memory.
pub struct Instance {
    table: &'static ComponentTable,
    data: NonNull<c_void>,
}

impl Instance {
    /// Changes a setting by its position in the schema. Returns whether the plugin took the value.
    #[must_use]
    pub fn set(&mut self, setting: usize, value: &Value) -> bool {
        // SAFETY: the data is this table's, and the value outlives the call.
        unsafe { (self.table.set)(self.data.as_ptr(), setting as u32, value.lend(&mut Lent::default())) }
    }

    /// Its state and outputs as JSON, unless the plugin fails to give them.
    pub fn save(&self) -> Option<String> {
        unsafe extern "C" fn write(context: *mut c_void, text: Str) {
            // SAFETY: the context is the string below, and the plugin lends the text.
            unsafe { (*context.cast::<String>()).push_str(&<&str>::hold(text)) };
        }
        let mut state = String::new();
        // SAFETY: the data is this table's, and the string outlives the call.
        let saved =
            unsafe { (self.table.save)(self.data.as_ptr(), TextSink { context: (&raw mut state).cast(), write }) };
        saved.then_some(state)
    }

    /// Takes back a saved state. Returns whether the plugin could read it.
    #[must_use]
    pub fn load(&mut self, state: &str) -> bool {
        // SAFETY: the data is this table's, and the text outlives the call.
        unsafe { (self.table.load)(self.data.as_ptr(), Slice::of(state.as_bytes())) }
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
