//! The start screen: templates, and projects that have been open before.

use std::path::{Path, PathBuf};

use beatwright_session::Call;
use beatwright_ui::{Button, CARD, Row, Severity, TextField, banner, card, colors, icons, sizes, theme};
use eframe::egui::{Align, CentralPanel, Frame, Layout, RichText, ScrollArea, Ui, UiBuilder, vec2};

use crate::sink::Sink;
use crate::templates::templates;

/// So many templates in a row leave room for all that come with the editor in a window of 1280 by 720.
const MOST_COLUMNS: f32 = 5.0;

pub struct Start {
    /// The last one first.
    pub recent: Vec<PathBuf>,
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(3.0 * sizes::PADDING);
    ui.label(RichText::new(text).font(theme::bold(13.0)).color(colors::TEXT_WEAK));
    ui.add_space(sizes::PADDING);
}

fn new_project(ui: &mut Ui, sink: &Sink<'_>) {
    heading(ui, "New project");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(sizes::PADDING, sizes::PADDING);
        for template in templates(sink.session.registry()) {
            if card(ui, template.icon, &template.title, &template.summary).clicked() {
                sink.send(Call::to("File.New").with("template", template.name));
            }
        }
    });
}

impl Start {
    pub fn new(recent: Vec<PathBuf>) -> Self {
        Self { recent }
    }

    pub fn remember(&mut self, folder: &Path) {
        crate::preferences::put_first(&mut self.recent, folder);
    }

    pub fn show(&self, ui: &mut Ui, sink: &Sink<'_>) {
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            if let Some(refusal) = sink.session.refusal() {
                banner(ui, Severity::Error, &refusal.cause, |_| {});
            }
            for problem in sink.session.registry().problems() {
                banner(ui, Severity::Error, &problem.to_string(), |_| {});
            }
            let (whole, top) = (ui.available_rect_before_wrap(), ui.available_height() * 0.08);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let pitch = CARD.x + sizes::PADDING;
                let columns = ((whole.width() - sizes::PADDING) / pitch).floor().clamp(1.0, MOST_COLUMNS);
                let margin = ((whole.width() - (columns * pitch - sizes::PADDING)) / 2.0).floor();
                let column = ui.max_rect().shrink2(vec2(margin.max(0.0), 0.0));
                ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
                    ui.add_space(top);
                    self.contents(ui, sink);
                });
            });
        });
    }

    fn contents(&self, ui: &mut Ui, sink: &Sink<'_>) {
        ui.label(RichText::new("Beatwright").font(theme::bold(32.0)).color(colors::TEXT_STRONG));
        ui.add_space(sizes::GAP);
        ui.label(RichText::new("Make rhythm games that are judged by what the player hears.").color(colors::TEXT_WEAK));

        // Whoever has projects mostly comes back for one, and the templates would push them out of a small window.
        if self.recent.is_empty() {
            new_project(ui, sink);
            self.open_project(ui, sink);
        } else {
            self.open_project(ui, sink);
            new_project(ui, sink);
        }
    }

    fn open_project(&self, ui: &mut Ui, sink: &Sink<'_>) {
        heading(ui, "Open a project");
        let open = |path: String| sink.send(Call::to("File.Open").with("path", path));
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), sizes::ROW),
            Layout::right_to_left(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = sizes::INSET;
                sink.button(ui, "File.Open", Button::new("Browse…").icon(icons::OPEN).outlined());
                if let Some(path) =
                    TextField::new("Project folder", "").hint("Type or paste a project's folder").show(ui)
                {
                    open(path.trim().trim_matches('"').into());
                }
            },
        );
        ui.add_space(sizes::PADDING);
        for folder in &self.recent {
            let (name, path) = (folder.file_name().unwrap_or_default().to_string_lossy(), folder.display().to_string());
            if Row::new(&name).icon(icons::FOLDER).detail(&path).show(ui).response.clicked() {
                open(path);
            }
        }
    }
}
