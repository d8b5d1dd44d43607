//! Comparing two parts of an image.

use image::RgbaImage;

/// Out of 255. Smoothed edges and lossy formats leave differences up to this between two copies of one figure.
const UNSEEN: u32 = 20;

/// What lies under a clear pixel does not show.
fn look_alike(one: &[u8], other: &[u8]) -> bool {
    let shown =
        |pixel: &[u8], channel: usize| u32::from(if channel == 3 { 255 } else { pixel[channel] }) * u32::from(pixel[3]);
    (0..4).all(|channel| shown(one, channel).abs_diff(shown(other, channel)) <= UNSEEN * 255)
}

/// Whether two parts, given by their top left corners and their size, cannot be told apart. Only as much is compared as
/// lies within the image, and that must be something.
pub fn parts_look_the_same(image: &RgbaImage, corners: [[u32; 2]; 2], size: [u32; 2]) -> bool {
    let [width, height] = [(0, image.width()), (1, image.height())]
        .map(|(axis, whole)| size[axis].min(whole.saturating_sub(corners[0][axis].max(corners[1][axis]))) as usize);
    let row = |[x, y]: [u32; 2], down: usize| {
        &image.as_raw()[((y as usize + down) * image.width() as usize + x as usize) * 4..][..width * 4]
    };
    let rows_look_alike = |[one, other]: [&[u8]; 2]| {
        one == other || one.chunks(4).zip(other.chunks(4)).all(|(one, other)| look_alike(one, other))
    };
    width * height > 0 && (0..height).all(|down| rows_look_alike(corners.map(|corner| row(corner, down))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_difference_that_shows_counts() {
        let pixels = [[200, 0, 0, 255], [205, 3, 0, 255], [200, 0, 90, 255], [9, 9, 9, 0], [255, 0, 255, 0]];
        let image = RgbaImage::from_raw(5, 1, pixels.concat()).unwrap();
        let same = |[one, other]: [u32; 2]| parts_look_the_same(&image, [[one, 0], [other, 0]], [1, 9]);
        assert_eq!([[0, 1], [0, 2], [3, 4], [0, 3], [4, 5]].map(same), [true, false, true, false, false]);
    }
}
