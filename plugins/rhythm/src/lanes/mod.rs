//! Note Lanes: the declaration. The modules beside it load, play, judge, score, plan and draw.

mod autoplay;
mod charting;
mod count_in;
mod drawing;
mod drawing_notes;
mod drawing_verdicts;
mod feedback;
mod judge;
#[cfg(test)]
mod judge_tests;
mod layout;
mod loading;
mod playing;
mod scoring;
mod skin;
mod track;

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, Context, EntityId, Flag, Planner, Value};

use layout::Direction;
use loading::Loaded;
use playing::Run;

/// What the lanes can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum LanesAction {
    /// Starts the song from the top.
    Start,
    /// Stops the lanes and their song.
    Stop,
    /// Starts again, at the difficulty that it is given.
    Play,
    /// Takes the keys that genres share.
    Focus,
}

/// Plays a chart: notes scroll to a line, and each press is judged by the beat as the player hears it.
#[derive(Component)]
// They run while paused so as to judge the presses made just before, and to know which keys are still down.
#[component(actions = LanesAction, always)]
pub struct NoteLanes {
    /// The music that they play, once through. Empty keeps time with the music already playing, or else with a metronome.
    #[setting(kind = Sound, group = "Song")]
    song: String,
    /// How loud the song is, on top of the player's music volume.
    #[setting(default = 1.0, min = 0, max = 2)]
    volume: f32,
    /// The table of notes. Empty is the table named like the song.
    #[setting(kind = Table)]
    chart: String,
    /// Plays the notes that name this difficulty, and those that name none.
    #[setting(default = "Normal", kind = Offered)]
    difficulty: String,
    /// Where in the save data a menu keeps the song to play, with its own chart, in place of Song.
    #[setting]
    saved_song: String,
    /// Where in the save data a menu keeps the difficulty to play, in place of Difficulty.
    #[setting]
    saved_difficulty: String,
    /// Best scores are kept in the save data under this, the chart and the difficulty. Empty keeps none.
    #[setting(default = "Best")]
    save_best_as: String,
    /// Whose Beat Clock gives the tempo of music that has none of its own. Empty is theirs, or else the scene's first.
    #[setting]
    clock: EntityId,
    /// They start as soon as they are shown. Off, they wait for their Start action.
    #[setting(default = true)]
    start_on_show: bool,
    /// Silence before the song, for a chart whose first notes need time to scroll in.
    #[setting(min = 0, max = 30, unit = "s")]
    lead_in: f64,
    /// After a pause the song waits this long, with clicks, so that the player can find the beat and take hold again.
    #[setting(default = 3, min = 0, max = 16, unit = "beats")]
    count_in: u32,

    /// How many lanes there are.
    #[setting(default = 4, min = 1, max = 10, group = "Layout")]
    lanes: u32,
    /// Which way the notes travel.
    #[setting]
    direction: Direction,
    /// How fast the notes travel, before the player's own note speed. Faster spreads them out.
    #[setting(default = 6.0, min = 0.1, max = 1000, unit = "units/s")]
    speed: f32,
    /// From where the notes come in to the far end.
    #[setting(default = 8.4, min = 0.1, max = 10000)]
    length: f32,
    /// How wide each lane is.
    #[setting(default = 1.1, min = 0.01, max = 1000)]
    lane_width: f32,
    /// How far the line is from the end that the notes travel to.
    #[setting(default = 1.1, min = 0, max = 10000)]
    hit_line: f32,

    /// The input action that presses each lane. A lane without one is played by click or touch alone.
    #[setting(default = ["Lane1", "Lane2", "Lane3", "Lane4"].map(String::from).into(), kind = InputAction, group = "Input")]
    actions: Vec<String>,
    /// A click or a finger on a lane presses it.
    #[setting(default = true)]
    clicks: bool,
    /// They take the player's input, until something else takes the focus.
    #[setting(default = true)]
    controllable: bool,

