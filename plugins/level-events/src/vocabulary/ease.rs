//! Easings: how an event's change is spread over its length.

use std::f32::consts::{FRAC_PI_2, TAU};

use beatwright_plugin::Choice;

use super::folded;

/// How far an event has got at each point of its length. `In` starts gently, and `Out` ends so.
#[derive(Choice, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the usual curves, by their usual names")]
pub enum Ease {
    #[default]
    Linear,
    Step,
    In,
    Out,
    InOut,
    SineIn,
    SineOut,
    SineInOut,
    CubicIn,
    CubicOut,
    CubicInOut,
    ExpoIn,
    ExpoOut,
    ExpoInOut,
    BackIn,
    BackOut,
    BackInOut,
    ElasticIn,
    ElasticOut,
    ElasticInOut,
    BounceIn,
    BounceOut,
    BounceInOut,
}

impl Ease {
    /// The ease that a cell names, also as other tools spell it: `easeOutBack`, `ease-in`, `Quad In`. Empty is linear.
    pub fn named(name: &str) -> Result<Self, String> {
        let letters = folded(name).replace("quad", "");
        let letters = letters.strip_prefix("ease").unwrap_or(&letters);
        let side_first = ["inout", "in", "out"].into_iter().find_map(|side| Some((letters.strip_prefix(side)?, side)));
        let wanted = side_first.map_or(letters.to_owned(), |(curve, side)| format!("{curve}{side}"));
        let found = Self::ALL.iter().copied().find(|ease| folded(ease.name()) == wanted);
        found.or(name.trim().is_empty().then_some(Self::Linear)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|ease| ease.name()).collect();
            format!("there is no ease \"{}\"; choose from {}", name.trim(), names.join(", "))
        })
    }

    /// The share of the change that is made after a share of the length. Back and Elastic overshoot 0 and 1.
    pub fn at(self, progress: f32) -> f32 {
        if progress <= 0.0 || progress >= 1.0 {
            return progress.clamp(0.0, 1.0);
        }
        let out = |curve: fn(f32) -> f32| 1.0 - curve(1.0 - progress);
        let in_out = |curve: fn(f32) -> f32| match progress {
            ..0.5 => curve(progress * 2.0) / 2.0,
            _ => 1.0 - curve(2.0 - progress * 2.0) / 2.0,
        };
        match self {
            Self::Linear => progress,
            Self::Step => 0.0,
            Self::In => square(progress),
            Self::Out => out(square),
            Self::InOut => in_out(square),
            Self::SineIn => sine(progress),
            Self::SineOut => out(sine),
            Self::SineInOut => in_out(sine),
            Self::CubicIn => cube(progress),
            Self::CubicOut => out(cube),
            Self::CubicInOut => in_out(cube),
            Self::ExpoIn => exponential(progress),
            Self::ExpoOut => out(exponential),
            Self::ExpoInOut => in_out(exponential),
            Self::BackIn => back(progress),
            Self::BackOut => out(back),
            Self::BackInOut => in_out(back),
            Self::ElasticIn => elastic(progress),
            Self::ElasticOut => out(elastic),
            Self::ElasticInOut => in_out(elastic),
            Self::BounceIn => bounce(progress),
            Self::BounceOut => out(bounce),
            Self::BounceInOut => in_out(bounce),
        }
    }
}

fn square(share: f32) -> f32 {
    share * share
}

fn cube(share: f32) -> f32 {
    share * share * share
}

fn sine(share: f32) -> f32 {
    1.0 - libm::cosf(share * FRAC_PI_2)
}

/// Ten doublings, lowered so that it starts at 0.
fn exponential(share: f32) -> f32 {
    (libm::exp2f(10.0 * share) - 1.0) / 1023.0
}

/// It first draws back by a tenth.
fn back(share: f32) -> f32 {
    cube(share) - 1.701_58 * square(share) * (1.0 - share)
}

fn elastic(share: f32) -> f32 {
    exponential(share) * libm::cosf((1.0 - share) * TAU / 0.3)
}

/// Three hops, each twice as long as the last, and the rise of a fourth.
fn bounce(share: f32) -> f32 {
    let hop = |middle: f32, half: f32| square(half) - square(share * 2.75 - middle);
    hop(0.125, 0.125).max(hop(0.5, 0.25)).max(hop(1.25, 0.5)).max(hop(2.75, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ease_but_step_goes_from_0_to_1_without_a_jump() {
        for ease in Ease::ALL.iter().filter(|ease| **ease != Ease::Step) {
            let heights: Vec<_> = (0..=2000).map(|step| ease.at(step as f32 / 2000.0)).collect();
            assert_eq!((heights[0], heights[2000]), (0.0, 1.0));
            assert!(heights.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.01), "{ease:?}");
        }
        assert_eq!([Ease::In, Ease::Out, Ease::Step].map(|ease| ease.at(0.5)), [0.25, 0.75, 0.0]);
    }

    #[test]
    fn names_are_read_as_other_tools_spell_them() {
        let read = ["", " linear ", "ease-in-out", "easeOutBack", "Quad In", "SINE_IN_OUT", "InSine"].map(Ease::named);
        let meant = [Ease::Linear, Ease::Linear, Ease::InOut, Ease::BackOut, Ease::In, Ease::SineInOut, Ease::SineIn];
        assert_eq!(read, meant.map(Ok));
        assert!(Ease::named("ease").unwrap_err().contains("choose from Linear, Step, In, Out, In Out, Sine In"));
    }
}
