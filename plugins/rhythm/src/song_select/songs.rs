//! The list of songs: their charts, their bests, and what is wrong with them.

use beatwright_notes::{BestKeys, Chart, ChartColumns, title_of};
use beatwright_plugin::{Availability, Context, EntityId, FileStatus, Severity, chart_name, same_name, table_name};

use super::SongSelect;

/// Each difficulty is counted by going through the whole chart, so a chart with a new one in every row is cut short.
const MOST_DIFFICULTIES: usize = 64;

/// Where a song's notes are read from. They are read again when any of it changes.
#[derive(Default, PartialEq)]
struct Source {
    chart: String,
    /// What it is listed as, if its row of Charts names the chart.
    own_title: Option<String>,
    table: FileStatus,
    /// The beat's, the lane's and the difficulty's.
    columns: [String; 3],
}

/// A song, and what its chart has.
#[derive(Default)]
pub struct Song {
    pub path: String,
    source: Source,
    missing_column: Option<String>,
    /// Each difficulty as the chart spells it, with its notes.
    difficulties: Vec<(String, i64)>,
    /// The notes that name no difficulty, and so are in any.
    common_notes: i64,
}

/// As the lanes count: two notes on one beat of a lane are one.
fn count_notes(chart: &Chart, difficulty: &str) -> i64 {
    let mut places: Vec<_> = chart.notes_in(difficulty).map(|note| (note.beat, note.lane)).collect();
    places.dedup();
    places.len() as i64
}

impl Song {
    fn read(path: &str, source: Source, game: &Context<'_>) -> Self {
        let [beat, lane, difficulty] = source.columns.each_ref().map(|column| game.table_cells(&source.chart, column));
        let missing = [&beat, &lane].into_iter().zip(&source.columns).find(|(cells, _)| cells.is_none());
        let missing_column =
            missing.map(|(_, name)| name.clone()).filter(|_| source.table.availability == Availability::READY);
        let [beat, lane, difficulty] = [beat, lane, difficulty].map(Option::unwrap_or_default);
        let chart = Chart::read(&ChartColumns { beat, lane, difficulty, ..ChartColumns::default() });
        let named = chart.difficulties().into_iter().take(MOST_DIFFICULTIES);
        let difficulties = named.map(|name| (name.to_owned(), count_notes(&chart, name))).collect();
        Self { path: path.into(), source, missing_column, difficulties, common_notes: count_notes(&chart, "") }
    }

    fn title(&self) -> &str {
        self.source.own_title.as_deref().unwrap_or(title_of(&self.path))
    }

    /// What is kept of it: its path, and its chart if that is named.
    pub fn choice(&self) -> [String; 2] {
        [self.path.clone(), self.source.own_title.as_ref().map(|_| self.source.chart.clone()).unwrap_or_default()]
    }

    pub fn is_named(&self, name: &str) -> bool {
        same_name(self.title(), name) || self.path == name
    }

    /// A difficulty as the chart spells it, and its notes.
    fn at<'a>(&'a self, difficulty: &'a str) -> (&'a str, i64) {
        let named = self.difficulties.iter().find(|(name, _)| same_name(name, difficulty));
        named.map_or((difficulty, self.common_notes), |(name, notes)| (name, *notes))
    }

    /// What its row in the Inspector says, and how much that matters.
    fn remark(&self, difficulties: &[String], game: &Context<'_>) -> (Severity, String) {
        let Source { chart: title, table, .. } = &self.source;
        let lacking =
            difficulties.iter().find(|difficulty| self.source.own_title.is_none() && self.at(difficulty).1 == 0);
        if self.path.is_empty() {
            (Severity::WARNING, "one row has no song".into())
        } else if !game.has_sound(&self.path) {
            (Severity::ERROR, format!("{} is not in the project", self.path))
        } else if table.availability == Availability::MISSING {
            (Severity::ERROR, format!("{} has no chart; make a table named \"{title}\"", self.path))
        } else if !title.starts_with(title_of(&self.path)) {
            (Severity::ERROR, format!("the name of \"{title}\" has to start with that of its song, {}", self.path))
        } else if let Some(column) = &self.missing_column {
            (Severity::ERROR, format!("the table \"{title}\" has no {column} column"))
        } else if let Some(difficulty) = lacking.filter(|_| table.availability == Availability::READY) {
            (Severity::WARNING, format!("the chart \"{title}\" has no notes at \"{difficulty}\""))
        } else if self.difficulties.is_empty() {
            (Severity::NOTE, format!("Table {title}: {} notes", self.common_notes))
        } else {
            let counts: Vec<_> = self.difficulties.iter().map(|(name, notes)| format!("{name} {notes}")).collect();
            (Severity::NOTE, format!("Table {title}: {} notes", counts.join(", ")))
        }
    }
}

