//! Bringing a song into the project, to chart it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use beatwright_platform::disk::Folder;
use beatwright_project::{FileKind, Files};
use beatwright_session::Call;
use eframe::egui::Context;

use crate::editor::Editor;

/// Copies a file into the project's Music folder, unless it is in the project already, and gives its path there.
/// Another song of the same name is never replaced.
fn bring_in(root: &Path, source: &Path) -> io::Result<String> {
    if let Ok(inside) = source.strip_prefix(root) {
        return Ok(inside.to_string_lossy().replace('\\', "/"));
    }
    let (folder, bytes) = (Folder::new(root.into()), std::fs::read(source)?);
    let [stem, extension] =
        [source.file_stem(), source.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    let names = [stem.to_string()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    let mut paths = names.map(|name| format!("Music/{name}.{extension}"));
    let path = paths.find(|path| folder.read(path).ok().is_none_or(|there| there == bytes)).unwrap_or_default();
    if !root.join(&path).exists() {
        folder.write(&path, &bytes)?;
    }
    Ok(path)
}

/// A song that is being copied into a project. A long one on a slow disk takes seconds, so that is done on a thread.
pub struct ArrivingSong {
    root: PathBuf,
    brought: Arc<OnceLock<Result<String, String>>>,
}

impl Editor {
    /// Opens the chart of a song anywhere on the disk, making one if need be.
    pub fn chart_song(&mut self, context: &Context, source: &Path) {
        let Some((root, _)) = &self.folder else { return };
        if !FileKind::of(&source.to_string_lossy()).is_sound() {
            let cause = format!("{} is no song: use WAV, FLAC, Ogg Vorbis, MP3 or a tune", source.display());
            return self.session.refuse("Chart.New", cause);
        }
        let (root, source, context, brought) = (root.clone(), source.to_owned(), context.clone(), Arc::default());
        self.arriving_songs.push(ArrivingSong { root: root.clone(), brought: Arc::clone(&brought) });
        std::thread::spawn(move || {
            let explain = |error| format!("{} cannot be brought in: {error}", source.display());
            brought.get_or_init(|| bring_in(&root, &source).map_err(explain));
            context.request_repaint();
        });
    }

    /// Opens the charts of the songs that have been copied, unless another project is open by now.
    pub fn chart_arrived_songs(&mut self) {
        for song in self.arriving_songs.extract_if(.., |song| song.brought.get().is_some()) {
            let is_ours = self.folder.as_ref().is_some_and(|(root, _)| *root == song.root);
            match song.brought.get().zip(self.session.workspace_mut()).filter(|_| is_ours) {
                Some((Ok(path), workspace)) => {
                    workspace.take_in(vec![path.clone()]);
                    // A refusal stands in the session.
                    let _ = self.session.run(Call::to("Chart.New").with("song", path.as_str()));
                }
                Some((Err(cause), _)) => self.session.refuse("Chart.New", cause.clone()),
                None => {}
            }
        }
    }
}
