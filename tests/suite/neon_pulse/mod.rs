//! Neon Pulse, the `rhythm` template, as it is played and as it is added to.

mod fourth_song;
mod journeys;
mod menus;
mod player;
mod program;

use player::Player;

/// From the easiest.
const SONGS: [&str; 3] = ["First Light", "Neon Avenue", "Overdrive"];
