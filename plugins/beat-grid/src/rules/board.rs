//! Where everything is, and what one move does.

use std::collections::{BTreeMap, BTreeSet};

use beatwright_plugin::{Direction, same_name};
use serde::{Deserialize, Serialize};

use super::{Arena, Enemy, Event, enemies};
use crate::level::{Kind, Level, Role, Spot, Terrain};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub player: Spot,
    /// One for each of the level's spawns.
    pub enemies: Vec<Enemy>,
    /// The pickups that have been taken, and the doors that are open.
    pub cleared: BTreeSet<Spot>,
    /// How many keys the player holds, by their name in lower case.
    pub keys: BTreeMap<String, u32>,
    pub has_arrived: bool,
    has_left_start: bool,
    /// A strike also parries, so nothing hurts in its turn.
    has_struck: bool,
}

impl Board {
    /// Makes it a board of a level that is new or has been edited, and gives the terrain. What can stay, stays.
    pub fn fit(&mut self, level: &Level) -> Terrain {
        self.cleared
            .retain(|spot| level.kind_at(*spot).is_some_and(|kind| matches!(kind.role, Role::Door | Role::Pickup)));
        let terrain = Terrain::new(level, &self.cleared);
        if !self.has_left_start || !terrain.is_open(self.player) {
            self.player = level.start.unwrap_or_default();
        }
        let known = |home| self.enemies.binary_search_by_key(&home, |enemy| enemy.home).ok().map(|at| self.enemies[at]);
        let fits = |enemy: &Enemy| enemy.wounds > 0 || terrain.is_open(enemy.at);
        self.enemies =
            level.spawns.iter().map(|spawn| known(spawn.home).filter(fits).unwrap_or(Enemy::new(spawn.home))).collect();
        terrain
    }

    /// The enemies that are left, each with its kind.
    pub fn living<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (&'a Enemy, &'a Kind)> {
        let all = self.enemies.iter().zip(&level.spawns).map(|(enemy, spawn)| (enemy, level.kind_of(spawn)));
        all.filter(|(enemy, kind)| enemy.is_alive(kind))
    }

    pub fn begin_turn(&mut self, arena: &mut Arena<'_>) {
        self.has_struck = false;
        enemies::plan(&mut self.enemies, self.player, arena.level, arena.terrain);
    }

    /// What the player loses if the turn ends now.
    pub fn harm(&self, level: &Level) -> f64 {
        let touching = self.living(level).filter(|(enemy, _)| enemy.at == self.player && !self.has_struck);
        touching.map(|(_, kind)| kind.damage).fold(0.0, f64::max)
    }

    pub fn has_key_for(&self, door: &Kind) -> bool {
        door.key.is_empty() || self.keys.contains_key(&door.key.to_lowercase())
    }

    /// Strikes, steps or bumps that way.
    pub fn go(&mut self, way: Direction, arena: &mut Arena<'_>, tell: &mut impl FnMut(Event)) {
        let (target, level) = (self.player.beside(way), arena.level);
        if arena.can_attack && self.strike(target, level, tell) {
            return;
        }
        let Some((index, kind)) = level.kind_index(target).map(|index| (index, &level.kinds[index])) else {
            return tell(Event::Bumped);
        };
        let is_cleared = self.cleared.contains(&target);
        match kind.role {
            Role::Wall => return tell(Event::Bumped),
            Role::Door if !is_cleared && !self.has_key_for(kind) => return tell(Event::Bumped),
            Role::Door if !is_cleared => {
                self.keys.entry(kind.key.to_lowercase()).and_modify(|count| *count -= 1);
                self.keys.retain(|_, count| *count > 0);
                self.cleared.insert(target);
                arena.terrain.open(target);
            }
            Role::Pickup if !is_cleared => {
                self.cleared.insert(target);
                self.give_key(&kind.key);
            }
            Role::Goal => self.has_arrived = true,
            _ => {}
        }
        (self.player, self.has_left_start) = (target, true);
        tell(Event::Moved);
        if !is_cleared && kind.role != Role::Enemy {
            tell(Event::Met(target, index));
        }
    }

    /// Hits what stands on a tile and is staying there or coming at the player. One that is leaving gets away.
    fn strike(&mut self, target: Spot, level: &Level, tell: &mut impl FnMut(Event)) -> bool {
        let mut has_hit = false;
        for (enemy, spawn) in self.enemies.iter_mut().zip(&level.spawns).filter(|(enemy, _)| enemy.from == target) {
            let kind = level.kind_of(spawn);
            if enemy.wounds < kind.health && [target, self.player].contains(&enemy.at) {
                // It takes the step again, so that a pattern keeps its place.
                enemy.steps = enemy.steps.wrapping_sub(u32::from(enemy.at != target));
                (enemy.at, enemy.wounds, has_hit) = (target, enemy.wounds + 1, true);
                tell(Event::Struck(target));
                if let Some(index) = level.kind_index(spawn.home).filter(|_| !enemy.is_alive(kind)) {
                    tell(Event::Defeated(target, index));
                }
            }
        }
        self.has_struck |= has_hit;
        has_hit
    }

    pub fn give_key(&mut self, key: &str) {
        if !key.trim().is_empty() {
            *self.keys.entry(key.trim().to_lowercase()).or_default() += 1;
        }
    }

    /// Opens the doors of a kind or for a key, or with an empty name all.
    pub fn unlock(&mut self, name: &str, arena: &mut Arena<'_>, tell: &mut impl FnMut(Event)) {
        for (spot, door) in arena.level.all(Role::Door) {
            let is_meant = name.trim().is_empty() || same_name(name, &door.name) || same_name(name, &door.key);
            if let Some(index) = arena.level.kind_index(spot).filter(|_| is_meant && self.cleared.insert(spot)) {
                arena.terrain.open(spot);
                tell(Event::Met(spot, index));
            }
        }
    }

    /// Leaves each enemy standing, after or before the move that it had planned.
    pub fn halt(&mut self, has_moved: bool) {
        for enemy in &mut self.enemies {
            let spot = if has_moved { enemy.at } else { enemy.from };
            (enemy.from, enemy.at) = (spot, spot);
        }
    }
}
