//! Sounds, music and the metronome.

use std::rc::Rc;

use beatwright_plugin::time::Micros;
use beatwright_plugin::{Context, Cue, EntityId};
use rhai::{Dynamic, Module};

use super::add;
use crate::turn::{playing, reading};
use crate::values::{Fallible, finite};

const LOUDEST: f64 = 4.0;

pub fn load_sound(game: &Context<'_>, path: &str) -> Result<(), String> {
    let is_built_in = [beatwright_plugin::CLICK, beatwright_plugin::ACCENT_CLICK].contains(&path);
    if !is_built_in && !game.has_sound(path) {
        return Err(format!("{path} is not in the project"));
    }
    game.load_sound("", path);
    Ok(())
}

fn cue(volume: &Dynamic) -> Fallible<Cue> {
    Ok(Cue::now(finite(volume)?.clamp(0.0, LOUDEST) as f32))
}

/// An empty path plays nothing, so that a sound setting can be left so.
fn play_sound(path: &str, volume: Dynamic, beat: Option<f64>) -> Fallible {
    playing(|turn, game| {
        if !path.is_empty() {
            load_sound(game, path)?;
            // With the music as it reaches the speakers, since both are heard equally late.
            let at = beat.map(|beat| turn.clock(|clock, _| clock.music.moment_of(clock.map.time_at(beat))));
            game.play_sound(path, Cue { at: at.unwrap_or(game.now()), ..cue(&volume)? });
        }
        Ok(())
    })
}

/// The clock has to count the new music in the rest of this very call.
fn change_music(change: impl FnOnce(&Context<'_>) -> Fallible) -> Fallible {
    playing(|turn, game| {
        change(game)?;
        turn.tempo.replace(Rc::new(game.tempo(EntityId::NONE, "", "").map));
        Ok(())
    })
}

fn play_music(path: &str, volume: Dynamic, delay: Dynamic) -> Fallible {
    change_music(|game| {
        load_sound(game, path)?;
        let at = game.times().schedulable + Micros::from_seconds(finite(&delay)?);
        Ok(game.play_music(path, "", EntityId::NONE, Cue { at, ..cue(&volume)? }))
    })
}

fn loop_music(path: &str, volume: Dynamic) -> Fallible {
    change_music(|game| {
        load_sound(game, path)?;
        Ok(game.loop_music(path, EntityId::NONE, cue(&volume)?))
    })
}

fn play_metronome(tempo: Dynamic, beats_per_bar: i64, volume: Dynamic) -> Fallible {
    let tempo = finite(&tempo)?;
    if !(1.0..=1000.0).contains(&tempo) || !(1..=64).contains(&beats_per_bar) {
        return Err("a metronome's tempo goes from 1 to 1000, and its bar from 1 to 64 beats".into());
    }
    change_music(|game| Ok(game.play_metronome(tempo, beats_per_bar as u32, cue(&volume)?)))
}

pub fn register(api: &mut Module) {
    add!(api, "play_sound", |path: &str| play_sound(path, Dynamic::ONE, None));
    add!(api, "play_sound", |path: &str, volume: Dynamic| play_sound(path, volume, None));
    add!(api, "play_sound", |path: &str, volume: Dynamic, beat: Dynamic| play_sound(
        path,
        volume,
        Some(finite(&beat)?)
    ));
    add!(api, "play_music", |path: &str| play_music(path, Dynamic::ONE, Dynamic::ZERO));
    add!(api, "play_music", |path: &str, volume: Dynamic| play_music(path, volume, Dynamic::ZERO));
    add!(api, "play_music", play_music);
    add!(api, "loop_music", |path: &str| loop_music(path, Dynamic::ONE));
    add!(api, "loop_music", loop_music);
    add!(api, "play_metronome", |tempo: Dynamic| play_metronome(tempo, 4, Dynamic::ONE));
    add!(api, "play_metronome", |tempo: Dynamic, beats_per_bar: i64| play_metronome(
        tempo,
        beats_per_bar,
        Dynamic::ONE
    ));
    add!(api, "play_metronome", play_metronome);
    add!(api, "stop_music", || change_music(|game| Ok(game.stop_music())));
    add!(api, "set_music_volume", |volume: Dynamic| playing(|_, game| Ok(game.set_music_volume(cue(&volume)?.volume))));
    add!(api, "is_music_playing", || reading(|turn| Ok(turn.scope.music().playing)));
}
