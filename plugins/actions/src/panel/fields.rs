//! A control for each field of any record.

use std::ops::RangeInclusive;

use beatwright_plugin::editor::{Axis, Outcome, Plot, Ui, ink};
use beatwright_plugin::{Choice, Curve, FieldKind};
use glam::Vec2;

use super::preview::PACE;
use crate::data::curve::{NAMED, name_of, named};
use crate::data::{
    About, Condition, Conditions, EXTENSION, Frames, Hint, Length, Name, Names, Record, Slot, Span, Unit,
};
use crate::moveset::Moveset;

const CURVE_HEIGHT: f32 = 96.0;

/// What drop-downs and sliders offer.
#[derive(Clone, Copy)]
pub struct Choices<'a> {
    pub set: &'a Moveset,
    /// How many frames the action has.
    pub frames: u32,
}

/// `Pixel art` for `pixel_art`.
pub fn label_of(key: &str) -> String {
    let (first, rest) = key.split_at(1);
    first.to_uppercase() + &rest.replace('_', " ")
}

fn range([least, most]: [f32; 2]) -> RangeInclusive<f64> {
    let exact = |end: f32| (f64::from(end) * 1e4).round() / 1e4;
    exact(least)..=exact(most)
}

fn slider<T: beatwright_plugin::Field>(ui: &mut Ui<'_>, label: &str, value: &mut T, About { help, hint, .. }: About) {
    let control = ui.slider(label, value, range(hint.usual), hint.step).range(range(hint.limits));
    // Beside a slider there is room for two letters.
    match hint.unit {
        short if short.len() <= 2 => control.unit(short).help(help),
        long => control.help(&format!("{help} It is in {long}.")),
    };
}

fn length(ui: &mut Ui<'_>, label: &str, length: &mut Length, about: About) {
    let hint = match length.unit {
        Unit::Frames => Hint::within(0.0, Length::MOST as f32, 1.0).usually(0.0, 120.0),
        Unit::Beats => Hint::within(0.0, Length::MOST as f32, 0.25).usually(0.0, 8.0),
    };
    slider(ui, label, &mut length.amount, About { hint, ..about });
    let Some(Length { unit: was, .. }) = length.given() else { return };
    ui.field(&format!("{label} in"), &mut length.unit).help("Frames of the game, or beats of the music.");
    length.amount = match (was, length.unit) {
        (Unit::Frames, Unit::Beats) => (length.amount * PACE * 4.0).ceil() / 4.0,
        (Unit::Beats, Unit::Frames) => (length.amount / PACE).round(),
        _ => length.amount,
    };
}

fn span(ui: &mut Ui<'_>, label: &str, span: &mut Span, about: About) {
    slider(ui, &format!("{label} from"), &mut span.0, about);
    span.1 = span.1.max(span.0);
    slider(ui, &format!("{label} to"), &mut span.1, about);
    span.0 = span.0.min(span.1);
}

fn conditions(ui: &mut Ui<'_>, all: &mut Conditions) {
    ui.section("Only while", |ui| {
        for &condition in Condition::ALL {
            let mut holds = all.has(condition);
            ui.field(condition.name(), &mut holds).help(condition.doc());
            *all = all.with(condition, holds);
        }
    });
}

fn curve(ui: &mut Ui<'_>, label: &str, curve: &mut Curve, help: &str) {
    let mut name = label_of(name_of(curve).unwrap_or("drawn"));
    let mut names = Vec::from(NAMED.map(|(name, _)| label_of(name)));
    names.extend(name_of(curve).is_none().then(|| name.clone()));
    ui.dropdown(label, &mut name, &names).help(help);
    if let Some(picked) = named(&name) {
        *curve = picked;
    }
    let plot = Plot { x: Axis::linear(0.0..=1.0), y: Axis::linear(0.0..=1.0) };
    ui.plot(&format!("{label} points"), CURVE_HEIGHT, &plot, |sketch| sketch.curve(&plot, curve, ink::ACCENT));
}

/// A picker for each, and an empty one to add another with.
fn paths(ui: &mut Ui<'_>, label: &str, paths: &mut Vec<Name>, help: &str) {
    paths.push(Name::default());
    for (path, number) in paths.iter_mut().zip(1..) {
        let mut text = path.to_string();
        ui.file_picker(&format!("{label} {number}"), &mut text, EXTENSION).help(help);
        *path = text.into();
    }
    paths.retain(|path| !path.is_empty());
}

