//! What runs in a worker. Each errand opens a project of one file, so that it is read as it would be anywhere else.

use std::sync::Arc;

use beatwright_project::{Files, InlineJobs, Look, MANIFEST, Media, MemoryFiles, Project};

use super::page::{self, answer, span, text};

fn ready<T>(file: &str, read: impl FnOnce(&mut Project) -> Media<T>) -> Result<Arc<T>, String> {
    let files = MemoryFiles::with(&[(MANIFEST, "format = 1")]);
    files.write(file, &page::take_bytes()).map_err(|error| error.to_string())?;
    let mut project = Project::open(Arc::new(files), Arc::new(InlineJobs)).map_err(|problem| problem.text)?;
    match read(&mut project) {
        Media::Ready(ready) => Ok(ready),
        Media::Broken(cause) => Err(cause),
        Media::Missing | Media::Loading => Err("it is not in the export".into()),
    }
}

/// Takes the sound's path, its file's path and that file. Gives its rate, and answers with its tempo map and its frames.
/// Or gives 0, and answers why.
#[unsafe(no_mangle)]
extern "C" fn web_worker_decode() -> u32 {
    let (path, file) = (page::take_text(), page::take_text());
    let Ok(sound) = ready(&file, |project| project.sound(&path)).map_err(|cause| answer(&text(&cause))) else {
        return 0;
    };
    answer(&text(&serde_json::to_string(&sound.tempo()).unwrap_or_default()));
    answer(&span(sound.frames()));
    sound.rate()
}

/// Takes an SVG's path and its file. Says whether it could be drawn, and if so answers with the pixels.
#[unsafe(no_mangle)]
extern "C" fn web_worker_draw(width: u32, height: u32) -> bool {
    let file = page::take_text();
    let look = ready(&file, |project| project.look(&file));
    let Ok(Look::Drawing { tree, .. }) = look.as_deref() else { return false };
    beatwright_render::drawn(tree, [width, height].into()).map(|picture| answer(&span(&picture.pixels))).is_some()
}
