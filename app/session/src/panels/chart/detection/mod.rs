//! What the panel offers from listening to the song: its tempo, a check of the chart's timing, and a draft of notes.

mod draft;
mod drafting;
mod tempos;
mod timing;

use std::collections::BTreeSet;

use beatwright_audio::Rhythm;
use beatwright_plugin::Value;
use beatwright_project::FileKind;

pub use self::draft::DENSITIES;
pub use self::timing::Timing;
use super::{ChartPanel, OpenChart};
use crate::command::Outcome;
use crate::panels::{PanelKind, Properties, lines};
use crate::{Command, Commands, Request, Workspace};

/// What the strip above the timeline is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    /// Tempos to hear and to use.
    Tempos,
    /// How far the chart sits from the song.
    Timing,
    /// Notes drafted from the song.
    Draft,
}

/// What is on offer, and what it is waiting for.
#[derive(Default)]
pub struct Detection {
    /// What the strip shows.
    pub offer: Option<Offer>,
    /// How the chart sits on the song, while that is on offer.
    pub timing: Option<Timing>,
    /// The chart and the song that all this is about.
    about: (String, String),
    /// The songs whose tempos have been offered unasked, which happens once.
    offered: BTreeSet<String>,
    /// Notes a second, if they have been chosen.
    density: Option<f64>,
    /// A draft that was asked for before the song's attacks were found.
    awaited: Option<draft::Order>,
}

impl OpenChart {
    /// Whether its tempo comes from a `.tempo` file or from the song, rather than from the scene's settings.
    fn has_own_tempo(&self) -> bool {
        let source = &self.timeline.tempo.source;
        FileKind::of(source) == FileKind::Tempo || *source == self.timeline.song
    }
}

impl ChartPanel {
    fn rhythm(&self) -> Result<&Rhythm, String> {
        self.song.rhythm().ok_or_else(|| self.why_unheard())
    }

    /// Why nothing is known of the song's rhythm.
    pub fn why_unheard(&self) -> String {
        let song = self.open.as_ref().map_or("", |open| &open.timeline.song);
        match (self.song.sound(), self.song.progress()) {
            (_, Some(_)) => "the song is still being listened to".into(),
            (None, None) => format!("{song} cannot be played, so there is nothing to listen to"),
            (Some(_), None) => "the song has not been listened to; choose Chart > Detect the tempo".into(),
        }
    }
}

impl Workspace {
    /// Returns whether it has edited the chart.
    pub(super) fn follow_detection(&mut self) -> bool {
        let chart = &mut self.chart;
        let song = chart.open.as_ref().map_or("", |open| &open.timeline.song);
        if chart.detection.about.0 != chart.path || chart.detection.about.1 != song {
            let (about, offered) = ((chart.path.clone(), song.into()), std::mem::take(&mut chart.detection.offered));
            chart.detection = Detection { about, offered, ..Detection::default() };
        }
        // A chart with notes was made to the scene's tempo on purpose.
        let needs_tempo = |open: &OpenChart| !open.has_own_tempo() && open.notes().next().is_none();
        let is_unasked = chart.detection.offer.is_none() && !chart.detection.offered.contains(song);
        if is_unasked && chart.song.sound().is_some() && chart.open.as_ref().is_some_and(needs_tempo) {
            // A recording's own tempo reaches the chart a moment after its sound does.
            chart.detection.offer = self.project.tempo(song, &chart.path).is_none().then_some(Offer::Tempos);
            chart.detection.offered.insert(song.into());
        }
        if chart.detection.offer.is_some() || chart.detection.awaited.is_some() {
            chart.song.find_rhythm(&self.project);
        }
        self.follow_timing();
        self.make_awaited_draft()
    }

    fn offer(&mut self, offer: Offer) -> Outcome {
        self.close_offer();
        self.chart.detection.offer = Some(offer);
        self.requests.push(Request::Show(PanelKind::Chart));
        Ok(())
    }

    fn close_offer(&mut self) {
        let detection = &mut self.chart.detection;
        (detection.offer, detection.awaited) = (None, None);
        detection.offered.insert(detection.about.1.clone());
        if self.chart.listening.as_ref().is_some_and(|listening| listening.trial.is_some()) {
            self.stop_listening();
        }
    }
}

fn has_song(workspace: &Workspace) -> bool {
    !workspace.chart.is_recording() && workspace.chart.open.as_ref().is_some_and(|open| !open.timeline.song.is_empty())
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let (chart, detection) = (&workspace.chart, &workspace.chart.detection);
    let state = match detection.offer {
        None if detection.awaited.is_none() => String::new(),
        _ if chart.song.rhythm().is_none() => chart.why_unheard(),
        Some(Offer::Tempos) => chart.tempo_verdict().into(),
        Some(Offer::Timing) => detection.timing.as_ref().map(Timing::verdict).unwrap_or_default(),
        _ => format!("Ready to draft {} notes a second", chart.density()),
    };
    let lateness = detection.timing.as_ref().and_then(Timing::lateness);
    vec![
        ("Detection", state.into()),
        ("TempoCandidates", lines(chart.song.tempos().unwrap_or_default().iter().enumerate().map(tempos::line))),
        ("Lateness", lateness.map_or(Value::Empty, |lateness| lateness.millis().into())),
    ]
}

pub(super) fn add_commands(commands: &mut Commands) {
    tempos::add_commands(commands);
    timing::add_commands(commands);
    draft::add_commands(commands);
    let close = Command::new("Chart.CloseOffer", "Closes the strip of tempos, timing or drafting.", |workspace, _| {
        workspace.close_offer();
        Ok(())
    });
    commands.add(close.when(|workspace| workspace.chart.detection.offer.is_some()));
}
