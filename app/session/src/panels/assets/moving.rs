//! Renaming, moving, copying and deleting files, each as one undo step with all that it entails.

use beatwright_plugin::{Value, chart_name};
use beatwright_project::{FileKind, SceneEdit, alike, stem};

use super::Moves;
use super::names::{checked_name, clash, folder_of, is_under, joined, name_of, with_stem};
use crate::command::Outcome;
use crate::history::{FileEdit, FileEdits};
use crate::panels::PanelKind;
use crate::{Call, Command, Commands, Question, Request, Workspace};

/// The files that go with a song or a chart by lying beside it under its name.
const BESIDE: [&str; 2] = [".tempo", " Bookmarks.table"];

fn without_ending(path: &str) -> &str {
    &path[..path.len() - name_of(path).len() + stem(path).len()]
}

impl Workspace {
    /// Adds the files that go with those by name: a song and its chart, and what lies beside either.
    fn with_companions(&self, mut moves: Moves) -> Moves {
        let mut next = 0;
        while let Some((from, to)) = moves.0.get(next).cloned() {
            next += 1;
            let of_plugins = self.companions_of_chart(&from, &to).filter(|(from, _)| moves.target(from).is_none());
            moves.0.extend(Vec::from_iter(of_plugins));
            let (is_song, chart) = (FileKind::of(&from).is_sound(), self.chart_of_song(&from).map(|(chart, _)| chart));
            let is_chart = chart == Some(&from);
            let songs = self
                .project
                .paths(FileKind::is_sound)
                .filter(|song| alike(stem(song), stem(&from)) && moves.target(song).is_none());
            let songs: Vec<_> = songs.collect();
            // Another song of that name that is in use keeps them.
            if !is_chart && (!is_song || songs.iter().any(|song| !self.users_of(song).is_empty())) {
                continue;
            }
            let namesakes = if is_chart { songs } else { chart.into_iter().collect() };
            let renamed = namesakes
                .into_iter()
                .filter(|_| stem(&from) != stem(&to))
                .map(|path| (path.to_owned(), with_stem(path, stem(&to))));
            let beside =
                BESIDE.map(|ending| [&from, &to].map(|path| format!("{}{ending}", without_ending(path))).into());
            let of_genres = self.genre_files_of(&from).filter(|_| is_song && stem(&from) != stem(&to));
            let of_genres =
                of_genres.map(|(path, rest)| (path.into(), with_stem(path, &format!("{} {rest}", stem(&to)))));
            for (from, to) in renamed.chain(of_genres).chain(beside).collect::<Vec<(String, String)>>() {
                if self.is_file(&from) && moves.target(&from).is_none() {
                    moves.0.push((from, to));
                }
            }
        }
        moves
    }

    /// The moves of the tables that plugins find by a chart's name.
    fn companions_of_chart(&self, from: &str, to: &str) -> impl Iterator<Item = (String, String)> {
        let is_renamed = stem(from) != stem(to) && self.registry.player_of(&self.project, from).is_some();
        let suffixes = self.registry.plugins().iter().flat_map(|plugin| &plugin.info.chart_companions);
        suffixes.filter(move |_| is_renamed).filter_map(move |suffix| {
            let path = self.project.find(FileKind::Table, &chart_name(stem(from), suffix)).ok()?;
            Some((path.to_owned(), with_stem(path, &chart_name(stem(to), suffix))))
        })
    }

    /// Gives a file or a folder another path.
    pub(crate) fn move_asset(&mut self, verb: &str, from: &str, to: &str) -> Outcome {
        if is_under(to, from) {
            return Err("a folder cannot go into itself".into());
        }
        if !self.is_file(from) && self.is_file(to) {
            return Err(format!("{to} has that name already"));
        }
        let moved = |file: String| (format!("{to}{}", &file[from.len()..]), file);
        let given: Vec<_> = self
            .files_at(from)
            .into_iter()
            .map(moved)
            .map(|(to, from)| (from, to))
            .filter(|(from, to)| from != to)
            .collect();
        let (count, moves) = (given.len(), self.with_companions(Moves(given)));
        for (from, to) in &moves.0 {
            // Two of one name that were there already do not stop either from moving.
            let others = self
                .project
                .paths(|_| true)
                .filter(|other| other != from && (stem(from) != stem(to) || other.to_lowercase() == to.to_lowercase()));
            clash(others, to)
                .map_or(Ok(()), |other| Err(format!("{from} cannot become {to}, since there is {other}")))?;
        }
        let mut edits = self.edits_following(&moves)?;
        let users: Vec<_> = edits.iter().map(|(path, _)| moves.target(path).unwrap_or(path).to_owned()).collect();
        edits.extend(moves.0.iter().map(|(from, to)| (from.clone(), FileEdit::Rename(to.clone()))));
        self.change_files(&format!("{verb} {}", name_of(from)), &edits)?;
        for (from, to) in &moves.0[count..] {
            self.output.tell(format!("{from} goes with it by name, and is now {to}."));
        }
        if !users.is_empty() {
            self.output.tell(format!("What named {from} now names {to}, in {}.", users.join(", ")));
        }
        let new_folders = std::mem::take(&mut self.assets.new_folders).into_iter();
        let follow = |folder: String| if folder == from || is_under(&folder, from) { moved(folder).0 } else { folder };
        self.assets.new_folders = new_folders.map(follow).collect();
        self.assets.folder = follow(std::mem::take(&mut self.assets.folder));
        self.assets.selected = Some(to.into());
        Ok(())
    }

