//! Hearing and using the tempos that the song may have.

use beatwright_audio::Candidate;
use beatwright_chart::counted;
use beatwright_plugin::Value;
use beatwright_time::{Fraction, TempoMap};

use super::{ChartPanel, Offer, has_song};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

impl ChartPanel {
    /// What was found, in a few words.
    pub fn tempo_verdict(&self) -> &'static str {
        match self.song.tempos().and_then(<[_]>::first) {
            None => "No beat was found in this song. Play it and tap T on its beats.",
            Some(best) if best.is_steady() => "Tempo found",
            Some(_) => "The tempo drifts or changes, so these fit only part of the song",
        }
    }

    /// Whether the song is playing with this tempo's clicks.
    pub fn is_trying(&self, candidate: &Candidate) -> bool {
        let trial = self.listening.as_ref().and_then(|listening| listening.trial.as_ref());
        trial.is_some_and(|map| map.first_beat() == candidate.first_beat && map.tempo_at(0.0) == candidate.bpm)
    }
}

pub(super) fn line((index, candidate): (usize, &Candidate)) -> String {
    let Candidate { bpm, first_beat, confidence, .. } = candidate;
    format!("{}: {bpm} BPM, first beat at {} s, confidence {confidence:.2}", index + 1, first_beat.seconds())
}

/// The one that a call names, or the first, and its map in the chart's opening metre.
fn chosen(workspace: &Workspace, call: &Call) -> Result<(Candidate, TempoMap), String> {
    let tempos = workspace.chart.song.tempos().ok_or_else(|| workspace.chart.why_unheard())?;
    let number = if *call.get("candidate") == Value::Empty { 1 } else { call.integer("candidate")? };
    let found = (1..).zip(tempos).find(|(other, _)| *other == number);
    let (_, &candidate) = found.ok_or_else(|| format!("there is no tempo {number}; the song has {}", tempos.len()))?;
    let opening = workspace.open_chart()?.map().changes().iter().find(|change| change.beat == Fraction::ZERO);
    let metre = opening.and_then(|change| change.metre).unwrap_or(4.into());
    Ok((candidate, TempoMap::steady(candidate.first_beat, candidate.bpm, metre).map_err(|error| error.cause)?))
}

fn hear(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (candidate, map) = chosen(workspace, call)?;
    if workspace.chart.is_trying(&candidate) {
        workspace.stop_listening();
        return Ok(());
    }
    workspace.listen_with(map)
}

fn apply(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (Candidate { bpm, first_beat, .. }, map) = chosen(workspace, call)?;
    let later = workspace.open_chart()?.map().changes().iter().filter(|change| change.beat != Fraction::ZERO).count();
    workspace.edit_tempo("Use the detected tempo", false, |first_beat, changes| {
        (*first_beat, *changes) = (map.first_beat(), map.changes().to_vec());
        Ok(())
    })?;
    workspace.close_offer();
    workspace.chart.message = format!("The tempo is now {bpm} BPM, from {} s", first_beat.seconds());
    if later > 0 {
        workspace.chart.message += &format!(", in place of {}", counted(later, "change"));
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Listens to the song and offers up to three tempos, which TempoCandidates then lists.";
    let detect = Command::new("Chart.DetectTempo", doc, |workspace, _| workspace.offer(Offer::Tempos));
    commands.add(detect.when(has_song).in_menu("Chart/Detect the tempo").starting_group());
    let doc = "Plays the song with the clicks of a detected tempo, counted from 1, or stops that.";
    commands.add(Command::new("Chart.HearTempo", doc, hear).taking(&["candidate"]).when(has_song));
    let doc = "Makes a detected tempo, counted from 1, and its first beat the song's whole tempo map.";
    commands.add(Command::new("Chart.UseDetectedTempo", doc, apply).taking(&["candidate"]).when(has_song));
}
