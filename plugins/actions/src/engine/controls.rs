//! What the player holds, and the presses that wait to be used.

use beatwright_plugin::time::{GameTime, SongTime};
use beatwright_plugin::{InputEvent, InputKind};
use serde::{Deserialize, Serialize};

use crate::data::LONGEST_BUFFER;

/// A press or a release that nothing has used yet.
#[derive(Serialize, Deserialize)]
pub struct Edge {
    pub input: String,
    pub is_press: bool,
    pub time: GameTime,
    /// What the player was hearing at that very moment. It is judged by this, however long it waits.
    pub heard: SongTime,
    /// In frames.
    pub age: i32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Controls {
    /// Each key and button that is down, with its input action.
    held: Vec<(u64, String)>,
    /// Oldest first.
    pub edges: Vec<Edge>,
}

impl Controls {
    pub fn age(&mut self) {
        self.edges.retain_mut(|edge| {
            edge.age += 1;
            edge.age <= LONGEST_BUFFER
        });
    }

    pub fn take(&mut self, event: &InputEvent, heard: SongTime) {
        let (input, is_press) = (&event.action, event.kind == InputKind::DOWN);
        if event.kind == InputKind::HELD {
            let held = (event.source, input.clone());
            return self.held.extend((!self.held.contains(&held)).then_some(held));
        } else if is_press {
            self.held.push((event.source, input.clone()));
            // Letting go of the press before this one must not cut this one short.
            self.edges.retain(|edge| edge.is_press || edge.input != *input);
        } else {
            let before = self.held.len();
            self.held.retain(|held| (held.0, &held.1) != (event.source, input));
            if self.held.len() == before || self.holds(input) {
                return;
            }
        }
        self.edges.push(Edge { input: input.clone(), is_press, time: event.time, heard, age: 0 });
    }

    pub fn holds(&self, input: &str) -> bool {
        self.held.iter().any(|(_, held)| held == input)
    }

    /// -1, 0 or 1. Of two that are down the later one counts, and so does a tap that was over within the step.
    pub fn steering(&self, left: &str, right: &str) -> f32 {
        let tapped = self.edges.iter().filter(|edge| edge.is_press && edge.age == 0).map(|edge| &edge.input);
        let latest =
            tapped.chain(self.held.iter().map(|(_, input)| input)).rfind(|input| *input == left || *input == right);
        latest.map_or(0.0, |input| if input == left { -1.0 } else { 1.0 })
    }
}
