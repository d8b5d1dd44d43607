//! Sending each message as the player hears its beat.

use beatwright_plugin::time::{GameTime, HeardTime, Micros, SongTime, TempoMap};
use beatwright_plugin::{Clock, Context};
use serde::{Deserialize, Serialize};

use crate::show::{Show, count_begun};

/// The count at a position. A beat's own position is rounded, and must not fall just short of it.
pub fn beat_at(position: SongTime, map: &TempoMap) -> f64 {
    map.beats_at(position + Micros(1))
}

/// The last position at which what is due at this one has not happened.
fn just_before(position: SongTime) -> SongTime {
    position - Micros(2)
}

/// How far messages have been sent.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sent {
    /// The serial number of the music.
    music: u64,
    /// The moment of its position 0.
    origin: GameTime,
    until: SongTime,
}

/// `passed` is how many of the show's messages lay behind when it was last called.
pub fn send(show: &Show, clock: &Clock<'_>, sent: &mut Option<Sent>, passed: &mut usize, game: &Context<'_>) {
    let (music, heard) = (clock.music, clock.heard(game.now()).position());
    let mut send_between = |from: SongTime, until: SongTime, shift: Micros| {
        let [from, until] = [from, until].map(|position| beat_at(position, clock.map));
        count_begun(&show.messages, passed, |(beat, _)| *beat <= from);
        for &(beat, message) in show.messages[*passed..].iter().take_while(|(beat, _)| *beat <= until) {
            let (name, data) = show.words.messages.get(message);
            game.send(name, data.clone(), clock.moment_of(HeardTime::of(clock.map.time_at(beat))) + shift);
            *passed += 1;
        }
    };
    let (origin, start) = (music.moment_of(SongTime::ZERO), just_before(music.position));
    let from = match *sent {
        // Music that starts later in this same step would otherwise have its first beat's messages sent twice.
        None => return *sent = Some(Sent { music: music.serial, origin, until: start.max(just_before(heard)) }),
        Some(before) if before.music == music.serial => before.until,
        Some(before) => {
            if music.laps > 0 {
                send_between(before.until, just_before(SongTime(music.anchor - before.origin)), before.origin - origin);
            }
            start
        }
    };
    send_between(from, heard, Micros::ZERO);
    *sent = Some(Sent { music: music.serial, origin, until: from.max(heard) });
}
