//! Text, sprites, bars and counters.
