//! Text from the keyboard, and to the clipboard.

use std::cell::{Cell, RefCell};

use beatwright_runtime::{Game, PlayerInput};

use super::page::{self, Span, text};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn want_typing(is_wanted: bool);
    safe fn copy_text(text: &Span);
}

thread_local! {
    static TYPED: RefCell<String> = RefCell::default();
    static IS_TYPING: Cell<bool> = Cell::default();
}

/// Adds what has been typed to a frame's input, and has the page follow what the game wants.
pub fn exchange(game: &mut Game, input: &mut PlayerInput) {
    input.add_typed(TYPED.take());
    if IS_TYPING.replace(game.is_typing()) != game.is_typing() {
        want_typing(game.is_typing());
    }
    game.take_copied().into_iter().for_each(|copied| copy_text(&text(&copied)));
}

/// Takes the text.
#[unsafe(no_mangle)]
extern "C" fn web_typed() {
    TYPED.with_borrow_mut(|typed| typed.push_str(&page::take_text()));
}
