//! The Actions panel.
//!
//! Its views change copies of a file's records, and `drafts` writes whatever then differs.

mod drafts;
mod fields;
mod graph;
mod lists;
mod preview;
mod sheet;
mod stage;
mod strip;

use beatwright_plugin::editor::{Icon, Outcome, Panel, Ui};
use serde::{Deserialize, Serialize};

use self::drafts::Drafts;
use self::fields::Choices;
use self::preview::Preview;
use crate::data::{Action, EXTENSION, Fault, Group, Named, Record, Slot, Sprite};
use crate::moveset::{Move, Moveset, from_project};

const LIST_WIDTH: f32 = 184.0;
const FIELDS_WIDTH: f32 = 280.0;
const STEPS: [(&str, Icon, &str); 2] =
    [("Frame before", Icon('\u{e5a4}'), "Left"), ("Next frame", Icon('\u{e5a6}'), "Right")];

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum View {
    #[default]
    Action,
    Transitions,
    Sheet,
}

/// One of an action's hitboxes, impulses and so on: its group's key, and its name in that.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Part {
    group: String,
    name: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Actions {
    /// The file that was last on show.
    path: String,
    view: View,
    action: String,
    part: Option<Part>,
    sprite: String,
    /// The frame that the preview stays on, from 1. With none it plays.
    frame: Option<u32>,
    is_slow: bool,
    /// Where in the graph a drag that goes on has begun.
    joining_from: Option<beatwright_plugin::Vec2>,
}

fn is(part: &Option<Part>, group: &str, name: &str) -> bool {
    part.as_ref().is_some_and(|part| part.group == group && part.name == name)
}

fn part(group: &str, name: &str) -> Option<Part> {
    Some(Part { group: group.into(), name: name.into() })
}

/// Has `visit` change the group of a record that has a key.
fn with_group(record: &mut dyn Record, key: &str, mut visit: impl FnMut(&mut dyn Group)) {
    record.fields(&mut |about, slot| match slot {
        Slot::Group(group) if about.key == key => visit(group),
        _ => {}
    });
}

/// The moveset to show a file in. One that has no sprites borrows those of the first that uses it.
fn moveset_around(ui: &Ui<'_>, path: &str, files: &[String]) -> Result<Moveset, Vec<Fault>> {
    let own = from_project(ui, path)?;
    let mut users = files.iter().filter(|_| own.sprites.is_empty()).filter_map(|other| from_project(ui, other).ok());
    let has_its_moves = |set: &Moveset| set.moves.iter().any(|each| *each.place.file == *path);
    Ok(users.find(|set| !set.sprites.is_empty() && has_its_moves(set)).unwrap_or(own))
}

fn has_no_image(sprite: &Sprite, set: &Moveset) -> bool {
    sprite.image.is_empty() && set.sheet.image.is_empty()
}

fn show_faults(ui: &mut Ui<'_>, faults: &[Fault], about: &str) {
    let is_about = |fault: &&Fault| fault.text.starts_with(&format!("{about}:"));
    faults.iter().filter(is_about).for_each(|fault| ui.warning(&fault.text));
}

impl Actions {
    fn toolbar(&mut self, ui: &mut Ui<'_>, path: &str, files: &[String]) {
        // Whole paths would not fit, and nearly all begin alike.
        let name_of = |path: &str| {
            let name = path.strip_suffix(&format!(".{EXTENSION}")).unwrap_or(path);
            name.strip_prefix("Actions/").map_or_else(|| format!("/{name}"), str::to_owned)
        };
        let (mut picked, names) = (name_of(path), Vec::from_iter(files.iter().map(|path| name_of(path))));
        ui.toolbar(|ui| {
            for (view, label) in
                [(View::Action, "Action"), (View::Transitions, "Transitions"), (View::Sheet, "Sprites")]
            {
                if ui.button(label).selected(self.view == view).clicked() {
                    (self.view, self.part) = (view, None);
                }
            }
            ui.divider();
            if ui.dropdown("File", &mut picked, &names).help(path).changed()
                && let Some(path) = files.iter().find(|path| name_of(path) == picked)
            {
                ui.call("Actions.Open", &[("path", path.as_str().into())]);
            }
        });
    }

    fn select(&mut self, action: &str) {
        (self.action, self.part, self.frame) = (action.into(), None, self.frame.map(|_| 1));
    }

    fn transport(&mut self, ui: &mut Ui<'_>, shown: &Move, preview: &Preview) {
        let (label, icon) = if self.frame.is_some() { ("Play", Icon::PLAY) } else { ("Pause", Icon::PAUSE) };
        if ui.button(label).icon(icon).keys("Space").clicked() {
            self.frame = self.frame.is_none().then_some(preview.frame);
        }
        for ((label, icon, keys), onwards) in STEPS.into_iter().zip([shown.count - 1, 1]) {
            if ui.button(label).icon(icon).keys(keys).clicked() {
                self.frame = Some((preview.frame - 1 + onwards) % shown.count + 1);
            }
        }
        self.is_slow ^= ui.button("Slow").selected(self.is_slow).help("Plays at a quarter of the speed.").clicked();
        ui.note(&format!("Frame {} of {}", preview.frame, shown.count));
    }

