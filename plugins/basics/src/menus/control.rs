//! What buttons and sliders have in common: their place on a panel, the pointer, and their frame.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Canvas, Color, Context, InputKind, Scope, Value, Vec2};
use serde::{Deserialize, Serialize};

use super::{lineage, panel_of, says};

pub const SURFACE: Color = Color::hex(0x262a40);
pub const ACCENT: Color = Color::hex(0x8b6dff);

/// Whether a control shows. Anything above it can put it away with an output named `Hides Controls`.
pub fn is_shown(scope: &Scope<'_>) -> bool {
    scope.standing().shown
        && !lineage(scope, scope.entity()).any(|above| says(scope, above, "Hides Controls") == Some(true))
}

/// What the pointer that holds a control did.
pub struct Stroke {
    pub time: GameTime,
    /// In the control's own coordinates.
    pub point: Vec2,
    /// Whether it was let go over the control.
    pub is_click: bool,
}

/// The mouse and the fingers, as one control sees them.
#[derive(Default, Serialize, Deserialize)]
pub struct Pointers {
    hovered: bool,
    /// The one that went down on it. Others leave it alone meanwhile, and are free to work other controls.
    holder: Option<u64>,
}

impl Pointers {
    /// Follows this step's pointers over a control of some size.
    pub fn follow(&mut self, size: Vec2, usable: bool, game: &Context<'_>) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        if !usable || !game.standing().listening {
            *self = Self::default();
            return strokes;
        }
        for event in game.inputs().filter(|event| event.action.is_empty()) {
            let (panel, point) = (panel_of(game, game.entity()), game.local_from_world(event.position));
            let is_over = point.x.abs() <= size.x / 2.0 && point.y.abs() <= size.y / 2.0;
            let is_release = event.kind == InputKind::POINTER_UP;
            // A finger that lifts is nowhere, so only moving hovers.
            self.hovered = is_over && event.kind == InputKind::POINTER_MOVE;
            let settled = says(game, panel, "Is Settled");
            if is_over && !is_release && settled == Some(true) {
                game.call(panel, "Select", &game.entity().into());
            }
            if is_over && event.kind == InputKind::POINTER_DOWN && settled != Some(false) {
                self.holder.get_or_insert(event.source);
            }
            if self.holder == Some(event.source) {
                strokes.push(Stroke { time: event.time, point, is_click: is_release && is_over });
                self.holder = self.holder.filter(|_| !is_release);
            }
        }
        strokes
    }

    pub fn is_held(&self) -> bool {
        self.holder.is_some()
    }

    /// Whether to draw the control as the one in hand: its panel's selection or, outside a panel, under the pointer.
    pub fn is_lit(&self, scope: &Scope<'_>) -> bool {
        match scope.output(panel_of(scope, scope.entity()), "Selected") {
            Value::Entity(selected) => selected == scope.entity(),
            _ => self.hovered || self.is_held(),
        }
    }
}

/// Draws a control's background, with a glowing edge if it is given a colour for one.
pub fn draw_frame(canvas: &mut Canvas<'_>, size: Vec2, fill: Color, edge: Option<Color>) {
    let (center, radius) = (Vec2::default(), (size.x.min(size.y) * 0.28).min(0.2));
    if let Some(edge) = edge {
        canvas.rectangle(center, size, radius, edge.faded(0.4)).softness = 0.3;
    }
    canvas.rectangle(center, size, radius, fill);
    if let Some(edge) = edge {
        canvas.rectangle(center, size, radius, edge.mixed(Color::WHITE, 0.3)).outline = 0.025;
    }
}
