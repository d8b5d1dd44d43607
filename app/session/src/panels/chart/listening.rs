//! Playing the song in the panel, with ticks and clicks, and taking taps while it records.

use std::ops::Range;
use std::sync::Arc;

use beatwright_audio::{Audition, Bus, Command as Order, Output, Passage, VoiceId, click};
use beatwright_chart::Tap;
use beatwright_project::{Control, PlayerSetting};
use beatwright_runtime::PlayerInput;
use beatwright_time::{DeviceTime, Fraction, Micros, SongTime, TempoMap};

use super::recording::{Recording, wrapped};
use super::ticks::{CLICK, TICK, clicks};
use super::{ChartPanel, OpenChart, Switch, has_chart, is_editable};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

/// Ticks are scheduled this far ahead: past any usual hitch, yet soon enough that an edit is heard.
const TICK_LEAD: Micros = Micros::from_millis(200);
/// It plays on this long after the song and the last note.
const LAST_SILENCE: Micros = Micros::from_millis(1500);
/// A song that is mastered loud would hide the clicks that it is compared with.
const GAIN_IN_A_TRIAL: f32 = 0.5;
/// Clear of the voices of games and auditions.
const FIRST_VOICE: u64 = 1 << 62;

/// The song while it plays.
pub struct Listening {
    /// Where to draw the playhead.
    pub shown: SongTime,
    /// A tempo that is being tried, whose beats are clicked in place of the chart's.
    pub trial: Option<TempoMap>,
    pub(super) recording: Option<Recording>,
    /// Where the player's ear is, or where the sound is to start.
    pub(super) heard: SongTime,
    from: SongTime,
    /// Whether any of it has been heard. Until then `heard` lies before its start, by the output's delay.
    has_moved: bool,
    /// The sound, and how far its ticks are scheduled. `None` until the next frame starts it.
    sounding: Option<(Audition, DeviceTime)>,
    voices: u64,
}

impl Listening {
    fn new(from: SongTime, recording: Option<Recording>) -> Self {
        Self {
            shown: from,
            trial: None,
            recording,
            heard: from,
            from,
            has_moved: false,
            sounding: None,
            voices: FIRST_VOICE,
        }
    }

    fn reached(&self) -> SongTime {
        if self.has_moved { self.heard } else { self.from }
    }

    /// The taps of the take so far.
    pub fn taps(&self) -> &[Tap] {
        self.recording.as_ref().map_or(&[], |recording| &recording.taps)
    }

    /// The beat from which the take counts, if it is one.
    pub fn records_from(&self) -> Option<Fraction> {
        self.recording.as_ref().map(|recording| recording.from)
    }
}

impl ChartPanel {
    /// Whether a take is under way.
    pub fn is_recording(&self) -> bool {
        self.listening.as_ref().is_some_and(|listening| listening.recording.is_some())
    }

    /// The part of the song that playing goes round, if it does.
    fn looped(&self, open: &OpenChart) -> Option<Range<SongTime>> {
        let range = self.range.as_ref().filter(|_| self.is_on(Switch::Loop))?;
        Some(open.map().time_of(range.start)..open.map().time_of(range.end))
    }
}

impl Workspace {
    /// Whether a control records a note in the take that is under way, and so must do nothing else.
    pub fn records_with(&self, control: Control) -> bool {
        let lanes = self.chart.open.iter().filter(|_| self.chart.is_recording()).flat_map(|open| &open.timeline.lanes);
        let bindings = self.bindings();
        let presses = |action| bindings.iter().any(|(name, controls)| name == action && controls.contains(&control));
        lanes.flat_map(|lane| lane.actions()).any(presses)
    }

    /// Ends the sound of whatever has been stopped. It comes before anything else is started.
    pub(crate) fn silence_chart(&mut self, output: &mut dyn Output) {
        for (audition, _) in self.chart.stopped.drain(..).filter_map(|listening| listening.sounding) {
            audition.stop(output);
            output.send(Order::StopAll);
        }
    }

