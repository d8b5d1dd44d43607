//! The strip that offers what has been heard in the song.

use beatwright_session::Workspace;
use eframe::egui::Ui;

use crate::sink::Sink;

pub fn show(_: &mut Ui, _: &Sink<'_>, _: &Workspace) {}
