//! One of an event's curves, among those like it.

use beatwright_plugin::editor::{Axis, Plot, Ui, ink};
use beatwright_plugin::{Vec2, vec2};

use super::{View, Work, label_of};
use crate::sound::{Aspect, Response};

fn axis_of(aspect: Aspect, points: &[Vec2]) -> Axis {
    let furthest = points.iter().fold(0.0, |most, point| point.y.abs().max(most));
    match aspect {
        Aspect::Volume => Axis::linear(0.0..=furthest.ceil().max(1.0)),
        Aspect::Pitch if furthest > 12.0 => Axis::linear(-24.0..=24.0).unit("semitones"),
        Aspect::Pitch => Axis::linear(-12.0..=12.0).unit("semitones"),
        Aspect::Cutoff | Aspect::LowCut => Axis::logarithmic(20.0..=20_000.0).unit("Hz"),
        Aspect::Pan => Axis::linear(-1.0..=1.0),
    }
}

impl View {
    /// The curve that is picked, or else the first that has to do with what is.
    fn shown<'a>(&self, work: &'a Work<'_>) -> Option<(Option<&'a str>, &'a Response)> {
        let all = work.mixes().flat_map(|(layer, mix)| mix.curves.iter().map(move |curve| (layer, curve)));
        let mut concerned = all.filter(|(layer, curve)| match (&self.parameter, &self.layer) {
            (Some(name), _) => work.event.parameters[curve.parameter].name == *name,
            (_, None) if self.curve.is_none() => true,
            (_, picked) => *layer == picked.as_deref() && (self.curve.is_none() || self.is_picked(curve, work.event)),
        });
        concerned.next()
    }

    pub(super) fn graph(&mut self, work: &mut Work<'_>, ui: &mut Ui<'_>) {
        let Some((layer, curve)) = self.shown(work) else {
            return match work.event.layers.is_empty() {
                true => ui.placeholder("Nothing to hear yet", "Add a layer, and pick its sound."),
                false => ui.placeholder("No curve here", "Add one to have this follow a parameter."),
            };
        };
        let (aspect, parameter) = (curve.aspect, &work.event.parameters[curve.parameter]);
        let plot = Plot { x: Axis::linear(parameter.min..=parameter.max), y: axis_of(aspect, curve.shape.points()) };
        let (mut shape, area, value) = (curve.shape.clone(), plot.area(), self.value(parameter, &work.live));
        let is_changed = ui.plot("Curve", 0.0, &plot, |sketch| {
            let others = work.mixes().flat_map(|(_, mix)| &mix.curves).filter(|other| !std::ptr::eq(*other, curve));
            for other in others.filter(|other| (other.aspect, other.parameter) == (aspect, curve.parameter)) {
                sketch.curve_line(&plot, &other.shape, ink::FAINT.faded(0.6));
            }
            let title = format!("{}: {} by {}", layer.unwrap_or("Whole event"), label_of(aspect), parameter.name);
            // On the left, at whichever edge the curve keeps further from.
            let height =
                plot.place(vec2(parameter.min, curve.at(parameter.min + (parameter.max - parameter.min) / 4.0))).y;
            let (edge, nudge) = if height > area.center().y { (area.min.y, 12.0) } else { (area.max.y, -12.0) };
            sketch.label(vec2(area.min.x, edge), &title, ink::FAINT).starting_there().nudged(vec2(24.0, nudge));
            let is_changed = sketch.curve(&plot, &mut shape, ink::ACCENT);
            let now = plot.place(vec2(value, curve.at(value)));
            sketch.line(&[vec2(now.x, area.min.y), vec2(now.x, area.max.y)], ink::LIVE.faded(0.6)).stroke(1.0);
            sketch.dots(&[now], 8.0, ink::LIVE);
            is_changed
        });
        if is_changed {
            let layer = layer.map(str::to_owned);
            work.put_curve(layer.as_deref(), aspect, &parameter.name, Some(shape.points()));
        }
    }
}
