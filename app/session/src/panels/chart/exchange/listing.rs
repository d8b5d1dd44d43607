//! Putting imported charts into the project's song menus: any component with the lists `songs` and `charts`.

use std::collections::HashMap;

use beatwright_formats::Remarks;
use beatwright_plugin::Value;
use beatwright_project::scene::{Entity, EntityText, Source, new_id};
use beatwright_project::{FileKind, Scene, SceneEdit, alike, stem};
use beatwright_table::Splice;

use crate::Workspace;
use crate::command::Outcome;
use crate::history::{FileEdit, FileEdits};
use crate::scene_settings::{info_of, value_of};

/// About as many letters as a card has room for.
const CARD_LETTERS: usize = 18;
/// How far a second card goes below the first.
const CARD_STEP: f32 = 1.9;

/// A chart for a menu to offer.
pub(super) struct Listed {
    /// Without one it is not offered.
    pub song: Option<String>,
    pub title: String,
    pub chart: String,
    /// For the small print on its card.
    pub about: String,
}

fn items(list: Value) -> Vec<Value> {
    if let Value::List(items) = list { items } else { Vec::new() }
}

/// A title that fits a card, and still ends in what tells a song's charts apart.
fn shortened(title: &str) -> String {
    let (name, end) = title.split_at(title.rfind(" [").filter(|at| title.len() - at < 10).unwrap_or(title.len()));
    let mut room = CARD_LETTERS as isize - end.len() as isize;
    let kept: String = (name.chars())
        .take_while(|letter| {
            room -= if letter.len_utf8() > 2 { 2 } else { 1 };
            room >= 0
        })
        .collect();
    format!("{}{}{end}", kept.trim_end(), if kept.len() < name.len() { "…" } else { "" })
}

impl Workspace {
    fn setting(&self, entity: &Entity, component: &str, key: &str) -> Option<Value> {
        let field = info_of(&self.registry, component)?.settings.iter().find(|field| field.key == key)?;
        Some(value_of(entity, component, field))
    }

    /// A menu that cannot be edited does not stop the import.
    pub(super) fn listing_edits(&self, listed: &[Listed], chart_suffix: &str, remarks: &mut Remarks) -> FileEdits {
        let mut edits = FileEdits::new();
        for path in self.project.paths(|kind| matches!(kind, FileKind::Scene | FileKind::Prefab)) {
            let Some(document) = self.project.document(path) else { continue };
            let Some((scene, source)) = document.scene().zip(document.source()) else { continue };
            let (mut edit, mut outcome) = (SceneEdit::of(source), Ok(()));
            for (position, entity) in scene.entities.iter().enumerate().filter(|(_, entity)| entity.origin.is_none()) {
                for key in entity.components.iter().map(|component| &component.key) {
                    let suffix = self.setting(entity, key, "chart_suffix").unwrap_or_default().to_string();
                    if self.setting(entity, key, "charts").is_some() && alike(&suffix, chart_suffix) {
                        let menu = Menu { workspace: self, scene, source, position, key };
                        let is_editable = document.fault().map_or(Ok(()), |fault| Err(fault.to_string()));
                        outcome = outcome.and(is_editable).and_then(|()| menu.add(listed, &mut edit));
                    }
                }
            }
            match outcome.map(|()| Splice::between(document.text(), &edit.finish())) {
                Ok(splice) => {
                    edits.extend((!splice.is_empty()).then(|| (path.into(), FileEdit::Splice(splice.into()))))
                }
                Err(cause) => remarks.add(0, &format!("it is not added to the songs of {path}: {cause}")),
            }
        }
        edits
    }
}

struct Menu<'a> {
    workspace: &'a Workspace,
    scene: &'a Scene,
    source: &'a Source,
    position: usize,
    key: &'a str,
}

