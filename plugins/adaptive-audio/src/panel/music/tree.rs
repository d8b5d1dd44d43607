//! Changes to the tree that keep every name in it true.

use beatwright_toml::{toml_edit::Value, unused};

use super::Work;
use crate::music::{Node, NodeKind};

/// The keys that lead to a node's table.
pub fn path_of(node: &Node) -> [&str; 2] {
    let group = match node.kind {
        NodeKind::Piece(_) => "pieces",
        NodeKind::Playlist(_) => "playlists",
        NodeKind::Switch(_) => "switches",
    };
    [group, &node.name]
}

fn names_under(node: &Node) -> Vec<&str> {
    node.children().into_iter().map(|(name, _)| name).collect()
}

impl<'a> Work<'a> {
    pub(super) fn unused_node_name(&self, name: &str) -> String {
        unused(name, |name| self.score.node(name).is_some())
    }

    pub(super) fn parent_of(&self, name: &str) -> Option<&'a Node> {
        self.score.nodes.iter().find(|node| names_under(node).contains(&name))
    }

    pub(super) fn set_list(&mut self, playlist: &str, children: &[&str]) {
        self.draft.set(&["playlists", playlist, "play"], Value::from_iter(children.iter().copied()));
    }

    pub(super) fn set_state(&mut self, switch: &str, state: &str, play: &str) {
        self.draft.set_or_only(&["switches", switch, "states", state], "play", play);
    }

    /// Puts a node under a playlist or a switch, last.
    pub(super) fn attach(&mut self, child: &str, parent: &Node) {
        match &parent.kind {
            NodeKind::Switch(switch) => {
                self.set_state(&parent.name, &unused(child, |name| switch.state(name).is_some()), child)
            }
            _ => self.set_list(&parent.name, &[names_under(parent), vec![child]].concat()),
        }
    }

    /// Has whatever plays the node `old` play `new`.
    pub(super) fn redirect(&mut self, old: &str, new: &str) {
        self.substitute(&[old], new);
        if self.score.start == old {
            self.draft.set(&["start"], new);
        }
    }

    /// With an empty `new`, a playlist drops them and a state falls silent.
    fn substitute(&mut self, old: &[&str], new: &str) {
        for node in self.score.nodes.iter().filter(|node| !old.contains(&&*node.name)) {
            let children = names_under(node);
            if let NodeKind::Switch(switch) = &node.kind {
                for state in switch.states.iter().filter(|state| old.contains(&&*state.play)) {
                    self.set_state(&node.name, &state.name, new);
                }
            } else if children.iter().any(|child| old.contains(child)) {
                let swapped = children.into_iter().map(|child| if old.contains(&child) { new } else { child });
                self.set_list(&node.name, &Vec::from_iter(swapped.filter(|child| !child.is_empty())));
            }
        }
    }

    /// A playlist's or a switch's first child takes its place, and its others stay in the file. A playlist that is left
    /// with nothing goes too.
    pub(super) fn delete(&mut self, node: &'a Node) {
        let (heir, mut gone) = (names_under(node).first().copied().unwrap_or_default(), vec![node.name.as_str()]);
        let is_emptied = |list: &Node, gone: &[&str]| {
            let is_new = matches!(list.kind, NodeKind::Playlist(_)) && !gone.contains(&&*list.name);
            heir.is_empty() && is_new && names_under(list).iter().all(|child| gone.contains(child))
        };
        while let Some(emptied) = self.score.nodes.iter().find(|list| is_emptied(list, &gone)) {
            gone.push(&emptied.name);
        }
        self.substitute(&gone, heir);
        let (removed, kept): (Vec<_>, Vec<_>) = self.score.nodes.iter().partition(|node| gone.contains(&&*node.name));
        removed.into_iter().for_each(|node| self.draft.remove(&path_of(node)));
        let roots = [self.score.start.as_str(), heir].into_iter().chain(kept.iter().map(|node| &*node.name));
        match roots.into_iter().find(|root| !root.is_empty() && !gone.contains(root)) {
            Some(root) => self.draft.set(&["start"], root),
            None => self.draft.remove(&["start"]),
        }
    }

    /// The nodes that could go under one without being above it too.
    pub(super) fn possible_children(&self, parent: &'a Node) -> Vec<&'a str> {
        let mut above = vec![parent.name.as_str()];
        let mut next = 0;
        while let Some(&name) = above.get(next) {
            let parents = self.score.nodes.iter().filter(|node| names_under(node).contains(&name));
            above.extend(Vec::from_iter(parents.map(|node| &*node.name).filter(|name| !above.contains(name))));
            next += 1;
        }
        self.score.nodes.iter().map(|node| &*node.name).filter(|name| !above.contains(name)).collect()
    }
}
