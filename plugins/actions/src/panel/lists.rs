//! The list of actions with their parts, and adding and removing both.

use beatwright_plugin::editor::{Icon, Outcome, Ui, ink};
use beatwright_toml::unused;

use super::drafts::Drafts;
use super::fields::label_of;
use super::{Actions, is, part, with_group};
use crate::data::{Action, Cause, Length, Name, Named, Place, Record, Slot};
use crate::moveset::{Move, Moveset};

const ADD_PART: &str = "Choose a kind";

/// The key of each of an action's groups, with its members' names.
fn parts_of(action: &mut Action) -> Vec<(&'static str, Vec<Name>)> {
    let mut groups = Vec::new();
    action.fields(&mut |about, slot| {
        if let Slot::Group(group) = slot {
            groups.push((about.key, group.members().into_iter().map(|(name, _)| name).collect()));
        }
    });
    groups
}

/// A sprite that nothing shows yet, and that a new action is therefore likely to be for.
fn spare_sprite(set: &Moveset) -> Option<&str> {
    let shows = |action: &Move, sprite: &Name| {
        let thrown =
            action.projectile.iter().map(|each| &each.flight).chain(action.particles.iter().map(|each| &each.flight));
        thrown.map(|flight| &flight.sprite).chain([Move::sprite_of(action), &action.name]).any(|name| name == sprite)
    };
    let mut names = set.sprites.iter().map(|sprite| &sprite.name);
    names.find(|name| !set.moves.iter().any(|action| shows(action, name))).map(|name| &**name)
}

impl Actions {
    /// Adds a part with a free name to a group, and selects it.
    pub(super) fn add_to(&mut self, action: &mut Action, key: &str, stem: &str) {
        with_group(action, key, |group| {
            let names = Vec::from_iter(group.members().into_iter().map(|(name, _)| name));
            // A key with a space in it would need quotes.
            let bare = |name: &str| name.replace(' ', "-");
            let name = bare(&unused(stem, |name| names.iter().any(|taken| **taken == bare(name))));
            group.add(&name, Place::default());
            self.part = part(key, &name);
        });
    }

    pub(super) fn add_part(&mut self, ui: &mut Ui<'_>, action: &mut Action) {
        let keys = Vec::from_iter(parts_of(action).into_iter().map(|(key, _)| key));
        let options = Vec::from_iter([ADD_PART.to_owned()].into_iter().chain(keys.iter().map(|key| label_of(key))));
        let mut picked = ADD_PART.to_owned();
        ui.dropdown("Add a part", &mut picked, &options)
            .help("Gives the action a hitbox, an impulse, a transition and so on.");
        if let Some(key) = keys.iter().find(|key| label_of(key) == picked) {
            self.add_to(action, key, "main");
            // One that always starts would take over a running game before its fields have been seen.
            if let Some(start) = action.start.last_mut().filter(|_| *key == "start") {
                start.record.on = Cause::Press;
            }
        }
    }

    pub(super) fn delete_button(&mut self, ui: &mut Ui<'_>, set: &Moveset, drafts: &mut Drafts) -> Outcome {
        let (selected, help) = (set.named(&self.action), "Deletes the selected part, or else the action.");
        let is_clicked =
            ui.button("Delete").icon(Icon::DELETE).keys("Delete").help(help).enabled(selected.is_some()).clicked();
        let Some(selected) = selected.filter(|_| is_clicked) else { return Ok(()) };
        match (self.part.take(), drafts.action(ui, selected)?) {
            (Some(part), Some(action)) => with_group(&mut action.record, &part.group, |group| group.remove(&part.name)),
            _ => drafts.file(ui, &selected.place.file)?.actions.retain(|action| action.name != selected.name),
        }
        Ok(())
    }

    fn list_tools(&mut self, ui: &mut Ui<'_>, path: &str, set: &Moveset, drafts: &mut Drafts) -> Outcome {
        let (selected, mut added) = (set.named(&self.action), None);
        if ui.button("New action").icon(Icon::ADD).clicked() {
            let mut action = Action { priority: 2, duration: Length::frames(30.0), ..Action::default() };
            let spare = spare_sprite(set);
            let sprite = set.sprites.first().filter(|_| spare.is_none());
            action.animation.record.sprite = sprite.map(|first| first.name.clone()).unwrap_or_default();
            added = Some((spare.unwrap_or("Action"), action));
        }
        if ui.button("Duplicate").icon(Icon::LAYERS).keys("Ctrl+D").enabled(selected.is_some()).clicked()
            && let Some(selected) = selected
        {
            let mut action = selected.record.clone();
            action.animation.record.sprite = Move::sprite_of(selected).clone();
            added = Some((&selected.name, action));
        }
        if let Some((stem, record)) = added {
            self.select(&unused(stem, |name| set.named(name).is_some()));
            drafts.file(ui, path)?.actions.push(Named {
                name: self.action.as_str().into(),
                place: Place::default(),
                record,
            });
        }
        self.delete_button(ui, set, drafts)
    }

    fn part_items(&mut self, ui: &mut Ui<'_>, action: &Move) {
        for (key, names) in parts_of(&mut action.record.clone()) {
            for name in names {
                if ui.item(&format!("{key}.{name}")).selected(is(&self.part, key, &name)).clicked() {
                    self.part = part(key, &name);
                }
            }
        }
    }

    pub(super) fn action_list(&mut self, ui: &mut Ui<'_>, path: &str, set: &Moveset, drafts: &mut Drafts) -> Outcome {
        let open = self.action.clone();
        ui.toolbar(|ui| self.list_tools(ui, path, set, drafts))?;
        ui.scope("Actions", |ui| {
            for action in &set.moves {
                let (is_open, is_alone) = (*action.name == *open, self.part.is_none());
                let is_faulty = set.faults.iter().any(|fault| fault.text.starts_with(&format!("{}:", action.name)));
                let row = ui.branch(&action.name, |ui| {
                    if is_open {
                        self.part_items(ui, action);
                    }
                });
                let row = row.selected(is_open && is_alone).badge(if is_faulty { "!" } else { "" }, ink::WARNING);
                if row.detail(if *action.place.file == *path { "" } else { "shared" }).clicked() {
                    self.select(&action.name);
                }
            }
        });
        if set.moves.is_empty() {
            ui.placeholder("This file has no actions", "Add one with the + above.");
        }
        Ok(())
    }
}
