//! The commands that belong to no panel.

mod driving;
mod files;

pub use driving::Group;

use crate::history::Way;
use crate::panels::PanelKind;
use crate::{Command, Commands, Request, Workspace};

/// A command that only passes a request on.
fn asking(id: &str, doc: &str, request: fn(&crate::Call) -> Request) -> Command {
    Command::general(id, doc, move |session, call| {
        session.requests.push(request(call));
        Ok(())
    })
}

pub(crate) fn add_commands(commands: &mut Commands) {
    let new = asking("File.New", "Makes a project from a template.", |call| Request::NewProject(call.text("template")));
    commands.add(new.taking(&["template"]).in_menu("File/New project…").keys(&["Ctrl+N"]));
    let open = asking("File.Open", "Opens a project.", |call| Request::OpenProject(call.text("path")));
    commands.add(open.taking(&["path"]).in_menu("File/Open project…").keys(&["Ctrl+O"]));
    let doc = "Edits are saved as they are made. This waits for that, and tries again whatever failed.";
    commands.add(
        Command::new("File.Save", doc, |workspace, _| workspace.save_all())
            .in_menu("File/Save")
            .keys(&["Ctrl+S"])
            .starting_group(),
    );
    commands.add(crate::panels::showing("File.Settings", PanelKind::Project, "File/Project settings"));
    let export = asking("File.Export", "Makes a game to hand out.", |_| Request::Export);
    commands.add(export.when(|_| true).in_menu("File/Export…").keys(&["Ctrl+Shift+E"]));
    let doc = "Goes back to the start screen. If edits cannot be saved it asks first, unless it is told to lose them.";
    let close =
        Command::general("File.Close", doc, |session, call| match (call.truth("lose_edits")?, session.close()) {
            (Some(true), Err(_)) => {
                session.abandon();
                Ok(())
            }
            (_, outcome) => outcome.inspect_err(|cause| session.ask_to_abandon(cause, "Close and lose them", None)),
        });
    commands.add(close.taking(&["lose_edits"]).when(|_| true).in_menu("File/Close project"));
    commands.add(
        asking("File.Quit", "Closes the editor.", |_| Request::Quit)
            .in_menu("File/Quit")
            .keys(&["Ctrl+Q"])
            .starting_group(),
    );
    files::add_commands(commands);

    let undo = Command::new("Edit.Undo", "Takes back the last change to any file.", |workspace, _| {
        workspace.go(Way::Undo, None)
    });
    commands.add(undo.when(|workspace| workspace.undo_label().is_some()).in_menu("Edit/Undo").keys(&["Ctrl+Z"]));
    let redo =
        Command::new("Edit.Redo", "Makes the last undone change again.", |workspace, _| workspace.go(Way::Redo, None));
    let can_redo = |workspace: &Workspace| workspace.redo_label().is_some();
    commands.add(redo.when(can_redo).in_menu("Edit/Redo").keys(&["Ctrl+Y", "Ctrl+Shift+Z"]));
    let palette = asking("Palette.Open", "Finds any command, file or entity by a few letters.", |_| Request::Palette);
    commands.add(
        palette.when(|_| true).in_menu("Edit/Command palette…").keys(&["Ctrl+K", "Ctrl+Shift+P"]).starting_group(),
    );
}
