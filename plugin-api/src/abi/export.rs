//! A plugin's side of the tables: Rust components behind C functions, with their panics caught.

use std::cell::Cell;
use std::ffi::c_void;

pub(super) use super::guard::guarded;
use super::migration::RemoteLines;
use super::wire::Argument;
use super::{
    ComponentTable, Drawn, Frame, HostTable, Phase, RawFrame, RawInstance, RawOutputs, RawValue, Remote, Slice,
    StoredTable, Str, TextSink,
};
use crate::{
    Behavior, Canvas, Choice, Context, DrawList, InputEvent, Message, Planner, Scope, StoredSettings, Value, state,
};

/// So few stay in the processor's nearest cache until the host has copied them.
const ITEMS_HANDED_OVER_TOGETHER: usize = 64;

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
        failure: Some(failure),
        migrate: Some(migrate::<T>),
    }
}

thread_local! {
    /// Why the last call that can fail did.
    static FAILURE: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs a call that has no host to tell, and keeps the reason for [`failure`] if it fails or panics.
fn attempt<R, E: ToString>(body: impl FnOnce() -> Result<R, E>) -> Option<R> {
    guarded(|| body().map_err(|cause| cause.to_string())).flatten().map_err(|cause| FAILURE.set(cause)).ok()
}

/// # Safety
/// The host must be lending the sink.
unsafe fn write(sink: TextSink, text: &str) {
    // SAFETY: the caller vouches for the sink, and the text outlives the call.
    unsafe { (sink.write)(sink.context, Slice::of(text.as_bytes())) }
}

unsafe extern "C" fn failure(sink: TextSink) {
    // SAFETY: the host lends the sink for this call.
    unsafe { write(sink, &FAILURE.take()) }
}

unsafe extern "C" fn create<T: Behavior>() -> *mut c_void {
    attempt(|| Ok::<_, String>(Box::into_raw(Box::new(T::create())).cast())).unwrap_or(std::ptr::null_mut())
}

unsafe extern "C" fn destroy<T: Behavior>(data: *mut c_void) {
    // SAFETY: `data` came from `create::<T>` and is not used again.
    let component = unsafe { Box::from_raw(data.cast::<T>()) };
    // There is no component left to switch off, and no host to tell.
    if let Err(cause) = guarded(|| drop(component)) {
        eprintln!("dropping a {} {cause}", std::any::type_name::<T>());
    }
}

unsafe extern "C" fn set<T: Behavior>(data: *mut c_void, setting: u32, value: RawValue) -> bool {
    // SAFETY: `data` came from `create::<T>`, the host is not using it, and it lends `value`.
    let (component, value) = unsafe { (&mut *data.cast::<T>(), <&Value>::hold(value)) };
    let refusal = || format!("its Rust type cannot hold {value}");
    attempt(|| component.set(setting as usize, &value).then_some(()).ok_or_else(refusal)).is_some()
}

unsafe extern "C" fn save<T: Behavior>(data: *mut c_void, sink: TextSink) -> bool {
    // SAFETY: `data` came from `create::<T>`.
    let component = unsafe { &*data.cast::<T>() };
    // SAFETY: the host lends the sink for this call.
    attempt(|| state::save(component)).map(|state| unsafe { write(sink, &state) }).is_some()
}

unsafe extern "C" fn load<T: Behavior>(data: *mut c_void, saved: Str) -> bool {
    // SAFETY: `data` came from `create::<T>`, the host is not using it, and it lends the text.
    let (component, saved) = unsafe { (&mut *data.cast::<T>(), <&str>::hold(saved)) };
    attempt(|| state::load(component, &saved)).is_some()
}

unsafe extern "C" fn migrate<T: Behavior>(version: u32, settings: *const StoredTable) -> bool {
    // SAFETY: the host lends the table for this call.
    let (mut lines, overrides_a_prefab) = unsafe { (RemoteLines::new(&*settings), (*settings).overrides_a_prefab) };
    attempt(|| T::migrate(version, &mut StoredSettings::new(&mut lines, overrides_a_prefab))).is_some()
}

/// Gives `body` a call's frame and host in their safe forms.
///
/// # Safety
/// The host must be lending the frame, its events and the table.
#[inline]
unsafe fn with_frame(frame: *const RawFrame, host: *const HostTable, body: impl FnOnce(&Frame<'_>, Remote<'_>)) {
    // SAFETY: the caller vouches for them.
    let (times, inputs, messages, host) = unsafe {
        let RawFrame { times, inputs, messages, .. } = *frame;
        let inputs: Vec<_> = inputs.items().iter().map(|&input| <&InputEvent>::hold(input)).collect();
        let messages: Vec<_> = messages.items().iter().map(|&message| <&Message>::hold(message)).collect();
        (times, inputs, messages, Remote::new(&*host))
    };
    body(&Frame { times, inputs: &inputs, messages: &messages }, host);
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
    let run_all = |frame: &Frame<'_>, host: Remote<'_>| {
        // One guard serves them all until one panics.
        let (mut waiting, mut running) = (instances.iter(), crate::EntityId::NONE);
        while let Err(cause) = guarded(|| {
            for &RawInstance { data, ref standing } in &mut waiting {
                running = standing.entity;
                // SAFETY: `data` came from `create::<T>`, and the host never re-enters the plugin.
                body(unsafe { &mut *data.cast::<T>() }, Scope::new(host, frame, standing));
            }
        }) {
            host.fail(running, &cause);
        }
    };
    // SAFETY: the host lends the frame, its events and the table for this call.
    unsafe { with_frame(frame, host, run_all) }
}

/// Steps all the components in one go. A panic cannot be laid at one door, so it switches them all off.
///
/// # Safety
/// As for [`for_each`].
unsafe fn step_together<T: Behavior>(instances: &[RawInstance], frame: *const RawFrame, host: *const HostTable) {
    let step_all = |frame: &Frame<'_>, host: Remote<'_>| {
        let members = instances.iter().map(|&RawInstance { data, ref standing }| {
            // SAFETY: `data` came from `create::<T>`, and the host lists no component twice.
            (unsafe { &mut *data.cast::<T>() }, Context::new(Scope::new(host, frame, standing)))
        });
        let (mut all, mut outputs) = (Vec::from_iter(members), RawOutputs::default());
        let stepped = guarded(|| {
            T::step_together(&mut all);
            let mut publish = changing(host, &mut outputs, |_: &mut T, _| {});
            all.iter_mut().for_each(|(component, game)| publish(component, **game));
        });
        if let Err(cause) = stepped {
            instances.iter().for_each(|instance| host.fail(instance.standing.entity, &cause));
        }
    };
    // SAFETY: the host lends the frame, its events and the table for this call.
    unsafe { with_frame(frame, host, step_all) }
}

unsafe extern "C" fn run<T: Behavior>(
    phase: Phase,
    instances: Slice<RawInstance>,
    frame: *const RawFrame,
    host: *const HostTable,
) {
    let (mut list, mut outputs) = (DrawList::default(), RawOutputs::default());
    // SAFETY: the host keeps the ABI's rules.
    unsafe {
        let (instances, remote) = (instances.items(), Remote::new(&*host));
        // A loop for each phase, so that each has its one method inlined.
        match phase {
            Phase::PREPARE => for_each(instances, frame, host, changing(remote, &mut outputs, T::prepare)),
            Phase::STEP if T::STEPS_TOGETHER => step_together::<T>(instances, frame, host),
            Phase::STEP => for_each(instances, frame, host, changing(remote, &mut outputs, T::step)),
            Phase::SCRUB => for_each(instances, frame, host, changing(remote, &mut outputs, T::scrub)),
            Phase::PLAN => {
                for_each(instances, frame, host, |component: &mut T, scope| component.plan(&Planner::new(scope)))
            }
            Phase::DRAW => for_each(instances, frame, host, |component: &mut T, scope| {
                component.draw(&mut Canvas::new(scope, &mut list));
                if list.items.len() >= ITEMS_HANDED_OVER_TOGETHER {
                    remote.draw(Drawn::of(&list));
                    list.clear();
                }
            }),
            _ => {}
        }
        if !list.items.is_empty() {
            remote.draw(Drawn::of(&list));
        }
    }
}

/// Has `body` change a component, then publishes its outputs.
fn changing<T: Behavior>(
    host: Remote<'_>,
    outputs: &mut RawOutputs,
    body: impl Fn(&mut T, &Context<'_>),
) -> impl FnMut(&mut T, Scope<'_>) {
    move |component, scope| {
        body(component, &Context::new(scope));
        outputs.clear();
        // An attribute can stand on a closure only where that is an argument.
        component.each_output(&mut std::convert::identity(
            #[inline(always)]
            |output| outputs.push(output),
        ));
        if !outputs.is_empty() {
            host.publish(scope.entity(), outputs.published());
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
    let (action, known) = (action as usize, T::Action::ALL);
    // SAFETY: the host keeps the ABI's rules.
    unsafe {
        let argument = <&Value>::hold(argument);
        let act = |component: &mut T, game: &Context<'_>| match known.get(action) {
            Some(&action) => component.act(action, &argument, game),
            None => component.act_declared(action - known.len(), &argument, game),
        };
        for_each(&[instance], frame, host, changing(Remote::new(&*host), &mut RawOutputs::default(), act));
    }
}
