//! The editor's window. It draws a [`beatwright_session::Session`], sends it calls, and does for it whatever needs a
//! disk, a device or a dialog.

mod agents;
mod background;
mod chart_import;
mod consent;
mod dock;
mod editor;
mod exporting;
mod file_dialog;
mod forgetting;
mod importing;
mod menus;
mod new_project;
mod offscreen;
mod opening;
mod panels;
mod plugins;
mod preferences;
mod prompts;
mod recovery;
mod requests;
mod sink;
mod start;
mod status;
mod templates;
#[cfg(test)]
mod tests;

use beatwright_platform::disk::{Folder, user_folder};
use beatwright_platform::plugins::Plugins;
use beatwright_project::Problem;
use eframe::egui::ViewportBuilder;

pub use offscreen::Offscreen;
pub use templates::{Template, create_project, template_named};

/// Runs the editor until its window closes, on the project of `plugins` or else on the start screen.
pub fn run(plugins: Plugins) -> Result<(), Problem> {
    // Before there is a window, so that a wrong path fails as any other command's would.
    let opened =
        plugins.search().project.as_deref().map(|folder| opening::Opened::read(folder, Some(&plugins))).transpose()?;
    let viewport = ViewportBuilder::default().with_inner_size([1280.0, 800.0]).with_min_inner_size([720.0, 480.0]);
    let options = eframe::NativeOptions {
        viewport: viewport.with_app_id("beatwright").with_icon(beatwright_player::icon()),
        persistence_path: user_folder().map(|folder| folder.join("window.ron")),
        dithering: false,
        ..Default::default()
    };
    let window = beatwright_platform::window::run("Beatwright", options, |creation, inputs| {
        let mut editor =
            editor::Editor::new(&creation.egui_ctx, user_folder().map(Folder::new), inputs, plugins.registry());
        match opened {
            Some(opened) => editor.adopt(&creation.egui_ctx, opened),
            None => editor.use_plugins(&creation.egui_ctx, plugins),
        }
        Box::new(editor)
    });
    window.map_err(|error| Problem::error("", 0, error.to_string()))
}
