//! What the user chooses in the Export dialog.

use std::env::consts::OS;
use std::path::{Path, PathBuf};

use beatwright_export::{Order, Target};
use beatwright_project::portable_name;
use beatwright_ui::{Property, TextField, dropdown_at, switch};
use eframe::egui::Ui;

use crate::file_dialog::path_field;

struct System {
    /// As platforms and release archives are named.
    name: &'static str,
    label: &'static str,
    target: Target,
}

const SYSTEMS: [System; 4] = [
    System { name: "linux", label: "Linux", target: Target::Native },
    System { name: "windows", label: "Windows", target: Target::Native },
    System { name: "macos", label: "macOS", target: Target::Native },
    System { name: "web", label: "Web", target: Target::Web },
];

/// A field that a file dialog can fill in.
#[derive(Clone, Copy)]
pub enum Browsed {
    Archive,
    Location,
}

pub struct Form {
    pub project: PathBuf,
    /// A position in [`SYSTEMS`].
    system: usize,
    archive: String,
    location: String,
    /// Empty is the usual one, which follows the title and the system.
    name: String,
    is_zip: bool,
}

impl Form {
    /// Exports go beside the project, where git does not see them.
    pub fn new(project: &Path) -> Self {
        Self {
            project: project.into(),
            system: SYSTEMS.iter().position(|system| system.name == OS).unwrap_or(0),
            archive: String::new(),
            location: project.parent().unwrap_or(project).display().to_string(),
            name: String::new(),
            is_zip: false,
        }
    }

    pub fn fill(&mut self, field: Browsed, text: String) {
        match field {
            Browsed::Location => self.location = text,
            Browsed::Archive => {
                let name = Path::new(&text).file_name().unwrap_or_default().to_string_lossy();
                let named = SYSTEMS.iter().position(|system| name.contains(&format!("-{}-", system.name)));
                self.system = named.filter(|_| self.target() == Target::Native).unwrap_or(self.system);
                self.archive = text;
            }
        }
    }

    pub fn target(&self) -> Target {
        SYSTEMS[self.system].target
    }

    fn usual_name(&self, title: &str) -> String {
        let title = portable_name(title).or_else(|| portable_name(&self.project.file_name()?.to_string_lossy()));
        format!("{}-{}", title.unwrap_or("Game".into()), SYSTEMS[self.system].name)
    }

    /// A path as people type or paste it. A relative one starts at the project, since a window has no current folder.
    pub fn path(&self, field: Browsed) -> PathBuf {
        let typed = match field {
            Browsed::Archive => &self.archive,
            Browsed::Location => &self.location,
        };
        let typed = Path::new(typed.trim().trim_matches('"'));
        let at_home = typed.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        at_home.unwrap_or_else(|| self.project.join(typed))
    }

    pub fn order(&self, title: &str) -> Order {
        let name = portable_name(&self.name).unwrap_or_else(|| self.usual_name(title));
        let ending = if self.is_zip && !name.to_lowercase().ends_with(".zip") { ".zip" } else { "" };
        let platform = match self.archive.trim() {
            "" if self.target() == Target::Native => SYSTEMS[self.system].name.into(),
            "" => String::new(),
            _ => self.path(Browsed::Archive).display().to_string(),
        };
        Order { target: self.target(), output: self.path(Browsed::Location).join(name + ending), platform }
    }

    /// Gives the field whose Browse button was clicked.
    pub fn show(&mut self, ui: &mut Ui, title: &str) -> Option<Browsed> {
        let labels = SYSTEMS.map(|system| system.label);
        let chosen = Property::new("For").show(ui, |ui| dropdown_at(ui, "For", Ok(self.system), &labels)).inner;
        if let Some(system) = chosen.filter(|system| *system != self.system) {
            (self.system, self.archive) = (system, String::new());
        }
        let is_here = self.target() != Target::Native || SYSTEMS[self.system].name == OS;
        let hint = if is_here { "This Beatwright's own" } else { "The one in Downloads" };
        let help = "The Beatwright release that the game's player is taken from. Another system needs its own.";
        let mut archive = self.archive.clone();
        let row = Property::new("Release archive").help(help);
        let finds_archive = row.show(ui, |ui| path_field(ui, "Release archive", hint, &mut archive)).inner;
        if archive != self.archive {
            self.fill(Browsed::Archive, archive);
        }
        let finds_location =
            Property::new("Location").show(ui, |ui| path_field(ui, "Location", "", &mut self.location));
        let usual = self.usual_name(title);
        let name = Property::new("Name").show(ui, |ui| TextField::new("Name", &self.name).hint(&usual).show(ui)).inner;
        name.into_iter().for_each(|name| self.name = name);
        let is_zip = Property::new("As a zip").show(ui, |ui| switch(ui, "As a zip", self.is_zip)).inner;
        self.is_zip = is_zip.unwrap_or(self.is_zip);
        finds_archive.then_some(Browsed::Archive).or(finds_location.inner.then_some(Browsed::Location))
    }
}
