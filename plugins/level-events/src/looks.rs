//! What events do to the picture. It follows the beat of each frame, so it is as smooth as the display.

use beatwright_plugin::time::TempoMap;
use beatwright_plugin::{Canvas, Choice, EntityId, Explanation, Field, Restyle, Style, Transform, Value, Vec2, vec2};

use crate::agenda::Agenda;
use crate::event::{Amount, Property};
use crate::show::{Cursor, Cursors, Group, Key, Object, Show, Track};
use crate::{EventKind, id};

const ORIGIN: Vec2 = vec2(0.0, 0.0);
const UNSCALED: Vec2 = vec2(1.0, 1.0);

/// How far the host has been told of a show's styles.
#[derive(Default)]
pub struct Looks {
    agenda: Agenda,
    cursors: Cursors,
    changes: Vec<Restyle>,
    /// The spawned copies that had a style in the last frame.
    copies: Vec<EntityId>,
}

impl Looks {
    /// Has the next frame tell the host everything.
    pub fn start_over(&mut self, before: &Show, show: &Show) {
        self.agenda = Agenda::default();
        self.cursors.carry_over(before, show);
    }

    pub fn draw(&mut self, show: &Show, beat: f64, map: &TempoMap, canvas: &Canvas<'_>) {
        self.changes.clear();
        self.agenda.go_to(beat, show.groups.len(), |position| {
            let group = &show.groups[position];
            let (style, holds_until) = style_of(group, beat, map, self.cursors.of_group_mut(position));
            self.changes.extend(group.members.iter().map(|&Object { entity, part }| Restyle { entity, part, style }));
            holds_until
        });
        self.style_copies(show, beat, map, canvas);
        canvas.restyle(&self.changes);
    }

    /// Copies come and go, so theirs are given afresh in each frame.
    fn style_copies(&mut self, show: &Show, beat: f64, map: &TempoMap, canvas: &Canvas<'_>) {
        self.changes.extend(self.copies.drain(..).map(|entity| Restyle { entity, part: 0, style: Style::PLAIN }));
        for (entity, original) in canvas.copies(id::KEYS[0]) {
            let Some(position) = show.group_of(original) else { continue };
            let (style, _) = style_of(&show.groups[position], beat, map, self.cursors.of_group_mut(position));
            self.changes.push(Restyle { entity, part: 0, style });
            self.copies.push(entity);
        }
    }
}

/// Reads each track that changes the picture, and gives the beat until which they all hold.
#[inline]
fn read_looks(group: &Group, beat: f64, cursors: &mut [Cursor], mut take: impl FnMut(&Track, usize, Amount)) -> f64 {
    let (mut posed_at, mut holds_until) = (beat, f64::INFINITY);
    let mut is_frozen = false;
    for (track, cursor) in group.tracks.iter().zip(cursors) {
        let is_pose = matches!(track.property, Property::Move | Property::Rotate | Property::Scale);
        if matches!(track.property, Property::Setting(..)) {
            break;
        }
        track.read(if is_pose { posed_at } else { beat }, cursor);
        let Cursor { amount, holds_until: until, begun, .. } = *cursor;
        if track.property == Property::Freeze {
            posed_at = beat * f64::from(1.0 - amount.weight) + f64::from(amount.parts[0]);
            is_frozen = amount != Amount::RESET;
        }
        if !(is_pose && is_frozen) {
            holds_until = holds_until.min(until);
        }
        take(track, begun, amount);
    }
    holds_until
}

fn style_of(group: &Group, beat: f64, map: &TempoMap, cursors: &mut [Cursor]) -> (Style, f64) {
    let (mut style, mut moved, mut degrees, mut scale) = (Style::PLAIN, ORIGIN, 0.0, UNSCALED);
    let holds_until = read_looks(group, beat, cursors, |track, _, amount| match track.property {
        _ if amount == Amount::RESET => {}
        Property::Freeze if amount.weight != 0.0 => {
            (style.stillness, style.still_at) = (amount.weight, map.time_at((amount.parts[0] / amount.weight).into()));
        }
        Property::Move => moved = amount.point_over(ORIGIN),
        Property::Rotate => degrees = amount.number_over(0.0),
        Property::Scale if group.members[0] == Object::VIEW => {
            let shrunk = amount.number_over(1.0).max(0.01).recip();
            scale = vec2(shrunk, shrunk);
        }
        Property::Scale => scale = amount.point_over(UNSCALED),
        Property::Color => style.color = amount.as_tint(),
        Property::Fade | Property::Presence => style.opacity *= amount.number_over(1.0).clamp(0.0, 1.0),
        Property::Pace => style.pace = amount.number_over(1.0).clamp(0.1, 10.0),
        _ => {}
    });
    (Style { transform: Transform::new(moved, degrees, scale), ..style }, holds_until)
}

/// The events that an entity's looks, or with none the view's, come from.
pub fn explain(show: &Show, entity: EntityId, beat: f64, table: &str, canvas: &Canvas<'_>) {
    let Some(group) = show.group_of(entity).map(|position| &show.groups[position]) else { return };
    read_looks(group, beat, &mut vec![Cursor::default(); group.tracks.len()], |track, begun, amount| {
        // What a Spawn is still to bring in is absent because of it.
        let is_awaited = begun == 0 && amount != Amount::RESET;
        let Some(key) = track.keys[..begun + usize::from(is_awaited)].last() else { return };
        let (kind, value) = described(track.property, key, amount, entity == EntityId::NONE);
        let (setting, row) = (kind.name().into(), show.row_of(key));
        canvas.explain(&Explanation { component: String::new(), setting, value, table: table.into(), row });
    });
}

fn described(property: Property, key: &Key, amount: Amount, is_view: bool) -> (EventKind, Value) {
    let number = |own| amount.number_over(own).to_value();
    let either = |object, view| if is_view { view } else { object };
    match (property, key.goal == Amount::RESET) {
        (Property::Color, _) => (either(EventKind::Color, EventKind::Background), amount.as_tint().into()),
        (Property::Move, _) => (either(EventKind::Move, EventKind::CameraMove), amount.point_over(ORIGIN).into()),
        (Property::Rotate, _) => (either(EventKind::Rotate, EventKind::CameraRotate), number(0.0)),
        (Property::Scale, _) if is_view => (EventKind::CameraZoom, number(1.0)),
        (Property::Scale, _) => (EventKind::Scale, amount.point_over(UNSCALED).into()),
        (Property::Pace, _) => (EventKind::ScrollSpeed, number(1.0)),
        (Property::Presence, true) => (EventKind::Spawn, number(1.0)),
        (Property::Presence, false) => (EventKind::Despawn, number(1.0)),
        (Property::Freeze, true) => (EventKind::Unfreeze, Value::Empty),
        (Property::Freeze, false) => (EventKind::Freeze, Value::Empty),
        _ => (EventKind::Fade, number(1.0)),
    }
}
