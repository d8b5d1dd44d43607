//! The objects that have IDs, and finding those of a target.

use beatwright_plugin::{EntityId, JobInput, end_slice};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Faults, ROWS_READ_IN_A_SLICE};
use crate::reading::text_of;
use crate::{ID, Id, Target, folded};

const MOST_NAMES_LISTED: usize = 20;

/// Where in a scene the IDs are.
#[derive(Default, Serialize, Deserialize)]
pub struct Bearers {
    /// Each entity with an ID component, and what that says.
    pub entities: Vec<(EntityId, String)>,
    /// The entities that draw a part for each row of a table, such as a chart. Those tables follow that of the events.
    pub with_parts: Vec<EntityId>,
}

/// An entity, a note, a tile or the view, as a style names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub entity: EntityId,
    pub part: u32,
}

impl Object {
    pub const VIEW: Self = Self { entity: EntityId::NONE, part: 0 };
}

/// The objects that have one name.
struct Namesakes {
    /// As it was first typed.
    name: String,
    /// Each number, with the position of an object that has it, in order.
    numbered: Vec<(u32, u32)>,
}

pub struct Cast {
    /// The view comes first.
    pub objects: Vec<Object>,
    names: HashMap<String, Namesakes>,
}

impl Cast {
    pub(super) fn of_the_view() -> Self {
        Self { objects: vec![Object::VIEW], names: HashMap::default() }
    }

    pub async fn gather(bearers: &Bearers, input: &mut JobInput<'_>, faults: &mut Faults) -> Self {
        let mut cast = Self::of_the_view();
        for entities in bearers.entities.chunks(ROWS_READ_IN_A_SLICE) {
            // An ID component reports its own faults.
            for (entity, ids) in entities {
                cast.add(Object { entity: *entity, part: 0 }, Id::list(ids).unwrap_or_default());
            }
            end_slice().await;
        }
        for (&entity, table) in bearers.with_parts.iter().zip(1..) {
            for first in (0..input.row_count(table)).step_by(ROWS_READ_IN_A_SLICE) {
                let Some(cells) = input.cells(table, ID, first..first + ROWS_READ_IN_A_SLICE) else { break };
                for (cell, row) in cells.into_iter().zip(first..).filter(|(cell, _)| !crate::reading::is_bad(cell)) {
                    match Id::list(&text_of(cell)) {
                        Ok(ids) => cast.add(Object { entity, part: row as u32 + 1 }, ids),
                        Err(cause) => faults.add(table, row, || format!("{ID}: {cause}")),
                    }
                }
                end_slice().await;
            }
        }
        cast.names.values_mut().for_each(|namesakes| namesakes.numbered.sort_unstable());
        cast
    }

    pub(super) fn add(&mut self, object: Object, ids: Vec<Id>) {
        let position = self.objects.len() as u32;
        self.objects.extend((!ids.is_empty()).then_some(object));
        for Id { name, number } in ids {
            let namesakes = self.names.entry(folded(&name)).or_insert(Namesakes { name, numbered: Vec::new() });
            namesakes.numbered.push((number, position));
        }
    }

    /// The numbers and the positions of the objects that a target takes in.
    pub fn matching(&self, target: &Target) -> &[(u32, u32)] {
        let all = self.names.get(&folded(&target.name)).map_or(&[][..], |namesakes| &namesakes.numbered);
        let up_to_last = &all[..all.partition_point(|(number, _)| number <= target.numbers.end())];
        &up_to_last[up_to_last.partition_point(|(number, _)| number < target.numbers.start())..]
    }

    /// Why a target takes in no object, with what there is instead.
    pub fn why_nothing_matches(&self, target: &Target) -> String {
        let span = |Namesakes { name, numbered }: &Namesakes| {
            Target { name: name.clone(), numbers: numbered[0].0..=numbered[numbered.len() - 1].0 }.to_string()
        };
        let mut all: Vec<_> = self.names.iter().collect();
        all.sort_unstable_by_key(|(name, _)| *name);
        let listed: Vec<_> = all.iter().take(MOST_NAMES_LISTED).map(|(_, namesakes)| span(namesakes)).collect();
        let instead = match self.names.get(&folded(&target.name)) {
            Some(namesakes) => format!("the IDs of that name lie within {}", span(namesakes)),
            None if all.is_empty() => "nothing has an ID yet; select entities or notes and choose Give IDs…".into(),
            None => {
                format!("the IDs are {}{}", listed.join(", "), if all.len() > listed.len() { " and more" } else { "" })
            }
        };
        // A whole name may have been typed with or without its star.
        format!("the target \"{}\" matches nothing; {instead}", target.to_string().trim_end_matches(" *"))
    }
}
