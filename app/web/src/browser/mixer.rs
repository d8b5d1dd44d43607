//! What runs in the audio worklet. Only the calls between buffers allocate.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use beatwright_audio::{Command, Mixer, MixerHandle, Sound, SoundId};

use super::page;

/// Sound that joins in part of the way through rises over so many frames, so that it does not click.
const JOINING_FRAMES: u32 = 512;

struct Worklet {
    mixer: Mixer,
    handle: MixerHandle,
    stocks: HashMap<u32, Arc<Sound>>,
    buffer: Vec<[f32; 2]>,
    frames_since_joining: u32,
}

thread_local! {
    static WORKLET: RefCell<Option<Worklet>> = RefCell::default();
}

fn with_worklet<R>(act: impl FnOnce(&mut Worklet) -> R) -> R {
    WORKLET.with_borrow_mut(|worklet| act(worklet.as_mut().expect("the mixer is opened first")))
}

impl Worklet {
    fn skip_to(&mut self, frame: i64) {
        self.mixer.skip((frame - self.mixer.position()).max(0) as u64);
        self.frames_since_joining = 0;
    }
}

#[unsafe(no_mangle)]
extern "C" fn web_mixer_open(rate: u32) {
    let (mixer, handle) = Mixer::new(rate);
    WORKLET.set(Some(Worklet { mixer, handle, stocks: HashMap::new(), buffer: Vec::new(), frames_since_joining: 0 }));
}

#[unsafe(no_mangle)]
extern "C" fn web_mixer_begin_stock(stock: u32, rate: u32, frames: usize) {
    with_worklet(|worklet| worklet.stocks.insert(stock, Arc::new(Sound::new(rate, Vec::with_capacity(frames)))));
}

/// Takes the next slice of its frames.
#[unsafe(no_mangle)]
extern "C" fn web_mixer_add_to_stock(stock: u32) {
    let frames = page::take_frames();
    with_worklet(|worklet| worklet.stocks.get_mut(&stock).and_then(Arc::get_mut).map(|sound| sound.append(&frames)));
}

#[unsafe(no_mangle)]
extern "C" fn web_mixer_load(id: u32, stock: u32, keeps_stock: bool) {
    with_worklet(|Worklet { handle, stocks, .. }| {
        let sound = if keeps_stock { stocks.get(&stock).cloned() } else { stocks.remove(&stock) };
        sound.into_iter().for_each(|sound| handle.load(SoundId(id), sound));
    });
}

#[unsafe(no_mangle)]
extern "C" fn web_mixer_unload(id: u32) {
    with_worklet(|worklet| worklet.handle.unload(SoundId(id)));
}

/// Takes the command's bytes.
#[unsafe(no_mangle)]
extern "C" fn web_mixer_command() {
    let bytes = page::take_bytes();
    assert_eq!(bytes.len(), size_of::<Command>());
    // SAFETY: they are a copy of a command of this same module, and a command holds no pointer.
    let command = unsafe { bytes.as_ptr().cast::<Command>().read_unaligned() };
    with_worklet(|worklet| {
        worklet.handle.free_unused_sounds();
        worklet.handle.send(command);
    });
}

#[unsafe(no_mangle)]
extern "C" fn web_mixer_skip_to(frame: f64) {
    with_worklet(|worklet| worklet.skip_to(frame as i64));
}

/// Gives `count` frames from `first` on. Any that the mixer has already passed are silent.
#[unsafe(no_mangle)]
extern "C" fn web_mixer_fill(first: f64, count: usize) -> *const [f32; 2] {
    with_worklet(|worklet| {
        if worklet.mixer.position() != first as i64 {
            worklet.skip_to(first as i64);
        }
        let Worklet { mixer, buffer, frames_since_joining: joined, .. } = worklet;
        buffer.resize(count, [0.0; 2]);
        let (passed, due) = buffer.split_at_mut((mixer.position() - first as i64).min(count as i64) as usize);
        passed.fill([0.0; 2]);
        mixer.fill(due);
        for frame in due.iter_mut().take((JOINING_FRAMES - *joined) as usize) {
            *joined += 1;
            *frame = frame.map(|sample| sample * *joined as f32 / JOINING_FRAMES as f32);
        }
        buffer.as_ptr()
    })
}
