//! Background work on threads.

use beatwright_project::Jobs;

/// Gives each job a thread of its own. Jobs are few, and in a pool a save could queue behind the decoding of songs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threads;

impl Jobs for Threads {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(job);
    }

    /// With more jobs than free cores, Linux has the frame wait its turn among them, whatever their priority.
    #[cfg(target_os = "linux")]
    fn spawn_aside(&self, job: Box<dyn FnOnce() + Send>) {
        let cores = crate::cores::OtherCores::than_this();
        std::thread::spawn(move || {
            cores.inspect(|cores| cores.confine(0));
            job();
        });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Barrier, mpsc};
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_job_runs_elsewhere_while_many_earlier_ones_are_still_busy() {
        let slow_jobs = 40;
        let finish = Arc::new(Barrier::new(slow_jobs + 1));
        for _ in 0..slow_jobs {
            let finish = finish.clone();
            Threads.spawn(Box::new(move || _ = finish.wait()));
        }
        let (report, reported) = mpsc::channel();
        Threads.spawn(Box::new(move || report.send(std::thread::current().id()).unwrap()));
        assert_ne!(reported.recv_timeout(Duration::from_secs(30)).unwrap(), std::thread::current().id());
        finish.wait();
    }
}
