//! A plugin's side of a job: a future behind C functions, polled once for each slice.

use std::ffi::c_void;
use std::ops::Range;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::{JobCode, JobHost, JobTable, KeptRows};
use crate::abi::wire::{Argument, Reply};
use crate::abi::{HostedColumn, Slice, Str, guarded};
use crate::{Cell, Job};

/// The tables of a [`Job`], each by its position among those that were asked for.
pub struct JobInput<'a>(&'a JobHost);

// SAFETY: the ABI lets any thread use a job's host, one at a time, and every method borrows it mutably.
unsafe impl Send for JobInput<'_> {}

impl<'a> JobInput<'a> {
    /// How many rows a table has. One that cannot be had has none.
    pub fn row_count(&mut self, table: usize) -> usize {
        // SAFETY: the host keeps the ABI's rules.
        unsafe { (self.0.row_count)(self.0.context, table as u32) as usize }
    }

    /// Some rows of a column, as [`crate::Context::table_cells`] gives all of them.
    pub fn cells(&mut self, table: usize, column: &str, rows: Range<usize>) -> Option<Vec<Cell<'a>>> {
        let (column, first, count) = (Slice::of(column.as_bytes()), rows.start as u32, rows.len() as u32);
        // SAFETY: the host lends the list until the next call, and the text for `'a`.
        unsafe { <HostedColumn as Reply>::take((self.0.cells)(self.0.context, table as u32, column, first, count)) }
    }

    /// The runs of rows that hold what they did for the earlier job, in order. Any other row may have changed.
    pub fn kept(&mut self, table: usize) -> Vec<KeptRows> {
        // SAFETY: the host keeps the ABI's rules.
        let runs = (0..).map(|run| unsafe { (self.0.kept)(self.0.context, table as u32, run) });
        runs.take_while(|run| run.count > 0).collect()
    }
}

enum Progress<J> {
    Working(Pin<Box<dyn Future<Output = J> + Send>>),
    Finished(Result<Arc<J>, String>),
}

pub(crate) fn job_code<J: Job>() -> JobCode {
    JobCode(
        const { &JobTable { size: size_of::<JobTable>(), begin: begin::<J>, work: work::<J>, destroy: destroy::<J> } },
    )
}

/// What a host has given for a job of this kind: nothing yet, its output, or why it broke down.
pub(crate) fn output_of<J: Job>(finished: Finished) -> Option<Result<Arc<J>, String>> {
    // SAFETY: the host gives only jobs that the code it was handed has made, and lends them for the call.
    match unsafe { finished.0.cast::<Progress<J>>().as_ref() }? {
        Progress::Finished(outcome) => Some(outcome.clone()),
        Progress::Working(_) => None,
    }
}

/// A finished job that the host is lending, or null.
pub(crate) struct Finished(pub(super) *const c_void);

unsafe extern "C" fn begin<J: Job>(argument: Str, earlier: *const c_void, host: *const JobHost) -> *mut c_void {
    // SAFETY: the host lends the argument for this call, and its table for as long as the future below exists.
    let (argument, input) = unsafe { (<&str>::hold(argument).into_owned(), JobInput(&*host)) };
    let earlier = output_of::<J>(Finished(earlier)).and_then(Result::ok);
    let working = async move {
        let argument = serde_json::from_str(&argument).expect("a job's argument reads back as it was written");
        J::work(argument, earlier.as_deref(), input).await
    };
    Box::into_raw(Box::new(Progress::Working(Box::pin(working)))).cast()
}

unsafe extern "C" fn work<J: Job>(job: *mut c_void) -> bool {
    // SAFETY: `job` came from `begin::<J>`, and no other thread has it while it is unfinished.
    let progress = unsafe { &mut *job.cast::<Progress<J>>() };
    let Progress::Working(future) = progress else { return true };
    let outcome = match guarded(|| future.as_mut().poll(&mut Context::from_waker(Waker::noop()))) {
        Ok(Poll::Pending) => return false,
        Ok(Poll::Ready(output)) => Ok(Arc::new(output)),
        Err(cause) => Err(cause),
    };
    *progress = Progress::Finished(outcome);
    true
}

unsafe extern "C" fn destroy<J: Job>(job: *mut c_void) {
    // SAFETY: `job` came from `begin::<J>` and is not used again.
    let job = unsafe { Box::from_raw(job.cast::<Progress<J>>()) };
    if let Err(cause) = guarded(|| drop(job)) {
        eprintln!("dropping a {} {cause}", std::any::type_name::<J>());
    }
}
