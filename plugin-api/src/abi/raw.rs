//! Plain C forms of values, text and events.

use std::ffi::c_void;

use beatwright_time::GameTime;

use crate::{Color, DrawExtra, DrawItem, EntityId, InputKind, Standing, Times, Vec2};

/// Borrowed items. `start` may be null when `length` is 0.
#[derive(Debug)]
#[repr(C)]
pub struct Slice<T> {
    /// The first item.
    pub start: *const T,
    /// How many there are.
    pub length: usize,
}

impl<T> Clone for Slice<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slice<T> {}

impl<T> Slice<T> {
    pub(super) const fn of(items: &[T]) -> Self {
        Self { start: items.as_ptr(), length: items.len() }
    }

    /// # Safety
    /// The items must be valid, and stay unchanged for `'a`.
    pub(super) unsafe fn items<'a>(self) -> &'a [T] {
        // SAFETY: the caller vouches for any slice that is not empty.
        if self.length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.start, self.length) } }
    }
}

/// Borrowed UTF-8.
pub type Str = Slice<u8>;

/// Which member of a [`RawValue`]'s content counts. A reader takes a kind that it does not know for empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct ValueKind(pub u32);

impl ValueKind {
    /// None.
    pub const EMPTY: Self = Self(0);
    /// `integer` is 0 or 1.
    pub const BOOL: Self = Self(1);
    /// `exact`.
    pub const EXACT: Self = Self(2);
    /// `number`.
    pub const NUMBER: Self = Self(3);
    /// `data` is UTF-8.
    pub const TEXT: Self = Self(4);
    /// `color`.
    pub const COLOR: Self = Self(5);
    /// `point`.
    pub const VEC2: Self = Self(6);
    /// `entity`.
    pub const ENTITY: Self = Self(7);
    /// `data` is so many [`RawValue`]s, none of them a list.
    pub const LIST: Self = Self(8);
}

/// A whole number or an exact fraction.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Ratio {
    /// Above the line.
    pub numerator: i64,
    /// Below it: 1 for a whole number.
    pub denominator: i64,
}

/// What a [`RawValue`] holds.
#[derive(Clone, Copy)]
#[repr(C)]
pub union Content {
    /// An exact number.
    pub exact: Ratio,
    /// A truth.
    pub integer: i64,
    /// An inexact number.
    pub number: f64,
    /// A colour.
    pub color: Color,
    /// A point or a size.
    pub point: Vec2,
    /// An entity.
    pub entity: EntityId,
    /// Text or a list.
    pub data: Slice<c_void>,
}

/// A setting, an output, a cell or any other value. All zeros is an empty value.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RawValue {
    /// Says which member of its content counts.
    pub kind: ValueKind,
    /// What it holds.
    pub content: Content,
}

/// Something that the player did.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RawInput {
    /// When it happened, however late it arrived.
    pub time: GameTime,
    /// What happened.
    pub kind: InputKind,
    /// Tells apart the keys, buttons and fingers that are down at once. An up has the source of its down.
    pub source: u64,
    /// The input action. Empty for a pointer.
    pub action: Str,
    /// Where a pointer is, in the world.
    pub position: Vec2,
}

/// What one component tells any other that listens.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RawMessage {
    /// When its cause happened.
    pub time: GameTime,
    /// Such as `Hit`.
    pub name: Str,
    /// Who sent it. None is the game itself.
    pub from: EntityId,
    /// Such as the points scored.
    pub data: RawValue,
}

/// Everything that is the same for each component in a call.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RawFrame {
    /// The size of this struct as the host knows it.
    pub size: usize,
    /// The times.
    pub times: Times,
    /// The step's input, in time order. A component whose entity is not listening takes only the releases.
    pub inputs: Slice<RawInput>,
    /// The messages sent since this kind of component last stepped, in the order sent.
    pub messages: Slice<RawMessage>,
}

/// One component in a call.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RawInstance {
    /// What its table's `create` returned.
    pub data: *mut c_void,
    /// Where its entity stands.
    pub standing: Standing,
}

/// Things to draw.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RawDrawList {
    /// The size of this struct as the plugin knows it.
    pub size: usize,
    /// The items.
    pub items: Slice<DrawItem>,
    /// What the items' `extra` counts in.
    pub extras: Slice<DrawExtra>,
    /// What the spans of both point into.
    pub text: Str,
}
