//! Sounds, images and fonts, which are decoded by jobs when they are first asked for.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::{Jobs, Problem};

/// A sound or an image, as far as it has got.
#[derive(Debug)]
pub enum Media<T> {
    /// There is no such file.
    Missing,
    /// It is being decoded for the first time.
    Loading,
    /// It has never been readable, for this reason.
    Broken(String),
    /// It as it last was when it could be read.
    Ready(Arc<T>),
}

impl<T> Media<T> {
    /// With something made of it, if it is ready.
    pub fn map<U>(self, make: impl FnOnce(Arc<T>) -> U) -> Media<U> {
        match self {
            Self::Missing => Media::Missing,
            Self::Loading => Media::Loading,
            Self::Broken(cause) => Media::Broken(cause),
            Self::Ready(ready) => Media::Ready(Arc::new(make(ready))),
        }
    }
}

type Decoded<T> = Result<Arc<T>, String>;
/// Takes what a file has been decoded to, or why it could not be.
pub type Delivery<T> = Box<dyn FnOnce(Result<Arc<T>, String>) + Send>;
pub(crate) type Decode<T> = Box<dyn FnOnce() -> Result<T, String> + Send>;

struct Slot<T> {
    good: Option<Arc<T>>,
    fault: Option<String>,
    job: Option<Arc<OnceLock<Decoded<T>>>>,
    /// Held by the job that is decoding it.
    turn: Arc<Mutex<()>>,
}

impl<T> Slot<T> {
    /// Takes a finished job's result, and says whether there was one.
    fn settle(&mut self) -> bool {
        let Some(result) = self.job.as_ref().and_then(|job| job.get().cloned()) else { return false };
        self.job = None;
        self.fault = result.map(|decoded| self.good = Some(decoded)).err();
        true
    }
}

pub(crate) struct MediaCache<T> {
    slots: BTreeMap<String, Slot<T>>,
}

impl<T> Default for MediaCache<T> {
    fn default() -> Self {
        Self { slots: BTreeMap::new() }
    }
}

impl<T: Send + Sync + 'static> MediaCache<T> {
    /// What there is of a file, if it has been asked for.
    pub fn get(&self, path: &str) -> Option<Media<T>> {
        self.slots.get(path).map(|slot| match (&slot.good, &slot.fault) {
            (Some(good), _) => Media::Ready(Arc::clone(good)),
            (None, Some(fault)) if slot.job.is_none() => Media::Broken(fault.clone()),
            (None, _) => Media::Loading,
        })
    }

    fn slot(&mut self, path: &str) -> &mut Slot<T> {
        self.slots.entry(path.into()).or_insert(Slot { good: None, fault: None, job: None, turn: Arc::default() })
    }

    /// Has a file count as loading until it is delivered.
    pub fn expect(&mut self, path: &str) -> Delivery<T> {
        let result = Arc::clone(self.slot(path).job.insert(Arc::default()));
        Box::new(move |decoded| drop(result.set(decoded)))
    }

    /// Decodes a file. Until that is done, and if it fails, the version before stays in use.
    pub fn load(&mut self, path: &str, jobs: &dyn Jobs, decode: Decode<T>) {
        let result = Arc::new(OnceLock::new());
        let slot = self.slot(path);
        let (turn, wanted) = (Arc::clone(&slot.turn), Arc::downgrade(&result));
        slot.job = Some(result);
        jobs.spawn(Box::new(move || {
            // One file's jobs take turns, and one that a newer has replaced meanwhile is not worth doing.
            let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
            let Some(result) = wanted.upgrade() else { return };
            // Decoders meet whatever users have, and one that panics must not leave the game waiting for ever.
            let decoded = std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode));
            result.get_or_init(|| decoded.unwrap_or_else(|_| Err("the decoder failed on it".into())).map(Arc::new));
        }));
        slot.settle();
    }

    /// What has been asked for, with what there is of it.
    pub fn asked(&self) -> impl Iterator<Item = (&str, Option<&T>)> {
        self.slots.iter().map(|(path, slot)| (path.as_str(), slot.good.as_deref()))
    }

    pub fn forget(&mut self, path: &str) {
        self.slots.remove(path);
    }

    /// Takes the results of finished jobs, and says whether there were any.
    pub fn settle(&mut self) -> bool {
        self.slots.values_mut().map(Slot::settle).filter(|&settled| settled).count() > 0
    }

    pub fn is_loading(&self) -> bool {
        self.slots.values().any(|slot| slot.job.is_some())
    }

    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.slots.iter().filter_map(|(path, slot)| Some(Problem::error(path, 1, slot.fault.as_ref()?)))
    }
}
