//! Turns safe values into their C forms and back.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use beatwright_time::{Fraction, GameTime, Micros, SongTime};

use super::{
    Content, HostedColumn, HostedTable, JobOutput, Ratio, RawDrawList, RawInput, RawMessage, RawValue, Slice, Str,
    ValueKind,
};
use crate::{
    Anchor, Camera, Cell, Cue, EntityId, FileStatus, Flag, InputEvent, Message, Music, Pose, Restyle, Severity,
    SoundStatus, Standing, Style, Transform, Value, Vec2, Voice,
};

/// Keeps the C forms of lists alive for as long as they are lent.
#[derive(Default)]
pub(crate) struct Lent {
    lists: Vec<Vec<RawValue>>,
    result: Value,
    /// Those whose text has been lent.
    tables: Vec<Arc<dyn HostedTable>>,
    pub(super) outputs: Vec<Arc<JobOutput>>,
    pub(super) draw_list: Option<RawDrawList>,
}

impl Lent {
    /// Ends the loan of every list.
    pub(super) fn forget_lists(&mut self) {
        self.lists.clear();
    }
}

/// An argument of a call across the boundary.
pub(super) trait Argument {
    type Raw: Copy;
    /// What the receiver holds while it uses the argument.
    type Held;

    /// The result points into `self` and `lent`.
    fn lend(self, lent: &mut Lent) -> Self::Raw;

    /// # Safety
    /// Whatever `raw` points to must be valid for as long as the result lives.
    unsafe fn hold(raw: Self::Raw) -> Self::Held;
}

/// Views what was held as the argument that was lent.
pub(super) trait Borrowed<'a>: Argument {
    fn view(held: &'a Self::Held) -> Self;
}

/// A result of a call across the boundary.
pub(crate) trait Reply {
    type Raw: Copy;
    /// What the receiver gets, which may borrow what is lent for the whole call into the plugin.
    type Taken<'call>;

    /// The result points into `lent`, and replaces whatever that held.
    fn give(self, lent: &mut Lent) -> Self::Raw;

    /// # Safety
    /// Whatever `raw` points to must be valid, and what the ABI lends for the whole call must stay so for `'call`.
    unsafe fn take<'call>(raw: Self::Raw) -> Self::Taken<'call>;
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            type Raw = Self;
            type Held = Self;
            fn lend(self, _: &mut Lent) -> Self {
                self
            }
            unsafe fn hold(raw: Self) -> Self {
                raw
            }
        }

        impl Borrowed<'_> for $type {
            fn view(held: &Self) -> Self {
                *held
            }
        }

        impl Reply for $type {
            type Raw = Self;
            type Taken<'call> = Self;
            fn give(self, _: &mut Lent) -> Self {
                self
            }
            unsafe fn take<'call>(raw: Self) -> Self::Taken<'call> {
                raw
            }
        }
    )*};
}

plain!(bool, u32, f32, f64, GameTime, Micros, EntityId, Severity, Flag, Cue, Voice, crate::Tone, crate::VoiceStart);
plain!(Music, SongTime, SoundStatus, FileStatus, Transform, Vec2, Pose, Standing, Camera, Anchor, Style);
plain!(crate::network::NetworkStatus);

macro_rules! borrowed {
    ($($type:ty),*) => {$(
        impl<'a> Borrowed<'a> for &'a $type {
            fn view(held: &'a Self::Held) -> Self {
                held
            }
        }
    )*};
}

borrowed!(str, Value, [Value], [Restyle], InputEvent);

impl<'a> Argument for &'a str {
    type Raw = Str;
    type Held = Cow<'a, str>;

    fn lend(self, _: &mut Lent) -> Str {
        Slice::of(self.as_bytes())
    }

    unsafe fn hold(raw: Str) -> Cow<'a, str> {
        // SAFETY: the caller vouches for the bytes. That they are UTF-8 is not taken on trust.
        String::from_utf8_lossy(unsafe { raw.items() })
    }
}

