//! The formats, and the way into each one's reader and writer.

use crate::midi::MidiOptions;
use crate::playable::{keep_counted, untangle};
use crate::text::split_ending;
use crate::{Remark, Remarks, Song, bms, clone_hero, midi, osu, quaver, stepmania};

/// Another game's kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One osu!mania chart.
    Osu,
    /// An archive of those, with their song.
    Osz,
    /// StepMania's older format, with one timing for all charts.
    Sm,
    /// StepMania 5's.
    Ssc,
    /// Clone Hero's.
    CloneHero,
    /// Quaver's.
    Quaver,
    /// Be-Music Source.
    Bms,
    /// A Standard MIDI File.
    Midi,
}

/// A file that has been made.
#[derive(Clone, Debug)]
pub struct Written {
    /// What to save.
    pub bytes: Vec<u8>,
    /// What the format could not hold.
    pub remarks: Remarks,
}

impl Format {
    /// All that are read.
    pub const ALL: [Self; 8] =
        [Self::Osu, Self::Osz, Self::Ssc, Self::Sm, Self::CloneHero, Self::Quaver, Self::Bms, Self::Midi];
    /// Those that are written too.
    pub const WRITTEN: [Self; 5] = [Self::Osu, Self::Sm, Self::Ssc, Self::CloneHero, Self::Midi];

    /// The one that a path's ending names.
    pub fn of(path: &str) -> Option<Self> {
        let (_, ending) = split_ending(path);
        Self::ALL.into_iter().find(|format| format.endings().contains(&ending.as_str()))
    }

    /// The endings of its files, the usual one first.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Osu => &["osu"],
            Self::Osz => &["osz"],
            Self::Sm => &["sm"],
            Self::Ssc => &["ssc"],
            Self::CloneHero => &["chart"],
            Self::Quaver => &["qua"],
            Self::Bms => &["bms", "bme", "bml"],
            Self::Midi => &["mid", "midi"],
        }
    }

    /// The game or the standard.
    pub fn name(self) -> &'static str {
        match self {
            Self::Osu | Self::Osz => "osu!mania",
            Self::Sm | Self::Ssc => "StepMania",
            Self::CloneHero => "Clone Hero",
            Self::Quaver => "Quaver",
            Self::Bms => "BMS",
            Self::Midi => "MIDI",
        }
    }

    /// How large a file may be. An archive often holds a video.
    pub fn most_bytes(self) -> usize {
        if self == Self::Osz { 512 << 20 } else { 32 << 20 }
    }

    /// Refuses a file by its size, so that it need not be read first.
    pub fn check_size(self, bytes: u64) -> Result<(), Remark> {
        match bytes > self.most_bytes() as u64 {
            true => Err(Remark::whole(format!("it is over the limit of {} MiB", self.most_bytes() >> 20))),
            false => Ok(()),
        }
    }

    /// Reads a file.
    pub fn read(self, bytes: &[u8], midi: &MidiOptions) -> Result<Song, Remark> {
        self.check_size(bytes.len() as u64)?;
        if bytes.trim_ascii().is_empty() {
            return Err(Remark::whole("the file is empty"));
        }
        let song = match self {
            Self::Osu => osu::read(bytes),
            Self::Osz => osu::Archive::open(bytes).and_then(|mut archive| archive.song()),
            Self::Sm | Self::Ssc => stepmania::read(bytes),
            Self::CloneHero => clone_hero::read(bytes),
            Self::Quaver => quaver::read(bytes),
            Self::Bms => bms::read(bytes),
            Self::Midi => midi::read(bytes, midi),
        };
        song.map_err(|fault| self.blame_ending(bytes).unwrap_or(fault))
    }

    /// For a file that could not be read: says so if it is plainly of another format.
    fn blame_ending(self, bytes: &[u8]) -> Option<Remark> {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 16)]);
        let has = |sign: &str| start.contains(sign);
        let found = Self::ALL.into_iter().find(|format| match format {
            Self::Osu => start.trim_start_matches('\u{feff}').trim_start().starts_with("osu file format"),
            Self::Osz => start.starts_with("PK\u{3}\u{4}"),
            Self::Ssc => has("#NOTEDATA:"),
            Self::Sm => has("#BPMS:"),
            Self::CloneHero => has("[SyncTrack]"),
            Self::Quaver => has("HitObjects:") || has("Mode: Keys"),
            Self::Bms => has("#PLAYER ") || has("#BPM "),
            Self::Midi => start.starts_with("MThd"),
        })?;
        let (ours, theirs) = (self.endings()[0], found.endings()[0]);
        (found != self && (found.name() != self.name() || [found, self].contains(&Self::Osz)))
            .then(|| Remark::whole(format!("it is named .{ours}, but holds what a .{theirs} file does; rename it")))
    }

    /// Makes a file of a song's charts, or of as many as it holds.
    pub fn write(self, mut song: Song) -> Result<Written, Remark> {
        let mut remarks = Remarks::default();
        if song.charts.is_empty() {
            return Err(Remark::whole("there is no chart to write"));
        }
        for chart in &mut song.charts {
            keep_counted(chart, &mut remarks);
            untangle(chart, &mut remarks);
            if chart.notes.iter().any(|note| !note.cells.is_empty()) {
                remarks.add(0, "the notes' further columns are left out");
            }
        }
        let bytes = match self {
            Self::Osu => osu::write(song, &mut remarks).into_bytes(),
            Self::Sm | Self::Ssc => stepmania::write(song, self == Self::Ssc, &mut remarks).into_bytes(),
            Self::CloneHero => clone_hero::write(song, &mut remarks).into_bytes(),
            Self::Midi => midi::write(song, &mut remarks)?,
            Self::Osz | Self::Quaver | Self::Bms => {
                return Err(Remark::whole(format!(".{} files are read, but not written", self.endings()[0])));
            }
        };
        Ok(Written { bytes, remarks })
    }
}

/// The refusal of a file that no reader takes. `others` are the endings that are read besides the formats' own.
pub fn unknown_ending(others: impl Iterator<Item = String>) -> Remark {
    let own = Format::ALL.into_iter().flat_map(Format::endings).map(|ending| format!(".{ending}"));
    let endings: Vec<_> = own.chain(others.map(|ending| format!(".{ending}"))).collect();
    Remark::whole(format!("its ending is not a chart's; those are {}", endings.join(", ")))
}
