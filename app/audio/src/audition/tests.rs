use std::collections::HashSet;
use std::sync::Weak;

use beatwright_time::Monotonic;

use super::*;
use crate::resample::{Resampler, Source};
use crate::signals::{clicks_in, noise, sine, sound_of, with_clicks};
use crate::{Bus, Command, Losses, OfflineOutput, Reading, SoundId};

const FRAME: Micros = Micros(16_667);

/// An output that records what is heard and what it holds.
struct Studio {
    offline: OfflineOutput,
    recording: Vec<[f32; 2]>,
    loaded: HashSet<SoundId>,
    sounds: Vec<Weak<Sound>>,
    epoch: u32,
}

impl Studio {
    fn new(rate: u32) -> Self {
        let offline = OfflineOutput::new(rate);
        Self { offline, recording: Vec::new(), loaded: HashSet::new(), sounds: Vec::new(), epoch: 0 }
    }

    fn start(&mut self, sound: &Sound, passage: Passage) -> Audition {
        Audition::start(Some(Arc::new(sound.clone())), passage, self)
    }

    fn wait(&mut self, length: Micros) {
        let until = self.reading().heard + length;
        self.offline.advance_to(until, Some(&mut self.recording));
    }

    fn play(&mut self, audition: &mut Audition, frames: usize) {
        for _ in 0..frames {
            self.wait(FRAME);
            audition.feed(self);
        }
        assert_eq!(self.offline.losses(), Losses::default());
    }

    fn sounds_alive(&mut self) -> usize {
        self.reading();
        self.sounds.iter().filter(|sound| sound.strong_count() > 0).count()
    }
}

impl Output for Studio {
    fn reading(&mut self) -> Reading {
        Reading { epoch: self.epoch, ..self.offline.reading() }
    }

    fn device_time(&self, moment: Monotonic) -> DeviceTime {
        self.offline.device_time(moment)
    }

    fn load(&mut self, id: SoundId, sound: Arc<Sound>) {
        assert!(id.0 >> 31 == 1 && self.loaded.insert(id));
        self.sounds.push(Arc::downgrade(&sound));
        self.offline.load(id, sound);
    }

    fn unload(&mut self, id: SoundId) {
        self.loaded.remove(&id);
        self.offline.unload(id);
    }

    fn send(&mut self, command: Command) {
        if let Command::Play { voice, bus, .. } = command {
            assert_eq!((voice.0 >> 63, bus), (1, Bus::Music));
        }
        self.offline.send(command);
    }

    fn trouble(&self) -> Option<&str> {
        None
    }
}

fn song(seconds: f64) -> SongTime {
    SongTime::from_seconds(seconds)
}

fn passage(from: f64, rate: f64) -> Passage {
    Passage { from: song(from), rate, looped: None, gain: 1.0 }
}

fn looping(from: f64, rate: f64, range: Range<f64>) -> Passage {
    Passage { looped: Some(song(range.start)..song(range.end)), ..passage(from, rate) }
}

#[test]
fn at_its_own_speed_the_song_is_played_bit_for_bit_between_silences() {
    for rate in [22_254, 44_100, 48_000] {
        let (sound, mut studio) = (noise(rate, 1), Studio::new(rate));
        studio.wait(Micros(123_457));
        studio.recording.clear();
        let mut audition = studio.start(&sound, passage(-0.5, 1.0));
        studio.play(&mut audition, 120);
        let mut expected = vec![[0.0; 2]; rate as usize / 2];
        expected.extend(sound.frames());
        expected.resize(studio.recording.len(), [0.0; 2]);
        assert!(studio.recording == expected, "{rate} Hz");
    }
}

#[test]
fn chunks_leave_no_seam_on_a_device_of_another_rate() {
    for (rate, device_rate) in [(44_100, 48_000), (48_000, 44_100), (11_025, 48_000)] {
        let (sound, mut studio) = (noise(rate, 1), Studio::new(device_rate));
        studio.wait(Micros(123_457));
        studio.recording.clear();
        let mut audition = studio.start(&sound, passage(0.0, 1.0));
        studio.play(&mut audition, 55);
        let mut whole = vec![[0.0; 2]; studio.recording.len()];
        Resampler::new(rate, device_rate).read(Source { frames: sound.frames(), looping: false }, 0, &mut whole);
        assert!(studio.recording.as_flattened().iter().zip(whole.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-6));
    }
}

