//! What a project needs to be worked on by a team: its git files, and the drivers that they name.

use std::io::{self, ErrorKind};
use std::path::Path;

use beatwright_project::Files;

use super::Git;
use crate::disk::Folder;

/// An apostrophe, within apostrophes, as `sh` wants it.
const QUOTE: &str = r"'\''";

const ATTRIBUTES: &str = "\
# Line endings follow each person's system, and never make a conflict.
* text=auto
# Merged by row and cell, or by entity and setting, after `beatwright git-setup`. Until then git merges them by line.
*.table merge=beatwright diff=beatwright
*.tempo merge=beatwright diff=beatwright
*.scene merge=beatwright
*.prefab merge=beatwright
beatwright.toml merge=beatwright
";

const IGNORED: &str = "\
# One person's layout, caches, scores and offsets, should they be put in the project's folder.
.beatwright/
/saves/
save.toml
last.replay
# Builds of the project's own plugins.
target/
# Left by interrupted saves, spreadsheets and file managers.
.saving-*
~$*
.~lock.*
.DS_Store
Thumbs.db
";

/// Gives a project's `.gitattributes` and `.gitignore` the lines that they lack, and names those that it changed.
pub fn write_team_files(folder: &Folder) -> io::Result<Vec<&'static str>> {
    let mut changed = Vec::new();
    for (path, wanted) in [(".gitattributes", ATTRIBUTES), (".gitignore", IGNORED)] {
        let named = |error: io::Error| io::Error::new(error.kind(), format!("{path}: {error}"));
        let old = match folder.read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.map_err(named)?,
        };
        let text = String::from_utf8_lossy(&old);
        let is_there = |line: &str| text.lines().any(|own| own.trim_start_matches('\u{feff}').trim() == line);
        // Later lines win, so the rule for every file would undo a team's own rules above it.
        let is_for_new_files = |line: &str| line.starts_with('#') || line.starts_with("* ");
        let lines = wanted.lines().filter(|line| old.is_empty() || !(is_there(line) || is_for_new_files(line)));
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let added: String = lines.flat_map(|line| [line, newline]).collect();
        if !added.is_empty() {
            let gap = if old.is_empty() || old.ends_with(b"\n") { "" } else { newline };
            folder.write(path, &[&old, gap.as_bytes(), added.as_bytes()].concat()).map_err(named)?;
            changed.push(path);
        }
    }
    Ok(changed)
}

/// The settings that have git call this very program. Git gives them to `sh`, on Windows too.
fn driver_settings() -> Result<[(&'static str, String); 3], String> {
    let program = std::env::current_exe().map_err(|error| format!("this program's own path is not known: {error}"))?;
    let path = program.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let program = format!("'{}'", path.replace('\'', QUOTE));
    Ok([
        ("merge.beatwright.name", "Beatwright tables and scenes".into()),
        ("merge.beatwright.driver", format!("{} table merge %O %A %B --name=%P", program.replace('%', "%%"))),
        ("diff.beatwright.command", format!("{program} table git-diff --")),
    ])
}

impl Git {
    pub(super) fn is_set_up(&self) -> bool {
        // Another copy of the program serves as well, and so does a command that the user has written.
        let can_run = |driver: String| {
            let quoted = driver.strip_prefix('\'').and_then(|rest| rest.split_once("' table merge"));
            quoted.is_none_or(|(program, _)| Path::new(&program.replace("%%", "%").replace(QUOTE, "'")).exists())
        };
        let is_asked_for = self.text(&["check-attr", "merge", "Any.table"]).is_ok_and(|it| it.contains("beatwright"));
        is_asked_for && self.text(&["config", "merge.beatwright.driver"]).is_ok_and(can_run)
    }

    pub(super) fn register_drivers(&self) -> Result<String, String> {
        self.text(&["rev-parse", "--git-dir"])?;
        for (key, value) in driver_settings()? {
            self.text(&["config", "--local", "--replace-all", key, &value])?;
        }
        let changed = write_team_files(&Folder::new(self.folder.clone())).map_err(|error| error.to_string())?;
        let to_commit = if changed.is_empty() { String::new() } else { format!(" Commit {}.", changed.join(" and ")) };
        Ok(format!(
            "In this clone, git now merges tables by row and cell, and scenes by entity and setting.{to_commit}"
        ))
    }
}
