//! End-to-end tests, in one binary so that they link once.

mod abi;
mod actions;
mod adaptive_music;
mod agents;
mod authors;
mod bad_input;
mod dynamic_sound;
mod editing;
mod engine;
mod events;
mod exchange;
#[cfg(target_os = "linux")]
mod exporting;
mod extensions;
mod formats;
mod grid;
#[cfg(target_os = "linux")]
mod live;
mod loading;
mod menus;
mod music;
mod neon_pulse;
mod network;
mod pieces;
mod scripts;
#[cfg(target_os = "linux")]
mod soak;
mod stored;
mod taiko;
mod teams;
mod tempo;
