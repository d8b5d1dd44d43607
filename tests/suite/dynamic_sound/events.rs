//! Parameters that are fed by outputs, messages and scripts, and clusters of a designer's own entities.

use beatwright_tests::simulation::{Simulation, files_of};

use super::{SCENE, TEMPLATE, between, hertz, loudness};

/// A steady 220 Hz.
const TONE: &str = "format = 1\nloop = true\ntempo = 20\nsections.a.sub = 'A3 - - -'\n";
const SIREN: &str = "format = 1
parameters.Height = { smoothing = 0.1 }
layers.Tone = { sound = 'Sounds/Tone.tune', pitch_by.Height = [[0, 0], [1, 12]] }
";

fn game(entities: &str, script: &str) -> Simulation {
    let scene = format!("format = 1\n{entities}");
    let files =
        [(SCENE, &*scene), ("Sounds/Tone.tune", TONE), ("Sounds/Siren.sound", SIREN), ("Scripts/It.rhai", script)];
    let mut game = Simulation::new(files_of(TEMPLATE, &files), &[]);
    game.recording = Some(Vec::new());
    game
}

fn siren(settings: &str) -> String {
    format!("[entities.siren.components.'adaptive_audio.sound_event']\nevent = 'Sounds/Siren.sound'\n{settings}\n")
}

const SCRIPT: &str = "[entities.siren.components.'scripting.script']\nfile = 'Scripts/It.rhai'\n";

#[track_caller]
fn assert_pitch(game: &Simulation, from: f64, expected: f32) {
    let heard = hertz(between(&game.recording, from, from + 0.5));
    assert!((heard - expected).abs() < 3.0, "{heard} Hz at {from} s; {:?}", game.problems());
}

#[test]
fn a_message_an_action_and_a_setting_each_set_a_parameter_and_the_latest_wins() {
    let script = r#"fn step() {
        let now = round(time() * 60.0);
        if now == 60.0 { send("Climbed", 1); }
        if now == 120.0 { me().act("Set Height", 0); }
        if now == 180.0 { me().set("Height Value", 0.25); }
    }"#;
    let mut game = game(&(siren("height_value = 0.5\nheight_message = 'Climbed'") + SCRIPT), script);
    game.run_until(4.0);
    for (from, expected) in [(0.4, 311.1), (1.4, 440.0), (2.4, 220.0), (3.4, 261.6)] {
        assert_pitch(&game, from, expected);
    }
}

#[test]
fn progress_to_a_goal_is_heard_and_never_goes_back_on_a_detour() {
    let script = "fn step(seconds) {
        let way = if time() < 1.0 { 5.0 } else if time() < 2.0 { -5.0 } else { 10.0 };
        me().move_to(min(me().position.x + way * seconds, 10.0), 0);
    }";
    let goal = "[entities.siren.components.'adaptive_audio.goal_progress']\ngoal = 'goal'\narrives_within = 0
[entities.goal]\nposition = [10, 0]";
    let mut game = game(&(siren("height_output = 'Progress'") + SCRIPT + goal), script);
    let progress = Vec::from_iter((1..=40).map(|tenth| {
        game.run_until(f64::from(tenth) / 10.0);
        game.number("siren", "Progress")
    }));
    assert!(
        progress.is_sorted() && (progress[19] - 0.5).abs() < 0.01 && (progress[24] - 0.75).abs() < 0.02,
        "{progress:?}"
    );
    assert_pitch(&game, 1.4, 311.0);
    assert_pitch(&game, 3.4, 440.0);
}

#[test]
fn a_saved_curve_is_heard_at_once_and_a_removed_entity_falls_silent() {
    let mut game = game(&(siren("") + SCRIPT), "fn step() { if time() > 2.0 { me().despawn(); } }");
    game.run_until(1.0);
    game.save_file("Sounds/Siren.sound", &SIREN.replace("[0, 0]", "[0, -12]"));
    game.run_until(3.0);
    assert_pitch(&game, 0.4, 220.0);
    assert_pitch(&game, 1.2, 110.0);
    assert_eq!(loudness(between(&game.recording, 2.3, 3.0)), [0.0; 2]);
}

#[test]
fn things_of_two_characters_never_share_a_cluster_and_others_can_read_each() {
    let member = |(index, owner)| {
        format!("[entities.m{index}.components.'adaptive_audio.cluster_member']\nbelongs_to = '{owner}'\n")
    };
    let members = String::from_iter(["ann", "bob", "bob", "bob", "ann"].into_iter().enumerate().map(member));
    let scene = "[entities.ann]\nname = 'Ann'\n[entities.bob]\nname = 'Bob'
        [entities.siren.components.'adaptive_audio.cluster_sound']\nkind = 'Swarm'\nevent = 'Sounds/Rushing.sound'\n";
    let script = r#"output("Seen", "");
        fn step() {
            let owners = me().output("Cluster Owners");
            if owners.len() == 2 { this.seen = `${owners[0].name} ${me().output("Cluster Counts")} ${owners[1].name}`; }
        }"#;
    let mut game = game(&format!("{scene}{members}{SCRIPT}"), script);
    game.run_until(0.2);
    assert_eq!((game.output("siren", "Seen"), game.problems()), ("Bob [3, 2] Ann".into(), vec![]));
}

#[test]
fn spawned_entities_are_clustered_and_heard_from_their_side() {
    let swarm = "
[entities.ear.components.'adaptive_audio.cluster_sound']\nkind = 'Swarm'\nevent = 'Sounds/Rushing.sound'
[entities.hive]\nposition = [-7, 0]
[entities.hive.components.'basics.spawner']\nspawns = ['bee']\ntotal = 30\ncount = 30\nspacing = [0, 0.02]
[entities.bee]\nhidden = true
[entities.bee.components.'adaptive_audio.cluster_member']
[entities.bee.components.'basics.mover']\ntravel = [4, 0]";
    let mut game = game(swarm, "");
    game.run_until(3.3);
    assert_eq!(["Things", "Clusters", "Sounds Started"].map(|name| game.number("ear", name)), [30.0, 1.0, 1.0]);
    let ([left, right], [later_left, later_right]) =
        (loudness(between(&game.recording, 0.3, 0.8)), loudness(between(&game.recording, 2.9, 3.3)));
    assert!(
        left > 1.3 * right && later_right > 1.3 * later_left && right > 0.001,
        "{left} {right} {later_left} {later_right}"
    );
    game.run_until(6.0);
    assert_eq!(loudness(between(&game.recording, 5.7, 6.0)), [0.0; 2], "out of view");
}
