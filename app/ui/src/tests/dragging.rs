use egui::Key;

use super::*;

/// A window that takes up each edit, as a real caller would.
fn editing<T: Copy + 'static>(
    mut value: T,
    field: fn(&mut Ui, T) -> Option<Edit<T>>,
) -> Harness<'static, Vec<Edit<T>>> {
    window(move |ui| {
        let edit = field(ui, value)?;
        if let Edit::Dragging(new) | Edit::Finished(new) = edit {
            value = new;
        }
        Some(edit)
    })
}

fn speed() -> Harness<'static, Vec<Edit<f64>>> {
    editing(0.0, |ui, value| NumberField::new("Speed", value).step(0.1).range(0.0..=1.0).show(ui))
}

#[test]
fn a_drag_gives_clean_steps_and_finishes_once() {
    let mut harness = speed();
    let pointer = drag(&mut harness, "Speed", &[12.0, 13.0, 28.0]);
    release(&mut harness, pointer);
    assert_eq!(harness.state(), &[Edit::Dragging(0.3), Edit::Dragging(0.7), Edit::Finished(0.7)]);
}

#[test]
fn a_drag_stops_at_the_end_of_its_range_and_comes_straight_back() {
    let mut harness = speed();
    drag(&mut harness, "Speed", &[150.0, 146.0]);
    assert_eq!(harness.state(), &[Edit::Dragging(1.0), Edit::Dragging(0.9)]);
}

#[test]
fn escape_takes_a_drag_back() {
    let mut harness = speed();
    let pointer = drag(&mut harness, "Speed", &[12.0]);
    press(&mut harness, Key::Escape);
    release(&mut harness, pointer);
    assert_eq!(harness.state(), &[Edit::Dragging(0.3), Edit::Finished(0.0)]);
}

#[test]
fn a_slider_follows_clicks_drags_and_keys() {
    let mut harness = editing(0.0, |ui, value| slider(ui, "Volume", value, 0.0..=100.0, 5.0));
    click(&mut harness, "Volume");
    let pointer = drag(&mut harness, "Volume", &[199.0]);
    release(&mut harness, pointer);
    harness.get_by_label("Volume").focus();
    harness.run();
    press(&mut harness, Key::ArrowLeft);
    let expected = [Edit::Finished(50.0), Edit::Dragging(100.0), Edit::Finished(100.0), Edit::Finished(95.0)];
    assert_eq!(harness.state(), &expected);
}

#[test]
fn escape_ends_a_sliders_drag() {
    let mut harness = editing(0.0, |ui, value| slider(ui, "Volume", value, 0.0..=100.0, 5.0));
    let pointer = drag(&mut harness, "Volume", &[199.0]);
    press(&mut harness, Key::Escape);
    release(&mut harness, pointer);
    assert_eq!(harness.state(), &[Edit::Dragging(100.0), Edit::Finished(100.0)]);
}

#[test]
fn the_picker_changes_one_part_of_a_colour_at_a_time() {
    let mut harness = editing([255, 0, 0, 255], |ui, rgba| color_field(ui, "Tint", rgba, ""));
    click(&mut harness, "Pick Tint");
    click(&mut harness, "Hue");
    let pointer = drag(&mut harness, "Opacity", &[-110.0]);
    release(&mut harness, pointer);
    let (cyan, clear) = ([0, 255, 255, 255], [0, 255, 255, 0]);
    assert_eq!(harness.state(), &[Edit::Finished(cyan), Edit::Dragging(clear), Edit::Finished(clear)]);
}

#[test]
fn the_picker_remembers_the_hue_of_a_grey() {
    let mut harness = editing([90, 90, 90, 255], |ui, rgba| color_field(ui, "Tint", rgba, ""));
    for label in ["Pick Tint", "Hue", "Saturation and brightness"] {
        click(&mut harness, label);
    }
    assert_eq!(harness.state().last(), Some(&Edit::Finished([64, 128, 128, 255])));
}
