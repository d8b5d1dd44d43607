//! A game tied to an output's clock: starting, pausing, stalls, rewinding and ending.
//!
//! All of those are one move. The game stands at some moment of its own, and its sound is rebuilt so that this moment is
//! the next to be heard.

use std::collections::BTreeMap;
use std::rc::Rc;

use beatwright_audio::Output;
use beatwright_plugin::{DrawList, Vec2};
use beatwright_time::{DeviceTime, GameTime, Micros, Monotonic};

use crate::connection::Connection;
use crate::mixing::Mixing;
use crate::{Deed, Game, Link, Outside, Registry, StepInput, time_of_step};

/// When the game falls further behind its sound than this, the sound goes back to the game, unless others play the
/// song too.
const STALL: Micros = Micros::from_millis(250);

/// What the player has done since the last frame.
#[derive(Clone, Debug, Default)]
pub struct PlayerInput {
    /// In order.
    pub deeds: Vec<(Monotonic, Deed)>,
    /// No later frame will bring anything earlier.
    pub complete_until: Monotonic,
}

impl PlayerInput {
    /// Adds what was typed or pasted in this frame. It has no stamp, and must come before an Enter of the same frame.
    pub fn add_typed(&mut self, text: String) {
        if !text.is_empty() {
            let time = self.deeds.first().map_or(self.complete_until, |(time, _)| *time);
            self.deeds.insert(0, (time, Deed::Typed(text)));
        }
    }
}

/// When a game ends by itself.
#[derive(Clone, Debug, Default)]
pub struct Ending {
    /// Once this message has been sent.
    pub message: Option<String>,
    /// Once it has run this long.
    pub time: Option<GameTime>,
}

/// Where a playback has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The scene's sounds and images are being decoded.
    Loading,
    /// It is running.
    Playing,
    /// It stands still until it is told to go on.
    Paused,
    /// Its ending has come, it has quit, or its replay is over.
    Ended,
}

/// A game, and the state that ties it to an output.
pub struct Playback {
    /// The game.
    pub game: Game,
    /// When it ends.
    pub ending: Ending,
    /// For time that is simulated: it never stalls, and each step takes input up to its own moment, however the steps
    /// fall into frames.
    pub simulated: bool,
    /// For a game that plays itself: it is not told of interruptions, since nobody would close its pause menu.
    pub unattended: bool,
    /// For a game that makes no report and may run for days: its log has only the last step's messages and presses.
    pub forgetful: bool,
    progress: Progress,
    is_replay: bool,
    /// The moment being heard, which is the one to draw.
    now: GameTime,
    /// The output's epoch, while the sound is in step with the game.
    running: Option<u32>,
    mixing: Mixing,
    connection: Connection,
    /// The scene as it looks while it loads.
    preview: Option<Game>,
    waiting: Vec<(GameTime, Deed)>,
    /// The sources that really are down, each with its press, whatever the game believes.
    down: BTreeMap<u64, Deed>,
    messages_seen: usize,
    stalls: u32,
}

impl Playback {
    /// Ready to start once the scene has loaded. A game with steps on record plays them back.
    pub fn new(game: Game) -> Self {
        Self {
            is_replay: game.recorded_steps() > 0,
            game,
            ending: Ending::default(),
            simulated: false,
            unattended: false,
            forgetful: false,
            progress: Progress::Loading,
            now: GameTime::ZERO,
            running: None,
            mixing: Mixing::default(),
            connection: Connection::default(),
            preview: None,
            waiting: Vec::new(),
            down: BTreeMap::new(),
            messages_seen: 0,
            stalls: 0,
        }
    }

    /// Lets the game host and join network games. A replay has its network's news on record, and uses none.
    pub fn use_link(&mut self, link: Box<dyn Link>) {
        self.connection.link = Some(link).filter(|_| !self.is_replay);
    }

    /// Where it has got to.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Whether it plays recorded steps rather than the player's.
    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    /// The moment of the game that is being heard.
    pub fn now(&self) -> GameTime {
        self.now
    }

    /// How often the game has fallen so far behind that the sound went back.
    pub fn stalls(&self) -> u32 {
        self.stalls
    }

    /// For meters: the peak of each sound that steered voices are playing now, by its path.
    pub fn levels(&self) -> BTreeMap<String, f32> {
        self.mixing.levels(&self.game, self.now)
    }

    /// Tells the game the shape of its window, in any unit.
    pub fn set_view(&mut self, size: Vec2) {
        self.preview.iter_mut().chain([&mut self.game]).for_each(|game| game.set_view(size));
    }

