//! The Sound Maker and the Chart Writer.
