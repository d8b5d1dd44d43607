//! Doing what a plugin has asked for, as one undo step or not at all.

use beatwright_plugin::editor::wire::{Effect, Reply};
use beatwright_project::scene::EntityText;

use super::audition::Prompt;
use crate::command::Outcome;
use crate::panels::hierarchy::position_of;
use crate::{Call, Question, Request, Session, Workspace};

/// Plugins' commands may call each other, but not for ever.
const DEEPEST: usize = 8;

/// The undo step that a plugin's reply makes.
pub(super) struct Step<'a> {
    /// Its name, unless the plugin gives it one.
    pub label: &'a str,
    /// The number of the drag or stroke that it is part of.
    pub gesture: Option<u64>,
    /// What the user asked for.
    pub call: &'a Call,
}

pub(super) fn open(session: &mut Session) -> Result<&mut Workspace, String> {
    session.workspace_mut().ok_or_else(|| "no project is open".into())
}

pub(super) fn carry_out(session: &mut Session, reply: Reply, step: Step<'_>) -> Outcome {
    reply.error.map_or(Ok(()), Err)?;
    let workspace = open(session)?;
    if workspace.extensions.depth == DEEPEST {
        return Err(format!("{} is called by a chain of more than {DEEPEST} plugin commands", step.call.command));
    }
    workspace.extensions.depth += 1;
    let earlier = workspace.history.begin();
    let outcome = reply.effects.into_iter().try_for_each(|effect| apply(session, effect, step.call));
    let Some(workspace) = session.workspace_mut() else { return outcome };
    workspace.extensions.depth -= 1;
    let label = if reply.step.is_empty() { step.label } else { &reply.step };
    match outcome {
        Ok(()) => workspace.history.join_gesture(earlier, label, step.gesture),
        Err(_) => workspace.history.roll_back(earlier, &mut workspace.project)?,
    }
    outcome
}

fn naming(path: &str, cause: String) -> String {
    if cause.contains(path) { cause } else { format!("{path}: {cause}") }
}

/// The steps that this makes are joined and named afterwards.
fn apply(session: &mut Session, effect: Effect, origin: &Call) -> Outcome {
    let workspace = open(session)?;
    match effect {
        Effect::WriteFile { path, text } => {
            workspace.write_plain_text("", &path, &text).map_err(|cause| naming(&path, cause))?
        }
        Effect::EditTable { table, changes } => workspace.change_rows(&table, &changes)?,
        Effect::AddEntity { id, name, parent } => workspace.add_entity(&id, &name, &parent)?,
        Effect::Tell { text } => workspace.output.tell(text),
        Effect::Audition { scene } => workspace.start_audition(&scene)?,
        Effect::AuditionAct { entity, action, argument } => {
            workspace.prompt_audition(Prompt::Act { entity, action, argument })?
        }
        Effect::AuditionSend { message, data } => workspace.prompt_audition(Prompt::Send { message, data })?,
        Effect::AskName { title, text, offered } => {
            let (name, calls) = (Some(offered), vec![origin.clone()]);
            workspace.requests.push(Request::Ask(Question { title, text, verb: "OK", name, calls }));
        }
        Effect::Call { command, arguments } => {
            let mut call =
                arguments.into_iter().fold(Call::to(&command), |call, (name, value)| call.with(&name, value));
            call.is_from_agent = origin.is_from_agent;
            session.run(call)?;
        }
    }
    Ok(())
}

impl Workspace {
    pub(super) fn write_plain_text(&mut self, label: &str, path: &str, text: &str) -> Outcome {
        self.project.follow_text(path);
        self.write_files(label, vec![(path.into(), self.project.in_manner_of(path, text).into_bytes())])?;
        self.project.follow_text(path);
        Ok(())
    }

    fn add_entity(&mut self, id: &str, name: &str, parent: &str) -> Outcome {
        let scene = self.scene().ok_or("no scene is open")?;
        if id.is_empty() || !id.chars().all(|letter| letter.is_ascii_alphanumeric()) || scene.find(id).is_some() {
            return Err(format!("\"{id}\" cannot be the id of a new entity"));
        }
        let parent = (!parent.is_empty()).then(|| position_of(scene, parent)).transpose()?;
        let mut entities = [EntityText::new(id, name)];
        self.fit_in(&mut entities, parent, true)?;
        let [entity] = entities;
        self.edit_scene("", false, |edit| edit.add(entity, None))?;
        // The calls that come next may be about it.
        self.follow();
        Ok(())
    }
}