    /// Goes on with other plugins, from where it is.
    pub fn use_plugins(&mut self, registry: &Rc<Registry>, outside: &mut Outside<'_>) {
        for game in self.preview.iter_mut().chain([&mut self.game]) {
            game.use_plugins(Rc::clone(registry), outside);
        }
    }

    /// The game as it looks now.
    pub fn draw(&mut self, outside: &mut Outside<'_>) -> &DrawList {
        match &mut self.preview {
            Some(preview) => preview.draw_unstarted(outside),
            None => self.game.draw(self.now, outside),
        }
    }

    /// The game that is on show: the real one, or its preview while it loads.
    pub fn shown(&self) -> &Game {
        self.preview.as_ref().unwrap_or(&self.game)
    }

    /// Starts loading the scene's sounds and images, and says whether that is over.
    pub fn load(&mut self, outside: &mut Outside<'_>) -> bool {
        if self.progress == Progress::Loading {
            let preview = self.preview.get_or_insert_with(|| self.game.rehearsal());
            preview.set_view(self.game.view_size());
            preview.follow(outside);
        }
        !outside.project.is_loading()
    }

    /// Takes the steps that are due, and passes their sound on. Call it once a frame.
    pub fn advance(&mut self, outside: &mut Outside<'_>, output: &mut dyn Output, input: &PlayerInput) {
        for (_, deed) in &input.deeds {
            match deed.source().zip(deed.is_down()) {
                Some((source, true)) => self.down.insert(source, deed.clone()),
                Some((source, false)) => self.down.remove(&source),
                None => None,
            };
        }
        let reading = output.reading();
        if self.progress == Progress::Loading && self.load(outside) && output.is_settled() {
            self.progress = Progress::Playing;
            if let Some(rehearsal) = self.preview.take() {
                self.game.take_jobs_of(rehearsal);
            }
        }
        let heard = self.game_time(reading.heard);
        let others = self.connection.time_of_the_others(&self.game);
        let goes_on_from = others.unwrap_or(self.now);
        match (self.progress, self.running) {
            // A device that is being replaced has no clock yet, so the game waits for the next.
            (Progress::Playing, _) if !output.is_settled() => {}
            (Progress::Playing, None) if !self.mixing.cue_up(&self.game, goes_on_from, outside, output) => {}
            (Progress::Playing, None) => self.go_on(outside, output),
            (Progress::Playing, Some(epoch)) if epoch != reading.epoch => {
                self.waiting.push((self.game.times().input_until, Deed::Interrupted));
                self.go_on(outside, output);
            }
            (Progress::Playing, _) if heard - self.now > STALL && !self.simulated && others.is_none() => {
                self.stalls += 1;
                self.keep_from_stall(input);
                self.go_on(outside, output);
            }
            (Progress::Playing, _) => {
                let stamp = |moment| self.game_time(output.device_time(moment)).max(self.game.times().input_until);
                let deeds: Vec<_> = input.deeds.iter().map(|(moment, deed)| (stamp(*moment), deed.clone())).collect();
                let complete = stamp(input.complete_until);
                self.waiting.extend(deeds);
                let news = self.connection.receive(self.game_time(output.reading().heard));
                self.waiting.extend(news.map(|deed| (complete, deed)));
                let schedulable = self.game_time(reading.schedulable);
                self.catch_up(heard, complete, schedulable, outside);
                self.mixing.follow(&mut self.game, schedulable, outside, output);
            }
            (Progress::Paused, _) if !self.is_replay && self.game.steps() > 0 => self.game.follow(outside),
            _ => {}
        }
        self.connection.send(&mut self.game, outside);
        if self.progress != Progress::Playing {
            self.mixing.silence(output);
        }
    }

    /// The presses belong to time that is taken back, so only menus get them. Text is still typed, and the player still away.
    fn keep_from_stall(&mut self, input: &PlayerInput) {
        let at = self.waiting.iter().map(|(time, _)| *time).fold(self.game.times().input_until, GameTime::max);
        let deeds = input.deeds.iter().map(|(_, deed)| deed.clone());
        let (belated, others): (Vec<_>, Vec<_>) = deeds.partition(|deed| deed.source().is_some());
        let kept = others.into_iter().filter(|deed| matches!(deed, Deed::Typed(_) | Deed::Interrupted));
        let belated = (!belated.is_empty()).then_some(Deed::Belated(belated));
        self.waiting.extend(kept.chain(belated).map(|deed| (at, deed)));
    }

    fn game_time(&self, time: DeviceTime) -> GameTime {
        GameTime(time - self.mixing.origin)
    }

