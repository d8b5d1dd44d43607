//! Any panel's properties and actions, and the list of all commands.

use beatwright_plugin::Value;
use beatwright_session::{Call, Command, Session};
use serde_json::{Value as Json, json};

use super::{Kind, LIMIT, OFFSET, Tool, optional, required, settable};
use crate::arguments::{Arguments, json_of};
use crate::invoking::why_users_own;
use crate::message::Object;
use crate::names::{self, choose, commands_of, kind_of, parts_of, same};
use crate::turn::{Outcome, Turn, reply, then};

const USUAL_LINES: usize = 1000;
const PANEL: &str = "Chart, Tables, Hierarchy, Inspector, Scene, Game, Assets, SoundMaker, Controls, Project, Output, ... \
    project_overview lists them all.";

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "ui_inspect",
        doc: "Reads a panel of the editor: its properties, which of them ui_set can set, and its actions with their \
              arguments. The Chart panel has NoteLines (each note of the difficulty being edited), Summary, and Message \
              (what the last take did).",
        only_reads: true,
        parameters: &[
            required("panel", Kind::Text, PANEL),
            optional("property", Kind::Text, "Only this one."),
            OFFSET,
            LIMIT,
        ],
        run: inspect,
    },
    Tool {
        name: "ui_set",
        doc: "Sets a property of a panel. On Chart: Difficulty (a name; a new one starts a new difficulty), Snap (\"1/4\" is \
              one line a beat; \"1/8\", \"1/8 triplets\", \"1/16\", \"1/16 triplets\"), RecordMode (Overdub or Replace), \
              AudioOffset (the user's own setting, in ms) and Playhead (in beats from 0, or \"4.5 s\"). On Inspector, a \
              property is \"Component.Setting\" of the selected entity, or \"Entity.Component.Setting\".",
        only_reads: false,
        parameters: &[
            required("panel", Kind::Text, PANEL),
            required("property", Kind::Text, "One of those that ui_inspect lists as settable."),
            required("value", Kind::Any, "A text, a number, a truth or a list."),
        ],
        run: set,
    },
    Tool {
        name: "ui_invoke",
        doc: "Runs an action of a panel or a menu, as one undo step; `commands` describes them all. On Chart: RecordTake \
              {taps: \"1@4.0, 2@4.5, 4@5.0-5.8\"} records lanes at seconds into the song as it reaches the speakers (a \
              range is a hold), less AudioOffset, on the Snap, into the Difficulty, leaving out taps before the Playhead. \
              AddNote {beat, lane, hold}, MoveNote {beat, lane, to_beat, to_lane}, SetHold {beat, lane, hold}, RemoveNote \
              {beat, lane} and PlayFrom {beat} count beats from 0 (\"1 1/3\" is exact), lanes from 1 and holds in beats.",
        only_reads: false,
        parameters: &[
            required("panel", Kind::Text, PANEL),
            required("action", Kind::Text, "Such as RecordTake."),
            optional("arguments", Kind::Object, "The action's arguments, by name."),
        ],
        run: invoke,
    },
    Tool {
        name: "commands",
        doc: "Describes the actions that ui_invoke runs, plugins' too: what each does, its arguments, and whether it can be \
              run now. Without a panel or a search it gives only their names.",
        only_reads: true,
        parameters: &[
            optional("panel", Kind::Text, "Only this panel's."),
            optional("search", Kind::Text, "Only those with all these words in their name, description or menu."),
        ],
        run: list,
    },
];

