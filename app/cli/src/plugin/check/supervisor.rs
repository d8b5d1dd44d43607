//! Running the check in a second process, so that a plugin that crashes or hangs still gets a report.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use beatwright_project::Problem;

use super::report::entry;
use crate::commands::print;

/// Sets what the second process tells the first apart from what a plugin prints. It is ASCII's record separator.
const MARK: char = '\u{1e}';

/// Says what is about to run.
pub fn note_progress(activity: &str) {
    // One write, since this comes before every step. Without a reader there is nobody left to tell.
    let _ = std::io::stderr().write_all(format!("{MARK}{activity}\n").as_bytes());
}

/// Says that the check has come to its own end.
pub fn note_end() {
    note_progress("");
}

/// Runs this same command again as the second process, and waits for it.
pub fn supervise(patience: Duration) -> Result<ExitCode, Problem> {
    let failed = |error| Problem::error("", 0, format!("the check cannot run its second process: {error}"));
    let mut arguments: Vec<_> = std::env::args_os().skip(1).collect();
    arguments.insert(arguments.iter().position(|word| word == "--").unwrap_or(arguments.len()), "--supervised".into());
    let mut command = Command::new(std::env::current_exe().map_err(failed)?);
    let mut child = command.args(arguments).stdin(Stdio::null()).stderr(Stdio::piped()).spawn().map_err(failed)?;
    let ((sender, lines), pipe) = (channel(), child.stderr.take().map(BufReader::new));
    std::thread::spawn(move || {
        pipe.into_iter().flat_map(|pipe| pipe.split(b'\n')).map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let (mut activity, mut since) = ("starting".to_owned(), Instant::now());
    let has_hung = loop {
        let line = match lines.recv_timeout(patience.saturating_sub(since.elapsed())) {
            Err(RecvTimeoutError::Disconnected) => break false,
            Ok(line) if since.elapsed() < patience => line,
            _ => break true,
        };
        match String::from_utf8_lossy(&line).split_once(MARK) {
            Some((printed, progress)) => {
                eprint!("{printed}");
                (activity, since) = (progress.into(), Instant::now());
            }
            None => anstream::eprintln!("{}", String::from_utf8_lossy(&line)),
        }
    };
    if has_hung {
        child.kill().map_err(failed)?;
    }
    let status = child.wait().map_err(failed)?;
    let fault = match status.code() {
        Some(0) if activity.is_empty() => return Ok(ExitCode::SUCCESS),
        Some(1) if activity.is_empty() => return Ok(ExitCode::FAILURE),
        _ if has_hung => format!("the plugin hangs: it did not return within {} s", patience.as_secs()),
        _ => format!("the plugin ended the process ({status})"),
    };
    let title = if activity.is_empty() { "ending" } else { &activity };
    print(&format!("{}\nThe check stopped there.\n", entry(title, &[fault])))?;
    Ok(ExitCode::FAILURE)
}
