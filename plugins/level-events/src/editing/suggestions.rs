//! The targets and settings that the scene has, to pick from in place of typing.

use std::collections::{BTreeMap, BTreeSet};

use beatwright_plugin::{Context, EntityId, FieldKind};

use crate::reading::text_of;
use crate::{ID, Id, Target, folded, id};

/// They are gathered after every edit, so only this many entities, and as many notes, are looked at.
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

impl Suggestions {
    pub fn gather(game: &Context<'_>) -> Self {
        let entities = game.scene_settings::<String>(id::KEYS[0], id::KEYS[1]).into_iter().take(MOST_BEARERS);
        let cells = game.charts().into_iter().filter_map(|(_, chart)| game.table_cells(&chart, ID)).flatten();
        let notes = cells.map(text_of).filter(|ids| !ids.is_empty()).take(MOST_BEARERS);
        let mut names = BTreeMap::new();
        for (entity, ids) in
            entities.map(|(entity, ids)| (Some(entity), ids.into())).chain(notes.map(|ids| (None, ids)))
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
        Self { targets: whole.chain(single).collect(), settings: settings_of(samples, game) }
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
