//! The panel as it shows a sound event: an outline, a curve to drag under the audition's sliders, and details.

mod details;
mod graph;

use std::collections::BTreeMap;

use beatwright_plugin::editor::{Icon, Outcome, Ui};
use beatwright_plugin::{Vec2, vec2};
use beatwright_toml::{Draft, points, toml_edit::InlineTable, unused};
use serde::{Deserialize, Serialize};

use super::form::commit;
use super::live::{Found, Live, Player};
use super::{DETAILS_WIDTH, OUTLINE_WIDTH, Open};
use crate::sound::{Aspect, Event, Mix, Parameter, Response, action_of, key_of, letters_of};

const PLAYER: Player = Player("adaptive_audio.sound_event", "event");

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// With none, the event as a whole is picked.
    layer: Option<String>,
    /// The aspect's key and the parameter's name of one of that's curves.
    curve: Option<(String, String)>,
    /// A parameter that is picked in place of that.
    parameter: Option<String>,
    /// Where each parameter's slider has been put.
    sliders: BTreeMap<String, f64>,
}

/// What one showing works with.
struct Work<'a> {
    event: &'a Event,
    live: Live<'a>,
    draft: Draft,
}

fn label_of(aspect: Aspect) -> &'static str {
    ["Volume", "Pitch", "Cutoff", "Low cut", "Pan"][aspect as usize]
}

/// The keys that lead to a layer's table, or to the event's own.
fn path_of(layer: Option<&str>) -> Vec<&str> {
    layer.map_or_else(Vec::new, |layer| vec!["layers", layer])
}

impl Work<'_> {
    fn mixes(&self) -> impl Iterator<Item = (Option<&str>, &Mix)> {
        let layers = self.event.layers.iter().map(|layer| (Some(layer.name.as_str()), &layer.mix));
        [(None, &self.event.mix)].into_iter().chain(layers)
    }

    fn put_curve(&mut self, layer: Option<&str>, aspect: Aspect, parameter: &str, curve: Option<&[Vec2]>) {
        let path = [path_of(layer), vec![aspect.curves_key(), parameter]].concat();
        self.draft.expand(&path_of(layer), "sound");
        match curve {
            Some(curve) => {
                self.draft.dotted(&path[..path.len() - 1]);
                self.draft.set(&path, points(curve));
            }
            None => self.draft.remove(&path),
        }
    }

    /// The curves that follow a parameter, each with its layer.
    fn followers(&self, parameter: &str) -> Vec<(Option<String>, Aspect)> {
        let curves = self.mixes().flat_map(|(layer, mix)| mix.curves.iter().map(move |curve| (layer, curve)));
        let own = curves.filter(|(_, curve)| self.event.parameters[curve.parameter].name == parameter);
        own.map(|(layer, curve)| (layer.map(str::to_owned), curve.aspect)).collect()
    }
}

