//! Finding the things of one kind. They are known only by their outputs, so any component or script can have some.

use std::collections::BTreeMap;

use beatwright_plugin::{EntityId, Field, Scope, Value, Vec2, same_name};

/// Text that says what an entity's things are, such as `Water`.
const KIND: &str = "Cluster Kind";
/// Where they are in the world: a point, or a list of points. Without it, the entity itself is the one thing.
const POINTS: &str = "Points";
/// Their velocities, in the same order.
const VELOCITIES: &str = "Velocities";
/// The character that they belong to, if any.
const OWNER: &str = "Cluster Owner";
/// Where they have hit something in this step.
pub const COLLISIONS: &str = "Collisions";
/// Where they have hit the player in this step. Those are not among the others.
pub const PLAYER_COLLISIONS: &str = "Player Collisions";

/// The kinds that the scene has, hidden entities' too.
pub fn kinds(scope: &Scope<'_>) -> Vec<String> {
    let entities = scope.entities_with(EntityId::NONE, KIND).into_iter();
    let mut kinds = Vec::from_iter(entities.map(|entity| scope.output(entity, KIND).to_string()));
    kinds.sort();
    kinds.dedup();
    kinds
}

/// The shown entities that have things of a kind, each with where it is.
pub fn of_kind(kind: &str, scope: &Scope<'_>) -> Vec<(EntityId, Vec2)> {
    let source = |entity| {
        scope.output(entity, KIND).text().filter(|own| same_name(own, kind))?;
        scope.standing_of(entity).filter(|standing| standing.shown).map(|standing| (entity, standing.transform.origin))
    };
    scope.entities_with(EntityId::NONE, KIND).into_iter().filter_map(source).collect()
}

/// The points in a value that is one, or a list of them.
pub fn points_in(value: &Value) -> impl Iterator<Item = Vec2> {
    let all = if let Value::List(items) = value { items } else { std::slice::from_ref(value) };
    all.iter().filter_map(Vec2::from_value)
}

/// Each thing's position and velocity, by its owner.
pub fn moving_things(kind: &str, scope: &Scope<'_>) -> BTreeMap<EntityId, Vec<(Vec2, Vec2)>> {
    let mut by_owner = BTreeMap::<_, Vec<_>>::new();
    for (entity, place) in of_kind(kind, scope) {
        let things =
            by_owner.entry(EntityId::from_value(&scope.output(entity, OWNER)).unwrap_or_default()).or_default();
        let points = Some(scope.output(entity, POINTS)).filter(|points| *points != Value::Empty);
        let (points, velocities) = (points.unwrap_or(place.into()), scope.output(entity, VELOCITIES));
        things.extend(points_in(&points).zip(points_in(&velocities).chain(std::iter::repeat(Vec2::default()))));
    }
    by_owner
}
