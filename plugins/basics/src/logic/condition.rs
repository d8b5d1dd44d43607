//! Comparing an output with what a designer typed.

use beatwright_plugin::{Choice, Value, same_name};

use crate::reading::number_in;

/// How an output is compared.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Comparison {
    /// It is this number or more.
    #[default]
    AtLeast,
    /// It is this number or less.
    AtMost,
    /// It is more.
    Above,
    /// It is less.
    Below,
    /// It is this number or text, whatever the letter case.
    EqualTo,
    /// It is anything else.
    OtherThan,
    /// It is once, twice or any number of times this number, as for every 50th hit of a combo.
    MultipleOf,
    /// It is on, a number other than 0, or text that is not empty.
    On,
    /// It is none of those.
    Off,
}

fn truth_in(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

fn is_equal(output: &Value, typed: &str) -> bool {
    match (output, number_in(output), number_in(&typed.into())) {
        (Value::Bool(on), ..) => truth_in(typed) == Some(*on),
        (_, Some(number), Some(other)) => number == other,
        _ => same_name(&output.to_string(), typed),
    }
}

fn is_on(output: &Value) -> bool {
    match (output, output.number()) {
        (Value::Bool(on), _) => *on,
        (_, Some(number)) => number != 0.0,
        _ => !output.to_string().is_empty(),
    }
}

impl Comparison {
    pub fn needs_numbers(self) -> bool {
        !matches!(self, Self::EqualTo | Self::OtherThan | Self::On | Self::Off)
    }

    pub fn holds(self, output: &Value, typed: &str) -> bool {
        let numbers = |test: fn(f64, f64) -> bool| {
            number_in(output).zip(number_in(&typed.into())).is_some_and(|(number, other)| test(number, other))
        };
        match self {
            Self::AtLeast => numbers(|number, other| number >= other),
            Self::AtMost => numbers(|number, other| number <= other),
            Self::Above => numbers(|number, other| number > other),
            Self::Below => numbers(|number, other| number < other),
            Self::MultipleOf => numbers(|number, other| number != 0.0 && number % other == 0.0),
            Self::EqualTo => is_equal(output, typed),
            Self::OtherThan => !is_equal(output, typed),
            Self::On => is_on(output),
            Self::Off => !is_on(output),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Comparison::{Above, AtLeast, EqualTo, MultipleOf, Off, On, OtherThan};

    #[test]
    fn outputs_are_compared_with_values_as_people_type_them() {
        assert!(
            AtLeast.holds(&10.into(), " 10 ") && !Above.holds(&10.into(), "10.0") && Above.holds(&0.6.into(), "1/2")
        );
        assert!(EqualTo.holds(&"Perfect".into(), "perfect ") && OtherThan.holds(&"S".into(), "A"));
        assert!(
            EqualTo.holds(&true.into(), "On") && EqualTo.holds(&false.into(), "no") && EqualTo.holds(&2.0.into(), "2")
        );
        assert_eq!([0, 25, 50, 100].map(|combo| MultipleOf.holds(&combo.into(), "50")), [false, false, true, true]);
        assert!(On.holds(&3.into(), "") && Off.holds(&"".into(), "") && !AtLeast.holds(&"S".into(), "1"));
    }
}
