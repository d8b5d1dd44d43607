//! Merging events from several sources into one order.

use beatwright_project::Control;
use beatwright_time::{Micros, Monotonic};

use super::{Input, Phase, Stamped};

/// How long after its stamp an event may still be on its way here. One that takes longer can be stamped late.
const IN_FLIGHT: Micros = Micros::from_millis(12);
/// Far more than a player makes in a frame; past it, nobody is draining.
const MOST_EVENTS: usize = 1024;

/// The one thing that an event is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Button(Control, u32),
    Pointer(u32),
}

impl Input {
    /// What it is about and what that did, alike for buttons and pointers.
    pub(super) fn action(&self) -> (Subject, Phase) {
        match *self {
            Self::Button { control, device, down } => {
                (Subject::Button(control, device), if down { Phase::Down } else { Phase::Up })
            }
            Self::Pointer { id, phase, .. } => (Subject::Pointer(id), phase),
        }
    }
}

/// Events that wait for the next drain, in the order of their arrival.
pub(super) struct Queue {
    waiting: Vec<Stamped>,
    complete: Monotonic,
    pushed: u64,
}

impl Default for Queue {
    fn default() -> Self {
        Self { waiting: Vec::new(), complete: Monotonic::EARLIEST, pushed: 0 }
    }
}

impl Queue {
    pub(super) fn push(&mut self, time: Monotonic, input: Input) {
        let (subject, phase) = input.action();
        if phase == Phase::Move {
            self.waiting.retain(|event| event.input.action() != (subject, phase));
        }
        let mut time = time.max(self.complete);
        // Sorting must not put a release before its press. A move has only the window's late stamp, so it gives way.
        for earlier in self.waiting.iter_mut().filter(|event| event.input.action().0 == subject) {
            match earlier.input.action().1 {
                Phase::Move => earlier.time = earlier.time.min(time),
                Phase::Down | Phase::Up => time = time.max(earlier.time),
            }
        }
        self.waiting.push(Stamped { time, input });
        self.pushed += 1;
        if self.waiting.len() > MOST_EVENTS {
            self.forget_oldest_press();
        }
    }

    /// How many events there have ever been.
    pub(super) fn pushed(&self) -> u64 {
        self.pushed
    }

    pub(super) fn drain(&mut self, now: Monotonic, into: &mut Vec<Stamped>) -> Monotonic {
        self.waiting.sort_by_key(|event| event.time);
        // Holding back the newest events until they are certainly in order would cost them a frame.
        let newest = self.waiting.last().map_or(self.complete, |event| event.time);
        self.complete = newest.max(now - IN_FLIGHT);
        into.append(&mut self.waiting);
        self.complete
    }

    /// Drops a press together with its release, so that what is left still alternates.
    fn forget_oldest_press(&mut self) {
        let press = self.waiting.iter().enumerate().find_map(|(start, event)| {
            let (subject, Phase::Down) = event.input.action() else { return None };
            let length = self.waiting[start..].iter().position(|event| event.input.action() == (subject, Phase::Up))?;
            Some((subject, start..=start + length))
        });
        if let Some((subject, span)) = press {
            self.waiting.extract_if(span, |event| event.input.action().0 == subject).for_each(drop);
        }
    }
}
