//! Work that a component has done away from the frame.

mod export;
mod loaded;

use std::ffi::c_void;

pub use export::JobInput;
pub(crate) use export::{job_code, output_of};
pub use loaded::{HostedOutput, JobCode, JobOutput, JobSource, RunningJob};

use super::{RawValue, Str};

/// The code of a job. It lives as long as the process.
///
/// Unlike the rest of a plugin, these are called on any thread, though on one at a time for a job, and also from within
/// the host's `job`. A job reaches nothing but its argument, its tables and the earlier job. What it finds may depend on
/// the first two alone, since the host has it done again whenever a rewind or a replay needs it.
#[repr(C)]
pub struct JobTable {
    /// The size of this struct as the plugin knows it.
    pub size: usize,
    /// A new job, of which nothing is done yet. `earlier` is null, or a finished job of the same component whose findings
    /// may be reused. That and `host` are lent until `work` returns true or the job is destroyed.
    pub begin: unsafe extern "C" fn(argument: Str, earlier: *const c_void, host: *const JobHost) -> *mut c_void,
    /// Works for a millisecond or two, and says whether the job is finished. A finished job never changes again, and
    /// several threads may read it at once.
    pub work: unsafe extern "C" fn(job: *mut c_void) -> bool,
    /// Frees a job, finished or not.
    pub destroy: unsafe extern "C" fn(job: *mut c_void),
}

/// What a job reads. A table goes by its position among those that were asked for.
#[repr(C)]
pub struct JobHost {
    /// The size of this struct as the host knows it.
    pub size: usize,
    /// The first argument of every function.
    pub context: *mut c_void,
    /// How many rows a table has. One that cannot be had has none.
    pub row_count: unsafe extern "C" fn(context: *mut c_void, table: u32) -> u32,
    /// As the host table's `table_column`, for so many rows from the first. The list is lent until the next call, and the
    /// cells' text for as long as this struct.
    pub cells: unsafe extern "C" fn(context: *mut c_void, table: u32, column: Str, first: u32, count: u32) -> RawValue,
    /// One of the runs of rows that hold what they did for the earlier job. They are in order in both tables, and past
    /// the last the count is 0. A row that is in none may have changed.
    pub kept: unsafe extern "C" fn(context: *mut c_void, table: u32, run: u32) -> KeptRows,
}

/// Rows that an edit has left alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct KeptRows {
    /// Where the first was, from 0.
    pub before: u32,
    /// Where it is now.
    pub now: u32,
    /// How many there are.
    pub count: u32,
}
