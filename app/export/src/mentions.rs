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
    pieces: HashSet<String>,
    /// The same pieces, a line each, to search inside them.
    text: String,
    /// Libraries, in which strings run together.
    code: String,
}

impl Mentions {
    pub fn read_text(&mut self, text: &str) {
        let text = text.to_lowercase();
        let lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#') && !line.starts_with("//"));
        for piece in lines.flat_map(|line| line.split(STRING_EDGES)).map(|piece| piece.trim_start_matches("./")) {
            if !self.pieces.contains(piece) {
                self.text.extend([piece, "\n"]);
                self.pieces.insert(piece.into());
            }
        }
    }

    pub fn read_code(&mut self, library: &[u8]) {
        self.code.extend(library.to_ascii_lowercase().utf8_chunks().map(|chunk| chunk.valid()));
    }

    /// Whether some text has these words anywhere.
    pub fn has(&self, words: &str) -> bool {
        self.text.contains(&words.to_lowercase())
    }

    pub fn may_name(&self, path: &str) -> bool {
        let lower = path.to_lowercase();
        let is_begun = || {
            let name_start = lower.rfind('/').map_or(lower.len(), |slash| slash + 1);
            (name_start..lower.len()).filter_map(|end| lower.get(..end)).any(|start| self.pieces.contains(start))
        };
        let is_built = || match FileKind::of(path) {
            FileKind::Other if !FileKind::is_midi(path) => {
                is_begun() && lower.rfind('.').is_some_and(|dot| self.pieces.contains(&lower[dot..]))
            }
            _ => {
                let unnumbered = stem(&lower).trim_end_matches(|letter: char| !letter.is_alphabetic());
                is_begun() || self.text.contains(if unnumbered.is_empty() { stem(&lower) } else { unnumbered })
            }
        };
        self.pieces.contains(&lower) || is_built() || self.code.contains(&path.to_ascii_lowercase())
    }
}
