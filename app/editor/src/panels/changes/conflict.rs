//! A conflicted file: the two sides of each conflict, to see, hear and choose from.

use beatwright_session::panels::changes::{Dispute, Resolution};
use beatwright_session::{Call, Workspace};
use beatwright_table::merge::{Choice, Side};
use beatwright_ui::{Button, Severity, banner, colors, icons, sizes, theme};
use eframe::egui::{Align, Frame, Label, Layout, RichText, ScrollArea, Ui};

use super::{rows, sentence, sketch};
use crate::sink::Sink;
use crate::status::counted;

/// Cards differ in height, so each has to be laid out. Those that are settled make room for the rest.
const MOST_CARDS: usize = 40;

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, resolution: &Resolution) {
    let (path, open) = (&workspace.changes().file, resolution.open_count());
    let (severity, text) = match open {
        _ if resolution.is_saved() => (Severity::Info, format!("{path} is saved. Add it in git and commit.")),
        0 => (Severity::Info, format!("{path} is ready to be saved.")),
        _ => (Severity::Warning, format!("{path}: {} to settle.", counted(open, "conflict"))),
    };
    banner(ui, severity, &text, |ui| {
        if resolution.is_saved() {
            let next = workspace.changes().conflicted().next();
            if ui.add(Button::new(if next.is_some() { "Next file" } else { "Done" }).primary()).clicked() {
                sink.send(Call::to("Changes.Done"));
            }
            return;
        }
        sink.button(ui, "Changes.Save", Button::new("Save").primary());
        for (side, label) in [(Side::Theirs, "All theirs"), (Side::Ours, "All ours")] {
            if resolution.disputes.len() > 1 && ui.add(Button::new(label)).clicked() {
                sink.send(Call::to("Changes.Choose").with("side", side.name()));
            }
        }
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(sizes::PADDING).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = sizes::GAP;
            for note in resolution.notes.iter().take(MOST_CARDS) {
                ui.label(RichText::new(sentence(note)).font(theme::SMALL).color(colors::TEXT_FAINT));
            }
            let is_many = resolution.disputes.len() > MOST_CARDS && open > 0;
            let disputes = resolution.disputes.iter().enumerate().filter(|(_, it)| !is_many || it.choice.is_none());
            for (number, dispute) in disputes.take(MOST_CARDS) {
                ui.push_id(number, |ui| Card { sink, workspace, resolution, dispute, number }.show(ui));
                ui.add_space(sizes::INSET);
            }
        });
    });
}

struct Card<'a> {
    sink: &'a Sink<'a>,
    workspace: &'a Workspace,
    resolution: &'a Resolution,
    dispute: &'a Dispute,
    number: usize,
}

impl Card<'_> {
    fn call(&self, command: &str, side: &str) -> Call {
        Call::to(command).at("conflict", self.number).with("side", side)
    }

    fn show(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let has_both = self.dispute.sides.iter().all(|side| !side.rows.is_empty());
                let both = Button::new("Keep both").toggled(self.dispute.choice == Some(Choice::Both));
                if has_both && ui.add(both).clicked() {
                    self.sink.send(self.call("Changes.Choose", "both"));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let cause = RichText::new(sentence(&self.dispute.cause)).color(colors::TEXT_STRONG);
                    ui.add(Label::new(cause).truncate());
                });
            });
        });
        ui.columns(2, |columns| columns.iter_mut().zip(Side::BOTH).for_each(|(ui, side)| self.side(ui, side)));
    }

    fn side(&self, ui: &mut Ui, side: Side) {
        let is_kept = self.dispute.choice.is_some_and(|choice| choice != Choice::Only(side.other()));
        let edge = if is_kept { colors::ACCENT } else { colors::DIVIDER };
        let frame = Frame::NONE.fill(colors::WINDOW).stroke((1.0, edge)).corner_radius(sizes::RADIUS);
        frame.inner_margin(sizes::INSET).show(ui, |ui| {
            ui.horizontal(|ui| {
                let title = if side == Side::Ours { "Ours" } else { "Theirs" };
                ui.label(RichText::new(title).font(theme::bold(13.0)).color(colors::TEXT));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.buttons(ui, side));
            });
            let is_tried = self.resolution.tried == Some((self.number, side));
            sketch::show(ui, self.workspace, self.dispute, side, is_tried);
            rows::show(ui, self.resolution, self.dispute, side);
        });
    }

    fn buttons(&self, ui: &mut Ui, side: Side) {
        let (name, is_tried) = (side.name(), self.resolution.tried == Some((self.number, side)));
        let keep = format!("Keep {name}");
        if ui.add(Button::new(&keep).outlined().toggled(self.dispute.choice == Some(Choice::Only(side)))).clicked() {
            self.sink.send(self.call("Changes.Choose", name));
        }
        let (icon, label) = match self.dispute.beats {
            _ if self.resolution.is_saved() => return,
            Some(_) if is_tried && self.workspace.changes().is_heard() => (icons::STOP, "Stop".to_owned()),
            Some(_) => (icons::PLAY, format!("Hear {name}")),
            None => (icons::VISIBLE, format!("Try {name}")),
        };
        if ui.add(Button::new(&label).icon(icon).toggled(is_tried)).clicked() {
            self.sink.send(if icon == icons::STOP { Call::to("Chart.Stop") } else { self.call("Changes.Try", name) });
        }
    }
}
