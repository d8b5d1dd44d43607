//! The two halves of a component: its declaration, which is derived, and its behaviour, which is written.

use serde_json::{Map, Value as Json};

use crate::{Canvas, Choice, ComponentInfo, Context, Planner, Value};

/// A component's declaration. Derive it: see [`macro@crate::Component`].
pub trait Component: Sized + 'static {
    /// What it can be told to do.
    type Action: Choice;

    /// The schema that the Inspector, scene files and everything else go by.
    fn info() -> ComponentInfo;

    /// With every field at its default.
    fn create() -> Self;

    /// Changes a setting by its position in the schema. Returns whether the value fits.
    fn set(&mut self, setting: usize, value: &Value) -> bool;

    /// The outputs, in the schema's order.
    fn outputs(&self) -> Vec<Value>;

    /// The state and the outputs.
    fn save(&self) -> serde_json::Result<Json>;

    /// Takes back what was saved.
    fn load(&mut self, state: Map<String, Json>) -> serde_json::Result<()>;
}

/// What a component does. The host may rebuild it between any two calls, from its settings and its saved state, and
/// the game must come out the same: that is how rewinding works.
pub trait Behavior: Component {
    /// Rebuilds caches and reports what is wrong. It comes before any other call, and again whenever settings, files,
    /// save data or the music may have changed. It also runs for previews and for `check`, so it cannot change the game.
    fn prepare(&mut self, _game: &Context<'_>) {}

    /// One fixed step of the game.
    fn step(&mut self, _game: &Context<'_>) {}

    /// Does one of its actions.
    fn act(&mut self, _action: Self::Action, _argument: &Value, _game: &Context<'_>) {}

    /// Says what to show, at the display's own rate.
    fn draw(&self, _canvas: &mut Canvas<'_>) {}

    /// For autoplay: plans the presses that a perfect player makes in the coming step.
    fn plan(&self, _planner: &Planner<'_>) {}
}

/// The actions of a component that has none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoActions {}

impl Choice for NoActions {
    const ALL: &'static [Self] = &[];

    fn name(self) -> &'static str {
        match self {}
    }

    fn doc(self) -> &'static str {
        match self {}
    }
}
