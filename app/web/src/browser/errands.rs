//! Slow work that the page gives to its workers, and their results.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use beatwright_audio::Sound;
use beatwright_project::{Delivery, Look, Project};
use beatwright_render::DrawingJob;
use epaint::{Color32, ColorImage};

use super::files::Downloaded;
use super::page::{self, Span, fresh_number, span, text};
use super::speakers::note_stock;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn decode_in_worker(errand: u32, path: &Span, file: &Span, bytes: &Span);
    safe fn draw_in_worker(errand: u32, width: u32, height: u32, file: &Span, bytes: &Span);
}

thread_local! {
    static SOUNDS: RefCell<HashMap<u32, Delivery<Sound>>> = RefCell::default();
    /// Those that have been decoded, until the worklet has its copy too.
    static DECODED: RefCell<HashMap<u32, Arc<Sound>>> = RefCell::default();
    static DRAWINGS: RefCell<HashMap<u32, DrawingJob>> = RefCell::default();
    static UNSENT_DRAWINGS: RefCell<Vec<DrawingJob>> = RefCell::default();
}

/// A [`beatwright_project::SoundDecoder`].
pub fn decode_sound(path: &str, file: &str, delivery: Delivery<Sound>) {
    let errand = fresh_number();
    SOUNDS.with_borrow_mut(|sounds| sounds.insert(errand, delivery));
    decode_in_worker(errand, &text(path), &text(file), &span(Downloaded::bytes(file).unwrap_or_default()));
}

/// A [`beatwright_render::Spawn`].
pub fn queue_drawing(job: DrawingJob) {
    UNSENT_DRAWINGS.with_borrow_mut(|jobs| jobs.push(job));
}

/// Sends off the queued drawings. A worker needs each one's file, which only the project knows.
pub fn send_drawings(project: &Project) {
    for job in UNSENT_DRAWINGS.take() {
        let is_its_file = |path: &&str| matches!(project.loaded_look(path).as_deref(), Some(Look::Drawing { tree, .. }) if Arc::ptr_eq(tree, &job.tree));
        let Some(file) = project.paths(|_| true).find(is_its_file) else { continue };
        let (errand, bytes) = (fresh_number(), Downloaded::bytes(file).unwrap_or_default());
        draw_in_worker(errand, job.size.x, job.size.y, &text(file), &span(bytes));
        DRAWINGS.with_borrow_mut(|drawings| drawings.insert(errand, job));
    }
}

/// Takes the frames, and the tempo map as JSON.
#[unsafe(no_mangle)]
extern "C" fn web_sound_decoded(errand: u32, rate: u32) {
    let tempo = serde_json::from_str(&page::take_text()).unwrap_or_default();
    let sound = Arc::new(Sound::new(rate, page::take_frames()).with_tempo(tempo));
    DECODED.with_borrow_mut(|decoded| decoded.insert(errand, sound));
}

/// The errand's number is also that of the worklet's stock.
#[unsafe(no_mangle)]
extern "C" fn web_sound_stocked(errand: u32) {
    if let Some(sound) = DECODED.with_borrow_mut(|decoded| decoded.remove(&errand))
        && let Some(deliver) = SOUNDS.with_borrow_mut(|sounds| sounds.remove(&errand))
    {
        note_stock(&sound, errand);
        deliver(Ok(sound));
    }
}

/// Takes the pixels.
#[unsafe(no_mangle)]
extern "C" fn web_drawing_drawn(errand: u32) {
    let bytes = page::take_bytes();
    let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
    if let Some(job) = DRAWINGS.with_borrow_mut(|drawings| drawings.remove(&errand)) {
        let size = [job.size.x as usize, job.size.y as usize];
        job.finish(Some(ColorImage::new(size, pixels.collect())));
    }
}

/// Takes the cause.
#[unsafe(no_mangle)]
extern "C" fn web_errand_failed(errand: u32) {
    let cause = page::take_text();
    DRAWINGS.with_borrow_mut(|drawings| drawings.remove(&errand));
    if let Some(deliver) = SOUNDS.with_borrow_mut(|sounds| sounds.remove(&errand)) {
        deliver(Err(cause));
    }
}
