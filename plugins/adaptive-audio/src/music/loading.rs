//! From a component's file to its repertoire.

use std::hash::{DefaultHasher, Hash, Hasher};

use beatwright_plugin::{Availability, Context, EntityId, Severity, SoundStatus, Value};
use beatwright_toml::Fault;

use super::checks::{lacks_beats, missing};
use super::{Anchor, Location, Marker, MeasuredPiece, MusicMessage, Named, Piece, Repertoire, Score, Span};

#[derive(Default)]
pub struct Loaded {
    /// `None` without a file that has ever been readable.
    pub repertoire: Option<Repertoire>,
    /// Differs whenever that does.
    pub fingerprint: u64,
    /// Whether any of its sounds is still being read.
    pub is_waiting: bool,
    /// Texts that have been read, by their revisions.
    scores: Vec<(u64, Result<Score, Fault>)>,
}

impl Loaded {
    pub fn load(&mut self, path: &str, game: &Context<'_>) {
        let known = std::mem::take(&mut self.scores);
        match game.file(path).availability {
            _ if path.is_empty() => game.report(Severity::NOTE, "music", "Pick a music file; Assets > New makes one"),
            Availability::MISSING => game.report(Severity::ERROR, "music", &missing(path)),
            _ => {}
        }
        self.is_waiting = false;
        let repertoire = self.score(path, &known, game).map(|mut score| {
            for Named { name, line } in &score.presets_from.clone() {
                if game.file(name).availability == Availability::MISSING {
                    game.report_line(Severity::ERROR, path, *line, &missing(name));
                }
                let shared = self.score(name, &known, game).unwrap_or_default().presets.into_iter();
                let new: Vec<_> = shared.filter(|it| score.presets.iter().all(|own| own.name != it.name)).collect();
                score.presets.extend(new);
            }
            self.measure(score, path, game)
        });
        if repertoire != self.repertoire {
            let mut hasher = DefaultHasher::new();
            format!("{repertoire:?}").hash(&mut hasher);
            (self.repertoire, self.fingerprint) = (repertoire, hasher.finish());
        }
    }

    /// A file as it last was when it could be read.
    fn score(&mut self, path: &str, known: &[(u64, Result<Score, Fault>)], game: &Context<'_>) -> Option<Score> {
        let mut read = |revision: u64, text: &dyn Fn() -> Option<String>| {
            let earlier = known.iter().chain(&self.scores).find(|(known, _)| *known == revision);
            let score = earlier.map_or_else(|| Score::read(&text().unwrap_or_default()), |(_, score)| score.clone());
            self.scores.push((revision, score.clone()));
            score
        };
        let latest = Some(game.file(path)).filter(|file| file.availability == Availability::READY)?;
        match read(latest.revision, &|| game.file_text(path)) {
            Ok(score) => {
                game.keep_file(path);
                Some(score)
            }
            Err(Fault { line, cause }) => {
                game.report_line(Severity::ERROR, path, line, &cause);
                let kept = Some(game.kept_file(path)).filter(|file| file.availability == Availability::READY)?;
                read(kept.revision, &|| game.kept_file_text(path)).ok()
            }
        }
    }

    fn measure(&mut self, score: Score, path: &str, game: &Context<'_>) -> Repertoire {
        let mut length_of = |file: &str, sound: &str, line: usize| {
            let SoundStatus { availability, length } = game.voice_status(sound);
            self.is_waiting |= availability == Availability::LOADING;
            if availability == Availability::MISSING {
                game.report_line(Severity::ERROR, path, line, &missing(file));
            } else if availability == Availability::BROKEN {
                game.report_line(Severity::ERROR, path, line, &format!("{sound} cannot be played"));
            }
            Some(length.seconds()).filter(|_| availability == Availability::READY)
        };
        let mut repertoire = Repertoire::default();
        for (node, piece) in score.pieces() {
            let layers = piece.layers.iter();
            let sounds: Vec<_> =
                layers.filter_map(|it| Some((it, length_of(&it.sound, &it.path(), it.line)?))).collect();
            let tempo = game.tempo(EntityId::NONE, &piece.layers[0].sound, "").map;
            // While its sounds are being read its length is a guess, and nothing is blamed for not fitting that.
            let is_loading =
                |layer: &super::Layer| game.voice_status(&layer.path()).availability == Availability::LOADING;
            let is_measured = !sounds.is_empty() && !piece.layers.iter().any(is_loading);
            let warn = |layer: &super::Layer, cause: String| {
                if is_measured {
                    game.report_line(Severity::WARNING, path, layer.line, &cause);
                }
            };
            let mut measured = MeasuredPiece::new(piece, tempo, &sounds, warn);
            add_marker_table(&mut measured, is_measured, piece, path, game);
            if is_measured {
                report_places_past_the_end(&measured, &node.name, path, game);
            }
            repertoire.pieces.insert(node.name.clone(), measured);
        }
        let stingers = score.stingers.iter();
        repertoire.stingers =
            stingers.filter_map(|it| Some((it.name.clone(), length_of(&it.sound, &it.sound, it.line)?))).collect();
        Repertoire { score, ..repertoire }
    }
}

fn add_marker_table(measured: &mut MeasuredPiece, is_measured: bool, piece: &Piece, path: &str, game: &Context<'_>) {
    let Some(Named { name: table, line }) = &piece.marker_table else { return };
    let Some(beats) = game.table_column(table, "Beat") else {
        let cause = game.table_headings(table).err().unwrap_or_else(|| lacks_beats(table));
        return game.report_line(Severity::ERROR, path, *line, &cause);
    };
    let [names, messages] = ["Name", "Message"].map(|column| game.table_column(table, column).unwrap_or_default());
    for (row, beat) in beats.iter().enumerate() {
        let text =
            |column: &[Value]| column.get(row).map(|cell| cell.to_string().trim().to_owned()).unwrap_or_default();
        let Some(beat) = beat.number().filter(|beat| (0.0..=measured.grid.beats as f64).contains(beat)) else {
            let cause = format!("its Beat must be from 0 to {}, where the piece ends", measured.grid.beats);
            if is_measured {
                game.report_row(Severity::WARNING, table, row, &cause);
            }
            continue;
        };
        let (at, line) = (Location::on(Anchor::At(Span::beats(beat))), *line);
        measured.markers.push(Marker { name: text(&names), beat, line });
        measured
            .messages
            .extend(Some(MusicMessage { name: text(&messages), at, line }).filter(|it| !it.name.is_empty()));
    }
}

fn report_places_past_the_end(piece: &MeasuredPiece, name: &str, path: &str, game: &Context<'_>) {
    let beats = piece.grid.beats;
    let markers = piece.markers.iter().filter(|marker| marker.beat > beats as f64).map(|it| (&it.name, it.line));
    let is_past = |at: &Location| matches!(at.anchor, Anchor::At(_)) && piece.grid.locate(at, &[], 0.0).is_none();
    for (late, line) in markers.chain(piece.messages.iter().filter(|it| is_past(&it.at)).map(|it| (&it.name, it.line)))
    {
        game.report_line(
            Severity::WARNING,
            path,
            line,
            &format!("{late} is never reached, as {name} ends at beat {beats}"),
        );
    }
}
