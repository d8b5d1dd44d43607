//! The frame strip: an action's pictures, and under them a bar for each part that goes by frames.

use beatwright_plugin::Color;
use beatwright_plugin::editor::{Sketch, Ui, ink};
use glam::{Vec2, vec2};

use super::stage::{area, dragged, picture};
use super::{Actions, is, part};
use crate::data::{Action, Frames, Name, Record, Slot};
use crate::engine::Bounds;
use crate::look::{HITBOX, HURTBOX};
use crate::moveset::{Move, Moveset};

/// Upwards the canvas counts points of the screen, and sideways it is stretched to the panel's width.
const WIDTH: f32 = 360.0;
const PICTURE_HEIGHT: f32 = 52.0;
const BAR_HEIGHT: f32 = 18.0;
/// The space that the editor leaves around a canvas's area.
const INSETS: f32 = 16.0;

pub fn color_of(group: &str) -> Color {
    match group {
        "hitbox" => HITBOX,
        "hurtbox" => HURTBOX,
        "projectile" | "particles" => ink::WARNING,
        _ => ink::ACCENT,
    }
}

/// Has `visit` see the frames of each part that has a bar, with its group and its name. Things that appear always have
/// one, and others once they are held to some frames.
fn each_bar(action: &mut Action, mut visit: impl FnMut(&'static str, &Name, &mut Frames)) {
    action.fields(&mut |group, slot| {
        let Slot::Group(members) = slot else { return };
        for (name, member) in members.members() {
            member.fields(&mut |_, slot| match slot {
                Slot::Frames(frames) if *frames != Frames::default() || color_of(group.key) != ink::ACCENT => {
                    visit(group.key, &name, frames);
                }
                _ => {}
            });
        }
    });
}

impl Actions {
    fn pictures(&mut self, sketch: &mut Sketch<'_>, shown: &Move, set: &Moveset, showing: u32) {
        let width = WIDTH / shown.count as f32;
        let room = vec2(width, PICTURE_HEIGHT);
        if let Some(pointer) = sketch.pointer() {
            self.frame = Some(((pointer.at.x / width).ceil() as u32).clamp(1, shown.count));
        }
        for frame in 1..=shown.count {
            let slot = Bounds::around(room * vec2(frame as f32 - 0.5, 0.5), room - vec2(2.0, 0.0).min(room / 4.0));
            sketch
                .rectangle(area(slot), if frame == showing { ink::ACCENT.faded(0.3) } else { ink::RAISED })
                .rounded(3.0);
            if let Some(strip) = &shown.strip {
                picture(sketch, strip, frame, slot, &set.sheet).shaped(set.sheet.size.x / set.sheet.size.y);
            }
            if width >= 16.0 {
                let number = sketch.label(vec2(slot.min.x, slot.max.y).into(), &frame.to_string(), ink::FAINT);
                number.stroke(10.0).starting_there().nudged(vec2(3.0, -7.0).into());
            }
        }
    }

    fn bar(&mut self, sketch: &mut Sketch<'_>, group: &str, name: &str, frames: &mut Frames, row: f32, count: u32) {
        let (width, y, label) = (WIDTH / count as f32, -(row + 0.65) * BAR_HEIGHT, format!("{group}.{name}"));
        let (first, last) = (frames.first.min(count), frames.last.unwrap_or(count).min(count));
        let [start, end] = [first - 1, last].map(|edge| vec2(edge as f32 * width, y));
        let bounds = Bounds { min: start, max: end }.grown(vec2(-1.0, BAR_HEIGHT / 2.0 - 1.5));
        let is_selected = is(&self.part, group, name);
        sketch.rectangle(area(bounds), color_of(group).faded(if is_selected { 0.55 } else { 0.28 })).rounded(3.0);
        // A label that might not fit its bar stands beside it, where there is more room.
        match (bounds.size().x < WIDTH / 3.0, start.x > WIDTH - end.x) {
            (true, true) => sketch.label((start - vec2(8.0, 0.0)).into(), &label, ink::TEXT).ending_there(),
            (true, false) => sketch.label((end + vec2(8.0, 0.0)).into(), &label, ink::TEXT).starting_there(),
            (false, _) => sketch.label(bounds.center().into(), &label, ink::TEXT).within(bounds.size().x),
        }
        .stroke(11.0);
        let (is_touched, moved) = dragged(sketch, &label, bounds.center(), Some(bounds.size()));
        if is_touched {
            (self.part, self.frame) = (part(group, name), Some(first));
        }
        let edge = |to: Vec2| (to.x / width).round().max(0.0) as u32;
        let mut span = moved.map(|to| {
            let first = (edge(to - bounds.center() + start) + 1).min(count - (last - first));
            (first, first + last - frames.first.min(count))
        });
        if is_selected {
            span = dragged(sketch, &format!("{label} first"), start, None)
                .1
                .map(|to| ((edge(to) + 1).min(last), last))
                .or(span);
            span = dragged(sketch, &format!("{label} last"), end, None)
                .1
                .map(|to| (first, edge(to).clamp(first, count)))
                .or(span);
        }
        if let Some((first, last)) = span.filter(|span| *span != (first, last)) {
            *frames = Frames { first, last: Some(last).filter(|&last| last < count || frames.last.is_some()) };
            self.frame = Some(first);
        }
    }

    pub(super) fn strip(&mut self, ui: &mut Ui<'_>, shown: &Move, action: &mut Action, set: &Moveset, showing: u32) {
        let mut rows = 0.0;
        each_bar(action, |_, _, _| rows += 1.0);
        let whole = Bounds { min: vec2(0.0, -(rows + 0.15) * BAR_HEIGHT), max: vec2(WIDTH, PICTURE_HEIGHT) };
        ui.canvas("Frames", whole.size().y + INSETS, area(whole), |sketch| {
            self.pictures(sketch, shown, set, showing);
            let mut row = 0.0;
            each_bar(action, |group, name, frames| {
                self.bar(sketch, group, name, frames, row, shown.count);
                row += 1.0;
            });
        });
    }
}
