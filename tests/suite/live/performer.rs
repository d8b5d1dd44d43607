//! A player who goes by ear.

use beatwright_tests::desk::{Ear, Injection, now, sleep, sleep_until, wait_for};
use serde_json::Value;

use super::{list, number, output};

/// A press is on the beat when it surely took effect this near to its note. The rest of the 45 ms Perfect Window is
/// left for the program.
const ON_THE_BEAT: f64 = 0.015;
/// How far the program's time for a press may lie outside of what was heard while it was being made.
pub const AGREEMENT: f64 = 0.015;
/// After a gap in the sound the program's clock needs a moment to follow, and a stall shows only once it is over.
const CLEAR_OF_BREAKS: f64 = 0.4;
/// The moment for a press is fixed this long before, so that it rests on fresh hearing.
const AIM: f64 = 0.1;
/// How many presses on the beat make a performance.
const ENOUGH: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// In seconds of the song.
    pub time: f64,
    /// From 0.
    pub lane: usize,
}

/// The presses that were made, each with the note that it was meant for.
#[derive(Default)]
pub struct Performance(Vec<(Note, Injection)>);

impl Performance {
    /// Strikes each note as it is heard, again if the song goes back, until enough have been on the beat.
    pub fn give(notes: &[Note], ear: &mut Ear, strike: impl Fn(usize) -> Injection) -> Self {
        let mut performance = Self::default();
        while performance.on_the_beat(ear).len() < ENOUGH {
            let (note, moment) = wait_for("the next note to be heard", || {
                let (position, heard) = ear.latest()?;
                let mut due = notes.iter().map(|note| (*note, heard + note.time - position));
                let next = due.find(|(_, moment)| *moment > now());
                Some(next.expect("the song ended before enough presses were on the beat"))
                    .filter(|(_, moment)| *moment < now() + AIM)
            });
            sleep_until(moment);
            performance.0.push((note, strike(note.lane)));
        }
        sleep(CLEAR_OF_BREAKS);
        performance
    }

    /// How many presses were made.
    pub fn presses(&self) -> usize {
        self.0.len()
    }

    /// The notes that were struck on the beat of an unbroken song, each with what was heard as the press was made.
    pub fn on_the_beat(&self, ear: &mut Ear) -> Vec<(Note, [f64; 2])> {
        let heard = |&(note, injection): &(Note, Injection)| {
            let (sent, index) = ear.heard_at(injection.sent)?;
            let taken = sent + injection.taken - injection.sent;
            let (stretch, later) = ear.stretches()[index..].split_first()?;
            let is_clear =
                stretch.song().start + CLEAR_OF_BREAKS < sent && taken + CLEAR_OF_BREAKS < stretch.song().end;
            let was_taken_back = later.iter().any(|later| later.song().start < taken + CLEAR_OF_BREAKS);
            let is_on_time = note.time - ON_THE_BEAT < sent && taken < note.time + ON_THE_BEAT;
            (is_clear && is_on_time && !was_taken_back).then_some((note, [sent, taken]))
        };
        self.0.iter().filter_map(heard).collect()
    }

    /// Checks that each press on the beat got a Perfect, and gives how many those were.
    pub fn assert_perfect(&self, ear: &mut Ear, report: &Value) -> usize {
        let fair = self.on_the_beat(ear).len();
        assert!(fair >= ENOUGH / 2, "the song went back over all but {fair} presses: {:?}", ear.stretches());
        assert!(output(report, "Perfects") >= fair as f64, "{fair} presses were on the beat: {}", report["outputs"]);
        fair
    }

    /// Checks that each key on the beat is in the report, in its lane and at the time that was heard.
    pub fn assert_timed_as_heard(&self, ear: &mut Ear, report: &Value) {
        for (note, [sent, taken]) in self.on_the_beat(ear) {
            let is_it = |press: &Value| {
                press["action"] == format!("Lane{}", note.lane + 1)
                    && (sent - AGREEMENT..taken + AGREEMENT).contains(&number(&press["down"]))
            };
            assert!(list(report, "presses").iter().any(is_it), "{note:?} was pressed at {sent}: {}", report["presses"]);
        }
    }
}
