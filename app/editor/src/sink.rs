//! What a panel is handed: the session to read, and somewhere to put calls.

use std::cell::RefCell;

use beatwright_session::{Call, Refusal, Session};
use beatwright_ui::{Button, Icon};
use eframe::egui::Ui;

/// Calls are run once the frame has been laid out, so every panel draws one and the same state.
pub struct Sink<'a> {
    pub session: &'a Session,
    calls: RefCell<Vec<Call>>,
}

impl<'a> Sink<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session, calls: RefCell::default() }
    }

    pub fn send(&self, call: Call) {
        self.calls.borrow_mut().push(call);
    }

    /// For a key or a click that means nothing unless its command is available.
    pub fn send_if_enabled(&self, call: Call) {
        if self.session.commands.find(&call.command).is_ok_and(|command| command.is_enabled(self.session)) {
            self.send(call);
        }
    }

    pub fn into_calls(self) -> Vec<Call> {
        self.calls.into_inner()
    }

    /// The last call, if it was to a command whose id begins so and it was refused.
    pub fn refusal_of(&self, prefix: &str) -> Option<&'a Refusal> {
        self.session.refusal().filter(|refusal| refusal.call.command.starts_with(prefix))
    }

    /// A button that runs a command, and follows whether that is available and ticked.
    pub fn button(&self, ui: &mut Ui, id: &str, button: Button<'_>) {
        let Ok(command) = self.session.commands.find(id) else { return };
        let button = match command.is_checked(self.session) {
            Some(on) => button.toggled(on),
            None => button,
        };
        let button = match command.shortcuts.first() {
            Some(keys) => button.shortcut(keys),
            None => button,
        };
        if ui.add_enabled(command.is_enabled(self.session), button).clicked() {
            self.send(Call::to(id));
        }
    }

    pub fn icon_button(&self, ui: &mut Ui, id: &str, icon: Icon, label: &str) {
        self.button(ui, id, Button::icon_only(icon, label));
    }
}
