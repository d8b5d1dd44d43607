//! Outputs on their way to the host. Every component publishes in every step, so neither side allocates for it.

use super::wire::{Argument, Lent};
use super::{RawValue, Slice, ValueKind};
use crate::Value;

/// A plugin's side: outputs in their C form, in memory that serves one component after another.
#[derive(Default)]
pub(super) struct RawOutputs {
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
    pub(super) fn push(&mut self, value: Value) {
        self.values.push((&value).lend(&mut self.lent));
        // The raw form points only into the value's heap memory, which stays where it is.
        match value {
            Value::Text(_) | Value::List(_) => self.kept.push(value),
            plain => std::mem::forget(plain),
        }
    }

    #[inline]
    pub(super) fn values(&self) -> Slice<RawValue> {
        Slice::of(&self.values)
    }
}

/// A host's side. Components of one kind publish the same kinds of value, so nearly each takes the place of its like.
///
/// # Safety
/// Whatever the raw values point to must be valid.
#[inline(always)]
pub(super) unsafe fn read_into(values: &mut Vec<Value>, raw: &[RawValue]) {
    if values.len() != raw.len() {
        *values = vec![Value::Empty; raw.len()];
    }
    for (value, raw) in values.iter_mut().zip(raw) {
        match value {
            Value::Exact(exact) if raw.kind == ValueKind::EXACT && raw.denominator == 1 => *exact = raw.integer.into(),
            Value::Number(number) if raw.kind == ValueKind::NUMBER => *number = raw.number,
            Value::Bool(on) if raw.kind == ValueKind::BOOL => *on = raw.integer != 0,
            Value::Vec2(point) if raw.kind == ValueKind::VEC2 => *point = raw.point,
            // SAFETY: the caller vouches for it.
            _ => unsafe { replace(value, raw) },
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
            Value::Text(text) if raw.kind == ValueKind::TEXT => (*<&str>::hold(raw.data.cast())).clone_into(text),
            _ => *value = <&Value>::hold(*raw),
        }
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
            // SAFETY: `sent` holds everything that its values point to.
            unsafe { read_into(&mut received, sent.values().items()) };
            assert_eq!(received, outputs);
        }
    }
}
