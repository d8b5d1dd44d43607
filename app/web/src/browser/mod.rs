//! The module's side of the scripts in `page`. Every function that they call has a name that starts with `web_`.
#![allow(unsafe_code, reason = "the page is the platform's edge")]

mod errands;
mod files;
mod game;
mod input;
mod mixer;
mod page;
mod screen;
mod sockets;
mod speakers;
mod typing;
mod worker;

// The page finds their entry points among the module's exports, as it does those of a project's own plugins.
use beatwright_actions as _;
use beatwright_adaptive_audio as _;
use beatwright_basics as _;
use beatwright_beat_grid as _;
use beatwright_level_events as _;
use beatwright_network as _;
use beatwright_rhythm as _;
use beatwright_scripting as _;
