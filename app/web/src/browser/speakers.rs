//! The game's end of the mixer, which is in the audio worklet.
//!
//! A sound has to be copied into the worklet's memory, which for a song takes longer than a buffer lasts. So the worklet
//! stocks a decoded sound a slice at a time before the game gets it, and loading it later only names the stock.

use std::cell::RefCell;
use std::sync::Arc;

use beatwright_audio::{Command, Output, Reading, Sound, SoundId};
use beatwright_time::{DeviceTime, Micros, Monotonic};

use super::page::{self, Span, fresh_number, span};
use crate::timeline::{Pace, Timeline, Timestamps};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Fills in what [`Timestamps`] has, in that order: three times in seconds, and a moment in milliseconds.
    safe fn read_audio_clock(times: &mut [f64; 4]);
    safe fn keep_silent_until(frame: f64);
    safe fn mix_shifted_by(frames: f64);
    safe fn stock_sound(stock: u32, rate: u32, frames: &Span);
    safe fn load_sound(id: u32, stock: u32, keeps_stock: bool);
    safe fn unload_sound(id: u32);
    safe fn send_command(command: &Span);
}

thread_local! {
    static STOCKED: RefCell<Vec<(Arc<Sound>, u32)>> = RefCell::default();
}

/// Notes that the worklet has a copy of a sound for good.
pub fn note_stock(sound: &Arc<Sound>, stock: u32) {
    STOCKED.with_borrow_mut(|stocked| stocked.push((Arc::clone(sound), stock)));
}

/// Web Audio as an output.
pub struct Speakers {
    timeline: Timeline,
    pace: Pace,
}

impl Speakers {
    pub fn new(rate: u32) -> Self {
        Self { timeline: Timeline::new(rate), pace: Pace::Silent(0) }
    }
}

impl Output for Speakers {
    fn reading(&mut self) -> Reading {
        let mut times = [0.0; 4];
        read_audio_clock(&mut times);
        let [mixed, buffer, heard] = [times[0], times[1], times[2]].map(Micros::from_seconds);
        let context = Timestamps { mixed, buffer, heard, heard_at: page::moment(times[3]) };
        let (reading, pace) = self.timeline.read(page::now(), context);
        match pace {
            _ if std::mem::replace(&mut self.pace, pace) == pace => {}
            Pace::Silent(frame) => keep_silent_until(frame as f64),
            Pace::Shifted(frames) => mix_shifted_by(frames as f64),
        }
        reading
    }

    fn device_time(&self, moment: Monotonic) -> DeviceTime {
        self.timeline.device_time(moment)
    }

    fn load(&mut self, SoundId(id): SoundId, sound: Arc<Sound>) {
        let is_it = |(stocked, _): &&(Arc<Sound>, u32)| Arc::ptr_eq(stocked, &sound);
        match STOCKED.with_borrow(|stocked| stocked.iter().find(is_it).map(|&(_, stock)| stock)) {
            Some(stock) => load_sound(id, stock, true),
            // Clicks and the pages of streams, which are short.
            None => {
                let stock = fresh_number();
                stock_sound(stock, sound.rate(), &span(sound.frames()));
                load_sound(id, stock, false);
            }
        }
    }

    fn unload(&mut self, SoundId(id): SoundId) {
        unload_sound(id);
    }

    fn send(&mut self, command: Command) {
        send_command(&span(&[command]));
    }

    fn trouble(&self) -> Option<&str> {
        None
    }
}
