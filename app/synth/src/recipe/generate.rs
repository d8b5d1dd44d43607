//! Recipes that spell out no notes: composed music, and sound effects.

use super::Fault;
use super::file::{Recipe, Text, allow_only};
use super::pitch::into_range;
use super::settings::{self, Setting};
use crate::compose::{Brief, METRE, Style};
use crate::effect::Effect;
use crate::score::Origin;
use crate::{Part, Tune};

const SEED: f64 = 1.0;
const SONG_BARS: f64 = 32.0;
const LOOP_BARS: f64 = 16.0;

pub(super) fn music(recipe: &Recipe, style: &Text, text: &str) -> Result<Tune, Fault> {
    let keys = ["style", "mood", "tempo", "key", "bars", "seed", "loop", "volume", "parts"];
    allow_only(text, "a tune with a style", &keys)?;
    let style: Style = settings::STYLE.chosen(style)?;
    let brief = Brief {
        style,
        mood: recipe.mood.as_ref().map(|mood| settings::MOOD.chosen(mood)).transpose()?.unwrap_or_default(),
        key: recipe.key.as_ref().map(|key| settings::KEY.chosen(key)).transpose()?.unwrap_or_default(),
        bars: settings::BARS.number(&recipe.bars, if recipe.loops { LOOP_BARS } else { SONG_BARS })? as i32,
        seed: settings::SEED.number(&recipe.seed, SEED)? as u32,
        tempo: settings::COMPOSED_TEMPO.number(&recipe.tempo, style.tempo())?,
        loops: recipe.loops,
    };
    let (parts, beats) = (parts(recipe, brief.parts())?, (i64::from(brief.bars) * METRE).into());
    Ok(Tune { beats, parts, ..recipe.blank(Origin::Composed(brief), brief.tempo, METRE)? })
}

/// Has the composer fill in a tune that asks for that.
pub(super) fn with_notes(tune: Tune) -> Tune {
    let Origin::Composed(brief) = tune.origin else { return tune };
    let (sections, mut notes) = brief.compose();
    for note in &mut notes {
        note.pitch = note.pitch.map(|pitch| into_range(i32::from(pitch) + i32::from(tune.parts[note.part].transpose)));
    }
    notes.sort_by_key(|note| (note.beat, note.part, note.pitch));
    Tune { sections, notes, ..tune }
}

/// The band, with what the recipe changes about it.
fn parts(recipe: &Recipe, mut parts: Vec<Part>) -> Result<Vec<Part>, Fault> {
    let names = parts.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join(", ");
    for (name, changes) in &recipe.parts {
        let part = parts.iter_mut().find(|part| part.name.eq_ignore_ascii_case(name.get_ref()));
        let part = part.ok_or_else(|| Fault::at(name, format!("there is no part \"{name}\"; choose from {names}")))?;
        if let Some(named) = &changes.instrument {
            let (playable, _) = part.settings()[0];
            let refusal = |fault: Fault| Fault { cause: format!("for {name}, {}", fault.cause), ..fault };
            part.instrument = playable.chosen(named).map_err(refusal)?;
        }
        *part = changes.over(part.clone())?;
    }
    Ok(parts)
}

pub(super) fn effect(recipe: &Recipe, preset: &Text, text: &str) -> Result<Tune, Fault> {
    let keys = ["effect", "seed", "pitch", "length", "brightness", "grit", "reverb", "volume"];
    allow_only(text, "a sound effect", &keys)?;
    let read = |setting: Setting, given, default| setting.number(given, default).map(|value| value as f32);
    let effect = Effect {
        preset: settings::EFFECT.chosen(preset)?,
        seed: settings::SEED.number(&recipe.seed, SEED)? as u32,
        pitch: read(settings::PITCH, &recipe.pitch, 0.0)?,
        stretch: read(settings::LENGTH, &recipe.length, 1.0)?,
        brightness: read(settings::BRIGHTNESS, &recipe.brightness, 0.0)?,
        grit: read(settings::GRIT, &recipe.grit, 0.0)?,
        reverb: read(settings::REVERB, &recipe.reverb, 0.0)?,
    };
    recipe.blank(Origin::Effect(effect), super::arrange::USUAL_TEMPO, METRE)
}
