//! A question that must be answered before anything else is done.

use egui::{Context, Frame, Id, Key, Modal, Modifiers, RichText, Sense, Ui};

use crate::{Button, colors, paint, sizes};

const WIDTH: f32 = 400.0;
const MARGIN: f32 = 20.0;

/// How a [`Dialog`] was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// By its primary button, or Enter.
    Confirm,
    /// By "Cancel", Escape or a click outside it.
    Cancel,
}

/// A modal dialog. Show it every frame until it returns an answer.
#[must_use]
pub struct Dialog<'a> {
    title: &'a str,
    confirm: &'a str,
    can_confirm: bool,
    has_cancel: bool,
    is_destructive: bool,
}

impl<'a> Dialog<'a> {
    /// `confirm` labels its primary button, best with a verb.
    pub fn new(title: &'a str, confirm: &'a str) -> Self {
        Self { title, confirm, can_confirm: true, has_cancel: true, is_destructive: false }
    }

    /// Disables the primary button unless `can_confirm`.
    pub fn can_confirm(self, can_confirm: bool) -> Self {
        Self { can_confirm, ..self }
    }

    /// Without "Cancel", for a dialog that only tells.
    pub fn without_cancel(self) -> Self {
        Self { has_cancel: false, ..self }
    }

    /// For an answer that loses work: its button does not stand out, and Enter does not press it.
    pub fn destructive(self) -> Self {
        Self { is_destructive: true, ..self }
    }

    /// Shows it over the whole window.
    pub fn show(self, context: &Context, body: impl FnOnce(&mut Ui)) -> Option<Answer> {
        let frame = Frame::window(&context.global_style()).fill(colors::PANEL).inner_margin(MARGIN);
        let modal = Modal::new(Id::unique(("dialog", self.title))).frame(frame).backdrop_color(colors::SHADOW);
        let modal = modal.show(context, |ui| {
            ui.set_width(WIDTH);
            ui.label(RichText::new(self.title).heading().strong());
            ui.add_space(sizes::PADDING);
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = sizes::INSET;
                body(ui);
            });
            ui.add_space(MARGIN);
            self.buttons(ui)
        });
        modal.inner.or_else(|| modal.should_close().then_some(Answer::Cancel))
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Answer> {
        let (rect, _) = paint::allocate_row(ui, sizes::ROW, Sense::hover());
        let ui = &mut paint::trailing(ui, rect);
        ui.spacing_mut().item_spacing.x = sizes::INSET;
        let look = if self.is_destructive { Button::outlined } else { Button::primary };
        let clicked = ui.add_enabled(self.can_confirm, look(Button::new(self.confirm))).clicked();
        if self.has_cancel && ui.add(Button::new("Cancel").outlined()).clicked() {
            return Some(Answer::Cancel);
        }
        // A text field has given up the focus by now if Enter finished it; any other control keeps the key.
        let entered = self.can_confirm
            && !self.is_destructive
            && ui.memory(|memory| memory.focused().is_none())
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        (clicked || entered).then_some(Answer::Confirm)
    }
}
