//! Widgets driven as a user would drive them, found by their accessible names.

mod dragging;
mod panels;
mod typing;

use egui::{Pos2, Ui, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::*;

/// A themed window whose state is everything that `contents` has returned.
fn window<T: 'static>(mut contents: impl FnMut(&mut Ui) -> Option<T> + 'static) -> Harness<'static, Vec<T>> {
    let mut themed = false;
    let show = move |ui: &mut Ui, returned: &mut Vec<T>| {
        if std::mem::replace(&mut themed, true) {
            returned.extend(contents(ui));
        } else {
            theme::install(ui);
        }
    };
    let mut harness = Harness::builder().with_size([400.0, 500.0]).build_ui_state(show, Vec::new());
    harness.run();
    harness
}

fn click<T>(harness: &mut Harness<T>, label: &str) {
    harness.get_by_label(label).click();
    harness.run();
}

fn press<T>(harness: &mut Harness<T>, key: egui::Key) {
    harness.key_press(key);
    harness.run();
}

fn type_text<T>(harness: &mut Harness<T>, text: &str) {
    harness.event(egui::Event::Text(text.into()));
    harness.run();
}

/// Presses in the middle of a control and moves to each offset from there. Returns where the button is still held.
fn drag<T>(harness: &mut Harness<T>, label: &str, offsets: &[f32]) -> Pos2 {
    let start = harness.get_by_label(label).rect().center();
    harness.hover_at(start);
    harness.drag_at(start);
    let mut pointer = start;
    for &offset in offsets {
        pointer = start + Vec2::X * offset;
        harness.hover_at(pointer);
    }
    harness.run();
    pointer
}

fn release<T>(harness: &mut Harness<T>, pointer: Pos2) {
    harness.drop_at(pointer);
    harness.run();
}
