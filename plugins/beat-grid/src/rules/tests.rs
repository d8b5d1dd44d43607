//! The rules are fair, for any beats and any window.

use beatwright_plugin::time::{Micros, SongTime};
use beatwright_plugin::{Cell, Direction};
use proptest::prelude::*;

use super::{Arena, Board, Event, Run, best_move};
use crate::beats::{Beats, Ending, Schedule, Turn};
use crate::faults::Faults;
use crate::level::{Columns, DIRECTIONS, Level, Spot, Terrain, kinds};

const SIDE: usize = 7;
/// Floor comes up most often. The start is put in the middle.
const TILES: [&str; 12] =
    ["Floor", "Floor", "Floor", "Floor", "Floor", "Floor", "Wall", "Pacer", "Climber", "Chaser", "Coin", "Spikes"];
const ROUTES: [&str; 4] = ["", "chase", "right, up, left, down", "left 2, wait, right 2"];

fn level(tiles: &[(usize, usize)]) -> Level {
    let column = |name: &str| {
        let cell = |(index, &(tile, route)): (usize, &(usize, usize))| match name {
            "X" => Cell::Exact(((index % SIDE) as i64).into()),
            "Y" => Cell::Exact(((index / SIDE) as i64).into()),
            "Tile" => Cell::Text(if index == SIDE * SIDE / 2 { "Start" } else { TILES[tile] }),
            _ if route == 0 => Cell::Empty,
            _ => Cell::Text(ROUTES[route]),
        };
        Some(tiles.iter().enumerate().map(cell).collect())
    };
    Level::read(&Columns::fetch(column).unwrap(), kinds::usual(), &mut Faults::default())
}

struct Table<'a> {
    level: &'a Level,
    schedule: &'a Schedule,
    can_attack: bool,
    terrain: Terrain,
    board: Board,
    run: Run,
    events: Vec<(SongTime, Event)>,
}

impl<'a> Table<'a> {
    fn new(level: &'a Level, schedule: &'a Schedule, can_attack: bool) -> Self {
        let mut board = Board::default();
        let mut terrain = board.fit(level);
        board.begin_turn(&mut Arena { level, terrain: &mut terrain, can_attack });
        let run = Run::new(SongTime::from_seconds(-3.0), false, schedule);
        Self { level, schedule, can_attack, terrain, board, run, events: Vec::new() }
    }

    fn pass(&mut self, until: SongTime) {
        let arena = &mut Arena { level: self.level, terrain: &mut self.terrain, can_attack: self.can_attack };
        self.run.pass(until, self.schedule, (&mut self.board, arena), &mut self.events);
    }

    fn press(&mut self, time: SongTime, way: Option<Direction>) {
        let arena = &mut Arena { level: self.level, terrain: &mut self.terrain, can_attack: self.can_attack };
        self.run.press((time, way), self.schedule, (&mut self.board, arena), &mut self.events);
    }

    fn times_of(&self, is_wanted: fn(&Event) -> bool) -> Vec<SongTime> {
        self.events.iter().filter(|(_, event)| is_wanted(event)).map(|(time, _)| *time).collect()
    }

    /// The ways to an open tile that no enemy will be on after this beat, with whether one is on it before.
    fn escapes(&self) -> Vec<(Direction, bool)> {
        let is_on = |spot: Spot, place: fn(&super::Enemy) -> Spot| {
            self.board.living(self.level).any(|(enemy, _)| place(enemy) == spot)
        };
        let ways = DIRECTIONS.into_iter().map(|way| (way, self.board.player.beside(way)));
        let safe = ways.filter(|(_, spot)| self.terrain.is_open(*spot) && !is_on(*spot, |enemy| enemy.at));
        safe.map(|(way, spot)| (way, is_on(spot, |enemy| enemy.from))).collect()
    }
}

/// Worked out apart from the schedule: a press belongs to the nearest beat, the earlier of two, if that is near enough.
fn owner(beats: &[SongTime], window: Micros, time: SongTime) -> Option<usize> {
    (0..beats.len()).min_by_key(|beat| (time - beats[*beat]).abs()).filter(|beat| (time - beats[*beat]).abs() <= window)
}

