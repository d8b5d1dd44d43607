//! Moments, with one type a timeline.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::Micros;

macro_rules! timeline {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[repr(transparent)]
        pub struct $name(pub Micros);

        impl $name {
            /// Where the timeline starts.
            pub const ZERO: Self = Self(Micros::ZERO);
            /// Before every other moment.
            pub const EARLIEST: Self = Self(Micros(i64::MIN));

            /// So many seconds after the start, rounded to the microsecond.
            pub fn from_seconds(seconds: f64) -> Self {
                Self(Micros::from_seconds(seconds))
            }

            /// Seconds since the start.
            pub fn seconds(self) -> f64 {
                self.0.seconds()
            }
        }

        impl Add<Micros> for $name {
            type Output = Self;
            fn add(self, length: Micros) -> Self {
                Self(self.0 + length)
            }
        }

        impl Sub<Micros> for $name {
            type Output = Self;
            fn sub(self, length: Micros) -> Self {
                Self(self.0 - length)
            }
        }

        impl Sub for $name {
            type Output = Micros;
            fn sub(self, earlier: Self) -> Micros {
                self.0 - earlier.0
            }
        }
    };
}

timeline! {
    /// The computer's steady clock. Input is stamped with it.
    Monotonic
}

timeline! {
    /// The sound device's sample count, as time: the mixer's timeline.
    DeviceTime
}

timeline! {
    /// Time since the game started, less its pauses. It runs on the device's clock, so a sound scheduled for a moment
    /// reaches the speakers at that moment, and a press carries the moment at which it was made.
    GameTime
}

timeline! {
    /// A position in a song's file.
    SongTime
}

timeline! {
    /// The position in the song that the player hears, after their audio offset. Presses are judged by it.
    HeardTime
}

timeline! {
    /// The position in the song to draw: the heard one, ahead by the player's visual offset.
    ShownTime
}

impl HeardTime {
    /// The moment at which the player hears `position`.
    pub const fn of(position: SongTime) -> Self {
        Self(position.0)
    }

    /// The position being heard.
    pub const fn position(self) -> SongTime {
        SongTime(self.0)
    }
}

impl ShownTime {
    /// The position being shown.
    pub const fn position(self) -> SongTime {
        SongTime(self.0)
    }
}
