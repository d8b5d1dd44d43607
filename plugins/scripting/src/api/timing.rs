//! The clock and the player's presses.

use beatwright_plugin::time::{GameTime, HeardTime, Micros};
use beatwright_plugin::{Clock, InputEvent, InputKind};
use rhai::{Dynamic, Map, Module};

use super::add;
use crate::autoplay::Planned;
use crate::turn::{Phase, Turn, playing, reading};
use crate::values::{Fallible, finite, from_point, map_of};

/// What the mouse's button and a finger are called, which press no input action of their own.
const POINTER: &str = "Pointer";

fn action_of(event: &InputEvent) -> &str {
    if event.action.is_empty() { POINTER } else { &event.action }
}

pub fn press_of(turn: &Turn<'_>, event: &InputEvent) -> Dynamic {
    map_of([
        ("action", action_of(event).into()),
        ("time", event.time.seconds().into()),
        ("beats", turn.clock(|clock, _| clock.beats(event.time)).into()),
        ("position", Dynamic::from(from_point(event.position))),
    ])
}

fn clock<T>(read: impl FnOnce(&Clock<'_>, GameTime) -> T) -> Fallible<T> {
    reading(|turn| Ok(turn.clock(read)))
}

fn moment_of(press: &Map) -> Fallible<GameTime> {
    Ok(GameTime::from_seconds(finite(press.get("time").ok_or("a press or a message is needed here")?)?))
}

fn presses<'a>(game: &beatwright_plugin::Context<'a>) -> impl Iterator<Item = &'a InputEvent> + use<'a> {
    game.inputs().filter(|event| matches!(event.kind, InputKind::DOWN | InputKind::POINTER_DOWN))
}

fn known_action(turn: &Turn<'_>, action: &str) -> Fallible<String> {
    let prompt = turn.scope.prompt(action).or_else(|| (action == POINTER).then(|| "Click".into()));
    prompt.ok_or_else(|| format!("there is no input action \"{action}\"; the Project panel lists and adds them").into())
}

fn plan_press(action: &str, beat: Dynamic, hold: Dynamic) -> Fallible {
    let (beat, hold) = (finite(&beat)?, finite(&hold)?);
    reading(|turn| {
        let Phase::Planning(plans) = turn.phase else { return Err("presses are planned in fn autoplay()".into()) };
        known_action(turn, action)?;
        turn.clock(|clock, _| {
            let [down, up] = [beat, beat + hold].map(|beat| clock.moment_of(HeardTime::of(clock.map.time_at(beat))));
            if clock.music.runs_at(up) {
                plans.borrow_mut().push(Planned { action: action.into(), down, up });
            }
        });
        Ok(())
    })
}

fn register_clock(api: &mut Module) {
    add!(api, "time", || reading(|turn| Ok((turn.moment.get() - turn.scope.times().scene_start).seconds())));
    add!(api, "beats", || clock(|clock, moment| clock.beats(moment)));
    add!(api, "shown_beats", || clock(|clock, moment| clock.shown_beats(moment)));
    add!(api, "tempo", || clock(|clock, moment| clock.map.tempo_at(clock.beats(moment))));
    add!(api, "bar", || clock(|clock, moment| clock.map.bar_at(clock.beats(moment)).bar));
    add!(api, "seconds_from", |beat: Dynamic| {
        finite(&beat).and_then(|beat| clock(|clock, moment| clock.time_from(beat, moment).seconds()))
    });
    add!(api, "seconds_from", |press: Map, beat: Dynamic| {
        let (moment, beat) = (moment_of(&press)?, finite(&beat)?);
        clock(|clock, _| clock.time_from(beat, moment).seconds())
    });
    add!(api, "seconds_from_nearest", || clock(|clock, moment| clock.time_from_nearest_beat(moment).seconds()));
    add!(api, "seconds_from_nearest", |press: Map| {
        moment_of(&press).and_then(|moment| clock(|clock, _| clock.time_from_nearest_beat(moment).seconds()))
    });
    add!(api, "has_passed", |beat: Dynamic, seconds: Dynamic| {
        let (beat, window) = (finite(&beat)?, Micros::from_seconds(finite(&seconds)?));
        reading(|turn| {
            let until = turn.scope.times().input_until;
            // While a press is being handled, later ones of the same step have yet to be.
            Ok(turn.clock(|clock, moment| clock.time_from(beat, moment.min(until)) > window))
        })
    });
}

pub fn register(api: &mut Module) {
    register_clock(api);
    add!(api, "presses", || playing(|turn, game| Ok(presses(game)
        .map(|event| press_of(turn, event))
        .collect::<Dynamic>())));
    add!(api, "was_pressed", |action: &str| {
        playing(|turn, game| known_action(turn, action).map(|_| presses(game).any(|event| action_of(event) == action)))
    });
    add!(api, "is_down", |action: &str| {
        reading(|turn| {
            known_action(turn, action).map(|_| turn.held.borrow().iter().any(|event| action_of(event) == action))
        })
    });
    add!(api, "prompt", |action: &str| reading(|turn| known_action(turn, action)));
    add!(api, "record_timing", |seconds: Dynamic| {
        playing(|turn, game| Ok(game.record_timing(turn.moment.get(), Micros::from_seconds(finite(&seconds)?))))
    });
    add!(api, "plan_press", plan_press);
    add!(api, "plan_press", |action: &str, beat: Dynamic| plan_press(action, beat, Dynamic::ZERO));
}
