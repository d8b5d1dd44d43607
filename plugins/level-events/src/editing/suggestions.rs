//! The targets and settings that the scene has, to pick from in place of typing.

use std::collections::{BTreeMap, BTreeSet};

use beatwright_plugin::{Context, EntityId, FieldKind, FileStatus};

use crate::reading::text_of;
use crate::{ID, Id, Target, folded};

/// They are gathered after every edit of them, so only this many entities, and as many notes, are looked at.
const MOST_BEARERS: usize = 2000;
/// A name with more numbers is offered only as a whole.
const MOST_NUMBERS: usize = 48;
/// Settings come from the first entity of so many names.
const MOST_SAMPLES: usize = 24;

pub struct Suggestions {
    /// Whole names first, and then single IDs.
    pub targets: Vec<String>,
    /// Values of a Set event.
    pub settings: Vec<String>,
}

struct Name {
    spelt: String,
    numbers: BTreeSet<u32>,
    sample: Option<EntityId>,
}

/// What the scene's IDs came to when they were last read. Most edits change none.
#[derive(Default)]
pub struct KnownIds {
    entities: Vec<(EntityId, String)>,
    charts: Vec<(String, FileStatus)>,
    targets: Vec<String>,
    samples: Vec<EntityId>,
}

impl KnownIds {
    pub fn suggestions(&mut self, entities: &[(EntityId, String)], game: &Context<'_>) -> Suggestions {
        let entities = &entities[..entities.len().min(MOST_BEARERS)];
        let charts: Vec<_> = game.charts().into_iter().map(|(_, chart)| (chart.clone(), game.table(&chart))).collect();
        if entities != self.entities || charts != self.charts {
            (self.entities, self.charts) = (entities.to_vec(), charts);
            self.read(game);
        }
        Suggestions { targets: self.targets.clone(), settings: settings_of(self.samples.iter().copied(), game) }
    }

    fn read(&mut self, game: &Context<'_>) {
        let cells = self.charts.iter().filter_map(|(chart, _)| game.table_cells(chart, ID)).flatten();
        let notes = cells.map(text_of).filter(|ids| !ids.is_empty()).take(MOST_BEARERS);
        let mut names = BTreeMap::new();
        for (entity, ids) in
            self.entities.iter().map(|(entity, ids)| (Some(*entity), ids.into())).chain(notes.map(|ids| (None, ids)))
        {
            for Id { name, number } in Id::list(&ids).unwrap_or_default() {
                let name =
                    names.entry(folded(&name)).or_insert(Name { spelt: name, numbers: [].into(), sample: entity });
                name.numbers.insert(number);
            }
        }
        let whole = names.values().map(|name| Target { name: name.spelt.clone(), numbers: 0..=u32::MAX }.to_string());
        let single = names
            .values()
            .filter(|name| name.numbers.len() <= MOST_NUMBERS)
            .flat_map(|name| name.numbers.iter().map(|&number| Id { name: name.spelt.clone(), number }.to_string()));
        let samples = names.values().filter_map(|name| name.sample).take(MOST_SAMPLES);
        (self.targets, self.samples) = (whole.chain(single).collect(), samples.collect());
    }
}

fn settings_of(entities: impl Iterator<Item = EntityId>, game: &Context<'_>) -> Vec<String> {
    use FieldKind::{Color, Integer, Number, Vec2};
    let components = entities.flat_map(|entity| game.components(entity));
    let components: BTreeMap<_, _> = components.map(|component| (component.name, component.settings)).collect();
    let settings = components.iter().flat_map(|(name, settings)| settings.iter().map(move |setting| (name, setting)));
    settings
        .filter(|(_, setting)| !setting.list && matches!(setting.kind, Color | Integer | Number | Vec2))
        .map(|(component, setting)| format!("{component}.{} = {}", setting.name, setting.default))
        .collect()
}
