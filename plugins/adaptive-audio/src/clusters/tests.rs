use beatwright_kit::Rig;
use beatwright_plugin::{Field, Value, Vec2, vec2};

use super::*;

const LIKENESS: Likeness = Likeness { reach: 1.5, tolerance: 1.0 };
const KEEPING: Keeping = Keeping { steps: 9, start_radius: 0.5, growth: 0.03, most_radius: 3.0 };

/// Things spread evenly over a disc, by the golden angle.
fn disc(center: Vec2, radius: f32, count: usize, velocity: Vec2) -> Vec<(Vec2, Vec2)> {
    let thing = |index: usize| {
        let offset =
            glam::Vec2::from_angle(index as f32 * 2.399_963) * radius * ((index as f32 + 0.5) / count as f32).sqrt();
        ((glam::Vec2::from(center) + offset).into(), velocity)
    };
    (0..count).map(thing).collect()
}

fn gathered(things: &[(Vec2, Vec2)]) -> Flocks {
    let mut flocks = Flocks::default();
    (0..5).for_each(|_| flocks.gather(things.iter().copied(), LIKENESS));
    flocks
}

#[test]
fn a_flock_has_its_things_count_speed_and_density_however_far_out_it_is() {
    for center in [vec2(0.0, 0.0), vec2(-5000.0, 3000.0)] {
        let [flock] = &gathered(&disc(center, 1.0, 314, vec2(3.0, -4.0))).all[..] else { panic!("one flock") };
        assert_eq!(flock.count, 314);
        assert!((flock.speed - 5.0).abs() < 1e-3 && (flock.radius - 1.0).abs() < 0.01, "{flock:?}");
        assert!((flock.density() - 100.0).abs() < 2.0 && (flock.center.x - center.x).abs() < 0.01, "{flock:?}");
    }
}

#[test]
fn things_in_one_place_are_told_apart_by_how_they_move() {
    let things = [(10, vec2(0.0, 0.0)), (20, vec2(4.0, 0.0)), (30, vec2(-4.0, 0.0)), (40, vec2(-4.5, 0.3))];
    let flocks = gathered(&things.map(|(count, velocity)| disc(vec2(0.0, 0.0), 0.5, count, velocity)).concat());
    assert_eq!(Vec::from_iter(flocks.all.iter().map(|flock| flock.count)), [10, 20, 70]);
}

#[test]
fn a_flock_keeps_its_identity_as_it_flies() {
    let mut flocks = gathered(&disc(vec2(0.0, 0.0), 0.8, 50, vec2(12.0, 0.0)));
    let id = flocks.all[0].id;
    for step in 0..300 {
        flocks.gather(disc(vec2(step as f32 * 0.2, 0.0), 0.8, 50, vec2(12.0, 0.0)).into_iter(), LIKENESS);
        assert_eq!(Vec::from_iter(flocks.all.iter().map(|flock| flock.id)), [id], "step {step}");
    }
}

#[test]
fn every_proper_thing_is_in_exactly_one_flock_and_two_runs_agree() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut runs = [Flocks::default(), Flocks::default()];
    for _ in 0..40 {
        let (count, spread) = (random.usize(..300), 10_f32.powf(random.f32() * 4.0 - 1.0));
        let mut point = |size: f32| vec2((random.f32() - 0.5) * size, (random.f32() - 0.5) * size);
        let mut things = Vec::from_iter((0..count).map(|_| (point(spread), point(12.0))));
        things.extend([(vec2(f32::NAN, 0.0), vec2(0.0, 0.0)), (vec2(0.0, 0.0), vec2(0.0, f32::INFINITY))]);
        runs.iter_mut().for_each(|flocks| flocks.gather(things.iter().copied(), LIKENESS));
        assert_eq!(runs[0].all.iter().map(|flock| flock.count as usize).sum::<usize>(), count);
        assert!(runs[0].all.is_sorted_by_key(|flock| flock.id));
        assert!(runs[0].all.iter().all(|flock| flock.radius <= 3.0 * LIKENESS.reach && flock.density().is_finite()));
        assert_eq!(runs[0], runs[1]);
    }
}

