//! Drawing the part of the level that is in view.

use std::ops::RangeInclusive;

use beatwright_plugin::{Canvas, Color, Gradient, TRIM, vec2};
use glam::Vec2;

use super::BeatGrid;
use super::figures::Pen;
use crate::level::{Kind, Level, Role, Spot};
use crate::rules::Enemy;

/// A level of up to so many tiles is drawn whole, so that it is all there however level events move it.
const MOST_DRAWN_WHOLE: usize = 1200;
/// With more than this in view a tile is a few pixels, and gets one colour.
const MOST_IN_DETAIL: usize = 5000;
/// An enemy's hop lasts this many seconds, with the beat in its middle.
const HOP_SECONDS: f32 = 0.14;
const PULSE_SECONDS: f32 = 0.3;
const MOST_PIPS: u32 = 8;

/// Where the picture stands in the turn.
#[derive(Clone, Copy, Default)]
struct Moment {
    /// How far the enemies are through their hop, from 0 to 1.
    hop: f32,
    /// 1 on a beat, dying away to 0.
    pulse: f32,
    /// The number of the last beat.
    beat: i64,
}

/// The columns and the rows to draw.
struct View(RangeInclusive<i32>, RangeInclusive<i32>);

impl View {
    fn of(level: &Level, canvas: &Canvas<'_>) -> Self {
        let bounds = level.bounds;
        let mut least = glam::ivec2(bounds.corner.x + 1, bounds.corner.y + 1);
        let mut most = least + glam::ivec2(bounds.width - 3, bounds.height - 3);
        // The Scene view may be looking anywhere.
        if bounds.area() > MOST_DRAWN_WHOLE && !canvas.times().previewing {
            let (half, tiles_from_view) = (
                Vec2::from(canvas.view_size()) / 2.0,
                canvas.standing().transform.inverse() * canvas.world_from_view(),
            );
            let corners = [half, -half, half.with_x(-half.x), half.with_y(-half.y)];
            let corners = corners.map(|corner| Vec2::from(tiles_from_view.apply(corner.into())));
            least = least.max((corners.into_iter().fold(Vec2::MAX, Vec2::min) - 3.0).as_ivec2());
            most = most.min((corners.into_iter().fold(Vec2::MIN, Vec2::max) + 3.0).as_ivec2());
        }
        Self(least.x..=most.x, least.y..=most.y)
    }

    fn contains(&self, spot: Spot) -> bool {
        self.0.contains(&spot.x) && self.1.contains(&spot.y)
    }

    /// From the top, so that what is tall stands in front of what is behind it.
    fn spots(&self) -> impl Iterator<Item = Spot> {
        self.1.clone().rev().flat_map(|y| self.0.clone().map(move |x| Spot::new(x, y)))
    }
}

impl BeatGrid {
    pub(super) fn draw_level(&self, canvas: &mut Canvas<'_>) {
        let (view, moment, level) = (View::of(&self.loaded.level, canvas), self.moment(canvas), &self.loaded.level);
        canvas.order = self.order;
        if view.0.clone().count() * view.1.clone().count() > MOST_IN_DETAIL {
            return self.draw_from_afar(&view, moment, canvas);
        }
        let tiles = || view.spots().filter_map(|spot| Some((spot, level.kind_index(spot)?)));
        for (spot, kind) in tiles() {
            // The ID of a tile with a thing on it is the thing's.
            let part = Some(spot).filter(|_| level.kinds[kind].role == Role::Floor);
            self.as_part(part, canvas, |canvas| {
                self.draw_ground(spot, kind, moment, canvas);
                spot.center().into()
            });
        }
        for (spot, index) in tiles().filter(|(spot, _)| !self.board.cleared.contains(spot)) {
            let (kind, at) = (&level.kinds[index], Vec2::from(spot.center()));
            let swell = if matches!(kind.role, Role::Pickup | Role::Goal) { 0.12 * moment.pulse } else { 0.0 };
            if !matches!(kind.role, Role::Floor | Role::Enemy) {
                self.as_part(Some(spot), canvas, |canvas| {
                    self.draw_thing(spot, index, false, &mut Pen { canvas, at, scale: Vec2::splat(1.0 + swell) });
                    at
                });
            }
        }
        for fixtures in [true, false] {
            for (enemy, spawn) in
                self.board.enemies.iter().zip(&level.spawns).filter(|(enemy, _)| view.contains(enemy.at))
            {
                if level.is_fixture(spawn) == fixtures && enemy.is_alive(level.kind_of(spawn)) {
                    let next = enemy.after(level.route_of(spawn).step(enemy.steps), &self.loaded.terrain).0;
                    self.as_part(Some(enemy.home), canvas, |canvas| {
                        self.draw_enemy(enemy, next, fixtures, moment, canvas);
                        enemy.place(moment.hop)
                    });
                }
            }
        }
        self.sparks.iter().for_each(|spark| spark.draw(canvas));
    }

