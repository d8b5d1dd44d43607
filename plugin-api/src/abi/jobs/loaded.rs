//! A host's side of a job.

use std::ffi::c_void;
use std::sync::Arc;

use super::export::Finished;
use super::{JobHost, JobTable, KeptRows};
use crate::abi::wire::{Argument, Borrowed, Lent, Reply, lend_column};
use crate::abi::{HostedTable, RawValue, Slice, Str};

/// The code of a kind of job. Two are equal if they are of one loading of their plugin.
#[derive(Clone, Copy)]
pub struct JobCode(pub(super) &'static JobTable);

impl PartialEq for JobCode {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

/// One of the tables that a job reads.
#[derive(Default)]
pub struct JobSource {
    /// The table, if it can be had.
    pub table: Option<Arc<dyn HostedTable>>,
    /// The rows that it shares with the earlier job's.
    pub kept: Vec<KeptRows>,
}

/// A job in its plugin's memory. Outside this module it is a finished one.
pub struct JobOutput {
    code: JobCode,
    data: *mut c_void,
}

// SAFETY: the ABI lets any thread work on a job or free it.
unsafe impl Send for JobOutput {}
// SAFETY: the ABI lets several threads read a finished job, and an unfinished one is reached only by `&mut`.
unsafe impl Sync for JobOutput {}

impl Drop for JobOutput {
    fn drop(&mut self) {
        // SAFETY: the job is this code's, and is not used again.
        unsafe { (self.code.0.destroy)(self.data) }
    }
}

/// A host's answer to a plugin that asks for a job: the latest that is finished.
pub type HostedOutput = Option<Arc<JobOutput>>;

/// What a job's host table points to.
struct Reader {
    sources: Vec<JobSource>,
    lent: Lent,
}

/// What is lent to a job until it is finished. The plugin points into it, so it is owned by pointer.
struct Loan {
    host: *mut JobHost,
    _earlier: HostedOutput,
}

// SAFETY: the tables are `Send` and `Sync`, and the lists that are lent point only into those.
unsafe impl Send for Loan {}

impl Drop for Loan {
    fn drop(&mut self) {
        // SAFETY: both came from boxes in `begin`, and the job that used them is finished or gone.
        unsafe { drop(Box::from_raw(Box::from_raw(self.host).context.cast::<Reader>())) }
    }
}

/// A job that has been begun.
pub struct RunningJob {
    /// It is dropped before what it borrows.
    job: Option<JobOutput>,
    _loan: Loan,
}

impl JobCode {
    /// Begins a job. An `earlier` one of other code is not passed on.
    pub fn begin(self, argument: &str, mut sources: Vec<JobSource>, earlier: HostedOutput) -> RunningJob {
        let earlier = earlier.filter(|earlier| earlier.code == self);
        if earlier.is_none() {
            sources.iter_mut().for_each(|source| source.kept.clear());
        }
        let context = Box::into_raw(Box::new(Reader { sources, lent: Lent::default() })).cast();
        let host = Box::into_raw(Box::new(JobHost { size: size_of::<JobHost>(), context, row_count, cells, kept }));
        let before = earlier.as_ref().map_or(std::ptr::null(), |earlier| earlier.data.cast_const());
        // SAFETY: the code keeps the ABI's rules, and the loan below outlives the job's work.
        let data = unsafe { (self.0.begin)(Slice::of(argument.as_bytes()), before, host) };
        RunningJob { job: Some(JobOutput { code: self, data }), _loan: Loan { host, _earlier: earlier } }
    }
}

impl RunningJob {
    /// Does one slice of the work. The call that finishes it gives the output.
    pub fn work(&mut self) -> Option<JobOutput> {
        // SAFETY: the job is this code's, and nothing else has it.
        self.job.take_if(|job| unsafe { (job.code.0.work)(job.data) })
    }

    /// Does all the work that is left, on this thread.
    pub fn finish(mut self) -> HostedOutput {
        while self.job.is_some() {
            if let Some(output) = self.work() {
                return Some(Arc::new(output));
            }
        }
        None
    }
}

/// # Safety
/// `context` must be that of a job's host table, and the result its only use for `'a`.
unsafe fn source<'a>(context: *mut c_void, table: u32) -> Option<(&'a JobSource, &'a mut Lent)> {
    // SAFETY: the caller vouches for it.
    let Reader { sources, lent } = unsafe { &mut *context.cast::<Reader>() };
    Some((sources.get(table as usize)?, lent))
}

unsafe extern "C" fn row_count(context: *mut c_void, table: u32) -> u32 {
    // SAFETY: a job passes its host's context, from one thread at a time.
    let table = unsafe { source(context, table) }.and_then(|(source, _)| source.table.as_ref());
    table.map_or(0, |table| table.row_count() as u32)
}

unsafe extern "C" fn cells(context: *mut c_void, table: u32, column: Str, first: u32, count: u32) -> RawValue {
    // SAFETY: as above, and the job lends the column's name.
    let (source, name) = unsafe { (source(context, table), <&str>::hold(column)) };
    let list = source.and_then(|(source, lent)| {
        let table = source.table.as_deref()?;
        let [first, end] = [first, first.saturating_add(count)].map(|row| table.row_count().min(row as usize));
        Some(lend_column(table, table.column_named(&name)?, first..end, lent))
    });
    list.unwrap_or_else(|| crate::Value::Empty.give(&mut Lent::default()))
}

unsafe extern "C" fn kept(context: *mut c_void, table: u32, run: u32) -> KeptRows {
    // SAFETY: as above.
    let source = unsafe { source(context, table) };
    source.and_then(|(source, _)| source.kept.get(run as usize).copied()).unwrap_or_default()
}

impl Argument for JobCode {
    type Raw = *const JobTable;
    type Held = Self;

    fn lend(self, _: &mut Lent) -> Self::Raw {
        self.0
    }

    unsafe fn hold(raw: Self::Raw) -> Self {
        // SAFETY: the caller vouches for the table, which the ABI has live as long as the process.
        Self(unsafe { &*raw })
    }
}

impl Borrowed<'_> for JobCode {
    fn view(held: &Self) -> Self {
        *held
    }
}

impl Reply for HostedOutput {
    type Raw = *const c_void;
    type Taken<'call> = Finished;

    fn give(self, lent: &mut Lent) -> Self::Raw {
        self.map_or(std::ptr::null(), |output| lent.outputs.push_mut(output).data.cast_const())
    }

    unsafe fn take<'call>(raw: Self::Raw) -> Self::Taken<'call> {
        Finished(raw)
    }
}
