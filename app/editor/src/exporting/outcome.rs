//! What the Export dialog shows of a finished export.

use beatwright_export::{Exported, Order};
use beatwright_platform::desktop;
use beatwright_project::Problem;
use beatwright_ui::{Button, Severity, icons, message_row, sizes};
use eframe::egui::{ScrollArea, Ui};

const MOST_SHOWN: usize = 100;
const HEIGHT: f32 = 220.0;

/// What the user has asked for.
#[derive(Clone, PartialEq)]
pub struct Wish {
    /// As the form has it. A preview is written elsewhere.
    pub order: Order,
    pub is_preview: bool,
}

pub struct Outcome {
    pub wish: Wish,
    pub result: Result<Exported, Vec<Problem>>,
}

impl Outcome {
    /// The order that need not be given again.
    pub fn fulfilled(&self) -> Option<&Order> {
        (self.result.is_ok() && !self.wish.is_preview).then_some(&self.wish.order)
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT).show(ui, |ui| match &self.result {
            Ok(exported) => {
                message_row(ui, Severity::Info, &exported.summary, "");
                show_problems(ui, exported.warnings.iter());
                if let Some(omissions) = exported.omissions() {
                    message_row(ui, Severity::Info, &omissions, "");
                }
            }
            Err(problems) => {
                message_row(ui, Severity::Info, "Nothing was exported.", "");
                show_problems(ui, problems.iter().filter(|problem| problem.is_error()));
            }
        });
        let (Ok(exported), false) = (&mut self.result, self.wish.is_preview) else { return };
        ui.add_space(sizes::INSET);
        if ui.add(Button::new("Show the folder").icon(icons::FOLDER).outlined()).clicked() {
            let output = &self.wish.order.output;
            let folder = output.ancestors().find(|above| above.is_dir()).unwrap_or(output);
            exported.warnings.extend(desktop::show_folder(folder).err().map(|cause| Problem::error("", 0, cause)));
        }
    }
}

fn show_problems<'a>(ui: &mut Ui, problems: impl Iterator<Item = &'a Problem>) {
    for problem in problems.take(MOST_SHOWN) {
        let severity = if problem.is_error() { Severity::Error } else { Severity::Warning };
        message_row(ui, severity, &problem.text, &problem.place());
    }
}
