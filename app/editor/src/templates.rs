//! The projects that a new one can start from.

use std::path::Path;

use beatwright_platform::disk::Folder;
use beatwright_plugin::editor::wire::ProjectTemplateInfo;
use beatwright_project::{Files, MANIFEST, Manifest, Problem, find_named};
use beatwright_runtime::Registry;
use beatwright_runtime::extensions::{Extension, extensions};
use beatwright_ui::{Icon, icons};
use include_dir::{Dir, DirEntry, include_dir};

static PROJECTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../projects");

/// Each has its folder under `projects`, its icon, its title and its summary.
const BUNDLED: [(&str, Icon, &str, &str); 9] = [
    ("rhythm", icons::MUSIC, "Neon Pulse", "A whole game with three songs, to play and take apart."),
    ("lanes", icons::LANES, "Note lanes", "Four lanes, a song and its chart. Press Play, then D F J K."),
    ("rhythm-shooter", icons::GAME, "Beat Cannon", "Hits fire a cannon, and misses cost hearts."),
    ("beat-grid", icons::TABLE, "Beat Crypt", "Three dungeons in which everything moves on the beat."),
    ("level-events", icons::SPECTRUM, "Light Show", "Note lanes, in a show that is made of events on the timeline."),
    (
        "action",
        Icon(beatwright_plugin::editor::Icon::SWORD.0),
        "Moonblade",
        "A side-scroller whose moves are all data. Slash on the beat.",
    ),
    ("adaptive-music", icons::SOUND, "Wellspring", "Water puzzles, with music that grows as they are solved."),
    ("dance-off", icons::CODE, "Dance-Off", "Copy a rival's moves. It is all done in three scripts."),
    ("empty", icons::NEW, "Empty", "One scene with nothing in it."),
];

/// A project to start from.
#[derive(Clone)]
pub struct Template {
    /// Its name on the command line.
    pub name: String,
    /// Its name in the editor.
    pub title: String,
    /// What it has.
    pub summary: String,
    /// What its card shows.
    pub icon: Icon,
    /// Their paths and their bytes.
    files: Vec<(String, &'static [u8])>,
}

fn bundled((name, icon, title, summary): (&str, Icon, &str, &str)) -> Template {
    let (mut entries, mut files) = (Vec::from_iter(PROJECTS.get_entry(name)), Vec::new());
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        if let DirEntry::File(file) = entry {
            let path = file.path().strip_prefix(name).unwrap_or(file.path());
            files.push((path.to_string_lossy().into_owned(), file.contents()));
        }
    }
    Template { name: name.into(), title: title.into(), summary: summary.into(), icon, files }
}

fn of_plugin(extension: &Extension, info: &ProjectTemplateInfo) -> Template {
    let ProjectTemplateInfo { name, title, summary, icon, files } = info.clone();
    let files = files.into_iter().filter_map(|(path, position)| Some((path, extension.editor.attachment(position)?)));
    Template { name, title, summary, icon: Icon(icon.0), files: files.collect() }
}

/// The program's own templates, then the plugins'. One whose name is taken has its plugin's id and a dot before it.
pub fn templates(registry: &Registry) -> Vec<Template> {
    let mut all = Vec::from(BUNDLED.map(bundled));
    for extension in extensions(registry) {
        for info in &extension.editor.info.project_templates {
            let mut template = of_plugin(&extension, info);
            if all.iter().any(|other| other.name == template.name) {
                template.name = format!("{}.{}", extension.id, template.name);
            }
            all.push(template);
        }
    }
    all
}

/// The template with this name. The error lists the others.
pub fn template_named(registry: &Registry, name: &str) -> Result<Template, String> {
    find_named(templates(registry).iter(), |template| &template.name, "template", name).cloned()
}

/// Makes a project in a folder that does not exist yet, or holds nothing but hidden files such as `.git`.
pub fn create_project(folder: &Path, template: &Template) -> Result<(), Problem> {
    let fault = |cause: &dyn std::fmt::Display| {
        Problem::error("", 0, format!("cannot make a project in {}: {cause}", folder.display()))
    };
    if template.files.iter().all(|(path, _)| path != MANIFEST) {
        return Err(fault(&format!("the template {} has no {MANIFEST}", template.name)));
    }
    let whole = std::path::absolute(folder).map_err(|error| fault(&error))?;
    std::fs::create_dir_all(&whole).map_err(|error| fault(&error))?;
    let mut entries = whole.read_dir().map_err(|error| fault(&error))?.flatten();
    if entries.any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        return Err(fault(&"the folder is not empty"));
    }
    let title = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let destination = Folder::new(whole);
    for (path, bytes) in &template.files {
        let written = match str::from_utf8(bytes).ok().filter(|_| path == MANIFEST) {
            Some(text) => destination
                .write(path, Manifest::text_for_new_project(text, &title).map_err(|cause| fault(&cause))?.as_bytes()),
            None => destination.write(path, bytes),
        };
        written.map_err(|error| fault(&format!("{path}: {error}")))?;
    }
    beatwright_platform::git::write_team_files(&destination).map_err(|error| fault(&error))?;
    Ok(())
}
