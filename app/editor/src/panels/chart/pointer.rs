//! Editing notes with the mouse. A drag shows what it would do, and is one edit when it ends.

use beatwright_chart::{Placed, transform};
use beatwright_session::Call;
use beatwright_session::panels::chart::Mark;
use beatwright_time::{Fraction, SongTime};
use beatwright_ui::colors;
use eframe::egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Sense, StrokeKind, Ui, pos2};

use super::Scene;
use super::notes::{HEAD, problems, show_ghosts, show_landing};

/// How near a note the pointer has to be, in points.
const REACH: f32 = HEAD + 3.0;

/// What the left button is doing. Places are times and heights, so that a drag survives scrolling.
#[derive(Clone, Copy)]
pub enum Drag {
    Add {
        beat: Fraction,
        lane: i64,
    },
    /// `grip` is how many seconds after its head the note was taken hold of.
    Move {
        note: Placed,
        grip: f64,
    },
    Lengthen {
        note: Placed,
    },
    Select {
        time: f64,
        y: f32,
    },
}

fn about(command: &str, note: Placed) -> Call {
    Call::to(command).with("beat", note.beat).with("lane", note.lane)
}

fn select(note: Placed, mode: &str) -> Call {
    let call = Call::to("Chart.Select").with("from", note.beat).with("until", note.beat);
    call.with("first_lane", note.lane).with("last_lane", note.lane).with("mode", mode)
}

fn mark_at<'a>(scene: &Scene<'a>, point: Pos2) -> Option<&'a Mark> {
    let strip = scene.open.strips.own.get(scene.areas.lane_at(point.y) as usize - 1)?;
    strip.pick(scene.scale.time(point.x), scene.scale.seconds(REACH))
}

fn is_at_end(scene: &Scene<'_>, mark: &Mark, point: Pos2) -> bool {
    let [from_head, from_end] = [mark.time, mark.end].map(|time| (scene.scale.x(time) - point.x).abs());
    from_end <= REACH && from_end < from_head
}

pub fn handle(ui: &Ui, scene: &Scene<'_>, drag: &mut Option<Drag>) {
    let response = super::part(ui, scene.areas.lanes, "Note lanes of the chart", Sense::CLICK | Sense::DRAG);
    let (pressed, released, origin, pointer) = ui.input(|input| {
        let pointer = &input.pointer;
        (pointer.primary_pressed(), pointer.primary_released(), pointer.press_origin(), pointer.interact_pos())
    });
    let Some(pointer) = pointer else {
        return *drag = None;
    };
    let is_ours = response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
    // A click that only closes a pop-up is not meant for the chart.
    if pressed && is_ours && !scene.has_popup {
        *drag = begin(ui, scene, origin.unwrap_or(pointer));
    }
    match *drag {
        Some(doing) => {
            let has_moved = response.dragged() || response.drag_stopped();
            let call = go_on(ui, scene, doing, pointer, has_moved);
            if released || !is_ours {
                *drag = None;
                call.into_iter().filter(|_| released).for_each(|call| scene.sink.send(call));
            }
        }
        None => hover(ui, scene, &response, pointer),
    }
}

/// Whether the left button selects notes, rather than adding or moving them.
fn selects(ui: &Ui, scene: &Scene<'_>) -> bool {
    ui.input(|input| input.modifiers.shift || input.modifiers.command) || scene.open.view.locked().is_some()
}

fn begin(ui: &Ui, scene: &Scene<'_>, point: Pos2) -> Option<Drag> {
    let (selects, time) = (selects(ui, scene), scene.scale.time(point.x));
    let Some(mark) = mark_at(scene, point) else {
        let add = Drag::Add { beat: scene.snapped(point.x), lane: scene.areas.lane_at(point.y) };
        return Some(if selects { Drag::Select { time, y: point.y } } else { add });
    };
    let note = mark.note.placed;
    if selects {
        scene.sink.send(select(note, "toggle"));
        return None;
    }
    if !scene.chart.selection.contains(&(note.beat, note.lane)) {
        scene.sink.send(select(note, ""));
    }
    Some(if is_at_end(scene, mark, point) {
        Drag::Lengthen { note }
    } else {
        Drag::Move { note, grip: time - mark.time }
    })
}

