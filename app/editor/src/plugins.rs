//! Keeping the session's plugins in step with the disk, and doing to them what the user asks.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use beatwright_platform::plugins::{News, Plugins, bundle};
use beatwright_plugin::Severity;
use beatwright_project::Promise;
use beatwright_runtime::catalog::Change;
use beatwright_session::Request;
use beatwright_session::panels::PanelKind;
use beatwright_ui::Answer;
use eframe::egui::Context;

use crate::background::on_thread;
use crate::consent::Consent;
use crate::editor::Editor;
use crate::file_dialog::Purpose;

type Outcome = Result<String, String>;

#[derive(Default)]
pub struct PluginKeeper {
    /// None in an editor that was only handed a registry.
    pub loaded: Option<Plugins>,
    /// The first is on show. A later one never takes its place, so a click cannot land on another question.
    questions: VecDeque<Consent>,
    /// The places of the untrusted plugins that the user has been asked about since the project was opened.
    asked: HashSet<String>,
    installs: Vec<Promise<Outcome>>,
}

impl PluginKeeper {
    pub fn is_asking(&self) -> bool {
        !self.questions.is_empty()
    }
}

impl Editor {
    /// Takes the plugins of a project that is about to open, or those of none. No project may be open.
    pub fn use_plugins(&mut self, context: &Context, mut plugins: Plugins) {
        let waker = context.clone();
        plugins.watch(move || waker.request_repaint()).unwrap_or_else(|cause| eprintln!("warning: {cause}"));
        self.session.use_plugins(plugins.registry(), Vec::new());
        let installs = std::mem::take(&mut self.plugins.installs);
        self.plugins = PluginKeeper { loaded: Some(plugins), installs, ..PluginKeeper::default() };
    }

    pub fn follow_plugins(&mut self, context: &Context) {
        let Some(plugins) = &mut self.plugins.loaded else { return };
        if self.session.workspace().is_none() && plugins.search().project.is_some() {
            let without_project = plugins.for_project(None);
            return self.use_plugins(context, without_project);
        }
        if let Some(News { registry, assets }) = plugins.take_news() {
            self.session.use_plugins(registry, assets);
        }
        for install in Vec::from_iter(self.plugins.installs.extract_if(.., |install| !install.is_pending())) {
            self.tell_outcome(install.take().unwrap_or_else(|| Err("unpacking the bundle failed".into())));
        }
        // A dialog would take the keys from a game.
        if self.prompt.is_none() && self.session.workspace().is_some_and(|workspace| !workspace.is_running()) {
            let places = Vec::from_iter(self.session.registry().untrusted().map(|found| found.place.clone()));
            if places.iter().any(|place| !self.plugins.asked.contains(place)) {
                self.change_plugins(context, Change::Trust(places));
            }
        }
    }

    /// Offers to install the bundles among dropped files, and gives the others.
    pub fn take_dropped_bundles(&mut self, context: &Context, mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
        paths.extract_if(.., |path| bundle::is_bundle(path)).for_each(|path| self.offer_bundle(context, &path));
        paths
    }

    pub fn offer_bundle(&mut self, context: &Context, path: &Path) {
        self.change_plugins(context, Change::Install { bundle: path.display().to_string(), into_project: false });
    }

    /// Makes a change, or first asks for its path or for the user's word.
    pub fn change_plugins(&mut self, context: &Context, change: Change) {
        match &change {
            Change::Install { bundle, .. } if bundle.is_empty() => {
                self.file_dialog.open(context, Purpose::Bundle, None)
            }
            Change::Link(path) if path.is_empty() => self.file_dialog.open(context, Purpose::PluginFolder, None),
            _ if !change.needs_consent() => self.make_change(context, change),
            _ if self.plugins.questions.iter().any(|question| question.change == change) => {}
            _ => {
                if let Change::Trust(places) = &change {
                    self.plugins.asked.extend(places.iter().cloned());
                }
                match Consent::to(change, &self.session) {
                    Ok(question) => self.plugins.questions.push_back(question),
                    Err(cause) => self.tell_outcome(Err(cause)),
                }
            }
        }
        context.request_repaint();
    }

    pub fn show_consent(&mut self, context: &Context) {
        let Some(answer) = self.plugins.questions.front_mut().and_then(|first| first.show(context, &self.session))
        else {
            return;
        };
        if let Some(Consent { change, .. }) = self.plugins.questions.pop_front().filter(|_| answer == Answer::Confirm) {
            if matches!(change, Change::Install { .. } | Change::Link(_)) {
                self.carry_out(context, Request::Show(PanelKind::Plugins));
            }
            self.make_change(context, change);
        }
        context.request_repaint();
    }

    fn make_change(&mut self, context: &Context, change: Change) {
        let Some(plugins) = &mut self.plugins.loaded else {
            return self.tell_outcome(Err("this editor's plugins are fixed".into()));
        };
        // Unpacking may take seconds, so it is done on a thread, and the plugins notice the result on the disk.
        if let Change::Install { bundle, into_project } = change {
            let search = plugins.search().clone();
            let outcome = on_thread(context, move || bundle::install(bundle.as_ref(), into_project, &search));
            return self.plugins.installs.push(outcome);
        }
        let outcome = plugins.apply(&change);
        if change == Change::Distrust {
            // They have just answered that question.
            self.plugins.asked.extend(self.session.registry().found().iter().map(|found| found.place.clone()));
        }
        self.tell_outcome(outcome);
        self.follow_plugins(context);
    }

    fn tell_outcome(&mut self, outcome: Outcome) {
        if let Some(workspace) = self.session.workspace_mut() {
            let (Ok(text) | Err(text)) = outcome.clone();
            workspace.tell(if outcome.is_ok() { Severity::NOTE } else { Severity::ERROR }, text);
        }
        match outcome {
            Ok(_) => drop(self.session.take_refusal()),
            Err(cause) => self.session.refuse("Plugins.Change", cause),
        }
    }
}
