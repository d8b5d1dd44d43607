//! The Rust types that a setting or an output can have.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Color, EntityId, FieldInfo, FieldKind, Value, Vec2};

/// A type that a setting or an output can have.
pub trait Field: Sized {
    /// What the schema calls it.
    const KIND: FieldKind;
    /// Whether it holds any number of that kind.
    const LIST: bool = false;
    /// The least number that it can hold, if that is one that somebody might type.
    const LEAST: Option<f64> = None;
    /// Whether it is a [`ByName`].
    const BY_NAME: bool = false;

    /// The names that a choice picks from.
    fn options() -> Vec<String> {
        Vec::new()
    }

    /// Names that options have had before, each with the present one.
    fn former_options() -> BTreeMap<String, String> {
        BTreeMap::new()
    }

    /// What the schema says of a field of this type, with this as its default.
    fn describe(&self) -> FieldInfo {
        FieldInfo {
            kind: Self::KIND,
            list: Self::LIST,
            by_name: Self::BY_NAME,
            min: Self::LEAST,
            options: Self::options(),
            former_options: Self::former_options(),
            default: self.to_value(),
            ..FieldInfo::default()
        }
    }

    /// As a value.
    fn to_value(&self) -> Value;

    /// From a value that fits.
    fn from_value(value: &Value) -> Option<Self>;
}

/// An enum of named options, for a setting or for a component's actions. Derive it: see [`macro@crate::Choice`].
pub trait Choice: Copy + 'static {
    /// Every option, in order.
    const ALL: &'static [Self];

    /// The name that people see.
    fn name(self) -> &'static str;

    /// What it means.
    fn doc(self) -> &'static str;

    /// The names that scenes have known it by before.
    fn formerly(self) -> &'static [&'static str] {
        &[]
    }
}

impl<T: Choice> Field for T {
    const KIND: FieldKind = FieldKind::Choice;

    fn options() -> Vec<String> {
        T::ALL.iter().map(|option| option.name().to_owned()).collect()
    }

    fn former_options() -> BTreeMap<String, String> {
        let renamed = T::ALL.iter().flat_map(|option| option.formerly().iter().map(|former| (*former, option.name())));
        renamed.map(|(former, present)| (former.into(), present.into())).collect()
    }

    fn to_value(&self) -> Value {
        self.name().into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        T::ALL.iter().copied().find(|option| Some(option.name()) == value.text())
    }
}

macro_rules! field {
    ($($type:ty: $kind:ident $(from $least:literal)?, $to:expr, $from:expr;)*) => {$(
        impl Field for $type {
            const KIND: FieldKind = FieldKind::$kind;
            $(const LEAST: Option<f64> = Some($least);)?

            #[inline]
            fn to_value(&self) -> Value {
                ($to as fn(&Self) -> Value)(self)
            }

            fn from_value(value: &Value) -> Option<Self> {
                ($from as fn(&Value) -> Option<Self>)(value)
            }
        }
    )*};
}

field! {
    bool: Bool, |&on| on.into(), |value| if let Value::Bool(on) = value { Some(*on) } else { None };
    // A number that is too large for the type is held to it, so that typing one breaks no component.
    i32: Integer, |&whole| i64::from(whole).into(), |value| Some(value.integer()? as f64 as i32);
    u32: Integer from 0.0, |&whole| i64::from(whole).into(), |value| Some(value.integer()? as f64 as u32);
    i64: Integer, |&whole| whole.into(), Value::integer;
    // By way of its digits, so that 0.1 does not become 0.10000000149.
    f32: Number, |number| number.to_string().parse().map_or(Value::Empty, Value::Number), |value| Some(value.number()? as f32);
    f64: Number, |&number| number.into(), Value::number;
    String: Text, |text| text.as_str().into(), |value| value.text().map(str::to_owned);
    Color: Color, |&color| color.into(), |value| if let Value::Color(color) = value { Some(*color) } else { None };
    Vec2: Vec2, |&point| point.into(), |value| if let Value::Vec2(point) = value { Some(*point) } else { None };
    EntityId: Entity, |&entity| entity.into(), |value| if let Value::Entity(entity) = value { Some(*entity) } else { None };
}

impl<T: Field> Field for Vec<T> {
    const KIND: FieldKind = T::KIND;
    const LIST: bool = true;
    const LEAST: Option<f64> = T::LEAST;

    fn options() -> Vec<String> {
        T::options()
    }

    fn former_options() -> BTreeMap<String, String> {
        T::former_options()
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::List(values) = value { values.iter().map(T::from_value).collect() } else { None }
    }
}

/// An output with a value for each of some names. One called `Grade` is read as `Grade:First Light`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ByName<T>(pub BTreeMap<String, T>);

impl<T> Default for ByName<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> FromIterator<(String, T)> for ByName<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<T: Field> Field for ByName<T> {
    const KIND: FieldKind = T::KIND;
    const BY_NAME: bool = true;

    fn to_value(&self) -> Value {
        Value::List(self.0.iter().flat_map(|(name, value)| [name.as_str().into(), value.to_value()]).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::List(pairs) = value else { return None };
        pairs.as_chunks().0.iter().map(|[name, value]| Some((name.text()?.to_owned(), T::from_value(value)?))).collect()
    }
}
