//! A plugin's side of the tables: Rust components behind C functions, with their panics caught.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::wire::{Argument, Lent};
use super::{
    ABI_VERSION, ComponentTable, HostTable, Phase, PluginTable, RawFrame, RawInstance, RawValue, Remote, Slice, Str,
    TextSink,
};
use crate::{
    Behavior, Canvas, Choice, Context, DrawList, Frame, InputActionInfo, InputEvent, Message, Planner, PluginInfo,
    Scope, TemplateFile, TemplateInfo, Value,
};

/// Lists what a plugin adds. [`crate::export_plugin`] takes one.
pub struct PluginBuilder {
    info: PluginInfo,
    components: Vec<*const ComponentTable>,
}

impl PluginBuilder {
    /// `id` is lower case without dots, and never changes, since scenes store components under it.
    pub fn new(id: &str, name: &str, version: &str) -> Self {
        let info = PluginInfo { id: id.into(), name: name.into(), version: version.into(), ..PluginInfo::default() };
        Self { info, components: Vec::new() }
    }

    /// Adds a kind of component.
    #[must_use]
    pub fn component<T: Behavior>(mut self) -> Self {
        self.info.components.push(T::info());
        self.components.push(Box::leak(Box::new(ComponentTable {
            size: size_of::<ComponentTable>(),
            create: create::<T>,
            destroy: destroy::<T>,
            set: set::<T>,
            save: save::<T>,
            load: load::<T>,
            run: run::<T>,
            act: act::<T>,
        })));
        self
    }

    /// Adds a kind of component that plays charts, which gives it the Chart panel.
    #[must_use]
    pub fn chart_component<T: Behavior>(self, timeline: crate::TimelineInfo) -> Self {
        let mut builder = self.component::<T>();
        if let Some(component) = builder.info.components.last_mut() {
            component.timeline = Some(timeline);
        }
        builder
    }

    /// Adds an input action, with the controls that press it by default.
    #[must_use]
    pub fn input_action(mut self, name: &str, controls: &[&str]) -> Self {
        let controls = controls.iter().map(ToString::to_string).collect();
        self.info.input_actions.push(InputActionInfo { name: name.into(), controls });
        self
    }

    /// Adds an item under the Entity menu that creates the entities of a scene file's text.
    #[must_use]
    pub fn template(self, menu: &str, scene: &str) -> Self {
        self.template_with_files(menu, scene, &[])
    }

    /// As [`Self::template`], for entities that need files in the project: each is a path and its text.
    #[must_use]
    pub fn template_with_files(mut self, menu: &str, scene: &str, files: &[(&str, &str)]) -> Self {
        let files = files.iter().map(|&(path, text)| TemplateFile { path: path.into(), text: text.into() }).collect();
        self.info.templates.push(TemplateInfo { menu: menu.into(), scene: scene.into(), files });
        self
    }

    /// Makes the C tables, which live as long as the process.
    pub fn export(self) -> Exported {
        let info = serde_json::to_string(&self.info).expect("a schema is plain data").leak();
        Exported(Box::leak(Box::new(PluginTable {
            size: size_of::<PluginTable>(),
            version: ABI_VERSION,
            host_size: size_of::<HostTable>(),
            info: Slice::of(info.as_bytes()),
            components: Slice::of(self.components.leak()),
            extension,
        })))
    }
}

