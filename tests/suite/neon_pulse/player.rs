//! Someone who plays the game by what is on the screen, one thing after another.

use std::sync::Arc;

use beatwright_chart::{ChartView, Columns};
use beatwright_plugin::{Value, Vec2, vec2};
use beatwright_project::{Files, InlineJobs, MemoryFiles, SaveData};
use beatwright_table::{Sheet, Table};
use beatwright_tests::simulation::{Simulation, files_of};

/// How long a key or a finger stays down for a tap, in seconds.
const TAP: f64 = 0.05;
/// A little longer than a Song Select's Delay and a panel's Settle Time.
const SETTLING: f64 = 0.7;

/// What presses the four lanes.
#[derive(Clone, Copy)]
pub enum Hands {
    Controls([&'static str; 4]),
    Fingers,
}

pub const KEYS: Hands = Hands::Controls(["D", "F", "J", "K"]);

pub struct Player {
    pub game: Simulation,
    /// Where the save data is written.
    disk: Arc<MemoryFiles>,
    now: f64,
}

impl Player {
    /// At the title of the template, with nothing saved.
    pub fn new() -> Self {
        Self::of(files_of("rhythm", &[]))
    }

    pub fn of(project: Arc<MemoryFiles>) -> Self {
        Self::start(project, Arc::default())
    }

    fn start(project: Arc<MemoryFiles>, disk: Arc<MemoryFiles>) -> Self {
        let mut game = Simulation::new(project, &[]);
        game.saves = SaveData::open(disk.clone(), Arc::new(InlineJobs), "saves");
        let mut player = Self { game, disk, now: 0.0 };
        player.settle();
        player
    }

    /// Starts the game again with nothing but its files.
    pub fn restart(self) -> Self {
        self.game.saves.flush();
        Self::start(self.game.files, self.disk)
    }

    pub fn resize(&mut self, [width, height]: [f32; 2]) {
        self.game.playback.game.set_view(vec2(width, height));
        self.wait(0.1);
    }

    pub fn wait(&mut self, seconds: f64) {
        self.now += seconds;
        self.game.run_until(self.now);
    }

    pub fn settle(&mut self) {
        self.wait(SETTLING);
    }

    /// Taps keys or a controller's buttons in turn, and waits for what the last one does.
    pub fn press(&mut self, controls: &[&str]) {
        for control in controls {
            self.game.press(control, self.now + 0.01, self.now + TAP);
            self.wait(0.15);
        }
        self.settle();
    }

    /// Taps a control so many times from now on, so many seconds apart.
    pub fn tap_along(&mut self, control: &str, times: usize, apart: f64) {
        for _ in 0..times {
            self.game.press(control, self.now + 0.001, self.now + TAP);
            self.wait(apart);
        }
    }

    /// Where each text or image whose words or path pass a test is in the window, from back to front.
    pub fn places(&mut self, wanted: impl Fn(&str) -> bool) -> Vec<Vec2> {
        let list = self.game.draw();
        list.items.iter().filter(|item| wanted(list.text_of(item))).map(|item| item.transform.origin).collect()
    }

    pub fn is_in_window(&self, place: Vec2) -> bool {
        let window = self.game.playback.game.view_size();
        place.x.abs() < window.x / 2.0 && place.y.abs() < window.y / 2.0
    }

    /// Taps the front-most of these words or images with a finger, and waits for what that does.
    #[track_caller]
    pub fn touch(&mut self, shown: &str) {
        let Some(place) = self.places(|text| text == shown).pop() else { panic!("{shown} is not on the screen") };
        assert!(self.is_in_window(place), "{shown} is outside the window");
        self.game.touch(1, place, self.now + 0.01, self.now + TAP);
        self.settle();
    }

    /// Plays all of the song that has just started but its first `skipped` notes, and waits for the results.
    pub fn play_song(&mut self, hands: Hands, skipped: usize) {
        let chart = self.game.files.read(&format!("Tables/{}.table", self.says("Note Lanes", "Title"))).unwrap();
        let table = Table::parse(str::from_utf8(&chart).unwrap()).unwrap();
        let chart = ChartView::read(&Arc::new(Sheet::evaluate(Arc::new(table), &mut |_| None)), &Columns::default());
        let start = self.now - self.game.number("Note Lanes", "Song Time");
        let beat = 60.0 / self.game.number("Note Lanes", "Current Tempo");
        let pads = self.places(|path| path.ends_with(" Pad.svg"));
        assert!(pads.len() == 4 && pads.iter().all(|&pad| self.is_in_window(pad)));
        let mut last = self.now;
        for note in chart.notes_in(chart.difficulty(&self.says("Note Lanes", "Playing"))).skip(skipped) {
            let (note, lane) = (note.placed, note.placed.lane as usize - 1);
            let (down, up) = (start + note.beat.to_f64() * beat, start + note.end().to_f64() * beat + TAP);
            match hands {
                Hands::Controls(controls) => self.game.press(controls[lane], down, up),
                Hands::Fingers => self.game.touch(1 + lane as u32, pads[lane], down, up),
            }
            last = last.max(up);
        }
        self.wait(last - self.now);
        while self.open_panels().is_empty() {
            assert!(self.now < last + 20.0, "the results never came");
            self.wait(0.5);
        }
        self.settle();
    }

    pub fn scene(&self) -> &str {
        self.game.playback.game.scene().name()
    }

    pub fn says(&self, entity: &str, output: &str) -> String {
        self.game.output(entity, output).to_string()
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.game.texts().iter().any(|text| text == words)
    }

    /// What the card with this name says, as title, mood and grade.
    pub fn card(&mut self, name: &str) -> Vec<String> {
        let (list, game) = (self.game.draw(), &self.game.playback.game);
        let entities = &game.scene().entities;
        let is_on_card = |position: usize| entities[position].parent.is_some_and(|card| entities[card].name == name);
        let items = list.items.iter().filter(|item| game.position_of(item.entity).is_some_and(is_on_card));
        let texts = items.map(|item| list.text_of(item)).filter(|text| !text.is_empty() && !text.ends_with(".svg"));
        let mut texts: Vec<_> = texts.map(String::from).collect();
        // A glow is the same words once more.
        texts.dedup();
        texts
    }

    pub fn open_panels(&self) -> Vec<&str> {
        let game = &self.game.playback.game;
        let names = game.scene().entities.iter().map(|entity| entity.name.as_str());
        names.filter(|name| game.output(name, "Is Open") == Some(&Value::Bool(true))).collect()
    }
}
