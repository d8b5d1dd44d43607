//! The toolbar's buttons that add to a music file and take from it. Whatever is added can be heard at once.

use beatwright_plugin::editor::{Icon, Ui};
use beatwright_toml::{toml_edit::InlineTable, unused};

use super::{Picked, View, Work};
use crate::music::{Layer, NodeKind, Piece};

fn title_of(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(title, _)| title)
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Work<'_> {
    /// The names of the layers of every piece, each once.
    pub(super) fn layer_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for layer in self.score.pieces().flat_map(|(_, piece)| &piece.layers) {
            if !names.contains(&layer.name) {
                names.push(layer.name.clone());
            }
        }
        names
    }

    /// Makes a tune beside the music file, and gives its path.
    fn new_tune(&self, name: &str, recipe: &str, ui: &Ui<'_>) -> String {
        let (stem, tunes) = (self.path.rsplit_once('.').map_or(self.path, |(stem, _)| stem), ui.files("tune"));
        let path = unused(&format!("{stem} {name}"), |stem| tunes.contains(&format!("{stem}.tune"))) + ".tune";
        ui.write_file(&path, &format!("format = 1\n{recipe}\nseed = {}\n", tunes.len() + 1));
        path
    }

    fn put_layer(&mut self, piece: &str, name: &str, sound: &str, stem: &str) {
        let path = ["pieces", piece, "layers", name];
        match stem {
            "" => self.draft.set(&path, sound),
            _ => self.draft.set(&path, InlineTable::from_iter([("sound", sound), ("stem", stem)])),
        }
    }

    /// Has each part of a layer's tune be a layer of its own.
    pub(super) fn split(&mut self, (name, piece): (&str, &Piece), layer: &Layer, stems: &[String]) {
        self.draft.remove(&["pieces", name, "layers", &layer.name]);
        for stem in stems {
            let is_taken = |name: &str| name != layer.name && piece.layers.iter().any(|other| other.name == name);
            self.put_layer(name, &unused(&capitalised(stem), is_taken), &layer.sound, stem);
        }
    }
}

impl View {
    fn add_piece(&mut self, work: &mut Work<'_>, ui: &Ui<'_>) {
        let name = work.unused_node_name("Piece");
        let tune = work.new_tune(&name, "style = \"lo-fi\"\nloop = true\nbars = 4", ui);
        work.put_layer(&name, "All", &tune, "");
        match self.node(work.score) {
            None => work.draft.set(&["start"], &name),
            Some(node) if !matches!(node.kind, NodeKind::Piece(_)) => work.attach(&name, node),
            Some(piece) => match work.parent_of(&piece.name) {
                Some(parent) => work.attach(&name, parent),
                None => {
                    let playlist = work.unused_node_name("Playlist");
                    work.redirect(&piece.name, &playlist);
                    work.set_list(&playlist, &[&piece.name, &name]);
                }
            },
        }
        self.pick(Picked::Node(name));
    }

    /// Another of the sounds that the piece has, or another of their stems, so that there is something to start from.
    fn add_layer(&mut self, (name, piece): (&str, &Piece), work: &mut Work<'_>, ui: &Ui<'_>) {
        let Some(Layer { sound, stem, .. }) = piece.layers.last() else { return };
        let stems = ui.sound_facts(sound).map(|facts| facts.stems).filter(|_| !stem.is_empty()).unwrap_or_default();
        let is_heard = |stem: &&String| piece.layers.iter().any(|layer| layer.stem.split('+').any(|own| own == *stem));
        let stem = stems.iter().find(|stem| !is_heard(stem)).map_or("", String::as_str);
        let title = capitalised(if stem.is_empty() { title_of(sound) } else { stem });
        let layer = unused(&title, |title| piece.layers.iter().any(|layer| layer.name == title));
        work.put_layer(name, &layer, sound, stem);
        self.pick(Picked::Node(name.into()));
        self.layer = Some(layer);
    }

    fn add_node_buttons(&mut self, work: &mut Work<'_>, ui: &mut Ui<'_>) {
        let node = self.node(work.score);
        if ui.button("+ Piece").help("Add layers that play together, with a new tune to start from.").clicked() {
            self.add_piece(work, ui);
        }
        let piece = node.and_then(|node| work.piece_for(node));
        if ui.button("+ Layer").help("Add a sound to the piece on show.").enabled(piece.is_some()).clicked()
            && let Some((node, piece)) = piece
        {
            self.add_layer((&node.name, piece), work, ui);
        }
        let help = "Put the selected node into a new list, whose items play in turn.";
        if ui.button("+ Playlist").help(help).enabled(node.is_some()).clicked()
            && let Some(node) = node
        {
            let name = work.unused_node_name("Playlist");
            work.redirect(&node.name, &name);
            work.set_list(&name, &[&node.name]);
            self.pick(Picked::Node(name));
        }
        let help = "Put the selected node into a new switch, whose states are chosen by events.";
        if ui.button("+ Switch").help(help).enabled(node.is_some()).clicked()
            && let Some(node) = node
        {
            let name = work.unused_node_name("Switch");
            work.redirect(&node.name, &name);
            work.set_state(&name, &node.name, &node.name);
            self.pick(Picked::Node(name));
        }
    }

    fn delete(&mut self, work: &mut Work<'_>) {
        match self.picked.clone() {
            Some(Picked::Node(name)) => match (work.piece(&name), self.marker.take(), self.layer.take()) {
                (Some((_, piece)), None, Some(layer)) if piece.layers.len() > 1 => {
                    work.draft.remove(&["pieces", &name, "layers", &layer]);
                }
                _ => work.score.node(&name).into_iter().for_each(|node| work.delete(node)),
            },
            Some(Picked::Preset(name)) => {
                work.draft.remove(&["presets", &name]);
                if work.score.preset.as_ref().is_some_and(|first| first.name == name) {
                    work.draft.remove(&["preset"]);
                }
            }
            Some(Picked::Stinger(name)) => work.draft.remove(&["stingers", &name]),
            None => {}
        }
    }

    pub(super) fn adding_buttons(&mut self, work: &mut Work<'_>, ui: &mut Ui<'_>) {
        self.add_node_buttons(work, ui);
        let (events, layers) = (work.score.events(), work.layer_names());
        let help = "Add a mix of the layers, with an envelope for each.";
        if ui.button("+ Preset").help(help).enabled(!layers.is_empty()).clicked() {
            let name = unused("Preset", |name| events.contains(&name));
            layers.iter().for_each(|layer| work.draft.set(&["presets", &name, "layers", layer], 1));
            self.pick(Picked::Preset(name));
        }
        if ui.button("+ Stinger").help("Add a sound that an event plays once, in time with the music.").clicked() {
            let name = unused("Stinger", |name| events.contains(&name));
            let tune = work.new_tune(&name, "effect = \"fanfare\"", ui);
            work.draft.set(&["stingers", &name, "sound"], tune);
            self.pick(Picked::Stinger(name));
        }
        ui.divider();
        let delete = ui.button("Delete").icon(Icon::DELETE).keys("Delete").enabled(self.picked.is_some());
        if delete.help("Delete the selected marker, layer, node, preset or stinger.").clicked()
            && !self.delete_marker(work, ui)
        {
            self.delete(work);
        }
    }
}