    pub(crate) fn advance_chart(&mut self, output: &mut dyn Output, input: &PlayerInput) {
        self.chart.lag.frames = self.chart.lag.frames.saturating_sub(1);
        let Some(mut listening) = self.chart.listening.take() else { return };
        let (chart, reading) = (&self.chart, output.reading());
        let Some(open) = chart
            .open
            .as_ref()
            .filter(|_| output.is_settled() && chart.song.progress().is_none_or(|_| chart.song.sound().is_some()))
        else {
            // Keys that come up meanwhile are not seen.
            listening.recording.iter_mut().for_each(Recording::let_go);
            return self.chart.listening = Some(listening);
        };
        // On another device it goes on from the same beat, and a take keeps its taps.
        if let Some((audition, _)) = listening.sounding.take_if(|(audition, _)| audition.epoch() != reading.epoch) {
            audition.stop(output);
        }
        let setting = |setting| self.saves.setting(setting);
        let (audition, ticked_until) = listening.sounding.get_or_insert_with(|| {
            for (bus, volume) in
                [(Bus::Music, PlayerSetting::MusicVolume), (Bus::Effects, PlayerSetting::EffectsVolume)]
            {
                output.send(Order::SetBusGain { bus, gain: setting(volume) as f32 });
            }
            output.load(CLICK, Arc::new(click(false)));
            output.load(TICK, Arc::new(click(true)));
            let looped = chart.looped(open).filter(|looped| listening.heard < looped.end);
            let gain = if listening.trial.is_some() { GAIN_IN_A_TRIAL } else { 1.0 };
            let passage = Passage { from: listening.heard, rate: chart.rate(), looped, gain };
            (Audition::start(chart.song.sound().cloned(), passage, output), DeviceTime::EARLIEST)
        });
        audition.feed(output);
        let window = (*ticked_until).max(reading.schedulable)..reading.schedulable + TICK_LEAD;
        *ticked_until = window.end;
        let take_from = listening.recording.as_ref().map(|recording| recording.from);
        for stretch in audition.stretches(window) {
            let ticks = match &listening.trial {
                Some(map) => clicks(map, &stretch.positions, |_| true).collect(),
                None => chart.ticks(open, &stretch.positions, take_from),
            };
            for (time, sound, gain) in ticks {
                listening.voices += 1;
                let (voice, at, from) = (VoiceId(listening.voices), stretch.moment_of(time), SongTime::ZERO);
                output.send(Order::Play {
                    voice,
                    sound,
                    at,
                    from,
                    gain,
                    bus: Bus::Effects,
                    looping: false,
                    fade_in: Micros::ZERO,
                });
            }
        }
        // The player's offsets are real time, so they come off before the song's speed comes in.
        let [audio_offset, visual_offset] = [PlayerSetting::AudioOffset, PlayerSetting::VisualOffset]
            .map(|offset| Micros::from_millis_f64(setting(offset)));
        listening.heard = audition.position_at(reading.heard - audio_offset);
        listening.shown = audition.position_at(reading.heard - audio_offset + visual_offset);
        listening.has_moved |= listening.heard > listening.from;
        if let Some(recording) = &mut listening.recording {
            recording.until = recording.until.max(listening.heard);
            for (moment, deed) in &input.deeds {
                let heard = audition.position_at(output.device_time(*moment) - audio_offset);
                recording.note(
                    deed,
                    wrapped(heard, chart.looped(open), open.map(), chart.snap),
                    open,
                    &self.bindings(),
                );
            }
            recording.latest = wrapped(listening.heard, chart.looped(open), open.map(), chart.snap);
        }
        let end = chart.song.end().max(SongTime::from_seconds(open.strips.end)) + LAST_SILENCE;
        let goes_on = chart.song.sound().is_none() && listening.recording.is_some()
            || chart.looped(open).is_some_and(|looped| listening.heard < looped.end);
        let is_over = listening.heard > end && !goes_on;
        self.chart.listening = Some(listening);
        if is_over {
            self.stop_listening();
        }
    }

