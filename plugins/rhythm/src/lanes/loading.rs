//! Finding the lanes' song, chart and tempo, and saying what is wrong with them.

use beatwright_notes::{Chart, ChartColumns, Findings, Rules, Windows};
use beatwright_plugin::time::{Micros, SongTime};
use beatwright_plugin::{Availability, Context, EntityId, Severity, SoundStatus, TableStatus, Tempo, Value};
use serde::{Deserialize, Serialize};

use super::NoteLanes;
use super::track::{EARLIEST_NOTE, Track};
use crate::bests::{BestKeys, title_of};

const MOST_DIFFICULTIES_LISTED: usize = 20;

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
    table: TableStatus,
    chart: Chart,
    missing_column: Option<&'static str>,
    rules: Rules,
    findings: Findings,
}

impl NoteLanes {
    pub(super) fn lane_count(&self) -> usize {
        self.lanes as usize
    }

    pub(super) fn windows(&self) -> Windows {
        let windows = [self.perfect_window, self.great_window, self.good_window, self.miss_window];
        let [perfect, great, good, miss] = windows.map(Micros::from_millis_f64);
        Windows { perfect, great, good, miss }
    }

    /// Where the best score is kept, if it is.
    pub(super) fn best_keys(&self) -> Option<BestKeys> {
        BestKeys::new(&self.save_best_as, &self.title, &self.playing)
    }

    fn select(&self, game: &Context<'_>) -> Selection {
        let saved =
            |key: &str| (!key.is_empty()).then(|| game.saved(key).to_string()).filter(|value| !value.is_empty());
        let (song, chart) = match saved(&self.saved_song) {
            Some(song) => (song, ""),
            None => (self.song.clone(), self.chart.as_str()),
        };
        let chart = if chart.is_empty() { title_of(&song) } else { chart }.to_owned();
        let difficulty = self.chosen_difficulty.clone().or_else(|| saved(&self.saved_difficulty));
        Selection { song, chart, difficulty: difficulty.unwrap_or_else(|| self.difficulty.trim().into()) }
    }

    fn rules(&self, song: SoundStatus) -> Rules {
        Rules {
            lanes: self.lane_count(),
            grids: self.grids.clone(),
            earliest: EARLIEST_NOTE,
            song_end: (song.availability == Availability::READY).then_some(SongTime(song.length)),
            fairness: self.check_fairness,
        }
    }

    pub(super) fn load(&mut self, game: &Context<'_>) {
        let selection = self.select(game);
        let Selection { song, chart, difficulty } = &selection;
        let sound = game.load_sound("song", song);
        let (rules, lane_count, loaded) = (self.rules(sound), self.lane_count(), &mut self.loaded);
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
        if is_new_table || tempo != loaded.tempo || rules != loaded.rules {
            loaded.findings = loaded.chart.check(&rules, &tempo.map);
        }
        if is_new_table
            || selection != loaded.selection
            || tempo != loaded.tempo
            || lane_count != loaded.track.lanes.len()
        {
            let track = Track::new(&loaded.chart, difficulty, lane_count, &tempo.map);
            // Without an old track they have just been rebuilt, and the chart has not changed at all.
            if let Some(run) = self.run.as_mut().filter(|_| !loaded.track.lanes.is_empty()) {
                match is_new_table || selection != loaded.selection || lane_count != loaded.track.lanes.len() {
                    true => run.judge.follow_edit(&loaded.track, &track),
                    false => run.judge.follow_tempo(&loaded.track, &track),
                }
            }
            loaded.track = track;
            self.playing = loaded.chart.spelling_of(difficulty).unwrap_or(difficulty).into();
        }
        self.title = if chart.to_lowercase().ends_with(".table") { title_of(chart) } else { chart }.into();
        self.notes = loaded.track.note_count() as i64;
        self.held.retain(|(_, lane)| *lane < lane_count);
        (loaded.sound, loaded.table, loaded.tempo, loaded.rules) = (sound, table, tempo, rules);
        loaded.selection = selection;
        self.best = self.best_keys().and_then(|keys| game.saved(&keys.score).integer()).unwrap_or(0);
        self.best_grade = self.best_keys().map(|keys| game.saved(&keys.grade).to_string()).unwrap_or_default();
    }

