//! Editing a scene of 10,000 entities, beside one of 100.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Instant;

use beatwright_editor::Offscreen;
use beatwright_platform::disk::Threads;
use beatwright_plugin::vec2;
use beatwright_project::{Project, SaveData};
use beatwright_session::Call;
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::files_of;

use crate::figures::{heading, median, millis, quantile, row};

const SIZES: [usize; 2] = [100, 10_000];
const COLUMNS: [&str; 4] = ["While", "100 entities, ms", "10,000 entities, ms", "10,000, 99th percentile, ms"];

/// Sprites side by side over the game's frame, all in view and all listed in the Hierarchy.
fn scene(entities: usize) -> String {
    let (side, mut text) = (entities.isqrt(), "format = 1\n".to_owned());
    let (width, height) = (16.0 / side as f32, 9.0 / side as f32);
    for index in 0..entities {
        let (x, y) = (((index % side) as f32 + 0.5) * width - 8.0, ((index / side) as f32 + 0.5) * height - 4.5);
        let entity = format!("entities.{index:012x}");
        let sprite =
            format!("size = [{:.3}, {:.3}]\ncolor = \"#{:06x}\"", width * 0.8, height * 0.8, 0x40_4040 + index * 997);
        writeln!(text, "\n[{entity}]\nname = \"Tile {index}\"\nposition = [{x:.3}, {y:.3}]\n\n[{entity}.components.\"basics.sprite\"]\n{sprite}")
            .expect("memory is never full");
    }
    text
}

/// Gives the seconds until its first frame too.
fn open(entities: usize) -> (Offscreen, f64) {
    let files = files_of("empty", &[("Scenes/Main.scene", &scene(entities))]);
    let mut editor = Offscreen::new(shared_plugins(), egui::vec2(1280.0, 800.0));
    let start = Instant::now();
    let project = Project::open(files, Arc::new(Threads)).expect("the project opens");
    editor.session().open(project, SaveData::default()).expect("no other project is open");
    editor.frame(Vec::new());
    (editor, start.elapsed().as_secs_f64())
}

fn send(editors: &mut [Offscreen; 2], call: &Call) {
    editors.iter_mut().for_each(|editor| editor.session().run(call.clone()).expect("the call is made"));
}

/// Times a call with the frame that shows it. The editors take turns, so that a busy moment slows both.
fn compare(name: &str, editors: &mut [Offscreen; 2], rounds: usize, call: impl Fn(f32) -> Call) {
    let mut seconds = [Vec::new(), Vec::new()];
    for round in 0..rounds {
        for (editor, seconds) in editors.iter_mut().zip(&mut seconds) {
            let start = Instant::now();
            editor.session().run(call((round + 1) as f32 / rounds as f32)).expect("the call is made");
            editor.frame(Vec::new());
            seconds.push(start.elapsed().as_secs_f64());
            editor.session().workspace().expect("a project is open").project.flush();
        }
    }
    row(name, [median(&seconds[0]), median(&seconds[1]), quantile(&seconds[1], 0.99)].map(millis));
}

pub fn run(frames: usize) {
    let [(small, small_opening), (large, large_opening)] = SIZES.map(open);
    let (editors, edits) = (&mut [small, large], frames.div_ceil(5));
    heading("A call and the whole editor's frame at 1280x800, laid out and tessellated:", &COLUMNS);
    row("Opening, once", [millis(small_opening), millis(large_opening), String::new()]);
    compare("Panning", editors, frames, |share| Call::to("Scene.Pan").with("by", vec2(0.01 * (0.5 - share), 0.0)));
    compare("Clicking", editors, frames, |share| Call::to("Scene.Click").with("at", vec2(share * 14.0 - 7.0, 0.45)));
    let drag = |share: f32| Call::to("Scene.Drag").with("to", vec2(share, share));
    let grab = |editors: &mut [Offscreen; 2]| {
        for editor in editors {
            editor.frame(Vec::new());
            let selection = editor.session().workspace().and_then(|open| open.scene_view().selection());
            let pivot: beatwright_plugin::Vec2 = selection.expect("something is selected").pivot().into();
            editor.session().run(Call::to("Scene.Grab").with("at", pivot)).expect("the drag begins");
        }
    };
    send(editors, &Call::to("Hierarchy.Select").with("entity", "Tile 55"));
    grab(editors);
    compare("Dragging one", editors, frames, drag);
    send(editors, &Call::to("Scene.Release"));
    let turn = |share| Call::to("Inspector.Set").with("setting", "Rotation").with("value", f64::from(share * 90.0));
    compare("Dragging a number in the Inspector", editors, edits, |share| turn(share).with("dragging", share < 1.0));
    compare("Duplicating one", editors, edits, |_| Call::to("Hierarchy.Duplicate"));
    compare("Undoing that", editors, edits, |_| Call::to("Edit.Undo"));
    send(editors, &Call::to("Hierarchy.SelectAll"));
    grab(editors);
    compare("Dragging all", editors, frames, drag);
    compare("Letting all go, once", editors, 1, |_| Call::to("Scene.Release"));
}
