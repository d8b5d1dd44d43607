//! Child processes that end with their owner.

use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process, setpriority_process};
use tempfile::NamedTempFile;

use super::{now, read, sleep, wait_for};

/// How long a process has to tidy up after itself before it is killed.
const GRACE: f64 = 2.0;

/// A claim on the processor, as a niceness. Only a privileged user gets more than `Ordinary`.
#[derive(Clone, Copy)]
pub enum Priority {
    /// That of any program. Benchmarks measure at this one.
    Ordinary = 0,
    /// Ahead of builds and other tests, which would otherwise starve a live test.
    Favoured = -10,
    /// For what presses keys and records sound, whose delays would be taken for the program's.
    Instrument = -20,
}

impl Priority {
    /// Gives it to the calling thread, and so to whatever that starts.
    pub fn take(self) {
        _ = setpriority_process(None, self as i32);
    }
}

/// A running program. What it said is shown if the test fails.
pub struct Process {
    child: Child,
    name: String,
    errors: NamedTempFile,
}

impl Process {
    /// Starts a program that knows no folder of the user's but `home`.
    pub fn start(command: &mut Command, home: &Path, priority: Priority) -> Self {
        let name = command.get_program().display().to_string();
        let errors = NamedTempFile::new().expect("a temporary file can be made");
        command.env("HOME", home).env("XDG_RUNTIME_DIR", home).env_remove("DBUS_SESSION_BUS_ADDRESS");
        command.env("XDG_CONFIG_HOME", home.join("config")).env("XDG_DATA_HOME", home.join("data"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(errors.reopen().expect("the file is there"));
        let spawn = || {
            priority.take();
            command.spawn()
        };
        let child = std::thread::scope(|scope| scope.spawn(spawn).join()).expect("spawning does not panic");
        let child = child.unwrap_or_else(|error| panic!("{name} cannot be started ({error}); ./dev installs it"));
        Self { child, name, errors }
    }

    pub(super) fn take_output(&mut self) -> ChildStdout {
        self.child.stdout.take().expect("the output is taken once")
    }

    /// The system's number for it.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// What it has written to standard error.
    pub fn errors(&self) -> String {
        read(self.errors.path())
    }

    /// The most bytes of memory that it has had resident.
    pub fn peak_memory(&self) -> u64 {
        let status = read(Path::new(&format!("/proc/{}/status", self.child.id())));
        let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        kibibytes.and_then(|text| text.trim().parse::<u64>().ok()).expect("a running process has a peak") * 1024
    }

    /// Sends it a signal, unless it has ended and its id may be another's.
    pub(super) fn signal(&mut self, signal: Signal) {
        if self.is_running() {
            _ = kill_process(Pid::from_child(&self.child), signal);
        }
    }

    fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Panics if it has ended.
    pub(super) fn assert_running(&mut self) {
        assert!(self.is_running(), "{} ended early: {:?}", self.name, self.child.try_wait());
    }

    /// Waits for it to end by itself, and panics unless it succeeds.
    pub fn finish(mut self) {
        let status = wait_for(&format!("{} to end", self.name), || self.child.try_wait().ok()?);
        assert!(status.success(), "{} ended with {status}", self.name);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{} said:\n{}", self.name, std::fs::read_to_string(self.errors.path()).unwrap_or_default());
        }
        // A server that is asked to end removes its sockets.
        self.signal(Signal::TERM);
        let deadline = now() + GRACE;
        while self.is_running() && now() < deadline {
            sleep(0.005);
        }
        self.signal(Signal::KILL);
        _ = self.child.wait();
    }
}
