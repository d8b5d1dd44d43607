//! The Chart panel with 50,000 notes on a 10-minute song, beside 500 notes on a 2-minute one.

use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beatwright_editor::Offscreen;
use beatwright_platform::disk::Threads;
use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{Behavior, Component, Context, PluginBuilder, TableLanes, Timeline, TimelineLane};
use beatwright_project::{Files, MemoryFiles, Project, SaveData};
use beatwright_runtime::Registry;
use beatwright_session::Call;
use beatwright_tests::program::{plugins, shared_plugins};
use beatwright_tests::simulation::{chart, files_of};
use beatwright_time::Fraction;
use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, pos2, vec2};

use crate::figures::{heading, median, millis, quantile, row};

const SCENE: &str = "Scenes/Play.scene";
const CHART: &str = "Tables/Long.table";
const SONG: &str = "Music/Long.wav";
/// Over the Chart panel's lanes in the first layout.
const POINTER: Pos2 = pos2(600.0, 640.0);
const SMALL: &str = "500 notes, ms";
const LARGE: &str = "50,000 notes, ms";
const EDITS: i64 = 41;

/// Noise that swells on every beat, so that there is a waveform to draw.
fn song(seconds: u32) -> Vec<u8> {
    const RATE: u32 = 44_100;
    let spec =
        hound::WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let (mut bytes, mut rng) = (Cursor::new(Vec::new()), fastrand::Rng::with_seed(1));
    let mut writer = hound::WavWriter::new(&mut bytes, spec).expect("memory is never full");
    for sample in 0..seconds * RATE * 2 {
        let loudness = ((RATE - sample % RATE) / 2) as i16;
        writer.write_sample(rng.i16(-loudness..=loudness)).expect("memory is never full");
    }
    writer.finalize().expect("memory is never full");
    bytes.into_inner()
}

fn with_song(seconds: u32) -> Arc<MemoryFiles> {
    let files = files_of("lanes", &[]);
    files.write(SONG, &song(seconds)).expect("memory is never full");
    files
}

