//! Beat Grid: the declaration. The modules beside this one load, play, score, describe and draw.

mod autoplay;
mod drawing;
pub mod figures;
mod loading;
mod music;
mod playing;
mod scoring;
mod sparks;
mod timeline;

use beatwright_notes::CountIn;
use beatwright_plugin::time::GameTime;
use beatwright_plugin::{
    Behavior, ByName, Canvas, Choice, Color, Component, Context, EntityId, Flag, Planner, Scope, Severity, Value, Vec2,
    vec2,
};

pub use timeline::{BEATS_LANE, timeline_info};

use crate::rules::{Board, Run};

pub const FLOOR_COLOR: Color = Color::hex(0x23263d);
pub const WALL_COLOR: Color = Color::hex(0x555b8f);

/// How wide the window is.
#[derive(Choice, Clone, Copy, Default)]
pub enum Difficulty {
    /// The Easy Window.
    Easy,
    /// The Window.
    #[default]
    Normal,
    /// The Hard Window.
    Hard,
}

/// What a grid can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum GridAction {
    /// Starts the level and its song from the top, and revives the player.
    Start,
    /// Stops the level and its song.
    Stop,
    /// Opens the doors of the kind or for the key that it is given, or else all.
    Unlock,
    /// Gives the player the key that it is given.
    GiveKey,
    /// Takes the keys that genres share.
    Focus,
}

/// A dungeon on tiles. The player moves one tile on a beat, enemies move on every beat, and they hurt between beats.
#[derive(Component)]
// It runs while paused so as to judge the presses made just before.
#[component(actions = GridAction, always)]
pub struct BeatGrid {
    /// The table of its tiles, which the Paint level tool fills.
    #[setting(kind = Table, group = "Level")]
    level: String,
    /// A table that adds kinds of tile, and changes the usual ones.
    #[setting(kind = Table)]
    tiles: String,
    /// The entity that it moves, and whose Health it hurts and heals. Empty is the first with a Grid Player.
    #[setting]
    player: EntityId,
    /// The level starts as soon as this is shown. Off, it waits for the Start action.
    #[setting(default = true)]
    start_on_show: bool,

    /// Its music. Empty keeps time with the music already playing, or else with a metronome.
    #[setting(kind = Sound, group = "Beats")]
    song: String,
    /// How loud the song is, on top of the player's music volume.
    #[setting(default = 1.0, min = 0, max = 2)]
    volume: f32,
    /// The song goes round. Off, the level is lost as it ends.
    #[setting(default = true)]
    loops: bool,
    /// A table of beats, by a Beat or a Seconds column. Empty is the song's name and Beats or, without that, the Beat Clock.
    #[setting(kind = Table)]
    beats: String,
    /// A MIDI file or a JSON array of seconds, to take the beats from in place of a table.
    #[setting(kind = File, extension = "json, mid, midi")]
    beat_file: String,
    /// That file's track, by name or by number from 1. Empty is all of them.
    #[setting]
    track: String,
    /// Has the list's first so many beats of the tempo come round again. 0 plays it once in each time through the song.
    #[setting(min = 0, max = 10000, unit = "beats")]
    repeat_every: f64,
    /// How far apart the beats are when they come from the Beat Clock.
    #[setting(default = 1.0, min = 0.125, max = 64, unit = "beats")]
    clock_every: f64,
    /// Whose Beat Clock gives the tempo of music that has none of its own. Empty is this entity's, or else the scene's first.
    #[setting]
    clock: EntityId,
    /// Played on each beat, to its exact sample. It teaches an uneven rhythm.
    #[setting(kind = Sound)]
    beat_sound: String,
    /// After a pause the song waits this long, with clicks.
    #[setting(default = 3, min = 0, max = 16, unit = "beats")]
    count_in: u32,

    /// A press this close to a beat, early or late, moves the player. Where two windows would overlap they meet halfway.
    #[setting(default = 135.0, min = 1, max = 2000, unit = "ms", group = "Rules")]
    window: f64,
    /// The window on Easy.
    #[setting(default = 195.0, min = 1, max = 2000, unit = "ms")]
    easy_window: f64,
    /// The window on Hard.
    #[setting(default = 90.0, min = 1, max = 2000, unit = "ms")]
    hard_window: f64,
    /// Which of the three windows is used.
    #[setting]
    difficulty: Difficulty,
    /// Where in the save data a menu keeps the difficulty to play, in place of Difficulty.
    #[setting]
    saved_difficulty: String,
    /// The health that a press off the beat costs.
    #[setting(default = 1.0, min = 0)]
    off_beat_cost: f64,
    /// The health that a beat without a press costs. Above 0, it is a Miss as well.
    #[setting(min = 0)]
    skip_cost: f64,
    /// A beat without a press ends the combo.
    #[setting(default = true)]
    skip_ends_combo: bool,
    /// So many beats at the start can be skipped for nothing.
    #[setting(default = 4, min = 0)]
    free_beats: u32,
    /// Moving at an enemy that stays, or that comes at the player, strikes it.
    #[setting(default = true)]
    attacks: bool,

