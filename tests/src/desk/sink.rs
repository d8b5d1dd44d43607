//! A sound server of our own, whose one output is recorded.

use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::Signal;

use super::{Priority, Process, RATE, Recording, wait_for};

fn socket(home: &Path) -> PathBuf {
    home.join("sound")
}

/// Has a program use the sound server in `home`, and hides the machine's real devices from it.
pub(super) fn lead_to(command: &mut Command, home: &Path) {
    let alsa = home.join("alsa.conf");
    std::fs::write(&alsa, "pcm.default.type pulse\nctl.default.type pulse\n").expect("the home folder can be written");
    command.env("ALSA_CONFIG_PATH", alsa).env("PULSE_SERVER", format!("unix:{}", socket(home).display()));
}

/// PulseAudio with a null sink.
pub struct Sink {
    /// What it has played.
    pub recording: Recording,
    _recorder: Process,
    server: Process,
}

impl Sink {
    pub(super) fn start(home: &Path) -> Self {
        let mut command = Command::new("pulseaudio");
        command.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]);
        command.arg(format!("--load=module-null-sink sink_name=desk rate={RATE} format=float32le norewinds=1"));
        command.arg(format!("--load=module-native-protocol-unix socket={} auth-anonymous=1", socket(home).display()));
        let mut server = Process::start(&mut command, home, Priority::Instrument);
        wait_for("the sound server", || {
            server.assert_running();
            UnixStream::connect(socket(home)).ok()
        });

        let mut command = Command::new("parec");
        command.args(["--device=desk.monitor", "--format=float32le", "--channels=2", "--latency-msec=2", "--raw"]);
        lead_to(command.arg(format!("--rate={RATE}")), home);
        let mut recorder = Process::start(&mut command, home, Priority::Instrument);
        let recording = Recording::of(recorder.take_output());
        wait_for("the recording to start", || {
            recorder.assert_running();
            (recording.frames() > 0).then_some(())
        });
        Self { recording, _recorder: recorder, server }
    }

    /// Ends the server without a word to its clients, as a crash would.
    pub fn kill(mut self) {
        self.server.signal(Signal::KILL);
    }
}