#[test]
fn a_splash_grows_with_its_count_and_ends_when_its_last_collision_is_forgotten() {
    let mut splashes = Splashes::default();
    let burst = (0..20).map(|index| (vec2(0.0, 0.0), index < 5));
    splashes.gather(burst.chain([(vec2(1.0, 0.0), false), (vec2(5.0, 0.0), true)]), KEEPING);
    let [near, far] = &splashes.all[..] else { panic!("{splashes:?}") };
    // The one that is a unit away is within the circle only because that has grown.
    assert_eq!((near.count, near.player_share(), far.count, far.player_share()), (21, 5.0 / 21.0, 1, 1.0));
    assert!((near.radius - 1.13).abs() < 1e-5);
    (0..8).for_each(|_| splashes.gather(std::iter::empty(), KEEPING));
    assert_eq!(splashes.all.len(), 2);
    splashes.gather(std::iter::empty(), KEEPING);
    assert_eq!(splashes.all, []);
}

const EVENT: &str = "format = 1\nfade_out = 0.5\nparameters.Count = { max = 100, smoothing = 0 }
[layers.Rush]\nsound = 'Rush.wav'\nvolume_by.Count = [[0, 0], [100, 1]]";

fn rig(component: &str) -> Rig {
    let mut rig = Rig::new(crate::plugin(), component);
    rig.sound("Rush.wav", 2.0).file("Rush.sound", EVENT).set("Event", "Rush.sound");
    rig
}

fn add_things(rig: &mut Rig, kind: &str, things: Vec<(Vec2, Vec2)>) {
    let (points, velocities): (Vec<_>, Vec<_>) = things.into_iter().unzip();
    let outputs = [("Cluster Kind", kind.into()), ("Points", points.to_value()), ("Velocities", velocities.to_value())];
    rig.entity("Things", &outputs);
}

/// The counts that the voices that have not ended stand for, from the least.
fn heard(rig: &Rig) -> Vec<u32> {
    let voices = rig.voices().iter().filter(|voice| voice.ends.is_none());
    let mut counts = Vec::from_iter(voices.map(|voice| (voice.tone.volume * 100.0).round() as u32));
    counts.sort_unstable();
    counts
}

#[test]
fn the_five_largest_clusters_that_pass_the_filters_sound_and_one_that_is_outranked_fades() {
    let (mut rig, falling) = (rig("Cluster Sound"), vec2(0.0, -5.0));
    for (index, count) in [10, 20, 30, 40, 50, 60].into_iter().enumerate() {
        add_things(&mut rig, "water", disc(vec2(index as f32 * 3.0 - 7.5, 3.0), 0.3, count, falling));
    }
    add_things(&mut rig, "Water", disc(vec2(30.0, 0.0), 0.3, 91, falling));
    add_things(&mut rig, "Water", disc(vec2(0.0, 0.0), 0.3, 92, vec2(0.1, 0.0)));
    add_things(&mut rig, "Lava", disc(vec2(4.0, 0.0), 0.3, 93, falling));
    rig.run_for(1.0);
    assert_eq!((heard(&rig), rig.number("Clusters")), (vec![20, 30, 40, 50, 60], 8.0));

    // One that is only a little larger does not unseat one that is sounding.
    add_things(&mut rig, "Water", disc(vec2(-6.0, -3.0), 0.3, 22, falling));
    assert_eq!(heard(rig.run_for(1.0)), [20, 30, 40, 50, 60]);
    add_things(&mut rig, "Water", disc(vec2(6.0, -3.0), 0.3, 80, falling));
    assert_eq!(heard(rig.run_for(0.25)), [10, 30, 40, 50, 60, 80]);
    assert_eq!((heard(rig.run_for(0.3)), rig.number("Sounds Started")), (vec![30, 40, 50, 60, 80], 6.0));
    assert!(rig.voices().last().is_some_and(|voice| voice.tone.pan > 0.5));
}

#[test]
fn messages_are_collisions_that_are_kept_for_a_moment() {
    let mut rig = rig("Collision Sound");
    rig.set("Hit Message", vec!["Thud".to_owned()].to_value())
        .set("Player Hit Message", vec!["Ouch".to_owned()].to_value());
    rig.send("Thud", vec![vec2(2.0, 0.0); 3].to_value())
        .send("Ouch", vec2(2.1, 0.0))
        .send("Other", Value::Empty)
        .step();
    assert_eq!((rig.number("Kept"), rig.number("Player Share"), heard(&rig)), (4.0, 0.25, vec![4]));
    assert_eq!(rig.run_for(0.14).number("Clusters"), 1.0);
    assert_eq!(rig.step().number("Clusters"), 0.0);
    assert_eq!(heard(rig.run_for(0.6)), [0; 0]);
}

#[test]
fn a_parameter_that_no_cluster_feeds_is_named() {
    let mut rig = rig("Collision Sound");
    rig.file("Rush.sound", "format = 1\nparameters.Sped = {}\nparameters.player_share = {}");
    assert!(matches!(&rig.problems()[..], [only] if only.text.contains("Sped never changes")));
}
