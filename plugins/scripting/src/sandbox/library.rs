//! Checks in front of those of Rhai's functions that store a value, or that make one before they measure it.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext, Position};

use super::{LONGEST_TEXT, inspection, standard_engine};
use crate::values::Fallible;

type Check = fn(&[&mut Dynamic]) -> Fallible;

const ANY: TypeId = TypeId::of::<Dynamic>();
const ARRAY: TypeId = TypeId::of::<Array>();
const MAP: TypeId = TypeId::of::<Map>();
const TEXT: TypeId = TypeId::of::<ImmutableString>();
const LETTER: TypeId = TypeId::of::<char>();
const WHOLE: TypeId = TypeId::of::<i64>();

const GUARDED: [(&str, &[TypeId], Check); 13] = [
    ("push", &[ARRAY, ANY], last_is_stored),
    ("insert", &[ARRAY, WHOLE, ANY], last_is_stored),
    ("set", &[ARRAY, WHOLE, ANY], last_is_stored),
    ("pad", &[ARRAY, WHOLE, ANY], last_is_stored),
    ("append", &[ARRAY, ARRAY], last_is_stored),
    ("splice", &[ARRAY, WHOLE, WHOLE, ARRAY], last_is_stored),
    ("splice", &[ARRAY, TypeId::of::<Range<i64>>(), ARRAY], last_is_stored),
    ("splice", &[ARRAY, TypeId::of::<RangeInclusive<i64>>(), ARRAY], last_is_stored),
    ("set", &[MAP, TEXT, ANY], |arguments| inspection::index(arguments[1]).and(last_is_stored(arguments))),
    ("mixin", &[MAP, MAP], last_is_stored),
    ("fill_with", &[MAP, MAP], last_is_stored),
    ("replace", &[TEXT, TEXT, TEXT], replacement_fits),
    ("replace", &[TEXT, LETTER, TEXT], replacement_fits),
];

fn last_is_stored(arguments: &[&mut Dynamic]) -> Fallible {
    arguments.last().map_or(Ok(()), |value| inspection::stored(value))
}

fn replacement_fits(arguments: &[&mut Dynamic]) -> Fallible {
    let [text, old, new] = [0, 1, 2].map(|at| arguments[at].to_string());
    let count = text.matches(&old).count();
    match count.saturating_mul(new.len()).saturating_add(text.len() - count * old.len()) {
        ..=LONGEST_TEXT => Ok(()),
        _ => Err(format!("runaway memory: replace would make over {LONGEST_TEXT} bytes of text").into()),
    }
}

/// Calls the function that a guard has taken the place of.
fn call_standard(name: &str, arguments: &mut [&mut Dynamic], position: Position) -> Fallible<Dynamic> {
    thread_local!(static ENGINE: Engine = standard_engine());
    ENGINE.with(|engine| {
        let state = engine.new_global_runtime_state();
        NativeCallContext::new_with_all_fields(engine, name, None, &state, position)
            .call_native_fn_raw(name, true, arguments)
    })
}

pub fn guard(engine: &mut Engine) {
    for (name, types, check) in GUARDED {
        engine.register_raw_fn(name, types, move |call, arguments| {
            check(arguments)?;
            call_standard(name, arguments, call.call_position())
        });
    }
    engine.register_fn("parse_json", |call: NativeCallContext<'_>, json: &str| -> Fallible<Dynamic> {
        let parsed = call.engine().parse_json(json, true)?.into();
        inspection::stored(&parsed).map(|()| parsed)
    });
}
