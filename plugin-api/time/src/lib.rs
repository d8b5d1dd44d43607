//! Time types, exact beats and tempo maps, shared by the host and its plugins.
//!
//! Every time is a whole number of microseconds, so judging gives the same result on every machine. Each timeline
//! has a type of its own, because mixing two of them up is the usual way to be off by one latency.

mod fraction;
mod fraction_text;
mod micros;
mod tempo_map;
mod timelines;

pub use fraction::Fraction;
pub use fraction_text::NumberError;
pub use micros::Micros;
pub use tempo_map::{BarPosition, TempoChange, TempoError, TempoMap};
pub use timelines::{DeviceTime, GameTime, HeardTime, Monotonic, ShownTime, SongTime};