    pub(super) fn report(&self, game: &Context<'_>) {
        game.load_sound("hit_sound", &self.hit_sound);
        game.load_sound("miss_sound", &self.miss_sound);
        let Tempo { map, source } = &self.loaded.tempo;
        game.report(Severity::NOTE, "clock", &format!("In use: {} BPM, from {source}", map.tempo_at(0.0)));
        if self.clock != EntityId::NONE && game.output(self.clock, "Beats") == Value::Empty {
            game.report(Severity::WARNING, "clock", "that entity has no Beat Clock");
        }
        self.report_chart(game);
        let difficulties = self.loaded.chart.difficulties().into_iter().take(MOST_DIFFICULTIES_LISTED);
        game.offer("difficulty", &difficulties.map(String::from).collect::<Vec<_>>());
        self.report_difficulty(game);
        self.report_unbound_lanes(game);
        let Windows { perfect, great, good, miss } = self.windows();
        let order = [(perfect, great, "great_window"), (great, good, "good_window"), (good, miss, "miss_window")];
        if let Some((.., setting)) = order.into_iter().find(|(inner, outer, _)| inner > outer) {
            game.report(Severity::WARNING, setting, "it is narrower than the window before it");
        }
    }

    fn report_chart(&self, game: &Context<'_>) {
        let Loaded { selection: Selection { chart: name, .. }, table, missing_column, findings, .. } = &self.loaded;
        if name.is_empty() {
            // A menu may supply the song, so its absence is then no mistake.
            let severity = if self.saved_song.is_empty() { Severity::WARNING } else { Severity::NOTE };
            game.report(severity, "chart", "there are no notes to play; pick a Song or a Chart");
        } else if table.availability == Availability::MISSING {
            game.report(
                Severity::ERROR,
                "chart",
                &format!("the project has no table \"{name}\" to take the notes from"),
            );
        } else if let Some(column) = missing_column {
            game.report(Severity::ERROR, "chart", &format!("the table \"{name}\" has no {column} column"));
        }
        findings.report(game, "chart", name);
    }

    pub(super) fn report_difficulty(&self, game: &Context<'_>) {
        let Loaded { selection: Selection { chart: name, difficulty, .. }, chart, .. } = &self.loaded;
        let named = chart.difficulties();
        let plays_its_own_notes =
            if difficulty.is_empty() { self.notes > 0 } else { named.contains(&self.playing.as_str()) };
        if !named.is_empty() && !plays_its_own_notes {
            let listed = named[..named.len().min(MOST_DIFFICULTIES_LISTED)].join(", ");
            let text = format!("no note of \"{name}\" has the difficulty \"{difficulty}\"; it has {listed}");
            game.report(Severity::WARNING, "difficulty", &text);
        }
    }

    fn report_unbound_lanes(&self, game: &Context<'_>) {
        let unbound = (0..self.lane_count()).filter(|&lane| self.action_of(lane).is_none());
        let numbers: Vec<_> = unbound.map(|lane| (lane + 1).to_string()).collect();
        let lanes = match numbers.len() {
            0 => return,
            1 => format!("Lane {} has", numbers[0]),
            _ => format!("Lanes {} have", numbers.join(", ")),
        };
        match self.clicks {
            true => game.report(Severity::NOTE, "actions", &format!("{lanes} no action: click or touch only")),
            false => game.report(Severity::WARNING, "actions", &format!("{lanes} no action, and Clicks is off")),
        }
    }

    pub(super) fn action_of(&self, lane: usize) -> Option<&str> {
        self.actions.get(lane).map(String::as_str).filter(|action| !action.is_empty())
    }
}