/// The tables of a plugin that was built with the SDK.
#[derive(Clone, Copy)]
pub struct Exported(&'static PluginTable);

// SAFETY: the tables, and all that they point to, are never changed or freed.
unsafe impl Send for Exported {}
// SAFETY: as above.
unsafe impl Sync for Exported {}

impl Exported {
    /// What the entry point returns.
    pub fn table(self) -> *const PluginTable {
        self.0
    }
}

/// Defines a plugin's entry point from a [`PluginBuilder`], and `plugin()` for a host that links the plugin in.
#[macro_export]
macro_rules! export_plugin {
    ($builder:expr) => {
        /// This plugin's tables.
        pub fn plugin() -> $crate::abi::Exported {
            static TABLES: ::std::sync::LazyLock<$crate::abi::Exported> =
                ::std::sync::LazyLock::new(|| $builder.export());
            *TABLES
        }

        #[allow(unsafe_code)]
        #[unsafe(export_name = concat!("beatwright_plugin_", env!("CARGO_CRATE_NAME")))]
        extern "C" fn beatwright_plugin() -> *const $crate::abi::PluginTable {
            ::std::panic::catch_unwind(|| plugin().table()).unwrap_or(::std::ptr::null())
        }
    };
}

unsafe extern "C" fn extension(_: Str, _: u32) -> *const c_void {
    std::ptr::null()
}

/// The one panic guard. A component that panicked may be half changed, which is why the host runs it no more.
fn guarded<R>(body: impl FnOnce() -> R) -> Result<R, String> {
    catch_unwind(AssertUnwindSafe(body)).map_err(|panic| {
        let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        text.unwrap_or("it panicked").to_owned()
    })
}

unsafe extern "C" fn create<T: Behavior>() -> *mut c_void {
    guarded(|| Box::into_raw(Box::new(T::create())).cast()).unwrap_or(std::ptr::null_mut())
}

unsafe extern "C" fn destroy<T: Behavior>(data: *mut c_void) {
    // SAFETY: `data` came from `create::<T>` and is not used again.
    let component = unsafe { Box::from_raw(data.cast::<T>()) };
    // The panic hook has printed it, and there is no component left to disable.
    let _ = guarded(|| drop(component));
}

unsafe extern "C" fn set<T: Behavior>(data: *mut c_void, setting: u32, value: RawValue) -> bool {
    // SAFETY: `data` came from `create::<T>`, the host is not using it, and it lends `value`.
    let (component, value) = unsafe { (&mut *data.cast::<T>(), <&Value>::hold(value)) };
    guarded(|| component.set(setting as usize, &value)).unwrap_or(false)
}

unsafe extern "C" fn save<T: Behavior>(data: *mut c_void, sink: TextSink) -> bool {
    // SAFETY: `data` came from `create::<T>`.
    let component = unsafe { &*data.cast::<T>() };
    let Ok(Ok(state)) = guarded(|| component.save().map(|state| state.to_string())) else { return false };
    // SAFETY: the host lends the sink for this call.
    unsafe { (sink.write)(sink.context, state.as_str().lend(&mut Lent::default())) };
    true
}

unsafe extern "C" fn load<T: Behavior>(data: *mut c_void, state: Str) -> bool {
    // SAFETY: `data` came from `create::<T>`, the host is not using it, and it lends `state`.
    let (component, state) = unsafe { (&mut *data.cast::<T>(), <&str>::hold(state)) };
    matches!(guarded(|| component.load(serde_json::from_str(&state)?)), Ok(Ok(())))
}

/// Runs `body` for each component, and tells the host of any that panics.
///
/// # Safety
/// The arguments must keep the ABI's rules for components made by `create::<T>`.
unsafe fn for_each<T: Behavior>(
    instances: &[RawInstance],
    frame: *const RawFrame,
    host: *const HostTable,
    mut body: impl FnMut(&mut T, Scope<'_>),
) {
    // SAFETY: the host lends the frame, its events and the table for this call.
    let (times, inputs, messages, host) = unsafe {
        let RawFrame { times, inputs, messages, .. } = *frame;
        let inputs: Vec<_> = inputs.items().iter().map(|&input| <&InputEvent>::hold(input)).collect();
        let messages: Vec<_> = messages.items().iter().map(|&message| <&Message>::hold(message)).collect();
        (times, inputs, messages, Remote::new(&*host))
    };
    let frame = Frame { times, inputs: &inputs, messages: &messages };
    for &RawInstance { data, ref standing } in instances {
        // SAFETY: `data` came from `create::<T>`, and the host never re-enters the plugin.
        let component = unsafe { &mut *data.cast::<T>() };
        if let Err(cause) = guarded(|| body(component, Scope::new(host, &frame, standing))) {
            host.fail(standing.entity, &cause);
        }
    }
}

unsafe extern "C" fn run<T: Behavior>(
    phase: Phase,
    instances: Slice<RawInstance>,
    frame: *const RawFrame,
    host: *const HostTable,
) {
    let mut list = DrawList::default();
    let body = |component: &mut T, scope: Scope<'_>| match phase {
        Phase::PREPARE => Context::change(scope, component, T::prepare),
        Phase::STEP => Context::change(scope, component, T::step),
        Phase::DRAW => component.draw(&mut Canvas::new(scope, &mut list)),
        Phase::PLAN => component.plan(&Planner::new(scope)),
        _ => {}
    };
    // SAFETY: the host keeps the ABI's rules.
    unsafe {
        for_each(instances.items(), frame, host, body);
        if !list.items.is_empty() {
            Remote::new(&*host).draw(&list.items, &list.text);
        }
    }
}

unsafe extern "C" fn act<T: Behavior>(
    instance: RawInstance,
    action: u32,
    argument: RawValue,
    frame: *const RawFrame,
    host: *const HostTable,
) {
    let Some(&action) = T::Action::ALL.get(action as usize) else { return };
    // SAFETY: the host keeps the ABI's rules.
    unsafe {
        let argument = <&Value>::hold(argument);
        for_each(&[instance], frame, host, |component: &mut T, scope| {
            Context::change(scope, component, |component, game| component.act(action, &argument, game));
        });
    }
}
