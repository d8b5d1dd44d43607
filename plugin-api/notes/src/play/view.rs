//! What there is to draw.

use std::ops::Range;

use beatwright_plugin::time::{GameTime, Micros, SongTime};
use beatwright_plugin::{Scope, Style};

use super::Play;
use crate::{Judgment, TimedNote};

/// More beat lines than this would only be a grey smear.
const MOST_BEAT_LINES: usize = 64;

/// A note's own style slows it by at most this much, so one that is on show would otherwise be no further off.
const SLOWEST_PACE: f32 = 0.1;

/// Turns positions in the song into distances from where notes are hit, in one frame.
#[derive(Clone, Copy)]
pub struct Scroll<'a> {
    /// The position that is at the hit line.
    pub shown: SongTime,
    /// Units a second, with the player's own note speed.
    pub speed: f32,
    /// Where to ask for the notes' own styles, if any has one.
    styles: Option<Scope<'a>>,
}

impl Scroll<'_> {
    fn in_style(self, style: &Style) -> Self {
        Self { shown: style.position_shown(self.shown), speed: self.speed * style.pace.max(SLOWEST_PACE), ..self }
    }

    /// For one note, which may be frozen or have a speed of its own.
    fn of(self, note: &TimedNote) -> Self {
        self.styles.map_or(self, |scope| self.in_style(&scope.style_of(scope.entity(), note.part())))
    }

    /// How far a position has yet to travel: negative once it is past.
    pub fn along(&self, time: SongTime) -> f32 {
        (time - self.shown).seconds() as f32 * self.speed
    }

    /// The position that has so far to travel.
    pub fn time(&self, along: f32) -> SongTime {
        self.shown + Micros::from_seconds((along / self.speed).into())
    }
}

/// What has become of a note that is on show. One that has been hit is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteState {
    /// It has not been judged.
    Open,
    /// It is a hold that is being held.
    Held,
    /// It has been missed, and scrolls on.
    Missed,
}

/// A note as it is to be drawn.
#[derive(Clone, Copy, Debug)]
pub struct Sighting<'a> {
    /// The note.
    pub note: &'a TimedNote,
    /// What has become of it.
    pub state: NoteState,
    /// How far its head is from the hit line. A held one stays at 0.
    pub head: f32,
    /// How far its end is, if it has a length.
    pub end: Option<f32>,
}

impl Play {
    /// Where the song is in this frame, for notes that travel so many units a second. `None` while it is not playing.
    /// Unless it is scrubbed, the Scene view gets the chart's opening, a unit from the hit line, so that there are notes to
    /// judge the look by.
    pub fn scroll<'a>(&self, scope: &Scope<'a>, speed: f32) -> Option<Scroll<'a>> {
        let speed = speed * scope.player_setting("NoteSpeed").unwrap_or(1.0) as f32;
        let shown = match self.run.is_some() || scope.is_scrubbed() {
            true => scope.clock(self.map()).shown(scope.now()).position(),
            false if scope.times().previewing => self.loaded.track.start() - Micros::from_seconds(speed.recip().into()),
            false => return None,
        };
        let styles = scope.has_restyled_parts(scope.entity()).then_some(*scope);
        Some(Scroll { shown, speed, styles }.in_style(&scope.style_of(scope.entity(), 0)))
    }

    /// The notes of which some part is between two distances from the hit line, those that are not judged first and then
    /// lane by lane.
    pub fn notes_in_view<'a>(&'a self, scroll: Scroll<'a>, along: Range<f32>) -> impl Iterator<Item = Sighting<'a>> {
        let (track, judge) = (&self.loaded.track, self.run.as_ref().map(|run| &run.judge));
        let reach = if scroll.styles.is_some() { (along.end - along.start) / SLOWEST_PACE } else { 0.0 };
        let (from, until) = (scroll.time(along.start - reach), scroll.time(along.end + reach));
        let of_lane = move |lane| {
            let is_in_view = move |note: &&TimedNote| note.lane == lane && note.last_moment() >= from;
            let missed = self.feedback.missed.iter().filter(is_in_view).map(|note| (note, NoteState::Missed));
            let done = judge.map_or(SongTime::EARLIEST, |judge| judge.done_until(lane));
            let open = track.within(lane, done, from..until).map(|note| (note, NoteState::Open));
            let held = judge.into_iter().flat_map(move |judge| judge.holding(lane)).map(|note| (note, NoteState::Held));
            missed.chain(open).chain(held)
        };
        let unjudged = track.unjudged_within(from..until).map(|note| (note, NoteState::Open));
        unjudged.chain((0..self.lane_count()).flat_map(of_lane)).filter_map(move |(note, state)| {
            let (scroll, is_held) = (scroll.of(note), state == NoteState::Held);
            let head = if is_held { 0.0 } else { scroll.along(note.time) };
            let end = note.end.map(|end| scroll.along(end));
            let is_in_view = reach == 0.0 || is_held || head < along.end && end.unwrap_or(head) >= along.start;
            is_in_view.then_some(Sighting { note, state, head, end })
        })
    }

    /// The beats between the hit line and a distance: how far each is, and whether it starts a bar.
    pub fn beats_in_view(&self, scroll: Scroll<'_>, far: f32) -> impl Iterator<Item = (f32, bool)> {
        let map = self.map();
        let beats = map.whole_beat_at(scroll.shown).saturating_add(1).max(0)..=map.whole_beat_at(scroll.time(far));
        let line = move |beat: f64| (scroll.along(map.time_at(beat)), map.bar_at(beat).beats_in == 0.0);
        beats.take(MOST_BEAT_LINES).map(move |beat| line(beat as f64))
    }

    /// The last judgment, and how many seconds old it is.
    pub fn last_judgment(&self, scope: &Scope<'_>) -> Option<(Judgment, f32)> {
        self.feedback.pop.map(|shown| aged(shown, scope))
    }

    /// The same for the last hit in a lane, from 0.
    pub fn last_hit(&self, lane: usize, scope: &Scope<'_>) -> Option<(Judgment, f32)> {
        self.feedback.flashes.get(&lane).map(|shown| aged(*shown, scope))
    }

    /// While the player is counted back in after a pause: the number to show, and how fresh it is, from 1 down to 0.
    pub fn counting_in(&self, scope: &Scope<'_>) -> Option<(u32, f32)> {
        let left = self.run.as_ref()?.count_in.beats_left(scope.now())?;
        let number = (left.ceil() as u32).min(self.count_in);
        Some((number, left - (number as f32 - 1.0)))
    }
}

fn aged((judgment, since): (Judgment, GameTime), scope: &Scope<'_>) -> (Judgment, f32) {
    (judgment, (scope.now() - since).seconds().max(0.0) as f32)
}
