//! Declaring a record, and going through its fields without knowing which record it is.

use std::ops::Deref;
use std::rc::Rc;

use beatwright_plugin::{Choice, Color, Curve};
use glam::Vec2;

use super::{Cells, Conditions, Frames, Length, Span};

/// Text that is cheap to copy into an actor's state.
pub type Name = Rc<str>;

/// What a field of text names.
#[derive(Clone, Copy, PartialEq)]
pub enum Names {
    Nothing,
    Action,
    Sprite,
    Image,
    Sound,
    Shader,
    Input,
    SentMessage,
    HeardMessage,
}

/// What a field takes, beyond its type.
#[derive(Clone, Copy)]
pub struct Hint {
    /// A file may hold any number between these.
    pub limits: [f32; 2],
    /// A slider covers the usual part of that.
    pub usual: [f32; 2],
    pub step: f64,
    pub unit: &'static str,
    pub names: Names,
    /// What a drop-down offers for no name.
    pub unnamed: &'static str,
}

impl Hint {
    pub const ANY: Self = Self::within(-1000.0, 1000.0, 0.05);
    pub const SHARE: Self = Self::within(0.0, 1.0, 0.05);
    pub const SIZE: Self = Self::within(0.01, 1000.0, 0.05);

    pub const fn within(least: f32, most: f32, step: f64) -> Self {
        Self { limits: [least, most], usual: [least, most], step, unit: "", names: Names::Nothing, unnamed: "(none)" }
    }

    pub const fn naming(names: Names) -> Self {
        Self { names, ..Self::ANY }
    }

    pub const fn or_else(self, unnamed: &'static str) -> Self {
        Self { unnamed, ..self }
    }

    pub const fn usually(self, least: f32, most: f32) -> Self {
        Self { usual: [least, most], ..self }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }
}

/// What is said of a field where it is declared.
#[derive(Clone, Copy)]
pub struct About {
    pub key: &'static str,
    pub help: &'static str,
    pub hint: Hint,
    /// Whether it has its default, and so is left out of the file.
    pub is_default: bool,
}

