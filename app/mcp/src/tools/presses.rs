//! The presses that an agent gives a game.

use beatwright_runtime::{Bindings, Game, ScriptedPress};
use beatwright_time::Micros;
use serde_json::Value as Json;

use crate::arguments::{Arguments, value_of};
use crate::names::choose;

/// What a press's times count from.
#[derive(Clone, Copy, PartialEq)]
enum Clock {
    Song,
    Game,
    Now,
}

/// Presses that have been read, for a game that may not have started yet.
pub struct Presses(Vec<(String, Clock, Micros, Micros)>);

/// `{action, down, up}` as `action@down-up`.
fn spelt(press: &Json) -> String {
    let part = |name: &str| {
        let found = press.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        Some(value_of(found?.1).to_string()).filter(|text| !text.is_empty())
    };
    match (part("action"), part("down"), part("up")) {
        (Some(action), Some(down), Some(up)) => format!("{action}@{down}-{up}"),
        (Some(action), Some(down), None) => format!("{action}@{down}"),
        _ => value_of(press).to_string(),
    }
}

impl Presses {
    pub fn read(arguments: &Arguments, bindings: &Bindings) -> Result<Self, String> {
        let clock =
            match choose("clock", &arguments.text("clock").unwrap_or("song".into()), ["song", "music", "game", "now"])?
            {
                "game" => Clock::Game,
                "now" => Clock::Now,
                _ => Clock::Song,
            };
        let read = |press: &str| {
            let (name, times, clock) =
                press.split_once('@').map_or((press, "0", Clock::Now), |(name, times)| (name, times, clock));
            let lane = name.trim().parse::<u32>().map(|lane| format!("Lane{lane}"));
            let action =
                choose("input action", lane.as_deref().unwrap_or(name), bindings.iter().map(|(name, _)| name))?;
            let taps = beatwright_chart::parse_taps(&format!("1@{times}")).ok();
            let tap = taps.and_then(|taps| taps.first().copied());
            let tap =
                tap.ok_or_else(|| format!("\"{press}\" is no press; write Lane1@4.5, or Lane1@4.5-5.2 to hold it"))?;
            Ok((action.clone(), clock, tap.down.0, tap.up.unwrap_or(tap.down).0))
        };
        let text = arguments.list("presses").iter().map(spelt).collect::<Vec<_>>().join(",");
        let presses = text.split([',', ';', '\n']).map(str::trim).filter(|press| !press.is_empty());
        presses.map(read).collect::<Result<_, String>>().map(Self)
    }

    pub fn go_by_the_song(&self) -> bool {
        self.0.iter().any(|(_, clock, ..)| *clock == Clock::Song)
    }

    /// Refuses a press whose moment is over.
    pub fn give_to(self, game: &mut Game) -> Result<(), String> {
        let (now, music) = (game.times().input_until, game.music());
        let place = |(action, clock, down, up): (String, Clock, Micros, Micros)| {
            let (start, reached) = match clock {
                Clock::Now => (now.0, Some(Micros::ZERO)),
                Clock::Game => (Micros::ZERO, Some(now.0)),
                Clock::Song => (Micros::ZERO, music.playing.then(|| music.position_at(now).0)),
            };
            match reached.filter(|reached| down < *reached) {
                Some(reached) => Err(format!(
                    "{action}@{} is in the past, since that clock has reached {} s; set restart to begin again",
                    down.seconds(),
                    reached.seconds()
                )),
                None => Ok(ScriptedPress { action, down: start + down, up: start + up, on_game: clock != Clock::Song }),
            }
        };
        let presses = self.0.into_iter().map(place).collect::<Result<_, _>>()?;
        game.script.add(presses);
        Ok(())
    }
}
