//! Exported games in headless Chromium.

mod devtools;

use std::path::Path;
use std::time::{Duration, Instant};

use base64::Engine;
use beatwright_export::Preview;
use serde_json::{Value as Json, json};

use self::devtools::Chromium;
use crate::desk::wait_for;
use crate::outside::succeed;
use crate::program::beatwright;

/// The page's width and height. Software draws it, so it is small.
pub const SIZE: [u32; 2] = [480, 270];
const PATIENCE: Duration = Duration::from_secs(120);

/// Exports a project for the web into `site`, and serves that on loopback.
pub fn publish(project: &Path, site: &Path, home: &Path) -> Preview {
    succeed(beatwright(home).arg("export").arg(project).args(["--target", "web", "-o"]).arg(site));
    Preview::serve(site).unwrap()
}

/// A browser with one tab, and nothing stored.
pub struct Browser {
    chromium: Chromium,
    tab: Json,
    session: String,
}

impl Default for Browser {
    fn default() -> Self {
        let mut chromium = Chromium::start();
        let tab = chromium.call(None, "Target.createTarget", json!({ "url": "about:blank" }));
        let session =
            chromium.call(None, "Target.attachToTarget", json!({ "targetId": tab["targetId"], "flatten": true }));
        let mut browser = Self { chromium, tab, session: session["sessionId"].as_str().unwrap().into() };
        browser.call("Page.enable", json!({}));
        browser.call("Runtime.enable", json!({}));
        browser.resize(SIZE);
        browser
    }
}

impl Browser {
    /// Calls a method of the DevTools protocol on the tab.
    pub fn call(&mut self, method: &str, parameters: Json) -> Json {
        self.chromium.call(Some(&self.session), method, parameters)
    }

    /// Gives the page another size.
    pub fn resize(&mut self, [width, height]: [u32; 2]) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Has a script run in each page before the page's own.
    pub fn prepare(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
    }

    /// Loads the page again, and waits until the game runs or has failed.
    pub fn reload(&mut self) {
        self.leave_by("Page.reload", json!({}));
    }

    fn leave_by(&mut self, method: &str, parameters: Json) {
        let loads = |events: &[Json]| events.iter().filter(|event| event["method"] == "Page.loadEventFired").count();
        let before = loads(&self.chromium.events);
        self.call(method, parameters);
        wait_for("the page to load", || {
            self.chromium.call(None, "Browser.getVersion", json!({}));
            (loads(&self.chromium.events) > before).then_some(())
        });
        self.wait_for("['playing', 'ended', 'failed'].includes(document.body?.dataset.stage)");
    }

    /// Goes to a game that must run.
    pub fn open(&mut self, url: &str) {
        self.leave_by("Page.navigate", json!({ "url": url }));
        assert_eq!(self.evaluate("document.getElementById('notice').textContent"), "", "{:?}", self.console());
    }

    /// Starts the game again with the options of `beatwright.play`, and waits until it has loaded.
    pub fn play(&mut self, options: &Json) {
        self.evaluate(&format!("beatwright.play({options})"));
        self.wait_for("document.body.dataset.stage != 'loading'");
    }

    /// The value of an expression, once it has settled.
    pub fn evaluate(&mut self, expression: &str) -> Json {
        let parameters = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        let mut outcome = self.call("Runtime.evaluate", parameters);
        assert!(outcome["exceptionDetails"].is_null(), "{expression}: {outcome}");
        outcome["result"]["value"].take()
    }

    /// Waits until an expression is neither false nor absent, and gives its value.
    pub fn wait_for(&mut self, expression: &str) -> Json {
        let start = Instant::now();
        loop {
            match self.evaluate(expression) {
                Json::Null | Json::Bool(false) => std::thread::sleep(Duration::from_millis(50)),
                value => return value,
            }
            assert!(start.elapsed() < PATIENCE, "{expression} never came true: {:?}", self.console());
        }
    }

    /// The report of the run so far.
    pub fn report(&mut self) -> Json {
        self.evaluate("beatwright.report()")
    }

    /// Presses or lets go of a key, named by its `code`.
    pub fn key(&mut self, code: &str, down: bool) {
        let event = json!({ "type": if down { "keyDown" } else { "keyUp" }, "code": code, "key": code });
        self.chromium.send(Some(&self.session), "Input.dispatchKeyEvent", event);
    }

    /// Presses a key and lets it go.
    pub fn tap(&mut self, code: &str) {
        self.key(code, true);
        self.key(code, false);
    }

    /// Clicks at a pixel of the page.
    pub fn click(&mut self, [x, y]: [f64; 2]) {
        for (kind, buttons) in [("mousePressed", 1), ("mouseReleased", 0)] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": 1 });
            self.chromium.send(Some(&self.session), "Input.dispatchMouseEvent", event);
        }
    }

    /// Puts a finger on each of some pixels at once, and lifts them.
    pub fn touch(&mut self, places: &[[f64; 2]]) {
        let fingers = Vec::from_iter((0..).zip(places).map(|(id, [x, y])| json!({ "id": id, "x": x, "y": y })));
        for (kind, fingers) in [("touchStart", fingers), ("touchEnd", Vec::new())] {
            let event = json!({ "type": kind, "touchPoints": fingers });
            self.chromium.send(Some(&self.session), "Input.dispatchTouchEvent", event);
        }
    }

    /// Has another tab in front for as long as `meanwhile` takes.
    pub fn behind_another_tab(&mut self, meanwhile: impl FnOnce(&mut Self)) {
        let other = self.chromium.call(None, "Target.createTarget", json!({ "url": "about:blank" }));
        self.wait_for("document.hidden");
        meanwhile(self);
        self.chromium.call(None, "Target.closeTarget", other);
        self.chromium.call(None, "Target.activateTarget", self.tab.clone());
        self.wait_for("!document.hidden");
    }

    /// What the page shows.
    pub fn screenshot(&mut self) -> image::RgbImage {
        let shot = self.call("Page.captureScreenshot", json!({}));
        let png = base64::engine::general_purpose::STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        image::load_from_memory(&png).unwrap().into_rgb8()
    }

    /// What the pages have logged or thrown.
    pub fn console(&self) -> Vec<String> {
        let said = |event: &Json| match event["method"].as_str()? {
            "Runtime.consoleAPICalled" => Some(event["params"]["args"][0].clone()),
            "Runtime.exceptionThrown" => Some(event["params"]["exceptionDetails"]["exception"].clone()),
            _ => None,
        };
        let text = |said: Json| said["value"].as_str().or(said["description"].as_str()).unwrap_or_default().into();
        self.chromium.events.iter().filter_map(said).map(text).collect()
    }
}
