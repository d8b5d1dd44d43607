//! The controls. Each but solo is an edit of the recipe's text.

use beatwright_plugin::Value;
use beatwright_project::{find_named, stem};
use beatwright_synth::{LAST_SEED, with_setting};

use super::{has_music, has_tune};
use crate::command::Outcome;
use crate::history::Way;
use crate::{Call, Command, Commands, Workspace};

impl Workspace {
    /// A seed that is not the one given.
    pub(super) fn fresh_seed(&self, unlike: u32) -> u32 {
        let throw =
            (self.sound_maker.ear.now.0 as u64 ^ self.project.revision() << 40).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (unlike + 1 + (throw >> 32) as u32 % LAST_SEED) % (LAST_SEED + 1)
    }

    fn set_in_recipe(&mut self, part: Option<&str>, key: &str, value: &Value, dragging: bool) -> Outcome {
        let path = self.sound_maker.path.clone();
        let label = format!("Set {} of {}", key.to_lowercase(), part.unwrap_or(stem(&path)));
        self.rewrite(&label, &path, dragging, |text| with_setting(text, part, key, value))?;
        self.sound_maker.message.clear();
        if self.sound_maker.tune()?.is_effect() {
            self.hear_change();
        }
        Ok(())
    }

    /// The part that a call names, if it names one.
    fn part_in(&self, call: &Call) -> Result<Option<String>, String> {
        let (parts, name) = (self.sound_maker.tune()?.parts(), call.text("part"));
        let found = (!name.is_empty()).then(|| find_named(parts.iter(), |part| &part.name, "part", &name));
        Ok(found.transpose()?.map(|part| part.name.clone()))
    }
}

fn set(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (part, key) = (workspace.part_in(call)?, call.required("property")?.to_string());
    workspace.set_in_recipe(part.as_deref(), &key, call.get("value"), call.truth("dragging")? == Some(true))
}

fn seed_of(workspace: &Workspace) -> Option<f64> {
    workspace.sound_maker.tune.as_ref()?.settings().into_iter().find(|(setting, _)| setting.key == "seed")?.1.number()
}

fn new_seed(workspace: &mut Workspace, _: &Call) -> Outcome {
    let seed = workspace.fresh_seed(seed_of(workspace).unwrap_or_default() as u32);
    workspace.set_in_recipe(None, "seed", &i64::from(seed).into(), false)?;
    workspace.hear_change();
    Ok(())
}

fn select(workspace: &mut Workspace, call: &Call) -> Outcome {
    let part = workspace.part_in(call)?;
    workspace.sound_maker.select(part);
    Ok(())
}

fn solo(workspace: &mut Workspace, call: &Call) -> Outcome {
    let part = workspace.part_in(call)?;
    let solo = &mut workspace.sound_maker.solo;
    match part {
        Some(part) if call.truth("value")?.unwrap_or(!solo.contains(&part)) => drop(solo.insert(part)),
        Some(part) => drop(solo.remove(&part)),
        None => solo.clear(),
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Changes a setting of the recipe, or of one of its parts. With no value it goes back to its default.";
    commands.add(
        Command::new("SoundMaker.Set", doc, set).taking(&["property", "value", "part", "dragging"]).when(has_tune),
    );
    let reseed = Command::new("SoundMaker.NewSeed", "Makes another tune of the same kind, and plays it.", new_seed);
    commands.add(reseed.when(|workspace| seed_of(workspace).is_some()).in_menu("Audio/New seed").panel_keys(&["N"]));
    let doc = "Shows a part's settings or, with no part, the tune's.";
    commands.add(Command::new("SoundMaker.Select", doc, select).taking(&["part"]).when(has_tune));
    let doc = "Has a part heard alone, or no longer. With no part, all are heard again.";
    commands.add(Command::new("SoundMaker.Solo", doc, solo).taking(&["part", "value"]).when(has_music));
    let going = |id, doc, way| {
        Command::new(id, doc, move |workspace, _| workspace.go(way, Some(&workspace.sound_maker.path.clone())))
    };
    fn can_go(workspace: &Workspace, way: Way) -> bool {
        workspace.history.next(way, Some(&workspace.sound_maker.path)).is_some()
    }
    let undo = going("SoundMaker.Undo", "Takes back the last change to this tune.", Way::Undo);
    commands.add(undo.when(|workspace| can_go(workspace, Way::Undo)));
    let redo = going("SoundMaker.Redo", "Makes the last such change again.", Way::Redo);
    commands.add(redo.when(|workspace| can_go(workspace, Way::Redo)));
}
