//! How far the chart sits from the song's attacks, and shifting it onto them.

use std::sync::Arc;

use beatwright_audio::{Alignment, Rhythm};
use beatwright_table::Sheet;
use beatwright_time::{Micros, SongTime, TempoMap};

use super::{Offer, OpenChart, has_song};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

/// Less than this is within what an attack's own shape makes uncertain.
const LEAST_LATENESS: Micros = Micros::from_millis(3);
const LEAST_DRIFT: Micros = Micros::from_millis(15);
/// More than a song of an hour has, unless its tempo is a gimmick.
const MOST_BEATS: usize = 20_000;

/// How the notes of a difficulty sit on the song or, if it has none, how its beats do.
pub struct Timing {
    subject: &'static str,
    alignment: Option<Alignment>,
    /// The table, the tempo and the difficulty that it holds for.
    of: (Arc<Sheet>, TempoMap, String),
}

/// How a map's beats sit on a song that ends at `end`.
pub(super) fn alignment_of_beats(rhythm: &Rhythm, map: &TempoMap, end: SongTime) -> Option<Alignment> {
    let beats = (0..=map.whole_beat_at(end)).take(MOST_BEATS);
    rhythm.alignment(&beats.map(|beat| map.time_at(beat as f64)).collect::<Vec<_>>())
}

impl Timing {
    fn of(open: &OpenChart, rhythm: &Rhythm, end: SongTime) -> Self {
        let mut times: Vec<_> = open.notes().map(|note| open.map().time_of(note.placed.beat)).collect();
        times.dedup();
        let (subject, alignment) = match times.is_empty() {
            true => ("beats", alignment_of_beats(rhythm, open.map(), end)),
            false => ("notes", rhythm.alignment(&times)),
        };
        Self { subject, alignment, of: (Arc::clone(open.view.sheet()), open.map().clone(), open.difficulty.clone()) }
    }

    fn holds_for(&self, open: &OpenChart) -> bool {
        let (sheet, map, difficulty) = &self.of;
        Arc::ptr_eq(sheet, open.view.sheet()) && map == open.map() && *difficulty == open.difficulty
    }

    /// How much later than the song's attacks they are, in whole milliseconds, if they follow the song at all.
    pub fn lateness(&self) -> Option<Micros> {
        Some(Micros::from_millis_f64(self.alignment?.lateness.millis().round()))
    }

    /// The move that would put them on the song, if it is worth making.
    pub fn shift(&self) -> Option<Micros> {
        self.lateness().filter(|lateness| lateness.abs() >= LEAST_LATENESS).map(|lateness| -lateness)
    }

    /// All that in words.
    pub fn verdict(&self) -> String {
        let subject = self.subject;
        let Some(alignment) = self.alignment else {
            return format!("The {subject} match no attacks within 250 ms. They are too few, or the tempo is wrong.");
        };
        let place = match self.shift() {
            None => format!("The {subject} sit on the song's attacks"),
            Some(shift) if shift < Micros::ZERO => format!("The {subject} are {} ms behind the song", -shift.millis()),
            Some(shift) => format!("The {subject} are {} ms ahead of the song", shift.millis()),
        };
        match alignment.drift.filter(|drift| drift.abs() >= LEAST_DRIFT) {
            None => place + ".",
            Some(drift) => {
                let (millis, fault) = (drift.abs().millis(), if drift > Micros::ZERO { "slow" } else { "fast" });
                format!("{place} on the whole, but drift by {millis:.0} ms: the tempo is too {fault}.")
            }
        }
    }
}

impl Workspace {
    pub(super) fn follow_timing(&mut self) {
        let chart = &mut self.chart;
        let known = chart.detection.timing.take();
        if let (Some(Offer::Timing), Some(open), Some(rhythm)) =
            (chart.detection.offer, &chart.open, chart.song.rhythm())
        {
            let current = known.filter(|timing| timing.holds_for(open));
            chart.detection.timing = Some(current.unwrap_or_else(|| Timing::of(open, rhythm, chart.song.end())));
        }
    }
}

fn shift(workspace: &mut Workspace, _: &Call) -> Outcome {
    let timing = workspace.chart.detection.timing.as_ref().ok_or("check the chart's timing first")?;
    let shift = timing.shift().ok_or_else(|| format!("there is no shift to make. {}", timing.verdict()))?;
    workspace.edit_tempo("Shift the chart onto the song", false, |first_beat, _| {
        *first_beat = *first_beat + shift;
        Ok(())
    })?;
    workspace.chart.message = format!("The first beat has moved by {:+} ms, and every note with it", shift.millis());
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Measures how far the notes sit from the song's attacks. Lateness then gives it in milliseconds.";
    let check = Command::new("Chart.CheckTiming", doc, |workspace, _| workspace.offer(Offer::Timing));
    commands.add(check.when(has_song).in_menu("Chart/Check the timing against the song"));
    let doc = "Moves the first beat, and so every note, by what Chart.CheckTiming has measured.";
    commands.add(Command::new("Chart.ShiftOntoSong", doc, shift).when(has_song));
}
