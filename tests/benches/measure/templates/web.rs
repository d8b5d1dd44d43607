//! Every template's web export, in headless Chromium.

use std::time::Duration;

use beatwright_tests::browser::{Browser, publish};
use serde_json::json;

use super::Subject;
use crate::chart::timed;
use crate::figures::{heading, millis, row};

pub fn run(seconds: usize) {
    let columns = ["Template", "Exporting", "From the address to playing", "A frame, p50", "p99", "Stalls"];
    heading("In ms, served on loopback to a new browser at 480x270. A frame is as in the run report:", &columns);
    for subject in Subject::all() {
        let (mut preview, mut browser) = (None, Browser::default());
        let exporting =
            timed(|| preview = Some(publish(&subject.project(), &subject.home().join("site"), subject.home())));
        let url = preview.as_ref().expect("it is served").url();
        let loading = timed(|| browser.open(&url));
        browser.tap("F9");
        browser.play(&json!({ "scene": "Play", "autoplay": true }));
        std::thread::sleep(Duration::from_secs(seconds as u64));
        let report = browser.report();
        let frame = |name| report["frames"][name].as_f64().expect("a report has frame times") / 1000.0;
        let times = [exporting, loading, frame("p50_ms"), frame("p99_ms")].map(millis);
        row(&subject.name, times.into_iter().chain([report["stalls"].to_string()]));
    }
}
