//! An open project: its documents, kept in step with its files in both directions.

mod assets;
mod changes;
mod conflicts;
mod fence;
mod journal;
mod lifecycle;
mod promise;
mod reading;
mod rehearsal;
mod scenes;
mod sources;
mod spare_songs;
mod tally;
mod texts;
mod verdicts;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, Weak};

use beatwright_audio::Sound;

pub use assets::SoundDecoder;
pub use fence::{Access, Fence};
pub use promise::Promise;
pub use reading::{Ahead, LONG_TABLE_ROWS, OutsideChange};
pub use rehearsal::Rehearsed;
pub use sources::Source;

use crate::document::Content;
use crate::media::MediaCache;
use crate::writer::Writer;
use crate::{Document, FileKind, Files, Jobs, MANIFEST, Manifest, Problem, Scene, find_named, stem};

/// What a file held when it was last read or written here, to tell other programs' changes from ours.
type OnDisk = Arc<Mutex<Option<Arc<String>>>>;

/// An open project.
pub struct Project {
    pub(crate) writer: Writer,
    tally: Arc<tally::Tally>,
    fence: Option<Fence>,
    journal: Option<Arc<dyn Files>>,
    paths: BTreeSet<String>,
    documents: BTreeMap<String, Document>,
    on_disk: BTreeMap<String, OnDisk>,
    /// Files that may have changed, to be read once no save of theirs is under way.
    stale: BTreeSet<String>,
    readings: BTreeMap<String, reading::Reading>,
    sounds: MediaCache<Sound>,
    spare_songs: spare_songs::SpareSongs,
    sound_decoder: Option<SoundDecoder>,
    streams: MediaCache<beatwright_audio::Stream>,
    images: MediaCache<crate::Look>,
    /// Those whose pixels a plugin has asked about.
    full_images: MediaCache<image::RgbaImage>,
    /// One for each of the plugins' jobs, which lives as long as that does.
    working: Vec<Weak<()>>,
    /// Each file that has been moved here, with its new path, until that is asked for.
    moves: Vec<(String, String)>,
    upgrades: Arc<crate::scene::Upgrades>,
    /// What the next edit may turn out to be.
    rehearsed: Option<Rehearsed>,
    verdicts: verdicts::Verdicts,
    revision: u64,
}

impl Project {
    /// Reads every text file. Only a project file that cannot be read stops it from opening.
    pub fn open(files: Arc<dyn Files>, jobs: Arc<dyn Jobs>) -> Result<Self, Problem> {
        if let Err(error) = files.read_start(MANIFEST, 0) {
            return Err(Problem::error("", 0, format!("this is not a Beatwright project: {MANIFEST}: {error}")));
        }
        let tally = Arc::new(tally::Tally::of(jobs));
        let mut project = Self {
            stale: files.list().into_iter().collect(),
            writer: Writer::new(files, tally.clone()),
            tally,
            readings: BTreeMap::new(),
            fence: None,
            journal: None,
            paths: BTreeSet::new(),
            documents: BTreeMap::new(),
            on_disk: BTreeMap::new(),
            sounds: MediaCache::default(),
            spare_songs: Default::default(),
            sound_decoder: None,
            streams: MediaCache::default(),
            images: MediaCache::default(),
            full_images: MediaCache::default(),
            working: Vec::new(),
            moves: Vec::new(),
            upgrades: Arc::default(),
            rehearsed: None,
            verdicts: Default::default(),
            revision: 0,
        };
        project.refresh(Vec::new());
        match project.document(MANIFEST).and_then(Document::fault) {
            Some(fault) => Err(fault.clone()),
            None => Ok(project),
        }
    }

    /// Rises whenever anything that the project holds changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// What the project's file last said when it could be read.
    pub fn manifest(&self) -> Arc<Manifest> {
        match self.document(MANIFEST).and_then(|document| document.good.as_ref()) {
            Some((_, Content::Manifest(manifest))) => Arc::clone(manifest),
            _ => Arc::default(),
        }
    }

    /// The paths of the files whose kind is wanted, sorted.
    pub fn paths(&self, wanted: impl Fn(FileKind) -> bool + Clone) -> impl Iterator<Item = &str> + Clone {
        self.paths.iter().map(String::as_str).filter(move |path| wanted(FileKind::of(path)))
    }

