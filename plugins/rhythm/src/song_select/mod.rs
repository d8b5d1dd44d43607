//! Song Select: the declaration. The modules beside it list the songs, listen, place the cards and play the preview.

mod cards;
mod listening;
mod preview;
mod songs;

use beatwright_plugin::{
    Behavior, ByName, Canvas, Choice, Color, Component, Context, Cue, EntityId, HeldDirection, STEPS_PER_SECOND,
    Severity, Value, Vec2, vec2,
};

/// What a song select can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum SelectAction {
    /// Picks out the next song.
    Next,
    /// Picks out the song before.
    Previous,
    /// Picks the next difficulty.
    NextDifficulty,
    /// Picks the difficulty before.
    PreviousDifficulty,
    /// Plays the song that is picked out.
    Play,
    /// Picks out the song whose title it is given, and plays it.
    Pick,
}

/// Lets the player pick a song and a difficulty, keeps both, and goes to the scene that plays them.
#[derive(Component)]
#[component(stage = Menu, actions = SelectAction)]
pub struct SongSelect {
    /// The songs. Each one's chart is the table named like it, and its card is this entity's child in the same place.
    #[setting(kind = Sound, group = "Songs")]
    songs: Vec<String>,
    /// A row a song: another of its charts, such as Song [7K], which is offered at its own difficulties. Empty is as above.
    #[setting(kind = Table)]
    charts: Vec<String>,
    /// What follows a song's title in the name of its chart, for a genre that has one, such as Taiko.
    #[setting]
    chart_suffix: String,
    /// What left and right pick from.
    #[setting(default = ["Easy", "Normal", "Hard"].map(String::from).into(), kind = Offered)]
    difficulties: Vec<String>,
    /// Where in the save data it keeps the song. Give the lanes' Saved Song the same.
    #[setting(default = "Song")]
    save_as: String,
    /// Where in the save data it keeps the difficulty. Give the lanes' Saved Difficulty the same.
    #[setting(default = "Difficulty")]
    save_difficulty_as: String,
    /// Where it finds the best scores: the lanes' Save Best As.
    #[setting(default = "Best")]
    best_from: String,
    /// The grade that it gives for a song with no best yet.
    #[setting]
    no_grade: String,

    /// The column of a chart that says when a note is. Only a genre with columns of its own needs these changed.
    #[setting(default = "Beat", group = "Columns")]
    beat_column: String,
    /// The column that says which lane it is in.
    #[setting(default = "Lane")]
    lane_column: String,
    /// The column that says which difficulties it is in.
    #[setting(default = "Difficulty")]
    difficulty_column: String,

    /// The scene that plays the song. Empty stays in this one.
    #[setting(kind = Scene, group = "Leaving")]
    scene: String,
    /// How long it waits before it goes there, while its Pick Sound plays.
    #[setting(default = 0.5, min = 0, max = 10, unit = "s")]
    delay: f64,
    /// Sent with the song's title as a song is played, before the Delay.
    #[setting(kind = SentMessage)]
    pick_message: String,
    /// The scene that the Back input action goes to.
    #[setting(kind = Scene)]
    back: String,
    /// The input actions that play the song.
    #[setting(default = ["Jump", "Interact"].map(String::from).into(), kind = InputAction)]
    play_actions: Vec<String>,

    /// The entity that glides to the card that is picked out.
    #[setting(group = "Cards")]
    cursor: EntityId,
    /// The width and height, around a card's position, that a click or a tap picks it by.
    #[setting(default = vec2(7.0, 1.4))]
    card_size: Vec2,
    /// With more cards than this the list scrolls, and the rest are hidden. 0 shows them all.
    #[setting(max = 1000)]
    cards_in_view: u32,

    /// The song that is picked out plays, over and over. Give the scene no Background Music.
    #[setting(default = true, group = "Sound")]
    preview: bool,
    /// Where in each song the preview starts. One that is shorter starts at its top.
    #[setting(min = 0, max = 3600, unit = "s")]
    preview_from: f64,
    /// How loud the preview is, on top of the player's music volume.
    #[setting(default = 0.8, min = 0, max = 2)]
    preview_volume: f32,
    /// Played as the song or the difficulty changes.
    #[setting(kind = Sound)]
    move_sound: String,
    /// Played as a song is played.
    #[setting(kind = Sound)]
    pick_sound: String,
    /// Played as the player goes back.
    #[setting(kind = Sound)]
    back_sound: String,

    /// The name of the song that is picked out.
    #[output]
    title: String,
    /// The difficulty that is picked.
    #[output]
    difficulty: String,
    /// How many notes the song has at that difficulty. A hold counts once.
    #[output]
    notes: i64,
    /// The song's best score at that difficulty.
    #[output]
    best: i64,
    /// The grade of that play.
    #[output]
    best_grade: String,
    /// The song's tempo at its first beat.
    #[output(unit = "BPM")]
    tempo: f64,
    /// The song's place in the list, from 1.
    #[output]
    number: i64,
    /// How many songs there are.
    #[output]
    song_count: i64,
    /// Any song's best grade at the difficulty that is picked, by its title: Grade:First Light.
    #[output]
    grade: ByName<String>,
    /// Any song's best score likewise: Best Score:First Light.
    #[output]
    best_score: ByName<i64>,
    /// Whether a song is the one picked out, by its title: Is Picked:First Light.
    #[output]
    is_picked: ByName<bool>,

