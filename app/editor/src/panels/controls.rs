//! Controls.

use beatwright_session::panels::controls::ActionRow;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, Severity, TextField, banner, colors, icons, sizes, theme, toolbar};
use eframe::egui::{Align, Frame, Layout, Margin, RichText, ScrollArea, Ui, vec2};

use super::inspector::note;
use crate::sink::Sink;

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    toolbar(ui, "controls", |ui| {
        if let Some(name) = TextField::new("New action", "").hint("Name a new action, and press Enter").show(ui) {
            sink.send(Call::to("Controls.Add").with("action", name));
        }
    });
    if let Some(refusal) = sink.refusal_of("Controls.") {
        banner(ui, Severity::Warning, &refusal.cause, |_| {});
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(sizes::GAP);
        note(
            ui,
            "Keys go by their place on the keyboard, and are named as on a US one. Click one to take it off.",
            colors::TEXT_FAINT,
        );
        for action in &workspace.input_actions_by_use() {
            ui.push_id(&action.name, |ui| row(ui, sink, action));
        }
    });
}

fn row(ui: &mut Ui, sink: &Sink<'_>, action: &ActionRow) {
    let about = |command| Call::to(command).with("action", action.name.as_str());
    let frame =
        Frame::new().inner_margin(Margin { left: sizes::PADDING as i8, right: sizes::INSET as i8, top: 4, bottom: 8 });
    let shown = frame.show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(&action.name).font(theme::bold(13.0)).color(colors::TEXT_STRONG));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui
                    .add(
                        Button::icon_only(icons::ADD, &format!("Bind to {}", action.name)).toggled(action.is_listening),
                    )
                    .clicked()
                {
                    sink.send(about("Controls.Listen"));
                }
                let (icon, verb) = if action.is_built_in { (icons::RESET, "Reset") } else { (icons::DELETE, "Remove") };
                if action.is_set && ui.add(Button::icon_only(icon, &format!("{verb} {}", action.name))).clicked() {
                    sink.send(about("Controls.Reset"));
                }
            });
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(sizes::GAP, sizes::GAP);
            for name in action.controls.iter().map(ToString::to_string) {
                if ui.add(Button::new(&name).outlined()).on_hover_text(format!("Take it off {}", action.name)).clicked()
                {
                    sink.send(about("Controls.Unbind").with("control", name));
                }
            }
            if action.is_listening {
                ui.label(RichText::new("Press a key or a button, or click to give up").color(colors::ACCENT_TEXT));
            } else if action.controls.is_empty() {
                ui.label(RichText::new("Nothing presses it yet").color(colors::TEXT_FAINT));
            }
        });
    });
    ui.painter().hline(ui.max_rect().x_range(), shown.response.rect.bottom(), (1.0, colors::DIVIDER));
}
