//! What the Inspector offers for a setting. It is worked out only while a list is open, since a scene can be large.

use std::collections::BTreeSet;

use beatwright_plugin::{FieldInfo, FieldKind, Value};
use beatwright_project::scene::Entity;
use beatwright_project::{FileKind, PlayerSetting, Scene, stem};
use beatwright_table::Table;

use crate::Workspace;
use crate::panels::assets::name_of;
use crate::panels::assets::{folder_of, takes_file};
use crate::scene_settings::value_of;

/// Something to pick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// What it is called.
    pub label: String,
    /// What tells it from others, such as where it is.
    pub detail: String,
    /// What the setting becomes.
    pub value: String,
}

impl Choice {
    fn plain(name: impl Into<String>) -> Self {
        Self::explained(name, "")
    }

    fn explained(name: impl Into<String>, detail: &str) -> Self {
        let name = name.into();
        Self { label: name.clone(), detail: detail.into(), value: name }
    }

    fn none() -> Self {
        Self { label: "None".into(), ..Self::default() }
    }
}

/// Whether a setting can name a file.
pub fn field_takes(field: &FieldInfo, path: &str) -> bool {
    match field.kind {
        FieldKind::File => {
            let is_wanted =
                |ending: &str| field.extension.split(',').any(|own| ending.eq_ignore_ascii_case(own.trim()));
            path.rsplit_once('.').is_some_and(|(_, ending)| is_wanted(ending))
        }
        kind => takes_file(kind, path),
    }
}

impl Workspace {
    /// What to offer for a setting of the selected entity. The component goes by its key, which is empty for a field of a
    /// plugin's panel.
    pub fn options(&self, component: &str, field: &FieldInfo) -> Vec<Choice> {
        match field.kind {
            FieldKind::Offered if component.is_empty() => field.options.iter().map(Choice::plain).collect(),
            FieldKind::Choice => field.options.iter().map(Choice::plain).collect(),
            FieldKind::Entity => self.entity_options(),
            FieldKind::Sound
            | FieldKind::Image
            | FieldKind::Font
            | FieldKind::File
            | FieldKind::Table
            | FieldKind::Scene => self.files_for(field),
            FieldKind::InputAction => {
                let listed = |controls: Vec<_>| controls.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
                self.bindings().into_iter().map(|(name, controls)| Choice::explained(name, &listed(controls))).collect()
            }
            FieldKind::PlayerSetting => {
                PlayerSetting::ALL.iter().map(|setting| Choice::plain(setting.to_string())).collect()
            }
            FieldKind::HeardMessage => self.messages(FieldKind::SentMessage, "from"),
            FieldKind::SentMessage => self.messages(FieldKind::HeardMessage, "to"),
            _ => self.options_of_entity(component, field),
        }
    }

