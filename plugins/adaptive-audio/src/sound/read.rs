//! From a file's text to an [`Event`].

use std::ops::RangeInclusive;

use beatwright_plugin::{Curve, Vec2, vec2};
use beatwright_toml::{Entry, Fault, File, toml_edit};

use super::{Aspect, Event, Layer, Mix, Parameter, Response};
use crate::music::among;

pub const FADES: RangeInclusive<f64> = 0.0..=60.0;
pub const VALUES: RangeInclusive<f64> = -1e9..=1e9;
const MOST_LAYERS: usize = 8;
const MOST_PARAMETERS: usize = 16;
const MOST_POINTS: usize = 256;

impl Event {
    /// Reads a file. It says nothing of the sounds that this names.
    pub fn read(text: &str) -> Result<Self, Fault> {
        let file = File::parse(text, crate::FORMAT)?;
        let root =
            with_mix_keys(file.root(), "a sound event", &["format", "fade_in", "fade_out", "parameters", "layers"])?;
        for (key, most) in [("parameters", MOST_PARAMETERS), ("layers", MOST_LAYERS)] {
            if let Some(extra) = root.each(key, Ok)?.get(most) {
                return Err(extra.fault(format!("a sound event can have {most} {key} at most")));
            }
        }
        let parameters = root.each("parameters", parameter)?;
        for (index, Parameter { name, line, .. }) in parameters.iter().enumerate() {
            if let Some(twin) = parameters[..index].iter().find(|other| letters_of(&other.name) == letters_of(name)) {
                return Err(Fault {
                    line: *line,
                    cause: format!("{name} is too like {} at line {}", twin.name, twin.line),
                });
            }
        }
        Ok(Self {
            fade_in: number_or(root, "fade_in", FADES, 0.0)?,
            fade_out: number_or(root, "fade_out", FADES, 0.3)?,
            mix: mix(root, &parameters)?,
            layers: root.each("layers", |entry| layer(entry, &parameters))?,
            parameters,
        })
    }
}

/// What is left of a name when letter case and spacing make no difference.
pub fn letters_of(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn with_mix_keys<'a>(table: Entry<'a>, what: &str, own: &[&str]) -> Result<Entry<'a>, Fault> {
    table.only(what, &[own, &Aspect::ALL.map(Aspect::key), &Aspect::ALL.map(Aspect::curves_key)].concat())
}

fn number_or(table: Entry<'_>, key: &str, range: RangeInclusive<f64>, default: f32) -> Result<f32, Fault> {
    Ok(table.read(key, |entry| entry.number(range))?.map_or(default, |number| number as f32))
}

fn parameter(entry: Entry<'_>) -> Result<Parameter, Fault> {
    entry.only("a parameter", &["min", "max", "start", "smoothing"])?;
    let name = entry.key;
    // Each parameter gives a Sound Event settings that are named after it, such as Speed Message.
    if ["", "play", "stop"].contains(&letters_of(name).as_str()) || name.contains(['.', ':', '/', '=']) {
        return Err(
            entry.fault(format!("\"{name}\" cannot name a parameter; use a word such as Speed, with no . : / or ="))
        );
    }
    let (min, max) = (number_or(entry, "min", VALUES, 0.0)?, number_or(entry, "max", VALUES, 1.0)?);
    if max <= min {
        return Err(entry.fault(format!("{name} goes from {min} to {max}; its max must be more than its min")));
    }
    let start = number_or(entry, "start", VALUES, min)?.clamp(min, max);
    Ok(Parameter {
        name: name.into(),
        line: entry.line,
        min,
        max,
        start,
        smoothing: number_or(entry, "smoothing", FADES, 0.2)?,
    })
}

fn layer(entry: Entry<'_>, parameters: &[Parameter]) -> Result<Layer, Fault> {
    let sound = if entry.item.is_str() {
        Some(entry)
    } else {
        with_mix_keys(entry, "a layer", &["sound", "loop"])?.get("sound")
    };
    Ok(Layer {
        name: entry.key.into(),
        line: sound.unwrap_or(entry).line,
        sound: sound.map(Entry::text).transpose()?.unwrap_or_default().replace('\\', "/"),
        loops: entry.read("loop", Entry::truth)?.unwrap_or(true),
        mix: mix(entry, parameters)?,
    })
}

fn mix(table: Entry<'_>, parameters: &[Parameter]) -> Result<Mix, Fault> {
    let mut mix = Mix { values: Aspect::ALL.map(Aspect::neutral), curves: Vec::new() };
    for aspect in Aspect::ALL {
        let key = aspect.curves_key();
        if let Some(list) = table.get(key).filter(|curves| !curves.item.is_table_like()) {
            return Err(list.fault(format!("{key} needs a parameter's name, as in {key}.Speed = [[0, 0], [1, 1]]")));
        }
        mix.values[aspect as usize] = number_or(table, aspect.key(), aspect.range(), aspect.neutral())?;
        mix.curves.extend(table.each(key, |entry| curve(entry, aspect, parameters))?);
    }
    Ok(mix)
}

fn point(value: &toml_edit::Value) -> Option<Vec2> {
    let number = |value: &toml_edit::Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    let pair = value.as_array().filter(|pair| pair.len() == 2)?;
    let [x, y] = [0, 1].map(|index| pair.get(index).and_then(number).filter(|number| VALUES.contains(number)));
    Some(vec2(x? as f32, y? as f32))
}

fn curve(entry: Entry<'_>, aspect: Aspect, parameters: &[Parameter]) -> Result<Response, Fault> {
    let (name, key, range) = (entry.key, aspect.key(), aspect.range());
    among(name, entry.line, "parameter", parameters.iter().map(|parameter| parameter.name.as_str()))?;
    let points = entry.item.as_array().and_then(|points| points.iter().map(point).collect::<Option<Vec<_>>>());
    let Some(points) = points.filter(|points| (1..=MOST_POINTS).contains(&points.len())) else {
        let example = format!("[[0, {}], [1, {}]]", range.start(), range.end().min(1.0).max(aspect.neutral().into()));
        return Err(
            entry.fault(format!("a curve is from 1 to {MOST_POINTS} pairs of {name} and {key}, as in {example}"))
        );
    };
    if let Some(point) = points.iter().find(|point| !range.contains(&point.y.into())) {
        return Err(entry.fault(format!(
            "{key} goes from {} to {}, and this curve has {}",
            range.start(),
            range.end(),
            point.y
        )));
    }
    let shape = Curve::through(points).map_err(|cause| entry.fault(cause))?;
    let parameter = parameters.iter().position(|parameter| parameter.name == name).unwrap_or_default();
    Ok(Response { aspect, parameter, line: entry.line, shape })
}