impl Choices<'_> {
    fn frames(self, ui: &mut Ui<'_>, frames: &mut Frames, about: About) {
        let about = About { hint: Hint::within(1.0, self.frames as f32, 1.0), ..about };
        slider(ui, "First frame", &mut frames.first, about);
        let mut is_open = frames.last.is_none();
        ui.field("To the end", &mut is_open).help("It takes in the last frame, however many the sprite has.");
        frames.last = (!is_open).then(|| frames.last.unwrap_or(self.frames).max(frames.first));
        if let Some(last) = &mut frames.last {
            slider(ui, "Last frame", last, about);
            frames.first = frames.first.min(*last);
        }
    }

    fn name(self, ui: &mut Ui<'_>, label: &str, name: &mut Name, About { help, hint, .. }: About) {
        let mut text = name.to_string();
        let one_of = |ui: &mut Ui<'_>, text: &mut String, names: Vec<&str>| {
            let mut picked = if text.is_empty() { hint.unnamed.into() } else { text.clone() };
            ui.dropdown(label, &mut picked, &[&[hint.unnamed], &names[..]].concat()).help(help);
            *text = if picked == hint.unnamed { String::new() } else { picked };
        };
        let picker = |ui: &mut Ui<'_>, text: &mut String, kind| _ = ui.picker(label, text, kind).help(help);
        match hint.names {
            Names::Action => one_of(ui, &mut text, self.set.moves.iter().map(|each| &*each.name).collect()),
            Names::Sprite => one_of(ui, &mut text, self.set.sprites.iter().map(|each| &*each.name).collect()),
            Names::Shader => _ = ui.file_picker(label, &mut text, "frag").help(help),
            Names::Image => picker(ui, &mut text, FieldKind::Image),
            Names::Sound => picker(ui, &mut text, FieldKind::Sound),
            Names::Input => picker(ui, &mut text, FieldKind::InputAction),
            Names::SentMessage => picker(ui, &mut text, FieldKind::SentMessage),
            Names::HeardMessage => picker(ui, &mut text, FieldKind::HeardMessage),
            Names::Nothing => picker(ui, &mut text, FieldKind::Text),
        }
        *name = text.trim().into();
    }

    pub fn field(self, ui: &mut Ui<'_>, about: About, slot: Slot<'_>) -> Outcome {
        let (label, help) = (&label_of(about.key), about.help);
        match slot {
            Slot::Switch(on) => _ = ui.field(label, on).help(help),
            Slot::Number(number) => slider(ui, label, number, about),
            Slot::Whole(whole) => slider(ui, label, whole, about),
            Slot::Point(point) => {
                let (mut typed, [least, most]) =
                    (beatwright_plugin::Vec2::from(*point), about.hint.limits.map(Vec2::splat));
                ui.field(label, &mut typed).help(help);
                *point = Vec2::from(typed).clamp(least, most);
            }
            Slot::Span(own) => span(ui, label, own, about),
            Slot::Name(name) => self.name(ui, label, name, about),
            Slot::Paths(own) => paths(ui, label, own, help),
            Slot::Numbers(numbers) => {
                for (number, position) in numbers.iter_mut().zip(1..) {
                    slider(
                        ui,
                        &format!("Value {position}"),
                        number,
                        About { hint: about.hint.usually(0.0, 1.0), ..about },
                    );
                }
            }
            Slot::Color(color) => {
                let mut is_given = color.is_some();
                ui.field(&format!("Has {}", about.key), &mut is_given).help(help);
                *color = is_given.then(|| color.unwrap_or_default());
                color.iter_mut().for_each(|color| _ = ui.field(label, color).help(help));
            }
            Slot::Length(own) => length(ui, label, own, about),
            Slot::Frames(frames) => self.frames(ui, frames, about),
            Slot::Cells(cells) => {
                let mut text = cells.to_string();
                ui.field(label, &mut text).help(help);
                *cells = text.parse()?;
            }
            Slot::Curve(own) => curve(ui, label, own, help),
            Slot::Conditions(own) => conditions(ui, own),
            Slot::Choice(choice) => {
                let (options, mut picked) = (choice.options(), choice.picked().to_owned());
                ui.dropdown(label, &mut picked, &options).help(&format!(
                    "{help}\n{picked}: {}",
                    choice.meaning(),
                    picked = choice.picked()
                ));
                options.iter().position(|option| *option == picked).into_iter().for_each(|at| choice.pick(at));
            }
            Slot::Record(_, record) => ui.section(label, |ui| self.show(ui, record))?,
            Slot::Group(_) => {}
        }
        Ok(())
    }

    /// Every field of a record but its groups. Its conditions are a section, so they come last.
    pub fn show(self, ui: &mut Ui<'_>, record: &mut dyn Record) -> Outcome {
        let mut outcome = Ok(());
        for is_for_conditions in [false, true] {
            record.fields(&mut |about, slot| {
                if matches!(slot, Slot::Conditions(_)) == is_for_conditions && outcome.is_ok() {
                    outcome = self.field(ui, about, slot);
                }
            });
        }
        outcome
    }
}
