//! What users and agents do to a plugin's panel or tool.

use beatwright_plugin::editor::wire::{Event, Request, Widget, WidgetKind};
use beatwright_plugin::editor::{Place, Pointer, PointerPhase};
use beatwright_plugin::{FieldInfo, FieldKind, Value};
use beatwright_project::{alike, find_named};
use serde_json::Value as Json;

use super::answers::Asked;
use super::commands::fitted;
use super::effects::{Step, carry_out, open};
use super::{PanelName, PluginPanel};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Session, Workspace};

/// The commands that each panel has.
pub(super) const ACTIONS: [&str; 5] = ["Set", "Press", "Point", "Open", "Reset"];

/// A drag of a value, or a stroke on a canvas, whose edits are one undo step.
pub(super) struct Gesture {
    panel: PanelName,
    widget: String,
    number: u64,
    state_before: Json,
    /// A stroke's last event.
    pointer: Option<Pointer>,
}

impl Workspace {
    /// The last event of the stroke that is under way on a canvas.
    pub fn stroke_on(&self, panel: PanelName, canvas: &str) -> Option<Pointer> {
        self.extensions.gesture.as_ref().filter(|gesture| gesture.panel == panel && gesture.widget == canvas)?.pointer
    }

    pub(super) fn finish_gesture(&mut self) {
        if let Some(gesture) = self.extensions.gesture.take() {
            self.history.finish_gesture(gesture.number, &self.project);
        }
    }

    fn cancel_gesture(&mut self) -> Outcome {
        let Some(gesture) = self.extensions.gesture.take() else { return Ok(()) };
        self.set_panel_state(gesture.panel, gesture.state_before);
        self.history.cancel_gesture(gesture.number, &mut self.project)
    }

    /// The gesture that an event belongs to: the one under way on its widget, or else a new one.
    fn gesture_for(&mut self, panel: PanelName, event: &Event) -> Gesture {
        let is_press = event.pointer.is_some_and(|pointer| pointer.phase == PointerPhase::Press);
        let goes_on = |gesture: &mut Gesture| gesture.panel == panel && gesture.widget == event.widget && !is_press;
        let gesture = self.extensions.gesture.take_if(goes_on).unwrap_or_else(|| {
            self.finish_gesture();
            self.extensions.gestures_begun += 1;
            let (widget, number) = (event.widget.clone(), self.extensions.gestures_begun);
            Gesture { panel, widget, number, state_before: self.panel_state(panel), pointer: None }
        });
        Gesture { pointer: event.pointer, ..gesture }
    }

    /// The widget of some kind that has this id or, if only one has it, this label.
    fn widget_in(
        &self,
        panel: PanelName,
        what: &str,
        name: &str,
        is_one: fn(&Widget) -> bool,
    ) -> Result<Widget, String> {
        let view = self.plugin_view(panel);
        let mut all = Widget::all_of(&view.widgets);
        all.retain(|(widget, _)| is_one(widget));
        let labelled = Vec::from_iter(all.iter().filter(|(widget, _)| name.is_empty() || alike(&widget.label, name)));
        let (widget, is_enabled) = match (find_named(all.iter(), |(widget, _)| &widget.id, what, name), &labelled[..]) {
            (Ok(found), _) | (_, &[found]) => found,
            (Err(cause), _) => return Err(view.error.clone().unwrap_or(cause)),
        };
        let Widget { id, label, kind, field, .. } = widget;
        let bare =
            Widget { id: id.clone(), label: label.clone(), kind: *kind, field: field.clone(), ..Widget::default() };
        if *is_enabled { Ok(bare) } else { Err(format!("{id} is not available just now")) }
    }
}

/// Gives a panel an event, and carries out what comes of it. A stroke that fails is taken back whole.
fn send(session: &mut Session, call: &Call, panel: &PluginPanel, label: &str, event: Event) -> Outcome {
    let workspace = open(session)?;
    let (gesture, is_over) = (workspace.gesture_for(panel.name, &event), !event.dragging);
    let (asked, state) = (Asked::by(panel.name), workspace.panel_state(panel.name));
    let request = Request::Show { panel: panel.position, state: state.clone(), event: Some(event) };
    let mut reply = asked.request(workspace, &panel.extension, &request);
    asked.fetch(&mut workspace.project);
    workspace.set_panel_state(panel.name, reply.state.take());
    let outcome = carry_out(session, reply, Step { label, gesture: Some(gesture.number), call });
    let Some(workspace) = session.workspace_mut() else { return outcome };
    let is_stroke = gesture.pointer.is_some();
    workspace.extensions.gesture = Some(gesture);
    if outcome.is_err() {
        workspace.set_panel_state(panel.name, state);
    }
    if outcome.is_err() && is_stroke {
        workspace.cancel_gesture()?;
    } else if is_over {
        workspace.finish_gesture();
    }
    outcome
}

