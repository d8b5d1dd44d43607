//! The Plugins panel. Its commands only ask: whoever shows the session has the disk, and the user's ear.

mod needs;

use beatwright_project::Problem;
use beatwright_runtime::catalog::{Change, Found, Origin, Status};

use super::{Properties, lines};
use crate::{Call, Command, Commands, Request, Session, Workspace};

impl Workspace {
    /// Whether any of the project's own plugins has been trusted.
    pub fn runs_own_plugins(&self) -> bool {
        let is_trusted = |found: &&Found| !matches!(found.status, Status::Untrusted | Status::Unbuilt | Status::Off);
        self.registry.found().iter().filter(is_trusted).any(|found| found.origin == Origin::Project)
    }

    /// Why components of a plugin have been switched off in the game that is on show.
    pub fn breakdowns_of<'a>(&'a self, found: &'a Found) -> impl Iterator<Item = &'a Problem> {
        let own =
            self.shown().incidents().filter(|remark| found.is_running() && needs::owner(&remark.component) == found.id);
        own.map(|remark| &remark.problem)
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let (registry, manifest) = (&workspace.registry, workspace.project.manifest());
    let described = registry.found().iter().map(|found| {
        let facts = registry.facts_about(found).into_iter().map(|(label, text)| format!("; {label}: {text}"));
        format!("{} {}: {}{}", found.name, found.version, found.status.describe(), facts.collect::<String>())
    });
    let breakdowns = registry.found().iter().flat_map(|found| workspace.breakdowns_of(found));
    let problems =
        registry.problems().iter().cloned().chain(registry.unmet_needs(&manifest)).chain(breakdowns.cloned());
    vec![
        ("Plugins", lines(described)),
        ("Problems", lines(problems.map(|problem| problem.to_string()))),
        ("Needs", lines(manifest.plugins.iter().map(|need| format!("{} {}", need.id, need.version)))),
        ("Untrusted", lines(registry.untrusted().map(|found| &found.place))),
    ]
}

fn asking(id: &str, doc: &str, change: fn(&Session, &Call) -> Result<Change, String>) -> Command {
    Command::general(id, doc, move |session, call| {
        change(session, call).map(|change| session.requests.push(Request::Plugins(change)))
    })
}

fn named<'a>(session: &'a Session, call: &Call) -> Result<&'a Found, String> {
    session.registry().find_found(&call.required("plugin")?.to_string())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc =
        "Asks the user whether to install or update a plugin from its bundle, for themselves or into the project.";
    let install = asking("Plugins.Install", doc, |_, call| {
        Ok(Change::Install { bundle: call.text("path"), into_project: call.truth("into_project")?.unwrap_or(false) })
    });
    commands.add(install.taking(&["path", "into_project"]).in_menu("Assets/Install a plugin…"));
    let remove = asking("Plugins.Remove", "Asks the user whether to delete an installed bundle.", |session, call| {
        let found = named(session, call)?;
        found.check_removable().map(|()| Change::Remove(found.place.clone()))
    });
    commands.add(remove.taking(&["plugin"]));
    let enable = asking("Plugins.Enable", "Switches a plugin on or off. Scenes keep its data.", |session, call| {
        let found = named(session, call)?;
        Ok(Change::Enable(found.place.clone(), call.truth("on")?.unwrap_or(found.status == Status::Off)))
    });
    commands.add(enable.taking(&["plugin", "on"]));
    let doc = "Loads every library afresh. One that is rebuilt is reloaded without this.";
    commands.add(asking("Plugins.Reload", doc, |_, _| Ok(Change::Reload)));
    let trust = asking("Plugins.Trust", "Asks the user whether the project's own plugins may run.", |session, _| {
        Ok(Change::Trust(session.registry().untrusted().map(|found| found.place.clone()).collect()))
    });
    commands.add(trust.when(|workspace| workspace.registry.untrusted().next().is_some()));
    let doc = "Stops the project's own plugins until the user trusts them again.";
    commands.add(asking("Plugins.Distrust", doc, |_, _| Ok(Change::Distrust)).when(Workspace::runs_own_plugins));
    let doc = "Asks the user whether to run a crate or a library from elsewhere with this project, on this computer.";
    commands.add(
        asking("Plugins.Link", doc, |_, call| Ok(Change::Link(call.text("path")))).taking(&["path"]).when(|_| true),
    );
    let unlink = asking("Plugins.Unlink", "Takes a link back, and leaves its files alone.", |session, call| {
        Ok(Change::Unlink(named(session, call)?.place.clone()))
    });
    commands.add(unlink.taking(&["plugin"]).when(|_| true));
    let doc = "Shows a plugin's folder in the file manager or, with none, the user's folder of plugins.";
    let show = asking("Plugins.ShowFolder", doc, |session, call| match call.text("plugin").is_empty() {
        true => Ok(Change::ShowFolder(String::new())),
        false => Ok(Change::ShowFolder(named(session, call)?.place.clone())),
    });
    commands.add(show.taking(&["plugin"]));
}
