//! Which files a game may ask for, as far as its texts and its plugins' code tell.
//!
//! Scripts and formulas can put a path together from parts, so this errs towards keeping a sound or a picture. A file of
//! no known kind may be somebody's notes, so it has to be named more clearly.

use std::collections::HashSet;

use beatwright_project::{FileKind, stem};

/// What ends the fixed part of a string in TOML, in a formula or in a script.
const STRING_EDGES: [char; 7] = ['"', '\'', '`', '\\', '$', '{', '}'];

/// All in lower case, so that a path in the wrong case is reported as that and not as a missing file.
#[derive(Default)]
pub(crate) struct Mentions {
    /// Every file of the project.
    paths: HashSet<String>,
    /// What lies between the edges of strings.
    pieces: HashSet<String>,
    /// The pieces that are not just one file's path, a line each.
    loose: String,
    /// Those, split as lists and paths are.
    names: HashSet<String>,
    /// The texts' own names, since a song may be found by that of its chart.
    stems: HashSet<String>,
    /// Libraries, in which strings run together.
    code: String,
}

impl Mentions {
    pub fn among(paths: &[String]) -> Self {
        Self { paths: paths.iter().map(|path| path.to_lowercase()).collect(), ..Self::default() }
    }

    pub fn read_text(&mut self, path: &str, text: &str) {
        self.stems.insert(stem(path).to_lowercase());
        let text = text.to_lowercase();
        let lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#') && !line.starts_with("//"));
        for piece in lines.flat_map(|line| line.split(STRING_EDGES)).map(|piece| piece.trim_start_matches("./")) {
            if !self.pieces.contains(piece) && self.pieces.insert(piece.into()) && !self.paths.contains(piece) {
                self.loose.extend([piece, "\n"]);
                self.names.extend(piece.split([',', ';', '/']).map(|name| name.trim().to_owned()));
            }
        }
    }

    pub fn read_code(&mut self, library: &[u8]) {
        self.code.extend(library.to_ascii_lowercase().utf8_chunks().map(|chunk| chunk.valid()));
    }

    /// Whether some text has these words anywhere.
    pub fn has(&self, words: &str) -> bool {
        let words = words.to_lowercase();
        self.pieces.iter().any(|piece| piece.contains(&words))
    }

    pub fn may_name(&self, path: &str) -> bool {
        let lower = path.to_lowercase();
        let is_media = FileKind::of(path) != FileKind::Other || FileKind::is_midi(path);
        let has_ending = || lower.rfind('.').is_some_and(|dot| self.pieces.contains(&lower[dot..]));
        self.pieces.contains(&lower)
            || self.has_start_of(&lower) && (is_media || has_ending())
            || is_media && self.has_name_of(&lower)
            || self.code.contains(&path.to_ascii_lowercase())
    }

    /// Whether a string is a file's whole folder, and perhaps the start of its name.
    fn has_start_of(&self, path: &str) -> bool {
        let name_start = path.rfind('/').map_or(path.len(), |slash| slash + 1);
        (name_start..path.len()).filter_map(|end| path.get(..end)).any(|start| self.pieces.contains(start))
    }

    fn has_name_of(&self, path: &str) -> bool {
        let (stem, name) = (stem(path), path.rsplit('/').next().unwrap_or(path));
        let unnumbered = stem.trim_end_matches(char::is_numeric).trim_end();
        self.stems.contains(stem)
            || [stem, unnumbered].iter().any(|name| !name.is_empty() && self.names.contains(*name))
            || self.loose.contains(name)
    }
}
