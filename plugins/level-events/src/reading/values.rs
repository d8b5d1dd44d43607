//! The Value column, as people type it.

use beatwright_plugin::time::Fraction;
use beatwright_plugin::{Cell, Color, Value, Vec2, vec2};

use super::words::Words;
use crate::EventKind;
use crate::event::{Amount, Form, Property};
use crate::vocabulary::with_hyphens;

/// No number in a table of events is further from 0.
pub const LARGEST: f64 = 1e6;

/// What an event of a kind changes, and to what. `end` is the beat on which it ends.
pub fn read(kind: EventKind, cell: Cell<'_>, end: f64, words: &mut Words) -> Result<(Property, Amount), String> {
    let text = text_of(cell);
    let (text, name, example) = (text.trim(), beatwright_plugin::Choice::name(kind), kind.example());
    match (text, example) {
        ("", "") => {}
        ("", _) => return Err(format!("{name} needs a Value, such as {example}")),
        (_, "") => return Err(format!("{name} takes no Value, so it cannot have \"{text}\"")),
        _ => {}
    }
    let unless_reset = |read: &dyn Fn() -> Result<Amount, String>| match is_reset(text) {
        true => Ok(Amount::RESET),
        false => read().map_err(|cause| format!("{name} takes a Value such as {example}: {cause}")),
    };
    let factor_within = |least: f32, most: f32| {
        unless_reset(&|| match factor(text)? {
            factor if (least..=most).contains(&factor) => Ok(Amount::number(factor)),
            _ => Err(format!("it goes from {least} to {most}, so it cannot be {text}")),
        })
    };
    Ok(match kind {
        EventKind::Color | EventKind::Background => {
            (Property::Color, unless_reset(&|| text.parse().map(Amount::tint))?)
        }
        EventKind::Fade => (Property::Fade, factor_within(0.0, 1.0)?),
        EventKind::Move | EventKind::CameraMove => {
            (Property::Move, unless_reset(&|| pair(text, number).map(Amount::point))?)
        }
        EventKind::Rotate | EventKind::CameraRotate => {
            (Property::Rotate, unless_reset(&|| degrees(text).map(Amount::number))?)
        }
        EventKind::Scale => (Property::Scale, unless_reset(&|| scale(text).map(Amount::point))?),
        EventKind::CameraZoom => (Property::Scale, factor_within(0.01, 100.0)?),
        EventKind::ScrollSpeed => (Property::Pace, factor_within(0.1, 10.0)?),
        EventKind::Freeze => (Property::Freeze, Amount::number(end as f32)),
        EventKind::Unfreeze => (Property::Freeze, Amount::RESET),
        EventKind::Spawn => (Property::Presence, Amount::RESET),
        EventKind::Despawn => (Property::Presence, Amount::number(0.0)),
        EventKind::Message => (Property::Message(message(text, words)?), Amount::RESET),
        EventKind::Set => {
            assignment(text, words).map_err(|cause| format!("Set takes a Value such as {example}: {cause}"))?
        }
    })
}

pub fn text_of(cell: Cell<'_>) -> std::borrow::Cow<'_, str> {
    match cell {
        Cell::Text(text) => text.into(),
        Cell::Empty => "".into(),
        other => Value::from(other).to_string().into(),
    }
}

fn is_reset(text: &str) -> bool {
    text.eq_ignore_ascii_case("reset")
}

/// Any finite number, in any of the ways that a table's own may be written.
pub fn exact_number(text: &str) -> Result<f64, String> {
    let plain = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let fraction = || with_hyphens(text).parse::<Fraction>().map(Fraction::to_f64).map_err(|error| error.to_string());
    plain.map_or_else(fraction, Ok)
}

fn number(text: &str) -> Result<f32, String> {
    match exact_number(text)? {
        number if number.abs() <= LARGEST => Ok(number as f32),
        _ => Err(format!("{} is further from 0 than {LARGEST}", text.trim())),
    }
}

/// `2`, `2x` or `200%`.
fn factor(text: &str) -> Result<f32, String> {
    match text.trim().strip_suffix('%') {
        Some(percent) => Ok(number(percent)? / 100.0),
        None => number(text.trim().trim_matches(['x', 'X', '×'])),
    }
}

fn degrees(text: &str) -> Result<f32, String> {
    number(["°", "º", "degrees", "deg"].iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text))
}

/// The plainest separator counts, so that `1,5; 0` and `1,5, 0` have a decimal comma.
fn pair(text: &str, read: fn(&str) -> Result<f32, String>) -> Result<Vec2, String> {
    let inner = text.trim_matches(['(', ')', '[', ']']).trim();
    let halves =
        [";", ", ", ",", "，"].iter().find_map(|mark| inner.split_once(mark).filter(|(_, y)| !y.contains(mark)));
    let by_space = || inner.split_once(char::is_whitespace).filter(|(_, y)| !y.trim().contains([' ', ',', '/']));
    let (x, y) = halves.or_else(by_space).ok_or_else(|| format!("\"{text}\" is not two numbers"))?;
    Ok(vec2(read(x)?, read(y)?))
}

