//! The Inspector: the selected entities' settings and outputs, all from their components' declarations.

mod commands;
mod influences;
mod options;

use std::collections::HashSet;

use beatwright_plugin::{ComponentInfo, FieldInfo, Value};
use beatwright_project::alike;
use beatwright_project::scene::{Entity, Setting};
use beatwright_runtime::{Remark, has_formula, setting_of};

pub(super) use commands::add_commands;
pub use influences::{shown_value, source_of};
pub use options::{Choice, field_takes};

use super::{Properties, lines};
use crate::Workspace;
use crate::scene_settings::{info_of, value_of};

/// A component that all the selected entities have, or their own settings.
pub struct Section<'a> {
    /// The component's key. Empty for the entity's own settings.
    pub key: &'a str,
    /// Its declaration, unless its plugin is missing.
    pub info: Option<&'a ComponentInfo>,
    /// Its settings.
    pub fields: Vec<Field<'a>>,
    /// What the file has for it, which is all that can be shown without a declaration.
    pub stored: &'a [Setting],
    /// Whether it comes from the entity's prefab.
    pub is_inherited: bool,
    /// What is wrong with it, apart from its settings.
    pub remarks: Vec<&'a Remark>,
    /// Its outputs while the game plays, each with the name that it is read by.
    pub outputs: Vec<(&'a FieldInfo, String, Value)>,
}

/// A setting, as the entity that was selected last has it.
pub struct Field<'a> {
    /// Its declaration.
    pub info: &'a FieldInfo,
    /// Its value, or what the file has if that is a formula or does not fit.
    pub value: Value,
    /// What it comes to, if it has a formula.
    pub result: Option<&'a Value>,
    /// Whether the scene sets it, and so it can be reset.
    pub is_set: bool,
    /// Whether the selected entities differ in it.
    pub is_mixed: bool,
    /// What is wrong with it, or worth knowing.
    pub remarks: Vec<&'a Remark>,
}

impl Workspace {
    /// The selected entities' own settings, then each component that they all have.
    pub fn inspector(&self) -> Vec<Section<'_>> {
        let Some((scene, lead)) = self.scene().zip(self.selected()) else { return Vec::new() };
        let selection = self.selection();
        let all = || selection.iter().map(|&position| &scene.entities[position]);
        let keys = [""].into_iter().chain(lead.components.iter().map(|component| component.key.as_str()));
        let shared = keys.filter(|key| all().all(|entity| entity.settings_of(key).is_some()));
        shared.map(|key| self.section(lead, key, all())).collect()
    }

    fn section<'a, 'b>(
        &'a self,
        lead: &'a Entity,
        key: &'a str,
        all: impl Iterator<Item = &'b Entity> + Clone,
    ) -> Section<'a> {
        let (mut info, stored) = (self.schema_of(lead, key), lead.settings_of(key).unwrap_or_default());
        // Two scripts may have little in common.
        if info.is_some_and(|info| info.declares) && all.clone().any(|other| self.schema_of(other, key) != info) {
            info = info_of(&self.registry, key);
        }
        let own: Vec<_> =
            self.shown().remarks().filter(|remark| remark.entity == lead.id && remark.component == key).collect();
        let remarks = |setting: &str| own.iter().copied().filter(|remark| remark.setting == setting).collect();
        // Only what the files spell out is compared, since thousands may be selected.
        let mut differing = HashSet::new();
        for theirs in all.filter_map(|entity| entity.settings_of(key)) {
            for (these, those) in [(stored, theirs), (theirs, stored)] {
                let is_shared =
                    |this: &&Setting| those.iter().any(|that| that.key == this.key && that.value == this.value);
                for this in these.iter().filter(|this| !is_shared(this)) {
                    if !differing.contains(&this.key) {
                        differing.insert(this.key.clone());
                    }
                }
            }
        }
        let in_file = match lead.origin {
            Some(_) => self.in_file(&lead.id).and_then(|entity| entity.settings_of(key)).unwrap_or_default(),
            None => stored,
        };
        let field = |info: &'a FieldInfo| {
            let (value, is_mixed) = (value_of(lead, key, info), differing.iter().any(|key| alike(key, &info.key)));
            let result = self.preview.setting(&lead.id, key, &info.key).filter(|_| has_formula(&value));
            let is_set = is_mixed || setting_of(in_file, info).is_some();
            Field { info, value, result, is_set, is_mixed, remarks: remarks(&info.key) }
        };
        let outputs = self.game.playback.iter().flat_map(|playback| playback.game.outputs(&lead.id));
        let outputs = outputs
            .filter(|(owner, ..)| *owner == key)
            .flat_map(|(_, info, value)| info.entries(value).into_iter().map(move |(name, value)| (info, name, value)));
        Section {
            key,
            info,
            fields: info.iter().flat_map(|info| &info.settings).map(field).collect(),
            stored,
            is_inherited: self.inherited(lead).is_some_and(|inherited| inherited.settings_of(key).is_some()),
            remarks: remarks(""),
            outputs: outputs.collect(),
        }
    }

    /// The schema of one of an entity's components, by its key, with whatever that one declares for itself.
    fn schema_of(&self, entity: &Entity, component: &str) -> Option<&ComponentInfo> {
        self.preview.info(&entity.id, component).or_else(|| info_of(&self.registry, component))
    }

    /// What the open scene's file itself says of an entity.
    fn in_file(&self, id: &str) -> Option<&Entity> {
        self.scene_document()?.source()?.entities().find(|entity| entity.id == id)
    }

    /// The kinds of component that some selected entity does not have yet, by name: each one's key and declaration.
    pub fn addable_components(&self) -> Vec<(&str, &ComponentInfo)> {
        let (Some(scene), selection) = (self.scene(), self.selection()) else { return Vec::new() };
        let is_lacking =
            |key: &str| selection.iter().any(|&position| scene.entities[position].settings_of(key).is_none());
        let mut kinds: Vec<_> = self
            .registry
            .kinds()
            .iter()
            .filter(|kind| is_lacking(&kind.key))
            .map(|kind| (&*kind.key, &kind.info))
            .collect();
        kinds.sort_by_key(|(_, info)| &info.name);
        kinds
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let sections = workspace.inspector();
    let named = || sections.iter().map(|section| (section.info.map_or(section.key, |info| &info.name), section));
    let shown = |field: &Field<'_>| match field.result {
        _ if field.is_mixed => "mixed".to_owned(),
        Some(result) => format!("{} ({result})", field.value),
        None => field.value.to_string(),
    };
    let settings = named().flat_map(|(name, section)| {
        section.fields.iter().map(move |field| format!("{name}.{} = {}", field.info.name, shown(field)))
    });
    let outputs = named().flat_map(|(name, section)| {
        section.outputs.iter().map(move |(_, output, value)| format!("{name}.{output} = {value}"))
    });
    let remarks = sections
        .iter()
        .flat_map(|section| section.fields.iter().flat_map(|field| &field.remarks).chain(&section.remarks));
    vec![
        ("Settings", lines(settings)),
        ("Outputs", lines(outputs)),
        ("Influences", lines(workspace.influences().iter().map(influences::line_of))),
        ("Remarks", lines(remarks.map(|remark| &remark.cause))),
    ]
}
