//! Bringing a song into the project, to chart it.

use std::io;
use std::path::Path;

use beatwright_platform::disk::Folder;
use beatwright_project::{FileKind, Files};
use beatwright_session::Call;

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

impl Editor {
    /// Opens the chart of a song anywhere on the disk, making one if need be.
    pub fn chart_song(&mut self, source: &Path) {
        let Some(((root, _), workspace)) = self.folder.as_ref().zip(self.session.workspace_mut()) else { return };
        let brought = match FileKind::of(&source.to_string_lossy()).is_sound() {
            true => {
                bring_in(root, source).map_err(|error| format!("{} cannot be brought in: {error}", source.display()))
            }
            false => Err(format!("{} is no song: use WAV, FLAC, Ogg Vorbis, MP3 or a tune", source.display())),
        };
        match brought {
            Ok(path) => {
                workspace.take_in(vec![path.clone()]);
                // A refusal stands in the session.
                let _ = self.session.run(Call::to("Chart.New").with("song", path));
            }
            Err(cause) => self.session.refuse("Chart.New", cause),
        }
    }
}
