//! What a component can read in any call.

use beatwright_time::{GameTime, Micros, TempoMap};

use crate::abi::{Frame, Remote};
use crate::{Clock, EntityId, Field, Music, Standing, Times, Value, Vec2};

/// What a component can read in any call. [`crate::Context`], [`crate::Canvas`] and [`crate::Planner`] all offer it.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub(super) host: Remote<'a>,
    pub(super) frame: &'a Frame<'a>,
    standing: &'a Standing,
}

impl<'a> Scope<'a> {
    #[inline]
    pub(crate) fn new(host: Remote<'a>, frame: &'a Frame<'a>, standing: &'a Standing) -> Self {
        Self { host, frame, standing }
    }

    /// The entity that the component is on.
    pub fn entity(&self) -> EntityId {
        self.standing.entity
    }

    /// Where that entity stands.
    pub fn standing(&self) -> &'a Standing {
        self.standing
    }

    /// The times of this step or frame.
    pub fn times(&self) -> &'a Times {
        &self.frame.times
    }

    /// The step's moment, or the moment being drawn.
    pub fn now(&self) -> GameTime {
        self.frame.times.now
    }

    /// Whether a piece with this Controllable setting takes the keys that genres share. The setting decides until some
    /// entity takes the focus; from then on only that entity does.
    pub fn has_input(&self, controllable: bool) -> bool {
        self.standing.listening && (self.standing.focused || controllable && !self.standing.focus_elsewhere)
    }

    /// A point in the world, as this entity sees it.
    pub fn local_from_world(&self, point: Vec2) -> Vec2 {
        self.standing.transform.inverse().apply(point)
    }

    /// An output of an entity, by the name that the Inspector shows, such as `Score` or `Grade:First Light`.
    /// Empty if there is none.
    pub fn output(&self, entity: EntityId, name: &str) -> Value {
        self.host.output(entity, name)
    }

    /// The entity above another, or none.
    pub fn parent(&self, entity: EntityId) -> EntityId {
        self.host.parent(entity)
    }

    /// The entities that have an output of this name, in the scene's order: `root` and those under it, or the whole
    /// scene's if `root` is none.
    pub fn entities_with(&self, root: EntityId, output: &str) -> Vec<EntityId> {
        Vec::from_value(&self.host.entities_with(root, output)).unwrap_or_default()
    }

    /// The music's timeline.
    #[inline]
    pub fn music(&self) -> Music {
        self.host.music()
    }

    /// Whether this is a preview that the editor has put at a position in the song, which [`Self::clock`] then shows.
    pub fn is_scrubbed(&self) -> bool {
        self.times().previewing && self.music().playing
    }

    /// The scene's own entities that play charts, each with its table's name or path. While preparing, it is up to date
    /// for a component of an earlier stage than theirs.
    pub fn charts(&self) -> Vec<(EntityId, String)> {
        by_entity(self.host.charts())
    }

    /// The music as this player hears and sees it, with a map from [`crate::Context::tempo`].
    #[inline]
    pub fn clock<'map>(&self, map: &'map TempoMap) -> Clock<'map> {
        Clock::new(self.music(), map, self.times())
    }

    /// One of the player's own settings, such as `NoteSpeed`.
    pub fn player_setting(&self, name: &str) -> Option<f64> {
        self.host.player_setting(name).number()
    }

    /// What to press for an input action, on the device that the player last used. `None` if there is no such action.
    pub fn prompt(&self, action: &str) -> Option<String> {
        String::from_value(&self.host.prompt(action))
    }

    /// The judged presses of any genre since a moment, oldest first: when each was, and how late.
    pub fn recent_timings(&self, since: GameTime) -> Vec<(GameTime, Micros)> {
        let numbers = Vec::<i64>::from_value(&self.host.recent_timings(since)).unwrap_or_default();
        numbers.as_chunks().0.iter().map(|&[time, error]| (GameTime(Micros(time)), Micros(error))).collect()
    }
}

/// From a list of each entity followed by its value.
pub(super) fn by_entity<T: Field>(list: Value) -> Vec<(EntityId, T)> {
    let Value::List(pairs) = list else { return Vec::new() };
    let pair = |[entity, value]: &[Value; 2]| EntityId::from_value(entity).zip(T::from_value(value));
    pairs.as_chunks().0.iter().filter_map(pair).collect()
}
