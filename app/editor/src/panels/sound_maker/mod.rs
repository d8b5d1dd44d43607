//! The Sound Maker panel.

use beatwright_session::Workspace;
use eframe::egui::Ui;

use crate::sink::Sink;

#[derive(Default)]
pub struct SoundMakerPanel {}

impl SoundMakerPanel {
    pub fn show(&mut self, _: &mut Ui, _: &Sink<'_>, _: &Workspace) {}
}
