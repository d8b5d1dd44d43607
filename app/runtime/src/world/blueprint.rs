//! A scene with the meaning of every setting worked out, from which entities are made.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::{Component, ComponentInfo, EntityId, FieldInfo, FieldKind, Pose, Severity, Value};
use beatwright_project::scene::{Entity, Setting};
use beatwright_project::{Problem, Scene, alike, find_named};
use foldhash::HashMap;

use super::handle;
use super::overrides::Key;
use crate::formulas::{Outcome, has_formula, worked_out};
use crate::settings::{Placement, accept_literal, default_of, setting_of};
use crate::{ENTITY_INFO, Registry};

/// What is wrong with, or worth knowing about, one component or entity.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// The entity's id.
    pub entity: String,
    /// The component's key, or empty for the entity's own settings.
    pub component: String,
    /// The setting's key, or empty.
    pub setting: String,
    /// The cause alone, for showing beside the setting.
    pub cause: String,
    /// The whole message, with its file and line.
    pub problem: Problem,
}

/// One entity of the scene.
pub(crate) struct Design {
    pub entity: EntityId,
    pub pose: Pose,
    pub layer: i32,
    pub hidden: bool,
    /// Those three, as settings.
    pub settings: Vec<Value>,
    pub components: Vec<ComponentDesign>,
    /// Whether it has no fault and depends on no other entity and no table, and so holds while its own lines do.
    stands_alone: bool,
}

pub(crate) struct ComponentDesign {
    pub kind: usize,
    /// Its position among its entity's components in the scene.
    pub component: usize,
    pub settings: Rc<[Value]>,
}

#[derive(Default)]
pub(crate) struct Blueprint {
    pub scene: Arc<Scene>,
    /// One for each of the scene's entities.
    pub designs: Vec<Rc<Design>>,
    /// What was wrong with the scene's own values.
    pub remarks: Vec<Remark>,
    /// What each formula gave. The blueprint is out of date once one gives something else.
    pub formulas: HashMap<String, Outcome>,
    /// For each kind, what its settings are overridden by.
    pub(super) setting_keys: Vec<Vec<Key>>,
    positions: HashMap<EntityId, usize>,
    /// The first entity of each name, by the name's hash.
    named: HashMap<EntityId, usize>,
}

/// Works out what a scene's lines mean.
struct Reader<'a> {
    blueprint: &'a Blueprint,
    remarks: Vec<Remark>,
    calculate: &'a mut dyn FnMut(&str) -> Outcome,
    looked_elsewhere: bool,
}

impl Blueprint {
    /// Reads a scene. What has not changed since the blueprint `before` is taken from that.
    pub fn new(
        scene: &Arc<Scene>,
        before: &Self,
        registry: &Registry,
        calculate: &mut dyn FnMut(&str) -> Outcome,
    ) -> Self {
        let entities = || scene.entities.iter().enumerate();
        let positions = entities().map(|(index, entity)| (handle(&entity.id), index)).collect();
        let named = entities().rev().map(|(index, entity)| (handle(&entity.name), index)).collect();
        let blueprint = Self { scene: Arc::clone(scene), positions, named, ..Self::default() };
        let (mut designs, mut formulas) = (Vec::new(), HashMap::<_, Outcome>::default());
        let calculate =
            &mut |formula: &str| formulas.entry(formula.into()).or_insert_with(|| calculate(formula)).clone();
        let mut reader = Reader { blueprint: &blueprint, remarks: Vec::new(), calculate, looked_elsewhere: false };
        for (index, entity) in entities() {
            let unchanged = before.position(handle(&entity.id)).filter(|&earlier| {
                before.designs[earlier].stands_alone && say_the_same(&before.scene.entities[earlier], entity)
            });
            let design = match unchanged {
                Some(earlier) => Rc::clone(&before.designs[earlier]),
                None => Rc::new(reader.design(index, registry)),
            };
            designs.push(design);
        }
        let remarks = reader.remarks;
        let setting_keys = registry.kinds().iter().map(Key::all_of).collect();
        Self { designs, remarks, formulas, setting_keys, ..blueprint }
    }

    /// The values of the settings of a component's schema from `first` on, which it has declared, and what is wrong.
    pub fn declared_settings(
        &self,
        (entity, component): (usize, usize),
        info: &ComponentInfo,
        first: usize,
        calculate: &mut dyn FnMut(&str) -> Outcome,
    ) -> (Vec<Value>, Vec<Remark>) {
        let mut reader = Reader { blueprint: self, remarks: Vec::new(), calculate, looked_elsewhere: false };
        reader.check_keys(entity, Some(component), info);
        (reader.values(entity, Some(component), info, first), reader.remarks)
    }

    /// The position in the scene of the first entity with exactly this name.
    pub fn named(&self, name: &str) -> Option<usize> {
        self.named.get(&handle(name)).copied()
    }

    /// The position in the scene of one of its entities.
    pub fn position(&self, entity: EntityId) -> Option<usize> {
        self.positions.get(&entity).copied()
    }

    /// Words a remark about a setting, by its key, and finds its line.
    pub fn remark(
        &self,
        entity: usize,
        component: Option<usize>,
        info: Option<&ComponentInfo>,
        severity: Severity,
        setting: &str,
        cause: &str,
    ) -> Remark {
        let entity = &self.scene.entities[entity];
        let (authored, heading_line) = authored(entity, component);
        let field = info.and_then(|info| info.settings.iter().find(|field| field.key == setting));
        let line = field.and_then(|field| setting_of(authored, field)).map_or(heading_line, |setting| setting.line);
        let component_name = info.map(|info| &info.name).filter(|name| !alike(name, &entity.name));
        let names = [Some(&entity.name), component_name, field.map(|field| &field.name)];
        let place = names.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" > ");
        Remark {
            entity: entity.id.clone(),
            component: component.map_or_else(String::new, |component| entity.components[component].key.clone()),
            setting: setting.into(),
            cause: cause.into(),
            problem: Problem { file: self.scene.path.clone(), line, severity, text: format!("{place}: {cause}") },
        }
    }
}