    /// Draws what was painted on a tile so that level events can restyle it, if it has an ID. `draw` gives its middle.
    fn as_part(&self, painted_on: Option<Spot>, canvas: &mut Canvas<'_>, draw: impl FnOnce(&mut Canvas<'_>) -> Vec2) {
        canvas.part = painted_on.and_then(|spot| self.loaded.level.parts.get(&spot)).copied().unwrap_or(0);
        let middle = draw(canvas);
        if canvas.part != 0 {
            // A part turns and grows about its last item.
            canvas.rectangle(middle.into(), vec2(0.0, 0.0), 0.0, Color([0; 4]));
        }
        canvas.part = 0;
    }

    fn moment(&self, canvas: &Canvas<'_>) -> Moment {
        let is_moving = self.has_focus || canvas.music().is_paused();
        let Some(run) = self.run.as_ref().filter(|_| is_moving) else { return Moment::default() };
        let Some(turn) = run.turn(&self.loaded.schedule) else { return Moment::default() };
        let shown = canvas.clock(&self.loaded.tempo.map).shown(canvas.now()).position();
        let last =
            if shown >= turn.beat { Some(turn) } else { self.loaded.schedule.turn(turn.index - 1, run.has_looped) };
        let pulse = last.map_or(0.0, |last| 1.0 - (shown - last.beat).seconds() as f32 / PULSE_SECONDS);
        Moment {
            hop: ((shown - turn.beat).seconds() as f32 / HOP_SECONDS + 0.5).clamp(0.0, 1.0),
            pulse: pulse.clamp(0.0, 1.0).powi(2),
            beat: last.map_or(0, |last| last.index),
        }
    }

    fn color_of(&self, kind: &Kind) -> Color {
        kind.color.unwrap_or(if kind.role == Role::Wall { self.wall_color } else { self.floor_color })
    }

    fn draw_ground(&self, spot: Spot, index: usize, moment: Moment, canvas: &mut Canvas<'_>) {
        let kinds = &self.loaded.level.kinds;
        let index = match kinds[index].role {
            Role::Wall => return,
            Role::Floor => index,
            _ => 0,
        };
        let checker = i64::from(spot.x + spot.y);
        let light =
            moment.beat.checked_rem_euclid(self.light_colors.len() as i64).map(|at| self.light_colors[at as usize]);
        let glow = (0.04 + 0.04 * self.score.multiplier.min(4) as f32) * (0.35 + 0.65 * moment.pulse);
        let light = light.filter(|_| self.run.is_some() && (checker + moment.beat) % 2 == 0);
        if let Some(pixels) = self.loaded.images[index] {
            Pen { canvas, at: spot.center().into(), scale: Vec2::ONE }.image(&kinds[index].image, pixels);
            light.into_iter().for_each(|light| {
                canvas.rectangle(spot.center(), vec2(1.0, 1.0), 0.0, light.faded(glow)).additive = true
            });
        } else {
            let plain = self.color_of(&kinds[index]).mixed(Color::WHITE, if checker % 2 == 0 { 0.0 } else { 0.03 });
            let color = light.map_or(plain, |light| plain.mixed(light, glow));
            let tile = canvas.rectangle(spot.center(), vec2(0.96, 0.96), 0.08, color);
            (tile.end_color, tile.gradient) = (color.mixed(Color::WHITE, 0.025), Gradient::UPWARDS);
        }
    }

    fn draw_thing(&self, spot: Spot, index: usize, is_fixture: bool, pen: &mut Pen<'_, '_>) {
        let (level, kind) = (&self.loaded.level, &self.loaded.level.kinds[index]);
        if kind.role == Role::Wall {
            let below = level.kind_at(Spot::new(spot.x, spot.y - 1));
            pen.wall(self.color_of(kind), below.is_none_or(|below| below.role != Role::Wall));
        }
        match self.loaded.images[index] {
            Some(pixels) => pen.image(&kind.image, pixels),
            None => pen.thing(kind, self.color_of(kind), is_fixture),
        }
    }

    /// `next` is where its pattern takes it on the beat after this one.
    fn draw_enemy(&self, enemy: &Enemy, next: Spot, is_fixture: bool, moment: Moment, canvas: &mut Canvas<'_>) {
        let Some(index) = self.loaded.level.kind_index(enemy.home) else { return };
        let (kind, [from, to, next]) =
            (&self.loaded.level.kinds[index], [enemy.from, enemy.at, next].map(|spot| Vec2::from(spot.center())));
        let has_hopped = moment.hop >= 1.0 || self.run.is_none();
        let (ground, intent) = (enemy.place(moment.hop), if has_hopped { next - to } else { to - from });
        let mut pen = Pen { canvas, at: ground, scale: Vec2::ONE };
        if !is_fixture {
            pen.shadow();
            if self.shows_intent && intent != Vec2::ZERO && (has_hopped || moment.hop == 0.0) {
                pen.arrow(intent, self.color_of(kind).faded(0.85));
            }
            let lift = if from == to { 0.0 } else { 1.2 * moment.hop * (1.0 - moment.hop) };
            let facing = [intent.x, to.x - from.x, self.player_tile.x - to.x].into_iter().find(|x| *x != 0.0);
            pen.scale = Vec2::new((1.0 + 0.1 * moment.pulse).copysign(facing.unwrap_or(1.0)), 1.0 - 0.1 * moment.pulse);
            pen.at.y += lift - 0.04 * moment.pulse;
        }
        self.draw_thing(enemy.home, index, is_fixture, &mut pen);
        if kind.health > 1 {
            pen.scale = Vec2::ONE;
            let all = kind.health.min(MOST_PIPS);
            pen.pips((u64::from(kind.health - enemy.wounds) * u64::from(all)).div_ceil(kind.health.into()) as u32, all);
        }
    }

    /// Each run of like tiles in a row is one rectangle, and the floor under a whole row is one. A tile that level events
    /// can restyle is a run of its own.
    fn draw_from_afar(&self, view: &View, moment: Moment, canvas: &mut Canvas<'_>) {
        let level = &self.loaded.level;
        let shows_events = !canvas.times().previewing || canvas.is_scrubbed();
        let part_at = |spot| if shows_events { level.parts.get(&spot).copied().unwrap_or(0) } else { 0 };
        // Nothing is under such a floor or wall, as from near by, so that fading it leaves a gap.
        let stands_alone =
            |spot, kind: usize| matches!(level.kinds[kind].role, Role::Floor | Role::Wall) && part_at(spot) != 0;
        let floor = |spot| level.kind_index(spot).filter(|kind| !stands_alone(spot, *kind)).map(|_| (0_usize, 0_u32));
        let over_it = |spot| {
            let is_shown =
                |kind: &usize| (*kind != 0 || stands_alone(spot, 0)) && level.kinds[*kind].role != Role::Enemy;
            let kind = level.kind_index(spot).filter(is_shown).filter(|_| !self.board.cleared.contains(&spot))?;
            Some((kind, part_at(spot)))
        };
        let mut row = Vec::new();
        for layer in [&floor as &dyn Fn(Spot) -> Option<(usize, u32)>, &over_it] {
            for y in view.1.clone() {
                row.clear();
                row.extend(view.0.clone().map(|x| layer(Spot::new(x, y))));
                let mut x = *view.0.start() as f32 - 0.5;
                for run in row.chunk_by(|one, next| one == next) {
                    let length = run.len() as f32;
                    if let Some((kind, part)) = run[0] {
                        let color = self.color_of(&level.kinds[kind]);
                        canvas.rectangle(vec2(x + length / 2.0, y as f32), vec2(length, 1.0), 0.0, color).part = part;
                    }
                    x += length;
                }
            }
        }
        for (enemy, kind) in self.board.living(level).filter(|(enemy, _)| view.contains(enemy.at)) {
            let part = Some(part_at(enemy.home)).filter(|part| *part != 0).unwrap_or(TRIM);
            canvas.rectangle(enemy.place(moment.hop).into(), vec2(0.7, 0.7), 0.0, self.color_of(kind)).part = part;
        }
    }
}
