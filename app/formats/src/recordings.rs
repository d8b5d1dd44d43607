//! Finding the audio that goes with a song's charts.

use std::collections::HashMap;

use beatwright_audio::decode;
use beatwright_time::SongTime;

use crate::mixdown::{KeySounds, Mixdown};
use crate::remarks::quoted;
use crate::text::{file_name, split_ending};
use crate::{Format, Remark, Song, clone_hero};

/// The endings of what can be played, in the order in which they are tried.
const PLAYABLE: [&str; 5] = ["ogg", "oga", "flac", "wav", "mp3"];
const GUITAR_SETTINGS: &str = "song.ini";
/// The files that Clone Hero and Frets on Fire play together.
const STEMS: [&str; 14] = [
    "song", "guitar", "rhythm", "bass", "keys", "vocals", "vocals_1", "vocals_2", "drums", "drums_1", "drums_2",
    "drums_3", "drums_4", "crowd",
];

/// The files beside a chart, in its folder or its archive. Paths are relative to that, with `/`.
pub trait Neighbors {
    /// The paths of the files in a folder. The empty one is the chart's own.
    fn list(&self, folder: &str) -> Vec<String>;

    /// One of those, or why it cannot be read.
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String>;
}

/// A song's file, which is known to decode.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// What the charts that go with it have as their audio.
    pub audio: String,
    /// Such as `ogg`.
    pub ending: String,
    /// The file.
    pub bytes: Vec<u8>,
}

impl Recording {
    /// From a file, unless it cannot be played.
    pub fn new(path: &str, bytes: Vec<u8>) -> Result<Self, Remark> {
        let unplayable =
            |cause: String| Remark::whole(format!("its song {} cannot be played: {cause}", quoted(file_name(path))));
        decode(bytes.clone()).map_err(|error| unplayable(error.to_string()))?;
        let ending = Some(split_ending(path).1).filter(|ending| PLAYABLE.contains(&ending.as_str()));
        let ending = ending.ok_or_else(|| unplayable(format!("its name ends in none of {}", PLAYABLE.join(", "))))?;
        Ok(Self { audio: path.into(), ending, bytes })
    }
}

/// What an exported chart calls a project's song. No other game plays a tune, so that is to be exported as a WAV.
pub fn exported_audio(song: &str) -> String {
    match split_ending(file_name(song)) {
        (stem, ending) if ending == "tune" => format!("{stem}.wav"),
        _ => file_name(song).into(),
    }
}

/// Looks files up by the names that charts give them, which were mostly typed on a disk that ignores case.
struct Finder<'a> {
    neighbors: &'a mut dyn Neighbors,
    /// By folder, and by name in lower case without the ending.
    folders: HashMap<String, HashMap<String, Vec<String>>>,
}

impl Finder<'_> {
    fn folder(&mut self, folder: &str) -> &HashMap<String, Vec<String>> {
        self.folders.entry(folder.into()).or_insert_with(|| {
            let mut files = HashMap::<_, Vec<_>>::new();
            for path in self.neighbors.list(folder) {
                files.entry(split_ending(file_name(&path)).0.to_lowercase()).or_default().push(path);
            }
            files
        })
    }

    /// The file of that name or, since packs are often converted, a sound that differs only in its ending.
    fn find(&mut self, named: &str) -> Option<String> {
        let path = named.trim().replace('\\', "/");
        let (folder, name) = path.trim_start_matches("./").rsplit_once('/').unwrap_or(("", file_name(&path)));
        // A chart has no say over files outside its folder.
        let leaves = path.starts_with('/') || folder.contains(':') || folder.split('/').any(|part| part == "..");
        let (stem, ending) = split_ending(name);
        let alike = self.folder(if leaves { "" } else { folder }).get(&stem.to_lowercase())?;
        let mut endings = [ending.as_str()].into_iter().chain(PLAYABLE).chain(["opus"]);
        endings.find_map(|ending| alike.iter().find(|path| split_ending(path).1 == ending)).cloned()
    }

    fn only_sound(&mut self) -> Option<String> {
        let mut sounds = self.folder("").values().flatten().filter(|path| PLAYABLE.contains(&&*split_ending(path).1));
        sounds.next().filter(|_| sounds.next().is_none()).cloned()
    }

    fn recording(&mut self, path: &str) -> Result<Recording, Remark> {
        Recording::new(path, self.neighbors.read(path).map_err(Remark::whole)?)
    }
}