fn set(session: &mut Session, call: &Call, panel: &PluginPanel) -> Outcome {
    let name = call.required("property")?.to_string();
    let Widget { id, label, kind, field, .. } =
        open(session)?.widget_in(panel.name, "property", &name, Widget::is_settable)?;
    let point = FieldInfo { kind: FieldKind::Vec2, ..FieldInfo::default() };
    let field = if kind == WidgetKind::Handle { point } else { *field.unwrap_or_default() };
    let value = fitted(&field, call.get("value")).map_err(|cause| format!("{label}: {cause}"))?;
    let event = Event { widget: id, value, dragging: call.truth("dragging")? == Some(true), pointer: None };
    send(session, call, panel, &format!("{} {label}", if kind == WidgetKind::Handle { "Move" } else { "Set" }), event)
}

fn press(session: &mut Session, call: &Call, panel: &PluginPanel) -> Outcome {
    let name = call.required("button")?.to_string();
    let Widget { id, label, .. } = open(session)?.widget_in(panel.name, "button", &name, Widget::is_pressable)?;
    send(session, call, panel, &label, Event { widget: id, ..Event::default() })
}

fn point(session: &mut Session, call: &Call, panel: &PluginPanel) -> Outcome {
    use PointerPhase::{Drag, Press, Release};
    let workspace = open(session)?;
    let phases: [(_, &[_]); 5] = [
        ("click", &[Press, Release]),
        ("press", &[Press]),
        ("drag", &[Drag]),
        ("release", &[Release]),
        ("cancel", &[]),
    ];
    let wanted = Some(call.text("phase")).filter(|phase| !phase.is_empty()).unwrap_or_else(|| "click".into());
    let (_, phases) = find_named(phases.into_iter(), |(name, _)| name, "phase", &wanted)?;
    if phases.is_empty() {
        return workspace.cancel_gesture();
    }
    let is_canvas = |widget: &Widget| widget.kind == WidgetKind::Canvas;
    let Widget { id, label, .. } = workspace.widget_in(panel.name, "canvas", &call.text("canvas"), is_canvas)?;
    let label = if panel.place == Place::SceneTool { panel.name.title().into() } else { format!("Edit {label}") };
    let is_held = |name| call.truth(name).map(Option::unwrap_or_default);
    let (secondary, shift, ctrl, alt) = (is_held("secondary")?, is_held("shift")?, is_held("ctrl")?, is_held("alt")?);
    let reach = if *call.get("reach") == Value::Empty { glam::Vec2::ZERO } else { call.point("reach")? }.into();
    let at = call.point("at")?.into();
    // A plugin that follows only drags still sees all of the way.
    let has_moved = workspace.stroke_on(panel.name, &id).is_some_and(|last| last.at != at);
    for &phase in if has_moved && phases == [Release] { &[Drag, Release] } else { phases } {
        let first = Pointer { phase, at, previous: at, start: at, reach, secondary, shift, ctrl, alt };
        let pointer = match open(session)?.stroke_on(panel.name, &id) {
            _ if phase == Press => first,
            Some(last) => Pointer { previous: last.at, start: last.start, secondary: last.secondary, ..first },
            None => return Err("a stroke begins with a press".into()),
        };
        let event =
            Event { widget: id.clone(), value: Value::Empty, dragging: phase != Release, pointer: Some(pointer) };
        send(session, call, panel, &label, event)?;
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands, panel: &PluginPanel) {
    let name = panel.name;
    let sending = |action: &str, doc: &str, run: fn(&mut Session, &Call, &PluginPanel) -> Outcome| {
        let panel = panel.clone();
        Command::general(&name.command(action), doc, move |session, call| run(session, call, &panel)).when(|_| true)
    };
    let doc = "Gives a field or a handle a value. The calls of one drag are one undo step.";
    commands.add(sending("Set", doc, set).taking(&["property", "value", "dragging"]));
    commands.add(sending("Press", "Clicks one of the Buttons.", press).taking(&["button"]));
    let doc = "Works the pointer at a point of a canvas. The phase is click, press, drag, release or cancel, and a stroke \
               from a press to its release is one undo step.";
    let parameters = &["canvas", "phase", "at", "secondary", "shift", "ctrl", "alt", "reach"];
    commands.add(sending("Point", doc, point).taking(parameters));
    let open = Command::new(&name.command("Open"), "Has the panel show a file.", move |workspace, call| {
        workspace.file_in(call).map(|path| workspace.open_in_panel(name, path))
    });
    commands.add(open.taking(&["path"]));
    commands.add(Command::new(&name.command("Reset"), "Puts the panel back as it starts.", move |workspace, _| {
        workspace.set_panel_state(name, Json::Null);
        Ok(())
    }));
}
