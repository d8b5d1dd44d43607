//! The chart formats of other rhythm games.
