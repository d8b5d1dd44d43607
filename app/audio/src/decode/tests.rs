//! The fixtures hold what `click` returns, encoded by `flac`, `oggenc -q3`, `lame -b 64` and `lame -t -V5`.

use hound::{SampleFormat, WavSpec, WavWriter};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const FLAC: &[u8] = include_bytes!("fixtures/click.flac");
const OGG: &[u8] = include_bytes!("fixtures/click.ogg");
const TAGGED_MP3: &[u8] = include_bytes!("fixtures/tagged.mp3");
const UNTAGGED_MP3: &[u8] = include_bytes!("fixtures/untagged.mp3");
const OPUS: &[u8] = include_bytes!("fixtures/silence.opus");

pub(super) fn wav<S: hound::Sample>(
    channels: u16,
    sample_format: SampleFormat,
    samples: impl IntoIterator<Item = S>,
) -> Vec<u8> {
    let spec = WavSpec { channels, sample_rate: 44_100, bits_per_sample: 8 * size_of::<S>() as u16, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    samples.into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// A quarter of a second in mono, with a click a tenth of a second in.
fn click() -> Vec<u8> {
    let ring = (0..6615).map(f64::from).map(|frame| (26_000.0 * (frame * 0.3).cos() * (-frame / 30.0).exp()) as i16);
    wav(1, SampleFormat::Int, [0; 4410].into_iter().chain(ring))
}

fn onset(sound: &Sound) -> Option<usize> {
    sound.frames().iter().position(|[left, right]| *left > 0.4 && left == right)
}

fn cause(bytes: &[u8]) -> String {
    decode(bytes.to_vec()).unwrap_err().to_string()
}

#[test]
fn a_click_is_on_the_same_frame_in_every_format() {
    for bytes in [&click(), FLAC, OGG, TAGGED_MP3] {
        let sound = decode(bytes.to_vec()).unwrap();
        assert_eq!((onset(&sound), sound.length()), (Some(4410), Micros::from_millis(250)));
    }
    assert_eq!(decode(FLAC.to_vec()), decode(click()));
}

#[test]
fn an_untagged_mp3_loses_the_usual_delay_and_keeps_its_end() {
    let sound = decode(UNTAGGED_MP3.to_vec()).unwrap();
    assert_eq!((onset(&sound), sound.frames().len()), (Some(4410), 11 * 1152 - 1105));
}

#[test]
fn files_as_programs_really_leave_them_are_read_whole() {
    let tagged_flac = [FLAC, b"TAG", &[b' '; 125]].concat();
    assert_eq!(decode(tagged_flac), decode(click()));
    for placeholder in [0x7fff_f000, u32::MAX] {
        let mut piped = click();
        piped[4..8].copy_from_slice(&placeholder.saturating_add(36).to_le_bytes());
        piped[40..44].copy_from_slice(&placeholder.to_le_bytes());
        assert_eq!(decode(piped), decode(click()));
    }
    assert!(decode(TAGGED_MP3.repeat(2)).unwrap().length() > Micros::from_millis(500));
}

#[test]
fn surround_sound_folds_to_stereo_without_clipping() {
    let one_channel_a_frame = (0..36).map(|index| f32::from(index % 7 == 0)).chain([1.0; 6]);
    let sound = decode(wav(6, SampleFormat::Float, one_channel_a_frame)).unwrap();
    let percent: Vec<_> =
        sound.frames().iter().map(|frame| frame.map(|sample| (sample * 100.0).round() as i32)).collect();
    assert_eq!(percent, [[41, 0], [0, 41], [29, 29], [0, 0], [29, 0], [0, 29], [100, 100]]);
}

#[test]
fn samples_that_are_not_numbers_become_silence() {
    let sound = decode(wav(2, SampleFormat::Float, [f32::NAN, 0.5, -0.25, f32::NEG_INFINITY])).unwrap();
    assert_eq!(sound.frames(), [[0.0, 0.5], [-0.25, 0.0]]);
}

#[test]
fn a_file_that_cannot_be_played_says_why() {
    assert_eq!(cause(&[]), "the file holds no sound");
    assert_eq!(cause(&wav(2, SampleFormat::Int, [0_i16; 0])), "the file holds no sound");
    assert!(cause(OPUS).starts_with("Opus cannot be played; save it as"));
    assert!(cause(b"<html>Not found</html>").starts_with("this is not a kind of sound file"));
    for bytes in [&click(), FLAC, OGG, TAGGED_MP3] {
        assert!(cause(&bytes[..bytes.len() * 3 / 4]).starts_with("the file is cut short"));
    }
    let mut long = click();
    long[4..8].copy_from_slice(&400_000_036_u32.to_le_bytes());
    long[40..44].copy_from_slice(&400_000_000_u32.to_le_bytes());
    assert_eq!(cause(&long), "the sound is too long: the limit at its sample rate is 60 minutes");
    let mut crowded = click();
    crowded[23] = 0xff;
    assert!(cause(&crowded).starts_with("the file is damaged"));
    let mut slow = click();
    slow[24..28].fill(0);
    assert_eq!(cause(&slow), "its sample rate is 0 Hz, and must be from 1000 to 768000");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_gives_an_error_or_playable_sound(
        mut bytes in prop::sample::select([&click()[..], FLAC, OGG, TAGGED_MP3, UNTAGGED_MP3].map(<[u8]>::to_vec).to_vec()),
        damage in prop::collection::vec((prop_oneof![0..64_usize, 0..4000_usize], any::<u8>()), 1..4),
    ) {
        for (place, byte) in damage {
            let place = place % bytes.len();
            bytes[place] = byte;
        }
        if let Ok(sound) = decode(bytes) {
            prop_assert!(sound.length() > Micros::ZERO && sound.frames().as_flattened().iter().all(|sample| sample.is_finite()));
        }
    }
}
