//! Each layer's way through the envelopes that presets give it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::take::Take;
use crate::music::curve::Curve;
use crate::music::{Envelope, Location, Preset, Repertoire};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Attack,
    Sustain,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Level {
    curve: Curve,
    /// The envelope that it is in, until that starts its release.
    playing: Option<Envelope>,
    /// The stage of that envelope that is running, and its end, if it has one.
    stage: Option<(Stage, f64)>,
    /// What the latest preset has for it. `None` is silence.
    wanted: Option<Envelope>,
    /// While that has yet to take over: where it does, and when that is.
    delay: Option<(Location, f64)>,
}

/// By the layers' names. One that is not here plays in full.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Levels(BTreeMap<String, Level>);

impl Level {
    fn in_envelope(envelope: Option<Envelope>, time: f64) -> Self {
        let curve = Curve::steady(envelope.as_ref().map_or(0.0, |envelope| envelope.volume));
        Self { curve, playing: envelope.clone(), stage: Some((Stage::Attack, time)), wanted: envelope, delay: None }
    }

    fn due(&self) -> Option<f64> {
        self.delay.iter().map(|delay| delay.1).chain(self.stage.map(|stage| stage.1)).reduce(f64::min)
    }

    fn move_on(&mut self, time: f64, end_of: impl Fn(&Location) -> f64) {
        let is_taken_over = self.delay.take_if(|(_, at)| *at <= time).is_some();
        let ended = self.stage.take().map(|(stage, _)| stage);
        match (is_taken_over, &self.wanted, ended) {
            (true, Some(envelope), _) => {
                let end = end_of(&envelope.attack);
                self.curve.ramp(time, end, envelope.volume);
                (self.playing, self.stage) = (Some(envelope.clone()), Some((Stage::Attack, end)));
            }
            (false, _, Some(Stage::Attack)) => {
                let sustain = self.playing.as_ref().and_then(|envelope| envelope.sustain.as_ref());
                self.stage = sustain.map(|sustain| (Stage::Sustain, end_of(sustain)));
            }
            _ => {
                if let Some(envelope) = self.playing.take() {
                    self.curve.ramp(time, end_of(&envelope.release), 0.0);
                }
            }
        }
    }
}

/// What a preset has for a layer. With no preset, and for a layer that no preset names, that is its full volume.
fn envelope_in(preset: Option<&Preset>, layer: &str, is_named: bool) -> Option<Envelope> {
    let Some(preset) = preset.filter(|_| is_named) else { return Some(Envelope::USUAL) };
    preset.layers.iter().find(|listed| listed.name == layer).map(|listed| listed.envelope.clone())
}

impl Levels {
    /// With each layer at its volume already.
    pub fn starting_with(preset: Option<&Preset>, time: f64, repertoire: &Repertoire) -> Self {
        let level = |layer: &str| (layer.into(), Level::in_envelope(envelope_in(preset, layer, true), time));
        Self(repertoire.layers_in_presets().into_iter().map(level).collect())
    }

    pub fn curve(&self, layer: &str) -> Option<&Curve> {
        self.0.get(layer).map(|level| &level.curve)
    }

    pub fn apply(&mut self, preset: &Preset, time: f64, take: &Take, repertoire: &Repertoire) {
        let named = repertoire.layers_in_presets();
        for (layer, level) in &mut self.0 {
            level.wanted = envelope_in(Some(preset), layer, named.contains(layer.as_str()));
            let delay = level.wanted.as_ref().map_or(&preset.delay, |envelope| &envelope.delay);
            level.delay = Some((delay.clone(), take.locate(delay, time, repertoire)));
        }
    }

    /// Has the layers whose envelopes an edit has changed take those up at once.
    pub fn follow_edit(&mut self, preset: Option<&Preset>, time: f64, repertoire: &Repertoire) {
        let named = repertoire.layers_in_presets();
        for &layer in &named {
            self.0.entry(layer.into()).or_insert_with(|| Level::in_envelope(Some(Envelope::USUAL), time));
        }
        for (layer, level) in &mut self.0 {
            let wanted = envelope_in(preset, layer, named.contains(layer.as_str()));
            if wanted != level.wanted {
                level.wanted = wanted;
                level.delay.get_or_insert((Location::NOW, time));
            }
        }
    }

    /// Finds the places that layers are waiting for again, in a take that has just begun.
    pub fn follow_take(&mut self, time: f64, take: &Take, repertoire: &Repertoire) {
        let waiting = self.0.values_mut().filter_map(|level| level.delay.as_mut());
        for (delay, at) in waiting.filter(|(delay, _)| delay.anchor != Location::NOW.anchor) {
            *at = take.locate(delay, time, repertoire);
        }
    }

    /// When the next stage of any layer starts.
    pub fn due(&self) -> Option<f64> {
        self.0.values().filter_map(Level::due).reduce(f64::min)
    }

    /// Starts the stages that are due by a time.
    pub fn move_on(&mut self, until: f64, take: &Take, repertoire: &Repertoire) {
        for level in self.0.values_mut() {
            if let Some(time) = level.due().filter(|&due| due <= until) {
                level.move_on(time, |location| take.stage_end(location, time, repertoire));
            }
        }
    }

    pub fn forget_before(&mut self, time: f64) {
        self.0.values_mut().for_each(|level| level.curve.forget_before(time));
    }
}
