//! One of the project's text files, as it last was when it could be read.

use std::sync::Arc;

use beatwright_synth::Tune;
use beatwright_table::{Sheet, Splice, Table, TableError};
use beatwright_time::TempoMap;

use crate::manifest::{MANIFEST, Manifest};
use crate::scene::Source;
use crate::size::{check_size, most_text_bytes};
use crate::{Problem, Scene};

/// What a file is, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// The project's own file.
    Manifest,
    /// A `.scene`.
    Scene,
    /// A `.prefab`, which is a scene that other scenes hold copies of.
    Prefab,
    /// A `.table`.
    Table,
    /// A `.tempo`, which is a table too.
    Tempo,
    /// A `.tune`.
    Tune,
    /// A recording.
    Recording,
    /// A picture.
    Image,
    /// A TrueType or OpenType font.
    Font,
    /// Anything else.
    Other,
}

impl FileKind {
    /// The kind of the file at `path`.
    pub fn of(path: &str) -> Self {
        match path.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase().as_str() {
            _ if path == MANIFEST => Self::Manifest,
            "scene" => Self::Scene,
            "prefab" => Self::Prefab,
            "table" => Self::Table,
            "tempo" => Self::Tempo,
            "tune" => Self::Tune,
            "wav" | "flac" | "ogg" | "oga" | "mp3" => Self::Recording,
            "png" | "jpg" | "jpeg" | "webp" | "svg" => Self::Image,
            "ttf" | "otf" => Self::Font,
            _ => Self::Other,
        }
    }

    /// Whether the file at `path` is named as a MIDI file.
    pub fn is_midi(path: &str) -> bool {
        path.rsplit_once('.').is_some_and(|(_, own)| ["mid", "midi"].iter().any(|midi| own.eq_ignore_ascii_case(midi)))
    }

    /// Whether it can be heard.
    pub fn is_sound(self) -> bool {
        matches!(self, Self::Tune | Self::Recording)
    }

    /// Whether it is in the table format.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Table | Self::Tempo)
    }

    /// Whether it is in the scene format.
    pub fn is_scene(self) -> bool {
        matches!(self, Self::Scene | Self::Prefab)
    }

    /// Whether the project always holds it as a [`Document`]. [`crate::Project::follow_text`] makes one of another file.
    pub fn is_text(self) -> bool {
        !matches!(self, Self::Recording | Self::Image | Self::Font | Self::Other)
    }
}

#[derive(Clone)]
pub(crate) enum Content {
    Manifest(Arc<Manifest>),
    Scene(Arc<Source>),
    Table(Arc<Table>),
    Tune(Arc<Tune>),
    /// What it means is for a plugin to say.
    Text,
}

impl Content {
    fn parse(path: &str, text: &str) -> Result<Self, Problem> {
        match FileKind::of(path) {
            FileKind::Manifest => Manifest::parse(text).map(Arc::new).map(Self::Manifest),
            FileKind::Scene | FileKind::Prefab => Source::parse(path, text).map(Arc::new).map(Self::Scene),
            FileKind::Tune => {
                let tune = Tune::parse(text).map_err(|error| Problem::error(path, error.line, error.cause))?;
                Ok(Self::Tune(Arc::new(tune)))
            }
            FileKind::Other => Ok(Self::Text),
            _ => Self::table(path, Table::parse(text)),
        }
    }

    fn table(path: &str, read: Result<Table, TableError>) -> Result<Self, Problem> {
        read.map(Arc::new).map(Self::Table).map_err(|error| Problem::error(path, error.line, error.cause))
    }
}

/// The text of a file, or where it stops being text.
pub fn text_of(path: &str, bytes: Vec<u8>) -> Result<String, Problem> {
    crate::check_fetched(&bytes).map_err(|cause| Problem::error(path, 1, cause))?;
    String::from_utf8(bytes).map_err(|error| {
        let line =
            1 + error.as_bytes()[..error.utf8_error().valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        Problem::error(path, line, "this is not UTF-8 text; save the file again as UTF-8")
    })
}

/// A text file of the project.
#[derive(Default)]
pub struct Document {
    pub(crate) good: Option<(Arc<String>, Content)>,
    pub(crate) fault: Option<Problem>,
    pub(crate) revision: u64,
    pub(crate) sheet: Option<Arc<Sheet>>,
    /// A scene's or a prefab's entities, with its instances expanded.
    pub(crate) scene: Option<Arc<Scene>>,
    /// How many prefabs deep those instances go.
    pub(crate) prefab_depth: usize,
    /// A `.tempo` file's last good map.
    pub(crate) tempo: Option<TempoMap>,
    /// What is wrong inside the good text.
    pub(crate) problems: Vec<Problem>,
}

impl Document {
    /// Its last good text, which is empty if it never had one.
    pub fn text(&self) -> &str {
        self.good.as_ref().map_or("", |(text, _)| text)
    }

    /// The same, for whoever needs to keep it without a copy.
    pub fn shared_text(&self) -> Arc<String> {
        self.good.as_ref().map(|(text, _)| Arc::clone(text)).unwrap_or_default()
    }

    /// Why the file, as it is now, cannot be read. It is not edited or saved while that is so.
    pub fn fault(&self) -> Option<&Problem> {
        self.fault.as_ref()
    }

    /// Differs whenever what it holds does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A table's values.
    pub fn sheet(&self) -> Option<&Arc<Sheet>> {
        self.sheet.as_ref()
    }

    /// A scene's or a prefab's entities, with those that its instances bring.
    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.scene.as_ref()
    }

    /// A scene or a prefab as its file has it.
    pub fn source(&self) -> Option<&Arc<Source>> {
        if let Some((_, Content::Scene(source))) = &self.good { Some(source) } else { None }
    }

    /// Everything that is wrong with it: its fault if it has one, since other lines may have moved.
    pub fn problems(&self) -> &[Problem] {
        if self.fault.is_some() { self.fault.as_slice() } else { &self.problems }
    }

    /// Its last good text after a splice, and what that holds.
    pub(crate) fn spliced(&self, path: &str, splice: &Splice) -> Result<(Arc<String>, Content), Problem> {
        let size = self.text().len() - splice.range.len() + splice.text.len();
        check_size(size as u64, most_text_bytes(path)).map_err(|error| Problem::error(path, 1, error.to_string()))?;
        let content = match &self.good {
            Some((_, Content::Table(table))) => Content::table(path, table.spliced(splice))?,
            Some((_, Content::Scene(source))) => Content::Scene(Arc::new(source.spliced(path, splice)?)),
            _ => Content::parse(path, &splice.applied_to(self.text()))?,
        };
        let text = match &content {
            Content::Table(table) => Arc::clone(table.shared_text()),
            Content::Scene(source) => Arc::clone(&source.text),
            _ => Arc::new(splice.applied_to(self.text())),
        };
        Ok((text, content))
    }

    pub(crate) fn table(&self) -> Option<&Arc<Table>> {
        if let Some((_, Content::Table(table))) = &self.good { Some(table) } else { None }
    }

    /// A tune's score.
    pub fn tune(&self) -> Option<&Arc<Tune>> {
        if let Some((_, Content::Tune(tune))) = &self.good { Some(tune) } else { None }
    }
}
