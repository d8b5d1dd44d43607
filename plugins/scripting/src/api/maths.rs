//! Numbers, points, colours and chance, with the same results on every machine.

use beatwright_plugin::{Color, EntityId};
use fastrand::Rng;
use glam::DVec2;
use rhai::{Array, Dynamic, FuncRegistration, Module};

use super::{add, add_property};
use crate::turn::{playing, reading};
use crate::values::{Fallible, color, finite, number};

type OfOne = fn(f64) -> f64;
type OfTwo = fn(f64, f64) -> f64;

/// In place of Rhai's own, which use the system's maths.
const OF_ONE: [(&str, OfOne); 16] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
    ("sqrt", libm::sqrt),
];
const OF_TWO: [(&str, OfTwo); 4] = [
    ("atan", libm::atan2),
    ("hypot", libm::hypot),
    ("pow", libm::pow),
    ("log", |number, base| libm::log(number) / libm::log(base)),
];

/// Where an entity's random numbers begin.
pub fn first_random(seed: i64, entity: EntityId) -> u64 {
    Rng::with_seed(seed.cast_unsigned()).u64(..) ^ entity.0
}

fn roll<T>(take: impl FnOnce(&mut Rng) -> T) -> Fallible<T> {
    reading(|turn| {
        let mut dice = Rng::with_seed(turn.random.get());
        let result = take(&mut dice);
        turn.random.set(dice.get_seed());
        Ok(result)
    })
}

fn random_between(low: Dynamic, high: Dynamic) -> Fallible<Dynamic> {
    let (from, to) = (finite(&low)?, finite(&high)?);
    match (low.as_int(), high.as_int()) {
        (Ok(low), Ok(high)) if low <= high => roll(|dice| dice.i64(low..=high).into()),
        (Ok(_), Ok(_)) => Err(format!("there is no whole number from {low} up to {high}").into()),
        _ => roll(|dice| (from + (to - from) * dice.f64()).into()),
    }
}

fn register_numbers(api: &mut Module) {
    for (name, function) in OF_ONE {
        add!(api, name, move |number: f64| function(number));
        add!(api, name, move |whole: i64| function(whole as f64));
    }
    for (name, function) in OF_TWO {
        // Rhai looks for exact types first, and would find its own.
        add!(api, name, move |first: f64, second: f64| function(first, second));
        add!(api, name, move |first: Dynamic, second: Dynamic| Fallible::Ok(function(
            number(&first)?,
            number(&second)?
        )));
    }
    add!(api, "clamp", |whole: i64, low: i64, high: i64| whole.max(low).min(high));
    add!(api, "clamp", |value: Dynamic, low: Dynamic, high: Dynamic| {
        Fallible::Ok(number(&value)?.max(number(&low)?).min(number(&high)?))
    });
    add!(api, "mix", |from: Dynamic, to: Dynamic, amount: Dynamic| {
        Fallible::Ok(number(&from)? + (number(&to)? - number(&from)?) * number(&amount)?)
    });
    add!(api, "random", || roll(Rng::f64));
    add!(api, "random", random_between);
    // Not by `usize`, whose numbers differ in a browser.
    add!(api, "pick", |items: &mut Array| match items.len() as u64 {
        0 => Ok(Dynamic::UNIT),
        count => roll(|dice| items[dice.u64(..count) as usize].clone()),
    });
    add!(api, "seed", |seed: i64| playing(|turn, _| Ok(turn.random.set(first_random(seed, EntityId::NONE)))));
}

fn register_points(api: &mut Module) {
    api.set_custom_type::<DVec2>("point");
    add!(api, "point", |x: f64, y: f64| DVec2::new(x, y));
    add!(api, "point", |x: Dynamic, y: Dynamic| Fallible::Ok(DVec2::new(number(&x)?, number(&y)?)));
    for (axis, name) in ["x", "y"].into_iter().enumerate() {
        add_property!(api, name, move |point: &mut DVec2| point[axis]);
        let set = move |point: &mut DVec2, value: Dynamic| number(&value).map(|value| point[axis] = value);
        FuncRegistration::new_setter(name).set_into_module(api, set);
    }
    add_property!(api, "length", |point: &mut DVec2| libm::hypot(point.x, point.y));
    add!(api, "+", |first: DVec2, second: DVec2| first + second);
    add!(api, "-", |first: DVec2, second: DVec2| first - second);
    add!(api, "-", |point: DVec2| -point);
    add!(api, "*", |point: DVec2, factor: Dynamic| number(&factor).map(|factor| point * factor));
    add!(api, "*", |factor: f64, point: DVec2| point * factor);
    add!(api, "*", |factor: i64, point: DVec2| point * factor as f64);
    add!(api, "/", |point: DVec2, divisor: Dynamic| number(&divisor).map(|divisor| point / divisor));
    add!(api, "==", |first: DVec2, second: DVec2| first == second);
    add!(api, "!=", |first: DVec2, second: DVec2| first != second);
    add!(api, "mix", |from: DVec2, to: DVec2, amount: Dynamic| number(&amount)
        .map(|amount| from + (to - from) * amount));
    for name in ["to_string", "to_debug"] {
        add!(api, name, |point: &mut DVec2| format!("{}, {}", point.x, point.y));
    }
}

fn register_colors(api: &mut Module) {
    api.set_custom_type::<Color>("color");
    add!(api, "color", |text: Dynamic| color(&text));
    add!(api, "faded", |of: Dynamic, opacity: Dynamic| Fallible::Ok(color(&of)?.faded(finite(&opacity)? as f32)));
    add!(api, "mix", |from: Color, to: Dynamic, amount: Dynamic| Fallible::Ok(
        from.mixed(color(&to)?, finite(&amount)? as f32)
    ));
    add!(api, "==", |first: Color, second: Color| first == second);
    add!(api, "!=", |first: Color, second: Color| first != second);
    for name in ["to_string", "to_debug"] {
        add!(api, name, |color: &mut Color| color.to_string());
    }
}

pub fn register(api: &mut Module) {
    register_numbers(api);
    register_points(api);
    register_colors(api);
}
