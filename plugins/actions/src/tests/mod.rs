mod files;
mod hitboxes;
mod moving;
mod panel;
mod slide;
mod triggers;

use beatwright_kit::Rig;
use beatwright_plugin::{Value, vec2};

const PATH: &str = "Test.actions";
/// Takes lines 1 to 9.
const HEAD: &str = "format = 1\n[sheet]\ncolumns = 8\n[sprites]\nIdle = { cells = 1 }\nMove = { cells = '1-6' }\n\
                    Next = { cells = '1-6' }\n[actions.Idle]\nsteer = 5\n";

/// An actor of a file, standing on a wide floor unless `is_falling`. It has taken its first step.
fn actor_of(text: &str, is_falling: bool) -> Rig {
    let mut rig = Rig::new(crate::plugin(), "Actor");
    if !is_falling {
        rig.entity("Floor", &[("Terrain Box", vec2(1000.0, 1.0).into())]);
    }
    rig.file(PATH, text).set("Actions", PATH).step();
    rig
}

/// One on the floor, with these actions after `Idle`.
fn actor(actions: &str) -> Rig {
    let mut rig = actor_of(&format!("{HEAD}{actions}"), false);
    assert_eq!(rig.problems(), []);
    rig
}

fn point(rig: &mut Rig, output: &str) -> glam::Vec2 {
    let Value::Vec2(point) = rig.output(output) else { panic!("{output} is no point") };
    point.into()
}

/// An output after each of so many steps, with runs written as `Idle x3`.
fn runs(rig: &mut Rig, output: &str, steps: usize) -> String {
    let values = Vec::from_iter((0..steps).map(|_| rig.step().output(output).to_string()));
    Vec::from_iter(values.chunk_by(|one, next| one == next).map(|run| format!("{} x{}", run[0], run.len()))).join(", ")
}
