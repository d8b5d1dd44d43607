//! What controls have in common: their place on a panel, the pointer and their sounds.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Context, Cue, EntityId, Field, InputKind, Scope, Vec2};
use serde::{Deserialize, Serialize};

use crate::reading::{panel_of, says};

/// How much of its glow a control gains or loses in a step.
const GLOW_STEP: f32 = 0.25;

/// Whether a control shows. Anything above it can put it away with an output named `Hides Controls`.
pub fn is_shown(scope: &Scope<'_>) -> bool {
    scope.standing().shown
        && !scope.lineage(scope.entity()).any(|above| says(scope, above, "Hides Controls") == Some(true))
}

/// Plays a control's own sound, or else the one that an output of its panel names.
pub fn play_or_panels(own: &str, output: &str, game: &Context<'_>) {
    let panels = || game.output(panel_of(game, game.entity()), output).to_string();
    game.play_sound(&if own.is_empty() { panels() } else { own.into() }, Cue::now(1.0));
}

/// What the pointer that holds a control did.
pub struct Stroke {
    pub time: GameTime,
    /// In the control's own coordinates.
    pub point: Vec2,
    /// Whether it was let go over the control.
    pub is_click: bool,
}

/// What can work a control.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Nothing,
    Pointers,
    /// Its panel can select it too.
    Everything,
}

impl Reach {
    pub fn of(is_usable: bool, is_selectable: bool) -> Self {
        match (is_usable, is_selectable) {
            (false, _) => Self::Nothing,
            (true, false) => Self::Pointers,
            (true, true) => Self::Everything,
        }
    }
}

/// How the player stands to one control.
#[derive(Default, Serialize, Deserialize)]
pub struct Control {
    hovered: bool,
    /// The pointer that went down on it. Others leave it alone meanwhile, and are free to work other controls.
    holder: Option<u64>,
    /// Whether it was the one in hand in the last step. `None` while its panel has selected nothing yet.
    was_lit: Option<bool>,
    /// How brightly it is lit, from 0 to 1.
    pub glow: f32,
}

impl Control {
    /// Follows this step's pointers over a control of some size, and its panel's selection.
    pub fn follow(&mut self, size: Vec2, reach: Reach, move_sound: &str, game: &Context<'_>) -> Vec<Stroke> {
        if reach == Reach::Nothing || !game.standing().listening {
            *self = Self::default();
            return Vec::new();
        }
        let panel = panel_of(game, game.entity());
        let is_for_keys = reach == Reach::Everything;
        let strokes = self.follow_pointers(size, panel, is_for_keys, game);
        let is_lit = match EntityId::from_value(&game.output(panel, "Selected")).filter(|_| is_for_keys) {
            Some(EntityId::NONE) => None,
            Some(selected) => Some(selected == game.entity()),
            None => Some(self.hovered || self.is_held()),
        };
        // A finger selects as it lands, and the sound of its press is enough.
        if std::mem::replace(&mut self.was_lit, is_lit) == Some(false) && is_lit == Some(true) && !self.is_held() {
            play_or_panels(move_sound, "Sound For Moves", game);
        }
        self.glow = (self.glow + if is_lit == Some(true) { GLOW_STEP } else { -GLOW_STEP }).clamp(0.0, 1.0);
        strokes
    }

    fn follow_pointers(&mut self, size: Vec2, panel: EntityId, selects: bool, game: &Context<'_>) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for event in game.inputs().filter(|event| event.action.is_empty()) {
            let point = game.local_from_world(event.position);
            let is_over = point.x.abs() <= size.x / 2.0 && point.y.abs() <= size.y / 2.0;
            let is_release = event.kind == InputKind::POINTER_UP;
            // A finger that lifts is nowhere, so only moving hovers.
            self.hovered = is_over && event.kind == InputKind::POINTER_MOVE;
            let settled = says(game, panel, "Is Settled");
            if selects && is_over && !is_release && settled == Some(true) {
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
}
