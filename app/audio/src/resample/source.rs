//! A sound as an endless run of frames.

/// The frames of a sound, with silence before them, and after them silence or the same again.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub frames: &'a [[f32; 2]],
    pub looping: bool,
}

impl<'a> Source<'a> {
    /// The frames from `index` to the sound's end. There are none if it lies outside the sound.
    #[inline(always)]
    pub(super) fn rest_from(self, index: i64) -> &'a [[f32; 2]] {
        let length = self.frames.len() as i64;
        let index = if self.looping && index >= length && length > 0 { index % length } else { index };
        usize::try_from(index).ok().and_then(|index| self.frames.get(index..)).unwrap_or_default()
    }

    /// Fills `output` with the frames from `index` on.
    pub fn copy(self, mut index: i64, mut output: &mut [[f32; 2]]) {
        while !output.is_empty() {
            let rest = self.rest_from(index);
            let count = rest.len().clamp(1, output.len());
            let (filled, unfilled) = output.split_at_mut(count);
            filled.copy_from_slice(rest.get(..count).unwrap_or(&[[0.0; 2]]));
            (index, output) = (index + count as i64, unfilled);
        }
    }
}
