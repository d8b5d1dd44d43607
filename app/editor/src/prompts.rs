//! What takes the keys until it is answered: a command's question, and the command palette.

use beatwright_session::{Question, Session, Suggestion};
use beatwright_ui::{Answer, Dialog, Entry, TextField, colors, pick_list, sizes, theme};
use eframe::egui::{Align2, Context, Frame, Id, Key, Modal, RichText, vec2};

pub enum Prompt {
    Question {
        question: Question,
        /// Why the last answer was refused.
        failure: Option<String>,
    },
    Palette {
        typed: String,
        suggestions: Vec<Suggestion>,
    },
}

impl Prompt {
    pub fn palette(session: &Session) -> Self {
        Self::Palette { typed: String::new(), suggestions: session.suggestions("") }
    }

    /// Shows it, and makes the calls that the user asks for. Says whether it stays open.
    pub fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        match self {
            Self::Question { question, failure } => ask(context, session, question, failure),
            Self::Palette { typed, suggestions } => palette(context, session, typed, suggestions),
        }
    }
}

fn ask(context: &Context, session: &mut Session, question: &mut Question, failure: &mut Option<String>) -> bool {
    let Question { title, text, verb, name, calls } = question;
    let dialog = Dialog::new(title, verb);
    let answer = (if name.is_none() { dialog.destructive() } else { dialog }).show(context, |ui| {
        if !text.is_empty() {
            ui.label(&*text);
        }
        if let Some(name) = name {
            // A new id after each refusal, so that the field takes the keys again.
            let typed = ui.push_id(&*failure, |ui| TextField::new("New name", name).autofocus().show(ui)).inner;
            *name = typed.unwrap_or_else(|| name.clone());
        }
        if let Some(failure) = failure {
            ui.label(RichText::new(&*failure).font(theme::SMALL).color(colors::ERROR));
        }
    });
    if answer == Some(Answer::Confirm) {
        let with_name = |call: &beatwright_session::Call| {
            name.iter().fold(call.clone(), |call, name| call.with("name", name.as_str()))
        };
        *failure = calls.iter().try_for_each(|call| session.run(with_name(call))).err();
        return failure.is_some() && name.is_some();
    }
    answer.is_none()
}

fn palette(context: &Context, session: &mut Session, typed: &mut String, suggestions: &mut Vec<Suggestion>) -> bool {
    let (id, is_escaped, before) =
        (Id::unique("palette"), context.input(|input| input.key_pressed(Key::Escape)), typed.clone());
    let frame = Frame::window(&context.global_style()).inner_margin(sizes::INSET);
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 72.0));
    let modal = Modal::new(id).area(area).frame(frame).backdrop_color(colors::SHADOW).show(context, |ui| {
        ui.set_width(520.0);
        let keys: Vec<_> = suggestions.iter().map(|found| crate::menus::keys_text(context, found.keys)).collect();
        let entries = suggestions.iter().zip(&keys).map(|(found, keys)| Entry {
            label: &found.title,
            detail: &found.place,
            badge: keys,
            is_disabled: !found.is_enabled,
            ..Entry::default()
        });
        pick_list(ui, "Find a command, a file or an entity", typed, &Vec::from_iter(entries))
    });
    if let Some(index) = modal.inner {
        // A refusal stands in the session.
        let _ = session.run(suggestions[index].call.clone());
        return false;
    }
    if *typed != before {
        *suggestions = session.suggestions(typed);
    }
    !is_escaped && !modal.should_close()
}
