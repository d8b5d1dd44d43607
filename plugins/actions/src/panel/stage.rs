//! The figure in the preview, with boxes to drag over it.

use std::f32::consts::TAU;

use beatwright_plugin::Color;
use beatwright_plugin::editor::{Area, Mark, Sketch, Ui, ink};
use glam::{Vec2, vec2};

use super::preview::Preview;
use super::{Actions, is, part};
use crate::data::{Action, Frames, Hint, Sheet};
use crate::engine::Bounds;
use crate::look::{HITBOX, HURTBOX, Look, picture_of};
use crate::moveset::{Move, Moveset, Strip};

/// Dragged values are whole multiples of one part in this.
const PARTS_OF_A_UNIT: f32 = 20.0;

pub fn area(Bounds { min, max }: Bounds) -> Area {
    Area::between(min.into(), max.into())
}

pub fn snapped(point: Vec2, parts: f32, Hint { limits: [least, most], .. }: Hint) -> Vec2 {
    ((point * parts).round() / parts).clamp(Vec2::splat(least), Vec2::splat(most))
}

/// Where the user has taken a handle, if anywhere else. With a size it has no knob, and is taken anywhere within that.
pub fn dragged(sketch: &mut Sketch<'_>, label: &str, at: Vec2, covers: Option<Vec2>) -> (bool, Option<Vec2>) {
    let mut point = at.into();
    let grip = sketch.handle(label, &mut point);
    let is_touched = covers.into_iter().fold(grip, |grip, size| grip.covering(size.into())).moved();
    (is_touched, Some(Vec2::from(point)).filter(|&point| point != at))
}

/// Draws a frame of a sprite looking right.
pub fn picture<'a>(sketch: &'a mut Sketch<'_>, strip: &Strip, frame: u32, at: Bounds, sheet: &Sheet) -> &'a mut Mark {
    let [mut start, mut end] = strip.region(strip.cell(frame), || sketch.image_size(&strip.image).map(Vec2::from));
    if sheet.faces_left {
        std::mem::swap(&mut start.x, &mut end.x);
    }
    sketch.image(area(at), &strip.image).cropped(start.into(), end.into())
}

/// With its tint, its flash and its outline, which is its shape shifted in each direction.
fn figure(sketch: &mut Sketch<'_>, strip: &Strip, frame: u32, sheet: &Sheet, Look { tint, effects }: &Look<'_>) {
    const DIRECTIONS: u8 = 12;
    let cell = picture_of(sheet);
    for turn in (0..DIRECTIONS).filter(|_| effects.outline_width > 0.0) {
        let shift = Vec2::from_angle(TAU * f32::from(turn) / f32::from(DIRECTIONS)) * effects.outline_width;
        picture(sketch, strip, frame, cell.moved(shift), sheet).silhouette(effects.outline);
    }
    picture(sketch, strip, frame, cell, sheet).color = *tint;
    picture(sketch, strip, frame, cell, sheet).silhouette(effects.flash);
}

/// The floor goes by under the figure, which stays in the middle.
fn floor(sketch: &mut Sketch<'_>, preview: &Preview) {
    const REACH: i16 = 12;
    let (level, reach) = (-preview.feet.y, f32::from(REACH));
    sketch.line(&[vec2(-reach, level).into(), vec2(reach, level).into()], ink::FAINT).stroke(1.0);
    for x in (-REACH..=REACH).map(|unit| f32::from(unit) - preview.feet.x.rem_euclid(1.0)) {
        sketch.line(&[vec2(x, level).into(), vec2(x - 0.1, level - 0.1).into()], ink::FAINT).stroke(1.0);
    }
}

fn flyers(sketch: &mut Sketch<'_>, set: &Moveset, preview: &Preview) {
    for (flyer, flight) in preview.flyers.iter().filter_map(|flyer| Some((flyer, flyer.flight(set)?))) {
        let (bounds, color) =
            (Bounds::around(flyer.position - preview.feet, flight.size), flight.color.unwrap_or_default());
        match set.strip(&flight.sprite) {
            Some(strip) => picture(sketch, strip, flyer.frame(flight, strip.count()), bounds, &set.sheet).color = color,
            None => _ = sketch.ellipse(area(bounds), color),
        }
    }
}

