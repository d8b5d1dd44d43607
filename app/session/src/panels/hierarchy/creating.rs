//! Adding entities: empty ones, those that plugins have ready, and ones made from the project's files.

use beatwright_plugin::{FieldInfo, TemplateFile, TemplateInfo, Value};
use beatwright_project::scene::{EntityText, PREFAB, Source, new_id};
use beatwright_project::{FileKind, alike, find_named, stem};
use beatwright_runtime::{Kind, Registry};

use super::arranging::position_line;
use super::{has_scene, has_selection};
use crate::command::Outcome;
use crate::history::{FileEdit, FileEdits};
use crate::panels::assets::{Moves, with_stem};
use crate::panels::inspector::field_takes;
use crate::{Call, Command, Commands, Workspace};

impl Workspace {
    /// The components that an entity can be made with to use a file: those whose first setting takes it.
    pub fn components_for(&self, path: &str) -> Vec<(&Kind, &FieldInfo)> {
        let firsts = self.registry.kinds().iter().filter_map(|kind| Some((kind, kind.info.settings.first()?)));
        let mut found: Vec<_> = firsts.filter(|(_, field)| !field.list && field_takes(field, path)).collect();
        found.sort_by_key(|(kind, _)| &kind.info.name);
        found
    }

    /// Where a template's files go. Those of one name belong together, as a song and its chart do, so if the project has
    /// something else by that name they all take another.
    fn places_for(&self, template: &TemplateInfo) -> Moves {
        let place = |path: &str| {
            let together = template.files.iter().filter(|file| alike(stem(&file.path), stem(path)));
            let fits = |name: &String| {
                let paths: Vec<_> = together.clone().map(|file| with_stem(&file.path, name)).collect();
                let is_free = |(file, path): (&TemplateFile, &String)| match self.text_of(path) {
                    Some(there) => there.lines().eq(file.text.lines()),
                    None => self.check_unused(path, "").is_ok(),
                };
                // Another song of the name would take the new chart for its own.
                let mut namesakes = self.project.paths(FileKind::is_sound).filter(|song| alike(stem(song), name));
                together.clone().zip(&paths).all(is_free) && namesakes.all(|song| paths.iter().any(|path| path == song))
            };
            let mut names =
                [stem(path).to_owned()].into_iter().chain((2..).map(|number| format!("{} {number}", stem(path))));
            with_stem(path, &names.find(fits).unwrap_or_default())
        };
        Moves(template.files.iter().map(|file| (file.path.clone(), place(&file.path))).collect())
    }

    /// What a file holds. A picture such as an SVG is text too, though no document.
    fn text_of(&self, path: &str) -> Option<String> {
        let on_disk = || String::from_utf8(self.project.read(path).ok()?).ok();
        self.project.document(path).map(|document| document.text().into()).or_else(on_disk)
    }

    fn add_entities(
        &mut self,
        label: &str,
        mut entities: Vec<EntityText>,
        parent: Option<usize>,
        mut files: FileEdits,
    ) -> Outcome {
        let tops = self.fit_in(&mut entities, parent, false)?;
        files.push(self.scene_edit(|edit| entities.into_iter().try_for_each(|entity| edit.add(entity, None)))?);
        self.change_files(label, &files)?;
        self.select_all(tops.into_iter().take(1));
        Ok(())
    }
}

fn create(workspace: &mut Workspace, call: &Call, parent: Option<usize>) -> Outcome {
    let name = call.text("name");
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Entity");
    workspace.add_entities(&format!("Create {name}"), vec![EntityText::new(&new_id(), name)], parent, Vec::new())
}

fn add_template(workspace: &mut Workspace, title: &str, template: &TemplateInfo) -> Outcome {
    let mut entities = Source::parse(title, &template.scene).map_err(|problem| problem.to_string())?.texts(|_| true);
    let moves = workspace.places_for(template);
    for entity in &mut entities {
        entity.replace_texts(&|component, key, text| moves.in_loose_setting(&workspace.registry, component, key, text));
    }
    let new = moves.0.into_iter().zip(&template.files).filter(|((_, path), _)| !workspace.project.has(path));
    let create = |TemplateFile { path, text }: &TemplateFile| match FileKind::of(path).is_text() {
        true => FileEdit::Create(text.clone()),
        false => FileEdit::CreateMedia(text.as_bytes().into()),
    };
    let files = new.map(|((_, path), file)| (path, create(file))).collect();
    workspace.add_entities(title, entities, None, files)
}

fn place(workspace: &mut Workspace, call: &Call) -> Outcome {
    let path = workspace.file_in(call)?;
    let parent = (*call.get("parent") != Value::Empty).then(|| workspace.entity_in(call, "parent")).transpose()?;
    let parent = parent.map(|(_, position)| position);
    let mut entity = EntityText::new(&new_id(), stem(&path));
    if FileKind::of(&path) == FileKind::Prefab {
        entity.set(PREFAB, &path.as_str().into());
    }
    if *call.get("at") != Value::Empty {
        let parent_from_world = workspace.placement(parent.or(workspace.top_level())).inverse();
        let at = workspace.scene_view.on_grid(call.point("at")?);
        entity.set("position", &position_line(parent_from_world.transform_point2(at)));
    }
    if FileKind::of(&path) != FileKind::Prefab {
        let (kinds, wanted) = (workspace.components_for(&path), call.text("component"));
        let (kind, field) = match kinds[..] {
            [] => return Err(format!("no entity is made from {path} alone; drag it onto a setting in the Inspector")),
            [only] if wanted.is_empty() => only,
            _ => *find_named(kinds.iter(), |(kind, _)| &kind.info.name, "component", &wanted)?,
        };
        entity.set_in(&kind.key, &field.key, &workspace.reference_to(field.kind, &path).into());
    }
    workspace.add_entities(&format!("Add {}", stem(&path)), vec![entity], parent, Vec::new())
}

pub(super) fn add_commands(commands: &mut Commands, registry: &Registry) {
    let top = Command::new("Hierarchy.Create", "Adds an entity.", |workspace, call| create(workspace, call, None));
    commands.add(top.taking(&["name"]).when(has_scene).in_menu("Entity/Create empty"));
    let child = Command::new("Hierarchy.CreateChild", "Adds an entity under the selected one.", |workspace, call| {
        create(workspace, call, workspace.selected_position())
    });
    commands.add(child.taking(&["name"]).when(has_selection).in_menu("Entity/Create child"));
    let doc = "Adds an instance of a prefab, or an entity whose component uses a file, at a point of the world.";
    commands.add(
        Command::new("Hierarchy.Place", doc, place).taking(&["path", "at", "parent", "component"]).when(has_scene),
    );
    let mut templates: Vec<_> = registry.plugins().iter().flat_map(|plugin| &plugin.info.templates).cloned().collect();
    templates.sort_by(|first, second| first.menu.cmp(&second.menu));
    for (index, template) in templates.into_iter().enumerate() {
        let title = template.menu.rsplit('/').next().unwrap_or_default().to_owned();
        let (id, menu) = (format!("Hierarchy.{}", title.replace(' ', "")), format!("Entity/{}", template.menu));
        let doc = "Adds a plugin's ready-made entities, and the files that they use.";
        let command = Command::new(&id, doc, move |workspace, _| add_template(workspace, &title, &template));
        let command = command.when(has_scene).in_menu(&menu);
        commands.add(if index == 0 { command.starting_group() } else { command });
    }
}
