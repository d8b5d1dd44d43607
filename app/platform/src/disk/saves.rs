//! Telling a finished save from one that is under way.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::listing::files_below;

/// Lets an editor rename the draft that it has just closed, so that the draft is not reported.
const AFTER_FINISHING: Duration = Duration::from_millis(1);
/// How long a file may be missing or empty between two steps of one save.
const BETWEEN_STEPS: Duration = Duration::from_millis(200);
/// A writer that has been quiet this long may never close its file.
const ABANDONED: Duration = Duration::from_secs(2);
/// Where the system does not tell of closing, a short quiet has to stand for it.
const QUIET: Duration = Duration::from_millis(8);

/// What the system has said about a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    /// A program has it open for writing, and its closing will be told.
    Open,
    /// It was written to, and nothing will tell when that is over.
    Written,
    /// It was closed, or moved into place.
    Finished,
    /// It went away, or is part of a larger change.
    Unsure,
}

/// The paths that are changing, and when to look at each again.
pub(super) struct Saves {
    root: PathBuf,
    /// A folder that is moved away is told of as one path, so its files must be remembered.
    known: BTreeSet<String>,
    changing: HashMap<String, (Sign, Instant)>,
}

impl Saves {
    pub(super) fn new(root: PathBuf) -> Self {
        Self { known: files_below(&root, "").into_iter().collect(), root, changing: HashMap::new() }
    }

    /// The files that were there when last looked at.
    pub(super) fn known(&self) -> Vec<String> {
        self.known.iter().cloned().collect()
    }

    /// Starts the wait for a file or folder afresh.
    pub(super) fn note(&mut self, name: String, sign: Sign, now: Instant) {
        let wait = match sign {
            Sign::Open => ABANDONED,
            Sign::Written => QUIET,
            Sign::Finished => AFTER_FINISHING,
            Sign::Unsure => BETWEEN_STEPS,
        };
        self.changing.insert(name, (sign, now + wait));
    }

    /// When [`Self::take_finished`] next has something to look at.
    pub(super) fn next_look(&self) -> Option<Instant> {
        self.changing.values().map(|&(_, due)| due).min()
    }

    /// The files that have come to rest, whole or gone.
    pub(super) fn take_finished(&mut self, now: Instant) -> Vec<String> {
        let due: Vec<_> = self.changing.extract_if(|_, (_, due)| *due <= now).collect();
        let mut finished = Vec::new();
        for (name, (sign, _)) in due {
            match self.root.join(&name).metadata().ok().filter(|found| found.is_file()).map(|file| file.len()) {
                None | Some(0) if sign != Sign::Unsure => self.note(name, Sign::Unsure, now),
                Some(_) => {
                    self.known.insert(name.clone());
                    finished.push(name);
                }
                None => {
                    self.note_contents(&name, now);
                    finished.extend(self.known.take(&name));
                }
            }
        }
        finished
    }

    /// Notes every file that is or was in a folder.
    fn note_contents(&mut self, folder: &str, now: Instant) {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let mut files = files_below(&self.root, folder);
        files.extend(self.known.range(prefix.clone()..).take_while(|name| name.starts_with(&prefix)).cloned());
        for name in files {
            self.changing.entry(name).or_insert((Sign::Unsure, now + BETWEEN_STEPS));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    /// Does each step to the file `a`, 100 ms apart by a made-up clock, and gives what a reader was told to read.
    fn read_during(steps: &[(Option<&str>, Sign)]) -> Vec<Option<String>> {
        let root = TempDir::new().unwrap();
        let file = root.path().join("a");
        fs::write(&file, "old").unwrap();
        let mut saves = Saves::new(root.path().to_owned());
        let (start, mut read) = (Instant::now(), Vec::new());
        for millis in 0..3000 {
            let now = start + Duration::from_millis(millis as u64);
            if let Some(&(text, sign)) = steps.get(millis / 100).filter(|_| millis % 100 == 0) {
                text.map_or_else(|| fs::remove_file(&file), |text| fs::write(&file, text)).unwrap();
                saves.note("a".into(), sign, now);
            }
            read.extend(saves.take_finished(now).iter().map(|_| fs::read_to_string(&file).ok()));
        }
        read
    }

    #[test]
    fn a_save_in_steps_is_reported_once_and_whole() {
        let last = (Some("whole"), Sign::Finished);
        let half_written = [(Some(""), Sign::Open), (Some("wh"), Sign::Open), last];
        let emptied_first = [(Some(""), Sign::Finished), last];
        let removed_first = [(None, Sign::Unsure), (Some("wh"), Sign::Open), last];
        for steps in [&half_written[..], &emptied_first, &removed_first] {
            assert_eq!(read_during(steps), [Some("whole".into())], "{steps:?}");
        }
    }

    #[test]
    fn a_file_that_stays_empty_missing_or_open_is_reported_in_the_end() {
        assert_eq!(read_during(&[(Some(""), Sign::Finished)]), [Some(String::new())]);
        assert_eq!(read_during(&[(None, Sign::Unsure)]), [None]);
        assert_eq!(read_during(&[(Some("log"), Sign::Open)]), [Some("log".into())]);
    }
}
