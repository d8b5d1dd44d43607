//! The two halves of a component: its declaration, which is derived, and its behaviour, which is written.

use serde_json::Value as Json;

use crate::abi::guarded;
use crate::{Canvas, Choice, ComponentInfo, Context, Planner, SavedState, StoredSettings, Value};

/// A component's declaration. Derive it: see [`macro@crate::Component`].
pub trait Component: Sized + 'static {
    /// What it can be told to do.
    type Action: Choice;

    /// As [`ComponentInfo::version`].
    const VERSION: u32;

    /// How many settings it has, with those of its parts.
    const SETTING_COUNT: usize;

    /// The schema that the Inspector, scene files and everything else go by.
    fn info() -> ComponentInfo {
        // One that panics as it is made does so again in a scene, where that is reported. Its plugin loads all the same.
        guarded(|| Self::create().declared()).unwrap_or_else(|_| Self::heading())
    }

    /// The schema without the fields.
    fn heading() -> ComponentInfo;

    /// The schema, with the present values as its defaults. That is how a component changes the defaults of a part.
    fn declared(&self) -> ComponentInfo;

    /// With every field at its default.
    fn create() -> Self;

    /// Changes a setting by its position in the schema. Returns whether the value fits.
    fn set(&mut self, setting: usize, value: &Value) -> bool;

    /// Gives `take` the outputs, in the schema's order.
    fn each_output(&self, take: &mut impl FnMut(Value));

    /// The state and the outputs.
    fn save(&self) -> serde_json::Result<Json>;

    /// Takes back what was saved.
    fn load(&mut self, state: SavedState) -> serde_json::Result<()>;
}

/// What a component does. The host may rebuild it between any two calls, from its settings and its saved state, and
/// the game must come out the same: that is how rewinding works.
pub trait Behavior: Component {
    /// Whether [`Self::step_together`] takes the place of [`Self::step`].
    const STEPS_TOGETHER: bool = false;

    /// Rebuilds caches and reports what is wrong. It comes before any other call, and again whenever settings, files,
    /// save data or the music may have changed. It also runs for previews and for `check`, so it cannot change the game.
    fn prepare(&mut self, _game: &Context<'_>) {}

    /// One fixed step of the game.
    fn step(&mut self, _game: &Context<'_>) {}

    /// One fixed step of all the components of this kind, in the scene's order: for those that collide or share work.
    /// A panic in it switches them all off.
    fn step_together(_all: &mut [(&mut Self, Context<'_>)]) {}

    /// Does one of its actions.
    fn act(&mut self, _action: Self::Action, _argument: &Value, _game: &Context<'_>) {}

    /// Does one of the actions that it has declared while preparing, by its position among those.
    fn act_declared(&mut self, _action: usize, _argument: &Value, _game: &Context<'_>) {}

    /// Says what to show, at the display's own rate.
    fn draw(&self, _canvas: &mut Canvas<'_>) {}

    /// In a preview that the editor is scrubbing: overrides the settings and sets the flags that follow from the music's
    /// position. Nothing else can be changed.
    fn scrub(&mut self, _game: &Context<'_>) {}

    /// For autoplay: plans the presses that a perfect player makes in the coming step.
    fn plan(&self, _planner: &Planner<'_>) {}

    /// Takes the settings that a file has from the version before `version` to that one. It is called for each version
    /// that the file lacks, in order. After an error, the file's settings are kept and the component does not run.
    fn migrate(_version: u32, _settings: &mut StoredSettings<'_>) -> Result<(), String> {
        Ok(())
    }

    /// As [`Self::migrate`], for the state of a game that is playing while the plugin is rebuilt.
    fn migrate_state(_version: u32, _state: &mut SavedState) -> Result<(), String> {
        Ok(())
    }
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
