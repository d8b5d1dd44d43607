//! Actor.

mod drawing;
mod performing;
mod signalling;
mod striking;
mod tactics;

use std::rc::Rc;

use beatwright_plugin::time::{GameTime, TempoMap};
use beatwright_plugin::{
    ActionInfo, Behavior, Canvas, Choice, Component, Context, Declaration, Flag, Scope, Severity, Value, Vec2, vec2,
};
use serde::{Deserialize, Serialize};

use self::signalling::BeatSounds;
use self::tactics::{Mind, Tactic};
use crate::data::{Cause, Name, Unit, listed};
use crate::engine::{Body, Bounds, Causes, Controls, Dice, Flyer, Performance};
use crate::moveset::{Elapsed, Loaded, Move, Moveset, load};
use crate::terrain::{scale_of, survey};

/// Whose side an actor is on. The names are those of a Health's teams.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Team {
    /// The player's.
    #[default]
    Player,
    /// Against the player.
    Enemy,
    /// Neither, so both hit it.
    Neutral,
}

/// Which way an actor looks.
#[derive(Choice, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Way {
    /// To the right.
    #[default]
    Right,
    /// To the left.
    Left,
}

/// What an actor can be told to do, besides each of its own actions by name.
#[derive(Choice, Clone, Copy)]
pub enum ActorAction {
    /// Begins the action whose name it is given, whatever the priorities.
    Perform,
    /// Counts as being hit. Its Health, which has an action of the same name, takes the damage.
    Damage,
    /// Takes the keys that genres share.
    Focus,
}

/// A character that runs, falls and fights by the actions in a file.
#[derive(Component)]
// It runs after what it stands on has moved, and while paused so as to know which keys are still down.
#[component(stage = React, actions = ActorAction, always, declares)]
pub struct Actor {
    /// Its sprite sheet and its moves.
    #[setting(kind = File, extension = "actions")]
    actions: String,
    /// It hits every team but its own.
    #[setting]
    team: Team,
    /// Which way it looks at first.
    #[setting]
    faces: Way,
    /// How hard it is pulled down.
    #[setting(default = crate::engine::GRAVITY, min = 0, max = 500, unit = "units/s²")]
    gravity: f32,
    /// The fastest that it falls.
    #[setting(default = 22.0, min = 0, max = 300, unit = "units/s")]
    fall_speed: f32,
    /// Knockback is divided by this.
    #[setting(default = 1.0, min = 0.1, max = 1000)]
    weight: f32,
    /// Higher is drawn in front.
    #[setting(default = 1)]
    order: i32,
    /// Draws its hitboxes and hurtboxes while the game plays.
    #[setting]
    shows_boxes: bool,

    /// It takes the player's input, until something else takes the focus. One with a Tactic does so only with the focus.
    #[setting(default = true, group = "Input")]
    controllable: bool,
    /// The input action that steers it left.
    #[setting(default = "Left", kind = InputAction)]
    left_action: String,
    /// The input action that steers it right.
    #[setting(default = "Right", kind = InputAction)]
    right_action: String,
    /// For this long after it has run off a ledge, a press still counts as made on the ground.
    #[setting(default = 5, max = 60, unit = "frames")]
    ledge_grace: u32,

    /// How it steers itself. It also picks among the actions that start on a choice.
    #[setting(group = "Behavior")]
    tactic: Tactic,
    /// How far it sees a foe: sideways, and up and down.
    #[setting(default = vec2(8.0, 3.0))]
    sight: Vec2,
    /// When chasing, it comes this near.
    #[setting(default = 1.5, min = 0, max = 1000)]
    keeps_distance: f32,
    /// How often it makes a choice. In beats, it does so on the music's grid.
    #[setting(default = 30.0, min = 0.05, max = 100_000)]
    chooses_every: f64,
    /// What that counts.
    #[setting]
    unit: Unit,

