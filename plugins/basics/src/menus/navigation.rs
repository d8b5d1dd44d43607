//! Moving among controls by where they lie.

use beatwright_plugin::{Direction, Vec2};

/// Controls whose heights differ by less than this are in one row.
const ROW: f32 = 0.2;

/// Which of `places` comes next after `from`. Up and down go to the nearest row, and left and right stay in the row.
/// Past the last they start again from the other end.
pub fn next(direction: Direction, from: Vec2, places: &[Vec2]) -> Option<usize> {
    let ahead = |place: &Vec2| match direction {
        Direction::Up => place.y - from.y,
        Direction::Down => from.y - place.y,
        Direction::Left => from.x - place.x,
        Direction::Right => place.x - from.x,
    };
    let sideways = matches!(direction, Direction::Left | Direction::Right);
    let candidates = places
        .iter()
        .enumerate()
        .filter(|(_, place)| ((place.y - from.y).abs() < ROW) == sideways && ahead(place) != 0.0);
    let least = |first: &f32, second: &f32| first.total_cmp(second);
    let distances = candidates.clone().map(|(_, place)| ahead(place));
    let nearest = distances.clone().filter(|&distance| distance > 0.0).min_by(least).or(distances.min_by(least))?;
    let in_line = candidates.filter(|(_, place)| ahead(place) - nearest < ROW && ahead(place) >= nearest);
    in_line.min_by(|(_, a), (_, b)| least(&(a.x - from.x).abs(), &(b.x - from.x).abs())).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use beatwright_plugin::vec2;

    use super::Direction::{Down, Left, Right, Up};
    use super::next;

    #[test]
    fn directions_follow_the_layout_and_wrap() {
        let places = [vec2(0.0, 2.0), vec2(-1.0, 1.0), vec2(0.0, 1.05), vec2(1.0, 1.0), vec2(0.0, -3.0)];
        let from = |index: usize| [Up, Down, Left, Right].map(|direction| next(direction, places[index], &places));
        assert_eq!(from(0), [Some(4), Some(2), None, None]);
        assert_eq!(from(1), [Some(0), Some(4), Some(3), Some(2)]);
        assert_eq!(from(4), [Some(2), Some(0), None, None]);
    }
}
