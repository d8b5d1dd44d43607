//! Putting plugins' commands, panels and tools in the registry of commands.

use beatwright_plugin::editor::Place;
use beatwright_plugin::editor::wire::{CommandInfo, Request as Asking};
use beatwright_plugin::{FieldInfo, FieldKind, Value};
use beatwright_project::find_named;
use beatwright_runtime::{accept, default_of, has_formula};

use super::answers::Asked;
use super::declared::PluginCommand;
use super::effects::{Step, carry_out, open};
use super::name::lasting;
use super::{Declared, PanelName, events};
use crate::command::Outcome;
use crate::panels::PanelKind;
use crate::{Call, Command, Commands, Request, Session, Workspace};

/// A value as a plugin's field holds it, or why it does not fit. Nothing here works formulas out, so text stays text.
pub(super) fn fitted(field: &FieldInfo, value: &Value) -> Result<Value, String> {
    use FieldKind::{Bool, Choice, Color, Integer, Number, Vec2};
    let is_text = !field.list && !matches!(field.kind, Bool | Choice | Color | Integer | Number | Vec2);
    match value {
        Value::Empty if is_text => Ok("".into()),
        _ if !is_text && has_formula(value) => Err("it takes a value, and no formula".into()),
        _ => accept(field, value),
    }
}

impl PluginCommand {
    fn info(&self) -> &CommandInfo {
        &self.extension.editor.info.commands[self.position]
    }

    fn is_available(&self, workspace: &Workspace) -> bool {
        let request = Asking::IsAvailable { command: self.position };
        !self.info().conditional || Asked::default().request(workspace, &self.extension, &request).available
    }

    fn run(&self, session: &mut Session, call: &Call) -> Outcome {
        let CommandInfo { name, menu, parameters, .. } = self.info();
        let argument = |field: &FieldInfo| match call.get(&field.key) {
            Value::Empty => Ok((field.key.clone(), default_of(field))),
            given => Ok((field.key.clone(), fitted(field, given).map_err(|cause| format!("{}: {cause}", field.key))?)),
        };
        let arguments = parameters.iter().map(argument).collect::<Result<_, String>>()?;
        let (workspace, asked) = (open(session)?, Asked::default());
        let reply = asked.request(workspace, &self.extension, &Asking::Run { command: self.position, arguments });
        asked.fetch(&mut workspace.project);
        let label = menu.rsplit_once('/').map_or(name.as_str(), |(_, title)| title.trim_end_matches('…'));
        carry_out(session, reply, Step { label, gesture: None, call })
    }

    fn registered(&self) -> Command {
        let CommandInfo { doc, menu, keys, parameters, .. } = self.info();
        let explained = parameters.iter().filter(|field| !field.doc.is_empty());
        let doc = explained.fold(doc.clone(), |doc, field| format!("{doc} `{}`: {}", field.key, field.doc));
        // An item has to be in some menu.
        let menu = if menu.is_empty() || menu.contains('/') {
            menu.clone()
        } else {
            format!("{}/{menu}", self.extension.name)
        };
        let [running, asking] = [self.clone(), self.clone()];
        Command::general(&self.id, &doc, move |session, call| running.run(session, call))
            .when(move |workspace| asking.is_available(workspace))
            .taking(Vec::from_iter(parameters.iter().map(|field| lasting(&field.key))).leak())
            .keys(Vec::from_iter((!keys.is_empty()).then(|| lasting(keys))).leak())
            .in_menu(&menu)
    }
}

impl Workspace {
    fn use_tool(&mut self, tool: Option<PanelName>) {
        self.finish_gesture();
        (self.extensions.tool, self.scene_view.gesture) = (tool, None);
    }

    /// Brings a panel to the front, or a tool into use.
    pub(super) fn show_plugin_panel(&mut self, name: PanelName) {
        let is_tool = self.scene_tools().any(|tool| tool.name == name);
        if is_tool {
            self.use_tool(Some(name));
        }
        self.requests.push(Request::Show(if is_tool { PanelKind::Scene } else { PanelKind::Plugin(name) }));
    }
}

fn choose_tool(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (wanted, tools) = (call.text("tool"), workspace.scene_tools().map(|tool| tool.name));
    let tool = (!wanted.is_empty()).then(|| find_named(tools, |tool| tool.title(), "tool", &wanted)).transpose()?;
    workspace.use_tool(tool);
    Ok(())
}

/// They come just after the View menu's own panels.
pub(crate) fn add_commands(commands: &mut Commands, declared: &Declared) {
    let has_tools = declared.panels.iter().any(|panel| panel.place == Place::SceneTool);
    let doc = "Gives the pointer to a plugin's tool or, with none, back to selecting and moving.";
    let choose = Command::new("Scene.Tool", doc, choose_tool).taking(&["tool"]);
    commands.add(if has_tools { choose.in_menu("Scene/Tools/Select and move").starting_group() } else { choose });
    let first_panel = declared.panels.iter().position(|panel| panel.place != Place::SceneTool);
    for (position, panel) in declared.panels.iter().enumerate() {
        let (menu, doc) = match panel.place {
            Place::SceneTool => ("Scene/Tools", "Gives the pointer in the Scene view to this tool."),
            _ => ("View", "Brings the panel to the front."),
        };
        let name = panel.name;
        let show = Command::new(&format!("View.{}", name.in_ids()), doc, move |workspace, _| {
            workspace.show_plugin_panel(name);
            Ok(())
        });
        let show = show.in_menu(&format!("{menu}/{}", name.title()));
        commands.add(if Some(position) == first_panel { show.starting_group() } else { show });
        events::add_commands(commands, panel);
    }
    for (position, command) in declared.commands.iter().enumerate() {
        let menu = |command: &PluginCommand| command.info().menu.rsplit_once('/').map(|(menu, _)| menu.to_owned());
        let joins = |earlier: &PluginCommand| earlier.extension == command.extension && menu(earlier) == menu(command);
        let is_first = !declared.commands[..position].iter().any(joins);
        commands.add(if is_first { command.registered().starting_group() } else { command.registered() });
    }
}
