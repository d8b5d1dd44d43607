use super::*;
use crate::Losses;

#[test]
fn filling_never_allocates_or_frees_even_past_every_limit() {
    let mut rig = Rig::with(noise(44_100, 40));
    let mut output = [[0.0; 2]; 64];
    for round in 0..6 {
        for sound in 0..Mixer::MAX_SOUNDS as u32 + 10 {
            rig.handle.load(SoundId(sound), noise([44_100, RATE, 96_000, 22_257][sound as usize % 4], 40));
        }
        for sound in 0..Mixer::MAX_VOICES as u32 + 10 {
            rig.send(Play { voice: sound.into(), sound, at: round * 64, looping: sound % 2 == 0, ..PLAY });
            rig.handle.unload(SoundId(sound / 2));
        }
        rig.send(stop(2, 0, 10)).send(Command::SetBusGain { bus: Bus::Effects, gain: 0.5 });
        rig.send(if round % 2 == 1 { Command::StopAll } else { Command::SetGain { voice: VoiceId(4), gain: 0.1 } });
        let memory = allocation_counter::measure(|| rig.mixer.fill(&mut output));
        assert_eq!((memory.count_total, memory.count_current), (0, 0), "allocations, and those less the frees");
    }
    let losses = rig.handle.losses();
    assert!(losses.voices > 0 && losses.sounds > 0 && output != [[0.0; 2]; 64]);
}

#[test]
fn an_unloaded_sound_plays_on_and_is_freed_by_the_handle() {
    let sound = level(0.5);
    let mut rig = Rig::with(sound.clone());
    rig.send(PLAY).send(stop(0, 3, 0)).handle.unload(SoundId(0));
    assert_eq!(rig.send(Play { voice: 1, ..PLAY }).left(4), [0.5, 0.5, 0.5, 0.0]);
    assert_eq!(rig.handle.losses(), Losses { unknown_sounds: 1, ..Losses::default() });
    assert_eq!(Arc::strong_count(&sound), 2);
    rig.handle.free_unused_sounds();
    assert_eq!(Arc::strong_count(&sound), 1);
}

#[test]
fn a_flood_of_effects_is_counted_and_leaves_room_for_the_song() {
    let mut rig = Rig::with(level(0.5));
    for _ in 0..Mixer::MAX_EFFECTS + 7 {
        rig.send(Play { at: 100, ..PLAY });
    }
    assert_eq!(rig.send(Play { bus: Bus::Music, ..PLAY }).left(1), [0.5]);
    assert_eq!(rig.handle.losses(), Losses { voices: 7, ..Losses::default() });
}

#[test]
fn orders_beyond_the_queue_are_counted() {
    let mut rig = Rig::with(level(0.5));
    for _ in 0..Mixer::MAX_ORDERS {
        rig.send(Command::StopAll);
    }
    assert_eq!(rig.handle.losses(), Losses { orders: 1, ..Losses::default() });
}

#[test]
fn nothing_beyond_full_scale_comes_out() {
    let samples = [f32::NAN, f32::INFINITY, f32::MAX, -0.75, 0.25];
    let mut rig = Rig::with(Arc::new(Sound::new(RATE, samples.map(|sample| [sample; 2]).to_vec())));
    assert_eq!(rig.send(PLAY).send(PLAY).send(Play { gain: f32::NAN, ..PLAY }).left(5), [0.0, 0.0, 1.0, -1.0, 0.5]);
    assert_eq!(rig.send(Play { at: 5, gain: f32::INFINITY, ..PLAY }).left(5), [0.0, 0.0, 1.0, -1.0, 1.0]);
}

#[test]
fn absurd_times_and_empty_loops_do_no_harm() {
    let mut rig = Rig::with(noise(96_000, 100));
    rig.handle.load(SoundId(1), noise(44_100, 0));
    let extremes = [i64::MIN, 0, i64::MAX];
    for (at, from) in extremes.into_iter().flat_map(|at| extremes.map(|from| (at, from))) {
        for sound in [0, 1] {
            rig.send(Play { sound, at, from, fade_in: from, looping: true, ..PLAY }).mix(10);
            assert!(rig.send(stop(0, from, at)).left(10).iter().all(|sample| sample.abs() <= 1.0));
        }
    }
    rig.send(Command::StopAll).mix(240);
    assert_eq!(rig.mixer.voices.len(), 0);
}
