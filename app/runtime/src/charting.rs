//! Having a genre's component check or play a chart other than the one that its scene gives it.

use beatwright_plugin::{TimelineInfo, Value};
use beatwright_project::scene::{Component, Entity, Setting};
use beatwright_project::{Document, FileKind, Project, Scene, alike, stem};

use crate::{Kind, Registry};

/// The id of the entity that is added to a scene in which nothing plays charts of the kind.
const STAND_IN: &str = ":stand-in";

/// A chart for a scene to play in place of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OtherChart {
    /// The key of the kind of component that plays it.
    pub kind: String,
    /// The keys of others that it suits as well. One of them plays it if the scene has that and none of `kind`.
    pub rivals: Vec<String>,
    /// The id of the entity that plays it. Failing that it is the scene's first of the kind, or else a new one.
    pub entity: String,
    /// The table's path.
    pub chart: String,
    /// The song's path, or empty.
    pub song: String,
    /// With `None`, the component's own.
    pub difficulty: Option<String>,
}

/// The title of the song that a chart is named after, if its name ends as a genre's charts' do.
fn song_title<'a>(chart: &'a str, info: &TimelineInfo) -> Option<&'a str> {
    let suffix = info.chart_suffix.trim();
    let mut splits = chart.match_indices(' ').map(|(space, _)| chart.split_at(space));
    if suffix.is_empty() {
        Some(chart)
    } else {
        splits.find(|(_, end)| alike(end.trim(), suffix)).map(|(title, _)| title)
    }
}

impl Registry {
    /// The kind of component that a table is a chart of, if it is one.
    pub fn player_of(&self, project: &Project, path: &str) -> Option<(&Kind, &TimelineInfo)> {
        self.players_of(project, path).into_iter().next()
    }

    /// Of the kinds whose beat and lane columns a table has, those that it suits best: first by its lane column, then
    /// by the suffix of its name, then by its kind column.
    fn players_of(&self, project: &Project, path: &str) -> Vec<(&Kind, &TimelineInfo)> {
        let sheet = project.document(path).filter(|_| FileKind::of(path) == FileKind::Table).and_then(Document::sheet);
        let Some(table) = sheet.map(|sheet| sheet.table()) else { return Vec::new() };
        let suitability = |info: &TimelineInfo| {
            let is_named = song_title(stem(path), info).is_some();
            let has_kinds = table.column(&info.kind_column).is_some();
            // "Lo-fi Beats" may be a song's whole title, which its lanes give away.
            (
                !info.lane_column.is_empty(),
                is_named.then_some(info.chart_suffix.len()),
                has_kinds,
                info.kind_column.is_empty(),
            )
        };
        // Too many tables have a beat column for that alone to make a chart.
        let has_lanes = |info: &TimelineInfo| match info.lane_column.as_str() {
            "" => !info.chart_suffix.is_empty() && song_title(stem(path), info).is_some(),
            column => table.column(column).is_some(),
        };
        let is_chart_of = |info: &TimelineInfo| table.column(&info.beat_column).is_some() && has_lanes(info);
        let mut players: Vec<_> = self.chart_kinds().filter(|(_, info)| is_chart_of(info)).collect();
        let best = players.iter().map(|(_, info)| suitability(info)).max();
        players.retain(|(_, info)| Some(suitability(info)) == best);
        players
    }

    /// The kinds of component that play charts.
    pub fn chart_kinds(&self) -> impl Iterator<Item = (&Kind, &TimelineInfo)> {
        self.kinds().iter().filter_map(|kind| Some((kind, kind.info.timeline.as_ref()?)))
    }
}

impl OtherChart {
    /// A chart with the music that is named like it, if the table is a chart.
    pub fn of(project: &Project, registry: &Registry, path: &str) -> Option<Self> {
        let players = registry.players_of(project, path);
        let ((kind, info), rivals) = players.split_first()?;
        let named = |name: &str| project.paths(FileKind::is_sound).find(|song| alike(stem(song), name));
        let title = song_title(stem(path), info).unwrap_or(stem(path));
        // An imported song may have charts for several numbers of keys, such as "Title [7K]".
        let song = named(title).or_else(|| named(title.strip_suffix(']')?.rsplit_once(" [")?.0)).unwrap_or_default();
        let rivals = rivals.iter().map(|(kind, _)| kind.key.clone()).collect();
        Some(Self { kind: kind.key.clone(), rivals, chart: path.into(), song: song.into(), ..Self::default() })
    }

    /// The key of the kind of component that would play it in a scene, if the scene has one.
    pub fn player_in(&self, scene: &Scene) -> Option<&String> {
        let is_in_scene =
            |key: &&String| scene.entities.iter().flat_map(|entity| &entity.components).any(|own| own.key == **key);
        std::iter::once(&self.kind).chain(&self.rivals).find(is_in_scene)
    }

    pub(crate) fn apply(&self, scene: &mut Scene, registry: &Registry) {
        let kind = self.player_in(scene).unwrap_or(&self.kind);
        let Some(info) = registry.kind(kind).and_then(|kind| kind.info.timeline.as_ref()) else { return };
        let plays = |entity: &&mut Entity| entity.components.iter().any(|component| component.key == *kind);
        if !scene.entities.iter_mut().any(|entity| plays(&entity)) {
            let components = vec![Component { key: kind.clone(), ..Component::default() }];
            scene.entities.push(Entity {
                id: STAND_IN.into(),
                name: stem(&self.chart).into(),
                components,
                ..Entity::default()
            });
        }
        let entity = scene.entities.iter_mut().filter(plays).min_by_key(|entity| entity.id != self.entity);
        let components = entity.into_iter().flat_map(|entity| &mut entity.components);
        for component in components.filter(|component| component.key == *kind) {
            let emptied = info.overriding_settings.iter().map(|key| (key, ""));
            let given = [(&info.chart_setting, &*self.chart), (&info.song_setting, &self.song)];
            let difficulty = self.difficulty.as_deref().map(|difficulty| (&info.difficulty_setting, difficulty));
            for (key, text) in emptied.chain(given).chain(difficulty).filter(|(key, _)| !key.is_empty()) {
                component.settings.push(Setting { key: key.clone(), value: Value::from(text), line: component.line });
            }
        }
    }
}
