//! Reading the level, the song and the beats, each only when it has changed, and reporting what is wrong with them.

use beatwright_notes::title_of;
use beatwright_plugin::time::{Micros, SongTime};
use beatwright_plugin::{
    Availability, Choice, Context, EntityId, FileStatus, Severity, SoundStatus, Tempo, Vec2, chart_name, same_name,
    table_name,
};

use super::timeline::SUFFIX;
use super::{BeatGrid, Difficulty};
use crate::beats::list::{ONE_BEAT, Source};
use crate::beats::{Beats, Ending, Schedule};
use crate::faults::{Faults, Place};
use crate::level::{Columns, Level, Terrain, kinds};

#[derive(Default)]
pub struct Loaded {
    pub level: Level,
    pub terrain: Terrain,
    /// By kind, the size in pixels of each image that is ready.
    pub images: Vec<Option<Vec2>>,
    level_origin: Option<[(String, FileStatus); 2]>,
    level_faults: Faults,
    kind_faults: Faults,

    pub sound: SoundStatus,
    pub tempo: Tempo,
    /// The table that the Chart panel edits.
    pub chart: String,
    /// Where the beats are from, unless that is the Beat Clock.
    pub list: Option<Source>,
    pub schedule: Schedule,
    beat_origin: Option<BeatOrigin>,
    beat_faults: Faults,

    pub player: EntityId,
}

/// All that the beats follow from.
#[derive(PartialEq)]
struct BeatOrigin {
    source: Option<(Source, FileStatus)>,
    tempo: Tempo,
    ending: Option<Ending>,
    repeat_every: f64,
    clock_every: f64,
}

impl BeatGrid {
    pub(super) fn load(&mut self, game: &Context<'_>) {
        self.load_level(game);
        self.load_beats(game);
        self.parts_table.clone_from(&self.level);
        self.choose_window(game);
        self.find_player(game);
        game.load_sound("beat_sound", &self.beat_sound);
        let image = |path: &str| (!path.is_empty()).then(|| game.load_image("tiles", path)).flatten();
        self.loaded.images = self.loaded.level.kinds.iter().map(|kind| image(&kind.image)).collect();
        self.score.load_best(&self.level, &self.playing, game);
        self.publish_board();
    }

    fn load_level(&mut self, game: &Context<'_>) {
        let status =
            |name: &String| (name.clone(), if name.is_empty() { Default::default() } else { game.table(name) });
        let origin = Some([&self.level, &self.tiles].map(status));
        if self.loaded.level_origin != origin {
            let (mut kind_faults, mut faults) = (Faults::default(), Faults::default());
            let column = |name: &str| game.table_column(&self.tiles, name).unwrap_or_default();
            let kinds = match (!self.tiles.is_empty()).then(|| game.table_headings(&self.tiles)) {
                Some(Ok(_)) => kinds::read(&game.table_row_names(&self.tiles), column, &mut kind_faults),
                Some(Err(cause)) => {
                    kind_faults.error(Place::Whole, cause);
                    kinds::usual()
                }
                None => kinds::usual(),
            };
            let columns = self.level_columns(game).map_err(|cause| faults.error(Place::Whole, cause));
            let is_there = !self.level.is_empty() && columns.is_ok();
            let level = Level::read(&columns.unwrap_or_default(), kinds, &mut faults);
            if self.level.is_empty() {
                faults.warning(Place::Whole, "there is no level; choose Paint level in the Scene view to make one");
            } else if is_there && level.start.is_none() {
                faults.error(Place::Whole, format!("the level \"{}\" has no Start tile", self.level));
            }
            let loaded = &mut self.loaded;
            (loaded.terrain, loaded.level) = (self.board.fit(&level), level);
            (loaded.level_origin, loaded.level_faults, loaded.kind_faults) = (origin, faults, kind_faults);
        }
        self.loaded.level_faults.report("level", &self.level, game);
        self.loaded.kind_faults.report("tiles", &self.tiles, game);
    }

