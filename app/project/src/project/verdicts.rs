//! Faults in texts that only something outside the project can find, as a graphics driver does in a shader.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::Project;
use crate::Problem;

type Verdict = (Arc<String>, Problem);

#[derive(Default)]
pub(super) struct Verdicts {
    arriving: Mutex<Vec<Verdict>>,
    by_path: BTreeMap<String, Verdict>,
}

impl Verdicts {
    /// Takes in those that have arrived, and says whether there were any.
    pub fn settle(&mut self) -> bool {
        let arrived = std::mem::take(self.arriving.get_mut().unwrap_or_else(PoisonError::into_inner));
        let any = !arrived.is_empty();
        self.by_path.extend(arrived.into_iter().map(|verdict| (verdict.1.file.clone(), verdict)));
        any
    }
}

impl Project {
    /// From the next [`Self::refresh`] on, a problem stands for as long as its file has this text.
    pub fn find_fault(&self, text: Arc<String>, problem: Problem) {
        self.verdicts.arriving.lock().unwrap_or_else(PoisonError::into_inner).push((text, problem));
    }

    pub(super) fn standing_verdicts(&self) -> impl Iterator<Item = Problem> {
        let stands = |(text, problem): &&Verdict| self.document(&problem.file).is_some_and(|it| it.text() == **text);
        self.verdicts.by_path.values().filter(stands).map(|(_, problem)| problem.clone())
    }
}
