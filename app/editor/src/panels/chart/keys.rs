//! The timeline's keys.

use beatwright_chart::Snap;
use beatwright_project::Control;
use beatwright_session::panels::chart::OpenChart;
use beatwright_session::{Call, Workspace};
use beatwright_time::Fraction;
use eframe::egui::{Event, Key, Modifiers, Ui};

use super::scale::Scale;
use super::set;
use crate::sink::Sink;

const DIGITS: [Key; 10] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9, Key::Num0];
const NEVER_REPEATED: [Key; 6] = [Key::Space, Key::N, Key::R, Key::T, Key::B, Key::M];
const ZOOM_STEP: f64 = 1.4;

pub fn read(ui: &Ui, sink: &Sink<'_>, workspace: &Workspace, open: &OpenChart, scale: &mut Scale) {
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    let chart = workspace.chart();
    // A key that is held down a little too long must not start and stop the song, or count as several taps.
    let is_stutter =
        |event: &Event| matches!(event, Event::Key { key, repeat: true, .. } if NEVER_REPEATED.contains(key));
    ui.input_mut(|input| input.events.retain(|event| !is_stutter(event)));
    if chart.is_recording() {
        // Every other key may be a lane's, and so may these.
        let is_free = |name: &str| name.parse::<Control>().is_ok_and(|control| !workspace.records_with(control));
        let stops = [(Key::Space, "Space"), (Key::R, "R"), (Key::Escape, "Escape")];
        if stops.into_iter().any(|(key, name)| is_free(name) && pressed(Modifiers::NONE, key)) {
            sink.send(Call::to("Chart.Stop"));
        }
        return;
    }
    crate::menus::read_panel_shortcuts(ui, sink, "Chart.");
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy if !chart.selected().is_empty() => sink.send(Call::to("Chart.Copy")),
            Event::Cut if !chart.selected().is_empty() => sink.send(Call::to("Chart.Cut")),
            Event::Paste(text) => sink.send(Call::to("Chart.Paste").with("text", text)),
            // By place, since with Shift, or on a French keyboard, these keys type no digits.
            Event::Key { physical_key: Some(key), pressed: true, repeat: false, modifiers, .. }
                if !modifiers.command =>
            {
                let Some(digit) = DIGITS.iter().position(|digit| *digit == key) else { continue };
                if !modifiers.alt {
                    sink.send(Call::to("Chart.EnterNote").at("lane", digit).with("stay", modifiers.shift));
                } else if let Some(kind) = chart.picking().and_then(|layer| layer.kinds().get(digit)) {
                    sink.send(set("Kind", kind.name.as_str()));
                }
            }
            _ => {}
        }
    }
    if pressed(Modifiers::NONE, Key::T) {
        sink.send(Call::to("Chart.TapTempo").with("seconds", ui.input(|input| input.time)));
    }
    for (key, factor) in [(Key::Plus, ZOOM_STEP), (Key::Equals, ZOOM_STEP), (Key::Minus, 1.0 / ZOOM_STEP)] {
        if pressed(Modifiers::NONE, key) {
            let (playhead, times) = (open.map().time_of(chart.playhead).seconds(), scale.times());
            scale
                .zoom_about(if times.contains(&playhead) { playhead } else { times.start.midpoint(times.end) }, factor);
        }
    }
    if chart.selected().is_empty() {
        travel(sink, workspace, &pressed);
    } else {
        nudge(sink, chart.snap, &pressed);
    }
    let bar = open.map().bar_at(chart.playhead.to_f64());
    let start = chart.playhead.to_f64() - bar.beats_in;
    let earlier = if bar.beats_in > 1e-6 { start } else { start - open.map().bar_at(start - 0.01).metre };
    for (key, beat) in [
        (Key::PageUp, earlier),
        (Key::PageDown, start + bar.metre),
        (Key::Home, 0.0),
        (Key::End, open.view.end().to_f64()),
    ] {
        if pressed(Modifiers::NONE, key) {
            sink.send(set("Playhead", Snap::per_beat(192).unwrap_or_default().nearest(beat)));
        }
    }
}

/// With nothing selected, the arrows move the playhead and change the snap.
fn travel(sink: &Sink<'_>, workspace: &Workspace, pressed: &dyn Fn(Modifiers, Key) -> bool) {
    let (snap, playhead) = (workspace.chart().snap, workspace.chart().playhead);
    for (key, beat) in [(Key::ArrowLeft, snap.before(playhead)), (Key::ArrowRight, snap.after(playhead))] {
        if pressed(Modifiers::NONE, key) {
            sink.send(set("Playhead", beat));
        }
    }
    let finer = Snap::COMMON.into_iter().find(|other| other.divisions() > snap.divisions());
    let coarser = Snap::COMMON.into_iter().rfind(|other| other.divisions() < snap.divisions());
    for (key, other) in [(Key::ArrowUp, finer), (Key::ArrowDown, coarser)] {
        if pressed(Modifiers::NONE, key) {
            sink.send(set("Snap", other.unwrap_or(snap).to_string()));
        }
    }
}

/// With notes selected, the arrows move them, and with Shift they change how long they are held.
fn nudge(sink: &Sink<'_>, snap: Snap, pressed: &dyn Fn(Modifiers, Key) -> bool) {
    let steps: [(Key, Fraction); 2] = [(Key::ArrowLeft, -snap.step()), (Key::ArrowRight, snap.step())];
    for (key, beats) in steps {
        if pressed(Modifiers::SHIFT, key) {
            sink.send(Call::to("Chart.Lengthen").with("beats", beats));
        } else if pressed(Modifiers::NONE, key) {
            sink.send(Call::to("Chart.Shift").with("beats", beats));
        }
    }
    for (key, lanes) in [(Key::ArrowUp, -1_i64), (Key::ArrowDown, 1)] {
        if pressed(Modifiers::NONE, key) {
            sink.send(Call::to("Chart.Shift").with("lanes", lanes));
        }
    }
}
