//! What the supervisor needs of a sound system, so that a mock can stand in for one.

use super::DeviceInfo;
use super::connection::Connection;

pub(super) trait Backend {
    /// Plays until it is dropped.
    type Stream;

    fn devices(&self) -> Vec<DeviceInfo>;

    /// Starts the device with this id, or else the default one. An error is a cause in words for the user.
    fn open(&self, id: Option<&str>, buffer_frames: Option<u32>) -> Result<(Self::Stream, Connection), String>;
}
