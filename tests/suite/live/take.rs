//! Recording a chart in the editor.

use beatwright_table::Table;
use beatwright_tests::desk::{Key, read, sleep, wait_for};
use beatwright_tests::simulation::chart;

use super::performer::{Note, Performance};
use super::{BEATS, CHART, PROJECT, SECONDS_A_BEAT, Stage};

/// On the Chart panel's ruler in the first layout, within the song's first two bars.
const RULER: [i16; 2] = [300, 538];

#[test]
fn a_take_with_real_keys_saves_the_notes_that_were_played() {
    let stage = Stage::new();
    let (desk, sink) = (&stage.desk, stage.desk.start_sink());
    let (mut ear, empty) = (stage.ear(&sink), chart(&[]));
    desk.save_by_rename(CHART, &empty);
    let (editor, window) = desk.open(desk.beatwright(&[PROJECT]));
    // Until the window has drawn its first frame, a click has nothing to land on.
    wait_for("the timeline to be drawn", || {
        let screen = desk.display.screenshot(window);
        screen.pixels().any(|pixel| pixel.0 == [0xff, 0x5c, 0x8a]).then_some(())
    });
    desk.display.point(window, RULER);
    sleep(0.5);
    desk.display.click();
    sleep(0.5);
    desk.display.tap(Key::R);

    let notes: Vec<_> = (8..BEATS).map(|beat| Note { time: beat as f64 * SECONDS_A_BEAT, lane: beat % 4 }).collect();
    let performance = Performance::give(&notes, &mut ear, |lane| desk.display.tap(Key::LANES[lane]));
    desk.display.tap(Key::Space);
    let saved = wait_for("the take to be saved", || Some(read(&desk.path(CHART))).filter(|text| *text != empty));
    desk.display.chord(Key::Control, Key::Q);
    editor.finish();

    let table = Table::parse(&saved).expect("the saved chart can be read");
    let cell = |row, name| table.source(row, table.column(name).unwrap()).to_string();
    let recorded: Vec<_> = (0..table.row_count()).map(|row| [cell(row, "Beat"), cell(row, "Lane")]).collect();
    let on_the_beat = performance.on_the_beat(&mut ear);
    assert!(on_the_beat.len() >= 4 && recorded.len() <= performance.presses(), "{on_the_beat:?} gave {saved}");
    for (note, _) in on_the_beat {
        let cells = [(note.time / SECONDS_A_BEAT).to_string(), (note.lane + 1).to_string()];
        assert!(recorded.contains(&cells), "{note:?} is not in {saved}");
    }
}
