//! One object's events, sorted by what they change, each with the value that it starts from.

use crate::Ease;
use crate::event::{Amount, Event, Form, Property};

/// An event in a track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub beat: f64,
    length: f64,
    ease: Ease,
    from: Amount,
    pub goal: Amount,
    pub serial: u32,
}

impl Key {
    /// Its value on a beat from its own on, unless it has ended by then.
    fn under_way(&self, beat: f64) -> Option<Amount> {
        let share = || self.ease.at(((beat - self.beat) / self.length) as f32);
        (beat < self.beat + self.length).then(|| self.from.toward(self.goal, share()))
    }
}

/// The events of one property, in order. There is at least one.
#[derive(Debug, PartialEq)]
pub struct Track {
    pub property: Property,
    pub keys: Vec<Key>,
    /// The least and the greatest number that they lead to.
    pub extent: [f32; 2],
}

/// A track as it was last read.
#[derive(Clone, Copy)]
pub struct Cursor {
    beat: f64,
    pub amount: Amount,
    /// The first beat on which it may differ.
    pub holds_until: f64,
    /// How many of its events have begun.
    pub begun: usize,
    /// The latest event to have begun, and the next one's beat. Fetching thousands from their lists would take milliseconds.
    latest: Option<(Key, f64)>,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { beat: f64::INFINITY, amount: Amount::RESET, holds_until: 0.0, begun: 0, latest: None }
    }
}

/// Moves a count of the items at the start of a list that have begun. It searches only after a jump.
#[inline]
pub fn count_begun<T>(items: &[T], count: &mut usize, has_begun: impl Fn(&T) -> bool) {
    let is_right = |count: usize| {
        count <= items.len()
            && items[..count].last().is_none_or(&has_begun)
            && !items.get(count).is_some_and(&has_begun)
    };
    if !is_right(*count) {
        *count = if is_right(*count + 1) { *count + 1 } else { items.partition_point(has_begun) };
    }
}

impl Track {
    /// Each event takes over from the one before it, at whatever value that has reached.
    fn of<'a>(property: Property, events: impl Iterator<Item = &'a Event>) -> Self {
        let (mut keys, mut extent) = (Vec::<Key>::with_capacity(events.size_hint().0), [f32::MAX, f32::MIN]);
        for &Event { beat, length, ease, goal, serial, .. } in events {
            let from = match keys.last() {
                Some(before) => before.under_way(beat).unwrap_or(before.goal),
                None if property == Property::Presence && goal == Amount::RESET => Amount::number(0.0),
                None => Amount::RESET,
            };
            if goal != Amount::RESET {
                extent = [extent[0].min(goal.parts[0]), extent[1].max(goal.parts[0])];
            }
            keys.push(Key { beat, length, ease, from, goal, serial });
        }
        Self { property, keys, extent }
    }

    /// Moves a cursor to a beat.
    #[inline]
    pub fn read(&self, beat: f64, cursor: &mut Cursor) {
        if beat == cursor.beat || (cursor.beat..cursor.holds_until).contains(&beat) {
            return;
        }
        let running = cursor.latest.as_ref().filter(|(key, next)| (key.beat..*next).contains(&beat));
        if let Some(amount) = running.and_then(|(key, _)| key.under_way(beat)) {
            return (cursor.amount, cursor.holds_until, cursor.beat) = (amount, beat, beat);
        }
        count_begun(&self.keys, &mut cursor.begun, |key| key.beat <= beat);
        let next = self.keys.get(cursor.begun).map_or(f64::INFINITY, |next| next.beat);
        let latest = self.keys[..cursor.begun].last();
        cursor.latest = latest.map(|key| (*key, next));
        (cursor.amount, cursor.holds_until) = match latest {
            Some(key) => key.under_way(beat).map_or((key.goal, next), |amount| (amount, beat)),
            None => (self.keys[0].from, next),
        };
        cursor.beat = beat;
    }
}

/// The tracks of some of the events in one list of rows. Of two on one beat, the one in the lower row comes last.
pub fn tracks_of<'a>(events: impl Iterator<Item = &'a Event>) -> Vec<Track> {
    let mut listed: Vec<_> = events.map(|event| (event.property, event.beat.to_bits(), event)).collect();
    // A reset does not say which form its setting has, so it goes to each.
    for position in 0..listed.len() {
        if let (Property::Setting(field, _), beat, event @ Event { goal: Amount::RESET, .. }) = listed[position] {
            listed.extend([Form::Point, Form::Color].map(|form| (Property::Setting(field, form), beat, event)));
        }
    }
    listed.sort_by_key(|&(property, beat, event)| (property, beat, std::ptr::from_ref(event)));
    let lists = listed.chunk_by(|one, other| one.0 == other.0);
    let is_only_copies = |list: &[(Property, u64, &Event)]| list.iter().all(|(form, _, event)| *form != event.property);
    let own = lists.filter(|list| !is_only_copies(list));
    own.map(|list| Track::of(list[0].0, list.iter().map(|(.., event)| *event))).collect()
}
