//! Actors in whole scenes.

mod fights;
mod moonblade;
mod panel;
mod pictures;
mod rewinds;
