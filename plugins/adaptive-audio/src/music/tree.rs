//! Where the music stands in its tree. It is plain data, so a copy can be stepped ahead.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Node, NodeKind, Playlist, Repeats, Score, State, Switch};

/// A node that is playing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Visit {
    node: String,
    /// How often it plays after this time. `None` is for ever.
    repeats_left: Option<u32>,
    /// For a playlist, the children that are still to come in this round, the next last.
    to_come: Vec<usize>,
    /// For a switch, the state that it is playing.
    state: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// From the root down. It ends in a piece, or in a switch that is silent, and is empty once all is over.
    path: Vec<Visit>,
    /// The state that each switch has been told, whether it is playing or not.
    states: BTreeMap<String, String>,
    /// The child that each playlist played last.
    last_played: BTreeMap<String, usize>,
    dice: u64,
}

impl Tree {
    pub fn new(seed: u64) -> Self {
        Self { dice: seed, ..Self::default() }
    }

    pub fn start(&mut self, score: &Score) {
        self.path.clear();
        self.enter(score, &score.start, Repeats::Forever);
    }

    pub fn stop(&mut self) {
        self.path.clear();
    }

    pub fn path(&self) -> Vec<String> {
        self.path.iter().map(|visit| visit.node.clone()).collect()
    }

    pub fn is_over(&self) -> bool {
        self.path.is_empty()
    }

    /// Empty in silence.
    pub fn piece(&self, score: &Score) -> &str {
        let is_piece = |visit: &&Visit| matches!(score.node(&visit.node), Some(Node { kind: NodeKind::Piece(_), .. }));
        self.path.last().filter(is_piece).map_or("", |visit| &visit.node)
    }

    pub fn piece_plays_for_ever(&self) -> bool {
        self.path.last().is_some_and(|visit| visit.repeats_left.is_none())
    }

    /// That of the switch that is nearest to the piece.
    pub fn state(&self) -> Option<&str> {
        self.path.iter().rev().map(|visit| visit.state.as_str()).find(|state| !state.is_empty())
    }

    pub fn hear(&mut self, score: &Score, event: &str) {
        for (node, _) in score.switches().filter(|(_, switch)| switch.state(event).is_some()) {
            self.states.insert(node.name.clone(), event.into());
        }
    }

