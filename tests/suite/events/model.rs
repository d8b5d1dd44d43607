//! Random shows come out as scanning the list has them, however the beat is reached and whatever has been edited.

use beatwright_plugin::{DrawList, Transform};
use beatwright_runtime::{Game, Setup};
use beatwright_tests::events::{EVENTS, Listed, scan, scene, table_of};
use beatwright_tests::simulation::Simulation;
use beatwright_time::SongTime;
use fastrand::Rng;

use super::{entity_named, silent_files};
use crate::engine::stage;

const OBJECTS: usize = 7;
const BEATS: u32 = 12;

fn random_event(key: usize, random: &mut Rng) -> Listed {
    Listed::random(key, OBJECTS, BEATS, 0.3, random)
}

fn start(random: &mut Rng) -> (Vec<Listed>, Simulation) {
    let events: Vec<_> = (0..random.usize(1..90)).map(|key| random_event(key, random)).collect();
    let game = stage::start(silent_files(&scene(OBJECTS), &table_of(&events)));
    (events, game)
}

/// Adds, removes, replaces or moves a few rows.
fn edit(events: &mut Vec<Listed>, random: &mut Rng) {
    for _ in 0..random.usize(1..4) {
        let removed = (!events.is_empty() && random.u8(..3) > 0).then(|| events.remove(random.usize(..events.len())));
        let added = [None, removed, Some(random_event(random.usize(100..1_000_000_000), random))];
        if let Some(event) = random.choice(added).flatten() {
            events.insert(random.usize(..=events.len()), event);
        }
    }
}

#[track_caller]
fn assert_is_as_scanned(game: &Game, list: &DrawList, events: &[Listed], position: SongTime, seed: u64) {
    let beat = (position.seconds() + 1e-6) * 2.0;
    for object in 0..OBJECTS {
        let (look, entity) = (scan(events, object, beat), entity_named(game, &format!("star{object}")));
        let item = list.items.iter().find(|item| item.entity == entity);
        let parts = |Transform { x_axis, y_axis, origin }| [x_axis, y_axis, origin].map(|it| [it.x, it.y]).concat();
        let agrees = item.map_or(look.opacity < 0.002, |item| {
            parts(item.transform).iter().zip(parts(look.transform)).all(|(one, other)| (one - other).abs() < 5e-3)
                && item.color.0.iter().zip(look.color).all(|(&one, other)| (f64::from(one) - other).abs() < 2.0)
                && (f64::from(item.color.0[3]) - look.opacity * 255.0).abs() < 1.0
                && (f64::from(item.radius) - look.radius).abs() < 1e-3
        });
        assert!(agrees, "seed {seed}, object {object}, beat {beat}: {item:?} is not {look:?}");
    }
}

#[test]
fn scrubbing_to_and_fro_through_edits_gives_what_the_scan_does() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let (mut events, mut files) = start(random);
        let mut preview = files.with(|_, outside| Game::preview(stage::registry(), Setup::default(), outside));
        let unscrubbed = files.with(|_, outside| preview.draw_world(Default::default(), outside).clone());
        for _ in 0..40 {
            // Half of these are on the beats that events start and end on.
            let position = SongTime::from_seconds(f64::from(random.u32(..(BEATS + 5) * 8)) / 16.0);
            files.with(|_, outside| preview.scrub(Some(position), outside));
            if random.u8(..4) == 0 {
                edit(&mut events, random);
                files.save_file(EVENTS, &table_of(&events));
                files.with(|_, outside| preview.follow(outside));
            }
            let list = files.with(|_, outside| preview.draw_world(Default::default(), outside).clone());
            assert_is_as_scanned(&preview, &list, &events, position, seed);
        }
        assert_eq!(preview.problems().count(), 0, "seed {seed}");
        files.with(|_, outside| preview.scrub(None, outside));
        assert_eq!(files.with(|_, outside| preview.draw_world(Default::default(), outside).clone()), unscrubbed);
    }
}

#[test]
fn playing_through_edits_gives_what_the_scan_does_and_so_does_each_rewind() {
    for seed in 100..112 {
        let random = &mut Rng::with_seed(seed);
        let (mut events, mut game) = start(random);
        game.playback.game.keep_snapshots_every(25);
        let mut pictures = Vec::new();
        for step in 0..BEATS as usize * 30 {
            if random.u8(..40) == 0 {
                edit(&mut events, random);
                game.save_file(EVENTS, &table_of(&events));
            }
            let moment = beatwright_runtime::time_of_step(step).0;
            game.frame_at(moment);
            let list = game.draw();
            assert_is_as_scanned(&game.playback.game, &list, &events, SongTime(moment), seed);
            pictures.push(list);
        }
        for step in (0..15).map(|_| random.usize(..pictures.len())) {
            game.with(|playback, outside| playback.seek(step + 1, outside));
            assert_eq!(game.draw(), pictures[step], "seed {seed}, step {step}");
        }
    }
}
