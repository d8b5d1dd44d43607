//! The Changes panel.

use beatwright_session::Workspace;
use eframe::egui::Ui;

use crate::sink::Sink;

#[derive(Default)]
pub struct ChangesPanel {}

impl ChangesPanel {
    pub fn show(&mut self, _: &mut Ui, _: &Sink<'_>, _: &Workspace) {}
}
