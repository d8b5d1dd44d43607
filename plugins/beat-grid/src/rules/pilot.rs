//! Autoplay's choice of move: it gathers what it can reach, and then makes for the goal.

use beatwright_plugin::Direction;

use super::{Arena, Board, Event};
use crate::level::{DIRECTIONS, Level, Role, Spot, Terrain};

/// The terrain with each tile's distance from the next thing worth having.
fn way_ahead(board: &Board, level: &Level, terrain: &Terrain, avoids_fixtures: bool) -> Option<Terrain> {
    let mut map = terrain.clone();
    level.all(Role::Door).filter(|(_, door)| board.has_key_for(door)).for_each(|(spot, _)| map.open(spot));
    let fixtures = level.spawns.iter().filter(|spawn| avoids_fixtures && level.is_fixture(spawn));
    fixtures.filter(|spawn| spawn.home != board.player).for_each(|spawn| map.close(spawn.home));
    let has_role = |spot: Spot, role| level.kind_at(spot).is_some_and(|kind| kind.role == role);
    let mut short_of_goals = map.clone();
    level.all(Role::Goal).for_each(|(spot, _)| short_of_goals.close(spot));
    short_of_goals.flood(board.player, None);
    let pickup = short_of_goals.reached().find(|spot| has_role(*spot, Role::Pickup) && !board.cleared.contains(spot));
    let (mut map, target) = match pickup {
        Some(pickup) => (short_of_goals, pickup),
        None => {
            map.flood(board.player, None);
            let goal = map.reached().find(|spot| has_role(*spot, Role::Goal))?;
            (map, goal)
        }
    };
    map.flood(target, None);
    Some(map)
}

/// The direction to press in this turn, or none to stay put.
pub fn best_move(board: &Board, arena: &Arena<'_>) -> Option<Direction> {
    let Arena { level, can_attack, .. } = *arena;
    let detour = way_ahead(board, level, arena.terrain, true);
    let must_cross_fixtures = detour.is_none();
    let map = detour.or_else(|| way_ahead(board, level, arena.terrain, false));
    let cost = |way: &Option<Direction>| {
        let (mut after, mut terrain, mut has_struck) = (board.clone(), arena.terrain.clone(), false);
        if let Some(way) = *way {
            let mut tell = |event| has_struck |= matches!(event, Event::Struck(_));
            after.go(way, &mut Arena { level, terrain: &mut terrain, can_attack }, &mut tell);
        }
        let is_on_fixture = || level.spawns.iter().any(|spawn| spawn.home == after.player && level.is_fixture(spawn));
        let is_hurt = after.harm(level) > 0.0 && !after.has_arrived && !(must_cross_fixtures && is_on_fixture());
        let distance = map.as_ref().and_then(|map| map.distance(after.player)).unwrap_or(u32::MAX);
        (is_hurt, !has_struck, distance)
    };
    [None].into_iter().chain(DIRECTIONS.map(Some)).min_by_key(cost).flatten()
}