    /// The action that it is in.
    #[output]
    action: String,
    /// The frame of that action's animation, from 1.
    #[output(default = 1)]
    frame: u32,
    /// Which way it looks.
    #[output]
    facing: Way,
    /// Where it is in the world.
    #[output]
    place: Vec2,
    /// How fast it is going.
    #[output(unit = "units/s")]
    velocity: Vec2,
    /// Whether it stands on terrain.
    #[output]
    is_grounded: bool,
    /// How many hitboxes it has just now.
    #[output]
    hitboxes: u32,
    /// Where it can be hit just now, for shots and hazards to read: the middle and then the size of each box.
    #[output]
    hurt_boxes: Vec<Vec2>,
    /// How many hits it has landed.
    #[output]
    hits: u32,
    /// Whether it has the player's input.
    #[output]
    has_focus: bool,

    #[state]
    has_begun: bool,
    #[state]
    performance: Performance,
    #[state]
    body: Body,
    #[state]
    controls: Controls,
    #[state]
    mind: Mind,
    /// -1, 0 or 1.
    #[state]
    steering: f32,
    #[state]
    causes: Causes,
    /// The action that it has been told to begin.
    #[state]
    told: Option<Name>,
    /// The actions that are cooling down, each with the time since it began.
    #[state]
    cooling: Vec<(Name, Elapsed)>,
    /// For how many more steps a hit holds it still.
    #[state]
    frozen: i32,
    /// Where the last hit came from: -1 for the left and 1 for the right.
    #[state]
    hit_from: f32,
    #[state]
    is_dead: bool,
    /// Whether its action began after it had died, and so is not left at its end.
    #[state]
    lies_dead: bool,
    #[state]
    flyers: Vec<Flyer>,
    #[state]
    dice: Dice,
    #[state]
    beat_sounds: BeatSounds,
    /// When it last stepped, and how far it went then.
    #[state]
    last_move: (GameTime, Vec2),

    #[cache]
    loaded: Option<Rc<Loaded>>,
    /// The position of its action among the moves, unless an edit has removed it.
    #[cache]
    current: Option<usize>,
    #[cache]
    map: TempoMap,
}

/// Where an actor's feet are in the world, and what turns an offset in its file into one from there.
#[derive(Clone, Copy)]
struct Stance {
    feet: glam::Vec2,
    scale: glam::Vec2,
}

impl Stance {
    /// As seen from the entity, which is in the middle of the body.
    fn within_entity(set: &Moveset, body: &Body) -> Self {
        Self { feet: glam::vec2(0.0, -set.sheet.body.y / 2.0), scale: body.ahead() }
    }

    fn bounds(self, offset: glam::Vec2, size: glam::Vec2) -> Bounds {
        Bounds::around(self.feet + offset * self.scale, size * self.scale)
    }

    fn body(self, set: &Moveset) -> Bounds {
        self.bounds(glam::vec2(0.0, set.sheet.body.y / 2.0), set.sheet.body)
    }
}

impl Actor {
    fn moveset(&self) -> Option<&Moveset> {
        self.loaded.as_ref().map(|loaded| &loaded.set)
    }

    fn current<'a>(&self, set: &'a Moveset) -> &'a Move {
        &set.moves[self.current.unwrap_or(set.rest)]
    }

    fn stance_at(&self, place: Vec2, set: &Moveset, scope: &Scope<'_>) -> Stance {
        let scale = scale_of(scope.standing().transform);
        let feet = glam::Vec2::from(place) - glam::vec2(0.0, set.sheet.body.y * scale.y / 2.0);
        Stance { feet, scale: scale * self.body.ahead() }
    }

    fn stance(&self, set: &Moveset, scope: &Scope<'_>) -> Stance {
        self.stance_at(self.place, set, scope)
    }

    /// Those of its actions that can be called by name, which leaves out any that is named as one of its own.
    fn declared_moves(set: &Moveset) -> impl Iterator<Item = &Move> {
        set.moves.iter().filter(|each| ActorAction::ALL.iter().all(|own| *own.name() != *each.name))
    }
}

