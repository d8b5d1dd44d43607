//! A script's state: the one map that it knows as `this`.

use std::collections::BTreeMap;

use beatwright_plugin::{Color, EntityId};
use glam::DVec2;
use rhai::{Dynamic, Map};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::values::{held, kind_of};

/// Saved state is JSON, whose reader stops at 128 levels, and each of these takes two.
const DEEPEST: usize = 32;

/// It is a map, and holds only what can be saved, whenever no script is running.
#[derive(Clone)]
pub struct Memory(pub Dynamic);

impl Default for Memory {
    fn default() -> Self {
        Self(Map::new().into())
    }
}

impl Memory {
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Map) -> T) -> T {
        work(&mut self.0.as_map_mut().expect("an audit follows every call"))
    }

    /// Takes out whatever a rewind could not bring back, and names the first such thing.
    pub fn audit(&mut self) -> Result<(), String> {
        if !self.0.is_map() {
            let cause = format!("this must stay a map, but it was made {}", kind_of(&self.0));
            *self = Self::default();
            return Err(cause);
        }
        audit(&mut self.0, 0).map_or(Ok(()), |fault| Err(format!("this{fault}, so a rewind could not bring it back")))
    }
}

/// The path to the first value that cannot be saved, followed by why.
fn audit(value: &mut Dynamic, depth: usize) -> Option<String> {
    if value.is_float() || value.is_int() || value.is_bool() || value.is_string() || value.is_unit() || value.is_char()
    {
        return None;
    }
    if depth > DEEPEST {
        *value = Dynamic::UNIT;
        return Some(format!(" is more than {DEEPEST} levels deep"));
    }
    if let Ok(mut entries) = value.as_map_mut() {
        let faults = entries.iter_mut().map(|(key, value)| Some(format!(".{key}{}", audit(value, depth + 1)?)));
        return faults.fold(None, Option::or);
    }
    if let Ok(mut items) = value.as_array_mut() {
        let faults = (0..).zip(&mut *items).map(|(at, item)| Some(format!("[{at}]{}", audit(item, depth + 1)?)));
        return faults.fold(None, Option::or);
    }
    let is_the_games = value.is::<EntityId>() || value.is::<DVec2>() || value.is::<Color>();
    (!is_the_games).then(|| format!(" is {}", kind_of(&value.take())))
}

/// A value with its type spelt out. Numbers are kept by their bits, since JSON has no infinity, no NaN and no 1.0.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Saved {
    Unit,
    Bool(bool),
    Int(i64),
    Float(u64),
    Char(char),
    Text(String),
    Color(Color),
    Point([u64; 2]),
    Entity(EntityId),
    Array(Vec<Saved>),
    Map(BTreeMap<String, Saved>),
}

impl Saved {
    fn of(value: &Dynamic) -> Self {
        let entries = |map: &Map| map.iter().map(|(key, value)| (key.to_string(), Self::of(value))).collect();
        (value.as_int().map(Self::Int).ok())
            .or_else(|| value.as_float().ok().map(|number| Self::Float(number.to_bits())))
            .or_else(|| value.as_bool().ok().map(Self::Bool))
            .or_else(|| value.as_char().ok().map(Self::Char))
            .or_else(|| value.as_immutable_string_ref().ok().map(|text| Self::Text(text.to_string())))
            .or_else(|| value.as_array_ref().ok().map(|items| Self::Array(items.iter().map(Self::of).collect())))
            .or_else(|| value.as_map_ref().ok().map(|map| Self::Map(entries(&map))))
            .or_else(|| held(value).map(Self::Color))
            .or_else(|| held(value).map(|point: DVec2| Self::Point(point.to_array().map(f64::to_bits))))
            .or_else(|| held(value).map(Self::Entity))
            .unwrap_or(Self::Unit)
    }

    fn restored(self) -> Dynamic {
        match self {
            Self::Unit => Dynamic::UNIT,
            Self::Bool(on) => on.into(),
            Self::Int(whole) => whole.into(),
            Self::Float(bits) => f64::from_bits(bits).into(),
            Self::Char(letter) => letter.into(),
            Self::Text(text) => text.into(),
            Self::Color(color) => Dynamic::from(color),
            Self::Point(bits) => Dynamic::from(DVec2::from(bits.map(f64::from_bits))),
            Self::Entity(entity) => Dynamic::from(entity),
            Self::Array(items) => items.into_iter().map(Self::restored).collect(),
            Self::Map(entries) => {
                entries.into_iter().map(|(key, value)| (key.into(), value.restored())).collect::<Map>().into()
            }
        }
    }
}

impl Serialize for Memory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::of(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Memory {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut memory = Self(Saved::deserialize(deserializer)?.restored());
        if memory.0.is_map() { Ok(memory) } else { Err(serde::de::Error::custom(kind_of(&memory.0.take()))) }
    }
}

#[cfg(test)]
mod tests {
    use beatwright_plugin::serde_json;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::values::map_of;

    fn any_value() -> impl Strategy<Value = Dynamic> {
        let leaf = prop_oneof![
            Just(Dynamic::UNIT),
            any::<bool>().prop_map(Dynamic::from),
            any::<i64>().prop_map(Dynamic::from),
            prop::num::f64::ANY.prop_map(Dynamic::from),
            (-9..9).prop_map(|whole: i32| f64::from(whole).into()),
            any::<char>().prop_map(Dynamic::from),
            any::<String>().prop_map(Dynamic::from),
            any::<u64>().prop_map(|id| Dynamic::from(EntityId(id))),
            any::<[f64; 2]>().prop_map(|point| Dynamic::from(DVec2::from(point))),
        ];
        leaf.prop_recursive(4, 32, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Dynamic::from_array),
                ("[a-z]{0,3}", inner).prop_map(|(key, value)| map_of([(&key, value)])),
            ]
        })
    }

    /// With the types, and with what Rhai's own `Debug` leaves out of the game's values.
    fn described(value: &Dynamic) -> String {
        let mut parts = vec![format!("{value:?}")];
        value.clone().deep_scan(|part| {
            parts.push(format!("{} {:?} {:?}", part.type_name(), held::<EntityId>(part), held::<DVec2>(part)));
        });
        parts.concat()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn what_passes_the_audit_comes_back_with_the_same_types(value in any_value()) {
            let mut memory = Memory(map_of([("value", value)]));
            prop_assert_eq!(memory.audit(), Ok(()));
            let restored: Memory = serde_json::from_str(&serde_json::to_string(&memory).unwrap()).unwrap();
            prop_assert_eq!(described(&restored.0), described(&memory.0));
        }
    }

    #[test]
    fn state_that_is_too_deep_is_cut_to_what_can_be_read_back() {
        let deep = (0..100).fold(Dynamic::UNIT, |inner, _| vec![inner].into());
        let mut memory = Memory(map_of([("deep", deep)]));
        assert!(memory.audit().unwrap_err().starts_with("this.deep[0][0]"));
        assert!(serde_json::from_str::<Memory>(&serde_json::to_string(&memory).unwrap()).is_ok());
    }
}
