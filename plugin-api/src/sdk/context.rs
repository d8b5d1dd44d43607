//! What a component can do to the game.

mod files;
mod network;
mod settings;
mod voices;

use std::ops::Deref;

pub use settings::SettingHandle;

use beatwright_time::{GameTime, Micros, SongTime};

use crate::{
    Availability, Cell, Cue, EntityId, Field, FileStatus, Flag, InputEvent, Message, Scope, Severity, SoundStatus,
    Tempo, Value, Vec2, Voice,
};

/// The game, as a component sees it while preparing, stepping or acting.
pub struct Context<'a>(Scope<'a>);

impl<'a> Deref for Context<'a> {
    type Target = Scope<'a>;
    fn deref(&self) -> &Scope<'a> {
        &self.0
    }
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(scope: Scope<'a>) -> Self {
        Self(scope)
    }

    /// This step's input, in time order. An entity that is not listening gets only releases, so that no key sticks.
    pub fn inputs(&self) -> impl Iterator<Item = &'a InputEvent> + use<'a> {
        let listening = self.standing().listening;
        self.frame.inputs.iter().filter(move |input| listening || input.is_release())
    }

    /// All of this step's input, whether or not this entity listens: for a closed panel, say, that a key opens.
    pub fn all_inputs(&self) -> &'a [InputEvent] {
        self.frame.inputs
    }

    /// The messages of one name that have arrived since the last step, from one entity or, with none, from any.
    pub fn messages<'n>(&self, name: &'n str, from: EntityId) -> impl Iterator<Item = &'a Message> + use<'a, 'n> {
        self.frame.messages.iter().filter(move |message| message.name == name && message.from == from.or(message.from))
    }

    /// Every message that has arrived since the last step, in the order sent.
    pub fn all_messages(&self) -> &'a [Message] {
        self.frame.messages
    }

    /// Sends a message whose cause happened at `time`. One without a name is not sent.
    pub fn send(&self, name: &str, data: impl Into<Value>, time: GameTime) {
        self.host.send(self.entity(), name, &data.into(), time);
    }

    /// Has an entity do an action, once this call is over.
    pub fn call(&self, entity: EntityId, action: &str, argument: &Value) {
        self.host.call(self.entity(), entity, action, argument);
    }

    /// Switches a flag on any entity, once this call is over. If that pauses the music, it stands still from `time`.
    /// One that a component switches on for its own entity goes off if that component is removed or breaks down.
    pub fn set_flag(&self, entity: EntityId, flag: Flag, on: bool, time: GameTime) {
        self.host.set_flag(entity, flag, on, time);
    }

    /// Tells the designer about a setting, by its key. The report stands until the component is next prepared.
    pub fn report(&self, severity: Severity, setting: &str, text: &str) {
        self.host.report(self.entity(), severity, setting, text);
    }

    /// As [`Self::report`], about a table's row. The host adds the file, the line and the row's name.
    pub fn report_row(&self, severity: Severity, table: &str, row: usize, text: &str) {
        self.host.report_row(self.entity(), severity, table, row as u32, text);
    }

    /// Adds a line to the editor's Output and to the run's report. It is ignored while preparing.
    pub fn log(&self, text: &str) {
        self.host.log(self.entity(), text);
    }

    /// Finds a table by its path or its name. See also [`crate::NOTES_OF_TUNE`] and [`crate::CHART_OF_TUNE`].
    pub fn table(&self, name: &str) -> FileStatus {
        self.host.table(name)
    }

    /// The name and the type, such as `number`, of each of a table's columns, or why it cannot be had.
    pub fn table_headings(&self, table: &str) -> Result<Vec<[String; 2]>, String> {
        let answer = self.host.table_headings(table);
        Ok(Vec::from_value(&answer).ok_or_else(|| answer.to_string())?.as_chunks().0.to_vec())
    }

    /// The names of a table's rows.
    pub fn table_row_names(&self, table: &str) -> Vec<String> {
        Vec::from_value(&self.host.table_row_names(table)).unwrap_or_default()
    }

    /// A column's values, one a row, with formulas worked out. A bad cell, which the host reports, is NaN.
    pub fn table_column(&self, table: &str, column: &str) -> Option<Vec<Value>> {
        Some(self.table_cells(table, column)?.into_iter().map(Value::from).collect())
    }

    /// As [`Self::table_column`], with the host's own text in place of copies. This is the one for large tables.
    pub fn table_cells(&self, table: &str, column: &str) -> Option<Vec<Cell<'a>>> {
        self.0.host.table_column(table, column)
    }

    /// One cell of the first row of a name. Empty if there is no such table, row or column.
    pub fn cell(&self, table: &str, row: &str, column: &str) -> Value {
        self.host.cell(table, row, column)
    }

    /// While preparing: gives the texts that the Inspector offers for a setting of the kind `Offered`, by its key.
    pub fn offer(&self, setting: &str, options: &[String]) {
        let options: Vec<_> = options.iter().map(|option| option.as_str().into()).collect();
        self.host.offer(self.entity(), setting, &options);
    }

    /// Loads the font that a setting names, reports it if it cannot be had, and says whether it is ready. An empty path
    /// is the built-in font, which also stands in for any that is not ready.
    pub fn load_font(&self, setting: &str, path: &str) -> bool {
        self.font_status(path).inspect_err(|cause| self.report(Severity::ERROR, setting, cause)).unwrap_or(false)
    }

    /// Whether the project has a sound. Unlike [`Self::load_sound`], it decodes nothing.
    pub fn has_sound(&self, path: &str) -> bool {
        self.host.has_sound(path)
    }

    /// Loads the image that a setting names, reports it if it cannot be had, and gives its size in pixels once it can.
    pub fn load_image(&self, setting: &str, path: &str) -> Option<Vec2> {
        self.image_size(path).inspect_err(|cause| self.report(Severity::ERROR, setting, cause)).ok()?
    }

    /// Loads the sound that a setting names, if any, and reports it if it is missing.
    pub fn load_sound(&self, setting: &str, path: &str) -> SoundStatus {
        if path.is_empty() {
            return SoundStatus::default();
        }
        let status = self.host.load_sound(path);
        if status.availability == Availability::MISSING {
            self.report(Severity::ERROR, setting, &format!("{path} is not in the project"));
        }
        status
    }

    /// Plays a loaded sound once, at the player's effects volume. An empty path plays nothing.
    pub fn play_sound(&self, path: &str, cue: Cue) -> Voice {
        self.host.play_sound(path, cue)
    }

    /// Ends any sound or voice as soon as it can, or keeps it from starting.
    pub fn stop_sound(&self, voice: Voice) {
        self.host.stop_sound(voice);
    }

    /// Replaces the music with a loaded song, or with the metronome if `song` is empty. The rest is as for [`Self::tempo`].
    pub fn play_music(&self, song: &str, chart: &str, clock: EntityId, cue: Cue) {
        self.host.play_music(self.entity(), song, chart, clock, cue);
    }

    /// Replaces the music with a loaded song that goes back to the cue's position at its end, and the count with it. If
    /// that is what is playing already, also from the scene before, it carries on as this entity's, at the cue's volume.
    pub fn loop_music(&self, song: &str, clock: EntityId, cue: Cue) {
        self.host.loop_music(self.entity(), song, clock, cue);
    }

    /// Replaces the music with a click track of its own tempo, which clocks then count.
    pub fn play_metronome(&self, tempo: f64, beats_per_bar: u32, cue: Cue) {
        self.host.play_metronome(self.entity(), tempo, beats_per_bar, cue);
    }

    /// Changes the volume that the music was started with.
    pub fn set_music_volume(&self, volume: f32) {
        self.host.set_music_volume(volume);
    }

    /// Holds the music where it was as this step began, until a moment: time for a count-in.
    pub fn delay_music(&self, until: GameTime) {
        self.host.delay_music(until);
    }

    /// Ends the music.
    pub fn stop_music(&self) {
        self.host.stop_music();
    }

    /// The first that exists of: the tempo map beside the chart, the one beside the song, the song's own, and the Beat
    /// Clock's settings. With no `clock`, that is this entity's or else the scene's first. With no song, it is the music's.
    /// Ask while preparing, and keep it as a cache.
    pub fn tempo(&self, clock: EntityId, song: &str, chart: &str) -> Tempo {
        let json = self.host.tempo(self.entity(), clock, song, chart);
        json.text().and_then(|json| serde_json::from_str(json).ok()).expect("the host gives a tempo as JSON")
    }

    /// A value from the save data, or empty.
    pub fn saved(&self, key: &str) -> Value {
        self.host.saved(key)
    }

    /// Keeps a truth, a number or text in the save data.
    pub fn save(&self, key: &str, value: impl Into<Value>) {
        self.host.save(key, &value.into());
    }

    /// Changes and keeps one of the player's settings.
    pub fn set_player_setting(&self, name: &str, value: f64) {
        self.host.set_player_setting(name, value);
    }

    /// While preparing: tells the Chart panel and `check` which chart this component plays, and how.
    pub fn describe_timeline(&self, timeline: &crate::Timeline) {
        if let Ok(json) = serde_json::to_string(timeline) {
            self.host.describe_timeline(self.entity(), &json);
        }
    }

    /// Tells the Chart panel how late the note at a position and in a lane, from 1, was pressed, if it was.
    pub fn mark_note(&self, position: SongTime, lane: u32, error: Option<Micros>) {
        self.host.mark_note(position, lane, &error.map_or(Value::Empty, |error| error.0.into()));
    }

    /// Tells the Timing panel and hit-error bars how late a judged press was: negative if early.
    pub fn record_timing(&self, time: GameTime, error: Micros) {
        self.host.record_timing(time, error);
    }
}

/// Takes a component's presses for autoplay.
pub struct Planner<'a>(Scope<'a>);

impl<'a> Deref for Planner<'a> {
    type Target = Scope<'a>;
    fn deref(&self) -> &Scope<'a> {
        &self.0
    }
}

impl<'a> Planner<'a> {
    pub(crate) fn new(scope: Scope<'a>) -> Self {
        Self(scope)
    }

    /// Adds an event to the coming step's input. Its time is at most [`crate::Times::input_until`], and its source is
    /// below 2^32, where no device's is.
    pub fn input(&self, event: &InputEvent) {
        self.host.plan_input(event);
    }
}