    fn catch_up(&mut self, heard: GameTime, complete: GameTime, schedulable: GameTime, outside: &mut Outside<'_>) {
        self.now = self.now.max(heard.min(self.ending.time.unwrap_or(heard)));
        while self.progress == Progress::Playing && time_of_step(self.game.steps()) <= self.now {
            let moment = time_of_step(self.game.steps());
            // A frame's last step takes all the input there is, so that a press shows as soon as it can.
            let is_last = time_of_step(self.game.steps() + 1) > self.now;
            let input_until = if self.simulated {
                moment
            } else if is_last {
                complete
            } else {
                complete.min(moment)
            };
            let deeds = self.waiting.extract_if(.., |(time, _)| *time <= input_until).collect();
            self.step(StepInput { input_until, schedulable, resumed: false, deeds }, outside);
        }
        if self.ending.time.is_some_and(|end| self.now >= end) {
            self.progress = Progress::Ended;
        }
    }

    fn step(&mut self, mut input: StepInput, outside: &mut Outside<'_>) {
        input.deeds.retain(|(_, deed)| !(self.unattended && *deed == Deed::Interrupted));
        if self.forgetful {
            self.game.forget_logged_past();
            self.messages_seen = 0;
        }
        let stepped = if self.is_replay {
            self.game.step_as_recorded(outside)
        } else {
            self.game.step(outside, input);
            true
        };
        let messages = &self.game.log().messages;
        let mut new = messages.iter().skip(std::mem::replace(&mut self.messages_seen, messages.len()));
        if !stepped || self.game.has_quit() || new.any(|message| Some(&message.name) == self.ending.message.as_ref()) {
            (self.progress, self.now) = (Progress::Ended, self.game.times().now);
        }
    }

    /// One step for which no time passes on the device. Whatever was let go meanwhile is let go in it, and whatever was
    /// pressed is held.
    fn step_in_place(&mut self, resumed: bool, outside: &mut Outside<'_>) {
        let moment = time_of_step(self.game.steps());
        let at =
            self.waiting.iter().map(|(time, _)| *time).fold(moment, GameTime::max).max(self.game.times().input_until);
        let held =
            self.game.hands().releases().cloned().chain(self.waiting.iter().filter_map(|(_, deed)| deed.release()));
        let let_go: Vec<_> =
            held.filter(|release| release.source().is_some_and(|source| !self.down.contains_key(&source))).collect();
        let unknown = self.down.iter().filter(|(source, _)| !self.game.hands().holds(**source));
        let missed = let_go.into_iter().chain(unknown.filter_map(|(_, press)| press.as_held()));
        let deeds = self.waiting.drain(..).chain(missed.map(|deed| (at, deed))).collect();
        self.step(StepInput { input_until: at, schedulable: at, resumed, deeds }, outside);
        self.now = self.game.times().now.max(self.game.times().input_until);
    }

    /// Starts the sound from where the game stands. The step comes first, so that a count-in can hold the music back
    /// before any of it is heard.
    fn go_on(&mut self, outside: &mut Outside<'_>, output: &mut dyn Output) {
        self.step_in_place(self.game.steps() > 0 && !self.game.is_in_shared_song(), outside);
        if let Some(others) = self.connection.time_of_the_others(&self.game) {
            // The steps in between are taken in the next frame, as after any stall in a shared song.
            let reading = output.reading();
            self.now = self.now.max(others + (reading.schedulable - reading.heard));
        }
        self.running = Some(self.mixing.restart(&mut self.game, self.now, outside, output));
    }

    /// Holds the game still.
    pub fn pause(&mut self) {
        if self.progress != Progress::Loading {
            (self.progress, self.running) = (Progress::Paused, None);
        }
    }

    /// Goes on from where the game stands.
    pub fn resume(&mut self) {
        if self.progress == Progress::Paused {
            self.progress = Progress::Playing;
        }
    }

    /// Pauses, and takes one step: the next on record after a rewind, or else a new one.
    pub fn step_once(&mut self, outside: &mut Outside<'_>) {
        if self.is_replay || self.game.steps() < self.game.recorded_steps() {
            self.seek(self.game.steps() + 1, outside);
        } else if self.progress != Progress::Loading {
            self.step_in_place(false, outside);
            self.pause();
        }
    }

    /// Pauses, and goes to where the game was after so many steps.
    pub fn seek(&mut self, steps: usize, outside: &mut Outside<'_>) {
        if self.progress != Progress::Loading && self.game.keeps_steps() {
            self.game.seek(steps, outside);
            self.waiting.clear();
            self.connection.follow_rewind(&self.game);
            (self.now, self.messages_seen) = (self.game.times().now, self.game.log().messages.len());
            self.pause();
        }
    }

    /// Ends its sound for good.
    pub fn finish(&mut self, output: &mut dyn Output) {
        self.mixing.finish(output);
        self.connection.leave();
        (self.progress, self.running) = (Progress::Ended, None);
    }
}