fn beat_lists() -> impl Strategy<Value = Vec<SongTime>> {
    let gap = prop_oneof![30_000..400_000_i64, 30_000..2_500_000_i64];
    prop::collection::vec(gap, 2..24).prop_map(|gaps| {
        let times = gaps.into_iter().scan(0, |time, gap| Some(std::mem::replace(time, *time + gap)));
        times.map(|time| SongTime(Micros(time))).collect()
    })
}

fn levels() -> impl Strategy<Value = Vec<(usize, usize)>> {
    prop::collection::vec((0..TILES.len(), 0..ROUTES.len()), SIDE * SIDE)
}

/// Shares of a window, of which many are its very ends.
fn shares() -> impl Strategy<Value = Vec<f64>> {
    prop::collection::vec(prop_oneof![Just(0.0), Just(1.0), 0.0..1.0], 24)
}

fn within(turn: Turn, share: f64) -> SongTime {
    turn.opens + Micros(((turn.closes - turn.opens).0 as f64 * share) as i64)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(11), failure_persistence: None, ..Default::default() })]

    #[test]
    fn windows_meet_at_midpoints_and_damage_falls_in_none(beats in beat_lists(), window in 1_000..900_000_i64) {
        let (window, tick) = (Micros(window), Micros(1));
        let schedule = Schedule::new(Beats::Listed(beats.clone()), None, window);
        let turns: Vec<_> = schedule.one_lap().collect();
        prop_assert_eq!(turns.len(), beats.len());
        for (index, turn) in turns.iter().enumerate() {
            let owns = |time| owner(&beats, window, time) == Some(index);
            prop_assert!(owns(turn.opens) && owns(turn.closes) && !owns(turn.opens - tick) && !owns(turn.closes + tick));
            prop_assert!(turn.closes <= turn.damage && turns.get(index + 1).is_none_or(|next| turn.damage < next.opens));
            prop_assert_eq!(schedule.turns_from(turn.damage, false).next(), Some(*turn));
            prop_assert_eq!(schedule.turns_from(turn.damage + tick, false).next(), turns.get(index + 1).copied());
        }
    }

    #[test]
    fn whoever_leaves_a_tile_or_follows_an_enemy_anywhere_in_the_window_is_never_hurt(
        beats in beat_lists(), window in 1_000..900_000_i64, tiles in levels(), shares in shares(), can_attack: bool,
    ) {
        let (level, schedule) = (level(&tiles), Schedule::new(Beats::Listed(beats), None, Micros(window)));
        let mut table = Table::new(&level, &schedule, can_attack);
        for (turn, share) in schedule.one_lap().zip(shares) {
            // Into a tile that an enemy is leaving, wherever there is one.
            let way = table.escapes().into_iter().max_by_key(|(_, is_being_left)| *is_being_left);
            table.events.clear();
            way.iter().for_each(|(way, _)| table.press(within(turn, share), Some(*way)));
            table.pass(turn.damage);
            let harms = table.times_of(|event| matches!(event, Event::Hurt(_) | Event::OffBeat(_) | Event::Skipped(_)));
            prop_assert_eq!(harms.is_empty(), way.is_some(), "{:?} in {:?}", table.events, turn);
        }
    }

    #[test]
    fn where_in_its_window_a_press_falls_changes_nothing_on_the_board(
        beats in beat_lists(), window in 1_000..900_000_i64, tiles in levels(), shares in shares(),
        ways in prop::collection::vec(0..5_usize, 24), can_attack: bool,
    ) {
        let (level, schedule) = (level(&tiles), Schedule::new(Beats::Listed(beats), None, Micros(window)));
        let [mut exact, mut loose] = [(); 2].map(|()| Table::new(&level, &schedule, can_attack));
        for ((turn, share), way) in schedule.one_lap().zip(shares).zip(ways) {
            exact.press(turn.beat, DIRECTIONS.get(way).copied());
            loose.press(within(turn, share), DIRECTIONS.get(way).copied());
            prop_assert_eq!(&exact.board, &loose.board);
        }
        let is_hurt = |event: &Event| matches!(event, Event::Hurt(_));
        prop_assert_eq!(exact.times_of(is_hurt), loose.times_of(is_hurt));
    }

    #[test]
    fn one_beat_never_gives_two_moves_however_the_presses_fall_into_steps(
        beats in beat_lists(), window in 1_000..900_000_i64, tiles in levels(), step in 1_000..300_000_i64,
        presses in prop::collection::vec((0..150_000_i64, 0..4_usize), 1..200),
    ) {
        let (level, schedule) = (level(&tiles), Schedule::new(Beats::Listed(beats.clone()), None, Micros(window)));
        let [mut whole, mut stepped] = [(); 2].map(|()| Table::new(&level, &schedule, true));
        let (mut time, mut stepped_to, mut owners) = (SongTime::from_seconds(-0.2), SongTime::from_seconds(-0.3), Vec::new());
        for (gap, way) in presses {
            time = time + Micros(gap);
            while stepped_to + Micros(step) < time {
                stepped_to = stepped_to + Micros(step);
                stepped.pass(stepped_to);
            }
            [&mut whole, &mut stepped].into_iter().for_each(|table| table.press(time, Some(DIRECTIONS[way])));
            owners.extend(owner(&beats, Micros(window), time));
        }
        owners.dedup();
        let used = whole.times_of(|event| matches!(event, Event::OnBeat(..)));
        prop_assert_eq!(Vec::from_iter(used.iter().filter_map(|time| owner(&beats, Micros(window), *time))), owners);
        prop_assert!(whole.times_of(|event| *event == Event::Moved).iter().all(|time| used.contains(time)));
        prop_assert_eq!((whole.events, whole.board), (stepped.events, stepped.board));
    }

    #[test]
    fn going_round_a_loop_is_the_same_as_playing_the_beats_written_out(
        beats in beat_lists(), rest in 30_000..900_000_i64, window in 1_000..900_000_i64, tiles in levels(),
        gaps in prop::collection::vec(1..200_000_i64, 300),
    ) {
        let (level, length) = (level(&tiles), beats[beats.len() - 1].0 + Micros(rest + 1));
        let laps = 0..2 + 60_000_000 / length.0;
        let written = laps.flat_map(|lap| beats.iter().map(move |beat| *beat + Micros(length.0 * lap))).collect();
        let looping = Schedule::new(Beats::Listed(beats.clone()), Some(Ending { length, loops: true }), Micros(window));
        let straight = Schedule::new(Beats::Listed(written), None, Micros(window));
        let (mut round, mut along) = (Table::new(&level, &looping, true), Table::new(&level, &straight, true));
        let (mut time, mut gone) = (SongTime::ZERO, Micros::ZERO);
        for (index, gap) in gaps.into_iter().enumerate() {
            time = time + Micros(gap);
            while (time - gone).0 >= length {
                gone += length;
                round.run.follow(round.run.settled - length, true, &looping);
            }
            round.press(time - gone, Some(DIRECTIONS[index / 3 % 4]));
            along.press(time, Some(DIRECTIONS[index / 3 % 4]));
        }
        let deeds = |table: &Table<'_>| {
            Vec::from_iter(table.events.iter().map(|(_, event)| *event).filter(|event| !matches!(event, Event::Beat(_))))
        };
        prop_assert_eq!((deeds(&round), &round.board), (deeds(&along), &along.board));
    }

    #[test]
    fn autoplay_is_hurt_only_when_it_has_no_way_out(tiles in levels()) {
        let beats = (0..30).map(|beat| SongTime::from_seconds(f64::from(beat) / 2.0)).collect();
        let (level, schedule) = (level(&tiles), Schedule::new(Beats::Listed(beats), None, Micros(100_000)));
        let mut table = Table::new(&level, &schedule, true);
        for turn in schedule.one_lap() {
            let has_escape = !table.escapes().is_empty();
            let way = best_move(&table.board, &Arena { level: &level, terrain: &mut table.terrain, can_attack: true });
            table.press(turn.beat, way);
            let is_on_spikes = level.spawns.iter().any(|spawn| spawn.home == table.board.player && level.is_fixture(spawn));
            prop_assert!(table.board.harm(&level) == 0.0 || !has_escape || is_on_spikes);
            table.pass(turn.damage);
        }
    }
}
