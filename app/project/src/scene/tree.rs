//! From a file's list of entities to a scene's tree.

use foldhash::HashMap;

use super::source::{Authored, Source};
use super::{Entity, Scene};
use crate::Problem;

/// Positions by id and by name. An id wins, and of two entities with one name the first.
pub(super) fn index<'a>(
    entities: impl DoubleEndedIterator<Item = (usize, &'a Entity)> + Clone,
) -> HashMap<&'a str, usize> {
    let mut index = HashMap::with_capacity_and_hasher(2 * entities.size_hint().0, Default::default());
    index.extend(entities.clone().rev().map(|(position, entity)| (entity.name.as_str(), position)));
    index.extend(entities.map(|(position, entity)| (entity.id.as_str(), position)));
    index
}

impl Source {
    /// A copy of each entity in the file's order, with the file's lines.
    pub(super) fn listed(&self) -> Vec<Authored> {
        let mut listed = Vec::with_capacity(self.blocks().count());
        listed.extend(self.authored().map(|(authored, above)| Authored {
            entity: authored.entity.with_lines(|line| line + above),
            parent: authored.parent.clone(),
        }));
        listed
    }

    /// Puts each entity after its parent. One whose parent is missing, or is under it, goes to the top level.
    pub(super) fn arranged(&self, path: &str, listed: Vec<Authored>) -> Scene {
        let stray = |(key, line): &(String, usize)| {
            let text = format!("a scene has no \"{key}\"; each entity goes under a heading such as [entities.player]");
            Problem::warning(path, *line, text)
        };
        let problems = self.stray_keys.iter().map(stray).collect();
        let mut scene = Scene { path: path.into(), entities: Vec::with_capacity(listed.len()), problems };
        let index_of = index(listed.iter().map(|authored| &authored.entity).enumerate());
        let parents: Vec<_> = listed.iter().map(|authored| index_of.get(authored.parent.as_str()).copied()).collect();
        let mut children = vec![Vec::new(); listed.len()];
        for (index, parent) in parents.iter().enumerate() {
            if let Some(parent) = parent {
                children[*parent].push(index);
            }
        }
        let (tops, others): (Vec<_>, Vec<_>) = (0..listed.len()).partition(|&index| parents[index].is_none());
        let mut waiting: Vec<_> = listed.into_iter().map(Some).collect();
        let mut stack: Vec<_> = tops.into_iter().chain(others).rev().map(|top| (top, None)).collect();
        while let Some((index, parent)) = stack.pop() {
            let Some(Authored { entity, parent: parent_id }) = waiting[index].take() else { continue };
            if parent.is_none() && !parent_id.is_empty() {
                let cause =
                    if parents[index].is_some() { "is part of a loop of parents" } else { "is not in the scene" };
                let text = format!("{}: its parent \"{parent_id}\" {cause}", entity.name);
                scene.problems.push(Problem::error(path, entity.line, text));
            }
            stack.extend(children[index].iter().rev().map(|&child| (child, Some(scene.entities.len()))));
            scene.entities.push(Entity { parent, ..entity });
        }
        scene
    }
}