    /// The paths of a kind of file. Those that plugins bring come last, so that none takes a name from the project's own.
    fn own_first(&self, kind: FileKind) -> impl Iterator<Item = &str> + Clone {
        let (paths, is_brought) = (self.paths(move |other| other == kind), |path: &&str| path.starts_with("Plugins/"));
        paths.clone().filter(move |path| !is_brought(path)).chain(paths.filter(is_brought))
    }

    /// A text file.
    pub fn document(&self, path: &str) -> Option<&Document> {
        self.documents.get(path)
    }

    /// The path of the file of one kind that has this path, or this name with or without its extension.
    pub fn find(&self, kind: FileKind, name: &str) -> Result<&str, String> {
        let paths = self.own_first(kind);
        let what = if kind == FileKind::Scene { "scene" } else { "table" };
        let by_file_name = || paths.clone().find(|path| path.rsplit('/').next() == Some(name));
        match paths.clone().find(|path| *path == name).or_else(by_file_name) {
            Some(path) => Ok(path),
            None => find_named(paths, |path| stem(path), what, name),
        }
    }

    /// The path of a table, as [`Self::find`] gives it, or of a tempo map, which has no name to go by.
    pub fn find_table(&self, name: &str) -> Result<&str, String> {
        self.find(if FileKind::of(name) == FileKind::Tempo { FileKind::Tempo } else { FileKind::Table }, name)
    }

    /// A scene by its name or path, or a prefab by its path; with neither, the one that the game starts in.
    pub fn scene(&self, name: &str) -> Result<&Arc<Scene>, Problem> {
        let manifest = self.manifest();
        let path = match (name, manifest.first_scene.as_str()) {
            ("", "") => self
                .own_first(FileKind::Scene)
                .next()
                .ok_or_else(|| Problem::error(MANIFEST, 1, "the project has no scene")),
            ("", first) => self.find(FileKind::Scene, first).map_err(|cause| {
                let text = self.document(MANIFEST).map_or("", Document::text);
                let line = text.lines().position(|line| line.contains("first_scene")).unwrap_or(0) + 1;
                Problem::error(MANIFEST, line, format!("first_scene: {cause}"))
            }),
            (path, _) if FileKind::of(path) == FileKind::Prefab && self.documents.contains_key(path) => Ok(path),
            (name, _) => self.find(FileKind::Scene, name).map_err(|cause| Problem::error("", 0, cause)),
        }?;
        let document = &self.documents[path];
        document.scene().ok_or_else(|| document.problems()[0].clone())
    }

    /// What is wrong in its files, in the sounds and images that have been asked for, and with saving.
    pub fn problems(&self) -> Vec<Problem> {
        let documents = self.documents.values().flat_map(Document::problems).cloned().chain(self.standing_verdicts());
        documents.chain(self.sound_problems()).chain(self.images.problems()).chain(self.writer.failures()).collect()
    }

    /// Whether a sound or an image is being decoded, or a plugin's job is running.
    pub fn is_loading(&self) -> bool {
        self.sounds.is_loading()
            || self.streams.is_loading()
            || self.images.is_loading()
            || self.full_images.is_loading()
            || !self.working.is_empty()
    }

    /// Whether [`Self::refresh`] has work to finish, and so should be called again soon.
    pub fn is_busy(&self) -> bool {
        self.is_loading() || self.writer.is_busy() || !self.stale.is_empty() || self.is_reading()
    }

    /// Whether a save is waiting or under way.
    pub fn is_saving(&self) -> bool {
        self.writer.is_busy()
    }

    /// The saves that have failed. Their edits are still here.
    pub fn unsaved(&self) -> Vec<Problem> {
        self.writer.failures()
    }

    /// What the file of a document held when it was last read or saved, or `None` if there was no file.
    pub fn saved_text(&self, path: &str) -> Option<Arc<String>> {
        self.on_disk.get(path)?.lock().unwrap_or_else(std::sync::PoisonError::into_inner).clone()
    }

    /// Tries failed saves again, waits until every edit is on disk, and gives those that are not.
    pub fn flush(&self) -> Vec<Problem> {
        self.writer.flush()
    }
}
