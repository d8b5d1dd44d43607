//! Project Settings: what `beatwright.toml` says of the game as a whole.

use beatwright_plugin::{FieldKind, Value};
use beatwright_project::{FileKind, Manifest, find_named};

use super::Properties;
use super::assets::takes_file;
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

/// Each setting's name and its key.
const SETTINGS: [(&str, &str); 4] =
    [("Title", "title"), ("Icon", "icon"), ("First Scene", "first_scene"), ("Window Size", "window_size")];

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let manifest = workspace.project.manifest();
    vec![
        ("Title", manifest.title.as_str().into()),
        ("Icon", manifest.icon.as_str().into()),
        ("FirstScene", workspace.first_scene().map(beatwright_project::stem).unwrap_or_default().into()),
        ("WindowSize", manifest.window_size.map_or(Value::Empty, |[width, height]| format!("{width}x{height}").into())),
    ]
}

fn set(workspace: &mut Workspace, call: &Call) -> Outcome {
    let &(name, key) = find_named(SETTINGS.iter(), |(name, _)| name, "setting", &call.text("setting"))?;
    let (text, manifest) = (call.text("value"), workspace.project.manifest());
    let value = match (key, text.trim()) {
        (_, "") => Value::Empty,
        ("icon", _) => {
            let path = Some(workspace.file_in(&Call::to(&call.command).with("path", text.trim()))?);
            path.filter(|path| takes_file(FieldKind::Image, path))
                .ok_or_else(|| format!("{text} is no picture"))?
                .into()
        }
        ("first_scene", name) => {
            workspace.reference_to(FieldKind::Scene, workspace.project.find(FileKind::Scene, name)?).into()
        }
        ("window_size", size) => {
            Value::List(Manifest::read_window_size(size)?.map(|side| i64::from(side).into()).into())
        }
        (_, title) => title.into(),
    };
    // Without an id, the save data goes by the title. As the id, the old title keeps it where it is.
    let id = (key == "title" && manifest.id.is_empty() && !manifest.title.is_empty())
        .then(|| manifest.title.as_str().into());
    let edit = workspace.manifest_edit(&[("id", id), (key, Some(value))])?;
    workspace.change_files(&format!("Set the project's {name}"), &Vec::from_iter(edit))
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Changes the game's Title, Icon, First Scene or Window Size or, with no value, resets it.";
    commands.add(Command::new("Project.Set", doc, set).taking(&["setting", "value"]));
}
