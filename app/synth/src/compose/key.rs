//! The note that a tune comes home to.

/// Semitones above C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key(usize);

impl Key {
    pub const NAMES: &[&str] = &["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];

    pub fn of(semitones: i32) -> Self {
        Self(semitones.rem_euclid(12) as usize)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.0]
    }

    /// The MIDI number of its note nearest to middle C.
    pub(super) fn tonic(self) -> i32 {
        self.0 as i32 + if self.0 <= 5 { 60 } else { 48 }
    }
}

/// From one of [`Key::NAMES`].
impl std::str::FromStr for Key {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Self::NAMES.iter().position(|known| *known == name).map(Self).ok_or(())
    }
}