    /// A press this close to its note, early or late, scores 300.
    #[setting(default = 45.0, min = 0, max = 2000, unit = "ms", group = "Judging")]
    perfect_window: f64,
    /// A press this close scores 200.
    #[setting(default = 90.0, min = 0, max = 2000, unit = "ms")]
    great_window: f64,
    /// A press this close scores 100. A note is missed once this has passed.
    #[setting(default = 135.0, min = 0, max = 2000, unit = "ms")]
    good_window: f64,
    /// A press too early for a Good, but this close, is a Miss. Any earlier, it costs nothing.
    #[setting(default = 180.0, min = 0, max = 2000, unit = "ms")]
    miss_window: f64,

    /// Each lane's colour. They repeat if there are more lanes.
    #[setting(default = [0xff5c8a, 0xffc24b, 0x4be3a4, 0x55b7ff].map(Color::hex).into(), group = "Look and sound")]
    colors: Vec<Color>,
    /// The colour behind the notes.
    #[setting(default = Color([18, 20, 32, 235]))]
    lane_color: Color,
    /// How big each judgment pops up. 0 shows none.
    #[setting(default = 0.62, min = 0, max = 100)]
    pop_size: f32,
    /// The combo shows under each judgment.
    #[setting(default = true)]
    show_combo: bool,
    /// Each lane's key shows by its pad, or the controller's button once the player uses one.
    #[setting(default = true)]
    show_keys: bool,
    /// A line travels with each beat.
    #[setting(default = true)]
    beat_lines: bool,
    /// A font in the project, for the judgments, the combo and the keys. Empty is the built-in one.
    #[setting(kind = Font)]
    font: String,
    /// How clearly they show while something else has the focus.
    #[setting(default = 0.45, min = 0, max = 1)]
    unfocused_opacity: f32,
    /// Higher is drawn in front.
    #[setting]
    order: i32,
    /// Played on each hit.
    #[setting(kind = Sound)]
    hit_sound: String,
    /// Played on each Miss.
    #[setting(kind = Sound)]
    miss_sound: String,

    /// The image of a note, a row a lane. In each of these lists the rows repeat, so one serves every lane.
    #[setting(kind = Image, group = "Images")]
    note_images: Vec<String>,
    /// The image that is stretched along a hold, drawn as for notes that fall.
    #[setting(kind = Image)]
    hold_images: Vec<String>,
    /// The image at the end of a hold, drawn as for notes that fall.
    #[setting(kind = Image)]
    hold_end_images: Vec<String>,
    /// The image of a lane's pad on the hit line.
    #[setting(kind = Image)]
    pad_images: Vec<String>,
    /// The image of a pad while its lane is held. Without one, the pad's own image brightens and sinks.
    #[setting(kind = Image)]
    pressed_pad_images: Vec<String>,
    /// The image that swells and fades on a pad at each hit.
    #[setting(kind = Image)]
    flash_images: Vec<String>,
    /// How wide those images are, in lanes. They keep their proportions.
    #[setting(default = 0.9, min = 0.01, max = 10)]
    image_size: f32,
    /// Those images take their lane's colour, so that one white image serves every lane.
    #[setting]
    tint_images: bool,
    /// Stretched behind all the lanes, in place of Lane Color.
    #[setting(kind = Image)]
    background_image: String,
    /// Pops up in place of the word Perfect, half as high again as Pop Size.
    #[setting(kind = Image)]
    perfect_image: String,
    /// Pops up in place of the word Great.
    #[setting(kind = Image)]
    great_image: String,
    /// Pops up in place of the word Good.
    #[setting(kind = Image)]
    good_image: String,
    /// Pops up in place of the word Miss.
    #[setting(kind = Image)]
    miss_image: String,

    /// Divisions of a beat. A note that is on none of them gets a warning. Empty allows any beat.
    #[setting(default = vec![192], min = 1, max = 1000000, group = "Checks")]
    grids: Vec<u32>,
    /// Warns of notes under 0.36 s apart in a lane, and of more than two lanes at once, or more than one on Easy.
    #[setting]
    check_fairness: bool,

