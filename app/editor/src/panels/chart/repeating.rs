//! The pop-up that repeats the selection. While it is open, the timeline shows where the copies would go.

use beatwright_chart::{Repeat, counted};
use beatwright_session::Call;
use beatwright_session::panels::chart::{ChartPanel, Layer};
use beatwright_ui::{Button, NumberField, Property, colors, icons, sizes, switch};
use eframe::egui::{Popup, PopupCloseBehavior, RectAlign, Ui};

use super::ghosts::Ghost;
use crate::panels::fields::Change;
use crate::panels::inspector::note;
use crate::sink::Sink;

/// More ghosts than this would only cost frames.
const MOST_GHOSTS: usize = 4000;

/// What has been chosen in the pop-up.
#[derive(Default)]
pub struct Repeating {
    /// As typed. Empty is the selection's own length.
    every: String,
    times: String,
    ignores_range: bool,
    is_across: bool,
    /// Where the copies would go.
    pub ghosts: Vec<Ghost>,
}

impl Repeating {
    pub fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, chart: &ChartPanel, layer: Layer<'_>) {
        let button = ui.add(Button::new("Repeat…").icon(icons::COPY));
        if button.clicked() {
            self.every.clear();
        }
        let popup = Popup::menu(&button).frame(super::form_frame(ui)).align(RectAlign::TOP_END);
        popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_width(300.0);
            self.show_form(ui, sink, chart, layer);
        });
    }

    fn show_form(&mut self, ui: &mut Ui, sink: &Sink<'_>, chart: &ChartPanel, layer: Layer<'_>) {
        let items = chart.selected_items();
        typed_number(ui, "Every", "beat", 0.25, &mut self.every, &Repeat::usual_step(&items).to_string());
        if let Some(range) = &chart.range {
            let help =
                format!("Fills the range that is marked on the ruler, from beat {} to {}.", range.start, range.end);
            let row = Property::new("Over the range").help(&help);
            self.ignores_range ^= row.show(ui, |ui| switch(ui, "Over the range", !self.ignores_range)).inner.is_some();
        }
        let mut call = Call::to("Chart.Repeat");
        if chart.range.is_none() || self.ignores_range {
            typed_number(ui, "More times", "", 1.0, &mut self.times, "3");
            call = call.with("times", if self.times.is_empty() { "3" } else { &self.times });
        }
        if let Some(field) = layer.counting_field() {
            let label = format!("Next {} each", field.column);
            let row = Property::new(&label).help("Each time takes the next numbers: Star 1, then Star 2, and so on.");
            self.is_across ^= row.show(ui, |ui| switch(ui, &label, self.is_across)).inner.is_some();
            call = call.with("across", self.is_across);
        }
        if !self.every.is_empty() {
            call = call.with("every", self.every.as_str());
        }
        let repeat = chart.repeat_in(&call);
        let places = repeat.clone().and_then(|repeat| repeat.places(&items));
        if let Err(cause) = &places {
            note(ui, cause, colors::ERROR);
        }
        let places = places.unwrap_or_default();
        if let Some((repeat, (time, item, _))) = repeat.ok().zip(places.last())
            && let Ok(Some((column, last))) = layer.view.counted_cell(item, &repeat, *time)
        {
            note(ui, &format!("The last {column} is {last}"), colors::TEXT_WEAK);
        }
        self.ghosts = places.iter().take(MOST_GHOSTS).map(|(_, item, placed)| Ghost::of(item, *placed)).collect();
        ui.add_space(sizes::GAP);
        let title = format!("Add {}", counted(places.len(), layer.noun()));
        if ui.vertical_centered(|ui| ui.add_enabled(!places.is_empty(), Button::new(&title).primary())).inner.clicked()
        {
            sink.send(call);
            ui.close();
        }
    }
}

/// A number that is kept as it was typed, so that `1/3` stays exact.
fn typed_number(ui: &mut Ui, label: &str, unit: &str, step: f64, typed: &mut String, usual: &str) {
    let text = if typed.is_empty() { usual } else { typed.as_str() };
    let number = text.parse::<beatwright_time::Fraction>().map_or(0.0, |number| number.to_f64());
    let plural = if unit.is_empty() || (number > 0.0 && number <= 1.0) { "" } else { "s" };
    let shown = format!("{text} {unit}{plural}");
    let field = NumberField::new(label, number).text(shown.trim()).step(step).range(step..=f64::MAX);
    if let Some(edit) = Property::new(label).show(ui, |ui| field.show(ui)).inner {
        *typed =
            Change::of(edit, Into::into).value.to_string().trim_end_matches('s').trim_end_matches(unit).trim().into();
    }
}