    fn action_view(&mut self, ui: &mut Ui<'_>, shown: &Move, action: &mut Named<Action>, set: &Moveset) {
        let preview = match self.frame {
            Some(frame) => Preview::of_frame(set, shown, frame),
            None => Preview::at(set, shown, ui.seconds() / if self.is_slow { 4.0 } else { 1.0 }),
        };
        ui.toolbar(|ui| self.transport(ui, shown, &preview));
        self.strip(ui, shown, &mut action.record, set, preview.frame);
        self.stage(ui, shown, &mut action.record, set, &preview);
    }

    fn action_views(&mut self, ui: &mut Ui<'_>, path: &str, set: &Moveset, drafts: &mut Drafts) -> Outcome {
        let first = set.moves.iter().find(|each| *each.place.file == *path).or(set.moves.first());
        let shown = set.named(&self.action).or(first);
        self.action = shown.map(|shown| shown.name.to_string()).unwrap_or_default();
        let Some(shown) = shown else { return self.action_list(ui, path, set, drafts) };
        if self.view == View::Transitions {
            ui.column(0.0, |ui| self.graph(ui, set, drafts))?;
        } else {
            ui.column(LIST_WIDTH, |ui| self.action_list(ui, path, set, drafts))?;
        }
        // It has just been deleted.
        let Some(action) = drafts.action(ui, shown)? else { return Ok(()) };
        if self.view == View::Action {
            ui.column(0.0, |ui| self.action_view(ui, shown, action, set));
        }
        ui.column(FIELDS_WIDTH, |ui| {
            if *shown.place.file != *path {
                ui.note(&format!("It is in {}, and changes for all who use that.", shown.place.file));
            }
            if self.view == View::Transitions {
                ui.section("Ways in and out", |ui| self.ways(ui, shown));
            }
            self.details(ui, shown, set, drafts)
        })
    }

    /// The fields of the selected part, or else of the action.
    fn details(&mut self, ui: &mut Ui<'_>, shown: &Move, set: &Moveset, drafts: &mut Drafts) -> Outcome {
        let Some(action) = drafts.action(ui, shown)? else { return Ok(()) };
        let (choices, mut outcome) = (Choices { set, frames: shown.count }, None);
        let mut name = self.part.as_ref().map_or(&self.action, |part| &part.name).clone();
        let is_renamed = ui.field("Name", &mut name).changed();
        self.add_part(ui, &mut action.record);
        if let Some(Part { group, name }) = &self.part {
            with_group(&mut action.record, group, |members| {
                let selected = members.members().into_iter().find(|(own, _)| **own == **name);
                outcome =
                    selected.map(|(_, record)| ui.section(&fields::label_of(group), |ui| choices.show(ui, record)));
            });
        }
        // After a part's fields, so that they stay under the pointer as its faults come and go.
        show_faults(ui, &set.faults, &shown.name);
        match outcome {
            Some(outcome) => outcome?,
            None => {
                self.part = None;
                choices.show(ui, &mut action.record)?;
            }
        }
        let name = name.trim();
        match &mut self.part {
            Some(part) if is_renamed => {
                drafts.rename_part(ui, shown, &part.group, &part.name, name)?;
                part.name = name.into();
            }
            None if is_renamed => {
                drafts.rename_action(ui, shown, name)?;
                self.action = name.into();
            }
            _ => {}
        }
        Ok(())
    }
}

impl Panel for Actions {
    fn show(&mut self, ui: &mut Ui<'_>) -> Outcome {
        let files = ui.files(EXTENSION);
        let has_sprites = |path: &&String| from_project(ui, path).is_ok_and(|set| !set.sprites.is_empty());
        let Some(path) = ui.opened_file().or_else(|| files.iter().find(has_sprites).or(files.first()).cloned()) else {
            ui.placeholder(
                "No actions yet",
                "Make a file with Assets > New, or a fighter with Entity > Genres > Action.",
            );
            return Ok(());
        };
        let set = moveset_around(ui, &path, &files);
        let is_new = std::mem::replace(&mut self.path, path.clone()) != path;
        if is_new && set.as_ref().is_ok_and(|set| set.sprites.first().is_some_and(|first| has_no_image(first, set))) {
            self.view = View::Sheet;
        }
        self.toolbar(ui, &path, &files);
        let set = match set {
            Ok(mut set) => {
                set.faults.extend(set.unsignalled(ui));
                set
            }
            Err(faults) => {
                faults.iter().for_each(|Fault { place, text, .. }| {
                    ui.warning(&format!("{}:{}: {text}", place.file, place.line))
                });
                ui.note(
                    "Fix that in a text editor, or undo the change. A running game goes on with what it last read.",
                );
                return Ok(());
            }
        };
        let mut drafts = Drafts::default();
        ui.columns(|ui| match self.view {
            View::Sheet => self.sheet_view(ui, &path, &set, &mut drafts),
            _ => self.action_views(ui, &path, &set, &mut drafts),
        })?;
        drafts.write(ui)
    }
}
