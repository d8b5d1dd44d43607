//! Decoding, the mixer and the heard-time clock, without a device.

mod click;
mod clock;
mod decode;
mod mixer;
mod offline;
mod output;
mod resample;
mod sound;

pub use click::click;
pub use clock::{Callback, HeardClock};
pub use decode::{DecodeError, decode};
pub use mixer::{Mixer, MixerHandle};
pub use offline::OfflineOutput;
pub use output::{Bus, Command, Losses, Output, Reading, SoundId, VoiceId};
pub use sound::Sound;
