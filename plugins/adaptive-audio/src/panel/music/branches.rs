//! The settings of playlists and switches.

use beatwright_plugin::editor::{Icon, Outcome, Ui};
use beatwright_toml::unused;

use super::Work;
use super::details::LENGTHS;
use super::tree::path_of;
use crate::music::{Node, Playlist, State, Switch};
use crate::panel::form::{Form, Key};

const SILENCE: &str = "(silence)";

impl Work<'_> {
    pub(super) fn playlist_details(&mut self, node: &Node, list: &Playlist, options: &[&str], ui: &mut Ui<'_>) {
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

    pub(super) fn switch_details(
        &mut self,
        node: &Node,
        switch: &Switch,
        options: &[&str],
        ui: &mut Ui<'_>,
    ) -> Outcome {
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
}
