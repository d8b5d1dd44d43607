//! Decoding, the mixer, the heard-time clock, slow playback and analysis, without a device.

mod analysis;
mod audition;
mod click;
mod clock;
mod decode;
mod fourier;
mod laps;
mod mixer;
mod offline;
mod output;
mod resample;
mod rhythm;
#[cfg(test)]
mod signals;
mod sound;
mod stretch;
mod tone;

pub use analysis::{Analysis, BANDS, Level};
pub use audition::{Audition, Passage, Stretch};
pub use click::click;
pub use clock::{Callback, HeardClock, QueueReading};
pub use decode::{Bytes, DecodeError, Stream, decode};
pub use laps::Laps;
pub use mixer::{Mixer, MixerHandle};
pub use offline::OfflineOutput;
pub use output::{Bus, Command, Losses, Output, Reading, SoundId, TrackStart, VoiceId};
pub use rhythm::{Alignment, Attack, Candidate, Rhythm};
pub use sound::Sound;
pub use tone::Tone;
