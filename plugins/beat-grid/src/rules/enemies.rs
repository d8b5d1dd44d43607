//! Where the enemies go.

use beatwright_plugin::Direction;
use serde::{Deserialize, Serialize};

use crate::level::{Kind, Level, Spawn, Spot, Step, Terrain, opposite};

/// Its move is decided as a turn begins, so nothing about it depends on when in the window the player presses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct Enemy {
    /// Where it was painted, by which it is known when the level is edited.
    pub home: Spot,
    /// Where it stands before this turn's beat.
    pub from: Spot,
    /// Where it stands after it.
    pub at: Spot,
    pub steps: u32,
    pub wounds: u32,
    /// Whether it is pacing back.
    is_turned: bool,
}

/// A thousand enemies are saved each second for rewinding, so each is a flat row of numbers.
type Saved = (i32, i32, i32, i32, i32, i32, u32, u32, bool);

impl From<Saved> for Enemy {
    fn from((home_x, home_y, from_x, from_y, x, y, steps, wounds, is_turned): Saved) -> Self {
        let (home, from) = (Spot::new(home_x, home_y), Spot::new(from_x, from_y));
        Self { home, from, at: Spot::new(x, y), steps, wounds, is_turned }
    }
}

impl From<Enemy> for Saved {
    fn from(Enemy { home, from, at, steps, wounds, is_turned }: Enemy) -> Self {
        (home.x, home.y, from.x, from.y, at.x, at.y, steps, wounds, is_turned)
    }
}

impl Enemy {
    pub fn new(home: Spot) -> Self {
        Self { home, from: home, at: home, steps: 0, wounds: 0, is_turned: false }
    }

    pub fn is_alive(&self, kind: &Kind) -> bool {
        kind.health == 0 || self.wounds < kind.health
    }

    /// Where it is, so far through this turn's move.
    pub fn place(&self, share: f32) -> glam::Vec2 {
        glam::Vec2::from(self.from.center()).lerp(self.at.center().into(), share)
    }

    /// Where a step of a pattern would take it, and whether it would then be pacing back.
    pub fn after(&self, step: Step, terrain: &Terrain) -> (Spot, bool) {
        let open = |way| Some(self.at.beside(way)).filter(|spot| terrain.is_open(*spot));
        let moved = match step {
            Step::Wait | Step::Chase => None,
            Step::Go(way) => open(way).map(|spot| (spot, self.is_turned)),
            Step::Pace(way) => [self.is_turned, !self.is_turned]
                .into_iter()
                .find_map(|is_turned| Some((open(if is_turned { opposite(way) } else { way })?, is_turned))),
        };
        moved.unwrap_or((self.at, self.is_turned))
    }

    /// A free tile that is nearer to the player, along the axis on which they are further apart if it can.
    fn nearer(&self, player: Spot, sight: u32, terrain: &Terrain) -> Option<Spot> {
        let distance = terrain.distance(self.at).filter(|distance| sight == 0 || *distance <= sight)?;
        let (across, upwards) = (player.x - self.at.x, player.y - self.at.y);
        let sideways = if across < 0 { Direction::Left } else { Direction::Right };
        let upright = if upwards < 0 { Direction::Down } else { Direction::Up };
        let [first, second] = if across.abs() >= upwards.abs() { [sideways, upright] } else { [upright, sideways] };
        let mut neighbours =
            [first, second, opposite(second), opposite(first)].map(|way| self.at.beside(way)).into_iter();
        neighbours
            .find(|spot| terrain.distance(*spot).is_some_and(|other| other < distance) && !terrain.is_crowded(*spot))
    }
}

/// Decides every enemy's move for the coming beat. Patterns keep to their course, and chasers go round other enemies.
pub fn plan(enemies: &mut [Enemy], player: Spot, level: &Level, terrain: &mut Terrain) {
    let mut chasers = Vec::new();
    for (index, (enemy, spawn)) in enemies.iter_mut().zip(&level.spawns).enumerate() {
        let (kind, step) = (level.kind_of(spawn), level.route_of(spawn).step(enemy.steps));
        enemy.from = enemy.at;
        if enemy.is_alive(kind) {
            (enemy.at, enemy.is_turned) = enemy.after(step, terrain);
            enemy.steps = enemy.steps.wrapping_add(1);
            let may_see =
                kind.sight == 0 || enemy.at.x.abs_diff(player.x) + enemy.at.y.abs_diff(player.y) <= kind.sight;
            chasers.extend((step == Step::Chase && may_see).then_some((index, kind.sight)));
        }
    }
    let Some(farthest) = chasers.iter().map(|(_, sight)| if *sight == 0 { u32::MAX } else { *sight }).max() else {
        return;
    };
    terrain.flood(player, Some(farthest));
    count_crowd(enemies, level, terrain, 1);
    // The nearest go first, so that a file of them moves as one.
    chasers.sort_by_cached_key(|(index, _)| terrain.distance(enemies[*index].at));
    for (index, sight) in chasers {
        let enemy = &mut enemies[index];
        if let Some(spot) = enemy.nearer(player, sight, terrain) {
            terrain.add_to_crowd(std::mem::replace(&mut enemy.at, spot), -1);
            terrain.add_to_crowd(spot, 1);
        }
    }
    count_crowd(enemies, level, terrain, -1);
}

fn count_crowd(enemies: &[Enemy], level: &Level, terrain: &mut Terrain, count: i16) {
    let is_in_the_way =
        |(enemy, spawn): &(&Enemy, &Spawn)| enemy.is_alive(level.kind_of(spawn)) && !level.is_fixture(spawn);
    enemies
        .iter()
        .zip(&level.spawns)
        .filter(is_in_the_way)
        .for_each(|(enemy, _)| terrain.add_to_crowd(enemy.at, count));
}
