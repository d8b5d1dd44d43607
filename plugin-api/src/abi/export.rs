//! A plugin's side of the tables: Rust components behind C functions, with their panics caught.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::wire::{Argument, Lent};
use super::{ComponentTable, HostTable, Phase, RawFrame, RawInstance, RawValue, Remote, Slice, Str, TextSink};
use crate::{Behavior, Canvas, Choice, Context, DrawList, Frame, InputEvent, Message, Planner, Scope, Value};

pub(super) fn component_table<T: Behavior>() -> ComponentTable {
    ComponentTable {
        size: size_of::<ComponentTable>(),
        create: create::<T>,
        destroy: destroy::<T>,
        set: set::<T>,
        save: save::<T>,
        load: load::<T>,
        run: run::<T>,
        act: act::<T>,
    }
}

/// The one panic guard. A component that panicked may be half changed, which is why the host runs it no more.
pub(super) fn guarded<R>(body: impl FnOnce() -> R) -> Result<R, String> {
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
