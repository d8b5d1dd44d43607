//! What the game asks of wherever its sound goes: a device, silence, or a file.

use std::sync::Arc;

use beatwright_time::{DeviceTime, Micros, Monotonic, SongTime};

use crate::{Sound, Tone};

/// A sound that the mixer holds. The caller picks the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SoundId(pub u32);

impl SoundId {
    /// How many ids have room for pages after them.
    pub const MOST_PAGED: u32 = 511;

    /// One of those.
    pub fn paged(number: u32) -> Self {
        Self((number + 1) << 20)
    }

    /// The id of a page of the stream that has this one.
    #[must_use]
    pub fn page(self, page: u32) -> Self {
        Self(self.0.wrapping_add(page + 1))
    }
}

/// One playing of a sound. The caller picks the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VoiceId(pub u64);

/// Which of the player's volumes applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// Songs.
    Music,
    /// Everything else, metronome clicks included.
    Effects,
}

/// How a track starts: a voice with laps, an envelope and a tone. It lasts until it is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrackStart {
    /// The new voice.
    pub voice: VoiceId,
    /// What it plays. For a stream that is an empty sound of its rate, and its pages are loaded under [`SoundId::page`].
    pub sound: SoundId,
    /// The length of a stream.
    pub streamed_frames: Option<u64>,
    /// When it starts.
    pub at: DeviceTime,
    /// How far it has played by then. Tracks with the same `at` less `from` are together to the frame.
    pub from: SongTime,
    /// As for [`crate::Laps::new`].
    pub lap: f64,
    /// How many laps it plays.
    pub laps: u32,
    /// Where its envelope starts.
    pub level: f32,
    /// On top of that.
    pub gain: f32,
    /// How it sounds at first.
    pub tone: Tone,
    /// Whose volume applies.
    pub bus: Bus,
    /// How long it takes to rise from silence.
    pub fade_in: Micros,
}

/// An order to the mixer. It is plain data, so that it can reach an audio thread or a worklet without locks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Starts a voice so that position `from` of its sound falls on the frame nearest `at`. If that frame has already
    /// been mixed, the voice joins in step, part of the way through.
    Play {
        /// The new voice.
        voice: VoiceId,
        /// What it plays.
        sound: SoundId,
        /// When it starts.
        at: DeviceTime,
        /// Where in the sound it starts.
        from: SongTime,
        /// 1 leaves the sound as it is.
        gain: f32,
        /// Whose volume applies.
        bus: Bus,
        /// Whether it starts again at its end, without a gap.
        looping: bool,
        /// How long it takes to rise from silence.
        fade_in: Micros,
    },
    /// Fades a voice out from `at` and ends it. A voice that has not started by then never sounds.
    Stop {
        /// The voice to end.
        voice: VoiceId,
        /// When the fade starts.
        at: DeviceTime,
        /// How long it takes.
        fade_out: Micros,
    },
    /// Ends every voice as soon as it can without a click, scheduled ones too. Later commands are not affected.
    StopAll,
    /// Moves a voice's gain without a click.
    SetGain {
        /// The voice to change.
        voice: VoiceId,
        /// Its new gain.
        gain: f32,
    },
    /// Moves a bus's gain without a click; at once if nothing sounds on it.
    SetBusGain {
        /// The bus to change.
        bus: Bus,
        /// Its new gain.
        gain: f32,
    },
    /// Starts a track.
    Start(TrackStart),
    /// Takes a track's envelope in a straight line from where it is at `from`, in place of what was planned from then on.
    Ramp {
        /// The track.
        voice: VoiceId,
        /// When the ramp starts.
        from: DeviceTime,
        /// When it ends.
        until: DeviceTime,
        /// The level that it ends at.
        to: f32,
    },
    /// Has a track glide to a tone.
    SetTone {
        /// The track.
        voice: VoiceId,
        /// Its new tone.
        tone: Tone,
    },
    /// Changes how many laps a track plays.
    SetLaps {
        /// The track.
        voice: VoiceId,
        /// Counted from its first.
        laps: u32,
    },
}

impl Command {
    /// The moments that it names.
    pub fn times_mut(&mut self) -> impl Iterator<Item = &mut DeviceTime> {
        let times = match self {
            Self::Play { at, .. } | Self::Stop { at, .. } | Self::Start(TrackStart { at, .. }) => [Some(at), None],
            Self::Ramp { from, until, .. } => [Some(from), Some(until)],
            _ => [None, None],
        };
        times.into_iter().flatten()
    }
}

/// Where an output has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// What is reaching the speakers now. It never runs backwards within an epoch.
    pub heard: DeviceTime,
    /// The earliest moment for which a command sent now, or within 8 ms, is sure to be in time. It lies on a frame.
    pub schedulable: DeviceTime,
    /// Rises when the timeline breaks, as when the device is replaced. Voices and bus gains are gone then, and earlier
    /// device times mean nothing; loaded sounds stay.
    pub epoch: u32,
}

/// What a mixer has had to refuse, counted from the start of the epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// Voices that never played because too many were playing or scheduled.
    pub voices: u32,
    /// Voices that never played because their sound was not loaded.
    pub unknown_sounds: u32,
    /// Sounds that were not loaded because too many were.
    pub sounds: u32,
    /// Commands, loads and unloads that were dropped because too many came between two buffers.
    pub orders: u32,
    /// Blocks in which a track was heard without a page of its stream.
    pub gaps: u32,
}

/// A mixer with a clock.
pub trait Output {
    /// Reads the clock, and does the housekeeping that the audio thread may not. Call it once a frame.
    fn reading(&mut self) -> Reading;

    /// Whether, as of the latest reading, its device has either opened with a clock that can be trusted, or failed. Until
    /// then the epoch is about to change.
    fn is_settled(&self) -> bool {
        true
    }

    /// What was reaching the speakers at a recent moment, such as that of a key press.
    fn device_time(&self, moment: Monotonic) -> DeviceTime;

    /// Makes a sound playable, in place of any with that id.
    fn load(&mut self, id: SoundId, sound: Arc<Sound>);

    /// Frees a sound once no voice plays it.
    fn unload(&mut self, id: SoundId);

    /// Passes an order on. Orders take effect in the order sent.
    fn send(&mut self, command: Command);

    /// Why nothing can be heard, in words for the user, while that is so.
    fn trouble(&self) -> Option<&str>;

    /// What the mixer has refused. An output that mixes nothing refuses nothing.
    fn losses(&self) -> Losses {
        Losses::default()
    }
}
