//! Stopping a script that has used too much time, stack or memory.

use std::cell::Cell;
use std::hint::black_box;
use std::time::Duration;

use super::clock;

pub const MOST_OPERATIONS: u64 = 1_000_000;
/// One operation can copy a whole array, so a count of them does not bound the time. The count comes first for any
/// ordinary loop, and unlike this it comes at the same point on every machine.
pub const LONGEST_TURN: Duration = Duration::from_secs(1);
/// Windows and browsers give the game 1 MiB in all.
const MOST_STACK_BYTES: usize = 640 << 10;
/// Few enough that copies of the largest value between two looks fit in the spare memory.
const OPERATIONS_BETWEEN_LOOKS: u32 = 16;
/// A turn that has run for less cannot have filled much memory.
const SLOW_TURN: Duration = Duration::from_millis(20);
const SPARE_BYTES: usize = 192 << 20;
const BETWEEN_TRIES_FOR_MEMORY: Duration = Duration::from_millis(1);

/// Which limit a script was stopped at.
#[derive(Clone, Copy)]
pub enum Overrun {
    Operations,
    Time,
    Stack,
    Memory,
}

struct Watch {
    stack_at_start: Cell<usize>,
    /// Of all the turn's calls.
    operations: Cell<u32>,
    /// When the turn was first looked at. A short one never reads the clock.
    since: Cell<Option<Duration>>,
    /// How long the turn will have run when the spare memory is next tried.
    next_try: Cell<Duration>,
}

thread_local! {
    static WATCH: Watch = const {
        Watch {
            stack_at_start: Cell::new(0),
            operations: Cell::new(0),
            since: Cell::new(None),
            next_try: Cell::new(SLOW_TURN),
        }
    };
}

fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(black_box(&local)).addr()
}

pub(super) fn begin_turn() {
    WATCH.with(|watch| {
        watch.stack_at_start.set(stack_position());
        watch.operations.set(0);
        watch.since.set(None);
        watch.next_try.set(SLOW_TURN);
    });
}

/// `operations` are those of the running call.
pub fn overrun(operations: u64) -> Option<Overrun> {
    if operations > MOST_OPERATIONS {
        return Some(Overrun::Operations);
    }
    WATCH.with(|watch| {
        if watch.stack_at_start.get().abs_diff(stack_position()) > MOST_STACK_BYTES {
            return Some(Overrun::Stack);
        }
        if watch.operations.get() < OPERATIONS_BETWEEN_LOOKS {
            watch.operations.update(|count| count + 1);
            return None;
        }
        // The count stays while there is an overrun, since some of Rhai's functions go on after an error.
        watch.look().or_else(|| {
            watch.operations.set(0);
            None
        })
    })
}

impl Watch {
    fn look(&self) -> Option<Overrun> {
        let now = clock::now();
        let since = self.since.get().unwrap_or(now);
        self.since.set(Some(since));
        let spent = now.saturating_sub(since);
        if spent > LONGEST_TURN {
            return Some(Overrun::Time);
        }
        if spent >= self.next_try.get() {
            // An allocation of Rhai's that fails ends the program. This one may fail, and touches no page.
            if black_box(&mut Vec::<u8>::new()).try_reserve_exact(SPARE_BYTES).is_err() {
                return Some(Overrun::Memory);
            }
            self.next_try.set(spent + BETWEEN_TRIES_FOR_MEMORY);
        }
        None
    }
}
