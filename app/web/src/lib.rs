//! The player for browsers. The scripts in `page` run one module in three places: the page has the game, an audio worklet
//! has the mixer, and workers decode sounds and draw large SVGs. They share no memory, so a host needs no special headers.

#[cfg(target_family = "wasm")]
mod browser;
pub mod timeline;