    fn options_of_entity(&self, component: &str, field: &FieldInfo) -> Vec<Choice> {
        let Some((scene, entity)) = self.scene().zip(self.selected()) else { return Vec::new() };
        let target = self.target_of(scene, entity, component, field);
        match field.kind {
            FieldKind::Offered => {
                self.preview.offers(&entity.id, component, &field.key).iter().map(Choice::plain).collect()
            }
            FieldKind::Output => {
                let names = self.preview.outputs(&target.id).flat_map(|(_, info, value)| info.entries(value));
                names.map(|(name, _)| Choice::explained(name, &target.name)).collect()
            }
            FieldKind::Action => {
                let infos = target.components.iter().filter_map(|component| self.schema_of(target, &component.key));
                infos
                    .flat_map(|info| &info.actions)
                    .map(|action| Choice::explained(&action.name, &target.name))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// None, then every entity of the scene.
    pub fn entity_options(&self) -> Vec<Choice> {
        let entities = self.scene().map_or(&[][..], |scene| &scene.entities);
        let choice = |entity: &Entity| Choice {
            label: entity.name.clone(),
            detail: entity.parent.map(|parent| format!("in {}", entities[parent].name)).unwrap_or_default(),
            value: entity.id.clone(),
        };
        [Choice::none()].into_iter().chain(entities.iter().map(choice)).collect()
    }

    /// None, then every file that a kind of setting takes.
    pub fn file_options(&self, kind: FieldKind) -> Vec<Choice> {
        self.files_for(&FieldInfo { kind, ..FieldInfo::default() })
    }

    fn files_for(&self, field: &FieldInfo) -> Vec<Choice> {
        let choice = |path: &str| Choice {
            label: name_of(path).into(),
            detail: folder_of(path).into(),
            value: self.reference_to(field.kind, path),
        };
        [Choice::none()]
            .into_iter()
            .chain(self.project.paths(|_| true).filter(|path| field_takes(field, path)).map(choice))
            .collect()
    }

    /// A formula for each cell of the tables that are no charts, with what the cell holds.
    pub fn cell_options(&self) -> Vec<Choice> {
        const MOST_CELLS: usize = 5000;
        let paths = self.project.paths(|kind| kind == FileKind::Table);
        let tables = paths.filter(|path| self.registry.player_of(&self.project, path).is_none());
        let sheets = tables.filter_map(|path| {
            Some((self.reference_to(FieldKind::Table, path), self.project.document(path)?.sheet()?))
        });
        let choices = sheets.flat_map(|(name, sheet)| {
            let table = sheet.table();
            let rows = (0..table.row_count()).filter(|&row| !table.row_name(row).is_empty());
            rows.flat_map(|row| (0..table.columns().len()).map(move |column| (row, column))).map(
                move |(row, column)| {
                    let held = sheet.value(row, column).map(ToString::to_string).unwrap_or_default();
                    Choice::explained(
                        format!("={}!{}", Table::spelt(&name), table.reference(Some(row), Some(column))),
                        &held,
                    )
                },
            )
        });
        choices.take(MOST_CELLS).collect()
    }

    /// The entity that a setting of the selected one refers to.
    pub fn referred_to(&self, text: &str) -> Option<&Entity> {
        let scene = self.scene().filter(|_| !text.is_empty())?;
        Some(&scene.entities[scene.find(self.selected().map_or(text, |entity| entity.reference(text)))?])
    }

    /// The chart that goes by a song's name, and how many notes it has.
    pub fn chart_of_song(&self, song: &str) -> Option<(&str, usize)> {
        let path = self.project.find(FileKind::Table, stem(song)).ok()?;
        self.registry.player_of(&self.project, path)?;
        Some((path, self.project.document(path)?.sheet()?.table().row_count()))
    }

    /// The entity whose outputs and actions a setting would name: that of the nearest entity setting above it.
    fn target_of<'a>(&self, scene: &'a Scene, entity: &'a Entity, component: &str, field: &FieldInfo) -> &'a Entity {
        let above = self
            .schema_of(entity, component)
            .into_iter()
            .flat_map(|info| &info.settings)
            .take_while(|other| other.key != field.key);
        let named = above
            .filter(|other| other.kind == FieldKind::Entity)
            .last()
            .map(|other| value_of(entity, component, other));
        named
            .and_then(|name| scene.find(entity.reference(name.text()?)))
            .map_or(entity, |position| &scene.entities[position])
    }

    /// The messages that the scene's settings of one kind name, each with the first entity that does.
    fn messages(&self, kind: FieldKind, way: &str) -> Vec<Choice> {
        let Some(scene) = self.scene() else { return Vec::new() };
        let (mut choices, mut seen) = (Vec::new(), BTreeSet::from([String::new()]));
        for (entity, component) in
            scene.entities.iter().flat_map(|entity| entity.components.iter().map(move |part| (entity, part)))
        {
            let fields = self.schema_of(entity, &component.key).into_iter().flat_map(|info| &info.settings);
            for field in fields.filter(|field| field.kind == kind) {
                let names = match value_of(entity, &component.key, field) {
                    Value::List(names) => names,
                    single => vec![single],
                };
                let new = names.iter().map(Value::to_string).filter(|name| seen.insert(name.clone()));
                choices.extend(new.map(|name| Choice::explained(name, &format!("{way} {}", entity.name))));
            }
        }
        if kind == FieldKind::SentMessage {
            choices.push(Choice::explained(beatwright_runtime::INTERRUPTED, "from the game"));
        }
        choices.sort_by(|first, second| first.label.cmp(&second.label));
        choices
    }
}
