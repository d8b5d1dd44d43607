//! The game and the command line, without a window.
