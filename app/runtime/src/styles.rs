//! The styles that components have given to entities, to their parts and to the view, and what those do to a frame.

use beatwright_plugin::{Color, DrawItem, EntityId, Restyle, Style, TRIM, Transform};
use foldhash::HashMap;

use crate::world::{Part, World};

/// Those that one component has given. None of them is plain.
struct Given {
    owner: EntityId,
    kind: usize,
    /// Whether its owner is shown in this frame.
    counts: bool,
    entities: HashMap<EntityId, Style>,
    parts: HashMap<EntityId, HashMap<u32, Style>>,
}

/// In the order of their owners in the scene, so that a later one's lie on top.
#[derive(Default)]
pub(crate) struct Styles(Vec<Given>);

impl Styles {
    pub fn give(&mut self, world: &World, owner: EntityId, kind: usize, styles: &[Restyle]) {
        let position =
            self.0.iter().position(|given| (given.owner, given.kind) == (owner, kind)).unwrap_or_else(|| {
                let position = self.0.partition_point(|given| given.place(world) < (world.position(owner), kind));
                let (entities, parts) = Default::default();
                self.0.insert(position, Given { owner, kind, counts: true, entities, parts });
                position
            });
        let Given { entities, parts, .. } = &mut self.0[position];
        for &Restyle { entity, part, style } in styles {
            match (part, style == Style::PLAIN) {
                (0, false) => drop(entities.insert(entity, style)),
                (0, true) => drop(entities.remove(&entity)),
                (_, false) => drop(parts.entry(entity).or_default().insert(part, style)),
                (_, true) => drop(parts.get_mut(&entity).map(|own| own.remove(&part))),
            }
        }
    }

    /// Drops the styles of the components that are gone or are not wanted.
    pub fn keep_only(&mut self, world: &World, is_wanted: impl Fn(&Part) -> bool) {
        self.0.retain(|given| world.part(given.owner, given.kind).is_some_and(|part| is_wanted(&world.parts[part])));
    }

    pub fn begin_frame(&mut self, world: &World) {
        self.keep_only(world, |part| !part.failed);
        for given in &mut self.0 {
            given.counts = world.node(given.owner).is_some_and(|node| node.standing.shown);
        }
    }

    fn counting(&self) -> impl Iterator<Item = &Given> {
        self.0.iter().filter(|given| given.counts)
    }

    fn of_entity(&self, entity: EntityId) -> Option<Style> {
        stacked(self.counting().filter_map(|given| given.entities.get(&entity).copied()))
    }

    pub fn of_view(&self) -> Style {
        self.of_entity(EntityId::NONE).unwrap_or(Style::PLAIN)
    }

    pub fn of_part(&self, entity: EntityId, part: u32) -> Option<Style> {
        stacked(self.counting().filter_map(|given| given.parts.get(&entity)?.get(&part).copied()))
    }

    pub fn has_parts_of(&self, entity: EntityId) -> bool {
        self.counting().any(|given| given.parts.get(&entity).is_some_and(|parts| !parts.is_empty()))
    }

    pub fn with_those_above(&self, world: &World, entity: EntityId) -> Style {
        let lineage = std::iter::successors(world.node(entity), |node| Some(&world.nodes[node.parent?]));
        let styles = lineage.filter_map(|node| self.of_entity(node.standing.entity));
        styles.reduce(|inner, outer| outer.then(&inner)).unwrap_or(Style::PLAIN)
    }

    /// Changes each node's place and opacity, and gives the colour that each takes on. That is empty if none takes any.
    pub fn apply_to_entities(&self, world: &World, locals: &mut [Transform], opacities: &mut [f32]) -> Vec<Color> {
        let mut tints = Vec::new();
        let mut fades = Vec::new();
        for (entity, style) in self.counting().flat_map(|given| &given.entities) {
            let Some(node) = world.position(*entity) else { continue };
            locals[node] = style.placing(locals[node]);
            if style.opacity != 1.0 {
                fades.resize(world.nodes.len(), 1.0);
                fades[node] *= style.opacity.clamp(0.0, 1.0);
            }
            if style.color.0[3] > 0 {
                tints.resize(world.nodes.len(), Style::PLAIN.color);
                tints[node] = covered(tints[node], style.color);
            }
        }
        for node in 0..fades.len() {
            fades[node] *= world.nodes[node].parent.map_or(1.0, |parent| fades[parent]);
            opacities[node] *= fades[node];
        }
        for node in 0..tints.len() {
            tints[node] = world.nodes[node].parent.map_or(tints[node], |parent| covered(tints[parent], tints[node]));
        }
        tints
    }

    /// Restyles items of one entity, which are still in its own coordinates. Those that vanish lose their entity.
    #[inline]
    pub fn apply_to_items(
        &self,
        items: &mut [DrawItem],
        tint: Option<&Color>,
        world_from_entity: impl Fn() -> Transform,
    ) {
        if let Some(&color) = tint.filter(|tint| tint.0[3] > 0) {
            items.iter_mut().for_each(|item| recolor(item, &Style { color, ..Style::PLAIN }));
        }
        if self.0.is_empty() || items.iter().all(|item| item.part & !TRIM == 0) {
            return;
        }
        for part in items.chunk_by_mut(|one, other| (one.part ^ other.part) & !TRIM == 0) {
            let last = part[part.len() - 1];
            let Some(style) = self.of_part(last.entity, last.part & !TRIM) else { continue };
            let mut origin = last.transform.origin;
            if last.in_world {
                origin = world_from_entity().inverse().apply(origin);
            }
            let about_origin = style.placing(Transform::moving(origin)) * Transform::moving(origin).inverse();
            for item in part {
                item.transform = match item.in_world {
                    true => world_from_entity() * about_origin * world_from_entity().inverse(),
                    false => about_origin,
                } * item.transform;
                recolor(item, &style);
                [item.color, item.end_color] = [item.color, item.end_color].map(|color| color.faded(style.opacity));
                if style.opacity <= 0.0 {
                    item.entity = EntityId::NONE;
                }
            }
        }
    }
}

impl Given {
    fn place(&self, world: &World) -> (Option<usize>, usize) {
        (world.position(self.owner), self.kind)
    }
}

fn stacked(styles: impl Iterator<Item = Style>) -> Option<Style> {
    styles.reduce(|under, top| under.then(&top))
}

fn covered(under: Color, top: Color) -> Color {
    match (under.0[3], top.0[3]) {
        (0, _) | (_, 255) => top,
        (_, 0) => under,
        _ => Style { color: under, ..Style::PLAIN }.then(&Style { color: top, ..Style::PLAIN }).color,
    }
}

/// A gradient stays as much lighter or darker as it was, so that a recoloured thing keeps its shading.
fn recolor(item: &mut DrawItem, style: &Style) {
    if item.part & TRIM != 0 || style.color.0[3] == 0 {
        return;
    }
    let lightness = |Color([red, green, blue, _]): Color| (f32::from(red) + f32::from(green) + f32::from(blue)) / 765.0;
    let (bottom, top, cover) = (lightness(item.color), lightness(item.end_color), style.color.0[3]);
    let shaded = match top - bottom {
        0.0 => style.color,
        lighter @ 0.0.. => style.color.mixed(Color([255, 255, 255, cover]), lighter / (1.0 - bottom)),
        darker => style.color.mixed(Color([0, 0, 0, cover]), -darker / bottom),
    };
    item.end_color = Style { color: shaded, ..*style }.recoloring(item.end_color);
    item.color = style.recoloring(item.color);
}
