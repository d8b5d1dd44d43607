//! What plugins have hidden, paused, opened and focused, and where that leaves each entity.

use std::collections::{BTreeMap, BTreeSet};

use beatwright_plugin::{EntityId, Flag};

use crate::world::World;

#[derive(Clone, Default)]
pub(crate) struct Flags {
    /// In place of what the scene says.
    hidden: BTreeMap<EntityId, bool>,
    paused: BTreeSet<EntityId>,
    /// The top one is last.
    panels: Vec<EntityId>,
    pausing_game: BTreeSet<EntityId>,
    holding_music: BTreeSet<EntityId>,
    typing: BTreeSet<EntityId>,
    focus: EntityId,
    /// Shown in a preview, although they start hidden.
    pub revealed: BTreeSet<EntityId>,
    /// The flags that a component keeps on for its own entity, each with that component's kind.
    keepers: BTreeMap<(EntityId, u32), usize>,
}

impl Flags {
    /// `keeper` is the kind of the component that asks, if it is on this entity.
    pub fn set(&mut self, entity: EntityId, flag: Flag, on: bool, keeper: Option<usize>) {
        match keeper.filter(|_| on) {
            Some(kind) => self.keepers.insert((entity, flag.0), kind),
            None => self.keepers.remove(&(entity, flag.0)),
        };
        let switch = |set: &mut BTreeSet<EntityId>| {
            if on {
                set.insert(entity)
            } else {
                set.remove(&entity)
            };
        };
        match flag {
            Flag::HIDDEN => drop(self.hidden.insert(entity, on)),
            Flag::PAUSED => switch(&mut self.paused),
            Flag::PAUSES_GAME => switch(&mut self.pausing_game),
            Flag::HOLDS_MUSIC => switch(&mut self.holding_music),
            Flag::TYPING => switch(&mut self.typing),
            Flag::PANEL => {
                self.panels.retain(|&panel| panel != entity);
                self.panels.extend(on.then_some(entity));
            }
            Flag::FOCUS if on => self.focus = entity,
            Flag::FOCUS if self.focus == entity => self.focus = EntityId::NONE,
            _ => {}
        }
    }

    /// Follows a change of plugins, given each kind's new position. A kind that is gone keeps nothing on.
    pub fn renumber_kinds(&mut self, new: &[Option<usize>]) {
        self.keepers.values_mut().for_each(|kind| *kind = new.get(*kind).copied().flatten().unwrap_or(usize::MAX));
    }

    /// Drops the flags of entities and components that are gone, so that a deleted or broken pause menu pauses nothing.
    pub fn keep_only(&mut self, world: &World) {
        for ((entity, flag), kind) in self.keepers.clone() {
            if world.part(entity, kind).is_none_or(|part| world.parts[part].failed) {
                match Flag(flag) {
                    Flag::HIDDEN => drop(self.hidden.remove(&entity)),
                    flag => self.set(entity, flag, false, None),
                }
            }
        }
        let exists = |entity: &EntityId| world.position(*entity).is_some();
        self.hidden.retain(|entity, _| exists(entity));
        self.paused.retain(exists);
        self.panels.retain(exists);
        self.pausing_game.retain(exists);
        self.holding_music.retain(exists);
        self.typing.retain(exists);
        self.focus = Some(self.focus).filter(exists).unwrap_or_default();
    }

    pub fn is_typing(&self) -> bool {
        !self.typing.is_empty()
    }

    /// Whether an entity itself is hidden, whatever those above it are.
    pub fn is_hidden(&self, entity: EntityId, starts_hidden: bool) -> bool {
        self.hidden.get(&entity).copied().unwrap_or(starts_hidden)
    }

    /// Works out which entities are shown, paused and focused, and so which camera's view they are laid out in.
    pub fn apply(&self, world: &mut World) {
        // Whether each is in a paused group, and whether it is on an open panel.
        let mut inherited: Vec<(bool, bool)> = Vec::with_capacity(world.nodes.len());
        for index in 0..world.nodes.len() {
            let parent = world.nodes[index].parent;
            let parent_shown = parent.is_none_or(|parent| world.nodes[parent].standing.shown);
            let (in_group, on_panel) = parent.map_or((false, false), |parent| inherited[parent]);
            let node = &mut world.nodes[index];
            let entity = node.standing.entity;
            let (in_group, on_panel) =
                (in_group || self.paused.contains(&entity), on_panel || self.panels.contains(&entity));
            inherited.push((in_group, on_panel));
            let starts_hidden = node.starts_hidden && !self.revealed.contains(&entity);
            node.standing.shown = parent_shown && !self.is_hidden(entity, starts_hidden);
            node.standing.paused = in_group || !self.pausing_game.is_empty() && !on_panel;
            node.standing.focused = self.focus == entity;
            node.standing.focus_elsewhere = self.focus != entity && self.focus != EntityId::NONE;
        }
        world.lay_out();
    }

    /// Works out which entities listen. It is done only as a step begins, so that the press that opens a panel does not
    /// also press what is on it.
    pub fn choose_listeners(&self, world: &mut World) {
        let top = self.panels.last().and_then(|&panel| world.position(panel));
        let on_top = top.map_or(0..world.nodes.len(), |top| world.family(top));
        for (index, node) in world.nodes.iter_mut().enumerate() {
            node.standing.listening = node.standing.shown && !node.standing.paused && on_top.contains(&index);
        }
    }

    /// Whether music that `owner` started has to wait.
    pub fn holds_music_of(&self, owner: EntityId, world: &World) -> bool {
        let owner_waits = world.node(owner).map(|node| node.standing.paused || !node.standing.shown);
        !self.holding_music.is_empty() || owner_waits.unwrap_or(!self.pausing_game.is_empty())
    }
}
