//! Sparks.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Canvas, Color, Shape, vec2};
use serde::{Deserialize, Serialize};

use crate::level::{Level, Role, Spot};
use crate::rules::Event;

const SPARK_SECONDS: f32 = 0.35;

/// A burst of light where something was struck, taken or opened.
#[derive(Serialize, Deserialize)]
pub struct Spark(Spot, Color, GameTime);

impl Spark {
    pub fn of(event: Event, level: &Level, now: GameTime) -> Option<Self> {
        match event {
            Event::Struck(spot) => Some(Self(spot, Color::WHITE, now)),
            Event::Met(spot, kind) | Event::Defeated(spot, kind) => {
                let kind = Some(&level.kinds[kind]).filter(|kind| !matches!(kind.role, Role::Floor | Role::Start))?;
                Some(Self(spot, kind.color.unwrap_or_default(), now))
            }
            _ => None,
        }
    }

    fn age(&self, now: GameTime) -> f32 {
        ((now - self.2).seconds() as f32 / SPARK_SECONDS).max(0.0)
    }

    pub fn is_alight(&self, now: GameTime) -> bool {
        self.age(now) < 1.0
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let (Self(spot, color, _), age) = (self, self.age(canvas.now()).min(1.0));
        let size = 0.7 + age.sqrt();
        let star = canvas.shape(Shape::POLYGON, spot.center(), vec2(size, size), color.faded((1.0 - age).powi(2)), "");
        (star.points, star.dent, star.additive) = (8, 0.4, true);
        let ring = canvas.circle(spot.center(), size * 1.1, color.faded(1.0 - age));
        (ring.outline, ring.additive) = (0.05, true);
    }
}
