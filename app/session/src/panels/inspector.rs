//! The Inspector: the selected entity's settings and outputs, all from its components' declarations.

use std::collections::BTreeSet;

use beatwright_plugin::{ComponentInfo, FieldInfo, FieldKind, Value};
use beatwright_project::scene::{Entity, Setting};
use beatwright_project::{FileKind, PlayerSetting, Scene, stem};
use beatwright_runtime::{ENTITY_INFO, Remark, accept, default_of, setting_of};

use super::{Properties, lines};
use crate::Workspace;

/// A component, or the entity's own settings.
pub struct Section<'a> {
    /// The component's key. Empty for the entity's own settings.
    pub key: &'a str,
    /// Its declaration, unless its plugin is missing.
    pub info: Option<&'a ComponentInfo>,
    /// Its settings.
    pub fields: Vec<Field<'a>>,
    /// What the file has for it, which is all that can be shown without a declaration.
    pub stored: &'a [Setting],
    /// What is wrong with it, apart from its settings.
    pub remarks: Vec<&'a Remark>,
    /// Its outputs, while the game plays.
    pub outputs: Vec<(&'a FieldInfo, &'a Value)>,
}

/// A setting.
pub struct Field<'a> {
    /// Its declaration.
    pub info: &'a FieldInfo,
    /// Its value, or what the file has if that does not fit.
    pub value: Value,
    /// Whether the scene sets it.
    pub is_set: bool,
    /// What is wrong with it, or worth knowing.
    pub remarks: Vec<&'a Remark>,
    /// What to offer for it: each label with its value.
    pub options: Vec<(String, String)>,
}

impl Workspace {
    /// The sections of the selected entity: its own settings, then each component.
    pub fn inspector(&self) -> Vec<Section<'_>> {
        let Some((scene, entity)) = self.scene().zip(self.selected()) else { return Vec::new() };
        let components = entity.components.iter().map(|component| {
            (component.key.as_str(), self.registry.kind(&component.key).map(|kind| &kind.info), &component.settings)
        });
        let sections = [("", Some(&*ENTITY_INFO), &entity.settings)].into_iter().chain(components);
        sections.map(|(key, info, stored)| self.section(scene, entity, key, info, stored)).collect()
    }

    fn section<'a>(
        &'a self,
        scene: &'a Scene,
        entity: &'a Entity,
        key: &'a str,
        info: Option<&'a ComponentInfo>,
        stored: &'a [Setting],
    ) -> Section<'a> {
        let remarks = |setting: &str| {
            let own = self.shown().remarks().filter(|remark| remark.entity == entity.id && remark.component == key);
            own.filter(|remark| remark.setting == setting).collect()
        };
        let mut target = entity;
        let mut field = |info: &'a FieldInfo| {
            let given = setting_of(stored, info).map(|setting| &setting.value);
            let value =
                given.map_or_else(|| default_of(info), |value| accept(info, value).unwrap_or_else(|_| value.clone()));
            if info.kind == FieldKind::Entity {
                target = scene.find(&value.to_string()).map_or(entity, |position| &scene.entities[position]);
            }
            Field {
                info,
                value,
                is_set: given.is_some(),
                remarks: remarks(&info.key),
                options: self.options(info, scene, target),
            }
        };
        let fields = info.iter().flat_map(|info| &info.settings).map(&mut field).collect();
        let outputs = self.game.playback.iter().flat_map(|playback| playback.game.outputs(&entity.id));
        let outputs = outputs.filter(|(owner, ..)| *owner == key).map(|(_, info, value)| (info, value)).collect();
        Section { key, info, fields, stored, remarks: remarks(""), outputs }
    }

    /// `target` is the entity whose outputs and actions a setting would name.
    fn options(&self, field: &FieldInfo, scene: &Scene, target: &Entity) -> Vec<(String, String)> {
        let kinds = target.components.iter().filter_map(|component| self.registry.kind(&component.key));
        let names: Vec<String> = match field.kind {
            FieldKind::Entity => {
                let entities = scene.entities.iter().map(|entity| (entity.name.clone(), entity.id.clone()));
                return [("None".to_owned(), String::new())].into_iter().chain(entities).collect();
            }
            FieldKind::Choice => field.options.clone(),
            FieldKind::Sound => self.project.paths(FileKind::is_sound).map(Into::into).collect(),
            FieldKind::Image => self.project.paths(|kind| kind == FileKind::Image).map(Into::into).collect(),
            FieldKind::Table => {
                self.project.paths(|kind| kind == FileKind::Table).map(|path| stem(path).into()).collect()
            }
            FieldKind::InputAction => self.bindings().into_iter().map(|(name, _)| name).collect(),
            FieldKind::PlayerSetting => PlayerSetting::ALL.iter().map(ToString::to_string).collect(),
            FieldKind::Output => kinds.flat_map(|kind| &kind.info.outputs).map(|output| output.name.clone()).collect(),
            FieldKind::Action => kinds.flat_map(|kind| &kind.info.actions).map(|action| action.name.clone()).collect(),
            FieldKind::HeardMessage => self.messages_sent_in(scene).into_iter().collect(),
            _ => Vec::new(),
        };
        names.into_iter().map(|name| (name.clone(), name)).collect()
    }

    fn messages_sent_in(&self, scene: &Scene) -> BTreeSet<String> {
        let mut names = BTreeSet::from([beatwright_runtime::INTERRUPTED.to_owned()]);
        for component in scene.entities.iter().flat_map(|entity| &entity.components) {
            let fields = self.registry.kind(&component.key).into_iter().flat_map(|kind| &kind.info.settings);
            for field in fields.filter(|field| field.kind == FieldKind::SentMessage) {
                names.insert(
                    setting_of(&component.settings, field).map_or(&field.default, |setting| &setting.value).to_string(),
                );
            }
        }
        names.remove("");
        names
    }

    /// The kinds of component that the selected entity does not have yet, by name: each one's key and declaration.
    pub fn addable_components(&self) -> Vec<(&str, &ComponentInfo)> {
        let has = |key: &str| {
            self.selected().is_none_or(|entity| entity.components.iter().any(|component| component.key == key))
        };
        let mut kinds: Vec<_> =
            self.registry.kinds().iter().filter(|kind| !has(&kind.key)).map(|kind| (&*kind.key, &kind.info)).collect();
        kinds.sort_by_key(|(_, info)| &info.name);
        kinds
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let sections = workspace.inspector();
    let named = || sections.iter().map(|section| (section.info.map_or(section.key, |info| &info.name), section));
    let settings = named().flat_map(|(name, section)| {
        section.fields.iter().map(move |field| format!("{name}.{} = {}", field.info.name, field.value))
    });
    let outputs = named().flat_map(|(name, section)| {
        section.outputs.iter().map(move |(info, value)| format!("{name}.{} = {value}", info.name))
    });
    let remarks = sections
        .iter()
        .flat_map(|section| section.fields.iter().flat_map(|field| &field.remarks).chain(&section.remarks));
    vec![
        ("Settings", lines(settings)),
        ("Outputs", lines(outputs)),
        ("Remarks", lines(remarks.map(|remark| &remark.cause))),
    ]
}
