//! Sound devices, input sources, file watching and storage: everything that differs between systems.

pub mod clock;
#[cfg(target_os = "linux")]
mod cores;
pub mod desktop;
pub mod disk;
pub mod git;
pub mod input;
pub mod libraries;
pub mod network;
pub mod plugins;
pub mod shaders;
pub mod speakers;
pub mod window;