impl View {
    fn mix<'a>(&self, event: &'a Event) -> &'a Mix {
        event
            .layers
            .iter()
            .find(|layer| Some(&layer.name) == self.layer.as_ref())
            .map_or(&event.mix, |layer| &layer.mix)
    }

    fn is_picked(&self, curve: &Response, event: &Event) -> bool {
        let name = &event.parameters[curve.parameter].name;
        self.curve.as_ref().is_some_and(|(aspect, parameter)| aspect == curve.aspect.key() && parameter == name)
    }

    fn pick(&mut self, layer: Option<&str>, curve: Option<(Aspect, &str)>) {
        let curve = curve.map(|(aspect, parameter)| (aspect.key().into(), parameter.into()));
        (self.layer, self.curve, self.parameter) = (layer.map(Into::into), curve, None);
    }

    /// An undo or another program may have taken away what was picked.
    fn forget_what_is_gone(&mut self, event: &Event) {
        self.layer.take_if(|name| event.layers.iter().all(|layer| layer.name != *name));
        self.parameter.take_if(|name| event.parameters.iter().all(|parameter| parameter.name != *name));
        if !self.mix(event).curves.iter().any(|curve| self.is_picked(curve, event)) {
            self.curve = None;
        }
    }

    fn slider_value(&self, parameter: &Parameter) -> f32 {
        parameter.held(self.sliders.get(&parameter.name).map_or(parameter.start, |value| *value as f32))
    }

    /// What a parameter is in whatever is playing, or else on its slider.
    fn value(&self, parameter: &Parameter, live: &Live<'_>) -> f32 {
        let heard = live.output(&format!("Parameter:{}", parameter.name)).number();
        heard.map_or(self.slider_value(parameter), |value| value as f32)
    }

    fn audition(&self, Work { event, live, .. }: &Work<'_>, ui: &Ui<'_>) {
        let line = |parameter| {
            format!(
                "{} = {}\n",
                beatwright_toml::toml_edit::Key::new(key_of(parameter, "value")),
                self.slider_value(parameter)
            )
        };
        live.start(&String::from_iter(event.parameters.iter().map(line)), ui);
    }

    fn sliders(&mut self, work: &Work<'_>, ui: &mut Ui<'_>) {
        for parameter in &work.event.parameters {
            let value =
                if work.live.is_game_on { self.value(parameter, &work.live) } else { self.slider_value(parameter) };
            let step = 10_f64.powf((f64::from(parameter.max - parameter.min) / 99.0).log10().floor());
            let mut value = (f64::from(value) / step).round() * step;
            let slider = ui.slider(&parameter.name, &mut value, parameter.min.into()..=parameter.max.into(), step);
            if slider.help("Drag it to hear the event at that value.").enabled(!work.live.is_game_on).changed() {
                self.sliders.insert(parameter.name.clone(), value);
                if !work.live.is_auditioned {
                    self.audition(work, ui);
                }
                work.live.act(&action_of(parameter), value, ui);
            }
        }
    }

    fn add_curve(&mut self, aspect: Aspect, work: &mut Work<'_>, ui: &mut Ui<'_>) {
        let (event, label) = (work.event, label_of(aspect));
        let is_free = |index: &usize| {
            !self.mix(event).curves.iter().any(|curve| (curve.aspect, curve.parameter) == (aspect, *index))
        };
        let picked = event.parameters.iter().position(|parameter| Some(&parameter.name) == self.parameter.as_ref());
        let free = picked.into_iter().chain(0..event.parameters.len()).find(is_free);
        let help = format!("Add a curve: {label} of the selected layer, or of the whole event, by a parameter.");
        if ui.button(&format!("+ {label}")).help(&help).enabled(free.is_some()).clicked()
            && let Some(Parameter { name, min, max, .. }) = free.map(|index| &event.parameters[index])
        {
            let (from, to) = [(0.0, 1.0), (-3.0, 3.0), (500.0, 20_000.0), (20.0, 1000.0), (-1.0, 1.0)][aspect as usize];
            let layer = self.layer.clone();
            work.put_curve(layer.as_deref(), aspect, name, Some(&[vec2(*min, from), vec2(*max, to)]));
            self.pick(layer.as_deref(), Some((aspect, name)));
        }
    }

    fn toolbar(&mut self, work: &mut Work<'_>, ui: &mut Ui<'_>) {
        let event = work.event;
        if work.live.transport(ui) {
            self.audition(work, ui);
        }
        ui.divider();
        if ui.button("+ Layer").help("Add a sound that plays with the others.").clicked() {
            let name = unused("Layer", |name| event.layers.iter().any(|layer| layer.name == name));
            work.draft.heading(&["layers", &name]);
            self.pick(Some(&name), None);
        }
        if ui.button("+ Parameter").help("Add a number for the game to set.").clicked() {
            let name = unused("Amount", |name| {
                event.parameters.iter().any(|other| letters_of(&other.name) == letters_of(name))
            });
            work.draft.set(&["parameters", &name], InlineTable::new());
            self.parameter = Some(name);
        }
        ui.divider();
        Aspect::ALL.into_iter().for_each(|aspect| self.add_curve(aspect, work, ui));
        ui.divider();
        let can_delete = self.parameter.is_some() || self.curve.is_some() || self.layer.is_some();
        if ui.button("Delete").icon(Icon::DELETE).keys("Delete").enabled(can_delete).clicked() {
            self.delete(work);
        }
    }

    fn delete(&mut self, work: &mut Work<'_>) {
        let picked = self.mix(work.event).curves.iter().find(|curve| self.is_picked(curve, work.event));
        if let Some(parameter) = self.parameter.take() {
            for (layer, aspect) in work.followers(&parameter) {
                work.put_curve(layer.as_deref(), aspect, &parameter, None);
            }
            work.draft.remove(&["parameters", &parameter]);
        } else if let Some(curve) = picked {
            work.put_curve(self.layer.as_deref(), curve.aspect, &work.event.parameters[curve.parameter].name, None);
        } else if let Some(layer) = &self.layer {
            work.draft.remove(&["layers", layer]);
        }
    }

    fn outline(&mut self, work: &Work<'_>, ui: &mut Ui<'_>) {
        for (layer, mix) in work.mixes() {
            let is_here = self.layer.as_deref() == layer && self.parameter.is_none();
            let is_selected = is_here && self.curve.is_none();
            let row = ui.branch(layer.unwrap_or("Whole event"), |ui| {
                for curve in &mix.curves {
                    let name = &work.event.parameters[curve.parameter].name;
                    let item = ui.item(&format!("{} by {name}", label_of(curve.aspect))).icon(Icon::CURVE);
                    if item.selected(is_here && self.is_picked(curve, work.event)).clicked() {
                        self.pick(layer, Some((curve.aspect, name)));
                    }
                }
            });
            if row.icon(if layer.is_some() { Icon::SOUND } else { Icon::WAVEFORM }).selected(is_selected).clicked() {
                self.pick(layer, None);
            }
        }
        ui.branch("Parameters", |ui| {
            for Parameter { name, min, max, .. } in &work.event.parameters {
                let item = ui.item(name).icon(Icon::SLIDERS).detail(&format!("{min} to {max}"));
                if item.selected(self.parameter.as_ref() == Some(name)).clicked() {
                    self.parameter = Some(name.clone());
                }
            }
        })
        .icon(Icon::FOLDER);
    }

    pub(super) fn show(&mut self, open: &Open<'_>, event: &Event, found: &mut Found, ui: &mut Ui<'_>) -> Outcome {
        self.forget_what_is_gone(event);
        let mut work = Work { event, live: Live::of(open.path, PLAYER, found, ui), draft: Draft::default() };
        ui.toolbar(|ui| {
            open.chooser(ui);
            self.toolbar(&mut work, ui);
        });
        ui.columns(|ui| {
            ui.column(OUTLINE_WIDTH, |ui| self.outline(&work, ui));
            ui.column(0.0, |ui| {
                ui.scope("Play", |ui| self.sliders(&work, ui));
                self.graph(&mut work, ui);
            });
            ui.column(DETAILS_WIDTH, |ui| self.details(&mut work, ui))
        })?;
        commit(ui, (open.path, open.text), work.draft, Event::read)
    }
}
