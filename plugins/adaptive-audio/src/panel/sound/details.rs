//! The settings of whatever part of an event is picked, and its meters.

use beatwright_plugin::editor::{Outcome, Ui};
use beatwright_plugin::vec2;

use super::{View, Work, label_of, path_of};
use crate::panel::form::{Form, Key};
use crate::sound::{Aspect, FADES, Layer, Mix, Parameter, Response, VALUES};

fn fixed_values(mix: &Mix, form: &mut Form<'_, '_>) {
    let helps = [
        ("1 leaves it as it is. Its curves multiply this.", ""),
        ("In semitones. Its curves add to this.", "st"),
        ("Everything above it is filtered out. The lowest of this and its curves counts.", "Hz"),
        ("Everything below it is filtered out. The highest of this and its curves counts.", "Hz"),
        ("-1 is left and 1 is right. Its curves add to this.", ""),
    ];
    for (aspect, (help, unit)) in Aspect::ALL.into_iter().zip(helps) {
        form.number(
            Key(label_of(aspect), aspect.key(), help),
            mix.values[aspect as usize].into(),
            aspect.range(),
            unit,
        );
    }
}

impl View {
    fn parameter_details(&mut self, parameter: &Parameter, work: &mut Work<'_>, ui: &mut Ui<'_>) -> Outcome {
        let (path, parameters) = (["parameters", &parameter.name], &work.event.parameters);
        let mut form = Form::of(&path, ui, &mut work.draft);
        let renamed = form.name(|name| parameters.iter().any(|other| other.name == name))?;
        form.number(Key("Min", "min", "The least that it can be."), parameter.min.into(), VALUES, "");
        form.number(Key("Max", "max", "The most that it can be."), parameter.max.into(), VALUES, "");
        let start = Key("Start", "start", "What it is until the game gives it a value.");
        form.number(start, parameter.start.into(), parameter.min.into()..=parameter.max.into(), "");
        let smoothing = Key("Smoothing", "smoothing", "How long it takes to go 95% of the way to a new value.");
        form.number(smoothing, parameter.smoothing.into(), FADES, "s");
        if let Some(name) = renamed {
            for (layer, aspect) in work.followers(&parameter.name) {
                work.draft
                    .rename(&[path_of(layer.as_deref()), vec![aspect.curves_key(), &parameter.name]].concat(), &name);
            }
            self.parameter = Some(name);
        }
        Ok(())
    }

    fn layer_details(&mut self, layer: &Layer, work: &mut Work<'_>, ui: &mut Ui<'_>) -> Outcome {
        let (path, layers) = (path_of(Some(&layer.name)), &work.event.layers);
        let mut form = Form::of(&path, ui, &mut work.draft).or_only("sound");
        self.layer = form.name(|name| layers.iter().any(|other| other.name == name))?.or(self.layer.take());
        form.sound(&layer.sound);
        form.switch(
            Key("Loop", "loop", "It goes round until the event stops. Off, it plays once at the start."),
            layer.loops,
        );
        fixed_values(&layer.mix, &mut form);
        Ok(())
    }

    fn curve_details(&mut self, curve: &Response, work: &mut Work<'_>, ui: &mut Ui<'_>) {
        let (event, layer) = (work.event, self.layer.clone());
        let is_taken =
            |index| self.mix(event).curves.iter().any(|other| (other.aspect, other.parameter) == (curve.aspect, index));
        let free =
            event.parameters.iter().enumerate().filter(|(index, _)| *index == curve.parameter || !is_taken(*index));
        let (old, names) = (&event.parameters[curve.parameter], Vec::from_iter(free.map(|(_, other)| &other.name)));
        let mut name = old.name.clone();
        ui.dropdown("Follows", &mut name, &names);
        if let Some(new) = event.parameters.iter().find(|new| new.name == name && new.name != old.name) {
            let across = |x: f32| new.held(new.min + (x - old.min) / (old.max - old.min) * (new.max - new.min));
            let points = Vec::from_iter(curve.shape.points().iter().map(|point| vec2(across(point.x), point.y)));
            work.put_curve(layer.as_deref(), curve.aspect, &old.name, None);
            work.put_curve(layer.as_deref(), curve.aspect, &name, Some(&points));
            self.pick(layer.as_deref(), Some((curve.aspect, &name)));
        }
        ui.note("Drag a point, click to add one, and right-click to remove one.");
    }

    pub(super) fn details(&mut self, work: &mut Work<'_>, ui: &mut Ui<'_>) -> Outcome {
        let event = work.event;
        let parameter = event.parameters.iter().find(|parameter| Some(&parameter.name) == self.parameter.as_ref());
        let curve = self.mix(event).curves.iter().find(|curve| self.is_picked(curve, event));
        let layer = event.layers.iter().find(|layer| Some(&layer.name) == self.layer.as_ref());
        if work.live.is_auditioned || work.live.is_game_on {
            ui.scope("Levels", |ui| {
                for layer in &event.layers {
                    ui.meter(&layer.name, work.live.level(&layer.sound).into());
                }
                ui.divider();
            });
        }
        match (parameter, curve, layer) {
            (Some(parameter), ..) => self.parameter_details(parameter, work, ui)?,
            (_, Some(curve), _) => self.curve_details(curve, work, ui),
            (.., Some(layer)) => self.layer_details(layer, work, ui)?,
            _ => {
                let mut form = Form::of(&[], ui, &mut work.draft);
                form.number(Key("Fade in", "fade_in", "How long it takes to start."), event.fade_in.into(), FADES, "s");
                form.number(
                    Key("Fade out", "fade_out", "How long it takes to stop."),
                    event.fade_out.into(),
                    FADES,
                    "s",
                );
                fixed_values(&event.mix, &mut form);
            }
        }
        Ok(())
    }
}