    fn wanted<'a>(&self, name: &str, switch: &'a Switch) -> &'a State {
        let told = self.states.get(name).and_then(|state| switch.state(state));
        told.or(switch.state(&switch.start)).unwrap_or(&switch.states[0])
    }

    /// The switches that are playing, from the root down, each with its depth.
    pub fn switches<'a>(&self, score: &'a Score) -> impl Iterator<Item = (usize, &'a Switch)> {
        self.path.iter().enumerate().filter_map(|(depth, visit)| match &score.node(&visit.node)?.kind {
            NodeKind::Switch(switch) => Some((depth, switch)),
            _ => None,
        })
    }

    /// The highest switch that is not playing the state that it has been told: its depth, and that state.
    pub fn change_due<'a>(&self, score: &'a Score) -> Option<(usize, &'a State)> {
        let mut wanted =
            self.switches(score).map(|(depth, switch)| (depth, self.wanted(&self.path[depth].node, switch)));
        wanted.find(|(depth, state)| self.path[*depth].state != state.name)
    }

    /// Has the switch at a depth play a state.
    pub fn go_over(&mut self, score: &Score, depth: usize, state: &State) {
        self.path.truncate(depth + 1);
        self.path[depth].state.clone_from(&state.name);
        self.enter(score, &state.play, Repeats::Forever);
    }

    /// Moves on from a piece that has come to its end.
    pub fn next(&mut self, score: &Score) {
        if self.piece(score).is_empty() {
            return;
        }
        // A switch whose state has run out waits in silence for another, unless something above it has more to play.
        let waiting = self.switches(score).last().map_or_else(Vec::new, |(depth, _)| self.path[..=depth].to_vec());
        while let Some(visit) = self.path.last_mut() {
            if visit.to_come.is_empty() {
                if visit.repeats_left == Some(0) {
                    self.path.pop();
                    continue;
                }
                visit.repeats_left = visit.repeats_left.map(|left| left - 1);
            }
            return self.descend(score);
        }
        self.path = waiting;
    }

    fn enter(&mut self, score: &Score, name: &str, usual: Repeats) {
        let Some(node) = score.node(name) else { return };
        let repeats_left = match (&node.kind, node.repeats.unwrap_or(usual)) {
            (NodeKind::Switch(_), _) => Some(0),
            (_, Repeats::Times(times)) => Some(times - 1),
            (_, Repeats::Forever) => None,
        };
        self.path.push(Visit { node: name.into(), repeats_left, to_come: Vec::new(), state: String::new() });
        self.descend(score);
    }

    /// Enters the next child of the last node, if it has any.
    fn descend(&mut self, score: &Score) {
        let depth = self.path.len() - 1;
        let Some(node) = score.node(&self.path[depth].node) else { return };
        match &node.kind {
            NodeKind::Piece(_) => {}
            NodeKind::Switch(switch) => self.go_over(score, depth, self.wanted(&node.name, switch)),
            NodeKind::Playlist(list) => {
                if self.path[depth].to_come.is_empty() {
                    self.path[depth].to_come = self.round(&node.name, list);
                }
                let child = self.path[depth].to_come.pop().unwrap_or(0).min(list.children.len() - 1);
                self.last_played.insert(node.name.clone(), child);
                self.enter(score, &list.children[child].name, Repeats::Times(1));
            }
        }
    }

    /// The children of one round, the first last. A shuffle never starts with the one that has just been heard.
    fn round(&mut self, name: &str, list: &Playlist) -> Vec<usize> {
        let (count, last) = (list.children.len(), self.last_played.get(name).copied());
        let mut order: Vec<_> = (0..count).collect();
        if list.is_random {
            (1..count).for_each(|index| order.swap(index, self.roll(index + 1)));
            if count > 1 && Some(order[0]) == last {
                order.swap(0, 1 + self.roll(count - 1));
            }
        } else if list.picks_one {
            order.rotate_left(last.map_or(0, |last| (last + 1) % count));
        }
        order.truncate(if list.picks_one { 1 } else { count });
        order.reverse();
        order
    }

    fn roll(&mut self, sides: usize) -> usize {
        let mut dice = fastrand::Rng::with_seed(self.dice);
        // A `usize` would be rolled differently in a browser, where it is narrower.
        let rolled = dice.u32(..sides as u32);
        self.dice = dice.get_seed();
        rolled as usize
    }

    /// Keeps as much of the path as an edited score still has, and goes on from there.
    pub fn follow_edit(&mut self, score: &Score) {
        let mut allowed = vec![score.start.as_str()];
        for depth in 0..self.path.len() {
            let visit = &mut self.path[depth];
            let Some(node) = score.node(&visit.node).filter(|node| allowed.contains(&node.name.as_str())) else {
                self.path.truncate(depth);
                return if depth == 0 { self.start(score) } else { self.descend(score) };
            };
            allowed = match &node.kind {
                NodeKind::Switch(switch) => Vec::from_iter(switch.state(&visit.state).map(|state| state.play.as_str())),
                _ => node.children().into_iter().map(|(child, _)| child).collect(),
            };
            visit.to_come.retain(|&child| matches!(node.kind, NodeKind::Playlist(_)) && child < allowed.len());
        }
        if !self.path.is_empty() && allowed != [""] {
            self.descend(score);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(nodes: &str) -> Score {
        let pieces = ["A", "B", "C"].map(|name| format!("pieces.{name}.layers.All = 'x.wav'\n")).concat();
        Score::read(&format!("format = 1\nstart = 'Top'\n{pieces}{nodes}")).unwrap()
    }

    /// The pieces that are played, with a dot for silence.
    fn played(tree: &mut Tree, score: &Score, count: usize) -> String {
        let mut next = || {
            let piece = tree.piece(score).chars().next().unwrap_or('.');
            tree.next(score);
            piece
        };
        (0..count).map(|_| next()).collect()
    }

    fn started(score: &Score, seed: u64) -> Tree {
        let mut tree = Tree::new(seed);
        tree.start(score);
        tree
    }

    #[test]
    fn playlists_play_all_or_one_and_count_their_repeats() {
        for (nodes, pieces) in [
            ("playlists.Top.play = ['A', 'B']", "ABABABAB"),
            ("playlists.Top = { play = ['A', 'B'], repeats = 2 }\npieces.B.repeats = 2", "ABBABB.."),
            ("playlists.Top.play = ['A', 'One']\nplaylists.One = { play = ['B', 'C'], pick = 'one' }", "ABACABAC"),
            ("playlists.Top.play = ['A', 'B', 'C']\npieces.B.repeats = 'forever'", "ABBBBBBB"),
        ] {
            let score = score(nodes);
            assert_eq!(played(&mut started(&score, 1), &score, 8), pieces, "{nodes}");
        }
    }

    #[test]
    fn a_shuffle_plays_each_child_in_every_round_and_none_twice_running() {
        let score = score("playlists.Top = { play = ['A', 'B', 'C'], order = 'random' }");
        let runs = [1, 2].map(|seed| played(&mut started(&score, seed), &score, 300).into_bytes());
        assert!(runs[0] != runs[1] && runs[0].windows(2).all(|pair| pair[0] != pair[1]));
        assert!(runs[0].chunks(3).all(|round| b"ABC".iter().all(|piece| round.contains(piece))));
    }

    #[test]
    fn a_switch_changes_state_while_it_is_not_playing_and_waits_when_its_state_runs_out() {
        let nodes = "playlists.Top = { play = ['A', 'Mood'], repeats = 1 }\npieces.C.repeats = 1\n";
        let score = score(&format!("{nodes}switches.Mood.states = {{ Calm = 'B', Danger = 'C' }}"));
        let mut tree = started(&score, 1);
        tree.hear(&score, "Danger");
        assert!(tree.change_due(&score).is_none());
        assert_eq!(played(&mut tree, &score, 4), "AC..");
        tree.hear(&score, "Calm");
        let (depth, state) = tree.change_due(&score).unwrap();
        tree.go_over(&score, depth, state);
        assert_eq!((played(&mut tree, &score, 2).as_str(), tree.state()), ("BB", Some("Calm")));
    }
}
