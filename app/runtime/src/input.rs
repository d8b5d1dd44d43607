//! From keys, buttons and fingers to the input actions that components see.

use std::collections::BTreeMap;

use beatwright_net::News;
use beatwright_plugin::{EntityId, InputEvent, InputKind, Value, Vec2};
use beatwright_project::{Control, Key};
use beatwright_time::GameTime;
use serde::{Deserialize, Serialize};

use crate::Bindings;
use crate::world::handle;

/// The message that the game sends when play is broken into: its window loses the focus, or the sound device changes.
pub const INTERRUPTED: &str = "Interrupted";
/// The message that the game sends, with the input action, for each press that was made during a stall.
pub(crate) const BELATED_PRESS: &str = "Belated Press";

/// The source of the mouse's pointer events. Those of fingers follow it.
const FIRST_POINTER: u64 = 1 << 32;

/// Something that a player did, apart from when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// A key or a button went down or up.
    Button {
        /// Which.
        control: Control,
        /// Which controller it is on.
        device: u32,
        /// Whether it is now down.
        down: bool,
    },
    /// A key or a button that went down while the game loaded or stood still is still down.
    Held {
        /// Which.
        control: Control,
        /// Which controller it is on.
        device: u32,
    },
    /// The mouse or a finger went down, moved or came up.
    Pointer {
        /// 0 for the mouse, and one number a finger.
        id: u32,
        /// In the window, in the units of a finished draw list. The game works out where in the world that is.
        position: Vec2,
        /// One of the pointer kinds.
        kind: InputKind,
    },
    /// Keys, buttons and pointers were worked during a stall, in time that has been taken back. Only menus act on that.
    Belated(Vec<Deed>),
    /// An event that autoplay or a script made.
    Made(InputEvent),
    /// An entity was told to do one of its actions, as a button would tell it.
    Action {
        /// Which entity.
        entity: EntityId,
        /// The action's name.
        action: String,
        /// What the action is given.
        argument: Value,
    },
    /// Play was broken into.
    Interrupted,
    /// Text was typed or pasted while the game [is typing](crate::Game::is_typing). Backspace is U+0008.
    Typed(String),
    /// Something came over the network.
    Network(News),
}

impl Deed {
    /// An action of the entity that has this id in its scene.
    pub fn action(entity: &str, action: &str, argument: Value) -> Self {
        Self::Action { entity: handle(entity), action: action.into(), argument }
    }

    /// The source of its events, if it comes from a device.
    pub(crate) fn source(&self) -> Option<u64> {
        match self {
            // The top bit keeps these apart from every other source.
            Self::Button { control, device, .. } | Self::Held { control, device } => {
                Some(handle(&format!("{control} {device}")).0 | 1 << 63)
            }
            Self::Pointer { id, .. } => Some(FIRST_POINTER + u64::from(*id)),
            _ => None,
        }
    }

    /// What it adds to a text field, if one would take it. A letter's key adds nothing, since its letter comes apart.
    pub(crate) fn as_typing(&self) -> Option<&str> {
        match self {
            Self::Typed(text) => Some(text),
            Self::Button { control: Control::Key(key), down: true, .. } => Some(match key {
                Key::Enter | Key::NumpadEnter | Key::Tab => "\n",
                Key::Escape => "\u{1b}",
                _ => "",
            }),
            _ => None,
        }
    }

    /// What lets it go, if it presses something on a device.
    pub(crate) fn release(&self) -> Option<Self> {
        match *self {
            Self::Button { control, device, down: true } | Self::Held { control, device } => {
                Some(Self::Button { control, device, down: false })
            }
            Self::Pointer { id, position, kind: InputKind::POINTER_DOWN } => {
                Some(Self::Pointer { id, position, kind: InputKind::POINTER_UP })
            }
            _ => None,
        }
    }

    /// What says that it is still down, if it presses a key or a button.
    pub(crate) fn as_held(&self) -> Option<Self> {
        let Self::Button { control, device, down: true } = *self else { return None };
        Some(Self::Held { control, device })
    }

