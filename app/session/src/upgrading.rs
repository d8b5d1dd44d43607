//! Scenes that an older version of a plugin stored.

use beatwright_project::{FileKind, SceneEdit};

use crate::command::Outcome;
use crate::history::{FileEdit, FileEdits};
use crate::{Call, Command, Commands, Workspace};

impl Workspace {
    /// Reads the project's scenes as plugins that have just been loaded do, and says which files are behind them.
    pub(crate) fn follow_upgrades(&mut self) {
        if self.project.use_upgrades(self.registry.upgrades()) {
            self.tell_of_outdated_scenes();
        }
    }

    pub(crate) fn tell_of_outdated_scenes(&mut self) {
        for path in Vec::from_iter(self.outdated_scenes().map(str::to_owned)) {
            self.output.tell(format!("{path} is from an older version of a plugin. Your first edit of it updates it."));
        }
    }

    fn outdated_scenes(&self) -> impl Iterator<Item = &str> {
        let is_outdated = |path: &&str| {
            self.project.document(path).and_then(|file| file.source()).is_some_and(|source| source.is_outdated())
        };
        self.project.paths(FileKind::is_scene).filter(is_outdated)
    }
}

fn update_all(workspace: &mut Workspace, _: &Call) -> Outcome {
    let mut edits = FileEdits::new();
    for path in workspace.outdated_scenes() {
        let Some((document, source)) = workspace.project.document(path).and_then(|file| Some((file, file.source()?)))
        else {
            continue;
        };
        let mut edit = SceneEdit::of(source);
        edit.bring_up_to_date()?;
        edits.extend(FileEdit::between(Some(document.text()), Some(&edit.finish())).map(|edit| (path.into(), edit)));
    }
    workspace.change_files("Update scenes for their plugins", &edits)
}

pub(crate) fn add_commands(commands: &mut Commands) {
    let doc = "Writes the present names and versions of components into every scene and prefab that has older ones.";
    let update = Command::new("File.UpdateScenes", doc, update_all)
        .in_menu("Scene/Update scenes for their plugins")
        .starting_group();
    commands.add(update.when(|workspace| workspace.outdated_scenes().next().is_some()));
}
