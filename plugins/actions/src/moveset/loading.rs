//! Getting a moveset in a game, in a check and in the panel.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use beatwright_plugin::editor::{Checked, Outcome, Project};
use beatwright_plugin::{Availability, Context, FileStatus, Severity};
use foldhash::HashMap;

use super::{Mention, Moveset, Sources};
use crate::data::{Fault, Name, Names, Reading, read};

/// A moveset, and the readings that it keeps alive so that a crowd of actors reads each file once.
pub struct Loaded {
    pub set: Moveset,
    sources: Sources,
}

/// What is held by anyone, by what it was made from.
type Shelf<Key, T> = RefCell<HashMap<Key, Weak<T>>>;

thread_local! {
    /// By a file's path and revision.
    static READINGS: Shelf<(Name, u64), Reading> = Shelf::default();
    /// By the addresses of its readings, which cannot be reused while it holds them.
    static MOVESETS: Shelf<Vec<*const Reading>, Loaded> = Shelf::default();
    /// The latest text of each file that the editor has shown or checked, since a preview asks for it in every frame.
    static TEXTS: RefCell<HashMap<String, (String, Rc<Reading>)>> = RefCell::default();
}

fn shared<Key: Eq + std::hash::Hash, T>(shelf: &Shelf<Key, T>, key: Key, make: impl FnOnce() -> T) -> Rc<T> {
    let mut shelf = shelf.borrow_mut();
    shelf.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
        let made = Rc::new(make());
        shelf.retain(|_, other| other.strong_count() > 0);
        shelf.insert(key, Rc::downgrade(&made));
        made
    })
}

fn reading_of(path: &str, status: FileStatus, text: impl FnOnce() -> Option<String>) -> Option<Rc<Reading>> {
    let make = || read(path, &text().unwrap_or_default());
    let is_ready = status.availability == Availability::READY;
    is_ready.then(|| READINGS.with(|shelf| shared(shelf, (path.into(), status.revision), make)))
}

fn report(game: &Context<'_>, Fault { place, is_error, text }: &Fault) {
    game.report_line(if *is_error { Severity::ERROR } else { Severity::WARNING }, &place.file, place.line, text);
}

fn missing(path: &str) -> String {
    format!("{path} is not in the project")
}

/// Starts loading what a moveset names, or says why it cannot be had.
fn fetch(game: &Context<'_>, Mention { kind, name, .. }: &Mention) -> Option<String> {
    match kind {
        Names::Image => game.image_size(name).err(),
        Names::Sound if !game.has_sound(name) => Some(missing(name)),
        Names::Sound => {
            game.load_sound("actions", name);
            None
        }
        Names::Shader => (game.file(name).availability == Availability::MISSING).then(|| missing(name)),
        Names::Input => game.prompt(name).is_none().then(|| format!("there is no input action \"{name}\"")),
        _ => None,
    }
}

/// While preparing: the moveset of a file, with everything that is wrong reported. A file that an edit has broken
/// stays as it last was.
pub fn load(game: &Context<'_>, path: &str) -> Option<Rc<Loaded>> {
    let sources = Sources::of(path, &mut |path| {
        let latest = reading_of(path, game.file(path), || game.file_text(path))?;
        if latest.faults.is_empty() {
            game.keep_file(path);
            return Some(latest);
        }
        latest.faults.iter().for_each(|fault| report(game, fault));
        reading_of(path, game.kept_file(path), || game.kept_file_text(path)).or(Some(latest))
    })?;
    let key = sources.files.iter().map(|(_, reading)| Rc::as_ptr(reading)).collect();
    let loaded = MOVESETS.with(|shelf| shared(shelf, key, || Loaded { set: Moveset::of(&sources), sources }));
    // Names in a file that could not be read would only be echoes of that.
    if loaded.sources.files.iter().all(|(_, reading)| reading.faults.is_empty()) {
        loaded.set.faults.iter().for_each(|fault| report(game, fault));
    }
    for mention in &loaded.set.mentions {
        if let Some(text) = fetch(game, mention) {
            report(game, &Fault { place: mention.place.clone(), is_error: true, text });
        }
    }
    Some(loaded)
}

pub fn reading_of_text(path: &str, text: &str) -> Rc<Reading> {
    TEXTS.with_borrow_mut(|texts| match texts.get(path) {
        Some((known, reading)) if known == text => reading.clone(),
        _ => texts.entry(path.into()).insert_entry((text.into(), Rc::new(read(path, text)))).get().1.clone(),
    })
}

/// The moveset of a file as it is now, or why one of its files cannot be read.
pub fn from_project(project: &Project<'_>, path: &str) -> Result<Moveset, Vec<Fault>> {
    let sources = Sources::of(path, &mut |path| Some(reading_of_text(path, &project.text(path).ok()?)));
    let sources = sources.unwrap_or_default();
    match Vec::from_iter(sources.files.iter().flat_map(|(_, reading)| reading.faults.clone())) {
        faults if faults.is_empty() => Ok(Moveset::of(&sources)),
        faults => Err(faults),
    }
}

/// Checks a file, whether a scene uses it or not.
pub fn check_file(file: &Checked<'_>) -> Outcome {
    let all_faults = |set: Moveset| {
        let (present, unseen) = (file.files(""), set.unsignalled(file));
        let is_missing = |mention: &Mention| {
            mention.kind != Names::Input && present.binary_search_by(|path| (**path).cmp(&mention.name)).is_err()
        };
        let fault = |Mention { name, place, .. }| Fault { place, is_error: true, text: missing(&name) };
        set.faults.into_iter().chain(unseen).chain(set.mentions.into_iter().filter(is_missing).map(fault)).collect()
    };
    for Fault { place, is_error, text } in from_project(file, file.path).map_or_else(|faults| faults, all_faults) {
        match is_error {
            true => file.error_in(&place.file, place.line, text),
            false => file.warning_in(&place.file, place.line, text),
        }
    }
    Ok(())
}