    /// The input action that uses a beat without moving. Up, Down, Left and Right move.
    #[setting(default = "Jump", kind = InputAction, group = "Input")]
    wait_action: String,
    /// A click or a finger near the player moves that way.
    #[setting(default = true)]
    clicks: bool,
    /// It takes the player's input, until something else takes the focus. Without the input, the level stands still.
    #[setting(default = true)]
    controllable: bool,

    #[part]
    score: scoring::Score,

    /// The colour of the floor.
    #[setting(default = FLOOR_COLOR, group = "Look")]
    floor_color: Color,
    /// The colour of the walls.
    #[setting(default = WALL_COLOR)]
    wall_color: Color,
    /// The floor lights up in these by turns, more brightly as the combo grows.
    #[setting(default = [0x8b6dff, 0x2de2ff].map(Color::hex).into())]
    light_colors: Vec<Color>,
    /// An arrow shows where each enemy goes next.
    #[setting(default = true)]
    shows_intent: bool,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

    /// The tile that the player is on.
    #[output]
    player_tile: Vec2,
    /// The way that the player last pressed on a beat, as a step. It is 0, 0 for a wait.
    #[output(default = vec2(1.0, 0.0))]
    heading: Vec2,
    /// How many keys the player holds.
    #[output]
    keys: i64,
    /// How many of each key, by its name.
    #[output]
    keys_of: ByName<i64>,
    /// How many enemies are left that can be struck.
    #[output]
    enemies_left: i64,
    /// Whether the level is under way.
    #[output]
    is_playing: bool,
    /// Where in the song the player is.
    #[output(unit = "s")]
    song_time: f64,
    /// The difficulty being played.
    #[output]
    playing: String,
    /// Its window.
    #[output(unit = "ms")]
    window_in_use: f64,
    /// Where in the song the present beat and the next ones are.
    #[output(unit = "s")]
    coming_beats: Vec<f64>,
    /// Whether the present beat has had its move.
    #[output]
    is_beat_used: bool,
    /// Whether it has the player's input.
    #[output]
    has_focus: bool,
    /// Its Level, in which level events find the IDs of its tiles.
    #[output]
    parts_table: String,

    #[state]
    board: Board,
    #[state]
    run: Option<Run>,
    #[state]
    progress: playing::Progress,
    #[state]
    counting_in: CountIn,
    /// Beat sounds are scheduled up to here.
    #[state]
    sounded_until: GameTime,
    #[state]
    sparks: Vec<sparks::Spark>,
    #[cache]
    loaded: loading::Loaded,
}

impl Behavior for BeatGrid {
    fn prepare(&mut self, game: &Context<'_>) {
        self.load(game);
        self.describe(game);
    }

    fn step(&mut self, game: &Context<'_>) {
        self.play(game);
    }

    fn act(&mut self, action: GridAction, argument: &Value, game: &Context<'_>) {
        match action {
            GridAction::Start => self.progress.is_starting = true,
            GridAction::Stop => self.stop(game),
            GridAction::Unlock => self.unlock(&argument.to_string(), game),
            GridAction::GiveKey => self.board.give_key(&argument.to_string()),
            GridAction::Focus => game.set_flag(game.entity(), Flag::FOCUS, true, game.now()),
        }
        self.publish_board();
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.draw_level(canvas);
    }

    fn plan(&self, planner: &Planner<'_>) {
        self.plan_presses(planner);
    }
}

/// The entity that a Grid setting means: the one that it names, or else the scene's first with a Beat Grid.
pub fn meant_by(setting: EntityId, game: &Context<'_>) -> EntityId {
    let grids = game.entities_with(EntityId::NONE, "Coming Beats");
    if setting != EntityId::NONE && !grids.contains(&setting) {
        game.report(Severity::WARNING, "grid", "that entity has no Beat Grid");
    } else if grids.is_empty() {
        game.report(Severity::WARNING, "grid", "the scene has no Beat Grid");
    }
    setting.or(grids.first().copied().unwrap_or(EntityId::NONE))
}

/// One of a grid's outputs.
pub fn output_of<T: beatwright_plugin::Field + Default>(grid: EntityId, name: &str, scope: &Scope<'_>) -> T {
    T::from_value(&scope.output(grid, name)).unwrap_or_default()
}
