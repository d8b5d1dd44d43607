//! Everything that is worked out from a table of events before a frame needs it.

mod cast;
mod cursors;
mod faults;
mod groups;
mod lists;

use std::ops::Range;
use std::sync::Arc;

use beatwright_plugin::{EntityId, Job, JobInput, KeptRows, end_slice};
use foldhash::HashMap;

use cast::Cast;
pub use cast::{Bearers, Object};
pub use cursors::Cursors;
pub use faults::Faults;
pub use groups::Group;
use groups::Tally;
pub use lists::{Cursor, Key, Track, count_begun};

use crate::event::{Event, Property};
use crate::reading::{EVENTS_TABLE, LISTENERS, Reader, Row, Words};

const ROWS_READ_IN_A_SLICE: usize = 1024;

/// Counts work, in steps of about the cost of looking at a row that has been read.
#[derive(Default)]
struct Pace(usize);

impl Pace {
    const SLICE: usize = 32_768;

    async fn after(&mut self, work: usize) {
        self.0 += work;
        if self.0 >= Self::SLICE {
            self.0 = 0;
            end_slice().await;
        }
    }
}

#[derive(Default)]
pub struct Show {
    pub words: Words,
    pub groups: Vec<Group>,
    /// Each message's beat and its number among the words, in order.
    pub messages: Arc<[(f64, u32)]>,
    /// How many events can be read.
    pub event_count: usize,
    pub faults: Faults,
    /// The limit that it is past, if it is. Then no object has events.
    pub refusal: Option<String>,
    rows: Vec<Row>,
    /// By an event's serial.
    row_of: Vec<u32>,
    /// The position of the group of each entity that has one, and of the view's.
    group_of: HashMap<EntityId, usize>,
}

impl Show {
    pub fn row_of(&self, key: &Key) -> usize {
        self.row_of[key.serial as usize] as usize
    }

    /// The position of an entity's group, if it has one.
    pub fn group_of(&self, entity: EntityId) -> Option<usize> {
        self.group_of.get(&entity).copied()
    }

    /// Reads the rows that are not kept, and gives the targets of the events that have come or gone.
    async fn read(&mut self, input: &mut JobInput<'_>, earlier: &Self, kept: Vec<KeptRows>) -> Vec<u32> {
        let mut reader = Reader::going_on_from(earlier.words.clone(), earlier.row_of.len() as u32);
        let (count, mut changed, mut passed) = (input.row_count(EVENTS_TABLE), Vec::new(), 0);
        let targets = |rows: &[Row]| Vec::from_iter(rows.iter().filter_map(Row::event).map(|event| event.target));
        let runs = kept.iter().map(|run| (run.before as usize..(run.before + run.count) as usize, run.now as usize));
        let (end, mut pace) = (earlier.rows.len(), Pace::default());
        self.rows.reserve_exact(count);
        for (Range { start, end }, now) in runs.chain([(end..end, count)]) {
            changed.extend(targets(&earlier.rows[std::mem::replace(&mut passed, end)..start]));
            while self.rows.len() < now {
                let fresh = self.rows.len()..now.min(self.rows.len() + ROWS_READ_IN_A_SLICE);
                reader.read(input, fresh.clone(), &mut self.rows);
                changed.extend(targets(&self.rows[fresh.clone()]));
                pace.after(fresh.len() * Pace::SLICE / ROWS_READ_IN_A_SLICE).await;
            }
            for rows in earlier.rows[start..end].chunks(Pace::SLICE) {
                self.rows.extend_from_slice(rows);
                pace.after(rows.len()).await;
            }
        }
        (self.words, self.row_of) = (reader.words, vec![0; reader.serials as usize]);
        changed
    }

    /// Counts each target's events, and notes each event's row.
    async fn tally(&mut self, changed: &[u32]) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); self.words.targets.count()];
        changed.iter().for_each(|&target| tallies[target as usize].has_changed = true);
        for (rows, first) in self.rows.chunks(Pace::SLICE).zip((0..).step_by(Pace::SLICE)) {
            for (event, row) in rows.iter().zip(first..).filter_map(|(row, position)| Some((row.event()?, position))) {
                tallies[event.target as usize].events += 1;
                self.row_of[event.serial as usize] = row;
            }
            end_slice().await;
        }
        self.event_count = tallies.iter().map(|tally| tally.events).sum();
        tallies
    }

    async fn list_faults(&mut self, cast: &Cast, tallies: &[Tally]) {
        for (rows, first) in self.rows.chunks(Pace::SLICE).zip((0..).step_by(Pace::SLICE)) {
            for (row, position) in rows.iter().zip(first..) {
                if let Row::Faulty(cause) = row {
                    self.faults.add(EVENTS_TABLE, position, || cause.to_string());
                } else if let Some(&Event { target, .. }) = row.event()
                    && let Some(in_vain) = tallies[target as usize].in_vain
                {
                    let cause = || cast.why_nothing_matches(&self.words.targets.get(target)[in_vain]);
                    self.faults.add(EVENTS_TABLE, position, cause);
                }
            }
            end_slice().await;
        }
    }

    async fn list_messages(&self) -> Arc<[(f64, u32)]> {
        let mut messages = Vec::new();
        for rows in self.rows.chunks(Pace::SLICE) {
            messages.extend(rows.iter().filter_map(Row::event).filter_map(|event| match event.property {
                Property::Message(number) => Some((event.beat, number)),
                _ => None,
            }));
            end_slice().await;
        }
        messages.sort_by(|one, other| one.0.total_cmp(&other.0));
        messages.into()
    }
}

impl Job for Show {
    type Argument = Bearers;

    async fn work(bearers: Bearers, earlier: Option<&Self>, mut input: JobInput<'_>) -> Self {
        let (mut show, nothing, kept) = (Self::default(), Self::default(), input.kept(EVENTS_TABLE));
        let earlier = earlier.filter(|_| !kept.is_empty()).unwrap_or(&nothing);
        let changed = show.read(&mut input, earlier, kept).await;
        let mut tallies = show.tally(&changed).await;
        let cast = Cast::gather(&bearers, &mut input, &mut show.faults).await;
        match groups::regroup(&show, &cast, &mut tallies, &earlier.groups).await {
            Ok(groups) => show.groups = groups,
            Err(cause) => show.refusal = Some(cause),
        }
        for (position, group) in show.groups.iter().enumerate() {
            let entities = group.members.iter().filter(|member| member.part == 0);
            show.group_of.extend(entities.map(|member| (member.entity, position)));
        }
        show.list_faults(&cast, &tallies).await;
        show.messages = match tallies[LISTENERS as usize].has_changed {
            true => show.list_messages().await,
            false => Arc::clone(&earlier.messages),
        };
        show
    }
}