    /// Adds a file, in such a way that the game goes on starting in the scene that it did.
    fn add_file(&mut self, label: &str, path: &str, edit: FileEdit) -> Outcome {
        self.check_unused(path, "")?;
        let first = self.first_scene().filter(|_| FileKind::of(path) == FileKind::Scene);
        let pinned = first.and_then(|first| self.pinned_first_scene(first, [path].into_iter()));
        let mut edits: FileEdits = vec![(path.into(), edit)];
        edits.extend(self.manifest_edit(&[("first_scene", pinned.map(Value::from))])?);
        self.change_files(label, &edits)?;
        self.reveal_asset(path);
        Ok(())
    }

    fn duplicate_file(&mut self, path: &str, name: &str) -> Result<String, String> {
        let copy = if name.is_empty() {
            self.unused_path(path)
        } else {
            with_stem(path, &checked_name(name, ending_of(path))?)
        };
        let edit = match self.project.document(path).filter(|document| document.fault().is_none()) {
            Some(document) => FileEdit::Create(document.text().into()),
            None => FileEdit::CreateMedia(self.project.read(path).map_err(|problem| problem.to_string())?.into()),
        };
        self.add_file(&format!("Duplicate {}", name_of(path)), &copy, edit).map(|()| copy)
    }

    fn ask_to_delete(&mut self, path: &str) {
        let users = self.users_of(path);
        let used = if users.is_empty() {
            "No other file names it.".into()
        } else {
            format!("It is used by {}.", users.join(", "))
        };
        let count = self.files_at(path).len();
        let held = if self.is_file(path) {
            String::new()
        } else {
            format!("It holds {count} file{}. ", if count == 1 { "" } else { "s" })
        };
        self.requests.push(Request::Ask(Question {
            title: format!("Delete {}?", name_of(path)),
            text: format!("{held}{used} Undo brings it back until the project is closed."),
            verb: "Delete",
            name: None,
            calls: vec![Call::to("Assets.Delete").with("path", path)],
        }));
    }
}

fn ending_of(path: &str) -> &str {
    path[without_ending(path).len()..].trim_start_matches('.')
}

fn rename(workspace: &mut Workspace, call: &Call) -> Outcome {
    let path = workspace.asset_in(call)?;
    let is_file = workspace.is_file(&path);
    if *call.get("name") == Value::Empty {
        let call = Call::to("Assets.Rename").with("path", path.as_str());
        workspace.ask_for_name(
            &format!("Rename {}", name_of(&path)),
            "Rename",
            &call,
            if is_file { stem(&path) } else { name_of(&path) },
        );
        return Ok(());
    }
    let name = checked_name(&call.text("name"), if is_file { ending_of(&path) } else { "" })?;
    workspace.move_asset(
        "Rename",
        &path,
        &if is_file { with_stem(&path, &name) } else { joined(folder_of(&path), &name) },
    )
}

fn move_to(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (path, typed) = (workspace.asset_in(call)?, call.text("folder"));
    let parts = typed.split(['/', '\\']).filter(|part| !part.is_empty()).map(|part| checked_name(part, ""));
    let folder = parts.collect::<Result<Vec<_>, _>>()?.join("/");
    workspace.move_asset("Move", &path, &joined(&folder, name_of(&path)))
}

fn delete(workspace: &mut Workspace, call: &Call) -> Outcome {
    let path = workspace.asset_in(call)?;
    let files = workspace.files_at(&path);
    if *call.get("path") == Value::Empty && !files.is_empty() {
        workspace.ask_to_delete(&path);
        return Ok(());
    }
    let manifest = workspace.project.manifest();
    let gone =
        |path: Option<&str>| path.is_some_and(|path| files.iter().any(|file| file == path)).then_some(Value::Empty);
    let first_scene = workspace.project.find(FileKind::Scene, &manifest.first_scene).ok();
    let mut edits = Vec::from_iter(
        workspace.manifest_edit(&[("first_scene", gone(first_scene)), ("icon", gone(Some(&manifest.icon)))])?,
    );
    edits.extend(files.into_iter().map(|file| (file, FileEdit::Delete)));
    workspace.change_files(&format!("Delete {}", name_of(&path)), &edits)?;
    workspace.assets.new_folders.retain(|folder| *folder != path && !is_under(folder, &path));
    Ok(())
}

