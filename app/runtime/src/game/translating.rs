//! From a step's deeds to the input, the text and the news that its components get.

use beatwright_plugin::{EntityId, FieldKind, InputEvent, InputKind, Message, Stage, Value};
use beatwright_time::GameTime;

use super::Game;
use super::shared::Shared;
use crate::input::BELATED_PRESS;
use crate::{Deed, INTERRUPTED};

/// A step's input events, in time order.
pub(super) struct Inputs {
    for_play: Vec<InputEvent>,
    /// These differ only after a stall.
    for_menus: Vec<InputEvent>,
}

impl Inputs {
    pub fn for_stage(&self, stage: Stage) -> &[InputEvent] {
        if stage == Stage::Menu { &self.for_menus } else { &self.for_play }
    }
}

/// What some events have left behind, with none of their presses: each key is held or has come up.
fn aftermath(events: &[InputEvent]) -> Vec<InputEvent> {
    let is_overtaken = |position: usize, event: &InputEvent| {
        let is_edge = |later: &&InputEvent| later.kind != InputKind::POINTER_MOVE;
        let mut later = events[position + 1..].iter().filter(is_edge);
        later.any(|later| (later.source, &later.action) == (event.source, &event.action))
    };
    let left = events.iter().enumerate().filter_map(|(position, event)| {
        let kind = if event.kind == InputKind::DOWN { InputKind::HELD } else { event.kind };
        let counts = (kind == InputKind::HELD || event.is_release()) && !is_overtaken(position, event);
        counts.then(|| InputEvent { kind, ..event.clone() })
    });
    left.collect()
}

fn names(value: &Value, name: &str) -> bool {
    match value {
        Value::List(values) => values.iter().any(|value| names(value, name)),
        single => single.text() == Some(name),
    }
}

impl Game {
    pub(super) fn translate(&mut self, deeds: &[(GameTime, Deed)]) -> Inputs {
        let reminders = self.reminders(!deeds.is_empty());
        let mut inputs = Inputs { for_play: reminders.clone(), for_menus: reminders };
        self.shared.post.typed.clear();
        self.shared.post.shared_before = self.shared.log.shared.len();
        for (time, deed) in deeds {
            let mut events = Vec::new();
            if let Deed::Belated(deeds) = deed {
                deeds.iter().for_each(|deed| self.take_deed(*time, deed, &mut events));
                self.tell_of_presses(&events);
                let left = aftermath(&events);
                left.chunk_by(|one, next| one.source == next.source).for_each(|events| self.note_in_log(events));
                inputs.for_play.extend(left);
            } else {
                self.take_deed(*time, deed, &mut events);
                self.note_in_log(&events);
                inputs.for_play.extend_from_slice(&events);
            }
            inputs.for_menus.append(&mut events);
        }
        inputs
    }

    /// They have no moments to be judged by, but whatever only asks whether a key was pressed can still follow them.
    fn tell_of_presses(&mut self, belated: &[InputEvent]) {
        if self.shared.state.is_arriving {
            return;
        }
        for InputEvent { time, action, .. } in
            belated.iter().filter(|event| event.kind == InputKind::DOWN && !event.action.is_empty())
        {
            self.shared.send(Message {
                time: *time,
                name: BELATED_PRESS.into(),
                from: EntityId::NONE,
                data: action.as_str().into(),
            });
        }
    }

    fn reminders(&mut self, has_deeds: bool) -> Vec<InputEvent> {
        let Shared { state, world, .. } = &mut self.shared;
        if !has_deeds && state.hands.releases().next().is_none() {
            return Vec::new();
        }
        // A scene that starts again has the same entities, with new components.
        let scene = if state.is_arriving { state.steps as u64 } else { 0 };
        let listening = (1..).zip(&world.nodes).filter(|(_, node)| node.standing.listening);
        let listeners = listening.fold(scene, |digest, (place, _)| digest.wrapping_mul(31).wrapping_add(place));
        state.hands.reminders(state.settled_before, listeners)
    }

    fn take_deed(&mut self, time: GameTime, deed: &Deed, events: &mut Vec<InputEvent>) {
        match deed {
            Deed::Network(news) => self.shared.take_news(news, time),
            // A pause menu would only hide a song that others play on with.
            Deed::Interrupted if !self.is_in_shared_song() => {
                self.shared.send(Message { time, name: INTERRUPTED.into(), from: EntityId::NONE, data: Value::Empty });
            }
            _ => {}
        }
        if let Some(text) = deed.as_typing().filter(|_| self.is_typing()) {
            return self.shared.post.typed.push_str(text);
        }
        let (bindings, earlier) = (self.shared.bindings(), events.len());
        self.shared.state.hands.translate(time, deed, &bindings, events);
        if matches!(deed, Deed::Pointer { .. }) {
            let world_from_window = self.world_from_window();
            events[earlier..].iter_mut().for_each(|event| event.position = world_from_window.apply(event.position));
        }
    }

    /// `events` are those of one key, button or pointer.
    fn note_in_log(&mut self, events: &[InputEvent]) {
        let Shared { state, log, world, registry, .. } = &mut self.shared;
        let is_used = |action: &str| {
            let listening = world.parts.iter().filter(|part| world.nodes[part.node].standing.listening);
            let mut settings = listening.flat_map(|part| part.all_settings(registry));
            settings.any(|(field, value)| field.kind == FieldKind::InputAction && names(value, action))
        };
        log.note_deed(events, &state.sounds.music, is_used);
    }
}
