//! Shooter.

use beatwright_plugin::time::TempoMap;
use beatwright_plugin::{
    Behavior, Canvas, Choice, Color, Component, Context, EntityId, Flag, InputKind, Severity, Transform, Value, Vec2,
    vec2,
};

use crate::motion::Glide;
use crate::pace::{Pacer, STEP_SECONDS, Unit, steps_in};
use crate::reading::says;

/// Without an Area it stays this far inside the view.
const VIEW_INSET: f32 = 0.5;
/// How much of the way to the lean that its speed asks for it goes in a step.
const LEAN_RATE: f32 = 0.2;
/// A tenth of a second.
const DASH_STEPS: u32 = 6;

/// What a shooter can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum ShooterAction {
    /// Fires its weapons, whoever has the player's input. A number that it is given takes the place of their Damage.
    Fire,
    /// Takes the keys that genres share.
    Focus,
}

/// A ship that the player flies and fires while it has the focus. Its guns are the Weapons on it and under it.
#[derive(Component)]
// It runs while paused so as to know which keys are still down.
#[component(actions = ShooterAction, always)]
pub struct Shooter {
    /// How fast it flies sideways, and up and down. 0 keeps it from going that way.
    #[setting(default = vec2(8.0, 8.0), unit = "units/s")]
    speed: Vec2,
    /// The width and height that it stays within. With 0 it stays within the view.
    #[setting]
    area: Vec2,
    /// The middle of that area.
    #[setting]
    area_center: Vec2,
    /// How far its picture leans as it flies sideways.
    #[setting(default = 10.0, min = -90, max = 90, unit = "°")]
    lean: f32,

    /// How far a dash takes it, the way that it is being flown. With 0 it cannot dash.
    #[setting(min = 0, max = 1000, unit = "units", group = "Dashing")]
    dash_distance: f32,
    /// From the start of one dash until it can dash again.
    #[setting(default = 0.6, min = 0.1, max = 3600, unit = "s")]
    dash_cooldown: f64,

    /// The time between shots while Fire is held. In beats or bars, it fires on the music's grid.
    #[setting(default = 0.15, min = 0.01, group = "Firing")]
    every: f64,
    /// What Every counts.
    #[setting]
    unit: Unit,
    /// It fires whenever it has the player's input, with nothing held.
    #[setting]
    auto_fire: bool,

    /// It takes the player's input, until something else takes the focus.
    #[setting(default = true, group = "Input")]
    controllable: bool,
    /// The input action that flies it left.
    #[setting(default = "Left", kind = InputAction)]
    left_action: String,
    /// The input action that flies it right.
    #[setting(default = "Right", kind = InputAction)]
    right_action: String,
    /// The input action that flies it up.
    #[setting(default = "Up", kind = InputAction)]
    up_action: String,
    /// The input action that flies it down.
    #[setting(default = "Down", kind = InputAction)]
    down_action: String,
    /// The input action that fires.
    #[setting(default = "Fire", kind = InputAction)]
    fire_action: String,
    /// The input action that dashes.
    #[setting(default = "Dash", kind = InputAction)]
    dash_action: String,
    /// While the mouse's button or a finger is down, it flies there and fires.
    #[setting(default = true)]
    clicks: bool,

    /// Whether it has the player's input.
    #[output]
    has_focus: bool,
    /// Where it is within its parent.
    #[output]
    ship_position: Vec2,

    /// Each key and button that is down, with its action.
    #[state]
    held: Vec<(u64, String)>,
    /// The pointer that leads it, and where in the world that is.
    #[state]
    pointer: Option<(u64, Vec2)>,
    /// Whether a press of Fire is waiting for its turn.
    #[state]
    wants_to_fire: bool,
    /// For how many more steps it cannot fire.
    #[state]
    reloading: u32,
    /// The way that it is dashing, and for how many more steps.
    #[state]
    dash: (Vec2, u32),
    /// For how many more steps it cannot dash.
    #[state]
    recovering: u32,
    #[state]
    pacer: Pacer,
    #[state]
    glide: Glide,
    /// From -1 to 1.
    #[state]
    leaning: f32,
    #[cache]
    map: TempoMap,
}

impl Shooter {
    /// Follows the keys and the pointer. Gives the actions that were down in this step, however briefly.
    fn follow_input(&mut self, game: &Context<'_>) -> Vec<String> {
        let mut tapped = Vec::new();
        for event in game.inputs() {
            let leads = self.pointer.is_some_and(|(source, _)| source == event.source);
            match event.kind {
                InputKind::DOWN => {
                    self.held.push((event.source, event.action.clone()));
                    tapped.push(event.action.clone());
                    self.wants_to_fire |= event.action == self.fire_action;
                }
                InputKind::HELD if !self.held.contains(&(event.source, event.action.clone())) => {
                    self.held.push((event.source, event.action.clone()));
                }
                InputKind::UP => self.held.retain(|(source, _)| *source != event.source),
                InputKind::POINTER_DOWN if self.clicks => {
                    self.pointer.get_or_insert((event.source, event.position));
                    self.wants_to_fire = true;
                }
                InputKind::POINTER_MOVE if leads => self.pointer = Some((event.source, event.position)),
                InputKind::POINTER_UP if leads => self.pointer = None,
                _ => {}
            }
        }
        tapped.into_iter().chain(self.held.iter().map(|(_, action)| action.clone())).collect()
    }