#[test]
fn a_loop_has_no_gap_and_takes_the_gain() {
    let (sound, mut studio) = (noise(48_000, 1), Studio::new(48_000));
    let mut audition = studio.start(&sound, Passage { gain: 0.5, ..looping(0.1, 1.0, 0.25..0.38) });
    studio.play(&mut audition, 90);
    let expected = sound.frames()[4_800..12_000].iter().chain(sound.frames()[12_000..18_240].iter().cycle());
    assert!(studio.recording.iter().zip(expected).all(|(heard, frame)| *heard == frame.map(|sample| sample * 0.5)));
}

#[test]
fn ticks_scheduled_frame_by_frame_fall_on_the_clicks_lap_after_lap() {
    let notes = [0.1, 0.2, 0.3, 0.41, 0.5, 0.7];
    for (rate, device_rate) in [(44_100, 48_000), (48_000, 48_000)] {
        let sound = with_clicks(&sound_of(rate, 1.0, |_| 0.0), &notes);
        for speed in [0.25, 0.5, 0.77, 1.0, 1.5, 2.0] {
            let mut studio = Studio::new(device_rate);
            studio.wait(Micros(54_321));
            let mut audition = studio.start(&sound, looping(0.2, speed, 0.3..0.600_013));
            let (mut ticks, mut ticked_until) = (Vec::new(), DeviceTime::EARLIEST);
            for _ in 0..240 {
                let until = studio.reading().heard + FRAME;
                for stretch in audition.stretches(ticked_until..until) {
                    let heard = notes.map(song).into_iter().filter(|note| stretch.positions.contains(note));
                    ticks.extend(heard.map(|note| stretch.moment_of(note)));
                }
                ticked_until = until;
                studio.play(&mut audition, 1);
            }
            let clicks = clicks_in(&studio.recording);
            assert!(ticks.len() >= 9 && clicks.len() == ticks.len(), "{clicks:?} for {ticks:?} at {speed}");
            for (frame, tick) in clicks.into_iter().zip(ticks) {
                let error = Micros::from_frames(frame as i64, device_rate) - tick.0;
                assert!(error.abs() < Micros(250), "{error:?} at {speed}");
            }
        }
    }
}

#[test]
fn without_a_sound_it_counts_up_to_its_start_and_wraps_in_its_loop() {
    let mut studio = Studio::new(48_000);
    studio.wait(Micros::from_millis(1000));
    let mut audition = Audition::start(None, looping(-1.0, 0.5, 2.0..3.0), &mut studio);
    studio.play(&mut audition, 5);
    assert!(studio.sounds.is_empty());
    for (time, position, lap) in [(0.0, -1.5, 0), (1.0, -1.0, 0), (8.5, 2.75, 0), (9.0, 2.0, 1), (2_010.0, 2.5, 1_001)]
    {
        let time = DeviceTime::from_seconds(time);
        assert_eq!((audition.position_at(time), audition.lap_at(time)), (song(position), lap));
    }
    let stretches = audition.stretches(DeviceTime::ZERO..DeviceTime::from_seconds(12.0));
    let found: Vec<_> =
        stretches.iter().map(|part| (part.positions.clone(), part.moment_of(song(2.0)).seconds())).collect();
    assert_eq!(found, [(song(-1.0)..song(3.0), 7.0), (song(2.0)..song(3.0), 9.0), (song(2.0)..song(2.5), 11.0)]);
}