impl Menu<'_> {
    fn add(&self, listed: &[Listed], edit: &mut SceneEdit<'_>) -> Outcome {
        let (entities, entity) = (&self.scene.entities, &self.scene.entities[self.position]);
        let setting = |key| self.workspace.setting(entity, self.key, key).unwrap_or_default();
        let (mut songs, mut charts, cursor) = (items(setting("songs")), items(setting("charts")), setting("cursor"));
        charts.resize(songs.len(), "".into());
        let cursor = self.scene.find(&cursor.to_string());
        let is_card = |other: &usize| entities[*other].parent == Some(self.position) && Some(*other) != cursor;
        let cards: Vec<_> = self.scene.family(self.position).filter(is_card).collect();
        // Cards go by their order, so a new one is right only where each song has exactly one.
        let model = cards.last().filter(|_| cards.len() == songs.len()).map(|card| {
            let chart = Some(charts[cards.len() - 1].to_string()).filter(|chart| !chart.is_empty());
            (*card, chart.unwrap_or_else(|| stem(&songs[cards.len() - 1].to_string()).into()))
        });
        let places: Vec<_> = cards.iter().rev().take(2).map(|card| self.place_of(&entities[*card])).collect();
        let step = if let [last, before] = places[..] { last - before } else { glam::vec2(0.0, -CARD_STEP) };
        let offered = listed.iter().filter_map(|listed| Some((listed, listed.song.as_deref()?)));
        for (number, (listed, song)) in (1..).zip(offered) {
            songs.push(song.into());
            charts.push(listed.chart.as_str().into());
            if let Some((card, title)) = &model {
                let place = ((places[0] + step * number as f32) * 1000.0).round() / 1000.0;
                self.copy_card(*card, title, listed, place).into_iter().try_for_each(|text| edit.add(text, None))?;
            }
            edit.set(&entity.id, Some(self.key), "songs", &Value::List(songs.clone()))?;
            edit.set(&entity.id, Some(self.key), "charts", &Value::List(charts.clone()))?;
        }
        Ok(())
    }

    fn place_of(&self, card: &Entity) -> glam::Vec2 {
        match self.workspace.setting(card, "", "position") {
            Some(Value::Vec2(point)) => point.into(),
            _ => glam::Vec2::ZERO,
        }
    }

    /// A card like the last one, with the new song's title wherever that had its own.
    fn copy_card(&self, card: usize, old_title: &str, listed: &Listed, place: glam::Vec2) -> Vec<EntityText> {
        let family = &self.scene.entities[self.scene.family(card)];
        let has_own_picture = |entity: &Entity| {
            let is_its_own = |text: &str| FileKind::of(text) == FileKind::Image && alike(stem(text), old_title);
            entity.is_within_instance()
                && entity.all_settings().filter_map(|(_, setting)| setting.value.text()).any(is_its_own)
        };
        let mut texts = self.source.texts(|id| family.iter().any(|entity| entity.id == id && !has_own_picture(entity)));
        let ids: HashMap<_, _> = family.iter().map(|entity| (entity.id.as_str(), new_id())).collect();
        let new_id_of = |id: &str| {
            let (own, within) = id.split_at(id.find('/').unwrap_or(id.len()));
            Some(format!("{}{within}", ids.get(own)?))
        };
        let replacement = |_: &str, key: &str, text: &str| match (key, text.split_once(':')) {
            ("text", _) if text == shortened(old_title) || text == old_title => Some(shortened(&listed.title)),
            ("text", _) => (!text.contains('{')).then(|| listed.about.clone()),
            ("name", _) => Some(text.replace(old_title, &listed.title)),
            (_, Some((output, title))) if title == old_title => Some(format!("{output}:{}", listed.title)),
            _ if text == old_title => Some(listed.title.clone()),
            _ => new_id_of(text),
        };
        for text in &mut texts {
            text.replace_texts(&replacement);
            if text.id == family[0].id {
                text.set("name", &format!("{} Card", listed.title).into());
                text.set("position", &Value::Vec2(place.into()));
            }
            text.id = new_id_of(&text.id).unwrap_or_else(new_id);
        }
        texts
    }
}
