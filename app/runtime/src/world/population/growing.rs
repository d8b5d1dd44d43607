//! Making the nodes and parts that follow from a scene and its population.

use std::cmp::Reverse;
use std::rc::Rc;

use beatwright_plugin::{EntityId, Standing, Value};
use foldhash::HashMap;

use super::{Family, Population, Spawned, member, with_own_references};
use crate::world::{Blueprint, Node, Part, World};

/// An entity that is to be a node, if all those above it are.
struct Seed {
    entity: EntityId,
    parent: EntityId,
    source: usize,
    copy: Option<Family>,
}

/// Seeds by their parents, with siblings in order.
struct Seedbed(HashMap<EntityId, Vec<Seed>>);

impl Seedbed {
    fn of(seeds: impl Iterator<Item = Seed>) -> Self {
        let mut under: HashMap<_, Vec<_>> = HashMap::default();
        seeds.for_each(|seed| under.entry(seed.parent).or_default().push(seed));
        Self(under)
    }

    fn take_last_first(&mut self, parent: EntityId) -> impl Iterator<Item = Seed> + use<> {
        self.0.remove(&parent).unwrap_or_default().into_iter().rev()
    }
}

fn authored_seeds(blueprint: &Blueprint) -> impl Iterator<Item = Seed> {
    let designs = &blueprint.designs;
    blueprint.scene.entities.iter().enumerate().map(|(source, entity)| {
        let parent = entity.parent.map_or(EntityId::NONE, |parent| designs[parent].entity);
        Seed { entity: designs[source].entity, parent, source, copy: None }
    })
}

fn spawned_seeds(blueprint: &Blueprint, spawned: &[Spawned]) -> impl Iterator<Item = Seed> {
    let copies = spawned.iter().filter_map(|spawned| Some((spawned, blueprint.position(spawned.original)?)));
    copies.flat_map(move |(spawned, root)| {
        let copy = (spawned.entity, blueprint.scene.family(root));
        copy.1.clone().map(move |source| {
            let above = blueprint.scene.entities[source].parent.filter(|_| source != root);
            let parent = above.map_or(spawned.parent, |above| member(blueprint, &copy, above));
            Seed { entity: member(blueprint, &copy, source), parent, source, copy: Some(copy.clone()) }
        })
    })
}

impl World {
    /// Makes the nodes and parts afresh from the blueprint, and gives the parts that there were.
    pub fn populate(&mut self, population: &mut Population) -> Vec<Part> {
        let seeds = authored_seeds(&self.blueprint).chain(spawned_seeds(&self.blueprint, &population.spawned));
        let mut seeds = Seedbed::of(seeds.filter(|seed| !population.gone.contains_key(&seed.entity)));
        let (old_nodes, old_positions) = (std::mem::take(&mut self.nodes), std::mem::take(&mut self.positions));
        let mut old_parts = std::mem::take(&mut self.parts);
        self.positions.reserve(self.blueprint.designs.len());
        self.nodes.reserve(self.blueprint.designs.len());
        self.parts.reserve(old_parts.len());
        let before = |entity| old_positions.get(&entity).map(|&old| &old_nodes[old]);
        self.grow_under(None, &mut seeds, population, &before);
        self.index(0, population);
        for old in old_parts.iter_mut().filter(|old| old.declared.is_some()) {
            if let Some(part) = self.part(old.entity, old.kind) {
                self.parts[part].declared = old.declared.take();
            }
        }
        old_parts
    }

