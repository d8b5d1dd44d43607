//! Both ends of a migration: the settings that a file has for one component, lent to the plugin that updates them.

use std::ffi::c_void;

use super::wire::{Argument, Lent, Reply};
use super::{RawValue, Str};
use crate::Value;

/// The settings that a file has for one component. They are as the file spells them: a number may be text, a point is a
/// list, and text that starts with `=` is a formula. The table is lent for one call.
#[repr(C)]
pub struct StoredTable {
    /// The size of this struct as the host knows it.
    pub size: usize,
    /// The first argument of every function.
    pub context: *mut c_void,
    /// Whether they belong to an instance of a prefab, so that a setting that is absent is the prefab's, not the default.
    pub overrides_a_prefab: bool,
    /// A setting by its key, or empty if the file has no line for it.
    pub get: unsafe extern "C" fn(context: *mut c_void, key: Str) -> RawValue,
    /// Writes a setting's line. An empty value removes it.
    pub set: unsafe extern "C" fn(context: *mut c_void, key: Str, value: RawValue),
}

/// A host's side of a [`StoredTable`].
pub trait StoredLines {
    /// As [`StoredTable::get`] specifies.
    fn get(&self, key: &str) -> Value;

    /// As [`StoredTable::set`] specifies.
    fn set(&mut self, key: &str, value: &Value);
}

/// Lends `lines` to `borrower` as a C table.
pub(super) fn serve<R>(
    lines: &mut dyn StoredLines,
    overrides_a_prefab: bool,
    borrower: impl FnOnce(&StoredTable) -> R,
) -> R {
    type Served<'a> = (&'a mut dyn StoredLines, Lent);
    unsafe extern "C" fn get(context: *mut c_void, key: Str) -> RawValue {
        // SAFETY: the context is the pair below, which nothing else uses while it is lent, and the plugin lends the key.
        let ((lines, lent), key) = unsafe { (&mut *context.cast::<Served<'_>>(), <&str>::hold(key)) };
        lines.get(&key).give(lent)
    }
    unsafe extern "C" fn set(context: *mut c_void, key: Str, value: RawValue) {
        // SAFETY: as above, and it lends the value too.
        unsafe { (*context.cast::<Served<'_>>()).0.set(&<&str>::hold(key), &<&Value>::hold(value)) }
    }
    let mut served: Served<'_> = (lines, Lent::default());
    borrower(&StoredTable {
        size: size_of::<StoredTable>(),
        context: (&raw mut served).cast(),
        overrides_a_prefab,
        get,
        set,
    })
}

/// A host's table, as a plugin sees it.
pub(super) struct RemoteLines<'a>(&'a StoredTable);

impl<'a> RemoteLines<'a> {
    /// # Safety
    /// The table must keep the ABI's rules for `'a`.
    pub(super) unsafe fn new(table: &'a StoredTable) -> Self {
        Self(table)
    }
}

impl StoredLines for RemoteLines<'_> {
    fn get(&self, key: &str) -> Value {
        // SAFETY: the table keeps the ABI's rules, and the result is copied before the next call.
        unsafe { Value::take((self.0.get)(self.0.context, key.lend(&mut Lent::default()))) }
    }

    fn set(&mut self, key: &str, value: &Value) {
        let mut lent = Lent::default();
        // SAFETY: the table keeps the ABI's rules, and the arguments outlive the call.
        unsafe { (self.0.set)(self.0.context, key.lend(&mut lent), value.lend(&mut lent)) }
    }
}