    /// Stops the song. A take goes into the chart. After that or a trial the playhead is back at its start; otherwise
    /// it stays where it got to.
    pub(crate) fn stop_listening(&mut self) {
        let Some(mut listening) = self.chart.listening.take() else { return };
        match (listening.recording.take(), &self.chart.open) {
            (Some(mut recording), _) => {
                recording.let_go();
                if let Err(cause) = self.put_take(recording.taps, recording.from, recording.until) {
                    self.chart.message =
                        format!("The take could not go in: {cause}. Chart > Re-snap the last take tries again.");
                    self.output.warn(self.chart.message.clone());
                }
            }
            (None, Some(open)) if listening.has_moved && listening.trial.is_none() => {
                let reached = self.chart.snap.nearest(open.map().beats_at(listening.heard));
                self.chart.playhead = reached.max(Fraction::ZERO);
            }
            (None, _) => {}
        }
        self.chart.stopped.push(listening);
    }

    /// If the song is playing, starts its sound afresh from a position, or from the playhead.
    pub(super) fn listen_again(&mut self, from: Option<SongTime>) {
        let from = from.or_else(|| Some(self.chart.open.as_ref()?.map().time_of(self.chart.playhead)));
        if let Some((listening, from)) = self.chart.listening.as_mut().zip(from) {
            let fresh = Listening { trial: listening.trial.take(), ..Listening::new(from, listening.recording.take()) };
            self.chart.stopped.push(std::mem::replace(listening, fresh));
        }
    }

    /// Has a change of speed or loop take effect where the song is.
    pub(super) fn listen_on(&mut self) {
        self.listen_again(self.chart.listening.as_ref().map(Listening::reached));
    }

    /// Plays the song with the clicks of another tempo. If it is playing already, it goes on from where it is.
    pub(super) fn listen_with(&mut self, trial: TempoMap) -> Outcome {
        let from = match &self.chart.listening {
            Some(listening) => listening.reached(),
            None if self.chart.playhead == Fraction::ZERO => trial.first_beat(),
            None => self.open_chart()?.map().time_of(self.chart.playhead),
        };
        self.stop();
        let listening = Listening { trial: Some(trial), ..Listening::new(from, None) };
        self.chart.stopped.extend(self.chart.listening.replace(listening));
        Ok(())
    }

    fn listen(&mut self, records: bool) -> Outcome {
        self.stop_listening();
        self.stop();
        let (map, playhead) = (self.open_chart()?.map(), self.chart.playhead);
        let pre_roll = if records { map.bar_at(playhead.to_f64()).metre.max(2.0) } else { 0.0 };
        let from = map.time_at(playhead.to_f64() - pre_roll);
        let recording = records.then(|| Recording::new(playhead, from));
        self.chart.listening = Some(Listening::new(from, recording));
        Ok(())
    }
}

pub(super) fn add_commands(commands: &mut Commands) {
    let toggle = |records| {
        move |workspace: &mut Workspace, _: &Call| {
            let stops = if records { workspace.chart.is_recording() } else { workspace.chart.listening.is_some() };
            workspace.stop_listening();
            if stops { Ok(()) } else { workspace.listen(records) }
        }
    };
    let play =
        Command::new("Chart.Play", "Plays the song from the playhead, or stops it.", toggle(false)).when(has_chart);
    commands.add(
        play.ticked(|workspace| workspace.chart.listening.is_some())
            .in_menu("Chart/Play")
            .panel_keys(&["Space"])
            .starting_group(),
    );
    let record = Command::new("Chart.Record", "Starts a take a bar before the playhead, or ends it.", toggle(true))
        .when(is_editable);
    commands.add(record.ticked(|workspace| workspace.chart.is_recording()).in_menu("Chart/Record").panel_keys(&["R"]));
    let stop = Command::new("Chart.Stop", "Stops the song, and puts a take into the chart.", |workspace, _| {
        workspace.stop_listening();
        Ok(())
    });
    commands.add(stop.when(|workspace| workspace.chart.listening.is_some()));
    let play_from = Command::new("Chart.PlayFrom", "Plays the song from a beat.", |workspace, call| {
        workspace.stop_listening();
        workspace.move_playhead(call.fraction("beat")?);
        workspace.listen(false)
    });
    commands.add(play_from.taking(&["beat"]).when(has_chart));
}
