//! Reading scenes, and adding and changing entities.

use beatwright_plugin::{ComponentInfo, FieldKind, Value};
use beatwright_project::scene::{Entity, Setting};
use beatwright_project::{Access, FileKind, Scene, alike};
use beatwright_runtime::{ENTITY_INFO, Registry, accept, default_of};
use serde_json::{Value as Json, json};

use super::{Kind, LIMIT, OFFSET, Parameter, Tool, optional, required};
use crate::arguments::{Arguments, json_of, value_of};
use crate::message::Object;
use crate::names::{choose, same};
use crate::turn::{Outcome, Turn, reply};

const USUAL_ENTITIES: usize = 100;
pub const SCENE: Parameter =
    optional("scene", Kind::Text, "A scene's name or path, or a prefab's path. The open one otherwise.");
const COMPONENTS: Parameter = optional(
    "components",
    Kind::Object,
    "Settings by component, such as {\"Transform\": {\"Position\": [0, 3]}, \"Text\": {\"Text\": \"Hello\"}}. A component that \
     the entity lacks is added; {} adds it as it comes. A setting that is null goes back to its default. A setting names an \
     entity by its name or id, and a file by its path.",
);

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "scene_read",
        doc: "Lists a scene's entities, each with its id, its parent, its components and the settings that are not at their \
              defaults. For one entity it gives every setting.",
        only_reads: true,
        parameters: &[SCENE, optional("entity", Kind::Text, "Only this one, by name or id."), OFFSET, LIMIT],
        run: read,
    },
    Tool {
        name: "entity_add",
        doc: "Adds an entity with its components and settings, as one undo step. `components` says what kinds there are. The \
              Hierarchy panel's actions add ready-made entities, and delete, duplicate and reorder them.",
        only_reads: false,
        parameters: &[
            required("name", Kind::Text, "What it is called."),
            COMPONENTS,
            optional("parent", Kind::Text, "The entity to put it under."),
            SCENE,
        ],
        run: add,
    },
    Tool {
        name: "entity_edit",
        doc: "Changes an entity's settings, components, name or parent, as one undo step. What is not mentioned stays.",
        only_reads: false,
        parameters: &[
            required("entity", Kind::Text, "Its name or id."),
            COMPONENTS,
            optional("remove_components", Kind::Texts, "The components to take off it."),
            optional("name", Kind::Text, "A new name."),
            optional("parent", Kind::Text, "The entity to put it under, or \"\" for the top level."),
            SCENE,
        ],
        run: edit,
    },
];

impl Turn<'_> {
    pub fn scene_in(&mut self, arguments: &Arguments) -> Result<String, String> {
        let Some(name) = arguments.text("scene") else {
            let path = self.workspace()?.scene_path().to_owned();
            return self.bounds.check(&path, Access::Read).map(|()| path);
        };
        let scene = self.file_named(&name, |kind| kind == FileKind::Scene)?;
        scene.map_or_else(|| self.file("scene", &name, FileKind::is_scene), Ok)
    }

    /// Opens the scene that a tool is given, unless it is open.
    pub fn open_scene_in(&mut self, arguments: &Arguments) -> Result<(), String> {
        let path = self.scene_in(arguments)?;
        if self.workspace()?.scene_path() == path {
            Ok(())
        } else {
            self.invoke("Hierarchy.OpenScene", json!({ "scene": path }))
        }
    }

    fn selected_entity(&mut self) -> Result<Entity, String> {
        self.workspace()?.selected().cloned().ok_or_else(|| "the entity is gone".into())
    }

    /// Gives the selected entity components and settings.
    fn furnish(&mut self, components: Object) -> Result<(), String> {
        for (name, settings) in components {
            let registry = std::rc::Rc::clone(self.session().registry());
            let infos = registry.kinds().iter().map(|kind| &kind.info).chain([&*ENTITY_INFO]);
            let by_name = || choose("component", &name, infos.map(|info| &info.name));
            let name = registry.kind(&name).map_or_else(by_name, |kind| Ok(&kind.info.name))?;
            let key = registry.kinds().iter().find(|kind| kind.info.name == *name).map_or("", |kind| &kind.key);
            if self.selected_entity()?.settings_of(key).is_none() {
                self.invoke("Inspector.AddComponent", json!({ "component": key }))?;
            }
            let settings = match settings {
                Json::Object(settings) => settings,
                Json::Null => Object::new(),
                other => return Err(format!("{name} takes an object of settings, not {other}")),
            };
            for (setting, value) in settings {
                let point = value.get("x").zip(value.get("y")).map(|(x, y)| json!([x, y]));
                let arguments = json!({ "component": key, "setting": setting, "value": point.unwrap_or(value) });
                self.invoke("Inspector.Set", arguments).map_err(|cause| format!("{name}.{setting}: {cause}"))?;
            }
        }
        Ok(())
    }

    fn show_selected(&mut self) -> Outcome {
        let registry = std::rc::Rc::clone(self.session().registry());
        let workspace = self.workspace()?;
        let (scene, entity) = workspace.scene().zip(workspace.selected()).ok_or("the entity is gone")?;
        reply(json!({ "scene": scene.path, "entity": described(&registry, scene, entity, false) }))
    }
}

