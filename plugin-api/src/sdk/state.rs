//! Saving and loading a component's state.

use serde::de::{DeserializeOwned, Error as _};
use serde_json::{Error, Map, Result, Value as Json};

use crate::{Behavior, VERSION_KEY};

/// A component's state and outputs, by their keys.
pub type SavedState = Map<String, Json>;

/// Says in an error which field it is about.
pub fn named<T>(key: &str, outcome: Result<T>) -> Result<T> {
    outcome.map_err(|error| Error::custom(format!("{key}: {error}")))
}

/// The value under the first of `keys` that is there: a field's own, then its former ones.
pub fn take<T: DeserializeOwned>(state: &mut SavedState, keys: &[&str]) -> Result<Option<T>> {
    keys.iter().find_map(|key| Some(named(key, serde_json::from_value(state.remove(*key)?)))).transpose()
}

pub(crate) fn save<T: Behavior>(component: &T) -> Result<String> {
    let mut state = component.save()?;
    if T::VERSION > 0 {
        state[VERSION_KEY] = T::VERSION.into();
    }
    Ok(state.to_string())
}

pub(crate) fn load<T: Behavior>(component: &mut T, text: &str) -> Result<()> {
    let mut state: SavedState = serde_json::from_str(text)?;
    let saved = take(&mut state, &[VERSION_KEY])?.unwrap_or(0);
    if saved > T::VERSION {
        return Err(Error::custom(format!("version {saved} saved it, and this is version {}", T::VERSION)));
    }
    (saved + 1..=T::VERSION).try_for_each(|version| T::migrate_state(version, &mut state)).map_err(Error::custom)?;
    component.load(state)
}
