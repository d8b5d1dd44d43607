//! A game in a window, or without one.
