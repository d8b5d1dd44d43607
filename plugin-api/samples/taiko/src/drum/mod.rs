//! The Drum: its declaration. Its `Play` loads, times and scores, and the modules beside this one do what is taiko's own.

mod checks;
mod drawing;
mod drawing_notes;
mod go_go;
mod rules;

use beatwright_notes::{Genre, Judgment, Play, PlayAction, WindowSettings};
use beatwright_plugin::time::{GameTime, Micros, SongTime};
use beatwright_plugin::{Behavior, Canvas, Component, Context, Cue, InputEvent, InputKind, Planner, Timeline, Value};

use crate::genre::{ACTIONS, DON, Kind, genre};
use go_go::GoGo;
use rules::{Hands, Rules};

/// How long a note that was hit takes to fly off.
const FLIGHT: Micros = Micros::from_millis(450);
/// Autoplay drums a roll at sixteen hits a second.
const ROLL_GAP: Micros = Micros(62_500);

/// Plays a taiko chart: strike the face for a red note and the rim for a blue one, with both hands if it is big.
#[derive(Component)]
#[component(actions = PlayAction)]
pub struct Drum {
    #[part]
    play: Play,
    #[part(default = WindowSettings::new(35.0, 70.0, 105.0, 130.0))]
    windows: WindowSettings,
    /// The second hand scores a big note again if it comes this soon after the first.
    #[setting(default = 50.0, min = 0, max = 200, unit = "ms")]
    both_hands_window: f64,

    /// How fast the notes travel, before the player's own note speed.
    #[setting(default = 6.5, min = 0.1, max = 100, unit = "units/s", group = "Look and sound")]
    speed: f32,
    /// How long the track is, with the drum at its left end.
    #[setting(default = 16.0, min = 6, max = 100)]
    width: f32,
    /// Played as the face is struck.
    #[setting(kind = Sound)]
    don_sound: String,
    /// Played as the rim is struck.
    #[setting(kind = Sound)]
    ka_sound: String,
    /// Higher is drawn in front.
    #[setting]
    order: i32,
    /// Sent as go-go time starts.
    #[setting(default = "Go-Go", kind = SentMessage)]
    go_go_message: String,

    /// Whether it is go-go time, in which each hit scores a fifth more.
    #[output]
    is_go_go: bool,
    /// How often drumrolls have been struck.
    #[output]
    roll_hits: i64,
    /// How many big notes have been hit with both hands.
    #[output]
    doubles: i64,

    #[state]
    hands: Hands,
    /// When each part of the drum was last struck, by lane and hand.
    #[state]
    struck: [[Option<GameTime>; 2]; 2],
    /// The notes that have just been hit: each one's lane, its kind and its moment.
    #[state]
    flying: Vec<(usize, usize, GameTime)>,
    #[cache]
    go_go: GoGo,
}

impl Drum {
    /// The lane and the hand that an input strikes.
    fn strike_of(&self, event: &InputEvent, game: &Context<'_>) -> Option<(usize, usize)> {
        if event.kind == InputKind::POINTER_DOWN {
            let point = game.local_from_world(event.position);
            return Some((rules::lane_at(point, self.width)?, usize::from(point.x > 0.0)));
        }
        let hand_in = |lane: usize| Some((lane, ACTIONS[lane].iter().position(|action| event.presses(action))?));
        (0..ACTIONS.len()).find_map(hand_in)
    }
}

impl Behavior for Drum {
    fn prepare(&mut self, game: &Context<'_>) {
        self.play.prepare(Genre { windows: self.windows.windows(), ..genre() }, game);
        self.windows.report(game);
        game.load_sound("don_sound", &self.don_sound);
        game.load_sound("ka_sound", &self.ka_sound);
        let timeline = self.play.timeline();
        checks::report(&self.play, &timeline.chart, game);
        self.go_go = GoGo::read(&timeline.chart, self.play.map(), game);
        let (table_lanes, mark_lanes) = (vec![go_go::lanes(&timeline.chart)], vec![checks::fast_runs(&self.play)]);
        game.describe_timeline(&Timeline { table_lanes, mark_lanes, ..timeline });
    }

    fn step(&mut self, game: &Context<'_>) {
        let both_hands = Micros::from_millis_f64(self.both_hands_window);
        let mut rules = Rules { hands: &mut self.hands, go_go: &self.go_go, both_hands, width: self.width };
        let verdicts = self.play.step_with(&mut rules, game);
        if self.play.has_just_started() {
            self.hands = Hands::default();
        }
        (self.roll_hits, self.doubles) = (self.hands.roll_hits, self.hands.doubles);

        self.flying.retain(|(.., since)| game.now() < *since + FLIGHT);
        let hits = verdicts.iter().filter(|verdict| verdict.judgment != Judgment::Miss);
        self.flying.extend(hits.map(|verdict| (verdict.note.lane, verdict.note.kind, game.now())));
        // A drum sounds whenever it is struck, with a note there or not.
        for event in game.inputs().filter(|_| self.play.has_focus) {
            let Some((lane, hand)) = self.strike_of(event, game) else { continue };
            self.struck[lane][hand] = Some(game.now());
            game.play_sound(if lane == DON { &self.don_sound } else { &self.ka_sound }, Cue::now(1.0));
        }

        let is_go_go = self.play.is_playing && self.go_go.includes(SongTime::from_seconds(self.play.song_time));
        if is_go_go && !self.is_go_go {
            game.send(&self.go_go_message, Value::Empty, game.now());
        }
        self.is_go_go = is_go_go;
    }

    fn act(&mut self, action: PlayAction, argument: &Value, game: &Context<'_>) {
        self.play.act(action, argument, game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.draw_track(canvas);
    }

    fn plan(&self, planner: &Planner<'_>) {
        self.play.plan(planner);
        let Some(stretch) = self.play.planned_stretch(planner) else { return };
        for roll in self.play.unjudged_notes(stretch.clone()).filter(|note| Kind::ALL[note.kind].is_roll()) {
            let passed = (stretch.start - roll.time).0.max(0) / ROLL_GAP.0;
            let hits = (passed..).map(|count| (count, roll.time + Micros(count * ROLL_GAP.0)));
            for (count, time) in hits.take_while(|(_, time)| *time < stretch.end.min(roll.last_moment())) {
                if time >= stretch.start {
                    self.play.plan_tap(planner, ACTIONS[DON][count as usize % 2], time);
                }
            }
        }
    }
}
