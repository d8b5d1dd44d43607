//! Graphs with axes, and curves that the user draws in them.

use std::ops::RangeInclusive;

use super::{Area, PointerPhase, Sketch, Ui, ink};
use crate::{Color, Curve, Vec2, vec2};

/// Room for an axis's numbers, to the left and below, in points of the screen.
const MARGINS: Vec2 = vec2(38.0, 14.0);
const NUMBER_SIZE: f32 = 10.0;

/// One side of a graph.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    low: f32,
    high: f32,
    is_logarithmic: bool,
    unit: String,
}

/// The largest of 1, 2 and 5 times a power of ten that is at most `size`.
fn round_step(size: f64) -> f64 {
    let power = 10_f64.powf(size.log10().floor());
    [5.0, 2.0].into_iter().map(|factor| factor * power).find(|step| *step <= size * 1.000_001).unwrap_or(power)
}

impl Axis {
    /// One with even steps.
    pub fn linear(range: RangeInclusive<f32>) -> Self {
        let (low, high) = range.into_inner();
        let high = high.max(low + 1e-3 * low.abs().max(1e-3));
        Self { low, high, is_logarithmic: false, unit: String::new() }
    }

    /// One on which each doubling is as long, as for frequencies. Both ends are above 0. Its canvas counts powers of ten.
    pub fn logarithmic(range: RangeInclusive<f32>) -> Self {
        Self { is_logarithmic: true, ..Self::linear(range) }
    }

    /// With a unit after the number that is being read off.
    #[must_use]
    pub fn unit(self, unit: &str) -> Self {
        Self { unit: unit.into(), ..self }
    }

    /// Where a value lies on the canvas.
    pub fn place(&self, value: f32) -> f32 {
        let value = value.max(self.low).min(self.high);
        if self.is_logarithmic { value.log10() } else { value }
    }

    /// The round value nearest to a place on the canvas. An axis has 100 to 250 of them.
    pub fn value(&self, place: f32) -> f32 {
        let value = if self.is_logarithmic { 10_f64.powf(place.clamp(-30.0, 30.0).into()) } else { place.into() };
        let step = round_step(if self.is_logarithmic { value / 20.0 } else { f64::from(self.high - self.low) / 100.0 });
        (((value / step).round() * step) as f32).max(self.low).min(self.high) + 0.0
    }

    /// The values that have a line and a number, of which there are at most `most`, plus one.
    fn ticks(&self, most: u8) -> Vec<f32> {
        let (low, high) = (f64::from(self.low), f64::from(self.high));
        if self.is_logarithmic {
            return (low.log10().ceil() as i32..=high.log10().floor() as i32).map(|power| 10_f32.powi(power)).collect();
        }
        let step = round_step((high - low) / f64::from(most) * 2.49);
        ((low / step - 1e-4).ceil() as i64..=(high / step + 1e-4).floor() as i64)
            .map(|count| (count as f64 * step) as f32)
            .collect()
    }

    fn text(&self, value: f32) -> String {
        format!("{value} {}", self.unit).trim_end().into()
    }
}

/// The two axes of a graph.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    /// From left to right.
    pub x: Axis,
    /// Upwards.
    pub y: Axis,
}

impl Plot {
    /// Where a pair of values lies on the canvas.
    pub fn place(&self, values: Vec2) -> Vec2 {
        vec2(self.x.place(values.x), self.y.place(values.y))
    }

    /// The round values at a place on the canvas.
    pub fn values(&self, place: Vec2) -> Vec2 {
        vec2(self.x.value(place.x), self.y.value(place.y))
    }

    /// What its canvas shows.
    pub fn area(&self) -> Area {
        Area::between(self.place(vec2(self.x.low, self.y.low)), self.place(vec2(self.x.high, self.y.high)))
    }
}