#[test]
fn stretches_meet_end_to_end_and_keep_their_moments_within_the_time_asked() {
    let mut random = fastrand::Rng::with_seed(3);
    for speed in [0.25, 0.3, 1.0, 1.7] {
        let audition = Audition::start(None, looping(0.0, speed, 0.0..0.012_345), &mut Studio::new(48_000));
        let (mut time, mut position) = (DeviceTime::ZERO, SongTime::ZERO);
        for _ in 0..2_000 {
            let between = time..time + Micros(random.i64(0..20_000));
            for stretch in audition.stretches(between.clone()) {
                assert_eq!(stretch.positions.start, position);
                let ends = [position, stretch.positions.end - Micros(1)];
                assert!(ends.iter().all(|&end| between.contains(&stretch.moment_of(end))));
                position = SongTime(Micros(stretch.positions.end.0.0 % 12_345));
            }
            time = between.end;
            assert_eq!(audition.position_at(time), position);
        }
    }
}

#[test]
fn rates_out_of_range_are_held_and_unusable_loops_are_played_through() {
    let passages = [
        (passage(1.0, 0.0), 1.25),
        (passage(1.0, f64::INFINITY), 3.0),
        (passage(1.0, f64::NAN), 2.0),
        (looping(1.0, 1.0, 0.0..1.0), 2.0),
        (looping(1.0, 1.0, 1.5..1.501), 2.0),
        (looping(1.0, 1.0, 1.7..1.2), 2.0),
    ];
    for (passage, expected) in passages {
        let audition = Studio::new(8_000).start(&noise(8_000, 2), passage);
        assert_eq!(audition.position_at(DeviceTime::from_seconds(1.0)), song(expected));
    }
}

#[test]
fn a_short_hitch_is_not_heard_and_after_a_long_one_it_joins_in_step() {
    let sound = with_clicks(&sound_of(48_000, 4.0, |time| 0.2 * sine(200.0, time)), &[0.25, 1.0, 2.3, 2.5]);
    let heard_with = |hitch| {
        let mut studio = Studio::new(48_000);
        let mut audition = studio.start(&sound, passage(0.0, 0.5));
        studio.play(&mut audition, 30);
        studio.wait(Micros::from_millis(hitch));
        audition.feed(&mut studio);
        studio.play(&mut audition, 290);
        studio.recording[..5 * 48_000 + 100].to_vec()
    };
    assert!(heard_with(400) == heard_with(0));
    let interrupted = heard_with(4_010);
    assert!(interrupted[50_000..216_000].iter().all(|frame| *frame == [0.0; 2]));
    let clicks = clicks_in(&interrupted[217_000..]);
    assert!(clicks.len() == 2 && clicks[0].abs_diff(3_800) < 10 && clicks[1].abs_diff(23_000) < 10, "{clicks:?}");
}

#[test]
fn it_holds_a_few_chunks_while_it_plays_and_none_once_it_has_faded() {
    // With the last, the fade crosses from one chunk into the next.
    for extra_millis in [0, 20, 38] {
        let mut studio = Studio::new(8_000);
        let mut audition = studio.start(&sound_of(8_000, 30.0, |_| 0.5), passage(0.0, 1.0));
        studio.play(&mut audition, 1_200);
        assert!(studio.sounds.len() > 500 && studio.sounds_alive() < 16);
        studio.wait(Micros::from_millis(extra_millis));
        studio.recording.clear();
        audition.stop(&mut studio);
        studio.wait(Micros::from_millis(100));
        let fade = &studio.recording;
        assert!(fade[0] == [0.5; 2] && fade.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.02));
        assert!(fade[40..].iter().all(|frame| *frame == [0.0; 2]));
        assert!(studio.loaded.is_empty() && studio.sounds_alive() == 0);
    }
}

#[test]
fn stopping_one_leaves_another_playing() {
    let (sound, mut studio) = (noise(8_000, 1), Studio::new(8_000));
    let first = studio.start(&sound, passage(0.5, 0.5));
    let mut second = studio.start(&sound, passage(0.0, 1.0));
    first.stop(&mut studio);
    studio.play(&mut second, 60);
    assert!(studio.recording == sound.frames());
}

#[test]
fn it_schedules_nothing_in_another_epoch() {
    let mut studio = Studio { epoch: 3, ..Studio::new(8_000) };
    let mut audition = studio.start(&noise(8_000, 2), passage(0.0, 1.0));
    let loaded = studio.sounds.len();
    studio.epoch = 4;
    studio.play(&mut audition, 60);
    assert_eq!((audition.epoch(), studio.sounds.len()), (3, loaded));
}