fn new_folder(workspace: &mut Workspace, call: &Call) -> Outcome {
    if *call.get("name") == Value::Empty {
        workspace.ask_for_name("New folder", "Create", call, "Folder");
        return Ok(());
    }
    let path = joined(workspace.asset_folder(), &checked_name(&call.text("name"), "")?);
    if workspace.project.has(&path)
        || workspace.asset_folders().iter().any(|other| other.to_lowercase() == path.to_lowercase())
    {
        return Err(format!("{path} is there already"));
    }
    workspace.assets.new_folders.insert(path.clone());
    workspace.reveal_asset(&path);
    Ok(())
}

fn new_scene(workspace: &mut Workspace, call: &Call) -> Outcome {
    if *call.get("name") == Value::Empty {
        let path = workspace.unused_path("Scenes/Scene.scene");
        workspace.ask_for_name("New scene", "Create", call, stem(&path));
        return Ok(());
    }
    let name = checked_name(&call.text("name"), "scene")?;
    let path = format!("Scenes/{name}.scene");
    workspace.add_file(&format!("New scene {name}"), &path, FileEdit::Create(SceneEdit::EMPTY.into()))?;
    workspace.open_scene(path);
    workspace.requests.push(Request::Show(PanelKind::Scene));
    Ok(())
}

fn duplicate_scene(workspace: &mut Workspace, call: &Call) -> Outcome {
    let path = workspace.scene_path().to_owned();
    if *call.get("name") == Value::Empty {
        let copy = workspace.unused_path(&path);
        workspace.ask_for_name(&format!("Duplicate {}", stem(&path)), "Duplicate", call, stem(&copy));
        return Ok(());
    }
    workspace.duplicate_file(&path, &call.text("name")).map(|copy| workspace.open_scene(copy))
}

pub(in crate::panels) fn add_scene_commands(commands: &mut Commands) {
    let has_file = |workspace: &Workspace| workspace.scene_document().is_some();
    let new =
        Command::new("Scene.New", "Makes an empty scene and opens it. Without a name it asks for one.", new_scene);
    commands.add(new.taking(&["name"]).in_menu("Scene/New scene…"));
    let duplicate = Command::new("Scene.Duplicate", "Copies the open scene, and opens the copy.", duplicate_scene);
    commands.add(duplicate.taking(&["name"]).when(has_file).in_menu("Scene/Duplicate scene…"));
    let rename_scene =
        Command::new("Scene.Rename", "Renames the open scene, as Assets.Rename does.", |workspace, call| {
            rename(workspace, &call.clone().with("path", workspace.scene_path()))
        });
    commands.add(rename_scene.taking(&["name"]).when(has_file).in_menu("Scene/Rename scene…"));
    let delete_scene = Command::new("Scene.Delete", "Asks whether to delete the open scene.", |workspace, _| {
        let path = workspace.scene_path().to_owned();
        workspace.ask_to_delete(&path);
        Ok(())
    });
    commands.add(delete_scene.when(has_file).in_menu("Scene/Delete scene…"));
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Adds a folder to the one on show. It reaches the disk with the first file that goes into it.";
    commands.add(Command::new("Assets.NewFolder", doc, new_folder).taking(&["name"]).in_menu("Assets/New folder…"));
    let has_selection = |workspace: &Workspace| workspace.selected_asset().is_some();
    let doc = "Renames a file or a folder, and everything that names it. Without a name it asks for one.";
    let rename = Command::new("Assets.Rename", doc, rename).taking(&["path", "name"]).for_selection(has_selection);
    commands.add(rename.in_menu("Assets/Rename…").panel_keys(&["F2"]).starting_group());
    let doc = "Moves a file or a folder into a folder, and has everything that names it follow.";
    commands.add(Command::new("Assets.Move", doc, move_to).taking(&["path", "folder"]));
    let duplicate = Command::new("Assets.Duplicate", "Adds a copy of a file beside it.", |workspace, call| {
        workspace.duplicate_file(&workspace.file_in(call)?, &call.text("name")).map(drop)
    });
    let has_file = |workspace: &Workspace| workspace.selected_asset().is_some_and(|path| workspace.is_file(path));
    commands.add(
        duplicate.taking(&["path", "name"]).for_selection(has_file).in_menu("Assets/Duplicate").panel_keys(&["Ctrl+D"]),
    );
    let doc = "Deletes a file or a folder. For the selected one, without a path, it asks first.";
    let delete = Command::new("Assets.Delete", doc, delete).taking(&["path"]).for_selection(has_selection);
    commands.add(delete.in_menu("Assets/Delete…").panel_keys(&["Delete", "Backspace"]));
}
