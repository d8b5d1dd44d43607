//! The window's calls, which wait their turn while an edit is worked out, or a long table is read, in the background.

use beatwright_plugin::Value;

use super::Session;
use crate::Call;

impl Session {
    /// As [`Self::run`], for a window: a call that would hold up a frame is made in a later one, and those after it wait
    /// their turn. Of a drag's calls that are waiting, only the last is made.
    pub fn submit(&mut self, call: Call) {
        let is_overtaken = |last: &Call| {
            let is_same = |name| last.get(name) == call.get(name);
            let mut names = last.names().chain(call.names()).filter(|name| !["value", "dragging"].contains(name));
            last.command == call.command && *last.get("dragging") == Value::Bool(true) && names.all(is_same)
        };
        if self.queue.len() > 1 && self.queue.back().is_some_and(is_overtaken) {
            self.queue.pop_back();
        }
        self.queue.push_back(call);
        self.go_on_with_queue();
    }

    /// Whether some of the window's calls have yet to be made.
    pub fn is_waiting(&self) -> bool {
        !self.queue.is_empty()
    }

    pub(super) fn go_on_with_queue(&mut self) {
        while !self.workspace().is_some_and(|open| open.chart.waiting.is_working() || open.project.is_reading())
            && let Some(call) = self.queue.pop_front()
        {
            // A command that runs others must not have them overtaken by the rest.
            let later = std::mem::take(&mut self.queue);
            self.workspace.iter_mut().for_each(|workspace| workspace.chart.waiting.is_allowed = true);
            let outcome = self.try_run(&call);
            let waiting = self.workspace.as_mut().map(|workspace| &mut workspace.chart.waiting);
            self.queue = later;
            if waiting.is_some_and(|waiting| std::mem::take(&mut waiting.has_begun)) {
                self.queue.push_front(call);
            } else {
                let _stands_as_a_refusal = self.conclude(call, outcome);
            }
        }
    }

    /// Makes the calls that are waiting now, however long that takes, so that none is overtaken or lost.
    pub(super) fn empty_queue(&mut self) {
        if let Some(workspace) = &mut self.workspace {
            workspace.chart.waiting.forget();
            workspace.take_in_at_once();
        }
        for call in std::mem::take(&mut self.queue) {
            let _stands_as_a_refusal = self.run(call);
        }
    }
}
