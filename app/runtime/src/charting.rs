//! Having a genre's component check or play a chart other than the one that its scene gives it.

use beatwright_plugin::{TimelineInfo, Value};
use beatwright_project::scene::{Component, Entity, Setting};
use beatwright_project::{FileKind, Project, Scene, alike, stem};

use crate::{Kind, Registry};

/// The id of the entity that is added to a scene in which nothing plays charts of the kind.
const STAND_IN: &str = ":stand-in";

/// A chart for a scene to play in place of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OtherChart {
    /// The key of the kind of component that plays it.
    pub kind: String,
    /// The id of the entity that plays it. Failing that it is the scene's first of the kind, or else a new one.
    pub entity: String,
    /// The table's path.
    pub chart: String,
    /// The song's path, or empty.
    pub song: String,
    /// With `None`, the component's own.
    pub difficulty: Option<String>,
}

impl Registry {
    /// The first kind of component whose charts have columns that this table has too.
    pub fn player_of(&self, project: &Project, path: &str) -> Option<(&Kind, &TimelineInfo)> {
        let table = project.document(path).filter(|_| FileKind::of(path) == FileKind::Table)?.sheet()?.table();
        self.chart_kinds()
            .find(|(_, info)| table.column(&info.beat_column).and(table.column(&info.lane_column)).is_some())
    }

    /// The kinds of component that play charts.
    pub fn chart_kinds(&self) -> impl Iterator<Item = (&Kind, &TimelineInfo)> {
        self.kinds().iter().filter_map(|kind| Some((kind, kind.info.timeline.as_ref()?)))
    }
}

impl OtherChart {
    /// A chart with the music that is named like it, if the table is a chart.
    pub fn of(project: &Project, registry: &Registry, path: &str) -> Option<Self> {
        let song = project.paths(FileKind::is_sound).find(|song| alike(stem(song), stem(path))).unwrap_or_default();
        let kind = registry.player_of(project, path)?.0.key.clone();
        Some(Self { kind, chart: path.into(), song: song.into(), ..Self::default() })
    }

    pub(crate) fn apply(&self, scene: &mut Scene, registry: &Registry) {
        let Some(info) = registry.kind(&self.kind).and_then(|kind| kind.info.timeline.as_ref()) else { return };
        let plays = |entity: &&mut Entity| entity.components.iter().any(|component| component.key == self.kind);
        if !scene.entities.iter_mut().any(|entity| plays(&entity)) {
            let components = vec![Component { key: self.kind.clone(), ..Component::default() }];
            scene.entities.push(Entity {
                id: STAND_IN.into(),
                name: stem(&self.chart).into(),
                components,
                ..Entity::default()
            });
        }
        let entity = scene.entities.iter_mut().filter(plays).min_by_key(|entity| entity.id != self.entity);
        let components = entity.into_iter().flat_map(|entity| &mut entity.components);
        for component in components.filter(|component| component.key == self.kind) {
            let emptied = info.overriding_settings.iter().map(|key| (key, ""));
            let given = [(&info.chart_setting, &*self.chart), (&info.song_setting, &self.song)];
            let difficulty = self.difficulty.as_deref().map(|difficulty| (&info.difficulty_setting, difficulty));
            for (key, text) in emptied.chain(given).chain(difficulty).filter(|(key, _)| !key.is_empty()) {
                component.settings.push(Setting { key: key.clone(), value: Value::from(text), line: component.line });
            }
        }
    }
}