    /// Whether it starts or ends a press; `None` if it does neither.
    pub(crate) fn is_down(&self) -> Option<bool> {
        let kind = match self {
            Self::Button { down, .. } => return Some(*down),
            Self::Pointer { kind, .. } | Self::Made(InputEvent { kind, .. }) => *kind,
            _ => return None,
        };
        match kind {
            InputKind::DOWN | InputKind::POINTER_DOWN => Some(true),
            InputKind::UP | InputKind::POINTER_UP => Some(false),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Device {
    #[default]
    Keyboard,
    Pad,
    Touch,
}

/// What is held down.
#[derive(Clone, Default)]
pub(crate) struct Hands {
    /// By source: how to let go, and the actions that it pressed, which a rebinding does not change.
    held: BTreeMap<u64, (Deed, Vec<String>)>,
    /// What autoplay holds, by source.
    planned: BTreeMap<u64, InputEvent>,
    last_used: Device,
    /// A digest of the entities that were listening when it last had anything to tell them.
    listeners: u64,
}

impl Hands {
    /// Appends a deed's events. A second down, or an up without a down, makes none.
    pub fn translate(&mut self, time: GameTime, deed: &Deed, bindings: &Bindings, events: &mut Vec<InputEvent>) {
        let source = deed.source().unwrap_or_default();
        let event = |kind, action: &str, position| InputEvent { time, kind, source, action: action.into(), position };
        match *deed {
            Deed::Button { control, down: true, .. } | Deed::Held { control, .. }
                if !self.held.contains_key(&source) =>
            {
                let bound = bindings.iter().filter(|(_, controls)| controls.contains(&control));
                let actions: Vec<_> = bound.map(|(action, _)| action.clone()).collect();
                let kind = if matches!(deed, Deed::Held { .. }) { InputKind::HELD } else { InputKind::DOWN };
                events.extend(actions.iter().map(|action| event(kind, action, Vec2::default())));
                self.held.extend(deed.release().map(|release| (source, (release, actions))));
                self.last_used = if matches!(control, Control::Pad(_)) { Device::Pad } else { Device::Keyboard };
            }
            Deed::Button { down: false, .. } => {
                let actions = self.held.remove(&source).map(|(_, actions)| actions).unwrap_or_default();
                events.extend(actions.iter().map(|action| event(InputKind::UP, action, Vec2::default())));
            }
            Deed::Pointer { id, position, kind } => {
                if let Some(release) = deed.release() {
                    self.held.insert(source, (release, Vec::new()));
                    self.last_used = if id == 0 { Device::Keyboard } else { Device::Touch };
                }
                if kind != InputKind::POINTER_UP || self.held.remove(&source).is_some() {
                    events.push(event(kind, "", position));
                }
            }
            Deed::Made(ref made) => {
                if deed.is_down() == Some(true) && made.source < FIRST_POINTER {
                    self.planned.insert(made.source, made.clone());
                } else if made.is_release() {
                    self.planned.remove(&made.source);
                }
                events.push(InputEvent { time, ..made.clone() });
            }
            _ => {}
        }
    }

    /// The events that say what is held, if others are listening than when it was pressed.
    pub fn reminders(&mut self, time: GameTime, listeners: u64) -> Vec<InputEvent> {
        if std::mem::replace(&mut self.listeners, listeners) == listeners {
            return Vec::new();
        }
        let held =
            self.held.iter().flat_map(|(&source, (_, actions))| actions.iter().map(move |action| (source, action)));
        let (kind, position) = (InputKind::HELD, Vec2::default());
        held.map(|(source, action)| InputEvent { time, kind, source, action: action.clone(), position }).collect()
    }

    /// Whether the game knows that a key, a button or a finger is down.
    pub fn holds(&self, source: u64) -> bool {
        self.held.contains_key(&source)
    }

    /// The deeds that let go of each key, button and finger that is down.
    pub fn releases(&self) -> impl Iterator<Item = &Deed> {
        self.held.values().map(|(release, _)| release)
    }

    /// The events that let go of whatever autoplay holds.
    pub fn planned_releases(&self, time: GameTime) -> impl Iterator<Item = InputEvent> {
        let up = |down: InputKind| if down == InputKind::DOWN { InputKind::UP } else { InputKind::POINTER_UP };
        self.planned.values().map(move |down| InputEvent { time, kind: up(down.kind), ..down.clone() })
    }

    /// What to tell the player to press for an action with these controls.
    pub fn prompt(&self, controls: &[Control]) -> String {
        let is_pad = |control: &&Control| matches!(control, Control::Pad(_));
        let on_device = controls.iter().find(|control| is_pad(control) == (self.last_used == Device::Pad));
        match on_device.or(controls.first()) {
            _ if self.last_used == Device::Touch => "Tap".into(),
            Some(control) => control.legend(),
            None => String::new(),
        }
    }
}
