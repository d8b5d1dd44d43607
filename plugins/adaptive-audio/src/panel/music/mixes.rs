//! The settings of presets and stingers.

use beatwright_plugin::editor::{Outcome, Ui};

use super::details::{LENGTHS, VOLUME};
use super::{Picked, View, Work};
use crate::music::{Preset, Stinger};
use crate::panel::form::{Form, Key};

impl Work<'_> {
    fn envelope_details(&mut self, preset: &Preset, layer: &str, ui: &mut Ui<'_>) {
        let (path, moments) = (["presets", &preset.name, "layers", layer], self.moments());
        let own = preset.layers.iter().find(|own| own.name == layer).map(|own| &own.envelope);
        if ui.field("Plays", &mut own.is_some()).help("Off, this preset fades the layer out.").changed() {
            self.draft.heading(&path[..3]);
            if own.is_some() { self.draft.remove(&path) } else { self.draft.set(&path, 1) }
        }
        let Some(envelope) = own else { return };
        let mut form = Form::of(&path, ui, &mut self.draft).or_only("volume");
        form.number(VOLUME, envelope.volume, 0.0..=4.0, "");
        form.text(
            Key("Delay", "delay", "Where it starts to come in, after the event."),
            &envelope.delay.to_string(),
            &moments,
        );
        form.text(Key("Attack", "attack", "Where it reaches its volume."), &envelope.attack.to_string(), &LENGTHS);
        let sustain = envelope.sustain.as_ref().map_or("hold".into(), ToString::to_string);
        let lengths = ["hold", "1 bar", "2 bars", "4 bars", "8 bars", "end"];
        form.text(
            Key("Sustain", "sustain", "Until where it stays. With hold, until another preset comes."),
            &sustain,
            &lengths,
        );
        form.text(Key("Release", "release", "Where it has faded out."), &envelope.release.to_string(), &LENGTHS);
    }
}

impl View {
    pub(super) fn preset_details(&mut self, preset: &Preset, work: &mut Work<'_>, ui: &mut Ui<'_>) -> Outcome {
        if let Some(layer) = &self.layer {
            ui.section(layer, |ui| work.envelope_details(preset, layer, ui));
        }
        let (path, score, moments) = (["presets", &preset.name], work.score, work.moments());
        let mut form = Form::of(&path, ui, &mut work.draft);
        let renamed = form.name(|name| score.presets.iter().any(|other| other.name == name))?;
        let key = Key("Starts at", "delay", "Where its layers come in unless they say otherwise, and the others go.");
        form.text(key, &preset.delay.to_string(), &moments);
        let mut is_first = score.preset.as_ref().is_some_and(|first| first.name == preset.name);
        let is_switched = ui.field("First", &mut is_first).help("The music starts with this preset.").changed();
        if is_first && (is_switched || renamed.is_some()) {
            work.draft.set(&["preset"], renamed.as_ref().unwrap_or(&preset.name));
        } else if is_switched {
            work.draft.remove(&["preset"]);
        }
        self.picked = renamed.map(Picked::Preset).or(self.picked.take());
        if self.layer.is_none() {
            ui.note("Click a lane for its layer's settings. Drag the ends of an envelope's stages.");
        }
        Ok(())
    }

    pub(super) fn stinger_details(&mut self, stinger: &Stinger, work: &mut Work<'_>, ui: &mut Ui<'_>) -> Outcome {
        let (path, score, moments) = (["stingers", &stinger.name], work.score, work.moments());
        let mut form = Form::of(&path, ui, &mut work.draft).or_only("sound");
        let renamed = form.name(|name| score.stingers.iter().any(|other| other.name == name))?;
        form.sound(&stinger.sound);
        form.number(VOLUME, stinger.volume, 0.0..=4.0, "");
        form.text(
            Key("Starts at", "delay", "Where it is played, after its event."),
            &stinger.delay.to_string(),
            &moments,
        );
        self.picked = renamed.map(Picked::Stinger).or(self.picked.take());
        Ok(())
    }
}
