//! An export on a thread of its own, so that the editor goes on meanwhile.

use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;

use beatwright_export::{Exported, Order, export};
use beatwright_platform::plugins::{Plugins, Search};
use beatwright_project::Problem;
use eframe::egui::Context;

use super::outcome::{Outcome, Wish};

pub struct Job {
    wish: Wish,
    stage: String,
    stages: Receiver<String>,
    thread: JoinHandle<Result<Exported, Vec<Problem>>>,
}

impl Job {
    pub fn start(context: &Context, wish: Wish, order: Order, search: Search) -> Self {
        let ((sender, stages), context) = (channel(), context.clone());
        let thread = std::thread::spawn(move || {
            // The editor's own plugins cannot leave its thread, so they are loaded again.
            export(&order, &Plugins::load(search), &|stage| {
                _ = sender.send(stage.to_owned());
                context.request_repaint();
            })
        });
        Self { wish, stage: "Loading the plugins".into(), stages, thread }
    }

    /// What it is doing.
    pub fn stage(&mut self) -> &str {
        self.stages.try_iter().for_each(|stage| self.stage = stage);
        &self.stage
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Outcome {
        let failed = |_| Err(vec![Problem::error("", 0, "the export failed unexpectedly")]);
        Outcome { wish: self.wish, result: self.thread.join().unwrap_or_else(failed) }
    }
}
