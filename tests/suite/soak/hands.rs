//! What a hand does to a window, wherever that lands.

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2, vec2};
use fastrand::Rng;

fn key(key: Key, modifiers: Modifiers) -> Vec<Event> {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
}

/// One gesture, as the events of each of its frames.
pub fn any_gesture(window: Vec2, rng: &mut Rng) -> Vec<Vec<Event>> {
    let start = Pos2::new(rng.f32() * window.x, rng.f32() * window.y);
    let modifiers = [Modifiers::NONE, Modifiers::NONE, Modifiers::COMMAND, Modifiers::SHIFT][rng.usize(..4)];
    let button = [PointerButton::Primary, PointerButton::Secondary][usize::from(rng.u8(..5) == 0)];
    let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    let (arrive, click) = (vec![Event::PointerMoved(start)], vec![press(start, true), press(start, false)]);
    match rng.u8(..10) {
        0..=2 => vec![arrive, click],
        3 => vec![arrive, click.clone(), click],
        4..=5 => {
            let way = (vec2(rng.f32(), rng.f32()) - Vec2::splat(0.5)) * 400.0;
            let moves = [0.3, 1.0].map(|share| vec![Event::PointerMoved(start + way * share)]);
            [vec![arrive, vec![press(start, true)]], moves.into(), vec![vec![press(start + way, false)]]].concat()
        }
        6 => {
            let (unit, source, phase) = (MouseWheelUnit::Point, MouseWheelSource::Wheel, TouchPhase::Move);
            let delta = vec2(0.0, (rng.f32() - 0.5) * 2000.0);
            vec![arrive, vec![Event::MouseWheel { unit, delta, phase, modifiers, source }]]
        }
        7 => {
            let text = ["2", "1,5", "=", "曲", "-9e99"][rng.usize(..5)];
            vec![vec![Event::Text(text.into())], key(Key::Enter, Modifiers::NONE)]
        }
        8 => vec![key(Key::Escape, Modifiers::NONE)],
        _ => vec![key(Key::ALL[rng.usize(..Key::ALL.len())], modifiers)],
    }
}
