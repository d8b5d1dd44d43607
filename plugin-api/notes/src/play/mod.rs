//! Playing a chart: the declaration. The modules beside it load, report, run, score, share, plan and say what to draw.

mod autoplay;
mod count_in;
mod feedback;
mod loading;
mod reporting;
mod running;
mod scoring;
mod together;
mod view;

use std::ops::Range;

use beatwright_plugin::time::{GameTime, SongTime, TempoMap};
use beatwright_plugin::{Choice, Component, Context, EntityId, Flag, Value};

pub use count_in::CountIn;
use loading::Loaded;
use running::Run;
pub use scoring::rating;
pub use view::{NoteState, Scroll, Sighting};

use crate::{Chart, Genre, Referee, TimedNote, Verdict};

/// What a component with a [`Play`] can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum PlayAction {
    /// Starts the song from the top.
    Start,
    /// Stops the notes and their song.
    Stop,
    /// Starts again, at the difficulty that it is given.
    Play,
    /// Takes the keys that genres share.
    Focus,
}

/// The settings, outputs and work that every genre has. Hold it as a `#[part]` of a component with
/// `#[component(actions = PlayAction)]`, and call its method of the same name from each of `Behavior`'s but
/// `draw`. It steps while paused too, to judge the presses made just before and to know which keys are still down.
#[derive(Component)]
#[component(always)]
pub struct Play {
    /// The music that is played, once through. Empty keeps time with the music already playing, or else with a metronome.
    #[setting(kind = Sound, group = "Song")]
    pub song: String,
    /// How loud the song is, on top of the player's music volume.
    #[setting(default = 1.0, min = 0, max = 2)]
    pub volume: f32,
    /// The table of notes. Empty is the table named like the song.
    #[setting(kind = Table)]
    pub chart: String,
    /// Plays the notes that name this difficulty, and those that name none.
    #[setting(default = "Normal", kind = Offered)]
    pub difficulty: String,
    /// Where in the save data a menu keeps the song to play, with its own chart, in place of Song.
    #[setting]
    pub saved_song: String,
    /// Where in the save data a menu keeps the difficulty to play, in place of Difficulty.
    #[setting]
    pub saved_difficulty: String,
    /// In a network game, guests play the host's difficulty even if they have picked their own.
    #[setting]
    pub same_difficulty: bool,
    /// Best scores are kept in the save data under this, the chart and the difficulty. Empty keeps none.
    #[setting(default = "Best")]
    pub save_best_as: String,
    /// Whose Beat Clock gives the tempo of music that has none of its own. Empty is this entity's, or else the scene's first.
    #[setting]
    pub clock: EntityId,
    /// The song starts as soon as this is shown. Off, it waits for the Start action.
    #[setting(default = true)]
    pub start_on_show: bool,
    /// Silence before the song, for a chart whose first notes need time to scroll in.
    #[setting(min = 0, max = 30, unit = "s")]
    pub lead_in: f64,
    /// After a pause the song waits this long, with clicks, so that the player can find the beat and take hold again.
    #[setting(default = 3, min = 0, max = 16, unit = "beats")]
    pub count_in: u32,

    /// Sent on each Perfect, Great, Good and bonus, with the points.
    #[setting(default = "Hit", kind = SentMessage, group = "Messages")]
    pub hit_message: String,
    /// Sent on each Perfect as well.
    #[setting(default = "Perfect", kind = SentMessage)]
    pub perfect_message: String,
    /// Sent on each Miss.
    #[setting(default = "Miss", kind = SentMessage)]
    pub miss_message: String,
    /// Sent on each judgment, with its name, its lane from 1, and how many milliseconds late its press was.
    #[setting(default = "Judged", kind = SentMessage)]
    pub judged_message: String,
    /// Sent with the score once every note is judged and the song is over.
    #[setting(default = "Song Complete", kind = SentMessage)]
    pub complete_message: String,

