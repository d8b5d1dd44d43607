//! The settings of whatever part of a music file is picked.

use beatwright_plugin::editor::{Icon, Outcome, Ui};
use beatwright_toml::unused;

use super::marking::Markers;
use super::piece::Measure;
use super::tree::path_of;
use super::{Picked, View, Work};
use crate::music::{Layer, Node, NodeKind, Piece, Playlist, Preset, Repeats, State, Stinger, Switch};
use crate::panel::form::{Form, Key};

const VOLUME: Key = Key("Volume", "volume", "1 leaves it as it is.");
const MOMENTS: [&str; 7] = ["now", "beat", "bar", "every 2 bars", "every 4 bars", "marker", "end"];
const LENGTHS: [&str; 8] = ["now", "1 beat", "2 beats", "1 bar", "2 bars", "4 bars", "bar", "0.5 s"];
const SILENCE: &str = "(silence)";

impl Work<'_> {
    /// The usual places for something to start, and each marker.
    fn moments(&self) -> Vec<String> {
        let markers =
            self.score.pieces().flat_map(|(_, piece)| &piece.markers).map(|marker| format!("marker {}", marker.name));
        MOMENTS.map(String::from).into_iter().chain(std::collections::BTreeSet::from_iter(markers)).collect()
    }

    fn playlist_details(&mut self, node: &Node, list: &Playlist, options: &[&str], ui: &mut Ui<'_>) {
        let path = path_of(node);
        let mut form = Form::of(&path, ui, &mut self.draft);
        form.choice(
            Key("Order", "order", "In which its items play."),
            ["listed", "random"][usize::from(list.is_random)],
            &["listed", "random"],
        );
        form.choice(
            Key("Pick", "pick", "How many of them play each time."),
            ["all", "one"][usize::from(list.picks_one)],
            &["all", "one"],
        );
        let before = Vec::from_iter(list.children.iter().map(|child| child.name.clone()));
        let mut children = before.clone();
        ui.section("Items", |ui| {
            for (index, name) in before.iter().enumerate() {
                let mut name = name.clone();
                ui.scope(&format!("Item {}", index + 1), |ui| {
                    ui.row(|ui| {
                        if ui.dropdown(&(index + 1).to_string(), &mut name, options).changed() {
                            children[index] = name;
                        }
                        if ui.button("Earlier").icon(Icon::UP).compact().enabled(index > 0).clicked() {
                            children.swap(index - 1, index);
                        }
                        if ui.button("Take out").icon(Icon::DELETE).compact().enabled(before.len() > 1).clicked() {
                            children.remove(index);
                        }
                    });
                });
            }
            if ui.button("Add an item").icon(Icon::ADD).help("Play a node that the file has already.").clicked() {
                let new = options.iter().find(|name| !before.iter().any(|child| child == *name)).or(options.first());
                children.extend(new.map(ToString::to_string));
            }
        });
        if children != before {
            self.set_list(&node.name, &Vec::from_iter(children.iter().map(String::as_str)));
        }
    }

    fn state_details(
        &mut self,
        (name, switch): (&str, &Switch),
        state: &State,
        options: &[&str],
        ui: &mut Ui<'_>,
    ) -> Outcome {
        let (path, moments, how) = (["switches", name, "states", &state.name], self.moments(), &state.transition);
        let renamed = Form::of(&path, ui, &mut self.draft).name(|name| switch.state(name).is_some())?;
        let mut play = if state.play.is_empty() { SILENCE } else { &state.play }.to_owned();
        if ui.dropdown("Plays", &mut play, &[options, &[SILENCE]].concat()).changed() {
            self.set_state(name, &state.name, if play == SILENCE { "" } else { &play });
        }
        let mut form = Form::of(&path, ui, &mut self.draft).or_only("play");
        form.text(
            Key("Starts at", "delay", "Where the music goes over to it, after its event."),
            &how.delay.to_string(),
            &moments,
        );
        if state.play.is_empty() {
            form.text(
                Key("Fade out", "release", "Where the music has fallen silent."),
                &how.release.to_string(),
                &LENGTHS,
            );
        } else {
            form.text(
                Key("Crossfade", "attack", "Where the music before it has faded out."),
                &how.attack.to_string(),
                &LENGTHS,
            );
            form.switch(
                Key("In step", "sync", "It joins the music before it at the same beat. Off, it starts from its top."),
                how.sync,
            );
        }
        let is_removed = ui.button("Remove the state").icon(Icon::DELETE).enabled(switch.states.len() > 1).clicked();
        if is_removed {
            self.draft.remove(&path);
        }
        match renamed.filter(|_| switch.start == state.name) {
            Some(new) => self.draft.set(&["switches", name, "start"], new),
            None if is_removed && switch.start == state.name => self.draft.remove(&["switches", name, "start"]),
            None => {}
        }
        Ok(())
    }

    fn switch_details(&mut self, node: &Node, switch: &Switch, options: &[&str], ui: &mut Ui<'_>) -> Outcome {
        let (path, states) = (path_of(node), Vec::from_iter(switch.states.iter().map(|state| &*state.name)));
        Form::of(&path, ui, &mut self.draft).choice(
            Key("Starts in", "start", "Its state until an event comes."),
            &switch.start,
            &states,
        );
        for state in &switch.states {
            ui.section(&format!("On {}", state.name), |ui| {
                self.state_details((&node.name, switch), state, options, ui)
            })?;
        }
        if ui
            .button("Add a state")
            .icon(Icon::ADD)
            .help("Its name is the message or the event that chooses it.")
            .clicked()
        {
            self.set_state(&node.name, &unused("State", |name| states.contains(&name)), "");
        }
        Ok(())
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

    fn envelope_details(&mut self, preset: &Preset, layer: &str, ui: &mut Ui<'_>) {
        let (path, moments) = (["presets", &preset.name, "layers", layer], self.moments());
        let own = preset.layers.iter().find(|own| own.name == layer).map(|own| &own.envelope);
        if ui.field("Plays", &mut own.is_some()).help("Off, this preset fades the layer out.").changed() {
            self.draft.heading(&path[..3]);
            if own.is_some() { self.draft.remove(&path) } else { self.draft.set(&path, 1) }
        }
        let Some(envelope) = own else { return };
        let mut form = Form::of(&path, ui, &mut self.draft).or_only("volume");
        form.number(VOLUME, envelope.volume, 0.0..=4.0, "");
        form.text(
            Key("Delay", "delay", "Where it starts to come in, after the event."),
            &envelope.delay.to_string(),
            &moments,
        );
        form.text(Key("Attack", "attack", "Where it reaches its volume."), &envelope.attack.to_string(), &LENGTHS);
        let sustain = envelope.sustain.as_ref().map_or("hold".into(), ToString::to_string);
        let lengths = ["hold", "1 bar", "2 bars", "4 bars", "8 bars", "end"];
        form.text(
            Key("Sustain", "sustain", "Until where it stays. With hold, until another preset comes."),
            &sustain,
            &lengths,
        );
        form.text(Key("Release", "release", "Where it has faded out."), &envelope.release.to_string(), &LENGTHS);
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

    fn preset_details(&mut self, preset: &Preset, work: &mut Work<'_>, ui: &mut Ui<'_>) -> Outcome {
        if let Some(layer) = &self.layer {
            ui.section(layer, |ui| work.envelope_details(preset, layer, ui));
        }
        let (path, score, moments) = (["presets", &preset.name], work.score, work.moments());
        let mut form = Form::of(&path, ui, &mut work.draft);
        let renamed = form.name(|name| score.presets.iter().any(|other| other.name == name))?;
        let key = Key("Starts at", "delay", "Where its layers come in unless they say otherwise, and the others go.");
        form.text(key, &preset.delay.to_string(), &moments);
        let mut is_first = score.preset.as_ref().is_some_and(|first| first.name == preset.name);
        let is_switched = ui.field("First", &mut is_first).help("The music starts with this preset.").changed();
        if is_first && (is_switched || renamed.is_some()) {
            work.draft.set(&["preset"], renamed.as_ref().unwrap_or(&preset.name));
        } else if is_switched {
            work.draft.remove(&["preset"]);
        }
        self.picked = renamed.map(Picked::Preset).or(self.picked.take());
        if self.layer.is_none() {
            ui.note("Click a lane for its layer's settings. Drag the ends of an envelope's stages.");
        }
        Ok(())
    }

    fn stinger_details(&mut self, stinger: &Stinger, work: &mut Work<'_>, ui: &mut Ui<'_>) -> Outcome {
        let (path, score, moments) = (["stingers", &stinger.name], work.score, work.moments());
        let mut form = Form::of(&path, ui, &mut work.draft).or_only("sound");
        let renamed = form.name(|name| score.stingers.iter().any(|other| other.name == name))?;
        form.sound(&stinger.sound);
        form.number(VOLUME, stinger.volume, 0.0..=4.0, "");
        form.text(
            Key("Starts at", "delay", "Where it is played, after its event."),
            &stinger.delay.to_string(),
            &moments,
        );
        self.picked = renamed.map(Picked::Stinger).or(self.picked.take());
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
