//! File > Export.

mod form;
mod job;
mod outcome;
mod preview;

use std::time::Duration;

use beatwright_export::{Order, Target};
use beatwright_project::Problem;
use beatwright_ui::{Answer, Button, Dialog, Severity, colors, icons, message_row, sizes, theme};
use eframe::egui::{Context, RichText};

use crate::editor::Editor;
use crate::file_dialog::Purpose;
pub use form::Browsed;
use form::Form;
use job::Job;
use outcome::{Outcome, Wish};
use preview::Showing;

const TITLE: &str = "Export the game";
/// How often a job is looked at.
const POLL: Duration = Duration::from_millis(100);

/// It outlasts its dialog, so that the choices are kept and an export can finish unwatched.
#[derive(Default)]
pub struct Exporting {
    pub is_open: bool,
    pub form: Option<Form>,
    job: Option<Job>,
    last: Option<Outcome>,
    showing: Option<Showing>,
}

impl Editor {
    pub fn open_export(&mut self) {
        let Some((folder, _)) = &self.folder else { return };
        self.exporting.form.get_or_insert_with(|| Form::new(folder));
        (self.exporting.is_open, self.exporting.last) = (true, None);
    }

    pub fn show_export(&mut self, context: &Context) {
        self.follow_export(context);
        let Exporting { is_open, form, job, last, .. } = &mut self.exporting;
        let (true, Some(form), Some(workspace)) = (*is_open, form, self.session.workspace()) else { return };
        let (title, mut browsed, mut previews) = (workspace.project.manifest().title.clone(), None, false);
        let fulfilled = last.as_ref().and_then(Outcome::fulfilled).cloned();
        let dialog = match job {
            Some(_) => Dialog::new(TITLE, "Hide").without_cancel(),
            None if fulfilled == Some(form.order(&title)) => Dialog::new(TITLE, "Done").without_cancel(),
            None => Dialog::new(TITLE, "Export"),
        };
        let answer = dialog.show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_enabled_ui(job.is_none(), |ui| {
                browsed = form.show(ui, &title);
                if form.target() == Target::Web {
                    ui.add_space(sizes::INSET);
                    previews = ui.add(Button::new("Preview in the browser").icon(icons::PLAY).outlined()).clicked();
                }
            });
            ui.add_space(sizes::INSET);
            if let Some(job) = job {
                message_row(ui, Severity::Info, &format!("{}…", job.stage()), "");
            } else if let Some(outcome) = last.as_mut().filter(|last| last.wish.order == form.order(&title)) {
                outcome.show(ui);
            } else {
                let note = "The game's title and icon are in File > Project settings.";
                ui.label(RichText::new(note).font(theme::SMALL).color(colors::TEXT_FAINT));
            }
        });
        if let Some(field) = browsed {
            self.file_dialog.open(context, Purpose::Export(field), Some(&form.path(Browsed::Location)));
        }
        let wish = Wish { order: form.order(&title), is_preview: previews };
        let exports = answer == Some(Answer::Confirm) && job.is_none() && fulfilled.as_ref() != Some(&wish.order);
        *is_open = answer.is_none() || exports;
        if exports || previews {
            self.exporting.last =
                self.start_export(context, &wish).err().map(|problems| Outcome { wish, result: Err(problems) });
            context.request_repaint();
        }
    }

    fn start_export(&mut self, context: &Context, wish: &Wish) -> Result<(), Vec<Problem>> {
        let unsaved = self.session.workspace().map(|workspace| workspace.project.flush()).unwrap_or_default();
        if !unsaved.is_empty() {
            return Err(unsaved);
        }
        let fixed = || vec![Problem::error("", 0, "this editor's plugins are fixed")];
        let search = self.plugins.loaded.as_ref().ok_or_else(fixed)?.search().clone();
        let output = match &mut self.exporting.showing {
            _ if !wish.is_preview => wish.order.output.clone(),
            Some(showing) => showing.folder(),
            none => none.insert(Showing::new().map_err(|problem| vec![problem])?).folder(),
        };
        self.exporting.job = Some(Job::start(context, wish.clone(), Order { output, ..wish.order.clone() }, search));
        Ok(())
    }

    /// Tells the Output panel of a finished export, and brings the dialog back for one that failed.
    fn follow_export(&mut self, context: &Context) {
        let (exporting, project) = (&mut self.exporting, self.folder.as_ref().map(|(folder, _)| folder));
        if exporting.form.as_ref().is_some_and(|form| Some(&form.project) != project) {
            // An export that is under way finishes by itself.
            *exporting = Exporting::default();
        }
        if exporting.job.is_some() {
            context.request_repaint_after(POLL);
        }
        let Some(mut outcome) = exporting.job.take_if(|job| job.is_finished()).map(Job::finish) else { return };
        if let Some(showing) = exporting.showing.as_mut().filter(|_| outcome.wish.is_preview) {
            outcome.result =
                outcome.result.and_then(|exported| showing.open(exported).map_err(|problem| vec![problem]));
        }
        if let (Ok(exported), Some(workspace)) = (&outcome.result, self.session.workspace_mut()) {
            workspace.tell(beatwright_plugin::Severity::NOTE, exported.summary.clone());
        }
        exporting.is_open |= outcome.result.is_err();
        exporting.last = Some(outcome);
    }
}
