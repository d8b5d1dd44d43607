//! A game in a window, or without one. The editor shows its Game view with the same parts.

mod devices;
mod dressing;
mod headless;
mod opening;
mod pacing;
mod picture;
mod run;
mod screen;
mod tape;
mod typing;
mod window;

pub use devices::Devices;
pub use dressing::icon;
pub use opening::{
    GAME_FOLDER, open_project, open_saves, project_folder, read_sheet, read_text, save_folder, write_file,
};
pub use pacing::Pacer;
pub use picture::{picture, png};
pub use run::{Run, RunOptions};
pub use screen::Screen;
pub use typing::add_typing;
