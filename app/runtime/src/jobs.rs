//! The jobs that components have asked for.
//!
//! What a job finds follows from what it was done for, its commission. So the shelf holds only that, and the step in which
//! it changes is on record like any other answer's. The findings are a cache: those that are missing are worked out again.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use beatwright_plugin::abi::{HostedOutput, JobCode, JobOutput, JobSource, RunningJob};
use beatwright_project::Project;
use serde::{Deserialize, Serialize};

use crate::facts::{Answers, Fact, Question, Shelf};
use crate::table_data::TableData;

/// So many of a component's outputs are kept, for an undo or a short rewind to find.
const OUTPUTS_KEPT: usize = 3;

/// What a job is done for.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Commission {
    pub tables: Vec<Option<Arc<TableData>>>,
    pub argument: String,
}

impl Commission {
    /// The one that a component goes by.
    pub fn on(shelf: &Shelf, question: &Question) -> Option<Arc<Self>> {
        if let Some(Fact::Job(commission)) = shelf.get(question) { Some(Arc::clone(commission)) } else { None }
    }

    /// Whether it leads to the same findings as another, of any game or any future of this one.
    fn is_same_as(&self, other: &Self) -> bool {
        self.agrees(other, TableData::is_same_as)
    }

    fn agrees(&self, other: &Self, tables_agree: fn(&TableData, &TableData) -> bool) -> bool {
        let agree = |pair: (&Option<Arc<TableData>>, &Option<Arc<TableData>>)| match pair {
            (Some(one), Some(other)) => tables_agree(one, other),
            (one, other) => one.is_none() && other.is_none(),
        };
        std::ptr::eq(self, other)
            || self.tables.len() == other.tables.len()
                && self.tables.iter().zip(&other.tables).all(agree)
                && self.argument == other.argument
    }
}

/// By what a replay's file keeps of it.
impl PartialEq for Commission {
    fn eq(&self, other: &Self) -> bool {
        self.agrees(other, |one, other| one == other && one.path == other.path)
    }
}

/// Where a running job puts its output. It stops once this is dropped.
type Awaited = Arc<OnceLock<Arc<JobOutput>>>;

/// One component's job.
struct Desk {
    code: JobCode,
    /// What it asked for when it was last prepared.
    wanted: Option<Arc<Commission>>,
    running: Option<(Arc<Commission>, Awaited)>,
    /// The one that was last of use is last.
    finished: Vec<(Arc<Commission>, Arc<JobOutput>)>,
}

impl Desk {
    fn output_for(&mut self, commission: &Commission) -> HostedOutput {
        let position = self.finished.iter().rposition(|(done, _)| done.is_same_as(commission))?;
        self.finished[position..].rotate_left(1);
        self.finished.last().map(|(_, output)| Arc::clone(output))
    }

    /// Gives up the outputs that have been of no use for longest.
    fn surplus(&mut self) -> Vec<(Arc<Commission>, Arc<JobOutput>)> {
        self.finished.drain(..self.finished.len().saturating_sub(OUTPUTS_KEPT)).collect()
    }

    fn begin(&self, commission: &Commission) -> RunningJob {
        let earlier = self.finished.last();
        let source = |(position, table): (usize, &Option<Arc<TableData>>)| {
            let before = earlier.and_then(|(before, _)| before.tables.get(position)?.as_ref());
            let kept = table.as_ref().zip(before).map(|(table, before)| table.kept_from(before));
            JobSource { table: table.clone().map(|table| table as _), kept: kept.unwrap_or_default() }
        };
        let sources = commission.tables.iter().enumerate().map(source).collect();
        self.code.begin(&commission.argument, sources, earlier.map(|(_, output)| Arc::clone(output)))
    }

    fn start(&mut self, commission: &Arc<Commission>, project: &mut Project) {
        let (mut job, result) = (self.begin(commission), Arc::new(OnceLock::new()));
        let awaited = Arc::downgrade(&result);
        self.running = Some((Arc::clone(commission), result));
        project.work_in_slices(Box::new(move || {
            awaited.upgrade().is_none_or(|result| job.work().map(|output| result.set(Arc::new(output))).is_some())
        }));
    }

    /// Takes the running job's output if it has one, and gives what that was for.
    fn settle(&mut self) -> Option<Arc<Commission>> {
        let (commission, result) = self.running.take_if(|(_, result)| result.get().is_some())?;
        self.finished.push((Arc::clone(&commission), Arc::clone(result.get()?)));
        Some(commission)
    }

    /// Starts what is wanted, and gives a commission that has an output and is no older than the last that it gave. A job
    /// that has been overtaken is finished first, so that a stream of edits still shows.
    fn follow(&mut self, project: &mut Project) -> Option<Arc<Commission>> {
        let (settled, wanted) = (self.settle(), self.wanted.clone()?);
        if self.output_for(&wanted).is_some() {
            self.running = None;
            return Some(wanted);
        }
        if self.running.is_none() {
            self.start(&wanted, project);
        }
        self.settle().or(settled)
    }
}

#[derive(Default)]
pub(crate) struct Jobs {
    desks: BTreeMap<Question, Desk>,
    /// Whether a component is given what it wants as it asks. No game that is recorded can have that.
    pub are_done_at_once: bool,
}

impl Jobs {
    /// Notes what a component wants, and gives the output for what it goes by meanwhile.
    pub fn ask(
        &mut self,
        question: Question,
        code: JobCode,
        wanted: Commission,
        in_use: Option<Arc<Commission>>,
    ) -> HostedOutput {
        let fresh = || Desk { code, wanted: None, running: None, finished: Vec::new() };
        let desk = self.desks.entry(question).or_insert_with(fresh);
        if desk.code != code {
            *desk = fresh();
        }
        // Sharing it makes the comparison in each later step one of two addresses.
        let same = in_use.clone().filter(|in_use| **in_use == wanted && in_use.is_same_as(&wanted));
        desk.wanted = Some(same.unwrap_or_else(|| Arc::new(wanted)));
        let in_use = if self.are_done_at_once { desk.wanted.clone() } else { in_use }?;
        let output = desk.output_for(&in_use).or_else(|| desk.begin(&in_use).finish())?;
        desk.finished.retain(|(_, other)| !Arc::ptr_eq(other, &output));
        desk.finished.push((in_use, Arc::clone(&output)));
        desk.surplus();
        Some(output)
    }

    /// Before every component is prepared. Those that do not ask again lose their jobs.
    pub fn forget_wishes(&mut self) {
        self.desks.values_mut().for_each(|desk| desk.wanted = None);
    }

    /// Stops the running jobs, which belong to a future that a rewind has left.
    pub fn call_off(&mut self) {
        self.desks.values_mut().for_each(|desk| desk.running = None);
    }

    /// Starts the jobs that are wanted, and gives the answers that those which have finished change.
    pub fn follow(&mut self, shelf: &Shelf, project: &mut Project) -> Answers {
        self.desks.retain(|_, desk| desk.wanted.is_some());
        let changed = self.desks.iter_mut().filter(|_| !self.are_done_at_once).filter_map(|(question, desk)| {
            let (newest, surplus) = (desk.follow(project), desk.surplus());
            // Giving a large one's memory back takes milliseconds.
            if !surplus.is_empty() {
                project.in_background(move || drop(surplus));
            }
            let newest = newest?;
            let is_in_use = |in_use: Arc<Commission>| in_use == newest && in_use.is_same_as(&newest);
            (!Commission::on(shelf, question).is_some_and(is_in_use)).then(|| (question.clone(), Fact::Job(newest)))
        });
        changed.collect()
    }
}
