//! Trying a panel, a tool, a command or a check with no editor.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::additions::restored;
use super::wire::{Answer, Effect, Event, Question, Reply, Request, Widget};
use super::{Additions, Check, Command, Icon, Panel, Place, Pointer, PointerPhase, TableData, Tool};
use crate::{Value, Vec2};

/// A stand-in for the editor, in a plugin's own tests. It keeps text files, and only lists any other edits.
///
/// Widgets go by their ids, as for agents. A method panics with the cause when the user would have been refused.
#[derive(Default)]
pub struct Rehearsal {
    /// The project's text files by path.
    pub files: BTreeMap<String, String>,
    /// Everything that the plugin has asked to have done, in order.
    pub effects: Vec<Effect>,
    answers: BTreeMap<Question, Json>,
    additions: Additions,
    state: Json,
}

impl Rehearsal {
    /// With a panel on show.
    pub fn of_panel<T: Panel>() -> Self {
        let mut rehearsal = Self::default();
        rehearsal.additions.add_panel::<T>("", Icon::default(), Place::default());
        rehearsal
    }

    /// With a tool in use. Its canvas is `World`.
    pub fn of_tool<T: Tool>() -> Self {
        let mut rehearsal = Self::default();
        rehearsal.additions.add_tool::<T>("", Icon::default());
        rehearsal
    }

    /// With one more text file.
    #[must_use]
    pub fn with_file(mut self, path: &str, text: &str) -> Self {
        self.files.insert(path.into(), text.into());
        self
    }

    /// With a text file that has been opened in the panel.
    #[must_use]
    pub fn with_opened_file(self, path: &str, text: &str) -> Self {
        self.with_file(path, text).answering(Question::OpenedFile, path)
    }

    /// With a table, under the name or path that the plugin asks for.
    #[must_use]
    pub fn with_table(self, name: &str, table: TableData) -> Self {
        self.answering(Question::Table { name: name.into() }, table)
    }

    /// With the answer to any question.
    #[must_use]
    pub fn answering(mut self, question: Question, answer: impl Serialize) -> Self {
        self.answers.insert(question, json!(answer));
        self
    }

    fn answer(&self, question: &Question) -> Answer<Json> {
        let known = match question {
            Question::Text { path } => self.files.get(path).map(|text| json!(text)),
            Question::Files { extension } => {
                let is_wanted = |path: &&String| extension.is_empty() || path.ends_with(&format!(".{extension}"));
                Some(json!(Vec::from_iter(self.files.keys().filter(is_wanted))))
            }
            _ => self.answers.get(question).cloned(),
        };
        known.map_or_else(|| Answer::Error(format!("the rehearsal has no answer to {question:?}")), Answer::Answer)
    }

    #[track_caller]
    fn request(&self, request: Request) -> Reply {
        let reply = self.additions.reply(request, &[], &|question| json!(self.answer(question)).to_string());
        assert!(reply.error.is_none(), "the plugin failed: {}", reply.error.unwrap_or_default());
        reply
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in &effects {
            if let Effect::WriteFile { path, text } = effect {
                self.files.insert(path.clone(), text.clone());
            }
        }
        self.effects.extend(effects);
    }

    /// What the panel shows.
    #[track_caller]
    pub fn widgets(&mut self) -> Vec<Widget> {
        let reply = self.request(Request::Show { panel: 0, state: self.state.clone(), event: None });
        self.state = reply.state;
        reply.widgets
    }

    /// The widget with an id.
    #[track_caller]
    pub fn widget(&mut self, id: &str) -> Widget {
        let widgets = self.widgets();
        let all = Widget::all_of(&widgets);
        let Some((widget, is_enabled)) = all.iter().find(|(widget, _)| widget.id == id) else {
            let ids = Vec::from_iter(all.iter().map(|(widget, _)| widget.id.as_str()).filter(|id| !id.is_empty()));
            panic!("there is no widget \"{id}\"; choose from {}", ids.join(", "));
        };
        Widget { disabled: !is_enabled, ..(*widget).clone() }
    }

    /// The panel's labels, headings, notes and warnings.
    #[track_caller]
    pub fn texts(&mut self) -> Vec<String> {
        let widgets = self.widgets();
        let texts = Widget::all_of(&widgets).into_iter().filter(|(widget, _)| widget.is_text());
        texts.map(|(widget, _)| widget.label.clone()).collect()
    }

    /// The panel's own fields.
    pub fn state<T: Default + Serialize + DeserializeOwned>(&self) -> T {
        restored(&self.state)
    }

    #[track_caller]
    fn send(&mut self, event: Event) {
        assert!(!self.widget(&event.widget).disabled, "{} is disabled", event.widget);
        let reply = self.request(Request::Show { panel: 0, state: self.state.clone(), event: Some(event) });
        self.state = reply.state;
        self.carry_out(reply.effects);
    }

    /// Clicks a button or an item.
    #[track_caller]
    pub fn press(&mut self, id: &str) {
        self.set(id, Value::Empty);
    }

    /// Gives a field or a handle a value.
    #[track_caller]
    pub fn set(&mut self, id: &str, value: impl Into<Value>) {
        self.send(Event { widget: id.into(), value: value.into(), ..Event::default() });
    }

    /// Presses at the first point of a canvas, drags through the others, and lets go.
    #[track_caller]
    pub fn stroke(&mut self, canvas: &str, points: &[Vec2]) {
        let drags = points[1..].iter().map(|&at| (PointerPhase::Drag, at));
        let (start, end) = (points[0], points[points.len() - 1]);
        let mut previous = start;
        for (phase, at) in [(PointerPhase::Press, start)].into_iter().chain(drags).chain([(PointerPhase::Release, end)])
        {
            let pointer =
                Pointer { phase, at, previous: std::mem::replace(&mut previous, at), start, ..Pointer::default() };
            let dragging = phase != PointerPhase::Release;
            self.send(Event { widget: canvas.into(), dragging, pointer: Some(pointer), ..Event::default() });
        }
    }

    /// Runs a command with some of its arguments.
    #[track_caller]
    pub fn run(&mut self, command: Command, given: &[(&str, Value)]) {
        let defaults = command.info.parameters.iter().map(|field| (field.key.clone(), field.default.clone()));
        let arguments = defaults.chain(given.iter().map(|(key, value)| (key.to_string(), value.clone()))).collect();
        let position = self.additions.info.commands.len();
        self.additions.add_command(command);
        assert!(self.request(Request::IsAvailable { command: position }).available, "the command is not available");
        let reply = self.request(Request::Run { command: position, arguments });
        self.carry_out(reply.effects);
    }

    /// What a check finds in a file, each as `file:line: message`.
    #[track_caller]
    pub fn check(&mut self, check: Check, path: &str) -> Vec<String> {
        self.additions.add_check(check);
        let reply = self.request(Request::Check { check: self.additions.info.checks.len() - 1, path: path.into() });
        reply.findings.iter().map(|found| format!("{}:{}: {}", found.file, found.line, found.text)).collect()
    }
}
