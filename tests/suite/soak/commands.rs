//! Random commands, gestures and play in the whole editor: no panic, no lost byte, and no growth in memory.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Once;
use std::time::{Duration, Instant};

use super::episode::{Episode, TEMPLATES, Tally};
use super::rig::Rig;
use super::{HEAP, setting};

/// How many things an episode of the long soak does.
const LENGTH: usize = 400;
/// By how many MiB the heap between projects may rise, once caches have filled.
const MOST_GROWTH: f32 = 4.0;
/// The same in an open project, where songs, pictures and the history come and go.
const MOST_GROWTH_WHILE_OPEN: f32 = 64.0;

thread_local! {
    static PANICS: RefCell<Vec<String>> = RefCell::default();
}

/// A hook also hears of the panics that the SDK catches.
fn listen_for_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            _ = PANICS.try_with(|panics| panics.borrow_mut().push(panic.to_string()));
            usual(panic);
        }));
    });
}

/// Runs an episode, and tells of its first panic with the last things that were done.
fn fault_in(mut episode: Episode<'_>, length: usize, mut between: impl FnMut()) -> Option<String> {
    listen_for_panics();
    let check = || {
        assert!(PANICS.with_borrow(Vec::is_empty), "a plugin has panicked");
        between();
    };
    _ = catch_unwind(AssertUnwindSafe(|| episode.run(length, check)));
    let first = PANICS.take().into_iter().next()?;
    Some(format!("{first}\nafter\n  {}", Vec::from(episode.trail).join("\n  ")))
}

#[test]
fn a_little_random_work_on_each_template_causes_no_panic_and_is_undone_byte_for_byte() {
    let (mut rig, mut tally) = (Rig::new(), Tally::new());
    for seed in 0..TEMPLATES.len() as u64 {
        if let Some(fault) = fault_in(Episode::new(&mut rig, &mut tally, seed), 60, || {}) {
            panic!("seed {seed}: {fault}");
        }
    }
    let worked = tally.values().filter(|[_, done]| *done > 0).count();
    assert!(worked > 60 && rig.steps > 100, "only {worked} commands worked, and {} steps were taken", rig.steps);
}

fn processor_time() -> Duration {
    let text = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap();
    Duration::from_nanos(text.split(' ').next().unwrap().parse().unwrap())
}

fn resident_mebibytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB")).unwrap();
    kibibytes.trim().parse::<u64>().unwrap() / 1024
}

#[test]
#[ignore = "./dev soak commands"]
fn long() {
    soak(None);
}

#[test]
#[ignore = "./dev soak project"]
fn in_one_project() {
    soak(Some("rhythm"));
}

/// In one template that stays open, or else in each in turn.
fn soak(template: Option<&'static str>) {
    let (minutes, share) = (setting("AMOUNT").unwrap_or(60.0), setting("SHARE").unwrap_or(1.0));
    let (start, first_seed) = (Instant::now(), setting("SEED").map_or(fastrand::u32(..).into(), |seed| seed as u64));
    let pace = || std::thread::sleep(processor_time().div_f64(share).saturating_sub(start.elapsed()));
    let (mut rig, mut tally, mut heaps, mut faults) = (Rig::new(), Tally::new(), Vec::new(), Vec::new());
    let (mut frames, mut steps) = (0, 0);
    let is_in_time = |seed: &u64| *seed == first_seed || start.elapsed().as_secs_f64() < minutes * 60.0;
    for seed in (first_seed..).take_while(is_in_time) {
        print!("{:6.1} min, seed {seed}: ", start.elapsed().as_secs_f64() / 60.0);
        std::io::Write::flush(&mut std::io::stdout()).unwrap();
        HEAP.reset_peak_usage();
        let mut episode = Episode::new(&mut rig, &mut tally, seed);
        if let Some(template) = template {
            episode = episode.staying_in(template);
        }
        episode.tells_all = minutes == 0.0;
        let fault = fault_in(episode, LENGTH, pace);
        frames += std::mem::take(&mut rig.frames);
        steps += std::mem::take(&mut rig.steps);
        if let Some(fault) = fault {
            println!("FAULT {fault}");
            faults.push(seed);
            rig = Rig::new();
            continue;
        }
        let closed = (HEAP.current_usage() - rig.editor.glyph_bytes()) as f32 / (1 << 20) as f32;
        heaps.push(closed);
        let (peak, resident) = (HEAP.peak_usage_as_mb(), resident_mebibytes());
        println!("heap {peak:.0} MiB at most, {closed:.1} at the end, with {resident} resident");
    }
    let [calls, done] = [0, 1].map(|which| tally.values().map(|counts| counts[which]).sum::<usize>());
    let refused = Vec::from_iter(tally.iter().filter(|(_, [_, done])| *done == 0).map(|(id, _)| id.as_str()));
    println!(
        "{:.1} minutes, {:.1} of the processor's: {} episodes, {calls} calls of {} commands, {done} carried out, {frames} \
         frames, {steps} game steps.\nAlways refused: {}",
        start.elapsed().as_secs_f64() / 60.0,
        processor_time().as_secs_f64() / 60.0,
        heaps.len(),
        tally.len(),
        refused.join(", "),
    );
    assert!(faults.is_empty(), "faults with the seeds {faults:?}");
    // The median, since caches rise and fall, and a stray click that closes the project empties them.
    let size = heaps.len().div_ceil(4).max(1);
    let median = |quarter: &mut [f32]| *quarter.select_nth_unstable_by(quarter.len() / 2, f32::total_cmp).1;
    let quarters = heaps.chunks_mut(size).map(median);
    let (quarters, most) = (Vec::from_iter(quarters), template.map_or(MOST_GROWTH, |_| MOST_GROWTH_WHILE_OPEN));
    println!("The median heap in each quarter of the run, in MiB: {quarters:.1?}");
    assert!(quarters.get(3).is_none_or(|last| last - quarters[1] < most), "the heap grows");
}
