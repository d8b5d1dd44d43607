//! What a `.music` file says.

mod read;
mod references;
#[cfg(test)]
mod tests;

use beatwright_plugin::time::Fraction;
use serde::{Deserialize, Serialize};

pub(crate) use self::references::among;
use super::Location;
/// The extension of its files.
pub const EXTENSION: &str = "music";

/// A tree of music, with the presets and stingers that go with it. Each list is in the file's order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    /// The root of the tree. Empty in a file that has no nodes.
    pub start: String,
    /// The preset that it starts with. With none, every layer plays.
    pub preset: Option<Named>,
    /// Other files whose presets it can use too.
    pub presets_from: Vec<Named>,
    /// Pieces, then playlists, then switches.
    pub nodes: Vec<Node>,
    /// Mixes of the layers.
    pub presets: Vec<Preset>,
    /// Sounds that are played over the music.
    pub stingers: Vec<Stinger>,
}

/// A name or a path, and the line that gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    /// As written.
    pub name: String,
    /// From 1.
    pub line: usize,
}

/// Part of the tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// No other node has it.
    pub name: String,
    /// That of its heading.
    pub line: usize,
    /// Unless it says, it plays once in a playlist and for ever elsewhere.
    pub repeats: Option<Repeats>,
    /// What it is.
    pub kind: NodeKind,
}

/// How often a node plays before it is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    /// So often in all.
    Times(u32),
    /// Until a switch leaves it.
    Forever,
}

/// The kinds of node.
#[derive(Clone, Debug, PartialEq)]
pub enum NodeKind {
    /// A leaf.
    Piece(Piece),
    /// Plays its children in turn.
    Playlist(Playlist),
    /// Plays the child that goes with its state.
    Switch(Switch),
}

/// Layers that play together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Piece {
    /// Beats a minute. With none, it is that of its first layer.
    pub tempo: Option<f64>,
    /// Beats a bar. With none, it is that of its first layer.
    pub metre: Option<Fraction>,
    /// How long it is. With none, as long as its longest layer.
    pub bars: Option<f64>,
    /// At least one.
    pub layers: Vec<Layer>,
    /// Those that the file itself gives.
    pub markers: Vec<Marker>,
    /// A table of them, with the columns Beat, Name and Message.
    pub marker_table: Option<Named>,
    /// What it tells the game.
    pub messages: Vec<MusicMessage>,
}

/// One stem of a piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// What presets know it by.
    pub name: String,
    /// From 1.
    pub line: usize,
    /// A recording or a tune.
    pub sound: String,
    /// Which parts of a tune it is. Empty is all of them.
    pub stem: String,
    /// 1 leaves it as it is.
    pub volume: f64,
    /// How often it starts over, where its sound's length does not show that.
    pub bars: Option<f64>,
}

/// A significant beat.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    /// Several may have the same.
    pub name: String,
    /// From 0, at the piece's start.
    pub beat: f64,
    /// From 1.
    pub line: usize,
}

/// A message that a piece sends each time that it passes a location.
#[derive(Clone, Debug, PartialEq)]
pub struct MusicMessage {
    /// The message's.
    pub name: String,
    /// Where.
    pub at: Location,
    /// From 1.
    pub line: usize,
}

/// A list of nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Playlist {
    /// At least one.
    pub children: Vec<Named>,
    /// Whether they are shuffled.
    pub is_random: bool,
    /// Whether it is over after one child, rather than all.
    pub picks_one: bool,
}

/// A state node.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    /// The state that it is in at first.
    pub start: String,
    /// At least one.
    pub states: Vec<State>,
}

/// One of a switch's states.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The event that chooses it.
    pub name: String,
    /// From 1.
    pub line: usize,
    /// The node that it plays. Empty is silence.
    pub play: String,
    /// How the music goes over to it.
    pub transition: Transition,
}

/// How the music goes over to another state.
#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    /// Where it starts.
    pub delay: Location,
    /// Where the crossfade ends.
    pub attack: Location,
    /// Where it ends if the state is silence.
    pub release: Location,
    /// Whether a piece that fits the one before joins it in step, rather than starting from its top.
    pub sync: bool,
}

/// Which layers play, and how they come and go.
#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    /// The event that chooses it.
    pub name: String,
    /// That of its heading.
    pub line: usize,
    /// Where the layers that it leaves out start their release.
    pub delay: Location,
    /// The layers that it plays.
    pub layers: Vec<PresetLayer>,
}

/// One layer's part in a preset.
#[derive(Clone, Debug, PartialEq)]
pub struct PresetLayer {
    /// The layer's.
    pub name: String,
    /// From 1.
    pub line: usize,
    /// With the preset's defaults filled in.
    pub envelope: Envelope,
}

/// A layer's volume over time. Each stage starts where the one before ends, and runs to its location.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope {
    /// What the attack goes to.
    pub volume: f64,
    /// Until here it goes on as it was.
    pub delay: Location,
    /// Here it reaches its volume.
    pub attack: Location,
    /// Until here it stays, or with none until another preset interrupts it.
    pub sustain: Option<Location>,
    /// Here it is silent.
    pub release: Location,
}

/// A sound that is played once, over the music and in time with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stinger {
    /// The event that sets it off.
    pub name: String,
    /// That of its heading.
    pub line: usize,
    /// A recording or a tune.
    pub sound: String,
    /// 1 leaves it as it is.
    pub volume: f64,
    /// Where it starts.
    pub delay: Location,
}

impl Score {
    /// The node of a name.
    pub fn node(&self, name: &str) -> Option<&Node> {
        self.nodes.iter().find(|node| node.name == name)
    }

    /// Each piece, with its node.
    pub fn pieces(&self) -> impl Iterator<Item = (&Node, &Piece)> {
        self.nodes
            .iter()
            .filter_map(|node| if let NodeKind::Piece(piece) = &node.kind { Some((node, piece)) } else { None })
    }

    /// Each switch, with its node.
    pub fn switches(&self) -> impl Iterator<Item = (&Node, &Switch)> {
        self.nodes
            .iter()
            .filter_map(|node| if let NodeKind::Switch(switch) = &node.kind { Some((node, switch)) } else { None })
    }

    /// The names of its states, presets and stingers, each once.
    pub fn events(&self) -> Vec<&str> {
        let states = self.switches().flat_map(|(_, switch)| &switch.states).map(|state| &state.name);
        let presets = self.presets.iter().map(|preset| &preset.name);
        let mut events = Vec::new();
        for name in states.chain(presets).chain(self.stingers.iter().map(|stinger| &stinger.name)) {
            if !events.contains(&name.as_str()) {
                events.push(name.as_str());
            }
        }
        events
    }
}

impl Node {
    /// The names of the nodes right under it, each with the line that gives it.
    pub fn children(&self) -> Vec<(&str, usize)> {
        match &self.kind {
            NodeKind::Piece(_) => Vec::new(),
            NodeKind::Playlist(list) => list.children.iter().map(|child| (child.name.as_str(), child.line)).collect(),
            NodeKind::Switch(switch) => {
                let heard = switch.states.iter().filter(|state| !state.play.is_empty());
                heard.map(|state| (state.play.as_str(), state.line)).collect()
            }
        }
    }
}

impl Switch {
    /// The state of a name.
    pub fn state(&self, name: &str) -> Option<&State> {
        self.states.iter().find(|state| state.name == name)
    }
}

impl Layer {
    /// What the host knows its sound by.
    pub fn path(&self) -> String {
        if self.stem.is_empty() { self.sound.clone() } else { format!("{}#{}", self.sound, self.stem) }
    }
}