impl Turn<'_> {
    /// A panel's properties. A menu has none.
    pub fn properties(&mut self, panel: &str) -> Result<Vec<(String, Value)>, String> {
        self.check_file_of(panel).or_else(|cause| if panel == "Assets" { Ok(()) } else { Err(cause) })?;
        let session = self.session();
        let properties = kind_of(session, panel).map(|kind| session.inspect(kind)).unwrap_or_default();
        Ok(properties.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// Runs a command of the registry with arguments as an agent writes them.
    pub fn invoke(&mut self, id: &str, arguments: Json) -> Result<(), String> {
        let command = self.session().commands.find(id)?.clone();
        let call = self.call_to(&command, arguments.as_object().unwrap_or(&Object::new()))?;
        self.run(call)
    }
}

/// Replies, once all is finished, with those of a panel's properties that are no lists.
pub fn show(panel: String) -> Outcome {
    then(move |turn| {
        let properties = turn.properties(&panel).unwrap_or_default().into_iter();
        let short = properties.filter(|(_, value)| !matches!(value, Value::List(_)));
        reply(
            json!({ "panel": panel, "properties": short.map(|(name, value)| (name, json_of(&value))).collect::<Json>() }),
        )
    })
}

fn open_to_agents<'a>(session: &'a Session, panel: &'a str) -> impl Iterator<Item = &'a Command> {
    commands_of(session, panel).filter(|command| why_users_own(&command.id).is_none())
}

fn signature(command: &Command) -> String {
    format!("{}({})", parts_of(command).1, command.parameters.join(", "))
}

fn inspect(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let panel = names::panel(turn.session(), &arguments.required("panel")?)?;
    let mut properties = turn.properties(&panel)?;
    let settable = settable::among(turn.session(), &panel, properties.iter().map(|(name, _)| name.as_str()));
    let only = arguments.text("property");
    if let Some(wanted) = &only {
        let name = choose("property", wanted, properties.iter().map(|(name, _)| name.clone()))?;
        properties.retain(|(other, _)| *other == name);
    }
    let mut shown = Object::new();
    for (name, value) in properties {
        let json = match &value {
            Value::List(lines) => {
                let page = arguments.page(lines.len(), USUAL_LINES)?;
                turn.progress.notes.extend(page.more(&name));
                lines[page.range].iter().map(json_of).collect()
            }
            single => json_of(single),
        };
        shown.insert(name, json);
    }
    let actions: Vec<_> = open_to_agents(turn.session(), &panel).map(signature).collect();
    let (settable, actions) = only.is_none().then_some((settable, actions)).unzip();
    reply(json!({ "panel": panel, "properties": shown, "settable": settable, "actions": actions }))
}

fn set(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let panel = names::panel(turn.session(), &arguments.required("panel")?)?;
    let value = arguments.get("value").cloned().unwrap_or_default();
    settable::set(turn, &panel, &arguments.required("property")?, value)?;
    show(panel)
}

fn invoke(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let (panel, wanted) = (names::panel(turn.session(), &arguments.required("panel")?)?, arguments.required("action")?);
    let wanted = wanted.split_once('.').filter(|(first, _)| same(first, &panel)).map_or(&*wanted, |(_, action)| action);
    let actions = commands_of(turn.session(), &panel).map(|command| parts_of(command).1);
    let id = format!("{panel}.{}", choose(&format!("action of {panel}"), wanted, actions)?);
    let parameters = turn.session().commands.find(&id)?.parameters;
    let given = match (arguments.unwrapped("arguments"), parameters) {
        (Some(bare), [only]) if !bare.is_object() => Object::from_iter([(only.to_string(), bare)]),
        _ => arguments.object("arguments")?,
    };
    turn.invoke(&id, given.into())?;
    show(panel)
}

fn described(session: &Session, command: &Command) -> Json {
    let (panel, action) = parts_of(command);
    let mut facts = json!({ "panel": panel, "action": action, "doc": command.doc, "arguments": command.parameters });
    facts["available"] = command.is_enabled(session).into();
    if let Some(reason) = why_users_own(&command.id) {
        (facts["available"], facts["users_alone"]) = (false.into(), reason.into());
    } else if let Some(first) = command.parameters.first().filter(|_| !command.is_enabled(session))
        && command.can_run(session, &Call::to(&command.id).with(first, ""))
    {
        facts["available"] = format!("with {first}").into();
    }
    if !command.menu.is_empty() {
        facts["menu"] = command.menu.as_str().into();
    }
    facts
}

fn list(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let session = &*turn.session();
    let panel = arguments.text("panel").map(|name| names::panel(session, &name)).transpose()?;
    let search = arguments.text("search").unwrap_or_default().to_lowercase();
    if panel.is_none() && search.is_empty() {
        let names_of = |panel: &str| {
            open_to_agents(session, panel).map(|command| parts_of(command).1).collect::<Vec<_>>().join(", ")
        };
        let all = names::panels(session)
            .into_iter()
            .map(|panel| (names_of(&panel), panel))
            .filter(|(names, _)| !names.is_empty());
        return reply(json!({ "actions": all.map(|(names, panel)| (panel, names)).collect::<Json>() }));
    }
    let is_wanted = |command: &&Command| {
        let text = format!("{} {} {}", command.id, command.doc, command.menu).to_lowercase();
        panel.as_ref().is_none_or(|panel| parts_of(command).0 == panel)
            && search.split_whitespace().all(|word| text.contains(word))
    };
    let found = session.commands.iter().filter(is_wanted).map(|command| described(session, command));
    reply(json!({ "commands": found.collect::<Json>() }))
}
