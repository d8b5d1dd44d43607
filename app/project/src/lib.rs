//! Projects, scenes, assets and save data.
//!
//! A [`Project`] holds each text file as a [`Document`], which keeps its last good content while the file is broken.
//! Every edit is a splice of a document's text, so what an edit did not touch stays byte for byte.

mod aside;
mod control;
mod document;
mod files;
mod likeness;
mod look;
mod manifest;
mod media;
mod names;
mod player_setting;
mod portability;
mod problem;
mod project;
mod repository;
mod save_data;
pub mod scene;
mod size;
mod svg;
mod tempo_table;
#[cfg(test)]
mod tests;
mod toml_file;
mod writer;

pub use aside::set_aside;
pub use beatwright_audio::Bytes;
pub use control::{Control, Key, MouseButton, PadButton};
pub use document::{Document, FileKind, text_of};
pub use files::{Files, InlineJobs, Jobs, MemoryFiles, SlicedJobs, Slices, TestDisk};
pub use likeness::parts_look_the_same;
pub use look::Look;
pub use manifest::{ExportRules, MANIFEST, Manifest, Need};
pub use media::{Delivery, Media};
pub use names::{alike, find_named, stem};
pub use player_setting::PlayerSetting;
pub use portability::{check_fetched, portable_name, why_windows_forbids};
pub use problem::Problem;
pub use project::{
    Access, Ahead, Fence, LONG_TABLE_ROWS, OutsideChange, Project, Promise, Rehearsed, SoundDecoder, Source,
};
pub use repository::Repository;
pub use save_data::SaveData;
pub use scene::{Scene, SceneEdit};
pub use size::{most_bytes, read_limited, read_within};
#[cfg(not(target_family = "wasm"))]
pub use svg::with_text_as_paths;
