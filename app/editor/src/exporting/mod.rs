//! File > Export.

mod form;
mod job;

use std::time::Duration;

use beatwright_export::Order;
use beatwright_platform::desktop;
use beatwright_project::Problem;
use beatwright_ui::{Answer, Button, Dialog, Severity, colors, icons, message_row, sizes, theme};
use eframe::egui::{Context, RichText, ScrollArea, Ui};

use crate::editor::Editor;
use crate::file_dialog::Purpose;
pub use form::Browsed;
use form::Form;
use job::{Job, Outcome};

/// How often a job is looked at.
const POLL: Duration = Duration::from_millis(100);
const MOST_SHOWN: usize = 100;

/// It outlasts its dialog, so that the choices are kept and an export can finish unwatched.
#[derive(Default)]
pub struct Exporting {
    pub is_open: bool,
    pub form: Option<Form>,
    job: Option<Job>,
    last: Option<(Order, Outcome)>,
}

impl Editor {
    pub fn open_export(&mut self) {
        let Some((folder, _)) = &self.folder else { return };
        let exporting = &mut self.exporting;
        exporting.form.take_if(|form| form.project != *folder);
        exporting.form.get_or_insert_with(|| Form::new(folder));
        (exporting.is_open, exporting.last) = (true, None);
    }

    pub fn show_export(&mut self, context: &Context) {
        self.follow_export(context);
        let Exporting { is_open, form, job, last } = &mut self.exporting;
        let (true, Some(form), Some(workspace)) = (*is_open, form, self.session.workspace()) else {
            return *is_open = false;
        };
        let (title, mut browsed) = (workspace.project.manifest().title.clone(), None);
        let done = last.as_ref().filter(|(_, outcome)| outcome.is_ok()).map(|(order, _)| order.clone());
        let is_done = |form: &Form| done == Some(form.order(&title));
        let dialog = match job {
            Some(_) => Dialog::new("Export the game", "Hide").without_cancel(),
            None if is_done(form) => Dialog::new("Export the game", "Done").without_cancel(),
            None => Dialog::new("Export the game", "Export"),
        };
        let answer = dialog.show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            browsed = ui.add_enabled_ui(job.is_none(), |ui| form.show(ui, &title)).inner;
            ui.add_space(sizes::INSET);
            match (&mut *job, last.as_mut().filter(|(order, _)| *order == form.order(&title))) {
                (Some(job), _) => drop(message_row(ui, Severity::Info, &format!("{}…", job.stage()), "")),
                (None, Some((order, outcome))) => show_outcome(ui, order, outcome),
                (None, None) => {
                    let note = "The game's title and icon are in File > Project settings.";
                    ui.label(RichText::new(note).font(theme::SMALL).color(colors::TEXT_FAINT));
                }
            }
        });
        if let Some(field) = browsed {
            let start = form.path(Browsed::Location);
            self.file_dialog.open(context, Purpose::Export(field), Some(&start));
        }
        match answer {
            Some(Answer::Confirm) if job.is_none() && !is_done(form) => {
                let order = form.order(&title);
                self.start_export(context, order);
            }
            Some(_) => *is_open = false,
            None => {}
        }
    }

    fn start_export(&mut self, context: &Context, order: Order) {
        let unsaved = self.session.workspace().map(|workspace| workspace.project.flush()).unwrap_or_default();
        match &self.plugins.loaded {
            Some(plugins) if unsaved.is_empty() => {
                self.exporting.job = Some(Job::start(context, order, plugins.search().clone()));
            }
            Some(_) => self.exporting.last = Some((order, Err(unsaved))),
            None => self.session.refuse("File.Export", "this editor's plugins are fixed".into()),
        }
        context.request_repaint();
    }

    /// Tells the Output panel of a finished export, and brings the dialog back for one that failed.
    fn follow_export(&mut self, context: &Context) {
        if self.exporting.job.is_some() {
            context.request_repaint_after(POLL);
        }
        let Some((order, outcome)) = self.exporting.job.take_if(|job| job.is_finished()).map(Job::finish) else {
            return;
        };
        if let Some(workspace) = self.session.workspace_mut() {
            match &outcome {
                Ok(exported) => workspace.tell(beatwright_plugin::Severity::NOTE, exported.summary.clone()),
                Err(_) => self.exporting.is_open = true,
            }
        }
        self.exporting.last = Some((order, outcome));
    }
}

fn show_outcome(ui: &mut Ui, order: &Order, outcome: &mut Outcome) {
    ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0).show(ui, |ui| match &*outcome {
        Ok(exported) => {
            message_row(ui, Severity::Info, &exported.summary, "");
            show_problems(ui, exported.warnings.iter());
            exported.omissions().inspect(|omissions| drop(message_row(ui, Severity::Info, omissions, "")));
        }
        Err(problems) => {
            message_row(ui, Severity::Info, "Nothing was exported.", "");
            show_problems(ui, problems.iter().filter(|problem| problem.is_error()));
        }
    });
    let Ok(exported) = outcome else { return };
    ui.add_space(sizes::INSET);
    if ui.add(Button::new("Show the folder").icon(icons::FOLDER).outlined()).clicked() {
        let folder = order.output.ancestors().find(|above| above.is_dir()).unwrap_or(&order.output);
        exported.warnings.extend(desktop::show_folder(folder).err().map(|cause| Problem::error("", 0, cause)));
    }
}

fn show_problems<'a>(ui: &mut Ui, problems: impl Iterator<Item = &'a Problem>) {
    for problem in problems.take(MOST_SHOWN) {
        let severity = if problem.is_error() { Severity::Error } else { Severity::Warning };
        message_row(ui, severity, &problem.text, &problem.place());
    }
}
