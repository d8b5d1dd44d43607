//! Changes to a scene file's text, which leave comments and unknown data as they are.

use std::borrow::Cow;

use beatwright_plugin::{VERSION_KEY, Value};
use foldhash::HashMap;
use toml_edit::{DocumentMut, Item, TableLike};

use super::entity_text::{self, Replacement, entities_of};
use super::source::overrides_a_prefab;
use super::{EntityText, PREFAB, Source, instances_around, upgrade_text};
use crate::toml_file::{self, table_at};

/// A block of the file. It is parsed only if it is changed.
#[derive(Default)]
struct Piece<'a> {
    text: &'a str,
    edited: Option<Box<DocumentMut>>,
    /// The pieces that have been put in front of it.
    after: Vec<usize>,
}

/// A scene file that is being changed. Entities are named by id, and components by their full key. The first change
/// also brings the whole file up to date with the loaded plugins, so undoing the one undoes the other.
pub struct SceneEdit<'a> {
    source: &'a Source,
    /// The file's own in order, up to `end`, then those that were added.
    pieces: Vec<Piece<'a>>,
    /// The piece of closing comments, which new entities go in front of.
    end: usize,
    piece_of: HashMap<Cow<'a, str>, usize>,
    is_up_to_date: bool,
}

impl<'a> SceneEdit<'a> {
    /// The text of a scene without entities.
    pub const EMPTY: &'static str = toml_file::EMPTY;

    /// Begins a change to a file.
    pub fn of(source: &'a Source) -> Self {
        let mut edit = Self { source, pieces: Vec::new(), end: 0, piece_of: HashMap::default(), is_up_to_date: false };
        edit.piece_of.reserve(source.blocks().count());
        for (index, (text, block)) in source.blocks().enumerate() {
            edit.pieces.push(Piece { text: text.trim_start_matches('\u{feff}'), ..Piece::default() });
            edit.piece_of.extend(block.entities.iter().map(|listed| (listed.entity.id.as_str().into(), index)));
            if index == 0 || !block.entities.is_empty() {
                edit.end = index + 1;
            }
        }
        edit.pieces.resize_with(edit.end + 1, Piece::default);
        edit
    }

