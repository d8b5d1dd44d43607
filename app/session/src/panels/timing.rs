//! The Timing panel: how early or late the presses of the latest play were.

use std::collections::BTreeMap;

use beatwright_plugin::Value;
use beatwright_project::PlayerSetting;
use beatwright_runtime::Timing;

use super::Properties;
use crate::{Command, Commands, Workspace};

/// Fewer hits than this say more about the player than about their speakers.
pub const HITS_FOR_A_SUGGESTION: usize = 50;
/// The width of a histogram's bar, in milliseconds.
pub const BAR_WIDTH: f64 = 5.0;

/// What some presses add up to. All times are milliseconds, and late is positive.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// How many there are.
    pub hits: usize,
    /// Their mean error.
    pub mean: f64,
    /// The standard deviation of their errors.
    pub spread: f64,
    /// The audio offset that would centre them, once there are enough.
    pub suggested_offset: Option<f64>,
    /// For each bar that has any: its middle, and how many fall in it.
    pub histogram: Vec<(f64, usize)>,
}

fn mean(values: &[f64]) -> f64 {
    // An empty sum is negative zero.
    (values.iter().sum::<f64>() + 0.0) / values.len().max(1) as f64
}

impl Summary {
    /// Sums presses up.
    pub fn of(timings: &[Timing]) -> Self {
        let errors: Vec<_> = timings.iter().map(|timing| timing.error.millis()).collect();
        let average = mean(&errors);
        let mut bars = BTreeMap::new();
        for error in &errors {
            *bars.entry((error / BAR_WIDTH).round() as i64).or_insert(0) += 1;
        }
        // Each with the offset that it was judged by, so that applying a suggestion does not move the suggestion. The
        // earliest and latest tenths are fumbles more than delay.
        let mut delays: Vec<_> = timings.iter().map(|timing| (timing.error + timing.audio_offset).millis()).collect();
        delays.sort_by(f64::total_cmp);
        let steady = &delays[delays.len() / 10..delays.len() - delays.len() / 10];
        Self {
            hits: errors.len(),
            mean: average,
            spread: mean(&errors.iter().map(|error| (error - average).powi(2)).collect::<Vec<_>>()).sqrt(),
            suggested_offset: (errors.len() >= HITS_FOR_A_SUGGESTION)
                .then(|| PlayerSetting::AudioOffset.nearest(mean(steady).round() + 0.0)),
            histogram: bars.into_iter().map(|(bar, count)| (bar as f64 * BAR_WIDTH, count)).collect(),
        }
    }
}

impl Workspace {
    /// The judged presses of the play that is under way, or else of the last.
    pub fn timings(&self) -> &[Timing] {
        self.playback().map_or(&self.game.last_timings, |playback| &playback.game.log().timings)
    }

    /// How often the same play has stalled.
    pub fn stalls(&self) -> u32 {
        self.playback().map_or(self.game.last_stalls, |playback| playback.stalls())
    }

    /// What [`Self::timings`] add up to. Presses made to another output's sound suggest no offset for this one.
    pub fn timing_summary(&self) -> Summary {
        let (summary, heard_on) = (Summary::of(self.timings()), self.game.heard_on.as_ref());
        let suggested_offset = summary.suggested_offset.filter(|_| heard_on == Some(&self.hardware.device_id));
        Summary { suggested_offset, ..summary }
    }

    /// The suggested audio offset, if there is one and it is not in use already.
    fn new_offset(&self) -> Option<f64> {
        self.timing_summary()
            .suggested_offset
            .filter(|offset| *offset != self.saves.setting(PlayerSetting::AudioOffset))
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let (summary, hardware) = (workspace.timing_summary(), &workspace.hardware);
    vec![
        ("Hits", (summary.hits as i64).into()),
        ("Mean", summary.mean.into()),
        ("Spread", summary.spread.into()),
        ("SuggestedOffset", summary.suggested_offset.map_or(Value::Empty, Value::Number)),
        ("Latency", hardware.latency.millis().into()),
        ("ClockJitter", hardware.jitter.millis().into()),
        ("Underruns", i64::from(hardware.underruns).into()),
    ]
}

pub(super) fn add_commands(commands: &mut Commands) {
    let apply = Command::new("Timing.ApplyOffset", "Makes the suggested offset your audio offset.", |workspace, _| {
        let offset = workspace.new_offset().ok_or("there is no offset to apply")?;
        workspace.saves.set_setting(PlayerSetting::AudioOffset, offset);
        workspace.output.tell(format!("Your audio offset is now {offset} ms."));
        Ok(())
    });
    commands.add(apply.when(|workspace| workspace.new_offset().is_some()));
}

#[cfg(test)]
mod tests {
    use beatwright_time::{GameTime, Micros, SongTime};

    use super::*;

    fn timings(errors: impl Iterator<Item = i64>) -> Vec<Timing> {
        let (time, position, audio_offset) = (GameTime::ZERO, SongTime::ZERO, Micros::from_millis(100));
        errors.map(|error| Timing { time, position, error: Micros::from_millis(error), audio_offset }).collect()
    }

    #[test]
    fn an_offset_is_suggested_after_fifty_hits_and_fumbles_do_not_move_it() {
        let steady = || [18, 22].into_iter().cycle();
        assert_eq!(Summary::of(&timings(steady().take(49))).suggested_offset, None);
        let even = Summary::of(&timings(steady().take(50)));
        assert_eq!(
            (even.mean, even.spread, even.suggested_offset, even.histogram),
            (20.0, 2.0, Some(120.0), vec![(20.0, 50)])
        );
        assert_eq!(Summary::of(&timings(steady().take(50).chain([-170, -160]))).suggested_offset, Some(120.0));
        assert_eq!(Summary::of(&[]), Summary::default());
    }
}
