//! How a track sounds, apart from its envelope.

/// How a track sounds. The mixer holds each part to its range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// 1 leaves it as it is.
    pub volume: f32,
    /// How many times as fast it plays.
    pub pitch: f32,
    /// What is above so many hertz is taken away.
    pub cutoff: f32,
    /// What is below so many hertz is taken away.
    pub low_cut: f32,
    /// -1 is left and 1 is right.
    pub pan: f32,
}

impl Tone {
    /// The sound as it is.
    pub const PLAIN: Self = Self { volume: 1.0, pitch: 1.0, cutoff: 20_000.0, low_cut: 0.0, pan: 0.0 };

    /// With each part in its range, and plain where it was no number.
    #[must_use]
    pub fn usable(self) -> Self {
        let held = |value: f32, plain: f32, least, most| if value.is_nan() { plain } else { value.clamp(least, most) };
        let open = Self::PLAIN.cutoff;
        Self {
            volume: held(self.volume, 0.0, 0.0, 100.0),
            pitch: held(self.pitch, 1.0, 0.125, 8.0),
            cutoff: held(self.cutoff, open, 10.0, open),
            low_cut: held(self.low_cut, 0.0, 0.0, open),
            pan: held(self.pan, 0.0, -1.0, 1.0),
        }
    }

    /// The gains of the left and the right. The middle leaves both as they are.
    pub(crate) fn sides(self) -> [f32; 2] {
        let side = |away: f32| if away > 0.0 { libm::cosf(away * std::f32::consts::FRAC_PI_2).max(0.0) } else { 1.0 };
        [self.volume * side(self.pan), self.volume * side(-self.pan)]
    }
}
