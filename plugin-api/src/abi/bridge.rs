//! Both ends of the host table: a [`Host`] behind one, and safe calls through one.

use std::ffi::c_void;

use beatwright_time::{GameTime, Micros, SongTime};

use super::wire::{Argument, Borrowed, Lent, Reply};
use super::{
    BEATS_EXTENSION, BEATS_REVISION, Drawn, Host, HostTable, HostedColumn, HostedOutput, JobCode, Published, Str,
};
use crate::network::NetworkStatus;
use crate::{
    Anchor, Camera, Cue, EntityId, FileStatus, Flag, InputEvent, Music, Pose, Restyle, Severity, SoundStatus, Standing,
    Style, Tone, Transform, Value, Vec2, Voice, VoiceStart,
};

/// What a host table's context points to.
struct Served<'a> {
    host: &'a mut dyn Host,
    lent: Lent,
}

/// A host, as a plugin sees it.
#[derive(Clone, Copy)]
pub(crate) struct Remote<'a>(&'a HostTable);

impl<'a> Remote<'a> {
    /// # Safety
    /// The table must keep the ABI's rules for `'a`.
    pub(super) unsafe fn new(table: &'a HostTable) -> Self {
        Self(table)
    }
}

/// # Safety
/// `context` must be that of a table that [`serve`] is lending, and the result is the only use of it for `'a`.
pub(super) unsafe fn served_host<'a>(context: *mut c_void) -> &'a mut dyn Host {
    // SAFETY: the caller vouches for it.
    unsafe { (*context.cast::<Served<'a>>()).host }
}

unsafe extern "C" fn extension(_: *mut c_void, name: Str, revision: u32) -> *const c_void {
    // SAFETY: the plugin lends the name.
    match (&*unsafe { <&str>::hold(name) }, revision) {
        (BEATS_EXTENSION, BEATS_REVISION) => (&raw const super::beats::BEATS).cast(),
        _ => std::ptr::null(),
    }
}

macro_rules! bridge {
    ($(#[$doc:meta] trait $subject:ident { $($function:tt)* })*) => {
        bridge! { $($($function)*)* }
    };
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        /// Lends `host` to `borrower` as a C table.
        pub(super) fn serve(host: &mut dyn Host, borrower: impl FnOnce(&HostTable)) {
            $(
                unsafe extern "C" fn $name(
                    context: *mut c_void,
                    $($argument: <$type as Argument>::Raw),*
                ) $(-> <$result as Reply>::Raw)? {
                    // SAFETY: the context is the `Served` below, which nothing else uses while it is lent.
                    let served = unsafe { &mut *context.cast::<Served<'_>>() };
                    // SAFETY: the ABI has a plugin lend its arguments for the call.
                    $(let $argument = unsafe { <$type as Argument>::hold($argument) };)*
                    let result = served.host.$name($(Borrowed::view(&$argument)),*);
                    $(let result = <$result as Reply>::give(result, &mut served.lent);)?
                    result
                }
            )*
            let mut served = Served { host, lent: Lent::default() };
            let context = (&raw mut served).cast();
            borrower(&HostTable { size: size_of::<HostTable>(), context, extension, $($name),* });
        }

        impl<'a> Remote<'a> {$(
            #[allow(unused_mut, unused_variables, reason = "some functions have no argument to lend")]
            #[inline]
            pub(crate) fn $name(self, $($argument: $type),*) $(-> <$result as Reply>::Taken<'a>)? {
                let mut lent = Lent::default();
                $(let $argument = Argument::lend($argument, &mut lent);)*
                // SAFETY: the table keeps the ABI's rules, and the arguments outlive the call.
                let result = unsafe { (self.0.$name)(self.0.context, $($argument),*) };
                // SAFETY: the host lends its result until the next call, and what is not lent for all of `'a` is
                // copied here.
                $(let result = unsafe { <$result as Reply>::take(result) };)?
                result
            }
        )*}
    };
}

crate::host_functions!(bridge);
