use super::*;
use crate::signals::{sine, sound_of};
use crate::{Laps, Losses, Stream, Tone};

const TRACK: TrackStart = TrackStart {
    voice: VoiceId(0),
    sound: SoundId(0),
    streamed_frames: None,
    at: DeviceTime::ZERO,
    from: SongTime::ZERO,
    lap: 0.0,
    laps: Laps::ENDLESS,
    level: 1.0,
    gain: 1.0,
    tone: Tone::PLAIN,
    bus: Bus::Music,
    fade_in: Micros::ZERO,
};

fn ramp(from: i64, until: i64, to: f32) -> Command {
    Command::Ramp { voice: VoiceId(0), from: DeviceTime(time(from)), until: DeviceTime(time(until)), to }
}

fn peak(frames: &[[f32; 2]], side: usize) -> f32 {
    frames.iter().fold(0.0, |peak, frame| peak.max(frame[side].abs()))
}

fn toned(hertz: f64, tone: Tone) -> Vec<[f32; 2]> {
    let mut rig = Rig::with(Arc::new(sound_of(44_100, 1.0, |time| 0.5 * sine(hertz, time))));
    rig.send(Command::Start(TrackStart { tone, ..TRACK })).mix(96_000).split_off(48_000)
}

#[test]
fn a_plain_track_whole_or_in_pages_has_the_samples_of_a_plain_voice() {
    for rate in [48_000, 44_100, 192_000] {
        let sound = noise(rate, 70_000);
        let expected = Rig::with(sound.clone()).send(Play { looping: true, ..PLAY }).mix(160_000);
        assert!(Rig::with(sound.clone()).send(Command::Start(TRACK)).mix(160_000) == expected);

        let mut rig = Rig::with(Arc::new(Sound::new(rate, Vec::new())));
        for (page, frames) in (0..).zip(sound.frames().chunks(Stream::PAGE_FRAMES)) {
            rig.handle.load(SoundId(0).page(page), Arc::new(Sound::new(rate, frames.to_vec())));
        }
        rig.send(Command::Start(TrackStart { streamed_frames: Some(70_000), ..TRACK }));
        assert!(rig.mix(160_000) == expected && rig.handle.losses() == Losses::default());
        rig.handle.unload(SoundId(0).page(1));
        rig.mix(160_000);
        assert!(rig.handle.losses().gaps > 0);
    }
}

#[test]
fn a_ramp_is_exact_and_replaces_what_was_planned_after_its_start() {
    let mut rig = Rig::with(level(1.0));
    rig.send(Command::Start(TrackStart { level: 0.0, ..TRACK })).send(ramp(1, 5, 1.0)).send(ramp(6, 7, 0.5));
    assert_eq!(rig.send(ramp(3, 5, 0.0)).left(8), [0.0, 0.0, 0.25, 0.5, 0.25, 0.0, 0.0, 0.0]);
    let late = rig.send(ramp(-1000, 0, 1.0)).left(300);
    assert_eq!((late[0], late[120], late[240]), (0.0, 0.5, 1.0));
}

#[test]
fn pitch_filters_and_pan_do_what_they_say() {
    let higher = toned(440.0, Tone { pitch: 1.5, ..Tone::PLAIN });
    assert!(higher.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count().abs_diff(660) <= 1);
    let gain = |hertz, tone| 2.0 * peak(&toned(hertz, tone), 0);
    let (dull, thin) = (Tone { cutoff: 1000.0, ..Tone::PLAIN }, Tone { low_cut: 1000.0, ..Tone::PLAIN });
    assert!(gain(100.0, dull) > 0.99 && (gain(1000.0, dull) - 0.707).abs() < 0.01 && gain(8000.0, dull) < 0.02);
    // At a sixth of the rate, every sample could miss the crests.
    assert!(gain(100.0, thin) < 0.02 && gain(7900.0, thin) > 0.95);
    let left = toned(440.0, Tone { pan: -1.0, ..Tone::PLAIN });
    assert!(peak(&left, 0) > 0.499 && peak(&left, 1) == 0.0);
}

#[test]
fn a_tone_that_leaps_about_neither_clicks_nor_allocates() {
    let mut rig = Rig::with(Arc::new(sound_of(44_100, 1.0, |time| 0.25 * sine(100.0, time))));
    rig.send(Command::Start(TRACK));
    let (mut random, mut heard) = (fastrand::Rng::with_seed(1), vec![[0.0; 2]; 800 * 300]);
    for buffer in heard.chunks_mut(800) {
        assert_eq!(allocation_counter::measure(|| rig.mixer.fill(buffer)).count_total, 0);
        let (cutoff, low_cut) = ([400.0, 20_000.0][random.usize(..2)], [0.0, 60.0][random.usize(..2)]);
        let tone = Tone { volume: random.f32(), pitch: 0.5 + random.f32(), cutoff, low_cut, pan: random.f32() - 0.5 };
        rig.send(Command::SetTone { voice: VoiceId(0), tone });
    }
    let steepest = heard.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max);
    assert!(steepest < 0.007 && peak(&heard, 0) > 0.2, "{steepest}");
}
