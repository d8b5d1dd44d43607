//! One playing of an event.

use std::collections::BTreeMap;

use beatwright_plugin::time::{Micros, SongTime};
use beatwright_plugin::{Availability, Context, STEPS_PER_SECOND, Scope, Tone, Vec2, Voice, VoiceStart};
use serde::{Deserialize, Serialize};

use super::{Aspect, Layer, Loaded, Parameter};

const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;
/// Long enough that a voice that is cut does not click.
const CUT: Micros = Micros::from_millis(20);
/// How long a sound takes to follow its source across the screen, in seconds.
const PAN_SMOOTHING: f32 = 0.25;
/// Nothing is heard in only one ear.
const WIDEST_PAN: f32 = 0.75;

/// Where a take is heard, on top of what its event says.
#[derive(Clone, Copy)]
pub struct Placing {
    pub volume: f32,
    pub pan: f32,
}

/// Where a point of the world is on the screen.
pub struct Sighting {
    /// What goes with that.
    pub pan: f32,
    /// How far outside the view it is, or 0.
    pub beyond: f32,
}

impl Sighting {
    pub fn of_points(scope: &Scope<'_>) -> impl Fn(Vec2) -> Self + use<> {
        let (world_from_view, half) = (scope.world_from_view(), glam::Vec2::from(scope.view_size()) / 2.0);
        let (view_from_world, scale) = (world_from_view.inverse(), glam::Vec2::from(world_from_view.x_axis).length());
        move |point| {
            let place = Some(glam::Vec2::from(view_from_world.apply(point))).filter(|place| place.is_finite());
            let place = place.unwrap_or_default();
            let beyond = (place.abs() - half).max(glam::Vec2::ZERO).length() * scale;
            Self { pan: (place.x / half.x.max(1e-6)).clamp(-1.0, 1.0) * WIDEST_PAN, beyond }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Playing {
    voice: Voice,
    sound: String,
    /// The seconds of its sound that are still to come, unless it loops.
    left: Option<f32>,
    volume: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Take {
    /// Whether it is fading out. Cleared again, it comes back from where it is.
    pub is_released: bool,
    /// From 0 to 1.
    pub fade: f32,
    /// Each parameter as it has been smoothed.
    pub parameters: BTreeMap<String, f32>,
    /// How far into their sounds its loops start, from 0 to 1.
    offset: f64,
    pan: Option<f32>,
    layers: BTreeMap<String, Playing>,
}

fn smoothed(from: Option<f32>, to: f32, seconds: f32) -> f32 {
    let remaining = libm::expf(-3.0 * STEP_SECONDS / seconds.max(1e-6));
    from.map_or(to, |from| to + (from - to) * remaining)
}

impl Take {
    /// The so-manyth take of an event. Its loops start elsewhere than the others', or together they would sound hollow.
    pub fn numbered(number: u32) -> Self {
        Self { offset: (f64::from(number) * 0.618_034).fract(), ..Self::default() }
    }

    /// The volume of each layer that is sounding.
    pub fn volumes(&self) -> impl Iterator<Item = (&String, f32)> {
        self.layers.iter().filter(|(_, layer)| layer.left != Some(0.0)).map(|(name, layer)| (name, layer.volume))
    }

    pub fn cut(&mut self, game: &Context<'_>) {
        self.cut_unless(|_, _| false, game);
    }

    fn cut_unless(&mut self, stays: impl Fn(&str, &Playing) -> bool, game: &Context<'_>) {
        for (_, playing) in self.layers.extract_if(.., |name, playing| !stays(name, playing)) {
            game.end_voice(playing.voice, game.times().schedulable, CUT);
        }
    }

    fn start(&self, layer: &Layer, length: Micros, tone: Tone, game: &Context<'_>) -> Playing {
        let start = match layer.loops {
            true => {
                VoiceStart { from: SongTime::from_seconds(length.seconds() * self.offset), ..VoiceStart::looping() }
            }
            false => VoiceStart::once(),
        };
        let (voice, left) = (game.start_voice(&layer.sound, VoiceStart { tone, ..start }), length.seconds() as f32);
        Playing { voice, sound: layer.sound.clone(), left: (!layer.loops).then_some(left), volume: tone.volume }
    }

    /// Moves on by a step, with its parameters heading for what `wanted` gives. Says whether it goes on.
    pub fn step(
        &mut self,
        Loaded { event, sounds }: &Loaded,
        wanted: impl Fn(&Parameter) -> Option<f32>,
        placing: Placing,
        game: &Context<'_>,
    ) -> bool {
        let (seconds, way) = if self.is_released { (event.fade_out, -1.0) } else { (event.fade_in, 1.0) };
        self.fade = (self.fade + way * STEP_SECONDS / seconds.max(STEP_SECONDS)).clamp(0.0, 1.0);
        if self.fade == 0.0 {
            self.cut(game);
            return false;
        }
        let smooth = |parameter: &Parameter| {
            let before = self.parameters.get(&parameter.name).copied();
            let goal = parameter.held(wanted(parameter).or(before).unwrap_or(parameter.start));
            smoothed(before, goal, parameter.smoothing)
        };
        let values = Vec::from_iter(event.parameters.iter().map(smooth));
        self.parameters = event.parameters.iter().map(|parameter| parameter.name.clone()).zip(values.clone()).collect();
        let place = *self.pan.insert(smoothed(self.pan, placing.pan, PAN_SMOOTHING));

        let is_as_it_was = |name: &str, playing: &Playing| {
            let is_it = |layer: &Layer| layer.sound == playing.sound && layer.loops == playing.left.is_none();
            event.layers.iter().any(|layer| layer.name == name && is_it(layer))
        };
        self.cut_unless(is_as_it_was, game);
        for (layer, sound) in event.layers.iter().zip(sounds) {
            let [volume, semitones, cutoff, low_cut, pan] = event.aspects(layer, &values);
            let tone = Tone {
                volume: volume * placing.volume * self.fade,
                pitch: libm::exp2f(semitones / 12.0),
                cutoff,
                low_cut: if low_cut > Aspect::LowCut.neutral() { low_cut } else { 0.0 },
                pan: (pan + place).clamp(-1.0, 1.0),
            };
            match self.layers.get_mut(&layer.name) {
                Some(playing) => {
                    game.set_tone(playing.voice, tone);
                    playing.volume = tone.volume;
                    playing.left = playing.left.map(|left| (left - STEP_SECONDS * tone.pitch).max(0.0));
                }
                None if sound.availability == Availability::READY => {
                    self.layers.insert(layer.name.clone(), self.start(layer, sound.length, tone, game));
                }
                None => {}
            }
        }
        let is_loading = sounds.iter().any(|sound| sound.availability == Availability::LOADING);
        event.loops() || is_loading || self.volumes().next().is_some()
    }
}
