//! Decoding, the mixer, the heard-time clock, slow playback and analysis, without a device.

mod analysis;
mod audition;
mod click;
mod clock;
mod decode;
mod fourier;
mod mixer;
mod offline;
mod output;
mod resample;
mod rhythm;
#[cfg(test)]
mod signals;
mod sound;
mod stretch;

pub use analysis::{Analysis, BANDS, Level};
pub use audition::{Audition, Passage, Stretch};
pub use click::click;
pub use clock::{Callback, HeardClock};
pub use decode::{DecodeError, decode};
pub use mixer::{Mixer, MixerHandle};
pub use offline::OfflineOutput;
pub use output::{Bus, Command, Losses, Output, Reading, SoundId, VoiceId};
pub use rhythm::{Alignment, Attack, Candidate, Rhythm};
pub use sound::Sound;
