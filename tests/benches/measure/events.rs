//! Level events on 2,000 objects: a frame beside scanning the list, idle events, and loading.

use std::hint::black_box;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_project::{InlineJobs, MemoryFiles, Project, SaveData, SlicedJobs};
use beatwright_runtime::{Game, Outside, Registry, Setup, StepInput, time_of_step};
use beatwright_tests::events::{EVENTS, Listed, scan, scene, table_of};
use beatwright_tests::program::{library, shared_plugins};

use crate::figures::{heading, median, millis, quantile, row};
use crate::tables::ALLOCATOR;

pub const OBJECTS: usize = 2_000;
/// Two minutes at the 120 BPM of the silent count.
const BEATS: u32 = 240;
const STEPS_A_BEAT: usize = 30;
pub const SCENE: &str = "Scenes/Play.scene";

/// One in a hundred is for a range or a whole name.
pub fn show(count: usize) -> Vec<Listed> {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut events: Vec<_> = (0..count).map(|key| Listed::random(key, OBJECTS, BEATS, 0.01, random)).collect();
    events.sort_by(|one, other| one.beat.total_cmp(&other.beat));
    events
}

fn files(events: &[Listed]) -> Arc<MemoryFiles> {
    let (scene, table) = (format!("format = 1\n{}", scene(OBJECTS)), table_of(events));
    Arc::new(MemoryFiles::with(&[("beatwright.toml", "format = 1\n"), (SCENE, &scene), (EVENTS, &table)]))
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The seconds that the whole game takes to step and to draw, in each of so many frames after the first.
fn frames(events: &[Listed], count: usize) -> Vec<f64> {
    let project = &mut Project::open(files(events), Arc::new(InlineJobs)).expect("the project opens");
    let (saves, mut game) = (&mut SaveData::default(), Game::new(shared_plugins(), Setup::default()));
    let mut frame = |step| {
        let (outside, now) = (&mut Outside { project, saves }, time_of_step(step));
        game.step(outside, StepInput { input_until: now, schedulable: now, ..StepInput::default() });
        black_box(game.draw(now, outside));
    };
    let seconds = (0..=count).map(|step| timed(|| frame(step))).skip(1).collect();
    assert_eq!((game.output("show", "Events"), game.problems().next()), (Some(&(events.len() as i64).into()), None));
    seconds
}

fn against_the_scan(scans: usize) {
    let events = show(50_000);
    let ours = frames(&events, BEATS as usize * STEPS_A_BEAT);
    let scan_all = |beat: f64| (0..OBJECTS).for_each(|object| _ = black_box(scan(black_box(&events), object, beat)));
    let scanned: Vec<_> =
        (0..scans).map(|run| timed(|| scan_all(f64::from(BEATS) * run as f64 / scans as f64))).collect();
    heading("A frame with 50,000 events on 2,000 objects:", &["Work", "Median, ms", "p99, ms", "Longest, ms"]);
    for (name, seconds) in [("The whole game's step and draw list", &ours), ("Scanning the list, alone", &scanned)] {
        row(name, [0.5, 0.99, 1.0].map(|share| millis(quantile(seconds, share))));
    }
    row(
        "Times as fast",
        [0.5, 0.99, 1.0].map(|share| format!("{:.0}", quantile(&scanned, share) / quantile(&ours, share))),
    );
}

/// Each object has one look throughout. The other events lead up to that on beat 0, or come after the last frame.
fn idle() {
    heading("A frame in which no event is running:", &["Events", "Median, ms", "p99, ms"]);
    for count in [0, 50_000, 500_000] {
        let mut events = show(count);
        events.iter_mut().for_each(|event| event.leave_idle(f64::from(BEATS)));
        events.extend((0..OBJECTS).flat_map(|object| Listed::settling(count + object * 10, object)));
        let seconds = frames(&events, 3000);
        row(&events.len().to_string(), [0.5, 0.99].map(|share| format!("{:.3}", quantile(&seconds, share) * 1e3)));
    }
}

/// A library has an allocator of its own, whose memory would not be counted.
fn linked_plugins() -> Rc<Registry> {
    let mut registry = Registry::default();
    registry.add(None, beatwright_platform::libraries::load(&library("basics")));
    registry.add(None, LoadedPlugin::linked(beatwright_level_events::plugin()));
    Rc::new(registry)
}

fn loading() {
    let columns = [
        "Events",
        "The table, ms",
        "MB",
        "The lists, ms",
        "MB",
        "All, µs an event",
        "Bytes an event",
        "Longest slice, ms",
    ];
    heading("Loading, beyond what the scene takes without events:", &columns);
    let load = |count| {
        let (files, jobs, plugins) = (files(&show(count)), Arc::new(SlicedJobs::default()), linked_plugins());
        let (empty, start) = (ALLOCATOR.current_usage(), Instant::now());
        let project = &mut Project::open(files, jobs.clone()).expect("the project opens");
        let (opening, opened, saves) =
            (start.elapsed().as_secs_f64(), ALLOCATOR.current_usage(), &mut SaveData::default());
        let (start, mut slices, mut has_worked) = (Instant::now(), Vec::new(), true);
        let mut game = Game::preview(plugins, Setup::default(), &mut Outside { project, saves });
        while has_worked {
            slices.push(timed(|| has_worked = jobs.work()));
        }
        game.follow(&mut Outside { project, saves });
        assert_eq!(game.output("show", "Events"), Some(&(count as i64).into()));
        let bytes = [opened - empty, ALLOCATOR.current_usage() - opened].map(|bytes| bytes as f64);
        [opening, bytes[0], start.elapsed().as_secs_f64(), bytes[1], quantile(&slices, 1.0)]
    };
    let typical = |count| {
        let runs = [(); 3].map(|()| load(count));
        std::array::from_fn::<_, 5, _>(|figure| median(&runs.map(|run| run[figure])))
    };
    let bare = typical(0);
    for count in [50_000, 150_000, 500_000] {
        let figures = typical(count);
        let [table, table_bytes, lists, list_bytes] = std::array::from_fn(|figure| figures[figure] - bare[figure]);
        let (megabytes, each) = (|bytes: f64| format!("{:.0}", bytes / 1e6), |sum: f64| sum / count as f64);
        let shares = [format!("{:.2}", each(table + lists) * 1e6), format!("{:.0}", each(table_bytes + list_bytes))];
        let cells = [millis(table), megabytes(table_bytes), millis(lists), megabytes(list_bytes)];
        row(&count.to_string(), cells.into_iter().chain(shares).chain([millis(figures[4])]));
    }
}

pub fn run(scans: usize) {
    against_the_scan(scans);
    idle();
    loading();
}