/// One number, or two. `1,5` could be either.
fn one_or_two(text: &str, read: fn(&str) -> Result<f32, String>) -> Result<(f32, Option<f32>), String> {
    match (read(text), pair(text, read)) {
        (Ok(_), Ok(Vec2 { x, y })) => Err(format!(
            "\"{text}\" could mean {} or the two numbers {x}, {y}; write the one you mean",
            text.replace(',', ".")
        )),
        (Ok(one), _) => Ok((one, None)),
        (_, Ok(Vec2 { x, y })) => Ok((x, Some(y))),
        (Err(cause), _) => Err(cause),
    }
}

fn scale(text: &str) -> Result<Vec2, String> {
    one_or_two(text, factor).map(|(x, y)| vec2(x, y.unwrap_or(x)))
}

/// `Drop`, or `Drop = 3`.
fn message(text: &str, words: &mut Words) -> Result<u32, String> {
    let (name, data) = text.split_once('=').unwrap_or((text, ""));
    if name.trim().is_empty() {
        return Err(format!("\"{text}\" names no message; write one like Drop or Drop = 3"));
    }
    let data = match data.trim() {
        "" => Value::Empty,
        data => data.parse().map_or_else(|_| data.into(), Value::Exact),
    };
    Ok(words.message(text, name.trim(), data))
}

fn is_color_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.parse::<Color>().is_ok()
}

/// `Shape.Glow = 0.5`.
fn assignment(text: &str, words: &mut Words) -> Result<(Property, Amount), String> {
    let (field, value) = text.split_once('=').ok_or_else(|| format!("\"{text}\" has no ="))?;
    let names = field.rsplit_once('.').map(|(component, setting)| [component.trim(), setting.trim()]);
    let [component, setting] = names
        .filter(|names| !names.contains(&""))
        .ok_or_else(|| format!("\"{}\" does not name both a component and its setting", field.trim()))?;
    let (form, goal) = match value.trim() {
        value if is_reset(value) => (Form::Number, Amount::RESET),
        value if value.starts_with('#') || is_color_name(value) => {
            (Form::Color, Amount::color(value.parse::<Color>()?))
        }
        value => match one_or_two(value, number)? {
            (number, None) => (Form::Number, Amount::number(number)),
            (x, Some(y)) => (Form::Point, Amount::point(vec2(x, y))),
        },
    };
    Ok((Property::Setting(words.field(component, setting), form), goal))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn goal(kind: EventKind, text: &str) -> Result<[f32; 2], String> {
        read(kind, Cell::Text(text), 0.0, &mut Words::default()).map(|(_, goal)| [goal.parts[0], goal.parts[1]])
    }

    #[test]
    fn a_value_is_read_however_it_is_typed() {
        for text in ["1.5, -2", "1.5,-2", " 1.5  -2 ", "(1.5, −2)", "1,5; –2", "1,5, -2", "1 1/2, -2", "+1.5 , -2.0"]
        {
            assert_eq!(goal(EventKind::Move, text), Ok([1.5, -2.0]), "{text}");
        }
        for text in ["1.5", "150%", "1.5x", "3/2", "1 1/2", "1.5, 1.5", "1.5,1.5", "1,5; 1,5"] {
            assert_eq!(goal(EventKind::Scale, text), Ok([1.5, 1.5]), "{text}");
        }
        for (kind, text) in [(EventKind::Fade, "0,5"), (EventKind::Fade, "50 %"), (EventKind::Rotate, "0.5°")] {
            assert_eq!(goal(kind, text), Ok([0.5, 0.0]), "{text}");
        }
        assert_eq!(goal(EventKind::Color, "F80"), Ok([255.0, 136.0]));
        assert_eq!(goal(EventKind::Set, "Shape.Color = orange"), Ok([255.0, 165.0]));
        assert_eq!(goal(EventKind::Set, "Shape . Size=2, 3"), Ok([2.0, 3.0]));
    }

    #[test]
    fn one_that_does_not_fit_says_why() {
        let causes = [
            (EventKind::Scale, "1,5", "could mean 1.5 or the two numbers 1, 5"),
            (EventKind::Move, "3", "Move takes a Value such as 1.5, 0: \"3\" is not two numbers"),
            (EventKind::Move, "1,2,3", "is not two numbers"),
            (EventKind::Move, "1, 2, 3", "is not two numbers"),
            (EventKind::Rotate, "NaN", "is not a number"),
            (EventKind::Rotate, "1e30", "further from 0 than 1000000"),
            (EventKind::Fade, "50", "it goes from 0 to 1, so it cannot be 50"),
            (EventKind::Color, "reddish", "is not a colour"),
            (EventKind::Color, "", "Color needs a Value, such as #ff8800"),
            (EventKind::Freeze, "2", "Freeze takes no Value"),
            (EventKind::Set, "Glow = 1", "does not name both a component and its setting"),
            (EventKind::Message, "= 3", "names no message"),
        ];
        for (kind, text, cause) in causes {
            assert!(goal(kind, text).is_err_and(|said| said.contains(cause)), "{text}: {:?}", goal(kind, text));
        }
    }
}
