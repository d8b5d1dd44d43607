//! The Changes panel.

mod conflict;
mod differences;
mod rows;
mod sketch;

use std::time::Duration;

use beatwright_session::panels::assets::name_of;
use beatwright_session::panels::changes::{Standing, State};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{
    Button, Row, Severity, banner, colors, editable_dropdown, empty_state, icons, sizes, status_item, theme, toolbar,
};
use eframe::egui::{Color32, Event, Frame, Label, Panel, RichText, ScrollArea, Ui, vec2};

use crate::sink::Sink;
use crate::status::counted;

/// How often git's answer, or a comparison, is looked for.
const POLL: Duration = Duration::from_millis(30);
/// Green, as in every diff.
const NEW: Color32 = Color32::from_rgb(0x6f, 0xd0, 0x8c);

/// The colour of what is new, changed or deleted, by its sign.
pub fn color_of(sign: char) -> Color32 {
    match sign {
        '+' => NEW,
        '-' => colors::ERROR,
        _ => colors::WARNING,
    }
}

/// The status bar's word on git. It is drawn in every frame, so it also keeps the comparison fresh.
pub fn show_status(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let state = workspace.changes();
    if state.is_busy() {
        ui.ctx().request_repaint_after(POLL);
    }
    // Commits are made in other windows.
    if ui.input(|input| input.events.contains(&Event::WindowFocused(true))) && sink.session.refusal().is_none() {
        sink.send(Call::to("Changes.Refresh"));
    }
    let (color, text) = match state.conflicted().count() {
        0 if state.needs_set_up() => (colors::ACCENT_TEXT, "Set up git merging".to_owned()),
        0 if !state.revision.is_empty() => (colors::TEXT_FAINT, format!("Compared with {}", state.revision)),
        0 => return,
        count => (colors::ERROR, counted(count, "conflicted file")),
    };
    if status_item(ui, Some((icons::MERGE, color)), &text).clicked() {
        sink.send(Call::to("View.Changes"));
    }
}

#[derive(Default)]
pub struct ChangesPanel {}

impl ChangesPanel {
    pub fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
        let state = workspace.changes();
        toolbar(ui, "changes", |ui| tools(ui, sink, state));
        if state.needs_set_up() {
            let text = "Git merges this project's tables line by line, which often ends in needless conflicts.";
            banner(ui, Severity::Info, text, |ui| {
                sink.button(ui, "Changes.SetUpGit", Button::new("Set up merging").primary());
            });
        }
        let (resolution, change) = (state.resolution(&state.file), state.file(&state.file));
        let first = state.conflicted().chain(state.files().map(|(path, _)| path)).next();
        if resolution.is_none() && change.is_none() {
            return match first {
                Some(first) => sink.send(Call::to("Changes.Select").with("file", first)),
                None => nothing_to_show(ui, sink, state),
            };
        }
        if state.conflicted().chain(state.files().map(|(path, _)| path)).any(|path| path != state.file) {
            let list = Panel::left("changed files").frame(Frame::NONE).default_size(210.0);
            list.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, |ui| files(ui, sink, state)));
        }
        ui.push_id(&state.file, |ui| match (resolution, change) {
            (Some(resolution), _) => conflict::show(ui, sink, workspace, resolution),
            (None, Some(change)) => differences::show(ui, sink, &state.file, change),
            (None, None) => {}
        });
    }
}

fn tools(ui: &mut Ui, sink: &Sink<'_>, state: &State) {
    ui.add_space(sizes::GAP);
    ui.label(RichText::new("Compare with").font(theme::SMALL).color(colors::TEXT_WEAK));
    let revisions = [("HEAD", "the last commit")]
        .into_iter()
        .chain(state.revisions().iter().map(|(name, about)| (&**name, &**about)));
    // No name of a revision has two spaces in it.
    let options: Vec<_> = revisions.map(|(name, about)| format!("{name}  {about}")).collect();
    let picked =
        ui.allocate_ui(vec2(220.0, sizes::ROW), |ui| editable_dropdown(ui, "Revision", &state.revision, &options));
    match picked.inner.as_deref().and_then(|picked| picked.split("  ").next()) {
        Some("") => sink.send(Call::to("Changes.StopComparing")),
        Some(revision) => sink.send(Call::to("Changes.Compare").with("revision", revision)),
        None => {}
    }
    sink.icon_button(ui, "Changes.Refresh", icons::RESET, "Ask git again");
    sink.icon_button(ui, "Changes.StopComparing", icons::HIDDEN, "Hide the marks");
    if let Some(refusal) = sink.refusal_of("Changes.") {
        ui.add(Label::new(RichText::new(&refusal.cause).font(theme::SMALL).color(colors::ERROR)).truncate());
    }
}

fn files(ui: &mut Ui, sink: &Sink<'_>, state: &State) {
    let conflicted = state.conflicted().map(|path| (path, "conflict".to_owned(), colors::ERROR));
    let changed =
        state.files().filter(|(path, _)| state.conflicted().all(|other| other != *path)).map(|(path, change)| {
            let sign = match change.standing {
                Standing::New => '+',
                Standing::Edited => '~',
                Standing::Deleted => '-',
            };
            (path, change.summary(), color_of(sign))
        });
    for (path, badge, color) in conflicted.chain(changed) {
        let name = name_of(path);
        let row =
            ui.push_id(path, |ui| Row::new(name).badge(&badge, color).selected(path == state.file).show(ui)).inner;
        if row.response.on_hover_text(path).clicked() {
            sink.send(Call::to("Changes.Select").with("file", path));
        }
    }
}

fn nothing_to_show(ui: &mut Ui, sink: &Sink<'_>, state: &State) {
    let advice = "See which rows, cells and notes differ from a commit or a branch. Merge conflicts show here too.";
    let (title, advice, button) = match state.trouble() {
        _ if state.is_busy() => ("Comparing…", String::new(), None),
        Some(trouble) => ("Nothing to compare with", format!("{}.", sentence(trouble)), None),
        None if state.revision.is_empty() => ("Changes in git", advice.into(), Some("Compare with the last commit")),
        None => ("No changes", format!("The tables and scenes are as {} has them.", state.revision), None),
    };
    if empty_state(ui, icons::MERGE, title, &advice, button) {
        sink.send(Call::to("Changes.Compare"));
    }
}

/// A cause with a capital letter.
fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
