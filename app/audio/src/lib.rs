//! Decoding, the mixer and the heard-time clock, without a device.

mod output;
mod sound;

pub use output::{Bus, Command, Output, Reading, SoundId, VoiceId};
pub use sound::Sound;