/// With entities by their names, where those tell them apart.
fn by_names(scene: &Scene, entity: &Entity, value: &Value) -> Json {
    let Value::Text(id) = value else {
        return if let Value::List(items) = value {
            items.iter().map(|item| by_names(scene, entity, item)).collect()
        } else {
            json_of(value)
        };
    };
    let found = scene.find(entity.reference(id));
    let name = found.map(|position| &scene.entities[position].name).filter(|name| scene.find(name) == found);
    name.unwrap_or(id).as_str().into()
}

fn settings(scene: &Scene, entity: &Entity, info: Option<&ComponentInfo>, stored: &[Setting], in_full: bool) -> Object {
    let fields = info.map_or(&[][..], |info| &info.settings);
    let defaults = fields.iter().filter(|_| in_full).map(|field| (field.name.clone(), json_of(&default_of(field))));
    let given = stored.iter().map(|setting| match fields.iter().find(|field| alike(&field.key, &setting.key)) {
        Some(field) if field.kind == FieldKind::Entity => (field.name.clone(), by_names(scene, entity, &setting.value)),
        Some(field) => {
            (field.name.clone(), json_of(&accept(field, &setting.value).unwrap_or_else(|_| setting.value.clone())))
        }
        None => (setting.key.clone(), json_of(&setting.value)),
    });
    defaults.chain(given).collect()
}

fn described(registry: &Registry, scene: &Scene, entity: &Entity, in_full: bool) -> Json {
    let own = settings(scene, entity, Some(&ENTITY_INFO), &entity.settings, in_full);
    let mut components = Object::from_iter((!own.is_empty()).then(|| (ENTITY_INFO.name.clone(), own.into())));
    for component in &entity.components {
        let info = registry.kind(&component.key).map(|kind| &kind.info);
        let name = info.map_or(&component.key, |info| &info.name);
        components.insert(name.clone(), settings(scene, entity, info, &component.settings, in_full).into());
    }
    let mut facts = json!({ "id": entity.id, "name": entity.name, "components": components });
    if let Some(parent) = entity.parent {
        facts["parent"] = scene.entities[parent].name.as_str().into();
    }
    if let Some(origin) = &entity.origin {
        facts["prefab"] = origin.prefab.as_str().into();
    }
    facts
}

fn read(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let (path, registry) = (turn.scene_in(&arguments)?, std::rc::Rc::clone(turn.session().registry()));
    let project = &turn.workspace()?.project;
    if let Some(fault) = project.document(&path).and_then(|document| document.fault()) {
        return Err(fault.to_string());
    }
    let scene = project.scene(&path).map_err(|fault| fault.to_string())?;
    let (mut entities, wanted): (Vec<_>, _) = (scene.entities.iter().collect(), arguments.text("entity"));
    if let Some(wanted) = &wanted {
        entities.retain(|entity| entity.id == *wanted || same(&entity.name, wanted));
        if entities.is_empty() {
            choose("entity", wanted, scene.entities.iter().map(|entity| &entity.name))?;
        }
    }
    let page = arguments.page(entities.len(), USUAL_ENTITIES)?;
    let shown = entities[page.range.clone()].iter().map(|entity| described(&registry, scene, entity, wanted.is_some()));
    reply(json!({ "scene": path, "entities": shown.collect::<Json>(), "more": page.more("entities") }))
}

fn add(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let (name, parent) = (arguments.required("name")?, arguments.text("parent"));
    turn.open_scene_in(&arguments)?;
    if let Some(parent) = &parent {
        turn.invoke("Hierarchy.Select", json!({ "entity": parent }))?;
    }
    turn.invoke(if parent.is_some() { "Hierarchy.CreateChild" } else { "Hierarchy.Create" }, json!({ "name": name }))?;
    turn.furnish(arguments.object("components")?)?;
    turn.progress.label = Some(format!("Add {name}"));
    turn.show_selected()
}

fn edit(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    turn.open_scene_in(&arguments)?;
    turn.invoke("Hierarchy.Select", json!({ "entity": arguments.required("entity")? }))?;
    turn.progress.label = Some(format!("Change {}", turn.selected_entity()?.name));
    if let Some(parent) = arguments.get("parent") {
        turn.invoke("Hierarchy.Reparent", json!({ "parent": parent }))?;
    }
    if let Some(name) = arguments.text("name") {
        turn.invoke("Hierarchy.Rename", json!({ "name": name }))?;
    }
    for component in arguments.list("remove_components") {
        turn.invoke("Inspector.RemoveComponent", json!({ "component": value_of(&component).to_string() }))?;
    }
    turn.furnish(arguments.object("components")?)?;
    turn.show_selected()
}
