//! What the supervisor needs of a sound system, so that a mock can stand in for one.

use beatwright_audio::QueueReading;

use super::DeviceInfo;
use super::connection::Connection;

/// What a sound server says of a stream. It may move one to another device without a word to the stream itself.
pub(super) struct Routing {
    /// The id of the device that the sound is going to, if it is known.
    pub destination: Option<String>,
    pub devices: Vec<DeviceInfo>,
}

pub(super) trait Backend {
    /// Plays until it is dropped.
    type Stream;

    fn devices(&mut self) -> Vec<DeviceInfo>;

    /// Starts the device with this id, or else the default one. An error is a cause in words for the user.
    fn open(&mut self, id: Option<&str>, buffer_frames: Option<u32>) -> Result<(Self::Stream, Connection), String>;

    /// Asked several times a second. None unless a sound server answers.
    fn routing(&mut self, _stream: &Self::Stream) -> Option<Routing> {
        None
    }

    /// Asked at every step. None unless a sound server knows how much of the stream it holds.
    fn read_queue(&mut self, _stream: &Self::Stream) -> Option<QueueReading> {
        None
    }
}
