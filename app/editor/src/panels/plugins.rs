//! The Plugins panel.

use beatwright_runtime::Registry;
use beatwright_runtime::catalog::{Found, Origin, Status};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{
    Button, Icon, Severity, banner, colors, icons, message_row, section, sizes, switch, theme, toolbar,
};
use eframe::egui::{Align, Frame, Label, Layout, Margin, RichText, ScrollArea, Ui, vec2};

use super::look_of;
use crate::sink::Sink;
use crate::status::counted;

pub const PLUG: Icon = Icon('\u{e946}');
const LINK: Icon = Icon('\u{e2e2}');
const UNLINK: Icon = Icon('\u{e2e4}');
const RELOAD: Icon = Icon('\u{e094}');
const LABEL_WIDTH: f32 = 120.0;

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let registry = sink.session.registry();
    toolbar(ui, "plugins", |ui| {
        sink.button(ui, "Plugins.Install", Button::new("Install…").icon(icons::IMPORT));
        sink.button(ui, "Plugins.Link", Button::new("Link a crate…").icon(LINK));
        sink.button(ui, "Plugins.Reload", Button::new("Reload").icon(RELOAD));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            sink.icon_button(ui, "Plugins.ShowFolder", icons::OPEN, "Open your plugins folder");
            if workspace.runs_own_plugins() {
                sink.button(ui, "Plugins.Distrust", Button::new("Withdraw trust"));
            }
        });
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if let Some(refusal) = sink.refusal_of("Plugins.") {
            banner(ui, Severity::Error, &refusal.cause, |_| {});
        }
        let untrusted = registry.untrusted().count();
        if untrusted > 0 {
            let text =
                format!("This project brings {} that will not run until you say so.", counted(untrusted, "plugin"));
            banner(ui, Severity::Warning, &text, |ui| {
                sink.button(ui, "Plugins.Trust", Button::new("Trust…").outlined())
            });
        }
        for need in registry.unmet_needs(&workspace.project.manifest()) {
            banner(ui, Severity::Error, &(need.text[..1].to_uppercase() + &need.text[1..] + "."), |_| {});
        }
        for found in registry.found() {
            ui.push_id(&found.place, |ui| {
                let title = format!("{} {}", found.name, found.version);
                section(
                    ui,
                    PLUG,
                    title.trim(),
                    |ui| heading(ui, sink, found),
                    |ui| details(ui, registry, workspace, found),
                );
            });
        }
    });
}

/// Filled from the right.
fn heading(ui: &mut Ui, sink: &Sink<'_>, found: &Found) {
    let call = |command| Call::to(command).with("plugin", found.place.as_str());
    ui.add_space(sizes::INSET);
    let flip = |ui: &mut Ui| {
        switch(ui, &format!("Run {}", found.name), !matches!(found.status, Status::Off | Status::Untrusted))
    };
    if let Some(on) = ui.add_enabled_ui(found.origin != Origin::CommandLine, flip).inner {
        let is_untrusted = found.status == Status::Untrusted;
        sink.send(if is_untrusted { Call::to("Plugins.Trust") } else { call("Plugins.Enable").with("on", on) });
    }
    ui.add_space(sizes::GAP);
    let mut button = |icon, label: &str, command| {
        if ui.add(Button::icon_only(icon, &label.replace("{}", &found.name))).clicked() {
            sink.send(call(command));
        }
    };
    button(icons::OPEN, "Open the folder of {}", "Plugins.ShowFolder");
    if found.is_removable() {
        button(icons::DELETE, "Remove {}", "Plugins.Remove");
    } else if found.origin == Origin::Linked {
        button(UNLINK, "Unlink {}", "Plugins.Unlink");
    }
    let (text, color) = match (found.status, found.problem()) {
        (Status::Running(_), Some(problem)) => ("Running an earlier build", look_of(problem.severity).mark().1),
        (status, Some(problem)) => (status.describe(), look_of(problem.severity).mark().1),
        (status, None) => {
            (status.describe(), if found.is_running() { colors::ACCENT_TEXT } else { colors::TEXT_FAINT })
        }
    };
    ui.add_space(sizes::GAP);
    ui.label(RichText::new(text).font(theme::SMALL).color(color));
}

fn details(ui: &mut Ui, registry: &Registry, workspace: &Workspace, found: &Found) {
    // The banner has said it for them all.
    let own = found.problem().filter(|_| found.status != Status::Untrusted);
    for problem in own.iter().chain(workspace.breakdowns_of(found)) {
        message_row(ui, look_of(problem.severity), &problem.text, &problem.place());
    }
    for (label, text) in registry.facts_about(found) {
        Frame::new().inner_margin(Margin::symmetric(sizes::PADDING as i8, 2)).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, 0.0), Layout::left_to_right(Align::Min), |ui| {
                    ui.set_min_width(LABEL_WIDTH);
                    ui.label(RichText::new(label).font(theme::SMALL).color(colors::TEXT_FAINT));
                });
                ui.add(Label::new(RichText::new(text).font(theme::SMALL).color(colors::TEXT)).wrap());
            });
        });
    }
}
