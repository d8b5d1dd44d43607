//! Where a particle is at any age, and what it looks like there.

use beatwright_plugin::{Canvas, Color, Gradient, Shape, Transform, Vec2, vec2};

use super::{Particles, Puff, Speck};

/// A streak is as long as the way that it covers in this many seconds.
const STREAK_SECONDS: f32 = 0.06;

/// One particle's random numbers, by SplitMix64. It is spelled out so that no library's update changes a game's look.
struct Dice(u64);

impl Dice {
    /// From 0 up to 1.
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    /// From -0.5 up to 0.5.
    fn centred(&mut self) -> f32 {
        self.roll() - 0.5
    }
}

impl Particles {
    /// How far it has gone along one axis and how fast it is going, from its speed at the start and the pull on it.
    fn travel(&self, speed: f32, pull: f32, age: f32) -> (f32, f32) {
        if self.drag < 0.01 {
            return (speed * age + pull * age * age / 2.0, speed + pull * age);
        }
        let (last_speed, lost) = (pull / self.drag, -libm::expm1f(-self.drag * age));
        (last_speed * age + (speed - last_speed) * lost / self.drag, speed + (last_speed - speed) * lost)
    }

    pub(super) fn draw_puff(&self, puff: &Puff, now: f64, canvas: &mut Canvas<'_>) {
        let age = (now - puff.born) as f32;
        let start = if self.trail { canvas.local_from_world(puff.origin) } else { Vec2::default() };
        let pattern = canvas.entity().0 ^ (self.seed as u64).rotate_left(32);
        for number in puff.first..puff.first + u64::from(puff.count) {
            let mut dice = Dice(pattern ^ number.wrapping_mul(0xd1b5_4a32_d192_ed03));
            let [lifetime, speed, size] =
                [self.lifetime, self.speed, self.size].map(|most| most * (1.0 - self.variety * dice.roll()));
            let life = age / lifetime;
            if life >= 1.0 {
                continue;
            }
            let (sine, cosine) = libm::sincosf((self.direction + self.spread * dice.centred()).to_radians());
            let (x, speed_x) = self.travel(speed * cosine, self.gravity.x, age);
            let (y, speed_y) = self.travel(speed * sine, self.gravity.y, age);
            let place = vec2(start.x + self.area.x * dice.centred() + x, start.y + self.area.y * dice.centred() + y);
            let ramp = |part: f32, length: f32| if part < length { part / length } else { 1.0 };
            let color = self.colors.get((dice.roll() * self.colors.len() as f32) as usize).unwrap_or(&Color::WHITE);
            let color = color.faded(ramp(life, self.fade_in) * ramp(1.0 - life, self.fade_out));
            let size = size * (1.0 + (self.end_scale - 1.0) * life);
            let turned = self.spin * 2.0 * dice.centred() * (age + 1.0);
            self.draw_one(place, size, turned, vec2(speed_x, speed_y), color, canvas);
        }
    }

    fn draw_one(&self, place: Vec2, width: f32, turned: f32, velocity: Vec2, color: Color, canvas: &mut Canvas<'_>) {
        let (square, unscaled) = (vec2(width, width), vec2(1.0, 1.0));
        let (shape, size, turned) = match (self.pixels, self.form) {
            (Some(pixels), _) => (Shape::IMAGE, vec2(width, width * pixels.y / pixels.x), turned),
            (None, _) if !self.image.is_empty() => return,
            (None, Speck::Glow | Speck::Circle) => (Shape::ELLIPSE, square, 0.0),
            (None, Speck::Square) => (Shape::RECTANGLE, square, turned),
            (None, Speck::Star) => (Shape::POLYGON, square, turned),
            (None, Speck::Streak) => {
                let length = width + libm::hypotf(velocity.x, velocity.y) * STREAK_SECONDS;
                (Shape::RECTANGLE, vec2(length, width), libm::atan2f(velocity.y, velocity.x).to_degrees())
            }
        };
        let item = canvas.shape(shape, place, size, color, &self.image);
        (item.transform, item.additive) = (Transform::new(place, turned, unscaled), self.additive);
        match self.form {
            Speck::Glow => (item.gradient, item.end_color) = (Gradient::OUTWARDS, color.faded(0.0)),
            Speck::Streak => {
                (item.gradient, item.color) = (Gradient::RIGHTWARDS, color.faded(f32::from(self.pixels.is_some())))
            }
            Speck::Star => (item.points, item.dent) = (4, 0.35),
            Speck::Circle | Speck::Square => {}
        }
    }
}
