//! What each event does to the score, and what the rest of the game is told.

use beatwright_notes::{BestKeys, Judgment, Windows, rating};
use beatwright_plugin::time::{GameTime, Micros};
use beatwright_plugin::{Component, Context, Value, table_name};

use crate::level::{Kind, Level, Role};
use crate::rules::Event;

/// What reaching the goal scores for each percent of accuracy.
const GOAL_POINTS: f64 = 10.0;

#[derive(Component)]
pub struct Score {
    /// The multiplier rises by one with every so many beats of a combo.
    #[setting(default = 8, min = 1, group = "Score")]
    combo_step: u32,
    /// The most that it can be.
    #[setting(default = 4, min = 1, max = 1000)]
    top_multiplier: u32,
    /// Best scores are kept in the save data under this, the level and the difficulty. Empty keeps none.
    #[setting(default = "Best")]
    save_best_as: String,

    /// Sent on each press within a window, with 300, 200 or 100 for a Perfect, a Great or a Good.
    #[setting(default = "Hit", kind = SentMessage, group = "Messages")]
    hit_message: String,
    /// Sent on each Perfect as well.
    #[setting(default = "Perfect", kind = SentMessage)]
    perfect_message: String,
    /// Sent on each press off the beat, and on each skipped beat that costs health.
    #[setting(default = "Miss", kind = SentMessage)]
    miss_message: String,
    /// Sent on each judgment, with its name, 1, and how many milliseconds late its press was.
    #[setting(default = "Judged", kind = SentMessage)]
    judged_message: String,
    /// Sent on each of the grid's beats, with its number in the song.
    #[setting(default = "Grid Beat", kind = SentMessage)]
    beat_message: String,
    /// Sent as the player steps onto another tile.
    #[setting(default = "Moved", kind = SentMessage)]
    move_message: String,
    /// Sent as the player walks into a wall or a locked door.
    #[setting(default = "Bumped", kind = SentMessage)]
    bump_message: String,
    /// Sent as an enemy hurts the player, with the damage.
    #[setting(default = "Caught", kind = SentMessage)]
    caught_message: String,
    /// Sent as the player strikes an enemy.
    #[setting(default = "Struck", kind = SentMessage)]
    strike_message: String,
    /// Sent as an enemy is defeated, with the points.
    #[setting(default = "Defeated", kind = SentMessage)]
    defeat_message: String,
    /// Sent as a pickup is taken, with the points.
    #[setting(default = "Picked Up", kind = SentMessage)]
    pickup_message: String,
    /// Sent as a door opens.
    #[setting(default = "Unlocked", kind = SentMessage)]
    unlock_message: String,
    /// Sent with the score as the player reaches a goal.
    #[setting(default = "Level Complete", kind = SentMessage)]
    complete_message: String,
    /// Sent as the player dies, or the beats run out.
    #[setting(default = "Level Failed", kind = SentMessage)]
    failed_message: String,

    /// The points from pickups and enemies, times the multiplier, and at the goal 10 for each percent of accuracy.
    #[output]
    score: i64,
    /// Beats used in a row, unhurt.
    #[output]
    combo: i64,
    /// The longest combo so far.
    #[output]
    best_combo: i64,
    /// What points are multiplied by.
    #[output(default = 1)]
    pub multiplier: i64,
    /// How many tiles the player has stepped onto.
    #[output]
    moves: i64,
    /// How many presses were within a third of the window.
    #[output]
    perfects: i64,
    /// How many were within two thirds.
    #[output]
    greats: i64,
    /// How many were in the rest of it.
    #[output]
    goods: i64,
    /// How many judgments were a Miss.
    #[output]
    misses: i64,
    /// How many judgments there have been.
    #[output]
    played: i64,
    /// How many pickups have been taken.
    #[output]
    pickups: i64,
    /// How many enemies have been defeated.
    #[output]
    defeated: i64,
    /// The judgments' points, out of what Perfects all along would have had.
    #[output(default = 100.0, unit = "%")]
    accuracy: f64,
    /// S from 95%, A from 90, B from 80, C from 70, and D below.
    #[output(default = "S")]
    grade: String,
    /// The last judgment.
    #[output]
    judgment: String,
    /// How late the last press was for its beat: negative if early.
    #[output(unit = "ms")]
    timing: f64,
    /// Whether the combo has never been broken.
    #[output(default = true)]
    full_combo: bool,
    /// The level's name.
    #[output]
    title: String,
    /// The best score kept for this level and difficulty.
    #[output]
    best: i64,
    /// The grade of that play.
    #[output]
    best_grade: String,
    /// Whether the play that has just ended beat it.
    #[output]
    new_best: bool,

    /// Each message that waits for a pause to end, with its data and its time.
    #[state]
    unsent: Vec<(String, Value, GameTime)>,
    #[cache]
    best_keys: Option<BestKeys>,
}

impl Score {
    pub fn load_best(&mut self, level: &str, difficulty: &str, game: &Context<'_>) {
        self.title = table_name(level).into();
        self.best_keys = BestKeys::new(&self.save_best_as, &self.title, difficulty);
        let keys = self.best_keys.as_ref();
        self.best = keys.and_then(|keys| game.saved(&keys.score).integer()).unwrap_or(0);
        self.best_grade = keys.map(|keys| game.saved(&keys.grade).to_string()).unwrap_or_default();
    }

