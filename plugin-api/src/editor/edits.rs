//! Reading the editor's state, and changing the project.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;

use super::wire::{Effect, Question, Reply, RowChange};
use super::{Playhead, Project, Selection, SoundFacts, TableData};
use crate::{Timeline, Transform, Value};

/// The open project, and the editor around it.
///
/// Edits are made when the call has returned, in order and as one undo step, so the call itself does not see them. If
/// one cannot be made, none is, and the user is told why. A panel's edits count only in answer to what the user has done.
pub struct Editor<'a> {
    project: Project<'a>,
    reply: RefCell<Reply>,
}

impl<'a> Deref for Editor<'a> {
    type Target = Project<'a>;
    fn deref(&self) -> &Project<'a> {
        &self.project
    }
}

fn by_name(values: &[(&str, Value)]) -> BTreeMap<String, Value> {
    values.iter().map(|(name, value)| (name.to_string(), value.clone())).collect()
}

impl<'a> Editor<'a> {
    pub(super) fn new(project: Project<'a>) -> Self {
        Self { project, reply: RefCell::default() }
    }

    pub(super) fn into_reply(self) -> Reply {
        self.reply.into_inner()
    }

    /// The selected entities and the selected asset.
    pub fn selection(&self) -> Selection {
        self.ask(Question::Selection).unwrap_or_default()
    }

    /// Where the Chart panel stands, if it has a chart open.
    pub fn playhead(&self) -> Option<Playhead> {
        self.ask(Question::Playhead).ok().flatten()
    }

    /// What the component that plays charts on an entity of the open scene describes, with its tempo and its marks.
    pub fn timeline(&self, entity: &str) -> Option<Timeline> {
        self.ask(Question::Timeline { entity: entity.into() }).ok().flatten()
    }

    /// The positions of the rows that are selected on the timeline, by beat and lane. [`Playhead::edited`] is their table.
    pub fn selected_rows(&self) -> Vec<usize> {
        self.ask(Question::SelectedRows).unwrap_or_default()
    }

    /// What places an entity of the open scene in the world.
    pub fn placement(&self, entity: &str) -> Result<Transform, String> {
        let [x_axis, y_axis, origin] = self.ask(Question::Placement { entity: entity.into() })?;
        Ok(Transform { x_axis, y_axis, origin })
    }

    /// An entity's outputs by the names that the Inspector shows, in the running game or else in the preview.
    pub fn outputs(&self, entity: &str) -> BTreeMap<String, Value> {
        self.ask(Question::Outputs { entity: entity.into() }).unwrap_or_default()
    }

    /// The properties of one of the editor's own panels, as agents see them.
    pub fn inspect(&self, panel: &str) -> Result<BTreeMap<String, Value>, String> {
        self.ask(Question::Inspect { panel: panel.into() })
    }

    /// A sound's length, tempo and stems, once it has been read. Asking starts that.
    pub fn sound_facts(&self, path: &str) -> Option<SoundFacts> {
        self.ask(Question::SoundFacts { path: path.into() }).ok()?
    }

    pub(super) fn queue(&self, effect: Effect) {
        self.reply.borrow_mut().effects.push(effect);
    }

    /// Makes or replaces a text file, which keeps its line endings. A scene or a table has to stay readable.
    pub fn write_file(&self, path: &str, text: &str) {
        self.queue(Effect::WriteFile { path: path.into(), text: text.into() });
    }

    /// Deletes a file.
    pub fn delete_file(&self, path: &str) {
        self.call("Assets.Delete", &[("path", path.into())]);
    }

    /// All the changes to one table go together, so that its rows keep the positions that they were read at.
    fn change_row(&self, table: &TableData, change: RowChange) {
        let mut reply = self.reply.borrow_mut();
        let earlier = reply.effects.iter_mut().find_map(|effect| match effect {
            Effect::EditTable { table: path, changes } if *path == table.path => Some(changes),
            _ => None,
        });
        match earlier {
            Some(changes) => changes.push(change),
            None => reply.effects.push(Effect::EditTable { table: table.path.clone(), changes: vec![change] }),
        }
    }

    /// Changes a cell of the row at a position. An empty value clears it, and text is never taken for a formula.
    pub fn set_cell(&self, table: &TableData, row: usize, column: &str, value: impl Into<Value>) {
        self.change_row(table, RowChange::Set { row, cells: by_name(&[(column, value.into())]) });
    }

    /// Adds a row at the end, with cells by their columns' names. Its name gets another number if a row has it.
    pub fn add_row(&self, table: &TableData, name: &str, cells: &[(&str, Value)]) {
        self.change_row(table, RowChange::Add { above: None, name: name.into(), cells: by_name(cells) });
    }

    /// As [`Self::add_row`], above the row at a position. Rows that are kept in order seldom collide in a merge by lines.
    pub fn insert_row(&self, table: &TableData, above: usize, name: &str, cells: &[(&str, Value)]) {
        self.change_row(table, RowChange::Add { above: Some(above), name: name.into(), cells: by_name(cells) });
    }

    /// Removes the row at a position.
    pub fn remove_row(&self, table: &TableData, row: usize) {
        self.change_row(table, RowChange::Remove { row });
    }

    /// Adds an entity to the open scene, under the one with the id `parent` unless that is empty, and gives its id.
    pub fn add_entity(&self, name: &str, parent: &str) -> String {
        let id: String = self.ask(Question::NewId).unwrap_or_default();
        self.queue(Effect::AddEntity { id: id.clone(), name: name.into(), parent: parent.into() });
        id
    }

    /// Removes an entity with those under it.
    pub fn remove_entity(&self, entity: &str) {
        self.call("Hierarchy.Delete", &[("entity", entity.into())]);
    }

    /// Gives an entity a component, by its key such as `basics.sprite`.
    pub fn add_component(&self, entity: &str, component: &str) {
        self.call("Inspector.AddComponent", &[("entity", entity.into()), ("component", component.into())]);
    }

    /// Changes a setting of a component or, with an empty key, of the entity itself. An empty value resets it.
    pub fn set_setting(&self, entity: &str, component: &str, setting: &str, value: impl Into<Value>) {
        let names = [("entity", entity), ("component", component), ("setting", setting)];
        let [entity, component, setting] = names.map(|(argument, name)| (argument, name.into()));
        self.call("Inspector.Set", &[entity, component, setting, ("value", value.into())]);
    }

    /// Runs any command of the editor, such as `Game.Play`, with arguments by name.
    pub fn call(&self, command: &str, arguments: &[(&str, Value)]) {
        self.queue(Effect::Call { command: command.into(), arguments: by_name(arguments) });
    }

    /// For a command with a parameter `name` that it was not given: asks the user, and runs it again with their answer.
    pub fn ask_for_name(&self, title: &str, text: &str, offered: &str) {
        self.queue(Effect::AskName { title: title.into(), text: text.into(), offered: offered.into() });
    }

    /// Adds a line to Output.
    pub fn tell(&self, text: &str) {
        self.queue(Effect::Tell { text: text.into() });
    }

    /// Says what Undo calls this call's edits, in place of the command's or the widget's name.
    pub fn name_step(&self, name: &str) {
        self.reply.borrow_mut().step = name.into();
    }
}
