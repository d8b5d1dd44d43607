//! The tree with its playing path lit, then the presets and the stingers.

use std::collections::BTreeSet;

use beatwright_plugin::editor::{Icon, Ui, ink};

use super::{Picked, View, Work};
use crate::music::{Node, NodeKind};

pub const PLAYLIST: Icon = Icon('\u{e6aa}');
pub const SWITCH: Icon = Icon('\u{e27e}');
pub const STINGER: Icon = Icon('\u{e2de}');

/// Where a row of the tree stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// What is written after its name.
    detail: &'a str,
    /// The playing path from this depth on, if everything above is on it.
    playing: &'a [String],
}

impl View {
    /// A node that several others play has its own children under the first of them, and wherever it is playing.
    fn node_row<'a>(
        &mut self,
        node: &'a Node,
        place: Place<'_>,
        seen: &mut BTreeSet<&'a str>,
        work: &Work<'a>,
        ui: &mut Ui<'_>,
    ) {
        let below = place.playing.split_first().filter(|(first, _)| **first == node.name).map(|(_, below)| below);
        let (icon, mut children) = match &node.kind {
            NodeKind::Piece(_) => (Icon::MUSIC, Vec::new()),
            NodeKind::Playlist(list) => (PLAYLIST, list.children.iter().map(|child| (&*child.name, "")).collect()),
            NodeKind::Switch(switch) => {
                (SWITCH, switch.states.iter().map(|state| (&*state.play, &*state.name)).collect())
            }
        };
        if !seen.insert(&node.name) && below.is_none() {
            children.clear();
        }
        let (picked, mut playing) = (Picked::Node(node.name.clone()), below.unwrap_or_default());
        let is_selected = self.picked.as_ref() == Some(&picked);
        let mut is_silence_clicked = false;
        let row = ui.branch(&node.name, |ui| {
            for (name, state) in children {
                let detail = if state.is_empty() || state == name { String::new() } else { format!("on {state}") };
                let Some(child) = work.score.node(name) else {
                    is_silence_clicked |= ui.item("Silence").icon(Icon::STOP).detail(&detail).clicked();
                    continue;
                };
                self.node_row(child, Place { detail: &detail, playing }, seen, work, ui);
                if playing.first() == Some(&child.name) {
                    playing = &[];
                }
            }
        });
        let (badge, color) = match below {
            Some([]) if matches!(node.kind, NodeKind::Piece(_)) => ("playing", ink::LIVE),
            Some(_) => ("on", ink::LIVE),
            None if work.live.text("Next Piece") == node.name => ("next", ink::WARNING),
            None => ("", ink::LIVE),
        };
        if row.icon(icon).detail(place.detail).badge(badge, color).selected(is_selected).clicked() || is_silence_clicked
        {
            self.pick(picked);
        }
    }

    fn list(&mut self, title: &str, icon: Icon, rows: Vec<(Picked, &str, bool)>, ui: &mut Ui<'_>) {
        if rows.is_empty() {
            return;
        }
        ui.branch(title, |ui| {
            for (picked, name, is_on) in rows {
                let row = ui.item(name).icon(icon).badge(if is_on { "on" } else { "" }, ink::LIVE);
                if row.selected(self.picked.as_ref() == Some(&picked)).clicked() {
                    self.pick(picked);
                }
            }
        })
        .icon(Icon::FOLDER);
    }

    pub(super) fn outline(&mut self, work: &Work<'_>, ui: &mut Ui<'_>) {
        let (score, mut seen) = (work.score, BTreeSet::new());
        if let Some(root) = score.node(&score.start) {
            self.node_row(root, Place { detail: "", playing: &work.playing }, &mut seen, work, ui);
        }
        let children = BTreeSet::from_iter(score.nodes.iter().flat_map(Node::children).map(|(name, _)| name));
        for top in score.nodes.iter().filter(|node| node.name != score.start && !children.contains(&*node.name)) {
            self.node_row(top, Place { detail: "not in the tree", playing: &[] }, &mut seen, work, ui);
        }
        let presets = score.presets.iter().map(|preset| &preset.name);
        let presets = presets.map(|name| (Picked::Preset(name.clone()), &**name, work.live.text("Preset") == name));
        self.list("Presets", Icon::LAYERS, presets.collect(), ui);
        let stingers =
            score.stingers.iter().map(|stinger| (Picked::Stinger(stinger.name.clone()), &*stinger.name, false));
        self.list("Stingers", STINGER, stingers.collect(), ui);
    }
}
