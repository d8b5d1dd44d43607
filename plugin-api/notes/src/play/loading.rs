//! Finding the song, the chart and the tempo.

use beatwright_plugin::network::Scoring;
use beatwright_plugin::time::SongTime;
use beatwright_plugin::{Availability, Context, FileStatus, SoundStatus, Tempo, chart_name, table_name};
use serde::{Deserialize, Serialize};

use super::Play;
use crate::track::{EARLIEST_NOTE, Track};
use crate::{BestKeys, Chart, ChartColumns, Findings, Genre, Rules, title_of};

/// What is to be played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub song: String,
    pub chart: String,
    pub difficulty: String,
}

#[derive(Default)]
pub struct Loaded {
    pub selection: Selection,
    pub sound: SoundStatus,
    pub tempo: Tempo,
    pub track: Track,
    pub genre: Genre,
    pub table: FileStatus,
    pub chart: Chart,
    pub missing_column: Option<&'static str>,
    pub findings: Findings,
    pub scoring: Scoring,
    rules: Rules,
}

fn rules(genre: &Genre, song: SoundStatus) -> Rules {
    Rules {
        lanes: genre.lanes.len(),
        kinds: genre.kinds.clone(),
        grids: genre.grids.clone(),
        earliest: EARLIEST_NOTE,
        song_end: (song.availability == Availability::READY).then_some(SongTime(song.length)),
        fairness: genre.check_fairness,
    }
}

/// Those that are offered: a chart with a new one in every row is cut short.
pub fn listed_difficulties(chart: &Chart) -> Vec<&str> {
    const MOST_LISTED: usize = 20;
    chart.difficulties().into_iter().take(MOST_LISTED).collect()
}

fn saved_text(key: &str, game: &Context<'_>) -> Option<String> {
    (!key.is_empty()).then(|| game.saved(key).to_string()).filter(|value| !value.is_empty())
}

impl Play {
    /// The name or path of the chart that a genre with this suffix plays, by the settings and the save data. It needs
    /// no [`Self::prepare`], so a [`Genre`] can depend on what the chart holds.
    pub fn chart_for(&self, chart_suffix: &str, game: &Context<'_>) -> String {
        self.select(chart_suffix, game).chart
    }

    /// Where the best score is kept, if it is.
    pub(super) fn best_keys(&self) -> Option<BestKeys> {
        BestKeys::new(&self.save_best_as, table_name(&self.loaded.selection.chart), &self.playing)
    }

    fn select(&self, chart_suffix: &str, game: &Context<'_>) -> Selection {
        if let Some([song, chart, difficulty]) =
            game.called_song().and_then(|song| <[_; 3]>::try_from(song.choice).ok())
        {
            return Selection { song, chart, difficulty };
        }
        let saved = |key: &str| saved_text(key, game);
        // A menu may keep another of the song's charts with it.
        let saved_chart = saved(&format!("{}.Chart", self.saved_song)).unwrap_or_default();
        let (song, chart) = match saved(&self.saved_song) {
            Some(song) if saved_chart.starts_with(title_of(&song)) => (song, saved_chart.as_str()),
            Some(song) => (song, ""),
            None => (self.song.clone(), self.chart.as_str()),
        };
        let chart = if chart.is_empty() { chart_name(title_of(&song), chart_suffix) } else { chart.into() };
        let difficulty = self.picked_difficulty(game).unwrap_or_else(|| self.difficulty.trim().into());
        Selection { song, chart, difficulty }
    }

    /// The difficulty that the player has picked in a menu, if any.
    fn picked_difficulty(&self, game: &Context<'_>) -> Option<String> {
        self.chosen_difficulty.clone().or_else(|| saved_text(&self.saved_difficulty, game))
    }

    pub(super) fn load(&mut self, genre: Genre, game: &Context<'_>) {
        let mut selection = self.select(&genre.chart_suffix, game);
        let as_a_guest =
            game.called_song().filter(|_| !self.same_difficulty).and_then(|_| self.picked_difficulty(game));
        let (song, chart) = (&selection.song, &selection.chart);
        let sound = game.load_sound("song", song);
        let (rules, lane_count, loaded) = (rules(&genre, sound), genre.lanes.len(), &mut self.loaded);
        let (table, tempo) = (game.table(chart), game.tempo(self.clock, song, chart));
        let is_new_table = (table, chart) != (loaded.table, &loaded.selection.chart);
        if is_new_table {
            // Freed first, so that the new notes can take the same memory.
            loaded.chart = Chart::default();
            let columns = ChartColumns::fetch(|column| game.table_cells(chart, column));
            loaded.missing_column =
                columns.as_ref().err().copied().filter(|_| table.availability == Availability::READY);
            loaded.chart = Chart::read(&columns.unwrap_or_default());
        }
        // The host may have called a chart that lacks it.
        let own = as_a_guest.and_then(|own| loaded.chart.spelling_of(&own));
        if let Some(own) = own.filter(|own| listed_difficulties(&loaded.chart).contains(own)) {
            selection.difficulty = own.into();
        }
        let difficulty = &selection.difficulty;
        if is_new_table || tempo != loaded.tempo || rules != loaded.rules {
            loaded.findings = loaded.chart.check(&rules, &tempo.map);
        }
        let has_other_notes = is_new_table
            || selection != loaded.selection
            || lane_count != loaded.track.lanes.len()
            || genre.kinds != loaded.genre.kinds;
        if has_other_notes || tempo != loaded.tempo {
            let track = Track::new(&loaded.chart, difficulty, &genre, &tempo.map);
            // Without an old track the component has just been rebuilt, and the chart has not changed at all.
            if let Some(run) = self.run.as_mut().filter(|_| !loaded.track.lanes.is_empty()) {
                match has_other_notes {
                    true => run.judge.follow_edit(&loaded.track, &track),
                    false => run.judge.follow_tempo(&loaded.track, &track),
                }
            }
            loaded.track = track;
            self.playing = loaded.chart.spelling_of(difficulty).unwrap_or(difficulty).into();
        }
        let name = table_name(chart);
        self.title = name.strip_suffix(&format!(" {}", genre.chart_suffix)).unwrap_or(name).into();
        self.notes = loaded.track.note_count() as i64;
        self.held.retain(|(_, lane)| *lane < lane_count);
        (loaded.sound, loaded.table, loaded.tempo, loaded.rules) = (sound, table, tempo, rules);
        (loaded.selection, loaded.genre) = (selection, genre);
        self.loaded.scoring = self.scoring();
        self.best = self.best_keys().and_then(|keys| game.saved(&keys.score).integer()).unwrap_or(0);
        self.best_grade = self.best_keys().map(|keys| game.saved(&keys.grade).to_string()).unwrap_or_default();
    }
}
