//! Showing an actor, and what it has thrown.

use beatwright_plugin::{Canvas, Color, DrawItem, ImageEffects, Shape, TRIM, Transform};
use glam::Vec2;

use super::{Actor, Stance};
use crate::engine::{Bounds, Flyer, STEP_SECONDS};
use crate::look::{HITBOX, HURTBOX, Look, picture_of};
use crate::moveset::{Moveset, Strip};

/// A frame of a sprite, mirrored if the width of `size` is negative.
fn frame_item(strip: &Strip, frame: u32, center: Vec2, size: Vec2, set: &Moveset, canvas: &Canvas<'_>) -> DrawItem {
    let [mut start, mut end] =
        strip.region(strip.cell(frame), || canvas.image_size(&strip.image).ok()?.map(Vec2::from));
    if (size.x < 0.0) != set.sheet.faces_left {
        std::mem::swap(&mut start.x, &mut end.x);
    }
    let item = DrawItem::new(Shape::IMAGE, center.into(), size.abs().into(), Color::WHITE);
    DrawItem { region: [start.into(), end.into()], pixelated: set.sheet.pixel_art, ..item }
}

impl Actor {
    pub(super) fn draw_all(&self, set: &Moveset, canvas: &mut Canvas<'_>) {
        // Displays are faster than steps, so the picture catches up with a step's move over the step that follows.
        let (stepped, moved) = self.last_move;
        let behind = (1.0 - (canvas.now() - stepped).seconds() as f32 / STEP_SECONDS).clamp(0.0, 1.0);
        if behind > 0.0 && moved != Default::default() {
            let was = Vec2::from(canvas.standing().transform.origin) - Vec2::from(moved) * behind;
            let lag = Some(canvas.local_from_world(was.into())).filter(|lag| Vec2::from(*lag).is_finite());
            canvas.adjust(Transform::moving(lag.unwrap_or_default()));
        }
        canvas.order = self.order;
        let stance = Stance::within_entity(set, &self.body);
        self.draw_figure(set, stance, canvas);
        self.flyers.iter().for_each(|flyer| draw_flyer(flyer, behind, set, canvas));
        if self.shows_boxes || canvas.times().previewing || canvas.shows_guides() {
            self.draw_boxes(set, stance, canvas);
        }
    }

    fn draw_figure(&self, set: &Moveset, stance: Stance, canvas: &mut Canvas<'_>) {
        let action = self.current(set);
        let look = Look::of(action, self.frame, self.performance.progress(action));
        let Some(strip) = action.strip.as_ref().filter(|strip| !strip.image.is_empty()) else {
            canvas.rectangle(Default::default(), set.sheet.body.into(), 0.1, look.tint);
            return;
        };
        let picture = picture_of(&set.sheet);
        let (center, size) = (stance.feet + picture.center() * stance.scale, picture.size() * stance.scale);
        let item = DrawItem { color: look.tint, ..frame_item(strip, self.frame, center, size, set, canvas) };
        canvas.image_with(&strip.image, item, &ImageEffects { time: self.performance.seconds(), ..look.effects });
    }

    fn draw_boxes(&self, set: &Moveset, stance: Stance, canvas: &mut Canvas<'_>) {
        canvas.part = TRIM;
        let hitboxes = self.performance.hitboxes(self.current(set), self.body.facts(self.steering));
        let hitboxes = hitboxes.map(|hitbox| (stance.bounds(hitbox.spawn.offset, hitbox.size), HITBOX));
        let hurtboxes = self.hurtboxes(set, stance).map(|bounds| (bounds, HURTBOX));
        hurtboxes.chain(hitboxes).for_each(|(bounds, color): (Bounds, Color)| {
            canvas.rectangle(bounds.center().into(), bounds.size().into(), 0.0, color).outline = 0.025;
        });
    }
}

fn draw_flyer(flyer: &Flyer, behind: f32, set: &Moveset, canvas: &mut Canvas<'_>) {
    let Some(flight) = flyer.flight(set) else { return };
    let behind = if flyer.age == 0 { 0.0 } else { behind };
    let (center, size) = (flyer.position - flyer.velocity * STEP_SECONDS * behind, flight.size * flyer.scale);
    let color = flight.color.unwrap_or_default();
    match set.strip(&flight.sprite) {
        Some(strip) => {
            let item = frame_item(strip, flyer.frame(flight, strip.count()), center, size, set, canvas);
            canvas.image_with(&strip.image, DrawItem { color, in_world: true, ..item }, &ImageEffects::default());
        }
        None => {
            let left = if flyer.is_projectile { 1.0 } else { 1.0 - flyer.age as f32 / flight.life as f32 };
            canvas.shape(Shape::ELLIPSE, center.into(), (size.abs() * left).into(), color, "").in_world = true;
        }
    }
}
