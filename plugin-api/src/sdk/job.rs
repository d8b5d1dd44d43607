//! Work that is too slow for a frame.

use std::sync::Arc;
use std::task::Poll;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::abi::{job_code, output_of};
use crate::{Context, JobInput, Value};

/// Something that is worked out from tables in the background. [`Context::job`] asks for it.
///
/// It may depend on its argument and its tables alone: the host has it worked out again when a rewind or a replay needs
/// one that it no longer has.
pub trait Job: Send + Sync + Sized + 'static {
    /// All that it needs beside its tables.
    type Argument: Serialize + DeserializeOwned + Send;

    /// Works it out. `earlier` is this component's last, whose parts may be reused where [`JobInput::kept`] allows.
    /// Await [`end_slice`] every millisecond or two, and nothing else: without threads, a slice holds up a frame.
    fn work(argument: Self::Argument, earlier: Option<&Self>, input: JobInput<'_>)
    -> impl Future<Output = Self> + Send;
}

/// Ends a slice of a [`Job`]'s work.
pub async fn end_slice() {
    let mut has_waited = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending })
        .await
}

impl Context<'_> {
    /// While preparing: asks for a job over some tables, and gives this component's latest that is finished. That may be
    /// of an older argument or older tables. Components are prepared again when a newer one is. A component has one kind
    /// of job, and one that panics switches it off.
    pub fn job<J: Job>(&self, argument: &J::Argument, tables: &[&str]) -> Option<Arc<J>> {
        let argument = serde_json::to_string(argument).expect("a job's argument can be written as JSON");
        let tables: Vec<Value> = tables.iter().map(|&table| table.into()).collect();
        let outcome = output_of(self.host.job(self.entity(), job_code::<J>(), &tables, &argument))?;
        outcome.inspect_err(|cause| self.host.fail(self.entity(), &format!("its job {cause}"))).ok()
    }
}
