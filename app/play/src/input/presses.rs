//! Turning what the sources report into presses and releases that always pair up.

use beatwright_project::{Control, MouseButton};
use beatwright_time::Monotonic;

use super::clicks::ClickTimes;
use super::queue::Queue;
use super::{Input, KEYBOARD_AND_MOUSE, MOUSE, Phase, Stamped};

/// What a source has seen. Sources may repeat themselves, and need not know of focus.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Report {
    Focus(bool),
    Button {
        control: Control,
        device: u32,
        down: bool,
    },
    Unplugged {
        device: u32,
    },
    /// Some mouse button moved, somewhere on the screen.
    RawClick {
        down: bool,
    },
    /// A click in the window. A button without a name still uses up its raw event.
    Click {
        button: Option<MouseButton>,
        down: bool,
    },
    Cursor([f32; 2]),
    /// `finger` is the system's number, which it may use again.
    Touch {
        finger: u64,
        position: [f32; 2],
        phase: Phase,
    },
}

struct Finger {
    system_id: u64,
    id: u32,
    position: [f32; 2],
}

/// What is down, and the events that led there.
#[derive(Default)]
pub struct Presses {
    focused: bool,
    /// When the window last lost the focus, until that is asked for.
    pub(super) focus_lost: Option<Monotonic>,
    held: Vec<(Control, u32)>,
    cursor: [f32; 2],
    fingers: Vec<Finger>,
    last_finger_id: u32,
    /// Of releases and of presses.
    click_times: [ClickTimes; 2],
    queue: Queue,
}

impl Presses {
    /// Takes a report in, and says whether it gave an event.
    pub fn report(&mut self, time: Monotonic, report: Report) -> bool {
        let pushed_before = self.queue.pushed();
        match report {
            Report::Focus(true) => self.focused = true,
            Report::Focus(false) => {
                self.focus_lost = self.focused.then_some(time).or(self.focus_lost);
                self.release(time, |_| true);
                for Finger { id, position, .. } in self.fingers.drain(..) {
                    self.queue.push(time, Input::Pointer { id, position, phase: Phase::Up });
                }
                self.focused = false;
            }
            // The click that brings focus needs to know where the cursor went before it.
            Report::Cursor(position) if !self.focused => self.cursor = position,
            _ if !self.focused => {}
            Report::Cursor(position) => {
                self.cursor = position;
                self.queue.push(time, Input::Pointer { id: MOUSE, position, phase: Phase::Move });
            }
            Report::Button { control, device, down } => self.button(time, control, device, down),
            Report::Unplugged { device } => self.release(time, |holder| holder == device),
            Report::RawClick { down } => self.click_times[usize::from(down)].offer(time),
            Report::Click { button, down } => {
                let time = self.click_times[usize::from(down)].claim(time);
                if let Some(button) = button {
                    self.button(time, Control::Mouse(button), KEYBOARD_AND_MOUSE, down);
                }
            }
            Report::Touch { finger, position, phase } => self.touch(time, finger, position, phase),
        }
        self.queue.pushed() > pushed_before
    }

    pub(super) fn drain(&mut self, now: Monotonic, into: &mut Vec<Stamped>) -> Monotonic {
        self.queue.drain(now, into)
    }

    fn button(&mut self, time: Monotonic, control: Control, device: u32, down: bool) {
        match (self.held.iter().position(|&held| held == (control, device)), down) {
            (None, true) => self.held.push((control, device)),
            (Some(index), false) => _ = self.held.remove(index),
            _ => return,
        }
        self.queue.push(time, Input::Button { control, device, down });
        if control == Control::Mouse(MouseButton::Left) {
            let phase = if down { Phase::Down } else { Phase::Up };
            self.queue.push(time, Input::Pointer { id: MOUSE, position: self.cursor, phase });
        }
    }

    fn release(&mut self, time: Monotonic, is_affected: impl Fn(u32) -> bool) {
        for (control, device) in self.held.clone().into_iter().filter(|&(_, device)| is_affected(device)) {
            self.button(time, control, device, false);
        }
    }

    fn touch(&mut self, time: Monotonic, system_id: u64, position: [f32; 2], phase: Phase) {
        let id = match (self.fingers.iter().position(|finger| finger.system_id == system_id), phase) {
            (None, Phase::Down) => {
                self.last_finger_id += 1;
                self.fingers.push(Finger { system_id, id: self.last_finger_id, position });
                self.last_finger_id
            }
            (Some(index), Phase::Move) => {
                self.fingers[index].position = position;
                self.fingers[index].id
            }
            (Some(index), Phase::Up) => self.fingers.remove(index).id,
            _ => return,
        };
        self.queue.push(time, Input::Pointer { id, position, phase });
    }
}
