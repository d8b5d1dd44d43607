//! Playing in the editor.

use beatwright_tests::desk::Key;

use super::performer::Performance;
use super::{PROJECT, REPORT, Stage};

#[test]
fn in_the_editor_keys_on_the_heard_beat_get_perfects() {
    let stage = Stage::new();
    let (desk, sink) = (&stage.desk, stage.desk.start_sink());
    let (notes, mut ear) = (stage.save_chart(2, |beat| beat % 4), stage.ear(&sink));
    let (editor, _) = desk.open(desk.beatwright(&[PROJECT]));
    desk.display.chord(Key::Control, Key::P);
    let performance = Performance::give(&notes, &mut ear, |lane| desk.display.tap(Key::LANES[lane]));
    desk.report_editors_play(editor, PROJECT, REPORT);

    let report = desk.json(REPORT);
    performance.assert_perfect(&mut ear, &report);
    performance.assert_timed_as_heard(&mut ear, &report);
}