impl Reader<'_> {
    fn design(&mut self, index: usize, registry: &Registry) -> Design {
        let (scene, faults) = (Arc::clone(&self.blueprint.scene), self.remarks.len());
        self.looked_elsewhere = false;
        let (settings, mut placement) = (self.settings(index, None, &ENTITY_INFO), Placement::create());
        for (position, value) in settings.iter().enumerate() {
            placement.set(position, value);
        }
        let mut components = Vec::new();
        for (component, authored) in scene.entities[index].components.iter().enumerate() {
            match authored.withheld.clone().map_or_else(|| registry.position(&authored.key), Err) {
                Ok(kind) => {
                    let settings = self.settings(index, Some(component), &registry.kinds()[kind].info).into();
                    components.push(ComponentDesign { kind, component, settings });
                }
                Err(cause) => {
                    let remark = self.blueprint.remark(index, Some(component), None, Severity::ERROR, "", &cause);
                    self.remarks.push(remark);
                }
            }
        }
        let Placement { position, rotation, scale, layer, hidden } = placement;
        let stands_alone = !self.looked_elsewhere && self.remarks.len() == faults;
        let (entity, pose) = (handle(&scene.entities[index].id), Pose { position, rotation, scale });
        Design { entity, pose, layer, hidden, settings, components, stands_alone }
    }

    fn settings(&mut self, index: usize, component: Option<usize>, info: &ComponentInfo) -> Vec<Value> {
        // Which other keys such a component has is known only once it has been prepared.
        if !info.declares {
            self.check_keys(index, component, info);
        }
        self.values(index, component, info, 0)
    }

    fn check_keys(&mut self, index: usize, component: Option<usize>, info: &ComponentInfo) {
        let (authored, _) = authored(&self.blueprint.scene.entities[index], component);
        for Setting { key, line, .. } in authored {
            if let Err(cause) = find_named(info.settings.iter(), |field| &field.key, "setting", key) {
                let mut remark = self.blueprint.remark(index, component, Some(info), Severity::WARNING, "", &cause);
                remark.problem.line = *line;
                self.remarks.push(remark);
            }
        }
    }

    /// The value of each setting from `first` on. One that does not fit is reported and takes its default.
    fn values(&mut self, index: usize, component: Option<usize>, info: &ComponentInfo, first: usize) -> Vec<Value> {
        let (authored, _) = authored(&self.blueprint.scene.entities[index], component);
        let mut values = Vec::with_capacity(info.settings.len());
        for field in &info.settings[first..] {
            let given = setting_of(authored, field).map(|setting| self.value(index, field, &setting.value));
            if let Some(Err(cause)) = &given {
                let remark = self.blueprint.remark(index, component, Some(info), Severity::ERROR, &field.key, cause);
                self.remarks.push(remark);
            }
            let default = || self.resolved(index, field, default_of(field)).unwrap_or_default();
            values.push(given.and_then(Result::ok).unwrap_or_else(default));
        }
        values
    }

    fn value(&mut self, index: usize, field: &FieldInfo, written: &Value) -> Outcome {
        self.looked_elsewhere |= has_formula(written);
        let value = worked_out(field, written, self.calculate)?;
        self.resolved(index, field, accept_literal(field, &value)?)
    }

    /// With the ids and names of entities replaced by their handles.
    fn resolved(&mut self, index: usize, field: &FieldInfo, value: Value) -> Outcome {
        match value {
            _ if field.kind != FieldKind::Entity => Ok(value),
            Value::List(items) => items
                .into_iter()
                .map(|item| self.resolved(index, field, item))
                .collect::<Result<_, _>>()
                .map(Value::List),
            Value::Text(text) if !text.is_empty() => {
                self.looked_elsewhere = true;
                let entities = &self.blueprint.scene.entities;
                let text = entities[index].reference(&text);
                let found = self.blueprint.position(handle(text)).or_else(|| self.blueprint.named(text));
                let found = found.ok_or_else(|| format!("the scene has no entity \"{text}\""))?;
                Ok(handle(&entities[found].id).into())
            }
            _ => Ok(EntityId::NONE.into()),
        }
    }
}

/// Whether two entities have the same settings and components, wherever in their files those are.
fn say_the_same(first: &Entity, second: &Entity) -> bool {
    let same = |first: &[Setting], second: &[Setting]| {
        first
            .iter()
            .map(|setting| (&setting.key, &setting.value))
            .eq(second.iter().map(|other| (&other.key, &other.value)))
    };
    let mut components = first.components.iter().zip(&second.components);
    same(&first.settings, &second.settings)
        && first.components.len() == second.components.len()
        && components.all(|(first, second)| {
            (&first.key, &first.withheld) == (&second.key, &second.withheld) && same(&first.settings, &second.settings)
        })
}

/// The lines of a component, or of the entity itself, and the line of their heading.
fn authored(entity: &Entity, component: Option<usize>) -> (&[Setting], usize) {
    match component.map(|component| &entity.components[component]) {
        Some(component) => (&component.settings, component.line),
        None => (&entity.settings, entity.line),
    }
}
