//! Project Settings.

use beatwright_plugin::FieldKind;
use beatwright_project::stem;
use beatwright_session::panels::inspector::Choice;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Picker, Property, TextField, colors, sizes};
use eframe::egui::{ScrollArea, Ui};

use super::inspector::controls::{dropped, pick};
use super::inspector::{group, note};
use crate::sink::Sink;

const WIDEST: f32 = 520.0;
const SIZES: [(&str, &str); 5] = [
    ("1280x720", "16 by 9"),
    ("1920x1080", "16 by 9"),
    ("960x540", "16 by 9"),
    ("1024x768", "4 by 3"),
    ("540x960", "Upright, as a phone"),
];

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let manifest = workspace.project.manifest();
    let row = |ui: &mut Ui, name: &str, help: &str, is_set: bool, field: &dyn Fn(&mut Ui) -> Option<String>| {
        let set = Call::to("Project.Set").with("setting", name);
        let refused = sink.refusal_of("Project.Set").filter(|refusal| refusal.call.text("setting") == name);
        let row = Property::new(name)
            .help(help)
            .changed(is_set)
            .error(refused.map(|refusal| &*refusal.cause))
            .show(ui, field);
        if let Some(value) = row.inner.or(row.reset.then(String::new)) {
            sink.send(set.with("value", value));
        }
    };
    let file = |ui: &mut Ui, picker: Picker<'_>, current: &str, kind| {
        let rect = ui.available_rect_before_wrap();
        pick(ui, picker, current, || workspace.file_options(kind)).or_else(|| dropped(ui, rect, workspace, kind))
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width().min(WIDEST));
        group(ui, "Project settings");
        row(ui, "Title", "The game's name, which its window shows.", false, &|ui| {
            TextField::new("Title", &manifest.title).show(ui)
        });
        row(
            ui,
            "Icon",
            "The picture that the game's window shows. A square one is best.",
            !manifest.icon.is_empty(),
            &|ui| {
                file(ui, Picker::new("Icon", &manifest.icon).hint("Beatwright's own"), &manifest.icon, FieldKind::Image)
            },
        );
        row(ui, "First scene", "Where the game starts.", false, &|ui| {
            let first = workspace.first_scene().map_or("", stem);
            file(ui, Picker::new("First scene", first), first, FieldKind::Scene)
        });
        let size = manifest.window_size.map(|[width, height]| format!("{width}x{height}")).unwrap_or_default();
        row(
            ui,
            "Window size",
            "The width and height that the game's window opens at, in pixels.",
            !size.is_empty(),
            &|ui| {
                let choice = |(size, shape): (&str, &str)| Choice {
                    label: size.into(),
                    detail: shape.into(),
                    value: size.into(),
                };
                pick(ui, Picker::new("Window size", &size).hint(SIZES[0].0).typeable(), &size, || {
                    SIZES.map(choice).into()
                })
            },
        );
        ui.add_space(sizes::INSET);
        note(ui, "These are kept in beatwright.toml. Game > Controls has the input actions.", colors::TEXT_FAINT);
    });
}
