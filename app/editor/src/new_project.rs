//! The dialog that makes a project.

use std::path::{Path, PathBuf};

use beatwright_project::portable_name;
use beatwright_runtime::Registry;
use beatwright_ui::{Answer, Dialog, Property, TextField, colors, dropdown_at, sizes, theme};
use eframe::egui::{Context, RichText};

use crate::file_dialog::path_field;
use crate::templates::{Template, create_project, templates};

pub struct NewProject {
    templates: Vec<Template>,
    /// The position of one of those.
    chosen: usize,
    name: String,
    pub location: String,
    failure: Option<String>,
}

/// What the user has done in the dialog.
pub enum Choice {
    Browse,
    Cancel,
    Made(PathBuf),
}

impl NewProject {
    /// It goes beside the last project, or else among the user's documents, under a name that is free.
    pub fn new(template: &str, recent: &[PathBuf], registry: &Registry) -> Self {
        let templates = templates(registry);
        let folders = directories::UserDirs::new();
        let documents = folders.as_ref().map(|folders| folders.document_dir().unwrap_or(folders.home_dir()));
        let location = recent.first().and_then(|last| last.parent()).or(documents).unwrap_or(Path::new("."));
        let mut names = ["My Game".to_owned()].into_iter().chain((2..).map(|number| format!("My Game {number}")));
        Self {
            chosen: templates.iter().position(|known| known.name == template).unwrap_or(0),
            templates,
            name: names.find(|name| !location.join(name).exists()).unwrap_or_default(),
            location: location.display().to_string(),
            failure: None,
        }
    }

    /// Letters that some system forbids in a folder's name are left out of it.
    fn folder(&self) -> Option<PathBuf> {
        portable_name(&self.name).map(|name| Path::new(self.location.trim()).join(name))
    }

    pub fn show(&mut self, context: &Context) -> Option<Choice> {
        let mut browse = false;
        let answer = Dialog::new("New project", "Create").show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let titles = Vec::from_iter(self.templates.iter().map(|template| &template.title));
            let chosen = Property::new("Template").show(ui, |ui| dropdown_at(ui, "Template", Ok(self.chosen), &titles));
            self.chosen = chosen.inner.unwrap_or(self.chosen);
            if let Some(name) =
                Property::new("Name").show(ui, |ui| TextField::new("Name", &self.name).autofocus().show(ui)).inner
            {
                self.name = name;
            }
            browse = Property::new("Location").show(ui, |ui| path_field(ui, "Location", "", &mut self.location)).inner;
            ui.add_space(sizes::INSET);
            let (note, color) = match &self.failure {
                Some(failure) => (failure.as_str(), colors::ERROR),
                None => (self.templates[self.chosen].summary.as_str(), colors::TEXT_FAINT),
            };
            ui.label(RichText::new(note).font(theme::SMALL).color(color));
        });
        match answer {
            None => browse.then_some(Choice::Browse),
            Some(Answer::Cancel) => Some(Choice::Cancel),
            Some(Answer::Confirm) => {
                let made = self.folder().ok_or_else(|| "The project needs a name.".to_owned()).and_then(|folder| {
                    create_project(&folder, &self.templates[self.chosen])
                        .map(|()| folder)
                        .map_err(|problem| problem.to_string())
                });
                made.map_err(|failure| self.failure = Some(failure)).ok().map(Choice::Made)
            }
        }
    }
}
