//! Controls: the project's input actions, and the keys and buttons that press them.

use std::collections::BTreeSet;

use beatwright_plugin::Value;
use beatwright_project::{Control, MANIFEST, Manifest, MouseButton, alike, find_named};
use beatwright_runtime::{Bindings, Deed, PlayerInput};

use super::{Properties, lines};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

#[derive(Default)]
pub(crate) struct State {
    /// The action that the next key or button is bound to.
    listening: Option<String>,
    /// What has just been bound, until it is let go.
    held: Option<Control>,
}

/// An input action.
pub struct ActionRow {
    /// Its name.
    pub name: String,
    /// What presses it.
    pub controls: Vec<Control>,
    /// Whether a plugin gives it to every game, so that it can be reset but not removed.
    pub is_built_in: bool,
    /// Whether the project's file has a line for it.
    pub is_set: bool,
    /// Whether the next key or button that is pressed will be bound to it.
    pub is_listening: bool,
}

impl Workspace {
    /// The input actions, each with the controls that press it.
    pub fn bindings(&self) -> Bindings {
        self.registry.bindings(&self.project.manifest())
    }

    /// Every input action.
    pub fn input_actions(&self) -> Vec<ActionRow> {
        let has = |bindings: &Bindings, name: &str| bindings.iter().any(|(other, _)| other == name);
        let row = |(name, controls): (String, _)| ActionRow {
            is_built_in: has(self.registry.default_bindings(), &name),
            is_set: has(&self.project.manifest().actions, &name),
            is_listening: self.controls.listening.as_ref() == Some(&name),
            name,
            controls,
        };
        self.bindings().into_iter().map(row).collect()
    }

    /// Every input action, those first that the project is likeliest to use.
    pub fn input_actions_by_use(&self) -> Vec<ActionRow> {
        let timelines = self.preview.timelines().map(|(.., timeline)| timeline);
        let timelines = timelines.chain(self.chart().open.iter().map(|open| &open.timeline));
        let of_lanes = Vec::from_iter(timelines.flat_map(|timeline| &timeline.lanes).flat_map(|lane| lane.actions()));
        let components =
            self.scene().into_iter().flat_map(|scene| &scene.entities).flat_map(|entity| &entity.components);
        let ids = BTreeSet::from_iter(components.filter_map(|component| Some(component.key.split_once('.')?.0)));
        let plugins = self.registry.plugins().iter().filter(|plugin| ids.contains(plugin.info.id.as_str()));
        let of_plugins =
            Vec::from_iter(plugins.flat_map(|plugin| &plugin.info.input_actions).map(|action| &action.name));
        let mut actions = self.input_actions();
        actions.sort_by_key(|action| {
            (action.is_built_in, !of_lanes.contains(&action.name.as_str()), !of_plugins.contains(&&action.name))
        });
        actions
    }

    /// Whether the next key or button is being waited for or is still down, and so must do nothing else.
    pub fn is_listening_for_control(&self) -> bool {
        self.controls.listening.is_some() || self.controls.held.is_some()
    }

    /// Binds the first press if one is being waited for, and gives the input that is left for the game. A left click
    /// gives up the wait, since it is how one gets anywhere else.
    pub(crate) fn capture_control(&mut self, input: &PlayerInput) -> PlayerInput {
        let mut input = input.clone();
        input.deeds.retain(|(_, deed)| {
            let Deed::Button { control, down, .. } = *deed else { return true };
            self.controls.held.take_if(|held| *held == control && !down);
            let Some(action) = self.controls.listening.take_if(|_| down) else { return true };
            self.controls.held = Some(control);
            if control != Control::Mouse(MouseButton::Left)
                && let Err(cause) = self.rebind(&action, |controls| add(controls, control))
            {
                self.output.warn(cause);
            }
            false
        });
        input
    }

    fn action_named(&self, name: &str) -> Result<(String, Vec<Control>), String> {
        find_named(self.bindings().iter(), |(name, _)| name, "input action", name).cloned()
    }

    fn rebind(&mut self, action: &str, change: impl FnOnce(&mut Vec<Control>)) -> Outcome {
        let mut binding = self.action_named(action)?;
        change(&mut binding.1);
        let controls = (!self.registry.default_bindings().contains(&binding)).then_some(&binding.1[..]);
        self.write_action(&format!("Rebind {}", binding.0), &binding.0, controls)
    }

    fn write_action(&mut self, label: &str, action: &str, controls: Option<&[Control]>) -> Outcome {
        self.rewrite(label, MANIFEST, false, |text| Manifest::text_with_action(text, action, controls))
    }
}

fn add(controls: &mut Vec<Control>, control: Control) {
    if !controls.contains(&control) {
        controls.push(control);
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let line = |(name, controls): (String, Vec<Control>)| format!("{name} = {}", lines(controls.into_iter()));
    let listening = workspace.controls.listening.clone().map_or(Value::Empty, Value::Text);
    vec![("Actions", lines(workspace.bindings().into_iter().map(line))), ("Listening", listening)]
}

fn add_action(workspace: &mut Workspace, call: &Call) -> Outcome {
    let name = call.text("action").trim().to_owned();
    if name.is_empty() || name.contains([',', '{', '}']) {
        return Err("an action needs a name, without commas or braces".into());
    }
    if let Some((other, _)) = workspace.bindings().iter().find(|(other, _)| alike(other, &name)) {
        return Err(format!("there is already an action {other}"));
    }
    workspace.write_action(&format!("Add {name}"), &name, Some(&[]))
}

pub(super) fn add_commands(commands: &mut Commands) {
    let binding = |id, doc, change: fn(&mut Vec<Control>, Control)| {
        let run = move |workspace: &mut Workspace, call: &Call| {
            let control = call.text("control").parse()?;
            workspace.rebind(&call.text("action"), |controls| change(controls, control))
        };
        Command::new(id, doc, run).taking(&["action", "control"])
    };
    commands.add(binding("Controls.Bind", "Has a key or button press an action.", add));
    commands.add(binding("Controls.Unbind", "Takes a key or button off an action.", |controls, control| {
        controls.retain(|other| *other != control);
    }));
    let listen = Command::new("Controls.Listen", "Binds the next key or button that is pressed.", |workspace, call| {
        workspace.controls.listening = Some(workspace.action_named(&call.text("action"))?.0);
        Ok(())
    });
    commands.add(listen.taking(&["action"]));
    commands
        .add(Command::new("Controls.Add", "Adds an input action of the game's own.", add_action).taking(&["action"]));
    let reset = Command::new(
        "Controls.Reset",
        "Resets a built-in action, or removes one of the game's own.",
        |workspace, call| {
            let (name, _) = workspace.action_named(&call.text("action"))?;
            workspace.write_action(&format!("Reset {name}"), &name, None)
        },
    );
    commands.add(reset.taking(&["action"]));
}