    /// The song that the player moved to, and its row of Charts. Until they do, it is the one played last.
    #[state]
    moved_to_song: Option<[String; 2]>,
    #[state]
    moved_to_difficulty: Option<String>,
    /// Once a song is played, the steps that are left of the Delay.
    #[state]
    leaving: Option<u32>,
    #[state]
    held: Option<HeldDirection>,
    /// The pointer that went down on a card, and that card's place in the list.
    #[state]
    pointer: Option<(u64, usize)>,
    #[state]
    scroll: cards::Scroll,
    #[state]
    previewing: preview::Preview,
    #[cache]
    list: Vec<songs::Song>,
}

impl SongSelect {
    /// The place of the song that is picked out, from 0.
    fn place(&self) -> usize {
        (self.number - 1).max(0) as usize
    }

    fn move_to(&mut self, place: usize, game: &Context<'_>) {
        if let Some(song) = self.list.get(place).filter(|_| place != self.place()) {
            self.moved_to_song = Some(song.choice());
            self.describe(game);
            game.play_sound(&self.move_sound, Cue::now(1.0));
        }
    }

    fn move_by(&mut self, by: i64, game: &Context<'_>) {
        self.move_to((self.place() as i64 + by).rem_euclid(self.song_count.max(1)) as usize, game);
    }

    fn change_difficulty(&mut self, by: i64, game: &Context<'_>) {
        let offered = self.offered_at(self.place());
        let place = offered.iter().position(|difficulty| difficulty.trim() == self.difficulty);
        if let Some(place) = place.filter(|_| offered.len() > 1) {
            let next = (place as i64 + by).rem_euclid(offered.len() as i64) as usize;
            self.moved_to_difficulty = Some(offered[next].into());
            self.describe(game);
            game.play_sound(&self.move_sound, Cue::now(1.0));
        }
    }

    fn play(&mut self, game: &Context<'_>) {
        let Some(song) = self.list.get(self.place()) else { return };
        for (key, value) in [(&self.save_as, &song.path), (&self.save_difficulty_as, &self.difficulty)] {
            if !key.is_empty() {
                game.save(key, value.as_str());
            }
        }
        let [_, chart] = song.choice();
        if !self.save_as.is_empty() && game.saved(&self.chart_key()).to_string() != chart {
            game.save(&self.chart_key(), chart.as_str());
        }
        game.play_sound(&self.pick_sound, Cue::now(1.0));
        game.send(&self.pick_message, self.title.as_str(), game.now());
        (self.leaving, self.held, self.pointer) = (Some(self.delay_steps()), None, None);
    }

    /// Where the lanes look for the chart that goes with the saved song.
    fn chart_key(&self) -> String {
        format!("{}.Chart", self.save_as)
    }

    fn delay_steps(&self) -> u32 {
        (self.delay * f64::from(STEPS_PER_SECOND)).round() as u32
    }

    fn pick(&mut self, name: &str, game: &Context<'_>) {
        match self.list.iter().find(|song| song.is_named(name)) {
            Some(song) => {
                self.moved_to_song = Some(song.choice());
                self.describe(game);
                self.play(game);
            }
            None => game.report(Severity::ERROR, "songs", &format!("Pick was given \"{name}\", which is none of them")),
        }
    }
}

impl Behavior for SongSelect {
    fn prepare(&mut self, game: &Context<'_>) {
        self.read_charts(game);
        self.describe(game);
        self.report(game);
        self.report_cards(game);
        game.load_sound("move_sound", &self.move_sound);
        game.load_sound("pick_sound", &self.pick_sound);
        game.load_sound("back_sound", &self.back_sound);
    }

    fn step(&mut self, game: &Context<'_>) {
        self.leaving = self.leaving.map(|left| left.saturating_sub(1));
        self.listen(game);
        self.place_cards(game);
        self.play_preview(game);
        if self.leaving.take_if(|left| *left == 0).is_some() && !self.scene.is_empty() {
            game.load_scene(&self.scene);
        }
    }

    fn act(&mut self, action: SelectAction, argument: &Value, game: &Context<'_>) {
        match action {
            _ if self.leaving.is_some() => {}
            SelectAction::Next => self.move_by(1, game),
            SelectAction::Previous => self.move_by(-1, game),
            SelectAction::NextDifficulty => self.change_difficulty(1, game),
            SelectAction::PreviousDifficulty => self.change_difficulty(-1, game),
            SelectAction::Play => self.play(game),
            SelectAction::Pick => self.pick(&argument.to_string(), game),
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        // The card that is played lights up, so that the Delay does not feel like a press that was missed.
        let card = self.cards(canvas).get(self.place()).and_then(|&card| canvas.standing_of(card));
        if let Some((left, card)) = self.leaving.zip(card) {
            let strength = left as f32 / self.delay_steps().max(1) as f32;
            canvas.order = i32::MAX;
            let flash = canvas.rectangle(Vec2::default(), self.card_size, 0.2, Color::WHITE.faded(0.3 * strength));
            (flash.transform, flash.in_world, flash.additive, flash.softness) = (card.transform, true, true, 0.2);
        }
    }
}
