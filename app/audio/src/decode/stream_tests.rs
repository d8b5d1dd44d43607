//! The fixtures hold 300,000 frames of rising blips, encoded by `flac -8`, `oggenc -q-1`, `lame -V9` and `lame -t -b 32`.

use super::*;

const FLAC: &[u8] = include_bytes!("fixtures/blips.flac");
const OGG: &[u8] = include_bytes!("fixtures/blips.ogg");
const TAGGED_MP3: &[u8] = include_bytes!("fixtures/blips.mp3");
const UNTAGGED_MP3: &[u8] = include_bytes!("fixtures/blips-untagged.mp3");

fn open(bytes: &[u8]) -> Result<Stream, DecodeError> {
    let bytes = std::sync::Arc::<[u8]>::from(bytes);
    Stream::open(Box::new(move || Ok(Box::new(Cursor::new(bytes.clone())))), None)
}

fn wav() -> Vec<u8> {
    let sound = decode(FLAC.to_vec()).unwrap();
    super::tests::wav(1, hound::SampleFormat::Float, sound.frames().iter().map(|frame| frame[0]))
}

#[test]
fn pages_read_in_any_order_are_the_samples_of_a_straight_decode() {
    let with_tag = [FLAC, b"TAG", &[0; 125]].concat();
    for (index, bytes) in [&wav(), FLAC, &with_tag, OGG, TAGGED_MP3, UNTAGGED_MP3].into_iter().enumerate() {
        let (whole, stream) = (decode(bytes.to_vec()).unwrap(), open(bytes).unwrap());
        let pages = Vec::from_iter(whole.frames().chunks(Stream::PAGE_FRAMES));
        assert_eq!((stream.length(), pages.len()), (whole.length(), 10), "file {index}");
        let mut random = fastrand::Rng::with_seed(1);
        for page in (0..10).chain((0..100).map(|_| random.usize(..10))) {
            assert!(stream.page(page as u32).frames() == pages[page], "page {page} of file {index}");
        }
        assert_eq!(stream.fault(), None);
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_when_it_is_opened() {
    for bytes in [&wav(), FLAC, TAGGED_MP3] {
        assert!(open(&bytes[..bytes.len() * 3 / 4]).is_err());
    }
}

#[test]
fn a_damaged_page_is_silent_and_named_and_the_rest_keep_their_places() {
    let mut damaged = FLAC.to_vec();
    damaged[FLAC.len() * 11 / 20..][..400].fill(0x55);
    let (stream, whole) = (open(&damaged).unwrap(), decode(FLAC.to_vec()).unwrap());
    let is_right = |(page, frames): (u32, &[[f32; 2]])| stream.page(page).frames() == frames;
    let right: Vec<_> = (0..).zip(whole.frames().chunks(Stream::PAGE_FRAMES)).map(is_right).collect();
    assert!(right[..4] == [true; 4] && right[8..] == [true; 2] && right.contains(&false), "{right:?}");
    assert!(stream.fault().is_some());
}
