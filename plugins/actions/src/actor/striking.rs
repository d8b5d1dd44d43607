//! Hitboxes and projectiles meeting their targets. Everyone has moved before anyone is hit, so a trade of blows does not
//! depend on the order of the scene.

use beatwright_plugin::{Choice, Context, EntityId, Field};
use foldhash::HashSet;
use glam::Vec2;

use super::{Actor, Member, Stance, Team};
use crate::data::{Blow, Cause, Moment, Name};
use crate::engine::{Bounds, Flyer, Ground, Index, STEP_SECONDS};
use crate::moveset::Moveset;
use crate::terrain::box_of;

/// A projectile's way in one frame is tried in at most so many places.
const MOST_PLACES: f32 = 64.0;

#[derive(Clone, Copy)]
struct Target {
    entity: EntityId,
    /// Its position in the cast, if it is an actor.
    member: Option<usize>,
}

/// What can be hit, by team, so that a crowd of friends costs nothing to pass over.
struct Targets(Vec<(Team, Index<Target>)>);

struct Strike {
    attacker: usize,
    action: Name,
    target: Target,
    blow: Blow,
    /// -1 or 1.
    way: f32,
    is_hitbox: bool,
}

impl Actor {
    pub(super) fn hurtboxes(&self, set: &Moveset, stance: Stance) -> impl Iterator<Item = Bounds> {
        let action = self.current(set);
        let showing = action.hurtbox.iter().filter(|hurtbox| hurtbox.frames.contains(self.frame));
        let body = showing.clone().next().is_none().then(|| stance.body(set));
        let all = showing.map(move |hurtbox| stance.bounds(hurtbox.offset, hurtbox.size)).chain(body);
        all.filter(|_| !action.invulnerable && !self.is_dead)
    }
}

impl Targets {
    fn of(cast: &[Member<'_, '_>], game: &Context<'_>) -> Self {
        let mut by_team = Vec::from_iter(Team::ALL.iter().map(|_| Vec::new()));
        for (position, Member { actor, game, loaded, stance }) in cast.iter().enumerate() {
            let target = Target { entity: game.entity(), member: Some(position) };
            by_team[actor.team as usize].extend(actor.hurtboxes(&loaded.set, *stance).map(|bounds| (bounds, target)));
        }
        // Anything else with a Health, such as a crate.
        let actors = HashSet::from_iter(cast.iter().map(|member| member.game.entity()));
        for entity in game.entities_with(EntityId::NONE, "Hit Box").into_iter().filter(|each| !actors.contains(each)) {
            let team = Team::from_value(&game.output(entity, "Side")).unwrap_or(Team::Neutral);
            by_team[team as usize]
                .extend(box_of(entity, "Hit Box", game).map(|at| (at, Target { entity, member: None })));
        }
        Self(Team::ALL.iter().copied().zip(by_team.into_iter().map(Index::from_iter)).collect())
    }

    fn within(&self, bounds: Bounds, attacker: Team, game: &Context<'_>) -> impl Iterator<Item = Target> {
        let others = self.0.iter().filter(move |(team, _)| *team != attacker);
        let touched = others.flat_map(move |(_, index)| index.touching(bounds)).map(|(_, target)| *target);
        touched.filter(|target| game.output(target.entity, "Is Invulnerable") != true.into())
    }
}

/// The places that a projectile has been in since the last step, close enough together that it slips through nothing.
fn trail(flyer: &Flyer, size: Vec2) -> impl Iterator<Item = Bounds> + use<> {
    let now = Bounds::around(flyer.position, size * flyer.scale);
    let way = if flyer.age == 0 { Vec2::ZERO } else { flyer.velocity * STEP_SECONDS };
    let places = (way.abs() / now.size()).max_element().ceil().clamp(1.0, MOST_PLACES);
    let gap = ((way / places).abs() - now.size()).max(Vec2::ZERO);
    (0..places as u32).rev().map(move |back| now.moved(-way * back as f32 / places).grown(gap / 2.0))
}

impl Member<'_, '_> {
    fn is_armed(&self) -> bool {
        self.actor.hitboxes > 0 || self.actor.flyers.iter().any(|flyer| flyer.is_projectile)
    }

    fn attack(&mut self, attacker: usize, targets: &Targets, ground: &Ground, strikes: &mut Vec<Strike>) {
        let Self { actor, game, loaded, stance } = self;
        let (set, team) = (&loaded.set, actor.team);
        let (action, way) = (actor.current(set), actor.body.ahead().x);
        for hitbox in Vec::from_iter(actor.performance.hitboxes(action, actor.body.facts(actor.steering))) {
            for target in targets.within(stance.bounds(hitbox.spawn.offset, hitbox.size), team, game) {
                if actor.performance.strikes(&hitbox.name, target.entity) {
                    let (action, blow) = (action.name.clone(), hitbox.blow.clone());
                    strikes.push(Strike { attacker, action, target, blow, way, is_hitbox: true });
                }
            }
        }
        actor.flyers.retain(|flyer| {
            let thrown_by = flyer.is_projectile.then(|| set.named(&flyer.action)).flatten();
            let record = thrown_by.and_then(|action| action.projectile.iter().find(|each| each.name == flyer.name));
            let Some(projectile) = record else { return true };
            trail(flyer, projectile.flight.size).all(|bounds| {
                let target = targets.within(bounds, team, game).next();
                strikes.extend(target.map(|target| {
                    let way = if flyer.velocity.x == 0.0 { flyer.scale.x } else { flyer.velocity.x }.signum();
                    let (action, blow) = (flyer.action.clone(), projectile.blow.clone());
                    Strike { attacker, action, target, blow, way, is_hitbox: false }
                }));
                target.is_none() && !ground.is_solid_at(bounds)
            })
        });
    }
}

pub(super) fn settle(cast: &mut [Member<'_, '_>], ground: &Ground) {
    let Some(armed) = cast.iter().find(|member| member.is_armed()) else { return };
    let (targets, mut strikes) = (Targets::of(cast, armed.game), Vec::new());
    for (position, member) in cast.iter_mut().enumerate().filter(|(_, member)| member.is_armed()) {
        member.attack(position, &targets, ground, &mut strikes);
    }
    for Strike { attacker, action, target, blow, way, is_hitbox } in strikes {
        let Member { actor, game, loaded, .. } = &mut cast[attacker];
        actor.hits += 1;
        if is_hitbox {
            actor.causes.add(Cause::Hit);
            actor.frozen = actor.frozen.max(blow.freeze);
        }
        loaded.set.named(&action).into_iter().for_each(|action| actor.signal(action, Moment::Hit, game));
        if blow.damage > 0.0 && game.has_action(target.entity, "Damage") {
            game.call(target.entity, "Damage", &blow.damage.to_value());
        }
        let Some(Member { actor: victim, .. }) = target.member.map(|position| &mut cast[position]) else { continue };
        victim.causes.add(Cause::Hurt);
        (victim.frozen, victim.hit_from) = (victim.frozen.max(blow.freeze), -way);
        if blow.knockback != Vec2::ZERO {
            victim.body.velocity = blow.knockback * Vec2::new(way, 1.0) / victim.weight;
        }
    }
}
