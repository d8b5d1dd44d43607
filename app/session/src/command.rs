//! The registry of everything that a user can do.

use std::rc::Rc;

use beatwright_project::find_named;

use crate::{Call, Session, Workspace};

/// A command either does its work or gives a cause in plain words.
pub(crate) type Outcome = Result<(), String>;

type Run = Rc<dyn Fn(&mut Session, &Call) -> Outcome>;

/// Something that a user can do. All that menus, keys and agents need to know about it is here.
#[derive(Clone)]
pub struct Command {
    /// Its panel, a dot, and its name: `Tables.SetCell`.
    pub id: String,
    /// What it does.
    pub doc: String,
    /// The names of the arguments that it takes.
    pub parameters: &'static [&'static str],
    /// Its place in the menus, such as `Edit/Undo`, or empty.
    pub menu: String,
    /// Whether a line parts it from the menu item above.
    pub starts_group: bool,
    /// Its keys, such as `Ctrl+Z`. Menus show the first.
    pub shortcuts: &'static [&'static str],
    /// Whether those keys work only while its panel has the keyboard.
    pub keys_are_local: bool,
    needs_project: bool,
    /// Whether its first argument takes the place of what `enabled` asks for.
    takes_a_target: bool,
    enabled: Rc<dyn Fn(&Workspace) -> bool>,
    checked: Option<fn(&Workspace) -> bool>,
    pub(crate) run: Run,
}

impl Command {
    /// One that works with or without a project.
    pub fn general(id: &str, doc: &str, run: impl Fn(&mut Session, &Call) -> Outcome + 'static) -> Self {
        Self {
            id: id.into(),
            doc: doc.into(),
            parameters: &[],
            menu: String::new(),
            starts_group: false,
            shortcuts: &[],
            keys_are_local: false,
            needs_project: false,
            takes_a_target: false,
            enabled: Rc::new(|_| true),
            checked: None,
            run: Rc::new(run),
        }
    }

    /// One that works on the open project.
    pub fn new(id: &str, doc: &str, run: impl Fn(&mut Workspace, &Call) -> Outcome + 'static) -> Self {
        let run =
            move |session: &mut Session, call: &Call| run(session.workspace_mut().ok_or("no project is open")?, call);
        Self::general(id, doc, run).when(|_| true)
    }

    /// With the names of its arguments.
    #[must_use]
    pub fn taking(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    /// With a place in the menus.
    #[must_use]
    pub fn in_menu(self, menu: &str) -> Self {
        Self { menu: menu.into(), ..self }
    }

    /// Under a line in its menu.
    #[must_use]
    pub fn starting_group(self) -> Self {
        Self { starts_group: true, ..self }
    }

    /// With keys.
    #[must_use]
    pub fn keys(self, shortcuts: &'static [&'static str]) -> Self {
        Self { shortcuts, ..self }
    }

    /// With keys that work while its panel has the keyboard.
    #[must_use]
    pub fn panel_keys(self, shortcuts: &'static [&'static str]) -> Self {
        Self { shortcuts, keys_are_local: true, ..self }
    }

    /// Available only while a project is open and `enabled` says so.
    #[must_use]
    pub fn when(self, enabled: impl Fn(&Workspace) -> bool + 'static) -> Self {
        Self { enabled: Rc::new(enabled), needs_project: true, ..self }
    }

    /// As [`Self::when`], for a command that works on the selection unless its first argument names something else.
    #[must_use]
    pub fn for_selection(self, enabled: fn(&Workspace) -> bool) -> Self {
        Self { takes_a_target: true, ..self.when(enabled) }
    }

    /// Whether it can be run now with these arguments.
    pub fn can_run(&self, session: &Session, call: &Call) -> bool {
        let has_target = self.takes_a_target && call.names().any(|name| Some(&name) == self.parameters.first());
        self.is_enabled(session) || has_target && session.workspace().is_some()
    }

    /// Shown with a tick while `checked` says so.
    #[must_use]
    pub fn ticked(self, checked: fn(&Workspace) -> bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    /// Whether it can be run now.
    pub fn is_enabled(&self, session: &Session) -> bool {
        session.workspace().map_or(!self.needs_project, &*self.enabled)
    }

    /// Whether it has a tick now, if it is that kind of command.
    pub fn is_checked(&self, session: &Session) -> Option<bool> {
        self.checked.map(|checked| session.workspace().is_some_and(checked))
    }
}

/// Every command, in the order of the menus.
#[derive(Default)]
pub struct Commands(Vec<Command>);

impl Commands {
    /// Adds a command.
    pub fn add(&mut self, command: Command) {
        self.0.push(command);
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = &Command> + Clone {
        self.0.iter()
    }

    /// The one with this id. The error lists the others.
    pub fn find(&self, id: &str) -> Result<&Command, String> {
        let panel = id.split('.').next();
        let nearby = self.iter().filter(move |command| command.id.split('.').next() == panel);
        match nearby.clone().next() {
            Some(_) => find_named(nearby, |command| &command.id, "command", id),
            None => find_named(self.iter(), |command| &command.id, "command", id),
        }
    }
}