/// Shows what letting go here would do, and gives the call that does it.
fn go_on(ui: &Ui, scene: &Scene<'_>, drag: Drag, pointer: Pos2, has_moved: bool) -> Option<Call> {
    let length_from = |beat| scene.snapped(pointer.x).checked_sub(beat).unwrap_or_default().max(Fraction::ZERO);
    match drag {
        Drag::Add { beat, lane } => {
            let placed = Placed { beat, lane, length: if has_moved { length_from(beat) } else { Fraction::ZERO } };
            show_ghosts(ui, scene, [placed], colors::TEXT_STRONG);
            // A click beside a note that is on the nearest line means that note.
            let is_there = !has_moved && scene.open.note_at((beat, lane)).is_some();
            Some(if is_there { select(placed, "") } else { about("Chart.AddNote", placed).with("hold", placed.length) })
        }
        Drag::Move { note, .. } | Drag::Lengthen { note } if !has_moved => Some(select(note, "")),
        Drag::Lengthen { note } => {
            show_ghosts(ui, scene, [Placed { length: length_from(note.beat), ..note }], colors::TEXT_STRONG);
            Some(about("Chart.SetHold", note).with("hold", length_from(note.beat)))
        }
        Drag::Move { note, grip } => {
            let selected: Vec<_> = scene.workspace.selected_notes().into_iter().map(|note| note.placed).collect();
            let lanes = || selected.iter().map(|placed| placed.lane);
            let head = scene.scale.x(scene.scale.time(pointer.x) - grip);
            let beats = scene.snapped(head).checked_sub(note.beat)?.max(-selected.first()?.beat);
            let by = (scene.areas.lane_at(pointer.y) - note.lane)
                .min(scene.open.lane_count() - lanes().max()?)
                .max(1 - lanes().min()?);
            show_ghosts(ui, scene, transform::shift(&selected, beats, by)?, colors::TEXT_STRONG);
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            ((beats, by) != (Fraction::ZERO, 0)).then(|| Call::to("Chart.Shift").with("beats", beats).with("lanes", by))
        }
        Drag::Select { time, y } => {
            let rect = Rect::from_two_pos(pos2(scene.scale.x(time), y), pointer);
            let fill = colors::wash(colors::ACCENT_TEXT);
            ui.painter_at(scene.areas.lanes).rect(rect, 0.0, fill, (1.0, colors::ACCENT_TEXT), StrokeKind::Inside);
            let (here, slack) = (scene.scale.time(pointer.x), scene.scale.seconds(HEAD));
            let beat = |time| {
                Fraction::from_f64((scene.open.map().beats_at(SongTime::from_seconds(time)) * 1e6).round() / 1e6)
            };
            let call = Call::to("Chart.Select")
                .with("from", beat(time.min(here) - slack)?)
                .with("until", beat(time.max(here) + slack)?);
            let call = call
                .with("first_lane", scene.areas.lane_at(rect.top()))
                .with("last_lane", scene.areas.lane_at(rect.bottom()));
            Some(call.with("mode", if ui.input(|input| input.modifiers.command) { "add" } else { "" }))
        }
    }
}

fn hover(ui: &Ui, scene: &Scene<'_>, response: &Response, pointer: Pos2) {
    let Some(mark) = mark_at(scene, pointer).filter(|_| response.hovered()) else {
        if response.clicked_by(PointerButton::Secondary) {
            scene.sink.send(Call::to("Chart.Deselect"));
        }
        if response.hovered() && selects(ui, scene) {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        } else if response.hovered() && !scene.chart.is_recording() {
            show_landing(ui, scene, scene.snapped(pointer.x), scene.areas.lane_at(pointer.y));
        }
        return;
    };
    let note = mark.note.placed;
    if response.clicked_by(PointerButton::Secondary) {
        scene.sink.send(about("Chart.RemoveNote", note));
    }
    ui.ctx().set_cursor_icon(if is_at_end(scene, mark, pointer) {
        CursorIcon::ResizeHorizontal
    } else {
        CursorIcon::Grab
    });
    let hold = if note.length == Fraction::ZERO { String::new() } else { format!(", held for {}", note.length) };
    let result = match scene.chart.results.get(&(SongTime::from_seconds(mark.time), note.lane)) {
        Some(Some(error)) => {
            format!("\nLast hit {:.0} ms {}", error.abs().millis(), if error.0 < 0 { "early" } else { "late" })
        }
        Some(None) => "\nLast missed".into(),
        None => String::new(),
    };
    let problem = problems(scene).get(&scene.open.line_of(mark.note.row)).map(|problem| format!("\n{}", problem.text));
    response.clone().on_hover_text_at_pointer(format!(
        "Beat {}, at {:.3} s{hold}{result}{}",
        note.beat,
        mark.time,
        problem.unwrap_or_default()
    ));
}
