//! Between the game's values and a script's.

use beatwright_plugin::{Color, EntityId, Value};
use glam::DVec2;
use rhai::{Dynamic, EvalAltResult, Map};

/// What a function that scripts call gives: an error stops the script at the line of the call.
pub type Fallible<T = ()> = Result<T, Box<EvalAltResult>>;

pub fn from_point(point: beatwright_plugin::Vec2) -> DVec2 {
    glam::Vec2::from(point).into()
}

pub fn to_point(point: DVec2) -> beatwright_plugin::Vec2 {
    point.as_vec2().into()
}

/// No entity is `()`, so that `??` and `== ()` work on it.
pub fn from_entity(entity: EntityId) -> Dynamic {
    if entity == EntityId::NONE { Dynamic::UNIT } else { Dynamic::from(entity) }
}

pub fn from_value(value: &Value) -> Dynamic {
    match value {
        Value::Empty => Dynamic::UNIT,
        Value::Bool(on) => (*on).into(),
        Value::Exact(exact) => exact.to_integer().map_or_else(|| exact.to_f64().into(), Dynamic::from_int),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::Color(color) => Dynamic::from(*color),
        Value::Vec2(point) => Dynamic::from(from_point(*point)),
        Value::Entity(entity) => from_entity(*entity),
        Value::List(items) => items.iter().map(from_value).collect(),
    }
}

pub fn to_value(value: &Dynamic) -> Result<Value, String> {
    match value.as_array_ref() {
        Ok(items) => items.iter().map(to_single_value).collect::<Result<_, _>>().map(Value::List),
        Err(_) => to_single_value(value),
    }
}

fn to_single_value(value: &Dynamic) -> Result<Value, String> {
    let plain = || {
        let number = value.as_float().map(Value::Number).or_else(|_| value.as_int().map(Value::from));
        let text = || value.as_immutable_string_ref().map(|text| text.as_str().into());
        let letter = || value.as_char().map(|letter| letter.to_string().into());
        let rest = || value.as_bool().map(Value::Bool).or_else(|_| value.as_unit().map(|()| Value::Empty));
        number.or_else(|_| text()).or_else(|_| rest()).or_else(|_| letter()).ok()
    };
    plain()
        .or_else(|| held::<Color>(value).map(Value::Color))
        .or_else(|| held::<DVec2>(value).map(|point| to_point(point).into()))
        .or_else(|| held::<EntityId>(value).map(Value::Entity))
        .ok_or_else(|| {
            let passable = "a number, truth, text, colour, point or entity, or one array of those";
            format!("the game takes {passable}, not {}", kind_of(value))
        })
}

/// What a value holds, if it is of one of the game's own types.
pub fn held<T: Copy + 'static>(value: &Dynamic) -> Option<T> {
    value.read_lock::<T>().map(|held| *held)
}

/// What a value is, for a message.
pub fn kind_of(value: &Dynamic) -> String {
    let kinds = [
        (value.is_unit(), "nothing"),
        (value.is_int(), "a whole number"),
        (value.is_float(), "a number with a fraction"),
        (value.is_bool(), "a truth"),
        (value.is_string() || value.is_char(), "text"),
        (value.is_array(), "an array"),
        (value.is_map(), "a map"),
        (value.is_fnptr(), "a function"),
        (value.is::<Color>(), "a colour"),
        (value.is::<DVec2>(), "a point"),
        (value.is::<EntityId>(), "an entity"),
    ];
    kinds.into_iter().find(|(is, _)| *is).map_or_else(|| format!("a {}", value.type_name()), |(_, kind)| kind.into())
}

/// Either kind of number, so that nobody has to write `1.0` for `1`.
pub fn number(value: &Dynamic) -> Fallible<f64> {
    let number = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    number.map_err(|_| format!("a number is needed here, not {}", kind_of(value)).into())
}

/// As [`number`], for one that goes into the game.
pub fn finite(value: &Dynamic) -> Fallible<f64> {
    let number = number(value)?;
    if number.is_finite() { Ok(number) } else { Err(format!("a finite number is needed here, not {number}").into()) }
}

/// A colour, or text that spells one.
pub fn color(value: &Dynamic) -> Fallible<Color> {
    held(value).map_or_else(|| Ok(value.to_string().parse::<Color>()?), Ok)
}

pub fn map_of<const N: usize>(entries: [(&str, Dynamic); N]) -> Dynamic {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect::<Map>().into()
}

/// What a script calls something that people know by a name: `Song Complete` is `song_complete`.
pub fn key_of(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

/// Says that something is not among its kind, and what is.
pub fn unknown<T: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = T>) -> String {
    let known: Vec<_> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    match known.is_empty() {
        true => format!("there is no {what} \"{name}\", nor any other"),
        false => format!("there is no {what} \"{name}\"; choose from {}", known.join(", ")),
    }
}
