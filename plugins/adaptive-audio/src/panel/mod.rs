//! The Music panel, which edits and auditions music files and sound events. It uses only the public plugin API.

mod form;
mod live;
mod markers;
mod music;
mod sound;
#[cfg(test)]
mod tests;

use beatwright_plugin::PluginBuilder;
use beatwright_plugin::editor::{Icon, Outcome, Panel, Place, Ui};
use beatwright_toml::Fault;
use serde::{Deserialize, Serialize};

use live::Found;

pub const TITLE: &str = "Music";
/// The widths of the columns to the left and the right of the picture, and that of its lanes' headings, in points.
const OUTLINE_WIDTH: f32 = 224.0;
const DETAILS_WIDTH: f32 = 252.0;
const HEADING_WIDTH: f32 = 78.0;

pub fn add_to(plugin: PluginBuilder) -> PluginBuilder {
    markers::add_to(plugin).panel::<MusicPanel>(TITLE, Icon::SLIDERS, Place::Bottom)
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct MusicPanel {
    /// The file that the rest is about.
    path: String,
    music: music::View,
    sound: sound::View,
    found: Found,
}

/// The file on show.
struct Open<'a> {
    path: &'a str,
    text: &'a str,
    /// The project's music files and sound events.
    all: &'a [String],
}

fn new_file_buttons(ui: &mut Ui<'_>) {
    if ui.button("New music").icon(Icon::MUSIC).help("Make a music file.").clicked() {
        ui.call("Assets.NewMusic", &[]);
    }
    if ui.button("New sound event").icon(Icon::WAVEFORM).help("Make a sound event.").clicked() {
        ui.call("Assets.NewSoundEvent", &[]);
    }
}

impl Open<'_> {
    /// The start of the toolbar.
    fn chooser(&self, ui: &mut Ui<'_>) {
        let name_of = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
        let is_unique = |path: &str| self.all.iter().filter(|other| name_of(other) == name_of(path)).count() == 1;
        let title_of = |path: &str| if is_unique(path) { name_of(path) } else { path.to_owned() };
        let (mut title, titles) = (title_of(self.path), Vec::from_iter(self.all.iter().map(|path| title_of(path))));
        if ui.dropdown("File", &mut title, &titles).changed()
            && let Some(position) = titles.iter().position(|other| *other == title)
        {
            ui.stop_audition();
            ui.call("Music.Open", &[("path", self.all[position].as_str().into())]);
        }
        new_file_buttons(ui);
        ui.divider();
    }

    /// A file that cannot be read is shown as text, so that it can be mended here.
    fn show_fault(&self, Fault { line, cause }: Fault, ui: &mut Ui<'_>) {
        ui.toolbar(|ui| {
            self.chooser(ui);
            live::stop_button(self.path, ui);
        });
        ui.warning(&format!("{}:{line}: {cause}", self.path));
        let mut text = self.text.to_owned();
        if ui.text_area("Text", &mut text).changed() {
            ui.write_file(self.path, &text);
        }
    }
}

impl Panel for MusicPanel {
    fn show(&mut self, ui: &mut Ui<'_>) -> Outcome {
        let all = [ui.files(crate::music::EXTENSION), ui.files(crate::sound::EXTENSION)].concat();
        let Some(path) = ui.opened_file().filter(|path| all.contains(path)).or(all.first().cloned()) else {
            ui.row(new_file_buttons);
            ui.placeholder("No music yet", "Make music that follows the game, or a sound that follows a number.");
            return Ok(());
        };
        if self.path != path {
            *self = Self { path: path.clone(), ..Self::default() };
        }
        let open = Open { path: &path, text: &ui.text(&path)?, all: &all };
        let shown =
            match path.to_lowercase().ends_with(crate::sound::EXTENSION) {
                true => crate::sound::Event::read(open.text)
                    .map(|event| self.sound.show(&open, &event, &mut self.found, ui)),
                false => crate::music::Score::read(open.text)
                    .map(|score| self.music.show(&open, &score, &mut self.found, ui)),
            };
        shown.unwrap_or_else(|fault| {
            open.show_fault(fault, ui);
            Ok(())
        })
    }
}