/// A project whose scene plays so many notes, lane after lane, with so many a beat.
fn with_chart(seconds: u32, notes: i64, per_beat: i64) -> Arc<MemoryFiles> {
    let files = with_song(seconds);
    let cells = |note: i64| {
        let beat = Fraction::new(note, per_beat).expect("there are some notes a beat");
        format!("Beat = \"{beat}\", Lane = {}, Difficulty = \"Normal\"", note % 4 + 1)
    };
    let rows: Vec<_> = (0..notes).map(cells).collect();
    let scene = String::from_utf8(files.read(SCENE).expect("the template has its scene")).expect("a scene is text");
    let table = chart(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    for (path, text) in [(SCENE, scene.replace("Music/Groove.tune", SONG)), (CHART, table)] {
        files.write(path, text.as_bytes()).expect("memory is never full");
    }
    files
}

pub fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Runs frames until the song is drawn, and gives the seconds of each.
fn frames_until_ready(editor: &mut Offscreen) -> Vec<f64> {
    let mut frames = Vec::new();
    loop {
        frames.push(timed(|| _ = editor.frame(vec![Event::PointerMoved(POINTER)])));
        let chart = editor.session().workspace().expect("a project is open").chart();
        if chart.song.analysis().is_some() && !chart.is_awaiting_song() && frames.len() > 10 {
            return frames;
        }
        std::thread::sleep(Duration::from_millis(16));
    }
}

pub fn open(files: Arc<MemoryFiles>) -> Offscreen {
    open_with(shared_plugins(), files)
}

fn open_with(plugins: Rc<Registry>, files: Arc<MemoryFiles>) -> Offscreen {
    let mut editor = Offscreen::new(plugins, vec2(1280.0, 800.0));
    let project = Project::open(files, Arc::new(Threads)).expect("the project opens");
    editor.session().open(project, SaveData::default()).expect("no other project is open");
    frames_until_ready(&mut editor);
    editor
}

pub fn wheel(points: f32) -> Event {
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
    Event::MouseWheel { unit, delta: vec2(0.0, points), phase, modifiers, source: MouseWheelSource::Wheel }
}

/// The editors take turns, so that a busy moment slows both.
fn compare(name: &str, editors: &mut [Offscreen; 2], frames: usize, event: impl Fn(usize) -> Event) {
    let (mut seconds, mut pictures) = ([Vec::new(), Vec::new()], std::collections::HashSet::new());
    for frame in 0..frames {
        for (editor, seconds) in editors.iter_mut().zip(&mut seconds) {
            let mut drawn = Vec::new();
            seconds.push(timed(|| drawn = editor.frame(vec![event(frame)])));
            let meshes = drawn.iter().filter_map(|drawn| match &drawn.primitive {
                egui::epaint::Primitive::Mesh(mesh) => Some(mesh.vertices.len()),
                egui::epaint::Primitive::Callback(_) => None,
            });
            pictures.insert(meshes.sum::<usize>());
        }
    }
    assert!(frames < 50 || pictures.len() > 4, "{name}: the view did not move");
    let [small, large] = seconds.each_ref().map(|seconds| median(seconds));
    row(name, [millis(small), millis(large), format!("{:.2}", large / small), millis(quantile(&seconds[1], 0.99))]);
}

/// The median seconds of adding a note in the middle, of moving it, and of undoing.
fn edits(editor: &mut Offscreen, layer: &str) -> [f64; 3] {
    let mut seconds = [Vec::new(), Vec::new(), Vec::new()];
    for edit in 0..EDITS {
        let at = |command| Call::to(command).with("layer", layer).with("beat", 100 + edit).with("lane", 2_i64);
        let calls = [at("Chart.AddNote"), at("Chart.MoveNote").with("to_lane", 4_i64), Call::to("Chart.Undo")];
        for (call, seconds) in calls.into_iter().zip(&mut seconds) {
            seconds.push(timed(|| editor.session().run(call).expect("the edit is made")));
            editor.frame(Vec::new());
            editor.session().workspace().expect("a project is open").project.flush();
        }
    }
    seconds.map(|seconds| median(&seconds))
}

fn compare_moving(caption: &str, editors: &mut [Offscreen; 2], frames: usize) {
    heading(caption, &["While", SMALL, LARGE, "Ratio", "50,000, 99th percentile, ms"]);
    let there_and_back = |frame: usize| if frame < frames / 2 { -1.0 } else { 1.0 };
    compare("Scrolling", editors, frames, |frame| wheel(there_and_back(frame) * 40.0));
    let zoom = |frame| Event::Zoom(100_f32.powf(there_and_back(frame) * 2.0 / frames as f32));
    compare("Zooming out a hundredfold and back", editors, frames, zoom);
}

fn compare_edits(caption: &str, editors: &mut [Offscreen; 2], layer: &str) {
    heading(caption, &["Edit", SMALL, LARGE]);
    let [small, large] = editors.each_mut().map(|editor| edits(editor, layer));
    for (index, name) in ["Adding a note", "Moving a note", "Undoing"].into_iter().enumerate() {
        row(name, [millis(small[index]), millis(large[index])]);
    }
}

/// Shows the table `Long` under the notes, with a label on each row.
#[derive(Component)]
struct Events {}

impl Behavior for Events {
    fn prepare(&mut self, game: &Context<'_>) {
        let events = TableLanes {
            name: "Events".into(),
            table: CHART.into(),
            beat_column: "Beat".into(),
            lane_column: "Lane".into(),
            lanes: vec![TimelineLane::default(); 4],
            label_columns: vec!["Difficulty".into()],
            ..TableLanes::default()
        };
        game.describe_timeline(&Timeline { table_lanes: vec![events], ..Timeline::default() });
    }
}

/// The template's own chart, with the long one's rows as added lanes.
fn with_added_lanes(files: Arc<MemoryFiles>) -> Offscreen {
    let scene = std::fs::read_to_string(beatwright_tests::program::template("lanes").join(SCENE)).expect("it is there");
    let scene = scene + "\n[entities.events]\nname = 'Events'\n[entities.events.components.'events.events']\n";
    files.write(SCENE, scene.as_bytes()).expect("memory is never full");
    let mut registry = plugins();
    registry
        .add(None, LoadedPlugin::linked(PluginBuilder::new("events", "Events", "1").component::<Events>().export()));
    open_with(Rc::new(registry), files)
}

pub fn run(frames: usize) {
    let mut editors = [with_chart(125, 500, 2), with_chart(600, 50_000, 48)].map(open);
    compare_moving("The median frame of the whole editor at 1280x800, laid out and tessellated:", &mut editors, frames);

    compare_edits("From a call to the timeline having it:", &mut editors, "Notes");

    // The Game view draws every note on its lanes, so this tells its share from the timeline's.
    for editor in &mut editors {
        let select = Call::to("Hierarchy.Select").with("entity", "Note Lanes");
        let other_song = Call::to("Inspector.Set").with("component", "rhythm.note_lanes").with("setting", "Song");
        for call in [select, other_song.with("value", "Music/Groove.tune")] {
            editor.session().run(call).expect("the lanes take another song");
        }
        frames_until_ready(editor);
        assert_eq!(editor.session().workspace().expect("a project is open").chart().path, CHART);
    }
    compare_moving("The same frame, while both Game views show the template's own chart:", &mut editors, frames);
    drop(editors);

    let mut editors = [with_chart(1, 500, 2), with_chart(1, 50_000, 48)].map(with_added_lanes);
    compare_moving("The same frame, with those rows in added lanes under the template's chart:", &mut editors, frames);
    compare_edits("The same edits of those lanes:", &mut editors, "Events");
    drop(editors);

    let mut editor = open(with_song(600));
    let (start, new) = (Instant::now(), Call::to("Chart.New").with("song", SONG));
    let mut opening = vec![timed(|| editor.session().run(new).expect("the song is in the project"))];
    opening.extend(frames_until_ready(&mut editor));
    heading("Making a chart for a 10-minute WAV:", &["Measure", "ms"]);
    row("Until its waveform is drawn", [millis(start.elapsed().as_secs_f64())]);
    row("The longest frame meanwhile", [millis(quantile(&opening, 1.0))]);
}
