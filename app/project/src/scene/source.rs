//! A scene file as blocks of text, one an entity, so that an edit reads and writes only the entities that it is about.

use std::ops::Range;
use std::sync::Arc;

use beatwright_plugin::VERSION_KEY;
use beatwright_table::Splice;
use foldhash::{HashMap, HashSet};
use toml_edit::TableLike;

use super::{Component, Entity, Setting, Upgrades, instances_around, outline};
use crate::Problem;
use crate::toml_file::{self, TomlFile};

/// The keys of an entity's table that are not settings of the entity.
const STRUCTURE: [&str; 3] = ["name", "parent", "components"];

/// An entity as its file has it, before its parent is looked up.
#[derive(Clone, PartialEq)]
pub(super) struct Authored {
    pub entity: Entity,
    /// An id, a name, or empty.
    pub parent: String,
}

/// A stretch of the text, with the entities in it. Their lines count from the block's first.
#[derive(Clone)]
pub(super) struct Block {
    length: usize,
    line_breaks: usize,
    stored: Arc<[Authored]>,
    /// Those, as the loaded plugins read them.
    pub entities: Arc<[Authored]>,
}

/// The text of a scene or a prefab, and the entities that stand in it. They are up to date even where the text is not.
#[derive(Clone)]
pub struct Source {
    pub(crate) text: Arc<String>,
    /// The file's head, each entity, then any closing comments. A file that is laid out in another way, such as with one
    /// entity's headings apart, is one block.
    blocks: Vec<Block>,
    /// The keys beside `format` and `entities`, with their lines.
    pub(super) stray_keys: Vec<(String, usize)>,
    pub(crate) upgrades: Arc<Upgrades>,
}

impl Source {
    /// Reads a scene file's text.
    pub fn parse(path: &str, text: &str) -> Result<Self, Problem> {
        Self::read(path, Arc::new(text.into()))
    }

    fn read(path: &str, text: Arc<String>) -> Result<Self, Problem> {
        let mut source =
            Self { text: Arc::clone(&text), blocks: Vec::new(), stray_keys: Vec::new(), upgrades: Arc::default() };
        if source.read_blocks(0..text.len(), &HashMap::default()).is_none() || source.repeats_an_id() {
            let file = TomlFile::parse(path, &text)?;
            (source.blocks, source.stray_keys) = (vec![Block::of(&file, &text)?], stray_keys(&file));
        }
        Ok(source)
    }

    /// The file after a splice. Only the blocks that differ are read again.
    pub(crate) fn spliced(&self, path: &str, splice: &Splice) -> Result<Self, Problem> {
        let text = Arc::new(splice.applied_to(&self.text));
        let ranges: Vec<_> = self.ranges().collect();
        // An untouched block on either side, since the splice may join them or move a comment between them.
        let first = ranges.partition_point(|range| range.end < splice.range.start).saturating_sub(1);
        let last =
            ranges.partition_point(|range| range.end <= splice.range.end).saturating_add(1).min(ranges.len() - 1);
        let texts = (first.max(1)..=last).map(|index| (&self.text[ranges[index].clone()], &self.blocks[index]));
        let region = ranges[first].start..ranges[last].end + text.len() - self.text.len();
        let (blocks, stray_keys) = (self.blocks[..first].to_vec(), self.stray_keys.clone());
        let mut source = Self { text: Arc::clone(&text), blocks, stray_keys, upgrades: Arc::default() };
        let is_read = source.read_blocks(region, &texts.collect()).is_some();
        source.blocks.extend_from_slice(&self.blocks[last + 1..]);
        let source = if is_read && !source.repeats_an_id() { source } else { Self::read(path, text)? };
        Ok(source.upgraded(&self.upgrades))
    }

    /// With its entities as these plugins read them. The text stays as it is.
    pub fn upgraded(mut self, upgrades: &Arc<Upgrades>) -> Self {
        let instances = std::cell::LazyCell::new(|| self.instances());
        let read = |block: &Block| {
            if !block.stored.iter().any(|stored| upgrades.concern(&stored.entity)) {
                return Arc::clone(&block.stored);
            }
            let mut entities = block.stored.to_vec();
            for Authored { entity, .. } in &mut entities {
                upgrades.apply(&mut entity.components, overrides_a_prefab(&entity.id, &instances));
            }
            if *entities == *block.stored { Arc::clone(&block.stored) } else { entities.into() }
        };
        let read: Vec<_> = self.blocks.iter().map(read).collect();
        drop(instances);
        self.blocks.iter_mut().zip(read).for_each(|(block, entities)| block.entities = entities);
        self.upgrades = Arc::clone(upgrades);
        self
    }

    /// Whether another reading of the same text has the same entities.
    pub(crate) fn reads_like(&self, other: &Self) -> bool {
        let mut blocks = self.blocks.iter().zip(&other.blocks);
        blocks.all(|(ours, theirs)| Arc::ptr_eq(&ours.entities, &theirs.entities) || ours.entities == theirs.entities)
    }

    /// Whether its text has former names or older versions, which its next edit will bring up to date.
    pub fn is_outdated(&self) -> bool {
        self.outdated().next().is_some()
    }

