//! Turning the presses that a script plans into input.

use beatwright_plugin::time::{GameTime, Micros};
use beatwright_plugin::{EntityId, InputEvent, InputKind, Vec2};

/// How long a tap is held: long enough to be seen.
const TAP: Micros = Micros::from_millis(60);

pub struct Planned {
    pub action: String,
    pub down: GameTime,
    pub up: GameTime,
}

/// It follows from the press, so that one that is held can be told from the player's and from other scripts'.
fn source_of(entity: EntityId, action: &str, down: GameTime) -> u64 {
    let parts = action.bytes().map(u64::from).chain([down.0.0.cast_unsigned()]);
    parts.fold(entity.0, |hash, part| fastrand::Rng::with_seed(hash ^ part).u64(..)) >> 32
}

/// The events from one moment up to another. A script stops planning a press once it has judged it, so taps are let go
/// from what is `held`.
pub fn events(
    entity: EntityId,
    plans: &[Planned],
    held: &[InputEvent],
    [from, until]: [GameTime; 2],
) -> Vec<InputEvent> {
    let is_ours = |press: &&InputEvent| press.source == source_of(entity, &press.action, press.time);
    let mut down: Vec<_> = held.iter().filter(is_ours).cloned().collect();
    let already_down = down.len();
    for Planned { action, down: time, .. } in plans.iter().filter(|plan| (from..=until).contains(&plan.down)) {
        let source = source_of(entity, action, *time);
        if down.iter().all(|press| press.source != source) {
            down.push(InputEvent {
                time: *time,
                kind: InputKind::DOWN,
                source,
                action: action.clone(),
                position: Vec2::default(),
            });
        }
    }
    let release = |press: &InputEvent| {
        let begun = plans.iter().filter(|plan| plan.action == press.action && plan.down <= press.time.max(from));
        let time = begun.map(|plan| plan.up).fold(from.max(press.time + TAP), GameTime::max);
        (time <= until).then(|| InputEvent { time, kind: InputKind::UP, ..press.clone() })
    };
    down[already_down..].iter().cloned().chain(down.iter().filter_map(release)).collect()
}
