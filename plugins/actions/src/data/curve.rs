//! The curves that have names. Each gives a value from 0 to 1 over a time from 0 to 1.

use beatwright_plugin::{Curve, Vec2, vec2};

const FLAT: &[Vec2] = &[vec2(0.0, 1.0), vec2(1.0, 1.0)];
const RISING: &[Vec2] = &[vec2(0.0, 0.0), vec2(1.0, 1.0)];

pub const NAMED: [(&str, &[Vec2]); 7] = [
    ("flat", FLAT),
    ("rising", RISING),
    ("falling", &[vec2(0.0, 1.0), vec2(1.0, 0.0)]),
    ("ease in", &[vec2(0.0, 0.0), vec2(0.25, 0.06), vec2(0.5, 0.25), vec2(0.75, 0.56), vec2(1.0, 1.0)]),
    ("ease out", &[vec2(0.0, 0.0), vec2(0.25, 0.44), vec2(0.5, 0.75), vec2(0.75, 0.94), vec2(1.0, 1.0)]),
    ("ease", &[vec2(0.0, 0.0), vec2(0.25, 0.12), vec2(0.75, 0.88), vec2(1.0, 1.0)]),
    ("pulse", &[vec2(0.0, 0.0), vec2(0.5, 1.0), vec2(1.0, 0.0)]),
];

pub fn named(name: &str) -> Option<Curve> {
    Curve::through(NAMED.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?.1.into()).ok()
}

pub fn flat() -> Curve {
    Curve::through(FLAT.into()).expect("its points are in order")
}

pub fn rising() -> Curve {
    Curve::through(RISING.into()).expect("its points are in order")
}

pub fn name_of(curve: &Curve) -> Option<&'static str> {
    NAMED.iter().find(|(_, points)| *points == curve.points()).map(|(name, _)| *name)
}