    /// The ids of the entities that have those.
    pub(super) fn outdated(&self) -> impl Iterator<Item = &str> {
        let blocks = self.blocks.iter().filter(|block| !Arc::ptr_eq(&block.stored, &block.entities));
        let pairs = blocks.flat_map(|block| block.stored.iter().zip(&*block.entities));
        let differ = |(old, new): (&Component, &Component)| new.withheld.is_none() && old != new;
        let outdated =
            pairs.filter(move |(old, new)| old.entity.components.iter().zip(&new.entity.components).any(differ));
        outdated.map(|(stored, _)| stored.entity.id.as_str())
    }

    /// The ids of its instances of prefabs.
    pub(super) fn instances(&self) -> HashSet<&str> {
        self.entities().filter(|entity| entity.prefab().is_some()).map(|entity| entity.id.as_str()).collect()
    }

    /// Adds the blocks of part of the text. `None` if any of them does not stand on its own.
    fn read_blocks(&mut self, region: Range<usize>, known: &HashMap<&str, &Block>) -> Option<()> {
        let text = &self.text[region];
        let mut start = 0;
        for end in outline::cuts(text)?.into_iter().chain([text.len()]) {
            let part = &text[std::mem::replace(&mut start, end)..end];
            if self.blocks.is_empty() {
                let head = TomlFile::parse("", part).ok().filter(|head| !head.root().contains_key("entities"))?;
                self.stray_keys = stray_keys(&head);
                self.blocks.push(Block::of(&head, part).ok()?);
            } else if !part.is_empty() {
                let read = || Block::of(&TomlFile::parse_part("", part).ok()?, part).ok();
                self.blocks.push(known.get(part).map(|&block| block.clone()).or_else(read)?);
            }
        }
        Some(())
    }

    fn repeats_an_id(&self) -> bool {
        let mut seen = HashSet::with_capacity_and_hasher(self.blocks.len(), Default::default());
        !self.entities().all(|entity| seen.insert(entity.id.as_str()))
    }

    fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.blocks.iter().scan(0, |end, block| Some(std::mem::replace(end, *end + block.length)..*end))
    }

    /// Each block's text, with the block.
    pub(super) fn blocks(&self) -> impl Iterator<Item = (&str, &Block)> {
        self.ranges().map(|range| &self.text[range]).zip(&self.blocks)
    }

    /// Each entity in the file's order, with the number of lines above its block.
    pub(super) fn authored(&self) -> impl Iterator<Item = (&Authored, usize)> {
        let above =
            self.blocks.iter().scan(0, |lines, block| Some(std::mem::replace(lines, *lines + block.line_breaks)));
        self.blocks
            .iter()
            .zip(above)
            .flat_map(|(block, above)| block.entities.iter().map(move |entity| (entity, above)))
    }

    /// What the file itself says of each entity, in its order: of an instance of a prefab, only what differs. They have no
    /// parents, and their lines are not the file's.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.blocks.iter().flat_map(|block| block.entities.iter()).map(|authored| &authored.entity)
    }
}

impl Block {
    fn of(file: &TomlFile<'_>, text: &str) -> Result<Self, Problem> {
        let component = |(key, line, table)| component(key, line, table, |key| file.line(table, key));
        let authored = |(id, line, table): (&str, _, _)| {
            let entity = Entity {
                id: id.into(),
                name: Some(file.text(table, "name")?).filter(|name| !name.is_empty()).unwrap_or_else(|| id.into()),
                line,
                settings: settings(table, &STRUCTURE, |key| file.line(table, key)),
                components: file.tables(table, "components")?.into_iter().map(component).collect(),
                ..Entity::default()
            };
            Ok(Authored { entity, parent: file.text(table, "parent")? })
        };
        let entities: Arc<[_]> =
            file.tables(file.root(), "entities")?.into_iter().map(authored).collect::<Result<_, _>>()?;
        Ok(Self {
            length: text.len(),
            line_breaks: text.matches('\n').count(),
            stored: Arc::clone(&entities),
            entities,
        })
    }
}

/// Whether an entity is one of `instances`, or comes with one, and so has lines only for what differs from a prefab.
pub(super) fn overrides_a_prefab(id: &str, instances: &HashSet<&str>) -> bool {
    instances_around(id).chain([id]).any(|id| instances.contains(id))
}

pub(super) fn component(key: &str, line: usize, table: &dyn TableLike, line_of: impl Fn(&str) -> usize) -> Component {
    // A version that is no plain value must not pass for an absent one.
    let read =
        |item: &toml_edit::Item| item.as_value().and_then(toml_file::read_value).unwrap_or(item.type_name().into());
    let version = table.get(VERSION_KEY).map(read).unwrap_or_default();
    Component { key: key.into(), line, settings: settings(table, &[VERSION_KEY], line_of), version, withheld: None }
}

fn settings(table: &dyn TableLike, except: &[&str], line_of: impl Fn(&str) -> usize) -> Vec<Setting> {
    let setting = |(key, item): (&str, &toml_edit::Item)| Setting {
        key: key.into(),
        value: item.as_value().and_then(toml_file::read_value).unwrap_or_default(),
        line: line_of(key),
    };
    table.iter().filter(|(key, _)| !except.contains(key)).map(setting).collect()
}

fn stray_keys(file: &TomlFile<'_>) -> Vec<(String, usize)> {
    let keys = file.root().iter().map(|(key, _)| key).filter(|key| !["format", "entities"].contains(key));
    keys.map(|key| (key.into(), file.line(file.root(), key))).collect()
}