/// A field's value, to read or to change.
pub enum Slot<'a> {
    Switch(&'a mut bool),
    Number(&'a mut f32),
    Whole(&'a mut i32),
    Point(&'a mut Vec2),
    Span(&'a mut Span),
    Name(&'a mut Name),
    Paths(&'a mut Vec<Name>),
    Numbers(&'a mut [f32; 4]),
    Color(&'a mut Option<Color>),
    Length(&'a mut Length),
    Frames(&'a mut Frames),
    Cells(&'a mut Cells),
    Curve(&'a mut Curve),
    Conditions(&'a mut Conditions),
    Choice(&'a mut dyn Pick),
    Record(&'a mut Place, &'a mut dyn Record),
    Group(&'a mut dyn Group),
}

/// Is shown each field of a record, in order. A field that does not apply, given those before it, is left out.
pub type Form<'a> = dyn FnMut(About, Slot<'_>) + 'a;

pub trait Record {
    fn fields(&mut self, form: &mut Form<'_>);
}

/// A type that a record's field can have.
pub trait Datum {
    fn show(&mut self, default: &Self, about: About, form: &mut Form<'_>);
}

macro_rules! datum {
    ($($type:ty => $slot:ident),*) => {$(
        impl $crate::data::Datum for $type {
            fn show(&mut self, default: &Self, about: $crate::data::About, form: &mut $crate::data::Form<'_>) {
                form($crate::data::About { is_default: self == default, ..about }, $crate::data::Slot::$slot(self));
            }
        }
    )*};
}
pub(super) use datum;

datum!(bool => Switch, f32 => Number, i32 => Whole, Vec2 => Point, Span => Span, Name => Name, Vec<Name> => Paths);
datum!([f32; 4] => Numbers, Option<Color> => Color, Length => Length, Frames => Frames, Cells => Cells);
datum!(Curve => Curve, Conditions => Conditions);

/// A [`Choice`] of any type.
pub trait Pick {
    fn options(&self) -> Vec<&'static str>;
    fn picked(&self) -> &'static str;
    fn meaning(&self) -> &'static str;
    fn pick(&mut self, position: usize);
}

impl<T: Choice> Pick for T {
    fn options(&self) -> Vec<&'static str> {
        T::ALL.iter().map(|option| option.name()).collect()
    }

    fn picked(&self) -> &'static str {
        self.name()
    }

    fn meaning(&self) -> &'static str {
        self.doc()
    }

    fn pick(&mut self, position: usize) {
        *self = T::ALL[position];
    }
}

/// Where something is written.
#[derive(Clone, Default, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: Name,
    pub line: usize,
}

/// A record, with its name in its group and its place.
#[derive(Clone, Default, PartialEq)]
pub struct Named<T> {
    pub name: Name,
    pub place: Place,
    pub record: T,
}

impl<T> Deref for Named<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.record
    }
}

impl<T: Record> Datum for Named<T> {
    fn show(&mut self, _: &Self, about: About, form: &mut Form<'_>) {
        form(about, Slot::Record(&mut self.place, &mut self.record));
    }
}

/// Any number of records of one type. They go by name, so that each has a line of its own and branches merge.
pub trait Group {
    fn add(&mut self, name: &str, place: Place) -> &mut dyn Record;
    fn remove(&mut self, name: &str);
    fn members(&mut self) -> Vec<(Name, &mut dyn Record)>;
}

impl<T: Record + Default> Group for Vec<Named<T>> {
    fn add(&mut self, name: &str, place: Place) -> &mut dyn Record {
        &mut self.push_mut(Named { name: name.into(), place, record: T::default() }).record
    }

    fn remove(&mut self, name: &str) {
        self.retain(|member| *member.name != *name);
    }

    fn members(&mut self) -> Vec<(Name, &mut dyn Record)> {
        self.iter_mut().map(|member| (member.name.clone(), &mut member.record as &mut dyn Record)).collect()
    }
}

impl<T: Record + Default> Datum for Vec<Named<T>> {
    fn show(&mut self, _: &Self, about: About, form: &mut Form<'_>) {
        form(about, Slot::Group(self));
    }
}

/// Declares a [`Record`]. A field's name is its key in the file, and its doc comment is its tooltip. `#[hint]` gives its
/// [`Hint`], and `#[only]` says when it applies. A field that is itself a record lends its fields to this one.
macro_rules! record {
    (@or $otherwise:expr) => { $otherwise };
    (@or $otherwise:expr, $given:expr) => { $given };
    ($(#[$outer:meta])* $name:ident {$(
        $(#[doc = $help:literal])* $(#[hint($hint:expr)])? $(#[only($applies:expr)])?
        $field:ident: $type:ty $(= $default:expr)?,
    )*}) => {
        $(#[$outer])*
        #[derive(Clone, PartialEq)]
        pub struct $name {$(
            $(#[doc = $help])*
            pub $field: $type,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: record!(@or Default::default() $(, $default)?)),* }
            }
        }

        impl $name {
            /// A record that lends its fields has its defaults from the one that it is in.
            fn fields_beside(&mut self, default: &Self, form: &mut $crate::data::Form<'_>) {$(
                let applies: fn(&Self) -> bool = record!(@or |_| true $(, $applies)?);
                if applies(self) {
                    let (help, hint) = (concat!($($help),*), record!(@or $crate::data::Hint::ANY $(, $hint)?));
                    let about = $crate::data::About { key: stringify!($field), help: help.trim(), hint, is_default: false };
                    $crate::data::Datum::show(&mut self.$field, &default.$field, about, form);
                }
            )*}
        }

        impl $crate::data::Record for $name {
            fn fields(&mut self, form: &mut $crate::data::Form<'_>) {
                self.fields_beside(&Self::default(), form);
            }
        }

        impl $crate::data::Datum for $name {
            fn show(&mut self, default: &Self, _: $crate::data::About, form: &mut $crate::data::Form<'_>) {
                self.fields_beside(default, form);
            }
        }
    };
}
pub(super) use record;
