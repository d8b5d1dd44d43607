//! Running many components of one kind in one call.

use std::marker::PhantomData;

use super::bridge::serve;
use super::wire::{Argument, Lent};
use super::{ComponentTable, Host, HostTable, Instance, Phase, RawFrame, RawInstance, Slice};
use crate::{InputEvent, Message, Standing, Times};

/// Everything that is the same for each component in a call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame<'a> {
    /// The times.
    pub times: Times,
    /// The step's input, in time order.
    pub inputs: &'a [InputEvent],
    /// The messages sent since this kind of component last stepped, in the order sent.
    pub messages: &'a [Message],
}

/// Components of one kind that are about to run. It borrows only them, so a host can pick them by reading whatever it
/// then lends to the call.
pub struct Batch<'a> {
    table: &'static ComponentTable,
    instances: Vec<RawInstance>,
    borrowed: PhantomData<&'a mut Instance>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(table: &'static ComponentTable, capacity: usize) -> Self {
        Self { table, instances: Vec::with_capacity(capacity), borrowed: PhantomData }
    }

    /// Adds a component, unless it is of another kind.
    #[inline]
    pub fn add(&mut self, instance: &'a mut Instance, standing: Standing) {
        if let Some(data) = instance.data_of_kind(self.table) {
            self.instances.push(RawInstance { data, standing });
        }
    }

    /// Runs one phase for them all.
    pub fn run(self, phase: Phase, frame: &Frame<'_>, host: &mut dyn Host) {
        if !self.instances.is_empty() {
            let instances = Slice::of(&self.instances);
            // SAFETY: each component is of this kind and borrowed mutably, and the rest outlives the call.
            lend(frame, host, |frame, host| unsafe { (self.table.run)(phase, instances, frame, host) });
        }
    }
}

/// Lends a frame and a host to `call` in their C forms.
pub(super) fn lend(frame: &Frame<'_>, host: &mut dyn Host, call: impl FnOnce(&RawFrame, &HostTable)) {
    let mut lent = Lent::default();
    let inputs: Vec<_> = frame.inputs.iter().map(|input| input.lend(&mut lent)).collect();
    let messages: Vec<_> = frame.messages.iter().map(|message| message.lend(&mut lent)).collect();
    let (inputs, messages) = (Slice::of(&inputs), Slice::of(&messages));
    serve(host, |host| call(&RawFrame { size: size_of::<RawFrame>(), times: frame.times, inputs, messages }, host));
}