/// A part that has a place on the figure.
struct Placed<'a> {
    group: &'static str,
    name: &'a str,
    frames: Frames,
    offset: &'a mut Vec2,
    size: &'a mut Vec2,
    color: Color,
}

fn placed_parts(action: &mut Action) -> Vec<Placed<'_>> {
    let mut all = Vec::new();
    for each in &mut action.hurtbox {
        let (name, record) = (&*each.name, &mut each.record);
        let (frames, offset, size) = (record.frames, &mut record.offset, &mut record.size);
        all.push(Placed { group: "hurtbox", name, frames, offset, size, color: HURTBOX });
    }
    let hitboxes =
        action.hitbox.iter_mut().map(|each| ("hitbox", &each.name, &mut each.record.spawn, &mut each.record.size));
    let projectiles = action.projectile.iter_mut();
    let projectiles =
        projectiles.map(|each| ("projectile", &each.name, &mut each.record.spawn, &mut each.record.flight.size));
    let particles = action.particles.iter_mut();
    let particles =
        particles.map(|each| ("particles", &each.name, &mut each.record.spawn, &mut each.record.flight.size));
    for (group, name, spawn, size) in particles.chain(projectiles).chain(hitboxes) {
        let color = super::strip::color_of(group);
        all.push(Placed { group, name, frames: spawn.frames, offset: &mut spawn.offset, size, color });
    }
    all
}

impl Actions {
    fn drag_part(&mut self, sketch: &mut Sketch<'_>, placed: &mut Placed<'_>, frame: u32) {
        let Placed { group, name, frames, offset, size, color } = placed;
        let (is_selected, is_showing) = (is(&self.part, group, name), frames.contains(frame));
        let is_a_box = [HITBOX, HURTBOX].contains(color);
        if !(is_selected || is_showing && is_a_box) {
            return;
        }
        let (bounds, label) = (Bounds::around(**offset, **size), format!("{group}.{name}"));
        sketch.rectangle(area(bounds), color.faded(if is_showing && is_a_box { 0.16 } else { 0.0 }));
        sketch.rectangle(area(bounds), color.faded(if is_showing { 1.0 } else { 0.4 })).stroke(1.5);
        let (is_touched, moved) = dragged(sketch, &label, **offset, Some(**size));
        if is_touched {
            (self.part, self.frame) = (part(group, name), Some(frame));
        }
        **offset = moved.map_or(**offset, |to| snapped(to, PARTS_OF_A_UNIT, Hint::ANY));
        let corners = [("top right", bounds.max, bounds.min), ("bottom left", bounds.min, bounds.max)];
        for (corner, at, opposite) in corners.into_iter().filter(|_| is_selected) {
            if let (_, Some(to)) = dragged(sketch, &format!("{label} {corner}"), at, None) {
                let way = (at - opposite).signum();
                **size =
                    snapped((to - opposite) * way, PARTS_OF_A_UNIT, Hint::SIZE).max(Vec2::splat(1.0 / PARTS_OF_A_UNIT));
                **offset = snapped(opposite + **size * way / 2.0, 1000.0, Hint::ANY);
            }
        }
    }

    pub(super) fn stage(
        &mut self,
        ui: &mut Ui<'_>,
        shown: &Move,
        action: &mut Action,
        set: &Moveset,
        preview: &Preview,
    ) {
        let (cell, body) = (picture_of(&set.sheet), Bounds::around(vec2(0.0, set.sheet.body.y / 2.0), set.sheet.body));
        ui.canvas("Preview", 0.0, area(cell.grown(cell.size() * 0.04)), |sketch| {
            sketch.keep_shape();
            if preview.is_over_ground {
                floor(sketch, preview);
            }
            sketch.rectangle(area(body), ink::GRID).stroke(1.0);
            if let Some(strip) = &shown.strip {
                figure(sketch, strip, preview.frame, &set.sheet, &Look::of(shown, preview.frame, preview.progress));
            }
            flyers(sketch, set, preview);
            let mut all = placed_parts(action);
            // The selected one lies over the others, so that it can always be taken.
            all.sort_by_key(|placed| is(&self.part, placed.group, placed.name));
            all.iter_mut().for_each(|placed| self.drag_part(sketch, placed, preview.frame));
        });
    }
}