    /// Sent on each Perfect, Great and Good, with the points.
    #[setting(default = "Hit", kind = SentMessage, group = "Messages")]
    hit_message: String,
    /// Sent on each Perfect as well.
    #[setting(default = "Perfect", kind = SentMessage)]
    perfect_message: String,
    /// Sent on each Miss.
    #[setting(default = "Miss", kind = SentMessage)]
    miss_message: String,
    /// Sent with the score once every note is judged and the song is over.
    #[setting(default = "Song Complete", kind = SentMessage)]
    complete_message: String,

    /// The points so far.
    #[output]
    score: i64,
    /// Hits in a row since the last Miss.
    #[output]
    combo: i64,
    /// The longest combo so far.
    #[output]
    best_combo: i64,
    /// How many judgments were Perfect.
    #[output]
    perfects: i64,
    /// How many were Great.
    #[output]
    greats: i64,
    /// How many were Good.
    #[output]
    goods: i64,
    /// How many were a Miss.
    #[output]
    misses: i64,
    /// How many notes the chart has at this difficulty. A hold counts once.
    #[output]
    notes: i64,
    /// How many of them have been hit or missed.
    #[output]
    played: i64,
    /// The points, out of what Perfects all along would have scored.
    #[output(default = 100.0, unit = "%")]
    accuracy: f64,
    /// S from 95%, A from 90, B from 80, C from 70, and D below.
    #[output(default = "S")]
    grade: String,
    /// The last judgment.
    #[output]
    judgment: String,
    /// How late the last press was for its note: negative if early.
    #[output(unit = "ms")]
    timing: f64,
    /// Whether the song is under way.
    #[output]
    is_playing: bool,
    /// Where in the song the player is.
    #[output(unit = "s")]
    song_time: f64,
    /// How far through the chart, from 0 to 1.
    #[output]
    progress: f64,
    /// The chart's name.
    #[output]
    title: String,
    /// The difficulty being played.
    #[output]
    playing: String,
    /// Whether there has been no Miss yet.
    #[output(default = true)]
    full_combo: bool,
    /// The best score kept for this chart and difficulty.
    #[output]
    best: i64,
    /// The grade of that play.
    #[output]
    best_grade: String,
    /// Whether the play that has just ended beat it.
    #[output]
    new_best: bool,
    /// Whether they have the player's input.
    #[output]
    has_focus: bool,

    /// What the Play action was last given.
    #[state]
    chosen_difficulty: Option<String>,
    #[state]
    was_shown: bool,
    /// Whether they start as soon as the song has loaded.
    #[state]
    starting: bool,
    #[state]
    run: Option<Run>,
    /// Each key, button and finger that is down, with its lane.
    #[state]
    held: Vec<(u64, usize)>,
    /// Each message that waits for a pause to end, with its number and its time.
    #[state]
    unsent: Vec<(String, Option<i64>, GameTime)>,
    #[state]
    feedback: feedback::Feedback,
    #[cache]
    loaded: Loaded,
    #[cache]
    skin: skin::Skin,
}

impl Behavior for NoteLanes {
    fn prepare(&mut self, game: &Context<'_>) {
        self.load(game);
        self.load_skin(game);
        self.report(game);
        self.describe_timeline(game);
    }

    fn step(&mut self, game: &Context<'_>) {
        self.has_focus = game.has_input(self.controllable);
        self.play(game);
        self.send_unless_paused(game);
    }

    fn act(&mut self, action: LanesAction, argument: &Value, game: &Context<'_>) {
        match action {
            LanesAction::Start => self.starting = true,
            LanesAction::Stop => self.stop(game),
            LanesAction::Play => {
                let given = Some(argument.to_string().trim().to_owned()).filter(|difficulty| !difficulty.is_empty());
                self.chosen_difficulty = given.or(self.chosen_difficulty.take());
                self.load(game);
                self.report_difficulty(game);
                self.starting = true;
            }
            LanesAction::Focus => game.set_flag(game.entity(), Flag::FOCUS, true, game.now()),
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.draw_lanes(canvas);
    }

    fn plan(&self, planner: &Planner<'_>) {
        self.plan_presses(planner);
    }
}
