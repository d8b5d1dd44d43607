//! The examples of the manual, and the script that a new file starts as.

use beatwright_project::Files;
use beatwright_tests::simulation::{Simulation, files_of};

use super::*;

#[test]
fn each_example_prints_what_its_comments_say() {
    let examples: Vec<_> = include_str!("../../../docs/scripts.md").split("```rhai").skip(1).collect();
    assert!(examples.len() >= 7);
    let scene = String::from_utf8(files_of("lanes", &[]).read(SCENE).unwrap()).unwrap() + &scripted("Actor", "");
    for example in examples.into_iter().map(|rest| rest.split("```").next().unwrap()) {
        let mut game = Simulation::new(files_of("lanes", &[(SCENE, &scene), (SCRIPT, example)]), &[]);
        game.playback.game.autoplay = true;
        game.run_until(6.0);
        game.draw();
        assert_eq!(game.problems(), [""; 0], "{example}");
        let promised: Vec<_> = example.lines().filter_map(|line| Some(line.split_once("; // ")?.1)).collect();
        let kept = promised.iter().all(|line| printed(&game).contains(line));
        assert!(kept && !promised.is_empty(), "{example} printed {:?}", printed(&game));
    }
}

#[test]
fn a_new_script_counts_presses_on_the_beat() {
    let mut game = Simulation::new(files(include_str!("../../../plugins/scripting/starter.rhai"), ""), &[]);
    for down in [0.52, 0.75, 0.98] {
        game.press("E", down, down + 0.05);
    }
    game.run_until(1.2);
    assert_prints(&game, &["hit 1", "hit 2"]);
    assert_eq!(game.texts(), ["2"]);
}
