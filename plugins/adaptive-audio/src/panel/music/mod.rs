//! The panel as it shows a music file: its tree, a picture under the audition's buttons, and details.

mod adding;
mod branches;
mod details;
mod envelopes;
mod marking;
mod mixes;
mod outline;
mod piece;
mod tree;

use beatwright_plugin::Field;
use beatwright_plugin::editor::{Outcome, Ui};
use beatwright_toml::Draft;
use serde::{Deserialize, Serialize};

use super::form::commit;
use super::live::{Found, Live, Player};
use super::{DETAILS_WIDTH, OUTLINE_WIDTH, Open};
use crate::music::{Node, NodeKind, Piece, Score};

const PLAYER: Player = Player("adaptive_audio.adaptive_music", "music");

/// A row of the outline, by its name.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Picked {
    Node(String),
    Preset(String),
    Stinger(String),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    picked: Option<Picked>,
    /// The lane that is picked in the picture.
    layer: Option<String>,
    /// The marker that is, by its position in its file or table.
    marker: Option<usize>,
}

/// What one showing works with.
struct Work<'a> {
    path: &'a str,
    score: &'a Score,
    live: Live<'a>,
    /// The nodes that are playing, from the root to the piece.
    playing: Vec<String>,
    draft: Draft,
}

impl<'a> Work<'a> {
    fn piece(&self, name: &str) -> Option<(&'a Node, &'a Piece)> {
        self.score.pieces().find(|(node, _)| node.name == name)
    }

    /// The piece that a node is, or else the one that is playing, or else the first under the node.
    fn piece_for(&self, mut node: &'a Node) -> Option<(&'a Node, &'a Piece)> {
        if let Some(own) = self.piece(&node.name).or_else(|| self.piece(self.playing.last()?)) {
            return Some(own);
        }
        while !matches!(node.kind, NodeKind::Piece(_)) {
            node = self.score.node(node.children().first()?.0)?;
        }
        self.piece(&node.name)
    }

    /// Has the audition play some events, and starts it if need be.
    fn play(&self, events: &[&str], ui: &Ui<'_>) {
        if !self.live.is_auditioned {
            self.live.start("", ui);
        }
        events.iter().for_each(|event| self.live.act("Play", *event, ui));
    }

    fn event_buttons(&self, ui: &mut Ui<'_>) {
        let is_in_state = |event: &str| {
            let pairs = self.playing.iter().zip(self.playing.iter().skip(1));
            pairs.into_iter().any(|(above, below)| {
                let switch = self.score.switches().find(|(node, _)| node.name == *above);
                switch.and_then(|(_, switch)| switch.state(event)).is_some_and(|state| state.play == *below)
            })
        };
        for event in self.score.events() {
            let is_on = [self.live.text("Preset"), self.live.text("State")].contains(&event) || is_in_state(event);
            let button = ui.button(event).help("Hear what this event does.").selected(is_on);
            if button.enabled(!self.live.is_game_on).clicked() {
                self.play(&[event], ui);
            }
        }
    }
}

impl View {
    fn pick(&mut self, picked: Picked) {
        (self.picked, self.layer, self.marker) = (Some(picked), None, None);
    }

    /// An undo or another program may have taken away what was picked.
    fn forget_what_is_gone(&mut self, score: &Score) {
        let exists = self.picked.as_ref().is_some_and(|picked| match picked {
            Picked::Node(name) => score.node(name).is_some(),
            Picked::Preset(name) => score.presets.iter().any(|preset| preset.name == *name),
            Picked::Stinger(name) => score.stingers.iter().any(|stinger| stinger.name == *name),
        });
        if !exists {
            *self = Self {
                picked: score.node(&score.start).map(|root| Picked::Node(root.name.clone())),
                ..Self::default()
            };
        }
    }

    /// The node that is picked, or else the root.
    fn node<'a>(&self, score: &'a Score) -> Option<&'a Node> {
        score.node(if let Some(Picked::Node(name)) = &self.picked { name } else { &score.start })
    }

    fn picture(&mut self, work: &mut Work<'_>, ui: &mut Ui<'_>) {
        let preset = work.score.presets.iter().find(|preset| self.picked == Some(Picked::Preset(preset.name.clone())));
        match (preset, self.node(work.score).and_then(|node| work.piece_for(node))) {
            (Some(preset), _) => self.envelopes(preset, work, ui),
            (_, Some((node, piece))) => self.piece_picture(node, piece, work, ui),
            _ => ui.placeholder("Nothing to play yet", "Add a piece: layers of sound that play together."),
        }
    }

    pub(super) fn show(&mut self, open: &Open<'_>, score: &Score, found: &mut Found, ui: &mut Ui<'_>) -> Outcome {
        self.forget_what_is_gone(score);
        let live = Live::of(open.path, PLAYER, found, ui);
        let playing = Vec::from_value(live.output("Path")).unwrap_or_default();
        let mut work = Work { path: open.path, score, live, playing, draft: Draft::default() };
        ui.toolbar(|ui| {
            open.chooser(ui);
            if work.live.transport(ui) {
                work.play(&[], ui);
            }
            ui.divider();
            self.adding_buttons(&mut work, ui);
        });
        ui.columns(|ui| {
            ui.column(OUTLINE_WIDTH, |ui| self.outline(&work, ui));
            ui.column(0.0, |ui| {
                ui.scope("Play", |ui| ui.row(|ui| work.event_buttons(ui)));
                self.picture(&mut work, ui);
            });
            ui.column(DETAILS_WIDTH, |ui| self.details(&mut work, ui))
        })?;
        commit(ui, (open.path, open.text), work.draft, Score::read)
    }
}