    /// The text after `change`.
    pub fn apply(text: &str, change: impl FnOnce(&mut SceneEdit<'_>) -> Result<(), String>) -> Result<String, String> {
        let source = Source::parse("", text).map_err(|problem| problem.text)?;
        let mut edit = SceneEdit::of(&source);
        change(&mut edit).map(|()| edit.finish())
    }

    /// The text as it has become, with its line endings and byte-order mark as they were.
    pub fn finish(self) -> String {
        let old = self.source.text.as_str();
        let line_break =
            if old.lines().next().is_some_and(|first| old[first.len()..].starts_with('\r')) { "\r\n" } else { "\n" };
        let mut text = String::with_capacity(old.len() + 1024);
        text.push_str(&old[..old.len() - old.trim_start_matches('\u{feff}').len()]);
        let mut waiting: Vec<_> = (0..=self.end).rev().map(|index| (index, false)).collect();
        while let Some((index, is_due)) = waiting.pop() {
            let piece = &self.pieces[index];
            if !is_due && !piece.after.is_empty() {
                waiting.push((index, true));
                waiting.extend(piece.after.iter().rev().map(|&earlier| (earlier, false)));
                continue;
            }
            let edited =
                piece.edited.as_ref().map(|edited| edited.to_string().replace("\r\n", "\n").replace('\n', line_break));
            let written = edited.as_deref().unwrap_or(piece.text);
            if index > 0 && !written.is_empty() && !text.ends_with('\n') {
                text.push_str(line_break);
            }
            text.push_str(written);
        }
        text
    }

    /// Writes present names and versions in place of former ones, as any other change does first.
    pub fn bring_up_to_date(&mut self) -> Result<(), String> {
        let source = self.source;
        if std::mem::replace(&mut self.is_up_to_date, true) || !source.is_outdated() {
            return Ok(());
        }
        let instances = source.instances();
        for id in source.outdated() {
            upgrade_text::upgrade(self.table(id, &[])?, &source.upgrades, overrides_a_prefab(id, &instances));
        }
        Ok(())
    }

    fn document(&mut self, piece: usize) -> Result<&mut DocumentMut, String> {
        self.bring_up_to_date()?;
        let Piece { text, edited, .. } = &mut self.pieces[piece];
        match edited {
            Some(document) => Ok(document),
            None => Ok(edited
                .insert(Box::new(text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?))),
        }
    }

    /// The table of an entity, or one below that. Whatever is missing on the way is made.
    fn table(&mut self, entity: &str, below: &[&str]) -> Result<&mut dyn TableLike, String> {
        if !self.has(entity) {
            self.add(EntityText::of(entity, toml_edit::table()).ok_or("an entity is a table")?, None)?;
        }
        table_at(self.document(self.piece_of[entity])?, &[&["entities", entity], below].concat())
    }

    /// The table of a component, which is added if it is not there, or with none that of the entity itself.
    fn settings(&mut self, entity: &str, component: Option<&str>) -> Result<&mut dyn TableLike, String> {
        let Some(key) = component else { return self.table(entity, &[]) };
        let upgrades = &*self.source.upgrades;
        let is_new = self.table(entity, &[])?.get("components").and_then(|components| components.get(key)).is_none();
        let table = self.table(entity, &["components", key])?;
        if is_new {
            upgrade_text::stamp(key, table, upgrades);
        }
        upgrade_text::withheld(key, table, upgrades).map_or(Ok(table), Err)
    }

    /// Whether the file has lines for this entity. One that comes with an instance has none until it is overridden.
    pub fn has(&self, entity: &str) -> bool {
        self.piece_of.contains_key(entity)
    }

    /// Sets a setting of a component, or with no component of the entity itself, such as its `name` or `parent`. An empty
    /// value removes the line.
    pub fn set(&mut self, entity: &str, component: Option<&str>, key: &str, value: &Value) -> Result<(), String> {
        entity_text::set(self.settings(entity, component)?, key, value);
        Ok(())
    }

    /// Writes an entity in front of another, or else at the end. Siblings are in that order.
    pub fn add(&mut self, entity: EntityText, before: Option<&str>) -> Result<(), String> {
        self.bring_up_to_date()?;
        if self.is_whole() && (before.is_some() || self.document(0)?.get("entities").is_some_and(Item::is_inline_table))
        {
            self.part_the_whole()?;
        }
        let next = before.and_then(|id| self.piece_of.get(id)).copied().unwrap_or(self.end);
        let index = self.piece_for(entity);
        self.pieces[next].after.push(index);
        Ok(())
    }

    /// Writes entities where one was.
    pub fn replace_entity(&mut self, entity: &str, others: Vec<EntityText>) -> Result<(), String> {
        if let Some(key) = others.iter().find_map(|other| other.mixed_component.as_ref()) {
            return Err(format!(
                "the prefab and its instance have different versions of \"{key}\"; load a plugin that reads both first"
            ));
        }
        self.bring_up_to_date()?;
        if self.is_whole() {
            self.part_the_whole()?;
        }
        let place = self.piece_of.get(entity).copied().unwrap_or(self.end);
        self.remove_entity(entity)?;
        let pieces: Vec<_> = others.into_iter().map(|other| self.piece_for(other)).collect();
        self.pieces[place].after.extend(pieces);
        Ok(())
    }

    fn is_whole(&self) -> bool {
        self.end == 1 && self.piece_of.values().any(|&piece| piece == 0)
    }

    fn piece_for(&mut self, mut entity: EntityText) -> usize {
        let is_override = entity.text(PREFAB).is_some() || instances_around(&entity.id).any(|id| self.has(id));
        entity.upgrade(&self.source.upgrades, is_override);
        self.piece_of.insert(entity.id.clone().into(), self.pieces.len());
        self.pieces.push(Piece { edited: Some(Box::new(entity.into_document())), ..Piece::default() });
        self.pieces.len() - 1
    }

    /// Gives each entity of a freely laid out file its own headings, so that others can go between them.
    fn part_the_whole(&mut self) -> Result<(), String> {
        let whole = self.document(0)?;
        let entities: Vec<_> = entities_of(whole).collect();
        whole.remove("entities");
        let pieces: Vec<_> = entities.into_iter().map(|entity| self.piece_for(entity)).collect();
        self.pieces[self.end].after.splice(..0, pieces);
        Ok(())
    }

    /// Takes one entity out, but not those under it.
    pub fn remove_entity(&mut self, entity: &str) -> Result<Option<EntityText>, String> {
        self.bring_up_to_date()?;
        let Some(piece) = self.piece_of.remove(entity) else { return Ok(None) };
        let item = table_at(self.document(piece)?, &["entities"])?.remove(entity);
        Ok(item.and_then(|item| EntityText::of(entity, item)))
    }

    /// Adds a component with default settings.
    pub fn add_component(&mut self, entity: &str, component: &str) -> Result<(), String> {
        self.settings(entity, Some(component)).map(drop)
    }

    /// Removes a component with its settings.
    pub fn remove_component(&mut self, entity: &str, component: &str) -> Result<(), String> {
        let entity = self.table(entity, &[])?;
        let Some(components) = entity.get_mut("components").and_then(Item::as_table_like_mut) else { return Ok(()) };
        components.remove(component);
        if components.is_empty() {
            entity.remove("components");
        }
        Ok(())
    }

    /// Whether an entity, or one of its components, has nothing under its heading.
    pub fn is_bare(&mut self, entity: &str, component: Option<&str>) -> Result<bool, String> {
        Ok(self.settings(entity, component)?.iter().all(|(key, _)| key == VERSION_KEY))
    }

    /// As [`EntityText::replace_texts`], for each entity that the file had and still has.
    pub fn replace_all_texts(&mut self, replacement: &Replacement<'_>) -> Result<(), String> {
        for (authored, _) in self.source.authored() {
            let settings = authored.entity.all_settings();
            let texts = settings
                .flat_map(|(component, setting)| setting.texts().map(move |text| (component, &*setting.key, text)));
            let mut texts = texts.chain([("", "parent", authored.parent.as_str())]);
            let is_affected =
                texts.any(|(component, key, text)| replacement(component, key, text).is_some_and(|new| new != text));
            if is_affected && self.has(&authored.entity.id) {
                entity_text::replace_texts(self.table(&authored.entity.id, &[])?, replacement);
            }
        }
        Ok(())
    }
}