/// Whether a folder is a song of Clone Hero or Frets on Fire, whose MIDI file is then a chart and not music.
pub fn is_guitar_song(neighbors: &dyn Neighbors) -> bool {
    neighbors.list("").iter().any(|name| name.eq_ignore_ascii_case(GUITAR_SETTINGS))
}

impl Song {
    /// Finds or mixes the audio of every chart. `format` is none for a plugin's, and `file` is the chart's own name.
    /// Only MIDI, and a plugin's format that names no song, may be without.
    pub fn recordings(
        &mut self,
        format: Option<Format>,
        file: &str,
        neighbors: &mut dyn Neighbors,
    ) -> Result<Vec<Recording>, Remark> {
        let mut finder = Finder { neighbors, folders: HashMap::new() };
        let mut stems = Vec::new();
        if matches!(format, Some(Format::CloneHero | Format::Midi)) {
            if let Some(ini) = finder.find(GUITAR_SETTINGS).filter(|path| split_ending(path).1 == "ini") {
                clone_hero::apply_ini(self, &finder.neighbors.read(&ini).map_err(Remark::whole)?);
            }
            stems = STEMS.iter().filter_map(|stem| finder.find(&format!("{stem}.ogg"))).collect();
        }
        if stems.len() > 1 {
            (0..).zip(&stems).for_each(|(id, stem)| self.key_sounds.add(id, stem, SongTime::ZERO));
            self.remarks.add(0, &format!("its song is mixed from {}", stems.join(", ")));
        }
        if stems.len() > 1 || format == Some(Format::Bms) {
            self.charts.iter_mut().for_each(|chart| chart.audio.clear());
            let bytes = self.mix(&mut finder)?;
            return Ok(vec![Recording { audio: String::new(), ending: "wav".into(), bytes }]);
        }
        let mut recordings = Vec::<Recording>::new();
        for chart in &mut self.charts {
            let named = finder.find(&chart.audio).filter(|_| !chart.audio.is_empty());
            // StepMania takes any sound in the folder. For the others that would be a guess, unless they name none.
            let takes_another = chart.audio.is_empty() || matches!(format, Some(Format::Sm | Format::Ssc));
            let may_lack = chart.audio.is_empty() && matches!(format, None | Some(Format::Midi));
            let another = || {
                let namesake = finder.find(&format!("{}.ogg", split_ending(file_name(file)).0));
                namesake.or_else(|| finder.only_sound().filter(|_| !may_lack)).filter(|_| takes_another)
            };
            match named.or_else(|| stems.first().cloned()).or_else(another) {
                Some(path) => {
                    if recordings.iter().all(|known| known.audio != path) {
                        recordings.push(finder.recording(&path)?);
                        if !chart.audio.is_empty() && !file_name(&chart.audio).eq_ignore_ascii_case(file_name(&path)) {
                            self.remarks.add(0, &format!("{path} is taken for its song {}", quoted(&chart.audio)));
                        }
                    }
                    chart.audio = path;
                }
                None if may_lack => self.remarks.add(0, "no song is named like it, so a chart plays to a metronome"),
                None if chart.audio.is_empty() => return Err(Remark::whole("it names no song, and none is beside it")),
                None => return Err(Remark::whole(format!("its song {} is missing", quoted(&chart.audio)))),
            }
        }
        Ok(recordings)
    }

    fn mix(&mut self, finder: &mut Finder<'_>) -> Result<Vec<u8>, Remark> {
        const MOST_NAMED: usize = 5;
        let (KeySounds(sounds), mut mixdown, mut lost) =
            (std::mem::take(&mut self.key_sounds), Mixdown::default(), Vec::new());
        for (name, times) in sounds.values() {
            let bytes = finder.find(name).ok_or("it is missing".into()).and_then(|path| finder.neighbors.read(&path));
            match bytes.and_then(|bytes| decode(bytes).map_err(|error| error.to_string())) {
                Ok(sound) => mixdown.add(sound, times)?,
                Err(cause) => lost.push(format!("{} ({cause})", quoted(name))),
            }
        }
        let more = if lost.len() > MOST_NAMED { " and more" } else { "" };
        let listed = format!("{}{more}", lost[..lost.len().min(MOST_NAMED)].join(", "));
        if sounds.is_empty() {
            return Err(Remark::whole("its song is missing: it plays no sound that a #WAV names"));
        } else if mixdown.is_empty() {
            return Err(Remark::whole(format!("its song is missing: none of its sounds can be played: {listed}")));
        } else if !lost.is_empty() {
            self.remarks.add(0, &format!("{} of its {} sounds are left out: {listed}", lost.len(), sounds.len()));
        }
        Ok(mixdown.into_wav())
    }
}
