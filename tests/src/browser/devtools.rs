//! Headless Chromium, spoken to in its DevTools protocol over a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(120);
const OPTIONS: [&str; 12] = [
    "--headless",
    "--remote-debugging-pipe",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--autoplay-policy=document-user-activation-required",
    "--disable-audio-output",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

pub(super) struct Chromium {
    process: Child,
    messages: Receiver<Json>,
    calls: u64,
    /// The notifications that have come so far.
    pub events: Vec<Json>,
    _profile: TempDir,
}

impl Chromium {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let program = std::env::var("BEATWRIGHT_CHROMIUM").unwrap_or("chromium".into());
        let mut command = Command::new("setsid");
        // Chromium undoes a raised priority, but Linux gives a session of its own an equal share with a whole build.
        command
            .args(["--wait", "sh", "-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh", &program])
            .args(OPTIONS);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, messages)) = (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output
                .split(0)
                .map_while(Result::ok)
                .try_for_each(|bytes| sender.send(serde_json::from_slice(&bytes).unwrap()))
        });
        Self { process, messages, calls: 0, events: Vec::new(), _profile: profile }
    }

    /// Makes a call of the browser or, with a session, of one of its tabs, without waiting for the result.
    pub fn send(&mut self, session: Option<&str>, method: &str, parameters: Json) {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": parameters });
        session.into_iter().for_each(|session| call["sessionId"] = session.into());
        // A browser that has gone shows when a result is waited for.
        let _ = self.process.stdin.as_mut().unwrap().write_all(format!("{call}\0").as_bytes());
    }

    pub fn call(&mut self, session: Option<&str>, method: &str, parameters: Json) -> Json {
        self.send(session, method, parameters);
        loop {
            let message = self.messages.recv_timeout(PATIENCE);
            let mut message = message.unwrap_or_else(|error| panic!("{method}: {error}; is Chromium installed?"));
            assert!(message["error"].is_null(), "{method}: {message}");
            match message["id"].as_u64() {
                Some(id) if id == self.calls => return message["result"].take(),
                Some(_) => {}
                None => self.events.push(message),
            }
        }
    }
}

impl Drop for Chromium {
    /// It ends, with all its processes, once its pipe is closed.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
