//! Where a mover is after so many legs of its way.

use beatwright_plugin::Choice;
use glam::Vec2;

/// A hop is over after this share of its leg.
const HOP_SHARE: f64 = 0.3;

/// The way that a mover goes. Each is made of legs.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Route {
    /// On and on, by its Travel a leg.
    #[default]
    Straight,
    /// Out by its Travel in one leg, and back in the next.
    BackAndForth,
    /// Around the point that its Travel leads to, anticlockwise, a quarter of the way a leg.
    Circle,
    /// To each of its Points in turn, then home, and round again.
    Loop,
    /// To each of its Points in turn, to stay at the last.
    Path,
    /// After its Target, by the length of its Travel a leg.
    Chase,
}

/// How a mover spreads a leg over its time.
#[derive(Choice, Clone, Copy, Default)]
pub enum Style {
    /// At one speed.
    #[default]
    Steady,
    /// Slowly at both ends.
    Smooth,
    /// Quickly as the leg begins, and then it rests: a step on the beat.
    Hop,
}

impl Style {
    /// The legs covered once the time of so many has passed.
    pub fn covered(self, legs: f64) -> f64 {
        let (whole, part) = (legs.max(0.0).floor(), legs.max(0.0).fract());
        whole
            + match self {
                Self::Steady => part,
                Self::Smooth => part * part * (3.0 - 2.0 * part),
                Self::Hop => 1.0 - libm::pow((1.0 - part / HOP_SHARE).max(0.0), 2.0),
            }
    }
}

impl Route {
    /// Whether it comes back to where it began.
    pub fn is_closed(self) -> bool {
        matches!(self, Self::BackAndForth | Self::Circle | Self::Loop)
    }

    /// How far from its start a mover is after so many legs. A chase depends on more than that, and stays at 0.
    pub fn offset(self, legs: f64, travel: Vec2, points: &[beatwright_plugin::Vec2]) -> Vec2 {
        let stop = |index: usize| {
            index.checked_sub(1).and_then(|point| points.get(point)).map_or(Vec2::ZERO, |&point| point.into())
        };
        let among_points = |legs: f64| stop(legs as usize).lerp(stop(legs as usize + 1), legs.fract() as f32);
        match self {
            Self::Straight => travel * legs as f32,
            Self::BackAndForth => travel * (1.0 - (legs % 2.0 - 1.0).abs()) as f32,
            Self::Circle => travel - Vec2::from_angle((legs % 4.0 * std::f64::consts::FRAC_PI_2) as f32).rotate(travel),
            Self::Loop => among_points(legs % (points.len() + 1) as f64),
            Self::Path => among_points(legs.min(points.len() as f64)),
            Self::Chase => Vec2::ZERO,
        }
    }
}
