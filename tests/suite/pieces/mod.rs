//! The pieces that games are made of.
