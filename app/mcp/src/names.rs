//! Finding things by the names that agents give them.

use beatwright_project::{Access, FileKind, alike, stem};
use beatwright_session::panels::PanelKind;
use beatwright_session::panels::assets::name_of;
use beatwright_session::{Command, Session};

use crate::turn::Turn;

const MOST_LISTED: usize = 150;

/// Whether two names differ at most in letter case, spaces, underscores and hyphens.
pub fn same(first: &str, second: &str) -> bool {
    alike(&first.replace('-', ""), &second.replace('-', ""))
}

/// Says that a name is wrong, and which are right.
pub fn unknown(what: &str, name: &str, known: impl Iterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<_> = known.take(MOST_LISTED).map(|name| name.as_ref().to_owned()).collect();
    match known.is_empty() {
        true => format!("there is no {what} \"{name}\", nor any other"),
        false => format!("there is no {what} \"{name}\"; choose from {}", known.join(", ")),
    }
}

/// The one of some names that is meant.
pub fn choose<T: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = T>) -> Result<T, String> {
    let mut known: Vec<_> = known.into_iter().collect();
    let exact = known.iter().position(|other| other.as_ref() == name);
    match exact.or_else(|| known.iter().position(|other| same(other.as_ref(), name))) {
        Some(position) => Ok(known.swap_remove(position)),
        None => Err(unknown(what, name, known.iter())),
    }
}

/// A command's panel and its action.
pub fn parts_of(command: &Command) -> (&str, &str) {
    command.id.split_once('.').unwrap_or((&command.id, ""))
}

/// The panels, then the menus and plugins that have commands but no panel.
pub fn panels(session: &Session) -> Vec<String> {
    let mut names: Vec<_> = session.panels().into_iter().map(PanelKind::name).collect();
    for (panel, _) in session.commands.iter().map(parts_of) {
        if names.iter().all(|name| name != panel) {
            names.push(panel.into());
        }
    }
    names
}

/// One of [`panels`], also as `the Table panel`.
pub fn panel(session: &Session, name: &str) -> Result<String, String> {
    let plain = name.to_lowercase();
    let plain = plain.trim().trim_start_matches("the ").trim_end_matches("panel").trim_end();
    let near = |_| choose("", plain, panels(session)).or_else(|_| choose("", &format!("{plain}s"), panels(session)));
    choose("panel", name, panels(session)).or_else(|cause| near(()).map_err(|_| cause))
}

/// The panel of that name, unless it is only a menu.
pub fn kind_of(session: &Session, panel: &str) -> Option<PanelKind> {
    session.panels().into_iter().find(|kind| kind.name() == panel)
}

pub fn commands_of<'a>(session: &'a Session, panel: &'a str) -> impl Iterator<Item = &'a Command> {
    session.commands.iter().filter(move |command| parts_of(command).0 == panel)
}

impl Turn<'_> {
    /// The file of a wanted kind that has a path, a file name or a bare name, if there is one. It must be one to read.
    pub fn file_named(&mut self, name: &str, is_wanted: fn(FileKind) -> bool) -> Result<Option<String>, String> {
        let (bounds, name) = (self.bounds, self.bounds.relative(name)?);
        let paths = self.workspace()?.project.paths(is_wanted);
        let ways: [&dyn Fn(&str) -> bool; 5] = [
            &|path| path == name,
            &|path| alike(path, &name),
            &|path| alike(name_of(path), &name),
            &|path| path.rsplit_once('.').is_some_and(|(bare, _)| alike(bare, &name)),
            &|path| alike(stem(path), &name),
        ];
        let found = ways.into_iter().find_map(|is_meant| paths.clone().find(|path| is_meant(path)));
        found.map(|path| bounds.check(path, Access::Read).map(|()| path.to_owned())).transpose()
    }

    /// As [`Self::file_named`], where there must be one.
    pub fn file(&mut self, what: &str, name: &str, is_wanted: fn(FileKind) -> bool) -> Result<String, String> {
        match self.file_named(name, is_wanted)? {
            Some(path) => Ok(path),
            None => Err(unknown(what, name, self.workspace()?.project.paths(is_wanted))),
        }
    }
}
