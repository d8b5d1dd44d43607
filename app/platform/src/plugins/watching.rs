//! Surveying again, on a thread, whenever a build or the user changes a plugin's files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::survey::{Look, Survey};
use super::{Copies, Search};
use crate::libraries::is_library;

/// Only inotify tells when a writer closes its file. Elsewhere, a longer silence has to do.
const TELLS_OF_CLOSING: bool = cfg!(target_os = "linux");
const QUIET: Duration = Duration::from_millis(if TELLS_OF_CLOSING { 4 } else { 30 });
/// How long a survey waits for a library that is open for writing, or for a folder that is never quiet.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// How long the game's thread waits for a survey that it has asked for. A longer wait would stall the song.
const BRIEF: Duration = Duration::from_millis(150);

enum Message {
    Event(Event),
    Ask(Box<Search>, Look),
    Stop,
}

/// The game's end of the thread.
pub(super) struct Lookout {
    messages: Sender<Message>,
    surveys: Receiver<Survey>,
    thread: JoinHandle<()>,
}

impl Lookout {
    pub fn start(
        search: Search,
        copies: Arc<Copies>,
        survey: Survey,
        wake: impl Fn() + Send + 'static,
    ) -> notify::Result<Self> {
        let ((messages, inbox), (results, surveys)) = (mpsc::channel(), mpsc::channel());
        let (events, kinds) = (messages.clone(), EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let forward = move |event: notify::Result<Event>| _ = event.map(|event| events.send(Message::Event(event)));
        let watcher = RecommendedWatcher::new(forward, Config::default().with_event_kinds(kinds))?;
        let worker = Worker { search, copies, survey, watcher, watched: BTreeSet::new(), writing: BTreeSet::new() };
        let report = move |survey| _ = results.send(survey).map(|()| wake());
        let thread = std::thread::Builder::new().name("plugin watcher".into());
        Ok(Self { messages, surveys, thread: thread.spawn(move || _ = worker.run(&inbox, report))? })
    }

    pub fn next_survey(&self) -> Option<Survey> {
        self.surveys.try_recv().ok()
    }

    /// Asks for a survey, and gives those that have come by the time that it has, or after a brief wait.
    pub fn ask(&self, search: Search, look: Look) -> Vec<Survey> {
        let mut surveys: Vec<_> = self.surveys.try_iter().collect();
        _ = self.messages.send(Message::Ask(Box::new(search), look));
        while let Ok(survey) = self.surveys.recv_timeout(BRIEF) {
            let is_the_answer = survey.look != Look::Noticed;
            surveys.push(survey);
            if is_the_answer {
                break;
            }
        }
        surveys
    }
}

/// Lets the thread delete its copies before the program ends, unless it is waiting for a library that hangs.
impl Drop for Lookout {
    fn drop(&mut self) {
        _ = self.messages.send(Message::Stop);
        let start = Instant::now();
        while !self.thread.is_finished() && start.elapsed() < BRIEF {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

struct Worker {
    search: Search,
    copies: Arc<Copies>,
    survey: Survey,
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
    /// Libraries that have been written to and not closed.
    writing: BTreeSet<PathBuf>,
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Message>, report: impl Fn(Survey)) -> Option<()> {
        loop {
            // Something may have happened in a folder before it was watched.
            let look = if self.watch_folders() { Look::Noticed } else { self.wait(inbox)? };
            let survey = self.survey.again(&self.search, &self.copies, look);
            if look != Look::Noticed || survey.sightings != self.survey.sightings || survey.fault != self.survey.fault {
                report(survey.clone());
            }
            self.survey = survey;
        }
    }

    /// Watches each folder or, while that does not exist, the nearest above it. Says whether any is new.
    fn watch_folders(&mut self) -> bool {
        let nearest = |folder: &PathBuf| folder.ancestors().find(|above| above.is_dir()).map(Path::to_owned);
        let wanted: BTreeSet<_> = self.survey.folders.iter().filter_map(nearest).collect();
        self.watched.difference(&wanted).for_each(|folder| _ = self.watcher.unwatch(folder));
        let new = wanted.difference(&self.watched);
        // One folder that refuses is no reason to give up on the others.
        let added = new.inspect(|folder| _ = self.watcher.watch(folder, RecursiveMode::NonRecursive)).count();
        self.watched = wanted;
        added > 0
    }

    /// Waits until there is a reason to look, and the files have settled.
    fn wait(&mut self, inbox: &Receiver<Message>) -> Option<Look> {
        let mut first_change = None::<Instant>;
        loop {
            let message = match first_change.map(|first| LONGEST_WAIT.saturating_sub(first.elapsed())) {
                None => Some(inbox.recv().ok()?),
                Some(Duration::ZERO) => None,
                Some(left) => inbox.recv_timeout(if self.writing.is_empty() { QUIET } else { left }).ok(),
            };
            match message {
                None => {
                    self.writing.clear();
                    return Some(Look::Noticed);
                }
                Some(Message::Stop) => return None,
                Some(Message::Ask(search, look)) => {
                    self.search = *search;
                    return Some(look);
                }
                Some(Message::Event(event)) if self.note(&event) => _ = first_change.get_or_insert_with(Instant::now),
                Some(Message::Event(_)) => {}
            }
        }
    }

    /// Says whether an event may matter.
    fn note(&mut self, event: &Event) -> bool {
        let is_closing = event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write));
        if event.kind.is_access() && !is_closing {
            return false;
        }
        for path in &event.paths {
            match event.kind {
                EventKind::Modify(ModifyKind::Data(_)) if TELLS_OF_CLOSING && is_library(path) => {
                    self.writing.insert(path.clone());
                }
                // A watch goes with its folder, so another folder at that path needs a new one.
                EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                    self.writing.remove(path);
                    let gone = self.watched.extract_if(.., |folder| folder.starts_with(path));
                    gone.for_each(|folder| _ = self.watcher.unwatch(&folder));
                }
                _ if is_closing => _ = self.writing.remove(path),
                _ => {}
            }
        }
        let matters = |path: &PathBuf| {
            self.survey.folders.iter().any(|folder| folder.starts_with(path) || path.parent() == Some(folder))
        };
        event.need_rescan() || event.paths.iter().any(matters)
    }
}