impl Argument for &[Restyle] {
    type Raw = Slice<Restyle>;
    type Held = Self;

    fn lend(self, _: &mut Lent) -> Self::Raw {
        Slice::of(self)
    }

    unsafe fn hold(raw: Self::Raw) -> Self {
        // SAFETY: the caller vouches for the items.
        unsafe { raw.items() }
    }
}

impl Argument for &[Value] {
    type Raw = Slice<RawValue>;
    type Held = Vec<Value>;

    fn lend(self, lent: &mut Lent) -> Self::Raw {
        let values = self.iter().map(|value| value.lend(lent)).collect();
        Slice::of(lent.lists.push_mut(values))
    }

    unsafe fn hold(raw: Self::Raw) -> Vec<Value> {
        // SAFETY: the caller vouches for the values and for what they point to.
        unsafe { raw.items().iter().map(|&value| <&Value>::hold(value)).collect() }
    }
}

impl<T> Slice<T> {
    pub(super) fn cast<U>(self) -> Slice<U> {
        Slice { start: self.start.cast(), length: self.length }
    }
}

impl Argument for &Value {
    type Raw = RawValue;
    type Held = Value;

    #[inline(always)]
    fn lend(self, lent: &mut Lent) -> RawValue {
        let (kind, content) = match self {
            Value::Empty => (ValueKind::EMPTY, Content { integer: 0 }),
            Value::Bool(on) => (ValueKind::BOOL, Content { integer: i64::from(*on) }),
            Value::Exact(exact) => {
                let exact = Ratio { numerator: exact.numerator(), denominator: exact.denominator() };
                (ValueKind::EXACT, Content { exact })
            }
            Value::Number(number) => (ValueKind::NUMBER, Content { number: *number }),
            Value::Text(text) => (ValueKind::TEXT, Content { data: text.as_str().lend(lent).cast() }),
            Value::Color(color) => (ValueKind::COLOR, Content { color: *color }),
            Value::Vec2(point) => (ValueKind::VEC2, Content { point: *point }),
            Value::Entity(entity) => (ValueKind::ENTITY, Content { entity: *entity }),
            Value::List(values) => (ValueKind::LIST, Content { data: values.as_slice().lend(lent).cast() }),
        };
        RawValue { kind, content }
    }

    unsafe fn hold(RawValue { kind, content }: RawValue) -> Value {
        // SAFETY: the kind says which member counts, and the caller vouches for what that points to.
        unsafe {
            match kind {
                ValueKind::BOOL => Value::Bool(content.integer != 0),
                ValueKind::EXACT => content.exact.fraction().map_or(Value::Empty, Value::Exact),
                ValueKind::NUMBER => Value::Number(content.number),
                ValueKind::TEXT => Value::Text(<&str>::hold(content.data.cast()).into_owned()),
                ValueKind::COLOR => Value::Color(content.color),
                ValueKind::VEC2 => Value::Vec2(content.point),
                ValueKind::ENTITY => Value::Entity(content.entity),
                ValueKind::LIST => Value::List(<&[Value]>::hold(content.data.cast())),
                _ => Value::Empty,
            }
        }
    }
}

impl Ratio {
    fn fraction(self) -> Option<Fraction> {
        Fraction::new(self.numerator, self.denominator)
    }
}

impl Reply for Value {
    type Raw = RawValue;
    type Taken<'call> = Self;

    fn give(self, lent: &mut Lent) -> RawValue {
        lent.forget_lists();
        let raw = (&self).lend(lent);
        // The raw form points only into the value's heap memory, which stays where it is.
        lent.result = self;
        raw
    }

    unsafe fn take<'call>(raw: RawValue) -> Self::Taken<'call> {
        // SAFETY: the caller vouches for it, and the result is a copy.
        unsafe { <&Self>::hold(raw) }
    }
}

