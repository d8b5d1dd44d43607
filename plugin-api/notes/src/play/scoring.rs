//! What each verdict does to the score, and what the rest of the game is told.

use beatwright_plugin::Context;
use beatwright_plugin::network::Claim;
use beatwright_plugin::time::GameTime;

use super::Play;
use crate::{Judgment, Verdict};

/// The least accuracy, in percent, for each grade above D.
const GRADES: [(i64, &str); 4] = [(95, "S"), (90, "A"), (80, "B"), (70, "C")];

/// The accuracy in percent, and the grade, that so many of each judgment come to.
pub fn rating(perfects: i64, greats: i64, goods: i64, misses: i64) -> (f64, &'static str) {
    let hits = [(perfects, Judgment::Perfect), (greats, Judgment::Great), (goods, Judgment::Good)];
    let points: i64 = hits.into_iter().map(|(count, judgment)| count * judgment.points()).sum();
    let most = (perfects + greats + goods + misses) * Judgment::Perfect.points();
    // In whole numbers, so that exactly 95% is an S.
    let earned = GRADES.into_iter().find(|(percent, _)| points * 100 >= percent * most);
    (if most == 0 { 100.0 } else { (points * 100) as f64 / most as f64 }, earned.map_or("D", |(_, grade)| grade))
}

impl Play {
    pub(super) fn reset_score(&mut self) {
        (self.score, self.combo, self.best_combo, self.played) = (0, 0, 0, 0);
        (self.perfects, self.greats, self.goods, self.misses) = (0, 0, 0, 0);
        (self.timing, self.progress, self.song_time, self.new_best) = (0.0, 0.0, 0.0, false);
        self.judgment.clear();
        self.feedback = super::feedback::Feedback::default();
        self.rate();
    }

    pub(super) fn count(&mut self, verdict: &Verdict, time: GameTime, game: &Context<'_>) {
        let judgment = verdict.judgment;
        *match judgment {
            Judgment::Perfect => &mut self.perfects,
            Judgment::Great => &mut self.greats,
            Judgment::Good => &mut self.goods,
            Judgment::Miss => &mut self.misses,
        } += 1;
        self.played += i64::from(!verdict.is_end);
        self.combo = if judgment == Judgment::Miss { 0 } else { self.combo + 1 };
        self.best_combo = self.best_combo.max(self.combo);
        self.judgment = judgment.name().into();
        self.rate();
        if !verdict.is_end {
            game.mark_note(verdict.note.time, verdict.note.lane as u32 + 1, verdict.error);
        }
        if let Some(error) = verdict.error {
            self.timing = error.millis();
            game.record_timing(time, error);
        }
        self.score = self.score.saturating_add(judgment.points());
        let (lane, ruling, lateness) = (verdict.note.lane as u32, judgment as usize, verdict.error);
        let messages = self.loaded.scoring.messages(ruling, lane, lateness);
        self.unsent.extend(messages.into_iter().map(|(name, data)| (name, data, time)));
        game.claim(Claim::Judged { lane, time: verdict.note.time, is_end: verdict.is_end, ruling, lateness });
        self.feedback.show(verdict, game.now());
    }

    pub(super) fn award(&mut self, points: i64, time: GameTime, game: &Context<'_>) {
        game.claim(Claim::Bonus(points));
        self.score = self.score.saturating_add(points);
        self.unsent.push((self.hit_message.clone(), points.into(), time));
    }

    /// Bonuses are left out, so that no amount of them makes up for a Miss.
    pub(super) fn rate(&mut self) {
        let (accuracy, grade) = rating(self.perfects, self.greats, self.goods, self.misses);
        (self.accuracy, self.grade) = (accuracy, grade.into());
        self.full_combo = self.misses == 0;
    }

    pub(super) fn complete(&mut self, time: GameTime, is_whole: bool, game: &Context<'_>) {
        self.progress = 1.0;
        game.claim(Claim::Finished);
        if let Some(keys) = self.best_keys().filter(|_| is_whole && self.score > self.best) {
            game.save(&keys.score, self.score);
            game.save(&keys.grade, self.grade.as_str());
            (self.best, self.best_grade, self.new_best) = (self.score, self.grade.clone(), true);
        }
        self.unsent.push((self.complete_message.clone(), self.score.into(), time));
    }

    /// A press made just before a pause is judged during it, when whatever counts hits would not hear of it.
    pub(super) fn send_unless_paused(&mut self, game: &Context<'_>) {
        if !game.standing().paused {
            for (message, data, time) in self.unsent.drain(..) {
                game.send(&message, data, time);
            }
        }
    }
}
