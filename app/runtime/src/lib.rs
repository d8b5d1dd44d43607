//! The running game and the plugin host.