impl<'a> Ui<'a> {
    /// A [`Self::canvas`] with a grid and numbered axes.
    pub fn plot<R>(&mut self, label: &str, height: f32, plot: &Plot, draw: impl FnOnce(&mut Sketch<'a>) -> R) -> R {
        let Area { min, max } = plot.area();
        let number = |value: f32| if value.abs() < 1000.0 { value.to_string() } else { format!("{}k", value / 1000.0) };
        self.canvas(label, height, plot.area(), |sketch| {
            sketch.leave_margins(MARGINS);
            for (tick, x) in plot.x.ticks(10).into_iter().map(|tick| (tick, plot.x.place(tick))) {
                sketch.line(&[vec2(x, min.y), vec2(x, max.y)], ink::GRID).stroke(1.0);
                sketch.label(vec2(x, min.y), &number(tick), ink::FAINT).stroke(NUMBER_SIZE).nudged(vec2(0.0, -12.0));
            }
            for (tick, y) in plot.y.ticks(6).into_iter().map(|tick| (tick, plot.y.place(tick))) {
                sketch.line(&[vec2(min.x, y), vec2(max.x, y)], ink::GRID).stroke(1.0);
                let text = sketch.label(vec2(min.x, y), &number(tick), ink::FAINT);
                text.stroke(NUMBER_SIZE).ending_there().nudged(vec2(-9.0, 0.0));
            }
            draw(sketch)
        })
    }
}

impl Sketch<'_> {
    /// A curve in a [`Ui::plot`] that is only shown.
    pub fn curve_line(&mut self, plot: &Plot, curve: &Curve, color: Color) -> &mut super::Mark {
        let (area, mut places) = (plot.area(), Vec::from_iter(curve.points.iter().map(|&point| plot.place(point))));
        if let (Some(&first), Some(&last)) = (places.first(), places.last()) {
            places.insert(0, vec2(area.min.x, first.y));
            places.push(vec2(area.max.x, last.y));
        }
        places.dedup();
        self.line(&places, color)
    }

    /// A curve in a [`Ui::plot`] that can be edited. The user drags its handles, which are `Point 1` and
    /// so on, clicks to add one, and right-clicks to remove any but the last. Says whether they have changed it.
    pub fn curve(&mut self, plot: &Plot, curve: &mut Curve, color: Color) -> bool {
        let (before, points) = (curve.clone(), &mut curve.points);
        if let Some(pointer) = self.pointer().filter(|pointer| pointer.phase == PointerPhase::Release) {
            let is_near = |place: Vec2| {
                (place.x - pointer.at.x).abs() <= pointer.reach.x && (place.y - pointer.at.y).abs() <= pointer.reach.y
            };
            let (hit, new) = (points.iter().position(|&point| is_near(plot.place(point))), plot.values(pointer.at));
            match hit {
                Some(index) if pointer.secondary && points.len() > 1 => drop(points.remove(index)),
                None if !pointer.secondary => points.insert(points.partition_point(|point| point.x <= new.x), new),
                _ => {}
            }
        }
        for index in 0..points.len() {
            let (was, mut place) = (plot.place(points[index]), plot.place(points[index]));
            if self.handle(&format!("Point {}", index + 1), &mut place).moved() && place != was {
                let least = index.checked_sub(1).map_or(f32::MIN, |before| points[before].x);
                let (most, values) = (points.get(index + 1).map_or(f32::MAX, |next| next.x), plot.values(place));
                points[index] = vec2(values.x.max(least).min(most), values.y);
            }
        }
        self.curve_line(plot, curve, color).stroke(2.0);
        if let Some(over) = self.hover() {
            let (values, corner) = (plot.values(over), plot.area().max);
            let text = format!("{}  →  {}", plot.x.text(values.x), plot.y.text(values.y));
            self.label(corner, &text, ink::TEXT).stroke(11.0).ending_there().nudged(vec2(-8.0, -12.0));
        }
        *curve != before
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::{Outcome, Panel, Rehearsal};

    #[derive(Default, serde::Serialize, serde::Deserialize)]
    struct Filter {
        points: Vec<Vec2>,
    }

    impl Panel for Filter {
        fn show(&mut self, ui: &mut Ui<'_>) -> Outcome {
            let plot = Plot { x: Axis::linear(0.0..=10.0), y: Axis::logarithmic(20.0..=20_000.0) };
            let mut curve = Curve { points: std::mem::take(&mut self.points) };
            ui.plot("Cut", 0.0, &plot, |sketch| sketch.curve(&plot, &mut curve, ink::ACCENT));
            self.points = curve.points;
            Ok(())
        }
    }

    #[test]
    fn points_are_added_in_order_at_round_values_and_stay_between_their_neighbours() {
        let mut panel = Rehearsal::of_panel::<Filter>();
        panel.stroke("Cut", &[vec2(7.03, 3.001)]);
        panel.stroke("Cut", &[vec2(2.26, 9.0)]);
        assert_eq!(panel.state::<Filter>().points, [vec2(2.3, 20_000.0), vec2(7.0, 1000.0)]);
        panel.set("Cut/Point 1", vec2(9.0, 2.0));
        assert_eq!(panel.state::<Filter>().points, [vec2(7.0, 100.0), vec2(7.0, 1000.0)]);
    }

    #[test]
    fn an_axis_has_a_few_round_ticks() {
        assert_eq!(Axis::linear(0.0..=1.0).ticks(6), [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]);
        assert_eq!(Axis::linear(-24.0..=24.0).ticks(6), [-20.0, -10.0, 0.0, 10.0, 20.0]);
        assert_eq!(Axis::logarithmic(20.0..=20_000.0).ticks(6), [100.0, 1000.0, 10_000.0]);
    }
}