    fn fly(&mut self, down: &[String], game: &Context<'_>) {
        let Some(here) = game.pose(game.entity()).map(|pose| glam::Vec2::from(pose.position)) else { return };
        let parent = game.standing_of(game.parent(game.entity()));
        let in_parent =
            |point| glam::Vec2::from(parent.map_or(point, |parent| parent.transform.inverse().apply(point)));
        let axis = |less: &String, more: &String| f32::from(down.contains(more)) - f32::from(down.contains(less));
        let reach = glam::Vec2::from(self.speed).abs() * STEP_SECONDS as f32;
        let push = match self.pointer {
            Some((_, point)) => {
                glam::Vec2::select(reach.cmpgt(glam::Vec2::ZERO), (in_parent(point) - here) / reach, glam::Vec2::ZERO)
            }
            None => glam::vec2(axis(&self.left_action, &self.right_action), axis(&self.down_action, &self.up_action)),
        };
        let (first, second) = if self.area == Vec2::default() {
            let corner = glam::Vec2::from(game.view_size()) / 2.0 - VIEW_INSET;
            [-corner, corner].map(|corner| in_parent(game.world_from_view().apply(corner.into()))).into()
        } else {
            let (center, half) = (glam::Vec2::from(self.area_center), glam::Vec2::from(self.area) / 2.0);
            (center - half, center + half)
        };
        // One that starts outside its area may stay there, and only cannot go further out.
        let (low, high) = (first.min(second).min(here), first.max(second).max(here));
        let way = self.dash(push * reach, game).unwrap_or(push.clamp_length_max(1.0) * reach);
        let there = (here + way).max(low).min(high);
        if there.is_finite() {
            self.glide.step(there - here, 0.0, game);
            self.leaning +=
                (((there - here).x / reach.x.max(f32::EPSILON)).clamp(-1.0, 1.0) - self.leaning) * LEAN_RATE;
            self.ship_position = there.into();
        }
    }

    /// How far a dash takes it in this step, if one is under way or begins. `steered` is the way that it is being flown.
    fn dash(&mut self, steered: glam::Vec2, game: &Context<'_>) -> Option<glam::Vec2> {
        self.recovering = self.recovering.saturating_sub(1);
        let is_ready = self.has_focus && self.dash_distance > 0.0 && self.recovering == 0;
        if is_ready
            && game.inputs().any(|event| event.presses(&self.dash_action))
            && let Some(way) = steered.try_normalize()
        {
            (self.dash, self.recovering) = ((way.into(), DASH_STEPS), steps_in(self.dash_cooldown));
        }
        self.dash.1 = self.dash.1.checked_sub(1)?;
        Some(glam::Vec2::from(self.dash.0) * self.dash_distance / DASH_STEPS as f32)
    }

    fn shoot(&mut self, is_held: bool, game: &Context<'_>) {
        self.reloading = self.reloading.saturating_sub(1);
        let is_its_turn = match self.unit {
            Unit::Seconds => self.reloading == 0,
            unit => self.pacer.advance(unit, &self.map, game).ticks(0.0, self.every) > 0,
        };
        self.wants_to_fire &= self.has_focus;
        if is_its_turn && (std::mem::take(&mut self.wants_to_fire) || is_held && self.has_focus) {
            self.reloading = steps_in(self.every);
            weapons(game).for_each(|weapon| game.call(weapon, "Fire", &Value::Empty));
        }
    }
}

/// The entities that are to fire. A weapon on the ship's own entity is reached through the shooter's Fire action.
fn weapons(game: &Context<'_>) -> impl Iterator<Item = EntityId> {
    let all = game.entities_with(game.entity(), "Shots Fired");
    if all.contains(&game.entity()) { vec![game.entity()] } else { all }.into_iter()
}

impl Behavior for Shooter {
    fn prepare(&mut self, game: &Context<'_>) {
        self.map = self.unit.map(game);
        if weapons(game).next().is_none() && !self.fire_action.is_empty() {
            game.report(Severity::WARNING, "fire_action", "there is no Weapon on this entity or under it to fire");
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        let mut down = self.follow_input(game);
        self.has_focus = game.has_input(self.controllable) && says(game, game.entity(), "Is Alive") != Some(false);
        if !self.has_focus {
            (self.pointer, self.wants_to_fire) = (None, false);
            down.clear();
        }
        if game.standing().shown && !game.standing().paused {
            self.fly(&down, game);
            self.shoot(self.auto_fire || self.pointer.is_some() || down.contains(&self.fire_action), game);
        }
    }

    fn act(&mut self, action: ShooterAction, argument: &Value, game: &Context<'_>) {
        match action {
            // An action reaches every component of an entity, so a Weapon on this one has been told already.
            ShooterAction::Fire => {
                let under = game.entities_with(game.entity(), "Shots Fired").into_iter();
                under.filter(|&weapon| weapon != game.entity()).for_each(|weapon| game.call(weapon, "Fire", argument));
            }
            ShooterAction::Focus => game.set_flag(game.entity(), Flag::FOCUS, true, game.now()),
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.glide.draw(canvas);
        canvas.adjust(Transform::new(Vec2::default(), -self.lean * self.leaning, vec2(1.0, 1.0)));
        if canvas.times().previewing && self.area != Vec2::default() {
            let parent = canvas.standing_of(canvas.parent(canvas.entity()));
            let outline = canvas.rectangle(self.area_center, self.area, 0.0, Color::WHITE.faded(0.2));
            outline.transform = parent.map_or(Transform::IDENTITY, |parent| parent.transform) * outline.transform;
            (outline.outline, outline.in_world) = (0.02, true);
        }
    }
}
