//! Editing notes with the mouse. A drag shows what it would do, and is one edit when it ends.

use beatwright_chart::{ChartNote, Placed, transform};
use beatwright_session::Call;
use beatwright_session::panels::chart::{Mark, Slot};
use beatwright_time::{Fraction, SongTime};
use beatwright_ui::colors;
use eframe::egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Sense, StrokeKind, Ui, pos2};

use super::ghosts::{self, Ghost};
use super::notes::{figure, problems};
use super::shapes::HEAD;
use super::{Scene, set};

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
        note: ChartNote,
        grip: f64,
    },
    Lengthen {
        note: ChartNote,
    },
    Select {
        time: f64,
        y: f32,
    },
}

const DRAGGED: Option<eframe::egui::Color32> = Some(colors::TEXT_STRONG);

fn about(scene: &Scene<'_>, command: &str, (beat, lane, depth): Slot) -> Call {
    Call::to(command).with("layer", scene.layer.name).with("beat", beat).with("lane", lane).at("nth", depth)
}

fn select(scene: &Scene<'_>, (beat, lane, depth): Slot, mode: &str) -> Call {
    let call = Call::to("Chart.Select").with("layer", scene.layer.name).with("from", beat).with("until", beat);
    call.with("first_lane", lane).with("last_lane", lane).at("nth", depth).with("mode", mode)
}

fn mark_at<'a>(scene: &Scene<'a>, point: Pos2) -> Option<&'a Mark> {
    let (index, time) = (scene.areas.strip_at(point.y), scene.scale.time(point.x));
    let strip = scene.layer.strips.own.get(index)?;
    let reach_of = |kind| figure(scene, kind, index).reach().max(REACH);
    let widest = (0..scene.layer.kinds().len()).map(Some).map(reach_of).fold(REACH, f32::max);
    let is_on_it = |mark: &&Mark| (scene.scale.x(mark.time) - point.x).abs() <= reach_of(mark.note.kind);
    strip
        .pick(time, scene.scale.seconds(widest))
        .filter(is_on_it)
        .or_else(|| strip.pick(time, scene.scale.seconds(REACH)))
}

fn leftmost(scene: &Scene<'_>) -> Fraction {
    scene.snapped(scene.areas.lanes.left())
}

fn is_at_end(scene: &Scene<'_>, mark: &Mark, point: Pos2) -> bool {
    let [from_head, from_end] = [mark.time, mark.end].map(|time| (scene.scale.x(time) - point.x).abs());
    from_end <= REACH && from_end < from_head && mark.shown_end() == mark.end
}

pub fn handle(ui: &Ui, scene: &Scene<'_>, drag: &mut Option<Drag>) {
    let name = scene.layer.added.map_or("Note lanes of the chart".into(), |_| format!("{} lanes", scene.layer.name));
    let response = super::part(ui, scene.areas.lanes, &name, Sense::CLICK | Sense::DRAG);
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
    if let Some(mark) = mark_at(scene, pointer).filter(|_| response.double_clicked() && scene.layer.added.is_some()) {
        // With fields its cells are at hand already, so what is wanted is to see what it comes to.
        let has_fields = !scene.layer.fields.is_empty();
        scene.sink.send(if has_fields { set("Playhead", mark.note.placed.end()) } else { Call::to("Chart.ShowRow") });
    }
    // Rows may share a beat, so the second click of two would add another.
    drag.take_if(|drag| matches!(drag, Drag::Add { .. }) && response.double_clicked() && scene.layer.added.is_some());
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
    ui.input(|input| input.modifiers.shift || input.modifiers.command) || scene.layer.view.locked().is_some()
}

