//! The fields that settle how a file is imported.

use std::collections::BTreeMap;

use beatwright_session::Call;
use beatwright_session::panels::tables::IMPORT_OPTIONS;
use beatwright_ui::{Button, dropdown};
use eframe::egui::Ui;

use super::dialogs::{labelled, text_row};

const UNSET: &str = "automatic";

/// By argument, the options that are on show.
#[derive(Default)]
pub struct ImportForm(BTreeMap<&'static str, String>);

impl ImportForm {
    /// An option shows once a refusal has named it.
    pub fn show(&mut self, ui: &mut Ui, refusal: &str) {
        for option in &IMPORT_OPTIONS {
            if refusal.contains(&format!("[{}]", option.label)) {
                self.0.entry(option.argument).or_default();
            }
            let Some(value) = self.0.get_mut(option.argument) else { continue };
            if option.choices.is_empty() {
                text_row(ui, option.label, option.hint, value);
                continue;
            }
            let (choices, now) =
                ([&[UNSET], option.choices].concat(), if value.is_empty() { UNSET } else { value.as_str() });
            if let Some(index) = labelled(ui, option.label, |ui| dropdown(ui, option.label, now, &choices)) {
                *value = if index == 0 { "" } else { choices[index] }.into();
            }
        }
        if self.0.len() < IMPORT_OPTIONS.len()
            && labelled(ui, "", |ui| ui.add(Button::new("All options").outlined())).clicked()
        {
            IMPORT_OPTIONS.iter().for_each(|option| _ = self.0.entry(option.argument).or_default());
        }
    }

    pub fn call(&self) -> Call {
        let given = self.0.iter().filter(|(_, value)| !value.is_empty());
        given.fold(Call::to("Tables.FinishImport"), |call, (name, value)| call.with(name, value.as_str()))
    }
}