    fn level_columns<'a>(&self, game: &Context<'a>) -> Result<Columns<'a>, String> {
        if self.level.is_empty() {
            return Ok(Columns::default());
        }
        game.table_headings(&self.level)?;
        let columns = Columns::fetch(|column| game.table_cells(&self.level, column));
        columns.map_err(|column| format!("the table \"{}\" has no {column} column, so it is no level", self.level))
    }

    fn load_beats(&mut self, game: &Context<'_>) {
        let songs_own = chart_name(title_of(&self.song), SUFFIX);
        let chart = if self.beats.is_empty() { songs_own.clone() } else { self.beats.clone() };
        let has_table = !chart.is_empty() && game.table(&chart).availability != Availability::MISSING;
        let source = match self.beat_file.as_str() {
            "" => (has_table || !self.beats.is_empty()).then(|| Source::Table(chart.clone())),
            path => Some(Source::of_file(path, &self.track)),
        };
        let sound = game.load_sound("song", &self.song);
        let tempo = game.tempo(self.clock, &self.song, if has_table { &chart } else { "" });
        let origin = BeatOrigin {
            source: source.map(|source| (source.clone(), source.status(game))),
            tempo: tempo.clone(),
            ending: (sound.availability == Availability::READY)
                .then_some(Ending { length: sound.length, loops: self.loops }),
            repeat_every: self.repeat_every,
            clock_every: self.clock_every,
        };
        let loaded = &mut self.loaded;
        if loaded.beat_origin.as_ref() != Some(&origin) {
            // The song's own table may well be empty: that is how the Beat Clock's beats get onto the timeline.
            let may_be_empty = self.beat_file.is_empty() && same_name(table_name(&chart), &songs_own);
            (loaded.schedule, loaded.list, loaded.beat_faults) = origin.schedule(may_be_empty, game);
        }
        let setting = if self.beat_file.is_empty() { "beats" } else { "beat_file" };
        let name = origin.source.as_ref().map_or("", |(source, _)| source.name());
        loaded.beat_faults.report(setting, name, game);
        let in_use = loaded.list.as_ref().map_or("the Beat Clock", Source::name);
        game.report(Severity::NOTE, setting, &format!("In use: {in_use}"));
        (loaded.beat_origin, loaded.sound, loaded.tempo, loaded.chart) = (Some(origin), sound, tempo, chart);
    }

    fn choose_window(&mut self, game: &Context<'_>) {
        let saved = (!self.saved_difficulty.is_empty()).then(|| game.saved(&self.saved_difficulty).to_string());
        let saved = saved.and_then(|saved| Difficulty::ALL.iter().find(|known| same_name(known.name(), &saved)));
        let difficulty = saved.copied().unwrap_or(self.difficulty);
        self.playing = difficulty.name().into();
        self.window_in_use = match difficulty {
            Difficulty::Easy => self.easy_window,
            Difficulty::Normal => self.window,
            Difficulty::Hard => self.hard_window,
        };
        self.loaded.schedule.window = Micros::from_millis_f64(self.window_in_use);
    }

    fn find_player(&mut self, game: &Context<'_>) {
        let first = || game.entities_with(EntityId::NONE, "Grid Tile").first().copied();
        self.loaded.player =
            Some(self.player).filter(|player| *player != EntityId::NONE).or_else(first).unwrap_or(EntityId::NONE);
        if self.loaded.player == game.entity() {
            self.loaded.player = EntityId::NONE;
            game.report(Severity::ERROR, "player", "the player needs an entity of its own, apart from the grid's");
        } else if self.loaded.player == EntityId::NONE {
            game.report(Severity::WARNING, "player", "nothing shows the player; add an entity with a Grid Player");
        } else if !game.has_action(self.loaded.player, "Damage") {
            game.report(Severity::NOTE, "player", "It has no Health, so nothing can hurt it");
        }
    }
}

impl BeatOrigin {
    /// With the list that it is of. A list that gives no beats leaves the Beat Clock's.
    fn schedule(&self, may_be_empty: bool, game: &Context<'_>) -> (Schedule, Option<Source>, Faults) {
        let map = &self.tempo.map;
        let of = |beats| Schedule::new(beats, self.ending, Micros::ZERO);
        let by_the_clock = || of(Beats::Cycle { counts: vec![0.0], length: self.clock_every, map: map.clone() });
        let Some((source, _)) = &self.source else { return (by_the_clock(), None, Faults::default()) };
        let (times, mut faults) = source.read(map, self.ending.map(|ending| SongTime(ending.length)), game);
        let listed = if self.repeat_every > 0.0 {
            let length = self.repeat_every.max(0.125);
            let within = map.time_at(0.0) - Micros(1)..map.time_at(length) - ONE_BEAT;
            let counts = times.iter().filter(|time| within.contains(time)).map(|time| map.beats_at(*time));
            of(Beats::Cycle { counts: counts.collect(), length, map: map.clone() })
        } else {
            of(Beats::Listed(times))
        };
        if !listed.is_empty() {
            return (listed, Some(source.clone()), faults);
        }
        if !may_be_empty && !faults.has_error() {
            faults
                .warning(Place::Whole, format!("{} has no beats to play, so the Beat Clock's are used", source.name()));
        }
        (by_the_clock(), None, faults)
    }
}
