//! The test kit.

use beatwright_kit::Rig;
use beatwright_plugin::{Behavior, Component, Context, EntityId, PluginBuilder, Value, vec2};
use beatwright_project::PlayerSetting;
use beatwright_tests::simulation::Simulation;

use crate::engine::stage::{LANES, SONG, SONG_SECONDS, files};

#[test]
fn the_rig_judges_random_presses_as_the_engine_does() {
    const KEYS: [&str; 4] = ["D", "F", "J", "K"];
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let notes = Vec::from_iter((2..10).map(|beat| (beat, random.usize(1..=4), ["0", "0.5"][random.usize(..2)])));
        let rows = notes.iter().map(|(beat, lane, hold)| format!("Beat = {beat}, Lane = {lane}, Hold = {hold}"));
        let lines = notes.iter().map(|(beat, lane, hold)| format!("{beat} | {lane} | {hold}"));
        let (rows, lines) = (Vec::from_iter(rows), Vec::from_iter(lines));
        let mut game = Simulation::new(files(&Vec::from_iter(rows.iter().map(String::as_str)), ""), &[]);
        let mut rig = Rig::new(beatwright_rhythm::plugin(), LANES);
        rig.table("Song", &Vec::from_iter(["Beat | Lane | Hold"].into_iter().chain(lines.iter().map(String::as_str))));
        rig.sound(SONG, SONG_SECONDS).set("Song", SONG);

        let offset = f64::from(random.i32(-60..60));
        game.saves.set_setting(PlayerSetting::AudioOffset, offset);
        rig.player_setting("AudioOffset", offset);
        for (beat, lane, _) in notes {
            let down = f64::from(beat * 500 + random.i32(-160..160)) / 1000.0;
            let up = down + f64::from(random.i32(1..170)) / 1000.0;
            game.press(KEYS[lane - 1], down, up);
            rig.hold(&format!("Lane{lane}"), down, up);
        }
        game.run_until(7.0);
        rig.run_for(7.0);

        let of_lanes = |name: &str| !["Beat", "Bar"].contains(&name);
        let real = game.playback.game.log().messages.iter().filter(|message| of_lanes(&message.name));
        let told = |message: &beatwright_plugin::Message| (message.time, message.name.clone(), message.data.clone());
        assert_eq!(Vec::from_iter(rig.messages().iter().map(told)), Vec::from_iter(real.map(told)), "seed {seed}");
        assert_eq!(rig.count("Song Complete"), 1);
        for output in ["Score", "Best Combo", "Accuracy", "Best"] {
            assert_eq!(rig.output(output), game.output(LANES, output), "{output}, seed {seed}");
        }
    }
}

#[test]
fn autoplay_and_a_pause_leave_every_note_perfect() {
    let mut rig = Rig::new(beatwright_rhythm::plugin(), LANES);
    rig.table("Chart", &["Beat | Lane", "2 | 1", "4 1/3 | 2"]).set("Chart", "Chart").autoplay().run_for(1.5);
    rig.pause(true).run_for(5.0);
    assert_eq!(rig.number("Played"), 1.0);
    rig.pause(false).run_until("Song Complete");
    assert_eq!((rig.number("Score"), rig.timings()), (600.0, vec![0.0, 0.0]));
}

#[derive(Component)]
struct Meddler {
    #[setting]
    target: EntityId,
    #[output]
    heard: i64,
    #[cache]
    forgotten: i64,
}

impl Behavior for Meddler {
    fn step(&mut self, game: &Context<'_>) {
        if game.messages("Go", EntityId::NONE).next().is_some() {
            game.call(self.target, "Hurt", &game.output(self.target, "Health"));
            game.set_position(self.target, vec2(1.0, 2.0));
            game.save("Seen", true);
        }
        self.forgotten += game.messages("Count", EntityId::NONE).count() as i64;
        self.heard = self.forgotten;
        assert!(game.messages("Break", EntityId::NONE).next().is_none(), "on purpose");
    }
}

fn meddler() -> Rig {
    Rig::new(PluginBuilder::new("test", "Test", "1.0.0").component::<Meddler>().export(), "Meddler")
}

#[test]
fn what_a_component_does_to_others_is_recorded() {
    let mut rig = meddler();
    let enemy = rig.entity("Enemy", &[("Health", 3_i64.into())]);
    rig.set("Target", enemy).send("Go", Value::Empty).run_for(0.1);
    let [call] = rig.calls() else { panic!("{:?}", rig.calls()) };
    assert_eq!((call.entity, call.action.as_str(), call.argument.integer()), (enemy, "Hurt", Some(3)));
    assert_eq!((rig.pose(enemy).unwrap().position, rig.saved("Seen")), (vec2(1.0, 2.0), true.into()));
}

#[test]
#[should_panic(expected = "once it has been saved and rebuilt: Heard is")]
fn state_that_is_kept_in_a_cache_fails_the_test() {
    meddler().send("Count", Value::Empty).run_for(0.1);
}

#[test]
#[should_panic(expected = "on purpose")]
fn a_panic_fails_the_test() {
    meddler().send("Break", Value::Empty).step();
}

#[test]
#[should_panic(expected = "there is no setting \"target\"; there are: Target")]
fn a_wrong_name_lists_the_right_ones() {
    meddler().set("target", EntityId::NONE);
}
