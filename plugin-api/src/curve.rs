//! Curves that a designer draws.

use crate::Vec2;

/// Straight lines through points from left to right, and level beyond them. [`crate::editor::Sketch::curve`] edits one.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub(crate) points: Vec<Vec2>,
}

impl Curve {
    /// The one through some points, or why they make none.
    pub fn through(points: Vec<Vec2>) -> Result<Self, String> {
        if points.is_empty() {
            return Err("a curve needs a point, as in [[0, 1], [1, 0]]".into());
        }
        match points.windows(2).find(|pair| !pair.is_sorted_by_key(|point| point.x)) {
            Some(pair) => {
                Err(format!("a curve's points go from left to right, but {} follows {}", pair[1].x, pair[0].x))
            }
            None => Ok(Self { points }),
        }
    }

    /// At least one, from left to right.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Its height.
    pub fn at(&self, x: f32) -> f32 {
        let (from, to, along) = self.around(x);
        from + (to - from) * along
    }

    /// Its height where it is straight on a logarithmic axis, as one of frequencies is. Its points are above 0.
    pub fn logarithmic_at(&self, x: f32) -> f32 {
        let (from, to, along) = self.around(x);
        from * glam::Vec2::splat(to / from).powf(along).x
    }

    /// The heights of the points to either side, and how far it is from the first to the second.
    fn around(&self, x: f32) -> (f32, f32, f32) {
        let next = self.points.partition_point(|point| point.x <= x);
        let (from, to) = (self.points[next.saturating_sub(1)], self.points[next.min(self.points.len() - 1)]);
        (from.y, to.y, if to.x > from.x { (x - from.x) / (to.x - from.x) } else { 0.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vec2;

    #[test]
    fn it_is_straight_between_points_level_beyond_them_and_may_jump() {
        let curve = Curve::through(vec![vec2(1.0, 100.0), vec2(3.0, 400.0), vec2(3.0, 50.0)]).unwrap();
        assert_eq!([0.0, 2.0, 3.0, 9.0].map(|x| curve.at(x)), [100.0, 250.0, 50.0, 50.0]);
        assert_eq!([0.0, 2.0].map(|x| curve.logarithmic_at(x)), [100.0, 200.0]);
    }

    #[test]
    fn points_that_make_no_curve_are_refused() {
        assert!(Curve::through(Vec::new()).is_err());
        assert!(Curve::through(vec![vec2(1.0, 0.0), vec2(0.5, 0.0)]).unwrap_err().ends_with("but 0.5 follows 1"));
    }
}
