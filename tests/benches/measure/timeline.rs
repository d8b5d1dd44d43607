//! The Chart panel with up to 500,000 level events under the notes, for 200 objects over two minutes.

use beatwright_editor::Offscreen;
use beatwright_project::Files;
use beatwright_session::Call;
use beatwright_tests::events::{EVENTS, Listed, scene, table_of};
use beatwright_tests::simulation::files_of;
use beatwright_time::Fraction;
use egui::Event;

use crate::chart::{open, timed, wheel};
use crate::figures::{heading, median, millis, quantile, row};

const SCENE: &str = "Scenes/Play.scene";
const OBJECTS: usize = 200;
const BEATS: u32 = 240;
const COLUMNS: [&str; 4] = ["", "500 events", "50,000", "500,000"];
const CALLS: usize = 7;

fn editor_with(count: usize) -> Offscreen {
    let random = &mut fastrand::Rng::with_seed(2);
    let mut events: Vec<_> = (0..count).map(|key| Listed::random(key, OBJECTS, BEATS, 0.01, random)).collect();
    events.sort_by(|one, other| one.beat.total_cmp(&other.beat));
    let files = files_of("lanes", &[(EVENTS, &table_of(&events))]);
    let lanes = String::from_utf8(files.read(SCENE).expect("the template has its scene")).expect("a scene is text");
    files.write(SCENE, (lanes + &scene(OBJECTS)).as_bytes()).expect("memory is never full");
    let mut editor = open(files);
    longest_frame(&mut editor, set("Layer", "Events"));
    let chart = editor.session().workspace().expect("a project is open").chart();
    assert_eq!(chart.edited().map(|layer| layer.strips.counts.0), Some(count));
    editor
}

fn set(property: &str, value: impl Into<beatwright_plugin::Value>) -> Call {
    Call::to("Chart.Set").with("property", property).with("value", value)
}

/// Makes a call as the window does, and runs frames at 60 a second until all that follows from it is done.
fn longest_frame(editor: &mut Offscreen, call: Call) -> f64 {
    let (mut call, mut longest, mut calm) = (Some(call), 0.0_f64, 0);
    while calm < 3 {
        let seconds = timed(|| {
            editor.frame(Vec::new());
            call.take().into_iter().for_each(|call| editor.session().submit(call));
        });
        let session = editor.session();
        assert_eq!(session.refusal(), None);
        let workspace = session.workspace().expect("a project is open");
        let is_busy = session.is_waiting() || workspace.project.is_busy() || workspace.chart().added.is_laying_out();
        (longest, calm) = (longest.max(seconds), if is_busy { 0 } else { calm + 1 });
        std::thread::sleep(std::time::Duration::from_secs_f64((1.0 / 60.0 - seconds).max(0.0)));
    }
    longest
}

/// The editors take turns, so that a busy moment slows them all.
fn moving(name: &str, editors: &mut [Offscreen; 3], frames: usize, frame: impl Fn(&mut Offscreen, usize)) {
    let mut seconds = [const { Vec::new() }; 3];
    for number in 0..frames {
        editors.iter_mut().zip(&mut seconds).for_each(|(editor, all)| all.push(timed(|| frame(editor, number))));
    }
    row(name, seconds.map(|seconds| format!("{} / {}", millis(median(&seconds)), millis(quantile(&seconds, 0.99)))));
}

pub fn run(frames: usize) {
    let mut editors = [500, 50_000, 500_000].map(editor_with);
    let there_and_back = |frame: usize| if frame < frames / 2 { -1.0 } else { 1.0 };
    heading("A frame of the whole editor at 1280x800, laid out and tessellated, median / p99 in ms:", &COLUMNS);
    moving("Scrolling", &mut editors, frames, |editor, frame| {
        _ = editor.frame(vec![wheel(there_and_back(frame) * 40.0)])
    });
    moving("Zooming out a hundredfold and back", &mut editors, frames, |editor, frame| {
        editor.frame(vec![Event::Zoom(100_f32.powf(there_and_back(frame) * 2.0 / frames as f32))]);
    });
    moving("Scrubbing there and back", &mut editors, frames, |editor, frame| {
        let beat = Fraction::new(frame.min(frames - frame) as i64, 3).expect("it is thirds");
        editor.session().submit(set("Playhead", beat));
        editor.frame(Vec::new());
    });

    heading("The longest frame that a call causes, median in ms:", &COLUMNS);
    let calls = |round: i64| {
        let add = Call::to("Chart.AddNote").with("layer", "Events").with("beat", 90 + round).with("lane", "Fade");
        [
            ("Adding an event", add),
            ("Setting its value", Call::to("Chart.SetCell").with("column", "Value").with("value", round as f64 / 20.0)),
            (
                "Dragging its value",
                Call::to("Chart.SetCell").with("column", "Value").with("value", 1.0).with("dragging", true),
            ),
            ("Moving it", Call::to("Chart.Shift").with("beats", 1_i64)),
            ("Repeating it 100 times", Call::to("Chart.Repeat").with("times", 100_i64)),
            ("Undoing that", Call::to("Chart.Undo")),
            ("Selecting a bar", Call::to("Chart.Select").with("from", 40 + round).with("until", 44 + round)),
            ("Searching", set("Search", format!("Star {}", round + 1))),
            ("Ending the search", set("Search", "")),
            ("Unfolding or folding a lane", Call::to("Chart.Unfold").with("lane", "Color")),
            ("Selecting all", Call::to("Chart.Select")),
            ("Selecting none", Call::to("Chart.Deselect")),
        ]
    };
    let rounds = editors.each_mut().map(|editor| {
        Vec::from_iter((0..CALLS as i64).map(|round| calls(round).map(|(_, call)| longest_frame(editor, call))))
    });
    for (index, (name, _)) in calls(0).into_iter().enumerate() {
        row(name, rounds.each_ref().map(|rounds| millis(median(&Vec::from_iter(rounds.iter().map(|all| all[index]))))));
    }
}
