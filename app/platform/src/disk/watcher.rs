//! Noticing what other programs do to a project's files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, CreateKind, Flag, ModifyKind, RenameMode};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::links::Links;
use super::listing::project_name;
use super::saves::{Saves, Sign};

/// Only inotify tells when a writer closes its file.
const TELLS_OF_CLOSING: bool = cfg!(target_os = "linux");
/// How often to look for the project's folder while it is gone.
const LOOK_FOR_ROOT: Duration = Duration::from_millis(100);

/// A folder cannot be watched.
#[derive(Debug, thiserror::Error)]
#[error("cannot watch {} for changes: {cause}", root.display())]
pub struct WatchError {
    root: PathBuf,
    cause: notify::Error,
}

/// Watches the files that a [`Folder`](super::Folder) lists.
pub struct Watcher {
    changed: Changed,
    messages: Sender<Message>,
}

impl Watcher {
    /// Starts watching. `wake` is called, on another thread, whenever [`Self::changed`] has something new.
    pub fn new(root: &Path, wake: impl Fn() + Send + Sync + 'static) -> Result<Self, WatchError> {
        let start = || {
            // macOS reports real paths, whichever way the folder was named.
            let root = root.canonicalize()?;
            let (messages, inbox) = mpsc::channel();
            let changed = Changed::default();
            let mut worker = Worker {
                watch: Some(watch(&root, messages.clone())?),
                saves: Saves::new(root.clone()),
                links: Links::new(root.clone()),
                changed: changed.clone(),
                messages: messages.clone(),
                root,
            };
            worker.follow_links(&worker.saves.known());
            std::thread::Builder::new().name("file watcher".into()).spawn(move || worker.run(&inbox, wake))?;
            Ok(Self { changed, messages })
        };
        start().map_err(|cause| WatchError { root: root.to_owned(), cause })
    }

    /// The files written, created, renamed or removed since the last call, sorted. One that is in the middle of being
    /// saved comes when the save is over.
    pub fn changed(&mut self) -> Vec<String> {
        std::mem::take(&mut *self.changed.lock()).into_iter().collect()
    }

    /// Says what the system says when it has dropped events.
    #[cfg(test)]
    pub(super) fn overflow(&self) {
        self.messages.send(Message::Event(Event::default().set_flag(Flag::Rescan))).unwrap();
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.messages.send(Message::Stop);
    }
}

#[derive(Clone, Default)]
struct Changed(Arc<Mutex<BTreeSet<String>>>);

impl Changed {
    fn lock(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

enum Message {
    Event(Event),
    Stop,
}

fn watch(root: &Path, messages: Sender<Message>) -> notify::Result<RecommendedWatcher> {
    let kinds = (EventKindMask::CORE - EventKindMask::MODIFY_META) | EventKindMask::ACCESS_CLOSE;
    let forward = move |event: notify::Result<Event>| match event {
        Ok(event) => _ = messages.send(Message::Event(event)),
        // Windows has then given up the whole watch. Elsewhere it is about one new folder, usually one that is gone again.
        Err(_) if cfg!(windows) => _ = messages.send(Message::Event(Event::default().set_flag(Flag::Rescan))),
        Err(_) => {}
    };
    // A link may lead to the whole disk. What one leads to inside the project is watched in its own place.
    let config = Config::default().with_event_kinds(kinds).with_follow_symlinks(false);
    let mut watcher = RecommendedWatcher::new(forward, config)?;
    watcher.watch(root, RecursiveMode::Recursive)?;
    Ok(watcher)
}

struct Worker {
    root: PathBuf,
    /// `None` when it has lost track and must start again.
    watch: Option<RecommendedWatcher>,
    saves: Saves,
    links: Links,
    changed: Changed,
    messages: Sender<Message>,
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Message>, wake: impl Fn()) {
        loop {
            let idle = if self.watch.is_some() { Duration::MAX } else { LOOK_FOR_ROOT };
            let wait = self.saves.next_look().map_or(idle, |due| due.saturating_duration_since(Instant::now()));
            let first = match inbox.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                received => received.ok(),
            };
            // Everything already told is taken in first, or a file that is being written again would look finished.
            for message in first.into_iter().chain(inbox.try_iter()) {
                match message {
                    Message::Event(event) => self.note(&event),
                    Message::Stop => return,
                }
            }
            if self.watch.is_none()
                && let Ok(watch) = watch(&self.root, self.messages.clone())
            {
                self.watch = Some(watch);
                self.saves.note(String::new(), Sign::Unsure, Instant::now());
            }
            let finished = self.saves.take_finished(Instant::now());
            if !finished.is_empty() {
                self.follow_links(&finished);
                self.changed.lock().extend(finished);
                wake();
            }
        }
    }

    fn note(&mut self, event: &Event) {
        if event.need_rescan() {
            self.watch = None;
        }
        for path in &event.paths {
            // Linux watches folder by folder, and a build makes hundreds, whose events could crowd out the project's own.
            if let Some((output, watch)) = self.cargo_output_above(path).zip(self.watch.as_mut()) {
                _ = watch.unwatch(output);
            }
            let Some(sign) = sign_of(event.kind, path) else { continue };
            for name in self.links.names(path) {
                // The folder itself was removed or moved, as when git switches to a branch without this project.
                if name.is_empty() {
                    self.watch = None;
                }
                self.changed.lock().remove(&name);
                self.saves.note(name, sign, Instant::now());
            }
        }
    }

    fn cargo_output_above<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let mut inside = path.ancestors().take_while(|above| *above != self.root && above.starts_with(&self.root));
        inside.find(|above| above.ends_with("target") && project_name(&self.root, above).is_none())
    }

    fn follow_links(&mut self, names: &[String]) {
        names.iter().for_each(|name| self.links.follow(name));
    }
}

fn sign_of(kind: EventKind, path: &Path) -> Option<Sign> {
    Some(match kind {
        EventKind::Access(AccessKind::Close(AccessMode::Write)) => Sign::Finished,
        // Each end of a rename is also told on its own.
        EventKind::Access(_) | EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => return None,
        EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(RenameMode::From)) => Sign::Unsure,
        EventKind::Modify(ModifyKind::Name(_)) | EventKind::Create(CreateKind::Folder) => Sign::Finished,
        EventKind::Create(_) if path.is_symlink() => Sign::Finished,
        // Windows calls a folder modified whenever something in it is.
        EventKind::Modify(_) if path.is_dir() => return None,
        _ if TELLS_OF_CLOSING => Sign::Open,
        _ => Sign::Written,
    })
}
