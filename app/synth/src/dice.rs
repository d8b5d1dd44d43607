//! The one source of chance. It is SplitMix64, written out here so that no library's update can change a seed's song.

#[derive(Clone)]
pub(crate) struct Dice(u64);

impl Dice {
    /// Each purpose has its own throws, so that a change to the drums leaves the melody as it was.
    pub fn new(seed: u32, purpose: &str) -> Self {
        Self(checksum(purpose.bytes().chain(seed.to_le_bytes())))
    }

    #[inline(always)]
    fn throw(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.throw() as usize % choices.len()]
    }

    #[inline(always)]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.throw() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }
}

/// FNV-1a, which is the same in every version and on every machine.
pub(crate) fn checksum(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