impl Behavior for Actor {
    const STEPS_TOGETHER: bool = true;

    fn prepare(&mut self, game: &Context<'_>) {
        self.map = game.tempo(beatwright_plugin::EntityId::NONE, "", "").map;
        self.loaded = if self.actions.is_empty() { None } else { load(game, &self.actions) };
        let (path, report) = (&self.actions, |severity, text: &str| game.report(severity, "actions", text));
        match self.moveset() {
            None if path.is_empty() => report(Severity::WARNING, "pick a file of actions; Assets > New makes one"),
            None => report(Severity::ERROR, &format!("{path} is not in the project")),
            Some(set) if set.moves.is_empty() => report(Severity::WARNING, &format!("{path} has no actions")),
            Some(set) if set.sprites.is_empty() => {
                report(Severity::WARNING, &format!("{path} has no sprites, so its actions never leave frame 1"));
            }
            Some(_) => {}
        }
        self.loaded.take_if(|loaded| loaded.set.moves.is_empty());
        self.current = self.moveset().and_then(|set| set.position(&self.performance.action));
        let info = |each: &Move| ActionInfo { name: each.name.to_string(), doc: "Begins this action.".into() };
        let actions = self.moveset().into_iter().flat_map(Self::declared_moves).map(info).collect();
        game.declare(&Declaration { actions, ..Declaration::default() });
        if !self.has_begun {
            self.action = self.moveset().map(|set| self.current(set).name.to_string()).unwrap_or_default();
            (self.facing, self.body.faces_left) = (self.faces, self.faces == Way::Left);
        }
    }

    fn step_together(all: &mut [(&mut Self, Context<'_>)]) {
        let Some((_, first)) = all.first() else { return };
        let ground = survey(first);
        let mut cast = Vec::with_capacity(all.len());
        for (actor, game) in all.iter_mut() {
            actor.listen(game);
            let standing = game.standing();
            let takes_part = standing.shown && !standing.paused && scale_of(standing.transform).min_element() > 0.0;
            if let Some(loaded) = actor.loaded.clone().filter(|_| takes_part) {
                actor.perform(&loaded.set, &ground, game);
                cast.push(Member { stance: actor.stance(&loaded.set, game), actor, game, loaded });
            }
        }
        striking::settle(&mut cast, &ground);
        tactics::look_around(&mut cast);
    }

    fn act(&mut self, action: ActorAction, argument: &Value, game: &Context<'_>) {
        match action {
            ActorAction::Perform => {
                let (Some(set), name) = (self.moveset(), argument.to_string()) else { return };
                match set.named(&name) {
                    Some(known) => self.told = Some(known.name.clone()),
                    None => {
                        let known = listed(set.moves.iter().map(|each| &each.name));
                        game.report(Severity::ERROR, "", &format!("there is no action \"{name}\" to perform{known}"));
                    }
                }
            }
            ActorAction::Damage => {
                let is_shielded = game.output(game.entity(), "Is Invulnerable") == true.into();
                self.causes.add_if(Cause::Hurt, !is_shielded && argument.number().is_none_or(|amount| amount > 0.0));
            }
            ActorAction::Focus => game.set_flag(game.entity(), Flag::FOCUS, true, game.now()),
        }
    }

    fn act_declared(&mut self, action: usize, _argument: &Value, _game: &Context<'_>) {
        self.told = self.moveset().and_then(|set| Self::declared_moves(set).nth(action)).map(|each| each.name.clone());
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if let Some(set) = self.moveset() {
            self.draw_all(set, canvas);
        }
    }
}

/// An actor that takes part in this step, once it has moved.
struct Member<'a, 'game> {
    actor: &'a mut Actor,
    game: &'a Context<'game>,
    loaded: Rc<Loaded>,
    stance: Stance,
}