/// Some rows of a column as a list, which replaces whatever `lent` held. Its text is the table's own.
pub(super) fn lend_column(table: &dyn HostedTable, column: usize, rows: Range<usize>, lent: &mut Lent) -> RawValue {
    const BAD_CELL: &Value = &Value::Number(f64::NAN);
    lent.forget_lists();
    let mut cells = Vec::with_capacity(rows.len());
    table.read_column(column, rows, &mut |value| cells.push(value.unwrap_or(BAD_CELL).lend(lent)));
    RawValue { kind: ValueKind::LIST, content: Content { data: Slice::of(lent.lists.push_mut(cells)).cast() } }
}

impl Reply for HostedColumn {
    type Raw = RawValue;
    type Taken<'call> = Option<Vec<Cell<'call>>>;

    fn give(self, lent: &mut Lent) -> RawValue {
        let Some((table, column)) = self else { return Value::Empty.give(lent) };
        let cells = lend_column(&*table, column, 0..table.row_count(), lent);
        if !lent.tables.iter().any(|other| Arc::ptr_eq(other, &table)) {
            lent.tables.push(table);
        }
        cells
    }

    unsafe fn take<'call>(raw: RawValue) -> Self::Taken<'call> {
        // SAFETY: the kind says which member counts, and a cell's text is lent for the whole call.
        let cell = |raw: &RawValue| unsafe {
            match raw.kind {
                // Nearly every cell is one of the first three, which need not pass through a value.
                ValueKind::EMPTY => Cell::Empty,
                ValueKind::EXACT => raw.content.exact.fraction().map_or(Cell::Empty, Cell::Exact),
                ValueKind::TEXT => str::from_utf8(raw.content.data.cast().items()).map_or(Cell::Empty, Cell::Text),
                _ => Cell::plain(&<&Value>::hold(*raw)),
            }
        };
        // SAFETY: the caller vouches for the data, and the kind says that it is values.
        (raw.kind == ValueKind::LIST).then(|| unsafe { raw.content.data.cast().items() }.iter().map(cell).collect())
    }
}

impl Argument for &InputEvent {
    type Raw = RawInput;
    type Held = InputEvent;

    fn lend(self, lent: &mut Lent) -> RawInput {
        let InputEvent { time, kind, source, position, ref action } = *self;
        RawInput { time, kind, source, position, action: action.as_str().lend(lent) }
    }

    unsafe fn hold(RawInput { time, kind, source, position, action }: RawInput) -> InputEvent {
        // SAFETY: the caller vouches for the text.
        InputEvent { time, kind, source, position, action: unsafe { <&str>::hold(action) }.into_owned() }
    }
}

impl Argument for &Message {
    type Raw = RawMessage;
    type Held = Message;

    fn lend(self, lent: &mut Lent) -> RawMessage {
        RawMessage {
            time: self.time,
            name: self.name.as_str().lend(lent),
            from: self.from,
            data: (&self.data).lend(lent),
        }
    }

    unsafe fn hold(RawMessage { time, name, from, data }: RawMessage) -> Message {
        // SAFETY: the caller vouches for the text and the value.
        unsafe { Message { time, name: <&str>::hold(name).into_owned(), from, data: <&Value>::hold(data) } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, vec2};

    #[test]
    fn every_kind_of_value_crosses_unchanged() {
        let list = Value::List(vec![
            Value::Empty,
            true.into(),
            Fraction::new(-16, 3).unwrap().into(),
            0.1.into(),
            "夜の街".into(),
            Color([255, 136, 0, 7]).into(),
            vec2(1.5, -2.0).into(),
            EntityId(u64::MAX).into(),
        ]);
        let mut lent = Lent::default();
        let raw = list.clone().give(&mut lent);
        // SAFETY: `lent` holds everything that `raw` points to.
        assert_eq!(unsafe { Value::take(raw) }, list);
    }
}