    pub fn reset(&mut self) {
        (self.score, self.best_combo, self.moves, self.played, self.pickups, self.defeated) = (0, 0, 0, 0, 0, 0);
        (self.perfects, self.greats, self.goods, self.misses) = (0, 0, 0, 0);
        (self.timing, self.new_best, self.judgment) = (0.0, false, String::new());
        (self.combo, self.multiplier, self.full_combo) = (0, 1, true);
        (self.accuracy, self.grade) = (100.0, "S".into());
    }

    fn say(&mut self, message: fn(&Self) -> &String, data: impl Into<Value>, time: GameTime) {
        self.unsent.push((message(self).clone(), data.into(), time));
    }

    pub fn count(&mut self, event: Event, level: &Level, window: Micros, time: GameTime, game: &Context<'_>) {
        match event {
            Event::Beat(number) => self.say(|own| &own.beat_message, number, time),
            Event::OnBeat(error, _) => {
                let [perfect, great, good] = [1, 2, 3].map(|thirds| Micros(window.0 * thirds / 3));
                self.judge(Windows { perfect, great, good, miss: good }.judge(error), Some(error), time);
                game.record_timing(time, error);
            }
            Event::OffBeat(error) => self.judge(Judgment::Miss, Some(error), time),
            Event::Skipped(_) => {}
            Event::Moved => {
                self.moves += 1;
                self.say(|own| &own.move_message, Value::Empty, time);
            }
            Event::Bumped => self.say(|own| &own.bump_message, Value::Empty, time),
            Event::Met(_, kind) | Event::Defeated(_, kind) => self.meet(&level.kinds[kind], time),
            Event::Struck(_) => self.say(|own| &own.strike_message, Value::Empty, time),
            Event::Hurt(harm) => {
                self.end_combo();
                self.say(|own| &own.caught_message, harm, time);
            }
        }
    }

    pub fn skip(&mut self, is_miss: bool, ends_combo: bool, time: GameTime) {
        if is_miss {
            self.judge(Judgment::Miss, None, time);
        } else if ends_combo && self.combo > 0 {
            self.end_combo();
        }
    }

    fn end_combo(&mut self) {
        (self.combo, self.multiplier, self.full_combo) = (0, 1, false);
    }

    fn judge(&mut self, judgment: Judgment, error: Option<Micros>, time: GameTime) {
        *match judgment {
            Judgment::Perfect => &mut self.perfects,
            Judgment::Great => &mut self.greats,
            Judgment::Good => &mut self.goods,
            Judgment::Miss => &mut self.misses,
        } += 1;
        let (accuracy, grade) = rating(self.perfects, self.greats, self.goods, self.misses);
        (self.accuracy, self.grade, self.judgment) = (accuracy, grade.into(), judgment.name().into());
        (self.played, self.timing) = (self.played + 1, error.map_or(self.timing, Micros::millis));
        if judgment == Judgment::Miss {
            self.end_combo();
            self.say(|own| &own.miss_message, Value::Empty, time);
        } else {
            self.combo += 1;
            self.best_combo = self.best_combo.max(self.combo);
            self.multiplier = (1 + self.combo / i64::from(self.combo_step.max(1))).min(self.top_multiplier.into());
            self.say(|own| &own.hit_message, judgment.points(), time);
        }
        if judgment == Judgment::Perfect {
            self.say(|own| &own.perfect_message, judgment.points(), time);
        }
        let lateness = error.map_or(Value::Empty, |error| error.millis().into());
        self.say(|own| &own.judged_message, Value::List(vec![judgment.name().into(), 1.into(), lateness]), time);
    }

    fn meet(&mut self, kind: &Kind, time: GameTime) {
        // A floor can be entered again and again, so its points would have no end.
        let points = if matches!(kind.role, Role::Floor | Role::Start) { 0 } else { kind.points * self.multiplier };
        self.score = self.score.saturating_add(points);
        match kind.role {
            Role::Pickup => {
                self.pickups += 1;
                self.say(|own| &own.pickup_message, points, time);
            }
            Role::Enemy => {
                self.defeated += 1;
                self.say(|own| &own.defeat_message, points, time);
            }
            Role::Door => self.say(|own| &own.unlock_message, Value::Empty, time),
            Role::Floor | Role::Wall | Role::Start | Role::Goal => {}
        }
        self.unsent.push((kind.message.clone(), Value::Empty, time));
    }

    pub fn complete(&mut self, time: GameTime, game: &Context<'_>) {
        self.score = self.score.saturating_add((self.accuracy * GOAL_POINTS).round() as i64);
        if let Some(keys) = self.best_keys.as_ref().filter(|_| self.score > self.best) {
            game.save(&keys.score, self.score);
            game.save(&keys.grade, self.grade.as_str());
            (self.best, self.best_grade, self.new_best) = (self.score, self.grade.clone(), true);
        }
        self.say(|own| &own.complete_message, self.score, time);
    }

    pub fn fail(&mut self, time: GameTime) {
        self.say(|own| &own.failed_message, Value::Empty, time);
    }

    /// A press made just before a pause is judged during it, when whatever listens would not hear of it.
    pub fn send_unless_paused(&mut self, game: &Context<'_>) {
        if !game.standing().paused {
            self.unsent.drain(..).for_each(|(message, data, time)| game.send(&message, data, time));
        }
    }
}
