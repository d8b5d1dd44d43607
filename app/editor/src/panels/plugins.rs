//! The Plugins panel.

use beatwright_session::Workspace;
use eframe::egui::Ui;

use crate::sink::Sink;

pub fn show(_: &mut Ui, _: &Sink<'_>, _: &Workspace) {}
