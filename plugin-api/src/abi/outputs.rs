//! Outputs on their way to the host. Every component publishes in every step, so neither side allocates for it.

use super::wire::{Argument, Borrowed, Lent};
use super::{RawValue, Slice, ValueKind};
use crate::Value;

/// A plugin's side: outputs in their C form, in memory that serves one component after another.
#[derive(Default)]
pub(crate) struct RawOutputs {
    values: Vec<RawValue>,
    /// Those that point to memory of their own.
    kept: Vec<Value>,
    lent: Lent,
}

impl RawOutputs {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.values.clear();
        if !self.kept.is_empty() {
            self.kept.clear();
            self.lent.forget_lists();
        }
    }

    /// Inlined, the kind of each of a component's outputs is known, and only its own few lines remain.
    #[inline(always)]
    pub(crate) fn push(&mut self, value: Value) {
        self.values.push((&value).lend(&mut self.lent));
        // The raw form points only into the value's heap memory, which stays where it is.
        match value {
            Value::Text(_) | Value::List(_) => self.kept.push(value),
            plain => std::mem::forget(plain),
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    #[inline]
    pub(crate) fn published(&self) -> Published<'_> {
        Published(&self.values)
    }
}

/// A host's side: one component's outputs, which are still in the plugin's memory.
#[derive(Clone, Copy)]
pub struct Published<'a>(&'a [RawValue]);

impl Published<'_> {
    /// Puts them in place of `values`. A component keeps publishing the same kinds, so nearly each replaces its like.
    #[inline]
    pub fn write_into(self, values: &mut Vec<Value>) {
        if values.len() != self.0.len() {
            *values = vec![Value::Empty; self.0.len()];
        }
        for (value, raw @ RawValue { kind, content }) in values.iter_mut().zip(self.0) {
            // SAFETY: the kind says which member counts, and what that points to is lent for as long as `self` lives.
            unsafe {
                match value {
                    Value::Exact(exact) if *kind == ValueKind::EXACT && content.exact.denominator == 1 => {
                        *exact = content.exact.numerator.into();
                    }
                    Value::Number(number) if *kind == ValueKind::NUMBER => *number = content.number,
                    Value::Bool(on) if *kind == ValueKind::BOOL => *on = content.integer != 0,
                    Value::Vec2(point) if *kind == ValueKind::VEC2 => *point = content.point,
                    _ => replace(value, raw),
                }
            }
        }
    }
}

/// # Safety
/// Whatever `raw` points to must be valid.
#[inline(never)]
unsafe fn replace(value: &mut Value, raw: &RawValue) {
    // SAFETY: the caller vouches for the data, and the kind says what it is.
    unsafe {
        match value {
            Value::Text(text) if raw.kind == ValueKind::TEXT => {
                (*<&str>::hold(raw.content.data.cast())).clone_into(text)
            }
            _ => *value = <&Value>::hold(*raw),
        }
    }
}

impl Argument for Published<'_> {
    type Raw = Slice<RawValue>;
    type Held = Self;

    #[inline]
    fn lend(self, _: &mut Lent) -> Self::Raw {
        Slice::of(self.0)
    }

    #[inline]
    unsafe fn hold(raw: Self::Raw) -> Self {
        // SAFETY: the caller vouches for the values and for what they point to.
        Self(unsafe { raw.items() })
    }
}

impl Borrowed<'_> for Published<'_> {
    #[inline]
    fn view(held: &Self) -> Self {
        *held
    }
}

#[cfg(test)]
mod tests {
    use beatwright_time::Fraction;

    use super::*;
    use crate::{Color, vec2};

    #[test]
    fn outputs_cross_unchanged_whatever_was_published_before() {
        let third = Fraction::new(1, 3).unwrap();
        let list = Value::List(vec!["a".into(), 2.into()]);
        let values = [
            7.into(),
            (-1).into(),
            third.into(),
            0.5.into(),
            2.5.into(),
            true.into(),
            false.into(),
            "夜".into(),
            "".into(),
            vec2(1.0, 2.0).into(),
            vec2(0.0, 3.0).into(),
            Color::WHITE.into(),
            list,
            Value::Empty,
        ];
        let (mut sent, mut received) = (RawOutputs::default(), Vec::new());
        let pairs = values.iter().flat_map(|first| values.iter().flat_map(move |second| [first, second]));
        for outputs in pairs.map(std::slice::from_ref).chain([&values[..], &[]]) {
            sent.clear();
            outputs.iter().for_each(|output| sent.push(output.clone()));
            sent.published().write_into(&mut received);
            assert_eq!(received, outputs);
        }
    }
}