    /// The points so far.
    #[output]
    pub score: i64,
    /// Hits in a row since the last Miss.
    #[output]
    pub combo: i64,
    /// The longest combo so far.
    #[output]
    pub best_combo: i64,
    /// How many judgments were Perfect.
    #[output]
    pub perfects: i64,
    /// How many were Great.
    #[output]
    pub greats: i64,
    /// How many were Good.
    #[output]
    pub goods: i64,
    /// How many were a Miss.
    #[output]
    pub misses: i64,
    /// How many notes the chart has at this difficulty. A hold counts once.
    #[output]
    pub notes: i64,
    /// How many of them have been hit or missed.
    #[output]
    pub played: i64,
    /// The points, out of what Perfects all along would have scored.
    #[output(default = 100.0, unit = "%")]
    pub accuracy: f64,
    /// S from 95%, A from 90, B from 80, C from 70, and D below.
    #[output(default = "S")]
    pub grade: String,
    /// The last judgment.
    #[output]
    pub judgment: String,
    /// How late the last press was for its note: negative if early.
    #[output(unit = "ms")]
    pub timing: f64,
    /// Whether the song is under way.
    #[output]
    pub is_playing: bool,
    /// Where in the song the player is.
    #[output(unit = "s")]
    pub song_time: f64,
    /// How far through the chart, from 0 to 1.
    #[output]
    pub progress: f64,
    /// The chart's name, without the genre's suffix.
    #[output]
    pub title: String,
    /// The difficulty being played.
    #[output]
    pub playing: String,
    /// Whether there has been no Miss yet.
    #[output(default = true)]
    pub full_combo: bool,
    /// The best score kept for this chart and difficulty.
    #[output]
    pub best: i64,
    /// The grade of that play.
    #[output]
    pub best_grade: String,
    /// Whether the play that has just ended beat it.
    #[output]
    pub new_best: bool,
    /// Whether it has the player's input.
    #[output]
    pub has_focus: bool,

    /// What the Play action was last given.
    #[state]
    chosen_difficulty: Option<String>,
    #[state]
    was_shown: bool,
    /// Whether it starts as soon as the song has loaded.
    #[state]
    starting: bool,
    /// Whether it has called a song, or answered a call, and waits for the start.
    #[state]
    awaits_others: bool,
    #[state]
    run: Option<Run>,
    /// Each key, button and finger that is down, with its lane.
    #[state]
    held: Vec<(u64, usize)>,
    /// Each message that waits for a pause to end, with its data and its time.
    #[state]
    unsent: Vec<(String, Value, GameTime)>,
    #[state]
    feedback: feedback::Feedback,
    #[cache]
    loaded: Loaded,
}

impl Play {
    /// Loads the song and the chart, reports what is wrong with them, and describes them to the Chart panel.
    pub fn prepare(&mut self, genre: Genre, game: &Context<'_>) {
        self.load(genre, game);
        self.report(game);
        game.describe_timeline(&self.timeline());
    }

    /// Starts, judges, scores and finishes by the usual rules. Gives this step's judgments, in time order.
    pub fn step(&mut self, game: &Context<'_>) -> Vec<Verdict> {
        self.step_with(&mut (), game)
    }

    /// As [`Self::step`], by a genre's own rules.
    pub fn step_with(&mut self, referee: &mut dyn Referee, game: &Context<'_>) -> Vec<Verdict> {
        self.has_focus = game.has_input(self.loaded.genre.controllable);
        let verdicts = self.run(referee, game);
        self.send_unless_paused(game);
        verdicts
    }

    /// Does one of the actions.
    pub fn act(&mut self, action: PlayAction, argument: &Value, game: &Context<'_>) {
        match action {
            PlayAction::Start => self.starting = true,
            PlayAction::Stop => self.stop(game),
            PlayAction::Play => {
                let given = Some(argument.to_string().trim().to_owned()).filter(|difficulty| !difficulty.is_empty());
                self.chosen_difficulty = given.or(self.chosen_difficulty.take());
                self.load(self.loaded.genre.clone(), game);
                self.report_difficulty(game);
                self.starting = true;
            }
            PlayAction::Focus => game.set_flag(game.entity(), Flag::FOCUS, true, game.now()),
        }
    }

    /// What it was last prepared with.
    pub fn genre(&self) -> &Genre {
        &self.loaded.genre
    }

    /// Where the song's beats fall.
    pub fn map(&self) -> &TempoMap {
        &self.loaded.tempo.map
    }

    /// Every difficulty of the chart, for a genre's own checks.
    pub fn all_notes(&self) -> &Chart {
        &self.loaded.chart
    }

    /// The notes of the kinds that are not judged, of which some part lies in a stretch of the song.
    pub fn unjudged_notes(&self, stretch: Range<SongTime>) -> impl Iterator<Item = &TimedNote> {
        self.loaded.track.unjudged_within(stretch)
    }

    /// Whether the last step started a play, which is when a genre clears what it counts itself.
    pub fn has_just_started(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.is_new)
    }

    /// Whether a key, a button or a finger is down on a lane, from 0.
    pub fn is_held(&self, lane: usize) -> bool {
        self.held.iter().any(|(_, held)| *held == lane)
    }

    fn lane_count(&self) -> usize {
        self.loaded.genre.lanes.len()
    }
}
