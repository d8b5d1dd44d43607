//! Every size, rate and wait that a host or a guest holds the other to.

use beatwright_time::Micros;

/// With the host.
pub const MOST_PLAYERS: usize = 64;
/// In bytes, for one message.
pub const LARGEST_FROM_GUEST: usize = 8 * 1024;
/// In bytes, for one message.
pub const LARGEST_FROM_HOST: usize = 256 * 1024;
/// In characters.
pub const LONGEST_NAME: usize = 20;
/// In bytes, for a song's description or a shared message, which go to every guest.
pub const LARGEST_SHARED: usize = 4 * 1024;

/// So many fit one message, however long their numbers are.
pub const CLAIMS_A_MESSAGE: usize = 48;
/// So many fit one message, however large they are.
pub const CHANGES_A_MESSAGE: usize = 56;
/// Claims and changes are gathered for this long, so that a busy song costs few messages.
pub const GATHERING: Micros = Micros::from_millis(25);
/// From one guest: each second, and at once after a hold-up.
pub const GUEST_MESSAGES: (u32, u32) = (80, 600);
/// To a host: each second, and at once. That makes guessing its code take months.
pub const CONNECTIONS: (u32, u32) = (20, 128);
/// From one player, on average over the song so far.
pub const BONUSES_A_SECOND: i64 = 60;
/// How often one player can come back into one song.
pub const MOST_ENTRANCES: u32 = 100;
/// A guest is dismissed for so many impossible claims in one song.
pub const MOST_REFUSALS: u32 = 20;
/// A game that has not taken in so much news has stopped, and its link is ended.
pub const MOST_UNREAD_NEWS: usize = 500_000;

/// How long a new connection has to give the code, and a host to answer it.
pub const GREETING: Micros = Micros::from_millis(10_000);
/// After this long without a message, a connection counts as lost.
pub const SILENCE: Micros = Micros::from_millis(15_000);
/// How long a guest tries to get a lost connection back.
pub const RECONNECTING: Micros = Micros::from_millis(30_000);
/// How long a song waits for slow machines. They come in when they are ready.
pub const LOADING: Micros = Micros::from_millis(15_000);
/// From everybody being ready to the start.
pub const COUNTDOWN: Micros = Micros::from_millis(3000);
/// How far ahead of the host's clock a player can hear: the largest audio offset, and some error between the clocks.
pub const HEARING_AHEAD: Micros = Micros::from_millis(1500);
/// Whoever has not finished this long after a song's end has given up.
pub const FINISHING: Micros = Micros::from_millis(20_000);
