//! The settings of whatever is picked: those of any node, a piece and its layers here, and the rest in the modules beside.

use beatwright_plugin::editor::{Icon, Outcome, Ui};
use beatwright_toml::unused;

use super::marking::Markers;
use super::piece::Measure;
use super::tree::path_of;
use super::{Picked, View, Work};
use crate::music::{Layer, Node, NodeKind, Piece, Repeats};
use crate::panel::form::{Form, Key};

pub const VOLUME: Key = Key("Volume", "volume", "1 leaves it as it is.");
const MOMENTS: [&str; 7] = ["now", "beat", "bar", "every 2 bars", "every 4 bars", "marker", "end"];
pub const LENGTHS: [&str; 8] = ["now", "1 beat", "2 beats", "1 bar", "2 bars", "4 bars", "bar", "0.5 s"];

impl Work<'_> {
    /// The usual places for something to start, and each marker.
    pub(super) fn moments(&self) -> Vec<String> {
        let markers =
            self.score.pieces().flat_map(|(_, piece)| &piece.markers).map(|marker| format!("marker {}", marker.name));
        MOMENTS.map(String::from).into_iter().chain(std::collections::BTreeSet::from_iter(markers)).collect()
    }

    fn piece_details(&mut self, node: &Node, piece: &Piece, ui: &mut Ui<'_>) -> Outcome {
        let (path, moments, measure) = (path_of(node), self.moments(), Measure::of(Some(piece), ui));
        let mut form = Form::of(&path, ui, &mut self.draft);
        form.number_or_none(
            Key("Tempo", "tempo", "Beats a minute. Type 0 to go by its first layer."),
            measure.tempo,
            1000.0,
        );
        form.number_or_none(Key("Metre", "metre", "Beats a bar. Type 0 to go by its first layer."), measure.bar, 64.0);
        form.number_or_none(
            Key("Bars", "bars", "How long it is. Type 0 to go by its longest layer."),
            measure.beats / measure.bar,
            100_000.0,
        );
        if let Some(markers) = Markers::of(&node.name, piece, ui) {
            markers.timeline_button(piece, &mut self.draft, ui);
        }
        let is_taken = |name: &str| piece.messages.iter().any(|message| message.name == name);
        for message in &piece.messages {
            ui.section(&format!("Sends {}", message.name), |ui| {
                let (path, mut at) = (["pieces", &node.name, "messages", &message.name], message.at.to_string());
                Form::of(&path, ui, &mut self.draft).name(is_taken)?;
                if ui.suggesting("At", &mut at, &moments[1..]).changed() {
                    self.draft.set(&path, at);
                }
                if ui.button("Remove the message").icon(Icon::DELETE).clicked() {
                    self.draft.remove(&path);
                }
                Outcome::Ok(())
            })?;
        }
        if ui
            .button("Add a message")
            .icon(Icon::ADD)
            .help("Tell the game each time that the music passes a place.")
            .clicked()
        {
            self.draft.set(&["pieces", &node.name, "messages", &unused("Cue", is_taken)], "end");
        }
        Ok(())
    }
}

impl View {
    fn layer_details(
        &mut self,
        (name, piece): (&str, &Piece),
        layer: &Layer,
        work: &mut Work<'_>,
        ui: &mut Ui<'_>,
    ) -> Outcome {
        let (path, stems) =
            (["pieces", name, "layers", &layer.name], ui.sound_facts(&layer.sound).unwrap_or_default().stems);
        let mut form = Form::of(&path, ui, &mut work.draft).or_only("sound");
        let renamed = form.name(|name| piece.layers.iter().any(|other| other.name == name))?;
        if form.sound(&layer.sound) {
            form.put("stem", None);
        }
        if !stems.is_empty() {
            form.text(
                Key("Stem", "stem", "Which parts of the tune it is, with + between them. Empty is all."),
                &layer.stem,
                &stems,
            );
        }
        form.number(VOLUME, layer.volume, 0.0..=4.0, "");
        let help = "Make a layer of each part of the tune, for presets to mix.";
        if stems.len() > 1
            && layer.stem.is_empty()
            && ui.button("Split into stems").icon(Icon::LAYERS).help(help).clicked()
        {
            work.split((name, piece), layer, &stems);
            self.layer = None;
        }
        if let Some(new) = renamed {
            // Presets know a layer by its name, which other pieces may have too.
            let namesakes =
                work.score.pieces().flat_map(|(_, piece)| &piece.layers).filter(|other| other.name == layer.name);
            let is_alone = namesakes.count() == 1;
            for preset in
                work.score.presets.iter().filter(|preset| is_alone && preset.layers.iter().all(|own| own.name != new))
            {
                work.draft.rename(&["presets", &preset.name, "layers", &layer.name], &new);
            }
            self.layer = Some(new);
        }
        Ok(())
    }

    fn node_details<'a>(&mut self, node: &'a Node, work: &mut Work<'a>, ui: &mut Ui<'_>) -> Outcome {
        if let NodeKind::Piece(piece) = &node.kind {
            self.marker_details(work, ui)?;
            if let Some(layer) = piece.layers.iter().find(|layer| Some(&layer.name) == self.layer.as_ref()) {
                ui.section("Layer", |ui| self.layer_details((&node.name, piece), layer, work, ui))?;
            }
        }
        let (path, score) = (path_of(node), work.score);
        let mut form = Form::of(&path, ui, &mut work.draft);
        let renamed = form.name(|name| score.node(name).is_some())?;
        if !matches!(node.kind, NodeKind::Switch(_)) {
            let repeats = node
                .repeats
                .map(|repeats| if let Repeats::Times(times) = repeats { times.to_string() } else { "forever".into() });
            let key = Key(
                "Repeats",
                "repeats",
                "How often it plays in all. Empty is once in a playlist, and for ever elsewhere.",
            );
            form.text(key, &repeats.unwrap_or_default(), &["1", "2", "4", "forever"]);
        }
        if let Some(new) = renamed {
            work.redirect(&node.name, &new);
            self.picked = Some(Picked::Node(new));
        }
        if score.start != node.name
            && work.parent_of(&node.name).is_none()
            && ui.button("Start the music here").clicked()
        {
            work.draft.set(&["start"], &node.name);
        }
        match &node.kind {
            NodeKind::Piece(piece) => work.piece_details(node, piece, ui)?,
            NodeKind::Playlist(list) => work.playlist_details(node, list, &work.possible_children(node), ui),
            NodeKind::Switch(switch) => work.switch_details(node, switch, &work.possible_children(node), ui)?,
        }
        Ok(())
    }

    pub(super) fn details(&mut self, work: &mut Work<'_>, ui: &mut Ui<'_>) -> Outcome {
        let score = work.score;
        let shown = match self.picked.clone() {
            Some(Picked::Node(name)) => score.node(&name).map(|node| self.node_details(node, work, ui)),
            Some(Picked::Preset(name)) => {
                score.presets.iter().find(|own| own.name == name).map(|preset| self.preset_details(preset, work, ui))
            }
            Some(Picked::Stinger(name)) => score
                .stingers
                .iter()
                .find(|own| own.name == name)
                .map(|stinger| self.stinger_details(stinger, work, ui)),
            None => None,
        };
        shown.unwrap_or(Ok(()))
    }
}
