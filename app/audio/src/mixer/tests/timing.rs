use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn largest_step(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

#[test]
fn a_voice_at_the_devices_rate_is_bit_exact_and_on_its_frame() {
    let sound = noise(RATE, 3000);
    let output = Rig::with(sound.clone()).send(Play { at: 777, ..PLAY }).mix(4000);
    assert!(output == [&[[0.0; 2]; 777], sound.frames(), &[[0.0; 2]; 223]].concat());
}

#[test]
fn a_late_voice_joins_in_step_and_an_early_position_waits() {
    let sound = noise(RATE, 300);
    let mut rig = Rig::with(sound.clone());
    rig.mix(100);
    assert_eq!(rig.send(Play { at: 40, ..PLAY }).mix(240), sound.frames()[60..]);
    let output = rig.send(Play { at: 340, from: -10, looping: true, ..PLAY }).mix(20);
    assert_eq!(output, [&[[0.0; 2]; 10], &sound.frames()[..10]].concat());
}

#[test]
fn fades_start_and_end_on_their_frames() {
    let output = Rig::with(level(1.0)).send(Play { at: 1, fade_in: 4, ..PLAY }).send(stop(0, 6, 2)).left(10);
    assert_eq!(output, [0.0, 0.0, 0.25, 0.5, 0.75, 1.0, 1.0, 0.5, 0.0, 0.0]);
    assert_eq!(Rig::with(level(1.0)).send(PLAY).send(stop(0, 2, 0)).left(4), [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn a_voice_that_is_stopped_before_its_start_never_sounds() {
    assert_eq!(Rig::with(level(1.0)).send(Play { at: 5, ..PLAY }).send(stop(0, 5, 100)).left(20), [0.0; 20]);
}

#[test]
fn stopping_all_overtakes_a_fade_and_spares_later_voices() {
    let mut rig = Rig::with(level(1.0));
    let mut output = rig.send(PLAY).send(stop(0, 100, 2000)).send(Play { voice: 1, at: 1500, ..PLAY }).left(1000);
    output.extend(rig.send(Command::StopAll).send(Play { voice: 2, at: 2000, ..PLAY }).left(1000));
    assert!(largest_step(&output) < 0.005 && output[1000] > 0.5);
    assert_eq!(output[1240..], [0.0; 760]);
    assert_eq!(rig.left(1), [1.0]);
}

#[test]
fn a_stop_that_comes_late_does_not_click() {
    let mut rig = Rig::with(level(1.0));
    rig.send(PLAY).mix(1000);
    assert_eq!(rig.send(stop(0, 500, 4)).left(5), [1.0, 0.75, 0.5, 0.25, 0.0]);
}

#[test]
fn gains_glide_while_something_sounds_and_jump_while_nothing_does() {
    let mut rig = Rig::with(level(1.0));
    rig.send(Play { bus: Bus::Music, ..PLAY }).send(Command::SetBusGain { bus: Bus::Music, gain: 0.5 });
    let mut output = rig.send(Command::SetBusGain { bus: Bus::Effects, gain: 0.0 }).left(10);
    output.extend(rig.send(Command::SetGain { voice: VoiceId(0), gain: 0.5 }).left(300));
    output.extend(rig.send(Command::SetBusGain { bus: Bus::Music, gain: 1.0 }).left(300));
    assert_eq!([output[0], output[309], output[609]], [0.5, 0.25, 0.5]);
    assert!(largest_step(&output) < 0.002);
}

#[test]
fn a_ten_minute_song_ends_on_the_right_frame() {
    let mut frames = vec![[0.0; 2]; 600 * 44_100];
    frames[600 * 44_100 - 441] = [0.5; 2];
    frames[600 * 44_100 - 50..].fill([0.25; 2]);
    let song = Arc::new(Sound::new(44_100, frames));
    for rate in [48_000, 96_000] {
        let (mixer, mut handle) = Mixer::new(rate);
        handle.load(SoundId(0), song.clone());
        let mut rig = Rig { mixer, handle };
        rig.send(PLAY).mixer.skip(599 * u64::from(rate));
        let (output, end) = (rig.left(2 * rate as usize), rate as usize);
        assert_eq!(output.iter().position(|&sample| sample > 0.499), Some(end - end / 100));
        assert_eq!(output.iter().rposition(|&sample| sample != 0.0), Some(end - 1));
    }
}

#[test]
fn seeking_gives_the_same_samples_as_playing_through() {
    let mut rig = Rig::with(noise(44_100, 4410));
    let whole = rig.send(PLAY).mix(4900);
    let mut random = fastrand::Rng::with_seed(2);
    for from in [0, 4799, 4800].into_iter().chain((0..100).map(|_| random.usize(..4800))) {
        let seek = Play { at: rig.mixer.position(), from: from as i64, ..PLAY };
        assert!(rig.send(seek).mix(4900 - from) == whole[from..], "from frame {from}");
    }
}

fn any_command() -> impl Strategy<Value = Command> {
    let play = (0..4_u64, 0..3_u32, 0..4000_i64, -50..500_i64, any::<bool>(), 0..900_i64);
    prop_oneof![
        3 => play.prop_map(|(voice, sound, at, from, looping, fade_in)| {
            Play { voice, sound, at, from, looping, fade_in, gain: 0.3, ..PLAY }.into()
        }),
        1 => (0..4_u64, 0..4000_i64, 0..900_i64).prop_map(|(voice, at, fade_out)| stop(voice, at, fade_out)),
        1 => (0..4_u64, 0.0..1.0_f32).prop_map(|(voice, gain)| Command::SetGain { voice: VoiceId(voice), gain }),
        1 => (0.0..1.0_f32).prop_map(|gain| Command::SetBusGain { bus: Bus::Effects, gain }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_size_of_the_buffers_changes_nothing(
        batches in prop::collection::vec(prop::collection::vec(any_command(), 0..8), 2),
        sizes in prop::collection::vec(1..700_usize, 1..8),
    ) {
        let render = |sizes: &[usize]| {
            let (mut rig, mut output) = (Rig::with(noise(RATE, 900)), Vec::new());
            rig.handle.load(SoundId(1), noise(32_000, 2000));
            rig.handle.load(SoundId(2), noise(96_000, 70));
            let mut sizes = sizes.iter().cycle();
            for (batch, end) in batches.iter().zip([2000, 5000]) {
                batch.iter().for_each(|&command| rig.handle.send(command));
                while output.len() < end {
                    output.extend(rig.mix((end - output.len()).min(*sizes.next().unwrap())));
                }
            }
            output
        };
        prop_assert!(render(&sizes) == render(&[5000]));
    }
}
