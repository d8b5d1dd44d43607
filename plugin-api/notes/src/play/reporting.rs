//! Telling the designer what is wrong, and the Chart panel what is played.

use beatwright_plugin::{Availability, Context, EntityId, Severity, Tempo, Timeline, Value};

use super::Play;
use super::loading::{Loaded, Selection, listed_difficulties};

impl Play {
    /// What is played, as [`Self::prepare`] has described it. To add lanes under the notes, describe it again with them.
    pub fn timeline(&self) -> Timeline {
        let Selection { song, chart, difficulty } = self.loaded.selection.clone();
        let (tempo, lanes) = (self.loaded.tempo.clone(), self.loaded.genre.lanes.clone());
        Timeline { chart, song, difficulty, tempo, lanes, ..Timeline::default() }
    }

    pub(super) fn report(&self, game: &Context<'_>) {
        let Tempo { map, source } = &self.loaded.tempo;
        game.report(Severity::NOTE, "clock", &format!("In use: {} BPM, from {source}", map.tempo_at(0.0)));
        if self.clock != EntityId::NONE && game.output(self.clock, "Beats") == Value::Empty {
            game.report(Severity::WARNING, "clock", "that entity has no Beat Clock");
        }
        self.report_chart(game);
        let difficulties = listed_difficulties(&self.loaded.chart).into_iter();
        game.offer("difficulty", &difficulties.map(String::from).collect::<Vec<_>>());
        self.report_difficulty(game);
    }

    fn report_chart(&self, game: &Context<'_>) {
        let Loaded { selection: Selection { chart: name, .. }, table, missing_column, findings, .. } = &self.loaded;
        if name.is_empty() {
            // A menu may supply the song, so its absence is then no mistake.
            let severity = if self.saved_song.is_empty() { Severity::WARNING } else { Severity::NOTE };
            game.report(severity, "chart", "there are no notes to play; pick a Song or a Chart");
        } else if table.availability == Availability::MISSING {
            let advice = "make it with + in the editor's Chart panel, or pick another Chart";
            let text = format!("the project has no table \"{name}\" to take the notes from; {advice}");
            game.report(Severity::ERROR, "chart", &text);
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
            let listed = listed_difficulties(chart).join(", ");
            let text = format!("no note of \"{name}\" has the difficulty \"{difficulty}\"; it has {listed}");
            game.report(Severity::WARNING, "difficulty", &text);
        }
    }
}