impl SongSelect {
    /// Reads the charts that are new or have changed.
    pub(super) fn read_charts(&mut self, game: &Context<'_>) {
        let mut known = std::mem::take(&mut self.list).into_iter();
        for (row, path) in self.songs.iter().enumerate() {
            let named = self.charts.get(row).filter(|chart| !chart.is_empty());
            let named = named.map(|chart| table_name(chart));
            let chart = named.map_or_else(|| chart_name(title_of(path), &self.chart_suffix), str::to_owned);
            let suffix = format!(" {}", self.chart_suffix);
            let own_title = named.map(|chart| chart.strip_suffix(&suffix).unwrap_or(chart).into());
            let columns = [&self.beat_column, &self.lane_column, &self.difficulty_column].map(String::clone);
            let source = Source { table: game.table(&chart), chart, own_title, columns };
            let unchanged = known.next().filter(|song| (&song.path, &song.source) == (path, &source));
            self.list.push(unchanged.unwrap_or_else(|| Song::read(path, source, game)));
        }
    }

    /// The difficulties to pick from for the song at a place.
    pub(super) fn offered_at(&self, place: usize) -> Vec<&str> {
        match self.list.get(place).filter(|song| song.source.own_title.is_some() && !song.difficulties.is_empty()) {
            Some(song) => song.difficulties.iter().map(|(name, _)| name.as_str()).collect(),
            None => self.difficulties.iter().map(String::as_str).collect(),
        }
    }

    /// Works out which song and difficulty are picked, and every output.
    pub(super) fn describe(&mut self, game: &Context<'_>) {
        let saved = |key: &str| if key.is_empty() { String::new() } else { game.saved(key).to_string() };
        let choice = self.moved_to_song.clone().unwrap_or_else(|| [saved(&self.save_as), saved(&self.chart_key())]);
        let of_song = self.list.iter().enumerate().filter(|(_, song)| song.path == choice[0] && !song.path.is_empty());
        let place = of_song.min_by_key(|(_, song)| song.choice() != choice).map_or(0, |(place, _)| place);
        let wanted = self.moved_to_difficulty.clone().unwrap_or_else(|| saved(&self.save_difficulty_as));
        let offered = self.offered_at(place);
        let difficulty = offered.iter().find(|name| same_name(name, &wanted)).or(offered.first());
        self.difficulty = difficulty.map_or("", |name| name.trim()).into();
        self.song_count = self.list.len() as i64;
        self.number = (place as i64 + 1).min(self.song_count);

        let bests: Vec<_> = self.list.iter().map(|song| self.best_of(song, game)).collect();
        let titles = || self.list.iter().map(|song| song.title().to_owned());
        self.best_score = titles().zip(bests.iter().map(|(score, _)| *score)).collect();
        self.grade = titles().zip(bests.iter().map(|(_, grade)| grade.clone())).collect();
        self.is_picked = titles().zip((0..).map(|other| other == place)).collect();
        (self.best, self.best_grade) = bests.into_iter().nth(place).unwrap_or_default();
        let song = self.list.get(place);
        self.title = song.map_or("", Song::title).into();
        self.notes = song.map_or(0, |song| song.at(&self.difficulty).1);
        self.tempo =
            song.map_or(0.0, |song| game.tempo(EntityId::NONE, &song.path, &song.source.chart).map.tempo_at(0.0));
    }

    fn best_of(&self, song: &Song, game: &Context<'_>) -> (i64, String) {
        let keys = BestKeys::new(&self.best_from, &song.source.chart, song.at(&self.difficulty).0);
        let kept =
            keys.and_then(|keys| Some((game.saved(&keys.score).integer()?, game.saved(&keys.grade).to_string())));
        kept.unwrap_or_else(|| (0, self.no_grade.clone()))
    }

    pub(super) fn report(&self, game: &Context<'_>) {
        if self.list.is_empty() {
            game.report(Severity::WARNING, "songs", "there are no songs to pick from");
        }
        let mut offered = Vec::<String>::new();
        for (place, song) in self.list.iter().enumerate() {
            let is_twin = !song.path.is_empty() && self.list[..place].iter().any(|other| other.is_named(song.title()));
            let (severity, text) = match is_twin {
                true => (Severity::ERROR, format!("two songs are named \"{}\", and would share a chart", song.title())),
                false => song.remark(&self.difficulties, game),
            };
            game.report(severity, "songs", &text);
            for (name, _) in song.difficulties.iter().filter(|_| song.source.own_title.is_none()) {
                if !offered.iter().any(|known| same_name(known, name)) {
                    offered.push(name.clone());
                }
            }
        }
        game.offer("difficulties", &offered);
        let names = &self.difficulties;
        if names.is_empty() && !offered.is_empty() {
            game.report(
                Severity::WARNING,
                "difficulties",
                &format!("it has none; the charts have {}", offered.join(", ")),
            );
        }
        if let Some(twin) = (1..names.len()).find(|&at| names[..at].iter().any(|other| same_name(other, &names[at]))) {
            game.report(Severity::WARNING, "difficulties", &format!("\"{}\" is there twice", names[twin]));
        }
        if self.scene.is_empty() && self.pick_message.is_empty() {
            game.report(Severity::NOTE, "scene", "Without a scene, playing a song only keeps it in the save data");
        }
    }
}