    /// Comes to what [`Self::populate`] would, when nothing but spawns and despawns has happened since. It leaves the
    /// rest where it is, so that a bullet does not cost as much as the level. Gives each part's position before, unless
    /// it is new.
    pub fn follow_population(&mut self, population: &mut Population) -> Vec<Option<usize>> {
        let grown = population.spawned.iter().rposition(|spawned| self.position(spawned.entity).is_some());
        let newest = &population.spawned[grown.map_or(0, |last| last + 1)..];
        let mut seeds = Seedbed::of(spawned_seeds(&self.blueprint, newest));
        // Of families that end together, the innermost comes first.
        let places = seeds.0.keys().filter_map(|&parent| match self.position(parent) {
            Some(node) => Some((self.nodes[node].end, Reverse(Some(node)))),
            None => (parent == EntityId::NONE).then_some((self.nodes.len(), Reverse(None))),
        });
        let mut places = Vec::from_iter(places);
        places.sort_unstable();
        let mut now_at = Vec::from_iter((0..self.nodes.len()).map(Some));
        for node in population.gone.keys().filter_map(|&entity| self.position(entity)) {
            now_at[self.family(node)].fill(None);
        }

        let first_gone = now_at.iter().position(Option::is_none).unwrap_or(now_at.len());
        let first = places.first().map_or(first_gone, |(place, _)| first_gone.min(*place));
        let (mut later, mut places) = (self.nodes.split_off(first).into_iter(), places.into_iter().peekable());
        let mut old_parts = std::mem::take(&mut self.parts);
        for old in first.. {
            while let Some((_, Reverse(parent))) = places.next_if(|(place, _)| *place == old) {
                if parent.is_none_or(|parent| now_at[parent].is_some()) {
                    self.grow_under(parent.and_then(|parent| now_at[parent]), &mut seeds, population, &|_| None);
                }
            }
            let Some(node) = later.next() else { break };
            if now_at[old].is_none() {
                self.positions.remove(&node.standing.entity);
                continue;
            }
            now_at[old] = Some(self.nodes.len());
            self.positions.insert(node.standing.entity, self.nodes.len());
            self.nodes.push(Node { parent: node.parent.and_then(|parent| now_at[parent]), ..node });
        }

        let is_kept = old_parts.iter().enumerate().filter(|(_, part)| now_at[part.node].is_some());
        let mut kept = Vec::from_iter(is_kept.map(|(position, _)| position)).into_iter();
        old_parts.retain_mut(|part| now_at[part.node].inspect(|&node| part.node = node).is_some());
        let new_parts = std::mem::replace(&mut self.parts, old_parts);
        let earliest = new_parts.iter().map(order).min();
        let in_place = self.parts.partition_point(|part| earliest.is_none_or(|earliest| order(part) < earliest));
        self.parts.extend(new_parts);
        self.index(in_place, population);
        let mut is_old = vec![false; self.nodes.len()];
        now_at.into_iter().flatten().for_each(|node| is_old[node] = true);
        self.parts.iter().map(|part| is_old[part.node].then(|| kept.next()).flatten()).collect()
    }

    /// Puts the parts in order, as the first so many are already, and has the nodes know their ends and their parts.
    fn index(&mut self, in_place: usize, population: &mut Population) {
        for (position, node) in self.nodes.iter_mut().enumerate() {
            node.end = position + 1;
            node.parts.clear();
        }
        for node in (0..self.nodes.len()).rev() {
            if let Some(parent) = self.nodes[node].parent {
                self.nodes[parent].end = self.nodes[parent].end.max(self.nodes[node].end);
            }
        }
        self.parts[in_place..].sort_by_cached_key(order);
        for (position, part) in self.parts.iter().enumerate() {
            self.nodes[part.node].parts.push(position);
        }
        population.keep_only(self);
    }

    /// Adds, at the end, the families that belong under a node or at the top level.
    fn grow_under<'a>(
        &mut self,
        parent: Option<usize>,
        seeds: &mut Seedbed,
        population: &Population,
        before: &dyn Fn(EntityId) -> Option<&'a Node>,
    ) {
        let entity = parent.map_or(EntityId::NONE, |parent| self.nodes[parent].standing.entity);
        let mut waiting = Vec::from_iter(seeds.take_last_first(entity).map(|seed| (seed, parent)));
        while let Some((seed, parent)) = waiting.pop() {
            waiting.extend(seeds.take_last_first(seed.entity).map(|child| (child, Some(self.nodes.len()))));
            self.grow(&seed, parent, population, before(seed.entity));
        }
    }

    fn grow(&mut self, seed: &Seed, parent: Option<usize>, population: &Population, before: Option<&Node>) {
        let (&Seed { entity, source, ref copy, .. }, node) = (seed, self.nodes.len());
        let (blueprint, design) = (&self.blueprint, &self.blueprint.designs[source]);
        self.parts.extend(design.components.iter().map(|designed| {
            let settings: Rc<[Value]> = match copy {
                Some(copy) => {
                    designed.settings.iter().map(|value| with_own_references(blueprint, copy, value)).collect()
                }
                None => Rc::clone(&designed.settings),
            };
            let (kind, component, authored) = (designed.kind, designed.component, Rc::clone(&settings));
            let mut part = Part { node, entity, kind, component, authored, settings, ..Part::default() };
            population.overrides.apply(&mut part, &blueprint.setting_keys[kind]);
            part
        }));
        let pose = population.posed(entity, design.pose);
        self.positions.insert(entity, node);
        self.nodes.push(Node {
            source,
            copy: copy.clone(),
            parent,
            end: node + 1,
            pose,
            parent_from_local: pose.transform(),
            layer: population
                .layer(entity, design.layer)
                .saturating_add(parent.map_or(0, |parent| self.nodes[parent].layer)),
            starts_hidden: design.hidden && copy.as_ref().is_none_or(|(root, _)| *root != entity),
            camera: before.and_then(|before| before.camera),
            anchor: before.and_then(|before| before.anchor),
            standing: before
                .map_or(Standing { entity, listening: copy.is_none(), ..Standing::NOWHERE }, |old| old.standing),
            parts: Vec::new(),
        });
    }
}

fn order(part: &Part) -> (usize, usize) {
    (part.kind, part.node)
}
