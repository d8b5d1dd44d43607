//! Bringing the host's voices into line with a plan.

use beatwright_plugin::time::{GameTime, Micros, SongTime};
use beatwright_plugin::{Context, LONGEST_UNSTREAMED, Music, Tone, Voice, VoiceStart};
use serde::{Deserialize, Serialize};

use super::Repertoire;
use super::curve::Curve;
use super::performance::{CUT, Performance, PlannedVoice};

/// The voices that have been started, each with what it was last told.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Voices {
    started: Vec<(Voice, PlannedVoice)>,
    volume: f32,
}

fn tone_of(volume: f32) -> Tone {
    Tone { volume, ..Tone::PLAIN }
}

impl Voices {
    /// `ahead` is `present` stepped into the future, and `from` is the earliest time that can still be changed.
    pub fn follow(
        &mut self,
        present: &Performance,
        ahead: &Performance,
        from: f64,
        repertoire: &Repertoire,
        game: &Context<'_>,
    ) {
        let mut plan = ahead.voices(from);
        // The host reads a stream ahead of any voice, also a silent one. So whichever an event picks is ready.
        for part in present.standby(LONGEST_UNSTREAMED.seconds(), repertoire) {
            if !plan.iter().any(|planned| planned.part.is(&part)) {
                plan.push(PlannedVoice { part, gain: Curve::steady(0.0), finished: None });
            }
        }
        let music = game.music();
        let moment = |time: f64| music.moment_of(SongTime::from_seconds(time));
        for (voice, _) in self.started.extract_if(.., |(_, told)| !plan.iter().any(|it| it.part.is(&told.part))) {
            game.end_voice(voice, moment(from), Micros::from_seconds(CUT));
        }
        for planned in plan {
            let from = from.max(planned.part.origin);
            let index = self.started.iter().position(|(_, told)| told.part.is(&planned.part)).unwrap_or_else(|| {
                self.started.push(start(&planned, from, self.volume, &music, game));
                self.started.len() - 1
            });
            let (voice, told) = &mut self.started[index];
            if told.gain.from(from) != planned.gain.from(from) {
                tell_gain(*voice, &planned.gain, from, moment, game);
            }
            if told.finished != planned.finished {
                game.finish_voice(*voice, planned.finished.map_or(Music::NEVER, moment));
            }
            *told = planned;
        }
        // One that the host had no room for is tried again with the next plan.
        self.started.retain(|(voice, _)| *voice != Voice(0));
    }

    pub fn set_volume(&mut self, volume: f32, game: &Context<'_>) {
        if std::mem::replace(&mut self.volume, volume) != volume {
            self.started.iter().for_each(|(voice, _)| game.set_tone(*voice, tone_of(volume)));
        }
    }
}

fn start(planned: &PlannedVoice, time: f64, volume: f32, music: &Music, game: &Context<'_>) -> (Voice, PlannedVoice) {
    let (part, position, level) = (&planned.part, SongTime::from_seconds(time), planned.gain.at(time));
    let start = VoiceStart {
        at: music.moment_of(position),
        from: SongTime(position - SongTime::from_seconds(part.origin)),
        lap: part.lap,
        level: level as f32,
        tone: tone_of(volume),
        looping: part.lap > 0.0,
        in_music: true,
    };
    (
        game.start_voice(&part.path, start),
        PlannedVoice { part: part.clone(), gain: Curve::steady(level), finished: None },
    )
}

fn tell_gain(voice: Voice, gain: &Curve, from: f64, moment: impl Fn(f64) -> GameTime, game: &Context<'_>) {
    let (mut last, level) = ((from, f64::NAN), [(from + CUT, gain.at(from))]);
    let points = Some(gain.points_after(from)).filter(|points| !points.is_empty()).unwrap_or(&level);
    // The first stretch is told even if it is level, as that takes back whatever was planned before.
    for &point in points {
        if point.1 != last.1 {
            game.ramp_voice(voice, moment(last.0), moment(point.0), point.1 as f32);
        }
        last = point;
    }
}
