//! Actors in whole scenes.

mod fights;
mod moonblade;
mod rewinds;