fn begin(ui: &Ui, scene: &Scene<'_>, point: Pos2) -> Option<Drag> {
    let (selects, time) = (selects(ui, scene), scene.scale.time(point.x));
    let Some(mark) = mark_at(scene, point) else {
        let add = Drag::Add { beat: scene.snapped(point.x), lane: scene.areas.lane_at(point.y) };
        return Some(if selects { Drag::Select { time, y: point.y } } else { add });
    };
    let note = mark.note;
    if selects {
        scene.sink.send(select(scene, note.slot(), "toggle"));
        return None;
    }
    if !scene.is_selected(&note) {
        scene.sink.send(select(scene, note.slot(), ""));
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
            // A click beside a note that is on the nearest line means that note. Rows can share a beat.
            if !has_moved && scene.layer.added.is_none() && scene.layer.note_at((beat, lane, 0)).is_some() {
                return Some(select(scene, (beat, lane, 0), ""));
            }
            let drawn = scene.chart.drawn(scene.layer, placed);
            ghosts::show(ui, scene, drawn.map(Ghost::new), DRAGGED);
            let call = Call::to("Chart.AddNote").with("layer", scene.layer.name).with("beat", beat).with("lane", lane);
            Some(call.with("hold", drawn.map_or(placed, |(placed, _)| placed).length))
        }
        Drag::Move { note, .. } | Drag::Lengthen { note } if !has_moved => Some(select(scene, note.slot(), "")),
        Drag::Lengthen { note } => {
            let placed = Placed { length: length_from(note.placed.beat), ..note.placed };
            if scene.layer.added.is_some() && scene.chart.selected().len() > 1 {
                let by = placed.length.checked_sub(note.placed.length)?;
                let longer = |note: &ChartNote| {
                    let length = note.placed.length.checked_add(by)?.max(Fraction::ZERO);
                    Some(Ghost::of(note, Placed { length, ..note.placed }))
                };
                ghosts::show(ui, scene, scene.chart.selected_from(leftmost(scene)).filter_map(longer), DRAGGED);
                return Some(Call::to("Chart.Lengthen").with("beats", by));
            }
            ghosts::show(ui, scene, [Ghost::of(&note, placed)], DRAGGED);
            Some(about(scene, "Chart.SetHold", note.slot()).with("hold", placed.length))
        }
        Drag::Move { note: ChartNote { placed: note, .. }, grip } => {
            let (slots, head) = (scene.chart.selected(), scene.scale.x(scene.scale.time(pointer.x) - grip));
            let beats = scene.snapped(head).checked_sub(note.beat)?.max(-slots.first()?.0);
            let copies = ui.input(|input| input.modifiers.alt);
            let by = match scene.areas.lane_at(pointer.y) - note.lane {
                by if by == 0 || copies || scene.layer.keeps_lanes() => 0,
                by => {
                    let lanes = || slots.iter().map(|(_, lane, _)| *lane);
                    by.min(scene.layer.lanes.len() as i64 - lanes().max()?).max(1 - lanes().min()?)
                }
            };
            let notes: Vec<_> = scene.chart.selected_from(leftmost(scene).checked_sub(beats)?).collect();
            let selected: Vec<_> = notes.iter().map(|note| note.placed).collect();
            let moved = notes.iter().zip(transform::shift(&selected, beats, by)?);
            ghosts::show(
                ui,
                scene,
                moved.map(|(note, placed)| Ghost::of(note, scene.layer.allowed(note, placed))),
                DRAGGED,
            );
            ui.ctx().set_cursor_icon(if copies { CursorIcon::Copy } else { CursorIcon::Grabbing });
            let call = if copies { Call::to("Chart.Duplicate") } else { Call::to("Chart.Shift").with("lanes", by) };
            ((beats, by) != (Fraction::ZERO, 0)).then(|| call.with("beats", beats))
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
                .with("layer", scene.layer.name)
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
            let (beat, lane) = (scene.snapped(pointer.x), scene.areas.lane_at(pointer.y));
            let landing = scene.chart.drawn(scene.layer, Placed { beat, lane, length: Fraction::ZERO });
            ghosts::show(
                ui,
                scene,
                landing.filter(|_| scene.layer.note_at((beat, lane, 0)).is_none()).map(Ghost::new),
                None,
            );
        }
        return;
    };
    let note = mark.note.placed;
    if response.clicked_by(PointerButton::Secondary) {
        scene.sink.send(about(scene, "Chart.RemoveNote", mark.note.slot()));
    }
    ui.ctx().set_cursor_icon(if is_at_end(scene, mark, pointer) {
        CursorIcon::ResizeHorizontal
    } else {
        CursorIcon::Grab
    });
    let is_note = scene.layer.added.is_none();
    let lasting = if is_note { "held for" } else { "lasting" };
    let hold = if note.length == Fraction::ZERO { String::new() } else { format!(", {lasting} {}", note.length) };
    let kind = scene.layer.kind_of(&mark.note).map_or("", |kind| &kind.name);
    let title = format!("{kind} {}", scene.layer.label_of(mark.note.row));
    let result = match scene.chart.results.get(&(SongTime::from_seconds(mark.time), note.lane)).filter(|_| is_note) {
        Some(Some(error)) => {
            format!("\nLast hit {:.0} ms {}", error.abs().millis(), if error.0 < 0 { "early" } else { "late" })
        }
        Some(None) => "\nLast missed".into(),
        None => String::new(),
    };
    let problem = problems(scene).get(&scene.layer.line_of(mark.note.row)).map(|problem| format!("\n{}", problem.text));
    let (title, problem) = (title.trim(), problem.unwrap_or_default());
    let text = format!("{title}\nBeat {}, at {:.3} s{hold}{result}{problem}", note.beat, mark.time);
    response.clone().on_hover_text_at_pointer(text.trim());
}
